"""The numbers that can be worked out for each node, by the names that flags take."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from linkgraph.algorithms.rank import scores
from linkgraph.indexed import Floats, IndexedGraph, Ints


@dataclass(frozen=True)
class Measure:
    title: str
    """What a reader calls it."""
    of: Callable[[IndexedGraph], Floats | Ints]


def degrees(graph: IndexedGraph) -> Ints:
    """The ends of edges at each node, so a loop counts twice."""
    if graph.directed:
        return graph.in_degrees + graph.out_degrees
    has_loop = graph.pattern.diagonal() != 0
    ends: Ints = graph.out_degrees + has_loop
    return ends


def strengths(graph: IndexedGraph) -> Floats:
    """As `degrees`, with each end counted by its weight."""
    adjacency = graph.adjacency
    other_ends = adjacency.sum(axis=0) if graph.directed else adjacency.diagonal()
    totals: Floats = adjacency.sum(axis=1) + other_ends
    return totals


MEASURES = {
    "degree": Measure("degree", degrees),
    "in": Measure("in-degree", partial(scores, by="in")),
    "out": Measure("out-degree", partial(scores, by="out")),
    "strength": Measure("strength", strengths),
    "pagerank": Measure("PageRank", partial(scores, by="pagerank")),
    "hubs": Measure("hub score", partial(scores, by="hubs")),
    "authorities": Measure("authority score", partial(scores, by="authorities")),
}
