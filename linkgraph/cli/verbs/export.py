"""The verb export."""

from pathlib import Path

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.cli.flags.budget import budget_options
from linkgraph.cli.flags.common import Verb, examples, max_cells_option, written_file_option
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.paths import OutputPath
from linkgraph.cli.flags.picture import (
    PictureFlags,
    picture_options,
)
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import IMAGE_SUFFIXES
from linkgraph.cli.process.streams import standard_output
from linkgraph.registry import FORMATS, WRITTEN, format_by_name
from linkgraph.site.detail import Detail


@click.command(
    cls=Verb,
    epilog=examples(
        "export site/ -o site.json",
        "export site/ -o site.gexf",
        "export matrix.xlsx --format edges",
    ),
)
@click.option(
    "--format",
    "form",
    type=click.Choice([*(format.name for format in WRITTEN), "text"]),
    metavar="NAME",
    help="What goes to standard output: json (the default without -o), csv (a matrix), "
    "edges or text (an edge list), mtx, graphml, gexf, gml, pajek or dot.",
)
@written_file_option(
    "-o",
    "--output",
    "path",
    type=OutputPath(path_type=Path),
    help="Write a file: .json .csv .edges.csv .mtx .graphml .gexf .gml .net .dot, "
    "each with .gz if wanted; or a picture: .svg .png .pdf",
)
@click.option(
    "--anchors/--no-anchors",
    default=True,
    help="Record broken #fragments in JSON, for audit.  [default: on]",
)
@max_cells_option
@budget_options
@source_options
@picture_options
def export(
    source: Source,
    form: str | None,
    path: Path | None,
    anchors: bool,
    max_cells: int,
    budget: Budget,
    picture: PictureFlags,
) -> None:
    """Save the graph, to open again or to use elsewhere."""
    from linkgraph.files import check_writable
    from linkgraph.formats import check_graph_path, stream_graph

    is_drawn = path is not None and path.name.lower().endswith(IMAGE_SUFFIXES)
    if path is not None and is_drawn:
        check_writable(path)
    elif path is not None:
        check_graph_path(path)
    if form == "text":
        form = "edges"
    elif form is None and path is None:
        form = "json"
    asked = [form and FORMATS[form], path and format_by_name(path)]
    formats = [format for format in asked if format]
    if FORMATS["json"] in formats:
        graph = source.load(Detail.SAVED, anchors=anchors)
    elif is_drawn:
        graph = source.load(picture.needs)
    elif all(format.lacks.attributes for format in formats):
        graph = source.load()
    else:  # A format for a viewer carries the communities.
        graph = source.load(detail_for("communities"))

    from linkgraph.saver import for_format, save

    if path is not None and is_drawn:
        from linkgraph.algorithms.analysed_graph import AnalysedGraph

        picture.save(AnalysedGraph(graph, budget=budget), path)
    elif path is not None:
        save(graph, path, max_cells=max_cells)
    if form is not None:
        format = FORMATS[form]
        stream_graph(for_format(graph, format), standard_output(form), format, max_cells=max_cells)
