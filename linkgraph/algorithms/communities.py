"""Communities from links alone, by Leiden (Traag et al. 2019).

Where a graph has a menu, they are found on ties that discount it. Others maximise plain modularity.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from graspologic_native import leiden_csr
from numpy.typing import NDArray
from scipy.sparse import csr_array

from linkgraph.algorithms.modularity import Modularity
from linkgraph.algorithms.ties import telling_edges, ties
from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph, Ints
from linkgraph.graph.attributes import MENU, MODE
from linkgraph.messages import option
from linkgraph.processes.clock import Clock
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
# Half of a class may well name one pupil, but three quarters of a site's pages link to its home.
_SHARE_THAT_SHOWS_A_MENU = 0.75
_FEWEST_WITH_A_HINT = 10


class Communities(NamedTuple):
    labels: Ints
    resolution: float
    searched: IndexedGraph
    """The nodes and edges that they were found from."""


def find_communities(
    graph: IndexedGraph, resolution: float | None, seed: int, clock: Clock | None = None
) -> Communities:
    if resolution is not None and not 0 < resolution < np.inf:
        raise InputError(f"the resolution must be a number above 0, not {resolution}")
    searched, order = to_search(graph)
    searched = searched.subgraph(np.flatnonzero(~graph.is_listing[order]))
    labels = np.arange(len(graph), 2 * len(graph))
    if not len(searched):
        return Communities(labels, resolution or 1.0, searched)
    find = _through_the_menu if graph.has_menu else _of_most_modularity
    found = find(searched, resolution, seed, clock or Clock())
    labels[order[~graph.is_listing[order]]] = found.labels
    return found._replace(labels=labels)


def to_search(graph: IndexedGraph) -> tuple[IndexedGraph, Ints]:
    """The telling edges with no domain, and the position in `graph` of each of their nodes."""
    telling = telling_edges(graph)
    order = canonical_order(telling)
    ordered = telling.subgraph(order)
    modes = {MODE: graph.node_data[MODE]} if graph.sides is not None else {}
    menu = {MENU.key: ""} if graph.has_menu else {}
    return IndexedGraph(ordered.nodes, ordered.adjacency, graph.directed, modes, {}, menu), order


def ties_to_follow(searched: IndexedGraph) -> csr_array:
    return ties(searched) if searched.has_menu else Modularity.of(searched, resolution=1).ties


def departures(graph: IndexedGraph) -> Iterator[str]:
    """In what the communities of this graph differ from those that a reader would expect."""
    yield from graph.domain.caveats(graph)
    degrees = graph.in_degrees
    is_a_hub = degrees > max(_SHARE_THAT_SHOWS_A_MENU * len(graph), 2 * float(np.median(degrees)))
    if (
        graph.directed
        and not graph.has_menu
        and len(graph) >= _FEWEST_WITH_A_HINT
        and is_a_hub.any()
    ):
        hubs = listed([graph.names[at] for at in np.flatnonzero(is_a_hub).tolist()], 3)
        yield (
            f"most nodes have an edge to {hubs}; if that is a site's menu, "
            f"{option('menu', True, of='load')} makes those count for little"
        )
    if graph.has_negatives:
        yield (
            "negative weights tie nothing together here; "
            f"{option('negatives', 'absolute', of='load')} makes them count"
        )


def _through_the_menu(
    graph: IndexedGraph, resolution: float | None, seed: int, clock: Clock
) -> Communities:
    tied = ties(graph)
    is_large = graph.directed and len(graph) >= _LARGE
    usual = _RESOLUTIONS if is_large else [1.0]
    ladder = [resolution] if resolution else usual
    for step in ladder:
        found = clock.wait_for(partial(leiden, tied, step, seed))
        is_large_enough = np.bincount(found) >= _SMALLEST_THAT_COUNTS
        if is_large_enough.sum() >= _ENOUGH_COMMUNITIES:
            break
    if graph.directed and not resolution:
        found = without_pairs(tied, found)
    return Communities(found, step, graph)


def _of_most_modularity(
    graph: IndexedGraph, resolution: float | None, seed: int, clock: Clock
) -> Communities:
    """Leiden knows no directions and no loops. With those, its answer is one of several starts."""
    goal = Modularity.of(graph, resolution or 1.0)
    starts = [clock.wait_for(partial(leiden, goal.ties, goal.resolution, seed))]
    best = starts[0]
    if goal.ties.nnz and (graph.directed or graph.loop_count):
        fresh = min(_TIES_IN_ALL_FRESH_STARTS // goal.ties.nnz, _MAX_TRIALS)
        starts += [np.arange(len(graph))] * fresh
        rng = np.random.default_rng(seed % 2**64)
        best = max((goal.improved(start, rng, clock) for start in starts), key=goal.score)
    return Communities(best, goal.resolution, graph)


def leiden(tied: csr_array, resolution: float, seed: int, *, is_quick: bool = False) -> Ints:
    """A quick run is a third of the work. On parts, the rest made no difference to agreement."""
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
        iterations=1 if is_quick else _ITERATIONS,
        seed=seed % 2**64,
        trials=1 if is_quick else min(_TIES_IN_ALL_TRIALS // tied.nnz + 1, _MAX_TRIALS),
    )
    return np.array([found[position] for position in range(count)])


def without_pairs(tied: csr_array, found: Ints) -> Ints:
    """Two pages that link to each other are no community: they join the one nearest to them."""
    is_small = np.bincount(found)[found] < _SMALLEST_THAT_COUNTS
    pairs = tied.tocoo()
    out = is_small[pairs.row] & ~is_small[pairs.col]
    ends = found[pairs.row[out]], found[pairs.col[out]]
    between = csr_array((pairs.data[out], ends), tied.shape)
    has_a_host = np.diff(between.indptr) > 0
    nearest = between.argmax(axis=1)
    return np.where(has_a_host[found], nearest[found], found)


_STEPS_OF_SURROUNDINGS = 4


def canonical_order(graph: IndexedGraph) -> Ints:
    """An order that does not depend on the input's, as Leiden's result would.

    Nodes are sorted by a hash of their surroundings; names only settle what links cannot.
    """
    stored = graph.adjacency
    marks = _scrambled(stored.data.view(np.uint64))
    marked = csr_array((marks, stored.indices, stored.indptr), stored.shape)
    hashes = np.ones(len(graph), np.uint64)
    for _ in range(_STEPS_OF_SURROUNDINGS):
        hashes = _scrambled(hashes + _scrambled(marked @ hashes) + marked.T @ hashes)
    by_name = graph.name_order
    return by_name[np.argsort(hashes[by_name], kind="stable")]


def _scrambled(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    mixed = (values ^ (values >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ (mixed >> np.uint64(29))) | np.uint64(1)
