"""Which node a name in a table means, though it may be spelt a little otherwise."""

import unicodedata
from collections import Counter
from functools import cached_property

from linkgraph.formats.tables.cells import is_count
from linkgraph.graph import IndexedGraph, Node


class NodeFinder:
    """Finds the node that a cell means: the one of that name, or else the only one much like it."""

    def __init__(self, graph: IndexedGraph) -> None:
        self._graph = graph
        self._exact = dict(zip(graph.names, graph.nodes, strict=True))

    @cached_property
    def _loose(self) -> dict[str, Node]:
        keys = list(map(_loosely, self._graph.names))
        counts = Counter(keys)
        pairs = zip(keys, self._graph.nodes, strict=True)
        return {key: node for key, node in pairs if counts[key] == 1}

    def find(self, cell: str) -> Node | None:
        if cell in self._exact or not cell:
            return self._exact.get(cell)
        meant = self._graph.domain.names_meant(cell)
        if meant is None:
            return self._loose.get(_loosely(cell))
        return next((self._exact[name] for name in meant if name in self._exact), None)


def _loosely(name: str) -> str:
    """
    >>> _loosely("Ann  LEE"), _loosely("007"), _loosely("7.0")
    ('ann lee', '7', '7')
    """
    plain = " ".join(unicodedata.normalize("NFC", name).casefold().split())
    number = plain.removesuffix(".0")
    return str(int(number)) if is_count(number) else plain
