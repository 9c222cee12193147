"""The entries of a site's sitemaps, each with its line."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from linkgraph.messages import log
from linkgraph.site.resolving.serving import landings
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.content import named_as_page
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
    is_alternate: bool = False
    """Whether it is a translation that another entry names."""


class Sitemaps:
    """Each one's name with its entries, those nearest the root first. They are read as needed."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        files = collection.listing.files
        names = {name for name in files if "sitemap" in name and SITEMAP_NAME.search(name)}
        names -= {f"{name}.gz" for name in names}
        self._names = sorted(names, key=lambda name: (name.count("/"), name))
        self._entries: dict[str, list[SitemapEntry]] = {}

    def __iter__(self) -> Iterator[tuple[str, list[SitemapEntry]]]:
        for name in self._names:  # It grows by those that an index names.
            if name not in self._entries:
                self._read(name)
            yield name, self._entries[name]

    def _read(self, name: str) -> None:
        data = self._collection.side_file(name)
        self._entries[name], is_an_index = ([], False) if data is None else read_sitemap(name, data)
        for entry in self._entries[name] if is_an_index else ():
            files = (file for _, file in landings(self._collection.listing, entry.url))
            file = next((one for one in files if not named_as_page(one)), name)
            if file not in self._names and file.removesuffix(".gz") not in self._names:
                self._names.append(file)

    def urls(self) -> Iterator[str]:
        return (entry.url for _, entries in self for entry in entries if not entry.is_alternate)

    def first_urls(self, most: int) -> Iterator[str]:
        """Those of whole sitemaps, until there are enough."""
        for _, entries in self:
            urls = [entry.url for entry in entries if not entry.is_alternate]
            yield from urls
            most -= len(urls)
            if most <= 0:
                return


def read_sitemap(name: str, data: bytes) -> tuple[list[SitemapEntry], bool]:
    """With whether it is an index. What precedes a fault is kept, and the fault is a warning."""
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
    return reader.entries, reader.is_an_index


class _Reader:
    def __init__(self) -> None:
        self.entries: list[SitemapEntry] = []
        self.problem: tuple[int, str] | None = None
        self.lines_before = 0
        self.is_an_index = False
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

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if not self._open and tag not in _ROOTS:
            raise ValueError(f"it starts with <{tag}>, not <urlset>")
        if len(self._open) == _DEEPEST:
            raise ValueError("its elements are nested too deeply")
        self._open.append(tag)
        self._text.clear()
        self._position = self.line, self.parser.CurrentColumnNumber + 1
        self.is_an_index |= tag == "sitemapindex"
        if tag == "link" and "hreflang" in attributes:
            self._add(attributes.get("href", ""), is_alternate=True)

    def _end(self, _tag: str) -> None:
        # Deeper ones are those of an entry's images and videos.
        tag = self._open.pop()
        if tag == "loc" and len(self._open) == 2:
            self._add("".join(self._text), is_alternate=False)

    def _add(self, text: str, *, is_alternate: bool) -> None:
        written = without_credentials(text.strip())
        url = _url_of(written)
        if url:
            entry = SitemapEntry(written, url.partition("#")[0], *self._position, is_alternate)
            self.entries.append(entry)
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
