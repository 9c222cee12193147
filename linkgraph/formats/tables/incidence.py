"""From a table whose rows and columns are different things to its two-mode graph."""

import numpy as np

from linkgraph.formats.modes import numbered, of_incidence
from linkgraph.formats.tables.cells import is_count
from linkgraph.formats.tables.labels import Sides
from linkgraph.formats.tables.matrix import TOTAL, header_of, rectangle, unique_labels
from linkgraph.formats.tables.table import Row, Table
from linkgraph.indexed import IndexedGraph

_TICKS = {
    **dict.fromkeys(["x", "×", "✓", "✔", "y", "yes", "*", "+"], "1"),
    **dict.fromkeys(["n", "no"], "0"),
}


def read_incidence(table: Table, sides: Sides) -> IndexedGraph:
    start, body = int(sides.rows), table.rows[sides.columns :]
    if not body:
        raise table.error("there are labels but no rows below them; add the table")
    header = header_of(table, sides, body) if sides.columns else None
    stubs = unique_labels(table, [(row, 0) for row in body]) if sides.rows else None
    count = rectangle(table, body, start, header, stubs)
    if stubs and header and set(stubs) == set(header) and not all(map(is_count, stubs)):
        table.file.warn(
            "the rows and the columns have the same names, as in a matrix of one mode; "
            "each name is now two nodes, unless you leave out --two-mode and --project"
        )
    entries = [table.entries(with_ticks_as_numbers(row), start, start + count) for row in body]
    rows = np.repeat(np.arange(len(body)), [len(row.columns) for row in entries])
    graph = of_incidence(
        stubs or numbered("row", len(body)),
        header or numbered("column", count),
        (rows, np.concatenate([row.columns for row in entries])),
        np.concatenate([row.weights for row in entries]),
    )
    if not table.file.options.keep_totals:
        graph = _without_totals(table, graph, len(body), stubs, header)
    table.file.assumed.append("two modes")
    return graph


def with_ticks_as_numbers(row: Row) -> Row:
    """
    >>> with_ticks_as_numbers(Row(1, ["X", "x", "", "No"])).cells
    ['X', '1', '', '0']
    """
    cells = [_TICKS.get(cell.lower(), cell) for cell in row.cells[1:]]
    return Row(row.line, [*row.cells[:1], *cells], row.rest)


def _without_totals(
    table: Table, graph: IndexedGraph, row_count: int, *labels: list[str] | None
) -> IndexedGraph:
    """Drop a last row or column that is called a total and holds the sums of the others."""
    sides = [np.arange(row_count), np.arange(row_count, len(graph))]
    is_named = [bool(names and len(names) > 1 and TOTAL.fullmatch(names[-1])) for names in labels]
    inner = [side[:-1] if named else side for side, named in zip(sides, is_named, strict=True)]
    dropped = []
    for side, named, across in zip(sides, is_named, inner[::-1], strict=True):
        if not named:
            continue
        cells, name = graph.adjacency[side][:, across], graph.names[side[-1]]
        if np.allclose(cells[[-1]].toarray(), cells[:-1].sum(axis=0), rtol=1e-3):
            table.file.assumed.append(f"{name!r} holds sums and is no node (see --keep-totals)")
            dropped.append(side[-1])
        else:
            table.file.warn(f"{name!r} does not hold the sums, so it is a node; see --drop-node")
    return graph.subgraph(np.delete(np.arange(len(graph)), dropped)) if dropped else graph
