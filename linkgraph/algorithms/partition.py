"""Dividing a graph into clusters, and what there is to say of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, triu
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.columns import COMPUTED, column_named
from linkgraph.algorithms.communities import find_communities
from linkgraph.algorithms.community_chance import CommunityTest
from linkgraph.algorithms.folders import top_folders
from linkgraph.algorithms.folding import Folding, folded
from linkgraph.algorithms.modularity import modularity
from linkgraph.algorithms.naming import NodeNamer, distinct_names
from linkgraph.algorithms.sections import (
    NO_SECTION,
    section_paths,
    standing_in_sections,
    why_no_sections,
)
from linkgraph.algorithms.ties import (
    menu_nodes,
    ties_within,
)
from linkgraph.algorithms.variables import group_names
from linkgraph.algorithms.weights import as_strengths
from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph, Ints, Mask, Node
from linkgraph.graph.domain import Name, Namer
from linkgraph.messages import log, option
from linkgraph.processes.clock import Clock
from linkgraph.text import counted

METHODS = ("components", "strong", "sections", "communities", "folder", "duplicates")
BY_SECTIONS = f"{COMPUTED}sections"
"""The site's own, even if its pages have an attribute of that name."""
_KEYWORDS = ("components", "strong", "communities", "folder")
"""No attribute of the same name displaces these."""
_KEY_NODES = 5
_NEIGHBOURS = 3
_FEWEST_IN_A_LUMP = 20
_SHARE_OF_A_LUMP = 0.8
_NOUNS = {
    "components": ("component", "components"),
    "strong": ("strong component", "strong components"),
    "communities": ("community", "communities"),
    "sections": ("section", "sections"),
    "folder": ("folder", "folders"),
    "duplicates": ("set of duplicates", "sets of duplicates"),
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
    """A community's, largest first, or a section's subsections. Their neighbours are each other."""

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Node]:
        return iter(self.members)


