"""Joining a table of attributes to a graph's nodes, by name."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any

from linkgraph.formats.tables.attribute_table import column_values, opened_table
from linkgraph.formats.tables.cells import SAMPLE_ROWS, are_consecutive, is_count
from linkgraph.formats.tables.edge_columns import chosen_column
from linkgraph.formats.tables.headings import key_of
from linkgraph.formats.tables.table import Row, Table, column_of
from linkgraph.formats.tables.trimming import title_count
from linkgraph.graph import IndexedGraph, Node, attributes
from linkgraph.graph.attributes import Y_RUNS
from linkgraph.messages import log, option
from linkgraph.options import ReadOptions
from linkgraph.text import counted, listed, shorten

_NAMING = re.compile(r"(?:node|vertex|actor)?(?:id|name|label)?|page|url|address|path")
_MOST_ROWS_TRIED = 10 * SAMPLE_ROWS


class _NodeFinder:
    """Finds the node that a cell means: the one of that name, or else the only one much like it."""

    def __init__(self, graph: IndexedGraph) -> None:
        self._graph = graph
        self._exact = dict(zip(graph.names, graph.nodes, strict=True))

    @cached_property
    def _loose(self) -> dict[str, Node]:
        keys = list(map(_loosely, self._graph.names))
        counts = Counter(keys)
        pairs = zip(keys, self._graph.nodes, strict=True)
        return {key: node for key, node in pairs if counts[key] == 1}

    def find(self, cell: str) -> Node | None:
        if cell in self._exact or not cell:
            return self._exact.get(cell)
        meant = self._graph.domain.names_meant(cell)
        if meant is None:
            return self._loose.get(_loosely(cell))
        return next((self._exact[name] for name in meant if name in self._exact), None)


def _loosely(name: str) -> str:
    """
    >>> _loosely("Ann  LEE"), _loosely("007"), _loosely("7.0")
    ('ann lee', '7', '7')
    """
    plain = " ".join(unicodedata.normalize("NFC", name).casefold().split())
    number = plain.removesuffix(".0")
    return str(int(number)) if is_count(number) else plain


def joined(graph: IndexedGraph, options: ReadOptions, graph_source: str | None) -> IndexedGraph:
    finder = _NodeFinder(graph)
    with opened_table(options, graph_source) as table:
        header, body = _header_and_body(table)
        key = _name_column(table, header, body, finder, options.name_column)
        if finder.find(header.cell(key)) is not None and not _is_naming(header.cell(key)):
            table.file.warn(f"line {header.line} is a node's, so the columns have no headings")
            body = [header, *body]
            header = Row(0, [])
        body = [row for row in body if row.cell(key) and row.cells != header.cells]
        rows = _matched(table, graph, body, key, finder)
        if options.name_column is None:
            _doubt_row_numbers(table, header, body, key, finder)
        place_of = {id(row): place for place, row in enumerate(body)}
        columns = {}
        for column, heading in _headings(graph, header, body, key).items():
            values = column_values(table, body, column, options.decimal)
            known = ((node, values[place_of[id(row)]]) for node, row in rows.items())
            columns[heading] = {node: value for node, value in known if value is not None}
    if not columns:
        raise table.error("it has names and no other column; add the attributes beside them")
    _note_matches(table, graph, body, rows, header.cell(key) or f"column {key + 1}", key)
    return _with_columns(graph, columns)


def _header_and_body(table: Table) -> tuple[Row, list[Row]]:
    rows = table.rows
    if not rows:
        raise table.error("the table is empty; give it a header, and a row for each node")
    header, *body = rows[title_count(table, rows) :]
    if body and all(row.width == header.width + 1 for row in body):  # R leaves out the corner.
        header = Row(header.line, ["", *header.cells])
    for row in body:
        if row.extent > header.width:
            problem = f"the row has {row.extent} cells where the header has {header.width}"
            raise table.error(f"{problem}; put a value that holds the delimiter in quotes", row)
    return header, body


def _is_naming(heading: str) -> bool:
    key = key_of(heading)
    return bool(key and _NAMING.fullmatch(key))


def _name_column(
    table: Table, header: Row, body: list[Row], finder: _NodeFinder, wanted: str | None
) -> int:
    """That with most of the nodes' names. A heading such as Id outranks numbers that only fit."""
    if wanted is not None:
        return chosen_column(table, header, header.width, "name_column", str(wanted))
    first = next((at for at in range(header.width) if any(row.cell(at) for row in body)), 0)
    naming = [at for at in range(header.width) if _is_naming(header.cells[at])]
    stride = len(body) // _MOST_ROWS_TRIED + 1
    sample = body[::stride]

    def matches(column: int) -> int:
        cells = {row.cell(column) for row in sample}
        # Ages and group numbers fit numbered nodes by chance.
        if column != first and column not in naming:
            are_words = not any(map(is_count, cells))
            is_after_row_numbers = column == first + 1 and not header.cell(first)
            are_distinct = len(cells) == len(sample)
            if not (are_distinct and (are_words or is_after_row_numbers)):
                return 0
        return len(set(map(finder.find, cells)) - {None})

    counts = list(map(matches, range(header.width)))
    fitting = [at for at in naming if counts[at]]
    if not fitting:
        fitting = [at for at, count in enumerate(counts) if count]
    usual = naming[0] if naming else first
    return max(fitting, key=lambda at: (counts[at], bool(header.cells[at])), default=usual)


