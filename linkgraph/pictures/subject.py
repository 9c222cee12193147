"""The graph to be drawn, with the analyses that views share, each made at most once."""

import textwrap
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from urllib.parse import quote

import numpy as np

from linkgraph import attributes
from linkgraph.algorithms.clusters import Partition
from linkgraph.algorithms.names import site_name
from linkgraph.algorithms.rank import prominence
from linkgraph.algorithms.redirects import folded
from linkgraph.algorithms.wave import Spread, spread, start_position
from linkgraph.indexed import Floats, IndexedGraph, Ints, Node, plain_number
from linkgraph.pictures import coloring
from linkgraph.pictures.coloring import Coloring
from linkgraph.pictures.scene import Arrow, Box, Scene
from linkgraph.text import shorten

_LINE = 24
_ROUND_LABEL = 4
_MOST_LABELLED_WEIGHTS = 25


@dataclass
class Subject:
    graph: IndexedGraph
    color: str = "cluster"
    chosen_partition: Partition | None = None
    """The clusters that the user asked for; without them, a view shows communities."""
    chosen_scores: Floats | Ints | None = None
    measure: str = "PageRank"
    start: Node | None = None
    reverse: bool = False
    route: list[int] = field(default_factory=list)
    """Positions; a cycle repeats its first at the end."""
    folded_stubs: int = 0

    def without_stubs(self, keep: Collection[int] = ()) -> "Subject":
        """With redirect stubs folded into their targets, but for `keep` and the route's."""
        start = [] if self.start is None else [self.graph.position(self.start)]
        folding = folded(self.graph, {*keep, *self.route, *start})
        if not folding.stub_count:
            return self
        partition, scores = self.chosen_partition, self.chosen_scores
        return replace(
            self,
            graph=folding.graph,
            chosen_partition=partition and partition.without_stubs(folding),
            chosen_scores=(self.scores if scores is None else scores)[folding.kept],
            route=folding.positions[self.route].tolist(),
            folded_stubs=folding.stub_count,
        )

    @cached_property
    def communities(self) -> Partition:
        if self.chosen_partition is not None and self.chosen_partition.by == "communities":
            return self.chosen_partition
        return Partition(self.graph, "communities")

    @property
    def partition(self) -> Partition:
        return self.communities if self.chosen_partition is None else self.chosen_partition

    @cached_property
    def scores(self) -> Floats:
        given = self.chosen_scores
        return prominence(self.graph) if given is None else given.astype(np.float64)

    @cached_property
    def wave(self) -> Spread:
        adjacency = self.graph.adjacency.T.tocsr() if self.reverse else self.graph.adjacency
        return spread(adjacency, start_position(self.graph, self.start))

    @cached_property
    def coloring(self) -> Coloring:
        if self.color == "depth":
            return coloring.by_depth(self.graph, self.wave.steps)
        if self.color == "cluster":
            return coloring.by_cluster(self.partition)
        return coloring.plain(self.graph)

    @cached_property
    def route_edges(self) -> set[tuple[int, int]]:
        steps = set(pairwise(self.route))
        return steps if self.graph.directed else steps | {step[::-1] for step in steps}

    def title(self, text: str) -> str:
        """`text`, after the site's name if it has one."""
        name = shorten(site_name(self.graph), 60)
        return f"{name}: {text}" if name else text[0].upper() + text[1:]

    def boxes(self, positions: Ints, *, sized: bool = True) -> list[Box]:
        """A box for each node, larger for a higher score."""
        roots = np.sqrt(self.scores[positions]) if sized else np.zeros(len(positions))
        # Scores that are nearly equal get sizes that are nearly equal.
        sizes = (roots - roots.min()) / (max(np.ptp(roots), roots.min()) or 1)
        graph, on_route = self.graph, set(self.route)
        titles = attributes.titles(graph)
        return [
            Box(
                label_lines(graph.names[position]),
                " – ".join(map(str, [node, *filter(None, [titles.get(node)])])),
                self.coloring.fill(position),
                size,
                position in on_route,
                self._url(graph.names[position]),
            )
            for position, size in zip(positions.tolist(), sizes.tolist(), strict=True)
            for node in [graph.nodes[position]]
        ]

    def scene(
        self,
        title: str,
        caption: list[str],
        positions: Ints,
        edges: dict[tuple[int, int], float],
        faint: frozenset[tuple[int, int]] = frozenset(),
    ) -> Scene:
        """The given nodes and their weighted edges. An edge and its return are one arrow."""
        graph = self.graph
        places = {position: place for place, position in enumerate(positions.tolist())}
        magnitudes = np.sqrt(np.abs(list(edges.values()) or [1]))
        least, spread_of = magnitudes.min(), np.ptp(magnitudes)
        labelled = graph.weighted and len(edges) <= _MOST_LABELLED_WEIGHTS

        def look(edge: tuple[int, int]) -> tuple[float | None, bool, bool]:
            return edges.get(edge), edge in self.route_edges, edge in faint

        arrows = []
        for (source, target), weight in edges.items():
            both_ways = source != target and look((source, target)) == look((target, source))
            if not (both_ways and source > target):
                arrows.append(
                    Arrow(
                        places[source],
                        places[target],
                        (abs(weight) ** 0.5 - least) / spread_of if spread_of else 0,
                        f"{plain_number(weight):.4g}" if labelled else "",
                        both_ways,
                        *look((source, target))[1:],
                    )
                )
        if spread_of and not labelled:
            caption = [*caption, "Wider lines weigh more."]
        is_round = all(len(graph.names[position]) <= _ROUND_LABEL for position in places)
        legend = self.coloring.legend_of(positions)
        return Scene(
            title, caption, self.boxes(positions), arrows, graph.directed, legend, round=is_round
        )

    def _url(self, name: str) -> str | None:
        if root := attributes.SITE_URL.of(self.graph):
            return f"{root.removesuffix('index.html').rstrip('/')}/{quote(name)}"
        return name if self.graph.is_site and "://" in name else None


def label_lines(name: str) -> list[str]:
    """A name in at most three lines. A long path breaks before its last part.

    >>> label_lines("guide/install/on-a-server.html"), label_lines("a/b.html")
    (['guide/install/', 'on-a-server.html'], ['a/b.html'])
    """
    if len(name) <= _LINE:
        return [name]
    cut = name.rstrip("/").rfind("/") + 1
    if cut and " " not in name:
        return [shorten(name[:cut], _LINE + 4), shorten(name[cut:], _LINE + 4)]
    return textwrap.wrap(shorten(name, 2 * _LINE + 12), _LINE, break_on_hyphens=False)[:4] or [""]
