"""The matrices of a graph, their exact powers, and their eigenvalues."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array, diags_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.chance import Chance
from linkgraph.algorithms.mixing import Mixing
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.ties import shares_of_rows
from linkgraph.algorithms.weights import as_strengths, refuse_negatives
from linkgraph.errors import InputError, LimitError
from linkgraph.files import check_cells
from linkgraph.graph import Floats, IndexedGraph, Mask, plain_number
from linkgraph.messages import log, option
from linkgraph.processes.clock import Clock
from linkgraph.text import counted, listed

_STEPS_AT_ONCE = 5_000_000

Cells: TypeAlias = csr_array | NDArray[Any]
ExactMatrix: TypeAlias = NDArray[Any]
"""Floats while they are exact, and Python's integers beyond."""
_Factor = TypeVar("_Factor")

# Python, and so many a reader of our JSON, refuses to convert more than 4,300 digits.
_MOST_DIGITS = 4000
_EXACT_BITS = 53
_HUGE_EXPONENT = 1_000_000
_FEW_ROWS = 40
_DIGITS_OF_A_CELL = 12
_integers = np.frompyfunc(int, 1, 1)

_SIGNIFICANT_DIGITS = 12
# A few times the error that rounding makes, as a share of the largest entry.
_NUDGE = 2e-15
_MARGIN = 4
_NO_ERROR = 1e-320  # Zero has no logarithm.


@dataclass(frozen=True, eq=False)
class Matrix:
    title: str
    labels: list[str]
    cells: Cells
    """Infinity stands for no value, and `infinity` says why."""
    method: Sequence[str] = ()
    """Sentences on how its graph was shaped."""
    noun: str = "node"
    """What a label names."""
    infinity: str = "no path"
    is_column: Mask | None = None
    """For two modes, if the rows by the columns show all that there is to see."""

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
    return bool(np.abs(values).max() < 2**_EXACT_BITS and (values == np.rint(values)).all())


def adjacency(graph: IndexedGraph) -> Matrix:
    if graph.sides is None or graph.directed:
        return Matrix("Adjacency matrix", graph.names, graph.adjacency)
    return Matrix("Incidence matrix", graph.names, graph.adjacency, is_column=graph.sides)


def with_rows_normalized(graph: IndexedGraph) -> IndexedGraph:
    """Each row over its sum, which makes the chances of a walk's next step."""
    refuse_negatives(graph, option("normalize"))
    strengths = as_strengths(graph)
    stored = strengths.adjacency
    empty = [graph.names[at] for at in np.flatnonzero(stored.max(axis=1).toarray() == 0).tolist()]
    if empty:
        log.info("the rows that sum to 0 stay 0: %s", listed(empty))
    shares = shares_of_rows(stored / (stored.data.max(initial=0) or 1))
    return replace(strengths, adjacency=shares, directed=True)


def block_densities(
    partition: Partition, budget: Budget, *, weighted: bool
) -> tuple[Matrix, Chance | None]:
    """Only an attribute's are tested, as groups found from the edges would always pass."""
    graph, mixing = partition.graph, Mixing(partition, budget)
    densities = mixing.densities(weighted=weighted)
    chance = None if partition.attribute is None else mixing.tested(densities)
    by = partition.attribute or partition.nouns[0]
    mean = "Mean of 1/distance" if graph.has_distances else "Mean weight"
    title = f"{mean if weighted else 'Density'} by {by}"
    observed = densities(mixing.labels)
    cells = np.where(np.isnan(observed), np.inf, observed)
    method = ["A cell is the mean of 1/distance."] if weighted and graph.has_distances else []
    if mixing.missing:
        method.append(f"Left out, with no value: {counted(mixing.missing, graph.nouns[0])}.")
    return Matrix(title, mixing.names, cells, method, "group", "no pairs"), chance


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
    return Matrix(title, graph.names, _matrix_power(graph.adjacency.toarray(), exponent, max_cells))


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
    graph: IndexedGraph, clock: Clock, seed: int
) -> tuple[IndexedGraph, list[tuple[int, str]]]:
    """The graph by component and then by community; where each community starts, and its name."""
    components = Partition(graph, "components")
    communities = Partition(graph, "communities", seed=seed, clock=clock)
    order = np.lexsort((communities.labels, components.labels))
    labels = communities.labels[order]
    starts = np.flatnonzero(np.diff(labels, prepend=-1)).tolist()
    names = communities.captions
    return graph.subgraph(order), [(start, names[labels[start]]) for start in starts]


class _Scaled(NamedTuple):
    """A matrix that is `values` times ten to the power `digits`."""

    values: Floats
    digits: float


def _matrix_power(matrix: Floats, exponent: int, max_cells: int) -> ExactMatrix:
    """Exact at any size of number, if the entries are whole."""
    if exponent == 0:
        return np.eye(len(matrix))
    if (matrix != np.rint(matrix)).any():
        with np.errstate(over="ignore", invalid="ignore"):
            result = np.linalg.matrix_power(matrix, exponent)
        if not np.isfinite(result).all():
            raise LimitError(
                f"power {exponent} of these fractions passes 1e308; "
                f"lower it or add {option('unweighted', True, of='load')}"
            )
        return result
    _check_growth(matrix, exponent, max_cells)
    return _by_squaring(matrix, exponent, _exact_product)


