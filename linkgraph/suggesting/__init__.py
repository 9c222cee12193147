"""The links that a site is missing, found in its own words and the links that it has.

pages and their passages -> usage of each phrase -> link probabilities -> candidates -> suggestions
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph
from linkgraph.messages import log, option
from linkgraph.options import CrawlOptions
from linkgraph.site.columns import REDIRECT, SOURCE_FILE, UNREADABLE, UTILITY
from linkgraph.site.model import SiteModel, site_of
from linkgraph.site.navigation import has_a_whole_sidebar
from linkgraph.suggesting.corpus import ELSEWHERE, Pages, Spot, unmarked
from linkgraph.suggesting.link_probability import (
    LEAST_SCORE,
    Candidate,
    Usage,
    all_candidates,
    candidates_to,
    reason_for,
)
from linkgraph.suggesting.similarity import Similarity
from linkgraph.suggesting.tokens import characters_of
from linkgraph.text.words import letters

_ENOUGH_SOURCES = 5
_FEWEST_IN_A_LIST = 3
_WORTH_OF_AN_ORPHANS_LINK = 0.5
_CONTEXT = 60
_NEAR_LETTERS = 15
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？]")


@dataclass(frozen=True)
class Suggestion:
    """A link that a page lacks."""

    source: str
    target: str
    score: float
    """From 0 to 1: about the chance that the site's authors would have made the link.

    With `to`, it only ranks the pages.
    """
    phrase: str
    """The words to link, as a reader sees them. Empty if no page has any for the one asked for."""
    line: int
    """Of the source's file, where the phrase starts."""
    reason: str
    fragment: str
    """The anchor in the target that other links with these words lead to; empty if none."""
    before: str
    """The start of the phrase's sentence."""
    after: str
    """The rest of it."""
    source_file: str | None = None
    """That the page was built from, if the site's sources were given and it is known."""
    source_line: int | None = None


def suggestions(
    graph: IndexedGraph, options: CrawlOptions, to: str | None, per_page: int
) -> list[Suggestion]:
    """`graph` was read with `Detail.PROSE` and these options, and may have been edited since."""
    site = site_of(graph)
    assert site is not None
    if has_a_whole_sidebar(graph) and options.links != "content" and not options.within:
        log.info(
            "a menu links most pages already; to be offered links to those in the text too, "
            f"use {option('links', 'content')}"
        )
    pages = Pages(graph, site)
    if to is None:
        found = _from_each_page(pages, Usage(pages), per_page)
    else:
        target = _target_named(to, graph, pages)
        _note_the_list_that_lacks(target, pages)
        found = _to_one_page(target, pages, Usage(pages))
    return [_with_source(one, site) for one in found]


def _with_source(one: Suggestion, site: SiteModel) -> Suggestion:
    """It has a line if its phrase, with the words on either side, stands once in the file."""
    one = replace(one, source_file=site.pages[SOURCE_FILE].get(one.source))
    lines = site.source_words.get(one.source, [])
    text = "".join(lines)
    before, phrase, after = map(letters, (one.before, one.phrase, one.after))
    near = before[-_NEAR_LETTERS:], after[:_NEAR_LETTERS]
    for left, right in [(before, after), near, (near[0], ""), ("", near[1])]:
        is_telling = left or right or not (before or after)
        if phrase and is_telling and text.count(left + phrase + right) == 1:
            start = text.index(left + phrase + right) + len(left)
            line = bisect_right(list(accumulate(map(len, lines))), start) + 1
            return replace(one, source_line=line)
    return one


def _from_each_page(pages: Pages, usage: Usage, most: int) -> list[Suggestion]:
    counts: Counter[int] = Counter()
    chosen = []
    for candidate in _best_of_each_pair(all_candidates(pages, usage)):
        counts[candidate.source] += 1
        if counts[candidate.source] <= most:
            chosen.append(_suggestion(candidate, pages, usage))
    return _best_first(chosen)


def _to_one_page(target: int, pages: Pages, usage: Usage) -> list[Suggestion]:
    """From the pages that name it, the more alike the better. If they are few, from others too."""
    similarity = Similarity(target, pages, [*usage.links, *usage.titled])
    chosen = {}
    for candidate in _best_of_each_pair(candidates_to(target, pages, usage)):
        score = candidate.score + (1 - candidate.score) * similarity.of.get(candidate.source, 0)
        weighed = candidate._replace(score=score * _worth(candidate.source, pages))
        chosen[candidate.source] = _suggestion(weighed, pages, usage)
    for source, score in _most_alike(similarity, pages):
        if len(chosen) >= _ENOUGH_SOURCES:
            break
        if source in chosen or pages.links_to(source, target):
            continue
        spot = similarity.best_spot(source)
        if spot:
            reason = _in_common(source, similarity)
            chosen[source] = _suggestion_at(spot, source, target, pages, score, reason, "")
    return _best_first(chosen.values() or _without_words(target, similarity, pages))


