"""The rules of Square Head. Colours are numbered from 1; the players are 0 and 1."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from linkgraph.errors import InputError
from linkgraph.games import Board, as_board, check_range, read_board
from linkgraph.games.squarehead_players import PLAYERS, Field
from linkgraph.graph import Ints, Mask
from linkgraph.puzzles.grid import Cell, cells_at

MAX_SIDE = 100


class SquareHead:
    """A game of Square Head. The same seed and moves give the same game.

    Player 0 owns the top left corner and moves first; player 1 owns the bottom right one. A move
    recolours the player's region, which absorbs its neighbours of that colour. Neither player's
    present colour may be chosen. The game ends when the field shows only those two, or after six
    moves in a row that gain nothing. The larger region wins. `board` sets up a field in place of
    a random one.

    An illegal move raises `InputError` and changes nothing.

    >>> game = SquareHead(board=[[1, 3, 3], [4, 4, 2]], colors=4)
    >>> game.legal_colors, game.move(3), game.scores
    ((3, 4), 2, (3, 1))
    >>> game.move(game.choose("expert")), game.over, game.scores, game.winner
    (2, True, (3, 3), None)
    """

    def __init__(
        self,
        *,
        seed: int = 0,
        rows: int = 20,
        columns: int = 32,
        colors: int = 7,
        board: Sequence[Sequence[int]] | None = None,
    ) -> None:
        check_range("the number of colours", colors, 3, 9)
        start = (
            _deal(seed, rows, columns, colors) if board is None else read_board(board, 1, colors)
        )
        if start[0, 0] == start[-1, -1]:
            raise InputError("the two corners have the same colour; change one of them")
        self._field = Field(start, colors)
        self._positions = [self._field.opening()]

    @property
    def moves(self) -> int:
        """How many moves were made and not taken back."""
        return len(self._positions) - 1

    @property
    def turn(self) -> int:
        """The player who is to move."""
        return self.moves % 2

    @property
    def board(self) -> Board:
        """The rows of colours, as they are now."""
        board = self._field.board.copy()
        for player, color in enumerate(self.player_colors):
            board[self._mask(player)] = color
        return as_board(board)

    @property
    def colors(self) -> int:
        """How many colours there are."""
        return len(self._field.cells_of)

    @property
    def player_colors(self) -> tuple[int, int]:
        """The colour of each player's region: the two that may not be chosen."""
        now = self._positions[-1]
        return self._by_player(now.my_color, now.their_color)

    @property
    def legal_colors(self) -> tuple[int, ...]:
        return () if self.over else tuple(self._positions[-1].gains())

    @property
    def scores(self) -> tuple[int, int]:
        """The size of each player's region."""
        now = self._positions[-1]
        return self._by_player(now.mine.bit_count(), now.theirs.bit_count())

    @property
    def over(self) -> bool:
        return self._positions[-1].over

    @property
    def stalled(self) -> bool:
        """Whether the game ended because nobody gained any more."""
        return self._positions[-1].stalled

    @property
    def winner(self) -> int | None:
        """The player who won; None for a draw, and while the game goes on."""
        first, second = self.scores
        if not self.over or first == second:
            return None
        return 0 if first > second else 1

    def region(self, player: int) -> list[Cell]:
        """A player's cells, as (row, column) counted from 1."""
        check_range("the player", player, 0, 1)
        return cells_at(np.flatnonzero(self._mask(player)), self._field.board.shape[1])

    def move(self, color: int) -> int:
        """Recolour the region of the player who is to move, and return the cells gained."""
        self._check_running()
        check_range("the colour", color, 1, self.colors)
        now = self._positions[-1]
        if color in self.player_colors:
            whose = "yours already" if color == now.my_color else "your opponent's"
            raise InputError(f"colour {color} is {whose}; choose another")
        after = now.replies()[color]
        self._positions.append(after)
        return after.theirs.bit_count() - now.mine.bit_count()

    def undo(self) -> None:
        """Take back the last move."""
        if not self.moves:
            raise InputError("there is no move to take back")
        self._positions.pop()

    def choose(self, player: str = "expert") -> int:
        """The colour that ``greedy``, ``difference``, ``lookahead`` or ``expert`` would take."""
        if player not in PLAYERS:
            raise InputError(f"there is no player {player!r}; choose from {', '.join(PLAYERS)}")
        self._check_running()
        return PLAYERS[player](self._positions[-1])

    def play_out(self, first: str, second: str) -> int | None:
        """Let two computer players finish the game, and return the winner."""
        while not self.over:
            self.move(self.choose((first, second)[self.turn]))
        return self.winner

    def _check_running(self) -> None:
        if self.over:
            raise InputError("the game is over")

    def _by_player(self, mine: int, theirs: int) -> tuple[int, int]:
        return (theirs, mine) if self.turn else (mine, theirs)

    def _mask(self, player: int) -> Mask:
        now = self._positions[-1]
        return self._field.mask(self._by_player(now.mine, now.theirs)[player])


def _deal(seed: int, rows: int, columns: int, colors: int) -> Ints:
    check_range("the number of rows", rows, 2, MAX_SIDE)
    check_range("the number of columns", columns, 2, MAX_SIDE)
    generator, palette = random.Random(seed), range(1, colors + 1)
    cells = generator.choices(palette, k=rows * columns - 1)
    cells.append(generator.choice([color for color in palette if color != cells[0]]))
    return np.array(cells, np.int8).reshape(rows, columns)


def match(
    first: str, second: str, games: int, *, seed: int = 0, swap: bool = False, **field: int
) -> Iterator[tuple[int, int, int]]:
    """The seed of each game between two computer players, and the scores of `first` and `second`.

    Each game takes the next seed. With `swap`, each field is played twice, from both sides.
    """
    for number in range(games):
        field_seed = seed + (number // 2 if swap else number)
        game = SquareHead(seed=field_seed, board=None, **field)
        if swap and number % 2:
            game.play_out(second, first)
            yield field_seed, game.scores[1], game.scores[0]
        else:
            game.play_out(first, second)
            yield field_seed, *game.scores
