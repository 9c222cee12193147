"""The finer levels of a partition: the parts of communities, and subsections."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.folding import folded
from linkgraph.algorithms.naming import distinct_names
from linkgraph.algorithms.partition import Cluster, Partition
from linkgraph.algorithms.sections import (
    NO_SECTION,
    section_paths,
)
from linkgraph.algorithms.splitting import Splitter
from linkgraph.graph import Ints
from linkgraph.graph.domain import Name, Namer, Path
from linkgraph.processes.clock import Clock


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


class Subsections(Parts):
    """The pages that stand in a section itself are a part that is never listed."""

    def __init__(self, above: Partition, paths: list[Path], depth: int) -> None:
        numbers: dict[Path, int] = {}
        for path in [*(above.graph.sections or {}).values(), ()]:
            numbers.setdefault(path[:depth], len(numbers))
        super().__init__(above, np.array([numbers[path[:depth]] for path in paths]))
        own = [paths[self.members(part)[0]][:depth] for part in range(len(self))]
        self.naming = [Name(path[-1] if path else NO_SECTION) for path in own]
        self._listed: defaultdict[int, list[int]] = defaultdict(list)
        for part in sorted(range(len(self)), key=lambda part: numbers[own[part]]):
            if len(own[part]) == depth:
                self._listed[int(self.parents[part])].append(part)

    def of(self, parent: int) -> list[int]:
        """In the site's own order."""
        return self._listed[parent]


def levels_below(
    partition: Partition, most: int | None = None, seed: int = 0, clock: Clock | None = None
) -> list[Parts]:
    """All that there are, or the first few. Only sections and communities have any."""
    levels: list[Parts] = []
    if partition.by == "sections":
        paths = section_paths(partition.graph)
        for depth in range(2, max(map(len, paths), default=0) + 1)[:most]:
            levels.append(Subsections(levels[-1] if levels else partition, paths, depth))
    elif partition.by == "communities" and partition.is_real and most != 0:
        folding = folded(partition.graph)
        splitter = Splitter(folding.graph, seed, clock or Clock())
        for found in islice(splitter.levels(partition.labels[folding.kept]), most):
            levels.append(Parts(levels[-1] if levels else partition, found[folding.positions]))
    return levels


def with_parts(partition: Partition, below: list[Parts], number: int) -> Cluster:
    cluster = partition.cluster(number)
    if not below:
        return cluster
    level, *deeper = below
    return replace(cluster, parts=[with_parts(level, deeper, part) for part in level.of(number)])
