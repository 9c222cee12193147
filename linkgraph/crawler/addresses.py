"""From an href on a page of a collection to an address, as a browser resolves it.

An address is a string, so that workers can hand it back cheaply. Its first character says where
it leads: `INSIDE` (a path from the collection's root, still percent-encoded), `OUTSIDE`,
`MALFORMED`, or anything else for an external URL. It is empty for an href that leads nowhere.
"""

import re
from urllib.parse import quote

from ada_url import URL, join_url

from linkgraph.errors import InputError

INSIDE = "/"
OUTSIDE = "<"
MALFORMED = "!"

# Where a collection with no --site-url stands. It is one folder below its origin, because a
# link that climbed out of the origin's root would stop there and look like one that stayed in.
_ORIGIN = "https://collection.invalid/"
_ROOT = f"{_ORIGIN}collection.invalid/"
_FROM_ROOT = re.compile(r"[\x00-\x20]*[/\\](?![\t\n\r]*[/\\])")
_NOWHERE = ("javascript:", "data:", "about:", "blob:")


class Resolver:
    def __init__(self, site_url: str | None) -> None:
        self._served = site_url is not None
        self._root = _ROOT if site_url is None else _folder_url(site_url)
        # http and https lead to the same pages.
        self._place = self._root.partition(":")[2]
        self._host = self._place[: self._place.index("/", 2) + 1]

    def page_url(self, name: str) -> str:
        return self._root + quote(name, safe="/()!$&*+,:;=@")

    def join(self, base: str, href: str) -> str | None:
        """The absolute URL of an href, or None if it is malformed."""
        try:
            url: str = join_url(base, href)
        except ValueError:
            return None
        if not self._served and url.startswith(_ORIGIN) and _FROM_ROOT.match(href):
            return _ROOT + url.removeprefix(_ORIGIN)
        return url

    def address(self, url: str | None, href: str) -> str:
        if url is None:
            return MALFORMED + href.strip()
        if url.startswith(self._root):
            return INSIDE + url[len(self._root) :]
        scheme, _, place = url.partition(":")
        if scheme not in ("http", "https") or not place.startswith(self._host):
            return "" if url.startswith(_NOWHERE) else url
        if place.startswith(self._place) or place.partition("?")[0] + "/" == self._place:
            return INSIDE + place[len(self._place) :]
        return OUTSIDE + (url if self._served else href.strip())


def _folder_url(site_url: str) -> str:
    try:
        url = URL(site_url)
    except ValueError:
        url = None
    if url is None or url.protocol not in ("http:", "https:"):
        raise InputError(
            f"--site-url {site_url!r} is not a web address; "
            "give one such as https://example.org/manual/"
        )
    return f"{url.origin}{re.sub(r'/index[.]html?$', '', url.pathname).rstrip('/')}/"
