"""A magic square, shaded by its numbers, with the sums of its lines round the edge."""

from collections.abc import Sequence

import numpy as np

from linkgraph.files import StrPath
from linkgraph.graph import Ints
from linkgraph.pictures.canvas.fonts import text_width
from linkgraph.pictures.page import Page
from linkgraph.pictures.palette import INK, MUTED, RED
from linkgraph.pictures.plots.sheet import Sheet, shaded
from linkgraph.puzzles.magic.rules import Rules, WrongSum

MAX_NUMBERED_ORDER = 40

_CELL, _SIDE = 56, 1000
_GIVEN = (58, 67, 82)


def draw_square(
    rules: Rules,
    square: Ints,
    path: StrPath,
    page: Page,
    *,
    given: Ints | None = None,
    faults: Sequence[WrongSum] = (),
) -> None:
    """The `given` numbers stand out from those that were filled in, and `faults` are red."""
    title = "Not a magic square" if faults else str(rules).capitalize()
    if rules.order > MAX_NUMBERED_ORDER:
        canvas = Sheet(page, _SIDE, _SIDE, title)
        canvas.bitmap(0, 0, _SIDE, _SIDE, shaded(_ranks(square)))
    else:
        side = (rules.order + 2) * _CELL
        canvas = Sheet(page, side, side, title, _room(rules.magic_sum))
        _cells(canvas, square, np.zeros_like(square) if given is None else given, faults)
        _sums(canvas, rules, square)
    canvas.save(path)


def _ranks(square: Ints) -> Ints:
    """Any numbers as 1 to n², in the same order."""
    if square.min() == 1 and square.max() == square.size:
        return square
    ranks: Ints = np.sort(square, axis=None).searchsorted(square) + 1
    return ranks


def _room(number: int) -> float:
    """The largest text in which a number fits a cell."""
    return 0.9 * _CELL / max(text_width(str(number), 1, bold=True), 1.25)


def _centre(place: int) -> float:
    return (place + 1.5) * _CELL


def _cells(canvas: Sheet, square: Ints, given: Ints, faults: Sequence[WrongSum]) -> None:
    order = len(square)
    pixels = shaded(_ranks(square))
    pixels[given > 0] = _GIVEN
    canvas.bitmap(_CELL, _CELL, order * _CELL, order * _CELL, pixels)
    for place in range(2, order + 1):
        line = np.array([[place, 1], [place, order + 1]]) * _CELL
        canvas.polyline(line, stroke="white", stroke_width=2)
        canvas.polyline(line[:, ::-1], stroke="white", stroke_width=2)
    canvas.rectangle(_CELL, _CELL, order * _CELL, order * _CELL, stroke=INK, stroke_width=2)

    # A wrong number spoils every line through it, so the cells on most faults are the suspects.
    blame = np.zeros(square.size, int)
    for fault in faults:
        blame[fault.line.cells] += 1
    room = min(_room(square.min()), _room(square.max()))
    size = min(24, 0.8 * room)
    for (row, column), number in np.ndenumerate(square):
        x, y = _centre(column), _centre(row)
        is_given = bool(given[row, column])
        is_suspect = blame[row * order + column] >= min(2, blame.max())
        if faults and is_suspect:
            canvas.circle(x, y, 0.42 * _CELL, stroke=RED, stroke_width=2)
        color = "white" if is_given else INK
        canvas.mark(x, y, str(number), size=size, room=room, bold=is_given, color=color)


def _sums(canvas: Sheet, rules: Rules, square: Ints) -> None:
    beyond = _centre(rules.order) - _CELL / 8
    sums = [
        *((beyond, _centre(row), total) for row, total in enumerate(square.sum(axis=1))),
        *((_centre(column), beyond, total) for column, total in enumerate(square.sum(axis=0))),
        (beyond, beyond, square.trace()),
        (canvas.width - beyond, beyond, square[::-1].trace()),
    ]
    room = _room(rules.magic_sum)
    size = min(15, 0.7 * room)
    for x, y, total in sums:
        fails = bool(total != rules.magic_sum)
        color = RED if fails else MUTED
        canvas.mark(x, y, str(total), size=size, room=room, bold=fails, color=color)
