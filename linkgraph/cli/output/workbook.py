"""A table as an Excel workbook, whose cells are numbers, flags or text and never formulas."""

import math
from collections.abc import Iterable
from datetime import datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from linkgraph.errors import LimitError
from linkgraph.files import replacing

# The limits of the format.
_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS, _MOST_DIGITS = 1_048_576, 16_384, 32_767, 15
_NARROWEST, _WIDEST = 8, 60
# So that the same table is the same file.
_CREATED = datetime(2000, 1, 1)


def write_workbook(path: Path, rows: Iterable[Iterable[object]], *, has_header: bool) -> None:
    """The rows go through temporary files, so a full disk may show there first."""
    with replacing(path) as file, TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        packed = BytesIO()
        book = Workbook(packed, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        book.set_properties({"created": _CREATED})
        try:
            with book:
                _fill(book, rows, has_header=has_header)
        except FileCreateError as error:
            raise error.args[0] from None  # The OSError that XlsxWriter wrapped.
        file.write(packed.getbuffer())


def _fill(book: Any, rows: Iterable[Iterable[object]], *, has_header: bool) -> None:
    sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
    widths: dict[int, int] = {}
    row_number = 0
    for row_number, row in enumerate(rows):
        is_header = has_header and row_number == 0
        style = bold if is_header else None
        for column, value in enumerate(row):
            if row_number == _MOST_ROWS or column == _MOST_COLUMNS:
                raise _too_large(f"{_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns")
            width = _write_cell(sheet, (row_number, column), value, style)
            widths[column] = max(widths.get(column, _NARROWEST), width)
    for column, width in widths.items():
        # The margin is for the button of a filter.
        sheet.set_column(column, column, min(width, _WIDEST) + 3)
    if has_header and widths:
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, row_number, len(widths) - 1)


def _write_cell(sheet: Any, place: tuple[int, int], value: object, style: object) -> int:
    """The number of characters that a text needs."""
    if value is None or value == "":
        return 0
    if isinstance(value, bool):
        sheet.write_boolean(*place, value, style)
        return 0
    if _fits_a_number(value):
        sheet.write_number(*place, value, style)
        return 0
    text = str(value).encode(errors="backslashreplace").decode()
    if len(text) > _MOST_CHARACTERS:
        raise _too_large(f"{_MOST_CHARACTERS:,} characters in a cell")
    if text.startswith("<r>"):  # XlsxWriter would take it for markup of its own.
        sheet.write_rich_string(*place, text[0], text[1], text[2:])
    else:
        sheet.write_string(*place, text, style)
    return len(text)


def _fits_a_number(value: object) -> bool:
    """A count with more digits than a spreadsheet keeps stays exact as text."""
    if isinstance(value, int):
        return bool(abs(value) < 10**_MOST_DIGITS)
    return isinstance(value, float) and math.isfinite(value)


def _too_large(limit: str) -> LimitError:
    return LimitError(f"a workbook holds at most {limit}; write the table as .csv")
