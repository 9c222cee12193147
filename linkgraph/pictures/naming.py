"""The words of a picture: its heading, and each node's label, tooltip and link."""

import re
from collections import Counter

from linkgraph.advice import option
from linkgraph.algorithms.titles import ShortTitles, home_title
from linkgraph.algorithms.variables import attribute_values
from linkgraph.attributes import TITLE
from linkgraph.indexed import IndexedGraph
from linkgraph.pictures.analysed_graph import AnalysedGraph
from linkgraph.pictures.variables import chosen_column, text_of, variable
from linkgraph.text import shorten

_HOST = re.compile(r"[a-z]+://[^/]*/")
_BETWEEN_PARTS = re.compile(r" [-–—|·•»] ")
_LONGEST_HEADING = 60
# A title that more of the pages share does not tell them apart.
_COMMON_TITLE = 0.02
_LONG_TITLE = 30
_CROWDED = 150


def heading(graph: IndexedGraph, text: str) -> str:
    """`text`, after the title of the start node if it has one."""
    name = short_title(home_title(graph))
    return f"{name}: {text}" if name else text[0].upper() + text[1:]


def short_title(title: str) -> str:
    """A title with no part said twice, and no more parts than fit.

    >>> short_title("Welcome to Acme's docs! — Acme")
    "Welcome to Acme's docs!"
    >>> short_title("Home - Acme")
    'Acme'
    """
    parts: list[str] = []
    for part in sorted(_BETWEEN_PARTS.split(title), key=len, reverse=True):
        says_nothing = part.lower() in ("home", "index")
        is_said = _words(part) <= _words(" ".join(parts))
        fits = len(" ".join([*parts, part])) <= _LONGEST_HEADING
        if fits and not is_said and not says_nothing:
            parts.append(part)
    if not parts and len(title) > _LONGEST_HEADING:
        return title[:_LONGEST_HEADING].rsplit(" ", 1)[0] + "…"
    return " – ".join(sorted(parts, key=title.index))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def labels(analysed: AnalysedGraph, choice: str | None) -> list[str]:
    graph = analysed.graph
    if choice is None:
        choice = TITLE if TITLE in graph.domain.own_columns else "name"
    column = chosen_column(analysed, choice, option("label"), ["title", "name", "none"])
    if column.name == "title":
        return _titles(graph)
    if column.is_attribute:
        values = attribute_values(graph, column.name)
        return ["" if value is None else str(value) for value in values]
    if column.name == "none":
        return [""] * len(graph)
    if column.name == "name":
        return _names(graph)
    found = variable(analysed, column)
    return [text_of(found, position) for position in range(len(graph))]


def tooltip(graph: IndexedGraph, position: int) -> str:
    title = graph.node_data.get(TITLE, {}).get(graph.nodes[position])
    name = shorten(graph.names[position], 200)
    return f"{name} – {shorten(str(title), 200)}" if title else name


def _titles(graph: IndexedGraph) -> list[str]:
    """A page whose title is missing, or common, shows its name. On a crowded map, a long title
    shows its first part.
    """
    short = ShortTitles(graph)
    titles = [short[position] for position in range(len(graph))]
    counts = Counter(titles)
    most = max(_COMMON_TITLE * len(graph), 3)
    shown = []
    for title, name in zip(titles, _names(graph), strict=True):
        if not title or counts[title] > most:
            shown.append(name.replace("/index.html", "/"))
        elif len(title) > _LONG_TITLE and len(graph) > _CROWDED:
            shown.append(_BETWEEN_PARTS.split(title)[0])
        else:
            shown.append(title)
    return shown if len(graph) > _CROWDED else _told_apart(shown, _names(graph))


def _told_apart(titles: list[str], names: list[str]) -> list[str]:
    """Pages with one title get the part of their path that the others lack.

    >>> _told_apart(["Setup", "Setup"], ["setup/index.html", "de/setup/index.html"])
    ['Setup', 'Setup (de)']
    """
    paths = [[part for part in name.split("/") if part not in ("", "index.html")] for name in names]
    shared: dict[str, set[str]] = {}
    for title, path in zip(titles, paths, strict=True):
        shared[title] = shared.get(title, set(path)) & set(path)
    told = []
    for title, path in zip(titles, paths, strict=True):
        own = "/".join(part for part in path if part not in shared[title])
        told.append(f"{title} ({own})" if own else title)
    return told


def _names(graph: IndexedGraph) -> list[str]:
    """Without a host that all the nodes share."""
    host = _HOST.match(graph.names[0])
    if host is None or not all(name.startswith(host[0]) for name in graph.names):
        return graph.names
    return [name[host.end() - 1 :] for name in graph.names]
