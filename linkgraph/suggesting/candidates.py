"""Candidates: the phrases that a page leaves plain, and that the site's authors usually link."""

from collections.abc import Iterator
from typing import NamedTuple

from linkgraph.suggesting.link_probability import PhraseStatistics
from linkgraph.suggesting.pages import ELSEWHERE, Pages
from linkgraph.suggesting.phrases import is_code, stems
from linkgraph.suggesting.usage import Usage
from linkgraph.text import counted

# Chosen on the sites that benchmarks/suggestions.py calls seen.
LEAST_SCORE = 0.1
_ODDS_IF_LINKED_BACK = 2
_ODDS_IF_UNRELATED = 0.5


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
