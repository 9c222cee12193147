"""Knight's tours: Hamiltonian routes in the graph of a board's cells and a knight's moves.

Cells are ``(row, column)``, counted from 1. A board is square unless `columns` is given, or `rows`
is a text such as ``"3x4"``. A start may be named as in chess: ``"a1"`` is at the bottom left.
"""

import numpy as np

from linkgraph.algorithms.hamilton.engine import count_routes
from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.algorithms.search import (
    TIMEOUT,
    Cycle,
    Explain,
    Impossible,
    check_choice,
    unless_impossible,
)
from linkgraph.errors import LimitError
from linkgraph.files import MAX_CELLS
from linkgraph.graph import Ints
from linkgraph.messages import either, option
from linkgraph.processes.clock import Clock, within
from linkgraph.puzzles.grid import Cell
from linkgraph.puzzles.knight.board import (
    Board,
    check_parity,
    check_theorems,
    typed_board,
    typed_cell,
)
from linkgraph.puzzles.knight.splicing import construct
from linkgraph.puzzles.knight.textbook import METHODS, TourSearch

MAX_SEARCHED_CELLS = 4_000_000
MAX_COUNTED_WIDTH = 6
MAX_COUNTED_CELLS = 100_000


def knight_tour(
    rows: int | str,
    columns: int | None = None,
    *,
    start: Cell | str = (1, 1),
    closed: bool = False,
    method: str = "auto",
    timeout: float | None = TIMEOUT,
    max_cells: int = MAX_CELLS,
    explain: Explain | None = None,
) -> list[Cell] | None:
    """Every cell of the board in the order of a tour. A `closed` one ends a move from `start`.

    Returns None if there is none, and calls `explain` with the reason. `method` is ``auto``,
    which takes linear time, or one of the searches ``iterative``, ``recursive``, ``warnsdorff``
    and ``restarts``, which can take very long. `timeout` bounds any of them; None is no limit.

    >>> knight_tour(10, method="warnsdorff")[:3]
    [(1, 1), (3, 2), (1, 3)]
    >>> knight_tour(4, 9, closed=True, explain=print)
    4x9 has no closed tour, by Schwenk's theorem
    """
    board = typed_board(rows, columns, max_cells)
    search = TourSearch(board, typed_cell(start, board), closed)
    clock = Clock(timeout)
    with clock.shared():
        tour = unless_impossible(lambda: board.cells(find_tour(search, method, clock)), explain)
    return Cycle(tour) if closed and tour else tour


def count_knight_tours(
    rows: int | str,
    columns: int | None = None,
    *,
    start: Cell | str | None = None,
    closed: bool = False,
    timeout: float | None = TIMEOUT,
) -> int:
    """The open tours from `start`, or from all starts together; or the undirected closed tours.

    >>> count_knight_tours(5, start=(3, 3)), count_knight_tours(3, 10, closed=True)
    (64, 16)
    """
    board = typed_board(rows, columns)
    cell = None if start is None else typed_cell(start, board)

    def count() -> int:
        return count_tours(board, cell, closed, Clock())

    return unless_impossible(lambda: within(timeout, count), None) or 0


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
                f"{option('method', method)} searches up to {MAX_SEARCHED_CELLS:,} cells, and "
                f"{board} has {board.size:,}; use {option('method', 'auto')}"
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
            f"{MAX_COUNTED_WIDTH} and {MAX_COUNTED_CELLS:,} cells; "
            f"{either('without --count', 'from knight_tour()')} you get one tour"
        )
    count = count_routes(Problem(board.graph(), closed, square, clock))
    # The engine counts a path and its reverse as one, but they are tours from two starts.
    has_both_directions = not closed and start is None and board.size > 1
    return 2 * count if has_both_directions else count
