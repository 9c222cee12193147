"""From a sheet of an xlsx, xlsb, xls or ods workbook to a table."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.table import Table
from linkgraph.formats.tables.value_rows import table_of
from linkgraph.formats.tables.workbook_package import cells_with_no_value, check_package
from linkgraph.text import listed


def read_sheet(file: InputFile, titled: re.Pattern[str] | None = None) -> Table:
    """Unless the user chose one, a sheet whose name fits `titled` is read, or else the first."""
    try:
        if is_zip := file.data(2) == b"PK":
            check_package(file)
        file.stream.seek(0)
        book = CalamineWorkbook.from_filelike(file.stream)
        sheet = _chosen_sheet(file, book, titled)
        hollow = cells_with_no_value(file, book.sheet_names.index(sheet.name)) if is_zip else []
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


def _chosen_sheet(
    file: InputFile, book: CalamineWorkbook, titled: re.Pattern[str] | None
) -> CalamineSheet:
    sheets = book.sheets_metadata
    usual = None
    if file.options.sheet is None:
        used = [at for at in range(len(sheets)) if book.get_sheet_by_index(at).height]
        usual = [at for at in used if sheets[at].visible == SheetVisibleEnum.Visible] or used
        if hidden := [sheets[at].name for at in used if at not in usual]:
            file.assumed.append(f"passed over the hidden {listed(hidden)} (see --sheet)")
        free = [at for at in usual if _with_sheet(file, sheets[at].name) != file.graph_source]
        usual = free or usual
        usual = [at for at in usual if titled and titled.search(sheets[at].name)] or usual
        if not usual:
            raise file.error("every sheet is empty; fill one")
    sheet = book.get_sheet_by_index(file.choice("sheet", book.sheet_names, usual))
    if not sheet.height:
        raise file.error("the sheet is empty; fill it, or name another with --sheet")
    return sheet
