"""What the text in a cell of a table stands for."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, islice

from linkgraph.messages import option

SAMPLE_ROWS = 200
"""How many rows a guess looks at."""
MISSING = math.nan
"""A cell that says nothing. A triangle of such cells mirrors the other."""
NO_EDGE = math.inf
"""A cell that denies an edge outright, even where zeros are kept."""

_SPELLED = {
    **dict.fromkeys(["", "-", "--", "–", "—", "−", "."], MISSING),
    **dict.fromkeys(["na", "n/a", "#n/a", "<na>", "nan", "null", "none"], MISSING),
    **dict.fromkeys(["inf", "+inf", "-inf", "infinity", "∞", "\\infty"], NO_EDGE),
    "true": 1.0,
    "false": 0.0,
}
_EXPONENT = r"(?:[eE][+-]?\d+)?"
_GROUP_SPACE = re.compile(r"(?<=\d)[ \u00a0\u202f\u2009'’](?=\d{3}(?!\d))")
_WHOLE = re.compile(rf"[+-]?\d+{_EXPONENT}", re.A)
_FORTRAN = re.compile(r"[+-]?\d*+\.\d*+(?<=\d)[dD][+-]\d+", re.A)
_DECIMAL = {
    mark: re.compile(rf"[+-]?(?:\d+[{mark}]\d*|[{mark}]\d+){_EXPONENT}", re.A) for mark in ".,"
}
# Keyed by the decimal mark: the thousands are then set apart by the other one.
_GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(?:[{other}]\d{{3}})+(?:[{mark}]\d*)?", re.A)
    for mark, other in (".,", ",.")
}
_LONGEST_COUNT = 18  # Any of that many digits fits in 64 bits.


def values_by_mark(cell: str) -> dict[str, float]:
    """The value of a cell under each decimal mark that gives it one.

    >>> values_by_mark("2,5"), values_by_mark("1,234"), values_by_mark("one")
    ({',': 2.5}, {'.': 1234.0, ',': 1.234}, {})
    """
    spelled = _SPELLED.get(cell.lower())
    if spelled is not None:
        return dict.fromkeys(".,", spelled)
    cell = _GROUP_SPACE.sub("", cell.replace("−", "-"))
    if _FORTRAN.fullmatch(cell):
        return {".": float(cell.lower().replace("d", "e"))}
    if _WHOLE.fullmatch(cell):
        return dict.fromkeys(".,", float(cell))
    return {
        mark: float(cell.replace(other, "").replace(mark, "."))
        for mark, other in (".,", ",.")
        if _DECIMAL[mark].fullmatch(cell) or _GROUPED[mark].fullmatch(cell)
    }


def is_word(cell: str) -> bool:
    """Whether a cell holds neither a number nor a way to say that there is none."""
    return not (cell.isascii() and cell.isdigit()) and not values_by_mark(cell)


def mostly_words(cells: Sequence[str]) -> bool:
    """
    >>> mostly_words(["a", "", "b", "1"]), mostly_words(["a", "NA"])
    (True, False)
    """
    written = [cell for cell in cells[:SAMPLE_ROWS] if cell]
    return are_most(map(is_word, written))


def are_most(truths: Iterable[bool]) -> bool:
    """Whether more than half are true.

    >>> are_most([True, True, False]), are_most([True, False])
    (True, False)
    """
    votes = list(truths)
    return sum(votes) > len(votes) / 2


def are_numbers(cells: Iterable[str]) -> bool:
    """Whether there is a cell that is not blank, and no word."""
    written = set(cells) - {""}
    return bool(written) and not any(map(is_word, written))


def is_count(cell: str) -> bool:
    """Whether a cell is a small whole number, as a size or a node's number is."""
    return cell.isascii() and cell.isdigit() and len(cell) <= _LONGEST_COUNT


def are_consecutive(cells: list[str]) -> bool:
    """Whether they count from 0 or from 1.

    >>> are_consecutive(["0", "1"]), are_consecutive(["1", "2"]), are_consecutive(["2", "3"])
    (True, True, False)
    """
    counting = list(map(str, range(len(cells) + 1)))
    return cells in (counting[:-1], counting[1:])


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells show, if they show one and only one.

    >>> decimal_mark(["12.500", "0.5"]), decimal_mark(["12.500", "800"])
    ('.', None)
    """
    readings = (values_by_mark(cell) for cell in cells if "." in cell or "," in cell)
    telling = (mark for found in readings if len(found) == 1 for mark in found)
    shown = set(islice(telling, SAMPLE_ROWS))
    return shown.pop() if len(shown) == 1 else None


def likely_mark(cells: Iterable[str], delimiter: str | None, beside: Iterable[str]) -> str | None:
    """For numbers that show no decimal mark: that of the delimiter, or of the cells `beside` them.

    >>> likely_mark(["1,250"], ";", []), likely_mark(["1.250"], ";", [])
    (',', None)
    >>> likely_mark(["1.250", "2"], ",", []), likely_mark(["1.250", "950"], ",", [])
    ('.', None)
    >>> likely_mark(["1.250", "2"], ";", ["0.5"]), likely_mark(["1.250", "950"], ";", ["0.5"])
    ('.', None)
    """
    numbers = {cell for cell in set(cells) if not is_word(cell)}
    if any("," in cell for cell in numbers):
        # Semicolons are what spreadsheets write where the comma is the decimal mark.
        return "," if delimiter == ";" else decimal_mark(chain(numbers, beside))
    has_hundreds = any(cell.isdigit() and len(cell) == 3 for cell in numbers)
    # A program that writes 1.250 for one and a quarter would not write 950 without a point.
    is_padded = any("." in cell and cell.endswith("0") for cell in numbers)
    if delimiter in (",", " ") and not (is_padded and has_hundreds):
        return "."
    # Versions and coordinates have a point in any language.
    mark = decimal_mark(beside)
    return None if mark == "." and has_hundreds else mark


class Unclear(Exception):
    """A cell with no single value. The argument says what is wrong with it."""


class Values(dict[str, float]):
    """Maps a cell to its value. `find_mark` is called only if the decimal mark matters."""

    _REMEMBERED = 10_000

    def __init__(self, find_mark: Callable[[], str | None]) -> None:
        self._find_mark = find_mark

    @classmethod
    def with_mark(cls, mark: str | None) -> "Values":
        return cls(lambda: mark)

    @cached_property
    def mark(self) -> str | None:
        return self._find_mark()

    def __missing__(self, cell: str) -> float:
        found = values_by_mark(cell)
        if not found:
            raise Unclear("is not a number; write a weight, or 0 for no edge")
        value = next(iter(found.values()))
        if len(set(found.values())) == 2:
            if self.mark is None:
                raise Unclear(
                    f"is {found['.']:g} with a decimal point, and {found[',']:g} with a decimal "
                    f"comma; say which with {option('decimal', '.')} or {option('decimal', ',')}"
                )
            value = found[self.mark]
        if math.isinf(value) and cell.lower() not in _SPELLED:
            raise Unclear("is past the largest number, 1e308; write a smaller one")
        if len(self) < self._REMEMBERED:
            self[cell] = value
        return value
