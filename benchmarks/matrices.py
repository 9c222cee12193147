"""Clustering a dense text matrix and a long edge table, beside pandas and networkx.

Given the folder of another checkout, it also times the dense matrix there, in turns with this one.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import LINKGRAPH, print_table, usage
from scipy import sparse
from scipy.io import mmwrite

SIDE = 5000
PEER = """
import sys, networkx as nx, pandas as pd
table = pd.read_csv(sys.argv[1], header=None)
graph = nx.from_pandas_adjacency(table, create_using=nx.DiGraph)
print(nx.number_weakly_connected_components(graph))
"""
EDGES_PEER = """
import sys, networkx as nx, pandas as pd
table = pd.read_csv(sys.argv[1])
graph = nx.from_pandas_edgelist(table, *table.columns[:3], create_using=nx.DiGraph)
print(nx.number_weakly_connected_components(graph))
"""
IN_CHECKOUT = """
import sys
sys.path.insert(0, sys.argv.pop(1))
from linkgraph.cli import main
main()
"""


def compared(commands, runs):
    """The two take turns, so that a slow spell hits them alike."""
    rounds = [[usage(command) for command in commands] for _ in range(runs)]
    ours, peer = (min(uses, key=lambda used: used.seconds) for uses in zip(*rounds, strict=True))
    return [
        *(f"{used.seconds:.2f} s, {used.megabytes:,.0f} MB" for used in (ours, peer)),
        f"{peer.seconds / ours.seconds:.2f}x",
        f"{ours.megabytes / peer.megabytes:.0%}",
    ]


def edge_table(path):
    rng = np.random.default_rng(0)
    sources, targets = rng.integers(0, 200_000, (2, 10**6)).tolist()
    weights = (rng.integers(1, 1000, 10**6) / 100).tolist()
    for title, header, row in [
        ("Names and a weight", "Source,Target,Weight", "n{},n{},{}"),
        ("Numbers and a weight", "Node1,Node2,Strength", "{},{},{}"),
        ("Quoted, with a fourth column", '"ego","alter","hours","tie"', '"n{}","n{}",{},"work"'),
    ]:
        path.write_text("\n".join([header, *map(row.format, sources, targets, weights), ""]))
        commands = (
            [LINKGRAPH, "cluster", path, "--by", "components"],
            [sys.executable, "-c", EDGES_PEER, path],
        )
        yield [title, *compared(commands, 2)]


def dense(path, peer, runs):
    rng = np.random.default_rng(0)
    for share, form in ((0.001, "%d"), (0.01, "%d"), (0.2, "%d"), (0.01, "%.3f")):
        cells = rng.random((SIDE, SIDE)) < share
        np.savetxt(path, cells if form == "%d" else cells * rng.random(cells.shape), form, ",")
        commands = (
            [LINKGRAPH, "cluster", path, "--by", "components"],
            [sys.executable, "-c", *peer, path],
        )
        yield [f"{share:.1%} {'ones' if form == '%d' else 'fractions'}", *compared(commands, runs)]


def million(path):
    mmwrite(path, sparse.random_array((10**6, 10**6), density=3e-6, rng=0))
    for verb in ("cluster --by components", "wave", "rank"):
        used = usage([LINKGRAPH, *verb.split(), path])
        yield [f"`{verb}`", f"{used.seconds:.1f} s", f"{used.megabytes:,.0f} MB"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        header = ["Cells", "linkgraph", "pandas and networkx", "Speed", "Memory"]
        path = Path(folder, "m.csv")
        print_table("A dense text matrix", header, dense(path, [PEER], 2))
        print_table("A million edges", ["Table", *header[1:]], edge_table(path))
        for checkout in sys.argv[1:]:
            header[2] = "The other checkout"
            rows = dense(path, [IN_CHECKOUT, checkout, "cluster", "--by", "components"], 7)
            print_table("A dense text matrix", header, rows)
        header = ["Verb", "Time", "Memory"]
        print_table("A million nodes, three million edges", header, million(Path(folder, "m.mtx")))


if __name__ == "__main__":
    main()
