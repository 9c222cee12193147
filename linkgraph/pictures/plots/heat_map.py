"""A matrix as a heat map."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from linkgraph.algorithms.matrices import Cells, Matrix
from linkgraph.graph import Floats, Ints
from linkgraph.pictures.canvas import Canvas, Pixels
from linkgraph.pictures.canvas.fonts import LINE_HEIGHT, one_line, text_width
from linkgraph.pictures.frame import Area, ColorBar, Frame, Key, Swatch
from linkgraph.pictures.page import Presentation
from linkgraph.pictures.palette import BLUES, INK, RULE, ink_on
from linkgraph.pictures.scale import Scale, color_of, number_text
from linkgraph.text import counted

Blocks: TypeAlias = Sequence[tuple[int, str]]
"""Where each community starts, and its name."""
_Ticks: TypeAlias = list[tuple[float, str]]
"""Rows or columns, counted from 0, and their names."""

_NARROWEST = 560
_WIDEST = 1300
_USUAL_CELL = 48
_MOST_PIXELS = 600
_MOST_FOR_LABELS = 0.27
_MOST_NUMBERED = 40
_TALLEST = 1.3
_NO_PATH = "#d4d4d4"
_BLOCK = "#e4831e"
# The least value that is not zero must not pass for white.
_RAMP = ("#e3eef9", *BLUES[1:])


class _Axis(NamedTuple):
    """The rows or the columns."""

    labels: list[str]
    spans: list[tuple[int, int, str]]
    """Where each community starts and ends, and its name."""

    @property
    def binned(self) -> int:
        """How many of them a dot stands for."""
        return math.ceil(len(self.labels) / _MOST_PIXELS)


def heat_map(matrix: Matrix, blocks: Blocks, presentation: Presentation) -> Canvas:
    cells, rows, columns = _shown(matrix, blocks)
    height, width = len(rows.labels), len(columns.labels)
    values = _binned(cells, rows.binned, columns.binned)
    finite = values[np.isfinite(values)]
    scale = Scale.of(finite, _RAMP, from_zero=True)
    if not scale.has_signs and scale.high > 0:
        scale = replace(scale, low=float(finite[finite > 0].min()))  # Zero is white, off the scale.
    keys, meaning = _explained(values, scale, matrix.infinity)
    size = f"{counted(height, matrix.noun)}, from row to column."
    if columns is not rows:
        size = f"{counted(height, 'row')} by {counted(width, 'column')}."
    caption = [size, meaning, *matrix.method]
    if rows.binned * columns.binned > 1:
        dot = f"{rows.binned} by {columns.binned}"
        caption.append(f"Each dot shows the value of greatest size in {dot} cells.")
    if len(blocks) > 1:
        caption.append(f"Orange {'squares' if columns is rows else 'boxes'} mark the communities.")

    usual_width = min(max(width * _USUAL_CELL + 160, _NARROWEST), _WIDEST)
    longest_note = f"Named: {height:,} of {height:,} communities." * (1 if columns is rows else 2)
    frame = Frame(presentation, usual_width, matrix.title, keys, " ".join([*caption, longest_note]))
    em, across = frame.em, frame.plot_width
    down = frame.plot_height or across * (_TALLEST if height > width else 1)
    if columns is rows:
        across = down = min(across, down)
    most_beside, most_above = _MOST_FOR_LABELS * across, _MOST_FOR_LABELS * down
    nouns = (matrix.noun, matrix.noun) if columns is rows else ("row", "column")
    stubs, note = _ticks(rows, nouns[0], down - most_above - em / 2, em, most_beside)
    heads, other_note = _ticks(columns, nouns[1], across - most_beside - em / 2, em, most_above)
    beside, above = (
        max((text_width(text, em) for _, text in ticks), default=0) + em / 2
        for ticks in (stubs, heads)
    )
    is_upright = columns is rows and above < (across - most_beside - em / 2) / width
    if is_upright:
        above = LINE_HEIGHT * em + em / 4
    # A cell is square, unless that would make it smaller than a line of text.
    widest = (frame.plot_width - beside) / width
    tallest = ((frame.plot_height or max(down, across)) - above) / height
    side = min(widest, tallest)
    if columns is not rows:
        side = max(side, 1.5 * LINE_HEIGHT * em)
    wide, tall = min(widest, side) * width, min(tallest, side) * height

    plot = frame.plot(above + tall)
    notes = dict.fromkeys(filter(None, [note, other_note]))
    canvas = frame.canvas(plot, keys, " ".join([*caption, *notes]))
    area = Area(plot.left + (frame.plot_width + beside - wide) / 2, plot.top + above, wide, tall)
    pixels = _colored(values, scale)
    canvas.bitmap(area.left, area.top, wide, tall, pixels)
    for middle, text in _along(stubs, height, tall, em):
        canvas.text(area.left - 0.4 * em, area.top + middle, text, size=em, anchor="end", color=INK)
    for middle, text in _along(heads, width, wide, em):
        x = area.left + middle
        if is_upright:
            canvas.text(x, area.top - 0.8 * em, text, size=em, anchor="middle", color=INK)
        else:
            canvas.text(x, area.top - 0.4 * em, text, size=em, color=INK, rotated=True)
    if max(height, width) <= _MOST_NUMBERED:
        _number_cells(canvas, values, pixels, area, em)
    canvas.rectangle(area.left, area.top, wide, tall, stroke=RULE, stroke_width=em / 14)
    if len(blocks) > 1:
        _mark_communities(canvas, rows, columns, area, em)
    return canvas


def _shown(matrix: Matrix, blocks: Blocks) -> tuple[Cells, _Axis, _Axis]:
    """With one mode, the rows are the columns."""

    def axis(places: Ints) -> _Axis:
        starts = np.searchsorted(places, [start for start, _ in blocks]).tolist()
        ends = [*starts[1:], len(places)]
        spans = [
            (start, end, name) for start, end, (_, name) in zip(starts, ends, blocks, strict=False)
        ]
        return _Axis([matrix.labels[at] for at in places.tolist()], spans)

    if matrix.is_column is None:
        both = axis(np.arange(len(matrix.labels)))
        return matrix.cells, both, both
    rows, columns = np.flatnonzero(~matrix.is_column), np.flatnonzero(matrix.is_column)
    return matrix.cells[rows][:, columns], axis(rows), axis(columns)


def _binned(cells: Cells, tall: int, wide: int) -> Floats:
    """The cell of greatest size in each block of so many; infinity if all are."""
    shape = math.ceil(cells.shape[0] / tall), math.ceil(cells.shape[1] / wide)
    high = np.full(shape, -np.inf)
    low = np.zeros(shape)
    if isinstance(cells, np.ndarray):
        starts = np.arange(0, cells.shape[1], wide)
        for place, start in enumerate(range(0, len(cells), tall)):
            rows = np.clip(cells[start : start + tall], -1e308, np.inf)
            rows = np.where(rows == np.inf, -np.inf, np.minimum(rows, 1e308)).astype(np.float64)
            high[place] = np.maximum.reduceat(rows.max(axis=0), starts)
            low[place] = np.minimum.reduceat(np.nan_to_num(rows, neginf=0).min(axis=0), starts)
    else:
        stored = cells.tocoo()
        high = np.zeros(shape)
        np.maximum.at(high, (stored.row // tall, stored.col // wide), stored.data)
        np.minimum.at(low, (stored.row // tall, stored.col // wide), stored.data)
    greatest = np.where(-low > high, low, high)
    has_no_path = high == -np.inf
    return np.where(has_no_path, np.inf, greatest)


def _explained(values: Floats, scale: Scale, infinity: str) -> tuple[list[Key], str]:
    """The legend, and a sentence on the colours."""
    distinct = np.unique(values[np.isfinite(values) & (values != 0)])
    keys: list[Key] = []
    meaning = "White is 0."
    if len(distinct) == 1:
        color = color_of(scale.pixels(scale.shares(distinct)))
        keys.append(Swatch(color, number_text(distinct[0])))
    elif len(distinct):
        keys.append(ColorBar(f"{scale.name.capitalize()} scale", scale))
        if not scale.has_signs and (values == 0).any():
            keys.append(Swatch("#ffffff", "0"))
        signs = ", blue is positive and red negative" if scale.has_signs else ""
        meaning = f"The colour scale is {scale.name}; white is 0{signs}."
    if np.isposinf(values).any():
        keys.append(Swatch(_NO_PATH, infinity))
    return keys, meaning


def _colored(values: Floats, scale: Scale) -> Pixels:
    has_no_path = np.isposinf(values)
    pixels = scale.pixels(scale.shares(np.where(has_no_path, 0, values)))
    pixels[values == 0] = 255
    pixels[has_no_path] = list(bytes.fromhex(_NO_PATH[1:]))
    return pixels


def _ticks(axis: _Axis, noun: str, length: float, em: float, room: float) -> tuple[_Ticks, str]:
    """Every label if all fit along `length`; else the communities' names, or a sample of the
    labels. With them comes a sentence on what is left unnamed.
    """

    def fitted(text: str) -> str:
        return one_line(text, em, room)

    labels, count = axis.labels, len(axis.labels)
    gap = LINE_HEIGHT * em * count / length  # A line of text, in rows.
    if gap <= 1:
        return list(enumerate(map(fitted, labels))), ""
    # The ticks at the ends are moved inwards by up to half a line.
    first = (gap - 1) / 2
    last = count - (gap + 1) / 2
    if len(axis.spans) < 2:
        step = int(np.ceil(gap + first))
        rows = [row for row in range(0, count, step) if row <= last]
        note = f"Named: {len(rows):,} of {count:,} {noun}s."
        return [(row, fitted(labels[row])) for row in rows], note
    ticks: _Ticks = []
    for start, end, name in sorted(axis.spans, key=lambda span: span[0] - span[1]):
        middle = min(max((start + end - 1) / 2, first), last)
        if end > start and all(abs(middle - other) >= gap for other, _ in ticks):
            ticks.append((middle, fitted(name)))
    return ticks, f"Named: {len(ticks):,} of {len(axis.spans):,} communities."


def _along(ticks: _Ticks, count: int, length: float, em: float) -> _Ticks:
    """How far along its side each stands. On a fine map, the first and last would hang over."""
    half_a_line = 0.63 * em
    middles = (((place + 0.5) * length / count, text) for place, text in ticks)
    return [(min(max(middle, half_a_line), length - half_a_line), text) for middle, text in middles]


def _mark_communities(canvas: Canvas, rows: _Axis, columns: _Axis, area: Area, em: float) -> None:
    tall, wide = area.height / len(rows.labels), area.width / len(columns.labels)
    for (top, bottom, _), (left, right, _) in zip(rows.spans, columns.spans, strict=True):
        size = (right - left) * wide, (bottom - top) * tall
        if min(size) > em / 4:
            corner = area.left + left * wide, area.top + top * tall
            canvas.rectangle(*corner, *size, stroke=_BLOCK, stroke_width=em / 8)


def _number_cells(canvas: Canvas, values: Floats, pixels: Pixels, area: Area, em: float) -> None:
    """Print every value that is not 0, or none if any is too long for its cell."""
    tall, wide = area.height / values.shape[0], area.width / values.shape[1]
    places = np.argwhere((values != 0) & (np.abs(values) < 1e308)).tolist()
    texts = [number_text(values[row, column], digits=3) for row, column in places]
    widest = max([LINE_HEIGHT, *(text_width(text, 1) for text in texts)])
    size = min(0.9 * wide / widest, 0.9 * tall / LINE_HEIGHT, 1.3 * em)
    if size < canvas.page.smallest_text:
        return
    for (row, column), text in zip(places, texts, strict=True):
        x, y = area.left + (column + 0.5) * wide, area.top + (row + 0.5) * tall
        ink = ink_on(color_of(pixels[row, column]))
        canvas.text(x, y, text, size=size, anchor="middle", color=ink)
