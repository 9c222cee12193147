"""Communities from links alone, by Leiden (Traag et al. 2019).

A site's are found on ties that discount its menu. Any other graph's maximise plain modularity.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from graspologic_native import leiden_csr
from numpy.typing import NDArray
from scipy.sparse import csr_array

from linkgraph.algorithms.modularity import Modularity
from linkgraph.algorithms.navigation import (
    has_a_whole_sidebar,
    is_told_by_content,
    menu_nodes,
    shows_a_menu,
    telling_edges,
    ties,
)
from linkgraph.algorithms.search import Clock
from linkgraph.attributes import HAS_REGIONS
from linkgraph.errors import InputError
from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.text import listed

# At resolution 1, Leiden cuts a site's large sections apart. So a large site starts at
# half of that, and goes finer only while there are too few communities to make a map.
_LARGE = 300
_RESOLUTIONS = (0.5, 0.75, 1.0)
_ENOUGH_COMMUNITIES = 6
_SMALLEST_THAT_COUNTS = 3
_ITERATIONS = 3
# A small graph gets the best of several trials: as many as fit in this many ties.
_TIES_IN_ALL_TRIALS = 500_000
_MAX_TRIALS = 10
_TIES_IN_ALL_FRESH_STARTS = 100_000


def community_labels(
    graph: IndexedGraph, resolution: float | None, seed: int, clock: Clock | None = None
) -> tuple[Ints, float]:
    """A community number for each node, and the resolution that gave them."""
    if resolution is not None and not 0 < resolution < np.inf:
        raise InputError(f"the resolution must be a number above 0, not {resolution}")
    order = _canonical_order(telling_edges(graph))
    find = _through_the_menu if shows_a_menu(graph) else _of_most_modularity
    found, used = find(graph.subgraph(order), resolution, seed, clock or Clock())
    labels = np.empty_like(found)
    labels[order] = found
    return labels, used


def departures(graph: IndexedGraph) -> Iterator[str]:
    """In what the communities of this graph differ from those that a reader would expect."""
    if is_told_by_content(graph):
        yield "most pages carry the same large menu, so communities follow the content's links"
    elif has_a_whole_sidebar(graph) and not HAS_REGIONS.of(graph):
        yield "most pages carry the same large menu; --links content finds communities without it"
    elif shows_a_menu(graph) and not graph.is_site:
        menu = listed([graph.names[at] for at in np.flatnonzero(menu_nodes(graph)).tolist()], 3)
        yield f"most nodes have an edge to {menu}, as to a site's menu, so those count for little"
    if graph.has_negatives:
        yield "negative weights tie nothing together here; --negatives absolute makes them count"


def _through_the_menu(
    graph: IndexedGraph, resolution: float | None, seed: int, clock: Clock
) -> tuple[Ints, float]:
    tied = ties(graph)
    is_large = graph.directed and len(graph) >= _LARGE
    usual = _RESOLUTIONS if is_large else [1.0]
    ladder = [resolution] if resolution else usual
    for step in ladder:
        found = clock.wait_for(partial(_leiden, tied, step, seed))
        if (np.bincount(found) >= _SMALLEST_THAT_COUNTS).sum() >= _ENOUGH_COMMUNITIES:
            break
    if graph.directed and not resolution:
        found = _without_pairs(tied, found)
    return found, step


def _of_most_modularity(
    graph: IndexedGraph, resolution: float | None, seed: int, clock: Clock
) -> tuple[Ints, float]:
    """Leiden knows no directions and no loops. With those, its answer is one of several starts."""
    goal = Modularity.of(graph, resolution or 1.0)
    starts = [clock.wait_for(partial(_leiden, goal.ties, goal.resolution, seed))]
    if not goal.ties.nnz or not (graph.directed or graph.loop_count):
        return starts[0], goal.resolution
    fresh = min(_TIES_IN_ALL_FRESH_STARTS // goal.ties.nnz, _MAX_TRIALS)
    starts += [np.arange(len(graph))] * fresh
    rng = np.random.default_rng(seed % 2**64)
    found = [goal.improved(start, rng, clock) for start in starts]
    return max(found, key=goal.score), goal.resolution


def _leiden(tied: csr_array, resolution: float, seed: int) -> Ints:
    count = tied.shape[0]
    if not tied.nnz:
        return np.arange(count)
    tied.sort_indices()
    _, found = leiden_csr(
        tied.indptr.astype(np.int64),
        tied.indices.astype(np.int32),
        tied.data,
        count,
        resolution,
        iterations=_ITERATIONS,
        seed=seed % 2**64,
        trials=min(_TIES_IN_ALL_TRIALS // tied.nnz + 1, _MAX_TRIALS),
    )
    return np.array([found[position] for position in range(count)])


def _without_pairs(tied: csr_array, found: Ints) -> Ints:
    """Two pages that link to each other are no community: they join the one nearest to them."""
    is_small = np.bincount(found)[found] < _SMALLEST_THAT_COUNTS
    pairs = tied.tocoo()
    out = is_small[pairs.row] & ~is_small[pairs.col]
    ends = found[pairs.row[out]], found[pairs.col[out]]
    between = csr_array((pairs.data[out], ends), tied.shape)
    return np.where(np.diff(between.indptr)[found] > 0, between.argmax(axis=1)[found], found)


def _canonical_order(graph: IndexedGraph) -> Ints:
    """An order of the nodes that does not depend on the input's, as Leiden's result does on it.

    Nodes are sorted by a hash of their surroundings; names only settle what links cannot.
    """
    stored = graph.adjacency
    marks = _scrambled(stored.data.view(np.uint64))
    marked = csr_array((marks, stored.indices, stored.indptr), stored.shape)
    hashes = np.ones(len(graph), np.uint64)
    for _ in range(4):
        hashes = _scrambled(hashes + _scrambled(marked @ hashes) + marked.T @ hashes)
    by_name = graph.name_order
    return by_name[np.argsort(hashes[by_name], kind="stable")]


def _scrambled(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    mixed = (values ^ (values >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ (mixed >> np.uint64(29))) | np.uint64(1)
