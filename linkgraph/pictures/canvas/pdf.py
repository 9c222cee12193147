"""A drawing as a PDF of one page. Lines and text stay vectors, which Pillow's PDF cannot do."""

import zlib

import numpy as np
from PIL import ImageColor

from linkgraph.pictures.canvas.png import text_mask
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
    text_width,
)

_MAX_PAGE_SIDE = 14_400  # The format's limit, 200 inches.
_ARC_HANDLE = 0.5523  # Where a Bézier curve's handles lie for a quarter of a circle.
_TRACED_TEXT_SIZE = 96


def pdf_bytes(drawing: Drawing) -> bytes:
    scale = min(1, _MAX_PAGE_SIDE / max(drawing.width, drawing.height))
    width, height = drawing.width * scale, drawing.height * scale
    page = _Page()
    page.write(f"{scale:f} 0 0 {-scale:f} 0", height, "cm 1 J")
    page.draw(Rectangle(0, 0, drawing.width, drawing.height, Paint(drawing.background, None, 0)))
    for shape in drawing.shapes:
        page.draw(shape)
    return page.document(width, height)


def _rgb(color: str) -> str:
    return " ".join(number(channel / 255) for channel in ImageColor.getrgb(color)[:3])


class _Page:
    def __init__(self) -> None:
        self.objects: list[bytes] = []
        self.operations: list[str] = []
        self.images: list[int] = []

    def write(self, *words: str | float) -> None:
        self.operations.append(" ".join(w if isinstance(w, str) else number(w) for w in words))

    def draw(self, shape: Shape) -> None:
        self.write("q")
        match shape:
            case Rectangle(x, y, width, height, paint):
                self._paint(paint, x, y, width, height, "re")
            case Circle(x, y, radius, paint):
                # As complex numbers, a quarter turn is a product with 1j.
                arc = radius * np.array([1 + _ARC_HANDLE * 1j, _ARC_HANDLE + 1j, 1j])
                path: list[str | float] = [x + radius, y, "m"]
                for quarter in range(4):
                    path += [*(complex(x, y) + arc * 1j**quarter).view(float).tolist(), "c"]
                self._paint(paint, *path, "h")
            case Polyline(points, closed, paint):
                first, *rest = (f"{number(x)} {number(y)}" for x, y in points.tolist())
                self.write("1 j")
                self._paint(paint, first, "m", " l\n".join(rest), "l h" if closed else "l")
            case Text():
                self._text(shape)
            case Bitmap(x, y, width, height, pixels):
                self._image(x, y, width, height, pixels)
        self.write("Q")

    def _paint(self, paint: Paint, *path: str | float) -> None:
        if paint.fill:
            self.write(_rgb(paint.fill), "rg")
        if paint.stroke:
            self.write(_rgb(paint.stroke), "RG", paint.stroke_width, "w")
        self.write(*path, ("nS", "fB")[bool(paint.fill)][bool(paint.stroke)])

    def _text(self, shape: Text) -> None:
        self.write("0 -1 1 0" if shape.rotated else "1 0 0 1", shape.x, shape.y, "cm")
        try:
            latin = shape.text.encode("cp1252").hex()
        except UnicodeEncodeError:
            # Every reader has Helvetica, which is as wide as our font, but only its Latin letters.
            scale = _TRACED_TEXT_SIZE / shape.size
            mask, left, top = text_mask(shape, scale)
            pixels = np.empty((mask.height, mask.width, 4), np.uint8)
            pixels[..., :3] = ImageColor.getrgb(shape.color)[:3]
            pixels[..., 3] = np.asarray(mask)
            self._image(left / scale, top / scale, mask.width / scale, mask.height / scale, pixels)
            return
        lead = shape.share_before * text_width(shape.text, shape.size, shape.bold)
        self.write(
            _rgb(shape.color), "rg BT", "/Bold" if shape.bold else "/Plain", shape.size, "Tf"
        )
        self.write("1 0 0 -1", -lead, shape.drop, f"Tm <{latin}> Tj ET")

    def _image(self, x: float, y: float, width: float, height: float, pixels: Pixels) -> None:
        rows, columns, channels = pixels.shape
        entries = f"/Subtype/Image/Width {columns}/Height {rows}/BitsPerComponent 8"
        if channels == 4:
            alpha = self._add(f"{entries}/ColorSpace/DeviceGray", pixels[..., 3].tobytes())
            entries += f"/SMask {alpha} 0 R"
        self.images.append(self._add(f"{entries}/ColorSpace/DeviceRGB", pixels[..., :3].tobytes()))
        self.write(width, 0, 0, -height, x, y + height, f"cm /Image{self.images[-1]} Do")

    def _add(self, entries: str, stream: bytes | None = None) -> int:
        """Store a dictionary, perhaps with a stream, and return its object number."""
        if stream is None:
            self.objects.append(f"<<{entries}>>".encode())
        else:
            packed = zlib.compress(stream)
            head = f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>"
            self.objects.append(b"%b\nstream\n%b\nendstream" % (head.encode(), packed))
        return len(self.objects)

    def document(self, width: float, height: float) -> bytes:
        font = "/Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/Helvetica"
        fonts = f"/Plain {self._add(font)} 0 R/Bold {self._add(font + '-Bold')} 0 R"
        images = "".join(f"/Image{image} {image} 0 R" for image in self.images)
        contents = self._add("", "\n".join(self.operations).encode())
        page = self._add(
            f"/Type/Page/Parent {contents + 2} 0 R/Contents {contents} 0 R"
            f"/MediaBox[0 0 {number(width)} {number(height)}]"
            f"/Resources<</Font<<{fonts}>>/XObject<<{images}>>>>"
        )
        pages = self._add(f"/Type/Pages/Kids[{page} 0 R]/Count 1")
        catalog = self._add(f"/Type/Catalog/Pages {pages} 0 R")

        data, table = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"), "0000000000 65535 f \n"
        for position, body in enumerate(self.objects, 1):
            table += f"{len(data):010} 00000 n \n"
            data += b"%d 0 obj\n%b\nendobj\n" % (position, body)
        size = len(self.objects) + 1
        trailer = f"trailer\n<</Size {size}/Root {catalog} 0 R>>\nstartxref\n{len(data)}\n%%EOF\n"
        return bytes(data) + f"xref\n0 {size}\n{table}{trailer}".encode()
