"""A ``--timeout`` that the user gives: one deadline for the whole command, from start to exit.

The command keeps it as the library does. Every clock shares it, so work that looks at one stops in
time to give what it knows, and the verb runs in a thread that is waited for only so long.
A limit that is only a verb's default bounds its own phase alone.
"""

import functools
import math
import select
import sys
import time
from collections.abc import Callable
from typing import Any, TypeAlias

import click

from linkgraph.cli.flags.common import Command, Decorator, is_given
from linkgraph.errors import TimeLimitError
from linkgraph.processes.clock import Clock

Fallback: TypeAlias = Callable[[click.Context, str], str]
"""From a verb and a reason, what standard output gets if the verb is cut short before it prints."""

_HAS_PRINTED = "linkgraph.has_printed"
_SECONDS_TO_GIVE_AN_ANSWER = 0.45
_SECONDS_OF_A_TURN = 1e-4
_STANDARD_OUTPUT = 1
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
    click.get_current_context().meta[_HAS_PRINTED] = True


def _run_within(timeout: float, work: Callable[[], None], fallback: Fallback | None) -> None:
    context = click.get_current_context()
    started = None
    if context.find_root().info_name == "linkgraph":  # A test only lends its process.
        started = _PROCESS_STARTED
        # Or a verb that writes a line every moment could keep the waiting thread from its turn.
        sys.setswitchinterval(_SECONDS_OF_A_TURN)
    deadline = Clock(timeout, started=started)

    def in_the_thread() -> None:
        with context.scope(cleanup=False), deadline.shared():
            work()

    def wait_for_the_reader(*_: object) -> None:
        """An answer that was ready in good time is not cut short for the sake of a pager."""
        if sys.platform != "win32" and not select.select([], [_STANDARD_OUTPUT], [], 0)[1]:
            asked = time.monotonic()
            select.select([], [_STANDARD_OUTPUT], [])
            patience.extend(time.monotonic() - asked)

    patience = Clock(timeout, wait_for_the_reader, started=started)
    patience.extend(_SECONDS_TO_GIVE_AN_ANSWER)
    try:
        patience.wait_for(in_the_thread)
    except TimeLimitError as error:
        if fallback is not None and _HAS_PRINTED not in context.meta:
            click.echo(fallback(context, str(error)), nl=False)
        raise
