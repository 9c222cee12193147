"""Grids as people type, paste and export them: 0/1 or ``#``/``.``, with or without separators."""

import logging
import re
import unicodedata
from collections import Counter
from functools import lru_cache
from statistics import mode
from typing import NamedTuple

from linkgraph.errors import InputError
from linkgraph.files import check_cells
from linkgraph.formats.tables.literals import is_literal, literal_rows
from linkgraph.puzzles.grid import BLANKS, DIGITS, DOTS, Alphabet, Grid
from linkgraph.text import counted, listed, shorten

log = logging.getLogger(__name__)

_EMPTY, _UNKNOWN = " ", "?"
_WRAPPING = " \t\xa0\u3000[]{}\"',;|"
_WORD = re.compile(r"""[^\s\[\]{}"',;|]+""")
_ZERO_OR_ONE = re.compile(r"([01])([.,]0*)?(e[+-]?0+)?")
_SIZE_LINE = re.compile(r"\s*([2-9]|[1-9]\d+)\s*[\s,;x]\s*\d+[\s,;]*|\s*[01]*[2-9]\d{0,3}\s*")
_SYMBOLS = DIGITS.symbols + DOTS.symbols


class Line(NamedTuple):
    number: int
    text: str


def parse_rows(lines: list[Line], name: str, max_cells: int) -> Grid:
    """The grid among `lines`, without the titles, headers and footers around it."""
    written = [line for line in lines if _WORD.search(line.text)]
    if not written:
        raise InputError(f"{name} is empty; write rows of 0 and 1, or of # and .")
    first, end = _body_span(written)
    if is_literal("\n".join(line.text[:1000] for line in lines[: written[first].number])):
        return _parse_literal(lines, name, max_cells)
    model = next(filter(_is_bare_row, written[first:end]), written[first]).text
    separator = _separator(model)
    width = len(_cells(model, separator))

    # A line that could be a mistyped row stays, so that it is reported and not lost.
    while first > 0 and _passes_for_row(written[first - 1].text, separator, width):
        first -= 1
    while end < len(written) and _passes_for_row(written[end].text, separator, width):
        end += 1
    body = written[first:end]
    if _is_drawn_with_blanks(body):
        grid = _parse_drawing(lines, body, name, max_cells)
    else:
        heading = _cells(written[first - 1].text, separator) if first and separator else []
        labelled = len(heading) == width and _symbol(heading[0]) == _EMPTY and all(heading[1:])
        grid = _parse_table(body, name, separator, int(labelled), max_cells)
        if body[-1].number - body[0].number >= len(body):
            log.warning("%s: skipped blank lines between the rows, and read one grid", name)
    _skip(written[:first] + written[end:], grid)
    return grid


def foreign_column(row: str, alphabet: Alphabet) -> int | None:
    """Where the first symbol is that `alphabet` lacks."""
    found = re.search(f"[^{re.escape(alphabet.symbols)}]", row)
    return found.start() if found else None


def foreign_cell(name: str, line: Line, column: int, cell: str, alphabet: Alphabet) -> InputError:
    shown = shorten(cell.strip(" "), 30)
    fault = f"unknown {'character' if len(shown) == 1 else 'value'} {shown!r}"
    return InputError(
        f"{name}, line {line.number}, column {column + 1}: "
        f"{fault if shown else 'the cell is empty'}; write {_either(alphabet.walls)} for a wall "
        f"and {_either(alphabet.passages)} for a passage"
    )


def check_widths(rows: list[str], lines: list[Line], name: str, width: int) -> None:
    for row, line in zip(rows, lines, strict=True):
        if len(row) != width:
            raise InputError(
                f"{name}, line {line.number}: the row has {counted(len(row), 'cell')}, not "
                f"{width:,}; make all rows the same length"
            )


