"""The files of a collection, and which of them a link means."""

import errno
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar
from urllib.parse import unquote

from linkgraph.messages import log
from linkgraph.site.sources.content import named_as_page
from linkgraph.text import counted, listed, shorten

_INDEXES = ("index.html", "index.htm")
_ANY_INDEX = re.compile(r"(?:index|default)\.[^?]+", re.IGNORECASE)
_HOST_NAME = re.compile(
    r"(?:(?:[a-z0-9][a-z0-9-]*\.)+[a-z]{2,}|localhost|\d+\.\d+\.\d+\.\d+)(?:[:+_]\d+)?"
)
# No file system allows more, and finding the symlinks on a path takes the square of its length.
LONGEST_PATH = 4096
MAX_SYMLINK_HOPS = 40
_SAMPLE_SIZE = 100
_LONGEST_SHOWN = 200


def is_clutter(part: str) -> bool:
    """Whether a file or folder belongs to version control or to macOS, not to the site."""
    return part in (".git", ".hg", ".svn", "__MACOSX") or part.startswith("._")


def warn_of_skipped_folder(name: str, error: OSError) -> None:
    reason = error.strerror
    if error.errno == errno.ENAMETOOLONG:
        reason = "its path is longer than the system allows; move it nearer to the root"
    log.warning("skipped the folder %s: %s", shorten(name, _LONGEST_SHOWN), reason)


def text_name(name: str) -> str:
    """A file name with its bytes that are not UTF-8 spelt out, as in ``caf\\xe9.html``."""
    if name.isascii():
        return name
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def folders_above(path: str) -> list[str]:
    """
    >>> folders_above("a/b/c.md")
    ['', 'a/', 'a/b/']
    """
    return ["", *(path[: slash.end()] for slash in re.finditer("/", path))]


def decoded(escaped: str) -> str:
    """A part of a URL, spelt as `text_name` spells a file."""
    return unquote(escaped, errors="backslashreplace")


def file_name(path_and_query: str) -> str:
    """What a mirror would call the file of a URL, given from the site's root.

    >>> file_name("a%20b/"), file_name("view.php?id=4")
    ('a b/index.html', 'view.php?id=4')
    """
    path, question_mark, query = path_and_query.partition("?")
    index = _INDEXES[0] if path == "" or path.endswith("/") else ""
    return decoded(path + index + question_mark + query)


Page = TypeVar("Page")


