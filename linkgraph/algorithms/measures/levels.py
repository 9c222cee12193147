"""Waves from many sources at once, a level at a time, as products of sparse and dense arrays.

A dense array has a row for each node and a column for each source.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from linkgraph.indexed import Floats, Ints

_CELLS_AT_ONCE = 1 << 20
_FEWEST_SOURCES, _MOST_SOURCES = 4, 64


class _Level(NamedTuple):
    nodes: Ints
    """Those that some wave first reaches at this step."""
    routes: Floats
    """By how many routes each wave does, or 0."""


def _levels(edges: csr_array, sources: Ints) -> Iterator[_Level]:
    """From step 1 on. Edges to a node that all the waves have reached are not followed."""
    level = _Level(sources, np.eye(len(sources)))
    waiting = np.arange(edges.shape[0])
    is_new = np.ones((len(waiting), len(sources)), bool)
    is_new[sources, np.arange(len(sources))] = False
    while True:
        arriving = edges[level.nodes][:, waiting].T @ level.routes
        np.putmask(arriving, ~is_new, 0)
        is_arrival = arriving > 0
        is_in_level = is_arrival.any(axis=1)
        if not is_in_level.any():
            return
        level = _Level(waiting[is_in_level], arriving[is_in_level])
        yield level
        is_new ^= is_arrival
        is_waiting = is_new.any(axis=1)
        waiting, is_new = waiting[is_waiting], is_new[is_waiting]


def _level_arrivals(edges: csr_array, sources: Ints) -> Floats:
    """For each node, how many of the other sources reach it, and the sum of their distances."""
    totals = np.zeros((2, edges.shape[0]))
    for steps, (nodes, routes) in enumerate(_levels(edges, sources), 1):
        arrived = np.count_nonzero(routes, axis=1)
        totals[0, nodes] += arrived
        totals[1, nodes] += steps * arrived
    return totals


@np.errstate(over="ignore", invalid="ignore")
def _level_dependencies(edges: csr_array, sources: Ints) -> Floats:
    """For each node, its share of the shortest routes from the sources to all other nodes."""
    totals = np.zeros(edges.shape[0])
    # What one route to a node of the outer level is worth: for that node, and for those beyond it.
    outer = sources[:0]
    worth = np.zeros((0, len(sources)))
    for nodes, routes in reversed(list(_levels(edges, sources))):
        worth = edges[nodes][:, outer] @ worth
        totals[nodes] += np.einsum("ij,ij->i", routes, worth)
        worth += 1 / np.maximum(routes, 1)
        worth *= routes > 0
        outer = nodes
    return totals