def _skip(lines: list[Line], grid: Grid) -> None:
    """Say which lines were left out. Bare numbers may be, if they state the grid's size."""
    for number, text in lines:
        sizes = re.findall(r"[1-9]\d*|0+\b", text) if _SIZE_LINE.fullmatch(text[:1000]) else []
        if not set(sizes) <= set(map(str, grid.shape)):
            raise InputError(
                f"{grid.name}, line {number}: {shorten(text.strip(), 30)!r} is neither a row nor "
                f"the size of the grid, {grid.shape[0]} by {grid.shape[1]}; correct or delete it"
            )
    if lines:
        numbers = listed([line.number for line in lines])
        log.info("%s: skipped the text around the grid, on line %s", grid.name, numbers)


def _either(symbols: str) -> str:
    return " or ".join(map(repr, symbols))


def _body_span(lines: list[Line]) -> tuple[int, int]:
    """From the first line that looks like a row to just past the last one."""
    positions = range(len(lines))
    first = next((at for at in positions if not _is_prose(lines[at].text)), None)
    if first is None:
        return 0, len(lines)
    return first, next(at for at in reversed(positions) if not _is_prose(lines[at].text)) + 1


def _is_prose(text: str) -> bool:
    words = _WORD.findall(text[:1000])
    if _SIZE_LINE.fullmatch(text[:1000]) or _is_numbering(words):
        return True
    gridlike = 2 * sum(map(_is_gridlike, words))
    # Half and half is a title in "Maze 1", but a row with a slip in "1,x".
    return gridlike < len(words) or (gridlike == len(words) < sum(map(len, words)))


def _is_bare_row(line: Line) -> bool:
    """Whether a row has no remark, whose words would be mistaken for cells."""
    return all(map(_is_gridlike, _WORD.findall(line.text[:1000])))


def _is_gridlike(word: str) -> bool:
    return _symbol(word) in _SYMBOLS or 2 * sum(map(_SYMBOLS.__contains__, word)) >= len(word)


def _is_numbering(words: list[str]) -> bool:
    """Whether these are column numbers. Fewer than four could be a row with a slip in it."""
    numbers = [str(number) for number in range(len(words) + 1)]
    return len(words) > 3 and words[:-1] in (numbers[:-2], numbers[1:-1])


def _passes_for_row(text: str, separator: str, width: int) -> bool:
    """Whether a line is a row with a remark, or as wide as one and no title or column names."""
    cells = _cells(text, separator)
    if len(cells) > width:
        return all(_symbol(cell) in "01#." for cell in cells[:width])
    if len(cells) < width:
        return False
    if not separator:
        return " " not in cells or "#" in text[1:]
    names = [cell.strip(_WRAPPING) for cell in cells]
    named = [name for name in names if name]
    if not names[0] and len(set(names)) == width > 2:
        return False
    repeats, numbers = len(set(named)) < len(named), "".join(named).isdigit()
    symbols = any(_symbol(name) in "01#." for name in named)
    return not _is_numbering(named) and (repeats or numbers or symbols)


def _separator(text: str) -> str:
    """What stands between the cells of a row; a space stands for any run of blanks."""
    inner = text.strip(_WRAPPING)
    for separator in ";|":
        if separator in inner:
            return separator
    if "\t" in inner and " " not in inner and ",\t" not in inner:
        return "\t"
    return "," if "," in inner else " " if len(inner.split(maxsplit=1)) > 1 else ""


def _cells(text: str, separator: str) -> list[str] | str:
    if not separator:
        return unicodedata.normalize("NFKC", text.strip(_WRAPPING))
    for bracket in "[]{}":
        text = text.replace(bracket, "")
    # Most files have one character to a cell, and slicing is 30 times as fast as splitting.
    if len(text) % 2 and text.count(separator) == text[1::2].count(separator) == len(text) // 2:
        return unicodedata.normalize("NFKC", text[::2])
    return text.split(None if separator == " " else separator)


@lru_cache(maxsize=1024)
def _symbol(cell: str) -> str:
    """The one character that a cell stands for."""
    text = unicodedata.normalize("NFKC", cell).strip()
    if len(text) > 1 and text[0] == text[-1] in "\"'":
        text = text[1:-1].strip()
    if len(text) < 2:
        return text or _EMPTY
    if number := _ZERO_OR_ONE.fullmatch(text.lower()):
        return number[1]
    return {"false": "0", "true": "1"}.get(text.lower(), _UNKNOWN)


