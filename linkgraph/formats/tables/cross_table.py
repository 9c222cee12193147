"""A matrix as a tournament or a textbook prints it: with fractions, or a mark on its diagonal."""

import re
from dataclasses import replace
from itertools import product

from linkgraph.formats.tables.cells import is_word, mostly_words
from linkgraph.formats.tables.matrix_table import Sides
from linkgraph.formats.tables.table import Row, Table, column_of, common_width

_MARK = re.compile(r"[*xX×\\/]+")
_FRACTION = re.compile(r"(?:(\d{1,9}) )?(\d{1,9}) ?/ ?([1-9]\d{0,8})", re.ASCII)
_HALF = re.compile(r"(?:(\d{1,9}) ?)?½", re.ASCII)
# Such as a player's number, name and rating.
_MOST_COLUMNS_BESIDE = 4
_FEWEST_WITH_NO_LABELS = 3


def in_plain_numbers(table: Table) -> Table | None:
    """None unless it is such a matrix. Elsewhere ``1/2`` may be a date, and ``x`` a node."""
    if table.bulk or table.height > common_width(table.rows) + 1:
        return None
    marked = _by_its_diagonal(table)
    if marked or not any(_as_decimal(cell) != cell for cell in _cells(table.sample)):
        return marked
    for sides in (Sides.NONE, Sides.BOTH, Sides.COLUMNS, Sides.ROWS):
        body, start = table.rows[sides.first_row :], sides.first_column
        plain = [_with_decimals(row, start) for row in body]
        is_square = max((row.width for row in body), default=0) - start == len(body) > 1
        if is_square and not any(is_word(cell) for row in plain for cell in row.cells[start:]):
            rows = table.rows[: sides.first_row] + plain
            return None if rows == table.rows else replace(table, rows=rows)
    return None


def _by_its_diagonal(table: Table) -> Table | None:
    """The marks show where the square is, so what stands round it is names, ranks and totals."""
    if table.file.options.has_two_modes:  # The same marks are ticks.
        return None
    for top, start in product((0, 1), range(_MOST_COLUMNS_BESIDE + 1)):
        body = table.rows[top:]
        size = len(body)
        is_large_enough = size >= (2 if top and start else _FEWEST_WITH_NO_LABELS)
        if not is_large_enough or not all(
            _MARK.fullmatch(row.cell(place)) for place, row in enumerate(body, start)
        ):
            continue
        square = [
            ["-" if at == place else _as_decimal(row.cell(start + at)) for at in range(size)]
            for place, row in enumerate(body)
        ]
        if any(is_word(cell) for cells in square for cell in cells):
            continue
        names = _names(table, body, start)
        rows = [
            Row(row.line, [name, *cells])
            for row, name, cells in zip(body, names, square, strict=True)
        ]
        plain = replace(table, rows=[Row(table.rows[0].line, ["", *names]), *rows], has_header=True)
        is_cut = start > 1 or any(row.extent > start + size for row in body)
        return plain.noting("the columns beside its square are left out") if is_cut else plain
    return None


def _names(table: Table, body: list[Row], start: int) -> list[str]:
    """From the first column of words, or else the last before the square, or else the header."""
    beside = [column_of(body, column) for column in range(start)]
    if beside:
        return next(filter(mostly_words, beside), beside[-1])
    if len(body) < len(table.rows):
        return [table.rows[0].cell(column) for column in range(len(body))]
    return table.file.numbered_nodes(len(body))


def _cells(rows: list[Row]) -> set[str]:
    return {cell for row in rows for cell in row.cells}


def _with_decimals(row: Row, start: int) -> Row:
    return Row(row.line, row.cells[:start] + list(map(_as_decimal, row.cells[start:])), row.rest)


def _as_decimal(cell: str) -> str:
    """With an exponent, so that no reader takes its point for a mark of thousands.

    >>> [float(_as_decimal(cell)) for cell in ("1/4", "1½", "7")]
    [0.25, 1.5, 7.0]
    """
    if half := _HALF.fullmatch(cell):
        return f"{int(half[1] or 0) + 0.5:.17e}"
    found = _FRACTION.fullmatch(cell.removeprefix("-"))
    if found is None:
        return cell
    whole, top, bottom = (int(digits or 0) for digits in found.groups())
    return f"{'-' * cell.startswith('-')}{whole + top / bottom:.17e}"
