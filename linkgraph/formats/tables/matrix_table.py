"""From a table to the graph whose adjacency matrix, or incidence matrix, it is."""

import re
import unicodedata
from dataclasses import replace
from enum import Enum
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from linkgraph.formats.direction import from_matrix
from linkgraph.formats.modes import numbered_side, of_incidence
from linkgraph.formats.tables.cells import is_count
from linkgraph.formats.tables.table import Entries, Row, Table, common_width
from linkgraph.graph import IndexedGraph, Ints
from linkgraph.messages import either, option
from linkgraph.text import counted, listed, shorten

_FEW_BLANKS = 20
_MOST_ROWS_TO_A_COLUMN = 2
_TICKS = {
    **dict.fromkeys(["x", "×", "✓", "✔", "y", "yes", "*", "+"], "1"),
    **dict.fromkeys(["n", "no"], "0"),
}
_TOTAL = re.compile(r"(grand |row |column )?(totals?|sum)|all", re.IGNORECASE)
# A sum of rounded figures.
_TOLERANCE = 1e-3


class Sides(Enum):
    """Which have labels."""

    NONE = "none"
    ROWS = "rows"
    COLUMNS = "columns"
    BOTH = "both"

    @property
    def first_row(self) -> int:
        """Of the cells that are no labels."""
        return 1 if self in (Sides.COLUMNS, Sides.BOTH) else 0

    @property
    def first_column(self) -> int:
        return 1 if self in (Sides.ROWS, Sides.BOTH) else 0


class _Axis(NamedTuple):
    """The rows, or the columns."""

    labels: list[str]
    nodes: Ints

    @property
    def total(self) -> int | None:
        """The place of the last that is called a total."""
        places = [place for place, label in enumerate(self.labels) if _TOTAL.fullmatch(label)]
        return places[-1] if places else None


class _Placing(NamedTuple):
    """Where the rows stand in the square. Those of a triangle do not fill it."""

    size: int
    first_row: int
    offsets: list[int]
    """The column at which each row starts."""


def read_matrix(table: Table, sides: Sides) -> IndexedGraph:
    table.file.assumed.append(f"labels: {sides.value}")
    table = table.with_every_row()
    start = sides.first_column
    body = table.rows[sides.first_row :]
    if not body:
        raise table.error("there are labels but no rows below them; add the matrix")
    table = replace(table, values=table.values_in(slice(start, None), body))
    header = _header(table, sides, body) if sides.first_row else None
    stubs = _unique_labels(table, [(row, 0) for row in body]) if start else None
    read = _incidence if table.file.options.has_two_modes else _adjacency
    return read(table, body, start, header, stubs)


def _adjacency(
    table: Table, body: list[Row], start: int, header: list[str] | None, stubs: list[str] | None
) -> IndexedGraph:
    file, size = table.file, table.size
    widths = [row.width - start for row in body]
    declared = len(header or []) or size or len(stubs or []) or None
    triangle = _triangle(table, body, widths, declared)
    if triangle is None:
        placing = _Placing(_rectangle(table, body, start, header, stubs), 0, [0] * len(body))
    else:
        placing = triangle
    count, first_row, offsets = placing
    if size not in (None, count):
        raise table.error(
            f"the first line gives the size {size}, but the matrix has {count} columns; "
            "mend that line or remove it"
        )
    entries = [table.entries(row, start, start + count) for row in body]

    if header and stubs:
        nodes, row_nodes, column_nodes = _match_labels(table, stubs, header, triangle is not None)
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
    if not is_triangle:
        _warn_of_blanks(table, body, start, count)
    rows = _Axis([nodes[node] for node in row_nodes.tolist()], row_nodes)
    columns = _Axis([nodes[node] for node in column_nodes.tolist()], column_nodes)
    graph = _without_totals(table, graph, rows, columns, entries)
    return from_matrix(graph, file, is_triangle=is_triangle)


