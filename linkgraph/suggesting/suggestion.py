"""A suggestion: the words to link, where they stand, and why."""

import re
from dataclasses import dataclass

from linkgraph.suggesting.pages import Pages, Spot, unmarked
from linkgraph.suggesting.phrases import characters_of

_CONTEXT = 60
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


def suggestion_at(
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


def suggestion_at_the_end(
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
