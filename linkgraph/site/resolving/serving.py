"""Where a folder is served.

A wrong guess can hide a broken link, so each one needs addresses that land on the folder's own
files. Any address ends in a part that lands on the root's index, which alone proves nothing.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from linkgraph.site.parsing.addresses import FROM_HOST, INSIDE, FileAddressing
from linkgraph.site.parsing.extract import extract
from linkgraph.site.parsing.parsers import parse
from linkgraph.site.parsing.records import Batch
from linkgraph.site.sources import content
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.listing import Listing, decoded, host_named, sample
from linkgraph.site.urls import WEB_SCHEMES, path_below

_HEAD_BYTES = 1 << 16


class LinkSample(NamedTuple):
    """What the pages say of where they are served. Every verb gathers it, so all guess alike."""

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


UNKNOWN_ORIGIN = "https://unknown.invalid"
BY_ITS_NAME = "its name, as a mirror's"
_LOCAL = (INSIDE, FROM_HOST)
_DEEPEST_BASE = 6


@dataclass(frozen=True)
class Serving:
    root: str | None = None
    """The folder's URL, on `UNKNOWN_ORIGIN` if only its path is known."""
    evidence: str = ""
    """Empty unless it is a guess."""
    host_folders: dict[str, str] = field(default_factory=dict)
    """In place of a root, for a mirror: the top folder of each host."""
    possible_base: str | None = None
    """A base path that would mend some links, but that too few of them have."""

    @cached_property
    def origin(self) -> str:
        return "/".join((self.root or UNKNOWN_ORIGIN).split("/")[:3])

    @cached_property
    def base_path(self) -> str:
        return self.root.removeprefix(self.origin) if self.root else "/"

    @property
    def url(self) -> str | None:
        return None if self.origin == UNKNOWN_ORIGIN else self.root


@dataclass(frozen=True)
class Evidence:
    listing: Listing
    folder_name: str
    cname: str | None
    sitemap_urls: Iterable[str]
    link_sample: LinkSample

    @cached_property
    def counts(self) -> Counter[str]:
        """How many pages of the sample name each address."""
        return Counter(chain(*self.link_sample.links, self.link_sample.code))

    def starting(self, prefix: str | tuple[str, ...]) -> list[str]:
        return sorted(address for address in self.counts if address.startswith(prefix))

    def total(self, addresses: Iterable[str]) -> int:
        return sum(self.counts[address] for address in addresses)


def find_serving(evidence: Evidence) -> Serving:
    declared = _by_canonicals(evidence) or _by_sitemap(evidence) or _by_cname(evidence)
    if declared and declared.base_path == "/":
        return declared
    prefix = _likeliest_root(evidence, evidence.starting(FROM_HOST))
    if prefix is not None and _is_base_path(evidence, prefix):
        if declared is None:
            return Serving(UNKNOWN_ORIGIN + prefix, "its root-relative links")
        # An old version's canonical links point at the latest, but its links stay at home.
        if not prefix.startswith(declared.base_path):
            return Serving(declared.origin + prefix, "its root-relative links")
    guess = declared or _by_folder_name(evidence) or _by_absolute_links(evidence)
    return guess or Serving(possible_base=prefix)


def landings(listing: Listing, address: str) -> Iterator[tuple[str, str]]:
    """Each root under which a URL or a path from the host means a file, with that file.

    >>> list(landings(Listing({"a.html", "b/a.html"}), "https://x.org/b/a"))
    [('https://x.org/', 'b/a.html'), ('https://x.org/b/', 'a.html')]
    """
    address = address.partition("?")[0]
    skipped = 2 if address.startswith(WEB_SCHEMES) else 0
    for slash in islice(re.finditer("/", address), skipped, skipped + _DEEPEST_BASE + 1):
        file = listing.find(decoded(address[slash.end() :]))
        if file:
            yield address[: slash.end()], file


def files_by_root(listing: Listing, addresses: Iterable[str]) -> dict[str, set[str]]:
    """The files that the addresses land on under each root, the root with the most first."""
    found: dict[str, set[str]] = {}
    for address in addresses:
        for root, file in landings(listing, address):
            found.setdefault(root, set()).add(file)
    return dict(sorted(found.items(), key=lambda item: (-len(item[1]), len(item[0]), item[0])))


