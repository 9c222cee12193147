"""The titles of pages, without what all of them say."""

import re
from collections import Counter

from linkgraph.attributes import titles
from linkgraph.indexed import IndexedGraph

SEPARATOR = re.compile(r" [-–—|·•»«/:]:? |: | (?=\()")
_MAX_TITLE = 300
_SAMPLED_TITLES = 2000
# A part of a title is the site's own if this share of all titles have it.
_SITE_WIDE = 0.4
_FEWEST_FOR_A_PATTERN = 3


class ShortTitles:
    """The nodes' titles, without the site's name at either end."""

    def __init__(self, graph: IndexedGraph) -> None:
        self._nodes, self._column = graph.nodes, titles(graph)
        # Redirect stubs all have one title, which says nothing of the site.
        distinct = sorted(set(map(self._whole, range(len(graph)))) - {""}) if self._column else []
        sample = distinct[:: len(distinct) // _SAMPLED_TITLES + 1]
        marks = [(title, mark) for title in sample for mark in SEPARATOR.finditer(title)]
        heads = Counter(title[: mark.end()] for title, mark in marks)
        tails = Counter(title[mark.start() :] for title, mark in marks)
        enough = max(_FEWEST_FOR_A_PATTERN, _SITE_WIDE * len(sample))
        self._heads, self._tails = (
            sorted((part for part in parts if parts[part] >= enough), key=len, reverse=True)
            for parts in (heads, tails)
        )

    def __getitem__(self, position: int) -> str:
        """Empty for a node with no title."""
        title = self._whole(position)
        start = next((len(head) for head in self._heads if title.startswith(head)), 0)
        end = next((-len(tail) for tail in self._tails if title.endswith(tail)), None)
        return title[start:end] or title

    def _whole(self, position: int) -> str:
        title = self._column.get(self._nodes[position])
        return title[:_MAX_TITLE] if isinstance(title, str) else ""


def site_name(graph: IndexedGraph) -> str:
    """The title of a site's start page; empty if there is none."""
    return "" if graph.home is None else str(titles(graph).get(graph.nodes[graph.home], ""))
