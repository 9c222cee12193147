"""The matrices of a graph: adjacency, powers, closure, distances and Laplacian, and spectra."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array, diags_array

from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.powers import matrix_power
from linkgraph.errors import InputError
from linkgraph.files import check_cells
from linkgraph.indexed import IndexedGraph, plain_number

_SIGNIFICANT_DIGITS = 12


@dataclass(frozen=True, eq=False)
class Matrix:
    title: str
    labels: list[str]
    cells: csr_array | NDArray[Any]
    """Infinity stands for no path."""

    def row(self, number: int) -> NDArray[Any]:
        cells = self.cells
        if isinstance(cells, np.ndarray):
            return np.asarray(cells[number])
        stored, row = slice(*cells.indptr[number : number + 2]), np.zeros(len(self.labels))
        row[cells.indices[stored]] = cells.data[stored]
        return row

    def rows(self) -> Iterator[list[float | None]]:
        """With whole numbers as integers, and None for no path."""
        for row in map(self.row, range(len(self.labels))):
            if row.dtype == object:
                yield row.tolist()
            elif np.abs(row).max() < 2**53 and (row == np.rint(row)).all():
                yield row.astype(np.int64).tolist()
            else:
                yield [None if cell == np.inf else plain_number(cell) for cell in row.tolist()]


def adjacency(graph: IndexedGraph) -> Matrix:
    return Matrix("Adjacency matrix", graph.names, graph.adjacency)


def laplacian(graph: IndexedGraph) -> Matrix:
    """The weights going out of each node on the diagonal, less the adjacency."""
    cells = csr_array(diags_array(graph.adjacency.sum(axis=1)) - graph.adjacency)
    return Matrix("Laplacian", graph.names, cells)


def power(graph: IndexedGraph, exponent: int, max_cells: int) -> Matrix:
    check_cells(len(graph) ** 2, max_cells, "the power")
    title = f"Power {exponent}" if graph.weighted else f"Walks of length {exponent}"
    return Matrix(title, graph.names, matrix_power(graph.adjacency.toarray(), exponent, max_cells))


def closure(graph: IndexedGraph, max_cells: int) -> Matrix:
    """Where a walk of one step or more leads, so that only a node on a cycle reaches itself."""
    check_cells(len(graph) ** 2, max_cells, "the closure")
    count, labels = csgraph.connected_components(graph.adjacency, connection="strong")
    sources, targets, _ = graph.edge_arrays()
    # All of a strong component reach the same nodes, so one wave serves them all.
    joined = IndexedGraph.from_edges(range(count), labels[sources], labels[targets], directed=True)
    reaches = np.zeros((count, count), np.int8)
    for start in range(count):
        reaches[start, csgraph.breadth_first_order(joined.adjacency, start)[0]] = 1
    np.fill_diagonal(reaches, joined.adjacency.diagonal())
    return Matrix("Transitive closure", graph.names, reaches[labels][:, labels])


def distances(graph: IndexedGraph, *, weighted: bool, max_cells: int) -> Matrix:
    check_cells(len(graph) ** 2, max_cells, "the table of distances")
    try:
        if weighted and (graph.adjacency.diagonal() < 0).any():
            raise csgraph.NegativeCycleError
        method = "J" if weighted and (graph.adjacency.data < 0).any() else "D"
        cells = csgraph.shortest_path(graph.adjacency if weighted else graph.pattern, method)
    except csgraph.NegativeCycleError:
        raise InputError(
            "a cycle has a negative weight, so no route is the shortest; leave out --weighted"
        ) from None
    return Matrix(f"Distances {'by weight' if weighted else 'in steps'}", graph.names, cells)


def eigenvalues(matrix: Matrix, *, symmetric: bool, max_cells: int) -> list[complex]:
    """The largest real part first, with the noise of rounding taken off."""
    check_cells(len(matrix.labels) ** 2, max_cells, "the matrix")
    cells = csr_array(matrix.cells).toarray()
    values = (np.linalg.eigvalsh if symmetric else np.linalg.eigvals)(cells).astype(complex)
    decimals = _SIGNIFICANT_DIGITS - 1 - int(np.floor(np.log10(np.abs(values).max() or 1)))
    rounded = [
        complex(round(value.real, decimals) + 0, round(value.imag, decimals) + 0)
        for value in values.tolist()
    ]
    return sorted(rounded, key=lambda value: (-value.real, -value.imag))


def ordered_by_cluster(graph: IndexedGraph) -> tuple[IndexedGraph, list[tuple[int, str]]]:
    """The graph by component and then by community; where each community starts, and its name."""
    components, communities = Partition(graph, "components"), Partition(graph, "communities")
    order = np.lexsort((communities.labels, components.labels))
    labels = communities.labels[order]
    starts = np.flatnonzero(np.diff(labels, prepend=-1)).tolist()
    names = communities.captions
    return graph.subgraph(order), [(start, names[labels[start]]) for start in starts]
