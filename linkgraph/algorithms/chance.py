"""Tests of chance: how often samples that are drawn at random reach what was observed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from linkgraph.algorithms.budget import Budget
from linkgraph.graph import IndexedGraph, Ints

LEVEL = 0.05
FEWEST_TO_CONCLUDE = 19
# With these, a p-value is a round number. With 20, the least is below the level and not on it.
_COUNTS = (999, 499, 199, 99, 49, 20)
# Sums that are equal on paper differ in floating point.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Chance:
    """Where a test has several statistics, all but `permutations` are arrays."""

    observed: Any
    permutations: int
    hits: Any
    """How many samples reached what was observed."""
    mean: Any

    @property
    def p_value(self) -> Any:
        return (self.hits + 1) / (self.permutations + 1)

    @property
    def is_significant(self) -> Any:
        return self.p_value <= LEVEL

    def verdict(self, if_so: str, if_not: str) -> str:
        """The end of a sentence that has said what was compared."""
        figure = f"(p = {self.p_value:.2g})"
        if self.permutations < FEWEST_TO_CONCLUDE:
            return f"{figure}, but so few samples allow no conclusion."
        return f"{figure}, so {if_so if self.is_significant else if_not}."

    @property
    def how_many(self) -> str:
        """Such as "none of 99"."""
        return f"{f'{self.hits:,}' if self.hits else 'none'} of {self.permutations:,}"


def tested(observed: Any, samples: Iterable[Any]) -> Chance:
    """One-sided: a sample is a hit if it is at least as great.

    >>> tested(0.5, [0.1, 0.5, 0.3]).p_value
    0.5
    """
    count = hits = total = 0
    least = observed - _ROUNDING * (1 + abs(observed))
    for sample in samples:
        count += 1
        hits = hits + (sample >= least)
        total = total + sample
    return Chance(observed, count, hits, total / count)


def significance_record(chance: Chance | None) -> dict[str, Any]:
    """The keys that every test has in JSON."""
    return {"p_value": chance and chance.p_value, "permutations": chance and chance.permutations}


def sample_count(permutations: int | None, cost: float, affordable: float) -> int:
    """The user's number; or else the most for which the cost of all stays affordable."""
    fitting = (count for count in _COUNTS if count * cost <= affordable)
    return permutations or next(fitting, _COUNTS[-1])


def generator(seed: int, *purpose: int) -> np.random.Generator:
    return np.random.default_rng([seed % 2**64, *purpose])


def shuffled_within(kinds: Ints, rng: np.random.Generator) -> Ints:
    """A permutation that keeps each place among those of its kind. `kinds` is sorted."""
    if not len(kinds) or kinds[0] == kinds[-1]:
        return rng.permutation(len(kinds))
    runs = np.split(np.arange(len(kinds)), np.flatnonzero(np.diff(kinds)) + 1)
    return np.concatenate([rng.permutation(run) for run in runs])


def shuffles(modes: Ints, budget: Budget, cost: float, affordable: float) -> Iterator[Ints]:
    """The samples of a permutation test, for nodes that are `in_test_order`."""
    rng = generator(budget.seed)
    count = sample_count(budget.permutations, cost, affordable)
    return (shuffled_within(modes, rng) for _ in budget.clock.watch(range(count), every=8))


def in_test_order(graph: IndexedGraph) -> tuple[Ints, Ints]:
    """An order of the nodes that the input's does not show in, and the mode of each in it.

    A row of a two-mode graph may only change places with a row.
    """
    order = graph.name_order
    modes = np.zeros(len(graph), np.intp) if graph.sides is None else graph.sides.astype(np.intp)
    order = order[np.argsort(modes[order], kind="stable")]
    return order, modes[order]
