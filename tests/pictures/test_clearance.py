"""Figures, read back: lines keep out of third nodes, and labels off nodes and arrowheads."""

import itertools

import networkx as nx
import numpy as np
import pytest
from figures import Svg, ends_of, number_in
from scipy.stats import spearmanr
from support import GARDEN

import linkgraph

CLASSICS = {
    "karate": nx.karate_club_graph,
    "florentine": nx.florentine_families_graph,
    "davis": nx.davis_southern_women_graph,
    "lesmis": nx.les_miserables_graph,
    "petersen": nx.petersen_graph,
    "grid": lambda: nx.convert_node_labels_to_integers(nx.grid_2d_graph(6, 6)),
    "clique": lambda: nx.complete_graph(12),
}


def drawn(graph, **options):
    return Svg(linkgraph.draw(graph, **options).svg)


def assert_clear(svg):
    assert not svg.lines_through_third_nodes() and "dense" not in svg.caption
    assert not svg.labels_that_cover()


def random_digraph(seed):
    """With weights, so that opposite arrows are two lines, and with a loop."""
    random = np.random.default_rng(seed)
    count = int(random.integers(15, 41))
    graph = nx.gnm_random_graph(count, 3 * count, seed=seed, directed=True)
    graph.add_edges_from([(0, 0), (1, 2), (2, 1)])
    for number, edge in enumerate(graph.edges):
        graph.edges[edge]["weight"] = number % 7 + 1
    return nx.relabel_nodes(graph, lambda node: f"No. {node}")


@pytest.mark.parametrize("name", CLASSICS)
@pytest.mark.parametrize(("view", "size"), [("full", None), ("map", "8.5cm")])
def test_the_classics(name, view, size):
    assert_clear(drawn(CLASSICS[name](), view=view, size=size))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("view", "shape"), [("full", "rect"), ("map", "circle")])
def test_random_digraphs(seed, view, shape):
    svg = drawn(random_digraph(seed), view=view)
    assert {mark.tag.rpartition("}")[2] for mark in svg.marks.values()} == {shape}
    assert_clear(svg)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"view": "top"},
        {"view": "overview"},
        {"view": "wave"},
        {"around": "soil/compost.html"},
        {"around": "soil/compost.html", "size_by": "degree"},
        {"palette": "grey"},
        {"engine": "neato"},
    ],
    ids=str,
)
def test_each_view_of_a_site(options):
    assert_clear(drawn(linkgraph.load(GARDEN), **options))


@pytest.mark.parametrize("view", ["auto", "map"])
def test_pinned_nodes_stay_and_the_line_bends(view):
    places = {"a": (0, 0), "b": (1, 0), "c": (2, 0), "d": (1, 1)}
    svg = drawn(nx.Graph(["ac", "bd"]), positions=places, view=view)
    a, b, c = (svg.centres[name] for name in "abc")
    assert b == pytest.approx((a + c) / 2, abs=0.02)
    assert_clear(svg)


def test_the_checks_can_fail():
    nodes = "".join(
        f'<g class="node"><title>{name}</title><circle cx="{x}" cy="9" r="2"/></g>'
        for name, x in [("a", 5), ("b", 25), ("c", 45)]
    )
    edge = (
        '<g class="edge"><title>a → c</title><path d="M5 9 37 9"/><path d="M43 9 37 7 37 11z"/></g>'
    )
    labels = "".join(
        f'<g class="label n0"><rect/><text x="{x}" y="11" font-size="5">{text}</text></g>'
        for text, x in [("on", 22), ("off", 12), ("tip", 35)]
    )
    svg = Svg(f'<svg viewBox="0 0 50 50">{nodes}{edge}{labels}</svg>')
    assert svg.lines_through_third_nodes() == {"a → c"}
    assert svg.labels_that_cover() == ["on", "tip"]


def test_the_caption_counts_the_lines_that_find_no_way():
    svg = drawn(nx.gnm_random_graph(50, 1100, seed=0), size="8.5cm")
    touching = len(svg.lines_through_third_nodes())
    assert touching > 100
    assert number_in(svg.caption, "Too dense to keep lines clear: #") == pytest.approx(
        touching, abs=3
    )


