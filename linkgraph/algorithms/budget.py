"""How much time, and how many cores, an analysis may take."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import Any

from linkgraph.errors import InputError
from linkgraph.processes.clock import Clock, Progress

NO_TIME = "the time ran out"
"""Why a figure is missing."""


class _UsualLimits(float):
    def __repr__(self) -> str:
        return "<the usual limits>"


USUAL_LIMITS = _UsualLimits(math.inf)
"""The `timeout` of a caller who gives none: only what could run for hours is given up."""


def budget_timeout(timeout: float | None) -> float | None:
    """A caller's `timeout` as a `Budget` has it. A caller's None is no limit at all."""
    if timeout is USUAL_LIMITS:
        return None
    return math.inf if timeout is None else timeout


def _no_bar(_description: str) -> AbstractContextManager[None]:
    return nullcontext()


@dataclass(frozen=True, eq=False)
class Budget:
    timeout: float | None = None
    """None leaves each analysis its usual limit."""
    sample: int | None = None
    """From how many nodes routes are followed, if not from all."""
    seed: int = 0
    jobs: int | None = None
    progress_bar: Callable[[str], AbstractContextManager[Progress | None]] = _no_bar
    permutations: int | None = None
    """How many samples a test of chance draws, if that is not chosen for the graph."""
    results: dict[Any, Any] = field(default_factory=dict, repr=False)
    """What has been measured, so that a table and its picture cost one computation."""

    def __post_init__(self) -> None:
        for name, least in (("sample", 2), ("permutations", 1)):
            value = getattr(self, name)
            if value is not None and (not isinstance(value, Integral) or value < least):
                raise InputError(f"the {name} must be a whole number from {least}, not {value!r}")

    @cached_property
    def clock(self) -> Clock:
        """It starts with the first computation, and all share it."""
        return Clock(self.timeout)

    def samples(self, node_count: int) -> bool:
        return self.sample is not None and self.sample < node_count
