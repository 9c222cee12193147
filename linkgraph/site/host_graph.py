"""From the tables of a crawl to the graph of its hosts."""

import sys
from collections import Counter
from dataclasses import replace

import numpy as np

from linkgraph.graph import IndexedGraph, attributes
from linkgraph.messages import log, option
from linkgraph.site.sources.listing import host_named
from linkgraph.site.tables import LinkTable, PageTable, Status, Target
from linkgraph.site.urls import WEB_SCHEMES, host_of
from linkgraph.text import counted

_ABSENT = -1
_WWW = "www."


def host_graph(pages: PageTable, links: LinkTable, *, all_hosts: bool) -> IndexedGraph:
    """An edge weighs as many as there are pairs of a page and an address behind it."""
    of_pages = list(map(_host, pages.names))
    of_others = list(map(_host_of_target, links.others))
    sizes = Counter(of_pages)
    names = _without_twins(sizes, set(of_others) - {""})
    page_counts = Counter(names[host] for host in of_pages)
    uncaptured = set(names.values()) - page_counts.keys()
    if uncaptured and not all_hosts:
        log.info(
            f"left out %s with no captured page; {option('all_hosts', True)} keeps them",
            counted(len(uncaptured), "linked host"),
        )
    hosts = sorted(set(names.values()) if all_hosts else page_counts)
    positions = {host: position for position, host in enumerate(hosts)}
    position_of = {host: positions.get(name, _ABSENT) for host, name in names.items()}
    of_targets = np.array(
        [position_of.get(host, _ABSENT) for host in of_pages + of_others], np.int32
    )
    sources, ends = of_targets[links.sources], of_targets[links.targets]
    is_edge = (ends != _ABSENT) & (ends != sources)
    weights = np.ones(np.count_nonzero(is_edge))
    return replace(
        IndexedGraph.from_edges(hosts, sources[is_edge], ends[is_edge], weights, directed=True),
        node_data={"pages": {host: page_counts[host] for host in hosts}},
        graph_data={attributes.KIND.key: "hosts"},
    )


def _host(name: str) -> str:
    """Of a URL, or of a path in a mirror."""
    if name.startswith(WEB_SCHEMES):
        return sys.intern(host_of(name))
    return host_named(name.partition("/")[0]) or ""


def _host_of_target(target: Target) -> str:
    is_a_path = target.status in (Status.PAGE, Status.ASSET)
    is_a_url = target.name.startswith(WEB_SCHEMES)
    return _host(target.name) if is_a_path or is_a_url else ""


def _without_twins(sizes: Counter[str], linked: set[str]) -> dict[str, str]:
    """Each host's node. A host and its ``www.`` share that of the one with more pages.

    >>> _without_twins(Counter({"www.a.org": 2}), {"a.org"})["a.org"]
    'www.a.org'
    """
    hosts = sorted(sizes.keys() | linked, key=lambda host: (-sizes[host], len(host), host))
    first: dict[str, str] = {}
    return {host: first.setdefault(host.removeprefix(_WWW), host) for host in hosts}
