"""From an href to an address, which means the same on every page.

A worker does not know where a folder is served, so it writes an address as a page at the
collection's root would: ``./a/b.html``, ``../up.html``, ``/from/the/host`` or a whole URL. A
capture's addresses are all URLs. An address is still percent-encoded and has no fragment. It is
`MALFORMED` and the href for one that no browser follows, and empty for one that leads nowhere.

In Markdown, what an href means depends on its page and on the other files. So its address is
`ON_A_PAGE`, the page, a space and the href, which starts with `BY_NAME` if it is a wikilink's.
"""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import quote, unquote

from linkgraph.site.sources.documents import Document
from linkgraph.site.sources.listing import file_name
from linkgraph.site.urls import WEB_SCHEMES, host_of, is_local, joined, normalised, path_below
from linkgraph.text import without_credentials

INSIDE = "./"
ABOVE = "../"
FROM_HOST = "/"
MALFORMED = "!"
ON_A_PAGE = ">"
BY_NAME = "[["

# A collection's pages stand some folders below an origin, so that a link can be seen to climb out.
_ORIGIN = "https://collection.invalid/"
_LEVEL, _LEVELS = "%00/", 8
_ROOT = _ORIGIN + _LEVEL * _LEVELS
_LEADING_LEVELS = re.compile(f"(?:{_LEVEL})*")
# What a base that starts at the host stands on.
_HOST = "https://host.invalid"
_STARTS_AT_HOST = re.compile(r"[\x00-\x20]*[/\\](?![\t\n\r]*[/\\])")
_MIRRORED_QUERY = re.compile(r"(?<=[^/])%3F(?=[^/]+\Z)")
_NOWHERE = ("javascript:", "data:", "about:", "blob:")


_OF_ANOTHER_SCHEME = re.compile(r"(?!https?:|file:|ftp:)[a-z][a-z0-9+.-]*:", re.I)


def _unparsed(href: str) -> str:
    """Other schemes have rules of their own, as ``at://did:plc:abc/`` shows."""
    href = without_credentials(href.strip())
    return href if _OF_ANOTHER_SCHEME.match(href) else MALFORMED + href


class Addressing(Protocol):
    def node_name(self, document: Document) -> str | None:
        """None for a document that is no part of the site."""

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

    def node_name(self, document: Document) -> str | None:
        return document.name

    def base_url(self, name: str, base_href: str | None) -> str:
        own = _ROOT + quote(name, safe="/()!$&*+,:;=@")
        # A mirror keeps a page's query in its name, where a link such as "?page=2" replaces it.
        if "?" in name:
            own = _MIRRORED_QUERY.sub("?", own, 1)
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
            return _unparsed(href)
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


@dataclass(frozen=True)
class MirrorAddressing(FileAddressing):
    """For a collection whose top folders are hosts."""

    folders: frozenset[str]

    def address(self, base_url: str, href: str) -> str:
        address = super().address(base_url, href)
        if not address.startswith(FROM_HOST) or not base_url.startswith(_ROOT):
            return address
        if address.split("/")[1] in self.folders:  # They were only named like hosts.
            return INSIDE + address.removeprefix(FROM_HOST)
        host_folder = base_url.removeprefix(_ROOT).partition("/")[0]
        return INSIDE + host_folder + address

    def base_url(self, name: str, base_href: str | None) -> str:
        own = super().base_url(name, None)
        address = self.address(own, (base_href or "").partition("#")[0])
        if address.startswith(INSIDE):
            return _ROOT + address.removeprefix(INSIDE)
        return address if address.startswith(WEB_SCHEMES) else own


_ABSOLUTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")


class MarkdownAddressing(FileAddressing):
    def base_url(self, name: str, base_href: str | None) -> str:
        return f"{ON_A_PAGE}{quote(name)}/"  # As a folder, it shares no href with others.

    def address(self, base_url: str, href: str) -> str:
        href = href.strip()
        if _ABSOLUTE.match(href):
            return super().address(_ROOT, href)
        return "" if "{" in href else f"{base_url.removesuffix('/')} {href}"


def page_and_href(address: str) -> tuple[str, str]:
    page, _, href = address.removeprefix(ON_A_PAGE).partition(" ")
    return unquote(page), href


