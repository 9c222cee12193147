"""Nodes, and edges between their positions."""

from __future__ import annotations

import difflib
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from linkgraph.errors import InputError
from linkgraph.graph.attributes import COLUMN, DISTANCES, MENU, MODE, ROW, START, WEIGHTS_ARE
from linkgraph.graph.domain import Domain, Path
from linkgraph.graph.merged_values import last_value
from linkgraph.text import counted, shorten


def plain_number(value: float) -> float:
    """A whole number as an int, so that it is written without ``.0``."""
    is_exact = abs(value) < 2**53
    if is_exact and value == int(value):
        return int(value)
    return value


def as_on_paper(total: float) -> float:
    """A sum without the noise of binary fractions.

    >>> as_on_paper(0.1 + 0.2)
    0.3
    """
    return plain_number(float(f"{total:.15g}"))


if TYPE_CHECKING:
    import networkx as nx

Node: TypeAlias = Hashable
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

_MOST_NAMES_COMPARED = 50_000


@dataclass(frozen=True, eq=False)
class IndexedGraph:
    """Nodes, and edges between their positions.

    Every stored entry of `adjacency` is an edge, a stored zero too. Its rows are sorted and
    free of repeats, and an undirected edge is stored both ways. Attributes are sparse columns,
    ``node_data["title"][node]`` and ``edge_data["kind"][source, target]``; entries for nodes
    and edges that the graph lacks are ignored. An edge that was repeated has `MergedValues`.
    """

    nodes: Sequence[Node]
    adjacency: csr_array
    directed: bool
    node_data: dict[str, dict[Node, Any]] = field(default_factory=dict)
    edge_data: Mapping[str, Mapping[tuple[Node, Node], Any]] = field(default_factory=dict)
    graph_data: dict[str, Any] = field(default_factory=dict)
    domain: Domain = field(default_factory=Domain)

    @classmethod
    def from_edges(
        cls,
        nodes: Sequence[Node],
        sources: ArrayLike,
        targets: ArrayLike,
        weights: ArrayLike | None = None,
        *,
        directed: bool,
    ) -> IndexedGraph:
        """Build a graph from the positions of its edges' ends, each undirected edge once.

        Repeated edges become one, and their weights, if any are given, add up.
        """
        rows, columns = np.asarray(sources, np.int32), np.asarray(targets, np.int32)
        data = np.ones(len(rows), bool) if weights is None else np.asarray(weights, np.float64)
        if not directed:
            crossing = rows != columns
            rows, columns = np.r_[rows, columns[crossing]], np.r_[columns, rows[crossing]]
            data = np.r_[data, data[crossing]]
        adjacency = csr_array((data, (rows, columns)), shape=(len(nodes), len(nodes)))
        return cls(nodes, adjacency.astype(np.float64, copy=False), directed)

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def names(self) -> list[str]:
        return [str(node) for node in self.nodes]

    @cached_property
    def positions(self) -> dict[Node, int]:
        return {node: position for position, node in enumerate(self.nodes)}

    @cached_property
    def name_order(self) -> Ints:
        """The positions by name. The shorter of two numbers comes first."""
        keys = [name.zfill(24) if name.isdecimal() else name for name in self.names]
        return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.intp)

    @cached_property
    def weighted(self) -> bool:
        return bool((self.adjacency.data != 1).any())

    @property
    def has_distances(self) -> bool:
        """Whether a greater weight means farther apart, and not more strongly tied."""
        return WEIGHTS_ARE.of(self) == DISTANCES and self.weighted

    @cached_property
    def is_column(self) -> Mask | None:
        """Which nodes of a two-mode graph are its columns; None for any other graph."""
        modes = self.node_data.get(MODE, {})
        if not modes or not all(modes.get(node) in (ROW, COLUMN) for node in self.nodes):
            return None
        return np.array([modes[node] == COLUMN for node in self.nodes], bool)

    @cached_property
    def sides(self) -> Mask | None:
        """As `is_column`, but only if it has both modes and every edge joins the two."""
        is_column = self.is_column
        if is_column is None or is_column.all() or not is_column.any():
            return None
        sources, targets, _ = self.edge_arrays()
        return is_column if (is_column[sources] != is_column[targets]).all() else None

    @property
    def pair_count(self) -> int:
        """How many edges it could have, without loops."""
        ordered = len(self) * (len(self) - 1)
        if self.sides is not None:
            ordered = 2 * int(self.sides.sum()) * int((~self.sides).sum())
        return ordered if self.directed else ordered // 2

    @property
    def has_menu(self) -> bool:
        """Whether an edge to a node that most nodes link to says little."""
        return self.domain.has_menu or MENU.of(self) is not None

    @cached_property
    def has_negatives(self) -> bool:
        return bool((self.adjacency.data < 0).any())

    @cached_property
    def content(self) -> IndexedGraph | None:
        return self.domain.content(self)

    @cached_property
    def is_listing(self) -> Mask:
        found = self.domain.listings(self)
        return np.zeros(len(self), bool) if found is None else found

    @cached_property
    def sections(self) -> Mapping[Node, Path] | None:
        return self.domain.sections(self)

    @cached_property
    def loop_count(self) -> int:
        return int(np.count_nonzero(self.pattern.diagonal()))

    @property
    def edge_count(self) -> int:
        stored = int(self.adjacency.nnz)
        return stored if self.directed else (stored + self.loop_count) // 2

    @property
    def home(self) -> int | None:
        """The position of the node that the graph names as its start, if any."""
        start = START.of(self)
        return None if start is None else self.positions.get(start)

    @property
    def nouns(self) -> tuple[str, str]:
        """What a reader calls a node and an edge of this graph."""
        return self.domain.nouns

    @property
    def totals(self) -> str:
        node, edge = self.nouns
        return f"{counted(len(self), node)} and {counted(self.edge_count, edge)}"

    @property
    def pattern(self) -> csr_array:
        """The adjacency with every weight 1."""
        stored = self.adjacency
        if not self.weighted:
            return stored
        return csr_array((np.ones(stored.nnz), stored.indices, stored.indptr), stored.shape)

    @property
    def simple(self) -> csr_array:
        """The adjacency without directions, weights and loops."""
        pattern = self.pattern.astype(bool)
        if self.directed:
            pattern = pattern + pattern.T
        if self.loop_count:
            looped = np.flatnonzero(pattern.diagonal())
            pattern[looped, looped] = False
            pattern.eliminate_zeros()
        return pattern.astype(np.float64)

    @property
    def degrees(self) -> Ints:
        """The ends of edges at each node, so a loop counts twice."""
        if self.directed:
            return self.in_degrees + self.out_degrees
        loops: Ints = self.pattern.diagonal().astype(np.intp)
        return self.out_degrees + loops

    @cached_property
    def out_degrees(self) -> Ints:
        starts: Ints = self.adjacency.indptr
        return np.diff(starts)

    @cached_property
    def in_degrees(self) -> Ints:
        return np.bincount(self.adjacency.indices, minlength=len(self))

    def position(self, node: Node) -> int:
        """Where a node is; an unknown one is an error that suggests near names."""
        if node in self.positions:
            return self.positions[node]
        raise InputError(f"there is no {self.nouns[0]} {node!r}; {self._advice_on(str(node))}")

    def _advice_on(self, unknown: str) -> str:
        if not self.nodes:
            return "the graph is empty"
        holding_it = [name for name in self.names if unknown.casefold() in name.casefold()]
        near = sorted(holding_it, key=len)[:3]
        if not near:
            near = difflib.get_close_matches(unknown, self.names[:_MOST_NAMES_COMPARED])
        if not near:
            return f"names look like {self.names[0]!r}"
        return "did you mean " + " or ".join(repr(shorten(name, 80)) for name in near) + "?"

    def check_names(self) -> None:
        """Refuse nodes that differ, but not as text, as 1 and "1" do."""
        for name, count in Counter(self.names).most_common(1):
            if count > 1:
                raise InputError(f"{count} nodes would have the name {name!r}; relabel them")

    def successors(self, position: int) -> Ints:
        starts = self.adjacency.indptr
        found: Ints = self.adjacency.indices[starts[position] : starts[position + 1]]
        return found

    def edge_arrays(self) -> tuple[Ints, Ints, Floats]:
        """Sources, targets and weights in row order, each undirected edge once."""
        sources = np.repeat(np.arange(len(self), dtype=np.int32), self.out_degrees)
        targets, weights = self.adjacency.indices, self.adjacency.data
        if self.directed:
            return sources, targets, weights
        upper = sources <= targets
        return sources[upper], targets[upper], weights[upper]

    def one_way_edges(self) -> tuple[Ints, Ints]:
        """The sources and targets of the edges that have no way back."""
        pattern = self.pattern.astype(np.int8)
        sources, targets = (pattern > pattern.T).nonzero()
        return sources, targets

    def with_edges(
        self, sources: ArrayLike, targets: ArrayLike, weights: ArrayLike | None, *, directed: bool
    ) -> IndexedGraph:
        """The same nodes and attributes with other edges."""
        built = self.from_edges(self.nodes, sources, targets, weights, directed=directed)
        return replace(self, adjacency=built.adjacency, directed=directed)

    def subgraph(self, positions: Ints) -> IndexedGraph:
        """The given nodes, in the given order, and the edges among them."""
        adjacency = self.adjacency[positions][:, positions]
        adjacency.sort_indices()
        nodes = [self.nodes[position] for position in positions.tolist()]
        return replace(self, nodes=nodes, adjacency=adjacency)

    def node_records(self) -> Iterator[tuple[Node, dict[str, Any]]]:
        """Each node with its attributes."""
        columns = self.node_data.items()
        for node in self.nodes:
            yield node, {key: column[node] for key, column in columns if node in column}

    def edge_records(self) -> Iterator[tuple[Node, Node, dict[str, Any]]]:
        """Each edge with its attributes, among them ``weight`` if the graph is weighted."""
        nodes, weighted, columns = self.nodes, self.weighted, self.edge_data.items()
        for row, column, weight in zip(*(part.data for part in self.edge_arrays()), strict=True):
            source, target = nodes[row], nodes[column]
            record: dict[str, Any] = {"weight": plain_number(weight)} if weighted else {}
            for key, values in columns:
                if (source, target) in values:
                    record[key] = last_value(values[source, target])
                elif not self.directed and (target, source) in values:
                    record[key] = last_value(values[target, source])
            yield source, target, record

    def to_networkx(self) -> nx.Graph[Any]:
        import networkx as nx

        graph: nx.Graph[Node] = nx.DiGraph() if self.directed else nx.Graph()
        graph.graph.update(self.graph_data)
        graph.add_nodes_from(self.node_records())
        graph.add_edges_from(self.edge_records())
        return graph


