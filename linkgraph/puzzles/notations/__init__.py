"""From text to a grid, in whichever notation it is written.

`pasted` takes off what is no part of the grid. What is left is `line_art` such as ``+--+``, or
`rows` of symbols, whose meaning `alphabets` guesses. A Moving AI map states its own form.
"""

import re
from dataclasses import replace

from linkgraph.errors import InputError
from linkgraph.files import MAX_CELLS, check_cells
from linkgraph.messages import option
from linkgraph.puzzles.grid import TERRAIN, Grid
from linkgraph.puzzles.notations.alphabets import WALLS
from linkgraph.puzzles.notations.line_art import is_line_art, parse_line_art
from linkgraph.puzzles.notations.pasted import (
    Line,
    error_at,
    is_border,
    is_numbering,
    numbered_lines,
    split_cells,
    unwrapped,
    without_borders,
)
from linkgraph.puzzles.notations.rows import check_symbols, check_widths, parse_rows
from linkgraph.text import counted

_MAP_START = re.compile(r"\s*type\s+\w+\s+(?:height|width)\b", re.IGNORECASE)
_MAP_SIDE = re.compile(r"\s*(height|width)\s+0*([1-9][0-9]{0,17})\s*")

_MARKDOWN_BORDER = re.compile(r"\s*+\|?(?:\s*+:?-++:?\s*+\|)++(?:\s*+:?-++:?)?\s*+")
_FIRST_CELL = re.compile(r"^\s*+\|?[^|]*+\|")
_CELL_OF_DIGITS = re.compile(r"\|[\s,SEFG]*+[01][01\s,SEFG]*+\|")
_CELL_OF_A_SIGN = re.compile(rf"\|\s*+[{re.escape(WALLS.replace('+', ''))}.]\s*+(?=\|)")


def parse_grid(text: str, name: str, max_cells: int = MAX_CELLS) -> Grid:
    """The grid in a file's text. `name` is for messages."""
    if "\0" in text:
        raise InputError(
            f"{name} is not a text grid; save it as CSV or plain text, "
            f"or name its {option('encoding')}"
        )
    lines = numbered_lines(text)
    if _MAP_START.match(text):
        return _parse_map(lines, name, max_cells)
    lines = _respelt(unwrapped(lines, name))
    if is_line_art(lines):
        return parse_line_art(lines, name, max_cells)
    return parse_rows(lines, name, max_cells)


def _respelt(lines: list[Line]) -> list[Line]:
    """A table with borders, ``110 / 011`` or walls of ``[][][]``, as plain rows."""
    if _is_table_with_borders(lines):
        return _without_row_numbers(without_borders(lines))
    written = [line for line in lines if not line.is_blank]
    if len(written) == 1 and "/" in written[0].text:
        return [Line(written[0].number, row.strip()) for row in written[0].text.split("/")]
    if any(line.head.lstrip().startswith("[][]") for line in lines):
        return [Line(number, text.replace("[]", "██")) for number, text in lines]
    return lines


def _is_table_with_borders(lines: list[Line]) -> bool:
    """Whether the lines set cells apart, and are not themselves the walls.

    >>> def guess(text): return _is_table_with_borders([Line(1, row) for row in text.split()])
    >>> guess("+-+-+ |0|1| |1|1|"), guess("+-+-+ |S|F| +-+-+")
    (True, False)
    """
    borders = list(filter(is_border, lines))
    if not borders:
        return False
    if len(borders) == 1 and _MARKDOWN_BORDER.fullmatch(borders[0].head):
        return True
    rows = [line.head for line in without_borders(lines) if "|" in line.head]
    rows_of_digits = sum(bool(_CELL_OF_DIGITS.search(row)) for row in rows)
    if rows_of_digits > max(1, len(rows) / 2):
        return True
    has_every_bar = len({row.count("|") for row in rows}) == 1 and rows[0].count("|") > 2
    return has_every_bar and sum(len(_CELL_OF_A_SIGN.findall(row)) for row in rows) > 1


def _without_row_numbers(lines: list[Line]) -> list[Line]:
    """They stand under an empty corner, and would make a grid of signs look like one of digits."""
    heading = next((split_cells(text, "|") for _, text in lines if "|" in text), "")
    if not is_numbering(heading) or heading[0].strip():
        return lines
    return [Line(number, _FIRST_CELL.sub("|", text)) for number, text in lines]


def _parse_map(lines: list[Line], name: str, max_cells: int) -> Grid:
    """A Moving AI map: the lines ``type``, ``height``, ``width`` and ``map``, then the rows."""
    written = [Line(number, text.strip()) for number, text in lines if text.strip()]
    header, body = tuple(line.text for line in written[:4]), written[4:]
    sides = {
        side[1]: int(side[2]) for text in header if (side := _MAP_SIDE.fullmatch(text.lower()))
    }
    if len(sides) < 2 or header[-1].lower() != "map":
        problem = (
            "the map's header is damaged; write the four lines "
            "'type octile', 'height ROWS', 'width COLUMNS' and 'map'"
        )
        raise error_at(name, written[0].number, problem)
    check_cells(sides["height"] * sides["width"], max_cells, name)
    rows = [line.text for line in body]
    check_symbols(rows, body, name, TERRAIN)
    check_widths(rows, body, name, sides["width"])
    if len(rows) != sides["height"]:
        problem = (
            f"the map has {counted(len(rows), 'row')}, but its header says {sides['height']:,}; "
            "copy the file again or correct the height"
        )
        raise error_at(name, written[-1].number, problem)
    return replace(Grid.from_rows(name, rows, TERRAIN), header=header)
