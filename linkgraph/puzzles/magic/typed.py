"""A square as people type it, respelt as a row to a line: slashes, brackets, borders, Markdown."""

import re
from math import isqrt

from linkgraph.puzzles.notations.borders import barred_cells, is_numbering, is_rule, without_rules
from linkgraph.puzzles.notations.numbered_lines import Line
from linkgraph.puzzles.notations.wrapping import numbered_lines, unfenced

BLANK_MARKS = "._?*xX-–—·…"

_BRACKETS = r"\[\](){}⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠"
_BETWEEN = rf"\s,;/|{_BRACKETS}"
_CELL = rf"(?:[-−+]?\d++(?:\.\d++)?|None|null|[{re.escape(BLANK_MARKS)}]++)"
_ONLY_CELLS = re.compile(rf"[{_BETWEEN}]*+(?:{_CELL}(?:[{_BETWEEN}]++|\Z))++")
_ASSIGNMENT = re.compile(r"^[\w ]{1,60}[=:]\s*+")


def is_typed_square(text: str) -> bool:
    """Whether a text is the square itself, and no path.

    >>> is_typed_square("8 1 6 / 3 . 7 / 4 9 2"), is_typed_square("2024/1/3")
    (True, False)
    """
    cells = _ASSIGNMENT.sub("", text)
    return "\n" in text or (_is_cells(cells) and len(_cells(cells)) >= 4)


def respelt(text: str, name: str) -> str:
    """Each row keeps the number of its line, unless all stood on one."""
    lines = unfenced(numbered_lines(text), name)
    lines = _without_borders(lines)
    rows = [line for line in lines if _is_cells(_ASSIGNMENT.sub("", line.text))]
    if len(rows) == 1:
        unfolded = _unfolded(_ASSIGNMENT.sub("", rows[0].text))
        if unfolded:
            return "\n".join(unfolded)
    texts = {line.number: _without_row_marks(line.text) for line in lines}
    return "".join(f"{texts.get(number, '')}\n" for number in range(1, max(texts, default=0) + 1))


def _is_cells(text: str) -> bool:
    return _ONLY_CELLS.fullmatch(text) is not None


def _cells(text: str) -> list[str]:
    return ["." if cell in ("None", "null") else cell for cell in re.findall(_CELL, text)]


def _unfolded(text: str) -> list[str]:
    """The rows of a square on one line: between slashes or brackets, or else n cells to each."""
    rows = [row.strip() for row in re.split(rf"[/{_BRACKETS}]", text) if _cells(row)]
    if len(rows) > 1:
        return [re.sub("None|null", ".", row) for row in rows]
    for separator in ";|,":
        groups = [_cells(group) for group in text.split(separator)]
        if len(groups) > 1 and all(len(group) > 1 for group in groups):
            return list(map(" ".join, groups))
    cells = _cells(text)
    order = isqrt(len(cells))
    if order < 3 or order**2 != len(cells):
        return []
    return [" ".join(cells[first : first + order]) for first in range(0, len(cells), order)]


def _without_row_marks(text: str) -> str:
    """Slashes, the tall brackets of a typeset matrix, and None for a blank."""
    if not _is_cells(text):
        return text
    return re.sub("None|null", "0", re.sub("[⎛-⎦/]", " ", text))


def _without_borders(lines: list[Line]) -> list[Line]:
    """Between bars an empty cell is a blank, even at the edge of the square."""
    unruled = without_rules(lines)
    boxed = [line for line in unruled if _is_boxed(line)]
    if not boxed:
        return unruled if any(map(is_rule, lines)) else lines
    rows = {line.number: barred_cells(line) for line in boxed}
    order = max(map(len, rows.values()))
    if len(rows) > order > 1:
        # The heading that Markdown asks for, or the padding of tall cells.
        rows = {number: cells for number, cells in rows.items() if any(cells)}
    if len(rows) == order + 1 and is_numbering(rows[min(rows)]):
        del rows[min(rows)]
    filled = {number: " ".join(cell or "." for cell in cells) for number, cells in rows.items()}
    return [
        Line(line.number, filled.get(line.number, "")) if _is_boxed(line) else line
        for line in unruled
    ]


def _is_boxed(line: Line) -> bool:
    text = line.text.strip()
    return len(text) > 1 and text[0] == text[-1] == "|"
