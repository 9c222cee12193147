"""A tree decomposition, given as an order in which to eliminate the nodes.

Eliminating a node joins its neighbours to each other. They are its *bag*, and the largest bag
is the *width* of the order.
"""

from __future__ import annotations

import heapq
from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TypeAlias

from linkgraph.algorithms.hamilton.dp.states import SLOTS
from linkgraph.algorithms.hamilton.fragments import Fragments

Bags: TypeAlias = dict[int, set[int]]
"""Each node's bag, in the order of elimination."""
_Rank: TypeAlias = tuple[int, int, int, int, float, int]
"""The edges that a node would add, its degree, its age, its colour, a lot, and the node."""

NARROW = 10
"""Up to this width the dynamic program is quick."""

_COLOUR_ROUNDS = 3
_HUB_DEGREE = 12


@dataclass(frozen=True)
class Decomposition:
    neighbours: dict[int, set[int]]
    """The nodes that still lack an edge, with each fragment standing as one edge."""
    bags: Bags
    """Only some of the nodes, if the rest of the graph is too wide."""

    @cached_property
    def turn(self) -> dict[int, int]:
        """Each node's place in the order. Those that were not eliminated come last."""
        rest = (node for node in self.neighbours if node not in self.bags)
        return {node: number for number, node in enumerate([*self.bags, *rest])}

    @property
    def whole(self) -> bool:
        return len(self.bags) == len(self.neighbours)

    @property
    def width(self) -> int:
        if not self.whole:
            return SLOTS
        return max(map(len, self.bags.values()), default=0)


def decompose(fragments: Fragments) -> Generator[int, None, Decomposition]:
    neighbours: dict[int, set[int]] = {}
    left: dict[int, set[int]] = {}
    for node, options in enumerate(fragments.options):
        if options:
            neighbours[node] = fragments.neighbours(node)
            left[node] = neighbours[node].copy()
            if len(left) % 256 == 0:
                yield 256 + 8 * len(options)
    colours = yield from _colours(neighbours)
    bags = yield from _min_fill(left, colours, SLOTS - 1, Random(0))
    return Decomposition(neighbours, bags)


def _colours(neighbours: dict[int, set[int]]) -> Generator[int, None, dict[int, int]]:
    """Equal for nodes whose surroundings look alike. All hubs count as alike.

    With ties broken by colour, the copies of a pattern are eliminated in the same order, and so
    share their join plans. On self-similar graphs that saves three quarters of the work.
    """
    colours = {node: min(len(around), _HUB_DEGREE) for node, around in neighbours.items()}
    for _ in range(_COLOUR_ROUNDS):
        refined = colours.copy()
        for number, (node, around) in enumerate(neighbours.items(), 1):
            if len(around) < _HUB_DEGREE:
                refined[node] = hash((colours[node], *sorted(map(colours.__getitem__, around))))
            if number % 256 == 0:
                yield 300
        colours = refined
    return colours


def _min_fill(
    neighbours: dict[int, set[int]], colours: dict[int, int], max_width: int, random: Random
) -> Generator[int, None, Bags]:
    """Always eliminate the node that adds the fewest edges, while one is within `max_width`.

    What is left of the graph stays in `neighbours`.
    """
    ranks: dict[int, _Rank] = {}
    queue: list[_Rank] = []
    bags: Bags = {}

    def rank(node: int) -> None:
        around = neighbours[node]
        if len(around) > max_width:
            ranks.pop(node, None)
            return
        fill = sum([len(around - neighbours[other]) for other in around]) - len(around)
        # Among equals, staying near the last node sweeps a long graph from end to end.
        ranks[node] = fill, len(around), -len(bags), colours[node], random.random(), node
        heapq.heappush(queue, ranks[node])

    for number, node in enumerate(neighbours, 1):
        rank(node)
        if number % 256 == 0:
            yield 800
    while queue:
        best = heapq.heappop(queue)
        node = best[-1]
        is_outdated = ranks.get(node) is not best
        if is_outdated:
            continue
        bag = bags[node] = neighbours.pop(node)
        changed = set(bag)
        for other in bag:
            around = neighbours[other]
            around.remove(node)
            for added in bag - around - {other}:
                if other < added:
                    changed |= around & neighbours[added]
                around.add(added)
        changed.discard(node)
        for other in changed:
            rank(other)
        yield 5 + len(changed) * (3 + len(bag) // 2)
    return bags
