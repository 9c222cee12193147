"""The textbook searches for a tour, which count the moves that they take back."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial

from linkgraph.algorithms.hamilton.backtrack import Backtracking
from linkgraph.algorithms.hamilton.problem import Route
from linkgraph.algorithms.search import OutOfReach
from linkgraph.messages import either, option
from linkgraph.processes.clock import Clock
from linkgraph.puzzles.grid import Cell
from linkgraph.puzzles.knight.board import MOVES, Board, Moves

MAX_NEXT = 1_000
MAX_END = 1_000_000


@dataclass
class TourSearch:
    """A tour to find. Each method returns its squares, or None once it has tried everything."""

    board: Board
    start: Cell
    closed: bool
    max_next: int = MAX_NEXT
    max_end: int = MAX_END
    backtracks: int = 0
    square: int = field(init=False)

    def __post_init__(self) -> None:
        self.square = self.board.square(self.start)

    def iterative(self, clock: Clock) -> Route | None:
        return self._backtrack(MOVES, clock, fewest_first=False)

    def warnsdorff(self, clock: Clock) -> Route | None:
        return self._backtrack(MOVES, clock, fewest_first=True)

    def restarts(self, clock: Clock) -> Route | None:
        """Warnsdorff's rule, its ties broken by each rotation of the move order in turn."""
        for turn in range(len(MOVES)):
            budget = self.max_next if turn < len(MOVES) - 1 else self.max_end
            with suppress(OutOfReach):
                moves = MOVES[turn:] + MOVES[:turn]
                return self._backtrack(moves, clock, fewest_first=True, budget=budget)
        raise OutOfReach(
            f"all {len(MOVES)} move orders used up their backtracks; "
            f"raise {either('--max-next or --max-end')}, or use {option('method', 'auto')}"
        )

    def recursive(self, clock: Clock) -> Route | None:
        jumps = self._jumps(MOVES)
        path, visited = [self.square], {self.square}

        def extend(square: int) -> bool:
            clock.check()
            if len(path) == self.board.size:
                return not self.closed or self.square in jumps(square)
            for step in jumps(square):
                if step not in visited:
                    visited.add(step)
                    path.append(step)
                    if extend(step):
                        return True
                    visited.remove(path.pop())
                    self.backtracks += 1
            return False

        try:
            return tuple(path) if extend(self.square) else None
        except RecursionError:
            raise OutOfReach(
                f"the search of {self.board} went deeper than Python's recursion limit; "
                f"{option('method', 'iterative')} takes the same steps"
            ) from None

    def _jumps(self, moves: Moves) -> Callable[[int], list[int]]:
        return lru_cache(maxsize=1 << 16)(partial(self.board.jumps, moves=moves))

    def _backtrack(
        self, moves: Moves, clock: Clock, *, fewest_first: bool, budget: int = sys.maxsize
    ) -> Route | None:
        search = Backtracking(
            self.board.size, self._jumps(moves), self.closed, fewest_first, budget
        )
        try:
            for step in search.routes(self.square):
                if not isinstance(step, int):
                    return step
                clock.check()
        finally:
            self.backtracks += search.backtracks
        return None


METHODS: dict[str, Callable[[TourSearch, Clock], Route | None]] = {
    "iterative": TourSearch.iterative,
    "recursive": TourSearch.recursive,
    "warnsdorff": TourSearch.warnsdorff,
    "restarts": TourSearch.restarts,
}
