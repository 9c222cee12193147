"""A matrix as a heat map, and its eigenvalues as points on two axes."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from linkgraph.algorithms.matrices import Matrix
from linkgraph.graph import Floats
from linkgraph.pictures.canvas import Canvas, Pixels
from linkgraph.pictures.canvas.fonts import LINE_HEIGHT, one_line, text_width
from linkgraph.pictures.frame import Area, ColorBar, Frame, Key, Swatch
from linkgraph.pictures.page import Presentation
from linkgraph.pictures.palette import BLUES, CATEGORIES, INK, MUTED, RULE, ink_on
from linkgraph.pictures.scale import Scale, color_of, number_text
from linkgraph.text import counted

Blocks: TypeAlias = Sequence[tuple[int, str]]
"""Where each community starts, and its name."""
_Ticks: TypeAlias = list[tuple[float, str]]
"""Rows, counted from 0, and their names, which the columns repeat."""

# The heat map.
_NARROWEST = 560
_WIDEST = 1300
_USUAL_CELL = 48
_MOST_PIXELS = 600
_MOST_FOR_LABELS = 0.27
_MOST_NUMBERED = 40
_NO_PATH = "#d4d4d4"
_BLOCK = "#e4831e"
# The least value that is not zero must not pass for white.
_RAMP = ("#e3eef9", *BLUES[1:])

# The spectrum.
_USUAL_WIDTH = 900
_USUAL_SHAPE = 0.6
_MOST_STEPS = 8
_FAINT_RULE = "#e6e9ee"


def heat_map(matrix: Matrix, blocks: Blocks, presentation: Presentation) -> Canvas:
    count = len(matrix.labels)
    span = math.ceil(count / _MOST_PIXELS)
    values = _binned(matrix, span)
    scale = Scale.of(values[np.isfinite(values)], _RAMP, from_zero=True)
    keys, meaning = _explained(values, scale)
    caption = [f"{counted(count, 'node')}, from row to column.", meaning, *matrix.method]
    if span > 1:
        caption.append(f"Each dot shows the value of greatest size in {span} by {span} cells.")
    if len(blocks) > 1:
        caption.append("Orange squares mark the communities.")

    usual_width = min(max(count * _USUAL_CELL + 160, _NARROWEST), _WIDEST)
    longest_note = f"Named: {count:,} of {count:,} communities."
    frame = Frame(presentation, usual_width, matrix.title, keys, " ".join([*caption, longest_note]))
    em, across = frame.em, frame.plot_width
    down = frame.plot_height or across
    most_room = _MOST_FOR_LABELS * min(across, down)
    least_cell = (min(across, down) - most_room - em / 2) / count
    ticks, note = _ticks(matrix.labels, blocks, LINE_HEIGHT * em / least_cell, em, most_room)
    room = max((text_width(text, em) for _, text in ticks), default=0) + em / 2
    is_upright = room < least_cell
    above = LINE_HEIGHT * em + em / 4 if is_upright else room
    side = min(across - room, down - above)

    plot = frame.plot(above + side)
    canvas = frame.canvas(plot, keys, " ".join(filter(None, [*caption, note])))
    left = plot.left + (across + room - side) / 2
    top = plot.top + above
    square = Area(left, top, side, side)
    cell = side / count
    pixels = _colored(values, scale)
    canvas.bitmap(left, top, side, side, pixels)
    _paint_ticks(canvas, ticks, square, cell, em, is_upright=is_upright)
    if count <= _MOST_NUMBERED:
        _number_cells(canvas, values, pixels, square, cell, em)
    canvas.rectangle(left, top, side, side, stroke=RULE, stroke_width=em / 14)
    if len(blocks) > 1:
        for start, end, _ in _spans(blocks, count):
            length = (end - start) * cell
            if length > em / 4:
                corner = left + start * cell, top + start * cell
                canvas.rectangle(*corner, length, length, stroke=_BLOCK, stroke_width=em / 8)
    return canvas


def _binned(matrix: Matrix, span: int) -> Floats:
    """The cell of greatest size in each square of `span` cells; infinity if all are."""
    side = math.ceil(len(matrix.labels) / span)
    high = np.full((side, side), -np.inf)
    low = np.zeros((side, side))
    if isinstance(matrix.cells, np.ndarray):
        starts = np.arange(0, len(matrix.labels), span)
        for place, start in enumerate(starts):
            rows = np.clip(matrix.cells[start : start + span], -1e308, np.inf)
            rows = np.where(rows == np.inf, -np.inf, np.minimum(rows, 1e308)).astype(np.float64)
            high[place] = np.maximum.reduceat(rows.max(axis=0), starts)
            low[place] = np.minimum.reduceat(np.nan_to_num(rows, neginf=0).min(axis=0), starts)
    else:
        stored = matrix.cells.tocoo()
        high = np.zeros((side, side))
        np.maximum.at(high, (stored.row // span, stored.col // span), stored.data)
        np.minimum.at(low, (stored.row // span, stored.col // span), stored.data)
    greatest = np.where(-low > high, low, high)
    has_no_path = high == -np.inf
    return np.where(has_no_path, np.inf, greatest)


def _explained(values: Floats, scale: Scale) -> tuple[list[Key], str]:
    """The legend, and a sentence on the colours."""
    distinct = np.unique(values[np.isfinite(values) & (values != 0)])
    keys: list[Key] = []
    meaning = "White is 0."
    if len(distinct) == 1:
        color = color_of(scale.pixels(scale.shares(distinct)))
        keys.append(Swatch(color, number_text(distinct[0])))
    elif len(distinct):
        keys.append(ColorBar(f"{scale.name.capitalize()} scale", scale))
        signs = ", blue is positive and red negative" if scale.has_signs else ""
        meaning = f"The colour scale is {scale.name}; white is 0{signs}."
    if np.isposinf(values).any():
        keys.append(Swatch(_NO_PATH, "no path"))
    return keys, meaning


def _colored(values: Floats, scale: Scale) -> Pixels:
    has_no_path = np.isposinf(values)
    pixels = scale.pixels(scale.shares(np.where(has_no_path, 0, values)))
    pixels[values == 0] = 255
    pixels[has_no_path] = list(bytes.fromhex(_NO_PATH[1:]))
    return pixels


def _spans(blocks: Blocks, count: int) -> list[tuple[int, int, str]]:
    return [(start, end, name) for (start, name), (end, _) in pairwise([*blocks, (count, "")])]


def _ticks(
    labels: list[str], blocks: Blocks, gap: float, em: float, room: float
) -> tuple[_Ticks, str]:
    """Every label if all fit; else the communities' names, or a sample of the labels.
    With them comes a sentence on what is left unnamed.

    `gap` is the height of a line of text, in rows.
    """

    def fitted(text: str) -> str:
        return one_line(text, em, room)

    count = len(labels)
    if gap <= 1:
        return list(enumerate(map(fitted, labels))), ""
    # The ticks at the ends are moved inwards by up to half a line.
    first = (gap - 1) / 2
    last = count - (gap + 1) / 2
    if len(blocks) < 2:
        step = int(np.ceil(gap + first))
        rows = [row for row in range(0, count, step) if row <= last]
        note = f"Named: {len(rows):,} of {count:,} nodes."
        return [(row, fitted(labels[row])) for row in rows], note
    ticks: _Ticks = []
    largest_first = sorted(_spans(blocks, count), key=lambda span: span[0] - span[1])
    for start, end, name in largest_first:
        middle = min(max((start + end - 1) / 2, first), last)
        if all(abs(middle - other) >= gap for other, _ in ticks):
            ticks.append((middle, fitted(name)))
    return ticks, f"Named: {len(ticks):,} of {len(blocks):,} communities."


def _paint_ticks(
    canvas: Canvas, ticks: _Ticks, square: Area, cell: float, em: float, *, is_upright: bool
) -> None:
    left, top = square.left, square.top
    # On a fine map, the first and last names would hang over its ends.
    half_a_line = 0.63 * em
    for row, text in ticks:
        middle = min(max((row + 0.5) * cell, half_a_line), square.width - half_a_line)
        canvas.text(left - 0.4 * em, top + middle, text, size=em, anchor="end", color=INK)
        if is_upright:
            canvas.text(left + middle, top - 0.8 * em, text, size=em, anchor="middle", color=INK)
        else:
            canvas.text(left + middle, top - 0.4 * em, text, size=em, color=INK, rotated=True)


def _number_cells(
    canvas: Canvas, values: Floats, pixels: Pixels, square: Area, cell: float, em: float
) -> None:
    """Print every value that is not 0, or none if any is too long for its cell."""
    places = np.argwhere((values != 0) & (np.abs(values) < 1e308)).tolist()
    texts = [number_text(values[row, column], digits=3) for row, column in places]
    widest = max([LINE_HEIGHT, *(text_width(text, 1) for text in texts)])
    size = min(0.9 * cell / widest, 1.3 * em)
    if size < canvas.page.smallest_text:
        return
    for (row, column), text in zip(places, texts, strict=True):
        x, y = square.left + (column + 0.5) * cell, square.top + (row + 0.5) * cell
        ink = ink_on(color_of(pixels[row, column]))
        canvas.text(x, y, text, size=size, anchor="middle", color=ink)


def spectrum_plot(
    values: list[complex], title: str, method: Sequence[str], presentation: Presentation
) -> Canvas:
    """Real eigenvalues from the largest down; others as points of the complex plane."""
    numbers = np.array(values)
    is_real = not any(value.imag for value in values)
    across = np.arange(1.0, len(values) + 1) if is_real else numbers.real
    up = numbers.real if is_real else numbers.imag
    axes = "from the largest down" if is_real else "by real part (across) and imaginary part (up)"
    caption = " ".join([f"{counted(len(values), 'eigenvalue')}, {axes}.", *method])
    frame = Frame(presentation, _USUAL_WIDTH, title, [], caption)
    em = frame.em
    plot = frame.plot(_USUAL_SHAPE * frame.plot_width)
    canvas = frame.canvas(plot, [], caption)

    top, height = plot.top + 0.7 * em, plot.height - 2.5 * em
    ys, y_marks = _axis(up, height / (2 * em), whole=False)
    left = plot.left + max(text_width(text, em) for _, text in y_marks) + 0.6 * em
    xs, x_marks = _axis(across, (plot.width - left) / (6 * em), whole=is_real)
    width = plot.left + plot.width - left - text_width(x_marks[-1][1], em) / 2
    for share, text in x_marks:
        x = left + share * width
        _rule(canvas, [(x, top), (x, top + height)], text, em)
        canvas.text(x, top + height + 1.2 * em, text, size=em, anchor="middle", color=MUTED)
    for share, text in y_marks:
        y = top + (1 - share) * height
        _rule(canvas, [(left, y), (left + width, y)], text, em)
        canvas.text(left - 0.6 * em, y, text, size=em, anchor="end", color=MUTED)
    points = np.round([left + xs * width, top + (1 - ys) * height], 1).T
    radius = em * (0.3 if len(values) < 200 else 0.16)
    for x, y in np.unique(points, axis=0).tolist():
        canvas.circle(x, y, radius, fill=CATEGORIES[0])
    return canvas


def _rule(canvas: Canvas, ends: list[tuple[float, float]], text: str, em: float) -> None:
    canvas.polyline(ends, stroke=RULE if text == "0" else _FAINT_RULE, stroke_width=em / 12)


def _axis(values: Floats, steps: float, *, whole: bool) -> tuple[Floats, list[tuple[float, str]]]:
    """Each value's share of an axis between round numbers, and about `steps` marks on it."""
    rough = (np.ptp(values) or 1) / min(max(steps - 1, 1), _MOST_STEPS)
    rounds = [10.0 ** math.floor(math.log10(rough)) * factor for factor in (1, 2, 5, 10)]
    step = next(step for step in rounds if step >= rough)
    if whole:
        step = max(step, 1)
    first = math.floor(values.min() / step)
    last = max(math.ceil(values.max() / step), first + 1)
    shares = np.linspace(0, 1, last - first + 1).tolist()
    texts = [number_text(n * step, digits=6) for n in range(first, last + 1)]
    return (values / step - first) / (last - first), list(zip(shares, texts, strict=True))
