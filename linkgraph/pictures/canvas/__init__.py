"""The surface that every picture is painted on: an SVG document, built a shape at a time."""

import base64
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias
from unicodedata import bidirectional

import numpy as np
from lxml import etree
from numpy.typing import ArrayLike, NDArray

from linkgraph.messages import log
from linkgraph.pictures.canvas.fonts import (
    FAMILY,
    LINE_HEIGHT,
    TextBlock,
    missing_characters,
    own_font,
    runs,
)
from linkgraph.pictures.page import Page
from linkgraph.text import counted, printable, shorten

Anchor: TypeAlias = Literal["start", "middle", "end"]
Value: TypeAlias = str | float | None

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_HALF_DIGIT_HEIGHT = 0.35
_RIGHT_TO_LEFT, _BACK_AGAIN = "\u202b", "\u202c"

Pixels: TypeAlias = NDArray[np.uint8]


class Canvas:
    """The origin is at the top left, and y runs down. Keywords are SVG's attributes.

    A drawing of `width` by `height` lies in the middle of its page, and is enlarged by `scale`.
    """

    def __init__(
        self, page: Page, width: float, height: float, title: str, scale: float = 1
    ) -> None:
        self.page = page
        self.width = width
        self.height = height
        self.scale = scale
        self.page_width = page.width or width * scale
        self.page_height = page.height or height * scale
        self.uses_installed_fonts = False
        self._characters: dict[bool, set[str]] = {}
        self._unshowable: list[str] = []

        across, down = self.page_width / scale, self.page_height / scale
        left = (width - across) / 2
        top = (height - down) / 2
        unit = page.unit.removeprefix("px")
        namespaces = {None: _SVG, "xlink": _XLINK}
        self._root = etree.Element(f"{{{_SVG}}}svg", nsmap=namespaces)  # type: ignore[arg-type]
        self._root.set("width", number(self.page_width, 3) + unit)
        self._root.set("height", number(self.page_height, 3) + unit)
        self._root.set("viewBox", " ".join(number(n, 3) for n in (left, top, across, down)))
        self._root.set("font-family", f"'{FAMILY}', Arial, Helvetica, sans-serif")
        self._root.set("fill", "none")
        self._parent = self._root
        if title:
            self._add("title").text = printable(shorten(title, 200))
        self._style = self._add("style")
        self.rectangle(left, top, across, down, fill="white")

    @contextmanager
    def group(self, *, tooltip: str = "", url: str | None = None, **paint: Value) -> Iterator[None]:
        """What is drawn within shares the paint, the tooltip and the link."""
        outer = self._parent
        self._parent = self._add("g", **paint)
        if tooltip:
            self._add("title").text = printable(tooltip)
        if url is not None and url.startswith(("http://", "https://")):
            self._parent = self._add("a")
            self._parent.set(f"{{{_XLINK}}}href", printable(url))
        try:
            yield
        finally:
            self._parent = outer

    def rectangle(self, x: float, y: float, width: float, height: float, **paint: Value) -> None:
        self._add("rect", x=x, y=y, width=width, height=height, **paint)

    def circle(self, x: float, y: float, radius: float, **paint: Value) -> None:
        self._add("circle", cx=x, cy=y, r=radius, **paint)

    def path(self, steps: str, **paint: Value) -> None:
        if steps:
            self._add("path", d=steps, **paint)

    def polyline(self, points: ArrayLike, *, closed: bool = False, **paint: Value) -> None:
        """A line through (x, y) points, with round ends and corners."""
        corners = np.asarray(points, np.float64).reshape(-1, 2)
        if len(corners) > 1:
            self._add(
                "polygon" if closed else "polyline",
                points=" ".join(f"{number(x)},{number(y)}" for x, y in corners.tolist()),
                stroke_linejoin="round",
                stroke_linecap="round",
                **paint,
            )

    def bitmap(self, x: float, y: float, width: float, height: float, pixels: Pixels) -> None:
        """Stretch a (rows, columns, 3) RGB or (rows, columns, 4) RGBA array, keeping it crisp."""
        if pixels.size:
            image = self._add("image", x=x, y=y, width=width, height=height)
            image.set("preserveAspectRatio", "none")
            # Browsers read the style; editors and converters read the attribute.
            image.set("image-rendering", "optimizeSpeed")
            image.set("style", "image-rendering:pixelated")
            image.set(f"{{{_XLINK}}}href", _data_url(np.asarray(pixels, np.uint8)))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        size: float,
        anchor: Anchor = "start",
        bold: bool = False,
        color: str = "black",
        rotated: bool = False,
    ) -> None:
        """One line whose digits are centred on `y`; `rotated` turns it about (x, y) to read up."""
        text = printable(text)
        if not text.strip():
            return
        element = self._add(
            "text",
            x=x,
            y=y + _HALF_DIGIT_HEIGHT * size,
            font_size=number(size, 3),
            font_weight="bold" if bold else None,
            text_anchor=None if anchor == "start" else anchor,
            fill=color,
            transform=f"rotate(-90 {number(x)} {number(y)})" if rotated else None,
        )
        self._write(element, _with_its_direction(text), bold)
        if missing_characters(text):
            self._unshowable.append(text)

    def text_block(
        self, x: float, y: float, block: TextBlock, color: str, anchor: Anchor = "middle"
    ) -> None:
        """Lines whose middle is at `y`."""
        size, bold = block.size, block.bold
        top = y - block.height / 2
        for row, line in enumerate(block.lines):
            middle = top + (row + 0.5) * size * LINE_HEIGHT
            self.text(x, middle, line, size=size, anchor=anchor, bold=bold, color=color)

    @contextmanager
    def appearing(self, after: float, duration: float) -> Iterator[None]:
        """An animation, which starts over after `duration` seconds, shows this only later on.

        A PNG, a PDF and a viewer that cannot animate show everything at once.
        """
        if not after:
            yield
            return
        with self.group():
            self._add(
                "animate",
                attributeName="visibility",
                values="hidden;visible",
                keyTimes=f"0;{number(after / duration, 3)}",
                calcMode="discrete",
                dur=f"{number(duration)}s",
                repeatCount="indefinite",
            )
            yield

    def recolor(self, change: Callable[[str], str]) -> None:
        """Change the colour of every shape and text so far."""
        for element in self._root.iter():
            for name in ("fill", "stroke"):
                if (color := element.get(name, "")).startswith("#"):
                    element.set(name, change(color))

    def svg(self) -> str:
        """The document, with as much of our font as it needs."""
        faces = [_font_face(used, bold=bold) for bold, used in sorted(self._characters.items())]
        self._style.text = "".join(faces)
        if self._unshowable:
            first = self._unshowable[0]
            log.warning(
                "no installed font can show %s, such as %r with U+%04X; "
                "install a font that has it, such as one of the Noto fonts",
                counted(len(self._unshowable), "label"),
                first,
                ord(missing_characters(first)[0]),
            )
            self._unshowable = []
        return etree.tostring(self._root, encoding="unicode") + "\n"

    def _add(self, tag: str, **attributes: Value) -> etree._Element:
        written = {
            name.strip("_").replace("_", "-"): value if isinstance(value, str) else number(value)
            for name, value in attributes.items()
            if value is not None
        }
        element = etree.SubElement(self._parent, f"{{{_SVG}}}{tag}", written)
        if self._parent is self._root:
            element.tail = "\n"
        return element

    def _write(self, element: etree._Element, text: str, bold: bool) -> None:
        self._characters.setdefault(bold, set()).update(text)
        parts = runs(text, bold)
        for font, run in parts:
            holder = element if len(parts) == 1 else etree.SubElement(element, f"{{{_SVG}}}tspan")
            holder.text = run
            if font.family != FAMILY:
                holder.set("font-family", f"'{font.family}', sans-serif")
                self.uses_installed_fonts = True


