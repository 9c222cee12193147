"""What an address leads to in a folder or an archive of one."""

from collections import Counter
from itertools import filterfalse

from linkgraph.site.parsing.addresses import ABOVE, FROM_HOST, INSIDE, MALFORMED
from linkgraph.site.resolving.redirect_rules import RedirectRules
from linkgraph.site.resolving.serving import UNKNOWN_ORIGIN, Serving
from linkgraph.site.resolving.targets import NOWHERE, Targets
from linkgraph.site.resolving.utilities import is_error_page
from linkgraph.site.sources.content import named_as_page
from linkgraph.site.sources.listing import Listing, decoded
from linkgraph.site.tables import MOST_REDIRECTS, NO_PAGE, Status, Target
from linkgraph.site.urls import WEB_SCHEMES, host_of, joined, path_below

_FUNCTIONS = "/.netlify/"


class FileTargets(Targets):
    def __init__(
        self, listing: Listing, serving: Serving, rules: RedirectRules, *, keep_external: bool
    ) -> None:
        super().__init__(listing.pages)
        self._listing = listing
        self._serving = serving
        self._rules = rules
        self._keep_external = keep_external
        self._drops_urls = not (keep_external or serving.root or serving.host_folders)
        self._known = {"": NOWHERE}
        if rules.is_empty:  # Nine addresses in ten are then known with no look-up.
            self._known |= _plain_addresses(listing.pages)

    def numbers(self, addresses: list[str]) -> list[int]:
        known = self._known
        for address in filterfalse(known.__contains__, addresses):
            known[address] = self._number_of(address)
        return list(map(known.__getitem__, addresses))

    def _number_of(self, address: str) -> int:
        if self._drops_urls and address.startswith(WEB_SCHEMES):
            return NOWHERE
        target = self.look_up(address)
        is_kept = self._keep_external or target.status != Status.EXTERNAL
        return self.number(target) if is_kept else NOWHERE

    def start(self) -> int:
        if not self._serving.host_folders:
            return self.look_up(INSIDE).page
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
        below_base = None if is_meant else self._listing.find(decoded(path.partition("?")[0]))
        return Target(Status.OUTSIDE, url.removeprefix(UNKNOWN_ORIGIN), below_base=below_base)

    def _look_up_without_a_root(self, address: str, hops: int) -> Target:
        if address.startswith(FROM_HOST):
            return self._inside(address.removeprefix(FROM_HOST), hops)
        if address.startswith(ABOVE):
            return Target(Status.OUTSIDE, address)
        mirrored = self._serving.host_folders
        if mirrored and address.startswith(WEB_SCHEMES) and host_of(address) in mirrored:
            path = address.split("/", 3)[3]
            return self._inside(f"{mirrored[host_of(address)]}/{path}", hops)
        return Target(Status.EXTERNAL, address)

    def _inside(self, path_and_query: str, hops: int) -> Target:
        escaped, _, query = path_and_query.partition("?")
        path = decoded(escaped)
        file = self._listing.find(path, query)
        rule = self._rules.match(self._serving.base_path, path, has_file=file is not None)
        if rule:
            return self._redirected(path or "/", *rule, hops)
        if file is not None:
            return self._of_file(file)
        alike = self._listing.find_alike(path, query)
        if alike:
            return self._of_file(alike)._replace(misspelt=path or "/")
        status = Status.OUTSIDE if self._listing.leaves(path) else Status.BROKEN
        return Target(status, path or "/")

    def _of_file(self, file: str) -> Target:
        page = self.page_numbers.get(file, NO_PAGE)
        return Target(Status.ASSET if page == NO_PAGE else Status.PAGE, file, page)

    def _redirected(self, path: str, address: str, status: int, hops: int) -> Target:
        if status >= 400:
            return Target(Status.BROKEN, path, detail=f"a redirect rule answers {status}")
        if hops == MOST_REDIRECTS:
            return Target(Status.BROKEN, path, detail="its redirect rules never arrive")
        if address.startswith(_FUNCTIONS):
            return Target(Status.OUTSIDE, address)
        target = self.look_up(address, hops + 1)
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
