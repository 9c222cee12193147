import base64
import io
import re
import zlib

import numpy as np
import pytest
from lxml import etree
from PIL import Image

from linkgraph import InputError
from linkgraph.pictures.canvas import Canvas, text_width

CHECKS = np.array([[[255, 0, 0], [0, 0, 255]], [[0, 0, 255], [255, 0, 0]]], np.uint8)


@pytest.fixture
def canvas():
    canvas = Canvas(200, 100, title="A <test>")
    canvas.rectangle(0, 0, 20, 20, fill="#00ff00", stroke="black")
    canvas.circle(50, 10, 8, fill="#ff00ff")
    canvas.polyline([(70, 5), (90, 5), (90, 25)], stroke="#00ffff", stroke_width=4, closed=True)
    canvas.bitmap(100, 0, 40, 40, CHECKS)
    canvas.text(10, 60, "a<b & \x1b", bold=True)
    canvas.text(190, 90, "Волна", rotated=True)
    return canvas


def embedded_pixels(path):
    link = etree.parse(path).find("{*}image").get("{http://www.w3.org/1999/xlink}href")
    return np.array(Image.open(io.BytesIO(base64.b64decode(link.partition(",")[2]))).convert("RGB"))


def test_png_has_each_shape_in_its_place(canvas, tmp_path):
    canvas.save(tmp_path / "a.png")
    image = Image.open(tmp_path / "a.png")
    assert image.size == (1600, 800)
    expected = {
        (10, 10): (0, 255, 0),
        (50, 10): (255, 0, 255),
        (80, 15): (0, 255, 255),
        (119.8, 19.8): (255, 0, 0),
        (120, 19.8): (0, 0, 255),
        (160, 50): (255, 255, 255),
    }
    assert {at: image.getpixel((int(at[0] * 8), int(at[1] * 8))) for at in expected} == expected


def test_png_fits_the_size_and_records_the_dpi(canvas, tmp_path):
    canvas.save(tmp_path / "a.png", size=(300, 50), dpi=300)
    image = Image.open(tmp_path / "a.png")
    assert (image.size, round(image.info["dpi"][0])) == ((100, 50), 300)


@pytest.mark.parametrize("rotated", [False, True])
@pytest.mark.parametrize(("anchor", "share"), [("start", 0), ("middle", 0.5), ("end", 1)])
def test_text_is_anchored_and_as_wide_as_measured(tmp_path, anchor, share, rotated):
    canvas = Canvas(200, 200)
    canvas.text(100, 100, "2024", size=30, anchor=anchor, rotated=rotated)
    canvas.save(tmp_path / "a.png", size=(200, 200))
    ys, xs = np.nonzero(np.array(Image.open(tmp_path / "a.png").convert("L")) < 128)
    along, across = (200 - ys, xs) if rotated else (xs, ys)
    width = text_width("2024", 30)
    assert along.min() == pytest.approx(100 - share * width, abs=3)
    assert along.max() == pytest.approx(100 + (1 - share) * width, abs=3)
    assert (across.min() + across.max()) / 2 == pytest.approx(100, abs=2)


def test_svg_keeps_text_inert(canvas, tmp_path):
    canvas.save(tmp_path / "a.svg")
    root = etree.parse(tmp_path / "a.svg").getroot()
    assert root.findtext("{*}title") == "A <test>"
    assert [text.text for text in root.iter("{*}text")] == ["a<b & �", "Волна"]


@pytest.mark.parametrize("colors", [1, 2, 200, 256, 1000])
def test_svg_bitmap_loses_no_colour(tmp_path, colors):
    random = np.random.default_rng(colors)
    pixels = random.integers(120, 132, (colors, 3), np.uint8)[random.integers(0, colors, (60, 70))]
    canvas = Canvas(70, 60)
    canvas.bitmap(0, 0, 70, 60, pixels)
    canvas.save(tmp_path / "a.svg")
    assert (embedded_pixels(tmp_path / "a.svg") == pixels).all()


def test_pauses_show_later_shapes_later(tmp_path):
    canvas = Canvas(10, 10)
    for seconds in (1, 2, 1):
        canvas.circle(5, 5, seconds, fill="red")
        canvas.pause(seconds)
    canvas.save(tmp_path / "a.svg")
    groups = etree.parse(tmp_path / "a.svg").findall("{*}g[{*}circle]")
    assert [(g[0].get("keyTimes"), g[0].get("dur"), g[1].get("r")) for g in groups] == [
        ("0;0.25", "4s", "2"),
        ("0;0.75", "4s", "1"),
    ]


def test_pdf_table_points_at_every_object(canvas, tmp_path):
    canvas.text(0, 0, "Wave")
    canvas.save(tmp_path / "a.pdf")
    data = (tmp_path / "a.pdf").read_bytes()
    table = data[int(re.search(rb"startxref\n(\d+)", data)[1]) :]
    offsets = [int(offset) for offset in re.findall(rb"(\d{10}) 00000 n", table)]
    assert len(offsets) == data.count(b"endobj")
    for position, offset in enumerate(offsets, 1):
        assert data.startswith(b"%d 0 obj" % position, offset)
    streams = [zlib.decompress(s) for s in re.findall(rb"\nstream\n(.*?)\nendstream", data, re.S)]
    assert CHECKS.tobytes() in streams
    assert b"Wave".hex().encode() in streams[-1]


@pytest.mark.parametrize("suffix", [".svg", ".png", ".PDF"])
def test_same_bytes_every_time(canvas, tmp_path, suffix):
    first, second = tmp_path / f"a{suffix}", tmp_path / f"b{suffix}"
    canvas.save(first)
    canvas.save(second)
    assert first.read_bytes() == second.read_bytes()


def test_unknown_suffix(canvas, tmp_path):
    with pytest.raises(InputError, match=r"must end in \.svg"):
        canvas.save(tmp_path / "a.gif")
