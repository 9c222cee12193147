"""Whether small figures are true, as read back from the SVG, and how long they take."""

import argparse
import itertools
import logging
import sys
import time
from pathlib import Path

import networkx as nx
import numpy as np
from measure import print_table
from scipy.stats import spearmanr

import linkgraph

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from figures import Svg

VIEWS = {"boxes": "full", "dots": "map"}
SIZES = [None, "17cm", "8.5cm"]
CLASSICS = [
    nx.karate_club_graph,
    nx.florentine_families_graph,
    nx.davis_southern_women_graph,
    nx.les_miserables_graph,
    nx.krackhardt_kite_graph,
    nx.petersen_graph,
    nx.heawood_graph,
    nx.dodecahedral_graph,
    nx.icosahedral_graph,
    nx.tutte_graph,
    nx.hoffman_singleton_graph,
]


def random_digraphs():
    """Of 15 to 40 nodes, with two to five edges for each."""
    for seed in range(100, 120):
        random = np.random.default_rng(seed)
        count = int(random.integers(15, 41))
        edges = int(count * random.uniform(2, 5))
        graph = nx.gnm_random_graph(count, edges, seed=seed, directed=True)
        yield nx.relabel_nodes(graph, lambda node: f"Node {node}") if seed % 2 else graph


def read_back(graphs, view):
    counts = np.zeros(5, int)
    slowest = 0
    for graph, size in itertools.product(graphs, SIZES):
        started = time.perf_counter()
        text = linkgraph.draw(graph, view=view, size=size).svg
        slowest = max(slowest, time.perf_counter() - started)
        svg = Svg(text)
        is_said = "Too dense" in svg.caption
        has_boxes = all(mark.get("rx") for mark in svg.marks.values())
        is_untrue = not is_said and bool(svg.lines_through_third_nodes())
        covers = not is_said and bool(svg.labels_that_cover())
        counts += [1, has_boxes, is_said, is_untrue, covers]
    return [*counts.tolist(), f"{slowest:.1f} s"]


def towns():
    for view, size in itertools.product(["auto", "full"], SIZES):
        found = []
        for seed in range(100, 150):
            places = np.random.default_rng(seed).random((12, 2)) @ [100, 100j]
            graph = nx.Graph(weights_are="distances")
            for a, b in itertools.combinations(range(12), 2):
                graph.add_edge(f"Town {a}", f"Town {b}", weight=abs(places[a] - places[b]))
            centres = Svg(linkgraph.draw(graph, view=view, size=size).svg).centres
            pairs = [
                (abs(centres[a] - centres[b]), far) for a, b, far in graph.edges(data="weight")
            ]
            found.append(spearmanr(pairs).statistic)
        yield [view, size or "usual", f"{min(found):.3f}", f"{np.mean(found):.3f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder of matrix files")
    folder = parser.parse_args().data
    logging.disable(logging.WARNING)
    sets = {"Classics": [make() for make in CLASSICS], "Random digraphs": list(random_digraphs())}
    if folder:
        sets["Matrices"] = [linkgraph.load(path) for path in sorted(folder.iterdir())]
    header = ["Graphs", "Asked for", "Figures", "With boxes", "Said to be too dense"]
    header += ["Else with a line through a node", "Else with a label that covers", "Slowest"]
    rows = (
        [name, shape, *read_back(graphs, view)]
        for (name, graphs), (shape, view) in itertools.product(sets.items(), VIEWS.items())
    )
    print_table("Read back from the SVG", header, rows)
    print_table("Twelve towns: rank correlation", ["View", "Size", "Least", "Mean"], towns())


if __name__ == "__main__":
    main()
