"""A crawl that comes back from a graph file."""

import logging
from dataclasses import replace

import numpy as np

from linkgraph import attributes
from linkgraph.formats.input_file import InputFile
from linkgraph.indexed import IndexedGraph

log = logging.getLogger(__name__)


def check_crawl(file: InputFile, graph: IndexedGraph) -> None:
    for attribute in attributes.PAGE_ATTRIBUTES:
        for page, value in attribute.of(graph).items():
            if not attribute.accepts(value):
                problem = f"{attribute.key!r} of {page!r} is not as exported; export it again"
                raise file.error(problem)
    if not all(map(attributes.are_faults, (attributes.SITEMAP_FAULTS.of(graph) or {}).values())):
        raise file.error(f"{attributes.SITEMAP_FAULTS.key!r} is not as exported; export it again")


def content_only(file: InputFile, graph: IndexedGraph) -> IndexedGraph:
    """A saved crawl without its navigation, and without the faults in that."""
    if not graph.is_site:
        log.warning("--links was ignored: it applies to a crawl")
        return graph
    if not attributes.HAS_REGIONS.of(graph):
        raise file.error("it has no record of which links are content; export its pages again")
    regions, nodes = graph.edge_data.get(attributes.REGION, {}), graph.nodes
    sources, targets, weights = graph.edge_arrays()
    ends = zip(sources.data, targets.data, strict=True)
    kept = np.array([regions.get((nodes[a], nodes[b])) != "navigation" for a, b in ends], bool)
    graph = graph.with_edges(sources[kept], targets[kept], weights[kept], directed=graph.directed)

    faults = {
        page: in_content
        for page, recorded in attributes.FAULTS.of(graph).items()
        if (in_content := [fault for fault in recorded if fault.get("region") != "navigation"])
    }
    node_data = graph.node_data | {attributes.FAULTS.key: faults}
    for kind, attribute in attributes.LISTED_FAULTS.items():
        node_data[attribute.key] = {
            page: sorted(subjects)
            for page, recorded in faults.items()
            if (subjects := {fault["subject"] for fault in recorded if fault["kind"] == kind})
        }
    return replace(graph, node_data=node_data)
