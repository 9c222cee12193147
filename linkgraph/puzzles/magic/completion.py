"""Completing a partial square: propagation, which can also refute, races beam and tabu search."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from linkgraph.algorithms.search import Impossible, Runner, Search, luby, race
from linkgraph.errors import LimitError
from linkgraph.graph import Ints
from linkgraph.processes.clock import Clock
from linkgraph.puzzles.magic.construction import construct
from linkgraph.puzzles.magic.heuristics import beam_search, tabu_search
from linkgraph.puzzles.magic.rules import Filling, Puzzle, Rules

MAX_COMPLETED_ORDER = 50


def complete(rules: Rules, given: Ints, clock: Clock) -> Ints:
    """One verified completion, or `Impossible`."""
    if not given.any():
        return construct(rules)
    return next(completions(rules, given, clock, every=False))


def completions(rules: Rules, given: Ints, clock: Clock, *, every: bool = True) -> Iterator[Ints]:
    """Each completion once, verified; `Impossible` if there is none."""
    rules.check_possible()
    if rules.order > MAX_COMPLETED_ORDER:
        raise LimitError(
            f"squares are completed up to order {MAX_COMPLETED_ORDER}, "
            f"and this one has order {rules.order}"
        )
    puzzle = Puzzle.of(rules, given)
    runners = [Runner(_backtracking(puzzle, every))]
    if not every and len(puzzle.numbers) > 1:
        # Tabu search needs many blanks to move in. With few it wins at once or not at all.
        sprint = 20 * len(puzzle.numbers) ** 2
        runners += Runner(beam_search(puzzle)), Runner(tabu_search(puzzle), sprint)
    found = False
    for _, filling in race(runners, clock):
        square = given.copy()
        square[given == 0] = filling
        rules.verify(square)
        found = True
        yield square
    if not found:
        raise Impossible("an exhaustive search found no way to fill the blanks")


# Backtracking over the blanks, with deductions passed along the graph of blanks and lines.
#
# The numbers that a blank may still take are its *options*, held as the bits of an int.


def _backtracking(puzzle: Puzzle, every: bool) -> Search[Filling]:
    solver = _Solver(puzzle)
    # A search for one filling starts afresh now and then, led by where it has failed so far.
    for budget in luby(10_000):
        for step in solver.search():
            yield step
            if isinstance(step, int) and not every:
                budget -= step
                if budget < 0:
                    break
        else:
            return


class _Solver:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._random = puzzle, Random(0)
        self._numbers = sum(1 << number for number in puzzle.numbers)
        self._lines_of: list[list[int]] = [[] for _ in puzzle.numbers]
        for line, blanks in enumerate(puzzle.lines):
            for blank in blanks:
                self._lines_of[blank].append(line)
        self._blame = [len(lines) for lines in self._lines_of]
        """Grows for each blank of a line that fails (Boussemart et al. 2004)."""
        self._work = 0

    def search(self) -> Search[Filling]:
        """Try a number in a blank, and then rule it out there."""
        blanks = range(len(self._puzzle.numbers))
        pending = [([self._numbers for _ in blanks], set(range(len(self._puzzle.lines))))]
        while pending:
            options, stale = pending.pop()
            if self._settle(options, stale):
                undecided = [b for b in blanks if options[b].bit_count() > 1]
                if undecided:
                    blank = min(undecided, key=lambda b: options[b].bit_count() / self._blame[b])
                    chosen = self._likely_number(options, blank)
                    for narrowed in options[blank] ^ chosen, chosen:
                        branch = options.copy()
                        branch[blank] = narrowed
                        pending.append((branch, set(self._lines_of[blank])))
                else:
                    yield [option.bit_length() - 1 for option in options]
            yield self._work + 10
            self._work = 0

    def _likely_number(self, options: list[int], blank: int) -> int:
        """The bit of an option near an even share of what the blank's lines lack."""
        shares = []
        for line in self._lines_of[blank]:
            undecided, lacking = self._remainder(options, line)
            shares.append(lacking / len(undecided))
        aim = sum(shares) / len(shares) + self._random.gauss(0, self._numbers.bit_length() / 5)
        return 1 << min(_members(options[blank]), key=lambda number: abs(number - aim))

    def _settle(self, options: list[int], stale: set[int]) -> bool:
        """Deduce until nothing changes; False if no filling is left."""
        while self._share_numbers(options, stale):
            if not stale:
                return True
            while stale:
                line = stale.pop()
                if not self._fit_line(options, line, stale):
                    for blank in self._puzzle.lines[line]:
                        self._blame[blank] += 1
                    return False
        return False

    def _share_numbers(self, options: list[int], stale: set[int]) -> bool:
        """A number goes in just one blank, and must go in the only one that can take it."""
        self._work += len(options) // 2
        placed = once = twice = 0
        for option in options:
            twice |= once & option
            once |= option
            if option.bit_count() <= 1:
                if placed & option:
                    return False
                placed |= option
        if once != self._numbers:
            return False
        for blank, option in enumerate(options):
            if option.bit_count() <= 1:
                continue
            only_here = option & ~twice
            narrowed = only_here or option & ~placed
            if narrowed != option:
                if not narrowed:
                    return False
                options[blank] = narrowed
                stale.update(self._lines_of[blank])
        return True

    def _remainder(self, options: list[int], line: int) -> tuple[list[int], int]:
        """A line's undecided blanks, and what they must add up to."""
        undecided, lacking = [], self._puzzle.totals[line]
        for blank in self._puzzle.lines[line]:
            option = options[blank]
            if option.bit_count() > 1:
                undecided.append(blank)
            else:
                lacking -= option.bit_length() - 1
        return undecided, lacking

    def _fit_line(self, options: list[int], line: int, stale: set[int]) -> bool:
        undecided, lacking = self._remainder(options, line)
        self._work += 2 + len(undecided)
        if not undecided or lacking < 0:
            return lacking == 0
        allowed = _addends([options[blank] for blank in undecided], lacking)
        for blank, mask in zip(undecided, allowed, strict=True):
            narrowed = options[blank] & mask
            if narrowed != options[blank]:
                if not narrowed:
                    return False
                options[blank] = narrowed
                stale.update(self._lines_of[blank])
        return True


def _addends(options: list[int], total: int) -> list[int]:
    """What each of some blanks may hold if they add up to `total`: exact for two, else bounds."""
    if len(options) == 2:
        # The two differ, so neither is half of the total.
        half = 1 << (total // 2) if total % 2 == 0 else 0
        return [_subtracted(total, other) & ~half for other in reversed(options)]
    lows = [(option & -option).bit_length() - 1 for option in options]
    highs = [option.bit_length() - 1 for option in options]
    room, excess = total - sum(lows), sum(highs) - total
    if room < 0 or excess < 0:
        return [0] * len(options)
    bounds = zip(lows, highs, strict=True)
    return [_between(max(0, high - excess), low + room) for low, high in bounds]


def _between(least: int, most: int) -> int:
    """
    >>> list(_members(_between(2, 4)))
    [2, 3, 4]
    """
    return (2 << most) - (1 << least)


def _subtracted(total: int, options: int) -> int:
    """The set of `total` minus each option.

    >>> list(_members(_subtracted(10, 1 << 1 | 1 << 4)))
    [6, 9]
    """
    mirrored = int(f"{options:b}"[::-1], 2)
    return (mirrored << (total + 1)) >> options.bit_length()


def _members(options: int) -> Iterator[int]:
    while options:
        yield (options & -options).bit_length() - 1
        options &= options - 1