def _doubt_row_numbers(
    table: Table, header: Row, body: list[Row], key: int, finder: _NodeFinder
) -> None:
    """A column that counts the rows fits numbered nodes, whether or not it names them."""
    if _is_naming(header.cell(key)) or not are_consecutive(column_of(body, key)):
        return
    for column in range(key + 1, header.width):
        cells = set(column_of(body, column))
        are_ids = len(cells) == len(body) and all(map(is_count, cells))
        is_next = column == key + 1 and not header.cell(key)
        if are_ids and (is_next or None not in map(finder.find, cells)):
            table.file.warn(
                f"took the rows' numbers for the nodes' names; if {header.cell(column)!r} holds "
                f"them, name it with {option('name_column')}"
            )
            return


def _matched(
    table: Table, graph: IndexedGraph, body: list[Row], key: int, finder: _NodeFinder
) -> dict[Node, Row]:
    rows: dict[Node, Row] = {}
    seen: dict[object, list[Row]] = {}
    for row in body:
        node = finder.find(row.cell(key))
        seen.setdefault(row.cell(key) if node is None else node, []).append(row)
        if node is not None:
            rows[node] = row
    if not rows:
        theirs = repr(shorten(body[0].cell(key), 60)) if body else "no name"
        raise table.error(
            f"no name matches a node: the table has {theirs}, and the graph has "
            f"{shorten(graph.names[0], 60)!r}; spell them alike, or give {option('name_column')}"
        )
    for alike in seen.values():
        if len(alike) > 1:
            lines = listed([row.line for row in alike[:-1]]) + f" and {alike[-1].line}"
            name, *others = dict.fromkeys(repr(shorten(row.cell(key), 60)) for row in alike)
            also = f" (also as {others[0]})" if others else ""
            raise table.error(f"{name} is repeated{also}, in lines {lines}; give each node one row")
    return rows


def _headings(graph: IndexedGraph, header: Row, body: list[Row], key: int) -> dict[int, str]:
    """The key of each attribute. Those under which a graph keeps its own facts are not taken."""
    taken = {attributes.MODE} if graph.is_column is not None else set()
    taken.update(graph.domain.own_columns)
    headings = {}
    for column in range(max(row.width for row in (header, *body))):
        heading = header.cell(column)
        is_empty = not any(row.cell(column) for row in body)
        is_row_number = header.line and column < key and all(is_count(r.cell(column)) for r in body)
        if column == key or (not heading and (is_empty or is_row_number)):
            continue
        if not heading or heading in taken:
            heading = f"{heading or 'column'} {column + 1}"
        taken.add(heading)
        headings[column] = heading
    return headings


def _note_matches(
    table: Table, graph: IndexedGraph, body: list[Row], rows: dict[Node, Row], by: str, key: int
) -> None:
    parts = [f"matched {len(rows):,} of {counted(len(graph), graph.nouns[0])}, by {by}"]
    respelt = [node for node, row in rows.items() if row.cell(key) != str(node)]
    if respelt:
        node = respelt[0]
        parts.append(f"{len(respelt):,} spelt otherwise, as {rows[node].cell(key)!r} for {node!r}")
    bare = [node for node in graph.nodes if node not in rows]
    if bare:
        parts.append(f"no row for {listed(bare, 3)}")
    matched_lines = {row.line for row in rows.values()}
    strangers = [row.cell(key) for row in body if row.line not in matched_lines]
    if strangers:
        parts.append(f"not in the graph: {listed(strangers, 3)}")
    log.info("%s: %s", table.file.name, "; ".join(parts))


def _with_columns(graph: IndexedGraph, columns: dict[str, dict[Node, Any]]) -> IndexedGraph:
    replaced = [key for key in columns if key in graph.node_data]
    if replaced:
        log.info("the table's values take the place of the graph's own for %s", listed(replaced))
    merged = {key: graph.node_data.get(key, {}) | column for key, column in columns.items()}
    graph_data = dict(graph.graph_data)
    if "y" in (key.lower() for key in columns):
        graph_data.pop(Y_RUNS.key, None)  # That was said of the graph's own.
    return replace(graph, node_data=graph.node_data | merged, graph_data=graph_data)
