"""Dropping nodes and links and adding links, to see what a change would do."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph
from linkgraph.messages import log
from linkgraph.site.columns import REDIRECT
from linkgraph.site.model import selected, site_of
from linkgraph.site.tables import PageTable
from linkgraph.text import matches

Link = tuple[str, str]


def edited(
    graph: IndexedGraph,
    drop_nodes: Sequence[str],
    drop_links: Sequence[Link],
    add_links: Sequence[Link],
) -> IndexedGraph:
    """Drop links, add links, then drop the nodes that have these names or fit these globs."""
    if drop_links or add_links:
        graph = _with_links(graph, drop_links, add_links)
    if not drop_nodes:
        return graph
    dropped = {graph.names[place] for glob in drop_nodes for place in _meant_by(graph, glob)}
    if len(dropped) == len(graph):
        raise InputError("--drop-node leaves nothing; narrow the pattern")
    return selected(graph, lambda name: name not in dropped)


def _meant_by(graph: IndexedGraph, glob: str) -> list[int]:
    """A name such as "view.php?id=4" or "a[1]" means itself before it means a pattern."""
    if glob not in graph.positions:
        hits = [position for position, name in enumerate(graph.names) if matches(name, glob)]
        if hits:
            return hits
    return [graph.position(glob)]


def _with_links(graph: IndexedGraph, drop: Sequence[Link], add: Sequence[Link]) -> IndexedGraph:
    def ends(link: Link) -> tuple[int, int]:
        source, target = map(graph.position, link)
        if graph.directed:
            return source, target
        return min(source, target), max(source, target)

    sources, targets, weights = graph.edge_arrays()
    keep = np.ones(len(sources), bool)
    for link in drop:
        source, target = ends(link)
        is_link = (sources == source) & (targets == target)
        if not is_link.any():
            hint = "swap the two" if source in graph.successors(target) else "check the names"
            raise InputError(f"there is no link from {link[0]!r} to {link[1]!r} to drop; {hint}")
        keep &= ~is_link
    sources = sources[keep]
    targets = targets[keep]
    weights = weights[keep]
    for source, target in map(ends, add):
        is_link = (sources == source) & (targets == target)
        if not is_link.any():
            sources, targets = np.append(sources, source), np.append(targets, target)
            weights = np.append(weights, 1)
    if add and graph.has_distances:
        log.warning("an added link has the length 1; put another in the file itself")

    changed = graph.with_edges(sources, targets, weights, directed=graph.directed)
    site = site_of(graph)
    if site is None:
        return changed
    # A redirect whose link is dropped is a redirect no longer.
    pages = PageTable(site.pages.names, dict(site.pages.columns))
    pages[REDIRECT] = {page: to for page, to in pages[REDIRECT].items() if (page, to) not in drop}
    return replace(site, pages=pages).describing(changed)
