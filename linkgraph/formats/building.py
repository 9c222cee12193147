"""From the nodes and edges that a file lists, with repeats and mixed directions, to a graph."""

import re
from collections.abc import Callable, ItemsView, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from linkgraph.errors import InputError
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.relations import LEFT_OUT, relation_of_each
from linkgraph.graph import Floats, IndexedGraph, Ints, Mask, Node
from linkgraph.graph.attributes import DISTANCES
from linkgraph.graph.merged_values import add_value, each_value, joined
from linkgraph.messages import option
from linkgraph.text import counted, listed, shorten

Key = TypeVar("Key")

SPARE_WEIGHT = "other_weight"
"""The key of an attribute called ``weight``, where another is the weight."""

_OTHERS_WEIGHT_KEYS = ("Weight", "value")


class Deferred(Mapping[Key, Any]):
    """An attribute that is gathered when it is first asked for, as most verbs never ask."""

    def __init__(self, gather: Callable[[], dict[Key, Any]]) -> None:
        self._gather = gather

    @cached_property
    def _gathered(self) -> dict[Key, Any]:
        return self._gather()

    def __contains__(self, key: object) -> bool:
        return key in self._gathered

    def __getitem__(self, key: Key) -> Any:
        return self._gathered[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._gathered)

    def __len__(self) -> int:
        return len(self._gathered)

    def items(self) -> ItemsView[Key, Any]:
        return self._gathered.items()


@dataclass
class EdgeArrays:
    """Edges as they were listed: perhaps repeated, and some perhaps directed and others not."""

    sources: Ints
    targets: Ints
    weights: Floats | None
    both_ways: Mask
    data: Mapping[str, Mapping[int, Any]] = field(default_factory=dict)
    """The values of each attribute, by the number of the edge."""

    def only(self, kept: Mask) -> "EdgeArrays":
        def renumbered(column: Mapping[int, Any]) -> dict[int, Any]:
            numbers = (np.cumsum(kept) - 1).data
            is_kept = kept.data
            return {numbers[edge]: value for edge, value in column.items() if is_kept[edge]}

        data = {key: Deferred(partial(renumbered, column)) for key, column in self.data.items()}
        weights = None if self.weights is None else self.weights[kept]
        return EdgeArrays(
            self.sources[kept], self.targets[kept], weights, self.both_ways[kept], data
        )


def merged(
    file: InputFile, nodes: Sequence[Node], edges: EdgeArrays, *, directed: bool
) -> IndexedGraph:
    """Repeated edges become one. In a directed graph, an undirected edge runs both ways."""
    if file.options.relation:
        edges = _in_chosen_relations(file, edges)
        directed = directed and not (len(edges.sources) and edges.both_ways.all())
    sources, targets, weights = edges.sources, edges.targets, edges.weights
    if weights is None and file.options.count_repeats:
        weights = np.ones(len(sources))
    mirrored = np.flatnonzero(edges.both_ways & (sources != targets) & directed)
    if len(mirrored):
        file.assumed.append(f"{counted(len(mirrored), 'undirected edge')} taken both ways")
        sources, targets = np.r_[sources, targets[mirrored]], np.r_[targets, sources[mirrored]]
        if weights is not None:
            weights = np.r_[weights, weights[mirrored]]
    listed_count = len(sources)
    if weights is not None and file.options.weights_are == DISTANCES:
        kept = _shortest_of_each_pair(sources, targets, weights, len(nodes), directed=directed)
        sources, targets, weights = sources[kept], targets[kept], weights[kept]
    graph = IndexedGraph.from_edges(nodes, sources, targets, weights, directed=directed)
    repeats = listed_count - graph.edge_count
    if repeats:
        how = _how_merged(file, edges)
        file.assumed.append(f"{counted(repeats, 'repeated edge')} merged{how}")
    if not edges.data:
        return graph
    edge_data = _by_ends(file, nodes, edges, directed=directed)
    if len(file.relations) > 1:
        edge_data |= _names_of_summed(file, nodes, edges, directed=directed)
    return replace(graph, edge_data=edge_data)


def _names_of_summed(
    file: InputFile, nodes: Sequence[Node], edges: EdgeArrays, *, directed: bool
) -> dict[str, Mapping[tuple[Node, Node], Any]]:
    """The relations that each edge is in, also once it has become one with its opposite."""
    loses_directions = file.options.undirected and not file.options.has_two_modes
    columns = _by_ends(file, nodes, edges, directed=directed and not loses_directions)
    return {
        key: {edge: joined(each_value(value)) for edge, value in columns[key].items()}
        for key in columns.keys() - _other_keys(file, edges)
    }


