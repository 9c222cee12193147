"""Which edges a view draws, and the lines that stand for them."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import minimum_spanning_tree

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.ties import menu_nodes
from linkgraph.algorithms.weights import strengths_of
from linkgraph.indexed import Floats, Ints, Mask
from linkgraph.pictures.scene import Lines
from linkgraph.pictures.views.affinity import largest_in_each_row

_WEAKEST_SPRING = 0.1


class GraphEdges:
    """The edges of a graph, each undirected one once. A mask over them is a choice."""

    def __init__(self, analysed: AnalysedGraph) -> None:
        self.analysed = analysed
        self.graph = analysed.graph
        self.sources, self.targets, self.weights = analysed.graph.edge_arrays()

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def all(self) -> Mask:
        return np.ones(len(self), bool)

    @property
    def strengths(self) -> Floats:
        return strengths_of(self.weights) if self.graph.has_distances else self.weights

    @property
    def strongest_word(self) -> str:
        """What a caption calls a node's best edges."""
        if self.graph.has_distances:
            return "shortest"
        return "heaviest" if self.graph.weighted else "closest"

    def among(self, positions: Ints) -> Mask:
        return np.isin(self.sources, positions) & np.isin(self.targets, positions)

    @property
    def on_route(self) -> Mask:
        steps = np.array(self.analysed.route, np.int64)
        if not self.graph.directed:
            return self.joining(steps[:-1], steps[1:])
        return np.isin(self._keys, self._key(steps[:-1], steps[1:]))

    def joining(self, ends: Ints, other_ends: Ints) -> Mask:
        """The edges between each pair of nodes, in either direction."""
        keys = np.r_[self._key(ends, other_ends), self._key(other_ends, ends)]
        places: Ints = np.searchsorted(self._keys, np.asarray(keys, np.int64))
        with_an_end = np.r_[self._keys, -1]  # A key past the last has its place there.
        is_edge = with_an_end[places] == keys
        chosen = np.zeros(len(self), bool)
        chosen[places[is_edge]] = True
        return chosen

    def navigation(self) -> Mask:
        """The edges that say nothing of their node: by the source, or else by their target."""
        content = self.graph.content
        if content is None:
            return menu_nodes(self.graph)[self.targets]
        sources, targets, _ = content.edge_arrays()
        return ~np.isin(self._keys, self._key(sources, targets))

    def heaviest(self, allowed: Mask, most: int) -> Mask:
        """Of the allowed edges, the `most` at each node whose strengths are the largest in size."""
        ends = self.sources[allowed], self.targets[allowed]
        sizes = np.unique(np.abs(self.strengths[allowed]), return_inverse=True)[1] + 1.0
        sizes += 0.5 * self.chances(len(sizes))
        one_way = csr_array((sizes, ends), self.graph.adjacency.shape)
        best = largest_in_each_row(one_way.maximum(one_way.T).tocsr(), most)
        return self.joining(*best.nonzero()) & allowed

    def chances(self, count: int) -> Floats:
        """Numbers from 0 to 1, which the seed decides."""
        return np.random.default_rng(self.analysed.seed).random(count)

    def joining_up(self, chosen: Mask, cost: Floats, allowed: Mask) -> Mask:
        """The cheapest allowed edges that join what `chosen` would show as islands."""
        ranks = np.unique(cost[allowed], return_inverse=True)[1]
        ends = self.sources[allowed], self.targets[allowed]
        prices = np.where(chosen[allowed], 0.5, 1 + ranks)
        costs = csr_array((prices, ends), self.graph.adjacency.shape)
        forest = minimum_spanning_tree(costs).nonzero()
        is_joined = self.joining(self.sources[chosen], self.targets[chosen])
        return self.joining(*forest) & ~is_joined

    def lines(self, positions: Ints, chosen: Mask, faint: Mask | None = None) -> Lines:
        """An edge and a return that looks the same are one line."""
        graph = self.graph
        sources = self.sources[chosen]
        targets = self.targets[chosen]
        weights = self.weights[chosen]
        on_route = self.on_route[chosen]
        is_faint = np.zeros(len(sources), bool) if faint is None else faint[chosen] & ~on_route

        keys = self._keys[chosen]
        returning = self._key(targets, sources)
        back = np.searchsorted(keys, returning).clip(max=len(keys) - 1)
        is_mutual = (keys[back] == returning) & (sources != targets)
        for looks in (weights, on_route, is_faint):
            is_mutual &= looks[back] == looks
        once = ~is_mutual | (sources < targets)

        places = np.zeros(len(graph), np.intp)
        places[positions] = np.arange(len(positions))
        weight_name = "distance" if graph.has_distances else "weight"
        return Lines(
            sources=places[sources[once]],
            targets=places[targets[once]],
            weights=weights[once],
            is_mutual=is_mutual[once],
            is_on_route=on_route[once],
            is_faint=is_faint[once],
            has_arrows=graph.directed,
            weight_name=weight_name if graph.weighted else None,
            are_distances=graph.has_distances,
            route_name=self.analysed.route_name,
        )

    @cached_property
    def _keys(self) -> Ints:
        """In rising order, as the edges are in row order."""
        return self._key(self.sources, self.targets)

    def _key(self, sources: Ints, targets: Ints) -> Ints:
        return sources.astype(np.int64) * len(self.graph) + targets


def springs_of(lines: Lines, count: int) -> csr_array:
    """What is drawn pulls, the more the heavier. A negative line only keeps its ends in sight."""
    shares = lines.strengths / (np.abs(lines.strengths).max(initial=0) or 1)
    strengths = np.where(shares > 0, np.maximum(shares, _WEAKEST_SPRING), _WEAKEST_SPRING**2)
    strengths[lines.is_faint] *= 0.5
    strengths[lines.is_on_route] *= 4
    apart = lines.sources != lines.targets
    ends = lines.sources[apart], lines.targets[apart]
    one_way = csr_array((strengths[apart], ends), (count, count))
    return one_way + one_way.T
