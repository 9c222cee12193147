"""The cells of a table as a reader sees them: each column's numbers to the same decimal place."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from linkgraph.errors import LimitError
from linkgraph.text import printable

_SIGNIFICANT_DIGITS = 4
_MOST_TYPED_DECIMALS = 4
_SMALLEST_PLAIN, _LARGEST_PLAIN = 1e-6, 1e15
_MOST_CELLS = 2_000_000


@dataclass(frozen=True)
class Typesetting:
    has_header: bool = True
    most_rows: int | None = None
    digits: int | None = None
    """Decimal places, if they are not chosen for each column."""


@dataclass(frozen=True)
class SetColumn:
    heading: str
    cells: list[str]
    is_numeric: bool


def set_columns(table: Iterable[Iterable[object]], setting: Typesetting) -> list[SetColumn]:
    rows = iter(table)
    headings = list(next(rows, ())) if setting.has_header else []
    body, size = [], 0
    for row in islice(rows, setting.most_rows):
        body.append(list(row))
        size += len(body[-1])
        if size > _MOST_CELLS:
            raise LimitError(
                f"the table passes {_MOST_CELLS:,} cells, too many for a document; "
                "write it as .csv or .xlsx"
            )
    return [
        SetColumn(_text(heading), cell_texts(values, setting.digits), _are_numbers(values))
        for heading, *values in zip_longest(headings, *body)
    ]


def cell_texts(values: Sequence[Any], digits: int | None = None) -> list[str]:
    """
    >>> cell_texts([31.5, 40, None]), cell_texts([1 / 3, 0.0, 1 / 70_000])
    (['31.5', '40.0', ''], ['0.3333', '0.0000', '0.000014'])
    >>> cell_texts([34, 2 / 3, True])
    ['34', '0.6667', 'yes']
    """
    if not _are_numbers(values):
        return [cell_texts([it], digits)[0] if _is_number(it) else _text(it) for it in values]
    fractions = [value for value in values if isinstance(value, float) and math.isfinite(value)]
    if not fractions:
        return list(map(_text, values))
    if digits is not None:
        return ["" if value is None else f"{value:z.{digits}f}" for value in values]
    places = _places(fractions)
    return ["" if value is None else _number_text(value, places) for value in values]


def _places(numbers: list[float]) -> int:
    """All that were typed, or else enough for the largest number's significant digits."""
    for places in range(_MOST_TYPED_DECIMALS + 1):
        if all(round(number, places) == number for number in numbers):
            return places
    return _places_for(max(map(abs, numbers)), _SIGNIFICANT_DIGITS, least=2)


def _places_for(size: float, significant: int, least: int) -> int:
    return max(significant - 1 - math.floor(math.log10(max(size, _SMALLEST_PLAIN))), least)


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


def _are_numbers(values: Sequence[object]) -> bool:
    return all(_is_number(value) for value in values if value is not None)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else printable(" ".join(str(value).split()))
