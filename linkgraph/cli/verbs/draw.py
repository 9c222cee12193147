"""The verb draw."""

import sys
from pathlib import Path

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.cli.exit_codes import ANSWER_IS_NO
from linkgraph.cli.flags.budget import budget_options
from linkgraph.cli.flags.common import (
    Verb,
    examples,
    start_option,
)
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.picture import (
    PictureFlags,
    picture_options,
)
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import PICTURE_SUFFIXES, output_file
from linkgraph.cli.verbs.wave import weighted_option


@click.command(
    cls=Verb,
    epilog=examples(
        "draw site/ -o map.svg",
        "draw site/ --around guide/index.html -o page.png",
        "draw club.graphml --color team --size-by degree --size 8.5cm --bare -o figure.pdf",
    ),
)
@output_file([*PICTURE_SUFFIXES, ".json"], "The picture, or its positions", required=True)
@click.option(
    "--by",
    metavar="NAME",
    help="The clusters that colours and regions stand for: components, strong, sections, "
    "communities, folder, an attribute or none.  "
    "[default: a site's sections, or else communities]",
)
@start_option
@click.option("--to", "finish", metavar="NODE", help="Draw a shortest route to it in red.")
@weighted_option
@budget_options
@picture_options
@source_options
def draw(
    source: Source,
    path: Path,
    by: str | None,
    start: str | None,
    finish: str | None,
    weighted: bool,
    budget: Budget,
    picture: PictureFlags,
) -> None:
    """Draw a graph as SVG, PNG, PDF or DOT."""
    graph = source.load(picture.needs | detail_for(by))

    from linkgraph.algorithms.analysed_graph import AnalysedGraph

    analysed = AnalysedGraph(graph, start=start, weighted=weighted, budget=budget).by(by)
    if finish is not None:
        analysed.take_route_to(finish)
    elif start is not None:
        graph.position(start)
    picture.save(analysed, path)
    if finish is not None and not analysed.route:
        click.echo("No route")
        sys.exit(ANSWER_IS_NO)
