"""What an address leads to, among files or among the captures of a web archive, as a number."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Set
from functools import cached_property
from itertools import filterfalse

from linkgraph.site.parsing.addresses import ABOVE, FROM_HOST, INSIDE, MALFORMED
from linkgraph.site.resolving.hosts import ANY_HOST, Host
from linkgraph.site.resolving.redirect_rules import REWRITE, RedirectRules, Rule
from linkgraph.site.resolving.serving import UNKNOWN_ORIGIN, Serving
from linkgraph.site.resolving.utility_pages import is_error_page
from linkgraph.site.sources.content import named_as_page
from linkgraph.site.sources.listing import Listing, decoded, file_name
from linkgraph.site.tables import MOST_REDIRECTS, NO_PAGE, Status, Target
from linkgraph.site.urls import WEB_SCHEMES, escaped, host_of, is_local, joined, path_below

NOWHERE = -1
_REWRITTEN = -1
"""In place of a count of hops, for the target of a rewrite. No rule is tried on that."""
_WAY_UP = re.compile(r"\A(?:\.\./)+")


class Targets(ABC):
    def __init__(self, pages: list[str]) -> None:
        self._pages = pages
        self.others: dict[Target, int] = {}

    @cached_property
    def page_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self._pages)}

    @abstractmethod
    def numbers(self, addresses: list[str]) -> list[int]:
        """The number of each address's target, or `NOWHERE` for one that is not kept."""

    @abstractmethod
    def look_up(self, address: str) -> Target: ...

    @abstractmethod
    def start(self) -> int:
        """The page where a visitor starts, or `NO_PAGE`."""

    def number(self, target: Target) -> int:
        if target.status == Status.PAGE and target.misspelt is None:
            return target.page
        return self.others.setdefault(target, len(self._pages) + len(self.others))


class FileTargets(Targets):
    def __init__(
        self,
        listing: Listing,
        serving: Serving,
        host: Host = ANY_HOST,
        *,
        keep_external: bool = False,
    ) -> None:
        super().__init__(listing.pages)
        self._listing = listing
        self._serving = serving
        self._host = host
        self._rules = RedirectRules(host.rules, serving.base_path, is_lenient=not host.name)
        self._keep_external = keep_external
        self._drops_urls = not (keep_external or serving.root or serving.host_folders)
        self._known = {"": NOWHERE}
        if not (host.rules or host.settings):  # Nine addresses in ten then need no look-up.
            self._known |= _plain_addresses(listing.pages)

    def numbers(self, addresses: list[str]) -> list[int]:
        known = self._known
        for address in filterfalse(known.__contains__, addresses):
            known[address] = self._number_of(address)
        return list(map(known.__getitem__, addresses))

    def _number_of(self, address: str) -> int:
        if self._drops_urls and address.startswith(WEB_SCHEMES) and not is_local(address):
            return NOWHERE
        target = self.look_up(address)
        is_kept = self._keep_external or target.status != Status.EXTERNAL or is_local(address)
        return self.number(target) if is_kept else NOWHERE

    def start(self) -> int:
        if not self._serving.host_folders:
            page = self.look_up(INSIDE).page  # A rule may lead away from the front page.
            return self._of_file(self._listing.find("") or "").page if page == NO_PAGE else page
        sizes = Counter(page.partition("/")[0] for page in self._listing.pages)
        largest, _ = sizes.most_common(1)[0]
        return self.look_up(f"{INSIDE}{largest}/").page

    def look_up(self, address: str, hops: int = 0) -> Target:
        if address.startswith(INSIDE):
            return self._inside(address.removeprefix(INSIDE), hops)
        if address.startswith(MALFORMED):
            href = address.removeprefix(MALFORMED)
            return Target(Status.BROKEN, href, detail="not a valid address")
        if self._serving.root is None:
            return self._look_up_without_a_root(address, hops)
        url, origin = address, self._serving.origin
        if address.startswith(FROM_HOST):
            url = origin + address
        elif address.startswith(ABOVE):
            url = joined(self._serving.root, address) or address
        path = path_below(self._serving.root, url)
        if path is not None:
            return self._inside(path, hops)
        path = path_below(f"{origin}/", url)
        if path is None:
            return Target(Status.EXTERNAL, url)
        # The host's front page, spelt out in full, is meant as it stands.
        is_meant = path == "" and url == address
        below_base = None if is_meant else self._listing.file_at(path)
        return Target(Status.OUTSIDE, url.removeprefix(UNKNOWN_ORIGIN), below_base=below_base)

    def _look_up_without_a_root(self, address: str, hops: int) -> Target:
        if address.startswith(FROM_HOST):
            return self._inside(address.removeprefix(FROM_HOST), hops)
        if address.startswith(ABOVE):
            return self._above(address, hops)
        mirrored = self._serving.host_folders
        if mirrored and address.startswith(WEB_SCHEMES) and host_of(address) in mirrored:
            path = address.split("/", 3)[3]
            return self._inside(f"{mirrored[host_of(address)]}/{path}", hops)
        return Target(Status.EXTERNAL, address)

    def _above(self, address: str, hops: int) -> Target:
        """At a host's root, a browser drops each ``../`` too many."""
        path = _WAY_UP.sub("", address)
        if self._host.serves_from_the_root:
            return self._inside(path, hops)
        file = self._listing.file_at(path)
        is_meant = file == self._listing.find("")  # A larger site has a front page of its own.
        return Target(Status.OUTSIDE, address, below_base=None if is_meant else file)

    def _inside(self, path_and_query: str, hops: int) -> Target:
        escaped, _, query = path_and_query.partition("?")
        path, host = decoded(escaped), self._host
        sent = path if hops == _REWRITTEN else host.tidied(path)
        file = self._listing.find(sent, query, host.endings)
        if hops != _REWRITTEN and (rule := self._rules.match(sent, has_file=file is not None)):
            return self._redirected(path or "/", *rule, hops)
        if file is not None:
            return self._of_file(file)
        alike = self._listing.find_alike(sent, query, host.endings)
        if alike:
            return self._of_file(alike)._replace(misspelt=path or "/")
        if path.startswith(host.own_paths):
            return Target(Status.OUTSIDE, f"/{path}")
        status = Status.OUTSIDE if self._listing.leaves(path) else Status.BROKEN
        return Target(status, path or "/")

    def _of_file(self, file: str) -> Target:
        page = self.page_numbers.get(file, NO_PAGE)
        return Target(Status.ASSET if page == NO_PAGE else Status.PAGE, file, page)

    def _redirected(self, path: str, address: str, rule: Rule, hops: int) -> Target:
        if rule.status >= 400:
            return Target(Status.BROKEN, path, detail=f"a redirect rule answers {rule.status}")
        if hops == MOST_REDIRECTS:
            return Target(Status.BROKEN, path, detail="its redirect rules never arrive")
        is_last = rule.status == REWRITE and self._host.name
        target = self.look_up(address, _REWRITTEN if is_last else hops + 1)
        if target.status == Status.PAGE and is_error_page(target.name):
            return Target(Status.BROKEN, path, detail=f"redirected to {target.name}")
        if target.below_base is not None:  # A rule may give its paths from the folder's root.
            return self._of_file(target.below_base)
        if target.status == Status.ASSET and named_as_page(target.name):
            return Target(Status.ASSET, path)  # The page was excluded, so its name is not told.
        if target.status != Status.BROKEN:
            return target
        detail = target.detail or f"redirected to {target.name}, which does not exist"
        return Target(Status.BROKEN, path, detail=detail)


