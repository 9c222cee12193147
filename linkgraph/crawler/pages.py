"""A worker's task: from a batch of pages to their links, as compact arrays.

A worker knows nothing of the collection's other files. It hands back addresses, and
`linkgraph.crawler.merge` finds out what they lead to.
"""

import os
import zlib
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from linkgraph.crawler import content
from linkgraph.crawler.addresses import Resolver
from linkgraph.crawler.extract import extract
from linkgraph.crawler.listing import decoded
from linkgraph.crawler.options import CrawlOptions
from linkgraph.crawler.parsers import parse

_BATCH_BYTES = 4 << 20


class Page(NamedTuple):
    number: int
    name: str
    source: str | bytes | content.Unreadable
    """A path for the worker to read, the bytes themselves, or why there are none."""


@dataclass
class ParsedBatch:
    """Pages are known by their numbers, and addresses by their places in `addresses`."""

    pages: list[int] = field(default_factory=list)
    link_counts: list[int] = field(default_factory=list)
    links: "array[int]" = field(default_factory=lambda: array("i"))
    addresses: list[str] = field(default_factory=list)
    kinds: list[tuple[int, int, str]] = field(default_factory=list)
    """Page, address and kind of the links that are not plain ``a`` elements."""
    titles: dict[int, str] = field(default_factory=dict)
    redirects: dict[int, int] = field(default_factory=dict)
    unreadable: dict[int, str] = field(default_factory=dict)
    anchors: "dict[int, array[int]]" = field(default_factory=dict)
    """Each page's `anchor_hash` values, sorted."""


def anchor_hash(anchor: str) -> int:
    return zlib.crc32(anchor.encode())


def batches(pages: Iterable[Page], size: int) -> Iterator[list[Page]]:
    batch, held = [], 0
    for page in pages:
        batch.append(page)
        held += len(page.source) if isinstance(page.source, bytes) else 0
        if len(batch) == size or held > _BATCH_BYTES:
            yield batch
            batch, held = [], 0
    if batch:
        yield batch


class _Places(dict[str, int]):
    """Maps an href to the place of its address, resolving it once for a whole folder."""

    def __init__(self, site_url: str | None) -> None:
        self.addresses: dict[str, int] = {}
        self._resolver = Resolver(site_url)
        self._base = self._folder = ""

    def enter(self, page: str, base_href: str | None) -> None:
        self._base = self._resolver.page_url(page)
        if base_href is not None:
            self._base = (self._resolver.join(self._base, base_href) or self._base).split("#")[0]
        folder = self._base.partition("?")[0].rpartition("/")[0]
        if folder != self._folder:
            self._folder = folder
            self.clear()

    def __missing__(self, href: str) -> int:
        url = self._resolver.join(self._base, href)
        address = self._resolver.address(url, href)
        place = self.addresses.setdefault(address, len(self.addresses))
        # An href such as "" or "?page=2" means something else on the folder's next page.
        if url is None or not url.startswith(self._base.partition("?")[0]):
            self[href] = place
        return place


def parse_batch(pages: list[Page], options: CrawlOptions) -> ParsedBatch:
    batch, places = ParsedBatch(), _Places(options.site_url)
    for page in pages:
        try:
            links = _parse_page(page, options, batch, places)
        except content.Unreadable as reason:
            batch.unreadable[page.number], links = str(reason), set()
        batch.pages.append(page.number)
        batch.link_counts.append(len(links))
        batch.links.extend(links)
    batch.addresses = list(places.addresses)
    return batch


def _parse_page(page: Page, options: CrawlOptions, batch: ParsedBatch, places: _Places) -> set[int]:
    markup = content.page_markup(_read(page.source, options), options.max_page_size)
    xml = page.name.lower().endswith((".xhtml", ".xhtml.gz"))
    tree = parse(markup, options.parser, xml=xml)
    found = extract(tree, options.within)
    places.enter(page.name, found.base)
    if options.anchors:
        anchors = set(tree.anchors())
        batch.anchors[page.number] = array("I", sorted(map(anchor_hash, anchors)))
        # Most fragments point within their own page, and need not travel if they hold.
        hrefs = {
            href
            for href in found.hrefs
            if found.base is not None or not (href[:1] == "#" and decoded(href[1:]) in anchors)
        }
    else:
        hrefs = {href.partition("#")[0] if "#" in href else href for href in found.hrefs}
    links = set(map(places.__getitem__, hrefs))

    for kind, href in found.other_links:
        place = places[href if options.anchors else href.partition("#")[0]]
        batch.kinds.append((page.number, place, kind))
        links.add(place)
    if found.title:
        batch.titles[page.number] = found.title
    if found.refresh:
        batch.redirects[page.number] = places[found.refresh.partition("#")[0]]
    return links


def _read(source: str | bytes | content.Unreadable, options: CrawlOptions) -> bytes:
    if isinstance(source, content.Unreadable):
        raise source
    if isinstance(source, bytes):
        return source
    try:
        with open(source, "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > content.byte_limit(options.max_page_size):
                raise content.too_large(options.max_page_size)
            return file.readall()
    except OSError as error:
        raise content.Unreadable(error.strerror) from error
