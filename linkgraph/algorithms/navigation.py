"""Telling a site's menu from the links that say something about a page."""

import numpy as np
from scipy.sparse import csr_array

from linkgraph.indexed import IndexedGraph, Mask

# Both values were chosen on the sites of benchmarks/communities.py.
_MENU_WEIGHT = 0.1
_MUTUAL_WEIGHT = 8
_FEWEST_NODES_WITH_A_MENU = 10


def menu_nodes(graph: IndexedGraph) -> Mask:
    """The nodes that more than half of all nodes link to, and far more than link to most.

    The second condition spares a graph that is dense throughout.
    """
    if len(graph) < _FEWEST_NODES_WITH_A_MENU:
        return np.zeros(len(graph), bool)
    degrees = graph.in_degrees
    found: Mask = degrees > max(len(graph) / 2, 2 * float(np.median(degrees)))
    return found


def ties(graph: IndexedGraph) -> csr_array:
    """How strongly each pair of nodes belongs together, as a symmetric array with no diagonal.

    A link to a menu node counts for little, a link that is returned for much, and an edge
    whose weight is not positive for nothing.
    """
    stored, menu = graph.adjacency, menu_nodes(graph)
    sources, targets = stored.tocoo(copy=False).row, stored.indices
    # Scaled, so that no sum of weights overflows or vanishes.
    weights = stored.data.clip(0) / stored.data.max(initial=1e-300)
    weights[menu[targets] if graph.directed else menu[sources] | menu[targets]] *= _MENU_WEIGHT
    weights[sources == targets] = 0
    one_way = csr_array((weights, targets.copy(), stored.indptr.copy()), stored.shape)
    one_way.eliminate_zeros()
    if not graph.directed:
        return one_way
    back = one_way.T.tocsr()
    return one_way + (back + (_MUTUAL_WEIGHT - 2) * one_way.minimum(back))
