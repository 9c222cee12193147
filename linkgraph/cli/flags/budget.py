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
permutations_option = click.option(
    "--permutations",
    type=click.IntRange(1, 10**7),
    metavar="N",
    help="How many random samples a test of chance draws.  [default: chosen for the graph]",
)


def _with_budget(command: Command) -> Command:
    @functools.wraps(command)
    def run(timeout: float | None, seed: int, **values: Any) -> None:
        sample, permutations = values.pop("sample", None), values.pop("permutations", None)
        jobs = click.get_current_context().params["jobs"]
        command(budget=Budget(timeout, sample, seed, jobs, progress_bar, permutations), **values)

    return seed_option(time_limit_option(run))


def budget_options(command: Command) -> Command:
    """Give the command its `budget`, for measures."""
    return _sample_option(_with_budget(command))


def chance_options(command: Command) -> Command:
    """Give the command its `budget`, for a test of chance."""
    return permutations_option(_with_budget(command))


def estimate_record(measures: Sequence[str], budget: Budget) -> dict[str, Any]:
    """The key that JSON gains if any measure is an estimate."""
    if not measures:
        return {}
    return {"estimate": {"measures": measures, "sample": budget.sample, "seed": budget.seed}}
