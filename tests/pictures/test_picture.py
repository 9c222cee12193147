"""Pictures of graphs: the views, what colours and labels stand for, and awkward input."""

import re
import subprocess
from pathlib import Path

import networkx as nx
import pytest
from figures import Svg, off_the_page, overlapping
from support import AWKWARD_TEXTS, GARDEN, SEVEN, random_graph, tool, warc_record

import linkgraph
from linkgraph.algorithms.search import Cycle
from linkgraph.pictures.palette import RED

VIEWS = ["map", "full", "overview", "top", "wave"]


def drawn(graph, **options):
    return Svg(linkgraph.draw(graph, **options).svg)


def mark_boxes(svg):
    for mark in svg.marks.values():
        if mark.get("r"):
            x, y, half = float(mark.get("cx")), float(mark.get("cy")), 0.7 * float(mark.get("r"))
            yield x - half, y - half, x + half, y + half
        else:
            x, y, width, height = (float(mark.get(key)) for key in ("x", "y", "width", "height"))
            yield x, y, x + width, y + height


def fills(svg):
    return {name: mark.get("fill") for name, mark in svg.marks.items()}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("make", [lambda: linkgraph.load(GARDEN), nx.karate_club_graph])
def test_no_marks_overlap(make, view):
    boxes = list(mark_boxes(drawn(make(), view=view)))
    assert len(boxes) >= 4 and not overlapping(boxes)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.empty_graph(200), nx.DiGraph([(1, 1)])])
def test_bare_graphs(graph, view):
    assert drawn(graph, view=view).marks


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(30))
def test_any_small_graph_on_any_page(seed):
    graph = random_graph(seed, most=45, weights=[None, [1, 2, 30], [0, -2.5, 1e-9, 1e20]][seed % 3])
    size = [None, "8.5cm", "4x3cm", (1200, 200)][seed % 4]
    svg = drawn(graph, view=VIEWS[seed % 5], size=size)
    assert svg.marks and not overlapping(list(svg.text_boxes())) and not off_the_page(svg)


def test_around_and_a_route(run):
    run("draw", GARDEN, "--around", "glossary.html", "-o", "a.svg")
    assert {"glossary.html", "about.html"} <= set(Svg(Path("a.svg").read_text()).marks)
    run("wave", GARDEN, "--to", "glossary.html", "-o", "w.dot")
    assert len(re.findall(r"->.*#d7191c", Path("w.dot").read_text())) == 2


@pytest.mark.parametrize("verb", ["draw", "cluster", "wave", "rank", "export"])
def test_each_verb_draws(run, verb):
    run(verb, SEVEN, "-o", "p.svg")
    assert {f"Page {n}" for n in (4, 5, 6, 7)} <= set(Svg(Path("p.svg").read_text()).texts())


@pytest.mark.parametrize("engine", ["dot", "neato", "sfdp", "fdp", "twopi", "circo"])
def test_each_engine(engine):
    svg = drawn(nx.florentine_families_graph(), engine=engine)
    assert len(svg.marks) == 15 and not overlapping(list(mark_boxes(svg)))


def test_the_library_draws_what_the_command_does(run):
    flags = "--view map --by folder --seed 3 --size-by in --label name --size 12cm --font-size 8"
    run("draw", GARDEN, *flags.split(), "--to", "glossary.html", "--bare", "-o", "a.svg")
    linkgraph.draw(
        linkgraph.load(GARDEN),
        "b.svg",
        view="map",
        by="folder",
        seed=3,
        size_by="in",
        label="name",
        size="12cm",
        font_size=8,
        to="glossary.html",
        bare=True,
    )
    assert Path("a.svg").read_text() == Path("b.svg").read_text()


@pytest.mark.parametrize("form", ["attribute", "mapping", "sets"])
def test_a_clustering_of_ones_own(form):
    graph = nx.karate_club_graph()
    clubs = dict(graph.nodes(data="club"))
    sets = [{node for node in graph if clubs[node] == club} for club in ("Mr. Hi", "Officer")]
    colors = fills(drawn(graph, by={"attribute": "club", "mapping": clubs, "sets": sets}[form]))
    assert len({(clubs[node], colors[str(node)]) for node in graph}) == 2
    assert len(set(colors.values())) == 2


def test_the_result_of_clusters_is_a_clustering():
    graph = nx.karate_club_graph()
    found = linkgraph.clusters(graph, "communities", resolution=2)
    assert set(drawn(graph, by=found).swatches) == {f"{c.name} ({len(c)})" for c in found}


@pytest.mark.parametrize(("by", "words"), [([{0, 1}, {1}], "two groups"), ({99: "a"}, "no node")])
def test_a_bad_clustering(by, words):
    with pytest.raises(linkgraph.InputError, match=words):
        linkgraph.draw(nx.path_graph(3), by=by)


def test_categories_get_a_legend():
    graph = nx.path_graph(40)
    nx.set_node_attributes(graph, {n: "odd" if n % 2 else "even" for n in range(1, 40)}, "kind")
    svg = drawn(graph, color="kind")
    colors = fills(svg)
    wanted = {"odd (20)": colors["1"], "even (19)": colors["2"], "no value (1)": colors["0"]}
    assert svg.swatches == wanted and len(set(wanted.values())) == 3


