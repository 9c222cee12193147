"""The sections that a graph's domain states, node by node."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from linkgraph.algorithms.folding import destinations, is_own_destination
from linkgraph.errors import InputError
from linkgraph.graph import Floats, IndexedGraph, Ints
from linkgraph.graph.domain import Path
from linkgraph.messages import log, option

NO_SECTION = "(no section)"
BETWEEN_SECTIONS = " > "


def section_paths(graph: IndexedGraph) -> list[Path]:
    """For each node; empty for one in no section. An alias has its target's."""
    stated = graph.sections or {}
    return [stated.get(graph.nodes[end], ()) for end in destinations(graph).tolist()]


def with_section_column(graph: IndexedGraph) -> IndexedGraph:
    """With each node's path of sections as the attribute ``section``."""
    if not graph.sections:
        log.info("%s", why_no_sections(graph))
    paths = zip(graph.nodes, section_paths(graph), strict=True)
    column = {node: BETWEEN_SECTIONS.join(path) for node, path in paths if path}
    return replace(graph, node_data=graph.node_data | {"section": column})


def why_no_sections(graph: IndexedGraph) -> str:
    """Refuses a graph that cannot have any."""
    if not graph.domain.own_columns:
        raise InputError(f"only a site has sections; try {option('by', 'communities')}")
    if graph.sections is None:
        return "this crawl has no record of sections until its pages are exported again"
    return "the site states no sections in breadcrumbs or menus"


def standing_in_sections(graph: IndexedGraph, labels: Ints) -> Floats:
    """A section's first page leads it, and then those that the content links to most."""
    content = graph if graph.content is None else graph.content
    is_own = is_own_destination(graph)
    standing: Floats = content.pattern.T @ (is_own & ~graph.is_listing)
    standing[graph.is_listing] = -1
    standing[~is_own] = -2
    in_order = np.array([graph.positions[page] for page in graph.sections or {}], np.intp)
    standing[in_order[np.unique(labels[in_order], return_index=True)[1]]] = np.inf
    return standing