def _in_chosen_relations(file: InputFile, edges: EdgeArrays) -> EdgeArrays:
    """Edges with no weights are summed as matrices of 0 and 1 would be."""
    relations = relation_of_each(file, edges.data, len(edges.sources))
    is_kept = relations != LEFT_OUT
    if len(file.relations) > 1 and edges.weights is None and not file.options.count_repeats:
        ends = np.c_[edges.sources, edges.targets]
        ends[edges.both_ways] = np.sort(ends[edges.both_ways])
        firsts = np.unique(np.c_[relations, ends], axis=0, return_index=True)[1]
        is_kept &= np.bincount(firsts, minlength=len(is_kept)) > 0
        edges = replace(edges, weights=np.ones(len(is_kept)))
    if len(file.relations) == 1:
        edges = replace(edges, data={key: edges.data[key] for key in _other_keys(file, edges)})
    return edges.only(is_kept)


def _other_keys(file: InputFile, edges: EdgeArrays) -> list[str]:
    """The attributes by which no relation was chosen."""
    choosing = {key for key, _ in file.relations}
    return [key for key in edges.data if key not in choosing]


def _shortest_of_each_pair(
    sources: Ints, targets: Ints, lengths: Floats, node_count: int, *, directed: bool
) -> Ints:
    if not directed:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    order = np.argsort(lengths, kind="stable")
    pair_numbers = np.ravel_multi_index((sources, targets), (node_count, node_count))
    _, firsts = np.unique(pair_numbers[order], return_index=True)
    return order[firsts]


def _how_merged(file: InputFile, edges: EdgeArrays) -> str:
    whose = "the last one's"
    if edges.weights is not None and file.options.weights_are == DISTANCES:
        how, whose = ", the shortest kept", "its"
    elif edges.weights is not None:
        how = ", their weights added"
    elif file.options.count_repeats:
        how = " and counted"
    else:
        how = f" ({option('count_repeats', True)} makes their number the weight)"
    if keys := _other_keys(file, edges):
        how += f", with {whose} {listed(keys, 3)} in an export"
    return how


def _by_ends(
    file: InputFile, nodes: Sequence[Node], edges: EdgeArrays, *, directed: bool
) -> dict[str, Mapping[tuple[Node, Node], Any]]:
    """Of repeated distances, the shortest comes last, as it is the one that is kept."""
    sources, targets = edges.sources, edges.targets
    lengths = edges.weights if file.options.weights_are == DISTANCES else None
    if not directed:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    mirrored = edges.both_ways & directed

    def by_ends(column: Mapping[int, Any]) -> dict[tuple[Node, Node], Any]:
        if lengths is not None:
            column = dict(sorted(column.items(), key=lambda item: -lengths[item[0]]))
        # A view gives plain ints, which index a list much faster than numpy's.
        tails, heads, is_mirrored = sources.data, targets.data, mirrored.data
        found: dict[tuple[Node, Node], Any] = {}
        for edge, value in column.items():
            source, target = nodes[tails[edge]], nodes[heads[edge]]
            add_value(found, (source, target), value)
            if is_mirrored[edge]:
                add_value(found, (target, source), value)
        return found

    return {key: Deferred(partial(by_ends, column)) for key, column in edges.data.items()}


def check_sums(graph: IndexedGraph, place: str) -> None:
    """Refuse weights that were finite until they were added."""
    if np.isfinite(graph.adjacency.data).all():
        return
    sources, targets, weights = graph.edge_arrays()
    first = np.flatnonzero(~np.isfinite(weights))[0]
    source, target = graph.names[sources[first]], graph.names[targets[first]]
    raise InputError(
        f"{place}: the weights from {shorten(source, 40)!r} to {shorten(target, 40)!r} add up to "
        "more than 1e308; scale the weights down"
    )


class FileNodes:
    """The nodes of a graph file, by their ids."""

    def __init__(self, file: InputFile) -> None:
        self._file = file
        self.positions: dict[str, int] = {}
        self.data: dict[str, dict[int, Any]] = {}

    def mention(self, id: str) -> int:
        return self.positions.setdefault(id, len(self.positions))

    def describe(self, position: int, attributes: Mapping[str, Any]) -> None:
        for key, value in attributes.items():
            self.data.setdefault(key, {})[position] = value

    def declare(self, id: str, attributes: Mapping[str, Any], line: int | None = None) -> None:
        if id in self.positions:
            problem = f"the node {shorten(id, 40)!r} is repeated; give each node its own id"
            raise self._file.error(problem, line)
        self.describe(self.mention(id), attributes)

    def declared(self, id: str, line: int | None = None) -> int:
        if id not in self.positions:
            problem = f"an edge ends at {shorten(id, 40)!r}, which is not among the nodes; add it"
            raise self._file.error(problem, line)
        return self.positions[id]

    def names(
        self, made_up_ids: str, keys: Sequence[str] = ("label", "name"), usual_key: str = ""
    ) -> list[str]:
        """The ids; or if they are mere numbering, the first attribute that tells nodes apart."""
        ids = list(self.positions)
        is_numbering = all(map(re.compile(made_up_ids).fullmatch, ids))
        if not is_numbering or self._file.options.labels == "none":
            return ids
        present = [key for key in keys if key in self.data]
        for key in present:
            labels = [str(self.data[key].get(position)) for position in range(len(ids))]
            is_on_every_node = len(self.data[key]) == len(ids)
            if is_on_every_node and len(set(labels)) == len(ids):
                if labels != ids and key != usual_key:
                    self._file.assumed.append(
                        f"names from {key!r} ({option('labels', 'none')} keeps the ids)"
                    )
                return labels
        if present:
            self._file.assumed.append("labels are missing or repeated, so the ids are the names")
        return ids

    def forget_names(self, names: Sequence[str], keys: Sequence[str] = ("label", "name")) -> None:
        """Drop the attributes that only repeat a node's name."""
        for key in self.data.keys() & keys:
            column = self.data[key].items()
            self.data[key] = {at: value for at, value in column if str(value) != names[at]}

    def attached(self, graph: IndexedGraph) -> IndexedGraph:
        node_data = {
            key: {graph.nodes[position]: value for position, value in column.items()}
            for key, column in self.data.items()
            if column
        }
        return replace(graph, node_data=node_data)


