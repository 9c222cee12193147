"""A formula, solved in slices so that other methods get their turns."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from itertools import combinations

from linkgraph.algorithms.clock import Clock
from linkgraph.algorithms.hamilton.sat.solver import STEPS_IN_A_SLICE, Solver
from linkgraph.algorithms.search import OutOfReach
from linkgraph.indexed import Mask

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
