"""Names for clusters that a reader of the site would recognise."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from linkgraph.attributes import REDIRECT, titles
from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.text import shorten

_SEPARATOR = re.compile(r" [-–—|·•»«/:]:? |: | (?=\()")
_SLASH = re.compile("(?<![:/])/")
_MAX_TITLE = 300
_SAMPLED_TITLES = 2000
_MAX_FOLDER_TITLE = 60
_MAX_NAME = 80
# A part of a title is the site's own if this share of all titles have it.
_SITE_WIDE = 0.4
_FEWEST_FOR_A_PATTERN = 3
# A folder or a title's ending names a cluster if each holds this share of the other.
_MOSTLY = 0.51
_NEARLY_ALL = 0.8


def cluster_names(graph: IndexedGraph, clusters: Iterable[Ints]) -> list[str]:
    """A distinct name for each cluster, given as its members from the best connected down."""
    namer = _Namer(graph)
    names: dict[str, None] = {}
    for number, leaders in enumerate(clusters, 1):
        members = leaders.tolist()
        wanted = namer.name(members)
        leader = graph.names[members[0]]
        if wanted in names:
            wanted = f"{wanted} ({shorten(leader, _MAX_NAME)})"
        while wanted in names:
            wanted = f"{wanted} #{number}"
        names[wanted] = None
    return list(names)


class ShortTitles:
    """The nodes' titles, without the site's name at either end."""

    def __init__(self, graph: IndexedGraph) -> None:
        self._nodes, self._column = graph.nodes, titles(graph)
        # Redirect stubs all have one title, which says nothing of the site.
        distinct = sorted(set(map(self._whole, range(len(graph)))) - {""}) if self._column else []
        sample = distinct[:: len(distinct) // _SAMPLED_TITLES + 1]
        marks = [(title, mark) for title in sample for mark in _SEPARATOR.finditer(title)]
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


class _Namer:
    def __init__(self, graph: IndexedGraph) -> None:
        self._graph = graph
        self._titles = ShortTitles(graph)

    def name(self, members: list[int]) -> str:
        return shorten(self._best_name(members), _MAX_NAME)

    def _best_name(self, members: list[int]) -> str:
        names = self._graph.names
        if not self._graph.is_site or len(members) < _FEWEST_FOR_A_PATTERN:
            return self._title(members[0])
        home = self._graph.home
        if len(members) > _NEARLY_ALL * len(names) and home is not None and home in members:
            return self._title(home)
        if len(members) == len(names):
            return self._title(members[0])

        # As a book's chapters do, titles may end in the name of their part of the site.
        endings = Counter(self._endings[member] for member in members if member in self._endings)
        if ending := _coinciding(endings, self._ending_counts, len(members)):
            return ending
        folders = Counter(folder for member in members for folder in _folders(names[member]))
        if folder := _coinciding(folders, self._folder_counts, len(members)).removesuffix("/"):
            if ending := _coinciding(endings, endings, len(members)):
                return f"{ending} ({folder})"
            return self._folder_title(folder)
        indexes = (member for member in members[:3] if names[member].endswith("/index.html"))
        return self._title(next(indexes, members[0]))

    def _title(self, position: int) -> str:
        graph = self._graph
        if graph.nodes[position] in REDIRECT.of(graph):
            return graph.names[position]
        return self._titles[position] or graph.names[position]

    def _folder_title(self, folder: str) -> str:
        for page in (f"{folder}/index.html", f"{folder}/index.htm", f"{folder}.html", f"{folder}/"):
            if (position := self._graph.positions.get(page)) is not None:
                title = self._title(position)
                return title if title != page and len(title) <= _MAX_FOLDER_TITLE else folder
        return folder

    @cached_property
    def _endings(self) -> dict[int, str]:
        parts = {
            position: _SEPARATOR.split(self._titles[position])
            for position in range(len(self._graph))
        }
        return {p: found[-1] for p, found in parts.items() if found[1:] and found[-1][:1] != "("}

    @cached_property
    def _ending_counts(self) -> Counter[str]:
        return Counter(self._endings.values())

    @cached_property
    def _folder_counts(self) -> Counter[str]:
        return Counter(folder for name in self._graph.names for folder in _folders(name))


def _coinciding(inside: Counter[str], overall: Counter[str], size: int) -> str:
    """The key that best coincides with a cluster of `size` members; empty if none does."""
    shares = [
        (count * count / overall[key], len(key), key)
        for key, count in inside.items()
        if count >= _MOSTLY * max(size, overall[key])
    ]
    return max(shares)[2] if shares else ""


def _folders(name: str) -> list[str]:
    """Every folder above a page, and its own once more with a slash, for the pages right in it.

    >>> _folders("a/b/c.html")
    ['a', 'a/b', 'a/b/']
    """
    path = name.partition("?")[0]
    above = [path[: slash.start()] for slash in _SLASH.finditer(path)]
    return above + [f"{folder}/" for folder in above[-1:]]
