"""A cycle under construction in an undirected graph, and what follows from each choice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from linkgraph.algorithms.search import Clock

Edge: TypeAlias = tuple[int, int]


class Fragments:
    """Disjoint paths that are to grow into one cycle. Every edge is taken, dropped or open.

    Three rules are applied until none fits: a node with two edges taken drops the others, a node
    with no edge to spare takes them all, and an edge that would close a path early is dropped.
    """

    def __init__(self, options: list[set[int]], clock: Clock) -> None:
        self.options = options
        """The other ends of each node's open edges."""
        self.need = [2] * len(options)
        """How many edges each node has yet to take."""
        self.far_end = list(range(len(options)))
        """For a node that ends a path, the path's other end. A lone node is its own."""
        self.taken: list[Edge] = []
        self.trail: list[tuple[int, int, int, int]] = []
        """Each edge no longer open, and the far ends that it joined (-1 if it was dropped)."""
        self._clock = clock

    def __len__(self) -> int:
        return len(self.options)

    def copy(self) -> Fragments:
        """A copy that cannot undo what was decided so far."""
        twin = Fragments([set(row) for row in self._clock.watch(self.options)], self._clock)
        twin.need, twin.far_end, twin.taken = self.need[:], self.far_end[:], self.taken[:]
        return twin

    @property
    def complete(self) -> bool:
        return len(self.taken) == len(self.options)

    def open_edges(self) -> Iterator[Edge]:
        rows = self._clock.watch(enumerate(self.options))
        return ((u, v) for u, row in rows for v in row if u < v)

    def start(self, required: Iterable[Edge]) -> bool:
        """Take disjoint edges and apply the rules everywhere; False if no cycle is left."""
        pending = list(range(len(self)))
        for u, v in self._clock.watch(required):
            self._join(u, v, pending)
        return self._settle(pending)

    def take(self, u: int, v: int) -> bool:
        """Put an open edge into the cycle; False if that leaves no cycle."""
        pending: list[int] = []
        return self._join(u, v, pending) and self._settle(pending)

    def drop(self, u: int, v: int) -> bool:
        """Rule an open edge out; False if that leaves no cycle."""
        self._remove(u, v)
        return self._settle([u, v])

    def undo(self, mark: int) -> None:
        """Go back to when the trail had the length `mark`."""
        options, need, far_end, trail = self.options, self.need, self.far_end, self.trail
        while len(trail) > mark:
            u, v, u_end, v_end = trail.pop()
            options[u].add(v)
            options[v].add(u)
            if u_end >= 0:
                self.taken.pop()
                need[u] += 1
                need[v] += 1
                far_end[u_end], far_end[v_end] = u, v

    def _remove(self, u: int, v: int, u_end: int = -1, v_end: int = -1) -> None:
        self.options[u].remove(v)
        self.options[v].remove(u)
        self.trail.append((u, v, u_end, v_end))

    def _join(self, u: int, v: int, pending: list[int]) -> bool:
        options, need, far_end = self.options, self.need, self.far_end
        if v not in options[u]:
            return False
        u_end, v_end = far_end[u], far_end[v]
        self._remove(u, v, u_end, v_end)
        self.taken.append((u, v))
        far_end[u_end], far_end[v_end] = v_end, u_end
        for node in (u, v):
            need[node] -= 1
            if not need[node]:
                for other in list(options[node]):
                    self._remove(node, other)
                    pending.append(other)
        if v_end in options[u_end] and len(self.taken) < len(options) - 1:
            self._remove(u_end, v_end)
            pending += u_end, v_end
        if not len(self.taken) % 256:
            self._clock.check()
        return True

    def _settle(self, pending: list[int]) -> bool:
        options, need = self.options, self.need
        while pending:
            node = pending.pop()
            spare = len(options[node]) - need[node]
            if spare < 0:
                return False
            if spare == 0:
                for other in list(options[node]):
                    if not self._join(node, other, pending):
                        return False
        return True
