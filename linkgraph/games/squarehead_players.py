"""Positions of Square Head, made for searching, and the computer players.

A set of cells is one integer with a bit for each cell, so that a whole region grows by a few
shifts. Each row has a spare bit at its end, which keeps a shift from spilling into the next row.
"""

from __future__ import annotations

from collections.abc import Callable
from math import ceil, copysign, inf
from typing import NamedTuple

import numpy as np

from linkgraph.graph import Ints, Mask

# Two moves let a player reach any colour, so three each without a gain are by choice.
STALL_MOVES = 6


class Field:
    """The colours that the cells had at the start."""

    def __init__(self, board: Ints, colors: int) -> None:
        self.board = board
        self.stride = len(board[0]) + 1
        self.cells_of = {color: _pack(board == color) for color in range(1, colors + 1)}
        self.cells = sum(self.cells_of.values())
        self._like_right = sum(cells & (cells >> 1) for cells in self.cells_of.values())
        self._like_below = sum(cells & (cells >> self.stride) for cells in self.cells_of.values())

    def opening(self) -> Position:
        top_left, bottom_right = 1, 1 << (self.cells.bit_length() - 1)
        first, second = self.patches(top_left), self.patches(bottom_right)
        return Position(self, first, second, int(self.board[0, 0]), int(self.board[-1, -1]), 0)

    def around(self, cells: int) -> int:
        """The neighbours of `cells`, and perhaps bits that are no cell."""
        return cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride

    def patches(self, cells: int) -> int:
        """`cells`, and all that is joined to one of them by its own colour."""
        right, below, stride = self._like_right, self._like_below, self.stride
        while True:
            grown = cells | ((cells & right) << 1) | ((cells >> 1) & right)
            grown |= ((grown & below) << stride) | ((grown >> stride) & below)
            if grown == cells:
                return cells
            cells = grown

    def mask(self, cells: int) -> Mask:
        size = len(self.board) * self.stride
        packed = np.frombuffer(cells.to_bytes(ceil(size / 8), "little"), np.uint8)
        bits = np.unpackbits(packed, count=size, bitorder="little")
        return bits.reshape(-1, self.stride)[:, :-1].astype(bool)


def _pack(mask: Mask) -> int:
    bits = np.pad(mask, ((0, 0), (0, 1)))
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")


class Position(NamedTuple):
    """The game as the player who is to move sees it."""

    field: Field
    mine: int
    theirs: int
    my_color: int
    their_color: int
    idle_moves: int

    @property
    def unowned(self) -> int:
        return self.field.cells ^ self.mine ^ self.theirs

    @property
    def lead(self) -> int:
        return self.mine.bit_count() - self.theirs.bit_count()

    @property
    def stalled(self) -> bool:
        return self.idle_moves >= STALL_MOVES

    @property
    def over(self) -> bool:
        cells_of = self.field.cells_of
        in_play = cells_of[self.my_color] | cells_of[self.their_color]
        return self.stalled or not self.unowned & ~in_play

    def gains(self) -> dict[int, int]:
        """The cells that each legal colour would add."""
        edge = self.field.patches(self.field.around(self.mine) & self.unowned)
        return {
            color: edge & cells
            for color, cells in self.field.cells_of.items()
            if color != self.my_color and color != self.their_color
        }

    def replies(self) -> dict[int, Position]:
        """The position after each legal colour, the largest gain first."""
        gains = sorted(self.gains().items(), key=lambda move: -move[1].bit_count())
        field, mine, theirs, _, their_color, idle = self
        return {
            color: Position(field, theirs, mine | gain, their_color, color, 0 if gain else idle + 1)
            for color, gain in gains
        }


# Each player is a function from a position to a colour. Moves are tried in the order of their
# gains, so between equals the larger gain wins.


_LOOKAHEAD_MOVES = 4
_EXPERT_PLIES = 3
_OWNED_WEIGHT = 0.1


def greedy(position: Position) -> int:
    """The largest gain."""
    return next(iter(position.replies()))


def difference(position: Position) -> int:
    """The largest gain less the opponent's best reply."""
    replies = position.replies()

    def margin(color: int) -> int:
        after = replies[color]
        answer = 0 if after.over else max(gain.bit_count() for gain in after.gains().values())
        return -after.lead - answer

    return max(replies, key=margin)


def lookahead(position: Position) -> int:
    """The largest region after four moves of its own, as if the opponent stood still."""
    field, replies = position.field, position.replies()
    available = field.cells ^ position.theirs
    return max(
        replies,
        key=lambda color: _largest(field, replies[color].theirs, available, _LOOKAHEAD_MOVES - 1),
    )


def _largest(field: Field, region: int, available: int, moves: int) -> int:
    edge = field.patches(field.around(region) & available & ~region)
    gains = [gain for cells in field.cells_of.values() if (gain := edge & cells)]
    if moves == 1 or not gains:
        return region.bit_count() + max(map(int.bit_count, gains), default=0)
    return max(_largest(field, region | gain, available, moves - 1) for gain in gains)


def expert(position: Position) -> int:
    """An alpha-beta search for the most territory: the cells that it would reach first."""
    best, choice = -inf, 0
    for color, after in position.replies().items():
        value = -_search(after, _EXPERT_PLIES - 1, -inf, -best)
        if value > best:
            best, choice = value, color
    return choice


def _search(position: Position, plies: int, alpha: float, beta: float) -> float:
    if position.over:
        return _final_value(position)
    if not plies:
        return _territory(position) + _OWNED_WEIGHT * position.lead
    for after in position.replies().values():
        alpha = max(alpha, -_search(after, plies - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def _final_value(position: Position) -> float:
    """Any win is worth more than any territory."""
    prize = 2 * position.field.board.size
    return position.lead + copysign(prize, position.lead) if position.lead else 0


def _territory(position: Position) -> int:
    """The lead if both sides spread at once, a patch of colour at a time; ties go to neither."""
    field, left = position.field, position.unowned
    mine, theirs = position.mine, position.theirs
    lead = position.lead
    while mine or theirs:
        mine = field.patches(field.around(mine) & left)
        theirs = field.patches(field.around(theirs) & left)
        left &= ~(mine | theirs)
        lead += mine.bit_count() - theirs.bit_count()
    return lead


PLAYERS: dict[str, Callable[[Position], int]] = {
    player.__name__: player for player in (greedy, difference, lookahead, expert)
}
