"""The measures that look only near a node: degrees, core numbers, clustering and constraint."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, triu

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.ties import shares_of_rows
from linkgraph.errors import InputError
from linkgraph.graph import Floats, IndexedGraph, Ints
from linkgraph.messages import log, option
from linkgraph.text import counted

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


@np.errstate(over="ignore", invalid="ignore")
def in_strengths(graph: IndexedGraph, _budget: Budget) -> Floats:
    return np.asarray(graph.adjacency.sum(axis=0))


@np.errstate(over="ignore", invalid="ignore")
def out_strengths(graph: IndexedGraph, _budget: Budget) -> Floats:
    return np.asarray(graph.adjacency.sum(axis=1))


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
    if graph.sides is not None:
        return _overlaps(graph, budget)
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


def _overlaps(graph: IndexedGraph, budget: Budget) -> Floats:
    """Latapy's (2008): the mean Jaccard index with the nodes that share a neighbour."""
    joined = graph.simple
    degrees = np.diff(joined.indptr)
    totals, counts = np.zeros((2, len(graph)))
    for rows in budget.clock.watch(row_blocks(joined, joined), every=1):
        shared = (joined[rows] @ joined).tocoo()
        nodes = shared.row + rows.start
        is_other = nodes != shared.col
        indices = shared.data / (degrees[nodes] + degrees[shared.col] - shared.data)
        totals += np.bincount(nodes, indices * is_other, len(graph))
        counts += np.bincount(nodes, is_other, len(graph))
    return np.asarray(totals / counts.clip(1)).round(_DECIMALS)


def constraint(graph: IndexedGraph, budget: Budget) -> Floats:
    """Burt's (1992). A tie is the sum of its two directions, and a loop is none."""
    one_way = graph.adjacency / (graph.adjacency.data.max(initial=0) or 1)
    tied = (one_way + one_way.T).multiply(graph.simple).tocsr()
    tied.eliminate_zeros()
    shares = shares_of_rows(tied)
    values = np.zeros(len(graph))
    for rows in budget.clock.watch(row_blocks(shares, shares), every=1):
        direct = shares[rows]
        through_others = (direct @ shares).multiply(direct > 0)
        values[rows] = (direct + through_others).power(2).sum(axis=1)
    is_alone = np.diff(tied.indptr) == 0
    if is_alone.any():
        alone = counted(int(is_alone.sum()), graph.nouns[0])
        log.info("constraint is undefined for the %s with no neighbour", alone)
    return np.where(is_alone, np.nan, values.round(_DECIMALS))


def _triangles(joined: csr_array, budget: Budget) -> Floats:
    """For each node, the sum over its triangles of the product of their three entries.

    Each edge is followed only toward its end of higher degree, so a hub costs no square.
    """
    order = np.argsort(np.diff(joined.indptr), kind="stable")
    upward = triu(joined[order][:, order], format="csr")
    totals = np.zeros(len(order))
    with budget.progress_bar("Clustering coefficient") as progress:
        for number, first_steps in enumerate((upward, upward.T.tocsr())):
            for rows in row_blocks(first_steps, upward):
                budget.clock.check()
                closed = (first_steps[rows] @ upward).multiply(upward[rows])
                # The rows are first each triangle's lowest corner, and then its middle one.
                totals[rows] += closed.sum(axis=1)
                if first_steps is upward:
                    totals += closed.sum(axis=0)
                if progress:
                    progress(number * len(order) + rows.stop, 2 * len(order))
    return totals[np.argsort(order)]


def row_blocks(left: csr_array, right: csr_array) -> Iterator[slice]:
    """Runs of the rows of `left` whose product with `right` is a bounded piece of work."""
    products_of_each_entry = np.diff(right.indptr)[left.indices]
    before_each_entry = np.r_[0, np.cumsum(products_of_each_entry, dtype=np.int64)]
    block_of_each_row = before_each_entry[left.indptr[:-1]] // _PRODUCTS_AT_ONCE
    cuts = np.flatnonzero(np.diff(block_of_each_row)) + 1
    return (slice(*pair) for pair in pairwise([0, *cuts.tolist(), left.shape[0]]))
