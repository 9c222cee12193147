"""The canvas of a puzzle, which is drawn at one size and then scaled to its page."""

import math
from dataclasses import replace

import numpy as np

from linkgraph.files import StrPath
from linkgraph.graph import Ints
from linkgraph.messages import log, option
from linkgraph.pictures.canvas import Canvas, Pixels, saving
from linkgraph.pictures.page import Page
from linkgraph.text import counted

_PNG_WIDTH = 1600
_TALLEST_PNG = 3200

# The shades of boards and squares.
_LOW = (255, 244, 196)
_MIDDLE = (168, 220, 196)
_HIGH = (112, 164, 224)
_RAMP = np.r_[np.linspace(_LOW, _MIDDLE, 128), np.linspace(_MIDDLE, _HIGH, 128)].astype(np.uint8)
_LONGEST_BITMAP_SIDE = 2048


class Sheet(Canvas):
    """A page of no stated size is large enough for text with `least_room`, and as a PNG it is
    `png_width` pixels wide.
    """

    def __init__(
        self,
        page: Page,
        width: float,
        height: float,
        title: str,
        least_room: float | None = None,
        png_width: float | None = None,
    ) -> None:
        if page.width is not None:
            scale = page.width / width
            if page.height is not None:
                scale = min(scale, page.height / height)
        else:
            scale = max(page.smallest_text / (least_room or page.smallest_text), 1)
        if page.dpi is None:
            pixels = png_width or min(_PNG_WIDTH, _TALLEST_PNG * width / height)
            page = replace(page, dpi=72 * pixels / (width * scale * page.points_per_unit))
        super().__init__(page, width, height, title, scale)
        self._left_out = 0

    def legible(self, size: float, room: float) -> float | None:
        """`size`, raised to the page's smallest text; None if that is larger than `room`."""
        least = self.page.smallest_text / self.scale
        return max(size, least) if least <= room * (1 + 1e-9) else None

    def mark(
        self,
        x: float,
        y: float,
        text: str,
        *,
        size: float,
        room: float,
        color: str,
        bold: bool = False,
    ) -> None:
        """A short centred text, or a gap where it would be too small to read."""
        fitting = self.legible(size, room)
        if fitting is None:
            self._left_out += 1
        else:
            self.text(x, y, text, size=fitting, anchor="middle", bold=bold, color=color)

    def save(self, path: StrPath) -> None:
        if self._left_out:
            log.warning(
                "left out: %s, for want of room at %.3g %s; "
                f"raise {option('size')}, or lower {option('font_size')}",
                counted(self._left_out, "label"),
                self.page.smallest_text,
                self.page.unit,
            )
        saving.save(self, path)


def shaded(numbers: Ints) -> Pixels:
    """A pixel for each of the numbers 1 to n, from yellow to blue. Of very many, a sample."""
    down, across = (math.ceil(side / _LONGEST_BITMAP_SIDE) for side in numbers.shape)
    levels = (numbers[::down, ::across] - 1) * (255 / max(1, numbers.size - 1))
    pixels: Pixels = _RAMP[levels.astype(np.uint8)]
    return pixels
