"""Parsing a page: turbohtml, and BeautifulSoup as a second opinion, behind one interface."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol, cast

import turbohtml

from linkgraph.errors import InputError
from linkgraph.messages import either

POSITION_MARK = "data-linkgraph-position"
AS_WRITTEN = "data-linkgraph-href"
"""Of a link in Markdown that needs another href to be resolved, as a wikilink does."""
NO_POSITION = (0, 0)


class Element(Protocol):
    @property
    def tag(self) -> str: ...

    @property
    def text(self) -> str: ...

    @property
    def inner_html(self) -> str: ...

    def attr(self, name: str, /) -> str | None: ...

    def closest(self, selector: str, /) -> Element | None: ...

    def select(self, selector: str, /) -> Sequence[Element]: ...

    def select_one(self, selector: str, /) -> Element | None: ...


class Tree(Protocol):
    encoding: str

    def elements(self, tags: Collection[str]) -> Iterable[Element]: ...

    def select(self, selector: str) -> Sequence[Element]: ...

    def remove(self, selector: str) -> None: ...

    def hrefs(self) -> list[str]:
        """Of every ``a``. Most of a crawl's links come this way, so it has a path of its own."""

    def anchors(self) -> list[str] | None:
        """Every name that a fragment can point at; None if that cannot be known."""

    def positions(self, elements: Sequence[Element]) -> list[tuple[int, int]]:
        """The line of each start tag, from 1, and its column, from 0."""


def marked_positions(elements: Sequence[Element]) -> list[tuple[int, int]]:
    """The positions that `soup.with_positions` wrote into the markup."""
    positions = []
    for element in elements:
        line, _, column = (element.attr(POSITION_MARK) or "").partition(":")
        is_marked = line.isdecimal() and column.isdecimal()
        positions.append((int(line), int(column)) if is_marked else NO_POSITION)
    return positions


class FastTree:
    _HREFS = turbohtml.XPath("/descendant::a/@href")
    _IDS = turbohtml.XPath("/descendant::*/@id")
    _NAMES = turbohtml.XPath("/descendant::a/@name")

    def __init__(self, markup: bytes, encoding: str | None, *, positions: bool) -> None:
        try:
            self.document = turbohtml.parse(
                markup,
                encoding=encoding,
                detect_encoding=True,
                positions=positions,
                allow_declarative_shadow_roots=False,
            )
        except LookupError:  # A browser ignores a charset that it does not know.
            self.document = FastTree(markup, None, positions=positions).document
        self.encoding = self.document.encoding or "utf-8"
        self._has_positions = positions

    def elements(self, tags: Collection[str]) -> Iterable[Element]:
        return self.document.iter_elements(tags)

    def select(self, selector: str) -> Sequence[Element]:
        return self.document.select(selector)

    def remove(self, selector: str) -> None:
        self.document.remove(selector)

    def hrefs(self) -> list[str]:
        return self._strings(self._HREFS)

    def anchors(self) -> list[str] | None:
        return self._strings(self._IDS) + self._strings(self._NAMES)

    def positions(self, elements: Sequence[Element]) -> list[tuple[int, int]]:
        if not self._has_positions:
            return marked_positions(elements)
        own = cast("list[turbohtml.Element]", elements)
        return [element.position or NO_POSITION for element in own]

    def _strings(self, path: turbohtml.XPath) -> list[str]:
        return cast("list[str]", path(self.document))


def parse(
    markup: bytes,
    parser: str,
    *,
    encoding: str | None = None,
    xml: bool = False,
    positions: bool = False,
) -> Tree:
    """Parse a page. `encoding` is the one that HTTP declared."""
    if xml:
        from linkgraph.site.parsing.soup import as_html

        html = as_html(markup, encoding, positions=positions)
        if html:
            # The tags have moved, so their positions were written into them.
            return parse(html, parser, encoding="utf-8")
    if parser == "fast":
        return FastTree(markup, encoding, positions=positions)

    from linkgraph.site.parsing.soup import SoupTree

    return SoupTree(markup, encoding, positions=positions)


def check_selector(selector: str, parser: str) -> None:
    try:
        parse(b"<p>", parser).select(selector)
    except Exception as error:  # The two selector engines share no error class.
        reason = str(error).partition("\n")[0]
        raise InputError(
            f"{either('--within ', 'within=')}{selector!r} is not a CSS selector ({reason}); "
            "try main or '#content'"
        ) from error