def _without_words(target: int, similarity: Similarity, pages: Pages) -> list[Suggestion]:
    """Where no page has words to link: those that it links to, and those that are like it."""
    cited = [page for page in pages.texts[target].targets if page not in (ELSEWHERE, target)]
    reasons = dict.fromkeys(cited, "it links to this page")
    scores = dict(_most_alike(similarity, pages))
    for page in scores:
        reasons.setdefault(page, _in_common(page, similarity))
    sources = [page for page in reasons if not pages.links_to(page, target)]
    return [
        _suggestion_at_the_end(page, target, pages, scores.get(page, 0), reasons[page])
        for page in sources[:_ENOUGH_SOURCES]
    ]


def _in_common(source: int, similarity: Similarity) -> str:
    return f"both pages speak of {', '.join(similarity.shared_words(source))}"


def _note_the_list_that_lacks(target: int, pages: Pages) -> None:
    """The best place for a link may have no words for it yet."""
    folders = pages.folders[target]
    is_sibling = np.array([own == folders for own in pages.folders])
    is_sibling[target] = False
    counts = pages.graph.pattern @ is_sibling.astype(np.int32)
    lister = int(counts.argmax())
    is_a_list = counts[lister] >= max(_FEWEST_IN_A_LIST, is_sibling.sum() / 2)
    if is_a_list and lister != target and not pages.links_to(lister, target):
        log.info(
            "%s links to %s of the pages beside %s, so it may belong there too",
            pages.names[lister],
            f"{counts[lister]:,.0f}",
            pages.names[target],
        )


def _target_named(name: str, graph: IndexedGraph, pages: Pages) -> int:
    """The page that `--to` means. `graph` still has its redirect stubs."""
    name = graph.names[graph.position(name)]
    target = pages.positions[name]
    reached = pages.names[target]
    if reached != name:
        log.info("%s redirects to %s, so the links should lead there", name, reached)
    if reached in pages.table[REDIRECT]:
        raise InputError(f"{name} is a redirect that reaches no page of the site; choose another")
    kind = pages.table[UTILITY].get(reached)
    if kind:
        raise InputError(f"{reached} is a utility page ({kind}) and needs no links; choose another")
    reason = pages.table[UNREADABLE].get(reached)
    if reason:
        raise InputError(f"cannot read {reached}: {reason}; mend it first")
    return target


def _best_of_each_pair(candidates: Iterable[Candidate]) -> list[Candidate]:
    best: dict[tuple[int, int], Candidate] = {}
    for candidate in sorted(
        candidates, key=lambda one: (-one.score, one.target, one.statistics.phrase)
    ):
        best.setdefault((candidate.source, candidate.target), candidate)
    return list(best.values())


def _most_alike(similarity: Similarity, pages: Pages) -> list[tuple[int, float]]:
    """Scored below any phrase that the site links."""
    scores = {page: LEAST_SCORE * one * _worth(page, pages) for page, one in similarity.of.items()}
    return sorted(scores.items(), key=lambda pair: -pair[1])


def _worth(source: int, pages: Pages) -> float:
    """A link from an orphan brings no reader."""
    return _WORTH_OF_AN_ORPHANS_LINK if source in pages.orphans else 1


def _suggestion(candidate: Candidate, pages: Pages, usage: Usage) -> Suggestion:
    score, source, target, statistics = candidate
    spot = usage.mentions.first_spot(source, statistics.phrase)
    fragment = statistics.fragments.get(target, "")
    return _suggestion_at(
        spot, source, target, pages, score, reason_for(candidate, pages), fragment
    )


def _best_first(found: Iterable[Suggestion]) -> list[Suggestion]:
    return sorted(found, key=lambda one: (-one.score, one.source, one.line, one.target))


def _suggestion_at(
    spot: Spot, source: int, target: int, pages: Pages, score: float, reason: str, fragment: str
) -> Suggestion:
    text = pages.texts[source]
    passage = pages.passages[text.passages[spot.place]]
    start, stop = characters_of(passage, spot.span)
    return Suggestion(
        source=pages.names[source],
        target=pages.names[target],
        score=round(score, 4),
        phrase=unmarked(passage[start:stop]),
        line=int(text.lines[spot.place]) + passage.count("\n", 0, start),
        reason=reason,
        fragment=fragment,
        before=_end_of(unmarked(passage[:start])),
        after=_start_of(unmarked(passage[stop:])),
    )


def _suggestion_at_the_end(
    source: int, target: int, pages: Pages, score: float, reason: str
) -> Suggestion:
    """For a link whose words are still to be written."""
    lines = [int(pages.texts[source].lines[place]) for place, _ in pages.own_passages(source)]
    return Suggestion(
        source=pages.names[source],
        target=pages.names[target],
        score=round(score, 4),
        phrase="",
        line=max(lines, default=1),
        reason=reason,
        fragment="",
        before="",
        after="",
    )


def _end_of(text: str) -> str:
    """
    >>> _end_of("Dig it. Then fill the ")
    'Then fill the '
    """
    sentence = _SENTENCE_END.split(text)[-1].lstrip()
    if len(sentence) <= _CONTEXT:
        return sentence
    return "…" + sentence[-_CONTEXT:].split(" ", 1)[-1]


def _start_of(text: str) -> str:
    """
    >>> _start_of(" with soil. Water it.")
    ' with soil.'
    """
    end = _SENTENCE_END.search(text)
    sentence = (text if end is None else text[: end.end()]).rstrip()
    if len(sentence) <= _CONTEXT:
        return sentence
    return sentence[:_CONTEXT].rsplit(" ", 1)[0] + "…"
