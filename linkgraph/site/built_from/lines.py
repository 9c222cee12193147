"""Which written link each link of a built page came from.

Each has keys, from the strictest down. Those that share a key are paired in order, but only if both
sides have equally many: else a generator made one of them, or dropped one.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import NamedTuple, TypeAlias

from linkgraph.site.built_from.patterns import WrittenLink
from linkgraph.site.findings import Place
from linkgraph.site.near_targets import slug
from linkgraph.site.sources.listing import decoded
from linkgraph.text.words import letters

Key: TypeAlias = tuple[int | str, ...]

_HREF, _PAGE, _LAST_NAME, _ANCHOR, _ONLY_PAGE, _ONLY_LAST_NAME, _ONLY_ANCHOR, _ONLY_TEXT = range(8)
_EMOJI_OR_MACRO = re.compile(r"(?<![\w:]):[a-z][\w+-]*:(?!:)|\{[^{}]*\}+")
_WORD = re.compile(r"[^\W_]+")
_HASH = re.compile(r"[.-](?:[0-9a-f]{16,}|[\w-]{8})(?=\.(?:png|jpe?g|gif|svg|webp|pdf|zip)$)")


class BuiltLink(NamedTuple):
    place: Place
    reached: str | None
    """The page that it leads to."""
    is_navigation: bool


def matched(
    built: list[BuiltLink], written: Iterable[list[WrittenLink]], page_of: Mapping[str, str]
) -> Iterator[tuple[BuiltLink, WrittenLink]]:
    """`written` comes in lots, the surest first. `page_of` has the page of each source file."""
    unmatched = {number: set(_keys_of_built(link)) for number, link in enumerate(built)}
    for lot in written:
        unused = {number: set(_keys_of_written(link, page_of)) for number, link in enumerate(lot)}
        pairs: dict[int, int] = {}
        for is_navigation in (False, True):
            own = {
                n: keys for n, keys in unmatched.items() if built[n].is_navigation == is_navigation
            }
            ours, theirs = _by_key(own), _by_key(unused)
            shared = sorted(ours.keys() & theirs.keys())
            strict = [key for key in shared if key[0] in range(_ONLY_PAGE)]
            for by_order, keys in enumerate([strict] if is_navigation else [shared, strict]):
                known = sorted(pairs.items())
                for key in keys:
                    left = [number for number in ours[key] if number in unmatched]
                    right = [number for number in theirs[key] if number in unused]
                    if by_order and len(right) == 1:
                        left = _between_the_neighbours(left, right[0], known)
                    if len(left) == len(right):
                        for one, other in zip(left, right, strict=True):
                            del unmatched[one], unused[other]
                            pairs[other] = one
        yield from ((built[one], lot[other]) for other, one in pairs.items())


def _between_the_neighbours(
    built: list[int], written: int, pairs: list[tuple[int, int]]
) -> list[int]:
    """A table of contents may repeat a link, but not where the author put it."""
    place = bisect_left(pairs, (written, 0))
    low = pairs[place - 1][1] if place else -1
    high = pairs[place][1] if place < len(pairs) else inf
    return [number for number in built if low < number < high]


def _by_key(keys: dict[int, set[Key]]) -> dict[Key, list[int]]:
    numbers = defaultdict(list)
    for number, own in keys.items():
        for key in own:
            numbers[key].append(number)
    return numbers


def _keys_of_built(link: BuiltLink) -> Iterator[Key]:
    href, text = link.place["href"], letters(link.place["text"])
    path, _, fragment = decoded(href).partition("#")
    anchor, name = letters(fragment), _last_name(path)
    yield _HREF, decoded(href), text
    if href == "#":  # A theme's button, which the looser keys would take for a link to an index.
        return
    if link.reached is not None:
        yield from [(_PAGE, link.reached, anchor, text), (_ONLY_PAGE, link.reached, anchor)]
    for one in {name, _last_name(_HASH.sub("", path))}:
        yield from [(_LAST_NAME, one, anchor, text), (_ONLY_LAST_NAME, one, anchor)]
    if not text:  # Such as the sign beside a heading.
        return
    yield _ONLY_TEXT, text
    words = _WORD.findall(fragment.lower())
    for start in range(len(words)):  # A reference may leave out its module, or "term-".
        ending = " ".join(words[start:])
        yield from [(_ANCHOR, -len(ending), ending, text), (_ONLY_ANCHOR, -len(ending), ending)]


def _keys_of_written(link: WrittenLink, page_of: Mapping[str, str]) -> Iterator[Key]:
    text = letters(_EMOJI_OR_MACRO.sub("", link.text))
    takes_any_text = not (text and link.has_own_text) or "{{" in link.text
    path, _, fragment = decoded(link.destination).partition("#")
    anchor, page = letters(fragment), page_of.get(link.reached or "")
    for one in {text, letters(link.text)}:
        yield _HREF, decoded(link.href), one
        yield (_PAGE, page, anchor, one) if page else (_LAST_NAME, _last_name(path), anchor, one)
    if takes_any_text:
        yield (_ONLY_PAGE, page, anchor) if page else (_ONLY_LAST_NAME, _last_name(path), anchor)
    if link.is_reference:
        name = " ".join(_WORD.findall(link.destination.lower()))
        yield _ANCHOR, -len(name), name, text
        yield (_ONLY_ANCHOR, -len(name), name) if takes_any_text else (_ONLY_TEXT, text)


def _last_name(path: str) -> str:
    """
    >>> _last_name("../Set-up.md"), _last_name("/guide/set-up/?a=1")
    ('setup', 'setup')
    """
    return letters(slug(path.partition("?")[0]).rpartition("/")[2])
