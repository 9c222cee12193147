"""Fitting a graph to what a format can hold. Whatever is dropped or changed gets a warning."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, time
from decimal import Decimal
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from linkgraph.formats.direction import is_symmetric
from linkgraph.graph import IndexedGraph, attributes
from linkgraph.graph.merged_values import last_value
from linkgraph.messages import log, option
from linkgraph.registry import Format
from linkgraph.text import counted, listed

_LARGEST_EXACT = 2**53
_DROPPED = "{title} leaves out {keys}; JSON keeps every attribute"
_RENAMED = "{title} cannot have every key, and writes {keys}"
_AS_TEXT = "{title} has no one type for {keys}, and writes the values as text"
_ALTERED = "{title} cannot hold some characters in {keys}; JSON can"


def fitted(graph: IndexedGraph, format: Format) -> IndexedGraph:
    """Unless the format holds structures, each attribute is left with one plain type."""
    for problem in _problems(graph, format):
        log.warning("%s", problem)
    fitting = _Fitting(format)
    lacks = format.lacks
    of_graph = {key: {None: value} for key, value in graph.graph_data.items()}
    if lacks.attributes or lacks.graph_attributes:
        of_graph.pop(attributes.SHAPING.key, None)  # Only a caption misses it.
    node_data = fitting.columns(graph.node_data, "node", lacks.node_keys)
    edge_data = fitting.columns(graph.edge_data, "edge", lacks.edge_keys)
    of_graph = fitting.columns(of_graph, "graph", lacks.graph_keys)
    graph_data = {key: column[None] for key, column in of_graph.items()}
    for problem in fitting.problems():
        log.warning("%s", problem)
    return replace(graph, node_data=node_data, edge_data=edge_data, graph_data=graph_data)


def _problems(graph: IndexedGraph, format: Format) -> Iterator[str]:
    lacks, title = format.lacks, format.title
    if lacks.names and any(name != str(number) for number, name in enumerate(graph.names, 1)):
        yield f"{title} holds no names: the nodes become 1 to {len(graph)}"
    if lacks.exact_names:
        odd = list(filter(re.compile(lacks.exact_names).search, graph.names))
        if odd:
            shown = listed([repr(name) for name in odd], most=2)
            yield f"{title} cannot hold {counted(len(odd), 'name')} exactly ({shown}); JSON can"
    if lacks.zero_weights and (graph.adjacency.data == 0).any():
        yield (
            f"in {title}, edges of weight 0 come back only with "
            f"{option('keep_zeros', True, of='load')}"
        )
    if lacks.direction and graph.directed and is_symmetric(graph.adjacency):
        yield (
            f"{title} cannot say that this symmetric graph is directed; "
            f"read it with {option('directed', True, of='load')}"
        )


@dataclass
class _Fitting:
    format: Format
    changes: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """For each warning, the keys that it is about, by their owner."""

    def _note(self, warning: str, owner: str, key: str) -> None:
        self.changes.setdefault(warning, {}).setdefault(owner, []).append(key)

    def columns(
        self, given: Mapping[Any, Mapping[Any, Any]], owner: str, reserved: tuple[str, ...]
    ) -> dict[str, Any]:
        lacks = self.format.lacks
        kept: dict[str, Any] = {}
        is_lacking = lacks.attributes or (owner == "graph" and lacks.graph_attributes)
        taken = {key for key in given if isinstance(key, str)} | set(reserved)
        for key, column in given.items():
            if not column:
                continue
            note = partial(self._note, owner=owner, key=repr(key))
            values = None if is_lacking else self._values(column, note)
            if values is None:
                note(_DROPPED)
            elif values:
                spelling = self._key(key, taken, is_reserved=key in reserved)
                if spelling != str(key):
                    self._note(_RENAMED, owner, f"{key!r} as {spelling!r}")
                kept[spelling] = values
        return kept

    def _key(self, key: Any, taken: set[str], *, is_reserved: bool) -> str:
        spelling = str(key)
        lacks = self.format.lacks
        for forbidden in (lacks.characters, lacks.key_characters):
            if forbidden and (not spelling or re.search(forbidden, spelling)):
                spelling = _as_ascii_word(spelling)
        if spelling == key and not is_reserved:
            return spelling
        stem = spelling
        number = 1
        while spelling in taken:
            number += 1
            spelling = f"{stem}{number}"
        taken.add(spelling)
        return spelling

    def _values(
        self, column: Mapping[Any, Any], note: Callable[[str], None]
    ) -> Mapping[Any, Any] | None:
        """None if the format cannot hold them."""
        lacks = self.format.lacks
        if not lacks.structures:
            return column
        values = {owner: _scalar(last_value(value)) for owner, value in column.items()}
        values = {owner: value for owner, value in values.items() if value is not None}
        types = set(map(type, values.values()))
        if not types <= {bool, int, float, str, _Text}:
            return None
        is_huge = any(type(v) is int and abs(v) >= _LARGEST_EXACT for v in values.values())
        if types == {int, float} and not is_huge:
            return {owner: float(value) for owner, value in values.items()}
        if len(types) > 1 or _Text in types or is_huge:
            note(_AS_TEXT)
        elif types != {str}:
            return values
        if lacks.characters is None:
            return {owner: str(value) for owner, value in values.items()}
        unfit = re.compile(lacks.characters)
        if any(unfit.search(str(value)) for value in values.values()):
            note(_ALTERED)
        return {owner: unfit.sub("\ufffd", str(value)) for owner, value in values.items()}

    def problems(self) -> Iterator[str]:
        for warning, owners in self.changes.items():
            parts = []
            for owner, keys in owners.items():
                noun = "attribute" if len(keys) == 1 else "attributes"
                parts.append(f"the {owner} {noun} {listed(keys, 20)}")
            yield warning.format(title=self.format.title, keys=" and ".join(parts))


def _as_ascii_word(key: str) -> str:
    """
    >>> _as_ascii_word("size (kB)"), _as_ascii_word("2024")
    ('size_kB', 'attribute2024')
    """
    word = "_".join(re.findall("[A-Za-z0-9]+", key))
    return word if word[:1].isalpha() else f"attribute{word}"


class _Text(str):
    """A value that is only held as its text."""


def _scalar(value: Any) -> Any:
    """A value as one of Python's plain types if it can be; None if it is missing."""
    if isinstance(value, date | time | np.datetime64):
        return _Text(value)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Real | Decimal):
        is_nan = value != value
        return None if is_nan else float(value)
    return value
