"""From whatever a caller gives as a graph to an `IndexedGraph`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from numbers import Real
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from linkgraph.errors import InputError
from linkgraph.graph.attributes import (
    DISTANCES,
    STRENGTHS,
    WEIGHTS_ARE,
)
from linkgraph.graph.indexed import Floats, IndexedGraph, Node
from linkgraph.graph.merged_values import add_value

if TYPE_CHECKING:
    import networkx as nx


def index(graph: Any, *, as_lengths: bool = False) -> IndexedGraph:
    """Any networkx graph as an `IndexedGraph`; one that is indexed already passes through.

    Parallel edges become one edge with the sum of their weights, or the least of their lengths.
    """
    if isinstance(graph, IndexedGraph):
        return graph
    if not hasattr(graph, "is_directed"):
        raise InputError(
            f"expected a networkx graph, not {type(graph).__name__}; "
            "linkgraph.load(path) makes one from a folder or a file"
        )
    are_lengths = as_lengths or graph.graph.get(WEIGHTS_ARE.key) == DISTANCES
    indexed = _from_networkx(graph, min if are_lengths else sum)
    check_meaning(indexed)
    return indexed


def check_meaning(graph: IndexedGraph) -> None:
    meaning = graph.graph_data.get(WEIGHTS_ARE.key, STRENGTHS)
    if meaning not in (STRENGTHS, DISTANCES):
        raise InputError(
            f"the graph's {WEIGHTS_ARE.key} is {meaning!r}; make it {STRENGTHS} or {DISTANCES}"
        )


def _from_networkx(graph: nx.Graph[Any], merge: Callable[[list[float]], float]) -> IndexedGraph:
    nodes = list(graph)
    positions = {node: position for position, node in enumerate(nodes)}
    node_data: dict[str, dict[Node, Any]] = {}
    for node, attributes in graph.nodes(data=True):
        for key, value in attributes.items():
            node_data.setdefault(key, {})[node] = value

    adjacent: dict[Node, Any] = dict(graph.adjacency())
    rows = [adjacent[node] for node in nodes]
    sources = np.repeat(np.arange(len(nodes)), [len(row) for row in rows])
    targets = np.fromiter(map(positions.__getitem__, chain(*rows)), np.int32, len(sources))
    weights, edge_data = _edge_attributes(graph, nodes, rows, merge)
    directed = graph.is_directed()
    if not directed:
        once = sources <= targets
        sources, targets, weights = sources[once], targets[once], weights[once]
    built = IndexedGraph.from_edges(nodes, sources, targets, weights, directed=directed)
    return replace(built, node_data=node_data, edge_data=edge_data, graph_data=dict(graph.graph))


def _edge_attributes(
    graph: nx.Graph[Any], nodes: list[Node], rows: list[Any], merge: Callable[[list[float]], float]
) -> tuple[Floats, dict[str, Any]]:
    """The weight of each entry in the rows of a networkx adjacency, and the other attributes."""
    weights: list[float] = []
    edge_data: dict[str, dict[tuple[Node, Node], Any]] = {}
    is_multigraph = graph.is_multigraph()
    for source, row in zip(nodes, rows, strict=True):
        has_attributes = any(row.values())
        if not has_attributes:
            weights += [1.0] * len(row)
            continue
        for target, found in row.items():
            parallel = []
            for attributes in found.values() if is_multigraph else [found]:
                parallel.append(_weight(source, target, attributes))
                for key in attributes:
                    if key != "weight":
                        add_value(edge_data.setdefault(key, {}), (source, target), attributes[key])
            weights.append(merge(parallel))
    return np.array(weights), edge_data


def _weight(source: Node, target: Node, attributes: dict[str, Any]) -> float:
    weight = attributes.get("weight", 1)
    is_numeric = isinstance(weight, int | float | Real | Decimal | np.bool_)
    if not is_numeric or weight != weight:  # Only NaN differs from itself.
        raise InputError(
            f"the edge {source!r} to {target!r} has the weight {weight!r}; make it a number"
        )
    if not -sys.float_info.max <= cast(float, weight) <= sys.float_info.max:
        raise InputError(
            f"the edge {source!r} to {target!r} has a weight past 1e308; scale the weights down"
        )
    return float(weight)
