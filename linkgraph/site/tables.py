"""A site as two tables: its pages, and their links.

A page is known by its number, which is its place in name order. What a link leads to is a number
too: a page's own, or a later one that stands for a `Target`.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linkgraph.indexed import Ints

NO_PAGE = -1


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


@dataclass
class PageTable:
    names: list[str]
    titles: list[str]
    redirects: dict[int, int] = field(default_factory=dict)
    """The target of each redirect stub."""
    unreadable: dict[int, str] = field(default_factory=dict)
    start: int = NO_PAGE


@dataclass(frozen=True, eq=False)
class LinkTable:
    """A row for each link."""

    sources: Ints
    targets: Ints
    kinds: Ints
    page_names: list[str]
    others: list[Target]
    """The targets that are not plainly a page."""
    lost_anchors: dict[int, str] = field(default_factory=dict)
    """By row, the fragments that name nothing on their page."""

    def target(self, number: int) -> Target:
        if number < len(self.page_names):
            return Target(Status.PAGE, self.page_names[number], number)
        return self.others[number - len(self.page_names)]

    @cached_property
    def pages_of_targets(self) -> Ints:
        """For each target's number, its page or `NO_PAGE`."""
        others = np.array([target.page for target in self.others], np.int32)
        return np.concatenate([np.arange(len(self.page_names), dtype=np.int32), others])
