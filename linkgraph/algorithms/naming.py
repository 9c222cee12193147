"""Names for clusters: true of most members and of few others, short, and unlike their siblings'.

Unless a graph's domain has a namer, they come from an attribute that fits, or the leading members.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from linkgraph.algorithms.titles import ShortTitles
from linkgraph.algorithms.variables import (
    NO_VALUE,
    Categories,
    Numbers,
    as_categories,
    attribute,
)
from linkgraph.graph import IndexedGraph, Ints, attributes
from linkgraph.graph.domain import Name, Namer
from linkgraph.text import shorten
from linkgraph.text.words import has_letters

BETWEEN_PHRASES = ", "
"""Unlike "and", it suits every language."""
_ROOM_FOR_EXAMPLES = 44


def as_many_as_fit(labels: Iterable[str]) -> list[str]:
    """The first, and those after it that leave the name short.

    >>> as_many_as_fit(["Valjean", "Javert", "a name that would take up all the room"])
    ['Valjean', 'Javert']
    """
    kept: list[str] = []
    for label in dict.fromkeys(labels):
        if kept and len(BETWEEN_PHRASES.join([*kept, label])) > _ROOM_FOR_EXAMPLES:
            break
        kept.append(label)
    return kept


_LONGEST = 80


def distinct_names(
    graph: IndexedGraph,
    namer: Namer,
    clusters: Iterable[Ints],
    among: Ints | None = None,
    taken: Iterable[str] = (),
) -> list[Name]:
    """The earlier cluster has the first choice."""
    used = set(taken)
    chosen = []
    for number, leaders in enumerate(clusters, 1):
        name = _first_unused(namer.names(leaders, among), used, graph.names[leaders[0]], number)
        used.add(name.text)
        chosen.append(name)
    return chosen


def _first_unused(offers: Iterable[Name], used: set[str], leader: str, number: int) -> Name:
    """If all are taken, the best is told apart by the cluster's leader, and then by its number."""
    refused = []
    for offer in offers:
        name = Name(shorten(offer.text, _LONGEST), offer.listed)
        if name.text not in used:
            return name
        refused.append(name)
    text = f"{refused[0].text} ({shorten(leader, _LONGEST)})"
    while text in used:
        text = f"{text} #{number}"
    return Name(text, refused[-1].listed)


_LEADERS_IN_A_NAME = 2
_FEWEST_TO_SHARE_A_VALUE = 3
_LEAST_FIT = 0.8
"""The share of the members that have a value, and of those with it that are members."""
_LONGEST_VALUE = 60
# These tell how a node was drawn or what linkgraph made of it, and not what it is.
_SAYING_NOTHING = frozenset(
    ["color", "colour", "fillcolor", "fill", "r", "g", "b", "shape", "style", "size", "x", "y"]
) | {attributes.TITLE, attributes.MODE, "depth", "cluster", "label", "graphics", "viz"}
# The number of another clustering would pass for this one's.
_CLUSTERINGS = re.compile(r"partition|communit|cluster|modularity|component|part$", re.IGNORECASE)


class NodeNamer:
    def __init__(self, graph: IndexedGraph, *, of_communities: bool) -> None:
        self._graph = graph
        self._titles = ShortTitles(graph)
        # A component is often a node and its few neighbours, and the first says it all.
        self._most_leaders = _LEADERS_IN_A_NAME if of_communities else 1

    def names(self, leaders: Ints, among: Ints | None) -> Iterator[Name]:
        if len(leaders) >= _FEWEST_TO_SHARE_A_VALUE and self._attributes:
            fits = [_best_value(found, leaders, among) for found in self._attributes]
            fit, value = max(fits, key=lambda pair: pair[0])
            if fit >= _LEAST_FIT:
                yield Name(value)
        # A part may have the very leaders of its community, and then takes one more.
        for count in (self._most_leaders, self._most_leaders + 1):
            labels = as_many_as_fit(map(self._label, leaders[:count].tolist()))
            yield Name(BETWEEN_PHRASES.join(labels), len(labels))

    def _label(self, position: int) -> str:
        return self._titles[position] or self._graph.names[position]

    @cached_property
    def _attributes(self) -> list[tuple[Categories, Ints]]:
        """Those that divide the nodes into groups, each with the sizes of these."""
        found = []
        for key in self._graph.node_data:
            if str(key).lower() in _SAYING_NOTHING:
                continue
            variable = attribute(self._graph, key)
            groups = _as_groups(variable)
            if groups is None or (groups is not variable and _CLUSTERINGS.match(str(key))):
                continue
            values_are_shared = len(groups.names) <= len(self._graph) / 2
            if len(groups.names) > 1 and values_are_shared:
                found.append((groups, _sizes(groups)))
        return found


def _as_groups(variable: Numbers | Categories) -> Categories | None:
    if isinstance(variable, Categories):
        return variable
    has_fractions = (variable.values % 1 > 0).any()
    return None if has_fractions else as_categories(variable)


def _sizes(groups: Categories) -> Ints:
    codes = groups.codes
    return np.bincount(codes[codes != NO_VALUE], minlength=len(groups.names))


def _best_value(
    found: tuple[Categories, Ints], members: Ints, among: Ints | None
) -> tuple[float, str]:
    """The members' commonest value, after how well it fits them."""
    groups, sizes = found
    codes, counts = np.unique(groups.codes[members], return_counts=True)
    code = codes[counts.argmax()]
    count = int(counts.max())
    if code == NO_VALUE or len(groups.names[code]) > _LONGEST_VALUE:
        return 0, ""
    holders = sizes[code] if among is None else (groups.codes[among] == code).sum()
    fit = count / max(len(members), int(holders))
    name = _worded(groups.title, groups.names[code])
    return fit, name if count == len(members) else f"Mostly {name}"


def _worded(key: str, value: str) -> str:
    """
    >>> _worded("Team", "Sales"), _worded("Year", "2"), _worded("Smoker", "yes")
    ('Sales', 'Year 2', 'Smoker yes')
    """
    speaks_for_itself = has_letters(value) and len(value) > 2
    is_answer = value.lower() in ("yes", "true", "false")
    return value if speaks_for_itself and not is_answer else f"{key} {value}"
