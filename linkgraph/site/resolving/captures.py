"""What an address leads to in a web archive."""

from collections import Counter

from linkgraph.site.resolving.targets import NOWHERE, Targets
from linkgraph.site.tables import NO_PAGE, Status, Target
from linkgraph.site.urls import host_of


class CaptureTargets(Targets):
    def __init__(self, pages: list[str], errors: set[str], *, keep_uncaptured: bool) -> None:
        super().__init__(pages)
        self._errors, self._keep_uncaptured = errors, keep_uncaptured

    def numbers(self, addresses: list[str]) -> list[int]:
        pages = self.page_numbers
        return [pages[url] if url in pages else self._other(url) for url in addresses]

    def start(self) -> int:
        """The front page of the host with the most pages, if any front page was captured."""
        urls = self.page_numbers
        fronts = [url for url in urls if url.endswith("/") and url.count("/") == 3]
        if not fronts:
            return NO_PAGE
        sizes = Counter(map(host_of, urls))
        return urls[max(fronts, key=lambda url: sizes[host_of(url)])]

    def _other(self, url: str) -> int:
        if url in self._errors:
            return self.number(Target(Status.BROKEN, url))
        if url and self._keep_uncaptured:
            return self.number(Target(Status.EXTERNAL, url))
        return NOWHERE
