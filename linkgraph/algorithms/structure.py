"""Whether a division is real. Leiden divides any graph, a random one and a plain chain too."""

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.cross_tables import adjusted_rand_index, cross_table
from linkgraph.graph import Ints, Mask

# Fitted to what Leiden reaches on random graphs; benchmarks/communities.py counts the false alarms.
_CHANCE_IF_LARGE = 1.12
_LESS_IF_SMALL = 1.3
_MARGIN = 0.05
_AGREEING = 0.3
_LEAST_MODULARITY = 0.12
_FEWEST_IN_A_CHAIN = 8
_NEARLY_ALL = 0.8
_SUPPORTING = 0.4
_STRONGEST_QUANTILE = 0.9


def is_real(tied: csr_array, labels: Ints, expected: Ints) -> bool:
    """`tied` is symmetric, and has no diagonal. `expected` numbers a division known beforehand.

    Among a few dozen nodes, chance can match a true division's modularity. It cannot also find
    the expected groups.
    """
    if not tied.nnz:
        return False
    modularity = _modularity(tied, labels)
    if modularity < _LEAST_MODULARITY:
        return False
    beats_chance = modularity >= _by_chance(tied) + _MARGIN
    if beats_chance and not _only_cuts_a_chain(tied, labels):
        return True
    return adjusted_rand_index(cross_table(labels, expected)) >= _AGREEING


def _modularity(tied: csr_array, labels: Ints) -> float:
    rows = labels.repeat(np.diff(tied.indptr))
    total = tied.data.sum()
    shares = np.bincount(rows, tied.data) / total
    is_inside = rows == labels[tied.indices]
    return float(tied.data[is_inside].sum() / total - shares @ shares)


def _by_chance(tied: csr_array) -> float:
    """The modularity that such ties would allow if they fell at random.

    It grows with how unevenly each node's ties are spread over the others, as in Reichardt and
    Bornholdt (2006), whose 1 / sqrt(degree) is the case of a large graph without weights.
    """
    rows = np.arange(tied.shape[0]).repeat(np.diff(tied.indptr))
    scaled = tied.data / tied.data.max()
    totals = np.bincount(rows, scaled)
    squares = np.bincount(rows, scaled**2)
    count = int(np.count_nonzero(totals))
    spreads = np.sqrt(np.maximum(squares - totals**2 / max(count - 1, 1), 0))
    unevenness = spreads.sum() / totals.sum()
    return float(unevenness * (_CHANCE_IF_LARGE - _LESS_IF_SMALL / count**0.5))


def _only_cuts_a_chain(tied: csr_array, labels: Ints) -> bool:
    """Where "previous" and "next" string the nodes together, any cut has a high modularity. It
    means something only if the other ties, such as "up", agree with it.
    """
    count = tied.shape[0]
    is_hub = np.diff(tied.indptr) > count / 2
    pairs = tied.tocoo()
    is_plain = ~is_hub[pairs.row] & ~is_hub[pairs.col]
    if count < _FEWEST_IN_A_CHAIN or not is_plain.any():
        return False
    among_the_strongest = np.quantile(pairs.data[is_plain], _STRONGEST_QUANTILE)
    is_strong = pairs.data >= among_the_strongest / 2
    if not _is_a_chain(_among(pairs, is_plain & is_strong)):
        return False
    others = _among(pairs, is_plain & ~is_strong)
    return others.nnz < count or _modularity(others, labels) < _SUPPORTING


def _is_a_chain(tied: csr_array) -> bool:
    has_two_ties = np.diff(tied.indptr) == 2
    if has_two_ties.mean() < _NEARLY_ALL:
        return False
    pieces = connected_components(tied, directed=False)[1]
    return bool(np.bincount(pieces).max() >= _NEARLY_ALL * len(pieces))


def _among(pairs: coo_array, kept: Mask) -> csr_array:
    return csr_array((pairs.data[kept], (pairs.row[kept], pairs.col[kept])), pairs.shape)
