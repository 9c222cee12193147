"""The report: one HTML file in which to explore a graph, and which prints as a document."""

from collections.abc import Sequence
from functools import partial

from linkgraph.algorithms.clock import within
from linkgraph.algorithms.naming.titles import site_name
from linkgraph.auditing.kinds import MAX_DEPTH
from linkgraph.files import StrPath, replacing_text
from linkgraph.indexed import AnyGraph, IndexedGraph, Node, index
from linkgraph.pictures.naming import short_site_name
from linkgraph.reporting.addresses import addresses_of
from linkgraph.reporting.analysis import analysis_of
from linkgraph.reporting.page import empty_page, page
from linkgraph.site.own_files import check_replaceable


def report(
    graph: AnyGraph,
    path: StrPath,
    *,
    title: str | None = None,
    start: Node | None = None,
    max_depth: int = MAX_DEPTH,
    ignore: Sequence[str] = (),
    timeout: float | None = None,
    folder: StrPath | None = None,
) -> None:
    """Write one HTML file that opens offline.

    `start`, `max_depth` and `ignore` are those of `audit`. Given the `folder` that holds a site's
    pages, the report links to their files. Raises `TimeLimitError`, and writes nothing, if
    `timeout` seconds pass first.

    >>> import networkx as nx
    >>> report(nx.karate_club_graph(), "club.html", title="A karate club")
    """
    if folder is not None:
        check_replaceable(path, folder)
    make_html = partial(
        report_html,
        graph,
        path,
        title=title,
        start=start,
        max_depth=max_depth,
        ignore=ignore,
        layout_timeout=timeout,
        folder=folder,
    )
    html = within(timeout, make_html)
    with replacing_text(path) as file:
        file.write(html)


def report_html(
    graph: AnyGraph,
    path: StrPath,
    *,
    title: str | None,
    start: Node | None,
    max_depth: int,
    ignore: Sequence[str],
    layout_timeout: float | None,
    folder: StrPath | None,
) -> str:
    """What `report` writes. Its links to the pages lead from `path`."""
    indexed = index(graph)
    if not indexed.nodes:
        return empty_page(title or _title_of(indexed), indexed)
    analysis = analysis_of(indexed, start, max_depth, ignore, layout_timeout)
    addresses = addresses_of(analysis, folder, path)
    return page(title or _title_of(analysis.analysed.graph), analysis, addresses)


def _title_of(graph: IndexedGraph) -> str:
    name = short_site_name(site_name(graph))
    if name:
        return name
    return "Site report" if graph.is_site else "Graph report"
