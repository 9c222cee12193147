"""How alike the main texts of pages are, by their signatures. Nothing here compares all pairs."""

from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from linkgraph.graph import Floats, Ints
from linkgraph.site.parsing.signatures import HASH_TYPE, SIGNATURE_SIZE

_PAIRS_AT_A_TIME = 20_000


class Texts:
    """A row for each page, and a column for each run of words, in the order of their hashes."""

    def __init__(self, signatures: Sequence[str]) -> None:
        rows = list(map(_hashes, signatures))
        self.sizes = np.array(list(map(len, rows)), np.int64)
        distinct, runs = np.unique(np.concatenate([*rows, _hashes("")]), return_inverse=True)
        starts = np.r_[0, np.cumsum(self.sizes)]
        self.matrix = csr_array((np.ones(len(runs)), runs, starts), (len(rows), len(distinct)))
        # A full signature says nothing of the runs past its last.
        self._limits = np.full(len(rows), len(distinct) - 1)
        is_full = self.sizes == SIGNATURE_SIZE
        self._limits[is_full] = runs[starts[1:][is_full] - 1]
        self._keys = np.repeat(np.arange(len(rows)), self.sizes) * len(distinct) + runs

    def reach(self) -> Ints:
        """For each run, how many pages would show it in their signature if they had it."""
        runs = np.arange(self.matrix.shape[1])
        return len(self._limits) - np.searchsorted(np.sort(self._limits), runs)

    def overlap(self, a: Ints, b: Ints, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """For each pair of rows, the weight of the runs that both have, and that each has."""
        totals = np.r_[0, np.cumsum(weights[self.matrix.indices])]
        limits = np.minimum(self._limits[a], self._limits[b])

        def own(rows: Ints) -> Floats:
            ends = np.searchsorted(self._keys, rows * self.matrix.shape[1] + limits, "right")
            found: Floats = totals[ends] - totals[self.matrix.indptr[rows]]
            return found

        return shared_weight(self.matrix, a, b, weights), own(a), own(b)


def _hashes(signature: str) -> Ints:
    with suppress(ValueError):  # One that a program has altered is as good as none.
        return np.frombuffer(b64decode(signature), HASH_TYPE)[:SIGNATURE_SIZE].astype(np.int64)
    return np.zeros(0, np.int64)


def shared_weight(matrix: csr_array, a: Ints, b: Ints, weights: Floats) -> Floats:
    """For each pair of rows, that of the columns which both have."""
    parts = (slice(start, start + _PAIRS_AT_A_TIME) for start in range(0, len(a), _PAIRS_AT_A_TIME))
    return np.concatenate([[], *((matrix[a[part]] * matrix[b[part]]) @ weights for part in parts)])


_NEARLY_THE_SAME = 2 / 3  # The Jaccard index of two texts that share four fifths of their runs.
_RAREST_RUNS, _NEXT_IN_LINE = 6, 2
_FEWEST_FROM_A_TEMPLATE = 10
_SHARE_OF_A_COPY = 0.95


def duplicates(signatures: Sequence[str]) -> Ints:
    """A label for each page, which it shares with those that say nearly the same."""
    distinct, labels = np.unique(signatures, return_inverse=True)
    texts = Texts(distinct.tolist())
    counts = np.bincount(texts.matrix.indices, minlength=texts.matrix.shape[1])
    a, b = _sharing_a_rare_run(texts.matrix, counts)

    def jaccard(weights: Floats) -> Floats:
        shared, own, other = texts.overlap(a, b, weights)
        return shared / np.maximum(own + other - shared, 1)

    # What most pages say is their template's, and counts only where they say little else.
    is_own = counts <= np.maximum(texts.reach() / 2, _FEWEST_FROM_A_TEMPLATE)
    are_alike = jaccard(is_own.astype(float)) >= _NEARLY_THE_SAME
    are_alike |= jaccard(np.ones(len(counts))) >= _SHARE_OF_A_COPY
    pairs = coo_array(
        (np.ones(are_alike.sum()), (a[are_alike], b[are_alike])), (len(distinct),) * 2
    )
    groups = connected_components(pairs, directed=False)[1][labels]
    return np.where(texts.sizes[labels] > 0, groups, len(distinct) + np.arange(len(labels)))


def _sharing_a_rare_run(matrix: csr_array, counts: Ints) -> tuple[Ints, Ints]:
    """Each page stands in a line for each of its rarest shared runs, and meets the next few."""
    entries = matrix.tocoo()
    is_shared = counts[entries.col] > 1
    pages, runs = entries.row[is_shared], entries.col[is_shared]
    order = np.lexsort((counts[runs], pages))
    chosen = order[np.arange(len(order)) - np.searchsorted(pages, pages) < _RAREST_RUNS]
    chosen = chosen[np.argsort(runs[chosen], kind="stable")]
    pages, runs = pages[chosen].astype(np.int64), runs[chosen]
    steps = range(1, _NEXT_IN_LINE + 1)
    keys = [(pages[:-n] * matrix.shape[0] + pages[n:])[runs[:-n] == runs[n:]] for n in steps]
    return np.divmod(np.unique(np.concatenate(keys)), max(matrix.shape[0], 1))
