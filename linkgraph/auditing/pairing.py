"""Which new page each old one became.

The pairs that are sure show how folders moved and where neighbours went, and that settles more
pairs in the next round.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import hstack

from linkgraph.auditing.clues import Clues, likeness, rarity
from linkgraph.graph import Floats, Ints, Mask
from linkgraph.site.near_targets import slug
from linkgraph.site.similarity import shared_weight
from linkgraph.site.sources.listing import folders_above

# What each adds to a pair's score at most. The text adds up to 1, and may double the name's part.
_NAME, _TITLE, _NEIGHBOURS, _FOLDER = 0.35, 0.45, 0.15, 0.5
_SURE, _LIKELY, _MARGIN = 0.55, 0.3, 0.08
_LEAST_SHARED_TEXT = 0.05
_SHARE_OF_A_TIE = 0.9
_ROUNDS = 4


class Pair(NamedTuple):
    new: str
    score: float
    is_sure: bool


def paired(
    clues: Clues, gone: set[str], fresh: set[str], known: Mapping[str, str]
) -> dict[str, Pair]:
    """For pages that are gone, one of the fresh ones. `known` are the moves that are stated."""
    moves = dict(known)
    kept = {page: page for page in clues.old_rows if page in clues.new_rows and page not in gone}
    found: dict[str, Pair] = {}
    for _ in range(_ROUNDS):
        left = sorted(gone - moves.keys()), sorted(fresh.difference(moves.values()))
        best = _best(clues, *left, moves, kept) if all(left) else {}
        sure = {page: pair for page, pair in best.items() if pair.is_sure}
        if not sure:
            break
        found |= sure
        moves |= {page: pair.new for page, pair in sure.items()}
    unpaired = {slug(page): page for page in sorted(fresh.difference(moves.values()))}
    return {
        old: pair._replace(new=_whole_of(old, pair.new, unpaired))
        for old, pair in (best | found).items()
    }


def _best(
    clues: Clues, gone: list[str], fresh: list[str], moves: dict[str, str], kept: dict[str, str]
) -> dict[str, Pair]:
    old_rows, new_rows, size = clues.old_rows, clues.new_rows, len(clues.pages)
    neighbours = clues.neighbours(kept | moves)
    predicted = np.array(
        [old_rows[old] * size + new_rows[new] for old, new in _predicted(gone, set(fresh), moves)],
        np.int64,
    )
    rows = np.array([old_rows[page] for page in gone]), np.array([new_rows[page] for page in fresh])
    keys = np.unique(np.concatenate([*clues.candidates(*rows, neighbours), predicted]))
    a, b = np.divmod(keys, size)

    follows_its_folder, whole_text = np.isin(keys, predicted), clues.whole_text(a, b)
    texts = clues.own_text(a, b)
    scores = texts + _FOLDER * follows_its_folder
    scores += _NAME * likeness(clues.names, a, b, rarity(clues.names)) * (1 + whole_text)
    scores += _TITLE * likeness(clues.titles, a, b, rarity(clues.titles))
    # Squared, or the many pages of one menu would add up to a likeness.
    scores += _NEIGHBOURS * likeness(neighbours, a, b, rarity(neighbours) ** 2)
    are_strangers = (whole_text < _LEAST_SHARED_TEXT) & clues.has_text(a) & clues.has_text(b)
    scores[are_strangers & ~follows_its_folder] = 0

    # Among pages that are about as good, even a common word of a name or a shared index tells.
    around = hstack([clues.names, neighbours], "csr")
    ties = shared_weight(around, a, b, rarity(around))
    is_best = _is_best(a, scores, texts, ties)
    is_sure = (
        (scores >= _SURE) & _is_alone(a, is_best) & _is_alone(b, _is_best(b, scores, texts, ties))
    )
    for at in np.flatnonzero(is_sure & (whole_text < 1)).tolist():
        is_sure[at] = not clues.may_be_siblings(a[at], b[at])
    chosen = np.flatnonzero(is_best & (scores >= _LIKELY))
    return {
        clues.pages[a[at]]: Pair(clues.pages[b[at]], min(float(scores[at]), 1.0), bool(is_sure[at]))
        for at in chosen[np.argsort(scores[chosen], kind="stable")].tolist()
    }


def _most(pages: Ints, values: Floats) -> Floats:
    """For each pair, the greatest value of any pair of its page."""
    greatest = np.zeros(pages.max(initial=0) + 1)
    np.maximum.at(greatest, pages, values)
    return greatest[pages]


def _is_best(pages: Ints, scores: Floats, texts: Floats, ties: Floats) -> Mask:
    is_close = scores > _most(pages, scores) - _MARGIN
    is_close &= texts > _most(pages, texts * is_close) - _MARGIN
    return is_close & (ties >= _most(pages, ties * is_close) * _SHARE_OF_A_TIE)


def _is_alone(pages: Ints, is_best: Mask) -> Mask:
    found: Mask = is_best & (np.bincount(pages, is_best)[pages] == 1)
    return found


def _whole_of(old: str, new: str, unpaired: Mapping[str, str]) -> str:
    """A page that was split into a folder of its name is succeeded by that folder's index.

    >>> _whole_of("auth.html", "guide/auth/keys.html", {"guide/auth": "guide/auth/index.html"})
    'guide/auth/index.html'
    """
    folder = slug(new).rpartition("/")[0]
    names = [path.rpartition("/")[2] for path in (slug(old), folder, slug(new))]
    return unpaired.get(folder, new) if names[0] == names[1] != names[2] else new


def folder_moves(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Each move of a folder that would explain that of a page, the highest folder first.

    >>> list(folder_moves("a/b/c.html", "x/b/c.html"))
    [('a/', 'x/'), ('a/b/', 'x/b/')]
    """
    for folder in folders_above(old):
        rest = old[len(folder) :]
        if f"/{new}".endswith(f"/{rest}"):
            yield folder, new[: len(new) - len(rest)]


def moved_folders(moves: Mapping[str, str], pages: Iterable[str]) -> dict[str, str]:
    """Where each folder went, if several of its `pages`, and most of them, went there."""
    sizes = Counter(folder for page in pages for folder in folders_above(page))
    votes = Counter(move for old, new in moves.items() for move in folder_moves(old, new))
    return {old: new for (old, new), count in votes.items() if count > max(sizes[old] / 2, 1)}


def _predicted(
    gone: list[str], fresh: set[str], moves: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Where a page is if it went as most of those in one of its folders did."""
    went = moved_folders(moves, moves)
    for page in gone:
        for folder in reversed(folders_above(page)):
            if folder in went and (new := went[folder] + page[len(folder) :]) in fresh:
                yield page, new
                break
