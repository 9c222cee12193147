"""The verbs that write the graph itself: export, draw and report."""

import sys
from pathlib import Path

import click

from linkgraph.algorithms.effort import Effort
from linkgraph.cli.audit_verb import anchors_option, ignore_option, max_depth_option
from linkgraph.cli.detail import detail_for
from linkgraph.cli.effort_flags import effort_options
from linkgraph.cli.options import Verb, examples, max_cells_option, start_option
from linkgraph.cli.output import ANSWER_IS_NO, PICTURE_SUFFIXES, output_file, standard_output
from linkgraph.cli.page_flags import title_option
from linkgraph.cli.paths import OutputPath
from linkgraph.cli.picture_flags import (
    PictureFlags,
    layout_timeout_option,
    picture_options,
)
from linkgraph.cli.source import Source, source_options
from linkgraph.cli.wave_verb import weighted_option
from linkgraph.registry import FORMATS, WRITTEN, format_by_name
from linkgraph.site.detail import Detail

_DRAWN = (".svg", ".png", ".pdf")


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
@click.option(
    "-o",
    "--output",
    "path",
    type=OutputPath(path_type=Path),
    metavar="FILE",
    help="Write a file: .json .csv .edges.csv .mtx .graphml .gexf .gml .net .dot, "
    "each with .gz if wanted; or a picture: .svg .png .pdf",
)
@click.option(
    "--anchors/--no-anchors",
    default=True,
    help="Record broken #fragments in JSON, for audit --anchors.  [default: on]",
)
@max_cells_option
@effort_options
@source_options
@picture_options
def export(
    source: Source,
    form: str | None,
    path: Path | None,
    anchors: bool,
    max_cells: int,
    effort: Effort,
    picture: PictureFlags,
) -> None:
    """Save the graph, to open again or to use elsewhere."""
    from linkgraph.files import check_writable
    from linkgraph.formats import check_graph_path, stream_graph

    is_drawn = path is not None and path.name.lower().endswith(_DRAWN)
    if path is not None:
        (check_writable if is_drawn else check_graph_path)(path)
    form = "edges" if form == "text" else form or (None if path else "json")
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
        from linkgraph.pictures.subject import Subject

        picture.save(Subject(graph, effort=effort), path)
    elif path is not None:
        save(graph, path, max_cells=max_cells)
    if form is not None:
        format = FORMATS[form]
        stream_graph(for_format(graph, format), standard_output(form), format, max_cells=max_cells)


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
    default="communities",
    show_default=True,
    help="The clusters that colours and regions stand for: components, strong, communities, "
    "folder or an attribute.",
)
@start_option
@click.option("--to", "finish", metavar="NODE", help="Draw a shortest route to it in red.")
@weighted_option
@effort_options
@picture_options
@source_options
def draw(
    source: Source,
    path: Path,
    by: str,
    start: str | None,
    finish: str | None,
    weighted: bool,
    effort: Effort,
    picture: PictureFlags,
) -> None:
    """Draw a graph as SVG, PNG, PDF or DOT."""
    graph = source.load(picture.needs | detail_for(by))

    from linkgraph.pictures.draw import partition_by
    from linkgraph.pictures.subject import Subject

    subject = Subject(graph, partition_by(graph, by), start=start, weighted=weighted, effort=effort)
    if finish is not None:
        subject.take_route_to(finish)
    elif start is not None:
        graph.position(start)
    picture.save(subject, path)
    if finish is not None and not subject.route:
        click.echo("No route")
        sys.exit(ANSWER_IS_NO)


@click.command(cls=Verb, epilog=examples("report site/ -o report.html"))
@output_file([".html", ".htm"], "The report", required=True)
@title_option
@start_option
@ignore_option
@max_depth_option
@anchors_option
@layout_timeout_option
@source_options
def report(
    source: Source,
    path: Path,
    title: str | None,
    start: str | None,
    ignore: tuple[str, ...],
    max_depth: int,
    anchors: bool,
    layout_timeout: float | None,
) -> None:
    """Write one HTML file to explore and to print: the map, the findings and the pages."""
    graph = source.load(Detail.FAULTS | Detail.COMMUNITIES | Detail.INDEXING, anchors=anchors)

    from linkgraph.auditing.findings import with_anchors_if
    from linkgraph.reporting import report as write

    if title is None and not graph.is_site and source.paths[0] != "-":
        title = Path(source.paths[0]).name
    graph = with_anchors_if(graph, wanted=anchors)
    write(
        graph,
        path,
        title=title,
        start=start,
        max_depth=max_depth,
        ignore=ignore,
        timeout=layout_timeout,
        folder=source.folder(graph),
    )
