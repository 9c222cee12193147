"""A page's own word on what is above it: its breadcrumb, or its link up."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, zip_longest
from typing import Any

from turbohtml import Document, Element, Text

from linkgraph.site.parsing.menus.entries import (
    NO_ENTRY,
    STEP,
    AddressOf,
    address_of_link,
    has_words,
    href_of,
    label_of,
)
from linkgraph.site.parsing.records import NO_ADDRESS, TOP, Entry
from linkgraph.site.parsing.regions import (
    MAIN,
    UP,
)
from linkgraph.text import printable

_MOST_WORDS_IN_A_TRAIL = 60
# Each selector starts with one tag, which the parser finds in an index and not by a search.
_CALLED_A_BREADCRUMB = ", ".join(
    f"[{key}*=breadcrumb i]" for key in ("class", "id", "aria-label", "itemtype")
)
_BREADCRUMBS = [f"{tag}:is({_CALLED_A_BREADCRUMB})" for tag in ("nav", "ol", "ul", "div", "p")]
_TO_AN_INDEX = 'a:is([href$="index.html"], [href$="./"], [href$="."], [href="/"]):not([href*="#"])'
_SEPARATOR = re.compile(r"\s*(?:[»›>→▸❯]|::)\s*")
_BETWEEN_CRUMBS = re.compile(rf"{_SEPARATOR.pattern}|(?<!\S)[/|](?!\S)")
_MALFORMED = ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError
_LINK = "\0"  # No parser leaves one in a page's own text.


def link_up(page: Document) -> str | None:
    links = page.select(f"link{UP}") or page.select(f"a{UP}")
    links = links or page.find_all("a", text="Up") or page.find_all("a", text="up")
    return next((href for href in map(href_of, links) if href and not href.startswith("#")), None)


def trail_of(page: Document, titles: set[str], address_of: AddressOf) -> list[Entry]:
    """The crumbs as they stand. One that a visitor sees is preferred, as its links are local."""
    rows = [row for selector in _BREADCRUMBS for row in page.select(selector) if _is_one_line(row)]
    trails = [list(_crumbs(row, address_of)) for row in rows]
    for link in page.select(_TO_AN_INDEX):
        if (row := _row_that_starts_at(link, titles)) is not None:
            first = Entry(label_of(link.text), address_of(href_of(link)), TOP)
            trails.append(list(dropwhile(first.__ne__, _crumbs(row, address_of))))
    for trail in trails:
        if len(trail) > 1:
            return trail
    for script in page.select('script[type="application/ld+json"]'):
        if "BreadcrumbList" in script.text:
            with suppress(*_MALFORMED):  # A search engine ignores such a list too.
                return _listed_crumbs(json.loads(script.text), address_of)
    return []


def _row_that_starts_at(link: Element, titles: set[str]) -> Element | None:
    """An unmarked breadcrumb is a line in which a sign such as "»" follows a home page.

    A slash may also stand between the entries of a menu, so such a line must end in the title.
    """
    after = next((one.text for one in link.next_siblings if one.text.strip()), "")
    has_a_sign, has_a_slash = _SEPARATOR.match(after), after.lstrip().startswith("/")
    row = link.closest("ul, ol, p, div, td, nav, h1") if has_a_sign or has_a_slash else None
    if row is None or not _is_one_line(row) or STEP.fullmatch(link.text):
        return None
    return row if has_a_sign or label_of(row.text.rpartition(" / ")[2]) in titles else None


def _is_one_line(row: Element) -> bool:
    is_short = len(row.text.split()) <= _MOST_WORDS_IN_A_TRAIL
    return is_short and row.select_one(f"li li, h1, {MAIN}") is None


def _crumbs(row: Element, address_of: AddressOf) -> Iterator[Entry]:
    """Each link, and each text between the signs. The row is left empty, as it is no menu."""
    row.remove(NO_ENTRY)
    links = [
        Entry(label_of(a.text), address_of_link(a, address_of), TOP) for a in row.select("a[href]")
    ]
    if links and links[0].address == NO_ADDRESS:  # On a home page, its own crumb leads to "#".
        links[0] = links[0]._replace(address=address_of(""))
    for link in row.select("a[href]"):
        link.set_text(_LINK)
    for item in row.select("li") or row.select(":scope > :is(span, div)"):
        item.append(Text("»"))
    for text, crumb in zip_longest(row.text.split(_LINK), links):
        labels = filter(has_words, _BETWEEN_CRUMBS.split(text or ""))
        yield from (Entry(label_of(label), NO_ADDRESS, TOP) for label in labels)
        if crumb is not None:
            yield crumb
    row.clear()


def _listed_crumbs(data: Any, address_of: AddressOf) -> list[Entry]:
    """Those of a BreadcrumbList of schema.org, wherever in the data it is."""
    pending = [data]
    for one in pending:
        if isinstance(one, dict) and one.get("@type") == "BreadcrumbList":
            crumbs = []
            for item in sorted(one["itemListElement"], key=lambda it: int(it.get("position", 0))):
                target = item.get("item") or {}
                if isinstance(target, str):
                    target = {"@id": target}
                address = address_of(printable(target["@id"])) if target.get("@id") else NO_ADDRESS
                crumbs.append(Entry(label_of(item.get("name") or target["name"]), address, TOP))
            return crumbs
        if isinstance(one, dict | list):
            pending += one.values() if isinstance(one, dict) else one
    return []
