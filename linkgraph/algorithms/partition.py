"""Dividing a graph into clusters, and what there is to say about each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.communities import community_labels, modularity
from linkgraph.algorithms.names import cluster_names
from linkgraph.algorithms.navigation import menu_nodes, ties_within
from linkgraph.algorithms.redirects import Folding, folded
from linkgraph.algorithms.search import Clock
from linkgraph.errors import InputError
from linkgraph.indexed import IndexedGraph, Ints, Node

METHODS = ("components", "strong", "communities", "folder")
_KEY_NODES = 5
_NEIGHBOURS = 3


@dataclass(frozen=True)
class Cluster:
    """One cluster. Iterating over it gives its members."""

    name: str
    members: list[Node]
    key_nodes: list[Node]
    """The members that are best connected within the cluster, best first."""
    neighbours: dict[str, int]
    """The clusters that it shares most edges with, by name. Links to a menu do not count."""

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Node]:
        return iter(self.members)


class Partition:
    """Clusters as arrays, numbered from 0 for the largest."""

    def __init__(
        self,
        graph: IndexedGraph,
        by: str,
        resolution: float | None = None,
        seed: int = 0,
        clock: Clock | None = None,
    ) -> None:
        if by not in METHODS:
            raise InputError(f"cannot cluster by {by!r}; choose one of: {' '.join(METHODS)}")
        if resolution is not None and by != "communities":
            raise InputError("--resolution applies to communities; add --by communities")
        self.graph, self.by, self.resolution = graph, by, resolution
        if not graph.nodes:
            found = np.zeros(0, np.intp)
        elif by == "communities":
            folding = folded(graph)
            found, self.resolution = community_labels(folding.graph, resolution, seed, clock)
            found = found[folding.positions]
        elif by == "folder":
            found = np.unique(self._folders, return_inverse=True)[1]
        else:
            connection = "strong" if by == "strong" else "weak"
            found = connected_components(graph.adjacency, connection=connection)[1]

        self._number(found)

    @classmethod
    def given(cls, graph: IndexedGraph, groups: Sequence[str], by: str = "groups") -> Partition:
        """The clusters that `groups` names, with an entry for each node."""
        numbers: dict[str, int] = {}
        found = np.array([numbers.setdefault(group, len(numbers)) for group in groups])
        partition = cls.__new__(cls)
        partition.graph, partition.by, partition.resolution = graph, by, None
        partition._number(found)
        partition.names = [groups[partition.members(n)[0]] for n in range(len(partition))]
        return partition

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

    def without_stubs(self, folding: Folding) -> Partition:
        """The same clusters, under the same names, in the folded graph."""
        groups = [self.names[number] for number in self.labels[folding.kept].tolist()]
        smaller = Partition.given(folding.graph, groups, self.by)
        smaller.resolution = self.resolution
        return smaller

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def nouns(self) -> tuple[str, str]:
        """What a reader calls one of these clusters, and several."""
        return {
            "components": ("component", "components"),
            "strong": ("strong component", "strong components"),
            "communities": ("community", "communities"),
            "folder": ("folder", "folders"),
            "groups": ("group", "groups"),
        }[self.by]

    @property
    def is_named_by_members(self) -> bool:
        """Whether each name is only that of one of the cluster's nodes."""
        return not self.graph.is_site and self.by not in ("folder", "groups")

    @property
    def captions(self) -> list[str]:
        """Names that no reader takes for a node's."""
        if not self.is_named_by_members:
            return self.names
        named = zip(self.names, self.sizes.tolist(), strict=True)
        return [f"{name} +{size - 1:,}" if size > 1 else name for name, size in named]

    @property
    def is_one_lump(self) -> bool:
        """Whether one component holds nearly all of a graph large enough to have communities."""
        count = len(self.graph)
        return self.by in ("components", "strong") and count >= 20 and self.sizes[0] >= 0.8 * count

    def members(self, number: int) -> Ints:
        """In the order of their names."""
        return self._by_name[self._starts[number] : self._starts[number + 1]]

    def leaders(self, number: int) -> Ints:
        """The members, from the best connected within the cluster to the worst."""
        return self._by_ties[self._starts[number] : self._starts[number + 1]]

    @cached_property
    def names(self) -> list[str]:
        """A distinct name for each cluster."""
        if self.by == "folder":
            return [self._folders[self.members(number)[0]] for number in range(len(self))]
        return cluster_names(self.graph, map(self.leaders, range(len(self))))

    @cached_property
    def modularity(self) -> float | None:
        return modularity(self.graph, self.labels)

    @cached_property
    def links(self) -> csr_array:
        """How many edges run from each cluster to each other one, leaving out the menu's."""
        graph = self.graph
        sources, targets, _ = graph.edge_arrays()
        labels = self.labels
        keep = labels[sources] != labels[targets]
        if graph.directed:
            keep &= ~menu_nodes(graph)[targets]
        ends = labels[sources[keep]], labels[targets[keep]]
        return csr_array((np.ones(keep.sum(), np.int64), ends), (len(self), len(self)))

    def cluster(self, number: int) -> Cluster:
        nodes, shared = self.graph.nodes, self._shared_links
        row = slice(*shared.indptr[number : number + 2])
        pairs = zip((-shared.data[row]).tolist(), shared.indices[row].tolist(), strict=True)
        return Cluster(
            self.names[number],
            [nodes[position] for position in self.members(number).tolist()],
            [nodes[position] for position in self.leaders(number)[:_KEY_NODES].tolist()],
            {self.names[other]: -count for count, other in sorted(pairs)[:_NEIGHBOURS]},
        )

    @cached_property
    def _shared_links(self) -> csr_array:
        return (self.links + self.links.T).tocsr()

    @cached_property
    def _folders(self) -> list[str]:
        folders = [_top_folder(name) for name in self.graph.names]
        sizes = Counter(folders)
        for position, name in enumerate(self.graph.names):
            # Generators give each page a folder of its own, as about/index.html.
            is_its_index = name.removeprefix(folders[position]) in ("", "index.html", "index.htm")
            if is_its_index and sizes[folders[position]] == 1:
                folders[position] = _folder_above(folders[position])
        return folders

    @cached_property
    def _by_name(self) -> Ints:
        order = self.graph.name_order
        return order[np.argsort(self.labels[order], kind="stable")]

    @cached_property
    def _by_ties(self) -> Ints:
        strength = ties_within(self.graph, self.labels).round(9)
        order = self.graph.name_order
        return order[np.lexsort((-strength[order], self.labels[order]))]


def _top_folder(name: str) -> str:
    """
    >>> [_top_folder(name) for name in ("a/b/c.html", "c.html?p=1/2", "https://x.org/a/b")]
    ['a/', '/', 'https://x.org/a/']
    """
    parts = name.partition("?")[0].split("/")
    depth = 4 if "://" in name.partition("?")[0] else 1
    return "/".join(parts[:-1][:depth]) + "/"


def _folder_above(folder: str) -> str:
    """
    >>> [_folder_above(folder) for folder in ("a/", "https://x.org/a/", "https://x.org/")]
    ['/', 'https://x.org/', 'https://x.org/']
    """
    above = folder.removesuffix("/").rpartition("/")[0] + "/"
    return folder if above.endswith("://") else above
