"""Dynamic programming over a tree decomposition: linear in the nodes of a narrow graph.

It finds, lists, counts and refutes alike, at a cost that is exponential only in the width.

A *table* has all the ways in which a cycle can cross a *part*, which is a set of edges. Only the
part's *boundary*, the nodes that also have edges outside it, matters to the rest of the graph.
`decomposition` orders the nodes, and their edges are joined in that order. `states` has the rows
of a table, and `joins` says how those of two tables combine.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from linkgraph.algorithms.hamilton.dp.decomposition import Decomposition, decompose
from linkgraph.algorithms.hamilton.dp.joins import JoinKey, JoinPlan, Planner, too_large
from linkgraph.algorithms.hamilton.dp.states import (
    CLOSED,
    NO_EDGE,
    OPTIONAL_EDGE,
    REQUIRED_EDGE,
    States,
)
from linkgraph.algorithms.hamilton.fragments import Completion, Edge, Fragments
from linkgraph.algorithms.search import OutOfReach, Search
from linkgraph.messages import option

# What a table records of the sets of edges that lead to each state: their number, or the sets.


MAX_KEPT_PAIRS = 80_000_000

R = TypeVar("R")


class Recorder(Protocol[R]):
    every: bool
    """If one set will do, a table may drop the states that others stand for."""

    def no_choice(self) -> R: ...
    def choice(self, edge: Edge) -> R: ...
    def join(self, plan: JoinPlan, left: R, right: R) -> Generator[int, None, R]: ...


Counts: TypeAlias = NDArray[Any]
"""A number for each state. They are Python's ints, which never overflow."""


class Counting:
    every = True

    def no_choice(self) -> Counts:
        return np.ones(1, object)

    def choice(self, edge: Edge) -> Counts:
        return np.ones(2, object)

    def join(self, plan: JoinPlan, left: Counts, right: Counts) -> Generator[int, None, Counts]:
        counts = np.zeros(plan.states.size, object)
        for lefts, rights, results in plan.batches:
            np.add.at(counts, results, left[lefts] * right[rights])
            yield 20 + len(results) // 8
        return counts


@dataclass(slots=True)
class _Join:
    plan: JoinPlan
    left: History
    right: History


History: TypeAlias = _Join | Edge | None
"""How a table came about: from two others, from an edge that it may take, or with no choice."""


class Remembering:
    """Keeps each table's history, from which `sets_leading_to` reads the sets back."""

    def __init__(self, *, every: bool) -> None:
        self.every = every
        self._kept: set[JoinPlan] = set()
        self._kept_pairs = 0

    def no_choice(self) -> History:
        return None

    def choice(self, edge: Edge) -> History:
        return edge

    def join(self, plan: JoinPlan, left: History, right: History) -> Generator[int, None, History]:
        if plan not in self._kept:
            self._kept.add(plan)
            # A state takes twice the memory of a pair.
            self._kept_pairs += plan.pair_count + 2 * plan.states.size
            if self._kept_pairs > MAX_KEPT_PAIRS:
                raise too_large()
        yield 15
        return _Join(plan, left, right)


_Pending: TypeAlias = "tuple[History, int, _Pending] | None"
"""The states that are yet to be read, as a linked list, so that a branch need not copy them."""


def sets_leading_to(history: History, state: int) -> Iterator[list[Edge]]:
    """Each set of edges that leads to one state."""
    edges: list[Edge] = []
    branches: list[tuple[_Pending, int, int]] = [((history, state, None), 0, 0)]
    while branches:
        pending, source, edge_count = branches.pop()
        del edges[edge_count:]
        while pending is not None:
            history, state, rest = pending
            if isinstance(history, _Join):
                sources = history.plan.sources(state)
                if source + 1 < len(sources):
                    branches.append((pending, source + 1, len(edges)))
                left_state, right_state = sources[source]
                rest = (history.left, left_state, (history.right, right_state, rest))
                source = 0
            elif history is not None and state == 1:
                edges.append(history)
            pending = rest
        yield edges.copy()


# The tables, and the searches that read them.


@dataclass(slots=True)
class PartTable(Generic[R]):
    states: States
    record: R
    layout: Sequence[int]
    """The node in each slot. Some may have left the boundary."""
    inside: dict[int, int]
    """For each boundary node, how many of its edges are in the part."""
    tied: frozenset[int] = frozenset()
    """The boundary nodes whose fragment is in the part."""

    def closed_state(self) -> int | None:
        """The state in which the edges are one cycle, for a part that has no boundary."""
        for state, place in enumerate(self.states.pairing_of):
            if self.states.pairings[place] == CLOSED:
                return state
        return None


