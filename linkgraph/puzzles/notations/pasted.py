"""Rows of cells as people type and paste them, be they a grid or a magic square.

A text becomes numbered lines, which lose the fence, the code or the margin round them. They are
split at a separator, and `is_caption` tells the rows from the titles and footers.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from statistics import mode
from typing import NamedTuple

from linkgraph.errors import InputError
from linkgraph.messages import log
from linkgraph.puzzles.notations.alphabets import BARS, FLAT, GLANCE, JOINTS, PUNCTUATION
from linkgraph.text import listed

SAMPLE_ROWS = 20
"""As many rows as show the separator and the width."""

# Spaces from web pages; the selectors after an emoji, and marks that nobody can see.
_PLAIN_SPACES = str.maketrans("\xa0\u2007\u202f\u3000", "    ", "\ufe0e\ufe0f\u200b\ufeff")
_FULL_WIDTH = {ord("！") + offset: ord("!") + offset for offset in range(94)}
# Colours, and the clearing of the screen, in the saved output of a program.
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;]*+[mJKH]")
_FENCE = re.compile(r" {0,3}(```|~~~)[`~]*+[\w ]*+")
_MARGIN = re.compile(r"(?:> ?)++|\t++(?!.*\t)")

_LINES_BEFORE_A_LIST = 10
_BEFORE_A_LIST = re.compile(
    r"""
    (?:^|[=:(\]]|return)[ \t]*+
    (?=[\[{(]\s*+(?:(?:\#|//)\ .*+\s*+)?(?:
        [\[{(]                             # of rows,
        | (?!"[^"]*+"\s*+:)["']            # of strings that are no keys,
        | [\d.]++[ ,]++\d[\d., ]*+[;\n]    # or of numbers, as in [1 0; 0 1]
    ))
    """,
    re.VERBOSE | re.MULTILINE,
)
_TOKEN = re.compile(r""""[^"]*+"|'[^']*+'|(?:#|//).*|[\[\]{}();]|[^\s,\[\]{}();]++""")
_LATEX_COMMAND = re.compile(r"(?<!\\)\\[a-z]++(?:\{[^}]*+\})*+|\$")
_QUOTES = r"\"{3}|'{3}"
_LONG_STRING_ENDS = re.compile(
    rf"^(?:[\w :]*+=\s*+r?(?:{_QUOTES}|`)|{_QUOTES})\\?|(?:{_QUOTES}|`;)$"
)

_BORDER_SIGNS = "".join(FLAT | JOINTS | BARS) + ": "
_SOLID_RUNS = ("--", "==", "──", "|-|", ":-")
_AS_BARS = str.maketrans(dict.fromkeys(BARS - {"!"}, "|"))


class Line(NamedTuple):
    number: int
    text: str

    @property
    def head(self) -> str:
        """As much of the text as a guess looks at."""
        return self.text[:GLANCE]

    @property
    def is_blank(self) -> bool:
        return not self.text or self.text.isspace()


def error_at(name: str, line: int, problem: str, column: int | None = None) -> InputError:
    """`column` is counted from 0."""
    place = f"line {line}" if column is None else f"line {line}, column {column + 1}"
    return InputError(f"{name}, {place}: {problem}")


def numbered_lines(text: str) -> list[Line]:
    text = _TERMINAL_CODE.sub("", text)
    if not text.isascii():
        text = text.translate(_PLAIN_SPACES | _FULL_WIDTH)
    return [Line(*numbered) for numbered in enumerate(text.rstrip("\x1a").splitlines(), 1)]


def unwrapped(lines: list[Line], name: str) -> list[Line]:
    """Without a Markdown fence, the brackets and quotes of code or LaTeX, or a margin."""
    lines = _unfenced(lines, name)
    if any("\\begin{" in line.head for line in lines[:_LINES_BEFORE_A_LIST]):
        return list(_rows_in_latex(lines))
    code = _from_the_first_list(lines, name)
    if code:
        return list(_rows_in_code(code))
    return _without_margin(list(map(_without_long_quotes, lines)))


def _unfenced(lines: list[Line], name: str) -> list[Line]:
    """The longest block of a Markdown page, or all lines if it has none."""
    fences = [at for at, line in enumerate(lines) if _FENCE.fullmatch(line.head)]
    blocks = [lines[top + 1 : end] for top, end in zip(fences[::2], fences[1::2], strict=False)]
    # Tildes may also draw a contour, and then they run down its sides.
    blocks = [block for block in blocks if not any("~" in line.text for line in block)]
    if not blocks:
        return lines
    longest = max(blocks, key=len)
    if len(blocks) > 1 and longest:
        log.warning("%s: read the longest fenced block, from line %d", name, longest[0].number)
    return longest


def _rows_in_latex(lines: list[Line]) -> Iterator[Line]:
    for number, text in lines:
        for row in _LATEX_COMMAND.sub("", text).split("\\\\"):
            if row.strip():
                yield Line(number, row.replace("&", ";"))


def _from_the_first_list(lines: list[Line], name: str) -> list[Line]:
    """The text from the bracket that opens a list of rows; empty if it is no such code.

    >>> _from_the_first_list([Line(1, 'maze = ["# #", "#  "]')], "")
    [Line(number=1, text='["# #", "#  "]')]
    >>> _from_the_first_list([Line(1, "start = (1, 1)"), Line(2, '"#","."')], "")
    []
    """
    opening = "\n".join(line.head for line in lines[:_LINES_BEFORE_A_LIST])
    found = _BEFORE_A_LIST.search(opening)
    if not found:
        return []
    *above, before = opening[: found.end()].split("\n")
    if any(text.lstrip().startswith("[") for text in above):
        return []  # Each row has its own brackets, and this is not the first.
    if before.rstrip().endswith('":'):
        log.info("%s: read its first list of rows, and no other key", name)
    first, *rest = lines[len(above) :]
    return [Line(first.number, first.text[len(before) :]), *rest]


def _rows_in_code(lines: list[Line]) -> Iterator[Line]:
    """A row for each string or bracket in the first list, and in any that follow it at once."""
    depth = 0
    cells: list[str] = []
    for number, text in lines:
        for token in *_TOKEN.findall(text), "\n":
            # A row in brackets of its own may run over several lines, as numpy prints it.
            ends_a_row = token in "]});" or (token == "\n" and depth < 2)
            if cells and ends_a_row:
                yield Line(number, ",".join(cells))
                cells = []
            if token in "[{(":
                depth += 1
            elif token in "]})":
                depth -= 1
            elif token.startswith((";", "\n", "#", "//")):
                continue
            elif depth < 1:
                return
            elif depth == 1 and token[0] in "\"'" and len(token[1:-1]) > 1:
                yield Line(number, token[1:-1])
            else:
                cells.append(token)
    if cells:
        yield Line(lines[-1].number, ",".join(cells))


def _without_long_quotes(line: Line) -> Line:
    """Without the quotes that open or close a string of several lines."""
    if line.text != line.head:
        return line
    return Line(line.number, _LONG_STRING_ENDS.sub("", line.text))


def _without_margin(lines: list[Line]) -> list[Line]:
    """Without the tabs of an indent, or the signs of a quotation, if every line has them."""
    written = [line.text for line in lines if not line.is_blank]
    margin = _MARGIN.match(written[0]) if written else None
    if margin is None or not all(text.startswith(margin[0]) for text in written):
        return lines
    return [Line(number, text.removeprefix(margin[0])) for number, text in lines]


def is_border(line: Line) -> bool:
    """Whether a line is a horizontal border of a table, in Markdown or in a box.

    >>> [is_border(Line(1, text)) for text in ("|:-:|---|", "├─┼─┤", "| - | - |")]
    [True, True, False]
    """
    text = line.head
    if text.strip(_BORDER_SIGNS):
        return False
    return not JOINTS.isdisjoint(text) or any(run in text for run in _SOLID_RUNS)


def without_borders(lines: list[Line]) -> list[Line]:
    """The rows of a table, with plain bars between their cells."""
    rows = (line for line in lines if not is_border(line))
    return [Line(number, text.translate(_AS_BARS)) for number, text in rows]


def separator_of(rows: list[Line]) -> str:
    """What stands between the cells of most rows; a space stands for any run of blanks.

    >>> [separator_of([Line(1, text)]) for text in ("0, 1", "[0  1],", '"0110",')]
    [',', ' ', '']
    """
    shown = [_separator_in(row.head.strip(PUNCTUATION)) for row in rows]
    # Where cells may be empty, many rows have separators only at their ends.
    return mode(shown) or next((separator for separator in ";|\t," if separator in shown), "")


def _separator_in(text: str) -> str:
    for separator in ";|":
        if separator in text:
            return separator
    if "\t" in text and " " not in text and ",\t" not in text:
        return "\t"
    if "," in text:
        return ","
    return " " if len(text.split(maxsplit=1)) > 1 else ""


def split_cells(text: str, separator: str) -> list[str] | str:
    """A string stands for cells of one character each."""
    if not separator:
        return text.strip(PUNCTUATION)
    for bracket in "[]{}()":
        text = text.replace(bracket, "")
    if separator in "| ":
        text = text.strip().removeprefix("|").removesuffix("|")
    # Most files have one character to a cell, and slicing is 30 times as fast as splitting.
    gaps = len(text) // 2
    if len(text) % 2 and text.count(separator) == text[1::2].count(separator) == gaps:
        return text[::2]
    return text.split(None if separator == " " else separator)


def unquoted(cell: str) -> str:
    """
    >>> [unquoted(cell) for cell in ('"#"', " **16** ", "*")]
    ['#', '16', '*']
    """
    text = cell.strip()
    for quote in '"', "'", "`", "**":
        if len(text) >= 2 * len(quote) and text.startswith(quote) and text.endswith(quote):
            text = text[len(quote) : -len(quote)].strip()
    return text


def is_caption(cells: Sequence[str], width: int, is_value: Callable[[str], bool]) -> bool:
    """Whether a line above or below the rows, which have `width` cells, is a title or a footer.

    Column names count as a title. A line that could be a mistyped row, or a row with a remark,
    does not: it stays, so that it is reported and not lost.

    >>> def guess(text): return is_caption(text.split(), 3, lambda cell: cell in "01")
    >>> guess("Maze 1"), guess("A B C"), guess("1 2 3"), guess("=====")
    (True, True, True, True)
    >>> guess("1 x"), guess("1 NaN 0"), guess("1 0 1 the last row"), guess("S")
    (False, False, False, False)
    >>> is_caption("1 0 NaN 1".split(), 5, lambda cell: cell in "01")
    False
    """
    written = [cell for cell in cells if cell.strip()]
    values = sum(map(is_value, written))
    rest = "".join(cell.strip() for cell in written if not is_value(cell))
    letters = "".join(filter(str.isalpha, rest))
    has_words = len(letters) > 2 or not letters.isascii()  # Two letters may be marks: S and F.
    if rest and is_numbering(cells):
        return True
    if len(cells) == width:
        are_names = 2 * len(set(written)) > len(written)
        return has_words and are_names and 2 * values < len(written)
    if has_words:
        starts_with_a_row = len(cells) > width and all(map(is_value, cells[:width]))
        is_mostly_values = 2 * values > len(written) and not written[0].endswith(":")
        return not (starts_with_a_row or is_mostly_values) and values < max(4, width - 1)
    if rest == letters:
        return not values and len(letters) > 1
    return len(rest) > values


def is_numbering(cells: Sequence[str]) -> bool:
    """Whether these are column numbers. ``0 1 2`` alone could be a row with a slip in it.

    >>> is_numbering(["1", "2", "3"]), is_numbering(["", "0", "1", "2"]), is_numbering("012")
    (True, True, False)
    """
    names = list(filter(None, map(unquoted, cells)))
    numbers = list(map(str, range(len(names) + 1)))
    is_long = "3" in names or ("2" in names and not unquoted(cells[0]))
    return is_long and names in (numbers[:-1], numbers[1:])


def note_skipped(line_numbers: list[int], name: str) -> None:
    if line_numbers:
        numbers = listed(sorted(set(line_numbers)))
        log.info("%s: skipped the text around the grid, on line %s", name, numbers)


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
