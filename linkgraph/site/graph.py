"""From the tables of a site to its graph, with what the crawl found as attributes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from linkgraph import attributes
from linkgraph.attributes import RecordedFault
from linkgraph.indexed import EdgeValue, IndexedGraph, Ints, Node
from linkgraph.site.faults import Faults
from linkgraph.site.parsing.addresses import ABOVE
from linkgraph.site.parsing.records import KIND_WORDS, LinkKind
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable, Status, Target

_LISTED_UNDER = {Status.OUTSIDE: attributes.OUTSIDE, Status.EXTERNAL: attributes.EXTERNAL}


def page_graph(
    pages: PageTable, links: LinkTable, faults: Faults, *, lists_elsewhere: bool
) -> IndexedGraph:
    """`lists_elsewhere` has each page list its links that lead out of the site."""
    graph = _graph_of(links)
    edge_data: dict[str, Mapping[tuple[Node, Node], Any]] = {}
    kinds = _edge_kinds(links)
    if kinds:
        edge_data[attributes.LINK_KIND] = kinds
    if links.is_navigation is not None:
        of_content = _graph_of(links.in_content())
        only_navigation = replace(graph, adjacency=graph.adjacency - of_content.adjacency)
        if only_navigation.edge_count:
            edge_data[attributes.REGION] = EdgeValue(only_navigation, "navigation")

    columns = _page_columns(pages, links) | _listed(links, faults, elsewhere=lists_elsewhere)
    if faults.links.places is not None:
        columns[attributes.FAULTS.key] = _recorded(faults)
    node_data = {key: column for key, column in sorted(columns.items()) if column}
    return replace(graph, node_data=node_data, edge_data=edge_data)


def _graph_of(links: LinkTable) -> IndexedGraph:
    sources, ends, _ = _edges(links)
    return IndexedGraph.from_edges(links.page_names, sources, ends, directed=True)


def _edges(links: LinkTable) -> tuple[Ints, Ints, Ints]:
    """The source, the end and the kind of each link from one page to another."""
    ends = links.ends()
    is_edge = (ends != NO_PAGE) & (ends != links.sources)
    return links.sources[is_edge], ends[is_edge], links.kinds[is_edge]


def _edge_kinds(links: LinkTable) -> dict[tuple[Node, Node], str]:
    names = links.page_names
    sources, ends, kinds = _edges(links.where(links.kinds != LinkKind.A))
    by_kind = sorted(zip(kinds.tolist(), sources.tolist(), ends.tolist(), strict=True))
    return {(names[source], names[end]): KIND_WORDS[kind] for kind, source, end in by_kind}


def _page_columns(pages: PageTable, links: LinkTable) -> dict[str, dict[Node, Any]]:
    names = pages.names
    return {
        attributes.TITLE.key: {
            name: title for name, title in zip(names, pages.titles, strict=True) if title
        },
        attributes.UNREADABLE.key: {names[page]: why for page, why in pages.unreadable.items()},
        attributes.UTILITY.key: {names[page]: why for page, why in pages.utilities.items()},
        attributes.REDIRECT.key: {
            names[page]: _as_seen_from(names[page], links.target(target))
            for page, target in pages.redirects.items()
        },
    }


def _listed(links: LinkTable, faults: Faults, *, elsewhere: bool) -> dict[str, dict[Node, Any]]:
    """The attributes that list a page's targets."""
    subjects: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for row, fault in faults.of_links:
        attribute = attributes.LISTED_FAULTS.get(fault.kind)
        if attribute:
            page = links.page_names[faults.links.sources[row]]
            subjects[attribute.key, page].add(fault.subject)
    if elsewhere:
        for page, target in _links_elsewhere(links):
            subjects[_LISTED_UNDER[target.status].key, page].add(_as_seen_from(page, target))
    columns: dict[str, dict[Node, Any]] = {}
    for (key, page), found in subjects.items():
        columns.setdefault(key, {})[page] = sorted(found)
    return columns


def _links_elsewhere(links: LinkTable) -> Iterator[tuple[str, Target]]:
    rows = links.rows_to([target.status in _LISTED_UNDER for target in links.others])
    rows = rows[links.is_followed[rows]]
    for source, target in zip(links.sources[rows].data, links.targets[rows].data, strict=True):
        yield links.page_names[source], links.target(target)


def _recorded(faults: Faults) -> dict[Node, list[RecordedFault]]:
    links = faults.links
    rows = np.array([row for row, _ in faults.of_links], np.intp)
    # The parser repeats a link that was left open in each block that follows.
    distinct: defaultdict[str, dict[tuple[int, int, str, str], RecordedFault]] = defaultdict(dict)
    for (row, fault), place in zip(faults.of_links, links.places_of(rows), strict=True):
        record = fault.at(place)
        if links.is_navigation is not None and links.is_navigation[row]:
            record["region"] = "navigation"
        key = place.line or 0, place.column or 0, fault.kind, place.href
        distinct[links.page_names[links.sources[row]]].setdefault(key, record)
    return {page: [found[key] for key in sorted(found)] for page, found in distinct.items()}


def _as_seen_from(page: str, target: Target) -> str:
    """A target above the site's root has no name but the way there."""
    if target.name.startswith(ABOVE):
        return ABOVE * page.count("/") + target.name
    return target.name
