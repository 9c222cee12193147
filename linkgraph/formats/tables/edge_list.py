"""From a table to the graph whose edges it lists, a column at a time."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from heapq import merge
from itertools import compress, count, groupby
from typing import NamedTuple

import numpy as np

from linkgraph.formats.building import Deferred, EdgeArrays, merged
from linkgraph.formats.tables.cells import Unclear, Values, are_most, values_by_mark
from linkgraph.formats.tables.edge_columns import EdgeLayout, edge_layout
from linkgraph.formats.tables.edge_notes import (
    doubt_near_names,
    edge_doubts,
    edge_evidence,
    edge_hints,
    with_one_spelling,
)
from linkgraph.formats.tables.headings import weight_columns
from linkgraph.formats.tables.table import Bulk, Row, Table
from linkgraph.graph import Floats, IndexedGraph, Ints, Mask
from linkgraph.messages import option
from linkgraph.text import counted, shorten

_BLANK = -1
_CASES = (str, str.lower, str.upper, str.title)
_PLAIN_NUMBERS = re.compile(r"[-+.0-9eE]*+")
_DIRECTIONS = {"directed": False, "undirected": True, "mutual": True, "": False}


class _RowBatch(NamedTuple):
    """Some rows, a column at a time."""

    lines: Sequence[int]
    columns: list[list[str]]

    def row(self, place: int) -> Row:
        return Row(self.lines[place], [column[place] for column in self.columns])


def read_edge_list(table: Table) -> IndexedGraph:
    layout = edge_layout(table)
    table.file.assumed += edge_evidence(table, layout)
    table.file.hints += edge_hints(table, layout)
    graph = _graph(table, layout)
    if table.size is not None and table.size > len(graph):
        graph = _with_unmentioned_nodes(table, graph, table.size)
    for doubt in edge_doubts(table, layout):
        table.file.warn(doubt)
    return graph


def read_survey(table: Table) -> IndexedGraph:
    table.file.assumed.append(
        f"each row is a node and those that it names (see {option('source_column')})"
    )
    header, *body = table.with_every_row().rows
    return read_edge_list(_as_pairs(table, header.line, body, ("", "NA", "-")))


def read_neighbours(table: Table) -> IndexedGraph:
    rows = table.with_every_row().rows
    advice = option("input_format", "edges")
    table.file.assumed.append(f"each row is a node and its neighbours (see {advice})")
    if not further_cells_are_nodes(rows):
        line, name = next((row.line, cell) for row in rows for cell in row.cells[2:] if cell)
        table.file.warn(
            f"took {shorten(name, 40)!r} in line {line} for a neighbour; if it "
            f"labels an edge, say {advice}, and if it is part of a name, put that in quotes"
        )
    pairs = _as_pairs(table, rows[0].line, rows, ("",))
    return _graph(pairs, edge_layout(pairs))


def further_cells_are_nodes(rows: list[Row]) -> bool:
    """Whether most of the cells after the second stand among the first two of some row.

    >>> [further_cells_are_nodes(lined("a,b", f"b,c,{third}")) for third in ("a", "likes")]
    [True, False]
    """
    names = {cell for row in rows for cell in row.cells[:2]}
    return are_most(cell in names for row in rows for cell in row.cells[2:] if cell)


def _as_pairs(table: Table, line: int, body: list[Row], blanks: Sequence[str]) -> Table:
    rows = [Row(line, ["Source", "Target"])]
    for row in body:
        chosen = [cell for cell in row.cells[1:] if cell not in blanks]
        rows += [Row(row.line, [row.cell(0), name]) for name in chosen or [""]]
    return replace(table, rows=rows, bulk=(), has_header=True)


def _with_unmentioned_nodes(table: Table, graph: IndexedGraph, size: int) -> IndexedGraph:
    """Add the numbered nodes that a size line declares and no edge touches."""
    first = 0 if "0" in graph.positions else 1
    declared = [str(number) for number in range(first, first + size)]
    if not graph.positions.keys() <= set(declared):
        return graph
    nodes = [*graph.nodes, *(name for name in declared if name not in graph.positions)]
    table.file.assumed.append(f"nodes numbered from {first}")
    larger = IndexedGraph.from_edges(nodes, *graph.edge_arrays(), directed=graph.directed)
    return replace(larger, edge_data=graph.edge_data)


def _graph(table: Table, layout: EdgeLayout) -> IndexedGraph:
    file = table.file
    positions = defaultdict(count().__next__, {"": _BLANK})
    others: dict[int, list[str]] = {column: [] for column in layout.attributes}
    all_ends = [np.zeros((0, 2), np.int32)]
    all_weights = [np.zeros(0)]
    all_blanks = 0
    values = _values(table, layout)
    for block in _blocks(table, layout):
        block = _without_headers(table, layout, block)
        ends = _ends(table, layout, block, positions)
        all_ends.append(ends)
        if layout.weight is not None:
            weights, blank = _weights(table, values, block, layout.weight)
            all_weights.append(weights)
            all_blanks += int((blank & (ends[:, 1] != _BLANK)).sum())
        for column, cells in others.items():
            cells += block.columns[column]

    names = with_one_spelling(file, table.names(list(positions)[1:]))
    nodes, ends = _renamed(names, np.concatenate(all_ends))
    doubt_near_names(file, nodes)
    is_edge = ends[:, 1] != _BLANK
    both_ways, directed = _directions(layout, others, is_edge)
    data = {
        layout.attributes[column]: Deferred(partial(_written, cells))
        for column, cells in others.items()
        if any(cells)
    }
    edges = EdgeArrays(ends[:, 0].copy(), ends[:, 1].copy(), None, both_ways, data)
    if layout.weight is not None and all_blanks < is_edge.sum():
        weights = np.concatenate(all_weights)
        is_kept = np.isfinite(weights)
        if not file.options.keep_zeros:
            is_kept &= weights != 0
        dropped = int((is_edge & ~is_kept).sum())
        if dropped:
            file.assumed.append(
                f"{counted(dropped, 'row')} with no weight or 0 (see {option('keep_zeros', True)})"
            )
            _doubt_weights(table, layout, dropped)
        if all_blanks and (weights[is_kept] != 1).any():
            file.assumed.append(f"{counted(all_blanks, 'blank weight')} taken as 1")
        edges = replace(edges, weights=weights)
        is_edge &= is_kept
    if not is_edge.all():
        edges = edges.only(is_edge)
    return merged(file, nodes, edges, directed=directed)


def _doubt_weights(table: Table, layout: EdgeLayout, dropped: int) -> None:
    """Edges must not vanish quietly over a column that was only guessed to be the weight."""
    header, column = layout.header, layout.weight
    if header is None or column is None or table.file.options.weight_column:
        return
    if column not in weight_columns(header.cells):
        table.file.warn(
            f"left out {counted(dropped, 'row')} with no {shorten(header.cell(column), 40)!r}; "
            f"if that is not the weight, say {option('weight_column', 'none')}"
        )


def _blocks(table: Table, layout: EdgeLayout) -> Iterator[_RowBatch]:
    body = table.rows[1:] if layout.header else table.rows
    parts: Iterator[Row | Bulk] = merge(body, table.bulk, key=_first_line)
    for _, group in groupby(parts, type):
        run = list(group)
        rows = [part for part in run if isinstance(part, Row)]
        if rows:
            for row in rows:
                _check_width(table, row, layout.width)
            columns = [[row.cell(column) for row in rows] for column in range(layout.width)]
            yield _RowBatch([row.line for row in rows], columns)
        for bulk in (part for part in run if isinstance(part, Bulk)):
            columns = bulk.columns()
            has_extra_cells = any(map(any, columns[layout.width :]))
            if has_extra_cells:
                for row in bulk.rows():
                    _check_width(table, row, layout.width)
            blanks = [[""] * len(bulk.lines)] * (layout.width - bulk.width)
            yield _RowBatch(bulk.lines, columns + blanks)


def _without_headers(table: Table, layout: EdgeLayout, block: _RowBatch) -> _RowBatch:
    """Files that were joined end to end repeat the header."""
    if layout.header is None or not layout.header.has_words:
        return block
    ends = layout.source, layout.target
    headings = [cell.casefold() for cell in layout.header.cells if cell]
    spellings = {spell(cell) for cell in layout.header.cells if cell for spell in _CASES}
    if any(spellings.isdisjoint(block.columns[end]) for end in ends):
        return block
    kept = []
    for place in range(len(block.lines)):
        row = block.row(place)
        cells = [cell.casefold() for cell in row.cells if cell]
        is_a_header = set(cells) == set(headings) and len(set(cells)) > 1
        if is_a_header and cells != headings:
            raise table.error("the header comes again in another order; give both parts one", row)
        kept.append(not is_a_header)
    if not all(kept):
        table.file.assumed.append("a repeated header skipped")
    columns = [list(compress(column, kept)) for column in block.columns]
    return _RowBatch(list(compress(block.lines, kept)), columns)


def _first_line(part: Row | Bulk) -> int:
    return part.line if isinstance(part, Row) else part.lines.start


def _check_width(table: Table, row: Row, width: int) -> None:
    if row.rest or any(row.cells[width:]):
        raise table.error(
            f"the row has {row.width} cells, but an edge here has at most {width}; "
            "put a name that holds the delimiter in quotes",
            row,
            width,
        )
    if row.width == 1 and re.search(r"[\s,;]", row.cells[0]):
        raise table.error("an end of the edge is missing; name both nodes", row, 1)


def _ends(table: Table, layout: EdgeLayout, block: _RowBatch, positions: dict[str, int]) -> Ints:
    """A row with no target is a node that may have no edges."""
    names = [""] * (2 * len(block.lines))
    names[0::2] = block.columns[layout.source]
    names[1::2] = block.columns[layout.target]
    ends = np.fromiter(map(positions.__getitem__, names), np.int32, len(names)).reshape(-1, 2)
    for place in np.flatnonzero((ends == _BLANK).any(axis=1)).tolist():
        row = block.row(place)
        has_weight = layout.weight is not None and row.cell(layout.weight)
        if row.filled and (has_weight or not row.cell(layout.source)):
            missing = layout.target if row.cell(layout.source) else layout.source
            raise table.error("an end of the edge is missing; name both nodes", row, missing)
    return ends


def _renamed(names: list[str], ends: Ints) -> tuple[list[str], Ints]:
    """Two cells may have turned out to be one name."""
    if len(set(names)) == len(names):
        return names, ends
    positions: dict[str, int] = {}
    moved = [positions.setdefault(name, len(positions)) for name in names]
    return list(positions), np.array([*moved, _BLANK], np.int32)[ends]


def _values(table: Table, layout: EdgeLayout) -> Values:
    if layout.weight is None:
        return table.values
    body = table.rows[1:] if layout.header else table.rows
    return table.values_in(slice(layout.weight, layout.weight + 1), body, list(layout.attributes))


def _weights(table: Table, values: Values, block: _RowBatch, column: int) -> tuple[Floats, Mask]:
    """The weights, with 1 for a blank, and which were blank."""
    cells = block.columns[column]
    text = "".join(cells)
    if _PLAIN_NUMBERS.fullmatch(text) and ("." not in text or values.mark == "."):
        try:
            weights = np.fromiter(map(float, cells), np.float64, len(cells))
        except ValueError:
            pass
        else:
            if np.isfinite(weights).all():
                return weights, np.zeros(len(cells), bool)
    weights = np.ones(len(cells))
    for place, cell in enumerate(cells):
        try:
            weights[place] = values[cell or "1"]
        except Unclear as problem:
            remedy = f", or say {option('weight_column', 'none')}"
            if len(set(values_by_mark(cell).values())) == 2:
                remedy = ""  # Only the decimal mark is wanted.
            raise table.error(
                f"{shorten(cell, 40)!r} {problem}{remedy}", block.row(place), column
            ) from None
    return weights, np.array([not cell for cell in cells], bool)


def _directions(
    layout: EdgeLayout, others: dict[int, list[str]], is_edge: Mask
) -> tuple[Mask, bool]:
    """Which edges run both ways, and whether any does not. Gephi's column is then no attribute."""
    for column, key in layout.attributes.items():
        if key.lower() != "type":
            continue
        kinds = {cell: cell.lower() for cell in set(others[column])}
        if set(kinds.values()) <= _DIRECTIONS.keys():
            is_mutual = {cell: _DIRECTIONS[kind] for cell, kind in kinds.items()}
            both_ways = np.fromiter(map(is_mutual.__getitem__, others.pop(column)), bool)
            return both_ways, "directed" in kinds.values() or not both_ways.any()
    return np.zeros(len(is_edge), bool), True


def _written(cells: list[str]) -> dict[int, str]:
    return {edge: cell for edge, cell in enumerate(cells) if cell}
