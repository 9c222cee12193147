"""Plain backtracking: extend a path node by node, and take the last step back at a dead end."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from linkgraph.algorithms.hamilton.problem import Problem, Route
from linkgraph.algorithms.search import OutOfReach, Search


@dataclass
class Walk:
    """An exhaustive search with an explicit stack, so its depth has no limit."""

    size: int
    successors: Callable[[int], Sequence[int]]
    """Where a node leads, in the order to try."""
    closed: bool
    fewest_first: bool = False
    """Warnsdorff's rule: try first the nodes that have the fewest ways on."""
    max_backtracks: float = math.inf
    backtracks: int = 0

    def routes(self, start: int) -> Search[Route]:
        visited = bytearray(self.size)
        path: list[int] = []
        untried: list[Iterator[int]] = [iter([start])]
        work = 0
        while True:
            if (node := next(untried[-1], None)) is not None:
                visited[node] = True
                path.append(node)
                steps = self.successors(node)
                if len(path) == self.size and (start in steps or not self.closed):
                    yield tuple(path)
                free = [step for step in steps if not visited[step]]
                if self.fewest_first:
                    free.sort(key=lambda step: sum(not visited[n] for n in self.successors(step)))
                untried.append(iter(free))
                work += 1 + len(steps) // 16
            elif len(path) > 1:
                if self.backtracks >= self.max_backtracks:
                    raise OutOfReach("the search used up its backtracks")
                untried.pop()
                visited[path.pop()] = False
                self.backtracks += 1
            else:
                yield work
                return
            if work > 1000:
                yield work
                work = 0


def routes(problem: Problem, every: bool) -> Search[Route]:
    successors = list(problem.rows(problem.graph.adjacency))
    walk = Walk(len(problem), successors.__getitem__, problem.closed)
    anywhere = problem.start is None and not problem.closed
    for start in range(len(problem)) if anywhere else [problem.start or 0]:
        for step in walk.routes(start):
            # Of a route and its reverse, the one that sets out by the lower node is kept.
            if isinstance(step, int) or not problem.reversible or step[problem.closed] < step[-1]:
                yield step
