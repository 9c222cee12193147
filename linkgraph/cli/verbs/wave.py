"""The verb wave."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.measures import method_of
from linkgraph.cli.exit_codes import ANSWER_IS_NO
from linkgraph.cli.flags.budget import budget_options
from linkgraph.cli.flags.common import Verb, examples, start_option, top_option
from linkgraph.cli.flags.picture import PictureFlags, picture_options
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, beyond_top, columns, output_options, paragraph
from linkgraph.cli.output.graph_files import SUFFIXES, save_result
from linkgraph.messages import log
from linkgraph.text import counted, listed_within, shorten
from linkgraph.text.cells import cell_texts

if TYPE_CHECKING:
    from linkgraph.algorithms.wave import Wave
    from linkgraph.graph import IndexedGraph, Node


_LINE_OF_NAMES, _MOST_NAMES = 70, 12

weighted_option = click.option(
    "--weighted", is_flag=True, help="A route is as long as the sum of its weights."
)


@click.command(
    cls=Verb,
    epilog=examples(
        "wave site/ -o depth.svg",
        "wave site/ --to guide/install.html",
        "wave matrix.csv --from 3 --format csv",
        "wave roads.csv --from Lyon --to Lille --weighted",
    ),
)
@start_option
@click.option("--to", "finish", metavar="NODE", help="Show a shortest route to this node.")
@click.option("--reverse", is_flag=True, help="Count the steps to the start, not from it.")
@weighted_option
@top_option(20)
@budget_options
@output_options(*SUFFIXES)
@source_options
@picture_options
def wave(
    source: Source,
    start: str | None,
    finish: str | None,
    reverse: bool,
    weighted: bool,
    top: int,
    budget: Budget,
    output: Output,
    picture: PictureFlags,
) -> None:
    """Find click depths, unreachable pages and shortest routes."""
    graph = source.load(picture.detail(output.path))

    from linkgraph.algorithms.wave import wave_over
    from linkgraph.graph.attributes import STRENGTHS, WEIGHTS_ARE

    found = wave_over(graph, start, reverse=reverse, weighted=weighted)
    if graph.has_distances and not weighted:
        log.info("the steps are counted; add --weighted to add up the distances")
    if weighted and WEIGHTS_ARE.of(graph) == STRENGTHS:
        log.warning("--weighted adds up the strengths, so the route avoids strong ties")
    route = None if finish is None else found.route(finish)

    def text() -> Iterator[str]:
        if finish is None:
            reached_text = _distances_text if weighted else _depths_text
            yield from reached_text(graph, found, top)
            yield from _unreachable_text(graph, found, top)
        else:
            yield from _route_text(graph, found, finish, route, weighted=weighted)
        yield from paragraph(method_of(graph, [], budget))

    def json() -> dict[str, object]:
        asked = {} if finish is None else {"route": route}
        figures = {"distances": found.distances, "unreachable": found.unreachable}
        return {"start": found.start, **figures, **asked}

    def csv() -> Iterator[list[object]]:
        yield ["node", "distance" if weighted else "steps"]
        if finish is not None:
            yield from ([node, found.distances[node]] for node in route or ())
        else:
            yield from map(list, found.distances.items())
            yield from ([node, None] for node in found.unreachable)

    def save(path: Path) -> None:
        from linkgraph.algorithms.analysed_graph import AnalysedGraph
        from linkgraph.saver import with_values

        analysed = AnalysedGraph(
            graph, start=found.start, reverse=reverse, weighted=weighted, budget=budget
        )
        if finish is not None:
            analysed.take_route_to(finish)
        key = "distance" if weighted else "depth"
        save_result(
            path,
            picture,
            analysed,
            lambda: with_values(graph, key, map(found.distances.get, graph.nodes)),
            view="wave",
            color="depth",
        )

    output.emit(Result(text, json, csv, save))
    if finish is not None and route is None:
        sys.exit(ANSWER_IS_NO)


def _depths_text(graph: IndexedGraph, found: Wave, top: int) -> Iterator[str]:
    node, levels = graph.nouns[0], defaultdict(list)
    for name, steps in found.distances.items():
        levels[steps].append(name)
    yield f"{_reach(graph, found)}, in at most {counted(len(levels) - 1, graph.domain.step_noun)}"
    rows = [
        [f"{steps:,}", f"{len(level):,}", listed_within(_LINE_OF_NAMES, level, _MOST_NAMES)]
        for steps, level in levels.items()
    ]
    if len(rows) > top + 1:  # The deepest level stays in view.
        rows[top - 1 : -1] = [["…", "", "(see --top)"]]
    yield ""
    yield from columns([[f"{graph.domain.step_noun}s", f"{node}s", ""], *rows], ">><")


def _distances_text(graph: IndexedGraph, found: Wave, top: int) -> Iterator[str]:
    yield f"{_reach(graph, found)}, within a distance of {max(found.distances.values()):.12g}"
    yield ""
    yield from _with_distances(list(found.distances)[:top], found.distances)
    yield from beyond_top(len(found.distances), top)


def _with_distances(nodes: list[Node], distances: dict[Node, float]) -> Iterator[str]:
    figures = cell_texts([distances[node] for node in nodes])
    names = [shorten(str(node), 200) for node in nodes]
    return columns(list(zip(figures, names, strict=True)), "><")


def _reach(graph: IndexedGraph, found: Wave) -> str:
    reached = f"{len(found.distances):,} of {counted(len(graph), graph.nouns[0])}"
    return f"{reached} {'reach' if found.reverse else 'reached from'} {found.start}"


def _unreachable_text(graph: IndexedGraph, found: Wave, top: int) -> Iterator[str]:
    from linkgraph.site.model import is_meant_to_be_reached

    is_meant = is_meant_to_be_reached(graph)
    missed = [name for name in found.unreachable if is_meant[graph.positions[name]]]
    if missed:
        yield ""
        yield f"Unreachable ({len(missed):,})"
        yield from (f"  {name}" for name in missed[:top])
        yield from beyond_top(len(missed), top, indent="  ")
    others = len(found.unreachable) - len(missed)
    if others:
        yield ""
        pages = counted(others, "redirect or utility page", "redirects and utility pages")
        yield f"Also unreachable, as is usual for them: {pages}"


def _route_text(
    graph: IndexedGraph, found: Wave, finish: Node, route: list[Node] | None, *, weighted: bool
) -> Iterator[str]:
    first, last = (finish, found.start) if found.reverse else (found.start, finish)
    between = f"from {first} to {last}"
    if route is None:
        yield f"No route {between}"
        return
    steps = counted(len(route) - 1, graph.domain.step_noun)
    if weighted:
        length = max(found.distances[node] for node in route)
        yield from [f"A distance of {length:.12g} {between}, in {steps}", ""]
        yield from _with_distances(route, found.distances)
    else:
        yield from [f"{steps} {between}", ""]
        yield from columns([[str(step), str(name)] for step, name in enumerate(route)], "><")
