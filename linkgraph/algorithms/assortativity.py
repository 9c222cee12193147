"""Whether edges join nodes that are alike (Newman 2003). Weights do not count."""

from typing import Any

import numpy as np

from linkgraph.algorithms.columns import column_named
from linkgraph.algorithms.variables import (
    NO_VALUE,
    Categories,
    Numbers,
    are_codes,
    as_categories,
    attribute,
)
from linkgraph.indexed import Floats, IndexedGraph, Ints


def assortativities(graph: IndexedGraph, only: str | None = None) -> dict[str, Any]:
    """The keys that `info` gives. A figure is None where one end of the edges never varies."""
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
    return [name for name in graph.node_data if name not in graph.domain.own_columns]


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
