"""Which lines of a file are rows of the grid, and which are titles, column names or footers."""

import re

from linkgraph.errors import InputError
from linkgraph.puzzles.grid import DIGITS, Alphabet, Grid
from linkgraph.puzzles.notations.cells import split_cells, symbol_of
from linkgraph.puzzles.notations.numbered_lines import Line, note_skipped
from linkgraph.puzzles.notations.signs import PUNCTUATION
from linkgraph.text import shorten

INK = re.compile(f"[^\\s{re.escape(PUNCTUATION)}]")
_WORD = re.compile(f"{INK.pattern}+")

_SIZE_LINE = re.compile(r"\s*([2-9]|[1-9]\d+)\s*[\s,;x]\s*\d+[\s,;]*|\s*[01]*[2-9]\d{0,3}\s*")
# Other marks are too common in words to say that a line is a row.
_PLAIN_MARKS = "SEFG"


def is_prose(line: Line, alphabet: Alphabet) -> bool:
    """
    >>> is_prose(Line(1, "Maze 1"), DIGITS), is_prose(Line(1, "1,x"), DIGITS)
    (True, False)
    """
    words = _WORD.findall(line.head)
    if _SIZE_LINE.fullmatch(line.head) or _is_numbering(words):
        return True
    if _is_marked_row("".join(words), alphabet):
        return False
    gridlike = sum(_is_gridlike(word, alphabet) for word in words)
    if 2 * gridlike == len(words):
        return any(len(word) > 1 for word in words)
    return 2 * gridlike < len(words)


def is_bare_row(line: Line, alphabet: Alphabet) -> bool:
    """Whether a row has no remark, whose words would be mistaken for cells."""
    return all(_is_gridlike(word, alphabet) for word in _WORD.findall(line.head))


def passes_for_row(line: Line, alphabet: Alphabet, separator: str, width: int) -> bool:
    """Whether a line is a row with a remark, or as wide as one and no title or column names."""
    cells = split_cells(line.text, separator)
    plain = _plain_symbols(alphabet)
    if len(cells) > width:
        return all(symbol_of(cell) in plain for cell in cells[:width])
    if len(cells) < width:
        return False
    if not separator:
        return " " not in cells or alphabet.walls[0] in line.text[1:].replace("0", "")
    names = [cell.strip(PUNCTUATION) for cell in cells]
    has_empty_corner = not names[0] and len(set(names)) == width > 2
    named = [name for name in names if name]
    if has_empty_corner or _is_numbering(named):
        return False
    has_repeats = len(set(named)) < len(named)
    has_symbols = any(symbol_of(name) in plain for name in named)
    return has_repeats or has_symbols or "".join(named).isdigit()


def skip(lines: list[Line], grid: Grid) -> None:
    """Say which lines were left out. Bare numbers may be, if they state the grid's size."""
    for line in lines:
        if not _SIZE_LINE.fullmatch(line.head):
            continue
        sizes = set(re.findall(r"[1-9]\d*|0+\b", line.text))
        if not sizes <= set(map(str, grid.shape)):
            raise InputError(
                f"{grid.name}, line {line.number}: {shorten(line.text.strip(), 30)!r} is neither a "
                f"row nor the size of the grid, {grid.shape[0]} by {grid.shape[1]}; "
                "correct or delete it"
            )
    note_skipped(lines, grid.name)


def _plain_symbols(alphabet: Alphabet) -> str:
    return "01#." + alphabet.walls + alphabet.passages.strip()


def _is_gridlike(word: str, alphabet: Alphabet) -> bool:
    symbols = _plain_symbols(alphabet) + _PLAIN_MARKS
    return symbol_of(word) in symbols or 2 * sum(sign in symbols for sign in word) >= len(word)


def _is_marked_row(ink: str, alphabet: Alphabet) -> bool:
    """As ``#A B`` is, and ``# Base`` is not."""
    marks = [sign for sign in ink if sign not in alphabet.walls + alphabet.passages]
    has_cells = alphabet != DIGITS and len(marks) < len(ink)
    return has_cells and len(marks) <= 2 and set(marks) <= set(alphabet.marks)


def _is_numbering(words: list[str]) -> bool:
    """Whether these are column numbers. Fewer than four could be a row with a slip in it."""
    numbers = [str(number) for number in range(len(words) + 1)]
    return len(words) > 3 and words[:-1] in (numbers[:-2], numbers[1:-1])
