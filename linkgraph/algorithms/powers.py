"""Powers of a matrix, exact at any size of number if its entries are whole."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from linkgraph.advice import option
from linkgraph.errors import LimitError
from linkgraph.indexed import Floats

ExactMatrix: TypeAlias = NDArray[Any]
"""Floats while they are exact, and Python's integers beyond."""
_Factor = TypeVar("_Factor")

# Python, and so many a reader of our JSON, refuses to convert more than 4,300 digits.
_MOST_DIGITS = 4000
EXACT_BITS = 53
_HUGE_EXPONENT = 1_000_000
_FEW_ROWS = 40
_DIGITS_OF_A_CELL = 12
_integers = np.frompyfunc(int, 1, 1)


class _Scaled(NamedTuple):
    """A matrix that is `values` times ten to the power `digits`."""

    values: Floats
    digits: float


def matrix_power(matrix: Floats, exponent: int, max_cells: int) -> ExactMatrix:
    if exponent == 0:
        return np.eye(len(matrix))
    if (matrix != np.rint(matrix)).any():
        with np.errstate(over="ignore", invalid="ignore"):
            result = np.linalg.matrix_power(matrix, exponent)
        if not np.isfinite(result).all():
            raise LimitError(
                f"power {exponent} of these fractions passes 1e308; "
                f"lower it or add {option('unweighted', True, of='load')}"
            )
        return result
    _check_growth(matrix, exponent, max_cells)
    return _by_squaring(matrix, exponent, _exact_product)


def _by_squaring(
    base: _Factor, exponent: int, product: Callable[[_Factor, _Factor], _Factor]
) -> _Factor:
    result = base
    for bit in f"{exponent:b}"[1:]:
        result = product(result, result)
        if bit == "1":
            result = product(result, base)
    return result


def _check_growth(matrix: Floats, exponent: int, max_cells: int) -> None:
    """Refuse before the work, by the same product in floats that are scaled down as they grow."""
    bits_of_a_step = math.log2(np.abs(matrix).sum(axis=1).max() or 1)
    if exponent < _HUGE_EXPONENT and exponent * bits_of_a_step < EXACT_BITS:
        return

    def scaled(values: Floats, digits: float) -> _Scaled:
        largest = np.abs(values).max() or 1
        digits += math.log10(largest)
        if digits > _MOST_DIGITS:
            raise LimitError(
                f"power {exponent:,} passes the limit of {_MOST_DIGITS:,} digits; lower it"
            )
        # The work of a product grows with the square of the numbers' length.
        if matrix.size * (digits // _DIGITS_OF_A_CELL) ** 2 > max_cells:
            raise LimitError(
                f"power {exponent:,} has {matrix.size:,} numbers of {digits:,.0f} digits or more, "
                f"past the limit of {max_cells:,} cells; lower it, or raise {option('max_cells')}"
            )
        return _Scaled(values / largest, digits)

    def product(left: _Scaled, right: _Scaled) -> _Scaled:
        return scaled(left.values @ right.values, left.digits + right.digits)

    _by_squaring(scaled(matrix, 0), exponent, product)


def _exact_product(left: ExactMatrix, right: ExactMatrix) -> ExactMatrix:
    room = EXACT_BITS - len(left).bit_length()
    product: ExactMatrix
    if _bits(left) + _bits(right) <= room:
        product = left.astype(np.float64, copy=False) @ right.astype(np.float64, copy=False)
    elif len(left) <= _FEW_ROWS:
        product = np.matmul(_integers(left), _integers(right))
    else:
        # Long multiplication, with digits small enough for BLAS to multiply without rounding.
        width = room // 2
        lefts, rights = _digits(left, width), _digits(right, width)
        product = np.zeros(left.shape, object)
        for place in reversed(range(len(lefts) + len(rights) - 1)):
            pairs = range(max(0, place - len(rights) + 1), min(place + 1, len(lefts)))
            column = np.zeros(left.shape, np.int64)
            for at in pairs:
                column += (lefts[at] @ rights[place - at]).astype(np.int64)
            product = (product << width) + column.astype(object)
    return product


def _bits(values: ExactMatrix) -> int:
    return int(np.abs(values).max()).bit_length()


def _digits(values: ExactMatrix, width: int) -> list[Floats]:
    """From the lowest place up. Each has the sign of its number."""
    signs = np.sign(values).astype(np.float64)
    sizes = np.abs(_integers(values))
    places = range(0, max(_bits(values), 1), width)
    return [signs * ((sizes >> place) & (2**width - 1)).astype(np.float64) for place in places]
