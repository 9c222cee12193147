"""Rows of symbols: a table of cells, or a *drawing*, in which spaces are the passages."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import dropwhile, islice
from statistics import median_low, mode

from linkgraph.errors import InputError
from linkgraph.files import check_cells
from linkgraph.messages import log
from linkgraph.puzzles.grid import DIGITS, Alphabet, Grid
from linkgraph.puzzles.notations.alphabets import PUNCTUATION, alphabet_of
from linkgraph.puzzles.notations.pasted import (
    SAMPLE_ROWS,
    Line,
    error_at,
    is_caption,
    note_skipped,
    separator_of,
    single_spaced,
    split_cells,
    unquoted,
)
from linkgraph.text import counted, listed, shorten

_EMPTY = " "
_UNKNOWN = "?"
_WORD = re.compile(f"[^\\s{re.escape(PUNCTUATION)}]+")
_ZERO_OR_ONE = re.compile(r"([01])([.,]0*)?(e[+-]?0+)?")
_SIZE_LINE = re.compile(r"\s*([2-9]|[1-9]\d+)\s*[\s,;x]\s*\d+[\s,;]*|\s*[01]*[2-9]\d{0,3}\s*")


def parse_rows(lines: list[Line], name: str, max_cells: int) -> Grid:
    """The grid among `lines`, without the titles, headers and footers around it."""
    written = [line for line in lines if line.text.strip(PUNCTUATION).strip()]
    if not written:
        raise InputError(f"{name} is empty; write rows of 0 and 1, or of # and .")
    alphabet = alphabet_of([line.text for line in written])
    clean = (line for line in written if _is_clean_row(line, alphabet))
    sample = list(islice(clean, SAMPLE_ROWS)) or [written[len(written) // 2]]
    separator = separator_of(sample)
    if separator == " " and _is_drawing(sample, alphabet):
        separator = ""
    width = median_low(len(split_cells(line.text, separator)) for line in sample)

    first, end = _between_captions(written, alphabet, separator, width)
    body = written[first:end]
    if separator != "\t" and _is_drawing(body, alphabet):
        grid = _parse_drawing(lines, body, name, alphabet, max_cells)
    else:
        has_labels = first > 0 and _has_empty_corner(written[first - 1], separator, width)
        body = _with_empty_rows(lines, body, name, alphabet, separator)
        grid = _parse_table(body, name, alphabet, separator, int(has_labels), max_cells)
    captions = written[:first] + written[end:]
    _check_stated_size(captions, grid)
    note_skipped([line.number for line in captions], name)
    return grid


@lru_cache(maxsize=1024)
def _symbol_of(cell: str) -> str:
    """
    >>> [_symbol_of(cell) for cell in ('"#"', "1.0", "FALSE", "**S**", "", "12")]
    ['#', '1', '0', 'S', ' ', '?']
    """
    text = unquoted(cell)
    if len(text) < 2:
        return text or _EMPTY
    number = _ZERO_OR_ONE.fullmatch(text.lower())
    if number:
        return number[1]
    return {"false": "0", "true": "1"}.get(text.lower(), _UNKNOWN)


def _is_clean_row(line: Line, alphabet: Alphabet) -> bool:
    """Whether a line has walls or passages, two marks at most, and nothing else.

    >>> [_is_clean_row(Line(1, text), DIGITS) for text in ("S,1.0,0", "Base 1", "10 10")]
    [True, False, False]
    """
    words = _WORD.findall(line.head)
    signs = "".join(word if _symbol_of(word) == _UNKNOWN else _symbol_of(word) for word in words)
    marks = [sign for sign in signs if sign not in alphabet.walls + alphabet.passages]
    has_few_marks = len(marks) < min(3, len(signs)) and set(marks) <= set(alphabet.marks)
    return has_few_marks and not _SIZE_LINE.fullmatch(line.head)


def _between_captions(
    lines: list[Line], alphabet: Alphabet, separator: str, width: int
) -> tuple[int, int]:
    """From the first row to just past the last; all lines, if none looks like a row."""
    passages = alphabet.passages.strip() if separator else alphabet.passages

    def is_value(cell: str) -> bool:
        return _symbol_of(cell) in alphabet.walls + passages

    def is_no_row(at: int) -> bool:
        cells = split_cells(lines[at].text, separator)
        has_the_form_of_a_row = len(cells) == width and " " not in cells
        states_the_size = _SIZE_LINE.fullmatch(lines[at].head) and not has_the_form_of_a_row
        return bool(states_the_size) or is_caption(cells, width, is_value)

    places = range(len(lines))
    first = next(dropwhile(is_no_row, places), places[0])
    last = next(dropwhile(is_no_row, reversed(places)), places[-1])
    return first, last + 1


def _check_stated_size(captions: list[Line], grid: Grid) -> None:
    for line in captions:
        sizes = set(re.findall(r"[1-9]\d*|0+\b", line.head))
        if _SIZE_LINE.fullmatch(line.head) and not sizes <= set(map(str, grid.shape)):
            problem = (
                f"{shorten(line.text.strip(), 30)!r} is neither a row nor the size of the grid, "
                f"{grid.shape[0]} by {grid.shape[1]}; correct or delete it"
            )
            raise error_at(grid.name, line.number, problem)


def _span(lines: list[Line], body: list[Line]) -> tuple[int, int]:
    return lines.index(body[0]), len(lines) - lines[::-1].index(body[-1])


def _with_empty_rows(
    lines: list[Line], body: list[Line], name: str, alphabet: Alphabet, separator: str
) -> list[Line]:
    """Where passages are empty cells, a line of bare separators is a row."""
    spanned = lines[slice(*_span(lines, body))]
    if separator and alphabet.passages == _EMPTY:
        body = [line for line in spanned if not line.is_blank or separator in line.text]
    if len(spanned) > len(body):
        log.warning("%s: skipped blank lines between the rows, and read one grid", name)
    return body


def _has_empty_corner(heading: Line, separator: str, width: int) -> bool:
    """Whether column names start with an empty cell, which stands above the names of the rows."""
    if not separator:
        return False
    names = split_cells(heading.text, separator)
    return len(names) == width and _symbol_of(names[0]) == _EMPTY and all(names[1:])


def _parse_table(
    body: list[Line], name: str, alphabet: Alphabet, separator: str, labels: int, max_cells: int
) -> Grid:
    """Rows of cells, the first `labels` of which name the row."""
    rows, total = [], 0
    for line in body:
        cells = split_cells(line.text, separator)[labels:]
        row = cells if isinstance(cells, str) else "".join(map(_symbol_of, cells))
        rows.append(row if alphabet.passages == _EMPTY else row.rstrip(_EMPTY))
        total += len(rows[-1])
        if total > max_cells:
            check_cells(max(total, len(rows[-1]) * len(body)), max_cells, name)

    if separator == "\t" and alphabet.passages == _EMPTY:
        # Editors trim the tabs at the end of a line.
        width = max(map(len, rows))
        check_cells(width * len(rows), max_cells, name)
        rows = [row.ljust(width) for row in rows]

    # A sheet's grid need not start in its first column. Bars show where a table's cells are.
    margin = 0
    if separator != "|" or alphabet.passages != _EMPTY:
        margin = min(len(row) - len(row.lstrip(_EMPTY)) for row in rows)
        end = max(len(row.rstrip(_EMPTY)) for row in rows)
        rows = [row[margin:end] for row in rows]
    for row, line in zip(rows, body, strict=True):
        column = _foreign_column(row, alphabet)
        if column is not None:
            column += labels + margin
            cell = split_cells(line.text, separator)[column]
            raise _foreign_cell(name, line, column, cell, alphabet)
    check_widths(rows, body, name, max(1, mode(map(len, rows))))
    if len(split_cells(body[0].text, separator)) > labels + len(rows[0]):
        log.info("%s: skipped empty columns, and read %s", name, counted(len(rows[0]), "column"))
    return Grid.from_rows(name, rows, alphabet, separator)


def _is_drawing(body: list[Line], alphabet: Alphabet) -> bool:
    """Whether spaces are passages, and do not set the cells apart.

    >>> dots = Alphabet("#", ".", "*")
    >>> _is_drawing([Line(1, "## .#")], dots), _is_drawing([Line(1, "# # . #")], dots)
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


