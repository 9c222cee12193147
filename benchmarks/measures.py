"""Exact betweenness beside igraph and networkx.

linkgraph and igraph are timed as whole processes, and both read a list of edges from a file.
networkx follows a sample of the sources, and its time is scaled up to all.
"""

import json
import logging
import random
import sys
import tempfile
import time
from pathlib import Path

import networkx as nx
import numpy as np
from measure import LINKGRAPH, print_table, race
from sites import site

import linkgraph

RUNS = 3
SOURCES = 50
SAMPLE = 500
IGRAPH = """
import json, sys, igraph
path, is_directed, is_weighted, result = sys.argv[1:]
graph = igraph.Graph.Read_Ncol(path, weights=is_weighted == "True", directed=is_directed == "True")
scores = graph.betweenness(weights="weight" if is_weighted == "True" else None)
json.dump(dict(zip(graph.vs["name"], scores)), open(result, "w"))
"""


def networkx_seconds(graph, weight):
    started = time.perf_counter()
    nx.betweenness_centrality(graph, SOURCES, weight=weight, seed=0)
    return (time.perf_counter() - started) * len(graph) / SOURCES


def compared(title, graph, folder, weight=None):
    graph.remove_nodes_from(list(nx.isolates(graph)))
    graph = nx.relabel_nodes(graph, {node: f"n{number}" for number, node in enumerate(graph)})
    given, ours, theirs = (folder / name for name in ("given.ncol", "ours.json", "theirs.json"))
    nx.write_edgelist(graph, given, data=[weight] if weight else False)
    command = [LINKGRAPH, "rank", given, "--by", "betweenness", "-o", ours]
    command += [] if graph.is_directed() else ["--undirected", "either"]
    command += ["--weights-are", "distances"] if weight else []
    script = [sys.executable, "-c", IGRAPH, given, graph.is_directed(), bool(weight), theirs]
    alone, used, peer = race([[*command, "--jobs", 1], command, script], RUNS)

    pairs = (len(graph) - 1) * (len(graph) - 2) / (1 if graph.is_directed() else 2)
    exact, found = json.loads(theirs.read_text()), json.loads(ours.read_text())["scores"]
    error = max(abs(found[node] - exact[node] / pairs) for node in graph)
    (sampled,) = race([[*command, "--sample", SAMPLE]], 1)
    best = set(list(found)[:20]).intersection(list(json.loads(ours.read_text())["scores"])[:20])
    return [
        f"{title}: {len(graph):,} nodes, {len(graph.edges):,} edges",
        f"{used:.1f} s",
        f"{alone:.1f} s",
        f"{peer:.1f} s, {peer / used:.2f}x",
        f"{networkx_seconds(graph, weight) / used:.0f}x",
        f"{error:.0e}",
        f"{sampled:.1f} s, {len(best)} of the top 20",
    ]


def roads(seed):
    """A grid of streets, of which a fifth are missing."""
    grid = nx.grid_2d_graph(110, 110)
    grid.remove_edges_from(random.Random(seed).sample(list(grid.edges), len(grid.edges) // 5))
    return grid


def rows(folder):
    for name in ("JDK", "cppreference", "Qt"):
        yield compared(name, nx.DiGraph(linkgraph.load(site(name), anchors=False).edges), folder)
    yield compared("Scale-free", nx.powerlaw_cluster_graph(12_000, 4, 0.2, seed=7), folder)
    yield compared("Roads", roads(7), folder)
    yield compared("A whole grid", nx.grid_2d_graph(110, 110), folder)
    measured = roads(8)
    lengths = np.random.default_rng(0).integers(1, 100, len(measured.edges)).tolist()
    nx.set_edge_attributes(measured, dict(zip(measured.edges, lengths, strict=True)), "weight")
    yield compared("Roads with lengths", measured, folder, "weight")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            "Betweenness",
            ["Graph", "linkgraph", "One core", "igraph", "networkx", "Error", f"--sample {SAMPLE}"],
            rows(Path(scratch)),
        )
