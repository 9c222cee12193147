"""What lxml parses: HTML for BeautifulSoup, and well-formed XHTML.

lxml knows no columns, so each tag's position is written into the markup first.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from html.entities import html5
from html.parser import HTMLParser
from itertools import accumulate

from bs4 import BeautifulSoup, Tag, UnicodeDammit
from lxml import etree

from linkgraph.site.parsing.parsers import POSITION_MARK, Element, marked_positions


class SoupElement:
    def __init__(self, tag: Tag) -> None:
        self._tag = tag

    def __hash__(self) -> int:
        return id(self._tag)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SoupElement) and other._tag is self._tag

    @property
    def tag(self) -> str:
        return self._tag.name

    @property
    def text(self) -> str:
        return self._tag.get_text()

    @property
    def inner_html(self) -> str:
        return self._tag.decode_contents()

    def attr(self, name: str, /) -> str | None:
        value = self._tag.get(name)
        return None if value is None else str(value)

    def closest(self, selector: str, /) -> SoupElement | None:
        return _wrapped(self._tag.css.closest(selector))

    def select(self, selector: str, /) -> list[SoupElement]:
        return list(map(SoupElement, self._tag.select(selector)))

    def select_one(self, selector: str, /) -> SoupElement | None:
        return _wrapped(self._tag.select_one(selector))


def _wrapped(tag: Tag | None) -> SoupElement | None:
    return None if tag is None else SoupElement(tag)


class SoupTree:
    def __init__(self, markup: bytes, encoding: str | None, *, positions: bool) -> None:
        decoded = UnicodeDammit(
            markup, [encoding] if encoding else [], is_html=True, user_encodings=["utf-8"]
        )
        self.encoding = decoded.original_encoding or "utf-8"
        text = decoded.unicode_markup or ""
        if positions:
            text = with_positions(text)
        # The doctype keeps BeautifulSoup from warning that a page looks like XML or a file name.
        self._soup = BeautifulSoup(
            f"<!doctype html>{text}", "lxml", multi_valued_attributes=None, string_containers={}
        )

    def elements(self, tags: Collection[str]) -> Iterable[Element]:
        return map(SoupElement, self._soup.find_all(list(tags)))

    def select(self, selector: str) -> Sequence[Element]:
        return list(map(SoupElement, self._soup.select(selector)))

    def remove(self, selector: str) -> None:
        for found in self._soup.select(selector):
            found.extract()

    def hrefs(self) -> list[str]:
        return self._values("a", "href")

    def anchors(self) -> list[str]:
        return self._values(True, "id") + self._values("a", "name")

    def positions(self, elements: Sequence[Element]) -> list[tuple[int, int]]:
        return marked_positions(elements)

    def _values(self, tag: str | bool, key: str) -> list[str]:
        return [str(found[key]) for found in self._soup.find_all(tag) if found.has_attr(key)]


_ENTITY = re.compile(r"&(\w+;)")


def as_html(markup: bytes, encoding: str | None, *, positions: bool) -> bytes | None:
    """XHTML respelt in UTF-8 for a parser of HTML, which would lose all after a ``<script/>``.

    None if the page is not well formed.
    """
    known = [encoding] if encoding else []
    text = UnicodeDammit(markup, known, user_encodings=["utf-8"]).unicode_markup or ""
    if positions:
        text = with_positions(text)
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, huge_tree=True
    )
    try:
        root = etree.fromstring(_ENTITY.sub(_by_number, text).encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        return None
    for element in root.iter("{*}*"):
        element.tag = element.tag.rpartition("}")[2]
    return etree.tostring(root, method="html", encoding="utf-8")


def _by_number(entity: re.Match[str]) -> str:
    """XML knows ``&eacute;`` only from a DTD, which is never fetched."""
    if entity[1] not in html5:
        return entity[0]
    return "".join(f"&#{ord(character)};" for character in html5[entity[1]])


_RAW_TEXT_TAGS = ("script", "style", "title", "textarea", "xmp", "iframe", "noembed", "noframes")


class _TagFinder(HTMLParser):
    CDATA_CONTENT_ELEMENTS = _RAW_TEXT_TAGS  # type: ignore[assignment,misc,unused-ignore]

    def __init__(self) -> None:
        super().__init__()
        self.tags: list[tuple[int, int, str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if attrs:
            self.tags.append((*self.getpos(), tag))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """A browser takes ``<![…>`` for a comment, where this parser may give up."""
        return self.parse_bogus_comment(i)


def with_positions(text: str) -> str:
    """
    >>> with_positions("<p>\\n <a href=x>")
    '<p>\\n <a data-linkgraph-position="2:1" href=x>'
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    finder = _TagFinder()
    finder.feed(text)
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    parts, copied = [], 0
    for number, column, tag in finder.tags:
        after_name = line_starts[number - 1] + column + len(f"<{tag}")
        parts += [text[copied:after_name], f' {POSITION_MARK}="{number}:{column}"']
        copied = after_name
    return "".join([*parts, text[copied:]])
