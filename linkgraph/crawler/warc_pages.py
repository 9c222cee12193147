"""A worker's task: from a slice of a WARC file to its captures' links, as compact arrays.

A URL travels as a 64-bit hash, so a link costs 8 bytes however long its address is.
"""

import re
import sys
from array import array
from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from hashlib import blake2b

from ada_url import join_url

from linkgraph.crawler import content
from linkgraph.crawler.extract import Extract, extract
from linkgraph.crawler.options import CrawlOptions
from linkgraph.crawler.parsers import parse
from linkgraph.crawler.warc_records import Capture, Damaged, Slice, captures

_ESCAPE = re.compile("%[0-9a-fA-F]{2}")
_UNRESERVED = re.compile("[A-Za-z0-9._~-]")
_SAME_IN_A_FOLDER = re.compile(r"[/.]|https?://|\w[^:]*\Z")
_REMEMBERED_LINKS = 20_000


class Role(IntEnum):
    PAGE = 0
    ASSET = 1
    ERROR = 2


@dataclass
class ParsedSlice:
    """A row for each capture. When grouping by host, names and links are those of hosts."""

    piece: Slice
    keys: "array[int]" = field(default_factory=lambda: array("q"))
    times: "array[float]" = field(default_factory=lambda: array("d"))
    roles: "array[int]" = field(default_factory=lambda: array("b"))
    names: list[str] = field(default_factory=list)
    link_counts: "array[int]" = field(default_factory=lambda: array("i"))
    links: "array[int]" = field(default_factory=lambda: array("q"))
    weights: "array[int]" = field(default_factory=lambda: array("i"))
    """For each link between hosts, how many links between pages it stands for."""
    kinds: list[tuple[int, str, str]] = field(default_factory=list)
    """Row, URL and kind of the links that are not plain ``a`` elements."""
    attributes: dict[str, dict[int, str]] = field(default_factory=dict)
    damage: str | None = None


@lru_cache(_REMEMBERED_LINKS)
def key_of(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)


def normalised(base: str, href: str) -> str | None:
    """The web address that an href leads to, in one spelling, or None if it leads to none.

    >>> normalised("http://a.example/", "HTTP://B.example:80/x/../%7euser%2f#top")
    'http://b.example/~user%2F'
    """
    try:
        url: str = join_url(base, href).partition("#")[0]
    except ValueError:
        return None
    if not url.startswith(("http://", "https://")):
        return None
    return _ESCAPE.sub(_plain_escape, url) if "%" in url else url


# A host's pages come together in a crawl, and share most of their links.
_remembered = lru_cache(_REMEMBERED_LINKS)(normalised)


def _plain_escape(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    return character if _UNRESERVED.match(character) else escape[0].upper()


def host_of(url: str) -> str:
    return url.split("/", 3)[2].rpartition("@")[2]


def parse_slice(piece: Slice, options: CrawlOptions) -> ParsedSlice:
    parsed = ParsedSlice(piece)
    try:
        for capture in captures(piece, options.max_page_size):
            if url := normalised("http://base.invalid/", capture.url):
                _add(parsed, url, capture, options)
    except Damaged as damage:
        parsed.damage = str(damage)
    return parsed


def _add(parsed: ParsedSlice, url: str, capture: Capture, options: CrawlOptions) -> None:
    role = Role.ERROR if capture.status >= 400 else Role.ASSET
    found, unreadable = Extract(), None
    if role == Role.ASSET and (capture.location or capture.is_html) and options.selects(url):
        role = Role.PAGE
        try:
            found = _extract(capture, options)
        except content.Unreadable as reason:
            unreadable = str(reason)
    base = (normalised(url, found.base) if found.base else None) or url
    others = [(kind, to) for kind, href in found.other_links if (to := normalised(base, href))]
    folder = base[: base.partition("?")[0].rfind("/") + 1]
    targets = {
        to
        for href in set(found.hrefs)
        if (to := _remembered(folder if _SAME_IN_A_FOLDER.match(href) else base, href))
    }
    targets.update(to for _, to in others)

    row = len(parsed.keys)
    parsed.keys.append(key_of(url))
    # A stand-in is moved to long ago, so that any real capture is later.
    parsed.times.append(capture.time - 1e11 * capture.is_stand_in)
    parsed.roles.append(role)
    if options.group == "host":
        hosts = Counter(map(host_of, targets))
        del hosts[host_of(url)]
        parsed.names.append(sys.intern(host_of(url)))
        parsed.link_counts.append(len(hosts))
        parsed.links.extend(map(key_of, hosts))
        parsed.weights.extend(hosts.values())
        return
    parsed.names.append("" if role == Role.ASSET else url)
    parsed.link_counts.append(len(targets))
    parsed.links.extend(map(key_of, targets))
    parsed.kinds += [(row, to, kind) for kind, to in sorted(others)]
    redirect = found.refresh and normalised(base, found.refresh)
    for key, text in (("title", found.title), ("redirect", redirect), ("unreadable", unreadable)):
        if text:
            parsed.attributes.setdefault(key, {})[row] = text


def _extract(capture: Capture, options: CrawlOptions) -> Extract:
    if capture.location:
        return Extract(refresh=capture.location, other_links=[("redirect", capture.location)])
    if isinstance(capture.body, content.Unreadable):
        raise capture.body
    markup = content.page_markup(capture.body, options.max_page_size)
    tree = parse(markup, options.parser, encoding=capture.charset, xml=capture.is_xml)
    return extract(tree, options.within)
