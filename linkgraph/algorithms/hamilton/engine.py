"""Find, list or count the routes of a `Problem`, by the method that was asked for."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeAlias

from linkgraph.algorithms.hamilton import backtrack, dp, local, pruned, sat, subsets
from linkgraph.algorithms.hamilton.dp.decomposition import NARROW, decompose
from linkgraph.algorithms.hamilton.fragments import Completion, Fragments
from linkgraph.algorithms.hamilton.pieces import Division, divide
from linkgraph.algorithms.hamilton.problem import Problem, Route
from linkgraph.algorithms.hamilton.proofs import refute
from linkgraph.algorithms.hamilton.sat.preprocessing import is_mostly_gadgets, preprocess
from linkgraph.algorithms.search import (
    Impossible,
    OutOfReach,
    Runner,
    Search,
    answers,
    check_choice,
    race,
)
from linkgraph.errors import TimeLimitError
from linkgraph.messages import log
from linkgraph.processes.clock import Clock

Method: TypeAlias = Callable[[Fragments, bool], Search[Completion]]
"""Searches for every cycle, each once, or else for any one."""

EDGE_METHODS: dict[str, Method] = {
    "pruned": pruned.completions,
    "dp": dp.completions,
    "sat": sat.completions,
}
METHODS = ["auto", "backtrack", *EDGE_METHODS]

_REMEMBERED_NODES = 1_000_000
"""Racing methods repeat each other's routes. Once this much is kept to tell, one goes on alone."""
_SECONDS_FOR_A_SECOND_LOOK = 2


def find_route(problem: Problem, method: str = "auto") -> Route:
    """One route, or `Impossible`."""
    return next(list_routes(problem, method, every=False))


def list_routes(problem: Problem, method: str = "auto", *, every: bool = True) -> Iterator[Route]:
    """Each route once, verified; `Impossible` if there is none."""
    check_choice("method", method, METHODS)
    return _verified(problem, _routes(problem, method, every))


def count_routes(problem: Problem, method: str = "auto") -> int:
    """The number of routes; `Impossible` rather than 0."""
    if method not in ("auto", "dp") or len(problem) == 1:
        return sum(1 for _ in list_routes(problem, method))
    _refute(problem, method)
    if method == "dp":
        searches = [dp.total(problem.fragments)]
    elif problem.arcs_with_hub.shape[0] - 1 <= subsets.MAX_NODES:
        searches = [subsets.total(problem), pruned.total(problem.fragments)]
    else:
        searches = [_total_by_tables(problem), pruned.total(problem.fragments)]
    (count,) = next(answers(searches, problem.clock))
    if count == 0:
        raise _exhausted(problem)
    return count


def is_barred_by_directions(problem: Problem) -> bool | None:
    """Whether a graph with no route has one without directions; None if it is slow to tell."""
    if not problem.graph.directed:
        return False
    clock = Clock(_SECONDS_FOR_A_SECOND_LOOK)
    try:
        with problem.clock.shared():
            find_route(problem.undirected(clock))
    except Impossible:
        return False
    except (TimeLimitError, OutOfReach):
        return None
    return True


def _verified(problem: Problem, routes: Iterator[Route]) -> Iterator[Route]:
    found = False
    for route in routes:
        problem.verify(route)
        found = True
        yield route
    if not found:
        raise _exhausted(problem)


def _routes(problem: Problem, method: str, every: bool) -> Iterator[Route]:
    chain = problem.chain() if method == "auto" else None
    if chain is not None:
        yield chain
        return
    _refute(problem, method)
    if len(problem) == 1:
        yield (0,)  # One node is too few for the reductions to a cycle.
    elif method == "backtrack":
        yield from answers([backtrack.routes(problem)], problem.clock)
    elif problem.fragments.complete:
        yield problem.route([])
    elif method == "auto":
        portfolio = _Portfolio(problem.fragments, every=every, may_divide=not every)
        yield from _distinct_routes(problem, portfolio.runners)
    else:
        search = EDGE_METHODS[method](problem.fragments, every)
        yield from map(problem.route, answers([search], problem.clock))


