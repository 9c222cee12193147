"""Names for clusters: true of most members and of few others, short, and unlike their siblings'.

A site's come from its titles, paths and links (`of_pages`). Any other graph's come from its
leading members, or from an attribute (`of_nodes`).
"""

from collections.abc import Iterable
from typing import Protocol

from linkgraph.algorithms.naming.name import Name as Name
from linkgraph.algorithms.naming.of_nodes import NodeNamer
from linkgraph.algorithms.naming.of_pages import PageNamer
from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.text import shorten

_LONGEST = 80


class Namer(Protocol):
    def names(self, leaders: Ints, among: Ints | None) -> Iterable[Name]:
        """One or more for a cluster, the best first. `leaders` are its members, from the best
        connected down. It is named against the rest of `among`, or of the whole graph.
        """


def namer_for(graph: IndexedGraph, *, of_communities: bool) -> Namer:
    return PageNamer(graph) if graph.is_site else NodeNamer(graph, of_communities=of_communities)


def distinct_names(
    graph: IndexedGraph,
    namer: Namer,
    clusters: Iterable[Ints],
    among: Ints | None = None,
    taken: Iterable[str] = (),
) -> list[Name]:
    """The earlier cluster has the first choice."""
    used, chosen = set(taken), []
    for number, leaders in enumerate(clusters, 1):
        refused = []
        for text, listed in namer.names(leaders, among):
            name = Name(shorten(text, _LONGEST), listed)
            if name.text not in used:
                break
            refused.append(name.text)
        else:
            text = f"{refused[0]} ({shorten(graph.names[leaders[0]], _LONGEST)})"
            while text in used:
                text = f"{text} #{number}"
            name = Name(text, name.listed)
        used.add(name.text)
        chosen.append(name)
    return chosen
