"""Grids drawn with one sign for a wall, and spaces for the passages."""

from dataclasses import replace
from statistics import mode

from linkgraph.errors import InputError
from linkgraph.files import check_cells
from linkgraph.notes import log
from linkgraph.puzzles.grid import DIGITS, Alphabet, Grid
from linkgraph.puzzles.notations.numbered_lines import Line, check_symbols, single_spaced
from linkgraph.text import counted, listed


def is_drawing(body: list[Line], alphabet: Alphabet) -> bool:
    """Whether spaces are passages, and do not set the cells apart.

    >>> dots = Alphabet("#", ".", "*")
    >>> is_drawing([Line(1, "## .#")], dots), is_drawing([Line(1, "# # . #")], dots)
    (True, False)
    """
    if alphabet == DIGITS or any(sign in line.text.strip() for line in body for sign in ",;|"):
        return False
    if not any(" " in line.text for line in body):
        return False
    if alphabet.passages == " ":
        return True
    has_inner_spaces = any(" " in line.text.strip() for line in body)
    has_runs = any(len(word) > 1 for line in body for word in line.head.split())
    return has_inner_spaces and has_runs


def parse_drawing(
    lines: list[Line], body: list[Line], name: str, alphabet: Alphabet, max_cells: int
) -> Grid:
    """`body` is those of the `lines` that have ink on them."""
    alphabet = replace(alphabet, passages=" " + alphabet.passages.strip())
    _check_frame(body, name, alphabet)
    width = max(len(line.text.rstrip()) for line in body)
    drawn = single_spaced(_with_open_rows(lines, body, width), name)
    check_cells(width * len(drawn), max_cells, name)
    rows = [line.text.rstrip().ljust(width) for line in drawn]
    check_symbols(rows, drawn, name, alphabet)
    short = [line.number for line in drawn if len(line.text) < width]
    if short:
        log.info("%s: took the missing end of line %s as open cells", name, listed(short))
    if _is_spaced_out(rows, alphabet):
        first_column = min(len(row) - len(row.lstrip()) for row in rows) % 2
        return Grid.from_rows(name, [row[first_column::2] for row in rows], alphabet, " ")
    return Grid.from_rows(name, rows, alphabet)


def _with_open_rows(lines: list[Line], body: list[Line], width: int) -> list[Line]:
    """A line of spaces is a row too, if it lies within the drawing or is as wide as it."""
    first = lines.index(body[0])
    end = len(lines) - lines[::-1].index(body[-1])
    while first > 0 and lines[first - 1].text.startswith(" " * width):
        first -= 1
    while end < len(lines) and lines[end].text.startswith(" " * width):
        end += 1
    return lines[first:end]


def _is_spaced_out(rows: list[str], alphabet: Alphabet) -> bool:
    """Whether every other column is empty, so that a wall would be full of holes.

    >>> blanks = Alphabet("#", " ", "*")
    >>> _is_spaced_out(["# # #", "#   #"], blanks), _is_spaced_out(["# ###", "#   #"], blanks)
    (True, False)
    """
    long_wall = " ".join(alphabet.walls[0] * 3)
    has_empty_columns = any(all(row[first::2].isspace() for row in rows) for first in (0, 1))
    return has_empty_columns and any(long_wall in row for row in rows)


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _check_frame(body: list[Line], name: str, alphabet: Alphabet) -> None:
    """Refuse a wall that is out of line with a straight right edge.

    Editors trim the spaces at the end of a line, so not every short row is a slip.
    """
    widths = [len(line.text.rstrip()) for line in body]
    edge = mode(widths)
    is_padded = max(widths) <= min(len(line.text) for line in body)
    is_straight = edge in (widths[0], widths[-1]) and 2 * widths.count(edge) > len(body)
    is_rounded = _indent(body[0]) > min(map(_indent, body))
    if is_padded or is_rounded or not is_straight:
        return
    for width, line in zip(widths, body, strict=True):
        is_one_short = len(line.text) == edge - 1 and line.text[-1] in alphabet.walls
        if width > edge or is_one_short:
            raise InputError(
                f"{name}, line {line.number}: the row has {counted(width, 'cell')}, not {edge:,}; "
                "correct it, or pad all rows with spaces to the same length"
            )
