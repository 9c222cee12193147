"""From a sheet of an xlsx, xls or ods workbook to a table."""

from python_calamine import CalamineError, CalamineWorkbook

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Values, decimal_mark
from linkgraph.formats.tables.table import Row, Table
from linkgraph.indexed import plain_number
from linkgraph.text import listed


def read_sheet(file: InputFile) -> Table:
    try:
        file.stream.seek(0)
        name, grid = _chosen_sheet(file, CalamineWorkbook.from_filelike(file.stream))
    except CalamineError as error:
        raise file.error(
            f"not a readable workbook ({error}); save it again, without a password"
        ) from error
    file.name += f" [{name}]"
    # A cell typed as text has the user's decimal mark; a true number is spelt here, unmistakably.
    texts = (cell.strip() for row in grid for cell in row if isinstance(cell, str))
    values = Values(file.options.decimal or decimal_mark(texts))
    rows = [
        Row(line, [_spelt(cell, values.mark or ".") for cell in cells])
        for line, cells in enumerate(grid, 1)
    ]
    return Table(file, rows, values)


def _chosen_sheet(file: InputFile, book: CalamineWorkbook) -> tuple[str, list[list[object]]]:
    names, wanted = book.sheet_names, file.options.sheet
    if wanted is not None:
        by_number = {str(number): name for number, name in enumerate(names, 1)}
        if (name := wanted if wanted in names else by_number.get(wanted)) is None:
            raise file.error(f"there is no sheet {wanted!r}; the sheets are {listed(names, 20)}")
        names = [name]
    used = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height]
    if not used:
        raise file.error("the sheet is empty; fill it, or name another with --sheet")
    if len(used) > 1:
        others = listed([sheet.name for sheet in used[1:]])
        file.warn(f"reading the sheet {used[0].name}; --sheet picks another ({others})")
    return used[0].name, [list(row) for row in used[0].to_python(skip_empty_area=False)]


def _spelt(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return str(plain_number(cell)).replace(".", decimal)
    return str(cell).strip()
