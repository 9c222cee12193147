"""The board and its knight graph. A *square* is a cell's number in reading order, from 0."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import product
from numbers import Integral
from typing import TypeAlias

import numpy as np

from linkgraph.algorithms.search import Impossible
from linkgraph.errors import InputError, LimitError
from linkgraph.files import MAX_CELLS, check_cells
from linkgraph.graph import IndexedGraph, Ints
from linkgraph.messages import log
from linkgraph.processes.clock import check_shared_clocks
from linkgraph.puzzles.grid import Cell, cell_name, checked_pair
from linkgraph.text import shorten

Moves: TypeAlias = tuple[tuple[int, int], ...]

MOVES: Moves = ((-1, -2), (-2, -1), (-2, 1), (1, -2), (-1, 2), (2, -1), (2, 1), (1, 2))

MAX_GRAPH_CELLS = 4_000_000

# Squares are handled in batches that stay in the processor's cache.
_BATCH = 1 << 13


@dataclass(frozen=True)
class Board:
    rows: int
    columns: int

    @classmethod
    def sized(cls, rows: int, columns: int | None, max_cells: int = MAX_CELLS) -> Board:
        """The board that a user asks for, which is square unless `columns` is given."""
        board = cls(rows, rows if columns is None else columns)
        if not all(isinstance(side, Integral) and side > 0 for side in (rows, board.columns)):
            raise InputError(f"a board needs at least one whole row and one column, not {board}")
        check_cells(board.size, min(max_cells, 2**31 - 1), f"the {board} board")
        return board

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def size(self) -> int:
        return self.rows * self.columns

    def square(self, cell: Cell) -> int:
        row, column = checked_pair(cell, "the start")
        if not (1 <= row <= self.rows and 1 <= column <= self.columns):
            raise InputError(
                f"{row},{column} is off the {self} board; "
                f"give a cell from 1,1 to {self.rows},{self.columns}"
            )
        return (row - 1) * self.columns + column - 1

    def cells(self, squares: Ints) -> list[Cell]:
        # Equal numbers are one object, which halves the memory of a large tour.
        numbers = np.arange(1, max(self.rows, self.columns) + 1).astype(object)
        cells: list[Cell] = []
        for first in range(0, len(squares), _BATCH):
            check_shared_clocks()
            rows, columns = np.divmod(squares[first : first + _BATCH], self.columns)
            # Lists in place of these iterators would be scanned by the garbage collector.
            cells += zip(numbers[rows].flat, numbers[columns].flat, strict=True)
        return cells

    def numbered(self, tour: Ints) -> Ints:
        """For each cell, the move that reaches it. The start is 1."""
        moves = np.empty_like(tour)
        moves[tour] = np.arange(1, self.size + 1, dtype=tour.dtype)
        return moves.reshape(self.rows, self.columns)

    def jumps(self, square: int, moves: Moves = MOVES) -> list[int]:
        """The squares one move away, in the order of `moves`."""
        row, column = divmod(square, self.columns)
        return [
            square + down * self.columns + right
            for down, right in moves
            if 0 <= row + down < self.rows and 0 <= column + right < self.columns
        ]

    def edges(self) -> tuple[Ints, Ints]:
        """Each pair of squares a move apart, the upper one first."""
        squares = np.arange(self.size, dtype=np.int32).reshape(self.rows, self.columns)
        uppers, lowers = list[Ints](), list[Ints]()
        for down, across in (1, 2), (2, 1):
            uppers += squares[:-down, :-across], squares[:-down, across:]
            lowers += squares[down:, across:], squares[down:, :-across]
        return np.concatenate(uppers, axis=None), np.concatenate(lowers, axis=None)

    def graph(self) -> IndexedGraph:
        """The knight graph, its nodes named ``ROW,COL``."""
        return IndexedGraph.from_edges(self._names(), *self.edges(), directed=False)

    def tour_graph(self, tour: Ints, closed: bool) -> IndexedGraph:
        """The same nodes, with only the moves of a tour."""
        stops = np.r_[tour, tour[:1]] if closed else tour
        return IndexedGraph.from_edges(self._names(), stops[:-1], stops[1:], directed=True)

    def verify(self, tour: Ints, start: int, closed: bool) -> None:
        def moves_fit(stops: Ints) -> bool:
            check_shared_clocks()
            rows, columns = np.divmod(stops, self.columns)
            # Clipped, so that the product of two long jumps cannot overflow to 2.
            areas = np.diff(rows).clip(-3, 3) * np.diff(columns)
            return bool((abs(areas) == 2).all())

        visited = np.zeros(self.size, bool)
        visited[tour] = True
        firsts = range(0, len(tour), _BATCH)
        if not (
            len(tour) == self.size
            and tour[0] == start
            and visited.all()
            and all(moves_fit(tour[first : first + _BATCH + 1]) for first in firsts)
            and (not closed or moves_fit(tour[[-1, 0]]))
        ):
            raise AssertionError(f"a false tour of {self} was returned")

    def _names(self) -> list[str]:
        if self.size > MAX_GRAPH_CELLS:
            raise LimitError(
                f"the graph of a board is built for up to {MAX_GRAPH_CELLS:,} cells, "
                f"and {self} has {self.size:,}"
            )
        cells = product(range(1, self.rows + 1), range(1, self.columns + 1))
        return [f"{row},{column}" for row, column in cells]


# Boards and cells as people type them: ``3x4``, ``2,3`` and, as in chess, ``b1``.


_NUMBER = r"\s*+([-+]?\d{1,30}+)\s*+"
_SIDES = re.compile(rf"{_NUMBER}(?:(?:[xх×*,]|by|(?<=\s)){_NUMBER})?", re.IGNORECASE)
_ROW_AND_COLUMN = re.compile(rf"[(\[]?{_NUMBER}(?:[,;]|(?<=\s)){_NUMBER}[)\]]?")
_FILE_AND_RANK = re.compile(r"([a-z])(\d{1,30})")


def typed_board(rows: int | str, columns: int | None, max_cells: int = MAX_CELLS) -> Board:
    """
    >>> str(typed_board("8", None)), str(typed_board("3 × 4", None)), str(typed_board(3, 4))
    ('8x8', '3x4', '3x4')
    """
    if not isinstance(rows, str):
        return Board.sized(rows, columns, max_cells)
    sides = _SIDES.fullmatch(rows.strip())
    if sides is None or (sides[2] and columns is not None):
        raise InputError(
            f"{shorten(rows, 40)!r} is not a board; write its side, or ROWSxCOLS as in 3x4"
        )
    return Board.sized(int(sides[1]), int(sides[2]) if sides[2] else columns, max_cells)


def typed_cell(cell: Cell | str, board: Board) -> Cell:
    """In chess, the letter is the column and the number counts the rows from the bottom.

    >>> typed_cell("b1", Board(8, 8)), typed_cell("(2, 3)", Board(8, 8))
    ((8, 2), (2, 3))
    """
    if not isinstance(cell, str):
        return cell
    text = cell.strip().lower()
    pair = _ROW_AND_COLUMN.fullmatch(text)
    if pair:
        return int(pair[1]), int(pair[2])
    chess = _FILE_AND_RANK.fullmatch(text)
    if chess is None:
        raise InputError(
            f"{shorten(cell, 40)!r} is not a cell; write ROW,COL, such as 2,3, or b1 as in chess"
        )
    row = board.rows + 1 - int(chess[2])
    column = ord(chess[1]) - ord("a") + 1
    if not 1 <= row <= board.rows or column > board.columns:
        last = chr(ord("a") + min(board.columns, 26) - 1)
        raise InputError(f"{text} is off the {board} board; give a1 to {last}{board.rows}")
    log.info("%s is the cell %s: a1 is at the bottom left", text, cell_name((row, column)))
    return row, column


# The boards and starts that have no tour.


_NO_OPEN_TOUR = {(3, 3), (3, 5), (3, 6), (4, 4)}
_DEAD_STARTS = {
    (3, 4): set(product((1, 2, 3), (2, 3))),
    (3, 7): {(2, 4)},
    (3, 8): {(2, 3), (2, 6)},
}


def check_parity(board: Board, start: Cell, closed: bool) -> None:
    """A knight changes colour at every move, and an odd board has one more of the corners'."""
    is_odd = board.size % 2 == 1
    has_corners_color = sum(start) % 2 == 0
    if is_odd and closed:
        raise Impossible(
            f"a knight changes colour at every move, and {board} has an odd number of cells"
        )
    if is_odd and not has_corners_color:
        raise Impossible(
            f"a knight changes colour at every move, so a tour of {board} must start on the "
            "corners' colour, which has one cell more"
        )


def has_closed_tour(board: Board) -> bool:
    """Schwenk's theorem."""
    short, long = sorted((board.rows, board.columns))
    return board.size % 2 == 0 and (short > 4 or (short == 3 and long >= 10))


def check_theorems(board: Board, start: Cell, closed: bool) -> None:
    """Rule out exactly the boards and starts that have no tour."""
    check_parity(board, start, closed)
    short, long = sorted((board.rows, board.columns))
    shape = short, long
    row, column = start if board.rows == short else start[::-1]
    if short <= 2 and long > 1:
        raise Impossible(f"a knight cannot reach every cell of {board}")
    if closed and not has_closed_tour(board):
        raise Impossible(f"{board} has no closed tour, by Schwenk's theorem")
    if shape in _NO_OPEN_TOUR:
        raise Impossible(f"{board} is one of the four small boards without a tour")
    if short == 4 and row in (2, 3):
        lines = "rows" if board.rows == 4 else "columns"
        raise Impossible(f"a tour of a board with four {lines} must start in one of the outer two")
    if (row, column) in _DEAD_STARTS.get(shape, ()):
        raise Impossible(f"no tour of {board} starts at {start[0]},{start[1]}")
