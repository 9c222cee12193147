"""What an old page and a new one may share: runs of words, a name, a title, and neighbours.

A clue counts for more the fewer pages have it. Each kind is a matrix with a column for each clue,
and a row for each old page and then for each new one. Nothing here compares all pairs.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

import numpy as np
from scipy.sparse import block_array, csr_array, hstack

from linkgraph.graph import Floats, IndexedGraph, Ints, Mask
from linkgraph.site.columns import SIGNATURE, TITLE, PageColumn
from linkgraph.site.near_targets import slug
from linkgraph.site.parsing.signatures import SIGNATURE_SIZE
from linkgraph.site.similarity import Texts, shared_weight
from linkgraph.site.sources.listing import folders_above
from linkgraph.text.words import words

_ENOUGH_RARE_RUNS = 3
_RUNS_OF_A_FEW_SENTENCES = 24
_FEWEST_FROM_A_TEMPLATE = 3
_MOST_WITH_A_CLUE = 200
_MOST_CANDIDATES = 24
_ROWS_AT_A_TIME = 1000


class Clues:
    def __init__(self, old: IndexedGraph, new: IndexedGraph) -> None:
        self._old, self._new = old, new
        self.pages = old.names + new.names
        self.old_rows = {name: row for row, name in enumerate(old.names)}
        self.new_rows = {name: row for row, name in enumerate(new.names, len(old))}

        self._has_signatures = SIGNATURE.name in old.node_data.keys() & new.node_data.keys()
        self._texts = Texts(_values(old, SIGNATURE) + _values(new, SIGNATURE))
        sides = self._texts.matrix[: len(old)], self._texts.matrix[len(old) :]
        self._rarity = 1 / np.maximum(*(side.sum(axis=0) for side in sides)).clip(1)
        self._is_own = ~(_is_a_templates(sides[0]) | _is_a_templates(sides[1]))

        endings = _matrix(map(_endings, self.pages))
        shared_endings = endings[:, np.flatnonzero(endings.sum(axis=0) > 1)]
        last_names = (slug(page).rpartition("/")[2] for page in self.pages)
        self.names = hstack([shared_endings, _matrix(map(words, last_names))], "csr")
        self._own_titles = [*_own_words(_values(old, TITLE)), *_own_words(_values(new, TITLE))]
        self.titles = _matrix(map(_title_clues, self._own_titles))

    def has_text(self, rows: Ints) -> Mask:
        return self._texts.sizes[rows] >= _ENOUGH_RARE_RUNS

    def whole_text(self, a: Ints, b: Ints) -> Floats:
        """For each pair of rows, the cosine of their runs of words, or 1 if both have none."""
        are_empty = (self._texts.sizes[a] + self._texts.sizes[b] == 0) & self._has_signatures
        return np.where(
            are_empty, 1, _cosine(*self._texts.overlap(a, b, np.ones_like(self._rarity)))
        )

    def own_text(self, a: Ints, b: Ints) -> Floats:
        """Likewise without the template's, and less if many other pages have what they share."""
        texts = self._texts
        rare = shared_weight(texts.matrix, a, b, self._rarity * self._is_own)
        cosines = _cosine(*texts.overlap(a, b, self._is_own.astype(float)))
        are_equal = (texts.sizes[a] < SIGNATURE_SIZE) & (cosines == 1) & self.has_text(a)
        return cosines * np.where(are_equal, 1, np.minimum(rare / _ENOUGH_RARE_RUNS, 1))

    def may_be_siblings(self, old: int, new: int) -> bool:
        """Short pages with other names and titles may only have been filled in from one form."""
        names = {slug(self.pages[row]).rpartition("/")[2] for row in (old, new)}
        was, now = set(self._own_titles[old]), set(self._own_titles[new])
        is_retitled = was and now and len(was & now) <= len(was | now) / 2
        is_short = self._texts.sizes[[old, new]].min() < _RUNS_OF_A_FEW_SENTENCES
        return bool(len(names) > 1 and is_retitled and is_short)

    def neighbours(self, pages: Mapping[str, str]) -> csr_array:
        """Two columns for each of the pages that both sites have: its links in, and those out."""
        was = np.array([self.old_rows[old] for old in pages], np.int64)
        now = np.array([self.new_rows[new] - len(self._old) for new in pages.values()], np.int64)
        old, new = self._old.pattern, self._new.pattern
        blocks = [[old[:, was], old[was].T], [new[:, now], new[now].T]]
        return csr_array(block_array(blocks, format="csr", dtype=np.float64))

    def candidates(self, rows: Ints, others: Ints, neighbours: csr_array) -> Iterator[Ints]:
        """For each row, those of `others` with most of its rarer clues. A pair is one number."""
        matrix = hstack([self._texts.matrix, self.names, self.titles, neighbours], "csr")
        was, now = matrix[rows], matrix[others].T.tocsr()
        counts = np.maximum(was.sum(axis=0), now.sum(axis=1))
        rare = csr_array(was * ((counts <= _MOST_WITH_A_CLUE) / counts.clip(1) ** 2))
        rare.eliminate_zeros()
        for start in range(0, len(rows), _ROWS_AT_A_TIME):
            shared = (rare[start : start + _ROWS_AT_A_TIME] @ now).tocoo()
            order = np.lexsort((-shared.data, shared.row))
            ranks = np.arange(len(order)) - np.searchsorted(shared.row[order], shared.row[order])
            chosen = order[ranks < _MOST_CANDIDATES]
            yield rows[start + shared.row[chosen]] * len(self.pages) + others[shared.col[chosen]]


