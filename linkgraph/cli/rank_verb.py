"""The verb rank."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click
from click.core import ParameterSource

from linkgraph.cli.options import Verb, examples, top_option
from linkgraph.cli.output import Output, Result, columns, output_options
from linkgraph.cli.picture_flags import PictureFlags, detail_for, picture_options
from linkgraph.cli.saving import SUFFIXES, save_result
from linkgraph.cli.source import Source, source_options
from linkgraph.text import counted, shorten


@click.command(cls=Verb, epilog=examples("rank site/", "rank site/ --by hubs --top 50 -o top.svg"))
@click.option(
    "--by",
    type=click.Choice(["pagerank", "in", "out", "hubs", "authorities"]),
    default="pagerank",
    show_default=True,
    help="The measure; in and out count links.",
)
@top_option(20)
@output_options(*SUFFIXES)
@source_options
@picture_options
def rank(source: Source, by: str, top: int, output: Output, picture: PictureFlags) -> None:
    """Score the nodes by PageRank, links, hubs or authorities."""
    is_top_given = (
        click.get_current_context().get_parameter_source("top") != ParameterSource.DEFAULT
    )
    if is_top_given and picture.view in ("auto", "top") and picture.around is None:
        picture = replace(picture, max_boxes=picture.max_boxes or top)
    graph = source.load(detail_for(output.path))

    from linkgraph.algorithms.measures import MEASURES
    from linkgraph.algorithms.names import ShortTitles
    from linkgraph.algorithms.rank import ranking, scores

    values = scores(graph, by)
    ranked = ranking(graph, values)

    def text() -> Iterator[str]:
        yield f"{counted(len(graph), graph.nouns[0])} by {MEASURES[by].title}"
        yield ""
        titles, form = ShortTitles(graph), "," if by in ("in", "out") else ".5f"
        rows = [
            [
                f"{place}.",
                format(value, form),
                shorten(str(node), 80),
                shorten(titles[graph.positions[node]], 40),
            ]
            for place, (node, value) in enumerate(islice(ranked.items(), top), 1)
        ]
        yield from columns(rows, ">><<")
        if len(ranked) > top:
            yield f"… and {len(ranked) - top:,} more (see --top)"

    def save(path: Path) -> None:
        from linkgraph.pictures.subject import Subject
        from linkgraph.saver import with_values

        subject = Subject(graph, measure=by)
        save_result(
            path, picture, subject, lambda: with_values(graph, by, values.tolist()), view="top"
        )

    output.emit(
        Result(
            text,
            lambda: {"by": by, "scores": ranked},
            lambda: [("node", by), *ranked.items()],
            save,
        )
    )
