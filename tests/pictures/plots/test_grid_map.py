import base64
import io
from pathlib import Path

import numpy as np
import pytest
from lxml import etree
from PIL import Image
from support import ROOT

from linkgraph.pictures.plots import grid_map

WORKED = ROOT / "examples" / "maze.txt"
ROUTE = [(2, 2), (2, 3), (2, 4), (3, 4), (3, 5), (3, 6), (3, 7), (4, 7), (4, 8), (4, 9)]
RED = (255, 0, 0)
XLINK = "{http://www.w3.org/1999/xlink}href"


def svg_elements(path, tag):
    return etree.parse(path).findall(f".//{{*}}{tag}")


def as_text(free):
    return "\n".join(bytes(row).decode() for row in free + np.uint8(ord("0")))


def test_the_svg_has_a_red_polyline_through_the_corners(run):
    run("maze", WORKED, "-o", "route.svg")
    (line,) = svg_elements("route.svg", "polyline")
    cell = float(etree.parse("route.svg").getroot().get("width")) / 10
    points = np.array([point.split(",") for point in line.get("points").split()], float)
    corners = [[2, 2], [2, 4], [3, 4], [3, 7], [4, 7], [4, 9]]
    assert (points[:, ::-1] / cell + 0.5).tolist() == corners
    assert line.get("stroke") == "#ff0000"


def test_the_png_is_red_along_the_route_alone(run):
    run("maze", WORKED, "-o", "route.png")
    pixels = np.asarray(Image.open("route.png"))
    cell = len(pixels) // 5
    red = (pixels[cell // 2 :: cell, cell // 2 :: cell] == RED).all(axis=2)
    assert list(map(tuple, np.argwhere(red) + 1)) == ROUTE[:-1]  # The finish is a ring.


def test_pdf(run):
    run("maze", WORKED, "--labels", "-o", "route.pdf")
    assert Path("route.pdf").read_bytes().startswith(b"%PDF")


def test_labels_in_a_picture(run):
    run("maze", WORKED, "--labels", "-o", "labels.svg")
    labels = sorted(int(text.text) for text in svg_elements("labels.svg", "text"))
    assert labels == [1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10]


def test_the_animation_shows_a_round_at_a_time_and_the_route_last(run):
    run("maze", WORKED, "--animate", "--labels", "-o", "wave.svg")
    groups = svg_elements("wave.svg", "g")
    rounds = [{text.text for text in group.findall("{*}text")} for group in groups[:9]]
    assert rounds == [{str(label)} for label in range(2, 11)]
    times = [float(step.get("keyTimes")[2:]) for step in svg_elements("wave.svg", "animate")]
    assert times == sorted(set(times))
    assert groups[9].find("{*}polyline") is not None


def test_the_bitmaps_of_an_animation_hold_the_walls_and_the_rounds(run):
    run("maze", "-", "--animate", "-o", "wave.svg", stdin="110\n111\n")
    urls = (image.get(XLINK) for image in svg_elements("wave.svg", "image"))
    walls, _, second, *_ = (
        np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGBA"))
        for url in urls
    )
    assert (walls == 255).all(axis=2).tolist() == [[True, True, False], [True, True, True]]
    assert second[..., 3].tolist() == [[0, 255], [255, 0]]


@pytest.mark.parametrize("flags", [[], ["--labels"], ["--animate"]])
def test_the_picture_of_a_large_maze_is_small(run, flags):
    free = np.random.default_rng(0).random((600, 600)) > 0.2
    free[:5, :5] = free[-5:, -5:] = True
    run("maze", "-", *flags, "-o", "large.svg", "--format", "csv", stdin=as_text(free))
    assert Path("large.svg").stat().st_size < free.size


def test_a_route_of_very_many_corners_is_drawn_in_the_bitmap(run, monkeypatch):
    monkeypatch.setattr(grid_map, "MAX_CORNERS", 3)
    run("maze", WORKED, "-o", "route.svg")
    run("maze", WORKED, "-o", "route.png")
    assert not svg_elements("route.svg", "polyline")
    picture = Image.open("route.png")
    assert picture.getpixel((picture.width * 0.41, picture.height * 0.41)) == RED
