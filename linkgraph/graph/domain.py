"""What the source of a graph knows beyond its nodes, edges and columns."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:
    from linkgraph.graph.indexed import IndexedGraph, Ints, Mask, Node


Path: TypeAlias = tuple[str, ...]
"""The names of a section and of those above it, from the top."""


class Name(NamedTuple):
    """A cluster's name."""

    text: str
    listed: int = 0
    """How many members it lists, if it does nothing else."""


class Namer(Protocol):
    def names(self, leaders: Ints, among: Ints | None) -> Iterable[Name]:
        """One or more for a cluster, the best first. `leaders` are its members, from the best
        connected down. It is named against the rest of `among`, or of the whole graph.
        """


class Domain:
    """These answers suit any graph. A site gives its own, so no algorithm asks what it works on.

    A method is given the graph in hand, which may have been edited, folded or reordered.
    """

    nouns = ("node", "edge")
    step_noun = "step"
    graph_noun = "graph"
    whole_noun = "graph"
    alias_noun = "alias"
    depth_title = "Steps"
    has_menu = False
    stays_whole = False
    """Whether it is left undivided if chance would give communities as clear."""
    own_columns: Collection[str] = ()
    """The attributes that only the source itself gives."""

    @property
    def index_name(self) -> str:
        """The last part of a name that stands for its folder, if there is such a thing."""
        return ""

    @property
    def aliases(self) -> Mapping[Node, Node]:
        """The nodes that only lead on to another, and may be folded into it."""
        return {}

    def start(self, graph: IndexedGraph) -> int:
        """Where a wave starts in a graph that names no start."""
        return 0

    def content(self, graph: IndexedGraph) -> IndexedGraph | None:
        """The graph without the edges that are mere navigation, if it is known which they are."""
        return None

    def telling_edges(self, graph: IndexedGraph) -> IndexedGraph:
        """Those that say which nodes belong together. If all do, it is `graph` itself."""
        return graph

    def listings(self, graph: IndexedGraph) -> Mask | None:
        """The nodes that only list others, and so are in no community."""
        return None

    def sections(self, graph: IndexedGraph) -> Mapping[Node, Path] | None:
        """Its own hierarchy, in its own order: empty if it states none, None if it is not known."""
        return None

    def duplicates(self, graph: IndexedGraph) -> Ints | None:
        """A label for each node, shared by those with nearly one text. None if it has no texts."""
        return None

    def expected_groups(self, graph: IndexedGraph) -> Ints | None:
        """A division that is known beforehand, and so can bear out one that was found."""
        return None

    def caveats(self, graph: IndexedGraph) -> Iterator[str]:
        """What a reader would not guess of how its communities are found."""
        yield from ()

    def namer(self, graph: IndexedGraph, *, of_communities: bool) -> Namer | None:
        return None

    def usual_columns(self, graph: IndexedGraph) -> list[str] | None:
        """Those of its table of nodes, unless the user names others."""
        return None

    def url(self, name: str) -> str | None:
        return None

    def names_meant(self, text: str) -> list[str] | None:
        """The nodes that a cell of a user's table may stand for, the likeliest first."""
        return None
