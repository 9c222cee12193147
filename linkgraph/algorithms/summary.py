"""The figures that describe a graph as a whole."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.columns import column_named
from linkgraph.algorithms.cuts import Forest
from linkgraph.algorithms.diameter import diameter_bounds
from linkgraph.algorithms.variables import (
    NO_VALUE,
    Categories,
    Numbers,
    are_codes,
    as_categories,
    attribute,
)
from linkgraph.errors import InputError
from linkgraph.graph import Floats, IndexedGraph, Ints, Mask, Node, plain_number
from linkgraph.graph.attributes import DISTANCES, MODE, STRENGTHS
from linkgraph.processes.clock import Clock, within_shared_clocks

_LEAST_TIMEOUT = 1e-9
_DRAWN = {"x", "y", "z", "pos", "x_fact", "y_fact", "graphics", "viz"}
_GEPHIS = {"r", "g", "b", "size"}


def descriptions(
    graph: IndexedGraph, by: str | None, timeout: float | None, full: Budget | None = None
) -> Iterator[dict[str, Any]]:
    """The sizes and degrees, for a command that may be cut short, and then all of `info`.

    With a budget for them, the figures of `cohesion` follow.
    """
    # No time at all is a way to ask for the first bounds.
    clock = Clock(None if timeout is None else max(timeout, _LEAST_TIMEOUT))
    if not graph.nodes:
        raise InputError("the graph has no nodes to describe")
    counts = _sizes(graph) | _degrees(graph)
    yield counts
    alike = assortativities(graph, by)
    simple = graph.simple
    labels = connected_components(simple, directed=False)[1]
    largest = _largest_component(graph, labels)
    figures = counts | within_shared_clocks(partial(_structure, graph, simple, labels))
    # It comes after those, as it alone can make do with the time that is left.
    is_connected = len(largest) == len(graph)
    low, high = diameter_bounds(simple if is_connected else simple[largest][:, largest], clock)
    figures |= {"diameter": low if low == high else None, "diameter_bounds": (low, high), **alike}
    yield figures
    if full is not None:
        from linkgraph.algorithms.cohesion import cohesion

        figures = figures | cohesion(graph, full)
        if figures["degree_assortativity"] is None:
            reason = "the degree does not vary at one end of the edges"
            figures["undefined"]["degree_assortativity"] = reason
        yield figures


def _sizes(graph: IndexedGraph) -> dict[str, Any]:
    meaning = DISTANCES if graph.has_distances else STRENGTHS
    return {
        "nodes": len(graph),
        "edges": graph.edge_count,
        "directed": graph.directed,
        "weighted": graph.weighted,
        "weights": _statistics(graph.edge_arrays()[2]) if graph.weighted else None,
        "weights_are": meaning if graph.weighted else None,
        "modes": _modes(graph),
        "loops": graph.loop_count,
        "density": graph.edge_count / graph.pair_count if graph.pair_count else 0.0,
    }


def _degrees(graph: IndexedGraph) -> dict[str, Any]:
    incoming, outgoing = graph.in_degrees, graph.out_degrees
    return {
        "degrees": _statistics(graph.degrees),
        "in_degrees": _statistics(incoming) if graph.directed else None,
        "out_degrees": _statistics(outgoing) if graph.directed else None,
        "isolated": _nodes_at(graph, graph.degrees == 0),
        "sources": _nodes_at(graph, (incoming == 0) & (outgoing > 0)),
        "sinks": _nodes_at(graph, (outgoing == 0) & (incoming > 0)),
    }


def _structure(graph: IndexedGraph, simple: csr_array, labels: Ints) -> dict[str, Any]:
    """`labels` are those of the components."""
    sizes = np.bincount(labels)
    components = len(sizes)
    strong = int(connected_components(graph.adjacency, connection="strong")[0])
    forest = Forest(simple, labels)
    if graph.directed:
        is_acyclic = strong == len(graph) and not graph.loop_count
        unpaired_ends = np.abs(graph.out_degrees - graph.in_degrees).sum()
    else:
        is_acyclic = graph.edge_count == len(graph) - components
        unpaired_ends = (graph.degrees % 2).sum()
    nodes = graph.nodes
    return {
        "components": components,
        "strong_components": strong,
        "largest_component": int(sizes.max()),
        "one_way_pairs": int(simple.nnz - graph.adjacency.nnz + graph.loop_count),
        "bipartite": not graph.loop_count and forest.is_bipartite,
        "acyclic": bool(is_acyclic),
        "eulerian": bool(components == 1 and unpaired_ends == 0),
        "eulerian_path": bool(components == 1 and unpaired_ends <= 2),
        "cut_vertices": _nodes_at(graph, forest.cut_vertices()),
        "bridges": [(nodes[source], nodes[target]) for source, target in forest.bridges()],
    }


def _nodes_at(graph: IndexedGraph, chosen: Mask | Ints) -> list[Node]:
    return [graph.nodes[position] for position in np.arange(len(graph))[chosen].tolist()]


def _largest_component(graph: IndexedGraph, labels: Ints) -> Ints:
    """Of equal ones, the first by name, so that the input's order does not show."""
    by_name = labels[graph.name_order]
    sizes = np.bincount(labels)
    return np.flatnonzero(labels == by_name[sizes[by_name].argmax()])


