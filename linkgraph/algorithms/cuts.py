"""Cut vertices, bridges and bipartiteness, all from one spanning forest.

The method of Tarjan and Vishkin (1985) needs no depth-first search, so the work on edges
stays in arrays.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.wave import spread
from linkgraph.graph import Ints, Mask


class Forest:
    """The trees of waves over an undirected graph with no loops, one in each component."""

    def __init__(self, simple: csr_array, components: Ints) -> None:
        # One more node, above a root in each component, lets a single wave cover them all.
        top = simple.shape[0]
        self._top = top
        roots = np.unique(components, return_index=True)[1]
        indices = np.r_[simple.indices, roots].astype(np.int32)
        starts = np.r_[simple.indptr, len(indices)].astype(np.int32)
        with_top = csr_array((np.ones(len(indices)), indices, starts), (top + 1, top + 1))
        self._wave = spread(with_top, top)
        parents = self._wave.parents[:top]
        self._parents = parents
        self._children = np.flatnonzero(parents != top)
        sources = np.repeat(np.arange(top, dtype=np.int32), np.diff(simple.indptr))
        across = (parents[sources] != simple.indices) & (parents[simple.indices] != sources)
        self._across = sources[across], simple.indices[across]

    @property
    def is_bipartite(self) -> bool:
        sources, targets = self._across
        return bool((self._wave.steps[sources] != self._wave.steps[targets]).all())

    def bridges(self) -> list[tuple[int, int]]:
        children = self._children[~self._escapes(self._children, self._children)]
        ends = np.sort([children, self._parents[children]], axis=0)
        return sorted(zip(*ends.tolist(), strict=True))

    def cut_vertices(self) -> Ints:
        # A tree edge goes by the name of its lower end. Edges on a common cycle are joined.
        children = self._children
        parents = self._parents[self._children]
        joined = self._escapes(children, parents)
        sources = np.r_[self._across[0], children[joined]]
        targets = np.r_[self._across[1], parents[joined]]
        cycles = csr_array((np.ones(len(sources), bool), (sources, targets)), (self._top,) * 2)
        blocks = connected_components(cycles, directed=False)[1]
        # A node cuts if its edges lie in two blocks. A root has no edge above, so one below serves.
        compared = blocks.copy()
        below_root = self._parents[parents] == self._top
        compared[parents[below_root]] = blocks[children[below_root]]
        return np.unique(parents[blocks[children] != compared[parents]])

    def _escapes(self, nodes: Ints, trees: Ints) -> Mask:
        """Whether an edge across the forest leads from below each node out of each subtree."""
        first, sizes, lowest, highest = self._spans
        return (lowest[nodes] < first[trees]) | (highest[nodes] >= (first + sizes)[trees])

    @cached_property
    def _spans(self) -> tuple[Ints, Ints, Ints, Ints]:
        """Each subtree's first number in preorder, its size, and the extremes that it touches."""
        order = self._wave.order[1:].tolist()
        parents = self._parents.tolist()
        sizes = [1] * (self._top + 1)
        for node in reversed(order):
            sizes[parents[node]] += sizes[node]
        first, free = [0] * len(sizes), [1] * len(sizes)
        for node in order:
            first[node] = free[parents[node]]
            free[node] = first[node] + 1
            free[parents[node]] += sizes[node]

        numbers = np.array(first)
        (sources, targets) = self._across
        low, high = numbers.copy(), numbers.copy()
        np.minimum.at(low, sources, numbers[targets])
        np.maximum.at(high, sources, numbers[targets])
        lowest, highest = low.tolist(), high.tolist()
        for node in reversed(order):
            parent = parents[node]
            lowest[parent] = min(lowest[parent], lowest[node])
            highest[parent] = max(highest[parent], highest[node])
        return numbers, np.array(sizes), np.array(lowest), np.array(highest)
