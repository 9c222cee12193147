"""Shortest routes along edges of any length, by Dijkstra's method.

The edges on a source's shortest routes lead from nearer nodes to farther ones. With the nodes in
that order, counting the routes is one triangular system, and passing the shares back is another.
"""

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import spsolve_triangular

from linkgraph.advice import option
from linkgraph.errors import InputError
from linkgraph.indexed import Floats, Ints

_ENTRIES_AT_ONCE = 1 << 19
# Routes of 0.1 + 0.2 and of 0.3 are equally long, though not in floating point.
_SAME_LENGTH = 1 + 1e-12


def _dijkstra_arrivals(edges: csr_array, sources: Ints) -> Floats:
    """For each node, how many of the other sources reach it, and the sum of their distances."""
    distances = dijkstra(edges, indices=sources)
    is_reached = np.isfinite(distances)
    is_reached[np.arange(len(sources)), sources] = False
    return np.array([is_reached.sum(axis=0), distances.sum(axis=0, where=is_reached)])


def _dijkstra_dependencies(edges: csr_array, sources: Ints) -> Floats:
    """For each node, its share of the shortest routes from the sources to all other nodes."""
    distances = dijkstra(edges, indices=sources)
    is_reached = np.isfinite(distances)
    places = _places_by_distance(distances, is_reached)
    steps = _shortest_steps(edges, distances, places)
    starts = places[np.arange(len(sources)), sources]

    system = eye_array(steps.shape[0], format="csr") - steps
    leaving = np.zeros(steps.shape[0])
    leaving[starts] = 1
    routes = spsolve_triangular(system.T, leaving, lower=True, unit_diagonal=True)
    if not routes.all():
        raise InputError(
            "betweenness cannot tell routes apart, as some edges are 1e16 times as long as others; "
            f"drop the extreme ones with {option('threshold', of='load')}, or add "
            f"{option('unweighted', True, of='load')}"
        )
    with np.errstate(invalid="ignore"):
        worth = spsolve_triangular(system, 1 / routes, lower=False, unit_diagonal=True)
        shares = routes * (steps @ worth)
    shares[starts] = 0
    nodes = is_reached.nonzero()[1]
    return np.asarray(np.bincount(nodes, shares[places[is_reached]], edges.shape[0]), np.float64)


def _places_by_distance(distances: Floats, is_reached: np.typing.NDArray[np.bool_]) -> Ints:
    """A number for each source and each node that it reaches: by source, and then nearest first."""
    counts = is_reached.sum(axis=1, keepdims=True)
    ranks = np.arange(distances.shape[1]) + (counts.cumsum(axis=0) - counts)
    places = np.empty(distances.shape, np.int32)
    np.put_along_axis(places, distances.argsort(axis=1), ranks, axis=1)
    places[~is_reached] = -1
    return places


def _shortest_steps(edges: csr_array, distances: Floats, places: Ints) -> csr_array:
    """The edges that lie on a shortest route, between the places of their ends."""
    tails = edges.tocoo(copy=False).row
    near = distances.repeat(np.diff(edges.indptr), axis=1)
    far = distances.take(edges.indices, axis=1)
    is_step = near < far
    near += edges.data
    far *= _SAME_LENGTH
    is_step &= near <= far
    batch, edge = np.divmod(np.flatnonzero(is_step), max(edges.nnz, 1))
    ends = places[batch, tails[edge]], places[batch, edges.indices[edge]]
    size = int(places.max()) + 1
    return csr_array((np.ones(len(edge)), ends), (size, size))