def _incidence(
    table: Table, body: list[Row], start: int, header: list[str] | None, stubs: list[str] | None
) -> IndexedGraph:
    """The rows and the columns are different kinds of node."""
    count = _rectangle(table, body, start, header, stubs)
    if stubs and header and set(stubs) == set(header) and not all(map(is_count, stubs)):
        table.file.warn(
            "the rows and the columns have the same names, as in a matrix of one mode; "
            "each name is now two nodes, "
            f"unless you leave out {option('two_mode', True)} and {option('project')}"
        )
    entries = [table.entries(with_ticks_as_numbers(row), start, start + count) for row in body]
    rows = np.repeat(np.arange(len(body)), [len(row.columns) for row in entries])
    graph = of_incidence(
        stubs or numbered_side("row", len(body)),
        header or numbered_side("column", count),
        (rows, np.concatenate([row.columns for row in entries])),
        np.concatenate([row.weights for row in entries]),
    )
    row_nodes, column_nodes = np.split(np.arange(len(graph)), [len(body)])
    axes = _Axis(stubs or [], row_nodes), _Axis(header or [], column_nodes)
    graph = _without_totals(table, graph, *axes, entries)
    table.file.assumed.append("two modes")
    return graph


def with_ticks_as_numbers(row: Row) -> Row:
    """
    >>> with_ticks_as_numbers(Row(1, ["X", "x", "", "No"])).cells
    ['X', '1', '', '0']
    """
    cells = [_TICKS.get(cell.lower(), cell) for cell in row.cells[1:]]
    return Row(row.line, [*row.cells[:1], *cells], row.rest)


def _header(table: Table, sides: Sides, body: list[Row]) -> list[str]:
    row = table.rows[0]
    widest = max(other.width for other in body)
    # R leaves out the corner cell, so a header may be one cell short.
    is_short = row.width == widest - 1
    starts_as_the_stubs = row.width == len(body) and row.cell(0) == body[0].cell(0)
    lacks_corner = row.cell(0) and (is_short or starts_as_the_stubs)
    start = 0 if lacks_corner else sides.first_column
    return _unique_labels(table, [(row, column) for column in range(start, row.width)])


def _unique_labels(table: Table, places: list[tuple[Row, int]]) -> list[str]:
    labels: dict[str, None] = {}
    names = table.names([row.cell(column) for row, column in places])
    for label, (row, column) in zip(names, places, strict=True):
        if not label:
            raise table.error("a label is missing; name the node", row, column)
        if label in labels:
            problem = f"the label {shorten(label, 40)!r} is repeated; give each node its own"
            raise table.error(problem, row, column)
        labels[label] = None
    return list(labels)


def _triangle(
    table: Table, body: list[Row], widths: list[int], count: int | None
) -> _Placing | None:
    """None unless the rows grow or shrink by one cell."""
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
                f"say {option('triangle', 'with-diagonal')} or "
                f"{option('triangle', 'without-diagonal')}"
            )
        count = longest + 1 if choice == "without-diagonal" else longest
    if count not in (longest, longest + 1) or count < len(body):
        return None
    if lower:
        return _Placing(count, count - len(body), [0] * len(body))
    return _Placing(count, 0, [count - width for width in widths])


def _rectangle(
    table: Table, body: list[Row], start: int, header: list[str] | None, stubs: list[str] | None
) -> int:
    """The number of columns, once every row is known to have it."""
    count = common_width(body) - start
    if header:
        count = len(header)
    stop = start + count
    for row in body:
        # A labelled row with no cells at all is a node with no edges out.
        is_bare = start and row.width == 1 and header and row.cell(0) in header
        is_short = row.width < stop
        is_long = any(row.cells[stop:]) or (row.rest and row.width > stop)
        if not is_bare and (is_short or is_long):
            model = "the header has" if header else "the others have"
            raise table.error(
                f"the row has {counted(row.width - start, 'cell')} where {model} {count}; "
                "add or remove cells, writing 0 for no edge",
                row,
                min(row.width, stop),
            )
    if count != len(body) and not (header and stubs) and not table.file.options.has_two_modes:
        if len(body) <= _MOST_ROWS_TO_A_COLUMN * count:
            for row in body:
                table.entries(row, start, stop)  # A stray word is the likelier fault.
        raise table.error(
            f"the matrix is not square: {counted(len(body), 'row')} of {counted(count, 'cell')}; "
            f"add what is missing, name the labelled sides with {option('labels')}, "
            f"say {option('two_mode', True)} if rows and columns are different things, "
            f"or if it lists edges, say {option('input_format', 'edges')}",
            body[min(count, len(body) - 1)],
        )
    return count


