"""Hamiltonian cycles and paths: *routes* that visit every node exactly once.

A rotation of a cycle is the same cycle. In an undirected graph a reversal is the same route too,
unless it is a path with a given start.
"""

from __future__ import annotations

from collections.abc import Iterator

from linkgraph.algorithms.hamilton.engine import count_routes, find_route, list_routes
from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.algorithms.search import TIMEOUT, Clock, Explain, unless_impossible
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
    problem = Problem.pose(graph, start, Clock(timeout), closed=True)
    return unless_impossible(lambda: problem.nodes(find_route(problem, method)), explain)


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
    problem = Problem.pose(graph, start, Clock(timeout), closed=False)
    return unless_impossible(lambda: problem.nodes(find_route(problem, method)), explain)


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
    problem = Problem.pose(graph, start, Clock(timeout), closed=not path)
    routes = list_routes(problem, method)
    return iter(lambda: unless_impossible(lambda: problem.nodes(next(routes)), None), None)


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
    problem = Problem.pose(graph, start, Clock(timeout), closed=not path)
    return unless_impossible(lambda: count_routes(problem, method), None) or 0
