"""A crawl that comes back from a graph file."""

from dataclasses import replace
from typing import Any

from linkgraph import attributes
from linkgraph.formats.input_file import InputFile
from linkgraph.indexed import IndexedGraph
from linkgraph.indexed.selection import selected
from linkgraph.notes import log
from linkgraph.options import CrawlOptions
from linkgraph.text import public_url, without_credentials

_DEEPEST_TEXT = 4  # The graph's data, its sitemaps, the faults of one, and a fault.


def reopened(file: InputFile, graph: IndexedGraph, options: CrawlOptions) -> IndexedGraph:
    """Checked, and with the pages that the options choose."""
    _check(file, graph)
    graph = _without_secrets(graph)
    if options.include or options.exclude:
        graph = selected(graph, options.selects)
        if not graph.nodes:
            raise file.error("--include and --exclude leave no page; loosen them")
    return graph


def _without_secrets(graph: IndexedGraph) -> IndexedGraph:
    """Version 0.1.0 saved each URL as it was written, with any password."""
    node_data = {key: _public(column) for key, column in graph.node_data.items()}
    graph_data = _public(graph.graph_data)
    site_url = attributes.SITE_URL.of(graph)
    if site_url is not None:
        graph_data[attributes.SITE_URL.key] = public_url(site_url)
    return replace(graph, node_data=node_data, graph_data=graph_data)


def _public(value: Any, depth: int = _DEEPEST_TEXT) -> Any:
    if isinstance(value, str):
        return without_credentials(value)
    if depth and isinstance(value, list):
        return [_public(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {key: _public(item, depth - 1) for key, item in value.items()}
    return value


def _check(file: InputFile, graph: IndexedGraph) -> None:
    for attribute in attributes.PAGE_ATTRIBUTES:
        for page, value in attribute.of(graph).items():
            if not attribute.accepts(value):
                problem = f"{attribute.key!r} of {page!r} is not as exported; export it again"
                raise file.error(problem)
    sitemap_faults = attributes.SITEMAP_FAULTS.of(graph) or {}
    if not all(map(attributes.are_faults, sitemap_faults.values())):
        raise file.error(f"{attributes.SITEMAP_FAULTS.key!r} is not as exported; export it again")


def content_only(file: InputFile, graph: IndexedGraph) -> IndexedGraph:
    """A saved crawl without the edges of its navigation. The faults in that stay."""
    if not graph.is_site:
        log.warning("--links was ignored: it applies to a crawl")
        return graph
    if not attributes.HAS_REGIONS.of(graph):
        raise file.error("it has no record of which links are content; export its pages again")
    return graph.without_navigation
