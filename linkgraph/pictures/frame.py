"""What stands round a plot: the heading above it, and the legend and the caption below."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from linkgraph.messages import log, option
from linkgraph.pictures.canvas import Canvas, Value, is_right_to_left
from linkgraph.pictures.canvas.fonts import TextBlock, balanced, one_line, text_width, wrapped
from linkgraph.pictures.page import Presentation
from linkgraph.pictures.palette import INK, MUTED, RULE, is_pale
from linkgraph.pictures.scale import Scale
from linkgraph.pictures.symbols import CIRCLE, paint_symbol, reach_of

# The legend's lengths are in ems: multiples of the text's size.
_ROW = 1.45
_BETWEEN_KEYS = 1.3
_SWATCH_RADIUS = 0.45
_BEFORE_A_SWATCHS_NAME = 1.3
_SHORTEST_NAME, _LONGEST_NAME = 2, 22
_BAR_WIDTH, _BAR_HEIGHT = 15, 0.8
_SAMPLE_LINE = 2
_BETWEEN_SAMPLES = 0.7

EMS_ACROSS_A_ROOMY_PAGE = 105
_EMS_DOWN_A_ROOMY_PAGE = 20
_LARGE_TEXT = 16
_NARROW = 60
"""In ems: a column of a journal, where every line counts."""
_LOW = 12
"""In ems: a strip, in which the usual margins would leave no plot."""
# On a page of a stated height, the plot keeps the rest.
_MOST_FOR_THE_FRAME = 0.55
_MOST_FOR_THE_HEADING = 0.25


class Key(Protocol):
    def extent(self, em: float, room: float) -> tuple[float, float]:
        """Its width, which is at most `room`, and its height."""

    def paint(self, canvas: Canvas, left: float, middle: float, em: float, room: float) -> None: ...


@dataclass(frozen=True)
class Swatch:
    color: str
    name: str
    note: str = ""
    """What follows the name, and stays whole where that is cut."""
    symbol: str = CIRCLE

    def _text(self, em: float, room: float) -> str:
        for_text = room - _BEFORE_A_SWATCHS_NAME * em
        for_name = min(for_text - text_width(self.note, em), _LONGEST_NAME * em)
        name = one_line(self.name, em, max(for_name, _SHORTEST_NAME * em))
        return _fitted(name + self.note, em, for_text)

    def extent(self, em: float, room: float) -> tuple[float, float]:
        return _BEFORE_A_SWATCHS_NAME * em + text_width(self._text(em, room), em), _ROW * em

    def paint(self, canvas: Canvas, left: float, middle: float, em: float, room: float) -> None:
        radius = _SWATCH_RADIUS * em
        rim: dict[str, Value] = {"stroke": MUTED, "stroke_width": 0.06 * em}
        paint = {"fill": self.color, **(rim if is_pale(self.color) else {})}
        size = radius / reach_of(self.symbol) ** 0.5
        paint_symbol(canvas, self.symbol, complex(left + radius, middle), size, **paint)
        text = self._text(em, room)
        start = left + _BEFORE_A_SWATCHS_NAME * em
        if self.note and is_right_to_left(self.name) and text.endswith(self.note):
            # As one text, the note would come before the name.
            end = start + text_width(text, em)
            canvas.text(end, middle, self.note.strip(), size=em, anchor="end", color=INK)
            text = text.removesuffix(self.note)
        canvas.text(start, middle, text, size=em, color=INK)


@dataclass(frozen=True)
class LineSample:
    color: str
    width: float
    name: str
    dashes: str | None = None

    def extent(self, em: float, room: float) -> tuple[float, float]:
        return min((_SAMPLE_LINE + 0.4) * em + text_width(self.name, em), room), _ROW * em

    def paint(self, canvas: Canvas, left: float, middle: float, em: float, room: float) -> None:
        line = f"M{left:.2f} {middle:.2f}h{_SAMPLE_LINE * em:.2f}"
        canvas.path(line, stroke=self.color, stroke_width=self.width, stroke_dasharray=self.dashes)
        indent = (_SAMPLE_LINE + 0.4) * em
        name = _fitted(self.name, em, room - indent)
        canvas.text(left + indent, middle, name, size=em, color=INK)


@dataclass(frozen=True)
class KeyRow:
    """Keys that stay in one row. Those that do not fit it are left out."""

    keys: Sequence[Key]

    def _lefts(self, em: float, room: float) -> list[float]:
        """Where each key that fits begins, and where the next would."""
        lefts = [0.0]
        for key in self.keys:
            right = lefts[-1] + key.extent(em, room)[0]
            if right > room:
                break
            lefts.append(right + _BETWEEN_SAMPLES * em)
        return lefts

    def extent(self, em: float, room: float) -> tuple[float, float]:
        return self._lefts(em, room)[-1] - _BETWEEN_SAMPLES * em, _ROW * em

    def paint(self, canvas: Canvas, left: float, middle: float, em: float, room: float) -> None:
        for key, indent in zip(self.keys, self._lefts(em, room)[:-1], strict=False):
            key.paint(canvas, left + indent, middle, em, room)


@dataclass(frozen=True)
class DotSizes:
    name: str
    samples: Sequence[tuple[float, str]]
    """Radii and their values, from the largest down."""

    def _fitting(self, em: float, room: float) -> tuple[str, list[tuple[float, str]], float]:
        """The name, the samples that fit after it, and the width of them all."""
        name = _fitted(self.name, em, room / 2)
        samples = []
        width = text_width(name, em)
        for radius, value in self.samples:
            wider = width + em + 2 * radius + text_width(value, em)
            if wider <= room:
                samples.append((radius, value))
                width = wider
        return name, samples[::-1], width

    def extent(self, em: float, room: float) -> tuple[float, float]:
        _, _, width = self._fitting(em, room)
        largest_radius, _ = self.samples[0]
        return width, max(_ROW * em, 2 * largest_radius + 0.3 * em)

    def paint(self, canvas: Canvas, left: float, middle: float, em: float, room: float) -> None:
        name, samples, _ = self._fitting(em, room)
        canvas.text(left, middle, name, size=em, color=INK)
        x = left + text_width(name, em)
        for radius, value in samples:
            x += 0.7 * em + 2 * radius
            canvas.circle(x - radius, middle, radius, stroke=MUTED, stroke_width=0.07 * em)
            canvas.text(x + 0.3 * em, middle, value, size=em, color=INK)
            x += 0.3 * em + text_width(value, em)


@dataclass(frozen=True)
class ColorBar:
    name: str
    scale: Scale

    def _parts(self, em: float, room: float) -> tuple[str, float, float]:
        """The name, where the bar starts, and its width."""
        name = _fitted(self.name, em, 0.45 * room)
        indent = text_width(name, em) + 0.6 * em if name else 0
        return name, indent, min(_BAR_WIDTH * em, room - indent)

    def extent(self, em: float, room: float) -> tuple[float, float]:
        _, indent, width = self._parts(em, room)
        return indent + width, (_BAR_HEIGHT + _ROW + 0.4) * em

    def paint(self, canvas: Canvas, left: float, middle: float, em: float, room: float) -> None:
        name, indent, width = self._parts(em, room)
        left_end = left + indent
        top = middle - (_BAR_HEIGHT + 0.2) * em
        canvas.text(left, top + _BAR_HEIGHT * em / 2, name, size=em, color=INK)
        bar = left_end, top, width, _BAR_HEIGHT * em
        canvas.bitmap(*bar, self.scale.pixels(np.linspace(0, 1, 128)[None]))
        canvas.rectangle(*bar, stroke=RULE, stroke_width=0.05 * em)
        taken: list[tuple[float, float]] = []
        for share, value in self.scale.marks():
            length = text_width(value, em)
            start = min(max(share * width - length / 2, 0), width - length)
            is_clear = all(
                start > end + em / 2 or start + length < at - em / 2 for at, end in taken
            )
            if is_clear and start >= 0:
                taken.append((start, start + length))
                tick = f"M{left_end + share * width:.2f} {top + _BAR_HEIGHT * em:.2f}v{em / 4:.2f}"
                canvas.path(tick, stroke=MUTED, stroke_width=0.06 * em)
                canvas.text(left_end + start, middle + 0.7 * em, value, size=em, color=INK)


class Legend:
    """Keys in rows of at most `width`. Those past `most_height` are left out."""

    def __init__(self, keys: Sequence[Key], em: float, width: float, most_height: float) -> None:
        self._em = em
        self._width = width
        self._placed: list[tuple[Key, float, float]] = []
        self.height = 0.0
        for row in self._rows(keys):
            height = max(key.extent(em, width)[1] for key, _ in row)
            if self.height + height > most_height:
                break
            self._placed += [(key, x, self.height + height / 2) for key, x in row]
            self.height += height
        self.left_out = len(keys) - len(self._placed)

    def _rows(self, keys: Sequence[Key]) -> list[list[tuple[Key, float]]]:
        rows: list[list[tuple[Key, float]]] = []
        x = self._width
        for key in keys:
            width = key.extent(self._em, self._width)[0]
            if not rows or x + width > self._width:
                rows.append([])
                x = 0
            rows[-1].append((key, x))
            x += width + _BETWEEN_KEYS * self._em
        return rows

    def paint(self, canvas: Canvas, left: float, top: float) -> None:
        for key, x, middle in self._placed:
            key.paint(canvas, left + x, top + middle, self._em, self._width)


def _fitted(text: str, em: float, room: float) -> str:
    """A text that was measured to be just as wide as its room must fit, despite rounding."""
    return one_line(text, em, room + 1e-6)


@dataclass(frozen=True)
class Area:
    left: float
    top: float
    width: float
    height: float


class Frame:
    """`keys` and `caption` are the most that the picture will have to say.

    Where a page is too low for it all, the caption gives way, and then the legend.
    """

    def __init__(
        self,
        presentation: Presentation,
        usual_width: float,
        title: str,
        keys: Sequence[Key],
        caption: str,
    ) -> None:
        page = presentation.page
        self._presentation = presentation
        self.title = title if presentation.title is None else presentation.title
        # Larger text needs a larger page, unless the user set that too.
        growth = max(page.smallest_text / _LARGE_TEXT, 1)
        self.width = page.width or round(usual_width * growth)
        height = page.height or math.inf
        roomy = min(self.width / EMS_ACROSS_A_ROOMY_PAGE, height / _EMS_DOWN_A_ROOMY_PAGE)
        em = page.text_size(roomy)
        self.em = em
        self.is_narrow = self.width < _NARROW * em
        is_tight = self.is_narrow or presentation.bare or height < _LOW * em
        self._margin = em * (0.4 if is_tight else 1.6)
        self._gap = em * (0.4 if self.is_narrow else 0.9)
        self.plot_width = self.width - 2 * self._margin

        self._heading = self._heading_within(_MOST_FOR_THE_HEADING * height)
        self._top = self._margin + self._spaced(self._heading.height)
        room = _MOST_FOR_THE_FRAME * height - self._top - self._margin
        legend = Legend(keys, em, self.plot_width, room - self._gap)
        self._legend_room = math.inf if page.height is None else legend.height + 1e-6
        below = self._spaced(legend.height)
        captioned = below + self._spaced(self._lines(caption).height)
        self._has_caption = not presentation.bare and captioned <= room
        if self._has_caption:
            below = captioned
        self.plot_height: float | None = None
        """None if the plot may choose."""
        if page.height is not None:
            self.plot_height = page.height - self._top - below - self._margin

    def plot(self, usual_height: float) -> Area:
        return Area(self._margin, self._top, self.plot_width, self.plot_height or usual_height)

    def canvas(self, plot: Area, keys: Sequence[Key], caption: str) -> Canvas:
        """A canvas with all but the plot painted on it."""
        legend = Legend(keys, self.em, self.plot_width, self._legend_room)
        lines = self._lines(caption if self._has_caption else "")
        legend_top = plot.top + plot.height + self._gap
        caption_top = legend_top + self._spaced(legend.height)
        bottom = caption_top - self._gap + self._spaced(lines.height) + self._margin
        page = self._presentation.page
        canvas = Canvas(page, self.width, page.height or math.ceil(bottom), self.title)

        heading_middle = self._margin + self._heading.height / 2
        with canvas.group(class_="heading"):
            canvas.text_block(self._margin, heading_middle, self._heading, INK, "start")
        with canvas.group(class_="legend"):
            legend.paint(canvas, self._margin, legend_top)
        with canvas.group(class_="caption"):
            canvas.text_block(self._margin, caption_top + lines.height / 2, lines, MUTED, "start")
        wants_a_heading = self.title.strip() and not self._presentation.bare
        if wants_a_heading and not self._heading.lines:
            log.warning(f"the page has no room for the heading; raise {option('size')}")
        if legend.left_out:
            log.warning(
                f"the page has no room for %d of the legend's keys; raise {option('size')}",
                legend.left_out,
            )
        if not self._has_caption and not self._presentation.bare:
            log.warning("the page has no room for the caption, which is: %s", caption)
        return canvas

    def _heading_within(self, height: float) -> TextBlock:
        size = self.em * (1.25 if self.is_narrow else 1.75)
        title = "" if self._presentation.bare else self.title
        for lines in (3, 2, 1):
            heading = balanced(title, size, self.plot_width, bold=True, most_lines=lines)
            if heading.height <= height:
                return heading
        return TextBlock((), size)

    def _lines(self, caption: str) -> TextBlock:
        return wrapped(caption, self.em, self.plot_width)

    def _spaced(self, height: float) -> float:
        return height + self._gap if height else 0
