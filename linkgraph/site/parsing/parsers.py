"""The two HTML parsers behind one small interface, and XHTML's way to either."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, cast

import turbohtml

from linkgraph.errors import InputError


class Tag(NamedTuple):
    name: str
    attributes: Mapping[str, Any]
    text: str
    """Filled for ``title`` alone."""


class Tree(Protocol):
    def select(self, selector: str) -> list[Tag]: ...

    def remove(self, selector: str) -> None: ...

    def hrefs(self) -> list[str]:
        """Of every ``a``. Most of a crawl's links come this way, so it has a path of its own."""

    def anchors(self) -> list[str]:
        """Every name that a fragment can point at."""


class FastTree:
    _HREFS = turbohtml.XPath("/descendant::a/@href")
    _IDS = turbohtml.XPath("/descendant::*/@id")
    _NAMES = turbohtml.XPath("/descendant::a/@name")

    def __init__(self, markup: bytes, encoding: str | None) -> None:
        try:
            self._document = turbohtml.parse(
                markup,
                encoding=encoding,
                detect_encoding=True,
                positions=False,
                allow_declarative_shadow_roots=False,
            )
        except LookupError:  # A browser ignores a charset that it does not know.
            self._document = FastTree(markup, None)._document

    def select(self, selector: str) -> list[Tag]:
        return [
            Tag(found.tag, found.attrs, found.text if found.tag == "title" else "")
            for found in self._document.select(selector)
        ]

    def remove(self, selector: str) -> None:
        self._document.remove(selector)

    def hrefs(self) -> list[str]:
        return self._strings(self._HREFS)

    def anchors(self) -> list[str]:
        return self._strings(self._IDS) + self._strings(self._NAMES)

    def _strings(self, path: turbohtml.XPath) -> list[str]:
        return cast("list[str]", path(self._document))


class SoupTree:
    def __init__(self, markup: bytes, encoding: str | None) -> None:
        from bs4 import BeautifulSoup, UnicodeDammit

        text = UnicodeDammit(
            markup, [encoding] if encoding else [], is_html=True, user_encodings=["utf-8"]
        ).unicode_markup
        # The doctype keeps BeautifulSoup from warning that a page looks like XML or a file name.
        self._soup = BeautifulSoup(f"<!doctype html>{text or ''}", "lxml")

    def select(self, selector: str) -> list[Tag]:
        return [
            Tag(found.name, found.attrs, found.get_text() if found.name == "title" else "")
            for found in self._soup.select(selector)
        ]

    def remove(self, selector: str) -> None:
        for found in self._soup.select(selector):
            found.extract()

    def hrefs(self) -> list[str]:
        return self._values("a", "href")

    def anchors(self) -> list[str]:
        return self._values(True, "id") + self._values("a", "name")

    def _values(self, tag: str | bool, key: str) -> list[str]:
        return [str(found[key]) for found in self._soup.find_all(tag) if found.has_attr(key)]


def parse(markup: bytes, parser: str, *, encoding: str | None = None, xml: bool = False) -> Tree:
    """Parse a page. `encoding` is the one that HTTP declared."""
    if xml and (html := _xhtml_as_html(markup)):
        markup, encoding = html, "utf-8"
    return FastTree(markup, encoding) if parser == "fast" else SoupTree(markup, encoding)


def _xhtml_as_html(markup: bytes) -> bytes | None:
    """Well-formed XHTML respelt as HTML, whose parser would lose all after a ``<script/>``."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    try:
        root = etree.fromstring(markup, parser)
    except etree.XMLSyntaxError:
        return None
    for element in root.iter("{*}*"):
        element.tag = element.tag.rpartition("}")[2]
    return etree.tostring(root, method="html", encoding="utf-8")


def check_selector(selector: str, parser: str) -> None:
    try:
        parse(b"<p>", parser).select(selector)
    except Exception as error:  # The two selector engines share no error class.
        reason = str(error).partition("\n")[0]
        raise InputError(
            f"--within {selector!r} is not a CSS selector ({reason}); try main or '#content'"
        ) from error
