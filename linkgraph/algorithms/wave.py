"""The wave: breadth-first search, for click depth and for routes through a grid."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from linkgraph.algorithms.weights import refuse_negatives
from linkgraph.errors import InputError
from linkgraph.graph import Floats, IndexedGraph, Ints, Node, as_on_paper

UNREACHED = -1


@dataclass(frozen=True, eq=False)
class Spread:
    """How a wave spread over the positions of an adjacency array."""

    order: Ints
    """The positions reached, in the order of their steps."""
    parents: Ints
    """Where the wave came from; negative for the start and for what it never reached."""
    lengths: Floats | None = None
    """The sum of the weights on the way to each position, if the routes were chosen by that."""

    @cached_property
    def steps(self) -> Ints:
        """The moves from the start to each position, or `UNREACHED`."""
        # Children are queued in their parents' order, so a level ends where the children of the
        # level before it end. That is linear in the nodes however many levels there are.
        children = np.bincount(self.parents[self.order[1:]], minlength=len(self.parents))
        children_end = (np.cumsum(children[self.order]) + 1).data
        level_ends = [1]
        while level_ends[-1] < len(self.order):
            level_ends.append(children_end[level_ends[-1] - 1])
        steps = np.full(len(self.parents), UNREACHED, np.int32)
        levels = np.arange(len(level_ends), dtype=np.int32)
        steps[self.order] = np.repeat(levels, np.diff(level_ends, prepend=0))
        return steps

    def route(self, finish: int) -> list[int] | None:
        """A shortest route from the start to `finish`, or None if there is none."""
        parents = self.parents.data
        route = [finish]
        while (parent := parents[route[-1]]) >= 0:
            route.append(parent)
        route.reverse()
        return route if route[0] == self.order[0] else None


def spread(adjacency: csr_array, start: int) -> Spread:
    """Send a wave from one position along the stored entries of `adjacency`."""
    return Spread(*breadth_first_order(adjacency, start, directed=True))


def spread_over(graph: IndexedGraph, start: int, *, reverse: bool, weighted: bool) -> Spread:
    adjacency = graph.adjacency.T.tocsr() if reverse else graph.adjacency
    if not weighted:
        return spread(adjacency, start)
    refuse_negatives(graph, "a route by weight")
    lengths, parents = dijkstra(adjacency, indices=start, return_predecessors=True)
    children = np.flatnonzero(parents >= 0)
    reachable = len(spread(adjacency, start).order)
    if len(children) + 1 < reachable:
        raise InputError("a route's length passes 1e308; scale the weights down")
    tree = csr_array((np.ones(len(children)), (parents[children], children)), adjacency.shape)
    return replace(spread(tree, start), lengths=lengths)


def start_position(graph: IndexedGraph, start: Node | None = None) -> int:
    """Where a wave starts: the node asked for, else the graph's own start, else the likeliest."""
    if start is not None:
        return graph.position(start)
    if not graph.nodes:
        raise InputError("the graph has no nodes to start from")
    return graph.domain.start(graph) if graph.home is None else graph.home


@dataclass(frozen=True, eq=False)
class Wave:
    """The result of `wave`."""

    _graph: IndexedGraph = field(repr=False)
    _spread: Spread = field(repr=False)
    start: Node
    reverse: bool

    @cached_property
    def distances(self) -> dict[Node, Any]:
        """The steps, or the sum of the weights, to each node that was reached, nearest first."""
        lengths = self._spread.lengths
        nodes = self._graph.nodes
        far = self._spread.steps if lengths is None else lengths
        reached = np.sort(self._spread.order)
        reached = reached[np.argsort(far[reached], kind="stable")]
        values = far[reached].tolist()
        if lengths is not None:
            values = list(map(as_on_paper, values))
        return dict(zip([nodes[position] for position in reached.tolist()], values, strict=True))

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
        if self.reverse:
            positions.reverse()
        return [self._graph.nodes[position] for position in positions]


def wave_over(graph: IndexedGraph, start: Node | None, *, reverse: bool, weighted: bool) -> Wave:
    position = start_position(graph, start)
    found = spread_over(graph, position, reverse=reverse, weighted=weighted)
    return Wave(graph, found, graph.nodes[position], reverse)
