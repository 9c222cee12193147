"""What an address leads to in a folder or an archive of one."""

from linkgraph.site.parsing.addresses import ABOVE, FROM_HOST, INSIDE, MALFORMED
from linkgraph.site.resolving.targets import NOWHERE, Targets
from linkgraph.site.sources.listing import Listing, decoded
from linkgraph.site.tables import NO_PAGE, Status, Target
from linkgraph.site.urls import joined, path_below


class FileTargets(Targets):
    def __init__(self, listing: Listing, root: str | None) -> None:
        """`root` is the URL where the folder is served, if that is known."""
        super().__init__(listing.pages)
        self._listing, self._root = listing, root
        self._origin = root and root[: root.index("/", len("https://"))]
        self._known = {"": NOWHERE}

    def numbers(self, addresses: list[str]) -> list[int]:
        known = self._known
        for address in addresses:
            if address not in known:
                known[address] = self.number(self.look_up(address))
        return list(map(known.__getitem__, addresses))

    def start(self) -> int:
        return self.look_up(INSIDE).page

    def look_up(self, address: str) -> Target:
        if address.startswith(INSIDE):
            return self._inside(address.removeprefix(INSIDE))
        if address.startswith(MALFORMED):
            return Target(Status.BROKEN, address.removeprefix(MALFORMED))
        if self._root is None:
            if address.startswith(FROM_HOST):
                return self._inside(address.removeprefix(FROM_HOST))
            return Target(Status.OUTSIDE if address.startswith(ABOVE) else Status.EXTERNAL, address)
        url = address
        if address.startswith(FROM_HOST):
            url = f"{self._origin}{address}"
        elif address.startswith(ABOVE):
            url = joined(self._root, address) or address
        if (path := path_below(self._root, url)) is not None:
            return self._inside(path)
        on_this_host = path_below(f"{self._origin}/", url) is not None
        return Target(Status.OUTSIDE if on_this_host else Status.EXTERNAL, url)

    def _inside(self, path_and_query: str) -> Target:
        escaped, _, query = path_and_query.partition("?")
        path = decoded(escaped)
        file, mismatched = self._listing.find(path, query)
        if file is None:
            status = Status.OUTSIDE if self._listing.leaves(path) else Status.BROKEN
            return Target(status, path or "/")
        page = self.page_numbers.get(file, NO_PAGE)
        status = Status.ASSET if page == NO_PAGE else Status.PAGE
        return Target(status, file, page, (path or "/") if mismatched else None)
