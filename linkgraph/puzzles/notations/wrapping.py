"""Taking off what people put round a grid: a fence, a margin, the quotes of code, borders."""

import re

from linkgraph.notes import log
from linkgraph.puzzles.notations.borders import is_ruled_table, table_rows
from linkgraph.puzzles.notations.code import rows_in_code, without_long_quotes
from linkgraph.puzzles.notations.numbered_lines import Line

# Spaces from web pages; the selectors after an emoji, and marks that nobody can see.
_PLAIN = str.maketrans("\xa0\u2007\u202f\u3000", "    ", "\ufe0e\ufe0f\u200b\ufeff")
# Colours, and the clearing of the screen, in the saved output of a program.
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;]*+[mJKH]")
_FENCE = re.compile(r" {0,3}(```|~~~)[`~]*+[\w ]*+")
_MARGIN = re.compile(r"(?:> ?)++|\t++(?!.*\t)")


def numbered_lines(text: str) -> list[Line]:
    text = _TERMINAL_CODE.sub("", text)
    if not text.isascii():
        text = text.translate(_PLAIN)
    return [Line(*numbered) for numbered in enumerate(text.rstrip("\x1a").splitlines(), 1)]


def unwrapped(lines: list[Line], name: str) -> list[Line]:
    lines = unfenced(lines, name)
    rows = rows_in_code(lines, name)
    if rows:
        return rows
    lines = _without_margin(list(map(without_long_quotes, lines)))
    if is_ruled_table(lines):
        return table_rows(lines, name)
    if _is_one_line_with_slashes(lines):
        return [Line(number, row.strip()) for number, text in lines for row in text.split("/")]
    if _has_brackets_for_walls(lines):
        return [Line(number, text.replace("[]", "██")) for number, text in lines]
    return lines


def unfenced(lines: list[Line], name: str) -> list[Line]:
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


def _without_margin(lines: list[Line]) -> list[Line]:
    """Without the tabs of an indent, or the signs of a quotation, if every line has them."""
    written = [line.text for line in lines if not line.is_blank]
    margin = _MARGIN.match(written[0]) if written else None
    if margin is None or not all(text.startswith(margin[0]) for text in written):
        return lines
    return [Line(number, text.removeprefix(margin[0])) for number, text in lines]


def _is_one_line_with_slashes(lines: list[Line]) -> bool:
    """As in ``110 / 011``."""
    written = [line for line in lines if not line.is_blank]
    return len(written) == 1 and "/" in written[0].text


def _has_brackets_for_walls(lines: list[Line]) -> bool:
    """As in ``[][][]``, but not in Java's ``int[][] maze``."""
    return any(line.head.lstrip().startswith("[][]") for line in lines)
