"""Names in a site: a section's, or phrases of titles, paths and link texts, that fit a cluster.

A name is true of half of the members, or else it says that they are a mixture.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

import numpy as np

from linkgraph.algorithms.naming import BETWEEN_PHRASES, as_many_as_fit
from linkgraph.algorithms.sections import BETWEEN_SECTIONS
from linkgraph.algorithms.titles import SEPARATOR, ShortTitles, home_title, without_own_title
from linkgraph.graph import IndexedGraph, Ints, Mask, Node
from linkgraph.graph.domain import Name, Path
from linkgraph.site.columns import LINK_TEXT, REDIRECT
from linkgraph.site.model import marked
from linkgraph.site.naming.mixtures import good_section, leading_sections, mixture, section_sizes
from linkgraph.site.naming.phrases import Catalogue, PageSet, Phrases, entry_of
from linkgraph.site.naming.wording import Candidate, Wording, choices

_FEWEST_FOR_A_PATTERN = 3
_MOSTLY = 0.5
_NEARLY_ALL = 0.8
_MOST_CATALOGUED = 50_000
_LEADERS = 3
_SAMPLED_MEMBERS = 32
_SAMPLED_OF_A_PART = 24
_LEAST_SHARE_OF_A_MIXTURE = 2 / 3
_LEAST_SHARE = 0.08
_LEAST_PRECISION = 0.4
_LEAST_SCORE = 0.33
_NOT_CATALOGUED = -1


class PageNamer:
    """Redirect stubs have no say: their titles are all alike, and their paths are out of date."""

    def __init__(self, graph: IndexedGraph, sections: Mapping[Node, Path] | None) -> None:
        self._graph = graph
        self._sections = sections or {}
        self._titles = ShortTitles(graph)

    def names(self, leaders: Ints, among: Ints | None) -> Iterator[Name]:
        if not self._is_stub[leaders].all():
            leaders = leaders[~self._is_stub[leaders]]
        home = self._graph.home
        if among is None and home is not None and self._is_the_whole_site(leaders, home):
            yield Name(self._title(home) or home_title(self._graph) or self._graph.names[home])
        if len(leaders) < _FEWEST_FOR_A_PATTERN:
            yield Name(self._label(int(leaders[0])))
            return
        paths = self._paths(leaders)
        if section := good_section(paths, self._section_sizes(among)):
            yield from map(Name, [section[-1], BETWEEN_SECTIONS.join(section)])
        fitting = [one for one in self._choices(leaders, among) if one.score >= _LEAST_SCORE]
        yield from (Name(one.text) for one in fitting if one.shares[0] >= _MOSTLY)
        if title := self._title_of_their_folder(leaders):
            yield Name(title)
        leading = leading_sections(paths)
        if len(leading) > 1:
            yield Name(mixture(leading))
        for one in fitting:
            shares = one.shares
            if shares[0] < _MOSTLY and sum(shares) >= _LEAST_SHARE_OF_A_MIXTURE:
                texts = [phrase.text for phrase in one.phrases]
                yield Name(mixture(zip(texts, shares, strict=True)))
        examples = as_many_as_fit(map(self._gist, leaders[:_LEADERS].tolist()))
        if len(examples) < len(leaders):
            examples.append("…")
        holder = f"{leading[0][0]}: " if len(leading) == 1 and leading[0][1] >= _MOSTLY else ""
        yield Name(holder + BETWEEN_PHRASES.join(examples))

    def _paths(self, members: Ints) -> list[Path]:
        nodes = self._graph.nodes
        return (
            [self._sections.get(nodes[at], ()) for at in members.tolist()] if self._sections else []
        )

    def _section_sizes(self, among: Ints | None) -> Counter[Path]:
        if among is None:
            return self._all_section_sizes
        return section_sizes(self._paths(among))

    @cached_property
    def _all_section_sizes(self) -> Counter[Path]:
        return section_sizes(self._sections.values())

    def _is_the_whole_site(self, members: Ints, home: int) -> bool:
        enough = max(_FEWEST_FOR_A_PATTERN, _NEARLY_ALL * self._page_count)
        return len(members) >= enough and home in members

    def _title_of_their_folder(self, members: Ints) -> str:
        """If they are one folder's pages. It need not be true of the folders below that one."""
        entries = self._catalogue.entries
        numbers = self._catalogued(members).tolist()
        if not numbers:
            return ""
        folders, count = Counter(entries[one].folders for one in numbers).most_common(1)[0]
        if count < _NEARLY_ALL * max(len(numbers), self._catalogue.folder_sizes[folders]):
            return ""
        return SEPARATOR.split(self._catalogue.index_titles.get(folders, ""))[0]

    def _choices(self, leaders: Ints, among: Ints | None) -> list[Wording]:
        numbers = self._catalogued(leaders)
        if len(numbers) < _FEWEST_FOR_A_PATTERN:
            return []
        members = self._catalogue.pages(numbers)
        scope = self._catalogue.everything if among is None else self._pages(among)
        sampled = _SAMPLED_MEMBERS if among is None else _SAMPLED_OF_A_PART
        return choices(self._shared_phrases(numbers, sampled, members, scope), members)

    def _shared_phrases(
        self, numbers: Ints, sampled: int, members: PageSet, scope: PageSet
    ) -> Iterator[Candidate]:
        """Those of several members. A leader's title may spell a word of their paths better."""
        phrases = self._phrases
        entries = self._catalogue.entries
        sample = np.sort(numbers)[:: len(numbers) // sampled + 1].tolist()
        counts = Counter(chain.from_iterable(map(phrases.of_page, sample)))
        offers = {offer for offer, count in counts.items() if count > 1}
        for leader in numbers[:_LEADERS].tolist():
            offers |= phrases.of_title(entries[leader].title)
        fewest = max(2, _LEAST_SHARE * len(numbers))
        for text, ease in offers:
            pages = self._catalogue.true_of(text) & scope
            own = (pages & members).bit_count()
            is_precise = own >= _LEAST_PRECISION * pages.bit_count()
            is_true_of_all = pages == scope
            if own >= fewest and is_precise and not is_true_of_all:
                yield Candidate(text, ease, pages)

    def _gist(self, position: int) -> str:
        return self._phrases.gist(self._title(position)) or self._graph.names[position]

    def _label(self, position: int) -> str:
        return self._title(position) or self._graph.names[position]

    def _title(self, position: int) -> str:
        """A page with no title of its own goes by the words that link to it."""
        if position in self._untitled:
            return str(
                self._graph.node_data.get(LINK_TEXT.name, {}).get(self._graph.nodes[position], "")
            )
        return "" if self._is_stub[position] else self._titles.unnumbered(position)

    def _catalogued(self, positions: Ints) -> Ints:
        numbers = self._numbers[positions]
        return numbers.compress(numbers != _NOT_CATALOGUED)

    def _pages(self, positions: Ints) -> PageSet:
        return self._catalogue.pages(self._catalogued(positions))

    @cached_property
    def _is_stub(self) -> Mask:
        return marked(self._graph, REDIRECT)

    @cached_property
    def _page_count(self) -> int:
        return int((~self._is_stub).sum())

    @cached_property
    def _untitled(self) -> set[int]:
        return set(without_own_title(self._graph))

    @cached_property
    def _sample(self) -> Ints:
        """The pages by name: all of them, or an even choice from a vast site."""
        order = self._graph.name_order
        pages = order[~self._is_stub[order]]
        return pages[:: len(pages) // _MOST_CATALOGUED + 1]

    @cached_property
    def _numbers(self) -> Ints:
        numbers = np.full(len(self._graph), _NOT_CATALOGUED)
        numbers[self._sample] = np.arange(len(self._sample))
        return numbers

    @cached_property
    def _catalogue(self) -> Catalogue:
        names = self._graph.names
        return Catalogue([entry_of(names[at], self._title(at)) for at in self._sample.tolist()])

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self._catalogue)