class FileEdges:
    """The edges of a graph file, between the positions of nodes. A weight is an attribute."""

    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._sources: list[int] = []
        self._targets: list[int] = []
        self._both_ways: list[bool] = []
        self._lines: list[int | None] = []
        self._data: dict[str, dict[int, Any]] = {}

    def __len__(self) -> int:
        return len(self._sources)

    def add(
        self,
        source: int,
        target: int,
        attributes: Mapping[str, Any],
        *,
        directed: bool,
        line: int | None = None,
    ) -> None:
        self.describe(len(self._sources), attributes)
        self._sources.append(source)
        self._targets.append(target)
        self._both_ways.append(not directed)
        self._lines.append(line)

    def describe(self, edge: int, attributes: Mapping[str, Any]) -> None:
        for key, value in attributes.items():
            self._data.setdefault(key, {})[edge] = value

    def graph(
        self, names: Sequence[str], *, directed_if_empty: bool, is_ours: bool = False
    ) -> IndexedGraph:
        """Directed if any edge is. In a file of ours, only ``weight`` is a weight."""
        sources, targets = np.array(self._sources, np.int32), np.array(self._targets, np.int32)
        both_ways = np.array(self._both_ways, bool)
        data = dict(self._data)
        key = self._weight_key(() if is_ours else _OTHERS_WEIGHT_KEYS)
        weights = None if key is None else self._weights(data.pop(key), names)
        if "weight" in data:
            data[SPARE_WEIGHT] = data.pop("weight")
        edges = self._with_finite_weights(EdgeArrays(sources, targets, weights, both_ways, data))
        directed = not both_ways.all() if len(self) else directed_if_empty
        return merged(self._file, names, edges, directed=directed)

    def _with_finite_weights(self, edges: EdgeArrays) -> EdgeArrays:
        if edges.weights is None:
            return edges
        is_finite = np.isfinite(edges.weights)
        if is_finite.all():
            return edges
        lost = counted(int((~is_finite).sum()), "edge")
        self._file.warn(
            f"left out {lost} with a weight of NaN or infinity (see {option('weight_column')})"
        )
        return edges.only(is_finite)

    def _weight_key(self, other_keys: Sequence[str]) -> str | None:
        wanted = self._file.options.weight_column
        if wanted in self._data:
            return wanted
        if wanted == "none":
            return None
        if wanted is not None:
            raise self._file.error(
                f"the edges have no attribute {wanted!r}; "
                f"give {option('weight_column')} one of {listed([*self._data, 'none'], 20)}"
            )
        if "weight" in self._data:
            return "weight"
        for key in other_keys:
            if key not in self._data:
                continue
            if all(_number(value) is not None for value in self._data[key].values()):
                self._file.assumed.append(f"weights from {key!r} (see {option('weight_column')})")
                return key
        return None

    def _weights(self, given: Mapping[int, Any], names: Sequence[str]) -> Floats:
        weights = np.ones(len(self))
        blanks = len(self)
        for edge, value in given.items():
            if value is None:
                continue
            weight = _number(value)
            if weight is None:
                source, target = names[self._sources[edge]], names[self._targets[edge]]
                raise self._file.error(
                    f"the edge {shorten(source, 40)!r} to {shorten(target, 40)!r} has the weight "
                    f"{shorten(str(value), 40)!r}; make it a number below 1e308, "
                    f"or say {option('weight_column', 'none')}",
                    self._lines[edge],
                )
            weights[edge] = weight
            blanks -= 1
        if blanks and (weights != 1).any():
            self._file.assumed.append(f"{counted(blanks, 'missing weight')} taken as 1")
        return weights


def _number(value: Any) -> float | None:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return None
