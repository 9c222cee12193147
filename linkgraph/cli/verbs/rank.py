"""The verb rank."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.measures import MEASURES, method_of
from linkgraph.cli.flags.budget import budget_options, estimate_record
from linkgraph.cli.flags.common import Verb, digits_option, examples, is_given, top_option
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.picture import PictureFlags, picture_options
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, beyond_top, columns, output_options, paragraph
from linkgraph.cli.output.graph_files import SUFFIXES, save_result
from linkgraph.cli.output.typesetting import Typesetting
from linkgraph.text import counted, shorten
from linkgraph.text.cells import cell_texts

if TYPE_CHECKING:
    from linkgraph.graph import IndexedGraph, Node


@click.command(
    cls=Verb,
    epilog=examples(
        "rank site/",
        "rank site/ --by hubs --top 50 -o top.svg",
        "rank roads.csv --by betweenness --weights-are distances",
    ),
)
@click.option(
    "--by",
    metavar="NAME",
    default="pagerank",
    show_default=True,
    help=f"One of {', '.join(MEASURES)}, depth, or an attribute that is a number.",
)
@top_option(20)
@digits_option
@budget_options
@output_options(*SUFFIXES)
@source_options
@picture_options
def rank(
    source: Source,
    by: str,
    top: int,
    digits: int | None,
    budget: Budget,
    output: Output,
    picture: PictureFlags,
) -> None:
    """Score the nodes by PageRank, betweenness or another measure."""
    if is_given("top") and picture.view in ("auto", "top") and picture.around is None:
        picture = replace(picture, max_boxes=picture.max_boxes or top)
    graph = source.load(detail_for(by) | picture.detail(output.path))

    from linkgraph.algorithms.rank import ranking

    found = ranking(graph, by, budget)

    def text() -> Iterator[str]:
        yield f"{counted(len(found.scores), graph.nouns[0])} by {found.title}"
        yield ""
        yield from _lines(graph, found.scores, top, digits)
        yield from paragraph(method_of(graph, [found.by], budget))

    def json() -> dict[str, object]:
        estimates = [found.by] if found.is_estimate else []
        return {"by": found.by, "scores": found.scores, **estimate_record(estimates, budget)}

    def save(path: Path) -> None:
        from linkgraph.algorithms.analysed_graph import AnalysedGraph
        from linkgraph.saver import with_values

        analysed = AnalysedGraph(graph, measure=found.by, budget=budget)
        values = map(found.scores.get, graph.nodes)
        save_result(
            path, picture, analysed, lambda: with_values(graph, found.heading, values), view="top"
        )

    output.emit(
        Result(
            text,
            json,
            lambda: [("node", found.heading), *found.scores.items()],
            save,
            typesetting=Typesetting(most_rows=top if is_given("top") else None, digits=digits),
        )
    )


def _lines(
    graph: IndexedGraph, scores: dict[Node, float], top: int, digits: int | None
) -> Iterator[str]:
    from linkgraph.algorithms.titles import ShortTitles

    titles, best = ShortTitles(graph), list(islice(scores, top))
    figures = cell_texts([scores[node] for node in best], digits)
    rows = [
        [f"{place}.", figure, shorten(str(node), 80), shorten(titles[graph.positions[node]], 40)]
        for place, (node, figure) in enumerate(zip(best, figures, strict=True), 1)
    ]
    yield from columns(rows, ">><<")
    yield from beyond_top(len(scores), top)
