"""From a table to the graph whose adjacency matrix it is."""

import re
import unicodedata

import numpy as np

from linkgraph.formats.direction import from_matrix
from linkgraph.formats.tables.framing import common_width
from linkgraph.formats.tables.labels import Sides
from linkgraph.formats.tables.table import Entries, Row, Table
from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.text import counted, listed, shorten, unguard_formula

_TOTAL = re.compile(r"(grand |row |column )?(totals?|sum)|all", re.IGNORECASE)


def read_matrix(table: Table, sides: Sides, size: int | None) -> IndexedGraph:
    """`size` is what the first line declared, if it did."""
    file, start = table.file, int(sides.rows)
    body = table.rows[sides.columns :]
    if not body:
        raise table.error("there are labels but no rows below them; add the matrix")
    header = _header(table, sides, body) if sides.columns else None
    stubs = _unique_labels(table, [(row, 0) for row in body]) if sides.rows else None

    widths = [row.width - start for row in body]
    count = len(header) if header else size or (len(stubs) if stubs else None)
    if triangle := _triangle(table, body, widths, count):
        count, first_row, offsets = triangle
    else:
        count, first_row, offsets = (
            _rectangle(table, body, start, header, stubs),
            0,
            [0] * len(body),
        )
    if size not in (None, count):
        raise table.error(
            f"the first line gives the size {size}, but the matrix has {count} columns; "
            "mend that line or remove it"
        )
    entries = [table.entries(row, start, start + count) for row in body]

    if header and stubs:
        nodes, row_nodes, column_nodes = _match_labels(table, stubs, header, bool(triangle))
    else:
        nodes = header or stubs or file.numbered_nodes(count)
        column_nodes = np.arange(count, dtype=np.int32)
        row_nodes = column_nodes[first_row : first_row + len(body)]
    placed = [column_nodes[offset:] for offset in offsets]
    graph = IndexedGraph.from_edges(
        nodes,
        np.repeat(row_nodes, [len(row.columns) for row in entries]),
        np.concatenate([at[row.columns] for row, at in zip(entries, placed, strict=True)]),
        np.concatenate([row.weights for row in entries]),
        directed=True,
    )
    is_triangle = _is_one_triangle(len(nodes), row_nodes, entries, placed)
    return from_matrix(_without_totals(table, graph), file, is_triangle=is_triangle)


def _header(table: Table, sides: Sides, body: list[Row]) -> list[str]:
    row = table.rows[0]
    widest = max(other.width for other in body)
    # R leaves out the corner cell, so a header may be one cell short.
    lacks_corner = row.cell(0) and (
        row.width == widest - 1 or (row.width == len(body) and row.cell(0) == body[0].cell(0))
    )
    start = int(sides.rows and not lacks_corner)
    return _unique_labels(table, [(row, column) for column in range(start, row.width)])


def _unique_labels(table: Table, places: list[tuple[Row, int]]) -> list[str]:
    labels: dict[str, None] = {}
    for row, column in places:
        label = unguard_formula(row.cell(column))
        if not label:
            raise table.error("a label is missing; name the node, or use --labels", row, column)
        if label in labels:
            problem = f"the label {shorten(label, 40)!r} is repeated; give each node its own"
            raise table.error(problem, row, column)
        labels[label] = None
    return list(labels)


def _triangle(
    table: Table, body: list[Row], widths: list[int], count: int | None
) -> tuple[int, int, list[int]] | None:
    """For rows that grow or shrink by one: the node count, the first row's node, and the column
    at which each row starts."""
    lower = widths == list(range(widths[0], widths[0] + len(widths)))
    upper = widths == list(range(widths[0], widths[0] - len(widths), -1))
    if len(widths) < 2 or not (lower or upper) or min(widths) > 1:
        return None
    longest = max(widths)
    if count is None:
        diagonal = [row.cell(row.width - 1 if lower else 0) for row in body]
        choice = table.file.options.triangle
        if choice is None and not set(diagonal) <= {"0", "0.0", "-", "NA"}:
            raise table.error(
                "a triangle with no labels and no diagonal of zeros has two readings; "
                "say --triangle with-diagonal or --triangle without-diagonal"
            )
        count = longest + (choice == "without-diagonal")
    if count not in (longest, longest + 1) or count < len(body):
        return None
    if lower:
        return count, count - len(body), [0] * len(body)
    return count, 0, [count - width for width in widths]


