"""Hamiltonian cycles and paths in a caller's graph, and the graph of a knight's moves."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from linkgraph.algorithms.hamilton.engine import (
    count_routes,
    find_route,
    is_barred_by_directions,
    list_routes,
)
from linkgraph.algorithms.hamilton.problem import Problem, Route
from linkgraph.algorithms.search import TIMEOUT, Cycle, Explain, Impossible, unless_impossible
from linkgraph.graph import Node
from linkgraph.library.graphs import AnyGraph, Graph, converted
from linkgraph.processes.clock import Clock
from linkgraph.puzzles.knight.board import typed_board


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
    problem = Problem.of(converted(graph), start, Clock(timeout), closed=True)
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
    problem = Problem.of(converted(graph), start, Clock(timeout), closed=False)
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
    problem = Problem.of(converted(graph), start, Clock(timeout), closed=not path)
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
    problem = Problem.of(converted(graph), start, Clock(timeout), closed=not path)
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


def knight_graph(rows: int | str, columns: int | None = None) -> Graph:
    """The cells of the board, joined by a knight's moves.

    >>> sorted(knight_graph(8)[1, 1])
    [(2, 3), (3, 2)]
    """
    board = typed_board(rows, columns)
    return replace(board.graph(), nodes=board.cells(np.arange(board.size))).to_networkx()
