"""Betweenness and closeness, which follow the shortest routes from every node.

Betweenness is Brandes's (2001): count the routes outward from a source, and then pass each node's
share back. A sample of sources gives an estimate (Brandes and Pich 2007). There are three methods:

- Where every edge has one length and routes are short, waves go from many sources at once, a level
  at a time. A dense array then has a row for each node and a column for each source.
- Where such routes are long, as on a grid, rustworkx is quicker. It takes no sample of sources.
- Dijkstra's suits any graph. With the nodes in order of distance, counting the routes is one
  triangular system, and passing the shares back is another.
"""

import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array, eye_array, triu
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import spsolve_triangular

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.wave import spread
from linkgraph.algorithms.weights import edge_name, lengths
from linkgraph.errors import InputError, LimitError, TimeLimitError
from linkgraph.graph import Floats, IndexedGraph, Ints, Mask
from linkgraph.messages import either, log, option
from linkgraph.processes.pipeline import run_tasks
from linkgraph.processes.pool import core_count, may_start_workers

# Each level costs a pass over all nodes. At about this many, Dijkstra's method is as quick.
_MOST_LEVELS = 30
_MOST_LEVELS_TO_BEAT_RUSTWORKX = 12
_PROBES = 8
_DIGITS = 13
# Its threads add up their shares in any order.
_DIGITS_OF_RUSTWORKX = 10

_CELLS_AT_ONCE = 1 << 20
_FEWEST_SOURCES, _MOST_SOURCES = 4, 64

_ENTRIES_AT_ONCE = 1 << 19
# Routes of 0.1 + 0.2 and of 0.3 are equally long, though not in floating point.
_SAME_LENGTH = 1 + 1e-12

# In sources times edges. Less is done before the workers would have started.
_WORTH_SHARING = 30_000_000
_WORTH_A_WORKER = 3_000_000
_MOST_WITH_NO_FORECAST = 20_000_000_000
# In seconds.
_BEFORE_A_FORECAST = 3
_WORTH_A_NOTE = 60
_USUAL_PATIENCE = 600
_FOR_A_SAMPLE = 20

_Work: TypeAlias = Callable[[Ints], Floats]


def betweenness(graph: IndexedGraph, budget: Budget) -> Floats:
    if len(graph) < 3:
        return np.zeros(len(graph))
    edges = lengths(graph)
    _refuse_zero_lengths(graph, edges)
    sources = _sources(graph, budget)
    depth, digits = _depth(graph, edges), _DIGITS
    if _suits_rustworkx(graph, edges, depth, budget):
        totals = _by_rustworkx(edges, budget, directed=graph.directed)
        digits = _DIGITS_OF_RUSTWORKX
    else:
        by_levels, size = _method(graph, edges, depth)
        work = partial(_level_dependencies if by_levels else _dijkstra_dependencies, edges)
        totals = _summed(work, sources, size, edges, "betweenness", budget)
    if not np.isfinite(totals).all():
        raise LimitError(
            "betweenness is out of reach: two nodes have more than 1e308 shortest routes between "
            "them; use closeness"
        )
    others = len(graph) - 1
    most = others * (others - 1) if graph.sides is None else _most_between(graph.sides)
    share_of_sources = _other_sources(sources, len(graph)) / others
    return _rounded(totals / share_of_sources / most, digits)


def _most_between(is_column: Mask) -> Ints:
    """The most ordered pairs that a node of each mode can stand between (Borgatti and Halgin 2011).

    >>> _most_between(np.array([False, True, True, True])).tolist()
    [6, 1, 1, 1]
    """
    own, other = _sizes_of_modes(is_column)
    whole, rest = np.divmod(own - 1, other)
    most = (other * (whole + 1)) ** 2 + other * (whole + 1) * (2 * rest - whole - 1)
    return np.asarray(most - rest * (2 * whole - rest + 3)).clip(1)


def _sizes_of_modes(is_column: Mask) -> tuple[Ints, Ints]:
    """For each node, that of its own and that of the other."""
    own = np.bincount(is_column)[is_column.astype(np.intp)]
    return own, len(is_column) - own


