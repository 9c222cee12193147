"""Two inexact searches for a completion, neither of which can prove that there is none.

Beam search is quick where backtracking would wander for long, and tabu search where completions
are plentiful.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from linkgraph.algorithms.search import Search
from linkgraph.graph import Floats, Ints, Mask
from linkgraph.puzzles.magic.rules import Filling, Puzzle

_FIRST_WIDTH = 100
_MAX_CELLS = 10_000_000
"""In the largest array: the beam's width by the numbers by the lines."""


def beam_search(puzzle: Puzzle) -> Search[Filling]:
    """Fill one blank at a time in thousands of squares at once, keeping the likeliest."""
    random = np.random.default_rng(0)
    width = _FIRST_WIDTH
    widest = max(1, _MAX_CELLS // (len(puzzle.numbers) * len(puzzle.lines)))
    while True:
        filling = yield from _sweep(puzzle, min(width, widest), random)
        if filling:
            yield filling
        width = min(2 * width, widest)


@dataclass(frozen=True)
class _Beam:
    """A row for each partly filled square."""

    unused: Mask
    """By number. The first and the last column stand for all numbers out of range."""
    lacking: Ints
    """By line."""

    def can_take(self, squares: Ints, numbers: Ints) -> Mask:
        unused: Mask = self.unused[squares, numbers.clip(0, self.unused.shape[1] - 1)]
        return unused

    def choices(self, lines: Ints, blanks_left: Ints) -> tuple[Ints, Ints]:
        """Each square with each number that fits a blank on `lines`."""
        closing = lines[blanks_left[lines] == 0]
        if len(closing):
            squares, numbers = np.arange(len(self.lacking)), self.lacking[:, closing[0]]
        else:
            squares, numbers = self.unused.nonzero()
        fits = self.can_take(squares, numbers)
        for line in lines:
            rest = self.lacking[squares, line] - numbers
            if blanks_left[line] == 0:
                fits &= rest == 0
            elif blanks_left[line] == 1:
                fits &= self.can_take(squares, rest) & (rest != numbers)
        return squares[fits], numbers[fits]

    def lacking_after(self, squares: Ints, numbers: Ints, lines: Ints) -> Ints:
        lacking = self.lacking[squares]
        for line in lines:
            lacking[:, line] -= numbers
        return lacking

    def surprise(self, squares: Ints, numbers: Ints, lines: Ints, blanks_left: Ints) -> Floats:
        """Minus the log of the chance that random unused numbers would complete the lines."""
        values = np.arange(self.unused.shape[1], dtype=np.float32)
        count = self.unused[0].sum() - 1
        mean = ((self.unused @ values)[squares] - numbers) / count
        variance = ((self.unused @ values**2)[squares] - numbers**2) / count - mean**2
        variance = np.maximum(variance, 1)
        lacking = self.lacking_after(squares, numbers, lines).astype(np.float32)
        # `choices` has seen to the lines with one blank. The sum on any other is near normal.
        counted = (blanks_left > 1).astype(np.float32)
        weights = counted / blanks_left.clip(min=1).astype(np.float32)
        # The sum over those lines of (lacking - blanks * mean)² / blanks, multiplied out.
        errors = lacking**2 @ weights - 2 * mean * (lacking @ counted)
        errors += mean**2 * (blanks_left @ counted)
        surprise: Floats = (errors / variance + counted.sum() * np.log(variance)) / 2
        return surprise


def _sweep(
    puzzle: Puzzle, width: int, random: np.random.Generator
) -> Generator[int, None, Filling | None]:
    unused = np.isin(np.arange(puzzle.numbers[-1] + 2), puzzle.numbers)
    beam = _Beam(unused[np.newaxis], np.array([puzzle.totals], np.int32))
    steps = []
    for blank, lines, blanks_left in _order(puzzle, random):
        squares, numbers = beam.choices(lines, blanks_left)
        yield 100 + (beam.unused.size + len(squares) * len(puzzle.lines)) // 200
        if not len(squares):
            return None
        if len(squares) > width and blanks_left.any():
            surprise = beam.surprise(squares, numbers, lines, blanks_left)
            # This noise draws a sample by likelihood, so that each sweep tries other squares.
            surprise -= random.gumbel(size=len(surprise))
            best = np.argpartition(surprise, width)[:width]
            squares, numbers = squares[best], numbers[best]
        beam = _Beam(beam.unused[squares], beam.lacking_after(squares, numbers, lines))
        beam.unused[np.arange(len(squares)), numbers] = False
        steps.append((blank, squares, numbers))
    filling, square = [0] * len(steps), 0
    for blank, squares, numbers in reversed(steps):
        filling[blank] = int(numbers[square])
        square = squares[square]
    return filling


def _order(puzzle: Puzzle, random: np.random.Generator) -> Iterator[tuple[int, Ints, Ints]]:
    """Each blank, its lines, and the blanks then left on every line. The fullest lines go first."""
    incidence = puzzle.incidence()
    blanks_left = incidence.sum(axis=0).astype(np.int64)
    ties = 1 + 0.3 * random.random(len(incidence))
    for _ in puzzle.numbers:
        urgency = incidence @ 8.0 ** -blanks_left.clip(max=100)
        blank = int((urgency * ties).argmax())
        lines = np.flatnonzero(incidence[blank])
        incidence[blank] = 0
        blanks_left[lines] -= 1
        yield blank, lines, blanks_left


def tabu_search(puzzle: Puzzle) -> Search[Filling]:
    """Fill the blanks anyhow, then keep making the swap that best mends the sums."""
    random = np.random.default_rng(0)
    size = len(puzzle.numbers)
    incidence = puzzle.incidence()
    shared = incidence @ incidence.T
    # How many lines a swap of two blanks changes: those through just one of them.
    changed = shared.diagonal() + shared.diagonal()[:, np.newaxis] - 2 * shared
    numbers = random.permutation(puzzle.numbers).astype(np.float64)
    barred_until = np.where(np.eye(size), np.inf, 0)
    for turn in count():
        errors = numbers @ incidence - puzzle.totals
        if not errors.any():
            yield numbers.astype(int).tolist()
        slopes = 2 * (incidence @ errors)
        rises = numbers - numbers[:, np.newaxis]
        # The change that each swap makes to the sum of the squared errors.
        costs = rises * (slopes[:, np.newaxis] - slopes + rises * changed)
        costs[barred_until > turn] = np.inf
        one, other = divmod(int(costs.argmin()), size)
        numbers[one], numbers[other] = numbers[other], numbers[one]
        barred_until[one, other] = barred_until[other, one] = turn + 2 + size * random.random()
        yield 25 + size * size // 150
