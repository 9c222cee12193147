"""Folding aliases, such as redirects, into the nodes that they lead to."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linkgraph.graph import EdgeValue, IndexedGraph, Ints, Mask, Node
from linkgraph.graph.attributes import START


@dataclass(frozen=True, eq=False)
class Folding:
    graph: IndexedGraph
    """Without the aliases. Their links in are their targets' now."""
    kept: Ints
    """For each of its nodes, the position in the whole graph."""
    positions: Ints
    """For each node of the whole graph, its own or its target's position in `graph`."""

    @property
    def alias_count(self) -> int:
        return len(self.positions) - len(self.kept)


def destinations(graph: IndexedGraph, keep: Collection[int] = ()) -> Ints:
    """Where each node leads in the end. An alias that is kept, or never arrives, is its own."""
    own = np.arange(len(graph))
    steps = own.copy()
    for alias, target in graph.domain.aliases.items():
        if alias in graph.positions and target in graph.positions:
            steps[graph.positions[alias]] = graph.positions[target]
    steps[list(keep)] = list(keep)
    ends = steps
    for _ in range(len(graph.domain.aliases).bit_length()):  # Each round doubles the hops taken.
        ends = ends[ends]
    has_arrived = steps[ends] == ends
    return np.where(has_arrived, ends, own)


def is_own_destination(graph: IndexedGraph) -> Mask:
    """The nodes that are not folded into another."""
    found: Mask = destinations(graph) == np.arange(len(graph))
    return found


def folded(graph: IndexedGraph, keep: Collection[int] = ()) -> Folding:
    """`keep` are the positions of aliases that must stay, such as those on a route."""
    ends = destinations(graph, keep)
    own = np.arange(len(graph))
    kept = np.flatnonzero(ends == own)
    if len(kept) == len(graph):
        return Folding(graph, kept, own)
    positions = np.searchsorted(kept, ends).astype(np.int32)
    sources, targets, weights = graph.edge_arrays()
    stays = (ends == own)[sources] & (positions[sources] != positions[targets])
    nodes = [graph.nodes[position] for position in kept.tolist()]
    built = IndexedGraph.from_edges(
        nodes,
        positions[sources[stays]],
        positions[targets[stays]],
        weights[stays] if graph.weighted else None,
        directed=graph.directed,
    )
    graph_data = graph.graph_data
    if graph.home is not None:
        graph_data = graph_data | {START.key: graph.nodes[ends[graph.home]]}
    is_moved = stays & (ends[targets] != targets)
    moves = sources[is_moved], targets[is_moved], ends[targets[is_moved]]
    edge_data = {key: _moved(column, graph, *moves) for key, column in graph.edge_data.items()}
    smaller = replace(
        graph, nodes=nodes, adjacency=built.adjacency, edge_data=edge_data, graph_data=graph_data
    )
    return Folding(smaller, kept, positions)


def _moved(
    column: Mapping[tuple[Node, Node], Any],
    graph: IndexedGraph,
    sources: Ints,
    aliases: Ints,
    ends: Ints,
) -> Mapping[tuple[Node, Node], Any]:
    """An edge to an alias takes its value along. Edges that become one keep only a shared value."""
    if not len(sources):
        return column
    nodes = graph.nodes
    is_there = graph.pattern[sources, ends].tolist()
    changes: dict[tuple[Node, Node], Any] = {}
    for source, alias, end, has_edge in zip(sources, aliases, ends, is_there, strict=True):
        edge, value = (nodes[source], nodes[end]), column.get((nodes[source], nodes[alias]))
        before = changes.get(edge, column.get(edge) if has_edge else value)
        changes[edge] = value if value == before else None
    return column.changed(changes) if isinstance(column, EdgeValue) else {**column, **changes}
