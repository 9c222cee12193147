"""From candidates to suggestions: the best few from each page, or all that lead to one."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from linkgraph.errors import InputError
from linkgraph.indexed import IndexedGraph
from linkgraph.notes import log
from linkgraph.site.columns import REDIRECT, UNREADABLE, UTILITY
from linkgraph.suggesting.candidates import (
    LEAST_SCORE,
    Candidate,
    all_candidates,
    candidates_to,
    reason_for,
)
from linkgraph.suggesting.likeness import Likeness
from linkgraph.suggesting.pages import ELSEWHERE, Pages
from linkgraph.suggesting.suggestion import Suggestion, suggestion_at, suggestion_at_the_end
from linkgraph.suggesting.usage import Usage

_ENOUGH_SOURCES = 5
_FEWEST_IN_A_LIST = 3
_WORTH_OF_AN_ORPHANS_LINK = 0.5


def from_each_page(pages: Pages, usage: Usage, most: int) -> list[Suggestion]:
    counts: Counter[int] = Counter()
    chosen = []
    for candidate in _best_of_each_pair(all_candidates(pages, usage)):
        counts[candidate.source] += 1
        if counts[candidate.source] <= most:
            chosen.append(_suggestion(candidate, pages, usage))
    return _best_first(chosen)


def to_one_page(target: int, pages: Pages, usage: Usage) -> list[Suggestion]:
    """From the pages that name it, the more alike the better. If they are few, from others too."""
    likeness = Likeness(target, pages, [*usage.links, *usage.titled])
    chosen = {}
    for candidate in _best_of_each_pair(candidates_to(target, pages, usage)):
        score = candidate.score + (1 - candidate.score) * likeness.of.get(candidate.source, 0)
        weighed = candidate._replace(score=score * _worth(candidate.source, pages))
        chosen[candidate.source] = _suggestion(weighed, pages, usage)
    for source, score in _most_alike(likeness, pages):
        if len(chosen) >= _ENOUGH_SOURCES:
            break
        if source in chosen or pages.links_to(source, target):
            continue
        spot = likeness.best_spot(source)
        if spot:
            reason = _in_common(source, likeness)
            chosen[source] = suggestion_at(spot, source, target, pages, score, reason, "")
    return _best_first(chosen.values() or _without_words(target, likeness, pages))


def _without_words(target: int, likeness: Likeness, pages: Pages) -> list[Suggestion]:
    """Where no page has words to link: those that it links to, and those that are like it."""
    cited = [page for page in pages.texts[target].targets if page not in (ELSEWHERE, target)]
    reasons = dict.fromkeys(cited, "it links to this page")
    scores = dict(_most_alike(likeness, pages))
    for page in scores:
        reasons.setdefault(page, _in_common(page, likeness))
    sources = [page for page in reasons if not pages.links_to(page, target)]
    return [
        suggestion_at_the_end(page, target, pages, scores.get(page, 0), reasons[page])
        for page in sources[:_ENOUGH_SOURCES]
    ]


def _in_common(source: int, likeness: Likeness) -> str:
    return f"both pages speak of {', '.join(likeness.shared_words(source))}"


def note_the_list_that_lacks(target: int, pages: Pages) -> None:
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


def target_named(name: str, graph: IndexedGraph, pages: Pages) -> int:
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


def _most_alike(likeness: Likeness, pages: Pages) -> list[tuple[int, float]]:
    """Scored below any phrase that the site links."""
    scores = {page: LEAST_SCORE * one * _worth(page, pages) for page, one in likeness.of.items()}
    return sorted(scores.items(), key=lambda pair: -pair[1])


def _worth(source: int, pages: Pages) -> float:
    """A link from an orphan brings no reader."""
    return _WORTH_OF_AN_ORPHANS_LINK if source in pages.orphans else 1


def _suggestion(candidate: Candidate, pages: Pages, usage: Usage) -> Suggestion:
    score, source, target, statistics = candidate
    spot = usage.mentions.first_spot(source, statistics.phrase)
    fragment = statistics.fragments.get(target, "")
    return suggestion_at(spot, source, target, pages, score, reason_for(candidate, pages), fragment)


def _best_first(found: Iterable[Suggestion]) -> list[Suggestion]:
    return sorted(found, key=lambda one: (-one.score, one.source, one.line, one.target))
