"""The analyses behind a report, each made once, so that a figure has one value throughout."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linkgraph.algorithms.redirects import is_meant_to_be_reached
from linkgraph.algorithms.wave import UNREACHED, Spread, spread, start_position
from linkgraph.auditing.causes import Cause, causes
from linkgraph.auditing.findings import audit
from linkgraph.indexed import IndexedGraph, Ints, Mask, Node
from linkgraph.pictures.subject import Subject


@dataclass(frozen=True)
class Survey:
    """A *dot* is a node of the map and of the table: any but a redirect stub."""

    graph: IndexedGraph
    """With its stubs. Links, routes and measures are those of this graph, as in the commands."""
    subject: Subject
    """The dots, as `draw` sees them."""
    wave: Spread
    causes: list[Cause]

    @property
    def dots(self) -> Ints:
        """Their positions in `graph`."""
        return self.subject.whole[1]

    @cached_property
    def stubs(self) -> Ints:
        return np.setdiff1d(np.arange(len(self.graph)), self.dots)

    @cached_property
    def stub_targets(self) -> Ints:
        """The dot that each stub is folded into."""
        if self.subject.unfolded is None:
            return np.zeros(0, np.intp)
        return self.subject.unfolded[1].positions[self.stubs]

    @cached_property
    def order(self) -> Ints:
        """The positions as the script numbers them: the dots, and then the stubs."""
        return np.concatenate([self.dots, self.stubs])

    @property
    def start(self) -> str:
        return self.graph.names[int(self.wave.order[0])]

    @cached_property
    def depths(self) -> Ints:
        """Of the dots. A redirect on the way is a click."""
        return self.wave.steps[self.dots]

    @cached_property
    def is_out_of_reach(self) -> Mask:
        """Of the dots. An error page, which needs no link, is not."""
        is_unreached: Mask = self.depths == UNREACHED
        return is_unreached & is_meant_to_be_reached(self.graph)[self.dots]


def survey_of(
    graph: IndexedGraph,
    start: Node | None,
    max_depth: int,
    ignore: Sequence[str],
    timeout: float | None,
) -> Survey:
    position = start_position(graph, start)
    findings = []
    if graph.is_site:
        findings = audit(graph, start=graph.nodes[position], max_depth=max_depth, ignore=ignore)
    subject = Subject(graph, timeout=timeout).without_stubs()
    return Survey(graph, subject, spread(graph.adjacency, position), causes(graph, findings))