def _rectangle(
    table: Table, body: list[Row], start: int, header: list[str] | None, stubs: list[str] | None
) -> int:
    """The number of columns, once every row is known to have it."""
    count = common_width(body) - start
    if header:
        count = len(header)
    elif any(row.width - start == len(body) for row in body) and len(body) < 3:
        count = len(body)
    for row in body:
        # A labelled row with no cells at all is a node with no edges out.
        is_bare = start and row.width == 1 and header and row.cell(0) in header
        if not is_bare and (
            row.width < start + count
            or any(row.cells[start + count :])
            or (row.rest and row.width != start + count)
        ):
            raise table.error(
                f"the row has {counted(row.width - start, 'cell')} where "
                f"{'the header has' if header else 'the others have'} {count}; "
                "add or remove cells, writing 0 for no edge",
                row,
                min(row.width, start + count),
            )
    if count != len(body) and not (header and stubs):
        for row in body:
            table.entries(row, start, start + count)  # A stray word is the likelier fault.
        raise table.error(
            f"the matrix is not square: {counted(len(body), 'row')} of {counted(count, 'cell')}; "
            "add what is missing, name the labelled sides with --labels, "
            "or give a list of edges the header Source,Target",
            body[min(count, len(body) - 1)],
        )
    return count


def _match_labels(
    table: Table, stubs: list[str], header: list[str], is_triangle: bool
) -> tuple[list[str], Ints, Ints]:
    """The nodes, and the node of each row and of each column."""
    spellings = {unicodedata.normalize("NFC", stub): stub for stub in stubs}
    known = set(stubs)
    header = [
        h if h in known else spellings.get(unicodedata.normalize("NFC", h), h) for h in header
    ]
    if len(stubs) == len(header):
        across = set(header)
        aliases = {
            column: stub
            for stub, column in zip(stubs, header, strict=True)
            if stub not in across and column not in known
        }
        if aliases:
            pairs = [f"{column!r} as {stub!r}" for column, stub in aliases.items()]
            table.file.warn(f"columns with no row of their name: took {listed(pairs, 3)}")
            header = [aliases.get(column, column) for column in header]
    in_order = header + stubs if is_triangle else stubs + header
    nodes = {label: position for position, label in enumerate(dict.fromkeys(in_order))}
    if len(nodes) > max(len(stubs), len(header)) or len(stubs) != len(header):
        table.file.assumed.append(
            f"{len(stubs)} rows and {len(header)} columns name {len(nodes)} nodes"
        )
    row_nodes, column_nodes = ([nodes[label] for label in side] for side in (stubs, header))
    return list(nodes), np.array(row_nodes, np.int32), np.array(column_nodes, np.int32)


def _is_one_triangle(
    count: int, row_nodes: Ints, entries: list[Entries], placed: list[Ints]
) -> bool:
    """Whether one side of the diagonal is fully written and the other not at all."""
    above = below = 0
    for node, row, at in zip(row_nodes.tolist(), entries, placed, strict=True):
        written = at[: row.width] if row.written is None else at[: row.width][row.written]
        above += int((written > node).sum())
        below += int((written < node).sum())
        if above and below:
            return False
    return above + below == count * (count - 1) // 2 > 0


def _without_totals(table: Table, graph: IndexedGraph) -> IndexedGraph:
    """Drop a pivot table's margins, which are sums and not a node."""
    for position in [p for p, name in enumerate(graph.names) if _TOTAL.fullmatch(name)][::-1]:
        rest = np.delete(np.arange(len(graph)), position)
        inner = graph.subgraph(rest)
        margins = (
            graph.adjacency[[position]].toarray()[0],
            graph.adjacency.T[[position]].toarray()[0],
        )
        sums = inner.adjacency.sum(axis=0), inner.adjacency.sum(axis=1)
        given = [(m[rest], total) for m, total in zip(margins, sums, strict=True) if m[rest].any()]
        if given and all(np.allclose(margin, total, rtol=1e-3) for margin, total in given):
            table.file.assumed.append(f"{graph.names[position]!r} holds sums and is no node")
            graph = inner
    return graph
