"""A PNG as a grid of pixels."""

import io
import struct
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor
from PIL.PngImagePlugin import PngImageFile

from linkgraph.errors import InputError
from linkgraph.files import StrPath, check_cells, replacing
from linkgraph.graph import Mask

PNG_MAGIC = b"\x89PNG"

_PALE = 200
_DEEP_GREY = "I;16"
_DEEP_LEVELS = 257  # 65535 / 255


@dataclass(frozen=True, eq=False)
class Raster:
    name: str
    image: Image.Image

    @property
    def shape(self) -> tuple[int, int]:
        return self.image.height, self.image.width

    def like(self, index: tuple[int, int], tolerance: int) -> Mask:
        """The pixels that differ from one by at most `tolerance`, of 255, in every channel."""
        if self.image.mode == _DEEP_GREY:
            bands = [self.image]
            tolerance *= _DEEP_LEVELS
        else:
            # Multiplied by alpha, colours that cannot be seen are all the same.
            bands = list(self.image.convert("RGBA").convert("RGBa").split())
        alike = np.ones(self.shape, bool)
        for band in map(np.asarray, bands):
            level = int(band[index])
            alike &= (band >= level - tolerance) & (band <= level + tolerance)
        return alike

    def on_paper(self) -> NDArray[np.uint8]:
        """The pixels as RGB, laid on white; or on black, if all that they show is light."""
        if not self.image.has_transparency_data:
            return np.array(self._in_8_bits().convert("RGB"))
        image = self._in_8_bits().convert("RGBA")
        on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        is_dark = np.asarray(on_white.convert("L")) < _PALE
        is_seen = np.asarray(image.getchannel("A")) > 127
        if is_seen.all() or 4 * np.count_nonzero(is_dark) >= np.count_nonzero(is_seen):
            return np.array(on_white.convert("RGB"))
        on_black = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image)
        return np.array(on_black.convert("RGB"))

    def painted(self, mask: Mask, color: str) -> NDArray[np.uint8]:
        """The pixels, RGB or RGBA, with those of `mask` in `color`."""
        paint = parse_color(color)
        has_alpha = self.image.has_transparency_data or paint[3] < 255
        mode = "RGBA" if has_alpha else "RGB"
        pixels = np.array(self._in_8_bits().convert(mode))
        pixels[mask] = paint[: len(mode)]
        return pixels

    def _in_8_bits(self) -> Image.Image:
        """Pillow would clip deep greys, and not scale them."""
        if self.image.mode != _DEEP_GREY:
            return self.image
        levels = np.asarray(self.image)
        alpha = np.where(levels == self.image.info.get("transparency", -1), 0, 255)
        return Image.fromarray(np.dstack([levels >> 8, alpha]).astype(np.uint8))

    def save_painted(self, path: StrPath, mask: Mask, color: str) -> None:
        """Write a PNG of the same size and resolution."""
        info = self.image.info
        # A profile for greys does not describe the colours that are written.
        profile = info.get("icc_profile") if self.image.mode in ("P", "RGB", "RGBA") else None
        painted = Image.fromarray(self.painted(mask, color))
        with replacing(path) as file:
            painted.save(file, "PNG", dpi=info.get("dpi"), icc_profile=profile)


def parse_color(color: str) -> tuple[int, ...]:
    """
    >>> parse_color("orange"), parse_color("#00f8"), parse_color("10, 20, 30")
    ((255, 165, 0, 255), (0, 0, 255, 136), (10, 20, 30, 255))
    """
    for spelling in (color, f"#{color}", f"rgb({color})"):
        try:
            channels = ImageColor.getrgb(spelling)
        except ValueError:
            continue
        if max(channels) <= 255:
            return (*channels, 255)[:4]
    raise InputError(f"{color!r} is not a colour; write a name such as red, or '#ff8800'")


def parse_png(data: bytes, name: str, max_cells: int) -> Raster:
    try:
        # Not Image.open, whose own limit on pixels would overrule ours.
        image = PngImageFile(io.BytesIO(data))
        check_cells(image.width * image.height, max_cells, name)
        image.load()
        # Pillow files a comment under its title, even if that is "dpi" or "transparency".
        image.info = {key: value for key, value in image.info.items() if not isinstance(value, str)}
        if image.mode == "P" and image.palette is None:
            raise ValueError("it has no palette")
        image.crop((0, 0, 1, 1)).convert("RGBA")  # Fails if the palette and its alpha disagree.
    except InputError:
        raise
    except (
        OSError,
        SyntaxError,
        ValueError,
        EOFError,
        IndexError,
        TypeError,
        struct.error,
    ) as error:
        raise InputError(f"{name}: damaged PNG ({error}); save or copy it again") from error
    return Raster(name, image)
