"""Fitting a graph to what a format can hold. Whatever is dropped or changed gets a warning."""

import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, time
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from linkgraph import attributes
from linkgraph.formats.direction import is_symmetric
from linkgraph.indexed import IndexedGraph
from linkgraph.registry import Format
from linkgraph.text import counted, listed

log = logging.getLogger(__name__)

_LARGEST_EXACT = 2**53


def fitted(graph: IndexedGraph, format: Format) -> IndexedGraph:
    """Unless the format holds structures, each attribute is left with one plain type."""
    for problem in _problems(graph, format):
        log.warning("%s", problem)
    if graph.is_site and format.lacks.structures:
        graph = _without_crawl(graph)
    fitting = _Fitting(format)
    lacks = format.lacks
    of_graph = {key: {None: value} for key, value in graph.graph_data.items()}
    graph = replace(
        graph,
        node_data=fitting.columns(graph.node_data, "node", lacks.node_keys),
        edge_data=fitting.columns(graph.edge_data, "edge", lacks.edge_keys),
        graph_data={
            key: column[None]
            for key, column in fitting.columns(of_graph, "graph", lacks.graph_keys).items()
        },
    )
    for problem in fitting.problems():
        log.warning("%s", problem)
    return graph


def _problems(graph: IndexedGraph, format: Format) -> Iterator[str]:
    lacks, title = format.lacks, format.title
    if lacks.names and any(name != str(number) for number, name in enumerate(graph.names, 1)):
        yield f"{title} holds no names: the nodes become 1 to {len(graph)}"
    if lacks.exact_names and (
        odd := list(filter(re.compile(lacks.exact_names).search, graph.names))
    ):
        shown = listed([repr(name) for name in odd], most=2)
        yield f"{title} cannot hold {counted(len(odd), 'name')} exactly ({shown}); JSON can"
    if lacks.zero_weights and (graph.adjacency.data == 0).any():
        yield f"in {title}, edges of weight 0 come back only with --keep-zeros"
    if lacks.direction and graph.directed and is_symmetric(graph.adjacency):
        yield f"{title} cannot say that this symmetric graph is directed; read it with --directed"
    if lacks.structures and graph.is_site:
        broken = attributes.BROKEN.of(graph)
        count = sum(len(targets) for page, targets in broken.items() if page in graph.positions)
        faults = counted(count, "broken link") if count else "faults"
        yield (
            f"{title} leaves out the site's {faults}, so an audit of it finds none, "
            "and which page is its start; JSON keeps them"
        )


def _without_crawl(graph: IndexedGraph) -> IndexedGraph:
    """Without its faults, a file must not pass for a crawl."""
    node_data = {
        key: column for key, column in graph.node_data.items() if key != attributes.BROKEN.key
    }
    return replace(graph, node_data=node_data, graph_data={})


@dataclass
class _Fitting:
    format: Format
    dropped: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    as_text: list[str] = field(default_factory=list)
    altered: list[str] = field(default_factory=list)

    def columns(
        self, given: Mapping[Any, Mapping[Any, Any]], owner: str, reserved: tuple[str, ...]
    ) -> dict[str, Any]:
        lacks, kept = self.format.lacks, dict[str, Any]()
        is_lacking = lacks.attributes or (owner == "graph" and lacks.graph_attributes)
        taken = {key for key in given if isinstance(key, str)} | set(reserved)
        for key, column in given.items():
            title = f"the {owner}{'’s' if owner == 'graph' else 's’'} {str(key)!r}"
            if not column:
                continue
            values = None if is_lacking else self._values(column, title)
            if values is None:
                self.dropped.append(title)
            elif values:
                spelling = self._key(key, taken, is_reserved=key in reserved)
                if spelling != str(key):
                    self.renamed.append(f"{title} as {spelling!r}")
                kept[spelling] = values
        return kept

    def _key(self, key: Any, taken: set[str], *, is_reserved: bool) -> str:
        spelling = str(key)
        for pattern in filter(
            None, [self.format.lacks.characters, self.format.lacks.key_characters]
        ):
            if re.search(pattern, spelling) or not spelling:
                spelling = "_".join(re.findall("[A-Za-z0-9]+", spelling))
                spelling = spelling if spelling[:1].isalpha() else f"attribute{spelling}"
        if spelling == key and not is_reserved:
            return spelling
        stem, number = spelling, 1
        while spelling in taken:
            number += 1
            spelling = f"{stem}{number}"
        taken.add(spelling)
        return spelling

    def _values(self, column: Mapping[Any, Any], title: str) -> Mapping[Any, Any] | None:
        """None if the format cannot hold them."""
        lacks = self.format.lacks
        if not lacks.structures:
            return column
        values = {owner: _scalar(value) for owner, value in column.items()}
        values = {owner: value for owner, value in values.items() if value is not None}
        types = set(map(type, values.values()))
        if not types <= {bool, int, float, str, _Text}:
            return None
        is_huge = any(type(v) is int and abs(v) >= _LARGEST_EXACT for v in values.values())
        if types == {int, float} and not is_huge:
            return {owner: float(value) for owner, value in values.items()}
        if len(types) > 1 or _Text in types or is_huge:
            self.as_text.append(title)
        elif types != {str}:
            return values
        unfit = re.compile(lacks.characters or "(?!)")
        if any(unfit.search(str(value)) for value in values.values()):
            self.altered.append(title)
        return {owner: unfit.sub("\ufffd", str(value)) for owner, value in values.items()}

    def problems(self) -> Iterator[str]:
        title = self.format.title
        if self.dropped:
            yield f"{title} leaves out {listed(self.dropped, 12)}; JSON keeps them"
        if self.renamed:
            yield f"{title} cannot have some keys, and writes {listed(self.renamed, 12)}"
        if self.as_text:
            yield f"{title} has no one type for {listed(self.as_text, 12)}, and writes them as text"
        if self.altered:
            yield f"{title} cannot hold some characters in {listed(self.altered, 12)}; JSON can"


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
        return None if value != value else float(value)
    return value
