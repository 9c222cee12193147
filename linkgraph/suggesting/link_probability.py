"""The chance that a site's authors would link a phrase, and to what, from what they did elsewhere.

It is the share of the pages with the phrase that link it there (Milne and Witten 2008). Nearby
pages count for more, so "List" leads to one class in one package, and a translation stays in its
language. A *candidate* is a phrase that a page leaves plain, and that has a fair chance.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from linkgraph.site.parsing.passages import LINK_END, LINK_START
from linkgraph.suggesting.corpus import ELSEWHERE, Folders, Pages
from linkgraph.suggesting.mentions import Mentions
from linkgraph.suggesting.tokens import Phrase, in_another_style, is_code, phrase_of, stems
from linkgraph.text import counted

_LINK = re.compile(f"{LINK_START}(.*?){LINK_END}", re.S)

# In pages' worth of evidence. Chosen on the sites that benchmarks/suggestions.py calls seen.
_OF_A_TITLE = 0.5
_IN_ANOTHER_STYLE = 0.25
_OF_THE_FOLDER_ABOVE = 3
_DOUBT = 0.7

# Chosen on the sites that benchmarks/suggestions.py calls seen.
LEAST_SCORE = 0.1
_ODDS_IF_LINKED_BACK = 2
_ODDS_IF_UNRELATED = 0.5


class Use(NamedTuple):
    """A page's links with one phrase and one target."""

    source: int
    target: int
    fragment: str


class Usage:
    """How a site uses each phrase: where it links it, to what, and where it leaves it plain."""

    def __init__(self, pages: Pages) -> None:
        self.links = _links(pages)
        self.titled = _titled(pages)
        """The pages that call themselves so."""
        known = [phrase for phrase, uses in self.links.items() if any(map(_leads_on, uses))]
        known += self.titled
        self.restyled: dict[Phrase, Phrase] = {}
        """From a phrase to the known one that differs only in being code, or not."""
        for phrase in known:
            other = in_another_style(phrase)
            if other:
                self.restyled[other] = phrase
        self.mentions = Mentions(sorted({*known, *self.restyled}), pages)

    def phrases_for(self, target: int) -> list[Phrase]:
        """Those that are its titles or its links' words, and that some page leaves plain."""
        known = {phrase for phrase, pages in self.titled.items() if target in pages}
        for phrase, uses in self.links.items():
            if any(use.target == target for use in uses):
                known.add(phrase)
        known |= {other for other, phrase in self.restyled.items() if phrase in known}
        return [phrase for phrase in self.mentions.phrases if phrase in known]


def _links(pages: Pages) -> dict[Phrase, list[Use]]:
    """A template's links count once: one author wrote them, once."""
    phrase_of_link = cache(phrase_of)
    in_passages = [list(map(phrase_of_link, _LINK.findall(one))) for one in pages.passages]
    links: defaultdict[Phrase, list[Use]] = defaultdict(list)
    for page, text in pages.texts.items():
        phrases = chain.from_iterable(map(in_passages.__getitem__, text.passages.tolist()))
        keys = list(zip(phrases, text.targets, strict=True))
        first_fragments = dict(zip(reversed(keys), reversed(text.fragments), strict=True))
        for (phrase, target), fragment in first_fragments.items():
            if phrase is not None:
                links[phrase].append(Use(page, target, fragment))
        is_template = pages.is_template[text.passages]
        for passage in text.passages[is_template].tolist():
            in_passages[passage] = [None] * len(in_passages[passage])
    return dict(links)


def _leads_on(use: Use) -> bool:
    return use.target not in (ELSEWHERE, use.source)


def _titled(pages: Pages) -> dict[Phrase, list[int]]:
    titled: defaultdict[Phrase, list[int]] = defaultdict(list)
    for page in pages.texts:
        titles = pages.titles(page)
        # A title of one word has a capital that the word may lack in a sentence.
        titles += [title.lower() for title in titles if title.istitle() and " " not in title]
        for phrase in filter(None, dict.fromkeys(map(phrase_of, titles))):
            titled[phrase].append(page)
    return dict(titled)


