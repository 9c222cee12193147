"""Adding up what each batch of sources gives, on all cores and within the time allowed."""

import math
import time
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from linkgraph.advice import either, option
from linkgraph.algorithms.budget import Budget
from linkgraph.errors import TimeLimitError
from linkgraph.indexed import Floats, Ints
from linkgraph.notes import log
from linkgraph.processes.pipeline import run_tasks
from linkgraph.processes.pool import (
    core_count,
)

Work: TypeAlias = Callable[[Ints], Floats]

# In sources times edges. Less is done before the workers would have started.
_WORTH_SHARING = 30_000_000
# In seconds.
_BEFORE_A_FORECAST = 3
_WORTH_A_NOTE = 60
_USUAL_PATIENCE = 600
_FOR_A_SAMPLE = 20


def summed(
    work: Work, sources: Ints, size: int, edges: csr_array, name: str, budget: Budget
) -> Floats:
    """The sum is taken in one order, so the number of workers does not show in it."""
    batches = [sources[start : start + size] for start in range(0, len(sources), size)]
    is_large = len(sources) * (edges.nnz + edges.shape[0]) > _WORTH_SHARING
    jobs = min(budget.jobs or core_count(), len(batches)) if is_large else 1
    forecast = _Forecast(name, len(sources), budget)
    total = np.zeros(1)
    done = 0
    with (
        run_tasks(work, batches, jobs, budget.clock) as results,
        budget.progress_bar(name.capitalize()) as progress,
    ):
        try:
            for batch, result in zip(batches, results, strict=True):
                total = total + result
                done = done + len(batch)
                if progress:
                    progress(done, len(sources))
                is_warmed_up = done >= 2 * jobs * size
                if is_warmed_up:
                    forecast.check(done)
        except TimeLimitError as error:
            raise TimeLimitError(f"{error}, or {forecast.offer(done)}") from None
    return total


class _Forecast:
    """Says early that a sweep will be long, and gives it up if it cannot end in time."""

    def __init__(self, name: str, count: int, budget: Budget) -> None:
        self._name = name
        self._count = count
        self._budget = budget
        self._started = time.monotonic()
        self._is_told = False

    def check(self, done: int) -> None:
        used = time.monotonic() - self._started
        if used < _BEFORE_A_FORECAST or self._is_told:
            return
        self._is_told = True
        needed = used * self._count / done
        limit = self._budget.timeout
        forecast = f"{self._name} would take about {_duration(needed)}"
        # A forecast is rough, so a limit that the user gave gets the benefit of the doubt.
        patience = _USUAL_PATIENCE if limit is None else 2 * limit
        if needed > patience:
            raise TimeLimitError(
                f"{forecast}; wait for it with {either('--timeout inf', 'timeout=math.inf')}"
            )
        if needed > _WORTH_A_NOTE:
            log.info("%s; to be quicker, %s", forecast, self.offer(done))

    def offer(self, done: int) -> str:
        seconds = min(_FOR_A_SAMPLE, (self._budget.timeout or math.inf) / 2)
        used = time.monotonic() - self._started
        size = min(done * seconds / used, self._count / 2)
        round_size = int(float(f"{size:.1g}"))
        return f"estimate {self._name} with {option('sample', max(round_size, 2))}"


def _duration(seconds: float) -> str:
    """
    >>> _duration(40), _duration(1000), _duration(90_000)
    ('40 s', '17 min', '25 h')
    """
    minutes = seconds / 60
    hours = minutes / 60
    if hours >= 2:
        return f"{hours:,.0f} h"
    if minutes >= 2:
        return f"{minutes:.0f} min"
    return f"{seconds:.0f} s"
