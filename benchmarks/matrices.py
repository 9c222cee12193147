"""Clustering a 5000 by 5000 text matrix, beside pandas and networkx; and a sparse million."""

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


def dense(path):
    rng = np.random.default_rng(0)
    for share, form in ((0.001, "%d"), (0.01, "%d"), (0.2, "%d"), (0.01, "%.3f")):
        cells = rng.random((SIDE, SIDE)) < share
        np.savetxt(path, cells if form == "%d" else cells * rng.random(cells.shape), form, ",")
        commands = [LINKGRAPH, "cluster", path], [sys.executable, "-c", PEER, path]
        ours, peer = (min(usage(c), usage(c), key=lambda used: used.seconds) for c in commands)
        yield [
            f"{share:.1%} {'ones' if form == '%d' else 'fractions'}",
            *(f"{used.seconds:.1f} s, {used.megabytes:,.0f} MB" for used in (ours, peer)),
            f"{peer.seconds / ours.seconds:.1f}x",
            f"{ours.megabytes / peer.megabytes:.0%}",
        ]


def million(path):
    mmwrite(path, sparse.random_array((10**6, 10**6), density=3e-6, rng=0))
    for verb in ("cluster", "wave", "rank"):
        used = usage([LINKGRAPH, verb, path])
        yield [f"`{verb}`", f"{used.seconds:.1f} s", f"{used.megabytes:,.0f} MB"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        header = ["Cells", "linkgraph", "pandas and networkx", "Speed", "Memory"]
        print_table("A dense text matrix", header, dense(Path(folder, "m.csv")))
        header = ["Verb", "Time", "Memory"]
        print_table("A million nodes, three million edges", header, million(Path(folder, "m.mtx")))


if __name__ == "__main__":
    main()
