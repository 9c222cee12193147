"""What became of the pages of a site in its next version."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linkgraph.auditing.clues import Clues
from linkgraph.auditing.pairing import folder_moves, moved_folders, paired
from linkgraph.graph import IndexedGraph
from linkgraph.messages import log
from linkgraph.site.answers import Addresses, Answers, addresses_of, aliases_of
from linkgraph.site.columns import REDIRECT, ROUTES, UTILITY
from linkgraph.site.model import SiteModel
from linkgraph.site.resolving.redirect_rules import fixed_start, split_destination
from linkgraph.site.sources.listing import decoded, file_name
from linkgraph.site.tables import MOST_REDIRECTS
from linkgraph.site.urls import WEB_SCHEMES
from linkgraph.text import listed

_LEAST_TEXT_OF_A_MERGE = 0.1
_LAST = chr(0x10FFFF)
_WITH_NO_ADDRESS = ("error", "template", "partial", "menu")


@dataclass(frozen=True)
class Move:
    """A page that has another name now."""

    old: str
    new: str
    score: float
    """From 0 to 1, for how much shows that they are one page."""
    redirected: bool
    """Whether its old address still answers, by a stub, by a rule or as it is."""


class OldAddress(NamedTuple):
    name: str
    """That of its page or stub, or else the path of its rule."""
    page: str
    """The old page that it is of. For a rule, it may be `ELSEWHERE`."""
    paths: tuple[str, ...]
    answer: str | None
    """Where it ends now, as in `Answers.at`."""


@dataclass(frozen=True, eq=False)
class Versions:
    """Two versions of a site, whose pages are named alike."""

    old: IndexedGraph
    new: IndexedGraph
    was: SiteModel
    now: SiteModel

    @cached_property
    def answers(self) -> Answers:
        return Answers(self.now, self.new)

    @cached_property
    def _before(self) -> Answers:
        return Answers(self.was, self.old)

    def addresses(self, page: str) -> Addresses:
        """Those of an old page."""
        found = addresses_of(page, self.was, self.now)
        # Its links may have been spelt in a way that its host did not answer.
        is_misspelt = found.usual and self._before.at(found.usual) is None
        return Addresses([page], [page]) if is_misspelt and not self.was.is_markdown else found

    def answer(self, page: str) -> str | None:
        """Where the address of an old page ends now, as in `Answers.at`."""
        return self.answers.at(self.addresses(page).usual)

    @cached_property
    def _old_pages(self) -> set[str]:
        return _with_an_address(self.old, self.was).difference(self.was.pages[REDIRECT])

    @cached_property
    def _new_pages(self) -> set[str]:
        return _with_an_address(self.new, self.now).difference(self.now.pages[REDIRECT])

    @cached_property
    def _paired(self) -> tuple[list[Move], list[Move]]:
        gone, fresh = self._old_pages - self._new_pages, self._new_pages - self._old_pages
        if not gone:
            return [], []
        if not (self.was.has_signatures and self.now.has_signatures):
            log.info("a crawl that was saved with no signatures shows fewer moves; export it again")
        answers = {page: self.answer(page) for page in sorted(gone)}
        stated = {page: to for page, to in answers.items() if to and to in self._new_pages}
        clues = Clues(self.old, self.new)
        rows = [(clues.old_rows[page], clues.new_rows[to]) for page, to in stated.items()]
        texts = dict(
            zip(stated, clues.own_text(*np.array(rows, int).reshape(-1, 2).T), strict=True)
        )
        # A deleted page's visitors are often sent to the nearest index, which is no move.
        arrivals = Counter(stated.values())
        known = {
            page: to
            for page, to in stated.items()
            if texts[page] >= _LEAST_TEXT_OF_A_MERGE or (to in fresh and arrivals[to] == 1)
        }
        sure = [Move(page, to, 1.0, redirected=True) for page, to in known.items()]
        unsure: list[Move] = []
        for page, pair in paired(clues, gone, fresh, known).items():
            move = Move(page, pair.new, round(pair.score, 2), answers[page] is not None)
            (sure if pair.is_sure else unsure).append(move)
        sure.sort(key=lambda one: one.old)
        astray = [one for one in sure if stated.get(one.old, one.new) != one.new]
        if astray:
            log.info(
                "redirected, but not to where they moved: %s",
                listed([f"{one.old} (to {stated[one.old]})" for one in astray], 3),
            )
        return sure, sorted(unsure, key=lambda one: one.old)

    @property
    def moves(self) -> list[Move]:
        return self._paired[0]

    @property
    def unsure_moves(self) -> list[Move]:
        return self._paired[1]

    @cached_property
    def guesses(self) -> dict[str, str]:
        """The new page of each unsure move."""
        return {move.old: move.new for move in self.unsure_moves}

    @property
    def have_nothing_in_common(self) -> bool:
        """A front page is no sign that two sites are one."""
        kept = (self._old_pages & self._new_pages) - {self.was.index_name, "README.md"}
        has_lost_some = bool(
            self._old_pages - self._new_pages and self._new_pages - self._old_pages
        )
        return has_lost_some and not (kept or self.moves or self.unsure_moves)

    @cached_property
    def _successors(self) -> dict[str, str]:
        return {move.old: move.new for move in self.moves}

    def successor(self, page: str) -> str | None:
        """The new page for an old one, or for what an old stub led to, if that is sure."""
        for _ in range(MOST_REDIRECTS):
            page = self.was.pages[REDIRECT].get(page, page)
        return page if page in self._new_pages else self._successors.get(page)

    @cached_property
    def old_addresses(self) -> list[OldAddress]:
        """Those of the pages and the stubs, and then those that redirects gave them."""
        found: dict[str, OldAddress] = {}
        for page in sorted(_with_an_address(self.old, self.was)):
            is_dead = page in self.was.pages[REDIRECT] and self._before.at([page]) is None
            usual, every = self.addresses(page)
            if usual and not is_dead and not page.startswith(WEB_SCHEMES):
                found[page] = OldAddress(page, page, tuple(every), self.answers.at(usual))
        for name, (usual, every) in self._redirected():
            end = self._before.at(usual)
            if end is not None and name not in found and file_name(name) not in found:
                found[name] = OldAddress(name, end, tuple(every), self.answers.at(usual))
        return list(found.values())

    def _redirected(self) -> Iterator[tuple[str, Addresses]]:
        """The addresses that the old site's aliases and rules may have answered.

        A rule for a folder answered one for each page there. Those are listed only if the rule
        was dropped, as otherwise the pages themselves show what is lost.
        """
        was, pages = self.was, sorted(self._old_pages)
        staying = {rule.source for rule in self.now.rules}
        for page in was.pages[ROUTES]:
            yield from ((one, Addresses([one], [one])) for one in sorted(aliases_of(page, was)))
        for rule in was.rules:
            source = fixed_start(rule).removeprefix(was.base_path).lstrip("/")
            folder, has_variables = split_destination(rule)
            if not (source and 300 <= rule.status < 400):
                continue
            yield source, Addresses([source], [source])
            is_dropped = has_variables and rule.source not in staying
            if is_dropped and folder.startswith("/") and not was.is_markdown:
                folder = decoded(folder).removeprefix(was.base_path).lstrip("/")
                for page in pages[bisect_left(pages, folder) : bisect_left(pages, folder + _LAST)]:
                    name = source + page.removeprefix(folder)
                    yield name, addresses_of(name, was)


def _with_an_address(graph: IndexedGraph, site: SiteModel) -> set[str]:
    utilities = site.pages[UTILITY]
    return {page for page in graph.names if utilities.get(page) not in _WITH_NO_ADDRESS}


def by_folder(moves: Mapping[str, str], pages: Iterable[str]) -> dict[tuple[str, str], list[str]]:
    """The old pages of each move, which is their highest folder's if most of `pages` in it went.

    >>> by_folder({"a/1": "x/a/1", "a/2": "x/a/2", "b": "c"}, ["a/1", "a/2", "b", "d"])
    {('a/', 'x/a/'): ['a/1', 'a/2'], ('b', 'c'): ['b']}
    """
    went = moved_folders(moves, pages)
    groups: dict[tuple[str, str], list[str]] = {}
    for old, new in moves.items():
        whole = (one for one in folder_moves(old, new) if one in went.items())
        groups.setdefault(next(whole, (old, new)), []).append(old)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))
