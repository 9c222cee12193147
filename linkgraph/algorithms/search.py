"""What all searches share: a way to say "impossible", and a race between methods.

A *search* is an iterator of answers and of ints. An int hands control back and reports the *work*
done since the last one, in rough microseconds. Work is counted, never timed, so the same input
gets the same answer on any machine. A search that ends has produced every answer there is.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from linkgraph.errors import InputError, LimitError
from linkgraph.processes.clock import Clock

T = TypeVar("T")
Search: TypeAlias = Iterator[int | T]
Explain: TypeAlias = Callable[[str], object]

TIMEOUT = 60.0
_SLOWDOWN = 20


class Impossible(Exception):
    """There is no answer; the message is the proof in one sentence."""


class OutOfReach(LimitError):
    """One method cannot handle this input, though another may."""


class Cycle(list[T]):
    """The nodes of a closed route, each once. It tells `draw` that the last leads to the first."""


@dataclass(eq=False)
class Runner(Generic[T]):
    """A search in a race."""

    search: Search[T]
    sprint: float = math.inf
    """The work after which it slows down: some methods win early or hardly ever."""
    work: int = 0

    @property
    def charge(self) -> float:
        past_the_sprint = max(0, self.work - self.sprint)
        return self.work + (_SLOWDOWN - 1) * past_the_sprint


def race(runners: list[Runner[T]], clock: Clock) -> Iterator[tuple[Runner[T], T]]:
    """Let searches take turns until one ends, and yield each answer with its finder.

    A search that is out of reach leaves `runners`, and the caller may remove others.
    """
    while True:
        clock.check()
        runner = min(runners, key=lambda runner: runner.charge)
        try:
            step = next(runner.search)
        except StopIteration:
            return
        except OutOfReach:
            runners.remove(runner)
            if not runners:
                raise
        else:
            if isinstance(step, int):
                runner.work += step
            else:
                yield runner, step


def answers(searches: Iterable[Search[T]], clock: Clock) -> Iterator[T]:
    """The answers of a race among equals."""
    return (answer for _, answer in race([Runner(search) for search in searches], clock))


def unless_impossible(solve: Callable[[], T], explain: Explain | None) -> T | None:
    """The public face of a solver: its answer, or None with the reason handed to `explain`."""
    try:
        return solve()
    except Impossible as proof:
        if explain is not None:
            explain(str(proof))
        return None


def check_choice(what: str, choice: object, choices: Iterable[str]) -> None:
    known = list(choices)
    if choice not in known:
        raise InputError(f"there is no {what} {choice!r}; choose from {', '.join(known)}")


def luby(unit: int) -> Iterator[int]:
    """Budgets for a search that restarts, within a log factor of the best (Luby et al. 1993).

    >>> from itertools import islice
    >>> list(islice(luby(1), 10))
    [1, 1, 2, 1, 1, 2, 4, 1, 1, 2]
    """
    run = 1
    size = 1
    while True:
        yield size * unit
        lowest_bit = run & -run
        if size == lowest_bit:
            run += 1
            size = 1
        else:
            size *= 2
