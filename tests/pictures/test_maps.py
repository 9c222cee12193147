"""The map: where the dots lie, and positions out and back in."""

import json
import re
import threading
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist
from support import GARDEN, ROOT

import linkgraph


def dots(graph, **options):
    record = linkgraph.draw(graph, **options).positions
    points = np.array([(node["x"], node["y"]) for node in record["nodes"]])
    return record, points, np.array([node["radius"] for node in record["nodes"]])


def places(record):
    return {node["id"]: (node["x"], node["y"]) for node in record["nodes"]}


@pytest.fixture(scope="module")
def planted():
    return nx.planted_partition_graph(8, 100, 0.1, 0.002, seed=0)


@pytest.mark.parametrize("size", [(1600, 700), (700, 1400)])
def test_it_fills_the_page_with_groups_apart_and_no_dot_on_another(planted, size):
    record, points, radii = dots(planted, size=size)
    assert len(points) == 800 and (record["width"], record["height"]) == size
    room = np.array([record["width"], record["plot"]["bottom"] - record["plot"]["top"]])
    assert (np.ptp(points, axis=0) > 0.75 * room).all()
    assert (points > radii[:, None]).all() and (points < size - radii[:, None]).all()
    nearest = KDTree(points).query(points, 11)[1][:, 1:]
    assert (nearest // 100 == np.arange(800)[:, None] // 100).mean() > 0.95
    first, second = np.triu_indices(800, 1)
    assert (pdist(points) >= radii[first] + radii[second]).all()


def test_the_seed_decides(planted):
    assert linkgraph.draw(planted, seed=5).svg == linkgraph.draw(planted, seed=5).svg
    assert linkgraph.draw(planted, seed=5).svg != linkgraph.draw(planted, seed=6).svg


def test_islands_lie_round_the_rest(planted):
    graph = nx.disjoint_union_all([planted, nx.empty_graph(100), *[nx.path_graph(3)] * 20])
    record, points, _ = dots(graph, size=(1200, 1200))
    distances = np.hypot(*(points - points[:800].mean(axis=0)).T)
    assert np.ptp(points[:800], axis=0).min() > 0.6 * record["width"]
    assert np.quantile(distances[800:], 0.1) > np.quantile(distances[:800], 0.8)


def test_a_hubs_leaves_are_no_blot(planted):
    graph = nx.disjoint_union(planted, nx.star_graph(2000))
    graph.add_edge(0, 800)
    _, points, _ = dots(graph, size=1600)
    gaps = KDTree(points).query(points, 2)[0][:, 1]
    assert np.median(gaps[801:]) > 0.7 * np.median(gaps[:800])


def test_full_is_a_map_past_the_size_of_boxes():
    record, points, _ = dots(nx.gnm_random_graph(766, 1500, seed=0), view="full")
    assert len(points) == 766 and 0.5 < record["height"] / record["width"] < 1


def test_redirects_are_folded():
    ids = places(linkgraph.draw(linkgraph.load(GARDEN)).positions)
    assert len(ids) == 51 and "index.html" in ids


@pytest.mark.parametrize("source", [GARDEN, ROOT / "examples/trade.csv"])
@pytest.mark.parametrize("size", [[], ["--size", "12cm"]])
def test_positions_come_back_exactly(run, source, size):
    run("draw", source, *size, "-o", "a.json")
    flags = ["--positions", "a.json", "--seed", 9, "--color", "degree"]
    note = run("draw", source, *flags, "-o", "b.json").stderr
    first, second = (json.loads(Path(name).read_text()) for name in ("a.json", "b.json"))
    assert places(first) == places(second) and first["width"] == second["width"]
    assert f"{len(first['nodes'])} of the picture's {len(first['nodes'])}" in note


def test_other_nodes_find_places_among_those_that_match(run):
    graph = nx.karate_club_graph()
    linkgraph.draw(graph, "a.json")
    graph.remove_nodes_from([11, 12])
    graph.add_edges_from([("new", 5), ("new", 6), ("new", 16)])
    linkgraph.save(graph, "g.json")
    note = run("draw", "g.json", "--positions", "a.json", "-o", "b.json").stderr
    assert "32 of the picture's 33 nodes matched" in note
    before, after = (places(json.loads(Path(name).read_text())) for name in ("a.json", "b.json"))
    new = after.pop("new")
    assert after.items() <= before.items()
    nearest = min(after, key=lambda name: np.hypot(*np.subtract(after[name], new)))
    assert nearest in {"4", "5", "6", "10", "16"}


def test_a_layout_of_networkx_keeps_its_shape_and_its_way_up():
    graph = nx.cycle_graph(40)
    _, points, _ = dots(graph, positions=nx.circular_layout(graph))
    distances = np.hypot(*(points - points.mean(axis=0)).T)
    assert np.ptp(distances) < 0.1 and points[:, 1].argmin() == 10


def test_the_stored_positions_open():
    path = ROOT / "tests/stored/positions-1.json"
    picture = linkgraph.draw(nx.karate_club_graph(), positions=path)
    assert places(picture.positions) == places(json.loads(path.read_text()))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{\n]", "p.json, line 2"),
        ("[]", "no list of nodes"),
        ('{"nodes": [{"id": "a", "x": NaN, "y": 0}]}', "node 1 lacks"),
        ('{"nodes": [{"id": "a", "x": 1, "y": 0}, {"id": "a", "x": 2, "y": 0}]}', "repeats"),
        ('{"nodes": [{"id": "zz", "x": 1, "y": 0}]}', "names like 'zz'"),
        ('{"format": "linkgraph-positions", "version": 2, "nodes": []}', "upgrade"),
    ],
)
def test_bad_positions(run, text, words):
    Path("p.json").write_text(text)
    assert words in run("draw", GARDEN, "--positions", "p.json", "-o", "a.svg", code=2).stderr


def test_the_map_obeys_the_timeout(run, planted):
    linkgraph.save(planted, "g.json")
    assert "--timeout" in run("draw", "g.json", "--timeout", 1e-4, "-o", "p.svg", code=3).stderr
    assert not Path("p.svg").exists()


def test_the_timeout_holds_while_communities_are_found(planted, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr("linkgraph.algorithms.communities.leiden", lambda *_: released.wait())
    with pytest.raises(linkgraph.TimeLimitError):
        linkgraph.draw(planted, timeout=0.05)
    released.set()


def test_the_largest_numbers_can_be_drawn():
    graph = nx.barbell_graph(4, 0)
    graph.add_edge(0, 7)
    nx.set_edge_attributes(graph, 1e308, "weight")
    nx.set_node_attributes(graph, {node: (-1) ** node * 1e308 for node in graph}, "x")
    for options in [{"view": "overview"}, {"size_by": "x"}]:
        assert not re.search(r'[" ]-?(nan|inf)[" ]', linkgraph.draw(graph, **options).svg)
