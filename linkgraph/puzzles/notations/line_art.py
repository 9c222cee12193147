"""Drawings made of lines, such as ``+--+``, ``|_|`` or ``┌─┐``, with a cell for each character."""

from dataclasses import dataclass, replace

from linkgraph.files import check_cells
from linkgraph.puzzles.grid import Alphabet, Grid
from linkgraph.puzzles.notations.alphabets import (
    BARS,
    FLAT,
    FLOOR,
    JOINTS,
    SLANTS,
    STROKES,
    UPRIGHT,
)
from linkgraph.puzzles.notations.pasted import Line, error_at, note_skipped, single_spaced

_POSTS = frozenset("o.:*'`,O")
_SIDES = UPRIGHT | SLANTS
_TOPS = FLAT | SLANTS | {FLOOR}
_PAINTS = "*#o@"


@dataclass(frozen=True, eq=False)
class LineArt(Grid):
    """Every character but those of the ground is a wall, as a contour needs."""

    line_numbers: tuple[int, ...] = ()
    above: str = ""
    """The line just above it if that is one letter, which may mark a door; `below` likewise."""
    below: str = ""


def is_line_art(lines: list[Line]) -> bool:
    """Whether there are lines in two directions, on two rows or more.

    >>> is_line_art([Line(1, "+--+"), Line(2, "|  |")])
    True
    >>> is_line_art([Line(1, "-----"), Line(2, "0|1|1"), Line(3, "1|1|0")])
    False
    """
    heads = "".join(line.head for line in lines)
    if not any(side in heads for side in _SIDES):
        return False
    drawn = [at for at, line in enumerate(lines) if _is_drawn(line)]
    if len(drawn) < 2 or not any(map(_has_side, lines)):
        return False
    has_sides = any(not _SIDES.isdisjoint(line.head) for line in lines[drawn[0] : drawn[-1] + 1])
    has_tops = any(not _TOPS.isdisjoint(lines[at].head) for at in drawn)
    return has_sides and has_tops


def _is_drawn(line: Line) -> bool:
    """Whether most of the ink is strokes and posts.

    >>> _is_drawn(Line(1, "o   o---o")), _is_drawn(Line(1, "Level 1 - easy"))
    (True, False)
    """
    ink = line.head.replace(" ", "")
    if STROKES.isdisjoint(ink):
        return False
    return 2 * sum(sign in STROKES or sign in _POSTS for sign in ink) > len(ink)


def parse_line_art(lines: list[Line], name: str, max_cells: int) -> LineArt:
    first, end = _span(lines)
    above, below = _lone_letter(lines, first - 1), _lone_letter(lines, end)
    around = lines[:first] + lines[end:]
    captions = [line for line in around if not line.is_blank and line.text not in (above, below)]
    note_skipped([line.number for line in captions], name)
    drawn = single_spaced(lines[first:end], name)
    for line in drawn:
        if "\t" in line.text.strip():
            raise error_at(name, line.number, "a tab has no fixed width; write spaces")
    rows = [line.text.rstrip().expandtabs() for line in drawn]
    width = max(map(len, rows))
    check_cells(width * len(rows), max_cells, name)
    art = LineArt.from_rows(name, [row.ljust(width) for row in rows], _alphabet("".join(rows)))
    numbers = tuple(line.number for line in drawn)
    return replace(art, line_numbers=numbers, above=above, below=below)


def _lone_letter(lines: list[Line], at: int) -> str:
    text = lines[at].text if 0 <= at < len(lines) else ""
    return text if len(text.strip()) == 1 and text.strip().isalpha() else ""


def _span(lines: list[Line]) -> tuple[int, int]:
    """From the top of the drawing to just past its bottom. A title's underline is left out."""
    sided = [at for at, line in enumerate(lines) if _has_side(line)]
    return _edge(lines, sided[0], -1), _edge(lines, sided[-1], 1) + 1


def _has_side(line: Line) -> bool:
    """Whether a line holds some of the drawing's sides: unlike ``----``, or ``Left | right``."""
    text = line.head.strip()
    is_between_bars = text[:1] in BARS and text[-1:] in BARS
    return is_between_bars or (_is_drawn(line) and not (_SIDES | JOINTS).isdisjoint(text))


def _edge(lines: list[Line], last_side: int, outward: int) -> int:
    """The line that closes the drawing, which may have no corners."""
    text = lines[last_side].text
    is_closed = not JOINTS.isdisjoint(text) or (outward > 0 and FLOOR in text)
    beyond = last_side + outward
    if is_closed or not 0 <= beyond < len(lines):
        return last_side
    return beyond if _is_drawn(lines[beyond]) else last_side


def _alphabet(text: str) -> Alphabet:
    # A few dots are corners, as in .--. and many are the ground.
    dots = text.count(".")
    ground = " ." if dots > text.count(" ") or "..." in text else " "
    ink = "".join(sorted(set(text) - set(ground)))
    paint = next((sign for sign in _PAINTS if sign not in ink), _PAINTS[0])
    return Alphabet(ink, ground, paint, start_marks="", finish_marks="")
