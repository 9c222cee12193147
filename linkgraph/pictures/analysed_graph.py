"""The graph to be drawn, with the analyses that views share, each made at most once."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.clock import Clock
from linkgraph.algorithms.folding import Folding, folded
from linkgraph.algorithms.partition import Partition, Parts, levels_below
from linkgraph.algorithms.rank import prominence
from linkgraph.algorithms.wave import Spread, spread_over, start_position
from linkgraph.indexed import Floats, IndexedGraph, Ints, Node

LAYOUT_FLAG = "--layout-timeout"


@dataclass
class AnalysedGraph:
    graph: IndexedGraph
    chosen_partition: Partition | None = None
    """The clusters that the user asked for; without them, a view shows communities."""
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
    timeout: float | None = None
    """For finding its communities."""
    unfolded: tuple[IndexedGraph, Folding] | None = None
    """The graph with its aliases, on which measures agree with the other verbs'."""

    @property
    def seed(self) -> int:
        return self.budget.seed

    @property
    def least(self) -> str:
        """What the wave's routes have least of."""
        return "least sum of weights" if self.weighted else f"fewest {self.graph.domain.step_noun}s"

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
    def folded_aliases(self) -> int:
        return 0 if self.unfolded is None else self.unfolded[1].alias_count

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
        return Partition(self.graph, "communities", seed=self.seed, clock=self._new_clock())

    @property
    def partition(self) -> Partition:
        return self.communities if self.chosen_partition is None else self.chosen_partition

    @cached_property
    def parts(self) -> Parts | None:
        """Of the partition's clusters. None if they all stay whole."""
        below = levels_below(self.partition, 1, self.seed, self._new_clock())
        return below[0] if below else None

    @cached_property
    def prominence(self) -> Floats:
        graph, kept = self.whole
        return prominence(graph)[kept]

    @cached_property
    def wave(self) -> Spread:
        start = start_position(self.graph, self.start)
        return spread_over(self.graph, start, reverse=self.reverse, weighted=self.weighted)

    def _new_clock(self) -> Clock:
        return Clock(self.timeout, flag=LAYOUT_FLAG)
