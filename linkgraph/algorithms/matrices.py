"""The matrices of a graph: adjacency, powers, closure, distances and Laplacian."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array, diags_array

from linkgraph.advice import option
from linkgraph.algorithms.clock import Clock
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.powers import EXACT_BITS, matrix_power
from linkgraph.algorithms.weights import as_strengths
from linkgraph.errors import InputError
from linkgraph.files import check_cells
from linkgraph.indexed import Floats, IndexedGraph, plain_number

_STEPS_AT_ONCE = 5_000_000


@dataclass(frozen=True, eq=False)
class Matrix:
    title: str
    labels: list[str]
    cells: csr_array | NDArray[Any]
    """Infinity stands for no path."""
    method: Sequence[str] = ()
    """Sentences on how its graph was shaped."""

    def row(self, number: int) -> NDArray[Any]:
        cells = self.cells
        if isinstance(cells, np.ndarray):
            return np.asarray(cells[number])
        stored = slice(*cells.indptr[number : number + 2])
        row = np.zeros(len(self.labels))
        row[cells.indices[stored]] = cells.data[stored]
        return row

    def rows(self) -> Iterator[list[float | None]]:
        """With whole numbers as integers, and None for no path."""
        for row in map(self.row, range(len(self.labels))):
            if row.dtype == object:
                yield row.tolist()
            elif _are_exact_integers(row):
                yield row.astype(np.int64).tolist()
            else:
                yield [None if cell == np.inf else plain_number(cell) for cell in row.tolist()]


def _are_exact_integers(values: Floats) -> bool:
    return bool(np.abs(values).max() < 2**EXACT_BITS and (values == np.rint(values)).all())


def adjacency(graph: IndexedGraph) -> Matrix:
    return Matrix("Adjacency matrix", graph.names, graph.adjacency)


def laplacian(graph: IndexedGraph) -> Matrix:
    """The strengths going out of each node on the diagonal, less their matrix."""
    strengths = as_strengths(graph).adjacency
    with np.errstate(over="ignore", invalid="ignore"):
        cells = csr_array(diags_array(strengths.sum(axis=1)) - strengths)
    if not np.isfinite(cells.data).all():
        raise InputError("the Laplacian would pass 1e308; scale the weights down")
    title = "Laplacian of 1/distance" if graph.has_distances else "Laplacian"
    return Matrix(title, graph.names, cells)


def power(graph: IndexedGraph, exponent: int, max_cells: int) -> Matrix:
    check_cells(len(graph) ** 2, max_cells, "the power")
    title = f"Power {exponent}" if graph.weighted else f"Walks of length {exponent}"
    return Matrix(title, graph.names, matrix_power(graph.adjacency.toarray(), exponent, max_cells))


def closure(graph: IndexedGraph, clock: Clock, max_cells: int) -> Matrix:
    """Where a walk of one step or more leads, so that only a node on a cycle reaches itself."""
    check_cells(len(graph) ** 2, max_cells, "the closure")
    count, labels = csgraph.connected_components(graph.adjacency, connection="strong")
    sources, targets, _ = graph.edge_arrays()
    # All of a strong component reach the same nodes, so one wave serves them all.
    joined = IndexedGraph.from_edges(range(count), labels[sources], labels[targets], directed=True)
    reaches = np.zeros((count, count), np.int8)
    for start in clock.watch(range(count)):
        reaches[start, csgraph.breadth_first_order(joined.adjacency, start)[0]] = 1
    np.fill_diagonal(reaches, joined.adjacency.diagonal())
    return Matrix("Transitive closure", graph.names, reaches[labels][:, labels])


def distances(graph: IndexedGraph, clock: Clock, *, weighted: bool, max_cells: int) -> Matrix:
    count = len(graph)
    check_cells(count**2, max_cells, "the table of distances")
    edges = graph.adjacency if weighted else graph.pattern
    heights = _heights(edges, clock)
    if heights.any():
        tails = edges.tocoo(copy=False).row
        raised = (edges.data + heights[tails] - heights[edges.indices]).clip(0)
        edges = csr_array((raised, edges.indices, edges.indptr), edges.shape)
    cells = np.empty((count, count))
    # Nothing interrupts scipy's search, so it gets a few rows at a time.
    batch_count = count * edges.nnz // _STEPS_AT_ONCE + 1
    for rows in np.array_split(np.arange(count), batch_count):
        clock.check()
        cells[rows] = csgraph.dijkstra(edges, indices=rows) + (heights - heights[rows, None])
    return Matrix(f"Distances {'by weight' if weighted else 'in steps'}", graph.names, cells)


def _heights(edges: csr_array, clock: Clock) -> Floats:
    """Johnson's: with its tail's height added and its head's taken off, no edge is negative."""
    heights = np.zeros(edges.shape[0])
    tails = edges.tocoo(copy=False).row
    for _ in range(edges.shape[0] + 1):
        clock.check()
        before = heights.copy()
        np.minimum.at(heights, edges.indices, before[tails] + edges.data)
        if (heights == before).all():
            return heights
    raise InputError(
        "a cycle has a negative weight, so no route is the shortest; "
        f"leave out {option('weighted', True)}"
    )


def ordered_by_cluster(
    graph: IndexedGraph, clock: Clock
) -> tuple[IndexedGraph, list[tuple[int, str]]]:
    """The graph by component and then by community; where each community starts, and its name."""
    components = Partition(graph, "components")
    communities = Partition(graph, "communities", clock=clock)
    order = np.lexsort((communities.labels, components.labels))
    labels = communities.labels[order]
    starts = np.flatnonzero(np.diff(labels, prepend=-1)).tolist()
    names = communities.captions
    return graph.subgraph(order), [(start, names[labels[start]]) for start in starts]
