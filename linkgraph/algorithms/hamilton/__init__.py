"""Hamiltonian cycles and paths: *routes* that visit every node exactly once.

A rotation of a cycle is the same cycle. In an undirected graph a reversal is the same route too,
unless it is a path with a given start.

`problem` turns every question into the search for a cycle in an undirected graph, and `fragments`
holds what is forced in it. `engine` runs a method and verifies its answer. For ``auto``, it tries
the `proofs`, and then lets a portfolio of the methods take turns: `local` and `pruned` first,
then mostly `dp` on a narrow graph and `sat` on a wide one, which is first cut into `pieces`.

The parts, for a graph of n nodes, m edges and width w:

proofs
    Connectivity, degrees, parity, cut nodes (Hopcroft and Tarjan 1973) and a matching (Hall 1935)
    say "none" with a reason. O(m), and O(m √n) for the matching.
fragments
    Three rules take and drop edges until none fits (Rubin 1974). O(1) for each change, or its undo.
backtrack
    Extends one path, node by node. O(n!), and here to be read.
pruned
    Branches on an edge, applies the rules, and restarts (Luby, Sinclair and Zuckerman 1993).
    Exponential, but about O(m) where routes are plentiful.
local
    Covers the graph with cycles, and merges them along alternating walks (after Karp 1979).
    About O(m) when it succeeds; it proves nothing.
pieces
    Cuts wherever two edges alone hold the graph together (Pritchard and Thurimella 2011). O(m).
dp
    Tables of path ends over a tree decomposition, cut down to a basis if one route will do
    (Cygan, Kratsch and Nederlof 2013; Bodlaender and the same 2013). n 2^O(w), and
    n w^O(w) to count or to list.
subsets
    Counts over the subsets of up to 21 nodes (Bellman 1962; Held and Karp 1962). O(2^n n²).
sat
    Asks for a cover by cycles, and forbids its cuts until it is one cycle (Dantzig, Fulkerson and
    Johnson 1954; with SAT, Soh and others 2014). Exponential. Four things prepare its formula:

    probing       What each edge forces, as clauses (failed literals: Freeman 1995). O(m).
    gadgets       Parts that are crossed in one go become one choice (Haythorpe 2018). O(m).
    protrusions   `dp` solves the narrow parts of a wide graph ahead, at its own cost.
    short cycles  A guess that shrinks the search (streamlining: Gomes and Sellmann 2004).
                  Exponential in the cycles' length, and capped.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from linkgraph.algorithms.clock import Clock
from linkgraph.algorithms.hamilton.engine import (
    count_routes,
    find_route,
    is_barred_by_directions,
    list_routes,
)
from linkgraph.algorithms.hamilton.problem import Problem, Route
from linkgraph.algorithms.search import TIMEOUT, Cycle, Explain, Impossible, unless_impossible
from linkgraph.indexed import AnyGraph, Node

__all__ = [
    "count_hamiltonian_routes",
    "hamiltonian_cycle",
    "hamiltonian_path",
    "hamiltonian_routes",
]


def hamiltonian_cycle(
    graph: AnyGraph,
    start: Node | None = None,
    *,
    method: str = "auto",
    timeout: float | None = TIMEOUT,
    explain: Explain | None = None,
) -> list[Node] | None:
    """A cycle through every node, listed from `start` and without repeating it.

    Returns None if there provably is none, and calls `explain` with the reason. Raises
    `TimeLimitError` if `timeout` seconds pass first. `method` is ``auto``, or one of
    ``backtrack``, ``pruned``, ``dp`` and ``sat`` alone.

    >>> import networkx as nx
    >>> hamiltonian_cycle(nx.cycle_graph("abcd"), "c")
    ['c', 'b', 'a', 'd']
    >>> hamiltonian_cycle(nx.grid_2d_graph(3, 3), explain=print)
    the graph is bipartite, with sides of 5 and 4, and a cycle alternates between them
    """
    problem = Problem.of(graph, start, Clock(timeout), closed=True)
    nodes = _one_route(problem, method, explain)
    return None if nodes is None else Cycle(nodes)


def hamiltonian_path(
    graph: AnyGraph,
    start: Node | None = None,
    *,
    method: str = "auto",
    timeout: float | None = TIMEOUT,
    explain: Explain | None = None,
) -> list[Node] | None:
    """A path through every node, from `start` or from anywhere; otherwise as `hamiltonian_cycle`.

    >>> import networkx as nx
    >>> hamiltonian_path(nx.DiGraph(["ab", "ca", "cb"]))
    ['c', 'a', 'b']
    """
    problem = Problem.of(graph, start, Clock(timeout), closed=False)
    return _one_route(problem, method, explain)


def hamiltonian_routes(
    graph: AnyGraph,
    start: Node | None = None,
    *,
    path: bool = False,
    method: str = "auto",
    timeout: float | None = None,
) -> Iterator[list[Node]]:
    """Every Hamiltonian cycle, or with `path` every path, each found only when it is asked for.

    `timeout` runs from this call, and includes the time that the caller spends between routes.

    >>> import networkx as nx
    >>> sorted(hamiltonian_routes(nx.complete_graph(4)))
    [[0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 1, 3]]
    """
    problem = Problem.of(graph, start, Clock(timeout), closed=not path)
    return _as_nodes(problem, list_routes(problem, method))


def count_hamiltonian_routes(
    graph: AnyGraph,
    start: Node | None = None,
    *,
    path: bool = False,
    method: str = "auto",
    timeout: float | None = TIMEOUT,
) -> int:
    """The exact number of routes that `hamiltonian_routes` gives, most often without listing them.

    >>> import networkx as nx
    >>> count_hamiltonian_routes(nx.dodecahedral_graph())
    30
    """
    problem = Problem.of(graph, start, Clock(timeout), closed=not path)
    return unless_impossible(lambda: count_routes(problem, method), None) or 0


def _one_route(problem: Problem, method: str, explain: Explain | None) -> list[Node] | None:
    try:
        return problem.nodes(find_route(problem, method))
    except Impossible as proof:
        reason = str(proof)
    if explain is not None:
        if is_barred_by_directions(problem):
            reason += "; without the directions there is one"
        explain(reason)
    return None


def _as_nodes(problem: Problem, routes: Iterator[Route]) -> Iterator[list[Node]]:
    with suppress(Impossible):
        for route in routes:
            nodes = problem.nodes(route)
            yield Cycle(nodes) if problem.closed else nodes
