"""Choosing the few phrases that together fit a cluster best."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from linkgraph.algorithms.naming import BETWEEN_PHRASES
from linkgraph.site.naming.phrases import PageSet

_MOST_PHRASES = 3
_KEPT = 24
_TRIED_FIRST = 4
# On the scale of the fit, from 0 to 1.
_COST_OF_A_PHRASE = 0.06
_GOOD_ENOUGH = 1 - 2 * _COST_OF_A_PHRASE
_SHORT = 34
_COST_OF_A_CHARACTER = 0.005
_QUALIFIED = re.compile(r"\S+(?:\.|::|/)(?=\w+$)")


class Candidate(NamedTuple):
    text: str
    ease: float
    """How well it reads."""
    pages: PageSet
    """Those that it is true of."""


class Wording(NamedTuple):
    score: float
    phrases: tuple[Candidate, ...]
    members: PageSet

    @property
    def shares(self) -> list[float]:
        """Of the members, for each phrase."""
        size = self.members.bit_count()
        return [(phrase.pages & self.members).bit_count() / size for phrase in self.phrases]

    @property
    def text(self) -> str:
        return joined([phrase.text for phrase in self.phrases])


def choices(candidates: Iterable[Candidate], members: PageSet) -> list[Wording]:
    """The best first. Each starts from a good phrase, and adds others while that pays."""
    # Of phrases that say the same and read as well, the fuller is the clearer.
    by_length = sorted(candidates, key=lambda one: (-len(one.text), one.text))
    alone = sorted((_scored((one,), members) for one in by_length), key=lambda it: -it.score)
    distinct: dict[PageSet, Wording] = {}
    for choice in alone:
        distinct.setdefault(choice.phrases[0].pages, choice)
    kept = list(distinct.values())[:_KEPT]
    additions = [choice.phrases[0] for choice in kept]
    grown = [_grown(choice, additions, members) for choice in kept[:_TRIED_FIRST]]
    return sorted([*grown, *kept], key=lambda choice: -choice.score)


def _grown(choice: Wording, additions: list[Candidate], members: PageSet) -> Wording:
    while len(choice.phrases) < _MOST_PHRASES and choice.score < _GOOD_ENOUGH:
        left = members & ~reduce(or_, (phrase.pages for phrase in choice.phrases))
        useful = [one for one in additions if (one.pages & left).bit_count() > 1]
        fresh = [one for one in useful if not _repeats(one, choice.phrases)]
        longer = [_scored((*choice.phrases, one), members) for one in fresh]
        best = max([choice, *longer], key=lambda each: each.score)
        if best is choice:
            break
        choice = best
    by_share = sorted(choice.phrases, key=lambda one: -(one.pages & members).bit_count())
    return choice._replace(phrases=tuple(by_share))


def _repeats(candidate: Candidate, phrases: Iterable[Candidate]) -> bool:
    """Whether one starts at a word of the other, as "Type" does in "Data Types"."""
    text = f" {candidate.text.lower()}"
    others = (f" {phrase.text.lower()}" for phrase in phrases)
    return any(text in other or other in text for other in others)


def _scored(phrases: tuple[Candidate, ...], members: PageSet) -> Wording:
    """The F1 score of the pages that the name is true of, less what makes it hard to read."""
    covered = 0
    credit = 0.0
    length = 0
    for text, ease, pages in phrases:
        credit += ease * (pages & members & ~covered).bit_count()
        covered |= pages
        length += len(text)
    fit = 2 * credit / (covered.bit_count() + members.bit_count())
    cost = _COST_OF_A_PHRASE * (len(phrases) - 1)
    cost += _COST_OF_A_CHARACTER * max(length - _SHORT, 0)
    return Wording(fit - cost, phrases, members)


def joined(texts: Sequence[str]) -> str:
    """A qualifier that all have is said once.

    >>> joined(["pandas.Period", "pandas.Timedelta"]), joined(["os.path", "sys.path"])
    ('pandas.Period, Timedelta', 'os.path, sys.path')
    """
    qualifiers = set(map(_qualifier, texts))
    shared = qualifiers.pop() if len(qualifiers) == 1 else ""
    later = [text.removeprefix(shared) for text in texts[1:]]
    return BETWEEN_PHRASES.join([texts[0], *later])


def _qualifier(text: str) -> str:
    found = _QUALIFIED.match(text)
    return found[0] if found else ""
