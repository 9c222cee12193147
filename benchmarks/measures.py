"""Exact betweenness of the JDK docs beside igraph and networkx, which are given the links.

Our time is the whole command's, with the reading of the pages. networkx follows a sample of the
sources, and its time is scaled up to all.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import networkx as nx
import numpy as np
from measure import LINKGRAPH, print_table, usage
from sites import site

RUNS = 2
SOURCES = 100
SAMPLE = 500
IGRAPH = """
import json, sys, igraph
count, edges, lengths = json.load(open(sys.argv[1]))
graph = igraph.Graph(count, edges, directed=True)
json.dump(graph.betweenness(weights=lengths), open(sys.argv[2], "w"))
"""


def networkx_seconds(graph, weight):
    started = time.perf_counter()
    nx.betweenness_centrality(graph, SOURCES, weight=weight, seed=0)
    return (time.perf_counter() - started) * len(graph) / SOURCES


def scores(path, graph):
    found = {row["id"]: row["betweenness"] for row in json.loads(path.read_text())["nodes"]}
    return np.array([found[node] for node in graph])


def compared(title, arguments, graph, weight, folder):
    ours, theirs, given = (folder / name for name in ("ours.json", "theirs.json", "given.json"))
    numbers = {node: number for number, node in enumerate(graph)}
    edges = [(numbers[a], numbers[b]) for a, b in graph.edges]
    lengths = weight and [length for _, _, length in graph.edges(data=weight)]
    given.write_text(json.dumps([len(graph), edges, lengths]))
    command = [LINKGRAPH, "nodes", *arguments, "--columns", "betweenness", "-o", ours]
    commands = [[*command, "--jobs", 1], command, [sys.executable, "-c", IGRAPH, given, theirs]]
    rounds = [list(map(usage, commands)) for _ in range(RUNS)]
    alone, used, peer = (min(uses, key=lambda it: it.seconds) for uses in zip(*rounds, strict=True))

    exact = np.array(json.loads(theirs.read_text())) / ((len(graph) - 1) * (len(graph) - 2))
    error = np.abs(scores(ours, graph) - exact).max()
    slowest = networkx_seconds(graph, weight)
    sampled = usage([*command, "--sample", SAMPLE])
    best = [set(np.argsort(values)[-20:]) for values in (exact, scores(ours, graph))]
    return [
        title,
        f"{used.seconds:.1f} s, {used.megabytes:,.0f} MB",
        f"{alone.seconds:.1f} s",
        f"{peer.seconds:.1f} s, {peer.seconds / used.seconds:.1f}x",
        f"{slowest:,.0f} s, {slowest / used.seconds:.0f}x",
        f"{error:.0e}",
        f"{sampled.seconds:.1f} s, {len(best[0] & best[1])} of the top 20",
    ]


def rows(folder):
    for name in ("JDK", "cppreference"):
        saved = subprocess.check_output(
            [LINKGRAPH, "export", site(name)], stderr=subprocess.DEVNULL
        )
        yield compared(name, [site(name)], nx.node_link_graph(json.loads(saved)), None, folder)

    roads = nx.relabel_nodes(nx.gnm_random_graph(5000, 25_000, seed=0, directed=True), "n{}".format)
    lengths = np.random.default_rng(0).integers(1, 100, len(roads.edges)).tolist()
    nx.set_edge_attributes(roads, dict(zip(roads.edges, lengths, strict=True)), "weight")
    nx.write_graphml(roads, path := folder / "roads.graphml")
    arguments = [path, "--weights-are", "distances"]
    yield compared("5,000 nodes, 25,000 distances", arguments, roads, "weight", folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            "Betweenness",
            ["Graph", "linkgraph", "One core", "igraph", "networkx", "Error", f"--sample {SAMPLE}"],
            rows(Path(scratch)),
        )
