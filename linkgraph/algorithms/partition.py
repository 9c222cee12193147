"""Dividing a graph into clusters, and communities into parts, and what there is to say of each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.columns import column_named
from linkgraph.algorithms.communities import Splitter, find_communities
from linkgraph.algorithms.folders import top_folders
from linkgraph.algorithms.folding import Folding, folded
from linkgraph.algorithms.modularity import modularity
from linkgraph.algorithms.naming import NodeNamer, distinct_names
from linkgraph.algorithms.ties import (
    menu_nodes,
    ties_within,
)
from linkgraph.algorithms.variables import group_names
from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph, Ints, Node
from linkgraph.graph.domain import Name, Namer
from linkgraph.messages import option
from linkgraph.processes.clock import Clock
from linkgraph.text import counted

METHODS = ("components", "strong", "communities", "folder")
_KEY_NODES = 5
_NEIGHBOURS = 3
_FEWEST_IN_A_LUMP = 20
_SHARE_OF_A_LUMP = 0.8
_NOUNS = {
    "components": ("component", "components"),
    "strong": ("strong component", "strong components"),
    "communities": ("community", "communities"),
    "folder": ("folder", "folders"),
    "groups": ("group", "groups"),
}


@dataclass(frozen=True)
class Cluster:
    """One cluster. Iterating over it gives its members."""

    name: str
    members: list[Node]
    key_nodes: list[Node]
    """The members that are best connected within the cluster, best first."""
    neighbours: dict[str, int]
    """The clusters that it shares most edges with, by name. Links to a menu do not count."""
    parts: list[Cluster] = field(default_factory=list)
    """Of a community that has structure inside, largest first. Their neighbours are each other."""

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Node]:
        return iter(self.members)


class Partition:
    """Clusters as arrays, numbered from 0 for the largest."""

    attribute: str | None = None
    """The attribute whose values the groups are, if they are."""
    is_real = True
    """False if chance would give communities as clear."""
    is_undivided = False
    """Whether its components stand in for its communities, as it has no real ones."""
    twin: tuple[Partition, Folding] | None = None
    """The same communities without the aliases. They give the names, as in a picture."""

    def __init__(
        self,
        graph: IndexedGraph,
        by: str,
        resolution: float | None = None,
        seed: int = 0,
        clock: Clock | None = None,
    ) -> None:
        if by not in METHODS:
            by = column_named(graph, by, METHODS).name
        if resolution is not None and by != "communities":
            raise InputError(
                f"{option('resolution')} applies to communities; add {option('by', 'communities')}"
            )
        self.graph = graph
        self.by = by
        self.resolution = resolution
        if not graph.nodes:
            self._number(np.zeros(0, np.intp))
        elif by not in METHODS:
            self.by = "groups"
            self.attribute = by
            self._name(group_names(graph, by))
        elif by == "communities":
            self._find_communities(resolution, seed, clock)
        elif by == "folder":
            self._name(top_folders(graph.names))
        else:
            connection = "strong" if by == "strong" else "weak"
            self._number(connected_components(graph.adjacency, connection=connection)[1])

    @classmethod
    def given(cls, graph: IndexedGraph, groups: Sequence[str], by: str = "groups") -> Partition:
        """The clusters that `groups` names, with an entry for each node."""
        partition = cls.__new__(cls)
        partition.graph = graph
        partition.by = by
        partition.resolution = None
        partition._name(groups)
        return partition

    def _find_communities(self, resolution: float | None, seed: int, clock: Clock | None) -> None:
        folding = folded(self.graph)
        found = find_communities(folding.graph, resolution, seed, clock)
        self.resolution = found.resolution
        self.is_real = found.is_real
        self.is_undivided = (
            self.graph.domain.stays_whole and not found.is_real and resolution is None
        )
        self._number(found.labels[folding.positions])
        if folding.alias_count:
            twin = copy(self)
            twin.graph = folding.graph
            twin._number(found.labels)
            self.twin = twin, folding

    def _name(self, groups: Sequence[str]) -> None:
        numbers: dict[str, int] = {}
        self._number(np.array([numbers.setdefault(group, len(numbers)) for group in groups]))
        self.naming = [Name(groups[self.members(number)[0]]) for number in range(len(self))]

    def _number(self, found: Ints) -> None:
        # Equal sizes go by their first name, so that the input's order does not show.
        _, first, found_sizes = np.unique(
            found[self.graph.name_order], return_index=True, return_counts=True
        )
        ranking = np.lexsort((first, -found_sizes))
        self.sizes: Ints = found_sizes[ranking]
        numbers = np.argsort(ranking).astype(np.int32)
        self.labels: Ints = numbers[np.unique(found, return_inverse=True)[1]]
        self._starts = np.r_[0, np.cumsum(self.sizes)].tolist()

    def without_aliases(self, folding: Folding) -> Partition:
        """The same clusters, under the same names, in the folded graph."""
        groups = [self.names[number] for number in self.labels[folding.kept].tolist()]
        smaller = Partition.given(folding.graph, groups, self.by)
        smaller.resolution = self.resolution
        smaller.attribute = self.attribute
        smaller.is_real = self.is_real
        smaller.is_undivided = self.is_undivided
        return smaller

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def nouns(self) -> tuple[str, str]:
        """What a reader calls one of these clusters, and several."""
        return _NOUNS[self.by]

    @cached_property
    def single_count(self) -> int:
        """How many of the last clusters are a node that is in no community."""
        return int((self.sizes == 1).sum()) if self.by == "communities" else 0

    @property
    def group_count(self) -> int:
        return len(self) - self.single_count

    @property
    def singles(self) -> list[Node]:
        positions = self._by_name[len(self.graph) - self.single_count :]
        return [self.graph.nodes[position] for position in positions.tolist()]

    @property
    def tally(self) -> str:
        """Such as "8 communities and 267 single nodes"."""
        if self.attribute is not None:
            return f"{counted(len(self), *self.nouns)} by {self.attribute}"
        return self._counted(self.group_count, self.single_count, self.nouns)

    def rest(self, shown: int, adjective: str) -> str:
        """The clusters after the first few, as "3 smaller communities and 2 single nodes"."""
        sizes = self.sizes[shown:]
        singles = int((sizes == 1).sum())
        one, many = self.nouns
        nouns = f"{adjective} {one}", f"{adjective} {many}"
        return self._counted(len(sizes) - singles, singles, nouns)

    def _counted(self, groups: int, singles: int, nouns: tuple[str, str]) -> str:
        of_groups = counted(groups, *nouns)
        of_singles = counted(singles, f"single {self.graph.nouns[0]}")
        if groups and singles:
            return f"{of_groups} and {of_singles}"
        return of_singles if singles else of_groups

    @property
    def is_named_by_members(self) -> bool:
        """Whether the names of most nodes' clusters only list some of their members."""
        is_listing = [name.listed > 0 for name in self.naming]
        return bool(self.sizes[is_listing].sum() > len(self.graph) / 2)

    def unlisted(self, number: int) -> int:
        """How many members a name leaves out that lists some; 0 for any other name."""
        listed = self.naming[number].listed
        return int(self.sizes[number]) - listed if listed else 0

    @cached_property
    def captions(self) -> list[str]:
        """Names that no reader takes for a node's."""
        named = zip(self.names, map(self.unlisted, range(len(self))), strict=True)
        return [f"{name} +{more:,}" if more else name for name, more in named]

    @property
    def is_one_lump(self) -> bool:
        """Whether one component holds nearly all of a graph large enough to have communities."""
        if self.by not in ("components", "strong") or len(self.graph) < _FEWEST_IN_A_LUMP:
            return False
        return bool(self.sizes[0] >= _SHARE_OF_A_LUMP * len(self.graph))

    def members(self, number: int) -> Ints:
        """In the order of their names."""
        return self._by_name[self._starts[number] : self._starts[number + 1]]

    def leaders(self, number: int) -> Ints:
        """The members, from the best connected within the cluster to the worst."""
        return self._by_ties[self._starts[number] : self._starts[number + 1]]

    @cached_property
    def names(self) -> list[str]:
        """A distinct name for each cluster."""
        return [name.text for name in self.naming]

    @cached_property
    def naming(self) -> list[Name]:
        if self.twin is None:
            return self._own_naming()
        twin, folding = self.twin
        numbers = np.empty(len(self), np.intp)
        numbers[self.labels[folding.kept]] = twin.labels
        return [twin.naming[number] for number in numbers.tolist()]

    def _own_naming(self) -> list[Name]:
        return distinct_names(self.graph, self.namer, map(self.leaders, range(len(self))))

    @cached_property
    def namer(self) -> Namer:
        own = self.graph.domain.namer(self.graph)
        return own or NodeNamer(self.graph, of_communities=self.by == "communities")

    @cached_property
    def modularity(self) -> float | None:
        return modularity(self.graph, self.labels)

    @cached_property
    def content_modularity(self) -> float | None:
        """That of the edges that the communities follow, if those are not all the edges."""
        return None if self._followed is self.graph else modularity(self._followed, self.labels)

    @property
    def _followed(self) -> IndexedGraph:
        graph = self.graph
        return graph.domain.telling_edges(graph) if self.by == "communities" else graph

    @cached_property
    def links(self) -> csr_array:
        """How many edges run from each cluster to each other one, leaving out the menu's."""
        graph = self._followed
        sources, targets, _ = graph.edge_arrays()
        labels = self.labels
        keep = labels[sources] != labels[targets]
        if graph.directed:
            keep &= ~menu_nodes(graph)[targets]
        ends = labels[sources[keep]], labels[targets[keep]]
        return csr_array((np.ones(keep.sum(), np.int64), ends), (len(self), len(self)))

    def cluster(self, number: int) -> Cluster:
        nodes = self.graph.nodes
        return Cluster(
            self.names[number],
            [nodes[position] for position in self.members(number).tolist()],
            [nodes[position] for position in self.leaders(number)[:_KEY_NODES].tolist()],
            self._neighbours(number),
        )

    def _neighbours(self, number: int) -> dict[str, int]:
        shared = self._shared_links
        row = slice(*shared.indptr[number : number + 2])
        counts = dict(zip(shared.indices[row].tolist(), shared.data[row].tolist(), strict=True))
        most_first = sorted(counts, key=lambda other: (-counts[other], other))
        return {self.names[other]: counts[other] for other in most_first[:_NEIGHBOURS]}

    @cached_property
    def _shared_links(self) -> csr_array:
        return (self.links + self.links.T).tocsr()

    @cached_property
    def _by_name(self) -> Ints:
        order = self.graph.name_order
        return order[np.argsort(self.labels[order], kind="stable")]

    @cached_property
    def _by_ties(self) -> Ints:
        strength = ties_within(self.graph, self.labels).round(9)
        order = self.graph.name_order
        return order[np.lexsort((-strength[order], self.labels[order]))]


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
