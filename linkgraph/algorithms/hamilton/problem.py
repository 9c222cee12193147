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

from linkgraph.algorithms.hamilton.fragments import Edge, Fragments, follow
from linkgraph.algorithms.search import Impossible
from linkgraph.algorithms.wave import spread
from linkgraph.graph import IndexedGraph, Node, index
from linkgraph.processes.clock import Clock

Route: TypeAlias = tuple[int, ...]
"""The positions of all nodes, in the order visited. A cycle does not repeat its start."""


@dataclass(frozen=True, eq=False)
class Problem:
    graph: IndexedGraph
    closed: bool
    start: int | None
    clock: Clock

    @classmethod
    def of(cls, graph: object, start: Node | None, clock: Clock, *, closed: bool) -> Problem:
        indexed = index(graph)
        position = None if start is None else indexed.position(start)
        return cls(indexed, closed, position, clock)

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
    def arcs_with_hub(self) -> csr_array:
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
        adjacency = self.arcs_with_hub
        size = adjacency.shape[0]
        required: list[Edge] = []
        if self.graph.directed:
            exits = adjacency + eye_array(size, dtype=np.int8)
            adjacency = block_array([[None, exits], [exits.T, None]], format="csr")
            required = [(node, size + node) for node in range(size)]
        elif not self.closed and self.start is not None:
            required = [(self.start, len(self))]
        fragments = Fragments([set(row) for row in self.rows(adjacency)], self.clock)
        if not fragments.start(required):
            raise Impossible(f"the edges that every {self.noun} would need contradict each other")
        return fragments

    def chain(self) -> Route | None:
        """The only path, if the graph is nothing but that path."""
        if self.closed or self.graph.edge_count - self.graph.loop_count != len(self) - 1:
            return None
        first = self.start
        if first is None:
            first = int(np.bincount(self.arcs.indices, minlength=len(self)).argmin())
        wave = spread(self.arcs, first)
        reaches_all = len(wave.order) == len(self)
        never_branches = (wave.parents[wave.order[1:]] == wave.order[:-1]).all()
        return tuple(wave.order.tolist()) if reaches_all and never_branches else None

    def undirected(self, clock: Clock) -> Problem:
        """The same question, if each edge could be followed either way."""
        sources, targets = self.arcs.nonzero()
        graph = self.graph.with_edges(sources, targets, None, directed=False)
        return Problem(graph, self.closed, self.start, clock)

    def route(self, edges: Iterable[Edge]) -> Route:
        """The route for a cycle through `fragments`, given by the edges not yet taken there."""
        links: list[list[int]] = [[] for _ in range(len(self.fragments))]
        for u, v in (*self.fragments.taken, *edges):
            links[u].append(v)
            links[v].append(u)
        first = (self.start or 0) if self.closed else len(self)
        if self.graph.directed:
            entry = first + len(links) // 2
            [second] = [node for node in links[first] if node != entry]
            nodes = follow(links, first, second)[::2]
        elif self.start is None or self.closed:
            nodes = follow(links, first, min(links[first]))
        else:
            nodes = follow(links, first, self.start)
        return tuple(nodes if self.closed else nodes[1:])

    def verify(self, route: Route) -> None:
        """Hold an answer against the graph as it was given."""
        starts = self.graph.adjacency.indptr.data
        targets = self.graph.adjacency.indices.data

        def is_edge(u: int, v: int) -> bool:
            place = bisect_left(targets, v, starts[u], starts[u + 1])
            return bool(place < starts[u + 1] and targets[place] == v)

        successors = route[1:] + route[:1] if self.closed else route[1:]
        visits_each_once = len(route) == len(set(route)) == len(self)
        starts_right = self.start in (None, route[0])
        if not (visits_each_once and starts_right and all(map(is_edge, route, successors))):
            raise AssertionError(f"the search returned a false {self.noun}")

    def nodes(self, route: Route) -> list[Node]:
        return [self.graph.nodes[position] for position in route]

    def rows(self, matrix: csr_array) -> Iterator[list[int]]:
        """The columns stored in each row."""
        columns = matrix.indices
        spans = pairwise(matrix.indptr.data)
        return (columns[start:end].tolist() for start, end in self.clock.watch(spans))
