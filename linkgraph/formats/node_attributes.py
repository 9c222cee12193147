"""Joining a table of attributes to a graph's nodes, by name."""

import logging
import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from linkgraph import attributes
from linkgraph.formats.tables.cells import SAMPLE_ROWS, is_count
from linkgraph.formats.tables.edge_layout import chosen_column
from linkgraph.formats.tables.headings import keys_of
from linkgraph.formats.tables.node_rows import opened_table, typed
from linkgraph.formats.tables.squares import extent_of
from linkgraph.formats.tables.table import Row, Table, column_of
from linkgraph.indexed import IndexedGraph, Node
from linkgraph.options import ReadOptions
from linkgraph.text import counted, listed, shorten

log = logging.getLogger(__name__)

_NAMING = re.compile(r"(?:node|vertex|actor)?(?:id|name|label)?|page|url|address|path")
_MOST_TITLES = 20


class _Names:
    """Finds the node that a cell means: the one of that name, or else the only one much like it."""

    def __init__(self, graph: IndexedGraph) -> None:
        self._graph = graph
        self._exact = dict(zip(graph.names, graph.nodes, strict=True))

    @cached_property
    def _loose(self) -> dict[str, Node]:
        keys = list(map(_loosely, self._graph.names))
        counts, pairs = Counter(keys), zip(keys, self._graph.nodes, strict=True)
        return {key: node for key, node in pairs if counts[key] == 1}

    def find(self, cell: str) -> Node | None:
        if cell in self._exact or not cell:
            return self._exact.get(cell)
        if not self._graph.is_site:
            return self._loose.get(_loosely(cell))
        return next((self._exact[it] for it in self._as_pages(cell) if it in self._exact), None)

    def _as_pages(self, address: str) -> list[str]:
        """The files that an address from a visitors' log may stand for."""
        try:
            parts = urlsplit(address)
        except ValueError:
            return []
        own_host = _host(urlsplit(attributes.SITE_URL.of(self._graph) or ""))
        if own_host and _host(parts) not in ("", own_host):
            return []
        if parts.query:
            return []
        base = attributes.base_path(self._graph)
        path = unquote(parts.path or "/").removeprefix(base).removeprefix("/")
        return [path, f"{path}.html", f"{path.rstrip('/')}/index.html".removeprefix("/")]


def _host(address: SplitResult) -> str:
    return (address.hostname or "").removeprefix("www.")


def _loosely(name: str) -> str:
    """
    >>> _loosely("Ann  LEE"), _loosely("007"), _loosely("7.0")
    ('ann lee', '7', '7')
    """
    plain = " ".join(unicodedata.normalize("NFC", name).casefold().split())
    number = plain.removesuffix(".0")
    return str(int(number)) if is_count(number) else plain


def joined(graph: IndexedGraph, options: ReadOptions, graph_source: str | None) -> IndexedGraph:
    names = _Names(graph)
    with opened_table(options, graph_source) as table:
        header, body = _header_and_body(table)
        key = _name_column(table, header, body, names, options.name_column)
        if names.find(header.cell(key)) is not None and not _is_naming(header.cell(key)):
            table.file.warn(f"line {header.line} is a node's, so the columns have no headings")
            header, body = Row(0, []), [header, *body]
        body = [row for row in body if row.cell(key)]
        rows = _matched(table, graph, body, key, names)
        if options.name_column is None:
            _doubt_row_numbers(table, header, body, key, names)
        columns = {}
        for column, heading in _headings(graph, header, body, key).items():
            values = dict(
                zip(map(id, body), typed(table, body, column, options.decimal), strict=True)
            )
            known = ((node, values[id(row)]) for node, row in rows.items())
            columns[heading] = {node: value for node, value in known if value is not None}
    if not columns:
        raise table.error("it has names and no other column; add the attributes beside them")
    _report(table, graph, body, rows, header.cell(key) or f"column {key + 1}", key)
    return _with_columns(graph, columns)


def _header_and_body(table: Table) -> tuple[Row, list[Row]]:
    """The header is the first row that is about as full as those below it."""
    rows = table.rows
    if not rows:
        raise table.error("the table is empty; give it a header, and a row for each node")
    widths = Counter(extent_of(row) for row in rows[:SAMPLE_ROWS])
    usual = max(widths, key=lambda width: (widths[width], width))
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    least = max(usual - margin - 1, min(usual - margin, 2))

    def is_header(row: Row) -> bool:
        has_an_empty_corner = not row.cell(margin) and extent_of(row) == usual
        return row.filled >= least or (has_an_empty_corner and row.filled == least - 1)

    start = next((at for at, row in enumerate(rows[:_MOST_TITLES]) if is_header(row)), 0)
    header, *body = rows[start:]
    if body and all(row.width == header.width + 1 for row in body):  # R leaves out the corner.
        header = Row(header.line, ["", *header.cells])
    for row in body:
        if extent_of(row) > header.width:
            problem = f"the row has {extent_of(row)} cells where the header has {header.width}"
            raise table.error(f"{problem}; put a value that holds the delimiter in quotes", row)
    return header, body