def _distinct_routes(problem: Problem, runners: list[Runner[Completion]]) -> Iterator[Route]:
    seen: set[Route] = set()
    for runner, completion in race(runners, problem.clock):
        route = problem.route(completion)
        if route in seen:
            continue
        yield route
        if len(runners) > 1:
            seen.add(route)
            if len(seen) * len(problem) > _REMEMBERED_NODES:
                runners[:] = [runner]


def _total_by_tables(problem: Problem) -> Search[tuple[int]]:
    with suppress(OutOfReach):
        yield from dp.total(problem.fragments)
    log.warning(
        "the graph is too wide to count by tables; counting the %ss one by one may never finish",
        problem.noun,
    )
    raise OutOfReach


def _refute(problem: Problem, method: str) -> None:
    """The smallest graphs are settled here, and ``auto`` tries the quick proofs on the others."""
    if len(problem) == 0:
        raise Impossible("the graph has no nodes")
    if len(problem) == 1:
        if problem.closed and not problem.graph.loop_count:
            raise Impossible("the only node has no loop")
    elif problem.closed and len(problem) == 2 and not problem.graph.directed:
        raise Impossible("a cycle through two nodes would use one edge twice")
    elif method == "auto":
        refute(problem)


def _exhausted(problem: Problem) -> Impossible:
    return Impossible(f"an exhaustive search found no {problem.noun}")


# The method "auto": which searches race, and which of them is favoured.


_FAIR_WIDTH = 15
"""Past this width the dynamic program seldom finishes."""
_GUESS_SPRINTS = 20


class _Portfolio:
    """The searches that take turns in ``auto``. `runners` grows as the heavy methods enter."""

    def __init__(self, fragments: Fragments, *, every: bool, may_divide: bool) -> None:
        self._fragments = fragments
        self._every = every
        self._may_divide = may_divide
        # The light methods win within a few passes over the graph or rarely at all, so they start
        # alone and then give way.
        self._sprint = 20_000 + 30 * len(fragments) + 2 * sum(map(len, fragments.options))
        self.runners: list[Runner[Completion]] = []
        if not every:
            self.runners.append(Runner(local.completions(fragments), self._sprint))
        self.runners.append(Runner(pruned.completions(fragments, every), self._sprint))
        self.runners.append(Runner(self._enter_heavy_methods(), work=self._sprint))

    def _enter_heavy_methods(self) -> Search[Completion]:
        """Measure the graph's width, which tells whom to favour, and leave the race to them."""
        fragments = self._fragments
        tree = yield from decompose(fragments)
        is_narrow = tree.width <= NARROW
        if self._may_divide and not is_narrow:
            try:
                division = yield from divide(fragments)
            except Impossible:
                return
            if division is not None:
                completion = piece_by_piece(fragments, division)
                if completion is not None:
                    yield completion
                return
        dp_sprint = math.inf if tree.width <= _FAIR_WIDTH else self._sprint
        self.runners.append(Runner(dp.completions(fragments, self._every, tree), dp_sprint))
        if is_narrow:
            self.runners.append(Runner(sat.completions(fragments, self._every), self._sprint // 3))
            raise OutOfReach
        preprocessed = yield from preprocess(fragments, None if self._every else tree)
        self.runners.append(Runner(sat.exhaustive(preprocessed)))
        if not self._every and is_mostly_gadgets(fragments, preprocessed.gadgets):
            self.runners.append(
                Runner(sat.by_short_cycles(preprocessed), _GUESS_SPRINTS * self._sprint)
            )
        raise OutOfReach


def piece_by_piece(fragments: Fragments, division: Division) -> Completion | None:
    """The smallest first, which may spare the others by having no cycle."""
    edges = division.between.copy()
    for piece in sorted(division.pieces, key=lambda piece: len(piece.fragments)):
        completion = _any_completion(piece.fragments)
        if completion is None:
            return None
        edges += piece.in_the_whole(completion)
    return [(u, v) for u, v in edges if v in fragments.options[u]]


def _any_completion(piece: Fragments) -> Completion | None:
    """A piece is not divided again, as peeling off one part at a time would be quadratic."""
    if piece.complete:
        return []
    portfolio = _Portfolio(piece, every=False, may_divide=False)
    for _, completion in race(portfolio.runners, piece.clock):
        return completion
    return None
