"""The numbers that can be worked out for each node, by the names that flags take.

Each is a function of a graph and a `Budget`, imported when it is first asked for.
"""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from linkgraph.errors import InputError

if TYPE_CHECKING:
    from linkgraph.algorithms.budget import Budget
    from linkgraph.graph import Floats, IndexedGraph, Ints


@dataclass(frozen=True)
class Measure:
    title: str
    """What a reader calls it."""
    function: str
    weights: Literal["strengths", "lengths"] | None = None
    """What it takes the weights as, if it uses them."""
    takes_negatives: bool = False
    has_gaps: bool = False
    """Whether it is NaN for a node on which it is undefined."""

    @property
    def follows_routes(self) -> bool:
        """Such a measure starts from every node, or from a sample."""
        return self.weights == "lengths"


MEASURES = {
    "degree": Measure("degree", "neighbourhoods.degrees"),
    "in": Measure("in-degree", "neighbourhoods.in_degrees"),
    "out": Measure("out-degree", "neighbourhoods.out_degrees"),
    "strength": Measure("strength", "neighbourhoods.strengths", "strengths", takes_negatives=True),
    "in_strength": Measure(
        "in-strength", "neighbourhoods.in_strengths", "strengths", takes_negatives=True
    ),
    "out_strength": Measure(
        "out-strength", "neighbourhoods.out_strengths", "strengths", takes_negatives=True
    ),
    "pagerank": Measure("PageRank", "walks.pagerank", "strengths"),
    "stationary": Measure("stationary probability", "walks.stationary", "strengths"),
    "hubs": Measure("hub score", "walks.hubs", "strengths"),
    "authorities": Measure("authority score", "walks.authorities", "strengths"),
    "betweenness": Measure("betweenness", "routes.betweenness", "lengths"),
    "closeness": Measure("closeness", "routes.closeness", "lengths"),
    "eigenvector": Measure("eigenvector centrality", "walks.eigenvector", "strengths"),
    "clustering": Measure(
        "clustering coefficient", "neighbourhoods.clustering", "strengths", takes_negatives=True
    ),
    "constraint": Measure("constraint", "neighbourhoods.constraint", "strengths", has_gaps=True),
    "core": Measure("core number", "neighbourhoods.core_numbers"),
    "content_in": Measure("links in from content", "neighbourhoods.content_in_degrees"),
}


@dataclass(frozen=True)
class Measured:
    title: str
    values: Floats | Ints
    is_estimate: bool = False


def measured(graph: IndexedGraph, name: str, budget: Budget) -> Measured:
    if (graph, name) not in budget.results:
        budget.results[graph, name] = _computed(graph, MEASURES[name], budget)
    found: Measured = budget.results[graph, name]
    return found


def _computed(graph: IndexedGraph, measure: Measure, budget: Budget) -> Measured:
    import numpy as np

    from linkgraph.algorithms.weights import as_strengths, refuse_negatives

    if not graph.nodes:
        return Measured(measure.title, np.zeros(0))
    if measure.weights and not measure.takes_negatives:
        refuse_negatives(graph, measure.title)
    if measure.weights == "strengths":
        graph = as_strengths(graph)
    module, _, function = measure.function.partition(".")
    values = getattr(import_module(f"{__name__}.{module}"), function)(graph, budget)
    if not measure.has_gaps and not np.isfinite(values).all():
        raise InputError(f"{measure.title} would pass 1e308; scale the weights down")
    if measure.follows_routes and budget.samples(len(graph)):
        return Measured(f"{measure.title} (estimate)", values, is_estimate=True)
    return Measured(measure.title, values)


def method_of(graph: IndexedGraph, names: list[str], budget: Budget) -> list[str]:
    """Sentences on how a graph was shaped and measured, for a reader to repeat it."""
    from linkgraph.graph.attributes import SHAPING

    measures = [MEASURES[name] for name in names if name in MEASURES]
    uses = {measure.weights for measure in measures}
    if "communities" in names:
        uses.add("strengths")
    shaping = SHAPING.of(graph)
    sentences = [shaping] if shaping else []
    if graph.has_distances:
        strength = "; a tie's strength is 1/distance" if "strengths" in uses else ""
        sentences.append(f"The weights are distances{strength}.")
    elif graph.weighted and "lengths" in uses:
        sentences.append("Shortest routes take 1/weight as an edge's length.")
    if graph.sides is not None and not {"betweenness", "closeness"}.isdisjoint(names):
        sentences.append("Routes are scaled for two modes, after Borgatti and Halgin.")
    if graph.sides is not None and "clustering" in names:
        sentences.append("Clustering is Latapy's for two modes, in which weights do not count.")
    if "lengths" in uses and budget.samples(len(graph)):
        sources = f"{budget.sample:,} of the {len(graph):,} {graph.nouns[0]}s"
        sentences.append(f"An estimate follows the routes from {sources}, seed {budget.seed}.")
    return sentences
