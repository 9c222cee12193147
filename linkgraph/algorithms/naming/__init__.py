"""Names for clusters that a reader of the site would recognise."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from linkgraph.algorithms.naming.titles import SEPARATOR, ShortTitles
from linkgraph.attributes import REDIRECT
from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.text import shorten

_SLASH = re.compile("(?<![:/])/")
_MAX_FOLDER_TITLE = 60
_MAX_NAME = 80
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
            position: SEPARATOR.split(self._titles[position])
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
