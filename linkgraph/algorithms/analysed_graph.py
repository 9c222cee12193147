"""A graph with its analyses, each made at most once.

The table of nodes, the pictures and the report all take their computed columns from here.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.columns import NUMBERED_GROUPINGS, Column
from linkgraph.algorithms.folding import Folding, folded
from linkgraph.algorithms.measures import MEASURES, Measured, measured
from linkgraph.algorithms.partition import BY_SECTIONS, Partition
from linkgraph.algorithms.parts import Parts, levels_below
from linkgraph.algorithms.sections import with_section_column
from linkgraph.algorithms.variables import (
    Categories,
    Numbers,
    Variable,
    attribute,
    attribute_values,
    is_missing,
)
from linkgraph.algorithms.wave import UNREACHED, Spread, spread_over, start_position
from linkgraph.graph import IndexedGraph, Ints, Node, as_on_paper
from linkgraph.processes.clock import Clock

LAYOUT_FLAG = "--layout-timeout"
# With less, the menus would give all pages about the same PageRank.
_LEAST_SHARE_OF_CONTENT = 0.1


@dataclass
class AnalysedGraph:
    graph: IndexedGraph
    chosen_partition: Partition | None = None
    """The clusters that the user asked for; without them, a view shows the `usual` ones."""
    measure: str | None = None
    """What the verb ranked the nodes by."""
    start: Node | None = None
    reverse: bool = False
    weighted: bool = False
    """Whether the wave adds up the weights."""
    route: list[int] = field(default_factory=list)
    """Positions; a cycle repeats its first at the end."""
    route_name: str = "route"
    budget: Budget = field(default_factory=Budget)
    layout_timeout: float | None = None
    """For finding the communities, in place of the budget's limit."""
    unfolded: tuple[IndexedGraph, Folding] | None = None
    """The graph with its aliases, on which measures agree with the other verbs'."""
    prefers_sections: bool = True
    shows_clusters: bool = True

    @property
    def seed(self) -> int:
        return self.budget.seed

    @property
    def least(self) -> str:
        """What the wave's routes have least of."""
        return "least sum of weights" if self.weighted else f"fewest {self.graph.domain.step_noun}s"

    def by(self, name: str | None) -> "AnalysedGraph":
        """With the clusters that a picture is to show. Communities are found only when needed."""
        if name == "none":
            parts = Partition(self.graph, "components")  # A layout has these in any case.
            return replace(self, chosen_partition=parts, shows_clusters=False)
        if name is None or name == "communities":
            return replace(self, prefers_sections=name is None)
        return replace(self, chosen_partition=Partition(self.graph, name))

    @property
    def is_asked_for_clusters(self) -> bool:
        return self.shows_clusters and not (self.chosen_partition is None and self.prefers_sections)

    def take_route_to(self, finish: Node) -> bool:
        """False if there is none."""
        route = self.wave.route(self.graph.position(finish)) or []
        self.route = route[::-1] if self.reverse else route
        self.route_name = f"route with the {self.least}"
        return bool(self.route)

    def without_aliases(self, keep: Collection[int] = ()) -> "AnalysedGraph":
        """With aliases folded into their targets, but for `keep` and the route's."""
        start = [] if self.start is None else [self.graph.position(self.start)]
        folding = folded(self.graph, {*keep, *self.route, *start})
        if not folding.alias_count:
            return self
        partition = self.chosen_partition
        return replace(
            self,
            graph=folding.graph,
            chosen_partition=None if partition is None else partition.without_aliases(folding),
            route=folding.positions[self.route].tolist(),
            unfolded=(self.graph, folding),
        )

    @property
    def whole(self) -> tuple[IndexedGraph, Ints]:
        """The graph with its aliases, and the positions there of this one's nodes."""
        if self.unfolded is None:
            return self.graph, np.arange(len(self.graph))
        graph, folding = self.unfolded
        return graph, folding.kept

    @cached_property
    def communities(self) -> Partition:
        if self.chosen_partition is not None and self.chosen_partition.by == "communities":
            return self.chosen_partition
        return Partition(self.graph, "communities", seed=self.seed, clock=self._clock())

    @cached_property
    def usual(self) -> Partition:
        """The sections where there are any, and else the communities."""
        if self.prefers_sections and self.graph.sections:
            return Partition(self.graph, BY_SECTIONS)
        return self.communities

    @property
    def partition(self) -> Partition:
        return self.usual if self.chosen_partition is None else self.chosen_partition

    @cached_property
    def parts(self) -> Parts | None:
        """Of the communities. None if they all stay whole."""
        below = levels_below(self.communities, 1, self.seed, self._clock())
        return below[0] if below else None

    @cached_property
    def parts_of_partition(self) -> Parts | None:
        if self.partition.by == "communities":
            return self.parts
        return next(iter(levels_below(self.partition, 1)), None)

    def _clock(self) -> Clock:
        if self.layout_timeout is None:
            return self.budget.clock
        return Clock(self.layout_timeout, flag=LAYOUT_FLAG)

    @cached_property
    def prominence(self) -> Numbers:
        """PageRank for choosing what to show, which must not fail on a negative weight."""
        graph, kept = self.whole
        content = graph.content
        if content is not None and content.edge_count and not graph.has_negatives:
            is_mostly_menus = content.edge_count < _LEAST_SHARE_OF_CONTENT * graph.edge_count
            if is_mostly_menus or graph.domain.telling_edges(graph) is not graph:
                found = measured(content, "pagerank", self.budget)
                return Numbers("PageRank by content links", found.values[kept].astype(np.float64))
        if not graph.has_negatives:
            return self.numbers("pagerank")
        found = measured(replace(graph, adjacency=graph.pattern), "pagerank", self.budget)
        return Numbers("PageRank, unweighted", found.values[kept].astype(np.float64))

    @cached_property
    def wave(self) -> Spread:
        start = start_position(self.graph, self.start)
        return spread_over(self.graph, start, reverse=self.reverse, weighted=self.weighted)

    def measured(self, name: str) -> Measured:
        graph, kept = self.whole
        found = measured(graph, name, self.budget)
        return replace(found, values=found.values[kept])

    def numbers(self, name: str) -> Numbers:
        """A measure, or the depth."""
        if name in MEASURES:
            found = self.measured(name)
            return Numbers(found.title, found.values.astype(np.float64))
        is_unreached = self.wave.steps == UNREACHED
        if self.wave.lengths is None:
            return Numbers("depth", np.where(is_unreached, np.nan, self.wave.steps))
        return Numbers("distance", np.where(is_unreached, np.nan, self.wave.lengths))

    def grouping(self, name: str) -> Partition:
        """One of `GROUPINGS`, or "cluster" for the chosen partition."""
        if name == "cluster":
            return self.partition
        if name in ("community", "community_name"):
            return self.communities
        if name in ("part", "part_name"):
            return self.parts or self.communities
        return Partition(self.graph, "components" if name == "component" else name)

    def variable(self, column: Column) -> Variable:
        """Any column, as a picture takes it."""
        if column.is_attribute:
            return attribute(self.graph, column.name)
        if column.name in MEASURES or column.name == "depth":
            return self.numbers(column.name)
        if column.name == "section":
            return attribute(with_section_column(self.graph), column.name)
        partition = self.grouping(column.name)
        return Categories(partition.nouns[0], partition.labels, partition.names)

    def cells(self, name: str) -> list[Any]:
        """A computed column, as a table shows it."""
        if name in MEASURES:
            values: list[Any] = self.measured(name).values.tolist()
            if name.endswith("strength"):
                return list(map(as_on_paper, values))
            return [None if is_missing(value) else value for value in values]
        if not self.graph.nodes:
            return []
        if name == "depth":
            return [None if steps == UNREACHED else steps for steps in self.wave.steps.tolist()]
        if name == "section":
            return attribute_values(with_section_column(self.graph), name)
        partition = self.grouping(name)
        if name in NUMBERED_GROUPINGS:
            return list((partition.labels + 1).tolist())
        return [partition.names[label] for label in partition.labels.tolist()]
