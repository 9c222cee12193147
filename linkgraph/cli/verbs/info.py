"""The verb info."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkgraph.algorithms.budget import NO_TIME, Budget
from linkgraph.algorithms.search import TIMEOUT
from linkgraph.cli.exit_codes import OUT_OF_TIME
from linkgraph.cli.flags.common import Verb, digits_option, examples
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, description, output_options, progress_bar
from linkgraph.cli.output.typesetting import Typesetting
from linkgraph.cli.process.deadline import deadline_option
from linkgraph.errors import TimeLimitError
from linkgraph.messages import log

if TYPE_CHECKING:
    from linkgraph.graph import IndexedGraph


@click.command(
    cls=Verb,
    epilog=examples(
        "info matrix.csv",
        "info book.xlsx --sheet Trade",
        "info 1990.csv 2020.csv --full -o table.tex",
        "info ties.csv --relation kind --full",
    ),
)
@click.option(
    "--full",
    is_flag=True,
    help="Add reciprocity, transitivity, distances, centralization and the census of triads.",
)
@click.option("--by", metavar="ATTRIBUTE", help="Give the assortativity of this attribute alone.")
@digits_option
@deadline_option(
    "End the command after this long; inf never does.  "
    f"[default: {TIMEOUT:g} for the diameter, and as long again for --full]",
    default=TIMEOUT,
)
@output_options()
@source_options
def info(
    source: Source, full: bool, by: str | None, digits: int | None, timeout: float, output: Output
) -> None:
    """Describe a graph: size, degrees, components, distances.

    Several sources, or the relations of one, stand side by side. --relation COLUMN takes each
    value of a column for a relation.
    """
    sources = source.each(detail_for(by))
    figures = []
    for _, _, graph in sources:
        budget = Budget(timeout, jobs=source.options.jobs, progress_bar=progress_bar)
        figures.append(_figures(graph, by, timeout, budget if full else None))

    paths = [one.path for one in sources]
    stems = [Path(path).stem or path for path in paths]
    short_paths = stems if len(set(stems)) == len(set(paths)) else paths

    def named(shown_paths: list[str]) -> list[dict[str, Any]]:
        return [
            {"name": _name(path, one.relation, with_path=len(source.paths) > 1)} | found
            for path, one, found in zip(shown_paths, sources, figures, strict=True)
        ]

    for_a_program, graphs = named(paths), named(short_paths)
    is_for_a_paper = full or len(graphs) > 1
    output.emit(
        Result(
            lambda: description.lines(graphs, digits),
            lambda: {"graphs": for_a_program} if len(graphs) > 1 else figures[0],
            lambda: description.csv(for_a_program),
            typesetting=Typesetting(digits=digits, has_a_figure_per_row=is_for_a_paper),
            table=(lambda: description.table(graphs)) if is_for_a_paper else None,
        )
    )
    if output.format not in ("text", "json"):
        for reason in description.reasons(graphs):
            log.info("%s", reason)
    for found in graphs:
        if lack := _lack_of_time(found):
            log.warning("%s in %g s; raise --timeout", lack, timeout)
            sys.exit(OUT_OF_TIME)


def _name(path: str, relation: str, *, with_path: bool) -> str:
    if relation and with_path:
        return f"{path}: {relation}"
    return relation or path


def _figures(
    graph: IndexedGraph, by: str | None, timeout: float, full: Budget | None
) -> dict[str, Any]:
    """As many as there was time for."""
    from linkgraph.algorithms.summary import descriptions

    stages = descriptions(graph, by, timeout, full)
    found = next(stages)
    with suppress(TimeLimitError):
        for stage in stages:
            found = stage
    return found


def _lack_of_time(found: dict[str, Any]) -> str | None:
    if "diameter" not in found:
        return "only the sizes and degrees were known"
    if found["diameter"] is None:
        return "the diameter was not settled"
    return "some figures were not known" if NO_TIME in found.get("undefined", {}).values() else None
