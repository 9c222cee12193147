"""From rows of numbers, texts and dates, as a sheet or a program has them, to a table."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Values, decimal_mark
from linkgraph.formats.tables.table import Entries, Row, Table
from linkgraph.indexed import plain_number

_LONG_ROW = 100
_HEAD_ROWS = 3


def table_of(file: InputFile, rows: Iterable[Sequence[Any]], *, has_header: bool = False) -> Table:
    kept = list(_reduced(rows, keep_zeros=file.options.keep_zeros))
    # A cell typed as text has the user's decimal mark; a true number is spelt here, unmistakably.
    texts = {
        cell.strip() for cells, _ in kept if any(cells) for cell in cells if isinstance(cell, str)
    }
    values = Values.with_mark(file.options.decimal or decimal_mark(texts))
    if values.mark is None:
        numbers = (cell for cells, _ in kept for cell in cells if isinstance(cell, float))
        values.update({spelt(one): one for one in numbers if one % 1 and round(one, 3) == one})
    spelt_rows = [
        Row(line, [spelt(cell, values.mark or ".") for cell in cells], rest)
        for line, (cells, rest) in enumerate(kept, 1)
        if cells
    ]
    return Table(file, spelt_rows, values, has_header=has_header)


def _reduced(
    rows: Iterable[Sequence[Any]], *, keep_zeros: bool
) -> Iterable[tuple[Sequence[Any], Entries | None]]:
    """A long row of numbers is reduced to its edges. The first few stay, as one may be a header."""
    long_rows = 0
    for number, cells in enumerate(rows, 1):
        # Far below the table, an empty row is no node with no edges.
        if number > max(len(cells), _LONG_ROW) and cells.count("") == len(cells):
            yield (), None
            continue
        if len(cells) < _LONG_ROW:
            yield cells, None
            continue
        start = next((place for place, cell in enumerate(cells, 1) if cell != ""), None)
        if start is None:
            yield cells, None
            continue
        long_rows += 1
        if long_rows > _HEAD_ROWS and set(map(type, cells[start:])) == {float}:
            yield cells[:start], Entries.of(np.array(cells[start:]), keep_zeros)
        else:
            yield cells, None


def spelt(cell: object, decimal: str = ".") -> str:
    is_nan = cell != cell
    if cell is None or is_nan:
        return ""
    if isinstance(cell, float):
        return str(plain_number(cell)).replace(".", decimal)
    return str(cell).strip()
