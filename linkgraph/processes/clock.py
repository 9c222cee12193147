"""Time limits. Work looks at a `Clock` now and then, and what cannot do so is waited for."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import Context, ContextVar, copy_context
from numbers import Real
from time import monotonic
from typing import TypeAlias, TypeVar

from linkgraph.errors import InputError, TimeLimitError
from linkgraph.messages import option

T = TypeVar("T")
Progress: TypeAlias = Callable[[float, float | None], None]

SECONDS_BETWEEN_CHECKS = 0.05
_SECONDS_TO_TIDY_UP = 0.2
_A_MOMENT = 0.1
_WAITED_FOR = "linkgraph: work that is waited for"

_SHARED: ContextVar[tuple[Clock, ...]] = ContextVar("shared clocks", default=())
"""The limits that hold for all the work in hand, from the outermost in."""


class Clock:
    """A time limit. `progress` is told the seconds used and allowed whenever it is checked.

    `flag` is the one that sets it, if not ``--timeout``. `started` is a time by `time.monotonic`.
    """

    def __init__(
        self,
        timeout: float | None = None,
        progress: Progress | None = None,
        *,
        flag: str = "",
        started: float | None = None,
    ) -> None:
        if timeout is not None and not (isinstance(timeout, Real) and timeout > 0):
            raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
        self._timeout = None if timeout == math.inf else timeout
        self.progress = progress
        self._flag = flag
        self._started = monotonic() if started is None else started
        self._end = self._started + (timeout or math.inf)
        self._is_given_up = False

    @property
    def seconds_left(self) -> float:
        return self._end - monotonic()

    @property
    def verdict(self) -> str:
        """What the user is told once the time is up."""
        advice = option("timeout", flag=self._flag)
        return f"the time limit of {self._timeout:g} s ran out; raise it with {advice}"

    def extend(self, seconds: float) -> None:
        self._end += seconds

    def check(self) -> None:
        """Raise `TimeLimitError` if this limit has passed, or any that is shared."""
        now = monotonic()
        for clock in (*_SHARED.get(), self):
            if now > clock._end:
                raise TimeLimitError(clock.verdict)
            if clock._is_given_up:
                raise KeyboardInterrupt  # As in the thread that waited. There is nobody to answer.
        if self.progress is not None:
            self.progress(now - self._started, self._timeout)

    @contextmanager
    def shared(self) -> Iterator[None]:
        """Within the block, every clock runs out when this one does."""
        token = _SHARED.set((*_SHARED.get(), self))
        try:
            yield
        finally:
            _SHARED.reset(token)

    def watch(self, items: Iterable[T], every: int = 256) -> Iterator[T]:
        """Pass the items through, checking the time before one in `every`."""
        for number, item in enumerate(items):
            if number % every == 0:
                self.check()
            yield item

    def wait_until_done(self, future: Future[T]) -> None:
        while not wait([future], timeout=SECONDS_BETWEEN_CHECKS).done:
            self.check()

    def wait_for(self, work: Callable[[], T], stop: Callable[[], None] | None = None) -> T:
        """Do work that may not look at a clock for long, such as a native library's.

        It runs in a thread. Past the limit, or on Ctrl-C, `stop` is called and the thread is left
        to end by itself, at its next look at any clock.
        """
        leash = Clock()
        outcome: Future[T] = Future()
        try:
            self.check()
            with self.shared(), leash.shared():
                _start_in_a_thread(work, outcome)
            self.wait_until_done(outcome)
        except BaseException as error:
            leash._is_given_up = True
            if stop is not None:
                stop()
            if outcome.running():
                wait([outcome], timeout=_SECONDS_TO_TIDY_UP)
            if isinstance(error, TimeLimitError) and _has_run_out(outcome):
                outcome.result()  # The work's own message may offer a remedy.
            raise
        return outcome.result()


def within(timeout: float | None, work: Callable[[], T], flag: str = "") -> T:
    """Hold all the phases of `work` to one limit, whether or not they look at a clock."""
    clock = Clock(timeout, flag=flag)
    if clock.seconds_left == math.inf:
        return work()
    return clock.wait_for(work)


def within_shared_clocks(work: Callable[[], T]) -> T:
    """For a phase that looks at no clock, and without which there is still an answer to give.

    It gets a moment even if the time is up.
    """
    left = min((clock.seconds_left for clock in _SHARED.get()), default=math.inf)
    return Context().run(within, max(left, 0) + _A_MOMENT, work)


def has_deadline() -> bool:
    return bool(_SHARED.get())


def check_shared_clocks() -> None:
    """Before a step that must not be taken once the time is up, such as writing a file."""
    Clock().check()


def is_waited_for() -> bool:
    """Whether another thread does nothing but wait for this one."""
    return threading.current_thread().name == _WAITED_FOR


def is_work_abandoned() -> bool:
    """Whether something that `Clock.wait_for` gave up is still running."""
    return any(thread.name == _WAITED_FOR for thread in threading.enumerate())


def _start_in_a_thread(work: Callable[[], T], outcome: Future[T]) -> None:
    """An executor would not do, as Python waits for its threads at exit."""

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    outcome.set_running_or_notify_cancel()
    threading.Thread(target=copy_context().run, args=[run], name=_WAITED_FOR, daemon=True).start()


def _has_run_out(outcome: Future[T]) -> bool:
    return outcome.done() and isinstance(outcome.exception(), TimeLimitError)
