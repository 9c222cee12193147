"""The rules of Color Lines. Colours are numbered from 1, and 0 is an empty cell."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from linkgraph.errors import InputError
from linkgraph.games import Board, as_board, check_range, read_board
from linkgraph.graph import Ints
from linkgraph.puzzles.grid import Cell, GridWave, cell_index, cell_name, cells_at

LINE = 5
NEW_BALLS = 3
MAX_SIZE = 30

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class Turn:
    """What one move did, in order."""

    route: list[Cell]
    cleared: list[Cell]
    """The balls that vanished as the moved one arrived."""
    added: dict[Cell, int]
    """The new balls and their colours."""
    cleared_by_added: list[Cell]
    points: int


class _Snapshot(NamedTuple):
    """All that a move changes."""

    balls: Ints
    score: int
    next_colors: tuple[int, ...]
    random_state: tuple[Any, ...]


def points(balls: int) -> int:
    """The score for the balls that vanish together.

    >>> [points(balls) for balls in (0, 5, 6, 7, 8, 9)]
    [0, 10, 12, 18, 28, 42]
    """
    return 10 + 2 * (balls - LINE) ** 2 if balls else 0


class ColorLines:
    """A game of Color Lines. The same seed and moves give the same game.

    A ball moves to any cell that it can reach through the sides of empty cells, and then three
    new balls appear; with `free_move`, not after a move that scores. Five or more of a colour in
    a row, column or diagonal vanish. A full board ends the game. `board` sets up a position
    in place of the first three balls. Cells are (row, column), counted from 1.

    An illegal move raises `InputError` and changes nothing.

    >>> game = ColorLines(board=[[1, 1, 1, 1, 0], [0, 0, 2, 0, 0], [0, 0, 0, 1, 0]])
    >>> turn = game.move((3, 4), (1, 5))
    >>> len(turn.route), len(turn.cleared), len(turn.added), game.score
    (4, 5, 3, 10)
    >>> game.undo()
    >>> game.board[0], game.score
    ((1, 1, 1, 1, 0), 0)
    """

    def __init__(
        self,
        *,
        seed: int = 0,
        size: int = 9,
        colors: int = 6,
        free_move: bool = False,
        board: Sequence[Sequence[int]] | None = None,
    ) -> None:
        check_range("the size", size, LINE, MAX_SIZE)
        check_range("the number of colours", colors, 2, 9)
        self._random = random.Random(seed)
        self._colors, self._free_move = colors, free_move
        self._balls = read_board(np.zeros((size, size), int) if board is None else board, 0, colors)
        self._score = 0
        self._next = self._draw_colors()
        self._history: list[_Snapshot] = []
        if not self._balls.any():
            self._add_balls()

    @property
    def board(self) -> Board:
        """The rows of colours."""
        return as_board(self._balls)

    @property
    def next_colors(self) -> tuple[int, ...]:
        """The colours of the balls that come next."""
        return self._next

    @property
    def score(self) -> int:
        return self._score

    @property
    def moves(self) -> int:
        """How many moves were made and not taken back."""
        return len(self._history)

    @property
    def over(self) -> bool:
        return bool(self._balls.all())

    def route(self, start: Cell, finish: Cell) -> list[Cell] | None:
        """The shortest way for the ball at `start` to the empty cell `finish`, or None."""
        if not self._balls[cell_index(start, self._balls.shape)]:
            raise InputError(f"there is no ball at {cell_name(start)}")
        if self._balls[cell_index(finish, self._balls.shape)]:
            raise InputError(f"{cell_name(finish)} is taken; choose an empty cell")
        return GridWave(self._balls == 0, start).route(finish)

    def move(self, start: Cell, finish: Cell) -> Turn:
        """Move a ball, clear the lines and add the new balls."""
        if self.over:
            raise InputError("the game is over: the board is full")
        route = self.route(start, finish)
        if route is None:
            raise InputError(f"no free way leads from {cell_name(start)} to {cell_name(finish)}")
        balls = self._balls
        self._history.append(
            _Snapshot(balls.copy(), self._score, self._next, self._random.getstate())
        )
        source, target = cell_index(start, balls.shape), cell_index(finish, balls.shape)
        balls[target], balls[source] = balls[source], 0

        cleared = self._clear_lines(route[-1:])
        added = {} if cleared and self._free_move else self._add_balls()
        cleared_by_added = self._clear_lines(list(added))
        if not balls.any():
            added |= self._add_balls()  # An empty board would leave nothing to move.
        scored = points(len(cleared)) + points(len(cleared_by_added))
        self._score += scored
        return Turn(route, cleared, added, cleared_by_added, scored)

    def undo(self) -> None:
        """Take back the last move. Made again, it brings the same new balls."""
        if not self._history:
            raise InputError("there is no move to take back")
        self._balls, self._score, self._next, random_state = self._history.pop()
        self._random.setstate(random_state)

    def _draw_colors(self) -> tuple[int, ...]:
        return tuple(self._random.choices(range(1, self._colors + 1), k=NEW_BALLS))

    def _add_balls(self) -> dict[Cell, int]:
        empty = cells_at(np.flatnonzero(self._balls == 0), self._balls.shape[1])
        places = self._random.sample(empty, min(NEW_BALLS, len(empty)))
        added = dict(zip(places, self._next, strict=False))
        for (row, column), color in added.items():
            self._balls[row - 1, column - 1] = color
        self._next = self._draw_colors()
        return added

    def _clear_lines(self, through: list[Cell]) -> list[Cell]:
        """Remove every line through the given cells at once, so that lines may cross."""
        walled = np.pad(self._balls, 1)  # Indexed by cell, and no line runs off its edge.
        cleared: set[Cell] = set()
        for cell in through:
            for down, right in _DIRECTIONS:
                line = [cell, *_run(walled, cell, down, right), *_run(walled, cell, -down, -right)]
                if len(line) >= LINE:
                    cleared.update(line)
        for row, column in cleared:
            self._balls[row - 1, column - 1] = 0
        return sorted(cleared)


def _run(balls: Ints, cell: Cell, down: int, right: int) -> Iterator[Cell]:
    """The cells of the same colour that follow `cell` in one direction."""
    color = balls[cell]
    row, column = cell[0] + down, cell[1] + right
    while balls[row, column] == color:
        yield row, column
        row, column = row + down, column + right
