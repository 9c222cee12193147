"""Leaving pages out of a site's graph, so that nothing in it names them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from linkgraph.attributes import FAULTS, SITEMAP_FAULTS, RecordedFault
from linkgraph.indexed.graph import IndexedGraph


def selected(graph: IndexedGraph, is_wanted: Callable[[str], bool]) -> IndexedGraph:
    """The nodes whose names are wanted. No suggestion or entry of a sitemap gives away another."""

    def discreet(fault: RecordedFault) -> RecordedFault:
        suggestion = fault["suggestion"]
        if suggestion is None or is_wanted(suggestion.partition("#")[0]):
            return fault
        return {**fault, "suggestion": None}

    node_data, graph_data = dict(graph.node_data), dict(graph.graph_data)
    of_pages = FAULTS.of(graph)
    if of_pages:
        node_data[FAULTS.key] = {page: [*map(discreet, found)] for page, found in of_pages.items()}
    if graph.is_site and SITEMAP_FAULTS.of(graph):
        for sitemap, found in graph_data.pop(SITEMAP_FAULTS.key).items():
            kept = [discreet(fault) for fault in found if is_wanted(fault["subject"])]
            if kept:
                graph_data.setdefault(SITEMAP_FAULTS.key, {})[sitemap] = kept
    wanted = np.flatnonzero([is_wanted(name) for name in graph.names])
    return replace(graph.subgraph(wanted), node_data=node_data, graph_data=graph_data)