def closeness(graph: IndexedGraph, budget: Budget) -> Floats:
    """By the routes into a node, and scaled by the share of nodes that have one."""
    counts, totals, _ = arrivals(graph, budget)
    sources = _other_sources(_sources(graph, budget), len(graph)).clip(1)
    least = counts
    if graph.sides is not None:
        # At best the other mode is one step away, and the node's own is two.
        own, other = _sizes_of_modes(graph.sides)
        least = (other + 2 * (own - 1)) * sources / (len(graph) - 1)
    nearness = np.divide(least, totals, out=np.zeros(len(graph)), where=totals > 0)
    return _rounded(nearness * counts / sources)


def arrivals(graph: IndexedGraph, budget: Budget) -> Floats:
    """For each node, how many other sources reach it, and the sum of their distances.

    In a graph with no weights, a third row counts the routes of each number of steps.
    """
    edges = lengths(graph)
    by_levels, size = _method(graph, edges, _depth(graph, edges))
    work = partial(_level_arrivals if by_levels else _dijkstra_arrivals, edges)
    return _summed(work, _sources(graph, budget), size, edges, "closeness", budget)


def _refuse_zero_lengths(graph: IndexedGraph, edges: csr_array) -> None:
    listed = edges.tocoo()
    zeros = np.flatnonzero(listed.data == 0)
    if len(zeros):
        first = zeros[0]
        raise InputError(
            "betweenness needs distances above 0, but "
            f"{edge_name(graph, listed.row[first], listed.col[first])} has 0; "
            f"drop one of the two with {either('--drop-node', 'graph.remove_node()')}, or add "
            f"{option('unweighted', True, of='load')}"
        )


def _sources(graph: IndexedGraph, budget: Budget) -> Ints:
    """Shuffled even where all are taken, so that the first foretell how long the rest will take."""
    seed = budget.seed % 2**64 if budget.samples(len(graph)) else 0
    shuffled = np.random.default_rng(seed).permutation(graph.name_order)
    return shuffled[: budget.sample]


def _other_sources(sources: Ints, count: int) -> Ints:
    """For each node, how many of the sources are not itself."""
    return len(sources) - np.bincount(sources, minlength=count)


