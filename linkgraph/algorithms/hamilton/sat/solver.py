"""CaDiCaL, through pindakaas, run in slices that end at the same point on any machine.

pindakaas has no budget of conflicts, only a time limit. But CaDiCaL looks at that limit once in
`terminateint` steps, so a limit that has already passed is a budget of so many steps.
"""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import numpy as np
from pindakaas import Lit
from pindakaas.solver import CaDiCaL, Status

from linkgraph.graph import Mask

STEPS_IN_A_SLICE = 1000

_OPTIONS = {
    "terminateint": STEPS_IN_A_SLICE,
    # A slice goes on from the decisions of the last, or no large formula would ever be solved.
    "ilb": 2,
    # Each slice would be spent on the same trivial guesses.
    "lucky": 0,
    # The next clauses would undo most of its work.
    "inprocessing": 0,
    # Most edges are left out of a cycle.
    "phase": 0,
}
# Taking one of several ways decides much, and ruling one out little. The stable mode alone is
# several times as fast there; its restarts begin anew in each slice, and so must come soon.
_FOR_GADGETS = {"phase": 1, "stabilizeonly": 1, "reluctantint": 100}

_own = threading.local()


class Solver:
    """CaDiCaL may be used and freed only by the thread that made it, so it has one of its own.

    That thread ends when the solver is dropped.
    """

    def __init__(self, *, has_gadgets: bool) -> None:
        options = _OPTIONS | _FOR_GADGETS if has_gadgets else _OPTIONS
        self._thread = ThreadPoolExecutor(1, initializer=_start, initargs=(options,))

    def add(self, clauses: Iterable[Sequence[int]], variable_count: int) -> None:
        self._thread.submit(_add, clauses, variable_count).result()

    def solve_a_slice(self) -> tuple[bool | None, Mask | None]:
        """Whether it is satisfiable, if that is known yet, and each variable's value if it is."""
        return self._thread.submit(_solve_a_slice).result()


def _start(options: dict[str, int]) -> None:
    _own.solver, _own.variables = CaDiCaL(), []
    for name, value in options.items():
        _own.solver._set_option(name, value)


def _add(clauses: Iterable[Sequence[int]], variable_count: int) -> None:
    if variable_count > len(_own.variables):
        _own.variables += _own.solver.new_var_range(variable_count - len(_own.variables))
    add_clause = _own.solver.add_clause
    for clause in clauses:
        add_clause(map(Lit.from_raw, clause))


def _solve_a_slice() -> tuple[bool | None, Mask | None]:
    with _own.solver.solve(time_limit=timedelta(0)) as result:
        if result.status == Status.SATISFIED:
            return True, np.array([False, *map(result.value, _own.variables)], bool)
        return (False if result.status == Status.UNSATISFIABLE else None), None
