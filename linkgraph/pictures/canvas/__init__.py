"""A small drawing surface for grid-like pictures, saved as SVG, PNG or PDF."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from linkgraph.errors import InputError
from linkgraph.files import StrPath, replacing
from linkgraph.pictures.canvas.pdf import pdf_bytes
from linkgraph.pictures.canvas.png import png_bytes
from linkgraph.pictures.canvas.shapes import (
    Anchor,
    Bitmap,
    Circle,
    Drawing,
    Paint,
    Pixels,
    Polyline,
    Rectangle,
    Text,
    text_width,
)
from linkgraph.pictures.canvas.svg import svg_bytes
from linkgraph.text import printable

__all__ = ["Canvas", "text_width"]

_PNG_WIDTH = 1600
_PNG_MAX_HEIGHT = 3200


class Canvas(Drawing):
    """``Canvas(width, height, background="white", title="")``, in SVG pixels and PDF points.

    The origin is at the top left. Colours are CSS names or ``#rrggbb``.
    """

    def rectangle(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        fill: str | None = None,
        stroke: str | None = None,
        stroke_width: float = 1,
    ) -> None:
        self.shapes.append(Rectangle(x, y, width, height, Paint(fill, stroke, stroke_width)))

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        fill: str | None = None,
        stroke: str | None = None,
        stroke_width: float = 1,
    ) -> None:
        self.shapes.append(Circle(x, y, radius, Paint(fill, stroke, stroke_width)))

    def polyline(
        self,
        points: ArrayLike,
        *,
        stroke: str | None = "black",
        stroke_width: float = 1,
        closed: bool = False,
        fill: str | None = None,
    ) -> None:
        """A line through (x, y) points, with round ends and corners."""
        corners = np.asarray(points, np.float64).reshape(-1, 2)
        if len(corners) > 1:
            self.shapes.append(Polyline(corners, closed, Paint(fill, stroke, stroke_width)))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        size: float = 12,
        anchor: Anchor = "start",
        bold: bool = False,
        color: str = "black",
        rotated: bool = False,
    ) -> None:
        """One line whose digits are centred on `y`; `rotated` turns it about (x, y) to read up."""
        if text.strip():
            self.shapes.append(Text(x, y, printable(text), size, anchor, bold, color, rotated))

    def bitmap(self, x: float, y: float, width: float, height: float, pixels: Pixels) -> None:
        """Stretch a (rows, columns, 3) RGB or (rows, columns, 4) RGBA array, keeping it crisp."""
        if pixels.size:
            self.shapes.append(Bitmap(x, y, width, height, np.asarray(pixels, np.uint8)))

    def pause(self, seconds: float) -> None:
        """Make an SVG wait before it shows what is drawn next, and start over at the end.

        A PNG, a PDF and a viewer that cannot animate show everything at once.
        """
        self.pauses.append((len(self.shapes), seconds))

    def save(
        self, path: StrPath, *, size: tuple[int, int] | None = None, dpi: float | None = None
    ) -> None:
        """Write the format that the suffix names.

        A PNG is scaled to fit within `size` (width, height) pixels, and records `dpi`.
        """
        suffix = Path(path).name.lower().rpartition(".")[2]
        if suffix == "svg":
            data = svg_bytes(self)
        elif suffix == "pdf":
            data = pdf_bytes(self)
        elif suffix == "png":
            width, height = size or (_PNG_WIDTH, _PNG_MAX_HEIGHT)
            data = png_bytes(self, min(width / self.width, height / self.height), dpi)
        else:
            raise InputError(f"cannot write {path}: its name must end in .svg .png .pdf")
        with replacing(path) as file:
            file.write(data)
