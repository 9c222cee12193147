"""Which nodes matter most, by any of the measures."""

from dataclasses import dataclass

import numpy as np

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.columns import COMPUTED
from linkgraph.algorithms.measures import MEASURES, measured
from linkgraph.algorithms.node_table import node_table
from linkgraph.errors import InputError
from linkgraph.graph import Floats, IndexedGraph, Ints, Node
from linkgraph.messages import either
from linkgraph.text import shorten


@dataclass(frozen=True)
class Ranking:
    by: str
    title: str
    heading: str
    scores: dict[Node, float]
    """The best first. A node with no value is not among them."""
    is_estimate: bool


def ranking(graph: IndexedGraph, by: str, budget: Budget) -> Ranking:
    """A measure comes before an attribute of its name."""
    is_shadowed = by in MEASURES and by in graph.node_data
    wanted = COMPUTED + by if is_shadowed else by
    table = node_table(graph, [], budget, sort=wanted)
    if not table.columns or by in ("component", "community"):
        raise InputError(
            f"cannot rank by {by!r}, which is no score; "
            f"{either('nodes --sort', 'nodes(..., sort=)')} orders by it"
        )
    column = table.columns[0]
    nodes = graph.nodes
    values = column.values
    scores = {nodes[at]: values[at] for at in table.order if values[at] is not None}
    texts = [score for score in scores.values() if isinstance(score, str)]
    if texts:
        word = shorten(min(texts, key=lambda text: text[:1].isdecimal()), 40)
        raise InputError(
            f"cannot rank by {by!r}, as {word!r} is no number; "
            f"mend it, or use {either('nodes --sort', 'nodes(..., sort=)')}"
        )
    name = column.name.removeprefix(COMPUTED)
    title = measured(graph, name, budget).title if table.measures else name
    return Ranking(name, title, column.heading.removeprefix(COMPUTED), scores, column.is_estimate)


def best_first(values: Floats | Ints) -> Ints:
    return np.argsort(-values, kind="stable")
