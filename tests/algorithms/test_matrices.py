"""The verb matrix, against numpy and networkx."""

from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from lxml import etree
from support import GARDEN, random_graph, weighted_edges

import linkgraph


@pytest.fixture
def matrix(run_json):
    def of(graph, *flags):
        linkgraph.save(graph, "graph.json")
        return run_json("matrix", "graph.json", *flags)

    return of


@pytest.mark.parametrize("seed", range(30))
def test_every_matrix(matrix, seed):
    graph = random_graph(seed, weights=[None, [1, 2, 7], [0.5, 2.25]][seed // 10])
    dense = nx.to_numpy_array(graph)
    assert matrix(graph) == {"labels": list(graph), "rows": dense.tolist()}
    assert np.allclose(
        matrix(graph, "--power", seed % 5)["rows"], np.linalg.matrix_power(dense, seed % 5)
    )
    laplacian = nx.laplacian_matrix(graph).toarray()
    assert np.allclose(matrix(graph, "--laplacian")["rows"], laplacian)
    closure = nx.transitive_closure(graph.to_directed())
    assert matrix(graph, "--closure")["rows"] == nx.to_numpy_array(closure, weight=None).tolist()
    for flags, weight in (([], None), (["--weighted"], "weight")):
        lengths = dict(nx.shortest_path_length(graph, weight=weight))
        rows = [[lengths[a].get(b) for b in graph] for a in graph]
        assert matrix(graph, "--distances", *flags)["rows"] == rows
    for flags, cells in (([], dense), (["--laplacian"], laplacian)):
        values = matrix(graph, "--spectrum", *flags)["eigenvalues"]
        values = np.array([complex(*np.atleast_1d(value)) for value in values])
        # The sums of their powers fix the eigenvalues, in any order.
        for k in range(1, 5):
            assert (values**k).sum() == pytest.approx(
                np.trace(np.linalg.matrix_power(cells, k)), abs=1e-4
            )


@pytest.mark.parametrize(("size", "exponent"), [(6, 300), (45, 37)])
@pytest.mark.parametrize("weights", [[1], [-3, 2, 5]])
def test_powers_are_exact(matrix, size, exponent, weights):
    cells = np.random.default_rng(size).choice([0, *weights], (size, size))
    graph = nx.from_numpy_array(cells, create_using=nx.DiGraph)
    wanted = np.linalg.matrix_power(cells.astype(object), exponent).tolist()
    assert matrix(graph, "--power", exponent)["rows"] == wanted


def test_a_huge_power_is_answered_or_refused_at_once(matrix, run):
    ring = nx.cycle_graph(3, nx.DiGraph)
    assert matrix(ring, "--power", 10**18)["rows"] == matrix(ring)["rows"]
    assert "digits" in run("matrix", "-", "--power", 10**9, stdin="1 1\n1 1\n", code=2).stderr


def test_negative_weights(run, run_json):
    found = run_json("matrix", "-", "--distances", "--weighted", stdin="0 5 1\n0 0 -9\n0 0 0\n")
    assert found["rows"][0] == [0, 5, -4]
    assert (
        "negative"
        in run("matrix", "-", "--distances", "--weighted", stdin="0 1\n-2 0", code=2).stderr
    )


def test_ordering_keeps_the_graph_and_groups_its_clusters(run):
    run("matrix", GARDEN, "--order-by-cluster", "-o", "m.csv")
    ordered, graph = linkgraph.load("m.csv"), linkgraph.load(GARDEN)
    assert weighted_edges(ordered) == weighted_edges(graph)
    for cluster in linkgraph.clusters(graph, "communities"):
        places = [list(ordered).index(page) for page in cluster]
        assert max(places) - min(places) == len(places) - 1


@pytest.mark.parametrize("flags", ["", "--power 90", "--distances", "--laplacian", "--spectrum"])
@pytest.mark.parametrize("size", [1, 9, 700])
def test_pictures_are_labelled_and_small(run, flags, size):
    linkgraph.save(nx.relabel_nodes(nx.path_graph(size), {0: "<first>"}), "g.json")
    run("matrix", "g.json", *flags.split(), "-o", "m.svg")
    assert Path("m.svg").stat().st_size < 400_000
    assert ("eigenvalue" if "spectrum" in flags else "<first>") in "".join(
        etree.parse("m.svg").getroot().itertext()
    )


@pytest.mark.parametrize("seed", range(6))
def test_rows_are_normalized_before_the_power(run_json, seed):
    graph = random_graph(seed, weights=[1, 2, 7])
    nx.write_graphml(graph, "g.graphml")
    cells = nx.to_numpy_array(graph)
    steps = cells / cells.sum(axis=1, keepdims=True).clip(1)
    asked = "matrix", "g.graphml", "--normalize", "rows"
    assert np.allclose(run_json(*asked)["rows"], steps)
    assert np.allclose(run_json(*asked, "--power", 3)["rows"], np.linalg.matrix_power(steps, 3))


def test_a_heat_map_of_two_modes_is_rows_by_columns(run):
    Path("clubs.csv").write_text(",chess,golf\nAnn,1,1\nBob,1,0\nCy,0,1\n")
    run("matrix", "clubs.csv", "--two-mode", "-o", "heat.svg")
    picture = Path("heat.svg").read_text("utf-8")
    assert "3 rows by 2 columns" in picture
    assert [picture.count(f">{name}<") for name in ("Ann", "Cy", "chess", "golf")] == [1] * 4
