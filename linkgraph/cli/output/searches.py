"""What the verbs that search share: their flags, and the three ways in which a search can end."""

from __future__ import annotations

import io
import pickle
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, TYPE_CHECKING, Generic, TypeVar

import click

from linkgraph.algorithms.search import TIMEOUT, Impossible, OutOfReach
from linkgraph.cli.exit_codes import ANSWER_IS_NO, OUT_OF_TIME
from linkgraph.cli.flags.common import Decorator
from linkgraph.cli.output import TABLE_SUFFIXES, Output, progress_bar
from linkgraph.cli.process.deadline import deadline_option, withdraw_fallback
from linkgraph.errors import TimeLimitError
from linkgraph.messages import log
from linkgraph.processes.clock import Clock, check_shared_clocks

if TYPE_CHECKING:
    from linkgraph.graph import Ints


T = TypeVar("T")

_SECONDS_FOR_A_LATE_REPLAY = 0.1

_NO_ANSWER: dict[str | None, dict[str, object]] = {
    "hamilton": {"routes": []},
    "knight": {"route": None, "backtracks": None},
    "magic": {"square": None},
}
"""For each verb, the keys that hold its answer in JSON."""


def _unknown_in_json(context: click.Context, reason: str) -> str:
    """A program gets its record even if the time is up before the search, or in the midst of it."""
    from linkgraph.files import write_json

    if context.params["format"] != "json":
        return ""
    answer, text = _NO_ANSWER[context.command.name], io.StringIO()
    write_json(text, {"status": "unknown", **answer, "count": None, "reason": reason})
    return text.getvalue()


timeout_option = deadline_option(
    f"End the command after this long; inf never does.  [default: {TIMEOUT:g}, for the search]",
    default=TIMEOUT,
    fallback=_unknown_in_json,
)
limit_option = click.option(
    "--limit", type=click.IntRange(1, sys.maxsize), metavar="N", help="List no more than N."
)


def method_option(methods: list[str], *, help: str) -> Decorator:
    choices = click.Choice(["auto", *methods])
    return click.option("--method", type=choices, default="auto", show_default=True, help=help)


def check_listing_flags(every: bool, counting: bool, limit: int | None) -> None:
    if every and counting:
        raise click.UsageError("give either --all or --count")
    if limit and not every:
        raise click.UsageError("--limit shortens a list; add --all")


def allow_long_numbers() -> None:
    """An exact count may have more digits than Python prints by default."""
    sys.set_int_max_str_digits(0)


@dataclass
class Outcome:
    status: str = "found"
    reason: str | None = None
    count: int | None = None

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Turn a proof that there is no answer, or a search that gives up, into the status."""
        try:
            yield
        except Impossible as proof:
            self.status = "none"
            self.reason = str(proof)
        except (TimeLimitError, OutOfReach) as error:
            self.give_up(error)

    def give_up(self, error: BaseException) -> None:
        self.status = "unknown"
        self.reason = str(error)

    def seek(self, solve: Callable[[Clock], T], timeout: float) -> T | None:
        with progress_bar("Searching") as progress, self.recording():
            return solve(Clock(timeout, progress))
        return None

    def count_answers(self, solve: Callable[[Clock], int], timeout: float) -> None:
        allow_long_numbers()
        count = self.seek(solve, timeout)
        self.count = 0 if self.status == "none" else count

    def record(self, **answer: object) -> dict[str, object]:
        withdraw_fallback()
        return {"status": self.status, **answer, "count": self.count, "reason": self.reason}

    def count_rows(self) -> list[tuple[object, ...]]:
        return [("status", "count", "reason"), (self.status, self.count, self.reason)]

    def last_line(self, noun: str, found: str) -> str:
        """Of the text form. `found` is the line for a search that has its answer."""
        if self.status == "found":
            return found
        if self.status == "none":
            return f"No {noun}: {self.reason}."
        return f"Gave up: {self.reason}."

    def finish(self, output: Output, *, drawn: bool) -> None:
        """Say what the output had no place for, and exit with the code of the status."""
        wants_a_picture = output.path and output.path.suffix.lower() not in TABLE_SUFFIXES
        if wants_a_picture and not drawn:
            log.warning("there is nothing to draw, so %s was not written", output.path)
        if self.status != "found":
            if output.format in ("csv", "markdown", "latex"):
                log.info("%s", self.reason)
            sys.exit(ANSWER_IS_NO if self.status == "none" else OUT_OF_TIME)


class Answers(ExitStack, Generic[T]):
    """A search whose answers are printed as they come. The outcome is known after the last."""

    def __init__(
        self,
        search: Callable[[Clock], Iterable[T]],
        outcome: Outcome,
        timeout: float,
        limit: int | None,
        output: Output,
    ) -> None:
        from tempfile import TemporaryFile

        super().__init__()
        self._outcome = outcome
        self.length = 0
        # Output to a file too means two passes, and the answers may be too many for memory.
        self._spool = self.enter_context(TemporaryFile()) if output.path else None  # noqa: SIM115
        self._fresh = self._run(search, timeout, limit)
        self.callback(self._fresh.close)
        self._head = list(islice(self._fresh, 1))

    @property
    def first(self) -> T | None:
        return self._head[0] if self._head else None

    def __iter__(self) -> Iterator[T]:
        if self._spool is None:
            return chain(self._head, self._fresh)
        return self._replayed(self._spool)

    def record(self, key: str, answers: Iterable[object], **more: object) -> Mapping[str, object]:
        """The JSON form. It ends in the outcome, which is filled in while `answers` is written."""

        def streamed() -> Iterator[object]:
            yield from answers
            record.update(self._outcome.record())

        record = {key: streamed(), **self._outcome.record(**more)}
        return record

    def _replayed(self, spool: IO[bytes]) -> Iterator[T]:
        """Past the deadline it ends of itself, or it would be cut in mid-line."""
        spool.seek(0)
        grace = Clock(_SECONDS_FOR_A_LATE_REPLAY)
        try:
            for _ in range(self.length):
                if grace.seconds_left < 0:
                    check_shared_clocks()
                yield pickle.load(spool)
        except TimeLimitError as error:
            log.warning("there was no time to print all %s; the file has them", f"{self.length:,}")
            self._outcome.give_up(error)
            return
        yield from self._fresh

    def _run(
        self, search: Callable[[Clock], Iterable[T]], timeout: float, limit: int | None
    ) -> Generator[T, None, None]:
        with ExitStack() as bar, self._outcome.recording():
            clock = Clock(timeout, bar.enter_context(progress_bar("Searching")))
            for answer in islice(search(clock), limit):
                if not self.length and sys.stdout.isatty():
                    clock.progress = None
                    bar.close()
                self.length += 1
                if self._spool is not None:
                    pickle.dump(answer, self._spool)
                yield answer
                sys.stdout.flush()  # The search for the next may be given up.
        is_complete = self._outcome.status != "unknown" and self.length != limit
        if is_complete:
            self._outcome.count = self.length


def number_lines(numbers: Ints) -> Iterator[str]:
    """The rows of a board or a square, in columns of one width."""
    width = max(len(str(numbers.min())), len(str(numbers.max())))
    template = " ".join([f"%{width}d"] * numbers.shape[1])
    return (template % tuple(row.tolist()) for row in numbers)
