"""The files of a collection, and which of them a link means."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import unquote

from linkgraph.text import counted, listed

log = logging.getLogger(__name__)

_INDEXES = ("index.html", "index.htm")
_RARE_INDEXES = ("index.xhtml", "index.shtml", "index.html.gz", "index.htm.gz")
MAX_SYMLINK_HOPS = 40


def is_clutter(part: str) -> bool:
    """Whether a file or folder belongs to version control or to macOS, not to the site."""
    return part in (".git", ".hg", ".svn", "__MACOSX") or part.startswith("._")


def text_name(name: str) -> str:
    """A file name with its bytes that are not UTF-8 spelt out, as in ``caf\\xe9.html``."""
    if name.isascii():
        return name
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def decoded(escaped: str) -> str:
    """A part of a URL, spelt as `text_name` spells a file."""
    return unquote(escaped, errors="backslashreplace")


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

    def find(self, path: str, query: str = "") -> tuple[str | None, bool]:
        """The file that a decoded path means, and whether only letter case or form differed."""
        if not query and path in self.files:
            return path, False
        if "//" in path or path.startswith("/"):
            path = re.sub("/+", "/", path).lstrip("/")
        candidates = list(_candidates(self._through_folder_links(path), query))
        for candidate in candidates:
            if candidate in self.files:
                return candidate, False
        for candidate in candidates:
            if alike := self._by_folded_name.get(_fold(candidate)):
                return alike, True
        return None, False

    def leaves(self, path: str) -> bool:
        """Whether a path runs through a symlink that was not followed."""
        folders = (path[: match.start()] for match in re.finditer(r"/|\Z", path))
        return not self.leaving_links.isdisjoint(folders)

    def _through_folder_links(self, path: str) -> str:
        for _ in range(MAX_SYMLINK_HOPS if self.folder_links else 0):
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


def _candidates(path: str, query: str) -> Iterator[str]:
    """The files that a link may mean, likeliest first."""
    is_folder = path == "" or path.endswith("/")
    folder = path if is_folder else f"{path}/"
    # A mirror keeps the query in the file's name, and wget may add .html after it.
    mirrored = [
        f"{path + 'index.html' * is_folder}?{spelling}"
        for spelling in dict.fromkeys([decoded(query), query])
        if query
    ]
    yield from mirrored
    if not is_folder:
        yield path
    yield from (f"{name}.html" for name in mirrored)
    yield from (folder + index for index in _INDEXES)
    if not is_folder:
        yield from (f"{path}.html", f"{path}.gz", f"{path}.html.gz")
    yield from (folder + index for index in _RARE_INDEXES)
