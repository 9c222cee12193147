"""A ``--timeout`` that the user gives: one deadline for the whole command, from start to exit.

Every clock shares it, so work that looks at one stops in time to give what it knows. The
`watchdog` stops the rest. A limit that is only a verb's default bounds its own phase alone.
"""

import functools
import math
import mmap
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

import click

from linkgraph.algorithms.clock import Clock
from linkgraph.cli.flags.common import Command, Decorator, is_given
from linkgraph.cli.flags.paths import OutputPath
from linkgraph.cli.output import OUT_OF_TIME
from linkgraph.cli.process.streams import tell
from linkgraph.cli.process.watchdog import Watchdog
from linkgraph.errors import TimeLimitError
from linkgraph.text import printable

Fallback: TypeAlias = Callable[[click.Context, str], str]
"""From a verb and a reason, what standard output gets if the verb is cut short before it prints."""

_CLEANUP = "linkgraph.cleanup"
_SHOW_THE_CURSOR = "\x1b[?25h"
# Python has been busy since it started, so its processor time says when that was.
_PROCESS_STARTED = time.monotonic() - time.process_time()


def deadline_option(
    help: str, *, default: float | None = None, fallback: Fallback | None = None
) -> Decorator:
    """``--timeout``, which the command also gets as `timeout`."""
    option = click.option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        default=default,
        help=help,
    )

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**values: Any) -> None:
            work = functools.partial(command, **values)
            if is_given("timeout") and values["timeout"] != math.inf:
                _run_within(values["timeout"], work, fallback)
            else:
                work()

        return option(run)

    return decorate


def withdraw_fallback() -> None:
    """The verb is about to print its own answer."""
    cleanup = click.get_current_context().meta.get(_CLEANUP)
    if cleanup is not None:
        cleanup.withdraw_fallback()


class _Cleanup:
    """What is left to do for a verb that is cut short, by this process or by the watchdog's."""

    def __init__(self, context: click.Context, reason: str, fallback: Fallback | None) -> None:
        self._fallback = "" if fallback is None else fallback(context, reason)
        self._is_withdrawn = mmap.mmap(-1, 1)  # One byte, which a forked process shares.
        self._folders = set(_output_folders(context))
        self._drafts = f".linkgraph-{os.getpid()}-*.part"

    def withdraw_fallback(self) -> None:
        self._is_withdrawn[0] = True

    def print_fallback(self) -> None:
        if self._fallback and not self._is_withdrawn[0]:
            self.withdraw_fallback()
            click.echo(self._fallback, nl=False)

    def run(self, reason: str) -> None:
        for folder in self._folders:
            for draft in folder.glob(self._drafts):
                draft.unlink(missing_ok=True)
        self.print_fallback()
        if sys.stderr.isatty():
            sys.stderr.write(_SHOW_THE_CURSOR)  # A progress bar hides it.
        tell(f"error: {printable(reason)}\n")


def _output_folders(context: click.Context) -> Iterator[Path]:
    for parameter in context.command.params:
        path = context.params.get(str(parameter.name))
        if path is not None and isinstance(parameter.type, OutputPath):
            yield Path(os.path.realpath(path)).parent


def _run_within(timeout: float, work: Callable[[], None], fallback: Fallback | None) -> None:
    context = click.get_current_context()
    # A test that invokes a verb lends it a process, which is not ours to end.
    owns_the_process = context.find_root().info_name == "linkgraph"
    clock = Clock(timeout, started=_PROCESS_STARTED if owns_the_process else None)
    cleanup = _Cleanup(context, clock.verdict, fallback)
    context.meta[_CLEANUP] = cleanup
    with clock.shared():
        if owns_the_process and sys.platform != "win32":
            _run_watched(work, clock, cleanup)
            return
        try:
            work()
        except TimeLimitError:
            cleanup.print_fallback()
            raise


def _run_watched(work: Callable[[], None], clock: Clock, cleanup: _Cleanup) -> None:
    watchdog = Watchdog(clock, functools.partial(cleanup.run, clock.verdict))
    try:
        watchdog.run(work)
    except TimeLimitError as error:
        sys.stdout.flush()
        cleanup.run(str(error))
        _exit_out_of_time(watchdog)
    except SystemExit as ending:
        if ending.code == OUT_OF_TIME:
            sys.stdout.flush()
            _exit_out_of_time(watchdog)
        raise
    finally:
        watchdog.dismiss()


def _exit_out_of_time(watchdog: Watchdog) -> NoReturn:
    """An orderly exit would free each object, which can take seconds."""
    watchdog.dismiss()
    os._exit(OUT_OF_TIME)
