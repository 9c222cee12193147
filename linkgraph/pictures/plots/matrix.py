"""A matrix as a heat map, and its spectrum as a plot."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from linkgraph.algorithms.matrices import Matrix
from linkgraph.indexed import Floats
from linkgraph.pictures.canvas import Canvas, text_width
from linkgraph.pictures.canvas.shapes import Anchor, Pixels
from linkgraph.pictures.plots.shades import INK
from linkgraph.pictures.scene import DEPTH_RAMP
from linkgraph.text import counted, shorten

_MARGIN, _HEADER = 24, 70
_LARGEST_SIDE, _LARGEST_CELL = 900, 44
_MOST_PIXELS = 600
_MOST_LABELS = 64
_MOST_NUMBERED = 24
_MUTED, _RULE, _NO_PATH = "#56606e", "#aab2bd", (221, 221, 221)
_POSITIVE = np.array([list(bytes.fromhex(color[1:])) for color in DEPTH_RAMP[2:]])
_NEGATIVE = np.array([(253, 212, 158), (239, 101, 72), (153, 0, 0)])
_WIDE_RANGE = 1000


def heat_map(matrix: Matrix, title: str, blocks: Sequence[tuple[int, str]] = ()) -> Canvas:
    """`blocks` are where each cluster starts, and its name."""
    count = len(matrix.labels)
    span = -(-count // _MOST_PIXELS)
    values = _binned(matrix, span)
    side = min(_LARGEST_SIDE, _LARGEST_CELL * count)
    cell = side / count
    font = min(14, max(11, cell - 2))
    ticks = _ticks(matrix.labels, blocks, (font + 2) / cell)
    room = max(text_width(label, font) for _, label in ticks)
    upright = room < cell - 4
    left, top = _MARGIN + room + 8, _HEADER + _MARGIN + (font if upright else room)
    caption = f"{counted(count, 'node')}, from row to column."
    if span > 1:
        caption += f" Each dot shows the largest of {span} by {span} cells."
    if np.isposinf(values).any():
        caption += " Grey is no path."
    canvas = _sheet(left + side + 120, top + side + _MARGIN, title, caption)

    scale = _Scale(values)
    colors = scale.colors(values)
    canvas.bitmap(left, top, side, side, colors)
    for place, label in ticks:
        middle = (place + 0.5) * cell
        canvas.text(left - 6, top + middle, label, size=font, anchor="end", color=INK)
        at = left + middle, top - (font if upright else 6)
        anchor: Anchor = "middle" if upright else "start"
        canvas.text(*at, label, size=font, anchor=anchor, color=INK, rotated=not upright)
    if count <= _MOST_NUMBERED:
        _number_cells(canvas, matrix, colors, (left, top), cell)
    for start, end in pairwise([start for start, _ in blocks] + [count]):
        if (length := (end - start) * cell) > 3:
            corner = left + start * cell, top + start * cell
            canvas.rectangle(*corner, length, length, stroke="#d7191c")
    canvas.rectangle(left, top, side, side, stroke=_RULE)
    scale.draw(canvas, left + side + 20, top, min(side, 240))
    return canvas


def _sheet(width: float, height: float, title: str, caption: str) -> Canvas:
    title = shorten(title, 100)
    widest = max(text_width(title, 22, True), text_width(caption, 13))
    canvas = Canvas(max(width, widest + 2 * _MARGIN), height, title=title)
    canvas.text(_MARGIN, _MARGIN + 8, title, size=22, bold=True, color=INK)
    canvas.text(_MARGIN, _MARGIN + 34, caption, size=13, color=_MUTED)
    return canvas


def _binned(matrix: Matrix, span: int) -> Floats:
    """The cell of greatest size in each square of `span` cells; infinity if all are."""
    side = -(-len(matrix.labels) // span)
    high, low = np.full((side, side), -np.inf), np.zeros((side, side))
    if isinstance(matrix.cells, np.ndarray):
        starts = np.arange(0, len(matrix.labels), span)
        for place, start in enumerate(starts):
            rows = np.clip(matrix.cells[start : start + span], -1e308, np.inf)
            rows = np.where(rows == np.inf, -np.inf, np.minimum(rows, 1e308)).astype(np.float64)
            high[place] = np.maximum.reduceat(rows.max(axis=0), starts)
            low[place] = np.minimum.reduceat(np.nan_to_num(rows, neginf=0).min(axis=0), starts)
    else:
        stored, high = matrix.cells.tocoo(), np.zeros((side, side))
        np.maximum.at(high, (stored.row // span, stored.col // span), stored.data)
        np.minimum.at(low, (stored.row // span, stored.col // span), stored.data)
    return np.where(high == -np.inf, np.inf, np.where(-low > high, low, high))


def _ticks(
    labels: list[str], blocks: Sequence[tuple[int, str]], gap: float
) -> list[tuple[float, str]]:
    """Every label that fits; else the clusters' names, or a sample of the labels."""
    if len(labels) <= _MOST_LABELS or len(blocks) < 2:
        step = -(-len(labels) // _MOST_LABELS)
        return [(place, shorten(labels[place], 40)) for place in range(0, len(labels), step)]
    ticks: list[tuple[float, str]] = []
    for (start, name), (end, _) in pairwise([*blocks, (len(labels), "")]):
        middle = (start + end - 1) / 2
        if not ticks or middle - ticks[-1][0] >= gap:
            ticks.append((middle, shorten(name, 40)))
    return ticks


def _number_cells(
    canvas: Canvas, matrix: Matrix, colors: Pixels, corner: tuple[float, float], cell: float
) -> None:
    for row, values in enumerate(matrix.rows()):
        for column, value in enumerate(values):
            if value and abs(value) < 1e308:
                text = _figure(value)
                size = min(14, 14 * (cell - 4) / text_width(text, 14))
                color = "white" if colors[row, column] @ [0.3, 0.59, 0.11] < 135 else INK
                at = corner[0] + (column + 0.5) * cell, corner[1] + (row + 0.5) * cell
                canvas.text(*at, text, size=size, anchor="middle", color=color)


def _figure(value: float) -> str:
    return f"{value:.0f}" if 1000 <= abs(value) < 1e6 else f"{value:.3g}"


class _Scale:
    """White for zero, blues above it and reds below; by logarithm where sizes differ widely."""

    def __init__(self, values: Floats) -> None:
        shown = values[np.isfinite(values) & (values != 0)]
        self._low, self._high = shown.min(initial=0), shown.max(initial=0)
        self._is_uniform = len(np.unique(shown)) < 2
        self._least = np.abs(shown).min(initial=1)
        self._is_log = max(self._high, -self._low) / _WIDE_RANGE > self._least

    def colors(self, values: Floats) -> Pixels:
        colors = np.full((*values.shape, 3), 255, np.uint8)
        for ramp, sign, most in (_POSITIVE, 1, self._high), (_NEGATIVE, -1, -self._low):
            chosen = (sign * values > 0) & np.isfinite(values)
            shares = self._stretched(sign * values[chosen]) / self._stretched(np.array(most or 1))
            stops = np.linspace(0, 1, len(ramp))
            colors[chosen] = np.transpose([np.interp(shares, stops, part) for part in ramp.T])
        colors[np.isposinf(values)] = _NO_PATH
        return colors

    def draw(self, canvas: Canvas, x: float, y: float, height: float) -> None:
        if self._is_uniform:
            return
        ends = [
            self._stretched(np.array(abs(end))) if end else 0 for end in (self._high, self._low)
        ]
        places = np.linspace(ends[0], -ends[1], 200)
        sizes = np.exp(np.abs(places) - 1 + math.log(self._least)) if self._is_log else abs(places)
        values = np.sign(places) * sizes
        canvas.bitmap(x, y, 14, height, self.colors(values[:, None]))
        canvas.rectangle(x, y, 14, height, stroke=_RULE)
        marks = {0.0: self._high, 1.0: self._low} | ({0.5: values[100]} if self._is_log else {})
        for share, value in marks.items():
            canvas.text(x + 20, y + 5 + share * (height - 10), _figure(value), color=_MUTED)

    def _stretched(self, sizes: Floats) -> Floats:
        return np.log(sizes) - math.log(self._least) + 1 if self._is_log else sizes


def spectrum_plot(values: list[complex], title: str) -> Canvas:
    """Real eigenvalues from the largest down; others as points of the complex plane."""
    numbers, is_real = np.array(values), not any(value.imag for value in values)
    across = np.arange(1.0, len(values) + 1) if is_real else numbers.real
    down = numbers.real if is_real else numbers.imag
    axes = "from the largest down" if is_real else "by real part (across) and imaginary part (up)"
    width, height, left, top = 720, 420, 80, _HEADER + _MARGIN
    caption = f"{counted(len(values), 'eigenvalue')}, {axes}."
    canvas = _sheet(left + width + 2 * _MARGIN, top + height + 2 * _MARGIN, title, caption)
    (xs, x_marks), (ys, y_marks) = _axis(across, whole=is_real), _axis(down, whole=False)
    for share, text in x_marks:
        x = left + share * width
        canvas.polyline([(x, top), (x, top + height)], stroke=_RULE if text == "0" else "#e6e9ee")
        canvas.text(x, top + height + 14, text, anchor="middle", color=_MUTED)
    for share, text in y_marks:
        y = top + (1 - share) * height
        canvas.polyline([(left, y), (left + width, y)], stroke=_RULE if text == "0" else "#e6e9ee")
        canvas.text(left - 8, y, text, anchor="end", color=_MUTED)
    points = np.round([left + xs * width, top + (1 - ys) * height]).T
    for x, y in np.unique(points, axis=0).tolist():
        canvas.circle(x, y, 4 if len(values) < 200 else 2, fill=DEPTH_RAMP[-2])
    return canvas


def _axis(values: Floats, *, whole: bool) -> tuple[Floats, list[tuple[float, str]]]:
    """Each value's share of an axis between round numbers, and the axis's marks."""
    rough = (np.ptp(values) or 1) / 8
    steps = [10.0 ** math.floor(math.log10(rough)) * factor for factor in (1, 2, 5, 10)]
    step = max(next(step for step in steps if step >= rough), whole)
    first = math.floor(values.min() / step)
    last = max(math.ceil(values.max() / step), first + 1)
    marks = [((n - first) / (last - first), f"{n * step:.6g}") for n in range(first, last + 1)]
    return (values / step - first) / (last - first), marks
