import io
import struct
import zlib
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from lxml import etree
from PIL import Image, ImageDraw
from scipy import ndimage

from linkgraph import InputError, fill_contour

DIAMOND = "..#..\n.#.#.\n#...#\n.#.#.\n..#..\n"
LEAKY = DIAMOND.replace("#...#", "#....")


def ring(mode="RGB"):
    image = Image.new("L", (40, 30), 255)
    ImageDraw.Draw(image).ellipse((5, 5, 34, 24), outline=0)
    return image.convert(mode)


def inside_ring():
    regions, _ = ndimage.label(np.asarray(ring("L")))
    return regions == regions[14, 19]


def png(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def with_chunk(data, kind, body):
    end_of_header = 33
    return data[:end_of_header] + chunk(kind, body) + data[end_of_header:]


def test_fills_agree_with_scipy():
    chance, outcomes = np.random.default_rng(2), set()
    for _ in range(300):
        free = chance.random(chance.integers(1, 20, 2)) < chance.uniform(0.3, 0.7)
        index = tuple(chance.integers(free.shape).tolist())
        free[index] = True
        regions, _ = ndimage.label(free)
        expected = regions == regions[index]
        fill = fill_contour(free, at := (index[0] + 1, index[1] + 1))
        assert np.array_equal(fill.mask, expected)
        assert fill.filled == expected.sum()
        assert fill.closed == (expected[1:-1, 1:-1].sum() == expected.sum())
        outcomes.add(fill.closed)
        if not fill.closed:
            (row, column), (rows, columns) = fill.leak[-1], free.shape
            assert fill.leak[0] == at and (row in (1, rows) or column in (1, columns))
            assert all(free[r - 1, c - 1] for r, c in fill.leak)
            assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(fill.leak))
    assert outcomes == {True, False}


def test_a_contour_that_touches_at_corners_holds(run_json):
    found = run_json("fill", "-", "--at", "3,3", stdin=DIAMOND)
    assert found == {"filled": 5, "closed": True, "leak": None}


@pytest.mark.parametrize("cell", ["3, 3", "(3, 3)", "[3,3]"])
def test_a_cell_may_be_typed_as_in_code(run_json, cell):
    assert run_json("fill", "-", "--at", cell, stdin=DIAMOND)["filled"] == 5


def test_a_leak_is_reported_and_drawn(run):
    result = run("fill", "-", "--at", "3,3", "-o", "leak.svg", stdin=LEAKY, code=1)
    assert "not closed: the paint leaks to the border at 3,5" in result.stdout
    assert len(etree.parse("leak.svg").findall(".//{*}polyline")) == 1


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.txt", "###\n#.#\n###\n", "###\n#*#\n###\n"),
        ("a.txt", "###\n# #\n###\n", "###\n#*#\n###\n"),
        ("a.txt", "0 0 0\n0 1 0\n0 0 0\n", "0 0 0\n0 2 0\n0 0 0\n"),
        ("a.csv", "0;0;0\n0;1;0\n0;0;0\n", "0;0;0\n0;2;0\n0;0;0\n"),
        ("a.csv", "000\n010\n000\n", "0,0,0\n0,2,0\n0,0,0\n"),
        ("a.tsv", "000\n010\n000\n", "0\t0\t0\n0\t2\t0\n0\t0\t0\n"),
        (
            "a.map",
            "type octile\nheight 3\nwidth 3\nmap\n@@@\nT.@\n@@@\n",
            "type octile\nheight 3\nwidth 3\nmap\n@@@\nTW@\n@@@\n",
        ),
    ],
)
def test_a_text_grid_is_written_in_its_own_form(run, name, before, after):
    run("fill", "-", "--at", "2,2", "-o", name, stdin=before)
    assert Path(name).read_text() == after


@pytest.mark.parametrize(
    "filled",
    [
        "+----+\n|****|\n+----+",
        "  +--+\n  |**+--+\n  |*****|\n  +-----+",
        "╭────╮\n│****│\n╰────╯",
        " ____\n|****|\n|____|",
        "  /\\\n /**\\\n \\**/\n  \\/",
        ".----.\n|***a|\n'----'",
        " ooo\no***o\n ooo",
        "██████\n██**██\n██████",
        "XXXX\nX**X\nXXXX",
        "+-----+\n|***1*|\n|*****|\n+-----+",
    ],
)
def test_drawn_contours(run, filled):
    drawing = filled.replace("*", " ")
    at = f"2,{filled.splitlines()[1].index('*') + 1}"
    run("fill", "-", "--at", at, "-o", "a.txt", stdin=f"A shape\n\n{drawing}\n")
    assert [
        line.rstrip() for line in Path("a.txt").read_text("utf-8").splitlines()
    ] == filled.splitlines()


@pytest.mark.parametrize("ink", ".1A~")
def test_any_one_character_may_draw_a_contour(ink):
    fill = fill_contour([ink * 4, f"{ink}  {ink}", ink * 4], (2, 2))
    assert (fill.filled, fill.closed) == (2, True)


