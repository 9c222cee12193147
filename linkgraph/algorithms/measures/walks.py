"""The measures that are the limit of a walk: PageRank, hubs, the eigenvector and others."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import ArpackError, LinearOperator, eigs, eigsh

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.ties import shares_of_rows
from linkgraph.errors import InputError
from linkgraph.graph import Floats, IndexedGraph, Ints
from linkgraph.messages import log, option
from linkgraph.text import listed

Step: TypeAlias = Callable[[Floats], Floats]

_DAMPING = 0.85
_TOLERANCE = 1e-12
# Scores that differ only past this many decimals are a tie, whatever order the sums were taken in.
_DECIMALS = 15
_POWER_STEPS = 200
_KRYLOV_SIZE = 40
_SQUARINGS = 30
# Unless the user sets a time limit, a large graph gets fewer restarts: some seconds' worth.
_FEWEST_RESTARTS = 20
_MOST_RESTARTS = 2000
_NODES_IN_ALL_RESTARTS = 2_500_000
# The less the left and right eigenvectors overlap, the more a rounding error grows.
_LEAST_OVERLAP = 1e-5
_NEGLIGIBLE = 1e-10
_MOST_TO_SOLVE = 3000


class _Unsettled(Exception):
    """The scores did not converge."""


def pagerank(graph: IndexedGraph, budget: Budget) -> Floats:
    count = len(graph)
    adjacency = _scaled(graph.adjacency)
    totals = adjacency.sum(axis=1)
    share = np.divide(_DAMPING, totals, out=np.zeros(count), where=totals > 1e-300)
    incoming = adjacency.T
    values: Floats = np.full(count, 1 / count)
    # Each step shrinks the error by the damping factor or more, so 200 are always enough.
    for _ in range(_POWER_STEPS):
        budget.clock.check()
        previous = values
        values = incoming @ (values * share)
        values += (1 - values.sum()) / count
        if np.abs(values - previous).sum() < _TOLERANCE:
            break
    return values.round(_DECIMALS)


def stationary(graph: IndexedGraph, budget: Budget) -> Floats:
    """The share of its time that a walk with no damping spends at each node."""
    outgoing = _scaled(graph.adjacency)
    outgoing.eliminate_zeros()
    members = _closed_class(graph, outgoing)
    steps = shares_of_rows(outgoing[members][:, members])
    values = np.zeros(len(graph))
    if not graph.directed:
        values = outgoing.sum(axis=1)
    elif len(members) <= _MOST_TO_SOLVE:
        # One equation of the balance follows from the rest, and gives way to that of the sum.
        system = steps.T.toarray() - np.eye(len(members))
        system[0] = 1
        values[members] = np.linalg.solve(system, np.arange(len(members)) == 0).clip(0)
    else:
        try:
            values[members] = _limit(
                lambda now: steps.T @ now + now, lambda now: steps @ now + now, len(members), budget
            )
        except _Unsettled:
            raise InputError(
                f"the stationary distribution does not converge; use pagerank{_more_time(budget)}"
            ) from None
    return np.asarray(values / values.sum()).round(_DECIMALS)


def _closed_class(graph: IndexedGraph, outgoing: csr_array) -> Ints:
    """The nodes that a walk never leaves once it is among them."""
    undefined = "the stationary distribution is undefined, as a walk"
    dead_ends = [graph.names[at] for at in np.flatnonzero(np.diff(outgoing.indptr) == 0).tolist()]
    if dead_ends:
        raise InputError(f"{undefined} cannot go on from {listed(dead_ends, 3)}; use pagerank")
    labels = connected_components(outgoing, connection="strong")[1]
    starts, ends = (labels[side] for side in outgoing.nonzero())
    closed = np.setdiff1d(labels, starts[starts != ends])
    if len(closed) > 1:
        raise InputError(
            f"{undefined} stays for ever in whichever of {len(closed):,} parts it enters; "
            "use pagerank"
        )
    return np.flatnonzero(labels == closed[0])


def authorities(graph: IndexedGraph, budget: Budget) -> Floats:
    return _kleinberg(graph.adjacency, budget)


def hubs(graph: IndexedGraph, budget: Budget) -> Floats:
    return _kleinberg(graph.adjacency.T.tocsr(), budget)


def _kleinberg(adjacency: csr_array, budget: Budget) -> Floats:
    """The limit of repeating ``A.T @ A`` on equal scores."""
    count = adjacency.shape[0]
    if not adjacency.data.any():
        return np.zeros(count)
    scaled = _scaled(adjacency)
    try:
        values = _limit(lambda values: scaled.T @ (scaled @ values), None, count, budget)
    except _Unsettled:
        raise InputError(
            "hub and authority scores do not converge, as on a long chain, where no part of the "
            f"graph leads; use pagerank{_more_time(budget)}"
        ) from None
    return values.round(_DECIMALS)


def eigenvector(graph: IndexedGraph, budget: Budget) -> Floats:
    """The limit of passing equal scores along the edges, with length 1."""
    outgoing = _scaled(graph.adjacency)
    outgoing.eliminate_zeros()
    parts = connected_components(outgoing, connection="strong")[0]
    has_no_cycle = parts == len(graph) and not outgoing.diagonal().any()
    if outgoing.nnz and has_no_cycle:
        raise InputError(
            "eigenvector centrality is undefined on a directed graph with no cycle; "
            f"use pagerank, or add {option('undirected', 'either', of='load')}"
        )

    # Keeping its own score stops a walk from swinging between two sides.
    def forward(values: Floats) -> Floats:
        return np.asarray(outgoing.T @ values + values)

    def backward(values: Floats) -> Floats:
        return np.asarray(outgoing @ values + values)

    try:
        values = _limit(forward, backward if graph.directed else None, len(graph), budget)
    except _Unsettled:
        remedy = (
            f", or add {option('undirected', 'either', of='load')}"
            if graph.directed
            else _more_time(budget)
        )
        raise InputError(
            "eigenvector centrality does not converge, because no one part of this graph "
            f"leads the rest; use pagerank{remedy}"
        ) from None
    values /= np.linalg.norm(values)
    values[values < _NEGLIGIBLE] = 0
    zeros = int((values == 0).sum())
    if parts > 1 and zeros:
        log.info(
            "eigenvector centrality is 0 for %s of the %ss, which the leading part of the graph "
            "hardly reaches; pagerank scores them all",
            f"{zeros:,}",
            graph.nouns[0],
        )
    return values.round(_DECIMALS)


def _more_time(budget: Budget) -> str:
    return f", or try for longer with {option('timeout')}" if budget.timeout is None else ""


def _limit(step: Step, transposed: Step | None, count: int, budget: Budget) -> Floats:
    """Where repeating `step` takes equal scores. `transposed` is None if it is the same."""
    values: Floats = np.full(count, 1 / count)
    for _ in range(_POWER_STEPS):
        budget.clock.check()
        previous = values
        values = step(values)
        values /= values.sum()
        if np.abs(values - previous).sum() < _TOLERANCE:
            return values
    # The two largest eigenvalues are close. A Krylov method tells them apart in far fewer steps.
    values = _leading(step, values, budget, is_symmetric=transposed is None)
    if transposed is not None:
        other_side = _leading(transposed, np.ones(count), budget, is_symmetric=False)
        if values @ other_side < _LEAST_OVERLAP:
            raise _Unsettled
    return np.asarray(values / values.sum())


def _leading(step: Step, start: Floats, budget: Budget, *, is_symmetric: bool) -> Floats:
    def checked(values: Floats) -> Floats:
        budget.clock.check()
        return step(values)

    count = len(start)
    if count <= _KRYLOV_SIZE:
        return _by_squaring(np.column_stack([step(unit) for unit in np.eye(count)]), start)
    operator = LinearOperator((count, count), checked, dtype=np.float64)
    solve, largest = (eigsh, "LA") if is_symmetric else (eigs, "LR")
    affordable = int(np.clip(_NODES_IN_ALL_RESTARTS // count, _FEWEST_RESTARTS, _MOST_RESTARTS))
    restarts = affordable if budget.timeout is None else _MOST_RESTARTS
    limits = {"ncv": _KRYLOV_SIZE, "maxiter": restarts, "tol": _TOLERANCE}
    try:
        _, vectors = solve(operator, 1, which=largest, v0=start, rng=0, **limits)
    except ArpackError:
        raise _Unsettled from None
    return np.asarray(np.abs(vectors[:, 0]))


def _by_squaring(matrix: Floats, start: Floats) -> Floats:
    """A billion steps: enough to part two close eigenvalues, and too few to part equal ones."""
    for _ in range(_SQUARINGS):
        matrix = matrix @ matrix
        matrix /= matrix.max()
    values = matrix @ start
    return np.asarray(values / np.linalg.norm(values))


def _scaled(adjacency: csr_array) -> csr_array:
    return adjacency / (adjacency.data.max(initial=0) or 1)
