"""From an href to an address, which means the same on every page.

A worker does not know where a folder is served, so it writes an address as a page at the
collection's root would: ``./a/b.html``, ``../up.html``, ``/from/the/host`` or a whole URL. A
capture's addresses are all URLs. An address is still percent-encoded and has no fragment. It is
`MALFORMED` and the href for one that no browser follows, and empty for one that leads nowhere.
"""

from __future__ import annotations

import re
from typing import Protocol
from urllib.parse import quote

from linkgraph.site.urls import WEB_SCHEMES, host_of, joined, normalised

INSIDE = "./"
ABOVE = "../"
FROM_HOST = "/"
MALFORMED = "!"

# A collection's pages stand some folders below an origin, so that a link can be seen to climb out.
_ORIGIN = "https://collection.invalid/"
_LEVEL, _LEVELS = "%00/", 8
_ROOT = _ORIGIN + _LEVEL * _LEVELS
_LEADING_LEVELS = re.compile(f"(?:{_LEVEL})*")
# What a base that starts at the host stands on.
_HOST = "https://host.invalid"
_STARTS_AT_HOST = re.compile(r"[\x00-\x20]*[/\\](?![\t\n\r]*[/\\])")
_NOWHERE = ("javascript:", "data:", "about:", "blob:")

_SAME_IN_A_FOLDER = re.compile(r"[/.]|https?://|\w[^:]*\Z")
_SAME_IN_THE_PARENT = re.compile(r"\.\./[\w.][^:]*\Z")
_DEEPEST_WITH_A_PARENT = 40


class Addressing(Protocol):
    def base_url(self, name: str, base_href: str | None) -> str:
        """What the hrefs of a page are resolved against."""

    def address(self, base_url: str, href: str) -> str: ...


class FileAddressing:
    """
    >>> files = FileAddressing()
    >>> base = files.base_url("a/b.html", None)
    >>> [files.address(base, href) for href in ("c d", "../../e", "/f", "//g.org", "http://")]
    ['./a/c%20d', '../e', '/f', 'https://g.org/', '!http://']
    """

    def base_url(self, name: str, base_href: str | None) -> str:
        own = _ROOT + quote(name, safe="/()!$&*+,:;=@")
        if base_href is None:
            return own
        base_href = base_href.partition("#")[0]
        address = self.address(own, base_href)
        if address.startswith(FROM_HOST):
            return _HOST + address
        return joined(own, base_href) or own

    def address(self, base_url: str, href: str) -> str:
        url = joined(base_url, href)
        if url is None:
            return MALFORMED + href.strip()
        if url.startswith(_ROOT):
            return INSIDE + url[len(_ROOT) :]
        if url.startswith(f"{_HOST}/"):
            return url[len(_HOST) :]
        if not url.startswith(_ORIGIN):
            return "" if url.startswith(_NOWHERE) else url
        path = url[len(_ORIGIN) :]
        if _STARTS_AT_HOST.match(href):
            return FROM_HOST + path
        rest = _LEADING_LEVELS.sub("", path, 1)
        levels_left = (len(path) - len(rest)) // len(_LEVEL)
        return ABOVE * (_LEVELS - levels_left) + rest


class WebAddressing:
    def base_url(self, name: str, base_href: str | None) -> str:
        base = self.address(name, base_href or "")
        return base if base.startswith(WEB_SCHEMES) else name

    def address(self, base_url: str, href: str) -> str:
        url = joined(base_url, href)
        return normalised(url) if url and url.startswith(WEB_SCHEMES) else ""


def front_page(address: str) -> str:
    """An address cut down to its host."""
    return f"https://{host_of(address)}/" if address.startswith(WEB_SCHEMES) else ""


class AddressBook:
    """Numbers the addresses of a batch, and resolves an href once for all pages of a folder."""

    def __init__(self, addressing: Addressing) -> None:
        self.addressing = addressing
        self.numbers: dict[str, int] = {}
        self._folders: dict[str, FolderHrefs] = {}

    def hrefs_of(self, name: str, base_href: str | None) -> FolderHrefs:
        """Maps the hrefs of one page, without fragments, to the numbers of their addresses."""
        base_url = self.addressing.base_url(name, base_href)
        hrefs = self.folder(base_url.partition("?")[0].rpartition("/")[0])
        hrefs.base_url = base_url
        hrefs.pop("", None)
        return hrefs

    def folder(self, url: str) -> FolderHrefs:
        if url not in self._folders:
            self._folders[url] = FolderHrefs(self, url)
        return self._folders[url]

    def close(self) -> list[str]:
        """The addresses in the order of their numbers."""
        self._folders.clear()  # They point back here, and would wait for the garbage collector.
        return list(self.numbers)


class FolderHrefs(dict[str, int]):
    def __init__(self, book: AddressBook, url: str) -> None:
        self._book = book
        self.base_url = f"{url}/"
        has_parent = 2 < url.count("/") < _DEEPEST_WITH_A_PARENT
        self._parent = book.folder(url.rpartition("/")[0]) if has_parent else None

    def __missing__(self, href: str) -> int:
        # Sibling folders share what lies above them, which saves a third of the URL parser's calls.
        if self._parent is not None and _SAME_IN_THE_PARENT.match(href):
            self[href] = number = self._parent[href[len(ABOVE) :]]
            return number
        numbers = self._book.numbers
        address = self._book.addressing.address(self.base_url, href)
        number = numbers.setdefault(address, len(numbers))
        # An href such as "?page=2" means something else on the folder's next page.
        if not href or _SAME_IN_A_FOLDER.match(href):
            self[href] = number
        return number
