"""The flags that overrule the direction of any graph."""

from dataclasses import replace

import numpy as np

from linkgraph.attributes import DISTANCES, WEIGHTS_ARE
from linkgraph.formats.merging import check_sums
from linkgraph.indexed import IndexedGraph
from linkgraph.notes import log
from linkgraph.options import ReadOptions
from linkgraph.text import counted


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
    check_sums(summed, "--undirected sum")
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
