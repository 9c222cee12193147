"""Ending the command on time when its work looks at no clock.

A forked process keeps the time, because a native call may hold the interpreter's lock and so stop
every thread. It acts in two steps after the deadline:

1. An alarm raises `Overdue` wherever Python code is running, which tidies up as Ctrl-C does.
2. If the command still runs, the watchdog cleans up for it and ends it.

It does not count the time that the command waits for the reader of its output, such as a pager:
that would cut an answer short which was ready in good time.
"""

import os
import select
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

from linkgraph.algorithms.clock import Clock
from linkgraph.errors import TimeLimitError

# In seconds after the deadline. Work that saw its clock has until the alarm to give what it knows.
_ALARM, _END = 0.35, 0.6
_SECONDS_TO_CLEAN_UP = 0.1
_SECONDS_BETWEEN_LOOKS = 0.02
_STANDARD_OUTPUT = 1


class Overdue(BaseException):
    """The alarm. It is no `Exception`, which a reader might take for a fault of its file."""


class Watchdog:
    """`cleanup` is called in the watchdog's process, so it sees this one as it is now."""

    def __init__(self, clock: Clock, cleanup: Callable[[], None]) -> None:
        self._clock = clock
        self._has_rung = False
        self._waited_for_the_reader = 0.0
        self._command = os.getpid()
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        _exit_with_3_on_sigquit()
        # Nothing is written to the pipe. It closes when the command ends, however that ends.
        self._lifeline, held_by_the_command = os.pipe()
        # The watchdog keeps this mask, so it never runs one of the command's handlers.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            self._pid = os.fork()
            if self._pid == 0:
                os.close(held_by_the_command)
                self._keep_watch(cleanup)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def run(self, work: Callable[[], None]) -> None:
        """Raises `TimeLimitError` if the alarm cuts the work short."""
        try:
            try:
                signal.signal(signal.SIGALRM, self._ring)
                work()
            finally:
                signal.signal(signal.SIGALRM, signal.SIG_IGN)
        except (Overdue, Exception):
            # A native module that is cut short as it loads raises an error of its own.
            if self._has_rung:
                raise TimeLimitError(self._clock.verdict) from None
            raise

    def dismiss(self) -> None:
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)

    def _ring(self, _number: int, _frame: FrameType | None) -> None:
        self._has_rung = True
        raise Overdue(self._clock.verdict)

    def _keep_watch(self, cleanup: Callable[[], None]) -> None:
        """All that the watchdog's process does."""
        try:
            if self._is_overdue_by(_ALARM):
                os.kill(self._command, signal.SIGALRM)
            if self._is_overdue_by(_END):
                _call_briefly(cleanup)
                os.kill(self._command, signal.SIGQUIT)
        finally:
            os._exit(0)

    def _is_overdue_by(self, seconds: float) -> bool:
        """Wait until so long after the deadline. False as soon as the command has ended."""
        while self._clock.seconds_left + self._waited_for_the_reader + seconds > 0:
            last_look = time.monotonic()
            closed, _, _ = select.select([self._lifeline], [], [], _SECONDS_BETWEEN_LOOKS)
            if closed:
                return False
            if _is_output_held_up():
                self._waited_for_the_reader += time.monotonic() - last_look
        return os.getppid() == self._command


def _is_output_held_up() -> bool:
    """Whether standard output is a pipe that is full, or a terminal that is paused."""
    _, writable, _ = select.select([], [_STANDARD_OUTPUT], [], 0)
    return not writable


def _exit_with_3_on_sigquit() -> None:
    """A handler written in Python would wait for the interpreter's lock, so C's `_exit` is it.

    A handler is given its signal's number, and that of SIGQUIT is 3: the code for "out of time".
    """
    import ctypes

    libc = ctypes.CDLL(None)
    libc.signal(int(signal.SIGQUIT), libc["_exit"])


def _call_briefly(function: Callable[[], None]) -> None:
    """A stream that is closed, or a pipe that nobody reads, must not hold the watchdog up."""

    def call() -> None:
        with suppress(OSError, ValueError):
            function()

    thread = threading.Thread(target=call, daemon=True)
    thread.start()
    thread.join(_SECONDS_TO_CLEAN_UP)