def test_a_map_says_that_its_lines_are_not_kept_clear():
    svg = drawn(nx.gnm_random_graph(160, 400, seed=0))
    touching = len(svg.lines_through_third_nodes())
    assert touching and number_in(svg.caption, "clear: #") == pytest.approx(touching, abs=2)
    assert "Too dense" in linkgraph.draw(nx.gnm_random_graph(600, 1500, seed=0)).caption
    assert "Too dense" not in linkgraph.draw(nx.empty_graph(600)).caption


def test_the_communities_that_colour_a_figure_lie_together():
    svg = drawn(nx.planted_partition_graph(9, 11, 0.7, 0.045, seed=1))
    centres = np.array(list(svg.centres.values()))
    colors = np.array([mark.get("fill") for mark in svg.marks.values()])
    nearest = np.abs(centres[:, None] - centres).argsort(axis=1)[:, 1:4]
    assert (colors[nearest] == colors[:, None]).mean() > 0.8


@pytest.mark.parametrize(
    "options", [{"view": "full"}, {"view": "map"}, {"around": "No. 1"}], ids=str
)
def test_opposite_arrows_stay_apart(options):
    svg = drawn(random_digraph(1), **options)
    courses = {ends_of(tooltip, svg.marks): course for tooltip, course in svg.courses.items()}
    widths = {ends_of(t, svg.marks): float(pen.get("stroke-width")) for t, pen in svg.edges.items()}
    twins = [(a, b) for a, b in courses if a < b and (b, a) in courses]
    assert twins
    for a, b in twins:
        gap = np.abs(courses[a, b][200] - courses[b, a]).min()
        assert gap > (widths[a, b] + widths[b, a]) / 2 + 2


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "options", [{}, {"view": "full"}, {"view": "map", "size": "8.5cm"}], ids=str
)
def test_towns_keep_their_distances(seed, options):
    towns = np.random.default_rng(seed).random((12, 2)) @ [100, 100j]
    graph = nx.Graph(weights_are="distances")
    for a, b in itertools.combinations(range(12), 2):
        graph.add_edge(f"Town {a}", f"Town {b}", weight=abs(towns[a] - towns[b]))
    centres = drawn(graph, **options).centres
    pairs = [(abs(centres[a] - centres[b]), far) for a, b, far in graph.edges(data="weight")]
    assert spearmanr(pairs).statistic > 0.95


@pytest.mark.parametrize("options", [{"view": "full"}, {"view": "map"}, {"by": "club"}], ids=str)
def test_strong_ties_are_short(options):
    graph = nx.karate_club_graph()
    centres = drawn(graph, **options).centres
    pairs = [(abs(centres[str(a)] - centres[str(b)]), w) for a, b, w in graph.edges(data="weight")]
    assert spearmanr(pairs).statistic < -0.4


def test_nodes_at_one_place_get_a_warning(caplog):
    drawn(nx.path_graph("abc"), positions={"a": (0, 0), "b": (1, 1), "c": (0, 0)})
    assert "other dots hide a" in caplog.text


@pytest.mark.parametrize("meaning", ["strengths", "distances"])
@pytest.mark.parametrize("weights", [(0, 0, 0), (1e-300, 1e-290, 1e300)])
def test_extreme_weights(meaning, weights):
    graph = nx.Graph(weights_are=meaning)
    graph.add_weighted_edges_from(zip("abc", "bcd", weights, strict=True))
    assert np.isfinite(list(drawn(graph, by="none").centres.values())).all()


def test_arrowheads_do_not_push_a_bent_line_aside():
    graph = nx.Graph([("a", "c"), ("A broad box", "d")])
    places = {"a": (0, 0), "A broad box": (0, 1), "c": (0, 2), "d": (2, 1), "e": (-2, 1)}
    graph.add_node("e")

    def bulge(graph):
        svg = drawn(graph, positions=places, size="6cm")
        course = next(one for name, one in svg.courses.items() if "a" in ends_of(name, svg.marks))
        return np.abs(course.real - svg.centres["a"].real).max()

    assert bulge(graph) > 20
    assert bulge(graph.to_directed()) == pytest.approx(bulge(graph), abs=1)
