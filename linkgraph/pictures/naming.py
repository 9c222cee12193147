"""The words of a picture: its heading, and each node's label, tooltip and link."""

import math
import re
from collections import Counter

from linkgraph.algorithms.titles import ShortTitles, home_title
from linkgraph.algorithms.variables import NO_VALUE, Numbers, Variable
from linkgraph.attributes import TITLE
from linkgraph.indexed import IndexedGraph
from linkgraph.pictures.canvas.lettering import figure
from linkgraph.text import shorten

_HOST = re.compile(r"[a-z]+://[^/]*/")
_BETWEEN_PARTS = re.compile(r" [-–—|·•»] ")
_LONGEST_HEADING = 60
# A title that more of the nodes share does not tell them apart.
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


def tooltip(graph: IndexedGraph, position: int) -> str:
    title = graph.node_data.get(TITLE, {}).get(graph.nodes[position])
    name = shorten(graph.names[position], 200)
    return f"{name} – {shorten(str(title), 200)}" if title else name


def titles_of(graph: IndexedGraph) -> list[str]:
    """A node whose title is missing, or common, shows its name. On a crowded map, a long title
    shows its first part.
    """
    short = ShortTitles(graph)
    titles = [short[position] for position in range(len(graph))]
    names = names_of(graph)
    index = graph.domain.index_name
    counts = Counter(titles)
    most = max(_COMMON_TITLE * len(graph), 3)
    is_crowded = len(graph) > _CROWDED
    shown = []
    for title, name in zip(titles, names, strict=True):
        if not title or counts[title] > most:
            shown.append(name.replace(f"/{index}", "/"))
        elif is_crowded and len(title) > _LONG_TITLE:
            shown.append(_BETWEEN_PARTS.split(title)[0])
        else:
            shown.append(title)
    return shown if is_crowded else _made_distinct(shown, names, index)


def _made_distinct(titles: list[str], names: list[str], index: str) -> list[str]:
    """Nodes with one title get the part of their path that the others lack.

    >>> _made_distinct(["Setup", "Setup"], ["setup/index", "de/setup/index"], "index")
    ['Setup', 'Setup (de)']
    """
    paths = [[part for part in name.split("/") if part not in ("", index)] for name in names]
    shared: dict[str, set[str]] = {}
    for title, path in zip(titles, paths, strict=True):
        shared[title] = shared.get(title, set(path)) & set(path)
    distinct = []
    for title, path in zip(titles, paths, strict=True):
        own = "/".join(part for part in path if part not in shared[title])
        distinct.append(f"{title} ({own})" if own else title)
    return distinct


def names_of(graph: IndexedGraph) -> list[str]:
    """Without a host that all the nodes share."""
    host = _HOST.match(graph.names[0])
    if host is None or not all(name.startswith(host[0]) for name in graph.names):
        return graph.names
    return [name[host.end() - 1 :] for name in graph.names]


def text_of(found: Variable, position: int) -> str:
    if isinstance(found, Numbers):
        value = float(found.values[position])
        return "" if math.isnan(value) else figure(value)
    code = int(found.codes[position])
    return "" if code == NO_VALUE else found.names[code]