def _font_face(characters: set[str], *, bold: bool) -> str:
    weight = "bold" if bold else "normal"
    font = base64.b64encode(own_font(bold).subset(characters)).decode()
    return (
        f"@font-face{{font-family:'{FAMILY}';font-weight:{weight};"
        f"src:url(data:font/ttf;base64,{font})}}"
    )


def _with_its_direction(text: str) -> str:
    """A line starts from the left, which misplaces the digits and signs of Hebrew or Arabic."""
    if not is_right_to_left(text):
        return text
    is_mixed = not set(map(bidirectional, text)) <= {"R", "AL", "WS", "NSM"}
    return f"{_RIGHT_TO_LEFT}{text}{_BACK_AGAIN}" if is_mixed else text


def is_right_to_left(text: str) -> bool:
    """By its first letter."""
    for kind in map(bidirectional, text):
        if kind in ("L", "R", "AL"):
            return kind != "L"
    return False


def number(value: float, decimals: int = 2) -> str:
    """
    >>> number(12.0), number(2 / 3)
    ('12', '0.67')
    """
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def _data_url(pixels: Pixels) -> str:
    from PIL import Image

    image = Image.fromarray(pixels)
    file = io.BytesIO()
    counts = image.getcolors(256)
    if counts:
        # With a palette, a maze of two colours takes one bit a cell.
        colors = np.array([color for _, color in counts], np.uint8)
        keys = np.unique(_keys(colors))
        palette = keys.view(np.uint8).reshape(-1, 4)[:, : len(image.mode)].tobytes()
        indexed = Image.fromarray(keys.searchsorted(_keys(pixels)).astype(np.uint8))
        indexed.putpalette(palette, image.mode)
        image = indexed
    image.save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def _keys(colors: Pixels) -> NDArray[np.uint32]:
    """Each colour's channels as one number."""
    padded = np.zeros((*colors.shape[:-1], 4), np.uint8)
    padded[..., : colors.shape[-1]] = colors
    return padded.view(np.uint32)[..., 0]
