"""The small interface that both HTML parsers sit behind."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

POSITION_MARK = "data-linkgraph-position"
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

    def select_one(self, selector: str, /) -> Element | None: ...


class Tree(Protocol):
    encoding: str

    def elements(self, tags: Collection[str]) -> Iterable[Element]: ...

    def select(self, selector: str) -> Sequence[Element]: ...

    def remove(self, selector: str) -> None: ...

    def hrefs(self) -> list[str]:
        """Of every ``a``. Most of a crawl's links come this way, so it has a path of its own."""

    def anchors(self) -> list[str]:
        """Every name that a fragment can point at."""

    def positions(self, elements: Sequence[Element]) -> list[tuple[int, int]]:
        """The line of each start tag, from 1, and its column, from 0."""


def marked_positions(elements: Sequence[Element]) -> list[tuple[int, int]]:
    """The positions that `linkgraph.site.parsing.marking` wrote into the markup."""
    positions = []
    for element in elements:
        line, _, column = (element.attr(POSITION_MARK) or "").partition(":")
        is_marked = line.isdecimal() and column.isdecimal()
        positions.append((int(line), int(column)) if is_marked else NO_POSITION)
    return positions
