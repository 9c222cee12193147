"""Every question, as the search for a cycle in an undirected graph.

A directed graph's node becomes an exit and an entry, joined by an edge that the cycle must take.
A path becomes a cycle through one added node, the hub, which is joined to every other.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from scipy.sparse import block_array, csr_array, eye_array

from linkgraph.algorithms.hamilton.fragments import Edge, Fragments
from linkgraph.algorithms.search import Clock, Impossible
from linkgraph.indexed import AnyGraph, IndexedGraph, Node, index

Route: TypeAlias = tuple[int, ...]
"""The positions of all nodes, in the order visited. A cycle does not repeat its start."""


@dataclass(frozen=True, eq=False)
class Problem:
    graph: IndexedGraph
    closed: bool
    start: int | None
    clock: Clock

    @classmethod
    def pose(cls, graph: AnyGraph, start: Node | None, clock: Clock, *, closed: bool) -> Problem:
        indexed = index(graph)
        return cls(indexed, closed, None if start is None else indexed.position(start), clock)

    def __len__(self) -> int:
        return len(self.graph)

    @property
    def noun(self) -> str:
        return "cycle" if self.closed else "path"

    @property
    def reversible(self) -> bool:
        """Whether a route and its reverse are the same answer."""
        return not self.graph.directed and (self.closed or self.start is None)

    @cached_property
    def arcs(self) -> csr_array:
        """The adjacency without weights and loops."""
        arcs = self.graph.pattern.astype(np.int8)
        if self.graph.loop_count:
            arcs = arcs - arcs.multiply(eye_array(len(self), dtype=np.int8))
        return arcs

    @cached_property
    def ring(self) -> csr_array:
        """`arcs`, with the hub as a last node if the route is a path."""
        if self.closed:
            return self.arcs
        to_hub = np.ones((len(self), 1), np.int8)
        from_hub = to_hub.T
        if self.start is not None and self.graph.directed:
            from_hub = eye_array(1, len(self), k=self.start, dtype=np.int8)
        return block_array([[self.arcs, to_hub], [from_hub, None]], format="csr")

    @cached_property
    def fragments(self) -> Fragments:
        """The undirected graph, with all that is forced in it. Methods change only copies."""
        ring, size = self.ring, self.ring.shape[0]
        required: list[Edge] = []
        if self.graph.directed:
            exits = ring + eye_array(size, dtype=np.int8)
            ring = block_array([[None, exits], [exits.T, None]], format="csr")
            required = [(node, size + node) for node in range(size)]
        elif not self.closed and self.start is not None:
            required = [(self.start, len(self))]
        fragments = Fragments([set(row) for row in self.rows(ring)], self.clock)
        if not fragments.start(required):
            raise Impossible(f"the edges that every {self.noun} would need contradict each other")
        return fragments

    def route(self, edges: Iterable[Edge]) -> Route:
        """The route for a cycle through `fragments`, given by the edges not yet taken there."""
        links: list[list[int]] = [[] for _ in range(len(self.fragments))]
        for u, v in (*self.fragments.taken, *edges):
            links[u].append(v)
            links[v].append(u)
        first = (self.start or 0) if self.closed else len(self)
        if self.graph.directed:
            entry = first + len(links) // 2
            nodes = follow(links, first, sum(links[first]) - entry)[::2]
        else:
            second = min(links[first]) if self.reversible else self.start
            nodes = follow(links, first, second or 0)
        return tuple(nodes if self.closed else nodes[1:])

    def verify(self, route: Route) -> None:
        """Hold an answer against the graph as it was given."""
        starts, targets = self.graph.adjacency.indptr.data, self.graph.adjacency.indices.data

        def is_edge(u: int, v: int) -> bool:
            place = bisect_left(targets, v, starts[u], starts[u + 1])
            return bool(place < starts[u + 1] and targets[place] == v)

        if not (
            len(route) == len(set(route)) == len(self)
            and self.start in (None, route[0])
            and all(map(is_edge, route, route[1:] + route[: self.closed]))
        ):
            raise AssertionError(f"the search returned a false {self.noun}")

    def nodes(self, route: Route) -> list[Node]:
        return [self.graph.nodes[position] for position in route]

    def rows(self, matrix: csr_array) -> Iterator[list[int]]:
        """The columns stored in each row."""
        columns, spans = matrix.indices, pairwise(matrix.indptr.data)
        return (columns[start:end].tolist() for start, end in self.clock.watch(spans))


def follow(links: list[list[int]], first: int, second: int) -> list[int]:
    """The cycle that starts with two given nodes, where every node has two links."""
    cycle, behind, node = [first], first, second
    while node != first:
        cycle.append(node)
        one, other = links[node]
        behind, node = node, other if one == behind else one
    return cycle
