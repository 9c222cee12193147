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
_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 40
_EDGES_IN_ALL_ROUNDS = 600_000


class Rewiring:
    """Loops stay where they are, and the edges of a two-mode graph still join its two modes.

    An edge that is returned stays so, with the two weights together. Such pairs are common in real
    graphs and rare by chance, and they alone would raise the modularity.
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
        ends = np.c_[sources, targets][~is_loop].astype(np.int64)
        edges = _edges_of(graph, ends, kinds[~is_loop])
        self._kinds = edges.kinds
        # With each weight stands that of the way back.
        self._weights = np.zeros((len(edges.ends), 2))
        if graph.weighted and len(ends):
            tails, heads = edges.ends.T
            self._weights = np.c_[graph.adjacency[tails, heads], graph.adjacency[heads, tails]]
        # Few swaps succeed in a dense graph, so there the pairs with no edge are swapped.
        self._is_dense = not kinds.any() and 2 * len(ends) > graph.pair_count
        if self._is_dense:
            edges = _edges_of(graph, self._others(ends))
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
        graph = self._graph
        if self._is_dense:
            absent = np.r_[edges.ends, edges.ends[edges.is_mutual, ::-1]]
            edges = _edges_of(graph, self._others(absent))
        is_returned = edges.is_mutual & graph.directed
        loops = np.c_[self._loops, self._loops]
        ends = np.r_[edges.ends, edges.ends[is_returned, ::-1], loops]
        weights = None
        if graph.weighted:
            dealt = self._weights[shuffled_within(self._kinds, rng)]
            is_turned = is_returned & (rng.random(len(dealt)) < 0.5)
            dealt[is_turned] = dealt[is_turned, ::-1]
            weights = np.r_[dealt[:, 0], dealt[is_returned, 1], self._loop_weights]
        return graph.with_edges(ends[:, 0], ends[:, 1], weights, directed=graph.directed)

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
    """Whether it runs both ways."""
    may_turn: Mask
    """Whether either end may be the one that is swapped."""
    node_count: int

    def swapped(self, rng: np.random.Generator) -> tuple[Self, int]:
        """Pair all edges at random, and swap what can be. The number is of the edges that moved.

        A swap is made only if no other would make or break one of its four edges. So the same
        pairs would undo the round, which is what makes every graph equally likely.
        """
        tails, heads = self.ends[shuffled_within(self.kinds, rng)].T
        is_turned = self.may_turn & (rng.random(len(tails)) < 0.5)
        tails, heads = np.where(is_turned, heads, tails), np.where(is_turned, tails, heads)
        new_heads = heads[self.partners]
        keys = _pair_numbers(np.tile(tails, 2), np.concatenate([heads, new_heads]), self.node_count)
        is_free = _is_unique(keys).reshape(2, -1).all(axis=0) & (tails != new_heads)
        is_free &= is_free[self.partners]
        ends = np.column_stack([tails, np.where(is_free, new_heads, heads)])
        return replace(self, ends=ends), int(is_free.sum())


def _edges_of(graph: IndexedGraph, ends: Ints, kinds: Ints | None = None) -> _Edges:
    """One for each pair of nodes."""
    kinds = np.zeros(len(ends), np.intp) if kinds is None else kinds
    is_mutual = ~_is_unique(_pair_numbers(ends[:, 0], ends[:, 1], len(graph)))
    is_first = ~is_mutual | (ends[:, 0] < ends[:, 1])
    kinds = 2 * kinds + is_mutual
    is_mutual |= not graph.directed
    if graph.sides is not None:
        is_turned = is_mutual & graph.sides[ends[:, 0]]
        ends = np.where(is_turned[:, None], ends[:, ::-1], ends)
        kinds = 2 * kinds + graph.sides[ends[:, 0]]
    order = np.flatnonzero(is_first)[np.argsort(kinds[is_first], kind="stable")]
    kinds = kinds[order]
    firsts, stops = (np.searchsorted(kinds, kinds, side) for side in ("left", "right"))
    partners = np.minimum(firsts + ((np.arange(len(kinds)) - firsts) ^ 1), stops - 1)
    may_turn = is_mutual[order] & (graph.sides is None)
    return _Edges(ends[order], kinds, partners, is_mutual[order], may_turn, len(graph))


def _pair_numbers(tails: Ints, heads: Ints, node_count: int) -> Ints:
    """The same for both directions."""
    return np.asarray(np.minimum(tails, heads) * node_count + np.maximum(tails, heads))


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
