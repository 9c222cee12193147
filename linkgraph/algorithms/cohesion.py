"""The figures of ``info --full``. None of them counts weights or loops."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from linkgraph.algorithms.budget import NO_TIME, Budget
from linkgraph.algorithms.measures import measured
from linkgraph.algorithms.measures.routes import arrivals
from linkgraph.algorithms.triads import triad_census
from linkgraph.errors import LimitError, TimeLimitError
from linkgraph.graph import Floats, IndexedGraph, Ints

_CENTRALITIES = ("degree", "betweenness", "closeness")
_UNDIRECTED = "the edges have no direction"


class Undefined(str):
    """In place of a figure, the reason why there is none."""


def cohesion(graph: IndexedGraph, budget: Budget) -> dict[str, Any]:
    """`undefined` has the reason for each figure that is None."""
    keys = ["reciprocity", "transitivity", "mean_distance", "directed_diameter"]
    keys += [f"{name}_centralization" for name in _CENTRALITIES]
    figures: dict[str, Any] = dict.fromkeys([*keys, "triads"], Undefined(NO_TIME))
    sources, targets, _ = graph.edge_arrays()
    apart = sources != targets
    plain = graph.with_edges(sources[apart], targets[apart], None, directed=graph.directed)
    with suppress(TimeLimitError):
        for key, figure in _figures(plain, budget):
            figures[key] = figure
    reasons = {key: str(it) for key, it in figures.items() if isinstance(it, Undefined)}
    figures |= dict.fromkeys(reasons)
    centralization = {name: figures.pop(f"{name}_centralization") for name in _CENTRALITIES}
    triads = figures.pop("triads")
    return figures | {"centralization": centralization, "triads": triads, "undefined": reasons}


def _figures(graph: IndexedGraph, budget: Budget) -> Iterator[tuple[str, Any]]:
    """The quickest first."""
    count = len(graph)
    yield "reciprocity", _reciprocity(graph)
    if not graph.directed:
        yield from dict.fromkeys(["directed_diameter", "triads"], Undefined(_UNDIRECTED)).items()
    why_not = None
    if count < 3:
        why_not = Undefined("there are fewer than three nodes")
    elif graph.sides is not None:
        why_not = Undefined("Freeman's formula is for one mode")
    yield "degree_centralization", why_not if count < 3 else _degree_centralization(graph)

    census = triad_census(graph, budget.clock)
    yield "transitivity", _transitivity(graph, census)
    if graph.directed:
        yield "triads", census

    reaching, distances, of_each_length = arrivals(graph, budget)
    no_route = Undefined("no two nodes are joined")
    yield "mean_distance", float(distances.sum() / reaching.sum()) if reaching.any() else no_route
    if graph.directed:
        yield "directed_diameter", int(np.flatnonzero(of_each_length).max(initial=0)) or no_route
    if why_not:
        yield from dict.fromkeys(
            ["closeness_centralization", "betweenness_centralization"], why_not
        ).items()
        return
    if (reaching < count - 1).any():
        yield "closeness_centralization", Undefined("some nodes have no route to others")
    else:
        most_closeness = (count - 1) * (
            1 - 1 / count if graph.directed else (count - 2) / (2 * count - 3)
        )
        yield "closeness_centralization", _centralization(reaching / distances, most_closeness)
    try:
        betweenness = measured(graph, "betweenness", budget).values
    except LimitError:
        yield "betweenness_centralization", Undefined("there are too many shortest routes to count")
    else:
        yield "betweenness_centralization", _centralization(betweenness, count - 1)


def _reciprocity(graph: IndexedGraph) -> float | Undefined:
    if not graph.directed or not graph.edge_count:
        return Undefined("there are no edges" if graph.directed else _UNDIRECTED)
    return 1 - len(graph.one_way_edges()[0]) / graph.edge_count


def _transitivity(graph: IndexedGraph, census: dict[str, int]) -> float | Undefined:
    if graph.sides is not None:
        return Undefined("two modes allow no triangle")
    closed = 3 * sum(count for name, count in census.items() if name[2] == "0")
    unclosed = sum(count for name, count in census.items() if name[2] == "1")
    if not closed + unclosed:
        return Undefined("no node has two neighbours")
    return closed / (closed + unclosed)


def _degree_centralization(graph: IndexedGraph) -> float | Undefined:
    """With two modes, a degree is a share of the other mode (Borgatti and Everett 1997)."""
    count, ways = len(graph), 2 if graph.directed else 1
    if graph.sides is None:
        return _centralization(graph.degrees, ways * (count - 1) * (count - 2))
    rows, columns = np.bincount(graph.sides).tolist()
    if graph.directed or min(rows, columns) < 2 or not graph.degrees.all():
        return Undefined("two modes need no directions, two nodes in each, and none isolated")
    shares = graph.degrees / np.where(graph.sides, rows, columns)
    return _centralization(shares, count * (rows - 1) * (columns - 1) / (rows * columns))


def _centralization(values: Floats | Ints, most: float) -> float:
    """`most` is the greatest sum that a graph of its size has, which with one mode is a star's."""
    return round(float((values.max() - values).sum() / most), 12)
