"""The flags that bound an analysis, and what a verb's output says of an estimate."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.cli.flags.common import Command, seed_option
from linkgraph.cli.output import progress_bar
from linkgraph.cli.process.deadline import deadline_option

time_limit_option = deadline_option("End the command after this long; inf never does.")
_sample_option = click.option(
    "--sample",
    type=click.IntRange(min=2),
    metavar="N",
    help="Estimate betweenness and closeness from the routes of N nodes.",
)


def budget_options(command: Command) -> Command:
    """Give the command its `budget`."""

    @functools.wraps(command)
    def run(timeout: float | None, sample: int | None, seed: int, **values: Any) -> None:
        jobs = click.get_current_context().params["jobs"]
        command(budget=Budget(timeout, sample, seed, jobs, progress_bar), **values)

    return _sample_option(seed_option(time_limit_option(run)))


def estimate_record(measures: Sequence[str], budget: Budget) -> dict[str, Any]:
    """The key that JSON gains if any measure is an estimate."""
    if not measures:
        return {}
    return {"estimate": {"measures": measures, "sample": budget.sample, "seed": budget.seed}}
