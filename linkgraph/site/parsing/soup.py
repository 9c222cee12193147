"""BeautifulSoup and lxml as a `Tree`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from bs4 import BeautifulSoup, Tag, UnicodeDammit

from linkgraph.site.parsing.marking import with_positions
from linkgraph.site.parsing.tree import Element, marked_positions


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
