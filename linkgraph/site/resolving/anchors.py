"""Whether a link's fragment names something on its page."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

import numpy as np

from linkgraph.site.columns import UTILITY
from linkgraph.site.parsing.records import unpacked
from linkgraph.site.sources.listing import decoded
from linkgraph.site.tables import MOST_REDIRECTS, NO_PAGE, LinkTable, PageTable

_SCRIPT_ROUTE = ("/", "!")
_LINE_RANGE = re.compile(r"(L?\d+)-(L?\d+)")


class LostAnchor(NamedTuple):
    fragment: str
    landing: int
    """The page where the link ends, after any redirects."""
    names: set[str]
    """The anchors of that page."""


def lost_anchors(pages: PageTable, links: LinkTable) -> Iterator[tuple[int, LostAnchor]]:
    """The rows whose fragment is missing on the page that they lead to."""
    if links.fragments is None:
        return
    ends, texts = links.ends(), links.fragment_texts
    rows = np.flatnonzero((links.fragments != 0) & (ends != NO_PAGE))
    # Each pair of a page and a fragment is checked once, as one number.
    pair_numbers = ends[rows].astype(np.int64) * len(texts) + links.fragments[rows]
    pairs, pair_of_row = np.unique(pair_numbers, return_inverse=True)
    linked, fragments = np.divmod(pairs, len(texts))
    lost: dict[int, LostAnchor] = {}
    numbered = enumerate(zip(linked.tolist(), fragments.tolist(), strict=True))
    for page, group in groupby(numbered, lambda entry: entry[1][0]):
        landing = _landing(pages, links, page)
        if landing == NO_PAGE:
            continue
        names = set(unpacked(pages.anchors[landing]))
        for number, (_, fragment) in group:
            text = texts[fragment].rstrip()
            if text not in names and not is_found(text, names):
                lost[number] = LostAnchor(decoded(text), landing, names)
    is_lost = np.isin(pair_of_row, list(lost))
    for row, number in zip(rows[is_lost].tolist(), pair_of_row[is_lost].tolist(), strict=True):
        yield row, lost[number]


def _landing(pages: PageTable, links: LinkTable, page: int) -> int:
    """Where a fragment is looked for, or `NO_PAGE` if that cannot be known."""
    for _ in range(MOST_REDIRECTS):
        if page in pages.own_fragments or pages[UTILITY].get(pages.names[page]) == "script":
            break
        if page not in pages.redirects:
            return page if page in pages.anchors else NO_PAGE
        page = int(links.pages_of_targets[pages.redirects[page]])
    return NO_PAGE


def is_found(fragment: str, names: set[str]) -> bool:
    """Whether a browser finds a fragment, or a script is plainly meant to.

    >>> [is_found(fragment, {"café"}) for fragment in ("caf%C3%A9", "top", "/cart/7", "cafe")]
    [True, True, True, False]
    """
    fragment = fragment.partition(":~:")[0]  # What follows is text to scroll to.
    if fragment.lower() in ("", "top") or fragment.startswith(_SCRIPT_ROUTE):
        return True
    lines = _LINE_RANGE.fullmatch(fragment)
    if lines and names.issuperset(lines.groups()):
        return True
    spellings = (fragment, decoded(fragment), quote(fragment, safe="%/?:@!$&'()*+,;="))
    return not names.isdisjoint(spellings)
