"""The measures that count a node's own edges."""

import numpy as np

from linkgraph.algorithms.budget import Budget
from linkgraph.attributes import HAS_REGIONS
from linkgraph.errors import InputError
from linkgraph.indexed import Floats, IndexedGraph, Ints


def degrees(graph: IndexedGraph, _budget: Budget) -> Ints:
    return graph.degrees


def in_degrees(graph: IndexedGraph, _budget: Budget) -> Ints:
    return graph.in_degrees


def out_degrees(graph: IndexedGraph, _budget: Budget) -> Ints:
    return graph.out_degrees


def strengths(graph: IndexedGraph, _budget: Budget) -> Floats:
    """As `degrees`, with each end counted by its weight."""
    adjacency = graph.adjacency
    with np.errstate(over="ignore", invalid="ignore"):
        other_ends = adjacency.sum(axis=0) if graph.directed else adjacency.diagonal()
        totals: Floats = adjacency.sum(axis=1) + other_ends
    return totals


def content_in_degrees(graph: IndexedGraph, _budget: Budget) -> Ints:
    if not graph.is_site:
        raise InputError("content_in applies to a site; in counts the edges into a node")
    if not HAS_REGIONS.of(graph):
        raise InputError("this crawl has no record of which links are content; read its pages")
    return graph.without_navigation.in_degrees
