"""What a picture is made of. The origin is at the top left, and y runs down."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

Anchor: TypeAlias = Literal["start", "middle", "end"]
Pixels: TypeAlias = NDArray[np.uint8]

_FONTS = Path(__file__).parents[1] / "fonts"
_MEASURING_SIZE = 2048  # The font's own units, so that no width is rounded.
_HALF_DIGIT_HEIGHT = 0.35


@cache
def font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    path = _FONTS / f"LiberationSans-{'Bold' if bold else 'Regular'}.ttf"
    # The basic layout is in every build of Pillow, so every machine draws the same.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def text_width(text: str, size: float, bold: bool = False) -> float:
    """How wide `text` is drawn, in the unit of `size`.

    >>> round(text_width("100", 12))
    20
    """
    return font(_MEASURING_SIZE, bold).getlength(text) * size / _MEASURING_SIZE


@dataclass(frozen=True, slots=True)
class Paint:
    """Colours are CSS names or ``#rrggbb``; None leaves that part undrawn."""

    fill: str | None
    stroke: str | None
    stroke_width: float


@dataclass(frozen=True, slots=True)
class Rectangle:
    x: float
    y: float
    width: float
    height: float
    paint: Paint


@dataclass(frozen=True, slots=True)
class Circle:
    x: float
    y: float
    radius: float
    paint: Paint


@dataclass(frozen=True, slots=True)
class Polyline:
    points: NDArray[np.float64]
    closed: bool
    paint: Paint


@dataclass(frozen=True, slots=True)
class Text:
    x: float
    y: float
    text: str
    size: float
    anchor: Anchor
    bold: bool
    color: str
    rotated: bool

    @property
    def drop(self) -> float:
        """How far the baseline lies below `y`."""
        return _HALF_DIGIT_HEIGHT * self.size

    @property
    def share_before(self) -> float:
        """How much of the text lies before `x`."""
        return {"start": 0, "middle": 0.5, "end": 1}[self.anchor]


@dataclass(frozen=True, slots=True)
class Bitmap:
    x: float
    y: float
    width: float
    height: float
    pixels: Pixels


Shape: TypeAlias = Rectangle | Circle | Polyline | Text | Bitmap


@dataclass
class Drawing:
    """Shapes in the order they are painted."""

    width: float
    height: float
    background: str = "white"
    title: str = ""
    shapes: list[Shape] = field(default_factory=list, init=False, repr=False)
    pauses: list[tuple[int, float]] = field(default_factory=list, init=False, repr=False)
    """For an animation: after how many shapes it waits, and for how many seconds."""


def number(value: float) -> str:
    """
    >>> number(12.0), number(2 / 3)
    ('12', '0.667')
    """
    return f"{value:.3f}".rstrip("0").rstrip(".")
