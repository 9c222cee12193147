"""Which nodes matter most: PageRank, link counts, hubs and authorities."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, eigsh

from linkgraph.errors import InputError
from linkgraph.indexed import AnyGraph, Floats, IndexedGraph, Ints, Node, index

MEASURES = ("pagerank", "in", "out", "hubs", "authorities")

_DAMPING = 0.85
_TOLERANCE = 1e-12
# Scores that differ only past this many decimals are a tie, whatever order the sums were taken in.
_DECIMALS = 15
_POWER_STEPS = 200


def rank(graph: AnyGraph, by: str = "pagerank") -> dict[Node, float]:
    """Score every node, best first.

    `by` is ``pagerank``, ``in`` or ``out`` (the number of edges), ``hubs`` or ``authorities``.
    PageRank, hub and authority scores use the weights, and each sum to 1.

    >>> import networkx as nx
    >>> rank(nx.DiGraph([("a", "c"), ("b", "c"), ("c", "a")]), by="in")
    {'c': 2, 'a': 1, 'b': 0}
    """
    indexed = index(graph)
    return ranking(indexed, scores(indexed, by))


def ranking(graph: IndexedGraph, values: Floats | Ints) -> dict[Node, float]:
    order = graph.name_order[best_first(values[graph.name_order])]
    return dict(zip([graph.nodes[p] for p in order.tolist()], values[order].tolist(), strict=True))


def scores(graph: IndexedGraph, by: str) -> Floats | Ints:
    if by not in MEASURES:
        raise InputError(f"cannot rank by {by!r}; choose one of: {' '.join(MEASURES)}")
    if by in ("in", "out"):
        return graph.in_degrees if by == "in" else graph.out_degrees
    if (graph.adjacency.data < 0).any():
        raise InputError(f"ranking by {by} needs weights of 0 or more; add --unweighted")
    if by == "pagerank":
        return pagerank(graph.adjacency)
    return _authorities(graph.adjacency if by == "authorities" else graph.adjacency.T.tocsr())


def best_first(values: Floats | Ints) -> Ints:
    return np.argsort(-values, kind="stable")


def prominence(graph: IndexedGraph) -> Floats:
    """PageRank for choosing what to show, which must not fail on a negative weight."""
    return pagerank(graph.pattern if (graph.adjacency.data < 0).any() else graph.adjacency)


def pagerank(adjacency: csr_array) -> Floats:
    count = adjacency.shape[0]
    if not count:
        return np.zeros(0)
    adjacency = _scaled(adjacency)
    totals = adjacency.sum(axis=1)
    share = np.divide(_DAMPING, totals, out=np.zeros(count), where=totals > 1e-300)
    incoming = adjacency.T
    values: Floats = np.full(count, 1 / count)
    # Each step shrinks the error by the damping factor or more, so 200 are always enough.
    for _ in range(_POWER_STEPS):
        previous, values = values, incoming @ (values * share)
        values += (1 - values.sum()) / count
        if np.abs(values - previous).sum() < _TOLERANCE:
            break
    return values.round(_DECIMALS)


def _authorities(adjacency: csr_array) -> Floats:
    """Kleinberg's authorities: the limit of repeating ``A.T @ A`` on equal scores."""
    count = adjacency.shape[0]
    if not adjacency.data.any():
        return np.zeros(count)
    adjacency = _scaled(adjacency)

    def step(values: Floats) -> Floats:
        stepped: Floats = adjacency.T @ (adjacency @ values)
        return stepped

    values: Floats = np.full(count, 1 / count)
    for _ in range(_POWER_STEPS):
        previous, values = values, step(values)
        values /= values.sum()
        if np.abs(values - previous).sum() < _TOLERANCE:
            return values.round(_DECIMALS)
    # The two largest eigenvalues are close. Lanczos tells them apart in far fewer steps.
    operator = LinearOperator((count, count), step, dtype=np.float64)
    values = np.abs(eigsh(operator, k=1, which="LA", v0=values, tol=1e-10, rng=0)[1][:, 0])
    return np.asarray(values / values.sum(), np.float64).round(_DECIMALS)


def _scaled(adjacency: csr_array) -> csr_array:
    return adjacency / (adjacency.data.max(initial=0) or 1)
