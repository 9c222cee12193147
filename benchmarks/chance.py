"""How often each test of chance rejects on random graphs, and what the tests cost."""

import json
import logging
import sys
import tempfile
import time
from pathlib import Path

import networkx as nx
import numpy as np
from click.testing import CliRunner
from measure import LINKGRAPH, print_table, race
from sites import site

import linkgraph
from linkgraph.cli import cli

GRAPHS = 200
SIZES = [20, 40, 80, 160, 320]
PERMUTATIONS = 5000
NUMPY_LOOP = f"""
import sys, numpy as np
first, second = (np.loadtxt(path, delimiter=",") for path in sys.argv[1:])
apart, rng = ~np.eye(len(first), dtype=bool), np.random.default_rng(0)
cells = first[apart]
orders = (rng.permutation(len(first)) for _ in range({PERMUTATIONS}))
print([np.corrcoef(cells, second[np.ix_(at, at)][apart])[0, 1] for at in orders])
"""


def random_graph(seed, rng):
    """Regular, or with degrees that are Poisson, exponential or a power law.

    Some are weighted, and some return many of their edges.
    """
    size, degree = SIZES[seed % 5], rng.choice([4, 6, 10])
    law, is_directed = seed // 5 % 4, seed // 20 % 2
    if law == 0:
        graph = nx.random_regular_graph(int(degree), size, int(rng.integers(2**31)))
    else:
        draws = [
            np.ones((2, size)),
            rng.exponential(size=(2, size)),
            1 + rng.pareto(1.8, (2, size)),
        ]
        outward, inward = draws[law - 1]
        odds = np.outer(outward, inward if is_directed else outward)
        odds *= degree / size / odds.mean()
        cells = (rng.random((size, size)) < odds / (1 + odds)) & ~np.eye(size, dtype=bool)
        graph = nx.DiGraph(cells) if is_directed else nx.Graph(np.triu(cells))
        if is_directed and seed // 40 % 2:
            graph.add_edges_from([(b, a) for a, b in graph.edges if rng.random() < 0.4])
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = 1 if seed % 3 else int(rng.integers(1, 10))
    nx.set_node_attributes(graph, {node: f"g{rng.integers(3)}" for node in graph}, "group")
    return graph


def p_values(seed, folder):
    rng = np.random.default_rng(seed)
    graph, other = random_graph(seed, rng), random_graph(seed, rng)
    nx.write_graphml(graph, path := folder / "graph.graphml")
    arguments = ["matrix", str(path), "--blocks", "group", "--weighted", "--format", "json"]
    blocks = json.loads(CliRunner().invoke(cli, [*arguments, "--seed", seed]).stdout)
    return {
        "Communities": linkgraph.clusters(graph, "communities", seed=seed).p_value,
        "E-I index": linkgraph.clusters(graph, "group", seed=seed).p_value,
        "The density of one block": blocks["p_values"][0][1],
        "QAP": linkgraph.diff(graph, other, correlate=True, seed=seed).correlation["p_value"],
    }


def false_alarms(folder, count):
    found = [p_values(seed, folder) for seed in range(count)]
    for test in found[0]:
        yield [test, f"{np.mean([one[test] <= 0.05 for one in found]):.1%}"]


def classics():
    davis = nx.davis_southern_women_graph()
    graphs = {
        "Karate club": nx.Graph(nx.karate_club_graph().edges),
        "Southern Women": davis,
        "Southern Women, as two modes": linkgraph.load(davis, two_mode=True),
        "Florentine marriages": nx.florentine_families_graph(),
    }
    for title, graph in graphs.items():
        found = linkgraph.clusters(graph, "communities")
        yield [title, f"{found.modularity:.3f}", f"{found.null_modularity:.3f}", found.p_value]


def seconds_of_test(graph):
    """From the graph as it is indexed, so that no sample has been drawn for another reason."""
    from linkgraph.algorithms.communities import find_communities
    from linkgraph.algorithms.community_chance import CommunityTest

    searched = find_communities(graph, None, 0).searched

    def once():
        started = time.perf_counter()
        permutations = CommunityTest(searched, 1.0, 0, None).chance().permutations
        return time.perf_counter() - started, permutations

    return min(once() for _ in range(3))


def costs():
    from linkgraph.graph import index
    from linkgraph.loader import load_indexed

    for edges in (100, 500, 1300, 2400, 4000):
        seconds, count = seconds_of_test(index(nx.gnm_random_graph(100, edges, 0)))
        yield [f"100 nodes, {edges:,} edges", count, f"{seconds:.2f} s", ""]
    friends = nx.gnm_random_graph(100, 330, 0, directed=True)
    friends.add_edges_from([(b, a) for a, b in friends.edges][:160])
    seconds, count = seconds_of_test(index(friends))
    yield ["100 nodes, directed and much returned", count, f"{seconds:.2f} s", ""]
    seconds, count = seconds_of_test(load_indexed(site("JDK")))
    (whole,) = race([[LINKGRAPH, "cluster", site("JDK"), "--by", "communities"]], 5)
    yield ["JDK docs", count, f"{seconds:.2f} s", f"{whole / (whole - seconds):.2f}x"]


def qap(folder):
    rng = np.random.default_rng(0)
    for title, density in [("Full", 1), ("With 5% of the edges", 0.05)]:
        paths = [folder / "first.csv", folder / "second.csv"]
        for path in paths:
            cells = rng.integers(1, 10, (200, 200)) * (rng.random((200, 200)) < density)
            np.savetxt(path, cells, "%d", ",")
        command = [LINKGRAPH, "diff", *paths, "--correlate", "--permutations", PERMUTATIONS]
        ours, loop = race([command, [sys.executable, "-c", NUMPY_LOOP, *paths]], 3)
        yield [title, f"{ours:.2f} s", f"{loop:.2f} s", f"{loop / ours:.1f}x"]


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    count = int(sys.argv[1]) if sys.argv[1:] else GRAPHS
    with tempfile.TemporaryDirectory() as scratch:
        rejected = false_alarms(Path(scratch), count)
        print_table(f"Of {count} random graphs", ["Test", "Rejects at 5%"], rejected)
        print_table("Classic networks", ["Graph", "Modularity", "By chance", "p"], classics())
        headings = ["Graph", "Samples", "The test", "The command, against one without it"]
        print_table("The test of communities", headings, costs())
        headings = ["Matrices of 200 nodes", "linkgraph", "A numpy loop", "Ratio"]
        print_table(f"QAP, {PERMUTATIONS:,} permutations", headings, qap(Path(scratch)))
