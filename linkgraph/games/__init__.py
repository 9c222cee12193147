"""Color Lines and Square Head. In both, a board is rows of colour numbers."""

from numbers import Integral
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from linkgraph.errors import InputError
from linkgraph.graph import Ints

Board: TypeAlias = tuple[tuple[int, ...], ...]


def check_range(what: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= value <= most:
        raise InputError(f"{what} is {value!r}; choose a whole number from {least} to {most}")


def read_board(rows: ArrayLike, least: int, most: int) -> Ints:
    """A copy of a caller's board, whose colours must run from `least` to `most`."""
    try:
        board = np.array(rows)
    except ValueError as error:
        raise InputError("the board's rows differ in length; make them all the same") from error
    if board.ndim != 2 or board.size < 2 or board.dtype.kind not in "iu":
        raise InputError("a board is rows of whole numbers, with two cells or more")
    foreign = np.argwhere((board < least) | (board > most))
    if len(foreign):
        row, column = foreign[0]
        check_range(f"the colour at {row + 1},{column + 1}", int(board[row, column]), least, most)
    return board.astype(np.int8)


def as_board(array: Ints) -> Board:
    return tuple(map(tuple, array.tolist()))
