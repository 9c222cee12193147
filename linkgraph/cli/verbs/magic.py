"""The verb magic."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkgraph.cli.flags.common import (
    encoding_option,
    examples,
    graph_file_option,
    max_cells_option,
)
from linkgraph.cli.flags.paths import InputPath
from linkgraph.cli.flags.picture import page_options
from linkgraph.cli.output import PICTURE_SUFFIXES, Output, Result, output_options
from linkgraph.cli.output.searches import (
    Answers,
    Outcome,
    check_listing_flags,
    limit_option,
    number_lines,
    timeout_option,
)
from linkgraph.cli.output.typesetting import Typesetting
from linkgraph.pictures.page import Page
from linkgraph.text import counted, listed, shorten

if TYPE_CHECKING:
    from linkgraph.graph import Ints
    from linkgraph.processes.clock import Clock
    from linkgraph.puzzles.magic.rules import Rules, WrongSum

_MAX_FAULTS = 1_000
_EQUAL_SIDES = re.compile(r"(\d+) ?[xX×] ?\1")


class _Order(click.ParamType[int]):
    """``3``, or ``3x3``."""

    name = "integer"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        sides = _EQUAL_SIDES.fullmatch(str(value))
        try:
            return int(sides[1] if sides else value)
        except ValueError:
            remedy = "write its side, as in 3 or 3x3, or give a square after --check or --complete"
            self.fail(f"{shorten(value, 40)!r} is not an order; {remedy}", param, ctx)


@click.command(
    epilog=examples(
        "magic 5 -o square.svg",
        "magic --complete partial.csv",
        "magic --check square.xlsx --kind pandiagonal",
        'magic --check "10 3 8 / 5 7 9 / 6 11 4"',
        "magic 4 --count",
    )
)
@click.argument("order", metavar="[N]", type=_Order(), required=False)
@click.option(
    "--complete",
    "partial",
    type=InputPath(),
    metavar="FILE",
    help="Fill the blanks: 0, . or empty cells.",
)
@click.option(
    "--check",
    "whole",
    type=InputPath(),
    metavar="FILE",
    help="Name the lines of a square that fail.",
)
@click.option(
    "--kind",
    type=click.Choice(["normal", "associative", "pandiagonal"]),
    default="normal",
    show_default=True,
    help="Ask more: opposite cells sum alike, or the broken diagonals are magic too.",
)
@click.option("--all", "every", is_flag=True, help="List the squares of order N, or completions.")
@limit_option
@click.option("--count", "counting", is_flag=True, help="Count them instead.")
@timeout_option
@output_options(*PICTURE_SUFFIXES)
@page_options
@graph_file_option
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@encoding_option
@max_cells_option
def magic(
    order: int | None,
    partial: str | None,
    whole: str | None,
    kind: str,
    every: bool,
    limit: int | None,
    counting: bool,
    timeout: float,
    output: Output,
    page: Page,
    graph_file: str | None,
    sheet: str | None,
    encoding: str | None,
    max_cells: int,
) -> None:
    """Build a magic square of order N, or complete or check one.

    FILE is text, a spreadsheet, - for standard input, or the square itself in quotes. The exit
    code is 1 if there is no such square or the check fails, and 3 if the search gives up first.
    """
    from linkgraph.files import check_cells
    from linkgraph.puzzles.magic.rules import Rules
    from linkgraph.puzzles.magic.square_files import load_square

    check_listing_flags(every, counting, limit)
    if [order, partial, whole].count(None) != 2:
        raise click.UsageError("give one of an order N, --complete FILE and --check FILE")
    if whole is not None and (every or counting):
        raise click.UsageError("--check takes one square; use --complete with --all or --count")
    given = None
    if order is None:
        source = partial or whole or ""
        given = load_square(source, partial=whole is None, encoding=encoding, sheet=sheet)
        order = len(given)
    rules = Rules.for_checking(given, kind) if given is not None and whole else Rules(order, kind)
    task = _Task(rules, given, max_cells, page)
    check_cells(rules.size, max_cells, f"a square of order {order:,}")

    with ExitStack() as stack:
        if every:
            listing = Answers(task.squares, task.outcome, timeout, limit, output)
            result = task.listed(stack.enter_context(listing))
        elif counting:
            result = task.counted(timeout)
        else:
            result = task.solved(timeout) if whole is None else task.checked()
        if graph_file:
            task.write_graph(graph_file)
        output.emit(result)
    task.outcome.finish(output, drawn=task.square is not None)


@dataclass
class _Task:
    """One question about a square. `solved`, `checked`, `counted` and `listed` each answer it."""

    rules: Rules
    given: Ints | None
    max_cells: int
    page: Page
    square: Ints | None = None
    faults: list[WrongSum] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)

    def squares(self, clock: Clock) -> Iterator[list[list[int]]]:
        from linkgraph.puzzles.magic.completion import completions
        from linkgraph.puzzles.magic.construction import all_squares

        found: Iterable[Ints] = (
            all_squares(self.rules)
            if self.given is None
            else completions(self.rules, self.given, clock)
        )
        return (square.tolist() for square in found)

    def solved(self, timeout: float) -> Result:
        from linkgraph.puzzles.magic.completion import complete
        from linkgraph.puzzles.magic.construction import construct

        def solve(clock: Clock) -> Ints:
            if self.given is None:
                return construct(self.rules, self.max_cells)
            return complete(self.rules, self.given, clock)

        self.square = self.outcome.seek(solve, timeout)
        return self._single()

    def checked(self) -> Result:
        assert self.given is not None
        self.square = self.given
        self.faults = list(islice(self.rules.faults(self.given), _MAX_FAULTS))
        if self.faults:
            names = listed([fault.line.name for fault in self.faults])
            self.outcome = Outcome("none", f"the sum is wrong in {names}")
        faults = [str(fault) for fault in self.faults]
        return self._single(
            faults=faults, sum=self.rules.magic_sum, normal=self.rules.own_sum is None
        )

    def counted(self, timeout: float) -> Result:
        self.outcome.count_answers(lambda clock: sum(1 for _ in self.squares(clock)), timeout)
        return Result(
            text=lambda: [self._last_line(self.outcome.count)],
            json=lambda: self.outcome.record(square=None),
            csv=self.outcome.count_rows,
        )

    def listed(self, listing: Answers[list[list[int]]]) -> Result:
        import numpy as np

        def text() -> Iterator[str]:
            for square in listing:
                yield from (*number_lines(np.array(square)), "")
            yield self._last_line(listing.length)

        self.square = None if listing.first is None else np.array(listing.first)
        return Result(
            text=text,
            json=lambda: listing.record("squares", listing, square=listing.first),
            csv=lambda: ([number for row in square for number in row] for square in listing),
            typesetting=Typesetting(has_header=False),
            save=self._draw,
        )

    def write_graph(self, path: str | Path) -> None:
        from linkgraph.formats import write_graph

        write_graph(self.rules.graph(self.square), path, max_cells=self.max_cells)

    def _single(self, **more: object) -> Result:
        from linkgraph.puzzles.magic.rules import abnormality

        square = self.square

        def rows() -> Iterator[list[int]]:
            return (row.tolist() for row in (() if square is None else square))

        def text() -> Iterator[str]:
            yield from () if square is None else number_lines(square)
            yield from (f"{str(fault).capitalize()}." for fault in self.faults)
            yield self._last_line()
            if square is not None and self.rules.own_sum is not None and not self.faults:
                yield f"It is not a normal one: {abnormality(square)}."

        return Result(
            text=text,
            json=lambda: self.outcome.record(square=None if square is None else rows(), **more),
            csv=rows,
            typesetting=Typesetting(has_header=False),
            save=self._draw,
        )

    def _last_line(self, count: int | None = None) -> str:
        rules = self.rules
        article = "an" if rules.kind == "associative" else "a"
        if self.faults:
            return f"This is not {article} {rules}."
        if count is None:
            found = f"{article.title()} {rules}, with the sum {rules.magic_sum}."
        elif self.outcome.count is None:
            found = f"The first {counted(count, 'square')}."
        elif self.given is None:
            plural = str(rules).replace("square", "squares")
            found = f"{counted(count, str(rules), plural)}, up to rotation and reflection."
        else:
            found = f"{counted(count, 'completion')}."
        return self.outcome.last_line("square" if self.given is None else "completion", found)

    def _draw(self, path: Path) -> None:
        if self.square is None:
            return
        if path.suffix.lower() == ".dot":
            self.write_graph(path)
        else:
            from linkgraph.pictures.plots.magic_square import draw_square

            given = None if self.given is self.square else self.given
            draw_square(self.rules, self.square, path, self.page, given=given, faults=self.faults)