def sample(pages: list[Page]) -> list[Page]:
    """Up to a hundred, evenly spread."""
    return pages[:: len(pages) // _SAMPLE_SIZE + 1]


def host_named(folder: str) -> str | None:
    """The host that a folder is named after, as wget or HTTrack names one.

    >>> host_named("example.org"), host_named("localhost+8000"), host_named("v1.2")
    ('example.org', 'localhost:8000', None)
    """
    return re.sub("[+_]", ":", folder) if _HOST_NAME.fullmatch(folder) else None


class Endings(NamedTuple):
    """What a server adds to a path that is no file, in the order that it tries them."""

    bare: tuple[str, ...]
    slashed: tuple[str, ...]
    """In place of the path's last slash."""


INDEX_ENDINGS = tuple(f"/{index}" for index in _INDEXES)
USUAL_ENDINGS = Endings((*INDEX_ENDINGS, ".html", ".gz", ".html.gz"), INDEX_ENDINGS)


@dataclass
class Listing:
    files: set[str] = field(default_factory=set)
    """Every file, pages included."""
    pages: list[str] = field(default_factory=list)
    folder_links: dict[str, str] = field(default_factory=dict)
    """Symlinks to folders inside the collection. Both names end in ``/``; the root's is empty."""
    leaving_links: set[str] = field(default_factory=set)
    """Symlinks that lead out of the collection and were not followed."""

    def warn_of_leaving_links(self, remedy: str) -> None:
        if self.leaving_links:
            log.warning(
                "skipped %s leading out of the folder (%s); %s",
                counted(len(self.leaving_links), "symlink"),
                listed(sorted(self.leaving_links), most=2),
                remedy,
            )

    def drop_httracks_own_pages(self) -> None:
        """It writes an index of the project beside the hosts' folders."""
        if not self.files.isdisjoint(("hts-log.txt", "hts-cache/doit.log")):
            of_hosts = [one for one in self.pages if "/" in one and host_named(one.split("/")[0])]
            self.pages = of_hosts or self.pages

    def find(self, path: str, query: str = "", endings: Endings = USUAL_ENDINGS) -> str | None:
        """The file that a decoded path means."""
        if not query and path in self.files:
            return path
        return next(filter(self.files.__contains__, self._candidates(path, query, endings)), None)

    def file_at(self, path_and_query: str) -> str | None:
        """The file at an address from the root, whatever its query."""
        return self.find(decoded(path_and_query.partition("?")[0]))

    def find_alike(
        self, path: str, query: str = "", endings: Endings = USUAL_ENDINGS
    ) -> str | None:
        """The one file that a path would mean but for letter case or normal form."""
        folded = map(_fold, self._candidates(path, query, endings))
        return next(filter(None, map(self._by_folded_name.get, folded)), None)

    def leaves(self, path: str) -> bool:
        """Whether a path runs through a symlink that was not followed."""
        if not self.leaving_links or len(path) > LONGEST_PATH:
            return False
        folders = (path[: match.start()] for match in re.finditer(r"/|\Z", path))
        return not self.leaving_links.isdisjoint(folders)

    @cached_property
    def host_folders(self) -> dict[str, str]:
        """By host, the top folders of a mirror of hosts; empty for any other collection."""
        folders = {}
        for page in self.pages:
            top, slash, _ = page.partition("/")
            host = host_named(top) if slash else None
            if host is None:
                return {}
            folders[host] = top
        return folders

    def _candidates(self, path: str, query: str, endings: Endings) -> Iterator[str]:
        """The files that a link may mean, likeliest first."""
        if "//" in path or path.startswith("/"):
            path = re.sub("/+", "/", path).lstrip("/")
        path = self.through_folder_links(path)
        is_folder = path == "" or path.endswith("/")
        folder = path if is_folder else f"{path}/"
        # A mirror keeps the query in the file's name, and wget may add .html after it.
        stem = folder + _INDEXES[0] if is_folder else path
        spellings = dict.fromkeys([decoded(query), query]) if query else {}
        mirrored = [f"{stem}?{spelling}" for spelling in spellings]
        yield from mirrored
        if not is_folder:
            yield path
        yield from (f"{name}.html" for name in mirrored)
        for ending in endings.slashed if is_folder else endings.bare:
            yield (folder[:-1] + ending).lstrip("/")
        other_index = self._other_indexes.get(folder)
        if other_index:
            yield other_index

    @cached_property
    def _other_indexes(self) -> dict[str, str]:
        """By folder, its page named ``index``, or else ``default``, whatever the suffix."""
        pages = set(self.pages)
        named = [name for name in self.files if _ANY_INDEX.fullmatch(name, name.rfind("/") + 1)]
        indexes: dict[str, str] = {}
        for name in sorted(named, key=lambda name: ("default." in name.lower(), name)):
            if name in pages or named_as_page(name):
                indexes.setdefault(name[: name.rfind("/") + 1], name)
        return indexes

    def through_folder_links(self, path: str) -> str:
        if not self.folder_links or len(path) > LONGEST_PATH:
            return path
        for _ in range(MAX_SYMLINK_HOPS):
            prefixes = (f"{path[: match.start()]}/" for match in re.finditer(r"/|\Z", path))
            link = next((prefix for prefix in prefixes if prefix in self.folder_links), None)
            if link is None:
                break
            path = self.folder_links[link] + path[len(link) :]
        return path

    @cached_property
    def _by_folded_name(self) -> dict[str, str | None]:
        """None stands where several files fold alike."""
        alike: dict[str, str | None] = {}
        for name in self.files:
            folded = _fold(name)
            alike[folded] = None if folded in alike else name
        return alike


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()
