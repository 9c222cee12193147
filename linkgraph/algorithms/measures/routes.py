"""Betweenness and closeness, which follow the shortest routes from every node.

Betweenness is Brandes's (2001): count the routes outward from a source, and then pass each node's
share back. `levels` does that for many sources at once where every edge has one length and routes
are short; `distances` does it for any graph. A sample of sources gives an estimate (Brandes and
Pich 2007).
"""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from linkgraph.advice import either, option
from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.measures.distances import (
    _ENTRIES_AT_ONCE,
    _dijkstra_arrivals,
    _dijkstra_dependencies,
)
from linkgraph.algorithms.measures.levels import (
    _CELLS_AT_ONCE,
    _FEWEST_SOURCES,
    _MOST_SOURCES,
    _level_arrivals,
    _level_dependencies,
)
from linkgraph.algorithms.measures.sweep import summed
from linkgraph.algorithms.wave import spread
from linkgraph.algorithms.weights import edge_name, lengths
from linkgraph.errors import InputError, LimitError
from linkgraph.indexed import Floats, IndexedGraph, Ints

# Each level costs a pass over all nodes. At about this many, Dijkstra's method is as quick.
_MOST_LEVELS = 30
_PROBES = 8
_DIGITS = 13


def betweenness(graph: IndexedGraph, budget: Budget) -> Floats:
    if len(graph) < 3:
        return np.zeros(len(graph))
    edges = lengths(graph)
    _refuse_zero_lengths(graph, edges)
    sources = _sources(graph, budget)
    by_levels, size = _method(graph, edges)
    work = partial(_level_dependencies if by_levels else _dijkstra_dependencies, edges)
    totals = summed(work, sources, size, edges, "betweenness", budget)
    if not np.isfinite(totals).all():
        raise LimitError(
            "betweenness is out of reach: two nodes have more than 1e308 shortest routes between "
            "them; use closeness"
        )
    other_pairs = _other_sources(sources, len(graph)) * (len(graph) - 2)
    return _rounded(totals / other_pairs)


def closeness(graph: IndexedGraph, budget: Budget) -> Floats:
    """By the routes into a node, and scaled by the share of nodes that have one."""
    edges = lengths(graph)
    sources = _sources(graph, budget)
    by_levels, size = _method(graph, edges)
    work = partial(_level_arrivals if by_levels else _dijkstra_arrivals, edges)
    counts, totals = summed(work, sources, size, edges, "closeness", budget)
    nearness = np.divide(counts, totals, out=np.zeros(len(graph)), where=totals > 0)
    return _rounded(nearness * counts / _other_sources(sources, len(graph)).clip(1))


def _refuse_zero_lengths(graph: IndexedGraph, edges: csr_array) -> None:
    listed = edges.tocoo()
    zeros = np.flatnonzero(listed.data == 0)
    if len(zeros):
        first = zeros[0]
        raise InputError(
            "betweenness needs distances above 0, but "
            f"{edge_name(graph, listed.row[first], listed.col[first])} has 0; "
            f"drop one of the two with {either('--drop-node', 'graph.remove_node()')}, or add "
            f"{option('unweighted', True, of='load')}"
        )


def _sources(graph: IndexedGraph, budget: Budget) -> Ints:
    """Shuffled even where all are taken, so that the first foretell how long the rest will take."""
    seed = budget.seed % 2**64 if budget.samples(len(graph)) else 0
    shuffled = np.random.default_rng(seed).permutation(graph.name_order)
    return shuffled[: budget.sample]


def _other_sources(sources: Ints, count: int) -> Ints:
    """For each node, how many of the sources are not itself."""
    return len(sources) - np.bincount(sources, minlength=count)


def _method(graph: IndexedGraph, edges: csr_array) -> tuple[bool, int]:
    """Whether to go by levels, and how many sources to take at once."""
    if graph.weighted or _is_deep(graph, edges):
        return False, max(int(_ENTRIES_AT_ONCE // (edges.nnz + len(graph))), 1)
    return True, int(np.clip(_CELLS_AT_ONCE // len(graph), _FEWEST_SOURCES, _MOST_SOURCES))


def _is_deep(graph: IndexedGraph, edges: csr_array) -> bool:
    by_name = graph.name_order
    starts = by_name[graph.out_degrees[by_name] > 0]
    probes = np.random.default_rng(0).permutation(starts)[:_PROBES].tolist()
    return any(spread(edges, start).steps.max() > _MOST_LEVELS for start in probes)


def _rounded(values: Floats) -> Floats:
    """So that equal scores are equal, whatever order their sums were taken in."""
    return np.array([float(f"{value:.{_DIGITS}g}") for value in values.tolist()])