@dataclass(frozen=True)
class WebAddressing:
    root: str | None = None
    """If given, only the captures below this URL count, and they are named as files."""

    def node_name(self, document: Document) -> str | None:
        if self.root is None:
            return document.name
        name = self._file_name(document.name)
        if name is not None and document.location:
            moved_to = self._file_name(self.address(document.name, document.location))
            if moved_to in (name, f"{name}/index.html"):  # The server tidying the address.
                return None
        return name

    def base_url(self, name: str, base_href: str | None) -> str:
        base = self.address(name, base_href) if base_href else name
        return base if base.startswith(WEB_SCHEMES) else name

    def address(self, base_url: str, href: str) -> str:
        url = joined(base_url, href)
        if url is None:
            return _unparsed(href)
        if url.startswith(WEB_SCHEMES):
            return normalised(url)
        return "" if url.startswith(_NOWHERE) else url

    def _file_name(self, url: str) -> str | None:
        path = path_below(self.root or "", url)
        return None if path is None else file_name(path)


def front_page(address: str) -> str:
    """An address cut down to its host."""
    return f"https://{host_of(address)}/" if address.startswith(WEB_SCHEMES) else ""


# "a.html" is; "?page=2" is not, as it means something else on the folder's next page.
_SAME_IN_A_FOLDER = re.compile(r"[/.]|https?://|javascript:|mailto:|\w[^:]*\Z")
# The way up, and then a path with nothing to escape. "../a/b.html" is; "a b" and "/a" are not.
_PLAIN_HREF = re.compile(r"((?:\.\./)*+)([A-Za-z0-9_-][A-Za-z0-9_./-]*+)")
_EXTENSIBLE = (INSIDE, *WEB_SCHEMES)


class AddressBook(dict[str, int]):
    """Gives each address a number as it is first asked for."""

    def __init__(self, addressing: Addressing, sound_files: Container[str] | None) -> None:
        self.addressing = addressing
        self.addresses: list[str] = []
        self.doubtful: set[int] = set()
        """If `sound_files` is given, the numbers of the addresses that are none of them."""
        self._sound_files = sound_files
        self._folders: dict[str, FolderHrefs] = {}

    def __missing__(self, address: str) -> int:
        self[address] = number = len(self.addresses)
        self.addresses.append(address)
        if self._sound_files is not None and not self._is_sound(address, self._sound_files):
            self.doubtful.add(number)
        return number

    def _is_sound(self, address: str, files: Container[str]) -> bool:
        if not address.startswith(INSIDE):
            is_remote = address.startswith(WEB_SCHEMES) and not is_local(address)
            return is_remote and isinstance(self.addressing, MarkdownAddressing)
        path = address.removeprefix(INSIDE).partition("?")[0]
        return ("%" not in path and path in files) or file_name(path) in files

    def hrefs_of(self, name: str, base_href: str | None) -> FolderHrefs:
        """Maps the hrefs of one page, without fragments, to the numbers of their addresses."""
        base_url = self.addressing.base_url(name, base_href)
        folder = base_url.partition("?")[0].rpartition("/")[0]
        if folder not in self._folders:
            self._folders[folder] = FolderHrefs(self)
        hrefs = self._folders[folder]
        hrefs.turn_to(base_url, base_url.removeprefix(f"{folder}/"))
        return hrefs

    def close(self) -> list[str]:
        """The addresses in the order of their numbers."""
        self._folders.clear()  # They point back here, and would wait for the garbage collector.
        return self.addresses


class FolderHrefs(dict[str, int]):
    """The number of each href's address. The pages of a folder share most of them."""

    def __init__(self, book: AddressBook) -> None:
        self._book = book
        self._base_url = self._own_href = ""
        self._folders_above: dict[str, str | None] = {}

    def turn_to(self, base_url: str, own_href: str) -> None:
        """Go on to another page of the folder, where the empty href means that page."""
        self._base_url, self._own_href = base_url, own_href
        self.pop("", None)

    def __missing__(self, href: str) -> int:
        # Only a plain href's way up goes through the URL parser. That spares it nine calls in ten.
        plain = _PLAIN_HREF.fullmatch(href or self._own_href)
        has_dot_segment = plain and "/." in plain[2]
        if plain and not has_dot_segment:
            folder = self._folder_above(plain[1])
            if folder:
                self[href] = number = self._book[folder + plain[2]]
                return number
        number = self._book[self._book.addressing.address(self._base_url, href)]
        if not href or _SAME_IN_A_FOLDER.match(href):
            self[href] = number
        return number

    def _folder_above(self, way_up: str) -> str | None:
        """The address that "", "../" and so on lead to, if a path can be added to it."""
        if way_up not in self._folders_above:
            address = self._book.addressing.address(self._base_url, way_up or "./")
            self._folders_above[way_up] = address if address.startswith(_EXTENSIBLE) else None
        return self._folders_above[way_up]
