"""The figures of ``info --full``, and several graphs side by side."""

import itertools
import math
from pathlib import Path

import igraph
import networkx as nx
import openpyxl
import pytest
from support import ROOT, SEVEN, random_graph

import linkgraph

VILLAGES = ROOT / "examples/villages.net"


def defined(value):
    return None if math.isnan(value) else pytest.approx(value)


def spread(values):
    return sum(max(values) - value for value in values)


@pytest.mark.parametrize("most_levels", [-1, 30])
@pytest.mark.parametrize("seed", range(30))
def test_against_igraph_and_networkx(seed, most_levels, monkeypatch):
    monkeypatch.setattr("linkgraph.algorithms.measures.routes._MOST_LEVELS", most_levels)
    graph = random_graph(seed, most=20, weights=[1, 3])
    found = linkgraph.info(graph, full=True)
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    peer = igraph.Graph.from_networkx(graph)
    assert found["transitivity"] == defined(peer.transitivity_undirected())
    assert found["mean_distance"] == defined(peer.average_path_length())
    if graph.is_directed():
        assert found["reciprocity"] == defined(peer.reciprocity())
        assert found["directed_diameter"] == (peer.diameter() or None)
        assert found["triads"] == nx.triadic_census(graph)
    lacking = {key for key in found["undefined"] if not key.endswith("centralization")}
    assert all(found[key] is None for key in lacking)
    assert graph.is_directed() or {"reciprocity", "directed_diameter", "triads"} <= lacking


@pytest.mark.parametrize("seed", range(30))
def test_centralization_is_a_share_of_a_stars(seed):
    graph = nx.gnp_random_graph(4 + seed % 9, 0.5, seed, directed=seed % 2)
    found = linkgraph.info(graph, full=True)["centralization"]
    star = type(graph)(nx.star_graph(len(graph) - 1))
    for name, measure in [
        ("degree", nx.degree_centrality),
        ("betweenness", nx.betweenness_centrality),
    ]:
        expected = spread(measure(graph).values()) / spread(measure(star).values())
        assert found[name] == pytest.approx(expected)
    if not nx.is_strongly_connected(graph.to_directed()):
        assert found["closeness"] is None
        return
    if graph.is_directed():
        star.remove_edges_from([(0, leaf) for leaf in range(1, len(graph))])
    most = spread(nx.closeness_centrality(star).values())
    # As in igraph, a leaf that nothing reaches is taken to be n steps from all.
    most -= (len(graph) - 1) / len(graph) * graph.is_directed()
    assert found["closeness"] == pytest.approx(
        spread(nx.closeness_centrality(graph).values()) / most
    )


def test_the_most_centralized_graph_of_two_modes_has_1():
    pairs = list(itertools.product("abc", "XYZ"))
    figures = []
    for edges in itertools.chain(*(itertools.combinations(pairs, size) for size in (5, 6))):
        graph = nx.Graph(edges)
        nx.set_node_attributes(graph, {n: "row" if n in "abc" else "column" for n in graph}, "mode")
        if len(graph) == 6:
            figures.append(linkgraph.info(graph, full=True)["centralization"]["degree"])
    assert max(figures) == 1


def test_relations_and_sources_stand_side_by_side(run, run_json):
    graphs = run_json("info", VILLAGES, "--full")["graphs"]
    assert [one.pop("name") for one in graphs] == ["trade", "marriage"]
    assert graphs[1] == run_json("info", VILLAGES, "--full", "--relation", "marriage")
    Path("a.csv").write_text("from,to,kind\na,b,kin\nb,c,work\nc,a,work\n")
    by_column = run_json("info", "a.csv", "--relation", "kind")["graphs"]
    assert [(one["name"], one["edges"]) for one in by_column] == [("kin", 1), ("work", 2)]
    sources = run_json("info", "a.csv", SEVEN)["graphs"]
    assert [(one["name"], one["nodes"]) for one in sources] == [("a.csv", 3), (str(SEVEN), 7)]
    assert run("info", "a.csv", SEVEN).stdout.split()[:6] == [
        "Figure",
        "a",
        "seven",
        "Nodes",
        "3",
        "7",
    ]


def test_a_papers_table_in_each_form(run):
    Path("R&D.csv").write_text("from,to\na,b\nb,a\nb,c\n")
    Path("ring.csv").write_text("from,to\na,b\nb,c\nc,a\n")
    asked = "info", "R&D.csv", "ring.csv", "--full", "--digits", 2
    latex = run(*asked, "--format", "latex", "-o", "table.xlsx")
    assert r"Figure & R\&D & ring \\" in latex.stdout
    assert r"Reciprocity & 0.67 & 0.00 \\" in latex.stdout and r"Edges & 3 & 3 \\" in latex.stdout
    assert "Closeness centralization is undefined for R&D: some nodes have no" in latex.stderr
    assert "| Mean distance " in run(*asked, "--format", "markdown").stdout
    rows = {name: rest for name, *rest in openpyxl.load_workbook("table.xlsx").active.values}
    assert rows["Mean distance"] == [1.25, 1.5] and rows["Closeness centralization"] == [None, 0]


def test_figures_that_there_is_no_time_for_are_said_to_be_missing():
    found = linkgraph.info(nx.grid_2d_graph(60, 60), full=True, timeout=0.01)
    assert found["mean_distance"] is None and found["nodes"] == 3600
    assert found["undefined"]["mean_distance"] == "the time ran out"


def test_a_layout_is_no_trait():
    graph = nx.path_graph(6)
    for key in ("x", "y", "age"):
        nx.set_node_attributes(graph, {node: 20.5 + node for node in graph}, key)
    assert list(linkgraph.info(graph)["assortativity"]) == ["age"]
    assert list(linkgraph.info(graph, by="x")["assortativity"]) == ["x"]
