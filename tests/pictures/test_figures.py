"""Exact figures: the page, the smallest text and the labels, read back from the files."""

import itertools
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from figures import Pdf, Svg, off_the_page, overlapping
from PIL import Image
from support import GARDEN, ROOT

import linkgraph
from linkgraph.pictures.canvas import fonts
from linkgraph.pictures.palette import CATEGORIES, GREY

CM = 72 / 2.54
TRADE = ROOT / "examples/trade.csv"
GRAPH_PICTURES = [
    ("draw", GARDEN),
    ("draw", GARDEN, "--view", "overview"),
    ("draw", GARDEN, "--around", "soil/compost.html"),
    ("draw", TRADE),
    ("draw", "novel.json", "--color", "strength"),
    ("cluster", "crowd.json", "--by", "communities"),
    ("wave", GARDEN, "--to", "fruit/grafting.html"),
    ("rank", "novel.json"),
    ("hamilton", "ring.json"),
    ("matrix", "novel.json", "--order-by-cluster"),
    ("matrix", TRADE),
    ("matrix", TRADE, "--spectrum"),
]
OTHER_PICTURES = [("knight", "6"), ("magic", "5"), ("permute", "3")]


@pytest.fixture
def draw(run):
    linkgraph.save(nx.les_miserables_graph(), "novel.json")
    linkgraph.save(nx.cycle_graph(9), "ring.json")
    linkgraph.save(nx.relaxed_caveman_graph(20, 30, 0.03, seed=0), "crowd.json")
    return run


@pytest.mark.parametrize("command", GRAPH_PICTURES + OTHER_PICTURES, ids=lambda c: str(c[0]))
def test_a_journals_column(draw, command):
    draw(*command, "--size", "8.5cm", "-o", "p.svg")
    draw(*command, "--size", "8.5cm", "-o", "p.pdf")
    svg, pdf = Svg(Path("p.svg").read_text()), Pdf(Path("p.pdf"))
    assert svg.root.get("width") == "240.945pt"
    assert pdf.width == pytest.approx(8.5 * CM, abs=0.01)
    assert 0.4 < pdf.height / pdf.width < 2
    for picture in svg, pdf:
        assert picture.smallest_text >= 6.99
        assert not off_the_page(picture)
    assert not overlapping(list(svg.text_boxes()))
    assert not overlapping(pdf.text_boxes(), slack=0.5)  # Kerned letters share a little ink.
    assert sorted("".join(pdf.text.split())) == sorted("".join(" ".join(svg.texts()).split()))


@pytest.mark.parametrize("command", GRAPH_PICTURES, ids=lambda c: str(c[0]))
@pytest.mark.parametrize(("width", "height"), [(900, 300), (330, 700)])
def test_both_sides_are_exact(draw, command, width, height):
    draw(*command, "--size", f"{width}x{height}", "--font-size", 9, "-o", "p.svg")
    svg = Svg(Path("p.svg").read_text())
    assert (svg.root.get("width"), svg.root.get("height")) == (str(width), str(height))
    assert svg.smallest_text == pytest.approx(12)
    assert not overlapping(list(svg.text_boxes())) and not off_the_page(svg)


def test_the_checks_can_fail():
    lines = "".join(f'<text x="{x}" y="20" font-size="10">overlap</text>' for x in (5, 25))
    svg = Svg(f'<svg viewBox="0 0 50 50">{lines}</svg>')
    assert overlapping(list(svg.text_boxes())) and off_the_page(svg)


@pytest.mark.parametrize(
    ("flags", "pixels", "dpi"),
    [(["--size", "4x3in", "--dpi", 150], (600, 450), 150), (["--size", "640x480"], (640, 480), 96)],
)
def test_a_png_has_its_pixels_and_its_resolution(run, flags, pixels, dpi):
    run("draw", TRADE, *flags, "-o", "p.png")
    image = Image.open("p.png")
    assert image.size == pixels and round(image.info["dpi"][0]) == dpi


