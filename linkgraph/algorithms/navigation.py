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
    sources, targets, weights = graph.edge_arrays()
    menu = menu_nodes(graph)
    is_menu = menu[targets] if graph.directed else menu[sources] | menu[targets]
    keep = (sources != targets) & (weights > 0)
    # Scaled, so that no sum of weights overflows or vanishes.
    weights = (weights * np.where(is_menu, _MENU_WEIGHT, 1))[keep] / weights.max(initial=1e-300)
    one_way = csr_array((weights, (sources[keep], targets[keep])), graph.adjacency.shape)
    return (one_way + one_way.T + (_MUTUAL_WEIGHT - 2) * one_way.minimum(one_way.T)).tocsr()