def test_a_gap_in_a_drawn_contour_leaks():
    assert fill_contour(["+- -+", "|   |", "+---+"], (2, 2)).leak == [(2, 2), (2, 3), (1, 3)]
    assert fill_contour(["* * * *", "*     *", "* * * *"], (2, 2)).filled == 2
    assert fill_contour(["111", "101", "111"], (2, 2), invert=True).closed


def test_a_mark_of_ones_own(run):
    assert "#ooo#" in run("fill", "-", "--at", "3,3", "--mark", "o", stdin=DIAMOND).stdout


def test_a_contour_drawn_in_ones(run, run_json):
    bitmap = "00000\n00100\n01010\n00100\n00000\n"
    assert "took the ones as the contour" in run("fill", "-", "--at", "3,3", stdin=bitmap).stderr
    assert run_json("fill", "-", "--at", "1,1", "--invert", stdin=bitmap, code=1)["filled"] == 20


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_a_png_changes_inside_the_contour_alone(run_json, mode):
    deep = Image.fromarray(np.asarray(ring("L")).astype(np.uint16) * 257)
    data = png(deep if mode == "I;16" else ring(mode), dpi=(300, 300))
    found = run_json("fill", "-", "--at", "15,20", "--color", "red", "-o", "a.png", stdin=data)
    expected = np.array(ring())
    expected[inside_ring()] = 255, 0, 0
    written = Image.open("a.png")
    assert np.array_equal(written.convert("RGB"), expected)
    assert (found["filled"], round(written.info["dpi"][0])) == (inside_ring().sum(), 300)


def test_tolerance_agrees_with_scipy(tmp_path):
    pixels = np.random.default_rng(3).integers(0, 256, (30, 30, 3), np.uint8)
    Image.fromarray(pixels).save(tmp_path / "noise.png")
    for tolerance in range(0, 256, 17):
        regions, _ = ndimage.label(abs(pixels.astype(int) - pixels[9, 14]).max(axis=2) <= tolerance)
        fill = fill_contour(tmp_path / "noise.png", (10, 15), tolerance=tolerance)
        assert np.array_equal(fill.mask, regions == regions[9, 14])


def test_transparent_pixels_are_alike_and_stay_transparent_outside(run):
    pixels = np.random.default_rng(4).integers(0, 256, (30, 40, 4), np.uint8)
    pixels[..., 3] = 255 - np.asarray(ring("L"))
    run("fill", "-", "--at", "15,20", "-o", "a.png", stdin=png(Image.fromarray(pixels)))
    written = np.asarray(Image.open("a.png"))
    assert np.array_equal((written != pixels).any(axis=2), inside_ring())


@pytest.mark.parametrize("mode", ["L", "P", "RGB"])
@pytest.mark.parametrize(
    ("kind", "body"),
    [(b"tEXt", b"transparency\0x"), (b"tEXt", b"dpi\0xy"), (b"acTL", b"\xff" * 8)],
)
def test_odd_metadata_is_ignored(run_json, recwarn, mode, kind, body):
    data = with_chunk(png(ring(mode)), kind, body)
    found = run_json("fill", "-", "--at", "15,20", "-o", "a.png", stdin=data)
    assert found["filled"] == inside_ring().sum()
    assert all("Invalid APNG" in str(warning.message) for warning in recwarn)


def without_palette(data):
    start = data.index(b"PLTE") - 4
    return data[:start] + data[start + 12 + int.from_bytes(data[start : start + 4]) :]


HUGE_HEADER = chunk(b"IHDR", struct.pack(">IIBBBBB", 90_000, 90_000, 8, 6, 0, 0, 0))
BAD_INPUT = {
    "the point 1,3 is a wall ('#')": (DIAMOND, "--at", "1,3"),
    "the point 6,1 is off the grid": (DIAMOND, "--at", "6,1"),
    "rows run from 1 to 30 and columns from 1 to 40": (png(ring()), "--at", "40,30"),
    "'reddish' is not a colour": (DIAMOND, "--color", "reddish"),
    "cannot fill with 'ab'": (DIAMOND, "--mark", "ab"),
    "is for text grids": (png(ring()), "--invert"),
    "a PNG is filled as .png": (png(ring()), "-o", "a.txt"),
    "damaged PNG (image file is truncated": (png(ring())[:80],),
    "damaged PNG (it has no palette": (without_palette(png(ring("P"))),),
    "damaged PNG (palette index": (with_chunk(png(ring("P")), b"tRNS", bytes(300)),),
    "8,100,000,000 cells, past the limit": (png(ring())[:8] + HUGE_HEADER + png(ring())[33:],),
    "is a picture": (b"\xff\xd8\xff\xe0",),
}


@pytest.mark.parametrize("message", BAD_INPUT)
def test_bad_input(run, message):
    content, *flags = BAD_INPUT[message]
    assert message in run("fill", "-", "--at", "3,3", *flags, stdin=content, code=2).stderr
    assert not list(Path().iterdir())


def test_a_tolerance_out_of_range():
    with pytest.raises(InputError, match="from 0 to 255"):
        fill_contour(DIAMOND, (3, 3), tolerance=256)
