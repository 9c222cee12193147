"""The tests of chance, against every permutation or every graph of a small case."""

import itertools
import random
from collections import Counter
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy.stats import chisquare
from support import ROOT, random_graph

import linkgraph
from linkgraph.algorithms import community_chance, correlation
from linkgraph.algorithms.rewiring import Rewiring
from linkgraph.library.graphs import converted

VILLAGES = ROOT / "examples/villages.net"


def samples(graph, count, seed=0):
    rng = np.random.default_rng(seed)
    rewiring = Rewiring(converted(graph), rng)
    return [rewiring.sample(rng).to_networkx() for _ in range(count)]


def kept(graph):
    both = graph.to_directed()
    weights = sorted(weight for *_, weight in graph.edges(data="weight", default=1))
    return dict(both.in_degree), dict(both.out_degree), weights, set(nx.nodes_with_selfloops(graph))


@pytest.mark.parametrize("seed", range(40))
def test_a_random_graph_keeps_the_degrees_the_weights_and_the_loops(seed):
    graph = random_graph(seed, most=20, weights=[1, 2, 5])
    assert all(kept(sample) == kept(graph) for sample in samples(graph, 3))


@pytest.mark.parametrize("density", [0.3, 0.8])
def test_two_modes_stay_two_and_edges_stay_returned(density):
    graph = linkgraph.load(nx.bipartite.random_graph(8, 12, density, 0), two_mode=True)
    for sample in samples(graph, 3):
        assert kept(sample) == kept(graph) and sample.edges != graph.edges
        assert all(graph.nodes[a]["mode"] != graph.nodes[b]["mode"] for a, b in sample.edges)
    friends = nx.gnp_random_graph(20, density, 0, directed=True)
    nx.set_edge_attributes(friends, {edge: 1 + sum(edge) for edge in friends.edges}, "weight")
    for sample in samples(friends, 3):
        assert kept(sample) == kept(friends) and sample.edges != friends.edges
        assert nx.reciprocity(sample, friends) == nx.reciprocity(friends, friends)
        returned = [edge for edge in sample.edges if edge[::-1] in sample.edges]
        assert all(sample.edges[edge] == sample.edges[edge[::-1]] for edge in returned)


def test_returned_edges_alone_are_no_communities():
    graphs = (nx.gnm_random_graph(30, 70, seed).to_directed() for seed in range(12))
    assert sum(not linkgraph.clusters(graph, "communities").by_chance for graph in graphs) <= 2


def test_every_graph_with_the_degrees_is_equally_likely():
    """There are 70 graphs of six nodes in which each has two neighbours."""
    graph, drawn = nx.cycle_graph(6), Counter()
    for seed in range(700):
        (graph,) = samples(graph, 1, seed)
        drawn[frozenset(map(frozenset, graph.edges))] += 1
    assert len(drawn) == 70 and chisquare(list(drawn.values())).pvalue > 0.01


@pytest.mark.parametrize(
    "graph",
    [
        nx.karate_club_graph(),
        nx.davis_southern_women_graph(),
        linkgraph.load(nx.davis_southern_women_graph(), two_mode=True),
        nx.planted_partition_graph(3, 15, 0.4, 0.05, seed=0, directed=True),
    ],
)
def test_real_communities_are_found_to_be(graph):
    found = linkgraph.clusters(graph, "communities", permutations=39)
    assert not found.by_chance and found.p_value == 1 / 40
    assert 0 < found.null_modularity < found.modularity


def test_a_full_table_is_tested_by_its_weights():
    rng, table = random.Random(0), nx.complete_graph(16)
    for lead, is_chance in [(0, True), (0.4, False)]:
        for a, b, edge in table.edges(data=True):
            edge["weight"] = rng.random() + lead * (a % 2 == b % 2)
        assert linkgraph.clusters(table, "communities").by_chance == is_chance


