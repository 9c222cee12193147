"""The entries of a site's sitemaps, each with its line."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from linkgraph.messages import log
from linkgraph.site.sources.collection import Collection
from linkgraph.site.urls import WEB_SCHEMES, joined
from linkgraph.text import without_credentials

SITEMAP_NAME = re.compile(r"(?:^|/)(?:[\w-]+-)?sitemap[^/]*\.xml(?:\.gz)?\Z")
_ROOTS = ("urlset", "sitemapindex")
_DEEPEST = 20


class SitemapEntry(NamedTuple):
    written: str
    url: str
    line: int
    column: int


class Sitemaps:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        files = collection.listing.files
        names = {name for name in files if "sitemap" in name and SITEMAP_NAME.search(name)}
        names -= {f"{name}.gz" for name in names}
        self.names = sorted(names, key=lambda name: (name.count("/"), name))
        self._entries: dict[str, list[SitemapEntry]] = {}

    def entries(self, name: str) -> list[SitemapEntry]:
        if name not in self._entries:
            data = self._collection.side_file(name)
            self._entries[name] = [] if data is None else read_sitemap(name, data)
        return self._entries[name]

    def first_urls(self, most: int) -> Iterator[str]:
        """Those of the sitemaps nearest the root, until there are enough."""
        for name in self.names:
            if most <= 0:
                return
            most -= len(self.entries(name))
            yield from (entry.url for entry in self.entries(name))


def read_sitemap(name: str, data: bytes) -> list[SitemapEntry]:
    """What comes before a fault is kept, and the fault is a warning."""
    reader = _Reader()
    markup = data.lstrip()
    reader.lines_before = data[: len(data) - len(markup)].count(b"\n")
    try:
        reader.parser.Parse(markup, True)
    except expat.ExpatError as error:
        reader.problem = reader.line, f"not well-formed XML ({expat.ErrorString(error.code)})"
    except (ValueError, LookupError) as error:
        reader.problem = reader.line, str(error)
    if reader.problem:
        log.warning(
            "%s, line %d: %s; mend the sitemap to have it all checked", name, *reader.problem
        )
    return reader.entries


class _Reader:
    def __init__(self) -> None:
        self.entries: list[SitemapEntry] = []
        self.problem: tuple[int, str] | None = None
        self.lines_before = 0
        self._open: list[str] = []
        self._text: list[str] = []
        self._position = (0, 0)
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text.append
        self.parser.EntityDeclHandler = self._refuse_entities
        self.parser.buffer_text = True

    @property
    def line(self) -> int:
        return self.lines_before + self.parser.CurrentLineNumber

    def _start(self, tag: str, _attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if not self._open and tag not in _ROOTS:
            raise ValueError(f"it starts with <{tag}>, not <urlset>")
        if len(self._open) == _DEEPEST:
            raise ValueError("its elements are nested too deeply")
        self._open.append(tag)
        self._text.clear()
        self._position = self.line, self.parser.CurrentColumnNumber + 1

    def _end(self, _tag: str) -> None:
        # Deeper ones are those of an entry's images and videos.
        tag = self._open.pop()
        if tag != "loc" or len(self._open) != 2:
            return
        written = without_credentials("".join(self._text).strip())
        url = _url_of(written)
        if url:
            self.entries.append(SitemapEntry(written, url.partition("#")[0], *self._position))
        elif self.problem is None:
            self.problem = self._position[0], f"{written[:60]!r} is not a web address"

    def _refuse_entities(self, *_declaration: object) -> None:
        raise ValueError("it declares entities, which can expand to any size")


def _url_of(written: str) -> str | None:
    """
    >>> _url_of("HTTP://X.org"), _url_of("/a.html"), _url_of("a.html")
    ('http://x.org/', '/a.html', None)
    """
    if written.lower().startswith(WEB_SCHEMES):
        return joined("about:blank", written)
    return written if written.startswith("/") else None