@pytest.mark.parametrize("verb", ["draw", "matrix"])
def test_no_heading_and_no_caption(run, verb):
    def parts(*flags):
        run(verb, TRADE, *flags, "-o", "p.svg")
        svg = Svg(Path("p.svg").read_text())
        return [bool(svg.texts(part)[0]) for part in ("heading", "legend", "caption")]

    assert parts() == [True, True, True]
    assert parts("--title", "") == [False, True, True]
    assert parts("--bare") == [False, True, False]


def test_a_bare_picture_gives_its_caption_as_a_note(run):
    assert "6 nodes and 10 edges" in run("draw", TRADE, "--bare", "-o", "p.svg").stderr


@pytest.mark.parametrize("verb", ["draw", "matrix"])
@pytest.mark.parametrize(
    "flags",
    [
        ["--size", "nan"],
        ["--size", "inf"],
        ["--size", "0"],
        ["--size", "8.5"],
        ["--size", "5mm"],
        ["--size", "10cmx1mm"],
        ["--size", "12000x12000"],
        ["--size", "50cm", "--dpi", "5000"],
        ["--dpi", "nan"],
        ["--dpi", "inf"],
        ["--font-size", "nan"],
        ["--size", "5cm", "--font-size", "200"],
    ],
)
def test_a_bad_page_is_refused_before_the_source_is_read(run, verb, flags):
    message = run(verb, "missing.csv", *flags, "-o", "p.png", code=2).stderr
    assert "missing.csv" not in message and any(flag in message for flag in flags[::2])


@pytest.mark.parametrize("name", ["北京大学", "שלום עולם", "مرحبا", "Москва"])
def test_every_script_stays_text_in_pdf(tmp_path, name):
    if fonts.missing_characters(name):
        pytest.skip("no font on this machine has these letters")
    linkgraph.draw(nx.empty_graph([name]), tmp_path / "p.pdf", color="none", bare=True)
    pdf = Pdf(tmp_path / "p.pdf")
    assert sorted(pdf.text.strip()) == sorted(name)

    # The box was made for the text's width, so the ink is about as wide as what it left free.
    picture = linkgraph.draw(nx.empty_graph([name]), color="none", bare=True)
    svg = Svg(picture.svg)
    em = float(next(svg.root.iter("{*}text")).get("font-size"))
    boxes = pdf.text_boxes()
    ink = (max(box[2] for box in boxes) - min(box[0] for box in boxes)) * svg.width / pdf.width
    assert ink == pytest.approx(float(svg.marks[name].get("width")) - em, abs=0.3 * em)


def test_hebrew_runs_from_the_right(tmp_path):
    linkgraph.draw(nx.empty_graph(["שלום 12"]), tmp_path / "p.pdf", color="none", bare=True)
    page = Pdf(tmp_path / "p.pdf")
    lefts = {letter: page._text.get_charbox(number)[0] for number, letter in enumerate(page.text)}
    assert lefts["1"] < lefts["2"] < lefts["ם"] < lefts["ש"]


def test_a_label_that_no_font_can_show_gets_a_warning(run):
    linkgraph.save(nx.path_graph(["a", "b\U0010fffd"]), "g.json")
    assert "U+10FFFD" in run("draw", "g.json", "-o", "p.png").stderr
    assert "font" not in run("draw", TRADE, "-o", "p.png").stderr


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def as_seen(color, vision):
    """In CIELAB."""
    rgb = np.array(list(bytes.fromhex(color[1:]))) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
    xyz = to_xyz @ np.clip(VISIONS[vision] @ linear, 0, 1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
def test_colour_blind_readers_can_tell_the_colours_apart(vision):
    def least_distance(colors):
        seen = [as_seen(color, vision) for color in colors]
        return min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen, 2))

    assert least_distance([*CATEGORIES, GREY]) > 15
    assert least_distance(["#2ca02c", "#d62728"]) < 15 or vision != "deutan"
