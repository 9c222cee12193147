"""What the pages say of where they are served. Every verb gathers it, so all guess alike."""

from collections.abc import Iterator
from typing import NamedTuple

from linkgraph.site.parsing.addresses import FileAddressing
from linkgraph.site.parsing.extract import extract
from linkgraph.site.parsing.parsers import parse
from linkgraph.site.parsing.records import Batch
from linkgraph.site.sources import content
from linkgraph.site.sources.collection import Collection

_HEAD_BYTES = 1 << 16


class LinkSample(NamedTuple):
    canonicals: dict[str, str]
    """By page, for a sample of them but for its redirect stubs."""
    links: list[set[str]]
    """For each page of that sample, the addresses of the links that lead away from it."""
    code: list[str]
    """The addresses of the styles and scripts of the front page, and of the error page, which
    generators write in full because it is shown at any address.
    """


def link_sample_of(batches: list[Batch], collection: Collection) -> LinkSample:
    fronts = filter(None, map(collection.listing.find, ("", "404")))
    sample = [page for batch in batches for page in batch.sample]
    return LinkSample(
        canonicals={page.name: page.canonical for page in sample if page.canonical is not None},
        links=[page.links for page in sample],
        code=[address for page in fronts for address in _code_of(collection, page)],
    )


def _code_of(collection: Collection, page: str) -> Iterator[str]:
    try:
        tree = parse(collection.read(page, _HEAD_BYTES), "fast")
    except content.Unreadable:
        return
    found, addressing = extract(tree, None, elements=False, assets=True), FileAddressing()
    base_url = addressing.base_url(page, found.base)
    for _, href, element in found.references:
        if element.tag == "script" or "stylesheet" in (element.attr("rel") or "").lower():
            yield addressing.address(base_url, href.partition("#")[0])
