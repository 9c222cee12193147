"""The table of nodes: a column for each measure, cluster or attribute that is asked for."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.columns import (
    COMPUTED,
    COMPUTED_COLUMNS,
    NUMBERED_GROUPINGS,
    OTHER_ID,
    column_named,
)
from linkgraph.algorithms.measures import MEASURES
from linkgraph.algorithms.variables import (
    Numbers,
    attribute,
    attribute_values,
    in_natural_order,
    is_missing,
)
from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph, Node, attributes, plain_number
from linkgraph.messages import log

ID = "id"


@dataclass(frozen=True)
class NodeColumn:
    name: str
    values: list[Any]
    """For each node a number, a flag, a text or None."""
    is_estimate: bool = False

    @property
    def heading(self) -> str:
        return f"{self.name} (estimate)" if self.is_estimate else self.name


@dataclass(frozen=True)
class NodeTable:
    graph: IndexedGraph
    columns: list[NodeColumn]
    order: list[int]
    measures: list[str]
    """Those that were computed for it."""

    @property
    def headings(self) -> list[str]:
        return [ID, *(column.heading for column in self.columns)]

    def rows(self) -> Iterator[list[Any]]:
        columns = [self.graph.nodes, *(column.values for column in self.columns)]
        return ([values[position] for values in columns] for position in self.order)

    def records(self) -> Iterator[dict[str, Any]]:
        keys = [ID, *(column.name for column in self.columns)]
        return (dict(zip(keys, row, strict=True)) for row in self.rows())


def node_table(
    graph: IndexedGraph,
    wanted: Sequence[str] | str | None,
    budget: Budget,
    *,
    sort: str | None = None,
    reverse: bool = False,
    start: Node | None = None,
) -> NodeTable:
    """The column to sort by is added, if it is not among those wanted.

    A measure that is undefined is left blank, unless the table would be of no use without it.
    """
    source = _Columns(AnalysedGraph(graph, start=start, budget=budget))
    names = source.usual_names() if wanted is None else source.names_in(wanted)
    sort = ID if sort is None else source.known(sort)
    names = [name for name in dict.fromkeys([*names, sort]) if name != ID]
    columns, faults = [], {}
    for name in names:
        try:
            columns.append(source.column(name))
        except InputError as error:
            faults[name] = error
            is_needed = name == sort or len(faults) == len(names)
            if is_needed or name.removeprefix(COMPUTED) not in MEASURES:
                raise
            columns.append(NodeColumn(name, [None] * len(graph)))
    for name, fault in faults.items():
        log.warning("%s is left blank: %s", name, fault)
    order = graph.name_order.tolist()
    if sort != ID:
        order = _sorted(order, columns[names.index(sort)], reverse=reverse)
    elif reverse:
        order.reverse()
    return NodeTable(graph, columns, order, source.measures)


def _sorted(order: list[int], column: NodeColumn, *, reverse: bool) -> list[int]:
    """The largest number first, and text from A. Missing values come last either way."""
    values = column.values
    known = [position for position in order if values[position] is not None]
    is_text = any(isinstance(values[position], str) for position in known)
    key: Callable[[int], Any] = values.__getitem__
    if is_text:
        key = {position: in_natural_order(values[position]) for position in known}.__getitem__
    rises = is_text or column.name in NUMBERED_GROUPINGS
    if reverse:
        rises = not rises
    known.sort(key=key, reverse=not rises)
    return known + [position for position in order if values[position] is None]


def usual_measures(analysed: AnalysedGraph) -> list[str]:
    """Those that cost next to nothing. A table that the user did not lay out must not fail."""
    graph = analysed.graph
    names = ["degree", "in", "out"] if graph.directed else ["degree"]
    if graph.weighted:
        try:
            analysed.measured("strength")
            names.append("strength")
        except InputError as error:
            log.warning("strength is left out: %s", error)
    if not graph.has_negatives:
        names.append("pagerank")
    return names


def computed_key(graph: IndexedGraph, name: str) -> str:
    """What a table calls a computed column, whose name an attribute may have too."""
    return COMPUTED + name if name in graph.node_data else name


class _Columns:
    """Knows the names of a graph's columns, and makes each when it is asked for."""

    def __init__(self, analysed: AnalysedGraph) -> None:
        self._analysed = analysed
        self._graph = graph = analysed.graph
        self._attributes = {OTHER_ID if key == ID else str(key): key for key in graph.node_data}
        self.measures: list[str] = []

    def usual_names(self) -> list[str]:
        graph = self._graph
        if own := graph.domain.usual_columns(graph):
            return own
        computed = [computed_key(graph, name) for name in usual_measures(self._analysed)]
        return [*computed, *self._attributes]

    def names_in(self, wanted: Sequence[str] | str) -> list[str]:
        """A name may itself hold a comma."""
        texts = [wanted] if isinstance(wanted, str) else wanted
        parts = [[text] if text in self._attributes else text.split(",") for text in texts]
        return [self.known(name) for names in parts for name in names if name.strip()]

    def known(self, wanted: str) -> str:
        """The heading of the column that a name means."""
        if wanted.strip().casefold() == ID and (wanted == ID or wanted not in self._attributes):
            return ID
        name, is_attribute = column_named(self._graph, wanted)
        if is_attribute:
            return OTHER_ID if name == ID else str(name)
        return COMPUTED + name if wanted.strip().casefold().startswith(COMPUTED) else name

    def column(self, name: str) -> NodeColumn:
        is_asked_anew = name == "depth" and self._analysed.start is not None
        if name in self._attributes and not is_asked_anew:
            if name in COMPUTED_COLUMNS:
                log.info(
                    "%s is the nodes' attribute; to work it out, ask for %s", name, COMPUTED + name
                )
            return NodeColumn(name, attribute_cells(self._graph, self._attributes[name]))
        plain = name.removeprefix(COMPUTED)
        cells = self._analysed.cells(plain)
        if plain in MEASURES:
            self.measures.append(plain)
            return NodeColumn(name, cells, self._analysed.measured(plain).is_estimate)
        if cells and plain.startswith(("community", "part")):
            self.measures.append("communities")
        return NodeColumn(name, cells)


def attribute_cells(graph: IndexedGraph, key: str) -> list[Any]:
    """Numbers that a format held as text are numbers again, but for codes such as 007."""
    values = attribute_values(graph, key)
    has_text = any(isinstance(value, str) for value in values)
    if has_text and key != attributes.TITLE:
        found = attribute(graph, key)
        if isinstance(found, Numbers):
            values = [plain_number(value) for value in found.values.tolist()]
    return list(map(_cell, values))


def _cell(value: Any) -> Any:
    """A list counts its entries."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if is_missing(value) or (isinstance(value, float) and math.isinf(value)):
        return None
    if isinstance(value, list):
        return len(value)
    return value if isinstance(value, int | float) else str(value)
