"""How a site uses each phrase: where it links it, to what, and where it leaves it plain."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from linkgraph.options import CrawlOptions
from linkgraph.site.parsing.passages import LINK_END, LINK_START
from linkgraph.suggesting.pages import ELSEWHERE, Pages, Spot
from linkgraph.suggesting.phrases import Dictionary, Phrase, in_another_style, phrase_of

_LINK = re.compile(f"{LINK_START}(.*?){LINK_END}", re.S)


class Use(NamedTuple):
    """A page's links with one phrase and one target."""

    source: int
    target: int
    fragment: str


class Usage:
    def __init__(self, pages: Pages, options: CrawlOptions) -> None:
        self._pages = pages
        self.links = _links(pages)
        self.titled = _titled(pages)
        """The pages that call themselves so."""
        known = [phrase for phrase, uses in self.links.items() if any(map(_leads_on, uses))]
        known += self.titled
        self.restyled = {other: one for one in known if (other := in_another_style(one))}
        """From a phrase to the known one that differs only in being code, or not."""
        self._dictionary = Dictionary([*known, *self.restyled])
        self._phrases_in = cache(self._find_phrases)
        self.mentions: defaultdict[Phrase, list[int]] = defaultdict(list)
        """The pages whose own text has it outside a link."""
        for page, text in pages.texts.items():
            own = set(text.passages) - pages.templates
            for phrase in set().union(*map(self._phrases_in, own)):
                self.mentions[phrase].append(page)

    def first_spot(self, page: int, phrase: Phrase) -> Spot:
        """The page is among the phrase's `mentions`."""
        passages = self._pages.own_passages(page)
        number, passage = next(pair for pair in passages if phrase in self._phrases_in(pair[1]))
        spans = (span for found, span in self._dictionary.found_in(passage) if found == phrase)
        return Spot(number, next(spans))

    def phrases_for(self, target: int) -> list[Phrase]:
        """Those that are its titles or its links' words, and that some page leaves plain."""
        linked = {one for one, uses in self.links.items() if any(u.target == target for u in uses)}
        known = linked | {phrase for phrase, pages in self.titled.items() if target in pages}
        return [one for one in self.mentions if one in known or self.restyled.get(one) in known]

    def _find_phrases(self, passage: str) -> tuple[Phrase, ...]:
        return tuple([phrase for phrase, _ in self._dictionary.found_in(passage)])


def _links(pages: Pages) -> dict[Phrase, list[Use]]:
    """A template's links count once: one author wrote them, once."""
    links: defaultdict[Phrase, list[Use]] = defaultdict(list)
    phrase_of_link, unseen = cache(phrase_of), set(pages.templates)
    for page, text in pages.texts.items():
        found: dict[tuple[Phrase | None, int], str] = {}
        number = 0
        for passage in text.passages:
            if LINK_START not in passage:
                continue
            if passage in pages.templates and passage not in unseen:
                number += passage.count(LINK_START)
                continue
            unseen.discard(passage)
            for words in _LINK.findall(passage):
                key = phrase_of_link(words), text.targets[number]
                found.setdefault(key, text.fragments[number])
                number += 1
        for (phrase, target), fragment in found.items():
            if phrase is not None:
                links[phrase].append(Use(page, target, fragment))
    return dict(links)


def _leads_on(use: Use) -> bool:
    return use.target not in (ELSEWHERE, use.source)


def _titled(pages: Pages) -> dict[Phrase, list[int]]:
    titled: defaultdict[Phrase, list[int]] = defaultdict(list)
    for page in pages.texts:
        titles = pages.titles(page)
        # A title of one word has a capital that the word may lack in a sentence.
        titles += [title.lower() for title in titles if title.istitle() and " " not in title]
        for phrase in filter(None, set(map(phrase_of, titles))):
            titled[phrase].append(page)
    return dict(titled)
