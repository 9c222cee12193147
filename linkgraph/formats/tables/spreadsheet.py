"""From a sheet of an xlsx, xlsb, xls or ods workbook to a table."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

from lxml import etree
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from linkgraph.errors import LimitError
from linkgraph.files import MAX_UNPACKED_BYTES
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.table import Table, table_of
from linkgraph.messages import option
from linkgraph.text import listed

# The library spends 32 bytes on each cell between the first and the last, written or not. In ods
# it spends twice that, for each sheet at once, and a few bytes may repeat a cell millions of times.
_MOST_UNWRITTEN_CELLS = 30_000_000
_MOST_REPEATED_CELLS = 5_000_000
# A sparse matrix has something in each row and column, and a stray cell leaves most of them empty.
_MOST_CELLS_OF_EMPTY_LINES = 5_000_000
_BLOCK = 1 << 22
_XLSX_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*+(?<!/)>')
_ERROR = rb'[^<>]*? t="e"'
_UNRUN_FORMULA = rb'(?![^<>]* t="str")[^<>]*+><f\b[^<>]*+>[^<>]*+</f>(?:<v ?/>|<v></v>)?</c>'
_NO_VALUE = re.compile(rb'<c r="(\w++)"(?:%b|%b)' % (_ERROR, _UNRUN_FORMULA))
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)\s([^<>]*+)")
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]{1,18})"')
_SHEET_LISTS = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
_WORKBOOK_PARTS = ("xl/workbook.xml", "xl/workbook.bin", "content.xml")


def read_sheet(file: InputFile, titled: re.Pattern[str] | None = None) -> Table:
    """Unless the user chose one, a sheet whose name fits `titled` is read, or else the first."""
    try:
        is_zip = file.data(2) == b"PK"
        if is_zip:
            _check_package(file)
        file.stream.seek(0)
        book = CalamineWorkbook.from_filelike(file.stream)
        sheet = _chosen_sheet(file, book, titled)
        hollow = _cells_with_no_value(file, book.sheet_names.index(sheet.name)) if is_zip else []
    except (
        CalamineError,
        OSError,
        EOFError,
        RuntimeError,
        zlib.error,
        zipfile.BadZipFile,
    ) as error:
        reason = str(error).lower()
        remedy = "save it again, as xlsx or CSV"
        if "password" in reason or "encrypted" in reason:
            remedy = "save it without a password"
        elif "limit" in reason:
            remedy = "delete the cells far from the table, or save the sheet as CSV"
        raise file.error(f"not a readable workbook ({error}); {remedy}") from error
    file.name = _with_sheet(file, sheet.name)
    if hollow:
        file.warn(
            f"read {listed(hollow)} as blank: an error, or a formula that was never run; "
            "mend it, and save the workbook from a spreadsheet program"
        )
    return table_of(file, _rows(sheet))


def _with_sheet(file: InputFile, sheet: str) -> str:
    return f"{file.name} [{sheet}]"


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """From the cell A1 on. The library gives the empty rows above, but not the empty columns."""
    margin: list[Any] = [""] * (sheet.start[1] if sheet.start else 0)
    return (margin + row for row in sheet.iter_rows())


def _sheet(book: CalamineWorkbook, number: int) -> CalamineSheet:
    return book.get_sheet_by_index(number, load_merged_cells=False)


def _chosen_sheet(
    file: InputFile, book: CalamineWorkbook, titled: re.Pattern[str] | None
) -> CalamineSheet:
    usual = _usual_sheets(file, book, titled) if file.options.sheet is None else None
    sheet = _sheet(book, file.choice("sheet", book.sheet_names, usual))
    if not sheet.height:
        raise file.error(f"the sheet is empty; fill it, or name another with {option('sheet')}")
    return sheet


def _usual_sheets(
    file: InputFile, book: CalamineWorkbook, titled: re.Pattern[str] | None
) -> list[int]:
    """Of those with cells: the visible, the not yet read, and the well titled, where any are."""
    sheets = book.sheets_metadata
    used = [at for at in range(len(sheets)) if _sheet(book, at).height]
    if not used:
        raise file.error("every sheet is empty; fill one")
    visible = [at for at in used if sheets[at].visible == SheetVisibleEnum.Visible]
    usual = visible or used
    hidden = [sheets[at].name for at in used if at not in usual]
    if hidden:
        file.assumed.append(f"passed over the hidden {listed(hidden)} (see {option('sheet')})")
    unread = [at for at in usual if _with_sheet(file, sheets[at].name) != file.graph_source]
    usual = unread or usual
    well_titled = [at for at in usual if titled and titled.search(sheets[at].name)]
    return well_titled or usual


def _check_package(file: InputFile) -> None:
    """Refuse a zip file that is no workbook, or whose few bytes stand for gigabytes of cells.

    The library has no limit for xlsx, and ends the process when memory runs out.
    """
    with zipfile.ZipFile(file.stream) as package:
        parts = package.infolist()
        if not any(part.filename.lower().replace("\\", "/") in _WORKBOOK_PARTS for part in parts):
            raise file.error(
                "this seems to be a zip file, and no workbook; "
                f"unpack it, or read its pages with {option('input_format', 'zip')}"
            )
        for part in parts:
            if part.file_size > 4 * MAX_UNPACKED_BYTES:
                raise LimitError(f"{file.name} unpacks to more than 4 GB; save the sheet as CSV")
            is_ods = part.filename == "content.xml"
            if not is_ods and not re.fullmatch(r"xl/worksheets/[^/]*\.xml", part.filename):
                continue
            with package.open(part) as xml:
                height, width = _ods_extent(xml) if is_ods else _xlsx_extent(file, xml)
            limit = _MOST_REPEATED_CELLS if is_ods else _MOST_UNWRITTEN_CELLS
            if height * width > limit + part.file_size:
                raise LimitError(
                    f"{file.name} has a sheet of {height:,} rows by {width:,} columns, past the "
                    f"limit of {limit:,} cells that are empty or repeated; "
                    "delete the cells far from the table, or save the sheet as CSV"
                )


def _cells_with_no_value(file: InputFile, sheet: int) -> list[str]:
    """In an xlsx file, those with an error or a formula that was never run. They read as blank."""
    with zipfile.ZipFile(file.stream) as package:
        try:
            book, links = (etree.fromstring(package.read(part)) for part in _SHEET_LISTS)
            entry = book.findall(".//{*}sheet")[sheet]
            (link,) = (value for key, value in entry.items() if str(key).endswith("}id"))
            (target,) = (each.get("Target", "") for each in links if each.get("Id") == link)
            xml = package.open("xl/" + target.removeprefix("/xl/"))
        except (LookupError, ValueError, etree.XMLSyntaxError):
            return []
        with xml:
            blocks = (block for block in _blocks(xml) if b"<f" in block or b't="e"' in block)
            return [cell.decode() for block in blocks for cell in _NO_VALUE.findall(block)]


def _blocks(xml: IO[bytes]) -> Iterator[bytes]:
    """Each ends before a tag."""
    held = b""
    while block := xml.read(_BLOCK):
        whole, mark, rest = (held + block).rpartition(b"<")
        held = (mark + rest)[:_BLOCK]
        yield whole
    yield held


def _xlsx_extent(file: InputFile, xml: IO[bytes]) -> tuple[int, int]:
    rows: set[bytes] = set()
    columns: set[bytes] = set()
    for cells in filter(None, map(_XLSX_CELL.findall, _blocks(xml))):
        letters, digits = zip(*cells, strict=True)
        rows.update(digits)
        columns.update(letters)
    height = max(map(int, rows), default=0)
    last_column = max(columns, key=_column_number, default=b"")
    width = _column_number(last_column)
    if height * width - len(rows) * len(columns) > _MOST_CELLS_OF_EMPTY_LINES:
        raise LimitError(
            f"{file.name} has a sheet that reaches to {last_column.decode()}{height}, past the "
            f"limit of {_MOST_CELLS_OF_EMPTY_LINES:,} cells in empty rows and columns; "
            "delete the cells far from the table, or save the sheet as CSV"
        )
    return height, width


def _column_number(letters: bytes) -> int:
    """
    >>> _column_number(b"A"), _column_number(b"XFD")
    (1, 16384)
    """
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _ods_extent(xml: IO[bytes]) -> tuple[int, int]:
    """Of the largest sheet. Empty cells, repeated to the edge of every sheet, cost nothing."""
    largest = (0, 0)
    row = column = width = 0
    for block in _blocks(xml):
        for tag, attributes in _ODS_TAG.findall(block):
            found = _ODS_REPEATS.search(attributes)
            repeats = int(found[1]) if found else 1
            if tag == b"table":
                row = width = 0
            elif tag == b"table-row":
                row += repeats
                column = 0
            else:
                column += repeats
                if b"value-type" in attributes:
                    width = max(width, column)
                    largest = max(largest, (row, width), key=lambda sides: sides[0] * sides[1])
    return largest