class Partition:
    """Clusters as arrays, numbered from 0 for the largest."""

    single_count = 0
    """How many of the last clusters are no group: a node alone, or those in no section."""
    attribute: str | None = None
    """The attribute whose values the groups are, if they are."""
    test: CommunityTest | None = None
    """Of communities, against chance."""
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
        *,
        in_own_order: bool = False,
        permutations: int | None = None,
    ) -> None:
        if by == "section" and by not in graph.node_data:
            by = "sections"  # Its column has the singular.
        by, is_attribute = (by, False) if by in _KEYWORDS else column_named(graph, by, METHODS)
        if by == "sections" and not is_attribute and not graph.sections:
            log.info("%s, so these are its communities", why_no_sections(graph))
            by = "communities"
        if resolution is not None and by != "communities":
            raise InputError(
                f"{option('resolution')} applies to communities; add {option('by', 'communities')}"
            )
        self.graph = graph
        self.by = by
        self.resolution = resolution
        if not graph.nodes:
            self._number(np.zeros(0, np.intp))
        elif is_attribute and by not in _KEYWORDS:
            self.by = "groups"
            self.attribute = by
            self._name(group_names(graph, by))
        elif by == "communities":
            self._find_communities(resolution, seed, clock, permutations)
        elif by == "sections":
            self._take_sections(in_own_order=in_own_order)
        elif by == "duplicates":
            self._find_duplicates()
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
        partition.single_count = (
            int((partition.sizes == 1).sum()) if by in ("communities", "duplicates") else 0
        )
        return partition

    def _find_communities(
        self, resolution: float | None, seed: int, clock: Clock | None, permutations: int | None
    ) -> None:
        folding = folded(self.graph)
        found = find_communities(folding.graph, resolution, seed, clock)
        self.resolution = found.resolution
        self.test = CommunityTest(found.searched, resolution or 1.0, seed, permutations)
        self.is_undivided = self.graph.domain.stays_whole and not resolution and not self.is_real
        labels = found.labels
        if self.is_undivided:
            labels = connected_components(folding.graph.adjacency, connection="weak")[1]
        is_alone = np.bincount(labels)[labels] == 1  # Its aliases are no company.
        self.single_count = int(is_alone.sum())
        self._number(labels[folding.positions], is_alone[folding.positions])
        if folding.alias_count:
            twin = copy(self)
            twin.graph = folding.graph
            twin._number(labels)
            self.twin = twin, folding

    def _take_sections(self, *, in_own_order: bool) -> None:
        stated = self.graph.sections or {}
        sizes = Counter(path[0] for path in stated.values())
        several = [name for name in sizes if sizes[name] > 1]
        alone = [name for name in sizes if sizes[name] == 1]
        ranks = {name: rank for rank, name in enumerate([*several, *alone], 1)}
        if not in_own_order:
            ranks |= dict.fromkeys(several, 0)
        groups = [path[0] if path else NO_SECTION for path in section_paths(self.graph)]
        self._name(groups, np.array([ranks.get(name, len(ranks) + 1) for name in groups]))
        self.single_count = len(self) - len(several)

    def _find_duplicates(self) -> None:
        labels = self.graph.domain.duplicates(self.graph)
        if labels is None:
            raise InputError(
                "duplicates are found from the text of pages, and this graph has none; "
                "give the site's folder, or export it again to JSON"
            )
        self._number(labels)
        self.single_count = int((self.sizes == 1).sum())
        self.naming = [Name(self.graph.names[self.members(one)[0]]) for one in range(len(self))]

    def in_own_order(self) -> Partition:
        """Sections are then numbered as the site has them, and not by size."""
        if self.by != "sections":
            return self
        return Partition(self.graph, BY_SECTIONS, in_own_order=True)

    def _name(self, groups: Sequence[str], ranks: Ints | None = None) -> None:
        numbers: dict[str, int] = {}
        self._number(np.array([numbers.setdefault(one, len(numbers)) for one in groups]), ranks)
        self.naming = [Name(groups[self.members(number)[0]]) for number in range(len(self))]

    def _number(self, found: Ints, ranks: Ints | Mask | None = None) -> None:
        """`ranks` has one for each node. It comes before the size of its cluster."""
        # Equal sizes go by their first name, so that the input's order does not show.
        order = self.graph.name_order
        _, first, found_sizes = np.unique(found[order], return_index=True, return_counts=True)
        keys = (
            [first, -found_sizes] if ranks is None else [first, -found_sizes, ranks[order[first]]]
        )
        ranking = np.lexsort(keys)
        self.sizes: Ints = found_sizes[ranking]
        numbers = np.argsort(ranking).astype(np.int32)
        self.labels: Ints = numbers[np.unique(found, return_inverse=True)[1]]
        self._starts = np.r_[0, np.cumsum(self.sizes)].tolist()

    def without_aliases(self, folding: Folding) -> Partition:
        """The same clusters, under the same names, in the folded graph."""
        if self.by == "sections":
            return Partition(folding.graph, BY_SECTIONS)
        groups = [self.names[number] for number in self.labels[folding.kept].tolist()]
        smaller = Partition.given(folding.graph, groups, self.by)
        smaller.resolution = self.resolution
        smaller.attribute = self.attribute
        smaller.test = self.test
        smaller.is_undivided = self.is_undivided
        return smaller

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def is_real(self) -> bool:
        """False if chance would give communities as clear."""
        return self.test is None or self.test.is_passed()

    @property
    def nouns(self) -> tuple[str, str]:
        """What a reader calls one of these clusters, and several."""
        return _NOUNS[self.by]

    @property
    def group_count(self) -> int:
        return len(self) - self.single_count

    @property
    def several_count(self) -> int:
        """How many of the first clusters are groups of several nodes."""
        return int((self.sizes[: self.group_count] > 1).sum())

    @property
    def has_unplaced(self) -> bool:
        """Whether the last cluster is the pages in no section."""
        return self.by == "sections" and self.names[-1:] == [NO_SECTION]

    @property
    def tally(self) -> str:
        """Such as "8 communities and 267 single nodes"."""
        if self.attribute is not None:
            return f"{counted(len(self), *self.nouns)} by {self.attribute}"
        return self._counted(0, self.group_count, self.nouns)

    def rest(self, shown: int, adjective: str) -> str:
        """The clusters after the first few, as "3 smaller communities and 2 single nodes"."""
        one, many = self.nouns
        nouns = f"{adjective} {one}", f"{adjective} {many}"
        return self._counted(shown, max(shown, self.several_count), nouns)

    def _counted(self, start: int, end: int, nouns: tuple[str, str]) -> str:
        """The groups are the clusters from `start` up to `end`."""
        node = self.graph.nouns[0]
        others, noun = len(self) - end, f"single {node}"
        if self.by == "sections":
            others, noun = int(self.sizes[end:].sum()), f"other {node}"
        if end > start and others:
            return f"{counted(end - start, *nouns)} and {counted(others, noun)}"
        return counted(others, noun) if others else counted(end - start, *nouns)

    @property
    def is_named_by_members(self) -> bool:
        """Whether the names of most nodes' clusters only list some of their members."""
        lists_members = [name.listed > 0 for name in self.naming]
        return bool(self.sizes[lists_members].sum() > len(self.graph) / 2)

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
    def holds_nearly_all(self) -> bool:
        """Whether its first cluster does."""
        return len(self) > 0 and bool(self.sizes[0] >= _SHARE_OF_A_LUMP * len(self.graph))

    @property
    def is_one_lump(self) -> bool:
        """Whether one component holds nearly all of a graph large enough to have communities."""
        is_large = len(self.graph) >= _FEWEST_IN_A_LUMP
        return self.by in ("components", "strong") and is_large and self.holds_nearly_all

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
        graph, of_communities = self.graph, self.by == "communities"
        own = graph.domain.namer(graph, of_communities=of_communities)
        return own or NodeNamer(graph, of_communities=of_communities)

    @cached_property
    def modularity(self) -> float | None:
        return modularity(self.graph, self.labels)

    @cached_property
    def content_modularity(self) -> float | None:
        """That of the edges that the communities follow, if those are not all the edges."""
        graph = self.graph
        followed = graph.domain.telling_edges(graph) if self.by == "communities" else graph
        return None if followed is graph else modularity(followed, self.labels)

    @property
    def content(self) -> IndexedGraph | None:
        """The graph without its navigation, if that is what `links` and `flows` are of."""
        return self.graph.content if self.by in ("sections", "communities") else None

    @cached_property
    def flows(self) -> csr_array:
        """The strength of the edges from each cluster to each, itself too."""
        return self._summed(as_strengths(self._folding.graph).adjacency)

    @cached_property
    def links(self) -> csr_array:
        """How many edges run from each cluster to each."""
        return self._summed(self._folding.graph.pattern).astype(np.int64)

    @cached_property
    def _folding(self) -> Folding:
        """An edge to an alias counts as one to its target, as in a picture."""
        return folded(self.graph if self.content is None else self.content)

    def _summed(self, edges: csr_array) -> csr_array:
        graph, kept = self._folding.graph, self._folding.kept
        if self.content is None:
            sends, receives = np.ones(len(graph), bool), ~menu_nodes(graph)
        else:
            sends = receives = ~self.graph.is_listing[kept]

        def membership(counts: Mask) -> csr_array:
            cells = np.flatnonzero(counts), self.labels[kept[counts]]
            return csr_array((np.ones(counts.sum(), np.int32), cells), (len(graph), len(self)))

        each_once = edges if graph.directed else triu(edges, format="csr")
        return (membership(sends).T @ (each_once @ membership(receives))).tocsr()

    def nearest(self, number: int) -> int | None:
        """The group with which a cluster shares most `flows`."""
        shared = (self.flows[[number]] + self.flows[:, [number]].T).toarray()[0]
        shared[number] = 0
        other = int(shared[: self.group_count].argmax())
        return other if shared[other] > 0 else None

    def inside(self, number: int) -> float | None:
        """The share of a cluster's `flows` that stays in it; None if that is no share."""
        own, flows = float(self.flows[number, number]), self.flows
        total = sum(flows[[number]].data.tolist())
        if not self.graph.directed:
            total += sum(flows[:, [number]].data.tolist()) - own
        return own / total if 0 < total < np.inf and not self.graph.has_negatives else None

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
        most_first = sorted(counts.keys() - {number}, key=lambda other: (-counts[other], other))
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
        if self.by == "sections":
            strength = standing_in_sections(self.graph, self.labels)
        else:
            strength = ties_within(self.graph, self.labels).round(9)
        order = self.graph.name_order
        return order[np.lexsort((-strength[order], self.labels[order]))]
