"""Whether a link's fragment names something on its page."""

from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

import numpy as np

from linkgraph.indexed import Ints
from linkgraph.site.parsing.records import unpacked
from linkgraph.site.sources.listing import decoded
from linkgraph.site.tables import NO_PAGE, PageTable


def lost_anchors(
    pages: PageTable, anchors: dict[int, bytes], ends: Ints, fragments: Ints, texts: list[str]
) -> Iterator[tuple[int, str]]:
    """The rows whose fragment is missing on the page at their end, each with that fragment."""
    rows = np.flatnonzero((fragments != 0) & (ends != NO_PAGE))
    pairs, pair_of_row = np.unique(
        ends[rows].astype(np.int64) * len(texts) + fragments[rows], return_inverse=True
    )
    lost: dict[int, str] = {}
    for page, numbered in groupby(enumerate(pairs.tolist()), lambda pair: pair[1] // len(texts)):
        # Nothing is known of an unreadable page, and a redirect may pass the fragment on.
        if page not in anchors or page in pages.redirects:
            continue
        names = set(unpacked(anchors[page]))
        for number, pair in numbered:
            fragment = texts[pair % len(texts)].rstrip()
            if not is_found(fragment, names):
                lost[number] = decoded(fragment)
    is_lost = np.isin(pair_of_row, list(lost))
    for row, number in zip(rows[is_lost].tolist(), pair_of_row[is_lost].tolist(), strict=True):
        yield row, lost[number]


def is_found(fragment: str, names: set[str]) -> bool:
    """
    >>> [is_found(fragment, {"café"}) for fragment in ("caf%C3%A9", "top", ":~:text=a", "cafe")]
    [True, True, True, False]
    """
    if fragment in names:
        return True
    fragment = fragment.partition(":~:")[0]  # What follows is text to scroll to.
    spellings = (fragment, decoded(fragment), quote(fragment, safe="%/?:@!$&'()*+,;="))
    return fragment.lower() in ("", "top") or not names.isdisjoint(spellings)