def _by_squaring(
    base: _Factor, exponent: int, product: Callable[[_Factor, _Factor], _Factor]
) -> _Factor:
    result = base
    for bit in f"{exponent:b}"[1:]:
        result = product(result, result)
        if bit == "1":
            result = product(result, base)
    return result


def _check_growth(matrix: Floats, exponent: int, max_cells: int) -> None:
    """Refuse before the work, by the same product in floats that are scaled down as they grow."""
    bits_of_a_step = math.log2(np.abs(matrix).sum(axis=1).max() or 1)
    if exponent < _HUGE_EXPONENT and exponent * bits_of_a_step < _EXACT_BITS:
        return

    def scaled(values: Floats, digits: float) -> _Scaled:
        largest = np.abs(values).max() or 1
        digits += math.log10(largest)
        if digits > _MOST_DIGITS:
            raise LimitError(
                f"power {exponent:,} passes the limit of {_MOST_DIGITS:,} digits; lower it"
            )
        # The work of a product grows with the square of the numbers' length.
        if matrix.size * (digits // _DIGITS_OF_A_CELL) ** 2 > max_cells:
            raise LimitError(
                f"power {exponent:,} has {matrix.size:,} numbers of {digits:,.0f} digits or more, "
                f"past the limit of {max_cells:,} cells; lower it, or raise {option('max_cells')}"
            )
        return _Scaled(values / largest, digits)

    def product(left: _Scaled, right: _Scaled) -> _Scaled:
        return scaled(left.values @ right.values, left.digits + right.digits)

    _by_squaring(scaled(matrix, 0), exponent, product)


def _exact_product(left: ExactMatrix, right: ExactMatrix) -> ExactMatrix:
    room = _EXACT_BITS - len(left).bit_length()
    product: ExactMatrix
    if _bits(left) + _bits(right) <= room:
        product = left.astype(np.float64, copy=False) @ right.astype(np.float64, copy=False)
    elif len(left) <= _FEW_ROWS:
        product = np.matmul(_integers(left), _integers(right))
    else:
        # Long multiplication, with digits small enough for BLAS to multiply without rounding.
        width = room // 2
        lefts, rights = _digits(left, width), _digits(right, width)
        product = np.zeros(left.shape, object)
        for place in reversed(range(len(lefts) + len(rights) - 1)):
            pairs = range(max(0, place - len(rights) + 1), min(place + 1, len(lefts)))
            column = np.zeros(left.shape, np.int64)
            for at in pairs:
                column += (lefts[at] @ rights[place - at]).astype(np.int64)
            product = (product << width) + column.astype(object)
    return product


def _bits(values: ExactMatrix) -> int:
    return int(np.abs(values).max()).bit_length()


def _digits(values: ExactMatrix, width: int) -> list[Floats]:
    """From the lowest place up. Each has the sign of its number."""
    signs = np.sign(values).astype(np.float64)
    sizes = np.abs(_integers(values))
    places = range(0, max(_bits(values), 1), width)
    return [signs * ((sizes >> place) & (2**width - 1)).astype(np.float64) for place in places]


def eigenvalues(matrix: Matrix, *, symmetric: bool, max_cells: int) -> list[complex]:
    """The largest real part first, and each to as many digits as are right."""
    check_cells(len(matrix.labels) ** 2, max_cells, "the matrix")
    cells = csr_array(matrix.cells)
    if symmetric:
        values = np.linalg.eigvalsh(cells.toarray()).astype(complex)
        errors = np.zeros(len(values))
    else:
        values, errors = _by_strong_components(cells)
    # Places are powers of ten: 0 is that of the units, and -1 that of the tenths.
    first_place = np.floor(np.log10(np.abs(values).max() or 1))
    sure_places = np.ceil(np.log10(errors.clip(_NO_ERROR)))
    last_places = np.maximum(first_place + 1 - _SIGNIFICANT_DIGITS, sure_places)
    rounded = map(_rounded, values.tolist(), last_places.astype(int).tolist())
    return sorted(rounded, key=lambda value: (-value.real, -value.imag))


def _rounded(value: complex, place: int) -> complex:
    """Adding 0 turns -0.0 into 0.0."""
    return complex(round(value.real, -place) + 0, round(value.imag, -place) + 0)


def _by_strong_components(cells: csr_array) -> tuple[NDArray[np.complex128], Floats]:
    """The edges between components change no eigenvalue, though they would blur equal ones."""
    labels = connected_components(cells, connection="strong")[1]
    values = cells.diagonal().astype(complex)
    errors = np.zeros(len(labels))
    for label in np.flatnonzero(np.bincount(labels) > 1):
        members = np.flatnonzero(labels == label)
        block = cells[members][:, members].toarray()
        values[members] = np.linalg.eigvals(block)
        errors[members] = _errors(block, values[members])
    return values, errors


def _errors(block: Floats, values: NDArray[np.complex128]) -> Floats:
    """How far a nudge moves each eigenvalue. A defective one moves by a root of the nudge."""
    largest = np.abs(block).max() or 1
    nudged = np.random.default_rng(0).normal(block / largest, _NUDGE)
    own = values / largest
    moved = np.linalg.eigvals(nudged)
    shifts, _ = KDTree(np.c_[moved.real, moved.imag]).query(np.c_[own.real, own.imag])
    return np.asarray(_MARGIN * largest * shifts)
