"""What a site tells search engines of each page, as attributes of its graph."""

from dataclasses import replace
from typing import Any

from linkgraph import attributes
from linkgraph.indexed import IndexedGraph, Node
from linkgraph.site.hosting import Hosting
from linkgraph.site.tables import PageTable, Status


def with_indexing(graph: IndexedGraph, pages: PageTable, hosting: Hosting) -> IndexedGraph:
    names, listed = pages.names, _in_sitemaps(hosting)
    columns: dict[str, dict[Node, Any]] = {
        attributes.CANONICAL.key: {names[page]: to.name for page, to in pages.canonicals.items()},
        attributes.NOINDEX.key: {names[page]: True for page in sorted(pages.noindex)},
        attributes.IN_SITEMAP.key: {names[page]: True for page in sorted(listed)},
    }
    marks = [attributes.HAS_INDEXING]
    # A sitemap that lists none of these pages is another site's, and says nothing of them.
    if listed:
        marks.append(attributes.HAS_SITEMAP)
    return replace(
        graph,
        node_data=graph.node_data | {key: column for key, column in columns.items() if column},
        graph_data=graph.graph_data | {mark.key: True for mark in marks},
    )


def _in_sitemaps(hosting: Hosting) -> set[int]:
    sitemaps = hosting.sitemaps
    if sitemaps is None:
        return set()
    urls = {entry.url for name in sitemaps.names for entry in sitemaps.entries(name)}
    targets = map(hosting.targets.look_up, urls)
    return {target.page for target in targets if target.status == Status.PAGE}
