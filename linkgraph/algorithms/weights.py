"""What a graph's weights mean. A strength and a length are each one over the other."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from linkgraph.errors import InputError
from linkgraph.graph import Floats, IndexedGraph
from linkgraph.graph.attributes import WEIGHTS_ARE
from linkgraph.messages import option
from linkgraph.text import shorten

_LEAST_DISTANCE = 1e-300


def strengths_of(distances: Floats) -> Floats:
    """No distance at all is as strong as the shortest that there is.

    >>> strengths_of(np.array([4, 2, 0.0])).tolist()
    [0.25, 0.5, 0.5]
    """
    positive = distances[distances > 0]
    shortest = max(positive.min(), _LEAST_DISTANCE) if len(positive) else 1
    strengths: Floats = 1 / np.maximum(distances, shortest)
    return strengths


def as_strengths(graph: IndexedGraph) -> IndexedGraph:
    """The graph with weights of which more means closer."""
    if not graph.has_distances:
        return graph
    refuse_negatives(graph, "a distance")
    stored = graph.adjacency
    strengths = strengths_of(stored.data)
    # How far a node is from itself says nothing of its ties.
    strengths[stored.tocoo(copy=False).row == stored.indices] = 0
    graph_data = {key: value for key, value in graph.graph_data.items() if key != WEIGHTS_ARE.key}
    adjacency = csr_array((strengths, stored.indices, stored.indptr), stored.shape)
    return replace(graph, adjacency=adjacency, graph_data=graph_data)


def lengths(graph: IndexedGraph) -> csr_array:
    """The length of each edge that a route can take, which a loop or a tie of strength 0 is not."""
    edges = graph.adjacency.tocoo()
    is_usable = edges.row != edges.col
    values = edges.data
    if not graph.has_distances:
        is_usable &= values > _LEAST_DISTANCE
        values = 1 / np.maximum(values, _LEAST_DISTANCE)
    return csr_array((values[is_usable], (edges.row[is_usable], edges.col[is_usable])), edges.shape)


def refuse_negatives(graph: IndexedGraph, what: str) -> None:
    if not graph.has_negatives:
        return
    sources, targets, weights = graph.edge_arrays()
    first = int(np.argmax(weights < 0))
    edge = edge_name(graph, sources[first], targets[first])
    raise InputError(
        f"{what} needs weights of 0 or more, but {edge} has {weights[first]:g}; "
        f"add {option('negatives', 'drop', of='load')}, "
        f"{option('negatives', 'absolute', of='load')} or {option('unweighted', True, of='load')}"
    )


def edge_name(graph: IndexedGraph, source: int, target: int) -> str:
    ends = (repr(shorten(graph.names[end], 40)) for end in (source, target))
    return "the edge from {} to {}".format(*ends)
