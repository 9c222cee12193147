"""From leads to suggestions: the best few from each page, or all that lead to one."""

import logging
from collections import Counter
from collections.abc import Iterable

from linkgraph.attributes import REDIRECT, UNREADABLE, UTILITY
from linkgraph.errors import InputError
from linkgraph.indexed import IndexedGraph
from linkgraph.suggesting.leads import LEAST_SCORE, Lead, all_leads, leads_to, reason_for
from linkgraph.suggesting.likeness import Likeness
from linkgraph.suggesting.pages import Pages
from linkgraph.suggesting.suggestion import Suggestion, suggestion_at
from linkgraph.suggesting.usage import Usage

log = logging.getLogger(__name__)

_ENOUGH_SOURCES = 5
_WORTH_OF_AN_ORPHANS_LINK = 0.5


def from_each_page(pages: Pages, usage: Usage, most: int) -> list[Suggestion]:
    counts, chosen = Counter[int](), []
    for lead in _best_of_each_pair(all_leads(pages, usage)):
        counts[lead.source] += 1
        if counts[lead.source] <= most:
            chosen.append(_suggestion(lead, pages, usage))
    return _best_first(chosen)


def to_one_page(target: int, pages: Pages, usage: Usage) -> list[Suggestion]:
    """From the pages that name it, the more alike the better. If they are few, from others too."""
    likeness = Likeness(target, pages)
    chosen = {}
    for lead in _best_of_each_pair(leads_to(target, pages, usage)):
        score = lead.score + (1 - lead.score) * likeness.of.get(lead.source, 0)
        weighed = lead._replace(score=score * _worth(lead.source, pages))
        chosen[lead.source] = _suggestion(weighed, pages, usage)
    for source, score in _most_alike(likeness, pages):
        if len(chosen) >= _ENOUGH_SOURCES:
            break
        if source in chosen or pages.links_to(source, target):
            continue
        if spot := likeness.best_spot(source):
            reason = f"both pages speak of {', '.join(likeness.shared_words(source))}"
            chosen[source] = suggestion_at(spot, source, target, pages, score, reason, "")
    return _best_first(chosen.values())


def target_named(name: str, graph: IndexedGraph, pages: Pages) -> int:
    """The page that `--to` means. `graph` still has its redirect stubs."""
    name = graph.names[graph.position(name)]
    target = pages.positions[name]
    reached = pages.names[target]
    if reached != name:
        log.info("%s redirects to %s, so the links should lead there", name, reached)
    if reached in REDIRECT.of(graph):
        raise InputError(f"{name} is a redirect that reaches no page of the site; choose another")
    if kind := UTILITY.of(graph).get(reached):
        raise InputError(f"{reached} is a utility page ({kind}) and needs no links; choose another")
    if reason := UNREADABLE.of(graph).get(reached):
        raise InputError(f"cannot read {reached}: {reason}; mend it first")
    return target


def _best_of_each_pair(leads: Iterable[Lead]) -> list[Lead]:
    best: dict[tuple[int, int], Lead] = {}
    for lead in sorted(leads, key=lambda one: (-one.score, one.target, one.habit.phrase)):
        best.setdefault((lead.source, lead.target), lead)
    return list(best.values())


def _most_alike(likeness: Likeness, pages: Pages) -> list[tuple[int, float]]:
    """Scored below any phrase that the site links."""
    scores = {page: LEAST_SCORE * one * _worth(page, pages) for page, one in likeness.of.items()}
    return sorted(scores.items(), key=lambda pair: -pair[1])


def _worth(source: int, pages: Pages) -> float:
    """A link from an orphan brings no reader."""
    return _WORTH_OF_AN_ORPHANS_LINK if source in pages.orphans else 1


def _suggestion(lead: Lead, pages: Pages, usage: Usage) -> Suggestion:
    score, source, target, habit = lead
    spot = usage.mentions.first_spot(source, habit.phrase)
    fragment = habit.fragments.get(target, "")
    return suggestion_at(spot, source, target, pages, score, reason_for(lead, pages), fragment)


def _best_first(found: Iterable[Suggestion]) -> list[Suggestion]:
    return sorted(found, key=lambda one: (-one.score, one.source, one.line, one.target))
