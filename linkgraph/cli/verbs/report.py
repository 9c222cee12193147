"""The verb report."""

from pathlib import Path

import click

from linkgraph.cli.flags.budget import time_limit_option
from linkgraph.cli.flags.common import Verb, examples, start_option
from linkgraph.cli.flags.picture import layout_timeout_option, title_option
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import output_file
from linkgraph.cli.verbs.audit import (
    anchors_option,
    ignore_option,
    load_for_audit,
    max_depth_option,
)
from linkgraph.site.detail import Detail


@click.command(cls=Verb, epilog=examples("report site/ -o report.html"))
@output_file([".html", ".htm"], "The report", required=True)
@title_option
@start_option
@ignore_option
@max_depth_option
@anchors_option
@layout_timeout_option
@time_limit_option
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
    timeout: float | None,
) -> None:
    """Write one HTML file to explore and to print: the map, the findings and the pages."""
    detail = Detail.FAULTS | Detail.CLUSTERS | Detail.FACTS
    graph = load_for_audit(source, detail, anchors=anchors)

    from linkgraph.files import replacing_text
    from linkgraph.reporting import report_html
    from linkgraph.site.model import site_of

    if title is None and not site_of(graph) and source.paths[0] != "-":
        title = Path(source.paths[0]).name
    folder = None if source.options.mount else source.folders(graph).get("")
    html = report_html(graph, path, title, start, max_depth, ignore, layout_timeout, folder)
    with replacing_text(path) as file:
        file.write(html)
