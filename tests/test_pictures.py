"""Pictures of graphs."""

import io
import itertools
import re
import subprocess
from pathlib import Path

import networkx as nx
import pytest
from lxml import etree
from PIL import Image, ImageChops
from support import AWKWARD_TEXTS, GARDEN, SEVEN, tool

import linkgraph

VIEWS = ["full", "overview", "top", "wave"]


def texts(svg):
    return [text.text for text in etree.fromstring(svg.encode()).iter("{*}text")]


def node_boxes(svg):
    for node in etree.fromstring(svg.encode()).iterfind(".//{*}g[@class='node']"):
        if (circle := node.find(".//{*}ellipse")) is not None:
            x, y, radius = (float(circle.get(key)) for key in ("cx", "cy", "rx"))
            yield x - 0.7 * radius, y - 0.7 * radius, x + 0.7 * radius, y + 0.7 * radius
        else:
            numbers = list(map(float, re.findall(r"-?[\d.]+", node.find(".//{*}path").get("d"))))
            yield min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2])


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("make", [lambda: linkgraph.load(GARDEN), nx.karate_club_graph])
def test_no_boxes_overlap(make, view):
    boxes = list(node_boxes(linkgraph.draw(make(), view=view).svg))
    assert len(boxes) >= 4
    for a, b in itertools.combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.empty_graph(200), nx.DiGraph([(1, 1)])])
def test_bare_graphs(graph, view):
    assert list(node_boxes(linkgraph.draw(graph, view=view).svg))


def test_a_large_graph_is_drawn_as_its_groups():
    picture = linkgraph.draw(nx.connected_caveman_graph(60, 12))
    assert "Left out: 36 smaller communities with 432 nodes" in picture.caption
    assert len(list(node_boxes(picture._repr_svg_()))) == 24


def test_around_and_a_route(run):
    run("draw", GARDEN, "--around", "glossary.html", "-o", "a.svg")
    assert {t for t in texts(Path("a.svg").read_text()) if t.endswith("html") and " " not in t} == {
        "glossary.html",
        "about.html",
    }
    run("wave", GARDEN, "--to", "glossary.html", "-o", "w.dot")
    assert len(re.findall(r"->.*#d7191c", Path("w.dot").read_text())) == 2


@pytest.mark.parametrize("verb", ["draw", "cluster", "wave", "rank", "export"])
def test_each_verb_draws(run, verb):
    run(verb, SEVEN, "-o", "p.svg")
    assert {f"{n}.html" for n in (4, 5, 6, 7)} <= set(texts(Path("p.svg").read_text()))


def test_sizes_and_formats(run):
    run("draw", SEVEN, "--size", "4in", "--dpi", 150, "-o", "p.png")
    image = Image.open("p.png")
    assert abs(image.width - 600) <= 2 and round(image.info["dpi"][0]) == 150
    run("draw", SEVEN, "-o", "p.pdf")
    assert Path("p.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("view", VIEWS)
def test_any_name_stays_text(view):
    graph = nx.DiGraph([("start", name) for name in [*AWKWARD_TEXTS, "\x00\x1b", "x" * 20_000, ""]])
    if view == "overview":
        graph = nx.empty_graph(AWKWARD_TEXTS[:8])
    svg = linkgraph.draw(graph, view=view, title="<b>T</b> & \\").svg
    assert not list(etree.fromstring(svg.encode()).iter("{*}script", "{*}b"))
    shown = "".join(texts(svg))
    assert all(text in shown for text in [*AWKWARD_TEXTS[:8], "<b>T</b> & \\"])
    assert len(svg) < 100_000


def test_only_web_addresses_become_links():
    graph = nx.DiGraph([("a", "b")], kind="site", site_url="javascript:alert(1)//")
    assert "javascript" not in linkgraph.draw(graph).svg


def test_cyrillic_needs_no_fonts_on_the_machine(tmp_path, monkeypatch):
    (tmp_path / "none.conf").write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "none.conf"))

    def png(name):
        linkgraph.draw(nx.empty_graph([name]), tmp_path / "p.png", color="none")
        return Image.open(io.BytesIO((tmp_path / "p.png").read_bytes()))

    # The Cyrillic Т has the shape of the Latin T, which a box for a missing glyph has not.
    assert ImageChops.difference(png("Т"), png("T")).getbbox() is None
    assert ImageChops.difference(png("Т"), png("Ж")).getbbox() is not None


@pytest.mark.parametrize("view", VIEWS)
def test_a_stock_dot_renders_our_dot(view):
    source = linkgraph.draw(linkgraph.load(GARDEN), view=view).dot
    svg = subprocess.check_output([tool("dot"), "-Tsvg"], input=source, text=True)
    assert len(list(node_boxes(svg))) >= 7


def test_a_slow_layout_is_stopped_and_the_old_file_kept(run):
    linkgraph.save(nx.gnm_random_graph(300, 5000, 0, directed=True), "g.json")
    Path("p.svg").write_text("old")
    flags = ["--view", "full", "--engine", "dot", "--layout-timeout", 0.5]
    assert "--view overview" in run("draw", "g.json", *flags, "-o", "p.svg", code=3).stderr
    assert Path("p.svg").read_text() == "old"
