"""Find, list or count the routes of a `Problem`, by the method that was asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeAlias

from linkgraph.algorithms.clock import Clock
from linkgraph.algorithms.hamilton import backtrack, dp, portfolio, pruned, sat, subsets
from linkgraph.algorithms.hamilton.fragments import Completion, Fragments
from linkgraph.algorithms.hamilton.problem import Problem, Route
from linkgraph.algorithms.hamilton.proofs import refute
from linkgraph.algorithms.search import (
    Impossible,
    OutOfReach,
    Runner,
    Search,
    answers,
    check_choice,
    collector_paused,
    race,
)
from linkgraph.errors import TimeLimitError
from linkgraph.notes import log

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
    with collector_paused():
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
    with collector_paused():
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
        yield from _distinct_routes(problem, portfolio.runners(problem.fragments, every))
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
