"""Dynamic programming over a tree decomposition: linear in the nodes of a narrow graph.

It finds, lists, counts and refutes alike, at a cost that is exponential only in the width.
"""

from __future__ import annotations

import operator
from collections.abc import Generator, Iterator
from itertools import count
from random import Random
from typing import Any, TypeAlias

from linkgraph.algorithms.hamilton.elimination import Bags, min_fill
from linkgraph.algorithms.hamilton.fragments import Edge, Fragments
from linkgraph.algorithms.hamilton.pairings import CLOSED, SLOTS
from linkgraph.algorithms.hamilton.problem import Problem, Route
from linkgraph.algorithms.hamilton.tables import Algebra, Table, Tables, V
from linkgraph.algorithms.search import OutOfReach, Search

Family: TypeAlias = tuple[int, str, Any, Any]
"""Sets of edges as an expression: their number, an operator and its two operands."""

_NO_EDGE: Family = (1, "none", None, None)


def _edge(edge: Edge) -> Family:
    return 1, "edge", *edge


def _both(left: Family, right: Family) -> Family:
    return left if right is _NO_EDGE else (left[0] * right[0], "both", left, right)


def _either(left: Family, right: Family) -> Family:
    return left[0] + right[0], "either", left, right


def _member(family: Family, number: int) -> Iterator[Edge]:
    """The edges of one set of a family."""
    pending = [(family, number)]
    while pending:
        (_, kind, left, right), number = pending.pop()
        if kind == "edge":
            yield left, right
        elif kind == "both":
            pending += (left, number % left[0]), (right, number // left[0])
        elif kind == "either":
            pending.append((left, number) if number < left[0] else (right, number - left[0]))


def routes(problem: Problem, every: bool) -> Search[Route]:
    algebra = Algebra(_NO_EDGE, _edge, _both, _either if every else None)
    family = yield from _solve(problem.fragments, algebra)
    for number in range(family[0] if family else 0):
        yield problem.route(_member(family, number))
        yield 2 * len(problem)


def total(problem: Problem) -> Search[tuple[int]]:
    algebra = Algebra[int](1, lambda edge: 1, operator.mul, operator.add)
    yield ((yield from _solve(problem.fragments, algebra)) or 0,)


def _solve(fragments: Fragments, algebra: Algebra[V]) -> Generator[int, None, V | None]:
    """The algebra's record of all cycles, or None if there is none."""
    if fragments.complete:
        return algebra.no_edge
    far_end = fragments.far_end
    ends = {node for node, need in enumerate(fragments.need) if need == 1}
    neighbours = {
        node: options | {far_end[node]} - {node}
        for node, options in enumerate(fragments.options)
        if options
    }
    bags = yield from _decompose(neighbours)
    degrees = {node: len(around) for node, around in neighbours.items()}
    tables = Tables(algebra, _slots(bags), degrees, ends)
    turn = {node: number for number, node in enumerate(bags)}
    waiting: dict[int, list[Table[V]]] = {}
    whole = tables.nothing()
    for node, bag in bags.items():
        parts = waiting.pop(node, [])
        parts += [
            tables.edge(node, other, required=other == far_end[node])
            for other in neighbours[node] & bag
        ]
        if not parts:
            continue
        while len(parts) > 1:
            parts.sort(key=lambda table: -len(table.states))
            parts.append((yield from tables.join(parts.pop(-2), parts.pop())))
        table = parts[0]
        if not table.states:
            return None
        if table.inside:
            waiting.setdefault(min(table.inside, key=turn.__getitem__), []).append(table)
        else:
            whole = yield from tables.join(whole, table)
    return whole.states.get((0, 0), {}).get(CLOSED)


def _decompose(neighbours: dict[int, set[int]]) -> Generator[int, None, Bags]:
    copy = {node: set(around) for node, around in neighbours.items()}
    bags = yield from min_fill(copy, SLOTS - 1, Random(0))
    if bags is None:
        raise OutOfReach("the graph is too wide for the dynamic program; use --method auto")
    return bags


def _slots(bags: Bags) -> dict[int, int]:
    """A small number for each node that differs from those of the nodes in its bag."""
    slots: dict[int, int] = {}
    for node in reversed(bags):
        used = {slots[other] for other in bags[node]}
        slots[node] = next(slot for slot in count() if slot not in used)
    return slots
