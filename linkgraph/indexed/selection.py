"""Leaving pages out of a site's graph, with what the crawl found out about them."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from linkgraph.attributes import BROKEN_ANCHORS, FAULTS, SITEMAP_FAULTS, RecordedFault
from linkgraph.indexed.graph import IndexedGraph, Node

Item = TypeVar("Item")


def selected(graph: IndexedGraph, is_wanted: Callable[[str], bool]) -> IndexedGraph:
    """The nodes whose names are wanted. No suggestion or entry of a sitemap gives away another."""

    def has_a_wanted_page(address: str) -> bool:
        return is_wanted(address.partition("#")[0])

    def stays(fault: RecordedFault) -> bool:
        return fault["kind"] != "anchor" or has_a_wanted_page(fault["subject"])

    def without_unwanted_suggestion(fault: RecordedFault) -> RecordedFault:
        if fault["suggestion"] is None or has_a_wanted_page(fault["suggestion"]):
            return fault
        return {**fault, "suggestion": None}

    def faults_that_stay(faults: list[RecordedFault]) -> list[RecordedFault]:
        return [without_unwanted_suggestion(fault) for fault in faults if stays(fault)]

    node_data, graph_data = dict(graph.node_data), dict(graph.graph_data)
    if FAULTS.of(graph):
        node_data[FAULTS.key] = _by_page(FAULTS.of(graph), faults_that_stay)
    if BROKEN_ANCHORS.of(graph):
        node_data[BROKEN_ANCHORS.key] = _by_page(
            BROKEN_ANCHORS.of(graph), lambda found: list(filter(has_a_wanted_page, found))
        )
    if graph.is_site and SITEMAP_FAULTS.of(graph):
        for sitemap, found in graph_data.pop(SITEMAP_FAULTS.key).items():
            kept = [
                without_unwanted_suggestion(fault) for fault in found if is_wanted(fault["subject"])
            ]
            if kept:
                graph_data.setdefault(SITEMAP_FAULTS.key, {})[sitemap] = kept
    wanted = np.flatnonzero([is_wanted(name) for name in graph.names])
    return replace(graph.subgraph(wanted), node_data=node_data, graph_data=graph_data)


def _by_page(
    column: dict[Node, list[Item]], kept: Callable[[list[Item]], list[Item]]
) -> dict[Node, list[Item]]:
    return {page: items for page, listed in column.items() if (items := kept(listed))}