def test_random_graphs_get_all_p_values_alike_and_the_verdict_follows():
    graphs = (nx.gnm_random_graph(24, 50, seed, directed=seed % 2) for seed in range(30))
    found = [linkgraph.clusters(graph, "communities", permutations=19) for graph in graphs]
    assert [one.by_chance for one in found] == [one.p_value > 0.05 for one in found]
    assert 0.4 < np.mean([one.p_value for one in found]) < 0.65


def test_the_text_says_what_was_compared_and_a_seed_repeats_it(run, run_json, monkeypatch):
    nx.write_graphml(nx.Graph(nx.florentine_families_graph()), "f.graphml")
    asked = "cluster", "f.graphml", "--by", "communities", "--permutations", 39
    found = run_json(*asked)
    hits = round(found["p_value"] * 40) - 1
    assert found["by_chance"] and found["permutations"] == 39
    assert (
        f"a modularity of {found['tested_modularity']:.2f}; "
        f"{hits} of 39 random graphs with the same degrees did as well, and their mean "
        f"was {found['null_modularity']:.2f} (p = {found['p_value']:.2g}), so chance"
    ) in run(*asked).stdout
    monkeypatch.setattr(community_chance, "core_count", lambda: 1)
    assert run_json(*asked) == found != run_json(*asked, "--seed", 1)
    assert "so few samples allow no conclusion" in run(*asked[:-1], 5).stdout


def test_a_large_graph_is_tested_on_a_part_and_says_so(run, monkeypatch):
    monkeypatch.setattr(community_chance, "_EDGES_OF_A_PART", 1000)
    nx.write_graphml(nx.Graph(nx.planted_partition_graph(4, 60, 0.5, 0.02, 0).edges), "g.graphml")
    text = run("cluster", "g.graphml", "--by", "communities").stdout
    assert "On a sample of 121 nodes, the" in text and "none of 49 random" in text


def with_teams(seed):
    graph = nx.gnp_random_graph(7, 0.45, seed, directed=seed % 2)
    nx.set_node_attributes(graph, dict(zip(graph, "aaabbcc", strict=True)), "team")
    return graph, sorted(set(itertools.permutations("aaabbcc")))


@pytest.mark.parametrize("seed", range(6))
def test_the_ei_index_against_every_shuffle(seed):
    graph, shuffles = with_teams(seed)
    within = [np.mean([teams[a] == teams[b] for a, b in graph.edges]) for teams in shuffles]
    graph.add_edges_from([(0, 0), (0, "with no team")])
    found = linkgraph.clusters(graph, "team", permutations=4000)
    assert found.ei_index == pytest.approx(1 - 2 * within[0])
    assert found.p_value == pytest.approx(np.mean(np.array(within) >= within[0]), abs=0.03)


@pytest.mark.parametrize("seed", range(6))
def test_block_densities_against_every_shuffle(run_json, seed):
    graph, shuffles = with_teams(seed)
    nx.set_edge_attributes(graph, {edge: 1 + sum(edge) for edge in graph.edges}, "weight")
    nx.write_graphml(graph, "g.graphml")
    weighted = ["--weighted"] * (seed > 2)
    cells = nx.to_numpy_array(graph, weight="weight" if weighted else None)
    np.fill_diagonal(cells, np.nan)

    def blocks(teams):
        members = [np.array(teams) == team for team in "abc"]
        return [[np.nanmean(cells[rows][:, columns]) for columns in members] for rows in members]

    every = np.array(list(map(blocks, shuffles)))
    found = run_json("matrix", "g.graphml", "--blocks", "team", "--permutations", 4000, *weighted)
    assert found["labels"] == list("abc") and np.allclose(found["rows"], every[0])
    assert np.allclose(found["p_values"], (every >= every[0] - 1e-9).mean(axis=0), atol=0.03)