class Tabulator(Generic[R]):
    """Makes and joins the tables for one graph, in which each fragment is a required edge."""

    def __init__(self, fragments: Fragments, tree: Decomposition, recorder: Recorder[R]) -> None:
        self._fragments = fragments
        self._tree = tree
        self._recorder = recorder
        self._planner = Planner(every=recorder.every)

    def table_of(self, nodes: list[int]) -> Generator[int, None, PartTable[R]]:
        """The table of all edges at `nodes`: whole subtrees, in the order of elimination."""
        tree = self._tree
        turn = tree.turn.__getitem__
        own = set(nodes)
        waiting: dict[int, list[PartTable[R]]] = {}
        whole = PartTable(NO_EDGE, self._recorder.no_choice(), (), {})
        for node in nodes:
            later = sorted(tree.neighbours[node] & tree.bags[node], key=turn)
            parts = waiting.pop(node, []) + [self._edge(node, other) for other in later]
            if not parts:
                continue
            table = yield from self._join_all(parts)
            if table.states.size == 0:
                return table
            boundary = own.intersection(table.inside)
            if boundary:
                waiting.setdefault(min(boundary, key=turn), []).append(table)
            else:
                whole = yield from self._join(whole, table)
        return whole

    def _edge(self, u: int, v: int) -> PartTable[R]:
        ends = (v, u)
        inside = {u: 1, v: 1}
        if v == self._fragments.far_end[u]:
            record = self._recorder.no_choice()
            return PartTable(REQUIRED_EDGE, record, ends, inside, tied=frozenset(ends))
        return PartTable(OPTIONAL_EDGE, self._recorder.choice(ends), ends, inside)

    def _join_all(self, parts: list[PartTable[R]]) -> Generator[int, None, PartTable[R]]:
        """The smallest two first, so that the largest is passed over only once."""
        while len(parts) > 1:
            parts.sort(key=lambda table: -table.states.size)
            smallest = parts.pop()
            joined = yield from self._join(parts.pop(), smallest)
            parts.append(joined)
        return parts[0]

    def _join(self, left: PartTable[R], right: PartTable[R]) -> Generator[int, None, PartTable[R]]:
        """The table for two parts together."""
        inside = dict(left.inside)
        for node, count in right.inside.items():
            inside[node] = inside.get(node, 0) + count
        tied = left.tied | right.tied
        # The nodes that stay longest come first, so that most keep their slot.
        layout = sorted(inside, key=self._tree.turn.__getitem__, reverse=True)
        slots = {}
        done = at_least_one = at_most_one = 0
        for slot, node in enumerate(layout):
            slots[node] = slot
            outside = len(self._tree.neighbours[node]) - inside[node]
            if outside == 0:
                done |= 1 << slot
                del inside[node]
            elif outside == 1:
                at_least_one |= 1 << slot
            awaits_its_fragment = self._fragments.need[node] == 1 and node not in tied
            if awaits_its_fragment:
                at_most_one |= 1 << slot
        key = JoinKey(
            left.states,
            tuple([slots.get(node, -1) for node in left.layout]),
            right.states,
            tuple([slots.get(node, -1) for node in right.layout]),
            done,
            at_least_one,
            at_most_one,
        )
        plan = yield from self._planner.plan(key)
        record = yield from self._recorder.join(plan, left.record, right.record)
        return PartTable(plan.states, record, layout, inside, tied.intersection(inside))


def completions(
    fragments: Fragments, every: bool, tree: Decomposition | None = None
) -> Search[Completion]:
    table = yield from _whole_table(fragments, tree, Remembering(every=every))
    state = table.closed_state()
    if state is None:
        return
    for edges in sets_leading_to(table.record, state):
        yield edges
        yield 2 * len(fragments)


def total(fragments: Fragments) -> Search[tuple[int]]:
    if fragments.complete:
        yield (1,)
        return
    table = yield from _whole_table(fragments, None, Counting())
    state = table.closed_state()
    yield (0 if state is None else table.record[state],)


def _whole_table(
    fragments: Fragments, tree: Decomposition | None, recorder: Recorder[R]
) -> Generator[int, None, PartTable[R]]:
    if tree is None:
        tree = yield from decompose(fragments)
    if not tree.whole:
        raise OutOfReach(
            f"the graph is too wide for the dynamic program; use {option('method', 'auto')}"
        )
    return (yield from Tabulator(fragments, tree, recorder).table_of(list(tree.bags)))
