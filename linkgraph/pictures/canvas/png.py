"""A drawing as PNG. Pillow does not smooth edges, so it is painted larger and then reduced."""

import io

import numpy as np
from PIL import Image, ImageDraw

from linkgraph.pictures.canvas.shapes import (
    Bitmap,
    Circle,
    Drawing,
    Polyline,
    Rectangle,
    Text,
    font,
)

_MAX_OVERSAMPLING = 3
_MAX_PAINTED_PIXELS = 40_000_000
_THIN_LINE = 3  # Up to this many pixels, a line's corners need no rounding.


def png_bytes(drawing: Drawing, scale: float, dpi: float | None) -> bytes:
    width, height = (max(1, round(side * scale)) for side in (drawing.width, drawing.height))
    factor = min(_MAX_OVERSAMPLING, max(1, int((_MAX_PAINTED_PIXELS / width / height) ** 0.5)))
    painter = _Painter(
        Image.new("RGB", (width * factor, height * factor), drawing.background), scale * factor
    )
    for shape in drawing.shapes:
        match shape:
            case Rectangle():
                painter.rectangle(shape)
            case Circle():
                painter.circle(shape)
            case Polyline():
                painter.polyline(shape)
            case Text():
                painter.text(shape)
            case Bitmap():
                painter.bitmap(shape)
    file = io.BytesIO()
    painter.image.reduce(factor).save(file, "PNG", dpi=dpi and (dpi, dpi))
    return file.getvalue()


def text_mask(shape: Text, scale: float) -> tuple[Image.Image, float, float]:
    """The text's ink at `scale`, and its top left corner, as if the text were not rotated."""
    face = font(max(1, shape.size * scale), shape.bold)
    left, top, right, bottom = map(int, face.getbbox(shape.text, anchor="ls"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), shape.text, 255, face, anchor="ls")
    # Hinted letters are whole pixels wide, so the drawn width is not quite the measured one.
    lead = shape.share_before * face.getlength(shape.text)
    return mask, left - lead, top + shape.drop * scale


class _Painter:
    def __init__(self, image: Image.Image, scale: float) -> None:
        self.image, self.scale, self.draw = image, scale, ImageDraw.Draw(image)

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def _box(self, shape: Rectangle | Bitmap, grown: float = 0) -> tuple[int, int, int, int]:
        """The first and the last pixel covered. Shapes that touch share no pixel and leave none."""
        left, top = (round((start - grown) * self.scale) for start in (shape.x, shape.y))
        right = round((shape.x + shape.width + grown) * self.scale) - 1
        bottom = round((shape.y + shape.height + grown) * self.scale) - 1
        return left, top, max(left, right), max(top, bottom)

    def rectangle(self, shape: Rectangle) -> None:
        paint = shape.paint
        if paint.fill:
            self.draw.rectangle(self._box(shape), paint.fill)
        if paint.stroke:
            outer = self._box(shape, paint.stroke_width / 2)
            self.draw.rectangle(outer, None, paint.stroke, self._pixels(paint.stroke_width))

    def circle(self, shape: Circle) -> None:
        paint, centre = shape.paint, (shape.x * self.scale, shape.y * self.scale)
        if paint.fill:
            self.draw.circle(centre, shape.radius * self.scale, paint.fill)
        if paint.stroke:
            outer = (shape.radius + paint.stroke_width / 2) * self.scale
            self.draw.circle(centre, outer, None, paint.stroke, self._pixels(paint.stroke_width))

    def polyline(self, shape: Polyline) -> None:
        paint, points = shape.paint, shape.points * self.scale
        if paint.fill:
            self.draw.polygon(points.ravel().tolist(), paint.fill)
        if not paint.stroke:
            return
        if shape.closed:
            points = np.vstack([points, points[:1]])
        width = self._pixels(paint.stroke_width)
        self.draw.line(points.ravel().tolist(), paint.stroke, width)
        if width > _THIN_LINE:
            for corner in points.astype(int).tolist():
                self.draw.circle(corner, (width - 1) // 2, paint.stroke)

    def text(self, shape: Text) -> None:
        mask, left, top = text_mask(shape, self.scale)
        if shape.rotated:
            left, top = top, -left - mask.width
            mask = mask.transpose(Image.Transpose.ROTATE_90)
        corner = round(shape.x * self.scale + left), round(shape.y * self.scale + top)
        self.draw.bitmap(corner, mask, shape.color)

    def bitmap(self, shape: Bitmap) -> None:
        left, top, right, bottom = self._box(shape)
        source, size = Image.fromarray(shape.pixels), (right - left + 1, bottom - top + 1)
        shrinks = size[0] < source.width or size[1] < source.height
        scaled = source.resize(size, Image.Resampling.BOX if shrinks else Image.Resampling.NEAREST)
        self.image.paste(scaled, (left, top), scaled if scaled.mode == "RGBA" else None)
