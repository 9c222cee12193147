"""The pages that speak of what one page does, for when too few of them name it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import log, sqrt

from linkgraph.suggesting.corpus import Pages, Spot, unmarked
from linkgraph.suggesting.tokens import stems, tokens_of
from linkgraph.text.words import has_letters, is_unspaced, words

_KEY_STEMS = 40
_WORDS_IN_A_REASON = 3
_WEIGHT_OF_A_TITLE = 4
_MOST_WORDS = 4
_MOST_CHARACTERS = 8
_LONGEST_SMALL_WORD = 4


class Similarity:
    """The cosine between one page's key words, weighted by TF-IDF, and each other page's words."""

    def __init__(self, target: int, pages: Pages, topics: Iterable[str]) -> None:
        """`topics` are the site's titles and link texts."""
        self._pages = pages
        self._target = target
        self._titled = set(stems(" ".join(pages.titles(target))))
        counts = Counter(stems(self._own_text(target))) + Counter(self._titled)
        nouns = self._titled.union(*(stems(topic)[-1:] for topic in topics))
        counts = Counter({stem: n for stem, n in counts.items() if _is_telling(stem, nouns)})
        self._shared = {}
        sizes = {}
        for page in pages.texts.keys() - {target}:
            found = set(stems(self._own_text(page)))
            self._shared[page] = found.intersection(counts)
            sizes[page] = len(found)
        self._weights = self._key_stems(counts)

        self.of: dict[int, float] = {}
        """From 0 to 1. It lists the pages that share a key word."""
        length = sqrt(sum(weight**2 for weight in self._weights.values()))
        for page in sorted(sizes):
            total = sum(self._weights[stem] for stem in self._shared_keys(page))
            if total:
                self.of[page] = total / length / sqrt(sizes[page])

    def best_spot(self, page: int) -> Spot | None:
        """The run of key words that weighs most. None if they all stand in links."""
        runs = dict(self._runs(page))
        return max(runs, key=runs.__getitem__, default=None)

    def shared_words(self, page: int) -> list[str]:
        """The few that say most, as the target spells them."""
        best = self._shared_keys(page)[:_WORDS_IN_A_REASON]
        return [self._spellings.get(stem, stem) for stem in best]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        target = " ".join([*self._pages.titles(self._target), self._own_text(self._target)])
        return {stem: word for word in reversed(words(target)) for stem in stems(word)}

    def _key_stems(self, counts: Counter[str]) -> dict[str, float]:
        holders = Counter(stem for found in self._shared.values() for stem in found)
        page_count = len(self._pages.texts)
        weights = {}
        for stem, count in sorted(holders.items()):
            if count <= max(page_count / 2, 1):
                emphasis = _WEIGHT_OF_A_TITLE if stem in self._titled else 1
                frequency = 1 + log(counts[stem])
                rarity = log(page_count / count)
                weights[stem] = emphasis * frequency * rarity
        heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:_KEY_STEMS]
        return {stem: weights[stem] for stem in heaviest}

    def _shared_keys(self, page: int) -> list[str]:
        return [stem for stem in self._weights if stem in self._shared[page]]

    def _runs(self, page: int) -> Iterator[tuple[Spot, float]]:
        """Each starts and ends with a key word, and may hold the title's small words between."""
        allowed = self._titled.union(self._weights)
        for number, passage in self._pages.own_passages(page):
            tokens = tokens_of(passage)
            most = _MOST_CHARACTERS if is_unspaced(passage) else _MOST_WORDS
            for start in range(len(tokens)):
                for stop in range(start + 1, min(start + most, len(tokens)) + 1):
                    found = stems(" ".join(tokens[start:stop]))
                    if not has_letters(tokens[stop - 1]) or not allowed.issuperset(found):
                        break
                    if found and found[0] in self._weights and found[-1] in self._weights:
                        weight = sum(self._weights.get(stem, 0) for stem in dict.fromkeys(found))
                        yield Spot(number, (start, stop)), weight

    def _own_text(self, page: int) -> str:
        return unmarked(" ".join(passage for _, passage in self._pages.own_passages(page)))


def _is_telling(stem: str, nouns: set[str]) -> bool:
    """On a small site "with" is as rare as "sand", but it ends no title and no link."""
    if len(stem) <= 1 or not has_letters(stem):
        return False
    is_small = len(stem) <= _LONGEST_SMALL_WORD and not is_unspaced(stem)
    return stem in nouns or not is_small
