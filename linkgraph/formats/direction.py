"""Whether a matrix is directed, and the flags that overrule the direction of any graph."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from linkgraph.formats.building import check_sums
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph
from linkgraph.graph.attributes import DISTANCES, WEIGHTS_ARE
from linkgraph.messages import log, option
from linkgraph.options import ReadOptions
from linkgraph.text import counted, listed

_FEW_PAIRS = 5
# Correlations and distances computed in floating point are symmetric only up to rounding.
_ROUNDING = 1e-12


def is_symmetric(adjacency: csr_array) -> bool:
    mirror = adjacency.T.tocsr()
    if not np.array_equal(adjacency.indptr, mirror.indptr):
        return False
    if not np.array_equal(adjacency.indices, mirror.indices):
        return False
    if np.array_equal(adjacency.data, mirror.data):
        return True
    return np.allclose(adjacency.data, mirror.data, rtol=_ROUNDING, atol=0)


def from_matrix(graph: IndexedGraph, file: InputFile, *, is_triangle: bool = False) -> IndexedGraph:
    """Decide the direction of a matrix that has been read as directed."""
    if file.options.directed or file.options.undirected or file.options.has_two_modes:
        return graph
    if is_triangle:
        file.assumed.append(f"one triangle, mirrored (see {option('directed', True)})")
        return graph.with_edges(*graph.edge_arrays(), directed=False)
    if is_symmetric(graph.adjacency):
        file.assumed.append("symmetric")
        undirected = replace(graph, directed=False)
        if graph.weighted:  # One half speaks for both, to be rid of the rounding.
            return graph.with_edges(*undirected.edge_arrays(), directed=False)
        return undirected
    file.assumed.append(_asymmetry(graph))
    return graph


def _asymmetry(graph: IndexedGraph) -> str:
    sources, targets = graph.one_way_edges()
    what = "one-way"
    if not len(sources):
        sources, targets = (graph.adjacency > graph.adjacency.T).nonzero()
        what = "weights differ by direction"
    if len(sources) > _FEW_PAIRS:
        return f"not symmetric ({what}: {counted(len(sources), 'pair')})"
    names = graph.names
    pairs = [f"{names[s]} -> {names[t]}" for s, t in zip(sources, targets, strict=True)]
    return f"not symmetric ({what}: {listed(pairs)}; see {option('undirected')})"


def overruled(graph: IndexedGraph, options: ReadOptions) -> IndexedGraph:
    """Apply ``--transpose``, ``--directed`` and ``--undirected``."""
    if options.transpose and graph.directed:
        edge_data = {
            key: {(target, source): value for (source, target), value in column.items()}
            for key, column in graph.edge_data.items()
        }
        graph = replace(graph, adjacency=graph.adjacency.T.tocsr(), edge_data=edge_data)
    if options.directed:
        return graph if graph.directed else _both_ways(graph)
    if options.undirected and graph.directed:
        if options.undirected == "sum":
            return _summed(graph)
        return _undirected(graph, needs_both=options.undirected == "both")
    return graph


def _both_ways(graph: IndexedGraph) -> IndexedGraph:
    edge_data = {
        key: {(target, source): value for (source, target), value in column.items()} | dict(column)
        for key, column in graph.edge_data.items()
    }
    return replace(graph, directed=True, edge_data=edge_data)


def _summed(graph: IndexedGraph) -> IndexedGraph:
    summed = graph.with_edges(*graph.edge_arrays(), directed=False)
    check_sums(summed, option("undirected", "sum"))
    return summed


def _undirected(graph: IndexedGraph, *, needs_both: bool) -> IndexedGraph:
    sources, targets, weights = graph.edge_arrays()
    low, high = np.minimum(sources, targets), np.maximum(sources, targets)
    order = np.lexsort((weights, high, low))
    low, high, weights = low[order], high[order], weights[order]
    # The two directions of a pair are now neighbours, the lighter first.
    is_first = np.zeros(len(low), bool)
    is_first[:-1] = (low[:-1] == low[1:]) & (high[:-1] == high[1:])
    is_second = np.roll(is_first, 1)
    # The stronger tie speaks for either direction, and the weaker for both.
    is_smaller_stronger = WEIGHTS_ARE.of(graph) == DISTANCES
    keeps_smaller = not needs_both if is_smaller_stronger else needs_both
    unequal = int((weights[is_first] != weights[is_second]).sum())
    if unequal:
        kept = "smaller" if keeps_smaller else "larger"
        log.info("%s had two weights; kept the %s", counted(unequal, "pair"), kept)
    keep = ~is_second if keeps_smaller else ~is_first
    if needs_both:
        is_loop = low == high
        keep &= is_first | is_second | is_loop
    return graph.with_edges(low[keep], high[keep], weights[keep], directed=False)