def test_a_block_with_no_pairs_has_no_density(run, run_json):
    Path("g.csv").write_text("from,to\na,b\nb,c\n")
    Path("n.csv").write_text("id,team\na,10\nb,10\nc,9\n")
    asked = "matrix", "g.csv", "--nodes", "n.csv", "--blocks", "team"
    found = run_json(*asked)
    assert (found["labels"], found["rows"]) == (["9", "10"], [[None, 0], [0.5, 0.5]])
    assert "no block is denser than chance" in run(*asked, "-o", "b.svg").stdout
    assert ">no pairs<" in Path("b.svg").read_text("utf-8")


@pytest.mark.parametrize("most_dense", [0, 100])
@pytest.mark.parametrize("seed", range(6))
def test_qap_against_every_permutation(seed, most_dense, monkeypatch):
    monkeypatch.setattr(correlation, "_MOST_DENSE_CELLS", most_dense)
    rng = np.random.default_rng(seed)
    first, second = rng.integers(-1, 4, (2, 5, 5)).clip(-(seed % 2))
    second = second + second.T if seed > 3 else second
    apart = ~np.eye(5, dtype=bool)
    orders = map(list, itertools.permutations(range(5)))
    every = [np.corrcoef(first[apart], second[at][:, at][apart])[0, 1] for at in orders]
    kind = nx.Graph if seed > 3 else nx.DiGraph
    reordered = kind()
    reordered.add_nodes_from([3, 1, 4, 0, 2])
    reordered.update(kind(second))
    found = linkgraph.diff(
        nx.DiGraph(first), reordered, correlate=True, permutations=2000
    ).correlation
    assert found["r"] == pytest.approx(every[0]) and found["permutations"] == 2000
    assert found["p_value"] == pytest.approx(
        np.mean(np.abs(every) >= abs(every[0]) - 1e-9), abs=0.04
    )


def test_two_modes_are_correlated_by_their_own_cells():
    first, second = np.random.default_rng(0).integers(0, 2, (2, 6, 9))
    graphs = (linkgraph.load(cells, two_mode=True) for cells in (first, second))
    found = linkgraph.diff(*graphs, correlate=True).correlation
    assert found["r"] == pytest.approx(np.corrcoef(first.ravel(), second.ravel())[0, 1])


def test_two_relations_of_one_file_are_compared(run, run_json):
    for name in ("trade", "marriage"):
        run("export", VILLAGES, "--relation", name, "-o", f"{name}.graphml")
    expected = run_json("diff", "trade.graphml", "marriage.graphml", "--correlate")
    named = "--relation", "trade", "--relation", "marriage"
    for arguments in ([VILLAGES], [VILLAGES, *named], [VILLAGES, VILLAGES, *named]):
        assert run_json("diff", *arguments, "--correlate") == expected
    assert "correlation" not in run_json("diff", VILLAGES)
    assert "give two sources" in run("diff", "trade.graphml", code=2).stderr


def test_what_cannot_be_correlated_says_why(caplog):
    with pytest.raises(
        linkgraph.InputError, match="only the first has c, and only the second has C"
    ):
        linkgraph.diff(nx.path_graph("abc"), nx.path_graph("abC"), correlate=True)
    found = linkgraph.diff(nx.path_graph(4), nx.complete_graph(4), correlate=True)
    assert found.correlation["r"] is None and "all cells of the second are equal" in caplog.text
    assert not linkgraph.diff(nx.path_graph(4), nx.path_graph(4), correlate=True)


def test_a_short_distance_is_a_strong_tie_and_a_negative_weight_none(run):
    graph = nx.complete_graph(8)
    nx.set_node_attributes(graph, {node: "ab"[node % 2] for node in graph}, "side")
    for a, b, edge in graph.edges(data=True):
        edge["weight"] = 1 if a % 2 == b % 2 else 10
    nx.write_graphml(graph, "g.graphml")
    text = run(
        "matrix", "g.graphml", "--blocks", "side", "--weighted", "--weights-are", "distances"
    ).stdout
    assert "stronger than chance" in text and "within a" in text and "a with b" not in text
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = 2 - edge["weight"]
    assert linkgraph.clusters(graph, "side").ei_index == -1
