"""Whether canonical links settle which of several duplicates is the real page."""

from collections.abc import Sequence
from typing import NamedTuple

from linkgraph.graph import IndexedGraph, Node
from linkgraph.site.columns import CANONICAL


class Verdict(NamedTuple):
    settled: bool
    canonical: str | None
    """The one that they all name, if they do."""
    reason: str


def verdict(graph: IndexedGraph, duplicates: Sequence[Node]) -> Verdict:
    """A page with no canonical link stands for itself."""
    links = graph.node_data.get(CANONICAL.name, {})
    named = {str(links.get(page, page)) for page in duplicates}
    if len(named) == 1:
        (canonical,) = named
        return Verdict(True, canonical, f"settled: the canonical page is {canonical}")
    stated = [page for page in duplicates if page in links]
    if not stated:
        reason = "none has a canonical link"
    elif all(links[page] == page for page in stated):
        reason = "no canonical link leads to another page"
    else:
        reason = f"by their canonical links they are {len(named):,} pages"
    return Verdict(False, None, f"not settled: {reason}")
