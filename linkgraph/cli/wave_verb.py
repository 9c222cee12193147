"""The verb wave."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkgraph.cli.options import Verb, examples, start_option, top_option
from linkgraph.cli.output import ANSWER_IS_NO, Output, Result, columns, output_options
from linkgraph.cli.picture_flags import PictureFlags, detail_for, picture_options
from linkgraph.cli.saving import SUFFIXES, save_result
from linkgraph.cli.source import Source, source_options
from linkgraph.text import counted, listed

if TYPE_CHECKING:
    from linkgraph.algorithms.wave import Wave
    from linkgraph.indexed import IndexedGraph, Node

_LINE_OF_NAMES = 70


@click.command(
    cls=Verb,
    epilog=examples(
        "wave site/ -o depth.svg",
        "wave site/ --to guide/install.html",
        "wave matrix.csv --from 3 --format csv",
    ),
)
@start_option
@click.option("--to", "finish", metavar="NODE", help="Show a shortest route to this node.")
@click.option("--reverse", is_flag=True, help="Count the steps to the start, not from it.")
@top_option(20)
@output_options(*SUFFIXES)
@source_options
@picture_options
def wave(
    source: Source,
    start: str | None,
    finish: str | None,
    reverse: bool,
    top: int,
    output: Output,
    picture: PictureFlags,
) -> None:
    """Find click depths, unreachable pages and shortest routes."""
    graph = source.load(detail_for(output.path))

    from linkgraph.algorithms.wave import wave as send_wave

    found = send_wave(graph, start, reverse=reverse)
    route = None if finish is None else found.route(finish)

    def text() -> Iterator[str]:
        if finish is None:
            return _depths_text(graph, found, top)
        return _route_text(graph, [found.start, finish][:: -1 if reverse else 1], route)

    def json() -> dict[str, object]:
        asked = {} if finish is None else {"route": route}
        figures = {"distances": found.distances, "unreachable": found.unreachable}
        return {"start": found.start, **figures, **asked}

    def csv() -> Iterator[list[object]]:
        yield ["node", "steps"]
        if finish is not None:
            yield from ([node, found.distances[node]] for node in route or ())
        else:
            yield from map(list, found.distances.items())
            yield from ([node, None] for node in found.unreachable)

    def save(path: Path) -> None:
        from linkgraph.pictures.subject import Subject
        from linkgraph.saver import with_depths

        subject = Subject(graph, start=found.start, reverse=reverse)
        if finish is not None:
            subject.take_route_to(finish)
        save_result(
            path,
            picture,
            subject,
            lambda: with_depths(graph, subject.wave.steps),
            view="wave",
            color="depth",
        )

    output.emit(Result(text, json, csv, save))
    if finish is not None and route is None:
        sys.exit(ANSWER_IS_NO)


def _depths_text(graph: IndexedGraph, found: Wave, top: int) -> Iterator[str]:
    from linkgraph.algorithms.redirects import is_meant_to_be_reached

    node, rings = graph.nouns[0], defaultdict(list)
    for name, steps in found.distances.items():
        rings[steps].append(name)
    yield (
        f"{len(found.distances):,} of {counted(len(graph), node)} "
        f"{'reach' if found.reverse else 'reached from'} {found.start}, "
        f"in at most {counted(len(rings) - 1, graph.step_noun)}"
    )
    rows = [[f"{steps:,}", f"{len(ring):,}", _some(ring)] for steps, ring in rings.items()]
    if len(rows) > top + 1:
        rows[top - 1 : -1] = [["…", "", "(see --top)"]]
    yield ""
    yield from columns([[f"{graph.step_noun}s", f"{node}s", ""], *rows], ">><")
    counts = is_meant_to_be_reached(graph)
    missed = [name for name in found.unreachable if counts[graph.positions[name]]]
    if missed:
        yield ""
        yield f"Unreachable ({len(missed):,})"
        yield from (f"  {name}" for name in missed[:top])
        if len(missed) > top:
            yield f"  … and {len(missed) - top:,} more (see --top)"
    if others := len(found.unreachable) - len(missed):
        yield ""
        pages = counted(others, "redirect or utility page", "redirects and utility pages")
        yield f"Also unreachable, as is usual for them: {pages}"


def _some(names: list[Node]) -> str:
    fitting = (n for n in range(12, 1, -1) if len(listed(names, n)) <= _LINE_OF_NAMES)
    return listed(names, next(fitting, 1))


def _route_text(graph: IndexedGraph, ends: list[Node], route: list[Node] | None) -> Iterator[str]:
    between = f"from {ends[0]} to {ends[1]}"
    if route is None:
        yield f"No route {between}"
        return
    yield f"{counted(len(route) - 1, graph.step_noun)} {between}"
    yield ""
    yield from columns([[str(steps), str(name)] for steps, name in enumerate(route)], "><")
