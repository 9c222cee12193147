"""The numbered lines of a grid file, and the messages that point into them."""

import re
from typing import NamedTuple

from linkgraph.errors import InputError
from linkgraph.notes import log
from linkgraph.puzzles.grid import Alphabet
from linkgraph.text import counted, listed, shorten

_GLANCE = 1000


class Line(NamedTuple):
    number: int
    text: str

    @property
    def head(self) -> str:
        """As much of the text as a guess looks at."""
        return self.text[:_GLANCE]

    @property
    def is_blank(self) -> bool:
        return not self.text or self.text.isspace()


def foreign_column(row: str, alphabet: Alphabet) -> int | None:
    """Where the first symbol is that `alphabet` lacks."""
    # Deleting bytes is five times as fast as the search, which few rows need.
    if row.isascii() and not row.encode().translate(None, alphabet.symbols.encode()):
        return None
    found = re.search(f"[^{re.escape(alphabet.symbols)}]", row)
    return found.start() if found else None


def foreign_cell(name: str, line: Line, column: int, cell: str, alphabet: Alphabet) -> InputError:
    shown = shorten(cell.strip(" "), 30)
    if not shown:
        fault = "the cell is empty"
    elif len(shown) == 1:
        fault = f"unknown character {shown!r}"
    else:
        fault = f"unknown value {shown!r}"
    remedy = f"write {alphabet.walls[0]!r} for a wall and {alphabet.passages[0]!r} for a passage"
    if alphabet.marks:
        remedy += ", and S and F for the ends"
    return InputError(f"{name}, line {line.number}, column {column + 1}: {fault}; {remedy}")


def check_symbols(rows: list[str], lines: list[Line], name: str, alphabet: Alphabet) -> None:
    for row, line in zip(rows, lines, strict=True):
        column = foreign_column(row, alphabet)
        if column is not None:
            raise foreign_cell(name, line, column, row[column], alphabet)


def check_widths(rows: list[str], lines: list[Line], name: str, width: int) -> None:
    for row, line in zip(rows, lines, strict=True):
        if len(row) != width:
            raise InputError(
                f"{name}, line {line.number}: the row has {counted(len(row), 'cell')}, not "
                f"{width:,}; make all rows the same length"
            )


def note_skipped(lines: list[Line], name: str) -> None:
    numbers = sorted({line.number for line in lines if not line.is_blank})
    if numbers:
        log.info("%s: skipped the text around the grid, on line %s", name, listed(numbers))


def single_spaced(drawn: list[Line], name: str) -> list[Line]:
    """A drawing without the empty line that pasting may put after each of its rows.

    Any other empty line is a row of open cells.
    """
    empty = [line for line in drawn if not line.text]
    if len(empty) > 1 and empty == drawn[1::2]:
        log.info("%s: skipped the empty line after each row", name)
        return drawn[::2]
    if empty:
        numbers = listed([line.number for line in empty])
        log.warning("%s: read the empty line %s as open cells; delete it if not", name, numbers)
    return drawn
