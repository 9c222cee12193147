"""The wave: breadth-first search, for click depth and for routes through a grid."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from linkgraph.errors import InputError
from linkgraph.indexed import AnyGraph, IndexedGraph, Ints, Node, index

log = logging.getLogger(__name__)

UNREACHED = -1


@dataclass(frozen=True, eq=False)
class Spread:
    """How a wave spread over the positions of an adjacency array."""

    order: Ints
    """The positions reached, nearest first."""
    parents: Ints
    """Where the wave came from; negative for the start and for what it never reached."""

    @cached_property
    def steps(self) -> Ints:
        """The moves from the start to each position, or `UNREACHED`."""
        # Children are queued in their parents' order, so a ring ends where the children of the
        # ring before it end. That is linear in the nodes however many rings there are.
        children = np.bincount(self.parents[self.order[1:]], minlength=len(self.parents))
        children_end = (np.cumsum(children[self.order]) + 1).data
        ring_ends = [1]
        while ring_ends[-1] < len(self.order):
            ring_ends.append(children_end[ring_ends[-1] - 1])
        steps = np.full(len(self.parents), UNREACHED, np.int32)
        rings = np.arange(len(ring_ends), dtype=np.int32)
        steps[self.order] = np.repeat(rings, np.diff(ring_ends, prepend=0))
        return steps

    def route(self, finish: int) -> list[int] | None:
        """A shortest route from the start to `finish`, or None if there is none."""
        parents, route = self.parents.data, [finish]
        while (parent := parents[route[-1]]) >= 0:
            route.append(parent)
        return route[::-1] if route[-1] == self.order[0] else None


def spread(adjacency: csr_array, start: int) -> Spread:
    """Send a wave from one position along the stored entries of `adjacency`."""
    return Spread(*breadth_first_order(adjacency, start, directed=True))


def start_position(graph: IndexedGraph, start: Node | None = None) -> int:
    """Where a wave starts: the node asked for, else a site's index, else the likeliest node."""
    if start is not None:
        return graph.position(start)
    if not graph.nodes:
        raise InputError("the graph has no nodes to start from")
    if graph.home is not None:
        return graph.home
    position = 0
    if graph.is_site:
        # The page nearest the root stands in for the index; among equals, the one with most links.
        levels = np.array([name.rstrip("/").count("/") for name in graph.names])
        position = int(np.lexsort((-graph.out_degrees, levels, graph.out_degrees == 0))[0])
        log.info("no index page at the root: starting from %s (see --from)", graph.names[position])
    return position


@dataclass(frozen=True, eq=False)
class Wave:
    """The result of `wave`."""

    _graph: IndexedGraph = field(repr=False)
    _spread: Spread = field(repr=False)
    start: Node
    reverse: bool

    @cached_property
    def distances(self) -> dict[Node, int]:
        """The steps to each node that was reached, nearest first. The start has 0."""
        steps, nodes = self._spread.steps, self._graph.nodes
        reached = np.sort(self._spread.order)
        reached = reached[np.argsort(steps[reached], kind="stable")]
        return dict(zip([nodes[p] for p in reached.tolist()], steps[reached].tolist(), strict=True))

    @cached_property
    def unreachable(self) -> list[Node]:
        """The nodes that the wave never reached, in the graph's order."""
        missed = np.flatnonzero(self._spread.steps == UNREACHED)
        return [self._graph.nodes[position] for position in missed.tolist()]

    def route(self, node: Node) -> list[Node] | None:
        """A shortest route between the start and `node`, or None if there is none.

        It follows the edges' direction, so the route of a reverse wave ends at the start.
        """
        positions = self._spread.route(self._graph.position(node))
        if positions is None:
            return None
        return [self._graph.nodes[position] for position in positions[:: -1 if self.reverse else 1]]


def wave(graph: AnyGraph, start: Node | None = None, *, reverse: bool = False) -> Wave:
    """Count the steps from `start` to every node: for a site, the click depth.

    `start` defaults to a site's index page, or the first node. With `reverse`, the wave runs
    against the edges and counts the steps from every node to `start`.

    >>> import networkx as nx
    >>> found = wave(nx.DiGraph([("a", "b"), ("b", "c"), ("d", "a")]), "a")
    >>> found.distances, found.unreachable, found.route("c")
    ({'a': 0, 'b': 1, 'c': 2}, ['d'], ['a', 'b', 'c'])
    """
    indexed = index(graph)
    position = start_position(indexed, start)
    adjacency = indexed.adjacency.T.tocsr() if reverse else indexed.adjacency
    return Wave(indexed, spread(adjacency, position), indexed.nodes[position], reverse)
