"""A canvas as a file: its SVG, or the PNG or PDF that Typst makes of that."""

import io
import os

from linkgraph.errors import InputError
from linkgraph.files import StrPath, replacing
from linkgraph.pictures.canvas import Canvas
from linkgraph.pictures.canvas.fonts import font_book
from linkgraph.processes.clock import check_shared_clocks

# The source is constant, so users' text is never read as Typst. With no date, the same picture
# gives the same bytes.
_SOURCE = b"""
#let (width, height) = (sys.inputs.width, sys.inputs.height).map(side => float(side) * 1pt)
#set document(date: none)
#set page(width: width, height: height, margin: 0pt)
#place(image(bytes(sys.inputs.svg), format: "svg", width: width, height: height, fit: "stretch"))
"""
_LONGEST_PDF_SIDE = 14_400  # In points: the format's limit of 200 inches.


def suffix_of(path: StrPath) -> str:
    return os.fspath(path).lower().rpartition(".")[2]


def save(canvas: Canvas, path: StrPath) -> None:
    """Write the format that the suffix names."""
    suffix = suffix_of(path)
    if suffix == "svg":
        data = b'<?xml version="1.0" encoding="utf-8"?>\n' + canvas.svg().encode()
    elif suffix == "png":
        data = _png(canvas)
    elif suffix == "pdf":
        data = _pdf(canvas)
    else:
        raise InputError(f"cannot write {path}: its name must end in .svg .png .pdf")
    write(data, path)


def write(data: bytes, path: StrPath) -> None:
    """Work that was given up may still get here, and must leave an older file as it is."""
    check_shared_clocks()
    with replacing(path) as file:
        file.write(data)


def _pdf(canvas: Canvas) -> bytes:
    scale = canvas.page.points_per_unit
    if canvas.page.width is None:
        scale = min(scale, _LONGEST_PDF_SIDE / max(canvas.page_width, canvas.page_height))
    return _typeset(canvas, canvas.page_width * scale, canvas.page_height * scale, as_png=False)


def _png(canvas: Canvas) -> bytes:
    from PIL import PngImagePlugin

    page = canvas.page
    page.check_png(canvas.page_width, canvas.page_height)
    width = max(round(canvas.page_width * page.pixels_per_unit), 1)
    height = max(round(canvas.page_height * page.pixels_per_unit), 1)
    drawn = PngImagePlugin.PngImageFile(io.BytesIO(_typeset(canvas, width, height, as_png=True)))
    # Typst records no resolution, by which a word processor sizes a picture.
    file = io.BytesIO()
    dpi = 72 * page.pixels_per_unit / page.points_per_unit
    drawn.convert("RGB").save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()


def _typeset(canvas: Canvas, width: float, height: float, *, as_png: bool) -> bytes:
    """A PDF of so many points, or a PNG of so many pixels."""
    import typst

    made = typst.compile(
        _SOURCE,
        format="png" if as_png else "pdf",
        ppi=72,
        font_paths=font_book(with_installed=canvas.uses_installed_fonts),
        sys_inputs={"svg": canvas.svg(), "width": str(width), "height": str(height)},
    )
    assert isinstance(made, bytes), "a picture is one page"
    return made