def _method(graph: IndexedGraph, edges: csr_array, depth: float) -> tuple[bool, int]:
    """Whether to go by levels, and how many sources to take at once."""
    if depth > _MOST_LEVELS:
        return False, max(int(_ENTRIES_AT_ONCE // (edges.nnz + len(graph))), 1)
    return True, int(np.clip(_CELLS_AT_ONCE // len(graph), _FEWEST_SOURCES, _MOST_SOURCES))


def _depth(graph: IndexedGraph, edges: csr_array) -> float:
    """The most levels that a few waves have. With weights, there is no end of them."""
    if graph.weighted:
        return math.inf
    by_name = graph.name_order
    starts = by_name[graph.out_degrees[by_name] > 0]
    probes = np.random.default_rng(0).permutation(starts)[:_PROBES].tolist()
    return max((int(spread(edges, start).steps.max()) for start in probes), default=0)


def _suits_rustworkx(graph: IndexedGraph, edges: csr_array, depth: float, budget: Budget) -> bool:
    """It tells nothing until it is done, so a sweep that needs a forecast is not left to it."""
    work = len(graph) * (edges.nnz + len(graph))
    is_bounded = work < _MOST_WITH_NO_FORECAST or budget.timeout is not None
    is_worthwhile = _MOST_LEVELS_TO_BEAT_RUSTWORKX < depth < math.inf and work > _WORTH_A_WORKER
    return is_worthwhile and is_bounded and not budget.samples(len(graph)) and may_start_workers()


def _by_rustworkx(edges: csr_array, budget: Budget, *, directed: bool) -> Floats:
    """In a worker, as nothing else could stop it."""
    work = partial(_rustworkx_dependencies, jobs=budget.jobs or core_count(), directed=directed)
    try:
        with run_tasks(work, [edges], 2, budget.clock) as results:
            return next(results)
    except TimeLimitError as error:
        raise TimeLimitError(f"{error}, or estimate betweenness with {option('sample')}") from None


def _rustworkx_dependencies(edges: csr_array, jobs: int, *, directed: bool) -> Floats:
    # Threads that the caller's own use of it has started would not have survived the fork.
    may_use_threads = "rustworkx" not in sys.modules
    os.environ["RAYON_NUM_THREADS"] = str(jobs)
    import rustworkx

    count = edges.shape[0]
    graph = rustworkx.PyDiGraph[int, None]() if directed else rustworkx.PyGraph[int, None]()
    graph.add_nodes_from(range(count))
    sources, targets = (edges if directed else triu(edges)).nonzero()
    graph.add_edges_from_no_data(list(zip(sources.tolist(), targets.tolist(), strict=True)))
    found = rustworkx.betweenness_centrality(
        graph, normalized=False, parallel_threshold=0 if may_use_threads else count + 1
    )
    ways = 1 if directed else 2
    return np.array([ways * found[position] for position in range(count)])


def _rounded(values: Floats, digits: int = _DIGITS) -> Floats:
    """So that equal scores are equal, whatever order their sums were taken in."""
    return np.array([float(f"{value:.{digits}g}") for value in values.tolist()])


class _Level(NamedTuple):
    nodes: Ints
    """Those that some wave first reaches at this step."""
    routes: Floats
    """By how many routes each wave does, or 0."""


def _levels(edges: csr_array, sources: Ints) -> Iterator[_Level]:
    """From step 1 on. Edges to a node that all the waves have reached are not followed."""
    level = _Level(sources, np.eye(len(sources)))
    waiting = np.arange(edges.shape[0])
    is_new = np.ones((len(waiting), len(sources)), bool)
    is_new[sources, np.arange(len(sources))] = False
    while True:
        arriving = edges[level.nodes][:, waiting].T @ level.routes
        np.putmask(arriving, ~is_new, 0)
        is_arrival = arriving > 0
        is_in_level = is_arrival.any(axis=1)
        if not is_in_level.any():
            return
        level = _Level(waiting[is_in_level], arriving[is_in_level])
        yield level
        is_new ^= is_arrival
        is_waiting = is_new.any(axis=1)
        waiting, is_new = waiting[is_waiting], is_new[is_waiting]


def _level_arrivals(edges: csr_array, sources: Ints) -> Floats:
    totals = np.zeros((3, edges.shape[0]))
    for steps, (nodes, routes) in enumerate(_levels(edges, sources), 1):
        arrived = np.count_nonzero(routes, axis=1)
        totals[0, nodes] += arrived
        totals[1, nodes] += steps * arrived
        totals[2, steps] += arrived.sum()
    return totals


@np.errstate(over="ignore", invalid="ignore")
def _level_dependencies(edges: csr_array, sources: Ints) -> Floats:
    """For each node, its share of the shortest routes from the sources to all other nodes."""
    totals = np.zeros(edges.shape[0])
    # What one route to a node of the outer level is worth: for that node, and for those beyond it.
    outer = sources[:0]
    worth = np.zeros((0, len(sources)))
    for nodes, routes in reversed(list(_levels(edges, sources))):
        worth = edges[nodes][:, outer] @ worth
        totals[nodes] += np.einsum("ij,ij->i", routes, worth)
        worth += 1 / np.maximum(routes, 1)
        worth *= routes > 0
        outer = nodes
    return totals


def _dijkstra_arrivals(edges: csr_array, sources: Ints) -> Floats:
    distances = dijkstra(edges, indices=sources)
    is_reached = np.isfinite(distances)
    is_reached[np.arange(len(sources)), sources] = False
    count = edges.shape[0]
    of_each_length = np.bincount(
        distances[is_reached].clip(0, count - 1).astype(np.intp), None, count
    )
    return np.array(
        [is_reached.sum(axis=0), distances.sum(axis=0, where=is_reached), of_each_length]
    )


def _dijkstra_dependencies(edges: csr_array, sources: Ints) -> Floats:
    """For each node, its share of the shortest routes from the sources to all other nodes."""
    distances = dijkstra(edges, indices=sources)
    is_reached = np.isfinite(distances)
    places = _places_by_distance(distances, is_reached)
    steps = _shortest_steps(edges, distances, places)
    starts = places[np.arange(len(sources)), sources]

    system = eye_array(steps.shape[0], format="csr") - steps
    leaving = np.zeros(steps.shape[0])
    leaving[starts] = 1
    routes = spsolve_triangular(system.T, leaving, lower=True, unit_diagonal=True)
    if not routes.all():
        raise InputError(
            "betweenness cannot tell routes apart, as some edges are 1e16 times as long as others; "
            f"drop the extreme ones with {option('threshold', of='load')}, or add "
            f"{option('unweighted', True, of='load')}"
        )
    with np.errstate(invalid="ignore"):
        worth = spsolve_triangular(system, 1 / routes, lower=False, unit_diagonal=True)
        shares = routes * (steps @ worth)
    shares[starts] = 0
    nodes = is_reached.nonzero()[1]
    return np.asarray(np.bincount(nodes, shares[places[is_reached]], edges.shape[0]), np.float64)


def _places_by_distance(distances: Floats, is_reached: np.typing.NDArray[np.bool_]) -> Ints:
    """A number for each source and each node that it reaches: by source, and then nearest first."""
    counts = is_reached.sum(axis=1, keepdims=True)
    ranks = np.arange(distances.shape[1]) + (counts.cumsum(axis=0) - counts)
    places = np.empty(distances.shape, np.int32)
    np.put_along_axis(places, distances.argsort(axis=1), ranks, axis=1)
    places[~is_reached] = -1
    return places


def _shortest_steps(edges: csr_array, distances: Floats, places: Ints) -> csr_array:
    """The edges that lie on a shortest route, between the places of their ends."""
    tails = edges.tocoo(copy=False).row
    near = distances.repeat(np.diff(edges.indptr), axis=1)
    far = distances.take(edges.indices, axis=1)
    is_step = near < far
    near += edges.data
    far *= _SAME_LENGTH
    is_step &= near <= far
    batch, edge = np.divmod(np.flatnonzero(is_step), max(edges.nnz, 1))
    ends = places[batch, tails[edge]], places[batch, edges.indices[edge]]
    size = int(places.max()) + 1
    return csr_array((np.ones(len(edge)), ends), (size, size))


def _summed(
    work: _Work, sources: Ints, size: int, edges: csr_array, name: str, budget: Budget
) -> Floats:
    """What all batches of sources give, on all cores and within the time allowed.

    The sum is taken in one order, so the number of workers does not show in it.
    """
    batches = [sources[start : start + size] for start in range(0, len(sources), size)]
    is_large = len(sources) * (edges.nnz + edges.shape[0]) > _WORTH_SHARING
    jobs = min(budget.jobs or core_count(), len(batches)) if is_large else 1
    forecast = _Forecast(name, len(sources), budget)
    total = np.zeros(1)
    done = 0
    with (
        run_tasks(work, batches, jobs, budget.clock) as results,
        budget.progress_bar(name.capitalize()) as progress,
    ):
        try:
            for batch, result in zip(batches, results, strict=True):
                total = total + result
                done = done + len(batch)
                if progress:
                    progress(done, len(sources))
                is_warmed_up = done >= 2 * jobs * size
                if is_warmed_up:
                    forecast.check(done)
        except TimeLimitError as error:
            raise TimeLimitError(f"{error}, or {forecast.offer(done)}") from None
    return total


class _Forecast:
    """Says early that a sweep will be long, and gives it up if it cannot end in time."""

    def __init__(self, name: str, count: int, budget: Budget) -> None:
        self._name = name
        self._count = count
        self._budget = budget
        self._started = time.monotonic()
        self._is_told = False

    def check(self, done: int) -> None:
        used = time.monotonic() - self._started
        if used < _BEFORE_A_FORECAST or self._is_told:
            return
        self._is_told = True
        needed = used * self._count / done
        limit = self._budget.timeout
        forecast = f"{self._name} would take about {_duration(needed)}"
        # A forecast is rough, so a limit that the user gave gets the benefit of the doubt.
        patience = _USUAL_PATIENCE if limit is None else 2 * limit
        if needed > patience:
            raise TimeLimitError(
                f"{forecast}; wait for it with {either('--timeout inf', 'timeout=math.inf')}"
            )
        if needed > _WORTH_A_NOTE:
            log.info("%s; to be quicker, %s", forecast, self.offer(done))

    def offer(self, done: int) -> str:
        seconds = min(_FOR_A_SAMPLE, (self._budget.timeout or math.inf) / 2)
        used = time.monotonic() - self._started
        size = min(done * seconds / used, self._count / 2)
        round_size = int(float(f"{size:.1g}"))
        return f"estimate {self._name} with {option('sample', max(round_size, 2))}"


def _duration(seconds: float) -> str:
    """
    >>> _duration(40), _duration(1000), _duration(90_000)
    ('40 s', '17 min', '25 h')
    """
    minutes = seconds / 60
    hours = minutes / 60
    if hours >= 2:
        return f"{hours:,.0f} h"
    if minutes >= 2:
        return f"{minutes:.0f} min"
    return f"{seconds:.0f} s"
