"""Each caption and legend, held to what was drawn."""

import math
from collections import Counter
from pathlib import Path

import networkx as nx
import pytest
from figures import Svg, ends_of, number_in
from support import GARDEN, links, write_site

import linkgraph
from linkgraph.algorithms.folding import folded
from linkgraph.library.graphs import converted


def drawn(graph, **options):
    picture = linkgraph.draw(graph, **options)
    svg = Svg(picture.svg)
    assert svg.caption == picture.caption
    return svg


def edge_count(svg):
    return sum(2 if "↔" in tooltip else 1 for tooltip in svg.edges)


def radii(svg):
    return {name: float(mark.get("r")) for name, mark in svg.marks.items()}


@pytest.mark.parametrize("size", ["8.5cm", "5cm", 1600])
def test_what_has_no_label_is_counted(size):
    svg = drawn(nx.les_miserables_graph(), size=size)
    left_out = number_in(svg.caption, "Not labelled: # nodes?")
    assert len(svg.marks) == 77 and len(svg.edges) == 254
    assert len(svg.groups("label")) + left_out == 77
    assert (left_out == 0) == (size == 1600)
    assert "Valjean" in svg.texts("label")


def test_regions_without_a_name_are_counted():
    graph = nx.connected_caveman_graph(70, 8)
    svg = drawn(graph, by={node: f"Cave {node // 8}" for node in graph}, size="8.5cm")
    assert svg.texts("heading") == ["70 groups"]
    assert len(svg.groups("regions")[0]) == 70
    assert 0 < len(svg.groups("name")) == 70 - number_in(svg.caption, "and # groups")


@pytest.mark.parametrize(
    ("size_by", "title", "values"),
    [
        (None, "PageRank", lambda graph: nx.pagerank(graph, tol=1e-12)),
        ("degree", "degree", lambda graph: dict(graph.degree)),
        ("strength", "strength", lambda graph: dict(graph.degree(weight="weight"))),
    ],
)
def test_a_dots_area_follows_what_the_legend_says(size_by, title, values):
    graph = nx.les_miserables_graph()
    svg, values = drawn(graph, size_by=size_by, size=1600), values(graph)
    low, high = min(values, key=values.get), max(values, key=values.get)
    areas = {name: radius**2 for name, radius in radii(svg).items()}
    slope = (areas[high] - areas[low]) / (values[high] - values[low])
    assert slope > 0
    for name, value in values.items():
        assert areas[name] == pytest.approx(areas[low] + slope * (value - values[low]), rel=0.01)

    samples = [c for c in svg.groups("legend")[0].iter("{*}circle") if c.get("fill") is None]
    assert title in svg.legend and len(samples) == 3
    for sample in samples:
        area = areas[low] + slope * (float(sample.getnext().text) - values[low])
        assert float(sample.get("r")) ** 2 == pytest.approx(area, rel=0.05)


def test_boxes_claim_no_size():
    svg = drawn(nx.florentine_families_graph())
    assert {mark.tag.rpartition("}")[2] for mark in svg.marks.values()} == {"rect"}
    assert "PageRank" not in " ".join(svg.texts())


@pytest.mark.parametrize("by", ["sections", "communities"])
def test_each_swatch_counts_the_marks_of_its_colour(by):
    svg = drawn(linkgraph.load(GARDEN), by=by)
    counts = Counter(mark.get("fill") for mark in svg.marks.values())
    assert {color: number_in(name, "#") for name, color in svg.swatches.items()} == counts


def test_the_ninth_community_has_a_colour_and_a_name():
    svg = drawn(nx.connected_caveman_graph(12, 5))
    assert len(set(svg.swatches.values())) == 12
    for name, color in svg.swatches.items():
        leaders, _, others = name.partition(" and ")
        assert [svg.marks[leader].get("fill") for leader in leaders.split(", ")] == [color] * 2
        assert others == "3 others"


