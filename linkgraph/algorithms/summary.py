"""The figures that describe a graph as a whole."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.assortativity import assortativities
from linkgraph.algorithms.cuts import Forest
from linkgraph.algorithms.diameter import diameter_bounds
from linkgraph.attributes import DISTANCES, STRENGTHS
from linkgraph.errors import InputError
from linkgraph.indexed import AnyGraph, IndexedGraph, Ints, Mask, Node, index, plain_number


def info(graph: AnyGraph, *, by: str | None = None, timeout: float = 60) -> dict[str, Any]:
    """Describe a graph, with the keys of ``linkgraph info --format json``.

    If the diameter takes more than `timeout` seconds it is None; see ``diameter_bounds``.
    `by` keeps the assortativity to one attribute.

    >>> import networkx as nx
    >>> found = info(nx.path_graph("abc"))
    >>> found["diameter"], found["bipartite"], found["cut_vertices"], found["bridges"]
    (2, True, ['b'], [('a', 'b'), ('b', 'c')])
    """
    indexed = index(graph)
    if not indexed.nodes:
        raise InputError("the graph has no nodes to describe")
    nodes, size, edges = indexed.nodes, len(indexed), indexed.edge_count
    directed, loops = indexed.directed, indexed.loop_count
    incoming, outgoing = indexed.in_degrees, indexed.out_degrees
    degrees = indexed.degrees

    def named(chosen: Mask | Ints) -> list[Node]:
        return [nodes[position] for position in np.arange(size)[chosen].tolist()]

    alike = assortativities(indexed, by)
    simple = _simple(indexed)
    components, labels = connected_components(simple, directed=False)
    strong = connected_components(indexed.adjacency, connection="strong")[0]
    # Of equal components, the first by name, so that the input's order does not show.
    by_name = labels[indexed.name_order]
    largest = np.flatnonzero(labels == by_name[np.bincount(labels)[by_name].argmax()])
    low, high = diameter_bounds(simple[largest][:, largest] if components > 1 else simple, timeout)
    forest = Forest(simple, labels)
    surplus = np.abs(outgoing - incoming) if directed else degrees % 2
    meaning = DISTANCES if indexed.has_distances else STRENGTHS
    return {
        "nodes": size,
        "edges": edges,
        "directed": directed,
        "weighted": indexed.weighted,
        "weights": _spread_of(indexed.edge_arrays()[2]) if indexed.weighted else None,
        "weights_are": meaning if indexed.weighted else None,
        "modes": _modes(indexed),
        "loops": loops,
        "density": edges * (1 if directed else 2) / (size * (size - 1)) if size > 1 else 0.0,
        "degrees": _spread_of(degrees),
        "in_degrees": _spread_of(incoming) if directed else None,
        "out_degrees": _spread_of(outgoing) if directed else None,
        "isolated": named(degrees == 0),
        "sources": named((incoming == 0) & (outgoing > 0)),
        "sinks": named((outgoing == 0) & (incoming > 0)),
        "components": int(components),
        "strong_components": int(strong),
        "largest_component": len(largest),
        "one_way_pairs": int(simple.nnz - indexed.adjacency.nnz + loops),
        "bipartite": not loops and forest.is_bipartite,
        "acyclic": bool(strong == size and not loops if directed else edges == size - components),
        "eulerian": bool(components == 1 and not surplus.any()),
        "eulerian_path": bool(components == 1 and surplus.sum() <= 2),
        "cut_vertices": named(forest.cut_vertices()),
        "bridges": [(nodes[source], nodes[target]) for source, target in forest.bridges()],
        "diameter": low if low == high else None,
        "diameter_bounds": (low, high),
        **alike,
    }


def _modes(graph: IndexedGraph) -> dict[str, int] | None:
    if graph.is_column is None:
        return None
    columns = int(graph.is_column.sum())
    return {"rows": len(graph) - columns, "columns": columns}


def _simple(graph: IndexedGraph) -> csr_array:
    """The adjacency without directions, weights and loops."""
    pattern = graph.pattern.astype(bool)
    if graph.directed:
        pattern = pattern + pattern.T
    if graph.loop_count:
        looped = np.flatnonzero(pattern.diagonal())
        pattern[looped, looped] = False
        pattern.eliminate_zeros()
    return pattern.astype(np.float64)


def _spread_of(values: np.typing.NDArray[Any]) -> dict[str, float]:
    # Dividing first keeps the sum of huge weights finite.
    mean = values.mean() if values.dtype.kind == "i" else (values / len(values)).sum()
    figures = values.min(), 2 * np.median(values / 2), mean, values.max()
    keys = "min", "median", "mean", "max"
    return {key: plain_number(float(figure)) for key, figure in zip(keys, figures, strict=True)}
