"""What stands round a plot: the heading above it, and the legend and the caption below."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from linkgraph.advice import option
from linkgraph.notes import log
from linkgraph.pictures.canvas import Canvas
from linkgraph.pictures.canvas.lettering import Lettering, balanced, wrapped
from linkgraph.pictures.legend import Key, Legend
from linkgraph.pictures.page import Presentation
from linkgraph.pictures.palette import INK, MUTED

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
            canvas.lettering(self._margin, heading_middle, self._heading, INK, "start")
        with canvas.group(class_="legend"):
            legend.paint(canvas, self._margin, legend_top)
        with canvas.group(class_="caption"):
            canvas.lettering(self._margin, caption_top + lines.height / 2, lines, MUTED, "start")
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

    def _heading_within(self, height: float) -> Lettering:
        size = self.em * (1.25 if self.is_narrow else 1.75)
        title = "" if self._presentation.bare else self.title
        for lines in (3, 2, 1):
            heading = balanced(title, size, self.plot_width, bold=True, most_lines=lines)
            if heading.height <= height:
                return heading
        return Lettering((), size)

    def _lines(self, caption: str) -> Lettering:
        return wrapped(caption, self.em, self.plot_width)

    def _spaced(self, height: float) -> float:
        return height + self._gap if height else 0
