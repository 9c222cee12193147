"""The chance that a site's authors would link a phrase, and to what, from what they did elsewhere.

It is the share of the pages with the phrase that link it there (Milne and Witten 2008). Nearby
pages count for more, so "List" leads to one class in one package, and a translation stays in its
language.
"""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import chain

from linkgraph.suggesting.pages import Folders, Pages
from linkgraph.suggesting.phrases import Phrase, stems
from linkgraph.suggesting.usage import Usage

# In pages' worth of evidence. Chosen on the sites that benchmarks/suggestions.py calls seen.
_OF_A_TITLE = 0.5
_IN_ANOTHER_STYLE = 0.25
_OF_THE_FOLDER_ABOVE = 3
_DOUBT = 0.7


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
