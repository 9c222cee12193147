"""Telling a site's menus from the links that say something about a page.

A worker sees what the markup says. Only all the batches show which blocks most pages repeat.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linkgraph.graph import EdgeValue, IndexedGraph, Ints, Mask
from linkgraph.site.columns import REDIRECT, UNREADABLE
from linkgraph.site.parsing.records import IN_NO_BLOCK, Blocks
from linkgraph.site.tables import NO_PAGE, PageTable
from linkgraph.site.urls import WEB_SCHEMES, host_of

REGION, NAVIGATION = "region", "navigation"
"""An edge has this attribute if all its links are navigation."""

_FEWEST_PAGES = 3
_FEWEST_WITH_A_SIDEBAR = 10
_SHARE_IN_A_WHOLE_SIDEBAR = 1 / 3


def navigation_links(pages: PageTable, batches: Sequence[tuple[Blocks, Ints]]) -> Mask:
    """An entry for each link of the batches, each given with the page of each of its documents."""
    owners = np.concatenate([owners[blocks.documents] for blocks, owners in batches])
    signatures = np.concatenate([np.frombuffer(b.signatures, np.uint32) for b, _ in batches])
    is_repeated = _is_repeated(pages, owners, signatures.reshape(-1, 2))
    ends = np.cumsum([len(blocks.documents) for blocks, _ in batches])
    found = []
    for (blocks, _), repeated in zip(batches, np.split(is_repeated, ends[:-1]), strict=True):
        of_links = np.frombuffer(blocks.of_links, np.int32)
        is_navigation = of_links != IN_NO_BLOCK
        is_navigation[of_links >= 0] = repeated[of_links[of_links >= 0]]
        found.append(is_navigation)
    return np.concatenate(found)


def _is_repeated(pages: PageTable, owners: Ints, signatures: Ints) -> Mask:
    """For each block, whether most pages of its host have one of its signatures."""
    hosts = [host_of(name) if name.startswith(WEB_SCHEMES) else "" for name in pages.names]
    host_numbers = {host: number for number, host in enumerate(dict.fromkeys(hosts))}
    host_of_page = np.array([host_numbers[host] for host in hosts], np.int64)
    is_ordinary = ~pages.has(REDIRECT) & ~pages.has(UNREADABLE)
    host_sizes = np.bincount(host_of_page[is_ordinary], minlength=len(host_numbers))

    is_counted = (owners != NO_PAGE) & is_ordinary[owners]
    owners = owners[is_counted]
    enough = np.maximum(host_sizes[host_of_page[owners]] // 2 + 1, _FEWEST_PAGES)
    is_repeated = np.zeros(len(is_counted), bool)
    for signature in signatures[is_counted].T:
        host_and_signature = host_of_page[owners] << 32 | signature
        _, groups = np.unique(host_and_signature, return_inverse=True)
        # A page that has a block twice counts once.
        group_and_page = np.unique(groups * len(hosts) + owners)
        pages_of_group = np.bincount(group_and_page // len(hosts))
        is_repeated[is_counted] |= pages_of_group[groups] >= enough
    return is_repeated


def without_navigation(graph: IndexedGraph) -> IndexedGraph:
    regions, nodes = graph.edge_data.get(REGION, {}), graph.nodes
    if isinstance(regions, EdgeValue) and graph.directed and not graph.weighted:
        content = graph.adjacency > regions.in_order_of(graph)  # It is twenty times as fast.
        return replace(graph, adjacency=content.astype(np.float64))
    sources, targets, weights = graph.edge_arrays()
    ends = zip(sources.data, targets.data, strict=True)
    kept = np.array([regions.get((nodes[a], nodes[b])) != NAVIGATION for a, b in ends], bool)
    return graph.with_edges(sources[kept], targets[kept], weights[kept], directed=graph.directed)


def has_a_whole_sidebar(graph: IndexedGraph) -> bool:
    """Whether most pages link to so much of the site that an edge alone says nothing."""
    if len(graph) < _FEWEST_WITH_A_SIDEBAR:
        return False
    is_linked_by_most = graph.in_degrees > len(graph) / 2
    return bool(is_linked_by_most.mean() > _SHARE_IN_A_WHOLE_SIDEBAR)
