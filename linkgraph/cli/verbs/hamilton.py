"""The verb hamilton."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkgraph.cli.flags.common import Verb, examples
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.picture import PictureFlags, picture_options
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import PICTURE_SUFFIXES, Output, Result, output_options
from linkgraph.cli.output.searches import (
    Answers,
    Outcome,
    check_listing_flags,
    limit_option,
    method_option,
    timeout_option,
)
from linkgraph.messages import log
from linkgraph.processes.clock import Clock
from linkgraph.text import counted

if TYPE_CHECKING:
    from linkgraph.algorithms.hamilton.problem import Problem, Route


@click.command(
    cls=Verb,
    epilog=examples(
        "hamilton matrix.csv -o cycle.svg",
        "hamilton site/ --path --from index.html",
        "hamilton graph.graphml --count",
    ),
)
@click.option("--path", "open_ended", is_flag=True, help="Look for a path, not a cycle.")
@click.option("--from", "start", metavar="NODE", help="Where the route starts.")
@click.option("--all", "every", is_flag=True, help="List every route, as each is found.")
@limit_option
@click.option("--count", "counting", is_flag=True, help="Count the routes exactly.")
@method_option(
    ["backtrack", "pruned", "dp", "sat"],
    help="backtrack is the plain exhaustive search; auto lets the others take turns.",
)
@timeout_option
@output_options(*PICTURE_SUFFIXES)
@picture_options
@source_options
def hamilton(
    source: Source,
    open_ended: bool,
    start: str | None,
    every: bool,
    limit: int | None,
    counting: bool,
    method: str,
    timeout: float,
    output: Output,
    picture: PictureFlags,
) -> None:
    """Find a cycle or a path that visits every node once.

    The exit code is 1 if there provably is none, and 3 if the search gives up first.
    """
    check_listing_flags(every, counting, limit)
    graph = source.load(detail_for(picture.color, picture.size_by, picture.label))
    if graph.has_distances:
        log.info("the distances do not count: the route that is found need not be the shortest")
    outcome = Outcome()

    from linkgraph.algorithms.hamilton.engine import count_routes, find_route, list_routes
    from linkgraph.algorithms.hamilton.problem import Problem

    noun = "Hamiltonian path" if open_ended else "Hamiltonian cycle"

    def problem(clock: Clock) -> Problem:
        return Problem.of(graph, start, clock, closed=not open_ended)

    def list_all(clock: Clock) -> Iterator[Route]:
        return list_routes(problem(clock), method)

    def named() -> Iterator[list[str]]:
        return ([graph.names[position] for position in route] for route in routes)

    def text() -> Iterator[str]:
        for route in named():
            yield " -> ".join(route if open_ended else [*route, route[0]])
        found = f"A {noun} through {counted(len(graph), graph.nouns[0])}."
        if outcome.count is not None:
            found = f"{counted(outcome.count, noun)}."
        elif limit:
            found = f"The first {counted(limit, noun)}."
        yield outcome.last_line(noun, found)

    def record() -> Mapping[str, object]:
        if every:
            return listing.record("routes", named())
        return outcome.record(routes=named())

    def rows() -> Iterable[tuple[object, ...]]:
        return outcome.count_rows() if counting else _route_rows(named())

    def draw(path: Path) -> None:
        from linkgraph.algorithms.analysed_graph import AnalysedGraph

        route = list(first or ())
        if not open_ended:
            route += route[:1]
        analysed = AnalysedGraph(graph, route=route, route_name=noun)
        picture.save(analysed, path, color="none", title=noun if route else None)

    with ExitStack() as stack:
        routes: Iterable[Route] = []
        first: Route | None = None
        if every:
            listing = stack.enter_context(Answers(list_all, outcome, timeout, limit, output))
            routes = listing
            first = listing.first
        elif counting:
            outcome.count_answers(lambda clock: count_routes(problem(clock), method), timeout)
        else:
            first = outcome.seek(lambda clock: find_route(problem(clock), method), timeout)
            routes = [first] if first else []
        if outcome.status == "none":
            _note_directions(problem(Clock()), noun)
        output.emit(Result(text=text, json=record, csv=rows, save=draw))
    outcome.finish(output, drawn=True)


def _note_directions(problem: Problem, noun: str) -> None:
    """Directions are often a guess of the reader's, which the user may not have meant."""
    from linkgraph.algorithms.hamilton.engine import is_barred_by_directions

    is_barred = is_barred_by_directions(problem)
    if is_barred:
        log.info(
            "only the directions stand in the way: with --undirected either there is a %s", noun
        )
    elif is_barred is None:
        log.info("the graph is directed: with --undirected either there may be a %s", noun)


def _route_rows(routes: Iterable[list[str]]) -> Iterator[tuple[object, ...]]:
    yield "route", "step", "node"
    for number, route in enumerate(routes, 1):
        yield from ((number, step, name) for step, name in enumerate(route, 1))
