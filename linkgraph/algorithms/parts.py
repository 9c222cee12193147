"""The parts of communities, and the parts of those, for as long as there is structure inside."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.clock import Clock
from linkgraph.algorithms.communities import Splitter
from linkgraph.algorithms.folding import folded
from linkgraph.algorithms.naming import distinct_names
from linkgraph.algorithms.partition import Cluster, Partition
from linkgraph.indexed import Ints
from linkgraph.indexed.domain import Name, Namer


class Parts(Partition):
    """The next finer level. A cluster that stays whole is its own only part."""

    def __init__(self, above: Partition, found: Ints) -> None:
        self.graph = above.graph
        self.by = above.by
        self.resolution = None
        self.above = above
        self._number(found)
        self.parents: Ints = np.empty(len(self), np.intp)
        self.parents[self.labels] = above.labels
        self._by_parent = np.argsort(self.parents, kind="stable")
        self._firsts = np.r_[0, np.cumsum(np.bincount(self.parents))].tolist()
        if above.twin is not None:
            twin_above, folding = above.twin
            self.twin = Parts(twin_above, found[folding.kept]), folding

    def of(self, parent: int) -> list[int]:
        """The parts of a cluster of the level above, largest first. Empty if it stays whole."""
        numbers: list[int] = self._by_parent[slice(*self._firsts[parent : parent + 2])].tolist()
        return numbers if len(numbers) > 1 else []

    @property
    def divided(self) -> list[int]:
        """The parts that are not a whole cluster of the level above, largest first."""
        return sorted(part for parent in range(len(self.above)) for part in self.of(parent))

    @cached_property
    def namer(self) -> Namer:
        return self.above.namer

    def _own_naming(self) -> list[Name]:
        above = self.above
        naming = [above.naming[parent] for parent in self.parents.tolist()]
        for parent in np.flatnonzero(np.diff(self._firsts) > 1).tolist():
            numbers, among = self.of(parent), above.members(parent)
            clusters = map(self.leaders, numbers)
            taken = [above.names[parent]]
            found = distinct_names(self.graph, self.namer, clusters, among, taken)
            for number, name in zip(numbers, found, strict=True):
                naming[number] = name
        return naming

    @cached_property
    def links(self) -> csr_array:
        """Only between the parts of one cluster, as only their names are distinct."""
        every = super().links.tocoo()
        kept = self.parents[every.row] == self.parents[every.col]
        return csr_array((every.data[kept], (every.row[kept], every.col[kept])), every.shape)


def levels_below(
    partition: Partition, most: int | None = None, seed: int = 0, clock: Clock | None = None
) -> list[Parts]:
    """All that there are, or the first few. Only communities have any."""
    if partition.by != "communities" or not partition.is_real or most == 0:
        return []
    folding = folded(partition.graph)
    splitter = Splitter(folding.graph, seed, clock or Clock())
    levels: list[Parts] = []
    for found in splitter.levels(partition.labels[folding.kept]):
        above = levels[-1] if levels else partition
        levels.append(Parts(above, found[folding.positions]))
        if len(levels) == most:
            break
    return levels


def with_parts(partition: Partition, below: list[Parts], number: int) -> Cluster:
    cluster = partition.cluster(number)
    if not below:
        return cluster
    level, *deeper = below
    return replace(cluster, parts=[with_parts(level, deeper, part) for part in level.of(number)])
