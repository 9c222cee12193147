"""One tour by any method, and the number of tours."""

from __future__ import annotations

import numpy as np

from linkgraph.algorithms.clock import Clock
from linkgraph.algorithms.hamilton.engine import count_routes
from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.algorithms.search import Impossible, check_choice
from linkgraph.errors import LimitError
from linkgraph.indexed import Ints
from linkgraph.puzzles.grid import Cell
from linkgraph.puzzles.knight.board import Board
from linkgraph.puzzles.knight.construct import construct
from linkgraph.puzzles.knight.textbook import METHODS, TourSearch
from linkgraph.puzzles.knight.theorems import check_parity, check_theorems

MAX_SEARCHED_CELLS = 4_000_000
MAX_COUNTED_WIDTH = 6
MAX_COUNTED_CELLS = 100_000


def find_tour(search: TourSearch, method: str, clock: Clock) -> Ints:
    """The squares of a verified tour, or `Impossible`."""
    check_choice("method", method, ["auto", *METHODS])
    board = search.board
    if method == "auto":
        check_theorems(board, search.start, search.closed)
        tour = construct(board, search.start, clock)
    else:
        check_parity(board, search.start, search.closed)
        if board.size > MAX_SEARCHED_CELLS:
            raise LimitError(
                f"--method {method} searches up to {MAX_SEARCHED_CELLS:,} cells, and {board} has "
                f"{board.size:,}; use --method auto"
            )
        route = METHODS[method](search, clock)
        if route is None:
            raise Impossible("an exhaustive search found no tour")
        tour = np.array(route)
    board.verify(tour, search.square, search.closed)
    return tour


def count_tours(board: Board, start: Cell | None, closed: bool, clock: Clock) -> int:
    """The number of tours; `Impossible` rather than 0."""
    square = None if start is None else board.square(start)
    # A board that has a tour has one from the corner.
    check_theorems(board, start or (1, 1), closed)
    if min(board.rows, board.columns) > MAX_COUNTED_WIDTH or board.size > MAX_COUNTED_CELLS:
        raise LimitError(
            f"{board} has too many tours to count; the limit is a shorter side of "
            f"{MAX_COUNTED_WIDTH} and {MAX_COUNTED_CELLS:,} cells; without --count you get one tour"
        )
    count = count_routes(Problem(board.graph(), closed, square, clock))
    # The engine counts a path and its reverse as one, but they are tours from two starts.
    has_both_directions = not closed and start is None and board.size > 1
    return 2 * count if has_both_directions else count
