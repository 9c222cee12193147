"""Magic squares: 1 to n², with the same sum on every row, column and main diagonal.

A `kind` asks for more than ``normal``. In an ``associative`` square, any two cells opposite each
other across the centre add up to n² + 1. In a ``pandiagonal`` one, the diagonals that wrap round
the edges have the magic sum too.
"""

from __future__ import annotations

from numpy.typing import ArrayLike

from linkgraph.algorithms.search import TIMEOUT, Explain, unless_impossible
from linkgraph.files import MAX_CELLS, StrPath
from linkgraph.processes.clock import Clock, within
from linkgraph.puzzles.magic.completion import complete
from linkgraph.puzzles.magic.construction import all_squares, construct
from linkgraph.puzzles.magic.rules import Rules
from linkgraph.puzzles.magic.square_files import load_square


def magic_square(
    order: int, *, kind: str = "normal", max_cells: int = MAX_CELLS, explain: Explain | None = None
) -> list[list[int]] | None:
    """The rows of a magic square. If there is none, returns None and tells `explain` why.

    >>> magic_square(3)
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
    >>> magic_square(6, kind="pandiagonal", explain=print)
    no square of order 6 is pandiagonal: that needs an order that is odd or a multiple of 4
    """
    rules = Rules(order, kind)
    return unless_impossible(lambda: construct(rules, max_cells).tolist(), explain)


def magic_squares(order: int, *, kind: str = "normal") -> list[list[list[int]]]:
    """All magic squares of an order up to 4, but for rotations and reflections, sorted.

    >>> len(magic_squares(4)), len(magic_squares(4, kind="associative"))
    (880, 48)
    """
    rules = Rules(order, kind)
    return unless_impossible(lambda: all_squares(rules).tolist(), None) or []


def check_magic_square(square: StrPath | ArrayLike, *, kind: str = "normal") -> list[str]:
    """What is wrong with each line that fails, so an empty list for a magic square.

    `square` is its rows, a file, or a text. Its numbers need not be 1 to n²: the lines are then
    held to the sum that most of them have. Raises `InputError` for a blank or a repeated number.

    >>> check_magic_square([[1, 8, 6], [3, 5, 7], [4, 9, 2]])[:2]
    ['column 1 adds up to 8, not 15', 'column 2 adds up to 22, not 15']
    >>> check_magic_square("10 3 8 / 5 7 9 / 6 11 4")
    []
    """
    numbers = load_square(square, partial=False)
    return [str(fault) for fault in Rules.for_checking(numbers, kind).faults(numbers)]


def complete_magic_square(
    square: StrPath | ArrayLike,
    *,
    kind: str = "normal",
    timeout: float | None = TIMEOUT,
    explain: Explain | None = None,
) -> list[list[int]] | None:
    """A magic square with the given numbers in their places. 0 or None is a blank.

    Returns None if there provably is none, and calls `explain` with the reason. Raises
    `TimeLimitError` if `timeout` seconds pass first; None is no limit.

    >>> complete_magic_square([[2, 7, 0], [0, 0, 0], [0, 0, 0]])
    [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    """

    def completed() -> list[list[int]]:
        given = load_square(square, partial=True)
        rows: list[list[int]] = complete(Rules(len(given), kind), given, Clock()).tolist()
        return rows

    return unless_impossible(lambda: within(timeout, completed), explain)
