"""The cells of a column as a reader sees them: its numbers to the same decimal place."""

import math
from collections.abc import Sequence
from typing import Any

from linkgraph.text import printable

_SIGNIFICANT_DIGITS = 4
_MOST_TYPED_DECIMALS = 4
_SMALLEST_PLAIN, _LARGEST_PLAIN = 1e-6, 1e15


def cell_texts(values: Sequence[Any], digits: int | None = None) -> list[str]:
    """
    >>> cell_texts([31.5, 40, None]), cell_texts([1 / 3, 0.0, 1 / 70_000])
    (['31.5', '40.0', ''], ['0.3333', '0.0000', '0.000014'])
    >>> cell_texts([34, 2 / 3, True])
    ['34', '0.6667', 'yes']
    """
    if not are_numbers(values):
        return [_text_on_its_own(value, digits) for value in values]
    fractions = [value for value in values if isinstance(value, float) and math.isfinite(value)]
    if not fractions:
        return list(map(cell_text, values))
    if digits is not None:
        return ["" if value is None else f"{value:z.{digits}f}" for value in values]
    places = _places(fractions)
    return ["" if value is None else _number_text(value, places) for value in values]


def _text_on_its_own(value: object, digits: int | None) -> str:
    """In a column that also holds text, the numbers need not line up."""
    if _is_number(value):
        return cell_texts([value], digits)[0]
    return cell_text(value)


def _places(numbers: list[float]) -> int:
    """All that were typed, or else enough for the largest number's significant digits."""
    for places in range(_MOST_TYPED_DECIMALS + 1):
        if all(round(number, places) == number for number in numbers):
            return places
    return _places_for(max(map(abs, numbers)), _SIGNIFICANT_DIGITS, least=2)


def _places_for(size: float, significant: int, least: int) -> int:
    exponent = math.floor(math.log10(max(size, _SMALLEST_PLAIN)))
    return max(significant - 1 - exponent, least)


def _number_text(number: float, places: int) -> str:
    """One that is not 0 never looks it."""
    if not number:
        return f"{0:.{places}f}"
    if not _SMALLEST_PLAIN <= abs(number) < _LARGEST_PLAIN:
        return f"{number:.{_SIGNIFICANT_DIGITS}g}"
    if not round(number, places):
        places = _places_for(abs(number), 2, least=places)
    return f"{number:.{places}f}"


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def are_numbers(values: Sequence[object]) -> bool:
    return all(_is_number(value) for value in values if value is not None)


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else printable(" ".join(str(value).split()))
