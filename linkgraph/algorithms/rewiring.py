"""Random graphs with the degrees and the weights of a given one, by swapping the ends of edges.

Swaps lead from the graph to a starting point, and as many from there to each sample. So a graph
that is itself random is just one of its samples, however little they have mixed, and a test by
them is exact (Besag and Clifford 1989).
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from linkgraph.algorithms.chance import shuffled_within
from linkgraph.graph import IndexedGraph, Ints, Mask
from linkgraph.processes.clock import Clock

_SWAPS_OF_EACH_EDGE = 2
_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 60
_EDGES_IN_ALL_ROUNDS = 600_000


class Rewiring:
    """Loops stay where they are, and the edges of a two-mode graph still join its two modes.

    In a graph with a menu, where a link that is returned counts for much, as many are returned.
    """

    def __init__(
        self, graph: IndexedGraph, rng: np.random.Generator, kinds: Ints | None = None
    ) -> None:
        """With `kinds`, an edge swaps its end and its weight only with one of its own kind."""
        self._graph = graph
        sources, targets, weights = graph.edge_arrays()
        is_loop = sources == targets
        self._loops, self._loop_weights = sources[is_loop], weights[is_loop]
        kinds = np.zeros(len(sources), np.intp) if kinds is None else kinds
        order = np.flatnonzero(~is_loop)[np.argsort(kinds[~is_loop], kind="stable")]
        self._weights, self._kinds = weights[order], kinds[order]

        ends = np.c_[sources[order], targets[order]].astype(np.int64)
        # Few swaps succeed in a dense graph, so there the pairs with no edge are swapped.
        is_plain = not graph.has_menu and not self._kinds.any()
        self._is_dense = is_plain and 2 * len(ends) > graph.pair_count
        edges = _edges_of(graph, self._others(ends) if self._is_dense else ends, self._kinds)
        most = np.clip(_EDGES_IN_ALL_ROUNDS // (len(edges.ends) + 1), _FEWEST_ROUNDS, _MOST_ROUNDS)
        self._rounds = moved = 0
        while self._rounds < most and moved < _SWAPS_OF_EACH_EDGE * len(edges.ends):
            edges, count = edges.swapped(rng)
            moved += count
            self._rounds += 1
        self._start = edges

    def sample(self, rng: np.random.Generator) -> IndexedGraph:
        edges = self._start
        for _ in Clock().watch(range(self._rounds), every=1):
            edges, _ = edges.swapped(rng)
        ends = self._others(edges.ends) if self._is_dense else edges.ends
        if self._graph.directed:
            ends = np.r_[ends, edges.ends[edges.is_mutual, ::-1]]
        weights = None
        if self._graph.weighted:
            weights = np.r_[self._weights[shuffled_within(self._kinds, rng)], self._loop_weights]
        sources, targets = np.r_[ends[:, 0], self._loops], np.r_[ends[:, 1], self._loops]
        return self._graph.with_edges(sources, targets, weights, directed=self._graph.directed)

    def _others(self, ends: Ints) -> Ints:
        """The pairs that could have an edge, and are not among these."""
        graph = self._graph
        modes = np.arange(len(graph)) if graph.sides is None else graph.sides
        is_free = modes[:, None] != modes
        is_free[ends[:, 0], ends[:, 1]] = False
        return np.argwhere(is_free if graph.directed else np.triu(is_free & is_free.T))


@dataclass(frozen=True)
class _Edges:
    ends: Ints
    """A row for each."""
    kinds: Ints
    """Sorted."""
    partners: Ints
    """For each place, the next or the one before, of the same kind. An odd one is its own."""
    is_mutual: Mask
    """Whether its two ends are alike."""
    node_count: int
    are_opposites_two: bool
    """Whether an edge may have another that runs against it."""

    def swapped(self, rng: np.random.Generator) -> tuple[Self, int]:
        """Pair all edges at random, and swap what can be. The number is of the edges that moved.

        A swap is made only if no other would make or break one of its four edges. So the same
        pairs would undo the round, which is what makes every graph equally likely.
        """
        tails, heads = self.ends[shuffled_within(self.kinds, rng)].T
        is_turned = self.is_mutual & (rng.random(len(tails)) < 0.5)
        tails, heads = np.where(is_turned, heads, tails), np.where(is_turned, tails, heads)
        new_heads = heads[self.partners]
        keys = np.concatenate([self._keys(tails, heads), self._keys(tails, new_heads)])
        is_free = _is_unique(keys).reshape(2, -1).all(axis=0) & (tails != new_heads)
        is_free &= is_free[self.partners]
        ends = np.column_stack([tails, np.where(is_free, new_heads, heads)])
        return replace(self, ends=ends), int(is_free.sum())

    def _keys(self, tails: Ints, heads: Ints) -> Ints:
        if not self.are_opposites_two:
            tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        return tails * self.node_count + heads


def _edges_of(graph: IndexedGraph, ends: Ints, kinds: Ints) -> _Edges:
    kinds = kinds if kinds.any() else np.zeros(len(ends), np.intp)
    is_mutual = np.full(len(ends), not graph.directed)
    if graph.sides is not None:
        is_mutual[:] = False
        starts_at_a_column = graph.sides[ends[:, 0]]
        if graph.directed:
            kinds = starts_at_a_column.astype(np.intp)
        else:
            ends = np.where(starts_at_a_column[:, None], ends[:, ::-1], ends)
    keeps_returns = graph.directed and graph.has_menu and graph.sides is None
    if keeps_returns:
        is_mutual = ~_is_unique(ends.min(axis=1) * len(graph) + ends.max(axis=1))
        once = ~is_mutual | (ends[:, 0] < ends[:, 1])
        ends, is_mutual, kinds = ends[once], is_mutual[once], is_mutual[once].astype(np.intp)
    order = np.argsort(kinds, kind="stable")
    kinds = kinds[order]
    firsts, stops = (np.searchsorted(kinds, kinds, side) for side in ("left", "right"))
    partners = np.minimum(firsts + ((np.arange(len(kinds)) - firsts) ^ 1), stops - 1)
    are_opposites_two = graph.directed and not keeps_returns
    return _Edges(ends[order], kinds, partners, is_mutual[order], len(graph), are_opposites_two)


def _is_unique(keys: Ints) -> Mask:
    """
    >>> _is_unique(np.array([7, 3, 7, 5])).tolist()
    [False, True, False, True]
    """
    order = keys.argsort()
    ordered = keys[order]
    repeats = np.flatnonzero(ordered[1:] == ordered[:-1])
    is_unique = np.ones(len(keys), bool)
    is_unique[order[repeats]] = is_unique[order[repeats + 1]] = False
    return is_unique
