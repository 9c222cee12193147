"""A site as two tables: its pages, and their links.

A page is known by its number, which is its place in name order. What a link leads to is a number
too: a page's own, or a later one that stands for a `Target`.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from linkgraph.graph import Ints, Mask
from linkgraph.site.columns import PageColumn, Value
from linkgraph.site.findings import Place
from linkgraph.site.parsing.addresses import ABOVE
from linkgraph.site.parsing.records import LinkKind, Menus, PackedProse, Places, unpacked
from linkgraph.text import without_credentials

NO_PAGE = -1
# A browser follows no more in a row.
MOST_REDIRECTS = 20


class Status(StrEnum):
    PAGE = "page"
    ASSET = "asset"
    BROKEN = "broken"
    OUTSIDE = "outside"
    EXTERNAL = "external"


class Target(NamedTuple):
    status: Status
    name: str
    """A path from the site's root, or a URL."""
    page: int = NO_PAGE
    misspelt: str | None = None
    """The path as the link spells it, if only letter case or normal form set it apart."""
    below_base: str | None = None
    """For a path outside the site's base path, the file that has the same path inside."""
    detail: str = ""
    """Why it is broken, if not just because there is no such file."""


def as_seen_from(page: str, target: Target) -> str:
    """A target above the site's root has no name but the way there."""
    if target.name.startswith(ABOVE):
        return ABOVE * page.count("/") + target.name
    return target.name


class LinkPlace(NamedTuple):
    line: int | None
    column: int | None
    href: str
    text: str
    rel: str = ""

    def on(self, page: str) -> Place:
        return Place(page=page, line=self.line, column=self.column, href=self.href, text=self.text)


@dataclass
class PageTable:
    names: list[str]
    columns: dict[str, dict[Any, Any]] = field(default_factory=dict)
    """Those of `linkgraph.site.columns` that were looked for, each by the pages' names."""

    # What only the checks of a crawl need, by the pages' numbers.
    redirects: dict[int, int] = field(default_factory=dict)
    """The target of each redirect stub."""
    own_fragments: set[int] = field(default_factory=set)
    """The stubs that name a fragment, and so do not pass their visitor's on."""
    anchors: dict[int, bytes] = field(default_factory=dict)
    """Packed. There are none unless they were asked for."""
    prose: dict[int, PackedProse] = field(default_factory=dict)
    """Likewise."""
    menus: list[tuple[Menus, Ints, Ints]] = field(default_factory=list)
    """Those of each batch, with the page of each of its documents and each address's target."""

    def __getitem__(self, column: PageColumn[Value]) -> dict[str, Value]:
        return self.columns.get(column.name, {})

    def __setitem__(self, column: PageColumn[Value], values: dict[str, Value]) -> None:
        self.columns[column.name] = values

    def has(self, column: PageColumn[Any]) -> Mask:
        """For each page, whether it has a value."""
        values = self[column]
        return np.fromiter(map(values.__contains__, self.names), bool, len(self.names))


class PlaceColumn:
    """The places of links, left compressed as the workers sent them until they are needed."""

    def __init__(self, batches: list[tuple[bytes, int]]) -> None:
        """Each batch comes with its number of links."""
        self._batches = [places for places, _ in batches]
        self._starts = np.cumsum([0, *(count for _, count in batches)])

    def at(self, entries: Ints) -> list[LinkPlace]:
        """`entries` count the links of all the batches."""
        found: dict[int, LinkPlace] = {}
        wanted = np.unique(entries)
        parts = np.split(wanted, np.searchsorted(wanted, self._starts[1:-1]))
        for data, start, part in zip(self._batches, self._starts, parts, strict=False):
            if len(part):
                places = _places_of_rows(Places.expanded(data), part - start)
                found.update(zip(part.tolist(), places, strict=True))
        return [found[entry] for entry in entries.tolist()]


def _places_of_rows(places: Places, rows: Ints) -> Iterator[LinkPlace]:
    noted = np.frombuffer(places.rows, np.int32)
    numbers = np.searchsorted(noted, rows)
    assert (noted[numbers] == rows).all(), "a link that was taken for sound has a fault"
    positions = np.frombuffer(places.positions, np.int32).reshape(-1, 2)[numbers].tolist()
    hrefs, texts, rels = map(unpacked, (places.hrefs, places.texts, places.rels))
    for number, (line, column) in zip(numbers.tolist(), positions, strict=True):
        href = without_credentials(hrefs[number])
        text = without_credentials(" ".join(texts[number].split()))
        rel = rels[number] if rels else ""
        if line:
            yield LinkPlace(line, column + 1, href, text, rel)
        else:
            yield LinkPlace(None, None, href, text, rel)


@dataclass(frozen=True, eq=False)
class LinkTable:
    """A row for each link. The last columns are there only if they were asked for."""

    page_names: list[str]
    others: list[Target]
    """The targets that are not plainly a page."""
    sources: Ints
    targets: Ints
    kinds: Ints
    is_navigation: Mask | None = None
    fragments: Ints | None = None
    """Numbers among `fragment_texts`, or 0 where there is nothing to check."""
    fragment_texts: list[str] = field(default_factory=list)
    entries: Ints | None = None
    """Where each row stands in `places`."""
    places: PlaceColumn | None = None

    def target(self, number: int) -> Target:
        if number < len(self.page_names):
            return Target(Status.PAGE, self.page_names[number], number)
        return self.others[number - len(self.page_names)]

    @cached_property
    def pages_of_targets(self) -> Ints:
        """For each target's number, its page or `NO_PAGE`."""
        others = np.array([target.page for target in self.others], np.int32)
        return np.concatenate([np.arange(len(self.page_names), dtype=np.int32), others])

    @property
    def is_followed(self) -> Mask:
        return self.kinds < LinkKind.CANONICAL

    def ends(self) -> Ints:
        """The page that each row takes a visitor to, or `NO_PAGE`."""
        ends: Ints = self.pages_of_targets[self.targets]
        ends[~self.is_followed] = NO_PAGE
        return ends

    def rows_to(self, wanted: list[bool]) -> Ints:
        """The rows that lead to those of `others` that are wanted."""
        is_wanted = np.zeros(len(self.page_names) + len(self.others), bool)
        is_wanted[len(self.page_names) :] = wanted
        return np.flatnonzero(is_wanted[self.targets])

    def places_of(self, rows: Ints) -> list[LinkPlace]:
        assert self.places is not None and self.entries is not None
        return self.places.at(self.entries[rows])

    def in_content(self) -> LinkTable:
        assert self.is_navigation is not None
        return self.where(~self.is_navigation)

    def where(self, kept: Mask) -> LinkTable:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        columns: dict[str, Any] = {
            name: value[kept] for name, value in values.items() if isinstance(value, np.ndarray)
        }
        return replace(self, **columns)