def _parse_drawing(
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
    first, end = _span(lines, body)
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
            remedy = "correct it, or pad all rows with spaces to the same length"
            problem = f"the row has {counted(width, 'cell')}, not {edge:,}; {remedy}"
            raise error_at(name, line.number, problem)


def check_symbols(rows: list[str], lines: list[Line], name: str, alphabet: Alphabet) -> None:
    for row, line in zip(rows, lines, strict=True):
        column = _foreign_column(row, alphabet)
        if column is not None:
            raise _foreign_cell(name, line, column, row[column], alphabet)


def check_widths(rows: list[str], lines: list[Line], name: str, width: int) -> None:
    for row, line in zip(rows, lines, strict=True):
        if len(row) != width:
            problem = f"the row has {counted(len(row), 'cell')}, not {width:,}"
            raise error_at(name, line.number, f"{problem}; make all rows the same length")


def _foreign_column(row: str, alphabet: Alphabet) -> int | None:
    """Where the first symbol is that `alphabet` lacks."""
    # Deleting bytes is five times as fast as the search, which few rows need.
    if row.isascii() and not row.encode().translate(None, alphabet.symbols.encode()):
        return None
    found = re.search(f"[^{re.escape(alphabet.symbols)}]", row)
    return found.start() if found else None


def _foreign_cell(name: str, line: Line, column: int, cell: str, alphabet: Alphabet) -> InputError:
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
    return error_at(name, line.number, f"{fault}; {remedy}", column)
