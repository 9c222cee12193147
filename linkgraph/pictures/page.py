"""The page that a picture goes on: its size, its resolution and its smallest text."""

import math
import re
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal, TypeAlias

from linkgraph.errors import InputError, LimitError
from linkgraph.messages import option

Size: TypeAlias = str | float | tuple[float, float]
"""As ``--size`` takes it, or in pixels."""

_POINTS_IN = {"pt": 1.0, "in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4}
_SIDE = r"(\d+(?:\.\d*)?|\.\d+) ?(px|pt|in|cm|mm)?"
_SIZE = re.compile(rf"{_SIDE}(?: ?[x×,] ?{_SIDE})?")
_SCREEN_DPI, _PRINT_DPI = 96, 300
# A PNG of no stated size is twice as fine as a screen, to stay sharp on a slide.
_SLIDE_DPI = 192
_SMALLEST_PIXELS, _SMALLEST_POINTS = 11.0, 7.0
# The room for one short label, in heights of its text.
_LEAST_WIDTH, _LEAST_HEIGHT = 8, 4
_FEWEST_PIXELS = 50
_MOST_PIXELS = 100_000_000
_LONGEST_PNG_SIDE = 32_000
_MOST_DPI = 10_000
_LONGEST_SIDE = 1_000_000


@dataclass(frozen=True)
class Page:
    """Lengths are in `unit`. The picture chooses a side that is None."""

    width: float | None = None
    height: float | None = None
    unit: Literal["px", "pt"] = "px"
    dpi: float | None = None
    """None if neither a size nor a resolution was asked for."""
    smallest_text: float = _SMALLEST_PIXELS
    is_text_chosen: bool = False
    """Whether the user gave the size of the text, which then does not grow on a roomy page."""

    @property
    def points_per_unit(self) -> float:
        return 1 if self.unit == "pt" else 72 / _SCREEN_DPI

    @property
    def pixels_per_unit(self) -> float:
        return self.points_per_unit * (self.dpi or _SLIDE_DPI) / 72

    def text_size(self, roomy: float) -> float:
        """The size of ordinary text, which grows to `roomy` unless the user chose it."""
        return self.smallest_text if self.is_text_chosen else max(self.smallest_text, roomy)

    def check_png(self, width: float | None = None, height: float | None = None) -> None:
        """Refuse a PNG past the limits. A side that is not known yet counts as a short one."""
        width = width or self.width or 0
        height = height or self.height or width / 4
        across, down = width * self.pixels_per_unit, height * self.pixels_per_unit
        if across * down > _MOST_PIXELS or max(across, down) > _LONGEST_PNG_SIDE:
            raise LimitError(
                "a PNG may have 100 million pixels, and 32,000 on a side; "
                f"lower {option('size')} or {option('dpi')}, or write SVG or PDF"
            )
        if self.width and across < _FEWEST_PIXELS:
            raise InputError(
                f"the PNG would be {across:.0f} pixels wide; "
                f"raise {option('dpi')} or {option('size')}"
            )


@dataclass(frozen=True)
class Presentation:
    """What the user asked of any picture that has a heading and a caption."""

    page: Page = field(default_factory=Page)
    title: str | None = None
    """In place of the picture's own."""
    bare: bool = False


def page_of(
    size: Size | None = None, dpi: float | None = None, font_size: float | None = None
) -> Page:
    """The page that ``--size``, ``--dpi`` and ``--font-size`` ask for.

    >>> page = page_of("2x1in")
    >>> page.width, page.height, page.unit, page.smallest_text
    (144.0, 72.0, 'pt', 7.0)
    """
    _check_range(option("dpi"), dpi, 1, _MOST_DPI)
    _check_range(option("font_size"), font_size, 1, 1000)
    sides, unit = ([], "px") if size is None else _parsed(size)
    for side in sides:
        _check_range(f"each side of {option('size')}", side, 0, _LONGEST_SIDE)

    smallest = _SMALLEST_POINTS
    is_printed = unit != "px" or bool(sides and dpi)
    if unit != "px":
        sides = [side * _POINTS_IN[unit] for side in sides]
        dpi = dpi or _PRINT_DPI
    elif sides and dpi:
        # So many pixels at so many to the inch are a length.
        sides = [side * 72 / dpi for side in sides]
        smallest = max(_SMALLEST_POINTS, _SMALLEST_PIXELS * 72 / dpi)
    elif sides:
        dpi = _SCREEN_DPI
    width = sides[0] if sides else None
    height = sides[1] if len(sides) > 1 else None
    if is_printed:
        page = Page(width, height, "pt", dpi, font_size or smallest, font_size is not None)
    else:
        smallest = font_size * _SCREEN_DPI / 72 if font_size else _SMALLEST_PIXELS
        page = Page(width, height, "px", dpi, smallest, font_size is not None)
    _check_room(page, size)
    return page


def _parsed(size: Size) -> tuple[list[float], str]:
    """One side or two, and their unit."""
    if isinstance(size, str):
        match = _SIZE.fullmatch(size.lower().strip())
        if match is not None:
            width, width_unit, height, height_unit = match.groups()
            units = {width_unit, height_unit} - {None}
            if len(units) <= 1:
                sides = [float(side) for side in (width, height) if side]
                return sides, units.pop() if units else "px"
    elif isinstance(size, Real):
        return [float(size)], "px"
    elif isinstance(size, tuple | list) and len(size) == 2:
        return list(size), "px"
    raise InputError(
        f"cannot read {option('size')} {size!r}; write 1600, 1600x900, 8.5cm or 16x9cm"
    )


def _check_range(what: str, value: float | None, least: float, most: float) -> None:
    is_in_range = isinstance(value, Real) and least <= value <= most
    if value is not None and not is_in_range:
        raise InputError(f"{what} must be a number from {least:,} to {most:,}, not {value!r}")


def _check_room(page: Page, size: Size | None) -> None:
    width = math.inf if page.width is None else page.width
    height = math.inf if page.height is None else page.height
    if width >= _LEAST_WIDTH * page.smallest_text and height >= _LEAST_HEIGHT * page.smallest_text:
        return
    advice = f"raise it, or lower {option('font_size')}"
    if page.unit == "px" and width < _FEWEST_PIXELS:
        advice = f"it would be pixels, so add a unit, as in {width:g}cm"
    text = f"{page.smallest_text:.3g} {page.unit}"
    raise InputError(f"{option('size', size)} is too small for one label of {text}; {advice}")
