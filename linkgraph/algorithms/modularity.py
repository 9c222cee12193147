"""Modularity, directed after Leicht and Newman (2008), and Louvain's moves that raise it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.weights import as_strengths
from linkgraph.graph import Floats, IndexedGraph, Ints
from linkgraph.processes.clock import Clock

_LEAST_GAIN_OF_A_MOVE = 1e-12
_LEAST_GAIN_OF_A_ROUND = 1e-5


def modularity(graph: IndexedGraph, labels: Ints) -> float | None:
    """On the graph as it is; None unless its weights are a positive sum."""
    if graph.has_negatives or not as_strengths(graph).adjacency.data.any():
        return None
    return modularity_of_ties(graph, labels)


def modularity_of_ties(graph: IndexedGraph, labels: Ints) -> float:
    """Negative weights count for nothing."""
    sources, targets, shares = _shares(graph)
    # Straight from the edges, as a `Modularity` would hold each of them twice.
    leaving, arriving = _totals(graph, labels[sources], labels[targets], shares)
    is_inside = labels[sources] == labels[targets]
    return float(shares[is_inside].sum() - leaving @ arriving)


def _shares(graph: IndexedGraph) -> tuple[Ints, Ints, Floats]:
    """The edges, each with its share of all the strength."""
    sources, targets, weights = as_strengths(graph).edge_arrays()
    shares = weights.clip(0) / (weights.max(initial=0) or 1)
    shares /= shares.sum() or 1
    return sources, targets, shares


def _totals(
    graph: IndexedGraph, sources: Ints, targets: Ints, shares: Floats
) -> tuple[Floats, Floats]:
    """The shares that leave each end, and those that arrive at it."""
    leaving = np.bincount(sources, shares, len(graph)).astype(np.float64)
    arriving = np.bincount(targets, shares, len(graph)).astype(np.float64)
    if not graph.directed:
        leaving = arriving = (leaving + arriving) / 2
    return leaving, arriving


@dataclass(frozen=True)
class Modularity:
    """Each weight is a share of them all. A negative one counts for nothing."""

    ties: csr_array
    """Between two nodes, both directions together."""
    loops: float
    leaving: Floats
    arriving: Floats
    resolution: float

    @classmethod
    def of(cls, graph: IndexedGraph, resolution: float) -> Modularity:
        sources, targets, shares = _shares(graph)
        leaving, arriving = _totals(graph, sources, targets, shares)
        apart = (sources != targets) & (shares > 0)
        one_way = csr_array((shares[apart], (sources[apart], targets[apart])), (len(graph),) * 2)
        ties = (one_way + one_way.T).tocsr()
        return cls(ties, float(shares[~apart].sum()), leaving, arriving, resolution)

    def score(self, labels: Ints) -> float:
        is_inside = labels.repeat(np.diff(self.ties.indptr)) == labels[self.ties.indices]
        expected = np.bincount(labels, self.leaving) @ np.bincount(labels, self.arriving)
        inside = self.loops + self.ties.data[is_inside].sum() / 2
        return float(inside - self.resolution * expected)

    def improved(self, labels: Ints, rng: np.random.Generator, clock: Clock) -> Ints:
        """Move single nodes, and then whole communities, for as long as that gains."""
        while True:
            before = self.score(labels)
            labels = self._connected(self._moved(labels, rng, clock))
            count = int(labels.max()) + 1
            if count < len(labels):
                of_communities = self._merged(labels, count).improved(np.arange(count), rng, clock)
                labels = of_communities[labels]
            if self.score(labels) - before < _LEAST_GAIN_OF_A_ROUND:
                return labels

    def _moved(self, labels: Ints, rng: np.random.Generator, clock: Clock) -> Ints:
        labels = labels.copy()
        while True:
            leaving = np.bincount(labels, self.leaving).astype(float)
            arriving = np.bincount(labels, self.arriving).astype(float)
            restless = rng.permutation(self._restless(labels, leaving, arriving)).tolist()
            gain = 0.0
            for node in clock.watch(restless):
                gain += self._move(node, labels, leaving, arriving)
            if gain < _LEAST_GAIN_OF_A_ROUND:
                return labels

    def _restless(self, labels: Ints, leaving: Floats, arriving: Floats) -> Ints:
        """The nodes that would gain by a move. The last two are the communities' totals."""
        shared = (self.ties @ _members(labels, len(leaving))).tocoo()
        nodes, others = shared.row, shared.col
        is_own = others == labels[nodes]
        expected = self.leaving[nodes] * arriving[others] + self.arriving[nodes] * leaving[others]
        joining = shared.data - self.resolution * expected
        expected_at_home = self.leaving * (arriving[labels] - self.arriving)
        expected_at_home += self.arriving * (leaving[labels] - self.leaving)
        at_home = np.bincount(nodes[is_own], shared.data[is_own], len(labels))
        staying = at_home - self.resolution * expected_at_home
        would_gain = joining > staying[nodes] + _LEAST_GAIN_OF_A_MOVE
        return np.unique(nodes[~is_own & would_gain])

    def _move(self, node: int, labels: Ints, leaving: Floats, arriving: Floats) -> float:
        """Put a node where it gains most, keep the totals true, and return the gain."""
        row = slice(*self.ties.indptr[node : node + 2])
        home = int(labels[node])
        gains = defaultdict(float, {home: 0.0})
        others = labels[self.ties.indices[row]].tolist()
        ties = self.ties.data[row].tolist()
        for other, tie in zip(others, ties, strict=True):
            gains[other] += tie
        own_leaving, own_arriving = self.leaving[node], self.arriving[node]
        leaving[home] -= own_leaving
        arriving[home] -= own_arriving
        for other in gains:
            expected = own_leaving * arriving[other] + own_arriving * leaving[other]
            gains[other] -= self.resolution * expected
        best = max(gains, key=gains.__getitem__)
        labels[node] = best
        leaving[best] += own_leaving
        arriving[best] += own_arriving
        return gains[best] - gains[home]

    def _connected(self, labels: Ints) -> Ints:
        """A community that has come apart is several, which never scores less."""
        pairs = self.ties.tocoo()
        inside = labels[pairs.row] == labels[pairs.col]
        kept = csr_array((pairs.data[inside], (pairs.row[inside], pairs.col[inside])), pairs.shape)
        return np.asarray(connected_components(kept, directed=False)[1])

    def _merged(self, labels: Ints, count: int) -> Modularity:
        """With each community as one node."""
        members = _members(labels, count)
        pairs = (members.T @ self.ties @ members).tocoo()
        apart = pairs.row != pairs.col
        return replace(
            self,
            ties=csr_array((pairs.data[apart], (pairs.row[apart], pairs.col[apart])), pairs.shape),
            loops=self.loops + pairs.data[~apart].sum() / 2,
            leaving=members.T @ self.leaving,
            arriving=members.T @ self.arriving,
        )


def _members(labels: Ints, count: int) -> csr_array:
    """A row for each node, with a 1 in its community's column."""
    starts = np.arange(len(labels) + 1)
    return csr_array((np.ones(len(labels)), labels, starts), (len(labels), count))
