"""A graph as a CSV matrix, or as a CSV table of edges."""

import re
from collections.abc import Iterator
from typing import TextIO

import numpy as np

from linkgraph.files import write_csv
from linkgraph.graph import IndexedGraph, plain_number

# Quotes keep a reader from taking a name for a comment, or a mark in it for the delimiter.
_NEEDS_QUOTES = re.compile(r"^(?:[#%(\[{`]|//)|[\t;|\r=\[{]| [#%/]|^[-_+: ]{3}|^sep")


def write_matrix(graph: IndexedGraph, file: TextIO) -> None:
    has_zeros = (graph.adjacency.data == 0).any()
    no_edge: object = 0
    if has_zeros:
        # Blanks beside a full triangle would be taken for its mirror image.
        no_edge = float("inf") if _is_triangle(graph) else ""

    def rows() -> Iterator[list[object]]:
        # Above a blank diagonal, a blank corner would be one more cell of it.
        yield ["Node" if has_zeros else "", *graph.names]
        starts, weights = graph.adjacency.indptr, graph.adjacency.data
        for position, name in enumerate(graph.names):
            row: list[object] = [name, *[no_edge] * len(graph)]
            stored = weights[starts[position] : starts[position + 1]].tolist()
            for column, weight in zip(graph.successors(position).tolist(), stored, strict=True):
                row[column + 1] = plain_number(weight)
            yield row

    _write_table(graph, file, rows())


def _is_triangle(graph: IndexedGraph) -> bool:
    sources, targets, _ = graph.edge_arrays()
    above = int((sources < targets).sum())
    below = int((sources > targets).sum())
    half = len(graph) * (len(graph) - 1) // 2
    return graph.directed and {above, below} == {0, half}


def write_edge_list(graph: IndexedGraph, file: TextIO) -> None:
    """Gephi's layout. A node with no edges has a row of its own, with no target."""
    weight = ["Weight"] if graph.weighted else []
    no_weight = [""] if graph.weighted else []
    alone = [graph.names[at] for at in np.flatnonzero(graph.in_degrees + graph.out_degrees == 0)]
    kind = [] if graph.directed else ["Undirected"]
    if graph.directed and any(": " in name for name in alone):
        kind = ["Directed"]  # With one cell, the row would be taken for a note.

    def rows() -> Iterator[list[object]]:
        header: list[object] = ["Source", "Target", *weight]
        if kind:
            header.append("Type")
        yield header
        for source, target, attributes in graph.edge_records():
            yield [str(source), str(target), *attributes.values(), *kind]
        for name in alone:
            yield [name, "", *no_weight, *kind]

    _write_table(graph, file, rows())


def _write_table(graph: IndexedGraph, file: TextIO, rows: Iterator[list[object]]) -> None:
    write_csv(file, rows, quote_text=any(map(_NEEDS_QUOTES.search, graph.names)))