class PhraseStatistics:
    def __init__(self, phrase: Phrase, usage: Usage, pages: Pages) -> None:
        self.phrase = phrase
        self._folders = pages.folders
        is_known = phrase in usage.links or phrase in usage.titled
        known = phrase if is_known else usage.restyled[phrase]
        self._weight = 1.0 if is_known else _IN_ANOTHER_STYLE
        self.uses = usage.links.get(known, [])
        self.titled = usage.titled.get(known, [])
        linking = {use.source for use in self.uses}.union(self.titled)
        mentioning = usage.mentions.pages_with(phrase)
        self.plain = [page for page in mentioning if page not in linking]
        """The pages that have it, and neither link it nor bear it as their title."""
        self._likeliest: dict[str, tuple[float, int]] = {}
        self._leaders: dict[str, int] = {}

    def likeliest(self, page: int) -> tuple[float, int]:
        """The chance, and the target, that the phrase would have on one of the `plain` pages."""
        return self._likeliest_in(self._folders[page])

    def _likeliest_in(self, folders: Folders) -> tuple[float, int]:
        own = folders[-1]
        if own in self._likeliest:
            return self._likeliest[own]
        if own in self._votes:
            tried = set(map(self._leader, folders))
            found = max((self._chance(folders, target), target) for target in tried)
        else:
            chance, target = self._likeliest_in(folders[:-1])
            against = self._totals[own] - 1
            chance = chance * _OF_THE_FOLDER_ABOVE / (against + _OF_THE_FOLDER_ABOVE)
            found = chance, target
        self._likeliest[own] = found
        return found

    def _chance(self, folders: Folders, target: int) -> float:
        """The page's own plain use is the one in question, and is no evidence."""
        chance = 0.0
        weight_of_a_guess = _DOUBT
        for folder in folders:
            total = self._totals[folder] - 1
            evidence = self._votes[folder].get(target, 0) + weight_of_a_guess * chance
            chance = evidence / (total + weight_of_a_guess)
            weight_of_a_guess = _OF_THE_FOLDER_ABOVE
        return chance

    @cached_property
    def stems(self) -> set[str]:
        return set(stems(self.phrase))

    @cached_property
    def link_counts(self) -> Counter[int]:
        """By target, how many other pages link the phrase to it."""
        return Counter(use.target for use in self.uses if use.source != use.target)

    @cached_property
    def fragments(self) -> dict[int, str]:
        """By target, the usual one."""
        counts = Counter((use.target, use.fragment) for use in self.uses)
        usual: dict[int, str] = {}
        for (target, fragment), _ in counts.most_common():
            usual.setdefault(target, fragment)
        return usual

    @cached_property
    def _votes(self) -> dict[str, dict[int, float]]:
        """By folder and target."""
        folders, weight = self._folders, self._weight
        ballots = Counter((folders[source], target) for source, target, _ in self.uses)
        weighted = [(*ballot, weight * count) for ballot, count in ballots.items()]
        weighted += [(folders[page], page, weight * _OF_A_TITLE) for page in self.titled]
        votes: defaultdict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for above, target, amount in weighted:
            for folder in above:
                votes[folder][target] += amount
        return dict(votes)

    @cached_property
    def _totals(self) -> dict[str, float]:
        """By folder, the votes and the pages that leave the phrase plain."""
        plain = Counter(chain.from_iterable(map(self._folders.__getitem__, self.plain)))
        return {
            folder: count + sum(self._votes.get(folder, {}).values())
            for folder, count in plain.items()
        }

    def _leader(self, folder: str) -> int:
        if folder not in self._leaders:
            votes = self._votes[folder]
            self._leaders[folder] = max(votes, key=votes.__getitem__)
        return self._leaders[folder]


class Candidate(NamedTuple):
    score: float
    source: int
    target: int
    statistics: PhraseStatistics


