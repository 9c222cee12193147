"""How well two divisions agree, from the table of how many nodes each pair of groups shares."""

import numpy as np
from scipy.sparse import csr_array

from linkgraph.graph import Ints


def cross_table(first: Ints, second: Ints) -> csr_array:
    return csr_array((np.ones(len(first), np.int64), (first, second)))


def mutual_information(counts: csr_array) -> float:
    """Divided by the mean of the two entropies."""
    apart = _entropy(counts.sum(axis=0)) + _entropy(counts.sum(axis=1))
    if not apart:
        return 1.0
    share = round(2 * (1 - _entropy(counts.data) / apart), 12)
    return share + 0  # Never -0.0.


def adjusted_rand_index(counts: csr_array) -> float:
    """After Hubert and Arabie (1985)."""
    in_columns, in_rows = (_pairs(counts.sum(axis=axis)) for axis in (0, 1))
    in_all = _pairs(np.array([counts.sum()]))
    expected = in_columns * in_rows / max(in_all, 1)
    most = (in_columns + in_rows) / 2
    if most == expected:
        return 1.0
    return (_pairs(counts.data) - expected) / (most - expected)


def _entropy(counts: Ints) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-shares @ np.log(shares))


def _pairs(counts: Ints) -> int:
    return int(counts @ (counts - 1)) // 2
