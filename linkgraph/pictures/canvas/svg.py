"""A drawing as SVG."""

import base64
import io

import numpy as np
from lxml import etree
from numpy.typing import NDArray
from PIL import Image

from linkgraph.pictures.canvas.shapes import (
    Bitmap,
    Circle,
    Drawing,
    Paint,
    Pixels,
    Polyline,
    Rectangle,
    Shape,
    Text,
    number,
)
from linkgraph.text import printable

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_FONTS = "Liberation Sans, Arial, Helvetica, sans-serif"


def svg_bytes(drawing: Drawing) -> bytes:
    width, height = number(drawing.width), number(drawing.height)
    root = etree.Element(
        f"{{{_SVG}}}svg",
        {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"},
        nsmap={None: _SVG, "xlink": _XLINK},  # type: ignore[dict-item]
    )
    root.set("font-family", _FONTS)
    if drawing.title:
        _add(root, "title").text = printable(drawing.title)
    _add(root, "rect", width=width, height=height, fill=drawing.background)

    parent, drawn, elapsed = root, 0, 0.0
    duration = sum(seconds for _, seconds in drawing.pauses)
    for count, seconds in drawing.pauses:
        for shape in drawing.shapes[drawn:count]:
            _add_shape(parent, shape)
        drawn, elapsed = count, elapsed + seconds
        parent = _add(root, "g")
        _add(
            parent,
            "animate",
            attributeName="visibility",
            values="hidden;visible",
            keyTimes=f"0;{number(elapsed / duration)}",
            calcMode="discrete",
            dur=f"{number(duration)}s",
            repeatCount="indefinite",
        )
    for shape in drawing.shapes[drawn:]:
        _add_shape(parent, shape)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def _add(parent: etree._Element, tag: str, **attributes: str | float | None) -> etree._Element:
    written = {
        name.replace("_", "-"): value if isinstance(value, str) else number(value)
        for name, value in attributes.items()
        if value is not None
    }
    return etree.SubElement(parent, f"{{{_SVG}}}{tag}", written)


def _add_shape(parent: etree._Element, shape: Shape) -> None:
    match shape:
        case Rectangle(x, y, width, height, paint):
            _add(parent, "rect", x=x, y=y, width=width, height=height, **_painted(paint))
        case Circle(x, y, radius, paint):
            _add(parent, "circle", cx=x, cy=y, r=radius, **_painted(paint))
        case Polyline(points, closed, paint):
            _add(
                parent,
                "polygon" if closed else "polyline",
                points=" ".join(f"{number(x)},{number(y)}" for x, y in points.tolist()),
                stroke_linejoin="round",
                stroke_linecap="round",
                **_painted(paint),
            )
        case Text(x, y):
            _add(
                parent,
                "text",
                x=x,
                y=y + shape.drop,
                font_size=shape.size,
                font_weight="bold" if shape.bold else None,
                text_anchor=shape.anchor,
                fill=shape.color,
                transform=f"rotate(-90 {number(x)} {number(y)})" if shape.rotated else None,
            ).text = shape.text
        case Bitmap(x, y, width, height, pixels):
            _add(
                parent,
                "image",
                x=x,
                y=y,
                width=width,
                height=height,
                preserveAspectRatio="none",
                # Browsers read the style; editors and converters read the attribute.
                image_rendering="optimizeSpeed",
                style="image-rendering:pixelated",
            ).set(f"{{{_XLINK}}}href", _data_url(pixels))


def _painted(paint: Paint) -> dict[str, str | float | None]:
    return {
        "fill": paint.fill or "none",
        "stroke": paint.stroke,
        "stroke_width": paint.stroke_width if paint.stroke else None,
    }


def _keys(colors: Pixels) -> NDArray[np.uint32]:
    """Each colour's channels as one number."""
    padded = np.zeros((*colors.shape[:-1], 4), np.uint8)
    padded[..., : colors.shape[-1]] = colors
    return padded.view(np.uint32)[..., 0]


def _data_url(pixels: Pixels) -> str:
    image, file = Image.fromarray(pixels), io.BytesIO()
    if counts := image.getcolors(256):
        # With a palette, a maze of two colours takes one bit a cell.
        colors = np.array([color for _, color in counts], np.uint8)
        keys = np.unique(_keys(colors))
        palette = keys.view(np.uint8).reshape(-1, 4)[:, : len(image.mode)].tobytes()
        indexed = Image.fromarray(keys.searchsorted(_keys(pixels)).astype(np.uint8))
        indexed.putpalette(palette, image.mode)
        image = indexed
    image.save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