def _match_labels(
    table: Table, stubs: list[str], header: list[str], is_triangle: bool
) -> tuple[list[str], Ints, Ints]:
    """The nodes, and the node of each row and of each column."""
    spellings = {unicodedata.normalize("NFC", stub): stub for stub in stubs}
    known = set(stubs)

    def as_its_row(label: str) -> str:
        if label in known:
            return label
        return spellings.get(unicodedata.normalize("NFC", label), label)

    header = list(map(as_its_row, header))
    are_numbered = all(map(str.isdecimal, [*stubs, *header]))
    if known.isdisjoint(header) or (are_numbered and len(stubs) != len(header)):
        table.file.hints.append(
            "if the rows and the columns are different kinds of thing, "
            f"say {option('two_mode', True)}, or {option('project', 'rows')} or columns"
        )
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
    row_nodes = np.array([nodes[label] for label in stubs], np.int32)
    column_nodes = np.array([nodes[label] for label in header], np.int32)
    return list(nodes), row_nodes, column_nodes


def _is_one_triangle(
    count: int, row_nodes: Ints, entries: list[Entries], placed: list[Ints]
) -> bool:
    """Whether one side of the diagonal is fully written and the other not at all."""
    above = below = 0
    for node, row, at in zip(row_nodes.tolist(), entries, placed, strict=True):
        written = at[: row.width]
        if row.written is not None:
            written = written[row.written]
        above += int((written > node).sum())
        below += int((written < node).sum())
        if above and below:
            return False
    half = count * (count - 1) // 2
    return count > 1 and above + below == half


def _warn_of_blanks(table: Table, body: list[Row], start: int, count: int) -> None:
    """Among written zeros, a blank is a slip, or a formula's error that a workbook hides."""
    spelt_out = [(place, row) for place, row in enumerate(body) if not row.rest]
    blanks = (
        (row, column)
        for place, row in spelt_out
        if "" in row.cells
        for column in range(start, min(row.width, start + count))
        if not row.cells[column] and column - start != place
    )
    found = list(islice(blanks, _FEW_BLANKS + 1))
    reduced_rows = len(body) - len(spelt_out)  # Each is taken to have had a zero.
    zeros = sum(row.cells.count("0") for _, row in spelt_out) + reduced_rows
    are_few = len(found) <= _FEW_BLANKS and len(found) < zeros
    if found and are_few:
        row, column = found[0]
        table.file.warn(
            f"took {counted(len(found), 'blank cell')} among the zeros for no edge, the first at "
            f"line {row.line}, column {table.margin + column + 1}; write 0 or the weight there"
        )


def _without_totals(
    table: Table, graph: IndexedGraph, rows: _Axis, columns: _Axis, entries: list[Entries]
) -> IndexedGraph:
    """A pivot table's margins are sums, and no nodes. The two may have one name, or one each."""
    row, column = rows.total, columns.total
    if table.file.options.keep_totals or (row is None and column is None):
        return graph
    cells = graph.adjacency[rows.nodes][:, columns.nodes]
    verdicts = []
    if row is not None:
        verdicts.append((rows.labels[row], rows.nodes[row], _holds_sums(cells, row, column)))
    if column is not None:
        holds = _holds_sums(cells.T.tocsr(), column, row)
        verdicts.append((columns.labels[column], columns.nodes[column], holds))
    if row is not None and column is not None and rows.nodes[row] == columns.nodes[column]:
        # It may well be a node, such as "all". As a total, its own cell is a sum too, or blank.
        unwritten = None if entries[row].is_written(column) else column
        if not (all(holds for _, _, holds in verdicts) and _holds_sums(cells, row, unwritten)):
            return graph
    for label, _, holds in verdicts:
        if holds:
            table.file.assumed.append(
                f"{label!r} holds sums and is no node (see {option('keep_totals', True)})"
            )
        else:
            remedy = either("--drop-node", "graph.remove_node()")
            table.file.warn(f"{label!r} does not hold the sums, so it is a node; see {remedy}")
    dropped = [node for _, node, holds in verdicts if holds]
    return graph.subgraph(np.delete(np.arange(len(graph)), dropped)) if dropped else graph


def _holds_sums(cells: csr_array, row: int, skipped_column: int | None) -> bool:
    """
    >>> cells = csr_array([[1, 2], [0, 3], [1, 9]])
    >>> _holds_sums(cells, 2, 1), _holds_sums(cells, 2, None)
    (True, False)
    """
    if skipped_column is not None:
        cells = cells[:, np.delete(np.arange(cells.shape[1]), skipped_column)]
    others = cells[np.delete(np.arange(cells.shape[0]), row)]
    with np.errstate(all="ignore"):
        are_equal = np.allclose(cells[[row]].toarray(), others.sum(axis=0), rtol=_TOLERANCE)
    return are_equal and others.nnz > 0
