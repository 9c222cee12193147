"""The formula whose solutions are the *covers* of a graph: disjoint cycles through all its nodes.

There is a variable for each way through a gadget, and for each open edge outside the gadgets.
"""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.hamilton.fragments import Completion, Edge, Fragments, ordered
from linkgraph.algorithms.hamilton.sat.preprocessing import (
    Gadget,
    Preprocessed,
    Probes,
    Way,
    is_mostly_gadgets,
)
from linkgraph.algorithms.hamilton.sat.solver import STEPS_IN_A_SLICE, Solver
from linkgraph.algorithms.search import OutOfReach
from linkgraph.graph import Ints, Mask
from linkgraph.processes.clock import Clock

MAX_LITERALS = 50_000_000

_MAX_SPELT_OUT = 6
_CLAUSES_AT_ONCE = 5000
_TRUE = 1


class Formula:
    """Variables are numbers from 2, and a literal is a variable or its negative."""

    def __init__(self, clock: Clock, *, has_gadgets: bool) -> None:
        self._clock = clock
        self._solver = Solver(has_gadgets=has_gadgets)
        self._top = _TRUE
        self._literals = 0
        self._unsent: list[Sequence[int]] = [[_TRUE]]

    def new_variables(self, count: int) -> range:
        self._top += count
        return range(self._top - count + 1, self._top + 1)

    def add(self, clause: Sequence[int]) -> None:
        # The solver spends as much memory on a clause as on eight literals.
        self._literals += len(clause) + 8
        if self._literals > MAX_LITERALS:
            raise OutOfReach(f"the SAT formula grew past {MAX_LITERALS:,} literals")
        self._unsent.append(clause or [-_TRUE])
        if len(self._unsent) > _CLAUSES_AT_ONCE:
            self._send()

    def at_least(self, count: int, variables: Sequence[int]) -> None:
        """Spelt out, so for a `count` of 2 it is quadratic in the variables."""
        for clause in combinations(variables, max(0, len(variables) - count + 1)):
            self.add(clause)

    def at_most(self, count: int, variables: Sequence[int]) -> None:
        if len(variables) > _MAX_SPELT_OUT:
            self._count_up_to(count, variables)
            return
        for too_many in combinations(variables, count + 1):
            self.add([-variable for variable in too_many])

    def exactly(self, count: int, variables: Sequence[int]) -> None:
        if len(variables) > _MAX_SPELT_OUT:
            self.add([self._count_up_to(count, variables)])
            self.add(variables)
        else:
            self.at_least(count, variables)
            self.at_most(count, variables)

    def one_of(self, groups: Sequence[Iterable[int]]) -> None:
        """The variables of one group are true, and those only in other groups are false."""
        choices = self.new_variables(len(groups))
        reasons: dict[int, list[int]] = {}
        for choice, group in zip(choices, groups, strict=True):
            for variable in group:
                self.add([-choice, variable])
                reasons.setdefault(variable, []).append(choice)
        for variable, choosers in reasons.items():
            self.add([-variable, *choosers])
        self.exactly(1, choices)

    def solve(self) -> Generator[int, None, Mask | None]:
        """The value of each variable, at its number, or None if the clauses contradict."""
        self._send()
        slice_work = STEPS_IN_A_SLICE * (5 + self._top // 4000)
        while True:
            is_satisfied, values = self._solver.solve_a_slice()
            if is_satisfied is not None:
                yield 200 + self._top
                return values
            yield slice_work

    def _count_up_to(self, count: int, variables: Sequence[int]) -> int:
        """Allow at most `count` (Sinz's counter), and give a literal for "that many are true"."""
        before = [_TRUE] + [-_TRUE] * count
        for variable in self._clock.watch(variables):
            self.add([-variable, -before[count]])
            after = [_TRUE, *self.new_variables(count)]
            for reached in range(1, count + 1):
                self.add([-before[reached], after[reached]])
                self.add([-before[reached - 1], -variable, after[reached]])
                self.add([-after[reached], before[reached], variable])
                self.add([-after[reached], before[reached - 1]])
            before = after
        return before[count]

    def _send(self) -> None:
        self._solver.add(self._unsent, self._top)
        self._unsent = []


class Encoding:
    def __init__(self, fragments: Fragments, gadgets: list[Gadget]) -> None:
        has_gadgets = is_mostly_gadgets(fragments, gadgets)
        self.formula = Formula(fragments.clock, has_gadgets=has_gadgets)
        self._fragments = fragments
        self._gadgets = gadgets
        self._gadget_of = {node: gadget for gadget in gadgets for node in gadget.nodes}
        edges = [edge for edge in fragments.open_edges() if not self._is_inside_a_gadget(edge)]
        ways = [way for gadget in gadgets for way in gadget.ways]
        self.edges = dict(zip(edges, self.formula.new_variables(len(edges)), strict=True))
        self.ways = dict(zip(ways, self.formula.new_variables(len(ways)), strict=True))
        self._ends = np.array(edges, np.int32).reshape(-1, 2)
        self._edge_variables = np.array(list(self.edges.values()), np.int32)
        # Which way is taken through a gadget makes no difference to what is connected.
        joined = fragments.taken + [edge for gadget in gadgets for edge in gadget.ways[0].edges]
        self._unit_count, unit_of = _components(np.array(joined, np.int32), len(fragments))
        self._units = unit_of[self._ends]

    def require_a_cover(self) -> Iterator[int]:
        ways_at: dict[int, list[int]] = {}
        for way, variable in self.ways.items():
            for end in way.ends:
                ways_at.setdefault(end, []).append(variable)
        edges_at = _grouped(self._ends, self._edge_variables, len(self._fragments))
        for node in self._fragments.open_nodes():
            if node in self._gadget_of:
                self._link_ways_to_edges(ways_at.get(node, []), edges_at[node])
            else:
                self.formula.exactly(self._fragments.need[node], edges_at[node])
            yield 5 + 5 * len(edges_at[node])
        for gadget in self._gadgets:
            self.formula.exactly(1, [self.ways[way] for way in gadget.ways])
            yield 5 * len(gadget.ways)

    def learn(self, probes: Probes) -> Iterator[int]:
        for edge in probes.failed:
            if edge in self.edges:
                self.formula.add([-self.edges[edge]])
        for one, other in probes.clashes:
            if one in self.edges and other in self.edges:
                self.formula.add([-self.edges[one], -self.edges[other]])
            yield 2

    def variable(self, edge: Edge) -> int:
        return self.edges[ordered(*edge)]

    def cuts(self, values: Mask) -> list[list[int]]:
        """For each cycle of a cover, the variables of the edges that leave it."""
        is_chosen = values[self._edge_variables]
        count, cycle_of = _components(self._units[is_chosen], self._unit_count)
        sides = cycle_of[self._units]
        crossing = sides[:, 0] != sides[:, 1]
        return _grouped(sides[crossing], self._edge_variables[crossing], count)

    def completion(self, values: Mask) -> Completion:
        edges = [edge for edge, variable in self.edges.items() if values[variable]]
        return edges + [edge for way in self._chosen_ways(values) for edge in way.edges]

    def forbid(self, values: Mask) -> None:
        """The chosen edges decide the ways, so they are all that need be named."""
        chosen = self._edge_variables[values[self._edge_variables]]
        self.formula.add((-chosen).tolist())

    def _chosen_ways(self, values: Mask) -> list[Way]:
        return [way for way, variable in self.ways.items() if values[variable]]

    def _is_inside_a_gadget(self, edge: Edge) -> bool:
        u, v = edge
        return u in self._gadget_of and v in self._gadget_of[u].nodes

    def _link_ways_to_edges(self, ways: list[int], edges: list[int]) -> None:
        """A gadget's node takes one edge out of it if the way ends there, and otherwise none."""
        self.formula.at_most(1, edges)
        for way in ways:
            self.formula.add([-way, *edges])
        for edge in edges:
            self.formula.add([-edge, *ways])


def encode(preprocessed: Preprocessed) -> Generator[int, None, Encoding]:
    encoding = Encoding(preprocessed.fragments, preprocessed.gadgets)
    yield from encoding.require_a_cover()
    yield from encoding.learn(preprocessed.probes)
    for protrusion in preprocessed.protrusions:
        encoding.formula.one_of([map(encoding.variable, way) for way in protrusion.ways])
        yield 1 + 3 * sum(map(len, protrusion.ways))
    return encoding


def _components(links: Ints, size: int) -> tuple[int, Ints]:
    ends = links.reshape(-1, 2).T
    graph = coo_array((np.ones(ends.shape[1]), ends), shape=(size, size))
    count, labels = connected_components(graph, directed=False)
    return count, labels


def _grouped(pairs: Ints, variables: Ints, count: int) -> list[list[int]]:
    """For each number below `count`, the variables of the pairs that hold it."""
    order = pairs.argsort(axis=None, kind="stable")
    starts = np.searchsorted(pairs.ravel()[order], np.arange(count + 1))
    in_order = variables[order // 2].tolist()
    return [in_order[start:end] for start, end in pairwise(starts.tolist())]
