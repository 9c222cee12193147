"""Holland and Leinhardt's census of triads, from the triangles and the degrees alone.

A name starts with the numbers of a triad's mutual, one-way and empty pairs.
"""

from collections import Counter
from itertools import combinations_with_replacement, product
from math import comb

import numpy as np
from scipy.sparse import csr_array, triu

from linkgraph.algorithms.measures.neighbourhoods import row_blocks
from linkgraph.graph import IndexedGraph
from linkgraph.processes.clock import Clock

TRIADS = (
    "003",
    "012",
    "102",
    "021D",
    "021U",
    "021C",
    "111D",
    "111U",
    "030T",
    "030C",
    "201",
    "120D",
    "120U",
    "120C",
    "210",
    "300",
)
# A pair of nodes has a bit for the edge from its first to its second, and one for the way back.
_FORTH, _BACK, _MUTUAL = _JOINED = 1, 2, 3
_TURNED = 0, _BACK, _FORTH, _MUTUAL


def triad_census(graph: IndexedGraph, clock: Clock) -> dict[str, int]:
    """An undirected edge is a mutual pair."""
    pairs = (graph.pattern + 2 * graph.pattern.T).multiply(graph.simple).tocsr()
    census = Counter(dict.fromkeys(TRIADS, 0))
    # Two pairs that meet at a node are an open triad, unless a third closes them.
    degrees = {state: (pairs == state).sum(axis=1).astype(np.int64) for state in _JOINED}
    for one, other in combinations_with_replacement(_JOINED, 2):
        meeting = int(degrees[one] @ (degrees[other] - (one == other)))
        census[_name(one, 0, other)] += meeting // 2 if one == other else meeting
    for (ab, bc, ac), count in _triangles(pairs, clock).items():
        census[_name(ab, bc, ac)] += count
        for opened in ((0, bc, ac), (ab, 0, ac), (ab, bc, 0)):
            census[_name(*opened)] -= count
    # A pair is in a triad with each other node, and alone in those that are not counted yet.
    for name, state, place in (("102", _MUTUAL, 0), ("012", _FORTH, 1)):
        count = int(degrees[state].sum()) // (2 if state == _MUTUAL else 1)
        with_others = sum(int(other[place]) * census[other] for other in TRIADS)
        census[name] = count * (len(graph) - 2) - with_others
    census["003"] = comb(len(graph), 3) - census.total()
    return dict(census)


def _triangles(pairs: csr_array, clock: Clock) -> Counter[tuple[int, int, int]]:
    """By the states of their pairs. Each is followed toward higher degrees, so hubs cost little."""
    order = np.argsort(np.diff(pairs.indptr), kind="stable")
    upward = triu(pairs[order][:, order], format="csr")
    of_state = {state: (upward == state).astype(np.int64) for state in _JOINED}
    counts: Counter[tuple[int, int, int]] = Counter()
    for ab, bc in product(_JOINED, repeat=2):
        for rows in clock.watch(row_blocks(of_state[ab], of_state[bc]), every=1):
            routes = of_state[ab][rows] @ of_state[bc]
            for ac in _JOINED:
                counts[ab, bc, ac] += int(routes.multiply(of_state[ac][rows]).sum())
    return counts


def _name(ab: int, bc: int, ac: int) -> str:
    """
    >>> _name(_FORTH, 0, _FORTH), _name(_FORTH, _FORTH, _BACK), _name(_MUTUAL, _BACK, 0)
    ('021D', '030C', '111D')
    """
    states = ab, bc, ac
    one_way = states.count(_FORTH) + states.count(_BACK)
    digits = f"{states.count(_MUTUAL)}{one_way}{states.count(0)}"
    if digits in TRIADS:
        return digits
    corners = (ab, ac), (_TURNED[ab], bc), (_TURNED[ac], _TURNED[bc])
    if digits == "111":
        return "111D" if any(set(corner) == {_MUTUAL, _BACK} for corner in corners) else "111U"
    if (_FORTH, _FORTH) in corners:
        return digits + ("T" if digits == "030" else "D")
    return digits + ("U" if (_BACK, _BACK) in corners else "C")