class EdgeValue(Mapping[tuple[Node, Node], Any]):
    """An edge attribute with one value, on the edges of a graph, in a tenth of a dict's memory."""

    def __init__(self, graph: IndexedGraph, value: object) -> None:
        self._graph, self._value = graph, value
        self._starts, self._targets = graph.adjacency.indptr.data, graph.adjacency.indices.data

    def __reduce__(self) -> tuple[type[EdgeValue], tuple[IndexedGraph, object]]:
        """Pickle takes no memoryview."""
        return EdgeValue, (self._graph, self._value)

    def in_order_of(self, graph: IndexedGraph) -> csr_array:
        """Its edges among the nodes of another graph, each with a 1."""
        positions = np.array([graph.positions.get(node, -1) for node in self._graph.nodes])
        sources, targets = (positions[ends] for ends in self._graph.edge_arrays()[:2])
        kept = (sources >= 0) & (targets >= 0)
        return graph.with_edges(sources[kept], targets[kept], None, directed=True).adjacency

    def changed(self, changes: Mapping[tuple[Node, Node], object]) -> EdgeValue:
        """With the edges that `changes` gives its value, and without those that it gives None."""
        graph = self._graph
        known = [
            edge for edge in changes if edge[0] in graph.positions and edge[1] in graph.positions
        ]
        sources, targets = ([graph.positions[edge[end]] for edge in known] for end in (0, 1))
        signs = [-1 if changes[edge] is None else 1 for edge in known]
        steps = graph.with_edges(sources, targets, signs, directed=True).adjacency
        adjacency = (graph.adjacency + steps > 0).astype(np.float64)
        return EdgeValue(replace(graph, adjacency=adjacency), self._value)

    def __contains__(self, edge: Any) -> bool:
        positions = self._graph.positions
        if edge[0] not in positions or edge[1] not in positions:
            return False
        source, target = positions[edge[0]], positions[edge[1]]
        end = self._starts[source + 1]
        at = bisect_left(self._targets, target, self._starts[source], end)
        return bool(at < end and self._targets[at] == target)

    def __getitem__(self, edge: tuple[Node, Node]) -> Any:
        if edge not in self:
            raise KeyError(edge)
        return self._value

    def __iter__(self) -> Iterator[tuple[Node, Node]]:
        nodes = self._graph.nodes
        sources, targets, _ = self._graph.edge_arrays()
        return ((nodes[a], nodes[b]) for a, b in zip(sources.data, targets.data, strict=True))

    def __len__(self) -> int:
        return self._graph.edge_count