def _by_canonicals(evidence: Evidence) -> Serving | None:
    canonicals, listing = evidence.link_sample.canonicals, evidence.listing
    pages = sorted(page for page in canonicals if canonicals[page].startswith(WEB_SCHEMES))
    votes = Counter(
        root for page in pages for root, file in landings(listing, canonicals[page]) if file == page
    )
    if not votes:
        return None
    root, count = votes.most_common(1)[0]
    is_majority = 2 * count >= len(pages)
    # A lone canonical link may be that of an article first published elsewhere.
    is_widespread = count >= 2 and 2 * len(canonicals) >= len(evidence.link_sample.links)
    if is_majority and (is_widespread or _is_borne_out(evidence, root)):
        return Serving(root, "its canonical links")
    return None


def _by_sitemap(evidence: Evidence) -> Serving | None:
    urls = sample([url for url in evidence.sitemap_urls if url.startswith(WEB_SCHEMES)])
    by_root = files_by_root(evidence.listing, urls)
    if not by_root:
        return None
    root, files = next(iter(by_root.items()))
    is_of_this_site = 3 * len(files) >= len(set(urls))
    if is_of_this_site and (len(files) >= 2 or _is_borne_out(evidence, root)):
        return Serving(root, "its sitemap")
    return None


def _by_cname(evidence: Evidence) -> Serving | None:
    host = host_named((evidence.cname or "").strip().lower())
    return Serving(f"https://{host}/", "its CNAME file") if host else None


def _by_folder_name(evidence: Evidence) -> Serving | None:
    host = host_named(evidence.folder_name)
    if host:
        root = f"https://{host}/"
        if any(path_below(root, url) is not None for url in evidence.starting(WEB_SCHEMES)):
            return Serving(root, BY_ITS_NAME)
    return None


def _by_absolute_links(evidence: Evidence) -> Serving | None:
    """For a blog that spells out every link. A site with links of its own may merely be linking
    to another copy of itself.
    """
    urls = evidence.starting(WEB_SCHEMES)
    local_count = evidence.total(evidence.starting(_LOCAL))

    def outnumber_the_local(addresses: list[str]) -> bool:
        return evidence.total(addresses) > 2 * local_count

    if not outnumber_the_local(urls):
        return None
    root = _likeliest_root(evidence, urls)
    if root is None or not outnumber_the_local(evidence.starting(root)):
        return None
    return Serving(root, "its absolute links")


def _likeliest_root(evidence: Evidence, addresses: list[str]) -> str | None:
    """The one under which most of the addresses land, if that is not the folder's own."""
    listing = evidence.listing
    by_root = files_by_root(listing, addresses)
    without_a_prefix = len(by_root.pop(FROM_HOST, ()))
    if not by_root:
        return None
    root, files = next(iter(by_root.items()))
    below = evidence.starting(root)
    landed = [address for address in below if root in dict(landings(listing, address))]
    is_mostly_whole = 2 * evidence.total(landed) >= evidence.total(below)
    finds_far_more = len(files) >= max(2, 2 * without_a_prefix)
    return root if is_mostly_whole and finds_far_more else None


def _is_base_path(evidence: Evidence, prefix: str) -> bool:
    """Links under a prefix may as well lead to a translation that was not built, or be left over
    from a folder that was moved. But no site works without its base path.
    """

    def files(root: str, addresses: Iterable[str]) -> set[str]:
        below = (address.removeprefix(root) for address in addresses if address.startswith(root))
        return {file for path in below if (file := evidence.listing.file_at(path))}

    if files(prefix, evidence.link_sample.code):
        return True
    prefixed = evidence.total(evidence.starting(prefix))
    local = evidence.total(evidence.starting(_LOCAL))
    reaches_more = bool(files(prefix, evidence.counts) - files(INSIDE, evidence.counts))
    return 2 * prefixed > local and reaches_more


def _is_borne_out(evidence: Evidence, root: str) -> bool:
    """Whether a link that spells out the root lands on a file other than the root's index."""
    listing, base_path = evidence.listing, Serving(root).base_path
    below = [path_below(root, url) for url in evidence.starting(WEB_SCHEMES)]
    if base_path != "/":
        below += [path.removeprefix(base_path) for path in evidence.starting(base_path)]
    files = {listing.file_at(path) for path in below if path is not None}
    return bool(files - {None, listing.find("")})
