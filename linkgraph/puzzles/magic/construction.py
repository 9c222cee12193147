"""Magic squares from nothing: one of any order and kind by formula, or all of a small order."""

from __future__ import annotations

import numpy as np

from linkgraph.errors import LimitError
from linkgraph.files import MAX_CELLS, check_cells
from linkgraph.graph import Ints
from linkgraph.messages import either
from linkgraph.puzzles.magic.rules import Rules, SumLine

_L, _U, _X = range(3)


def construct(rules: Rules, max_cells: int = MAX_CELLS) -> Ints:
    """A verified square, or `Impossible`."""
    order = rules.order
    check_cells(rules.size, max_cells, f"a square of order {order:,}")
    rules.check_possible()
    steps: Ints = np.arange(order).astype(np.int32 if rules.size < 2**31 else np.int64)
    if rules.kind == "pandiagonal":
        square = _knight_steps(steps) if order % 2 else _most_perfect(steps)
    elif order % 2:
        square = _siamese(steps)
    elif order % 4:
        square = _lux(steps)
    else:
        square = _crossed(steps)
    rules.verify(square)
    return square


def _from_digits(high: Ints, low: Ints) -> Ints:
    """The square whose numbers, less one, have these two digits in base n."""
    high *= len(high)
    high += low
    high += 1
    return high


def _siamese(steps: Ints) -> Ints:
    """De la Loubère's walk up and to the right, in closed form. It is associative."""
    order, rows = len(steps), steps[:, np.newaxis]
    high = (rows + (steps + (order + 1) // 2)) % order
    low = (rows + 1 + 2 * steps) % order
    return _from_digits(high, low)


def _crossed(steps: Ints) -> Ints:
    """Count up, but down on the diagonals of each 4x4 block. It is associative."""
    square = steps[:, np.newaxis] * len(steps) + (steps + 1)
    outer = np.isin(steps % 4, (0, 3))
    np.subtract(square.size + 1, square, out=square, where=outer[:, np.newaxis] == outer)
    return square


def _lux(steps: Ints) -> Ints:
    """Conway's method: each cell of an odd square becomes four, ordered like an L, a U or an X."""
    half = len(steps) // 2
    middle = half // 2
    orders = np.array([[[4, 1], [2, 3]], [[1, 4], [2, 3]], [[1, 4], [3, 2]]], np.int8)
    letters = np.full((half, half), _L, np.int8)
    letters[middle + 1] = _U
    letters[middle + 2 :] = _X
    letters[middle : middle + 2, middle] = _U, _L
    bases = 4 * (_siamese(steps[:half]) - 1)
    blocks: Ints = bases[:, np.newaxis, :, np.newaxis] + orders[letters].swapaxes(1, 2)
    return blocks.reshape(len(steps), len(steps))


def _knight_steps(steps: Ints) -> Ints:
    """Two Latin squares whose rows move on by a knight's move, one each way."""
    order, rows = len(steps), steps[:, np.newaxis]
    digits = steps.copy()
    if order % 3 == 0:
        # Some diagonals meet only every third digit, so the three thirds must have equal sums.
        triples = digits.reshape(-1, 3)
        triples[:3] = [0, 1, 2], [4, 5, 3], [8, 6, 7]
        triples[4::2] = triples[4::2, ::-1]
    return _from_digits(digits[(rows + 2 * steps) % order], digits[(rows - 2 * steps) % order])


def _most_perfect(steps: Ints) -> Ints:
    """Digits half a diagonal apart complement each other, so every diagonal has the same sum."""
    half = len(steps) // 2
    digits = np.tile(np.r_[steps[:half], steps[: half - 1 : -1]], (len(steps), 1))
    digits[1::2] = len(steps) - 1 - digits[1::2]
    return _from_digits(digits, digits.T.copy())


# Every magic square of a small order, by filling one cell at a time in all of them at once.


MAX_LISTED_ORDER = 4


def all_squares(rules: Rules) -> Ints:
    """One of each eight rotations and reflections, sorted; `Impossible` if there is none."""
    rules.check_possible()
    order, lines = rules.order, list(rules.lines())
    if order > MAX_LISTED_ORDER:
        completing = either("--complete", "complete_magic_square()")
        raise LimitError(
            f"squares are counted and listed up to order {MAX_LISTED_ORDER}, as order 5 already "
            f"has 275,305,224; give some numbers with {completing} to count their completions"
        )
    # Frénicle's standard form: the least corner is first, and its lesser neighbour beside it.
    ascending = [(0, order - 1), (0, rules.size - order), (0, rules.size - 1), (1, order)]
    squares: Ints = np.zeros((1, rules.size), np.int8)
    filled: set[int] = set()
    while len(filled) < rules.size:
        cell, closing = _next_cell(lines, filled)
        squares = _with_cell(squares, cell, closing)
        filled.add(cell)
        for lesser, greater in ascending:
            if lesser < greater and {lesser, greater} <= filled:
                squares = squares[squares[:, lesser] < squares[:, greater]]
    squares = np.unique(squares, axis=0).reshape(-1, order, order)
    for square in squares:
        rules.verify(square)
    return squares


def _next_cell(lines: list[SumLine], filled: set[int]) -> tuple[int, list[SumLine]]:
    """A cell of the fullest line, and the lines that it closes. Diagonals win ties."""
    blanks = [set(line.cells.tolist()) - filled for line in lines]
    fullest = min((left for left in reversed(blanks) if left), key=len)
    cell = min(fullest)
    return cell, [line for line, left in zip(lines, blanks, strict=True) if left == {cell}]


def _with_cell(squares: Ints, cell: int, closing: list[SumLine]) -> Ints:
    """Each square with each number that fits in `cell`."""
    numbers = np.arange(squares.shape[1] + 1)
    fits = np.ones((len(squares), len(numbers)), bool)
    np.put_along_axis(fits, squares, False, axis=1)
    for line in closing:
        fits &= numbers == line.total - squares[:, line.cells].sum(axis=1, keepdims=True)
    parents, chosen = fits.nonzero()
    children = squares[parents]
    children[:, cell] = chosen
    return children