def rarity(clues: csr_array) -> Floats:
    """A clue of one old and one new page weighs 1."""
    weights: Floats = 2 / clues.sum(axis=0).clip(2)
    return weights


def likeness(clues: csr_array, a: Ints, b: Ints, weights: Floats) -> Floats:
    own = clues @ weights
    return _cosine(shared_weight(clues, a, b, weights), own[a], own[b])


def _cosine(shared: Floats, own: Floats, other: Floats) -> Floats:
    """Pages whose clues weigh less than 1 cannot be much alike."""
    cosines: Floats = shared / np.sqrt(own * other).clip(1)
    return cosines


def _values(graph: IndexedGraph, column: PageColumn[str]) -> list[str]:
    values = graph.node_data.get(column.name, {})
    return [str(values.get(node) or "") for node in graph.nodes]


def _is_a_templates(runs: csr_array) -> Mask:
    counts: Floats = runs.sum(axis=0)
    found: Mask = (counts > runs.shape[0] / 2) & (counts >= _FEWEST_FROM_A_TEMPLATE)
    return found


def _endings(page: str) -> list[str]:
    """
    >>> _endings("guide/set-up/index.html")
    ['guide/set-up', 'set-up']
    """
    path = slug(page)
    return [path[len(folder) :] for folder in folders_above(path)]


def _own_words(titles: list[str]) -> list[list[str]]:
    """Without those that name the site."""
    found = list(map(words, titles))
    counts = Counter(word for title in found for word in set(title))
    return [[word for word in one if counts[word] <= max(len(found) / 2, 1)] for one in found]


def _title_clues(title: list[str]) -> list[str]:
    """Its words, their pairs, and the whole."""
    return [*title, *map(" ".join, pairwise(title)), f"'{' '.join(title)}'"] if title else []


def _matrix(rows: Iterable[list[str]]) -> csr_array:
    numbers: dict[str, int] = {}
    columns, starts = [], [0]
    for clues in rows:
        columns += sorted({numbers.setdefault(clue, len(numbers)) for clue in clues})
        starts.append(len(columns))
    return csr_array((np.ones(len(columns)), columns, starts), (len(starts) - 1, len(numbers)))