def _is_naming(heading: str) -> bool:
    key = keys_of([heading])[0]
    return bool(key and _NAMING.fullmatch(key))


def _name_column(
    table: Table, header: Row, body: list[Row], names: _Names, wanted: str | None
) -> int:
    """That with most of the nodes' names. A heading such as Id outranks numbers that only fit."""
    if wanted is not None:
        return chosen_column(table, header, header.width, "--name-column", str(wanted))
    first = next((at for at in range(header.width) if any(row.cell(at) for row in body)), 0)
    naming = [at for at in range(header.width) if _is_naming(header.cells[at])]
    sample = body[:: len(body) // (10 * SAMPLE_ROWS) + 1]

    def matches(column: int) -> int:
        cells = {row.cell(column) for row in sample}
        # Ages and group numbers fit numbered nodes by chance.
        if column != first and column not in naming:
            are_words = not any(map(is_count, cells))
            is_after_row_numbers = column == first + 1 and not header.cell(first)
            are_distinct = len(cells) == len(sample)
            if not (are_distinct and (are_words or is_after_row_numbers)):
                return 0
        return len(set(map(names.find, cells)) - {None})

    counts = list(map(matches, range(header.width)))
    fitting = [at for at in naming if counts[at]] or [at for at, n in enumerate(counts) if n]
    usual = naming[0] if naming else first
    return max(fitting, key=lambda at: (counts[at], bool(header.cells[at])), default=usual)


def _doubt_row_numbers(table: Table, header: Row, body: list[Row], key: int, names: _Names) -> None:
    """A column that counts the rows fits numbered nodes, whether or not it names them."""
    counting = [str(number) for number in range(len(body) + 1)]
    if _is_naming(header.cell(key)) or column_of(body, key) not in (counting[:-1], counting[1:]):
        return
    for column in range(key + 1, header.width):
        cells = set(column_of(body, column))
        are_ids = len(cells) == len(body) and all(map(is_count, cells))
        is_next = column == key + 1 and not header.cell(key)
        if are_ids and (is_next or None not in map(names.find, cells)):
            table.file.warn(
                f"took the rows' numbers for the nodes' names; if {header.cell(column)!r} holds "
                "them, name it with --name-column"
            )
            return


def _matched(
    table: Table, graph: IndexedGraph, body: list[Row], key: int, names: _Names
) -> dict[Node, Row]:
    rows: dict[Node, Row] = {}
    seen: dict[object, list[Row]] = {}
    for row in body:
        node = names.find(row.cell(key))
        seen.setdefault(row.cell(key) if node is None else node, []).append(row)
        if node is not None:
            rows[node] = row
    if not rows:
        theirs = repr(shorten(body[0].cell(key), 60)) if body else "no name"
        raise table.error(
            f"no name matches a node: the table has {theirs}, and the graph has "
            f"{shorten(graph.names[0], 60)!r}; spell them alike, or give --name-column"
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
    if graph.is_site:
        taken |= attributes.PAGE_KEYS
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


def _report(
    table: Table, graph: IndexedGraph, body: list[Row], rows: dict[Node, Row], by: str, key: int
) -> None:
    matched, node = {row.line for row in rows.values()}, graph.nouns[0]
    parts = [f"matched {len(rows):,} of {counted(len(graph), node)}, by {by}"]
    if respelt := [(row.cell(key), it) for it, row in rows.items() if row.cell(key) != str(it)]:
        parts.append(
            f"{len(respelt):,} spelt otherwise, as {respelt[0][0]!r} for {respelt[0][1]!r}"
        )
    if bare := [it for it in graph.nodes if it not in rows]:
        parts.append(f"no row for {listed(bare, 3)}")
    if strangers := [row.cell(key) for row in body if row.line not in matched]:
        parts.append(f"not in the graph: {listed(strangers, 3)}")
    log.info("%s: %s", table.file.name, "; ".join(parts))


def _with_columns(graph: IndexedGraph, columns: dict[str, dict[Node, Any]]) -> IndexedGraph:
    if replaced := [key for key in columns if key in graph.node_data]:
        log.info("the table's values take the place of the graph's own for %s", listed(replaced))
    merged = {key: graph.node_data.get(key, {}) | column for key, column in columns.items()}
    return replace(graph, node_data=graph.node_data | merged)