def _parse_table(body: list[Line], name: str, separator: str, labels: int, max_cells: int) -> Grid:
    """Rows of cells, the first `labels` of which name the row."""
    rows, total = [], 0
    for line in body:
        cells = _cells(line.text, separator)[labels:]
        row = (cells if isinstance(cells, str) else "".join(map(_symbol, cells))).rstrip(_EMPTY)
        rows.append(row)
        total += len(row)
        if total > max_cells:
            check_cells(max(total, len(row) * len(body)), max_cells, name)

    # A sheet's grid need not start in its first column.
    margin = min(len(row) - len(row.lstrip(_EMPTY)) for row in rows)
    rows = [row[margin:] for row in rows]
    common = Counter(rows[0][:100] + rows[len(rows) // 2][:100] + rows[-1][:100])
    alphabet = DOTS if common["#"] + common["."] > common["0"] + common["1"] else DIGITS
    for row, line in zip(rows, body, strict=True):
        if (column := foreign_column(row, alphabet)) is not None:
            column += labels + margin
            raise foreign_cell(name, line, column, _cells(line.text, separator)[column], alphabet)
    check_widths(rows, body, name, max(1, mode(map(len, rows))))
    if separator != "|" and len(_cells(body[0].text, separator)) > labels + len(rows[0]):
        log.info("%s: skipped empty columns, and read %s", name, counted(len(rows[0]), "column"))
    return Grid.from_rows(name, rows, alphabet, separator)


def _parse_literal(lines: list[Line], name: str, max_cells: int) -> Grid:
    """Rows in brackets, as in ``maze = [[1, 0], [1, 1]]``."""
    rows = literal_rows("\n".join(line.text for line in lines))
    body = [Line(number, ",".join(cells)) for number, cells in rows]
    if not body:
        raise InputError(f"{name} has brackets but no rows; write rows of 0 and 1, or of # and .")
    return _parse_table(body, name, ",", 0, max_cells)


def _is_drawn_with_blanks(body: list[Line]) -> bool:
    """Whether walls are ``#`` and passages are spaces."""
    return (
        "#" in body[0].text
        and not body[0].text.lstrip().startswith(("0", "1"))
        and not any(sign in line.text for line in body for sign in ".,;")
        and any(" " in line.text.strip() for line in body)
    )


def _check_frame(body: list[Line], name: str) -> None:
    """Refuse a wall that is out of line with a straight right edge.

    Editors trim the spaces at the end of a line, so not every short row is a slip.
    """
    widths = [len(line.text.rstrip()) for line in body]
    edge, padded = mode(widths), max(widths) <= min(len(line.text) for line in body)
    if padded or edge not in (widths[0], widths[-1]) or 2 * widths.count(edge) <= len(body):
        return
    for width, line in zip(widths, body, strict=True):
        if width > edge or (len(line.text) == edge - 1 and line.text.endswith("#")):
            raise InputError(
                f"{name}, line {line.number}: the row has {counted(width, 'cell')}, not {edge:,}; "
                "correct it, or pad all rows with spaces to the same length"
            )


def _parse_drawing(lines: list[Line], body: list[Line], name: str, max_cells: int) -> Grid:
    _check_frame(body, name)
    width = max(len(line.text.rstrip()) for line in body)
    # A line of spaces is a row too, if it lies within the drawing or is as wide as it.
    first, end = body[0].number - 1, body[-1].number
    while first > 0 and lines[first - 1].text.startswith(" " * width):
        first -= 1
    while end < len(lines) and lines[end].text.startswith(" " * width):
        end += 1
    drawn = lines[first:end]
    check_cells(width * len(drawn), max_cells, name)
    rows = [line.text.rstrip().ljust(width) for line in drawn]
    for row, line in zip(rows, drawn, strict=True):
        if (column := foreign_column(row, BLANKS)) is not None:
            raise foreign_cell(name, line, column, row[column], BLANKS)
    if short := [line.number for line in drawn if len(line.text) < width]:
        log.info("%s: took the missing end of line %s as open cells", name, listed(short))
    return Grid.from_rows(name, rows, BLANKS)
