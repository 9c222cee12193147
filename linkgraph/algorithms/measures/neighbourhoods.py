"""The measures that look only near a node: degrees, core numbers and the clustering coefficient."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, triu

from linkgraph.algorithms.budget import Budget
from linkgraph.errors import InputError
from linkgraph.graph import Floats, IndexedGraph, Ints
from linkgraph.messages import option

_PRODUCTS_AT_ONCE = 8_000_000
_DECIMALS = 15


def degrees(graph: IndexedGraph, _budget: Budget) -> Ints:
    return graph.degrees


def in_degrees(graph: IndexedGraph, _budget: Budget) -> Ints:
    return graph.in_degrees


def out_degrees(graph: IndexedGraph, _budget: Budget) -> Ints:
    return graph.out_degrees


def strengths(graph: IndexedGraph, _budget: Budget) -> Floats:
    """As `degrees`, with each end counted by its weight."""
    adjacency = graph.adjacency
    with np.errstate(over="ignore", invalid="ignore"):
        other_ends = adjacency.sum(axis=0) if graph.directed else adjacency.diagonal()
        totals: Floats = adjacency.sum(axis=1) + other_ends
    return totals


def content_in_degrees(graph: IndexedGraph, _budget: Budget) -> Ints:
    if graph.content is None:
        raise InputError(
            "content_in needs a record of which links are content; give the pages of a site"
        )
    return graph.content.in_degrees


def core_numbers(graph: IndexedGraph, budget: Budget) -> Ints:
    """By peeling off the nodes of least degree (Seidman 1983).

    Loops do not count. In a directed graph, an edge each way counts twice.
    """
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


def clustering(graph: IndexedGraph, budget: Budget) -> Floats:
    """Weights count as in Onnela (2005), and directions as in Fagiolo (2007)."""
    edges = graph.adjacency.tocoo()
    heaviest = edges.data.max(initial=0)
    if heaviest == 0 and edges.data.any():
        raise InputError(
            "the clustering coefficient needs a weight above 0; "
            f"add {option('negatives', 'absolute', of='load')} or "
            f"{option('unweighted', True, of='load')}"
        )
    apart = edges.row != edges.col
    ends = edges.row[apart], edges.col[apart]
    roots = csr_array((np.cbrt(edges.data[apart] / (heaviest or 1)), ends), edges.shape)
    pattern = csr_array((np.ones(len(ends[0])), ends), edges.shape)

    # With each undirected edge taken both ways, Fagiolo's formula is the usual one.
    degrees = pattern.sum(axis=0) + pattern.sum(axis=1)
    returned = pattern.multiply(pattern.T).sum(axis=1)
    possible = degrees * (degrees - 1) - 2 * returned
    triangles = _triangles((roots + roots.T).tocsr(), budget)
    shares: Floats = np.divide(triangles, possible, out=np.zeros(len(graph)), where=possible > 0)
    return shares.round(_DECIMALS)


def _triangles(joined: csr_array, budget: Budget) -> Floats:
    """For each node, the sum over its triangles of the product of their three entries.

    Each edge is followed only toward its end of higher degree, so a hub costs no square.
    """
    order = np.argsort(np.diff(joined.indptr), kind="stable")
    upward = triu(joined[order][:, order], format="csr")
    totals = np.zeros(len(order))
    with budget.progress_bar("Clustering coefficient") as progress:
        for number, first_steps in enumerate((upward, upward.T.tocsr())):
            for rows in _blocks(first_steps, upward):
                budget.clock.check()
                closed = (first_steps[rows] @ upward).multiply(upward[rows])
                # The rows are first each triangle's lowest corner, and then its middle one.
                totals[rows] += closed.sum(axis=1)
                if first_steps is upward:
                    totals += closed.sum(axis=0)
                if progress:
                    progress(number * len(order) + rows.stop, 2 * len(order))
    return totals[np.argsort(order)]


def _blocks(left: csr_array, right: csr_array) -> Iterator[slice]:
    """Runs of the rows of `left` whose product with `right` is a bounded piece of work."""
    products_of_each_entry = np.diff(right.indptr)[left.indices]
    before_each_entry = np.r_[0, np.cumsum(products_of_each_entry, dtype=np.int64)]
    block_of_each_row = before_each_entry[left.indptr[:-1]] // _PRODUCTS_AT_ONCE
    cuts = np.flatnonzero(np.diff(block_of_each_row)) + 1
    return (slice(*pair) for pair in pairwise([0, *cuts.tolist(), left.shape[0]]))
