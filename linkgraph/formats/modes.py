"""Two-mode graphs, whose edges join a row to a column, and their projections on one side."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import triu

from linkgraph.errors import InputError, LimitError
from linkgraph.graph import IndexedGraph, Ints, Mask, Node
from linkgraph.graph.attributes import COLUMN, MODE, ROW, WEIGHTS_ARE
from linkgraph.messages import log, option
from linkgraph.text import counted, listed, shorten

_MOST_PROJECTED = 50_000_000
# The names that networkx and igraph give the attribute.
_SIDE_KEYS = (MODE, "bipartite", "type")


def with_modes(graph: IndexedGraph, rows: int) -> IndexedGraph:
    """Mark the first nodes as the rows of a two-mode graph, and the others as its columns."""
    modes = {node: ROW if at < rows else COLUMN for at, node in enumerate(graph.nodes)}
    return replace(graph, node_data=graph.node_data | {MODE: modes})


def of_incidence(
    rows: Sequence[str], columns: Sequence[str], ends: tuple[Ints, Ints], weights: ArrayLike | None
) -> IndexedGraph:
    """`ends` are the row and the column of each edge. A name on both sides is two nodes."""
    shared = set(rows).intersection(columns)
    nodes = [f"{name} (row)" if name in shared else name for name in rows]
    nodes += [f"{name} (column)" if name in shared else name for name in columns]
    sources, targets = ends[0], ends[1] + len(rows)
    graph = IndexedGraph.from_edges(nodes, sources, targets, weights, directed=False)
    graph.check_names()
    return with_modes(graph, len(rows))


def numbered_side(side: str, count: int) -> list[str]:
    """Names for a side that has no labels."""
    return [f"{side} {number}" for number in range(1, count + 1)]


def two_mode(graph: IndexedGraph, notes: list[str]) -> IndexedGraph:
    """A graph file may say which node is of which kind. Otherwise each edge starts at a row."""
    if graph.is_column is not None and not graph.directed:
        return graph
    sources, targets, weights = graph.edge_arrays()
    for key in _SIDE_KEYS:
        is_column = _sides_by(graph, key)
        if is_column is not None and (is_column[sources] != is_column[targets]).all():
            notes.append(f"two modes by the attribute {key!r}")
            return _marked(graph, is_column)
    if not graph.directed:
        raise InputError(
            "nothing says which nodes are rows and which are columns; give each node the attribute "
            "bipartite, 0 or 1, or list the edges from a row to a column, as directed"
        )
    notes.append("two modes: each edge starts at a row and ends at a column")
    is_column = graph.in_degrees > 0
    is_both = is_column & (graph.out_degrees > 0)
    if not is_both.any():
        return _marked(graph, is_column)

    both = listed([graph.names[position] for position in np.flatnonzero(is_both)], 3)
    log.warning("took each name that is at both ends of edges for two nodes: %s", both)
    rows, columns = np.flatnonzero(~is_column | is_both), np.flatnonzero(is_column)
    ends = np.searchsorted(rows, sources), np.searchsorted(columns, targets)
    row_names = [graph.names[at] for at in rows.tolist()]
    column_names = [graph.names[at] for at in columns.tolist()]
    split = of_incidence(row_names, column_names, ends, weights)
    return _with_attributes_of(graph, split, np.r_[rows, columns], len(rows))


def _sides_by(graph: IndexedGraph, key: str) -> Mask | None:
    """Of an attribute's two values, the lesser marks the rows; but "row" does, if it is one."""
    column = graph.node_data.get(key, {})
    values = np.array([str(column.get(node, "")) for node in graph.nodes])
    kinds = sorted(set(values.tolist()), key=lambda kind: (kind != ROW, kind))
    if len(kinds) != 2 or "" in kinds:
        return None
    return np.asarray(values == kinds[1])


def _marked(graph: IndexedGraph, is_column: Mask) -> IndexedGraph:
    undirected = graph.with_edges(*graph.edge_arrays(), directed=False)
    rows_first = undirected.subgraph(np.argsort(is_column, kind="stable"))
    return with_modes(rows_first, int((~is_column).sum()))


def _with_attributes_of(
    graph: IndexedGraph, split: IndexedGraph, origins: Ints, row_count: int
) -> IndexedGraph:
    """`origins` has the position in `graph` of each node of `split`."""
    pairs = [(graph.nodes[at], node) for at, node in zip(origins, split.nodes, strict=True)]
    as_row: dict[Node, Node] = dict(pairs[:row_count])
    as_column: dict[Node, Node] = dict(pairs[row_count:])
    node_data = {
        key: {node: values[origin] for origin, node in pairs if origin in values}
        for key, values in graph.node_data.items()
    }
    edge_data = {
        key: {(as_row.get(row), as_column.get(column)): it for (row, column), it in values.items()}
        for key, values in graph.edge_data.items()
    }
    node_data |= split.node_data
    return replace(split, node_data=node_data, edge_data=edge_data, graph_data=graph.graph_data)


def projected(graph: IndexedGraph, side: str, notes: list[str]) -> IndexedGraph:
    """Two nodes of one side weigh as many as the nodes of the other that they share."""
    assert graph.is_column is not None
    is_kept = graph.is_column if side == "columns" else ~graph.is_column
    kept, others = np.flatnonzero(is_kept), np.flatnonzero(~is_kept)
    if not len(kept):
        raise InputError(f"the graph has no {side}; project it on the other side")
    _check_size(graph, others, len(kept))
    incidence = graph.pattern[kept][:, others]
    shared = triu(incidence @ incidence.T, 1)
    counting = ", whatever their weights" if graph.weighted else ""
    notes.append(f"projected on the {side}, by how many of {len(others):,} they share{counting}")
    one_side = graph.subgraph(kept).with_edges(shared.row, shared.col, shared.data, directed=False)
    names = _without_marks(one_side.nodes, graph)
    return replace(
        one_side,
        nodes=list(names.values()),
        node_data={
            key: {name: column[node] for node, name in names.items() if node in column}
            for key, column in graph.node_data.items()
            if key != MODE
        },
        edge_data={},
        graph_data={key: it for key, it in graph.graph_data.items() if key != WEIGHTS_ARE.key},
    )


def _without_marks(nodes: Sequence[Node], both: IndexedGraph) -> dict[Node, Node]:
    """With one side left, a name that was on both needs nothing to tell it apart."""
    names = {node: node for node in nodes}
    for node in nodes:
        name = re.sub(r" \((?:row|column)\)$", "", str(node))
        if all(f"{name} ({side})" in both.positions for side in (ROW, COLUMN)):
            names[node] = name
    return names


def _check_size(graph: IndexedGraph, others: Ints, kept: int) -> None:
    degrees = graph.out_degrees[others].astype(np.float64)
    pairs_through_others = float(degrees @ (degrees - 1)) / 2
    all_pairs = kept * (kept - 1) / 2
    if min(pairs_through_others, all_pairs) > _MOST_PROJECTED:
        largest = shorten(graph.names[others[degrees.argmax()]], 40)
        raise LimitError(
            f"the projection could pass the limit of {_MOST_PROJECTED:,} edges, "
            f"as {largest!r} alone joins {counted(int(degrees.max()), 'node')}; "
            f"analyse it with {option('two_mode', True)}, or take the most shared out of the file"
        )