def test_navigation_that_is_not_drawn_is_counted_and_leaves_no_false_island():
    graph = linkgraph.load(GARDEN)
    svg = drawn(graph)
    total = number_in(svg.caption, "and # links")
    assert edge_count(svg) + number_in(svg.caption, "Not drawn: #") == total
    shown = nx.Graph(tooltip.split(" ")[::2] for tooltip in svg.edges)
    shown.add_nodes_from(svg.marks)
    assert nx.number_connected_components(shown) == nx.number_weakly_connected_components(graph)
    assert edge_count(drawn(graph, view="full")) == total


def test_a_shared_sidebar_makes_no_page_a_hub(tmp_path):
    pages = [f"{part}/{n}.html" for part in "abc" for n in range(7)]
    sidebar = f"<nav>{links(*(f'/{page}' for page in pages))}</nav>"
    svg = drawn(linkgraph.load(write_site(tmp_path, dict.fromkeys(pages, sidebar))))
    shown = nx.Graph(tooltip.split(" ")[::2] for tooltip in svg.edges)
    assert nx.is_connected(shown) and max(dict(shown.degree).values()) <= 6
    assert sum(a[0] != b[0] for a, b in shown.edges) == 2


def test_weights_signs_and_directions():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("a", "b", -897), ("b", "c", 224), ("c", "a", 104250)])
    svg = drawn(graph)
    pens = svg.edges
    assert set(pens) == {"a → b: −897", "b → c: 224", "c → a: 104,250"}
    assert sorted(svg.texts("weight")) == ["104,250", "224", "−897"]
    negative, positive = pens["a → b: −897"], pens["b → c: 224"]
    assert negative.get("stroke-dasharray") and not positive.get("stroke-dasharray")
    assert negative.get("stroke") != positive.get("stroke") and "negative" in svg.legend

    samples = {p.getnext().text: p for p in svg.groups("legend")[0].iter("{*}path")}
    assert samples["104,250"].get("stroke-width") == pens["c → a: 104,250"].get("stroke-width")
    assert samples["weight: 224"].get("stroke-width") == positive.get("stroke-width")
    assert samples["negative"].get("stroke") == negative.get("stroke")


def test_a_full_table_shows_the_heaviest_edges_and_says_so():
    graph = nx.complete_graph(40)
    for number, (a, b) in enumerate(graph.edges):
        graph[a][b]["weight"] = (number * 7919 % 1000 + 1) * (-1) ** number
    svg = drawn(graph)
    heaviest = {
        frozenset((node, other))
        for node in graph
        for other in sorted(graph[node], key=lambda other: -abs(graph[node][other]["weight"]))[:3]
    }
    rule = "those among the 3 heaviest of either sign at either end"
    assert f"Lines are {len(heaviest)} edges: {rule}." in svg.caption
    assert {frozenset(map(int, t.split(":")[0].split(" – "))) for t in svg.edges} == heaviest


def test_the_route_is_called_what_it_is():
    graph = nx.Graph()
    graph.add_weighted_edges_from([("a", "z", 100), ("a", "b", 1), ("b", "z", 1)])
    svg = drawn(graph, start="a", to="z")
    assert [t for t, pen in svg.edges.items() if pen.get("stroke") == "#d7191c"] == ["a – z: 100"]
    assert "route with the fewest steps" in svg.legend and "shortest" not in " ".join(svg.texts())


def test_an_overview_sizes_by_nodes_and_ties_by_weight():
    groups = {"a": 16, "b": 9, "c": 4, "d": 4, "e": 4}
    graph = nx.empty_graph([f"{name}{n}" for name, size in groups.items() for n in range(size)])
    graph.add_edges_from((f"a{n}", f"b{n}", {"weight": 1}) for n in range(9))
    graph.add_weighted_edges_from([("a0", "c0", 50), ("a0", "d0", 40)])
    graph.add_weighted_edges_from([("b0", "e0", 30), ("b0", "c0", 20)])
    svg = drawn(graph, view="overview", by={node: node[0] for node in graph})
    assert set(svg.edges) == {"a – c: 50", "a – d: 40", "b – e: 30", "b – c: 20"}
    assert "shares most weight" in svg.caption and "its area shows its nodes" in svg.caption
    assert radii(svg)["a"] / radii(svg)["c"] == pytest.approx(math.sqrt(16 / 4), rel=0.01)