def _modes(graph: IndexedGraph) -> dict[str, int] | None:
    if graph.is_column is None:
        return None
    columns = int(graph.is_column.sum())
    return {"rows": len(graph) - columns, "columns": columns}


def _statistics(values: np.typing.NDArray[Any]) -> dict[str, float]:
    # Dividing first keeps a sum of huge weights finite.
    are_counts = values.dtype.kind == "i"
    figures = {
        "min": values.min(),
        "median": 2 * np.median(values / 2),
        "mean": values.mean() if are_counts else (values / len(values)).sum(),
        "max": values.max(),
    }
    return {key: plain_number(float(figure)) for key, figure in figures.items()}


def assortativities(graph: IndexedGraph, only: str | None = None) -> dict[str, Any]:
    """Whether edges join nodes that are alike (Newman 2003), as `info` gives it.

    Weights do not count. A figure is None where one end of the edges never varies.
    """
    if only is not None:
        only = column_named(graph, only, []).name
    # An undirected edge is stored both ways, which is how it must count.
    sources = graph.adjacency.tocoo(copy=False).row
    targets = graph.adjacency.indices
    leaving, arriving = graph.out_degrees, graph.in_degrees
    if not graph.directed:
        leaving = arriving = graph.degrees

    by_attribute = {}
    of_numbers = {}
    for name in _traits(graph) if only is None else [only]:
        found = attribute(graph, name)
        if isinstance(found, Numbers):
            of_numbers[name] = _correlation(found.values[sources], found.values[targets])
            by_attribute[name] = of_numbers[name]
            if are_codes(found.values):
                found = as_categories(found)
        if isinstance(found, Categories) and (only or _has_groups(found)):
            by_attribute[name] = _sameness(found.codes[sources], found.codes[targets])
    return {
        "degree_assortativity": _correlation(leaving[sources], arriving[targets]),
        "assortativity": by_attribute,
        "numeric_assortativity": of_numbers,
    }


def _traits(graph: IndexedGraph) -> list[str]:
    """Neighbours are near each other in any drawing, so its attributes say nothing."""
    drawn = _DRAWN | (_GEPHIS if graph.node_data.keys() >= _GEPHIS else set())
    own = {*graph.domain.own_columns, *([MODE] if graph.sides is not None else [])}
    return [name for name in graph.node_data if name not in own and str(name).lower() not in drawn]


def _has_groups(found: Categories) -> bool:
    """Labels, of which each node has its own, do not."""
    return len(found.names) < int((found.codes != NO_VALUE).sum())


def _sameness(starts: Ints, ends: Ints) -> float | None:
    is_known = (starts != NO_VALUE) & (ends != NO_VALUE)
    starts, ends = starts[is_known], ends[is_known]
    if not len(starts):
        return None
    size = max(starts.max(), ends.max()) + 1
    by_chance = np.bincount(starts, minlength=size) @ np.bincount(ends, minlength=size)
    expected = by_chance / len(starts) ** 2
    if expected == 1:
        return None
    observed = (starts == ends).mean()
    return float((observed - expected) / (1 - expected))


def _correlation(starts: Floats | Ints, ends: Floats | Ints) -> float | None:
    is_known = ~(np.isnan(starts) | np.isnan(ends))
    first = starts[is_known].astype(np.float64)
    second = ends[is_known].astype(np.float64)
    for side in (first, second):
        if not len(side) or side.min() == side.max():
            return None
        side /= np.abs(side).max()
        side -= side.mean()
    return float(first @ second / np.sqrt((first @ first) * (second @ second)))