@pytest.mark.parametrize("kind", [int, str])
def test_numbers_get_a_scale_from_light_to_dark(kind):
    graph = nx.path_graph(40)
    nx.set_node_attributes(graph, {node: kind(18 + node) for node in graph}, "age")
    svg = drawn(graph, color="age")
    assert {"age", "18", "57"} <= set(svg.legend) and not svg.swatches
    greens = [int(fills(svg)[str(node)][3:5], 16) for node in graph]
    assert greens == sorted(greens, reverse=True) and greens[0] > greens[-1]


def test_what_labels_say():
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: "Ann", 1: "Bo", 2: "Cy"}, "first")
    assert drawn(graph, label="first").texts("label") == ["Ann", "Bo", "Cy"]
    assert drawn(graph, label="degree").texts("label") == ["1", "2", "1"]
    assert drawn(graph, label="none").texts("label") == []
    assert "4.html" in drawn(linkgraph.load(SEVEN), label="name").texts("label")


def test_captured_pages_do_not_repeat_their_host(tmp_path):
    records = [warc_record(f"https://example.org/{name}", "<p>") for name in ("a", "b")]
    (tmp_path / "c.warc").write_bytes(b"".join(records))
    assert drawn(linkgraph.load(tmp_path / "c.warc")).texts("label") == ["/a", "/b"]


@pytest.mark.parametrize("flag", ["--color", "--size-by", "--label", "--by"])
def test_an_unknown_attribute_lists_those_that_exist(run, flag):
    linkgraph.save(nx.karate_club_graph(), "g.json")
    assert "club" in run("draw", "g.json", flag, "team", "-o", "p.svg", code=2).stderr


def test_text_cannot_be_a_size():
    with pytest.raises(linkgraph.InputError, match="needs numbers"):
        linkgraph.draw(nx.karate_club_graph(), size_by="club")


@pytest.mark.parametrize("view", VIEWS)
def test_any_name_stays_text(view, tmp_path):
    graph = nx.DiGraph([("start", name) for name in [*AWKWARD_TEXTS, "\x00\x1b", "x" * 20_000, ""]])
    if view == "overview":
        graph = nx.empty_graph(AWKWARD_TEXTS[:8])
    picture = linkgraph.draw(graph, tmp_path / "p.pdf", view=view, title="<b>T</b> & \\ #f()")
    svg = Svg(picture.svg)
    assert not list(svg.root.iter("{*}script", "{*}b"))
    shown = "".join(svg.texts()).replace(" ", "")
    assert all(text.replace(" ", "") in shown for text in [*AWKWARD_TEXTS[:8], "<b>T</b>&\\#f()"])
    assert len(picture.svg) < 100_000


@pytest.mark.parametrize(("root", "count"), [("javascript:alert(1)//", 0), ("https://x.org/", 2)])
def test_only_web_addresses_become_links(root, count):
    picture = linkgraph.draw(nx.DiGraph([("a", "b")], kind="site", site_url=root))
    assert picture.svg.count(root) == picture.dot.count(root) == count


@pytest.mark.parametrize("view", VIEWS)
def test_a_stock_dot_renders_our_dot(view):
    graph = linkgraph.load(GARDEN)
    graph.add_edges_from(("index.html", name) for name in AWKWARD_TEXTS)
    picture = linkgraph.draw(graph, view=view, title="<b>&\\")
    svg = subprocess.check_output([tool("dot"), "-Tsvg"], input=picture.dot, text=True)
    assert svg.count('class="node"') == len(picture.positions["nodes"])
    assert "<script" not in svg


def test_a_slow_layout_is_stopped_and_the_old_file_kept(run, monkeypatch):
    # The communities must not use up the time.
    monkeypatch.setattr("linkgraph.algorithms.communities._MAX_TRIALS", 1)
    linkgraph.save(nx.gnm_random_graph(300, 5000, 0, directed=True), "g.json")
    Path("p.svg").write_text("old")
    flags = ["--view", "full", "--engine", "dot", "--layout-timeout", 1.5]
    assert "--view overview" in run("draw", "g.json", *flags, "-o", "p.svg", code=3).stderr
    assert Path("p.svg").read_text() == "old"
    run("draw", "g.json", *flags, "-o", "p.dot")
    assert "layout=dot" in Path("p.dot").read_text()


def test_a_cycle_is_drawn_closed_and_a_path_through_the_same_nodes_open():
    def red_edges(route):
        rows = linkgraph.draw(nx.cycle_graph(5), route=route, view="map").dot.splitlines()
        return sum(" -- " in row and RED in row for row in rows)

    assert red_edges(Cycle(range(5))) == red_edges([0, 1, 2, 3, 4, 0]) == 5
    assert red_edges(list(range(5))) == 4


@pytest.mark.parametrize("size", [(2000, 60), (20000, 500), (1_000_000, 50), (100, 100_000)])
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_page_that_is_a_strip(size):
    nodes = linkgraph.draw(nx.karate_club_graph(), size=size).positions["nodes"]
    assert len(nodes) == 34
    assert all(0 <= node["x"] <= size[0] and 0 <= node["y"] <= size[1] for node in nodes)


@pytest.mark.parametrize("name", ["part", "community_name", "PageRank", "CLUB", "computed:degree"])
def test_a_picture_knows_every_column_that_the_table_does(name):
    club = nx.karate_club_graph()
    values = [list(record.values())[1] for record in linkgraph.nodes(club, [name])]
    picture = linkgraph.draw(club, color=name, label=name)
    colors = {node["id"]: node["color"] for node in picture.positions["nodes"]}
    in_table_order = [colors[str(record["id"])] for record in linkgraph.nodes(club, [])]
    assert len(set(in_table_order)) > 1
    assert len(set(zip(values, in_table_order, strict=True))) == len(set(values))
