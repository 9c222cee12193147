"""From the tables of a site to its graph, with what the crawl found as attributes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from linkgraph import attributes
from linkgraph.indexed import IndexedGraph, Node
from linkgraph.site.parsing.addresses import ABOVE
from linkgraph.site.parsing.records import LinkKind
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable, Status, Target

_LISTED_UNDER = {
    Status.BROKEN: attributes.BROKEN,
    Status.OUTSIDE: attributes.OUTSIDE,
    Status.EXTERNAL: attributes.EXTERNAL,
}


def page_graph(pages: PageTable, links: LinkTable, graph_data: dict[str, Any]) -> IndexedGraph:
    names = pages.names
    ends = links.pages_of_targets[links.targets]
    is_edge = (ends != NO_PAGE) & (ends != links.sources)
    graph = IndexedGraph.from_edges(names, links.sources[is_edge], ends[is_edge], directed=True)

    rows = np.flatnonzero(is_edge & (links.kinds != LinkKind.A))
    kinds: dict[tuple[Node, Node], str] = {}
    for row in rows[np.argsort(links.kinds[rows], kind="stable")].data:
        kinds[names[links.sources[row]], names[ends[row]]] = LinkKind(links.kinds[row]).name.lower()

    start = {} if pages.start == NO_PAGE else {attributes.START.key: names[pages.start]}
    return replace(
        graph,
        node_data=_page_attributes(pages, links),
        edge_data={attributes.LINK_KIND: kinds} if kinds else {},
        graph_data={attributes.KIND.key: attributes.SITE} | start | graph_data,
    )


def _page_attributes(pages: PageTable, links: LinkTable) -> dict[str, dict[Node, Any]]:
    names = pages.names
    columns: defaultdict[str, dict[Node, Any]] = defaultdict(dict)
    for page, key, subject in _remarks(pages, links):
        columns[key].setdefault(page, []).append(subject)
    for column in columns.values():
        for page, subjects in column.items():
            column[page] = sorted(set(subjects))
    columns[attributes.TITLE.key] = {
        name: title for name, title in zip(names, pages.titles, strict=True) if title
    }
    columns[attributes.UNREADABLE.key] = {
        names[page]: reason for page, reason in pages.unreadable.items()
    }
    columns[attributes.REDIRECT.key] = {
        names[page]: _as_seen_from(names[page], links.target(target))
        for page, target in pages.redirects.items()
    }
    return {key: column for key, column in sorted(columns.items()) if column}


def _remarks(pages: PageTable, links: LinkTable) -> Iterator[tuple[Node, str, str]]:
    """The links that a page's attributes list: the page, the attribute's key and the target."""
    names = pages.names
    rows = np.flatnonzero(links.targets >= len(names))
    for source, number in zip(links.sources[rows].data, links.targets[rows].data, strict=True):
        page, target = names[source], links.target(number)
        if target.misspelt is not None:
            yield page, attributes.CASE_MISMATCH.key, target.misspelt
        elif target.status in _LISTED_UNDER:
            yield page, _LISTED_UNDER[target.status].key, _as_seen_from(page, target)
    for row, fragment in links.lost_anchors.items():
        target = links.target(links.targets[row])
        yield names[links.sources[row]], attributes.BROKEN_ANCHORS.key, f"{target.name}#{fragment}"


def _as_seen_from(page: str, target: Target) -> str:
    """A target above the site's root has no name but the way there."""
    if target.name.startswith(ABOVE):
        return ABOVE * page.count("/") + target.name
    return target.name
