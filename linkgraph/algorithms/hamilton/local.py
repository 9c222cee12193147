"""Local search: cover the graph with disjoint cycles, then merge them.

It is quick wherever cycles are plentiful, at any size, and it can never prove that there is none.
"""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from itertools import pairwise
from random import Random

from linkgraph.algorithms.hamilton.fragments import Completion, Edge, Fragments, follow, ordered
from linkgraph.algorithms.search import Search, luby


def completions(fragments: Fragments) -> Search[Completion]:
    random = Random(0)
    for patience in luby(100):
        cover = yield from _cover(fragments, random)
        if cover is None:
            continue
        is_one_cycle = yield from _merge(cover, patience)
        if is_one_cycle:
            yield cover.edges()


def _merge(cover: Cover, patience: int) -> Generator[int, None, bool]:
    """Merge cycles until one is left, or until `patience` tries for each have been in vain."""
    failures = 0
    while len(cover.cycles) > 1:
        count = len(cover.cycles)
        if failures > patience * count:
            return False
        # Most merges are near at hand, so looking far is left for when they have run out.
        yield cover.exchange(reach=20 + 20 * failures)
        failures = failures + 1 if len(cover.cycles) == count else 0
    return True


def _cover(fragments: Fragments, random: Random) -> Generator[int, None, Cover | None]:
    """A greedy choice of edges, completed by alternating walks; None if they miss one."""
    options = fragments.options
    cover = Cover(fragments, random)
    nodes = fragments.open_nodes()
    nodes.sort(key=lambda node: len(options[node]) + random.random())
    yield 1 + len(options)
    for node in nodes:
        while cover.lacks(node):
            lacking = cover.lacks(node)
            yield cover.extend(node)
            if cover.lacks(node) == lacking:
                return None
    yield cover.trace(nodes)
    return cover


class Cover:
    """A choice among the open edges of `fragments`, each fragment standing as one fixed edge.

    It changes along *alternating walks*, whose edges are in turn added and removed.
    """

    def __init__(self, fragments: Fragments, random: Random) -> None:
        self._fragments = fragments
        self._random = random
        self._links = [
            [fragments.far_end[node]] if need == 1 else []
            for node, need in enumerate(fragments.need)
        ]
        """Each node's neighbours in the cover. A fragment's far end comes first."""
        self.cycles: dict[int, list[int]] = {}
        """Each cycle under its first node, once `trace` has run."""
        self._cycle_of = [0] * len(fragments)
        self._place = [0] * len(fragments)

    def edges(self) -> list[Edge]:
        options = self._fragments.options
        return [
            (u, v) for u, row in enumerate(self._links) for v in row if u < v and v in options[u]
        ]

    def lacks(self, node: int) -> int:
        if self._fragments.need[node] == 0:
            return 0
        return 2 - len(self._links[node])

    def extend(self, node: int) -> int:
        """Try to give one more edge each to `node` and to another that lacks one. Returns work."""
        came_from: dict[int, Edge] = {}
        for tip, other in self._explore(node, came_from):
            edges_gained = 2 if other == node else 1
            if self.lacks(other) < edges_gained:
                continue
            walk = _walk(came_from, tip, other)
            if walk:
                self._flip(walk)
                break
        return 5 + 2 * len(came_from)

    def trace(self, starts: Iterable[int]) -> int:
        """Find the cycles through `starts`, once no node lacks an edge. Returns work."""
        links = self._links
        seen: set[int] = set()
        for start in starts:
            if start not in seen and links[start]:
                cycle = self.cycles[start] = follow(links, start, links[start][0])
                seen.update(cycle)
                for place, node in enumerate(cycle):
                    self._cycle_of[node] = start
                    self._place[node] = place
        return len(seen) // 3

    def exchange(self, reach: int) -> int:
        """Try an exchange that leaves no more cycles, among `reach` nearby nodes. Returns work."""
        random = self._random
        cycle = min(random.choices(list(self.cycles.values()), k=2), key=len)
        first = random.choice(cycle)
        removable = self._links[first][-self._fragments.need[first] :]
        last = random.choice(removable)
        came_from: dict[int, Edge] = {}
        work = 10 + len(self.cycles) // 50
        best: list[int] = []
        for tip, other in self._explore(first, came_from):
            walk = _walk(came_from, tip, last, first) if other == last else None
            if walk:
                work += 2 * len(walk)
                gain = self._gain(walk)
                if gain > 0:
                    best = walk
                    break
                if gain == 0 and not best:
                    best = walk
                    reach = min(reach, 2 * len(came_from))
            if len(came_from) > reach:
                break
        if best:
            for name in {self._cycle_of[node] for node in best}:
                del self.cycles[name]
            self._flip(best)
            work += self.trace(best)
        return work + len(came_from)

    def _explore(self, start: int, came_from: dict[int, Edge]) -> Iterator[Edge]:
        """The edges that an alternating walk from `start` could add next, nearest first."""
        options, far_end, links = self._fragments.options, self._fragments.far_end, self._links
        queue = [start]
        for tip in queue:
            for other in options[tip]:
                if other not in links[tip]:
                    yield tip, other
                    for freed in links[other]:
                        if freed not in came_from and freed != start and freed != far_end[other]:
                            came_from[freed] = tip, other
                            queue.append(freed)

    def _flip(self, walk: Iterable[int]) -> None:
        """Add the walk's first edge, remove its second, and so on."""
        for number, (u, v) in enumerate(pairwise(walk)):
            change = list.remove if number % 2 else list.append
            change(self._links[u], v)
            change(self._links[v], u)

    def _gain(self, walk: list[int]) -> int:
        """How many cycles fewer a closed walk would leave, from the stretches that it cuts."""
        cuts: dict[int, list[tuple[int, int, int]]] = {}
        for index in range(1, len(walk), 2):
            name = self._cycle_of[walk[index]]
            here, there = self._place[walk[index]], self._place[walk[index + 1]]
            if (here + 1) % len(self.cycles[name]) == there:
                cuts.setdefault(name, []).append((here, index, index + 1))
            else:
                cuts.setdefault(name, []).append((there, index + 1, index))
        # Loose ends are named by their index in the walk, where edges join 0 to 1, 2 to 3, ...
        across = {}
        ends = len(walk) - 1
        for row in cuts.values():
            row.sort()
            for (_, _, begin), (_, end, _) in pairwise([*row, row[0]]):
                across[begin % ends], across[end % ends] = end % ends, begin % ends
        gain = len(cuts)
        while across:
            gain -= 1
            end = next(iter(across))
            while end in across:
                far = across.pop(end)
                del across[far]
                end = far ^ 1
        return gain


def _walk(came_from: dict[int, Edge], tip: int, *ending: int) -> list[int]:
    """The nodes of the walk to `tip` and on through `ending`; empty if it repeats an edge."""
    walk = [*reversed(ending), tip]
    while walk[-1] in came_from:
        walk += reversed(came_from[walk[-1]])
    distinct = {ordered(u, v) for u, v in pairwise(walk)}
    return walk[::-1] if len(distinct) == len(walk) - 1 else []