def _plain_addresses(pages: list[str]) -> dict[str, int]:
    """The number of each page whose name an address spells with no escape."""
    return {
        INSIDE + name: number
        for number, name in enumerate(pages)
        if "%" not in name and "?" not in name
    }


class CaptureTargets(Targets):
    """Captures under their URLs. `errors` has the status of each that failed."""

    def __init__(
        self,
        pages: list[str],
        assets: Set[str],
        errors: Mapping[str, int],
        *,
        keep_uncaptured: bool,
    ) -> None:
        super().__init__(pages)
        self._assets = assets
        self._errors = errors
        self._keep_uncaptured = keep_uncaptured
        self._hosts = Counter(map(host_of, pages))
        # Crawlers and browsers disagree on which characters a URL escapes.
        self._by_escaped = {
            spelling: url for url in [*pages, *errors] if (spelling := escaped(url)) != url
        }

    def numbers(self, addresses: list[str]) -> list[int]:
        pages = self.page_numbers
        return [pages[url] if url in pages else self._other(url) for url in addresses]

    def start(self) -> int:
        """The front page of the host with the most pages, if any front page was captured."""
        urls = self.page_numbers
        fronts = [url for url in urls if url.endswith("/") and url.count("/") == 3]
        if not fronts:
            return NO_PAGE
        return urls[max(fronts, key=lambda url: self._hosts[host_of(url)])]

    def look_up(self, address: str) -> Target:
        if address.startswith(MALFORMED):
            href = address.removeprefix(MALFORMED)
            return Target(Status.BROKEN, href, detail="not a valid address")
        spelling = escaped(address)
        for url in (address, spelling, self._by_escaped.get(spelling, address)):
            if url in self.page_numbers:
                return Target(Status.PAGE, url, self.page_numbers[url])
            if url in self._errors:
                return _failed(url, self._errors[url])
            if url in self._assets:
                return Target(Status.ASSET, url)
        is_near = address.startswith(WEB_SCHEMES) and host_of(address) in self._hosts
        return Target(Status.OUTSIDE if is_near else Status.EXTERNAL, address)

    def _other(self, address: str) -> int:
        target = self.look_up(address)
        is_kept = self._keep_uncaptured or target.status in (Status.PAGE, Status.BROKEN)
        is_kept |= target.status == Status.EXTERNAL and is_local(address)
        return self.number(target) if address and is_kept else NOWHERE


class HostTargets(Targets):
    """For a crawl that is grouped by host, whose addresses have been cut down to their hosts."""

    def numbers(self, addresses: list[str]) -> list[int]:
        return [self.number(self.look_up(url)) if url else NOWHERE for url in addresses]

    def look_up(self, address: str) -> Target:
        return Target(Status.EXTERNAL, address)

    def start(self) -> int:
        return NO_PAGE


class CapturedSiteTargets(FileTargets):
    """The captures below a site's URL, under the names that its files would have."""

    def __init__(
        self, listing: Listing, serving: Serving, errors: Mapping[str, int], *, keep_external: bool
    ) -> None:
        super().__init__(listing, serving, keep_external=keep_external)
        self._errors = errors

    def _inside(self, path_and_query: str, hops: int) -> Target:
        status = self._errors.get(file_name(path_and_query))
        if status:
            return _failed(decoded(path_and_query) or "/", status)
        target = super()._inside(path_and_query, hops)
        if target.status == Status.BROKEN:  # What was not captured may well exist.
            return target._replace(status=Status.OUTSIDE)
        return target


def _failed(name: str, status: int) -> Target:
    return Target(Status.BROKEN, name, detail=f"HTTP {status}")
