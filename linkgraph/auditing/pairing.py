"""Which new page each old one became, by their text, their names, and their neighbours.

Each kind of evidence counts for more the fewer pages share it. The pairs that are sure show how
folders moved and where neighbours went, and that settles more pairs in the next round.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import block_array, csr_array

from linkgraph.graph import Floats, IndexedGraph, Ints, Mask
from linkgraph.site.columns import SIGNATURE, TITLE, PageColumn
from linkgraph.site.near_targets import slug
from linkgraph.site.similarity import Texts, shared_weight
from linkgraph.site.sources.listing import folders_above
from linkgraph.text.words import words

# What each adds to a pair's score at most. The text adds up to 1.
_NAME, _TITLE, _NEIGHBOURS, _FOLDER = 0.25, 0.25, 0.3, 0.5
_SURE, _LIKELY, _MARGIN = 0.5, 0.3, 0.1
_LEAST_SHARED_TEXT = 0.05
_FEWEST_RUNS = 3
_MOST_WITH_A_CLUE = 12
_MOST_CANDIDATES = 12
_MOST_LINKS_OF_A_NEIGHBOUR = 30
_ROUNDS = 4


class Pair(NamedTuple):
    new: str
    score: float
    is_sure: bool


class Pairing:
    """The old site's pages are rows from 0, and the new site's follow them."""

    def __init__(self, old: IndexedGraph, new: IndexedGraph) -> None:
        self._old, self._new = old, new
        self._names = old.names + new.names
        self._old_rows = {name: row for row, name in enumerate(old.names)}
        self._new_rows = {name: row for row, name in enumerate(new.names, len(old))}
        self._texts = Texts(self._column(SIGNATURE))
        matrix = self._texts.matrix
        counts = np.maximum(matrix[: len(old)].sum(axis=0), matrix[len(old) :].sum(axis=0))
        self._rarity = 1 / np.maximum(counts, 1)
        self._name_clues = _matrix(map(_name_clues, self._names))
        self._title_clues = _matrix(map(_title_clues, self._column(TITLE)))

    def _column(self, column: PageColumn[str]) -> list[str]:
        sides = ((one.node_data.get(column.name, {}), one.nodes) for one in (self._old, self._new))
        return [str(values.get(node) or "") for values, nodes in sides for node in nodes]

    def text_scores(self, pairs: Mapping[str, str]) -> dict[str, float]:
        a = np.array([self._old_rows[name] for name in pairs], np.int64)
        b = np.array([self._new_rows[name] for name in pairs.values()], np.int64)
        return dict(zip(pairs, self._text(a, b, self._rarity).tolist(), strict=True))

    def pairs(self, gone: set[str], fresh: set[str], known: Mapping[str, str]) -> dict[str, Pair]:
        """`known` are the moves that a redirect states."""
        moves = dict(known)
        found: dict[str, Pair] = {}
        for _ in range(_ROUNDS):
            left = sorted(gone - moves.keys()), sorted(fresh.difference(moves.values()))
            best = self._best(*left, moves, gone) if all(left) else {}
            sure = {name: pair for name, pair in best.items() if pair.is_sure}
            if not sure:
                break
            found |= sure
            moves |= {name: pair.new for name, pair in sure.items()}
        indexes = {slug(page): page for page in fresh.difference(moves.values())}
        return {
            old: pair._replace(new=_whole_of(old, pair.new, indexes))
            for old, pair in (best | found).items()
        }

    def _best(
        self, gone: list[str], fresh: list[str], moves: Mapping[str, str], all_gone: set[str]
    ) -> dict[str, Pair]:
        rows = np.array([self._old_rows[name] for name in gone], np.int64)
        columns = np.array([self._new_rows[name] for name in fresh], np.int64)
        neighbours = self._neighbours(moves, all_gone)
        size = len(self._names)
        foretold = [
            self._old_rows[old] * size + self._new_rows[new]
            for old, new in _foretold(gone, set(fresh), moves)
        ]
        clues = (self._texts.matrix, self._name_clues, self._title_clues, neighbours)
        keys = [_sharing_a_clue(matrix, rows, columns) for matrix in clues]
        a, b = np.divmod(np.unique(np.concatenate([*keys, np.array(foretold, np.int64)])), size)

        follows_its_folder = np.isin(a * size + b, foretold)
        scores = self._text(a, b, self._rarity) + _FOLDER * follows_its_folder
        for weight, matrix in zip((_NAME, _TITLE, _NEIGHBOURS), clues[1:], strict=True):
            scores += weight * _cosine(matrix, a, b)
        has_text = np.minimum(self._texts.sizes[a], self._texts.sizes[b]) >= _FEWEST_RUNS
        shares_text = self._text(a, b, np.ones(len(self._rarity))) >= _LEAST_SHARED_TEXT
        is_possible = shares_text | ~has_text | follows_its_folder
        a, b, scores = a[is_possible], b[is_possible], scores[is_possible]

        lead = _lead(a, scores)
        is_sure = (scores >= _SURE) & (np.minimum(lead, _lead(b, scores)) >= _MARGIN)
        return {
            self._names[a[at]]: Pair(
                self._names[b[at]], min(float(scores[at]), 1), bool(is_sure[at])
            )
            for at in np.flatnonzero((lead >= 0) & (scores >= _LIKELY))[::-1].tolist()
        }

    def _text(self, a: Ints, b: Ints, weights: Floats) -> Floats:
        """Their cosine. Pages that say only what many others say get little."""
        shared, own, other = self._texts.overlap(a, b, weights)
        cosines: Floats = shared / np.maximum(np.sqrt(own * other), _FEWEST_RUNS)
        return cosines

    def _neighbours(self, moves: Mapping[str, str], gone: set[str]) -> csr_array:
        """Two columns for each page that both sites have: its links in, and its links out."""
        kept = {name: name for name in self._old_rows.keys() & self._new_rows.keys() - gone}
        pairs = sorted((kept | dict(moves)).items())
        was = np.array([self._old_rows[old] for old, _ in pairs], np.int64)
        now = np.array([self._new_rows[new] - len(self._old) for _, new in pairs], np.int64)
        old, new = self._old.pattern, self._new.pattern
        blocks = [[old[:, was], old[was].T], [new[:, now], new[now].T]]
        matrix = csr_array(block_array(blocks, format="csr", dtype=np.float64))
        is_telling: Mask = matrix.sum(axis=0) <= 2 * _MOST_LINKS_OF_A_NEIGHBOUR
        return matrix[:, np.flatnonzero(is_telling)]


def _whole_of(old: str, new: str, unpaired: Mapping[str, str]) -> str:
    """A page that was split into a folder of its name is succeeded by that folder's index.

    >>> _whole_of("auth.html", "guide/auth/keys.html", {"guide/auth": "guide/auth/index.html"})
    'guide/auth/index.html'
    """
    folder = slug(new).rpartition("/")[0]
    names = [path.rpartition("/")[2] for path in (slug(old), folder, slug(new))]
    return unpaired.get(folder, new) if names[0] == names[1] != names[2] else new


def _name_clues(name: str) -> set[str]:
    """
    >>> sorted(_name_clues("guide/set-up/index.html"))
    ['/guide/set-up', '/set-up', 'set', 'up']
    """
    path = f"/{slug(name)}"
    endings = (path[len(folder) - 1 :] for folder in folders_above(path)[1:])
    return {*endings, *words(path.rpartition("/")[2])}


def _title_clues(title: str) -> set[str]:
    found = words(title)
    return {*found, *map(" ".join, pairwise(found))}


def _matrix(rows: Iterable[set[str]]) -> csr_array:
    numbers: dict[str, int] = {}
    columns, starts = [], [0]
    for clues in rows:
        columns += [numbers.setdefault(clue, len(numbers)) for clue in sorted(clues)]
        starts.append(len(columns))
    return csr_array((np.ones(len(columns)), columns, starts), (len(starts) - 1, len(numbers)))


def _cosine(matrix: csr_array, a: Ints, b: Ints) -> Floats:
    """A clue of one old and one new page weighs 1."""
    weights = 2 / np.maximum(matrix.sum(axis=0), 2)
    own = matrix @ weights
    lengths: Floats = np.maximum(np.sqrt(own[a] * own[b]), 1)
    return shared_weight(matrix, a, b, weights) / lengths


def _sharing_a_clue(matrix: csr_array, rows: Ints, columns: Ints) -> Ints:
    """For each row, the columns with most of its rare clues, each pair as one number."""
    was, now = matrix[rows], matrix[columns]
    counts = np.maximum(was.sum(axis=0), now.sum(axis=0))
    weights = (counts <= _MOST_WITH_A_CLUE) / np.maximum(counts, 1)
    rare = csr_array(was * weights)
    rare.eliminate_zeros()
    shared = (rare @ now.T).tocoo()
    order = np.lexsort((shared.col, -shared.data, shared.row))
    ranks = np.arange(len(order)) - np.searchsorted(shared.row[order], shared.row[order])
    chosen = order[ranks < _MOST_CANDIDATES]
    keys: Ints = rows[shared.row[chosen]] * matrix.shape[0] + columns[shared.col[chosen]]
    return keys


def _lead(pages: Ints, scores: Floats) -> Floats:
    """How far each score is ahead of the best other one of its page."""
    order = np.lexsort((-scores, pages))
    ranked, firsts = np.r_[scores[order], 0], np.searchsorted(pages[order], pages[order])
    has_a_second = np.r_[pages[order], -1][firsts + 1] == pages[order]
    is_first = firsts == np.arange(len(order))
    lead = np.empty(len(order))
    lead[order] = ranked[:-1] - np.where(
        is_first, ranked[firsts + 1] * has_a_second, ranked[firsts]
    )
    return lead


def folder_moves(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Each move of a folder that would explain that of a page, the highest folder first.

    >>> list(folder_moves("a/b/c.html", "x/b/c.html"))
    [('a/', 'x/'), ('a/b/', 'x/b/')]
    """
    for folder in folders_above(old):
        rest = old[len(folder) :]
        if f"/{new}".endswith(f"/{rest}"):
            yield folder, new[: len(new) - len(rest)]


def _foretold(
    gone: list[str], fresh: set[str], moves: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Where a page is if it went as most of those in one of its folders did."""
    votes = Counter(move for old, new in moves.items() for move in folder_moves(old, new))
    sizes = Counter(folder for old in moves for folder in folders_above(old))
    went = {old: new for (old, new), count in votes.items() if count > max(sizes[old] / 2, 1)}
    for page in gone:
        for folder in reversed(folders_above(page)):
            if folder in went and (new := went[folder] + page[len(folder) :]) in fresh:
                yield page, new
                break
