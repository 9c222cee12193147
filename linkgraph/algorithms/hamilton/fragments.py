"""A cycle under construction in an undirected graph, and what follows from each choice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from linkgraph.processes.clock import Clock

Edge: TypeAlias = tuple[int, int]
Completion: TypeAlias = list[Edge]
"""The open edges that make the fragments one cycle."""

DROPPED = -1


def ordered(u: int, v: int) -> Edge:
    return (u, v) if u < v else (v, u)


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
        """Each edge no longer open, and the far ends that it joined, or `DROPPED` twice."""
        self.clock = clock

    def __len__(self) -> int:
        return len(self.options)

    def copy(self) -> Fragments:
        """A copy that cannot undo what was decided so far."""
        twin = Fragments([set(row) for row in self.clock.watch(self.options)], self.clock)
        twin.need = self.need.copy()
        twin.far_end = self.far_end.copy()
        twin.taken = self.taken.copy()
        return twin

    @property
    def complete(self) -> bool:
        return len(self.taken) == len(self.options)

    def open_nodes(self) -> list[int]:
        """Those that still lack an edge."""
        return [node for node, row in enumerate(self.options) if row]

    def neighbours(self, node: int) -> set[int]:
        """Of an open node, where each fragment stands as one edge between its ends."""
        if self.far_end[node] == node:
            return self.options[node].copy()
        return self.options[node] | {self.far_end[node]}

    def open_edges(self) -> Iterator[Edge]:
        rows = self.clock.watch(enumerate(self.options))
        return ((u, v) for u, row in rows for v in row if u < v)

    def start(self, required: Iterable[Edge]) -> bool:
        """Take disjoint edges and apply the rules everywhere; False if no cycle is left."""
        pending = list(range(len(self)))
        for u, v in self.clock.watch(required):
            # Disjoint edges close no cycle, so this cannot fail.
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
            if u_end != DROPPED:
                self.taken.pop()
                need[u] += 1
                need[v] += 1
                far_end[u_end], far_end[v_end] = u, v

    def _remove(self, u: int, v: int, u_end: int = DROPPED, v_end: int = DROPPED) -> None:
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
            if need[node] == 0:
                for other in list(options[node]):
                    self._remove(node, other)
                    pending.append(other)
        is_too_early_to_close = len(self.taken) < len(options) - 1
        if is_too_early_to_close and v_end in options[u_end]:
            self._remove(u_end, v_end)
            pending += u_end, v_end
        if len(self.taken) % 256 == 0:
            self.clock.check()
        return True

    def _settle(self, pending: list[int]) -> bool:
        options, need = self.options, self.need
        while pending:
            node = pending.pop()
            spare = len(options[node]) - need[node]
            if spare < 0:
                return False
            # Even empty, a hub's set takes as long to list as it did when it was full.
            if spare == 0 and need[node] > 0:
                for other in list(options[node]):
                    if not self._join(node, other, pending):
                        return False
        return True


def follow(links: list[list[int]], first: int, second: int) -> list[int]:
    """The cycle that starts with two given nodes, where every node has two links."""
    cycle = [first]
    behind, node = first, second
    while node != first:
        cycle.append(node)
        one, other = links[node]
        ahead = other if one == behind else one
        behind, node = node, ahead
    return cycle
