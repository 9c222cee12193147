"""What all searches share: a time limit, a way to say "impossible", and a race between methods.

A *search* is an iterator of answers and of ints. An int hands control back and reports the *work*
done since the last one, in rough microseconds. Work is counted, never timed, so the same input
gets the same answer on any machine. A search that ends has produced every answer there is.
"""

from __future__ import annotations

import gc
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from linkgraph.errors import InputError, LimitError, TimeLimitError

T = TypeVar("T")
Search: TypeAlias = Iterator[int | T]
Explain: TypeAlias = Callable[[str], object]

TIMEOUT = 60.0
_NATIVE_WORK = "linkgraph: native work"


class Impossible(Exception):
    """There is no answer; the message is the proof in one sentence."""


class OutOfReach(LimitError):
    """One method cannot handle this input, though another may."""


class Clock:
    """A time limit. `progress` is told the seconds used and allowed whenever it is checked."""

    def __init__(
        self,
        timeout: float | None = None,
        progress: Callable[[float, float | None], None] | None = None,
    ) -> None:
        if timeout is not None and not timeout > 0:
            raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
        self._timeout = None if timeout == math.inf else timeout
        self.progress = progress
        self._started = time.monotonic()

    def check(self) -> None:
        used = time.monotonic() - self._started
        if self._timeout is not None and used > self._timeout:
            raise TimeLimitError(
                f"the time limit of {self._timeout:g} s ran out; raise it with --timeout"
            )
        if self.progress is not None:
            self.progress(used, self._timeout)

    def watch(self, items: Iterable[T]) -> Iterator[T]:
        """Pass quick items through, checking the time now and then."""
        for number, item in enumerate(items):
            if not number % 256:
                self.check()
            yield item

    def wait_for(self, work: Callable[[], T]) -> T:
        """Do native work in a thread, which the limit or Ctrl-C leaves to end by itself.

        An executor would not do, as Python waits for its threads at exit.
        """
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        threading.Thread(target=run, name=_NATIVE_WORK, daemon=True).start()
        while not wait([outcome], timeout=0.1).done:
            self.check()
        return outcome.result()


def is_work_abandoned() -> bool:
    """Whether something that `Clock.wait_for` gave up is still running."""
    return any(thread.name == _NATIVE_WORK for thread in threading.enumerate())


@dataclass(eq=False)
class Runner(Generic[T]):
    """A search in a race."""

    search: Search[T]
    sprint: float = math.inf
    """The work after which it slows down: some methods win early or hardly ever."""
    work: int = 0

    @property
    def charge(self) -> float:
        return self.work + 19 * max(0, self.work - self.sprint)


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


@contextmanager
def collector_paused() -> Iterator[None]:
    """For making millions of tuples and no garbage: scanning them takes a quarter of the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def check_choice(what: str, choice: object, choices: Iterable[str]) -> None:
    if choice not in (known := list(choices)):
        raise InputError(f"there is no {what} {choice!r}; choose from {', '.join(known)}")


def luby(unit: int) -> Iterator[int]:
    """Budgets for a search that restarts, within a log factor of the best (Luby et al. 1993).

    >>> from itertools import islice
    >>> list(islice(luby(1), 10))
    [1, 1, 2, 1, 1, 2, 4, 1, 1, 2]
    """
    run, size = 1, 1
    while True:
        yield size * unit
        run, size = (run + 1, 1) if run & -run == size else (run, 2 * size)
