"""The titles of nodes, without what all of them say."""

import re
from collections import Counter
from functools import cached_property

from linkgraph.graph import IndexedGraph
from linkgraph.graph.attributes import TITLE

SEPARATOR = re.compile(r" [-–—|·•»«/:]:? |: | (?=\()")
_NUMBERING = re.compile(
    r"(?:(?P<word>[^\W\d]+)\s)?(?:\d+|[IVXLC]+|[A-Z])(?:\.\d+)*\.\s+"
    r"|\d+(?:\.\d+)+\s+|第\s?\w{1,4}?\s?[章部节節]分?\s+"
)
_MAX_TITLE = 300
_SAMPLED_TITLES = 2000
# A part of a title names the whole graph if this share of all titles have it.
_OF_THE_WHOLE = 0.4
_FEWEST_FOR_A_PATTERN = 3


class ShortTitles:
    """The nodes' titles, without the name of the whole at either end."""

    def __init__(self, graph: IndexedGraph) -> None:
        self._nodes = graph.nodes
        self._column = graph.node_data.get(TITLE, {})
        # Aliases may all have one title, which says nothing of the whole.
        positions = range(len(graph)) if self._column else []
        distinct = sorted(set(map(self._whole, positions)) - {""})
        stride = len(distinct) // _SAMPLED_TITLES + 1
        sample = distinct[::stride]
        marks = [(title, mark) for title in sample for mark in SEPARATOR.finditer(title)]
        heads = Counter(title[: mark.end()] for title, mark in marks)
        tails = Counter(title[mark.start() :] for title, mark in marks)
        enough = max(_FEWEST_FOR_A_PATTERN, _OF_THE_WHOLE * len(sample))
        self._heads = _longest_first(heads, enough)
        self._tails = _longest_first(tails, enough)
        self._sample = sample

    def __getitem__(self, position: int) -> str:
        """Empty for a node with no title."""
        title = self._whole(position)
        start = next((len(head) for head in self._heads if title.startswith(head)), 0)
        end = next((-len(tail) for tail in self._tails if title.endswith(tail)), None)
        return title[start:end] or title

    def unnumbered(self, position: int) -> str:
        """Also without the "Chapter 9." or "9.1." at its start."""
        title = self[position]
        number = _NUMBERING.match(title)
        if number is None or number["word"] not in self._words_before_numbers:
            return title
        return title[number.end() :] or title

    @cached_property
    def _words_before_numbers(self) -> set[str | None]:
        """A "Part" stands before several numbers, and the "John" of "John F. Kennedy" does not."""
        starts = {(m["word"], m[0]) for m in map(_NUMBERING.match, self._sample) if m}
        counts = Counter(word for word, _ in starts)
        return {None, *(word for word, count in counts.items() if count > 1)}

    def _whole(self, position: int) -> str:
        title = self._column.get(self._nodes[position])
        return title[:_MAX_TITLE] if isinstance(title, str) else ""


def _longest_first(counts: Counter[str], enough: float) -> list[str]:
    common = [part for part, count in counts.items() if count >= enough]
    return sorted(common, key=len, reverse=True)


def home_title(graph: IndexedGraph) -> str:
    """The title of the start node; empty if there is none."""
    if graph.home is None:
        return ""
    return str(graph.node_data.get(TITLE, {}).get(graph.nodes[graph.home], ""))


def without_own_title(graph: IndexedGraph) -> list[int]:
    """The nodes that have no title, or the one that half of them have."""
    column = graph.node_data.get(TITLE, {})
    aliases = graph.domain.aliases
    found = {
        at: str(column.get(node, "")) for at, node in enumerate(graph.nodes) if node not in aliases
    }
    counts = Counter(found.values())
    enough = max(_FEWEST_FOR_A_PATTERN, len(found) / 2)
    return [at for at, title in found.items() if not title or counts[title] >= enough]
