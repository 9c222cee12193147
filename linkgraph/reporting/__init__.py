"""The report: one HTML file in which to explore a graph, and which prints as a document."""

from collections.abc import Sequence

from linkgraph.algorithms.titles import home_title
from linkgraph.files import StrPath
from linkgraph.indexed import IndexedGraph, Node
from linkgraph.pictures.naming import short_title
from linkgraph.reporting.addresses import addresses_of
from linkgraph.reporting.analysis import analysis_of
from linkgraph.reporting.page import empty_page, page
from linkgraph.site.model import site_of


def report_html(
    graph: IndexedGraph,
    path: StrPath,
    title: str | None,
    start: Node | None,
    max_depth: int,
    ignore: Sequence[str],
    layout_timeout: float | None,
    folder: StrPath | None,
) -> str:
    """What `report` writes. Its links to the pages lead from `path`."""
    if not graph.nodes:
        return empty_page(title or _title_of(graph), graph)
    analysis = analysis_of(graph, start, max_depth, ignore, layout_timeout)
    addresses = addresses_of(analysis, folder, path)
    return page(title or _title_of(analysis.analysed.graph), analysis, addresses)


def _title_of(graph: IndexedGraph) -> str:
    name = short_title(home_title(graph))
    if name:
        return name
    return "Site report" if site_of(graph) else "Graph report"
