"""What a column of a table of nodes holds: numbers, flags or text."""

import math
import re
from typing import Any

from linkgraph.attributes import CODE
from linkgraph.formats.tables.cells import (
    Unclear,
    Values,
    decimal_mark,
    is_word,
    likely_mark,
)
from linkgraph.formats.tables.table import Row, Table
from linkgraph.indexed import plain_number

_NO_VALUE = ("", "NA", "N/A", "#N/A", "<NA>", "nan", "NaN", "NULL", "null")
_UNIT = re.compile("[%$€£¥]")
_FLAGS = {"true": True, "false": False}


def column_values(table: Table, rows: list[Row], column: int, decimal: str | None) -> list[Any]:
    """A column's values: numbers if all are, flags if all are, or else text. None is no value."""
    cells = _without_unit([row.cell(column) for row in rows])
    written = set(cells).difference(_NO_VALUE)
    if written and {cell.lower() for cell in written} <= _FLAGS.keys():
        return [_FLAGS.get(cell.lower()) for cell in cells]
    words = {cell for cell in written if is_word(cell) or cell.lower() in _FLAGS}
    has_digits = any(re.search(r"\d", cell) for cell in written - words)
    if words or not has_digits or any(map(CODE.match, written)):
        _doubt_words(table, rows, column, words)
        if _are_letter_codes(written):
            written.add("NA")
        return [cell if cell in written else None for cell in cells]
    values = _values(table, rows, written, decimal)
    return [
        _number(table, row, column, cell, values) for row, cell in zip(rows, cells, strict=True)
    ]


def _are_letter_codes(cells: set[str]) -> bool:
    """Among these, NA is North America or Namibia.

    >>> _are_letter_codes({"EU", "AS"}), _are_letter_codes({"F", "M"})
    (True, False)
    """
    return bool(cells) and all(re.fullmatch("[A-Z]{2}", cell) for cell in cells)


def _without_unit(cells: list[str]) -> list[str]:
    """A sign of percent or money that all the numbers of a column have.

    >>> _without_unit(["5%", "12 %", ""]), _without_unit(["$5", "€5"])
    (['5', '12', ''], ['$5', '€5'])
    """
    units = {tuple(_UNIT.findall(cell)) for cell in cells if cell not in _NO_VALUE}
    if len(units) != 1 or len(units.pop()) != 1:
        return cells
    bare = [_UNIT.sub("", cell).strip() for cell in cells]
    return cells if any(map(is_word, bare)) else bare


def _values(table: Table, rows: list[Row], written: set[str], decimal: str | None) -> Values:
    """The column's own decimal mark counts first, and then that of the whole table."""
    mark = decimal_mark(written) or decimal
    if mark is None and table.delimiter is None:
        return table.values
    every = (cell for row in rows for cell in row.cells)
    return Values(lambda: mark or likely_mark(written, table.delimiter, every))


def _number(table: Table, row: Row, column: int, cell: str, values: Values) -> float | None:
    try:
        value = values[cell]
    except Unclear as problem:
        raise table.error(f"{row.cell(column)!r} {problem}", row, column) from None
    return plain_number(value) if math.isfinite(value) else None


def _doubt_words(table: Table, rows: list[Row], column: int, words: set[str]) -> None:
    """A few words among numbers are slips, and cost the column its scale."""
    odd = [row for row in rows if row.cell(column) in words]
    others = [row for row in rows if row.cell(column) and row.cell(column) not in words]
    if odd and len(odd) <= len(others) / 2:
        table.file.warn(
            f"column {column + 1} is text, because of {odd[0].cell(column)[:40]!r} in line "
            f"{odd[0].line}; if it should be numbers, mend or empty that cell"
        )
