"""The pages among which links are suggested, each known by its position, and their text."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from linkgraph.algorithms.naming.catalogue import entry_of
from linkgraph.algorithms.naming.titles import SEPARATOR, ShortTitles, without_own_title
from linkgraph.algorithms.redirects import folded, is_meant_to_be_reached, marked
from linkgraph.attributes import UNREADABLE
from linkgraph.indexed import IndexedGraph
from linkgraph.site.parsing.passages import LINK_START
from linkgraph.site.prose import SiteProse
from linkgraph.suggesting.phrases import Span, stems
from linkgraph.words import words

ELSEWHERE = -1
WHOLE_SITE = "/"

# What stands on most pages is a template's. So is what stands on many pages of a large site.
_FEWEST_PAGES, _MANY_PAGES = 3, 20
_FEWEST_LINKS_IN_A_MENU = 2
_MARK = re.compile("\0.", re.S)
_PERMALINK = "¶#§🔗\uf0c1 "


class Text(NamedTuple):
    heading: str
    passages: list[str]
    lines: list[int]
    targets: list[int]
    """For each link. `ELSEWHERE` stands for all that may not be suggested, such as another site."""
    fragments: list[str]


class Spot(NamedTuple):
    """Where words stand on a page."""

    passage: int
    span: Span


class Pages:
    """A redirect stub is folded into its target, so a link to the one is a link to the other."""

    def __init__(self, graph: IndexedGraph, prose: SiteProse) -> None:
        folding = folded(graph)
        self.graph, self.names = folding.graph, folding.graph.names
        ends: list[int] = folding.positions.tolist()
        self.positions = dict(zip(graph.names, ends, strict=True))
        """Of the stubs' names too."""
        is_ordinary = is_meant_to_be_reached(self.graph) & ~marked(self.graph, UNREADABLE)
        self.texts = self._read(prose, set(np.flatnonzero(is_ordinary).tolist()))
        """Only of the pages that a link may be suggested from, or to."""
        self._titles, self._untitled = ShortTitles(self.graph), set(without_own_title(self.graph))
        self.own_stems = cache(self._find_own_stems)

    def _read(self, prose: SiteProse, ordinary: set[int]) -> dict[int, Text]:
        found = (self.positions.get(name) for name in prose.pages.names)
        as_targets = [page if page in ordinary else ELSEWHERE for page in found]
        as_targets.append(ELSEWHERE)  # For a link to no page, which is numbered -1.
        texts, shared = {}, dict[str, str]()
        for number, name in enumerate(prose.pages.names):
            page = as_targets[number]
            if page != ELSEWHERE and self.names[page] == name:
                (heading, passages, lines, fragments), ends = prose.of(number)
                passages = list(map(shared.setdefault, passages, passages))
                targets = [as_targets[end] for end in ends]
                texts[page] = Text(heading.rstrip(_PERMALINK), passages, lines, targets, fragments)
        return texts

    @cached_property
    def templates(self) -> set[str]:
        """The passages that are no one page's own, such as a menu or a footer."""
        counts = Counter[str]()
        for text in self.texts.values():
            counts.update(set(text.passages))
        # A menu may leave its own page unlinked, and is the same menu for that.
        menus = {one: _MARK.sub("", one) for one in counts if _may_be_a_menu(one)}
        menu_counts = Counter[str]()
        for passage, menu in menus.items():
            menu_counts[menu] += counts[passage]
        enough = min(max(len(self.texts) // 2 + 1, _FEWEST_PAGES), _MANY_PAGES)
        repeated = {passage for passage, count in counts.items() if count >= enough}
        return repeated | {one for one, menu in menus.items() if menu_counts[menu] >= enough}

    def own_passages(self, page: int) -> Iterator[tuple[int, str]]:
        """With their numbers."""
        for number, passage in enumerate(self.texts[page].passages):
            if passage not in self.templates:
                yield number, passage

    @cached_property
    def orphans(self) -> set[int]:
        return set(np.flatnonzero(self.graph.in_degrees == 0).tolist()) - {self.graph.home}

    def links_to(self, page: int, target: int) -> bool:
        linked = self.graph.successors(page)
        place = linked.searchsorted(target)
        return bool(place < len(linked) and linked[place] == target)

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
    def folders(self) -> list[tuple[str, ...]]:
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


def _may_be_a_menu(passage: str) -> bool:
    return passage.count(LINK_START) >= _FEWEST_LINKS_IN_A_MENU


def unmarked(passage: str) -> str:
    """As a reader sees it."""
    return re.sub(r"\s+", " ", _MARK.sub("", passage))
