"""The distinct permutations of a sequence, in three orders and without keeping any."""

from __future__ import annotations

import operator
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import comb
from typing import Any, TypeVar, overload

from linkgraph.algorithms.search import check_choice
from linkgraph.errors import InputError

T = TypeVar("T")


@overload
def permutations(items: str, *, order: str = "lex") -> Iterator[str]: ...  # type: ignore[overload-overlap]
@overload
def permutations(items: Iterable[T], *, order: str = "lex") -> Iterator[tuple[T, ...]]: ...
def permutations(items: Iterable[Any], *, order: str = "lex") -> Iterator[str | tuple[Any, ...]]:
    """Each distinct arrangement once: strings for a string, tuples for anything else.

    ``lex`` is dictionary order. ``antilex`` also starts from the sorted items, but changes the
    front fastest. ``swap`` starts from the items as given, and swaps each later one into place.

    >>> list(permutations("112"))
    ['112', '121', '211']
    >>> list(permutations([1, 2, 3], order="antilex"))[:3]
    [(1, 2, 3), (2, 1, 3), (1, 3, 2)]
    """
    check_choice("order", order, ORDERS)
    try:
        first = list(items) if order == "swap" else sorted(items)
    except TypeError as error:
        raise InputError(f"the items cannot be sorted ({error}); use the order 'swap'") from error
    arrangements = ORDERS[order](first)
    return map("".join, arrangements) if isinstance(items, str) else map(tuple, arrangements)


def count_permutations(items: Iterable[Hashable]) -> int:
    """
    >>> count_permutations("mississippi")
    34650
    """
    count, placed = 1, 0
    for repeats in Counter(items).values():
        placed += repeats
        count *= comb(placed, repeats)
    return count


def _lex(items: list[Any], before: Callable[[Any, Any], bool] = operator.lt) -> Iterator[list[Any]]:
    """Narayana's next permutation, of items that start in the order `before`."""
    while True:
        yield items
        pivot = len(items) - 2
        while pivot >= 0 and not before(items[pivot], items[pivot + 1]):
            pivot -= 1
        if pivot < 0:
            return
        successor = len(items) - 1
        while not before(items[pivot], items[successor]):
            successor -= 1
        items[pivot], items[successor] = items[successor], items[pivot]
        items[pivot + 1 :] = items[:pivot:-1]


def _antilex(items: list[Any]) -> Iterator[list[Any]]:
    return (arrangement[::-1] for arrangement in _lex(items[::-1], operator.gt))


def _swap(items: list[Any]) -> Iterator[list[Any]]:
    """The recursive method with its stack made explicit, so that length is no limit."""
    sources = list(range(len(items)))  # Where the item now in each place was swapped from.
    yield items
    place = len(items) - 1
    while place >= 0:
        source = sources[place]
        items[place], items[source] = items[source], items[place]
        source += 1
        # An item equal to one that has had this place would repeat its arrangements.
        while source < len(items) and items.index(items[source], place) < source:
            source += 1
        if source < len(items):
            items[place], items[source] = items[source], items[place]
            sources[place], place = source, len(items) - 1
            yield items
        else:
            sources[place] = place
            place -= 1


ORDERS: dict[str, Callable[[list[Any]], Iterator[list[Any]]]] = {
    "lex": _lex,
    "swap": _swap,
    "antilex": _antilex,
}


# What a typed text asks to have permuted: its characters, or the items of a list in it.


_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")
_BRACKETS = ("[]", "()", "{}")
_QUOTES = ('""', "''")


@dataclass(frozen=True)
class ItemList:
    items: list[str]
    separator: str
    """Empty if the items are the characters of a text."""

    def arrangements(self, order: str) -> Iterator[Sequence[str]]:
        """Numbers are in the order of their values, so that 9 comes before 10."""
        if not self.separator:
            return permutations("".join(self.items), order=order)
        ranked = sorted(set(self.items))
        if all(map(_NUMBER.fullmatch, ranked)):
            ranked.sort(key=Decimal)
        rank_of = {item: rank for rank, item in enumerate(ranked)}
        arranged = permutations([rank_of[item] for item in self.items], order=order)
        return ([ranked[rank] for rank in ranks] for ranks in arranged)


def typed_items(words: Sequence[str]) -> ItemList:
    """Several words are items. So are those of one text with commas, or with spaces between signs.

    >>> typed_items(["[1, 2, 10]"]).items, typed_items(["a b"]).items, typed_items(["a,"]).items
    (['1', '2', '10'], ['a', 'b'], ['a', ','])
    >>> typed_items(["to", "be"]).items, typed_items(["to be"]).items
    (['to', 'be'], ['t', 'o', ' ', 'b', 'e'])
    """
    text = unicodedata.normalize("NFC", " ".join(words))
    inner = _without(_BRACKETS, text.strip())
    for separator in ",;":
        items = [_without(_QUOTES, item.strip()) for item in inner.split(separator)]
        if len(items) > 1 and all(items):
            return ItemList(items, separator)
    if len(words) > 1:
        return ItemList(list(words), " ")
    items = inner.split()
    if len(items) > 1 and all(len(item) == 1 or _NUMBER.fullmatch(item) for item in items):
        return ItemList(items, " ")
    return ItemList(list(text), "")


def _without(pairs: Sequence[str], text: str) -> str:
    is_wrapped = len(text) > 1 and text[0] + text[-1] in pairs
    return text[1:-1] if is_wrapped else text
