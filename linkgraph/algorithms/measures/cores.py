"""Core numbers, by peeling off the nodes of least degree (Seidman 1983)."""

import numpy as np

from linkgraph.algorithms.budget import Budget
from linkgraph.indexed import IndexedGraph, Ints


def core_numbers(graph: IndexedGraph, budget: Budget) -> Ints:
    """Loops do not count. In a directed graph, an edge each way counts twice."""
    sources, targets, _ = graph.edge_arrays()
    apart = sources != targets
    ends = np.r_[sources[apart], targets[apart]]
    neighbours = np.r_[targets[apart], sources[apart]][np.argsort(ends, kind="stable")]
    counts = np.bincount(ends, minlength=len(graph))
    starts = np.cumsum(counts) - counts

    degrees = counts.copy()
    cores = np.zeros(len(graph), np.int64)
    is_left = np.ones(len(graph), bool)
    while is_left.any():
        core = degrees[is_left].min()
        peeled = np.flatnonzero(is_left & (degrees == core))
        while len(peeled):
            budget.clock.check()
            cores[peeled] = core
            is_left[peeled] = False
            touched = neighbours[_ranges(starts[peeled], counts[peeled])]
            np.subtract.at(degrees, touched, 1)
            peeled = np.unique(touched[is_left[touched] & (degrees[touched] <= core)])
    return cores


def _ranges(starts: Ints, lengths: Ints) -> Ints:
    """
    >>> _ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    ends = lengths.cumsum()
    joined: Ints = np.arange(ends[-1]) + (starts + lengths - ends).repeat(lengths)
    return joined