def test_an_overview_counts_what_it_leaves_out():
    svg = drawn(nx.connected_caveman_graph(60, 12), view="overview")
    assert "Left out: 36 smaller communities, with 432 nodes" in svg.caption
    assert len(svg.marks) == 24


def test_the_leading_nodes_are_those_of_the_measure(run):
    graph = nx.gnp_random_graph(90, 0.1, seed=1, directed=True)
    linkgraph.save(graph, "g.json")
    run("rank", "g.json", "--by", "in", "--max-boxes", 20, "-o", "p.svg")
    svg = Svg(Path("p.svg").read_text())
    shown = list(map(int, svg.marks))
    degrees = dict(graph.in_degree)
    assert sorted(degrees[node] for node in shown) == sorted(degrees.values())[-20:]
    assert "20 of 90 nodes: the leading ones by in-degree" in svg.caption
    assert number_in(svg.caption, "Lines are #") == edge_count(svg)
    assert number_in(svg.caption, "of their #") == graph.subgraph(shown).number_of_edges()


@pytest.mark.parametrize("size", [None, "8.5cm"])
def test_a_wave_accounts_for_every_node(size):
    graph = nx.random_labeled_tree(300, seed=3)
    graph.add_nodes_from(range(300, 320))
    svg = drawn(graph, view="wave", start=0, size=size)
    beyond = sum(number_in(label, r"\+#") for label in svg.texts("label"))
    assert number_in(svg.caption, "Left out: #") == beyond == 300 - len(svg.marks)
    assert "20 unreachable nodes" in svg.caption
    steps = nx.shortest_path_length(graph, 0)
    columns = {(steps[int(name)], mark.get("x")) for name, mark in svg.marks.items()}
    assert len(columns) == len({step for step, _ in columns})


def test_around_counts_the_neighbours_that_it_leaves_out():
    graph = nx.gnp_random_graph(120, 0.3, seed=2, directed=True)
    svg = drawn(graph, around=7)
    assert f"{graph.in_degree(7)} edges in and {graph.out_degree(7)} out" in svg.caption
    assert number_in(svg.caption, "leading #") == len(svg.marks) - 1
    among = graph.subgraph(map(int, svg.marks)).number_of_edges()
    assert number_in(svg.caption, "Not drawn: #") == among - edge_count(svg)


@pytest.mark.parametrize(
    ("cells", "words"),
    [("1,0.05\n-0.9,1", "linear; white is 0, blue is positive"), ("1,2\n3,9000", "logarithmic")],
)
def test_the_heat_map_states_its_scale(run, cells, words):
    Path("m.csv").write_text(cells)
    run("matrix", "m.csv", "--input-format", "matrix", "-o", "p.svg")
    assert words in Svg(Path("p.svg").read_text()).caption


def test_the_heat_map_marks_each_community(run):
    linkgraph.save(nx.connected_caveman_graph(4, 5), "g.json")
    run("matrix", "g.json", "--order-by-cluster", "-o", "p.svg")
    svg = Svg(Path("p.svg").read_text())
    blocks = [r for r in svg.root.iter("{*}rect") if r.get("stroke") == "#e4831e"]
    assert "squares mark the communities" in svg.caption
    assert len(blocks) == 4 and len({block.get("width") for block in blocks}) == 1


def test_the_leaders_lines_follow_the_stated_rule_and_make_no_island():
    graph = nx.les_miserables_graph()
    svg = drawn(graph, view="top")
    assert "the 2 heaviest at either end, and those that join the rest" in svg.caption
    leaders = graph.subgraph(svg.marks)
    shown = nx.Graph(tooltip.split(":")[0].split(" – ") for tooltip in svg.edges)
    assert nx.is_connected(leaders) and nx.is_connected(shown) and len(shown) == len(leaders)
    for node in leaders:
        weights = {other: edge["weight"] for other, edge in leaders[node].items()}
        heaviest_shown = sorted(weights[other] for other in shown[node])[-2:]
        assert heaviest_shown == sorted(weights.values())[-2:]