def all_candidates(pages: Pages, usage: Usage) -> Iterator[Candidate]:
    for phrase in usage.mentions.phrases:
        statistics = PhraseStatistics(phrase, usage, pages)
        if _is_an_orphans_title(statistics, pages):
            for candidate in _candidates(statistics, pages, 0):
                yield candidate._replace(score=max(candidate.score, LEAST_SCORE))
        else:
            candidates = _candidates(statistics, pages, LEAST_SCORE / _ODDS_IF_LINKED_BACK)
            yield from (candidate for candidate in candidates if candidate.score >= LEAST_SCORE)


def candidates_to(target: int, pages: Pages, usage: Usage) -> Iterator[Candidate]:
    """Its title counts however seldom the site links it."""
    for phrase in usage.phrases_for(target):
        statistics = PhraseStatistics(phrase, usage, pages)
        for candidate in _candidates(statistics, pages, 0):
            if candidate.target == target and (
                candidate.score >= LEAST_SCORE or target in statistics.titled
            ):
                yield candidate
        if target in statistics.titled:
            yield from _outvoted(statistics, target, pages)


def _outvoted(statistics: PhraseStatistics, target: int, pages: Pages) -> Iterator[Candidate]:
    """Where the site's links with its title lead elsewhere, though not to a namesake of it."""
    namesakes = set(statistics.titled)
    for source in statistics.plain:
        _, likeliest = statistics.likeliest(source)
        if likeliest not in namesakes and not pages.links_to(source, target):
            yield Candidate(LEAST_SCORE, source, target, statistics)


def _candidates(
    statistics: PhraseStatistics, pages: Pages, least_chance: float
) -> Iterator[Candidate]:
    for source in statistics.plain:
        chance, target = statistics.likeliest(source)
        if target in (ELSEWHERE, source) or chance < least_chance:
            continue
        if pages.links_to(source, target):
            continue
        odds = chance / (1 - chance)
        if pages.links_to(target, source):
            odds *= _ODDS_IF_LINKED_BACK
        if not _is_named(target, statistics, pages):
            if _only_points(statistics, target):
                continue
            odds *= _ODDS_IF_UNRELATED
        yield Candidate(odds / (1 + odds), source, target, statistics)


def _is_named(target: int, statistics: PhraseStatistics, pages: Pages) -> bool:
    """Whether a word of the phrase is in the target's title or address."""
    if not statistics.stems.isdisjoint(pages.own_stems(target)):
        return True
    return not statistics.stems.isdisjoint(stems(statistics.fragments.get(target, "")))


def _only_points(statistics: PhraseStatistics, target: int) -> bool:
    """As "here" and "read more" do, in any language: one link has them, or they lead anywhere."""
    if is_code(statistics.phrase) or not statistics.phrase.islower():
        return False
    count = statistics.link_counts[target]
    is_one_word_once = count == 1 and " " not in statistics.phrase
    return is_one_word_once or count <= statistics.link_counts.total() / 2


def _is_an_orphans_title(statistics: PhraseStatistics, pages: Pages) -> bool:
    """Authors who do not know of a page leave its title plain, which is no evidence."""
    is_one_pages_alone = len(statistics.titled) == 1 and not statistics.link_counts
    return is_one_pages_alone and " " in statistics.phrase and statistics.titled[0] in pages.orphans


def reason_for(candidate: Candidate, pages: Pages) -> str:
    count = candidate.statistics.link_counts[candidate.target]
    reasons = []
    if candidate.target in candidate.statistics.titled:
        reasons.append("these words are its title")
    if count:
        others = counted(count, "other page links", "other pages link")
        words = "them" if reasons else "these words"
        reasons.append(f"{others} {words} to it")
    if not reasons:
        reasons.append("it links these words to a section of its own")
    if pages.links_to(candidate.target, candidate.source):
        reasons.append("it links to this page")
    elif candidate.target in pages.orphans:
        reasons.append("nothing links to it yet")
    return "; ".join(reasons)
