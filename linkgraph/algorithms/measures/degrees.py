"""The measures that count a node's own edges."""

import numpy as np

from linkgraph.algorithms.budget import Budget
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
    if graph.content is None:
        raise InputError(
            "content_in needs a record of which links are content; give the pages of a site"
        )
    return graph.content.in_degrees
