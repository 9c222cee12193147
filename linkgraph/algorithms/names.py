"""Names for clusters that a reader of the site would recognise."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.text import shorten

_SEPARATOR = re.compile(r" [-–—|·•»«/:]:? |: | (?=\()")
_SLASH = re.compile("(?<![:/])/")
_MAX_TITLE = 300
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


def short_titles(graph: IndexedGraph) -> dict[int, str]:
    """The titles by position, without the site's name at either end."""
    column = graph.node_data.get("title", {})
    titles = {
        position: column[node][:_MAX_TITLE]
        for position, node in enumerate(graph.nodes if column else ())
        if isinstance(column.get(node), str) and column[node]
    }
    # Redirect stubs all have one title, which says nothing of the site.
    distinct = set(titles.values())
    enough = max(_FEWEST_FOR_A_PATTERN, _SITE_WIDE * len(distinct))
    cuts = {title: [mark.span() for mark in _SEPARATOR.finditer(title)] for title in distinct}
    heads = Counter(title[:end] for title, spans in cuts.items() for _, end in spans)
    tails = Counter(title[start:] for title, spans in cuts.items() for start, _ in spans)

    def cut(title: str) -> str:
        start = max((end for _, end in cuts[title] if heads[title[:end]] >= enough), default=0)
        end = min((at for at, _ in cuts[title] if tails[title[at:]] >= enough), default=None)
        return title[start:end] or title

    short = {title: cut(title) for title in distinct}
    return {position: short[title] for position, title in titles.items()}


def site_name(graph: IndexedGraph) -> str:
    """The title of a site's start page; empty if there is none."""
    return str(graph.node_data.get("title", {}).get(graph.graph_data.get("start"), ""))


class _Namer:
    def __init__(self, graph: IndexedGraph) -> None:
        self._graph = graph
        self._titles = short_titles(graph)
        self._start = graph.positions.get(graph.graph_data.get("start")) if graph.is_site else None

    def name(self, members: list[int]) -> str:
        return shorten(self._best_name(members), _MAX_NAME)

    def _best_name(self, members: list[int]) -> str:
        names = self._graph.names
        if not self._graph.is_site or len(members) < _FEWEST_FOR_A_PATTERN:
            return self._title(members[0])
        if len(members) > _NEARLY_ALL * len(names) and self._start in members:
            return self._title(self._start)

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
        if graph.nodes[position] in graph.node_data.get("redirect", ()):
            return graph.names[position]
        return self._titles.get(position) or graph.names[position]

    def _folder_title(self, folder: str) -> str:
        for page in (f"{folder}/index.html", f"{folder}/index.htm", f"{folder}.html", f"{folder}/"):
            if (position := self._graph.positions.get(page)) is not None:
                title = self._title(position)
                return title if title != page and len(title) <= _MAX_FOLDER_TITLE else folder
        return folder

    @cached_property
    def _endings(self) -> dict[int, str]:
        parts = {position: _SEPARATOR.split(title) for position, title in self._titles.items()}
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
