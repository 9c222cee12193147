"""Which nodes matter most, by any of the measures."""

from dataclasses import dataclass, replace

import numpy as np

from linkgraph.algorithms.budget import USUAL_LIMITS, Budget, budget_timeout
from linkgraph.algorithms.clock import within
from linkgraph.algorithms.columns import COMPUTED
from linkgraph.algorithms.measures import MEASURES, measured
from linkgraph.algorithms.node_table import node_table
from linkgraph.algorithms.variables import attribute_names
from linkgraph.errors import InputError
from linkgraph.indexed import AnyGraph, Floats, IndexedGraph, Ints, Node, index
from linkgraph.text import shorten


@dataclass(frozen=True)
class Ranking:
    by: str
    title: str
    heading: str
    scores: dict[Node, float]
    """The best first. A node with no value is not among them."""
    is_estimate: bool


def rank(
    graph: AnyGraph,
    by: str = "pagerank",
    *,
    sample: int | None = None,
    seed: int = 0,
    timeout: float | None = USUAL_LIMITS,
) -> dict[Node, float]:
    """Score every node, best first.

    `by` is a column of numbers of `nodes`, which also explains the other arguments.

    >>> import networkx as nx
    >>> rank(nx.DiGraph([("a", "c"), ("b", "c"), ("c", "a")]), by="in")
    {'c': 2, 'a': 1, 'b': 0}
    """
    budget = Budget(budget_timeout(timeout), sample, seed)
    return within(timeout, lambda: ranking(index(graph), by, budget).scores)


def ranking(graph: IndexedGraph, by: str, budget: Budget) -> Ranking:
    """A measure comes before an attribute of its name."""
    is_shadowed = by in MEASURES and by in attribute_names(graph)
    wanted = COMPUTED + by if is_shadowed else by
    table = node_table(graph, [], budget, sort=wanted)
    if not table.columns or by in ("component", "community"):
        raise InputError(f"cannot rank by {by!r}, which is no score; nodes --sort orders by it")
    column = table.columns[0]
    nodes = graph.nodes
    values = column.values
    scores = {nodes[at]: values[at] for at in table.order if values[at] is not None}
    texts = [score for score in scores.values() if isinstance(score, str)]
    if texts:
        word = shorten(min(texts, key=lambda text: text[:1].isdecimal()), 40)
        raise InputError(
            f"cannot rank by {by!r}, as {word!r} is no number; mend it, or use nodes --sort"
        )
    name = column.name.removeprefix(COMPUTED)
    title = measured(graph, name, budget).title if table.measures else name
    return Ranking(name, title, column.heading.removeprefix(COMPUTED), scores, column.is_estimate)


def best_first(values: Floats | Ints) -> Ints:
    return np.argsort(-values, kind="stable")


def prominence(graph: IndexedGraph) -> Floats:
    """PageRank for choosing what to show, which must not fail on a negative weight."""
    usable = replace(graph, adjacency=graph.pattern) if graph.has_negatives else graph
    return np.asarray(measured(usable, "pagerank", Budget()).values, np.float64)
