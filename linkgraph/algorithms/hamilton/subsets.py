"""Counting over subsets of the nodes (Bellman, Held and Karp), for small graphs however dense."""

from __future__ import annotations

import numpy as np

from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.algorithms.search import Search

MAX_NODES = 21
"""At most 20! paths end at one node, which 64 bits can hold."""


def total(problem: Problem) -> Search[tuple[int]]:
    # The last node, the hub if there is one, is where every cycle is cut open.
    adjacency = problem.arcs_with_hub.toarray().astype(np.int64)
    arcs = adjacency[:-1, :-1]
    firsts = adjacency[-1, :-1]
    lasts = adjacency[:-1, -1]
    size = len(arcs)
    if problem.start is not None and not problem.closed:
        firsts = np.arange(size) == problem.start
    sizes = np.bitwise_count(np.arange(1 << size))
    # For each subset of one size and each node outside it, the paths through it to that node.
    subsets = np.zeros(1, np.int64)
    onward = firsts[np.newaxis]
    for length in range(1, size + 1):
        larger = np.flatnonzero(sizes == length)
        ending = np.zeros((len(larger), size), np.int64)
        for node in range(size):
            # Adding a node keeps the subsets' order, so the two selections line up.
            holds_it = larger & (1 << node) != 0
            lacks_it = subsets & (1 << node) == 0
            ending[holds_it, node] = onward[lacks_it, node]
            yield 10 + len(larger) // 50
        subsets = larger
        onward = ending @ arcs
    count = sum((ending[0] * lasts).tolist())
    yield (count // 2 if problem.reversible else count,)
