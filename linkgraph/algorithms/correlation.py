"""Whether two matrices of the same nodes agree: Pearson's r, tested by QAP (Krackhardt 1987)."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.chance import Chance, in_test_order, shuffles, significance_record, tested
from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph, Ints
from linkgraph.messages import log
from linkgraph.text import listed

# In cells of a dense matrix. A cell of a sparse one costs as much as some dozens of those.
_AFFORDABLE = 1_000_000_000
_COST_OF_A_SPARSE_CELL = 40
_MOST_DENSE_CELLS = 25_000_000


class Correlation(NamedTuple):
    r: float
    chance: Chance
    """Of an r as great in size."""


def correlation(first: IndexedGraph, second: IndexedGraph, budget: Budget) -> Correlation | None:
    """Of the cells off the diagonal, or of those between two modes. None if one has no variance."""
    _check_names(first, second)
    second = second.subgraph(np.array([second.positions[node] for node in first.nodes], np.intp))
    order, modes = in_test_order(first)
    if first.sides is None or second.sides is None or (first.sides != second.sides).any():
        order, modes = first.name_order, np.zeros(len(first), np.intp)
    columns = int(modes.sum())
    count = 2 * columns * (len(modes) - columns) or len(modes) * (len(modes) - 1)

    matrices = _cells(first, order), _cells(second, order)
    for which, cells in zip(("first", "second"), matrices, strict=True):
        if not cells.nnz or (cells.nnz == count and np.ptp(cells.data) == 0):
            log.warning("the correlation is undefined, as all cells of the %s are equal", which)
            return None
    means = [cells.data.sum() / count for cells in matrices]
    spreads = [
        np.sqrt((((cells.data - mean) ** 2).sum() + (count - cells.nnz) * mean**2) / count)
        for cells, mean in zip(matrices, means, strict=True)
    ]
    product, cost = _products(*matrices)

    def r(shuffle: Ints) -> float:
        return float((product(shuffle) / count - means[0] * means[1]) / (spreads[0] * spreads[1]))

    observed = r(np.arange(len(modes)))
    samples = (abs(r(shuffle)) for shuffle in shuffles(modes, budget, cost, _AFFORDABLE))
    chance = tested(abs(observed), samples)
    return Correlation(round(float(np.clip(observed, -1, 1)), 14) + 0, chance)


def correlation_record(found: Correlation | None) -> dict[str, Any]:
    r, chance = found or (None, None)
    return {"r": r, **significance_record(chance)}


def _check_names(first: IndexedGraph, second: IndexedGraph) -> None:
    left_over = [
        f"only the {which} has {listed(names, 8)}"
        for which, own, other in (("first", first, second), ("second", second, first))
        if (names := [node for node in own.nodes if node not in other.positions])
    ]
    if left_over:
        raise InputError(
            f"a correlation needs the same nodes in both, but {', and '.join(left_over)}; "
            "spell them alike, and in a table of edges give a lone node a row with no target"
        )


def _cells(graph: IndexedGraph, order: Ints) -> csr_array:
    """Scaled down, so that no square overflows."""
    edges = graph.subgraph(order).adjacency.tocoo()
    kept = (edges.row != edges.col) & (edges.data != 0)
    values = edges.data[kept] / np.abs(edges.data[kept]).max(initial=0)
    return csr_array((values, (edges.row[kept], edges.col[kept])), edges.shape)


def _products(first: csr_array, second: csr_array) -> tuple[Callable[[Ints], float], int]:
    """The sum of the cells' products, once the second has its nodes shuffled; and what it costs."""
    size = first.shape[0] ** 2
    if size <= min(_COST_OF_A_SPARSE_CELL * first.nnz, _MOST_DENSE_CELLS):
        one, other = first.toarray(), second.toarray()
        return lambda at: float(np.einsum("ij,ij", one, other.take(at, 0).take(at, 1))), size
    edges = first.tocoo()
    cost = _COST_OF_A_SPARSE_CELL * first.nnz
    return lambda at: float((edges.data * second[at[edges.row], at[edges.col]]).sum()), cost
