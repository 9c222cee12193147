"""Plain backtracking: extend a path node by node, and take the last step back at a dead end."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from linkgraph.algorithms.hamilton.problem import Problem, Route
from linkgraph.algorithms.search import OutOfReach, Search


@dataclass
class Backtracking:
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
            node = next(untried[-1], None)
            if node is not None:
                visited[node] = True
                path.append(node)
                steps = self.successors(node)
                if len(path) == self.size and self._may_end(start, steps):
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

    def _may_end(self, start: int, steps: Sequence[int]) -> bool:
        return not self.closed or start in steps


def routes(problem: Problem) -> Search[Route]:
    successors = list(problem.rows(problem.graph.adjacency))
    search = Backtracking(len(problem), successors.__getitem__, problem.closed)
    may_start_anywhere = problem.start is None and not problem.closed
    starts = range(len(problem)) if may_start_anywhere else [problem.start or 0]
    for start in starts:
        for step in search.routes(start):
            if isinstance(step, int) or not _is_a_reversal(problem, step):
                yield step


def _is_a_reversal(problem: Problem, route: Route) -> bool:
    """Of a route and its reverse, the one that sets out by the lower node is kept."""
    if not problem.reversible:
        return False
    sets_out_by = route[1] if problem.closed else route[0]
    return sets_out_by > route[-1]