def test_an_overview_shows_negative_ties():
    graph = nx.disjoint_union(nx.complete_graph(4), nx.complete_graph(4))
    graph.add_weighted_edges_from([(0, 4, -2), (1, 5, -3)])
    svg = drawn(graph, view="overview", by={node: node // 4 for node in graph})
    (tooltip,) = svg.edges
    assert tooltip.endswith("−5") and "negative" in svg.legend and "either sign" in svg.caption


def test_many_communities_leave_every_node_its_label():
    svg = drawn(nx.balanced_tree(3, 5))
    assert len(svg.groups("label")) == 364 and "Not labelled" not in svg.caption


def test_a_small_figure_labels_the_leading_nodes():
    graph = nx.les_miserables_graph()
    ranks = nx.pagerank(graph)
    labels = drawn(graph, size="8.5cm").texts("label")
    assert set(sorted(ranks, key=ranks.get)[-6:]) <= set(labels)


@pytest.mark.parametrize(
    ("values", "ends"),
    [
        ([2000, 2001, 2024], {"2000", "2024"}),
        ([1e6, 1e6 + 0.1, 1e6 + 0.2], {"1,000,000", "1,000,000.2"}),
        ([0.5, "NA", 7.5], {"0.5", "7.5", "no value (1)"}),
    ],
)
def test_a_scale_gives_its_ends(values, ends):
    graph = nx.path_graph("abc")
    nx.set_node_attributes(graph, dict(zip(graph, values, strict=True)), "x")
    assert ends <= set(drawn(graph, color="x").legend)


def test_pages_of_one_title_are_told_apart(tmp_path):
    title = "<title>Setup</title>"
    pages = {"setup/index.html": title + links("../de/setup/"), "de/setup/index.html": title}
    svg = drawn(linkgraph.load(write_site(tmp_path, pages)))
    assert sorted(svg.texts("label")) == ["Setup", "Setup (de)"]


def test_a_route_with_a_gap_gets_a_warning(caplog):
    linkgraph.draw(nx.path_graph(4), route=[0, 1, 2])
    assert not caplog.text
    linkgraph.draw(nx.path_graph(4), route=[0, 1, 3])
    assert "no edge leads from 1 to 3" in caplog.text


def test_rank_draws_as_many_as_it_lists(run, tmp_path):
    run("rank", GARDEN, "--top", 5, "-o", tmp_path / "top.svg")
    assert len(Svg((tmp_path / "top.svg").read_text("utf-8")).marks) == 5


def test_a_directed_table_shows_no_light_return_of_a_heavy_edge():
    graph = nx.complete_graph(20, nx.DiGraph)
    for number, (a, b) in enumerate(graph.edges):
        graph[a][b]["weight"] = number * 7919 % 1000 + 1
    heaviest = set()
    for node in graph:
        at_it = [*graph.in_edges(node, "weight"), *graph.out_edges(node, "weight")]
        heaviest |= {f"{a} → {b}: {w}" for a, b, w in sorted(at_it, key=lambda e: e[2])[-3:]}
    svg = drawn(graph)
    assert set(svg.edges) == heaviest and "the 3 heaviest in or out at either end." in svg.caption


def test_a_thinned_table_has_no_false_island():
    graph = nx.complete_graph(20)
    for a, b in graph.edges:
        graph[a][b]["weight"] = 100 + a + b if a // 10 == b // 10 else 1
    svg = drawn(graph)
    assert nx.is_connected(nx.Graph(ends_of(tooltip, svg.marks) for tooltip in svg.edges))
    assert "those that join the rest" in svg.caption
    assert number_in(svg.caption, "Lines are #") == len(svg.edges)


@pytest.mark.parametrize(
    "options",
    [{}, {"view": "top", "max_boxes": 9}, {"around": 0}, {"view": "wave", "max_boxes": 12}],
    ids=str,
)
@pytest.mark.parametrize("color", ["club", "depth"])
def test_the_legend_counts_what_the_view_shows(options, color):
    svg = drawn(nx.karate_club_graph(), color=color, **options)
    counts = Counter(mark.get("fill") for mark in svg.marks.values())
    said = {fill: number_in(name, r"\(#") or 1 for name, fill in svg.swatches.items()}
    assert said == counts


def test_the_legend_of_an_overview_counts_its_circles():
    svg = drawn(nx.karate_club_graph(), view="overview", color="club")
    assert sorted(svg.swatches) == ["Mr. Hi (2 communities)", "Officer (2 communities)"]
    assert sorted(Counter(mark.get("fill") for mark in svg.marks.values()).values()) == [2, 2]


def redirect(target):
    return f'<meta http-equiv="refresh" content="0;url={target}">'


@pytest.fixture
def redirecting(tmp_path):
    """Each page's menu reaches b/1.html through a redirect."""
    menu = f"<nav>{links('/b/old.html', '/a/1.html')}</nav>"
    content = {
        "a/1.html": links("../b/1.html", "../b/old.html", "2.html"),
        "a/2.html": links("moved.html", "../b/3.html"),
        "a/3.html": links("moved.html", "1.html"),
        "b/1.html": links("2.html"),
        "b/2.html": links("3.html"),
        "b/3.html": links("1.html"),
    }
    pages = {name: f"{menu}<main>{text}</main>" for name, text in content.items()}
    pages |= {"b/old.html": redirect("1.html"), "a/moved.html": redirect("../b/2.html")}
    return write_site(tmp_path / "site", pages)


def test_a_menus_link_through_a_redirect_is_no_content(redirecting):
    for graph in linkgraph.crawl(redirecting), linkgraph.load(redirecting):
        content = folded(converted(graph)).graph.content.to_networkx()
        assert sorted(content.predecessors("b/1.html")) == ["a/1.html", "b/3.html"]


def test_an_overview_and_its_totals_agree_with_the_text(redirecting):
    graph = linkgraph.load(redirecting)
    svg = drawn(graph, by="folder", view="overview")
    (tooltip,) = svg.edges
    first = linkgraph.clusters(graph, by="folder")[0]
    assert list(first.neighbours.values()) == [number_in(tooltip, ": #")]
    assert number_in(svg.caption, "# pages") + number_in(svg.caption, "# redirects") == len(graph)
    in_all = number_in(svg.caption, "pages and # links") + number_in(svg.caption, "redirects and #")
    assert in_all == graph.number_of_edges()


def test_sizes_are_claimed_only_where_they_differ(tmp_path):
    pages = [f"{n}.html" for n in range(40)]
    sidebar = f"<nav>{links(*pages)}</nav>"
    svg = drawn(linkgraph.load(write_site(tmp_path / "a", dict.fromkeys(pages, sidebar))))
    assert len(set(radii(svg).values())) == 1 and "PageRank" not in " ".join(svg.legend)

    cited = dict.fromkeys(pages, sidebar) | {"7.html": f"{sidebar}<main>{links('3.html')}</main>"}
    svg = drawn(linkgraph.load(write_site(tmp_path / "b", cited)))
    sizes = radii(svg)
    assert max(sizes, key=sizes.get) == "3.html" and "PageRank by content links" in svg.legend


@pytest.mark.parametrize(
    ("key", "values", "names"),
    [
        ("Department", [4] * 8 + [5] * 8, {"Department 4", "Department 5"}),
        ("Department", [4] * 7 + [5] * 9, {"Mostly Department 4", "Department 5"}),
        ("Department", [4] * 4 + [1, 2, 3, 6] + [5] * 8, {"Department 5"}),
        ("partition", [2] * 8 + [1] * 8, set()),
    ],
)
def test_a_value_names_a_community_only_if_it_is_true_of_it(key, values, names):
    graph = nx.barbell_graph(8, 0)
    nx.set_node_attributes(graph, dict(enumerate(values)), key)
    assert {name.removesuffix(" (8)") for name in drawn(graph).swatches if key in name} == names


def test_the_heat_maps_scale_starts_above_its_white(run):
    Path("m.csv").write_text("0,2,5\n3,0,8\n4,0,0")
    run("matrix", "m.csv", "--input-format", "matrix", "-o", "p.svg")
    svg = Svg(Path("p.svg").read_text())
    assert svg.swatches == {"0": "#ffffff"} and sorted(svg.legend[1:]) == ["0", "2", "5", "8"]
