"""The pages among which links are suggested, each known by its position, and their text."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import compress, count
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.folding import folded
from linkgraph.algorithms.titles import SEPARATOR, ShortTitles, without_own_title
from linkgraph.graph import IndexedGraph, Ints, Mask
from linkgraph.site.columns import UNREADABLE
from linkgraph.site.model import SiteModel, is_meant_to_be_reached, marked
from linkgraph.site.naming.phrases import entry_of
from linkgraph.site.parsing.passages import LINK_START
from linkgraph.suggesting.tokens import Span, stems
from linkgraph.text.words import words

Folders: TypeAlias = tuple[str, ...]

ELSEWHERE = -1
WHOLE_SITE = "/"

# What stands on most pages is a template's. So is what stands on many pages of a large site.
_FEWEST_PAGES = 3
_MANY_PAGES = 20
_FEWEST_LINKS_IN_A_MENU = 2
_MARK = re.compile("\0.", re.S)
_LABEL = re.compile(r"\w+ ?:")
_PERMALINK = "¶#§🔗\uf0c1 "


class PageText(NamedTuple):
    heading: str
    passages: Ints
    """Their numbers among the site's."""
    lines: Ints
    targets: list[int]
    """For each link. `ELSEWHERE` stands for all that may not be suggested, such as another site."""
    fragments: list[str]


class Spot(NamedTuple):
    """Where words stand on a page."""

    place: int
    """Of the passage."""
    span: Span


class Pages:
    """A redirect stub is folded into its target, so a link to the one is a link to the other."""

    def __init__(self, graph: IndexedGraph, site: SiteModel) -> None:
        folding = folded(graph)
        self.graph = folding.graph
        self.table = site.pages
        self.names = folding.graph.names
        ends: list[int] = folding.positions.tolist()
        self.positions = dict(zip(graph.names, ends, strict=True))
        """Of the stubs' names too."""
        is_ordinary = is_meant_to_be_reached(self.graph) & ~marked(self.graph, UNREADABLE)
        # Only the pages that a link may be suggested from, or to. Each passage is listed once.
        self.texts, self.passages = self._read(site, set(np.flatnonzero(is_ordinary).tolist()))
        self._titles = ShortTitles(self.graph)
        self._untitled = set(without_own_title(self.graph))
        # A view gives plain ints, which compare much faster than numpy's.
        self._starts = self.graph.adjacency.indptr.data
        self._ends = self.graph.adjacency.indices.data
        self.own_stems = cache(self._find_own_stems)

    def _read(self, site: SiteModel, ordinary: set[int]) -> tuple[dict[int, PageText], list[str]]:
        assert site.links is not None
        names = site.links.page_names
        found = map(self.positions.get, names)
        as_targets = [page if page in ordinary else ELSEWHERE for page in found]
        as_targets.append(ELSEWHERE)  # For a link to no page, which is numbered -1.
        texts = {}
        numbers = defaultdict[str, int](count().__next__)
        for number, name in enumerate(names):
            page = as_targets[number]
            if page != ELSEWHERE and self.names[page] == name:
                (heading, passages, lines, fragments), ends = site.text_of(number)
                texts[page] = PageText(
                    heading.rstrip(_PERMALINK),
                    np.fromiter(map(numbers.__getitem__, passages), np.int32),
                    np.array(lines, np.int32),
                    list(map(as_targets.__getitem__, ends)),
                    fragments,
                )
        return texts, list(numbers)

    @cached_property
    def holders(self) -> csr_array:
        """By passage, the pages that have it."""
        on_pages = [text.passages for text in self.texts.values()]
        rows = np.concatenate([np.zeros(0, np.int32), *on_pages])
        columns = np.repeat(np.array([*self.texts], np.int32), list(map(len, on_pages)))
        shape = len(self.passages), len(self.names)
        return csr_array((np.ones(len(rows), bool), (rows, columns)), shape)

    @cached_property
    def is_template(self) -> Mask:
        """The passages that are no one page's own, such as a menu or a footer."""
        counts = np.diff(self.holders.indptr)
        # A menu may leave its own page unlinked, and is the same menu for that.
        menus = defaultdict(list)
        for number, passage in enumerate(self.passages):
            if passage.count(LINK_START) >= _FEWEST_LINKS_IN_A_MENU:
                menus[_MARK.sub("", passage)].append(number)
        for forms in menus.values():
            if len(forms) > 1:
                counts[forms] = counts[forms].sum()
        most = max(len(self.texts) // 2 + 1, _FEWEST_PAGES)
        enough = min(most, _MANY_PAGES)
        is_repeated = counts >= enough
        is_a_label = np.array([_is_a_label(one) for one in self.passages], bool)
        found: Mask = is_repeated | is_a_label | self._is_a_menus_entry(counts >= most)
        return found

    def _is_a_menus_entry(self, is_on_most_pages: Mask) -> Mask:
        """It may be no link on its own section's pages."""
        links = (one for one in compress(self.passages, is_on_most_pages) if LINK_START in one)
        entries = {_MARK.sub("", link).strip() for link in links}
        return np.array([one.strip() in entries for one in self.passages], bool)

    def own_passages(self, page: int) -> Iterator[tuple[int, str]]:
        """With their places on the page."""
        numbers = self.texts[page].passages
        for place in np.flatnonzero(~self.is_template[numbers]).tolist():
            yield place, self.passages[numbers[place]]

    @cached_property
    def orphans(self) -> set[int]:
        return set(np.flatnonzero(self.graph.in_degrees == 0).tolist()) - {self.graph.home}

    def links_to(self, page: int, target: int) -> bool:
        end = self._starts[page + 1]
        place = bisect_left(self._ends, target, self._starts[page], end)
        return bool(place < end and self._ends[place] == target)

    def titles(self, page: int) -> list[str]:
        """What the page calls itself: its title and heading, their pieces, or its file's name."""
        title = "" if page in self._untitled else self._titles.unnumbered(page)
        whole = [one for one in (title, self.texts[page].heading) if one]
        if not whole:
            folders, stem, _ = entry_of(self.names[page], "")
            whole = [" ".join(words(stem or "".join(folders[-1:])))]
        pieces = [piece for one in whole for piece in SEPARATOR.split(one)]
        return list(dict.fromkeys(whole + pieces))

    @cached_property
    def folders(self) -> list[Folders]:
        """For each page, `WHOLE_SITE` and then each folder down to its own."""
        found = []
        for name in self.names:
            path = name.partition("?")[0]
            above = (path[:end] for end, letter in enumerate(path) if letter == "/")
            found.append((WHOLE_SITE, *above))
        return found

    def _find_own_stems(self, page: int) -> frozenset[str]:
        folders, stem, _ = entry_of(self.names[page], "")
        return frozenset(stems(" ".join([*self.titles(page), *folders, stem])))


def _is_a_label(passage: str) -> bool:
    """Such as "Date:"."""
    return _LABEL.fullmatch(passage.strip()) is not None


def unmarked(passage: str) -> str:
    """As a reader sees it."""
    return re.sub(r"\s+", " ", _MARK.sub("", passage))
