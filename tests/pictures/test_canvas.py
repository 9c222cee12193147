import base64
import io

import numpy as np
import pytest
from lxml import etree
from PIL import Image

from linkgraph import InputError
from linkgraph.pictures.canvas import Canvas
from linkgraph.pictures.canvas.fonts import text_width
from linkgraph.pictures.canvas.saving import save
from linkgraph.pictures.page import Page

CHECKS = np.array([[[255, 0, 0], [0, 0, 255]], [[0, 0, 255], [255, 0, 0]]], np.uint8)


@pytest.fixture
def canvas():
    canvas = Canvas(Page(dpi=768), 200, 100, "A <test>")
    canvas.rectangle(0, 0, 20, 20, fill="#00ff00", stroke="black")
    canvas.circle(50, 10, 8, fill="#ff00ff")
    canvas.polyline([(70, 5), (90, 5), (90, 25)], stroke="#00ffff", stroke_width=4, closed=True)
    canvas.bitmap(100, 0, 40, 40, CHECKS)
    canvas.text(10, 60, "a<b & \x1b", size=12, bold=True)
    canvas.text(190, 90, "Волна", size=12, rotated=True)
    return canvas


def embedded_pixels(path):
    link = etree.parse(path).find("{*}image").get("{http://www.w3.org/1999/xlink}href")
    return np.array(Image.open(io.BytesIO(base64.b64decode(link.partition(",")[2]))).convert("RGB"))


def test_png_has_each_shape_in_its_place(canvas, tmp_path):
    save(canvas, tmp_path / "a.png")
    image = Image.open(tmp_path / "a.png")
    assert image.size == (1600, 800)
    expected = {
        (10, 10): (0, 255, 0),
        (50, 10): (255, 0, 255),
        (80, 15): (0, 255, 255),
        (119.7, 19.7): (255, 0, 0),
        (120.2, 19.7): (0, 0, 255),
        (160, 50): (255, 255, 255),
    }
    assert {at: image.getpixel((int(at[0] * 8), int(at[1] * 8))) for at in expected} == expected


@pytest.mark.parametrize("rotated", [False, True])
@pytest.mark.parametrize(("anchor", "share"), [("start", 0), ("middle", 0.5), ("end", 1)])
def test_text_is_anchored_and_as_wide_as_measured(tmp_path, anchor, share, rotated):
    canvas = Canvas(Page(dpi=96), 200, 200, "")
    canvas.text(100, 100, "2024", size=30, anchor=anchor, rotated=rotated)
    save(canvas, tmp_path / "a.png")
    ys, xs = np.nonzero(np.array(Image.open(tmp_path / "a.png").convert("L")) < 128)
    along, across = (200 - ys, xs) if rotated else (xs, ys)
    width = text_width("2024", 30)
    assert along.min() == pytest.approx(100 - share * width, abs=3)
    assert along.max() == pytest.approx(100 + (1 - share) * width, abs=3)
    assert (across.min() + across.max()) / 2 == pytest.approx(100, abs=2)


def test_svg_keeps_text_inert(canvas, tmp_path):
    save(canvas, tmp_path / "a.svg")
    root = etree.parse(tmp_path / "a.svg").getroot()
    assert root.findtext("{*}title") == "A <test>"
    texts = ["".join(text.itertext()) for text in root.iter("{*}text")]
    assert texts == ["a<b & �", "Волна"]


@pytest.mark.parametrize("colors", [1, 2, 200, 256, 1000])
def test_svg_bitmap_loses_no_colour(tmp_path, colors):
    random = np.random.default_rng(colors)
    pixels = random.integers(120, 132, (colors, 3), np.uint8)[random.integers(0, colors, (60, 70))]
    canvas = Canvas(Page(), 70, 60, "")
    canvas.bitmap(0, 0, 70, 60, pixels)
    save(canvas, tmp_path / "a.svg")
    assert (embedded_pixels(tmp_path / "a.svg") == pixels).all()


@pytest.mark.parametrize("suffix", [".svg", ".png", ".PDF"])
def test_same_bytes_every_time(canvas, tmp_path, suffix):
    first, second = tmp_path / f"a{suffix}", tmp_path / f"b{suffix}"
    save(canvas, first)
    save(canvas, second)
    assert first.read_bytes() == second.read_bytes()


def test_unknown_suffix(canvas, tmp_path):
    with pytest.raises(InputError, match=r"must end in \.svg"):
        save(canvas, tmp_path / "a.gif")
