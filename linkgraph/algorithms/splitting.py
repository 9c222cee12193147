"""Dividing each community again, for as long as there is structure inside."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.chance import generator
from linkgraph.algorithms.communities import leiden, ties_to_follow, to_search, without_pairs
from linkgraph.algorithms.cross_tables import adjusted_rand_index, cross_table
from linkgraph.algorithms.modularity import modularity_of_ties
from linkgraph.algorithms.rewiring import Rewiring
from linkgraph.graph import IndexedGraph, Ints
from linkgraph.processes.clock import Clock

_FEWEST_WITH_PARTS = 12
_LEAST_MODULARITY = 0.12
_AGREEING = 0.3
_MARGIN = 0.05
# The larger a graph is, the more alike are its random ones.
_EDGES_IN_ALL_SAMPLES = 1000
_MOST_SAMPLES = 5


class Splitter:
    """Divides each group as if it were a graph of its own."""

    def __init__(self, graph: IndexedGraph, seed: int, clock: Clock) -> None:
        searched, self._order = to_search(graph)
        self._tied = ties_to_follow(searched)
        self._has_menu = graph.has_menu
        expected = graph.domain.expected_groups(graph)
        self._expected = (
            np.zeros(len(graph), np.intp) if expected is None else expected[self._order]
        )
        self._seed = seed
        self._clock = clock

    def levels(self, labels: Ints) -> Iterator[Ints]:
        """Ever finer labels, until no group has structure inside."""
        labels = labels[self._order].astype(np.intp)
        unused = int(labels.max(initial=0)) + 1
        groups = _large_groups(np.arange(len(labels)), labels)
        while found := self._clock.wait_for(partial(self._divided, groups)):
            groups = []
            for members, parts in found:
                labels[members] = unused + parts
                unused += int(parts.max()) + 1
                groups += _large_groups(members, parts)
            yield labels[np.argsort(self._order)]

    def _divided(self, groups: list[Ints]) -> list[tuple[Ints, Ints]]:
        """Those that have parts, each with its members' labels."""
        found = []
        for members in self._clock.watch(groups, every=1):
            group = IndexedGraph(range(len(members)), self._tied[members][:, members], False)
            parts = self._parts(group.adjacency)
            reached = modularity_of_ties(group, parts)
            if reached < _LEAST_MODULARITY:
                continue
            # Among a few dozen nodes, chance can match a true division's modularity. It cannot
            # also find the groups that were expected.
            agreement = adjusted_rand_index(cross_table(parts, self._expected[members]))
            if agreement >= _AGREEING or self._beats_chance(group, reached):
                found.append((members, parts))
        return found

    def _parts(self, tied: csr_array) -> Ints:
        return without_pairs(tied, leiden(tied, 1.0, self._seed, is_quick=True))

    def _beats_chance(self, group: IndexedGraph, reached: float) -> bool:
        """By a margin, as many groups are tried, and each with few samples."""
        rng = generator(self._seed)
        # A site's ties are of a few kinds. With those kept apart, a chain of pages stays a chain.
        kinds = np.log2(group.edge_arrays()[2]).round().astype(np.intp) if self._has_menu else None
        rewiring = Rewiring(group, rng, kinds)
        count = np.clip(_EDGES_IN_ALL_SAMPLES // group.edge_count, 1, _MOST_SAMPLES)
        samples = (rewiring.sample(rng) for _ in range(count))
        return all(
            modularity_of_ties(sample, self._parts(sample.adjacency)) + _MARGIN <= reached
            for sample in samples
        )


def _large_groups(members: Ints, labels: Ints) -> list[Ints]:
    is_large = np.bincount(labels)[labels] >= _FEWEST_WITH_PARTS
    members, labels = members[is_large], labels[is_large]
    order = np.argsort(labels, kind="stable")
    starts = np.flatnonzero(np.diff(labels[order])) + 1
    return np.split(members[order], starts) if len(members) else []
