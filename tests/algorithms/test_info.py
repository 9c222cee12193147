"""Every figure of info, against networkx."""

import statistics

import networkx as nx
import pytest
from support import random_graph

import linkgraph


@pytest.mark.parametrize("seed", range(240))
def test_figures(seed):
    graph = random_graph(seed, most=[5, 12, 40][seed // 80])
    found, directed = linkgraph.info(graph), graph.is_directed()
    plain, arrows = nx.Graph(graph), graph.to_directed()
    parts = list(nx.connected_components(plain))
    largest = min(parts, key=lambda part: (-len(part), min(part)))
    degrees = [degree for _, degree in graph.degree]
    loopless = nx.restricted_view(plain, [], list(nx.selfloop_edges(plain)))
    wanted = {
        "nodes": len(graph),
        "edges": graph.number_of_edges(),
        "directed": directed,
        "weighted": False,
        "loops": nx.number_of_selfloops(graph),
        "density": pytest.approx(nx.density(graph)),
        "isolated": list(nx.isolates(graph)),
        "sources": [n for n in graph if arrows.out_degree(n) and not arrows.in_degree(n)],
        "sinks": [n for n in graph if arrows.in_degree(n) and not arrows.out_degree(n)],
        "components": len(parts),
        "strong_components": nx.number_strongly_connected_components(arrows),
        "largest_component": len(largest),
        "one_way_pairs": sum(not arrows.has_edge(b, a) for a, b in arrows.edges),
        "bipartite": nx.is_bipartite(plain),
        "acyclic": nx.is_directed_acyclic_graph(graph) if directed else nx.is_forest(graph),
        "eulerian": nx.is_eulerian(graph),
        "eulerian_path": nx.has_eulerian_path(graph),
        "diameter": nx.diameter(plain.subgraph(largest)),
    }
    assert {key: found[key] for key in wanted} == wanted
    spread = [min(degrees), statistics.median(degrees), statistics.mean(degrees), max(degrees)]
    assert list(found["degrees"].values()) == pytest.approx(spread)
    assert set(found["cut_vertices"]) == set(nx.articulation_points(loopless))
    assert set(map(frozenset, found["bridges"])) == set(map(frozenset, nx.bridges(loopless)))


@pytest.mark.parametrize(
    "graph",
    [
        nx.cycle_graph(101),
        nx.circular_ladder_graph(120),
        nx.grid_2d_graph(12, 15, periodic=True),
        nx.hypercube_graph(7),
        nx.lollipop_graph(20, 70),
        *(nx.random_regular_graph(3, 200, seed) for seed in range(8)),
        *(nx.connected_watts_strogatz_graph(250, 4, 0.3, seed=seed) for seed in range(8)),
    ],
)
def test_diameters_that_bounds_settle_slowly(graph):
    assert linkgraph.info(graph)["diameter"] == nx.diameter(graph)


def test_out_of_time_gives_bounds(run_json):
    linkgraph.save(nx.circular_ladder_graph(50), "ladder.gml")
    found = run_json("info", "ladder.gml", "--timeout", 1e-9, code=3)
    assert found["diameter"] is None and found["diameter_bounds"] == [26, 52]
