"""An attribute of the nodes, as numbers or as categories."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from linkgraph.graph import Floats, IndexedGraph, Ints, attributes, plain_number

NO_VALUE = -1
UNGROUPED = "(none)"
_MOST_CODES = 12
_MOST_DIGITS = 24
# Among numbers only: among names, NA may be North America.
_NO_NUMBER = ("na", "n/a", "#n/a", "null", "none", "-", "?")


@dataclass(frozen=True)
class Numbers:
    title: str
    values: Floats
    """NaN for a node that has none."""


@dataclass(frozen=True)
class Categories:
    title: str
    codes: Ints
    """Each node's place in `names`, or `NO_VALUE`."""
    names: Sequence[str]


Variable: TypeAlias = Numbers | Categories


def attribute_values(graph: IndexedGraph, name: str) -> list[Any]:
    """None for a node that has none."""
    return list(map(graph.node_data.get(name, {}).get, graph.nodes))


def as_categories(numbers: Numbers) -> Categories:
    is_known = ~np.isnan(numbers.values)
    distinct = np.unique(numbers.values[is_known])
    codes = np.where(is_known, np.searchsorted(distinct, numbers.values), NO_VALUE)
    return Categories(numbers.title, codes, list(map(value_text, distinct.tolist())))


def are_codes(values: Floats) -> bool:
    """Whether numbers only tell a few groups apart.

    >>> are_codes(np.array([1, 2, 3, 2.0])), are_codes(np.array([18, 19, 40.0]))
    (True, False)
    """
    distinct = np.unique(values[~np.isnan(values)])
    if len(distinct) == 0 or len(distinct) > _MOST_CODES:
        return False
    has_no_gaps = (np.diff(distinct) == 1).all()
    return bool(distinct[0] in (0, 1) and has_no_gaps)


def first_text(found: Categories) -> str | None:
    """A value that keeps an attribute from being numbers."""
    return next((name for name in found.names if _as_number(name) is None), None)


def attribute(graph: IndexedGraph, name: str) -> Variable:
    return variable_of(name, attribute_values(graph, name))


def variable_of(name: str, values: Sequence[Any]) -> Variable:
    numbers = list(map(_as_number, values))
    if None not in numbers and not np.isnan(np.array(numbers)).all():
        return Numbers(name, np.array(numbers, np.float64))
    return categories_of(name, values)


def categories_of(name: str, values: Sequence[Any]) -> Categories:
    """The commonest first."""
    texts = [None if is_missing(value) else str(value) for value in values]
    counts = Counter(text for text in texts if text is not None)
    names = sorted(counts, key=lambda text: (-counts[text], text))
    codes: dict[str | None, int] = {text: code for code, text in enumerate(names)}
    return Categories(name, np.array([codes.get(text, NO_VALUE) for text in texts]), names)


def _as_number(value: Any) -> float | None:
    """NaN for a missing value, and None for one that is no number. A list counts its entries."""
    says_it_is_missing = isinstance(value, str) and value.strip().lower() in _NO_NUMBER
    if is_missing(value) or says_it_is_missing:
        return math.nan
    if isinstance(value, list):
        return len(value)
    if isinstance(value, bool) or not isinstance(value, str | Real):
        return None
    if isinstance(value, str) and attributes.CODE.match(value):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else math.nan


def is_missing(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or (isinstance(value, str) and not value.strip())


def group_names(graph: IndexedGraph, name: str) -> list[str]:
    """Each node's value as the name of its group."""
    values = attribute_values(graph, name)
    return [UNGROUPED if is_missing(value) else value_text(value) for value in values]


def value_text(value: object) -> str:
    """
    >>> value_text(2.0), value_text(True), value_text("2.0")
    ('2', 'True', '2.0')
    """
    return str(plain_number(value) if isinstance(value, float) else value)


def in_natural_order(value: object) -> list[str]:
    """
    >>> sorted(["Room 10", "room 9", "Hall"], key=in_natural_order)
    ['Hall', 'room 9', 'Room 10']
    """
    parts = re.split(r"(\d+)", str(value).casefold())
    return [part.zfill(_MOST_DIGITS) if part.isdecimal() else part for part in parts]
