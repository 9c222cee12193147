"""A matrix as a tournament or a textbook prints it: with fractions, or a mark on its diagonal."""

import re
from dataclasses import replace

from linkgraph.formats.tables.cells import is_word
from linkgraph.formats.tables.matrix_table import Sides
from linkgraph.formats.tables.table import Row, Table, common_width

_MARK = re.compile(r"[*xX×\\/]+")
_FRACTION = re.compile(r"(-?\d{1,9}) ?/ ?([1-9]\d{0,8})|(\d{0,9}) ?½", re.ASCII)
# Such as points and a rank.
_MOST_SPARE_COLUMNS = 2


def in_plain_numbers(table: Table) -> Table | None:
    """None unless it is such a matrix. Elsewhere ``1/2`` may be a date, and ``x`` a node."""
    if table.bulk or table.height > common_width(table.rows) + 1:
        return None
    cells = {cell for row in table.sample for cell in row.cells}
    if not any(_MARK.fullmatch(cell) or _FRACTION.fullmatch(cell) for cell in cells):
        return None
    for sides in (Sides.NONE, Sides.BOTH, Sides.COLUMNS, Sides.ROWS):
        body = _plain_body(table, table.rows[sides.first_row :], sides.first_column)
        if body is not None:
            rows = table.rows[: sides.first_row] + body
            return None if rows == table.rows else replace(table, rows=rows)
    return None


def _plain_body(table: Table, body: list[Row], start: int) -> list[Row] | None:
    widest = max((row.width for row in body), default=0) - start
    if len(body) < 2 or widest - len(body) not in range(_MOST_SPARE_COLUMNS + 1):
        return None
    # In a two-mode table, the same marks are ticks.
    has_marks = not table.file.options.has_two_modes and all(
        _MARK.fullmatch(row.cell(place)) for place, row in enumerate(body, start)
    )
    plain = []
    for place, row in enumerate(body):
        cells = list(map(_as_decimal, row.cells[start:]))
        if has_marks:
            cells[place] = "-"
        if any(map(is_word, cells)):
            return None
        plain.append(Row(row.line, row.cells[:start] + cells, row.rest))
    return plain


def _as_decimal(cell: str) -> str:
    """With an exponent, so that no reader takes its point for a mark of thousands.

    >>> [float(_as_decimal(cell)) for cell in ("1/4", "1½", "7")]
    [0.25, 1.5, 7.0]
    """
    found = _FRACTION.fullmatch(cell)
    if found is None:
        return cell
    top, bottom, whole = found.groups()
    return f"{int(top) / int(bottom) if bottom else int(whole or 0) + 0.5:.17e}"
