"""From the tables of a crawl to the graph of its hosts."""

from collections import Counter
from dataclasses import replace

import numpy as np

from linkgraph import attributes
from linkgraph.indexed import IndexedGraph, Node
from linkgraph.site.tables import LinkTable, PageTable
from linkgraph.site.urls import host_of

_ABSENT = -1


def host_graph(pages: PageTable, links: LinkTable) -> IndexedGraph:
    """An edge weighs as many as there are pairs of a page and an address behind it."""
    page_counts: Counter[Node] = Counter(map(host_of, pages.names))
    hosts = sorted(map(str, page_counts))
    positions = {host: position for position, host in enumerate(hosts)}
    urls = [*pages.names, *(target.name for target in links.others)]
    host_of_target = np.array([positions.get(host_of(url), _ABSENT) for url in urls], np.int32)
    sources, ends = host_of_target[links.sources], host_of_target[links.targets]
    is_edge = (ends != _ABSENT) & (ends != sources)
    weights = np.ones(np.count_nonzero(is_edge))
    return replace(
        IndexedGraph.from_edges(hosts, sources[is_edge], ends[is_edge], weights, directed=True),
        node_data={attributes.PAGE_COUNT: dict(page_counts)},
        graph_data={attributes.KIND.key: attributes.HOSTS},
    )
