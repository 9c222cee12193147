"""The exact diameter, from as few waves as bounds allow (after Takes and Kosters, 2011).

A *candidate* is a node that may still be one end of a pair further apart than the longest route
seen so far. A wave from any node rules out the candidates so near to it that the way through
it reaches every other candidate within that length.
"""

from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from linkgraph.algorithms.wave import spread
from linkgraph.errors import TimeLimitError
from linkgraph.graph import Ints
from linkgraph.processes.clock import Clock

_SINGLE_WAVES = 16
_WAVES_IN_A_WORD = 64
# Waves that share a word cost a pass over the edges for each step, so they pay only while few.
_SHORT = 48


def diameter_bounds(connected: csr_array, clock: Clock) -> tuple[int, int]:
    """Bounds on the diameter of a connected undirected graph: equal, unless time ran out."""
    size = connected.shape[0]
    if (np.diff(connected.indptr) == 2).all():
        return size // 2, size // 2  # In a cycle no node rules out another.
    bounds = _Bounds(connected, clock)
    try:
        bounds.settle()
    except TimeLimitError:
        return bounds.longest, int(bounds.at_most[bounds.is_candidate].max(initial=bounds.longest))
    return bounds.longest, bounds.longest


class _Bounds:
    def __init__(self, adjacency: csr_array, clock: Clock) -> None:
        size = adjacency.shape[0]
        self.adjacency = adjacency
        self._clock = clock
        self.longest = 0
        self.is_candidate = np.ones(size, bool)
        # Bounds on the steps from each node to its farthest candidate.
        self.at_least = np.zeros(size, np.int32)
        self.at_most = np.full(size, size - 1, np.int32)
        self._is_spent = np.zeros(size, bool)
        degrees = np.diff(adjacency.indptr)
        self._tie_break = degrees / (degrees.max() + 1)

    def settle(self) -> None:
        """The first wave is sent however late it is, as there are no bounds without it."""
        half = _WAVES_IN_A_WORD // 2
        for turn in count():
            if turn < _SINGLE_WAVES or self.longest > _SHORT:
                starts = self.outermost(1) if turn % 2 else self.innermost(1)
                self.send_wave(int(starts[0]))
            else:
                self.send_waves(np.union1d(self.outermost(half), self.innermost(half)))
            if self.is_candidate.sum() < 2:
                return
            self._clock.check()

    def outermost(self, most: int) -> Ints:
        """The candidates that may be farthest from the rest."""
        scores = self.at_most - self._tie_break
        return _highest(np.where(self.is_candidate, scores, -np.inf), most)

    def innermost(self, most: int) -> Ints:
        """The nodes that may be nearest to all candidates, and have sent no wave."""
        scores = self._tie_break - self.at_least
        return _highest(np.where(self._is_spent, -np.inf, scores), most)

    def send_wave(self, start: int) -> None:
        steps = spread(self.adjacency, start).steps
        self.longest = max(self.longest, int(steps.max()))
        farthest = steps[self.is_candidate].max()
        np.maximum(self.at_least, np.maximum(steps, farthest - steps), out=self.at_least)
        np.minimum(self.at_most, steps + farthest, out=self.at_most)
        self.is_candidate &= self.at_most > self.longest
        self._is_spent[start] = True

    def send_waves(self, starts: Ints) -> None:
        """Up to 64 waves at once, each in one bit of a word."""
        bits = np.uint64(1) << np.arange(len(starts), dtype=np.uint64)
        everyone = np.bitwise_or.reduce(bits)
        reached = np.zeros(len(self.is_candidate), np.uint64)
        reached[starts] = bits
        within: list[NDArray[np.uint64]] = [reached]
        while (reached != everyone).any():
            self._clock.check()
            neighbours = reached[self.adjacency.indices]
            reached = reached | np.bitwise_or.reduceat(neighbours, self.adjacency.indptr[:-1])
            within.append(reached)
        self.longest = max(self.longest, len(within) - 1)
        # The waves that reach every candidate within so many steps.
        complete = [np.bitwise_and.reduce(words[self.is_candidate]) for words in within]
        for steps, words in enumerate(within):
            steps_left = min(self.longest - steps, len(within) - 1)
            ruling_out = words & complete[steps_left]
            self.is_candidate &= ruling_out == 0
        self._is_spent[starts] = True


def _highest(values: NDArray[np.float64], most: int) -> Ints:
    if most == 1:
        return np.array([values.argmax()])
    return np.argpartition(-values, min(most, len(values)) - 1)[:most]
