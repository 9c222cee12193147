"""A tree decomposition, given as an order in which to eliminate the nodes.

Eliminating a node joins its neighbours to each other. They are its *bag*, and the largest bag
is the *width* of the order.
"""

from __future__ import annotations

import heapq
from collections.abc import Generator
from random import Random
from typing import TypeAlias

Bags: TypeAlias = dict[int, set[int]]
"""Each node's bag, in the order of elimination."""


def min_fill(
    neighbours: dict[int, set[int]], max_width: int, random: Random
) -> Generator[int, None, Bags | None]:
    """Always eliminate the node that adds the fewest edges; None if that passes `max_width`.

    Uses up `neighbours`.
    """
    ranks: dict[int, tuple[int, int, int, float, int]] = {}
    queue: list[tuple[int, int, int, float, int]] = []
    bags: Bags = {}

    def rank(node: int) -> None:
        around = neighbours[node]
        if len(around) > max_width:
            ranks.pop(node, None)
            return
        fill = sum([len(around - neighbours[other]) for other in around]) - len(around)
        # Among equals, staying near the last node sweeps a long graph from end to end.
        ranks[node] = fill, len(around), -len(bags), random.random(), node
        heapq.heappush(queue, ranks[node])

    for number, node in enumerate(neighbours, 1):
        rank(node)
        if not number % 256:
            yield 800
    while queue:
        best = heapq.heappop(queue)
        if ranks.get(node := best[-1]) is not best:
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
    return None if neighbours else bags
