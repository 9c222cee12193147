"""How strongly nodes belong together. An edge to a node that most link to says little of it."""

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.weights import as_strengths
from linkgraph.graph import Floats, IndexedGraph, Ints, Mask

# Both values were chosen on the sites of benchmarks/communities.py.
_MENU_WEIGHT = 0.1
_MUTUAL_WEIGHT = 8
_FEWEST_NODES_WITH_A_MENU = 10


def menu_nodes(graph: IndexedGraph) -> Mask:
    """The nodes that more than half of all nodes link to, and far more than link to most.

    The second condition spares a site that is dense throughout. Only a graph that `has_menu`
    has any.
    """
    if not graph.has_menu or len(graph) < _FEWEST_NODES_WITH_A_MENU:
        return np.zeros(len(graph), bool)
    degrees = graph.in_degrees
    found: Mask = degrees > max(len(graph) / 2, 2 * float(np.median(degrees)))
    return found


def telling_edges(graph: IndexedGraph) -> IndexedGraph:
    """The edges that say which nodes belong together, the more the heavier."""
    return as_strengths(graph.domain.telling_edges(graph))


def ties(graph: IndexedGraph) -> csr_array:
    """How strongly each pair of nodes belongs together, as a symmetric array with no diagonal.

    A link to a menu node counts for little, a link that is returned for much, and an edge
    whose weight is not positive for nothing.
    """
    one_way = _discounted(graph, np.zeros(len(graph), np.int8))
    if not graph.directed:
        return one_way
    back = one_way.T.tocsr()
    return one_way + (back + (_MUTUAL_WEIGHT - 2) * one_way.minimum(back))


def ties_within(graph: IndexedGraph, labels: Ints) -> Floats:
    """The sum of each node's `ties` to its own cluster, in half the memory that they take."""
    one_way = _discounted(graph, labels)
    totals: Floats = one_way.sum(axis=1)
    if graph.directed:
        back = one_way.T.tocsr()
        totals += back.sum(axis=1) + (_MUTUAL_WEIGHT - 2) * one_way.minimum(back).sum(axis=1)
    return totals


def shares_of_rows(tied: csr_array) -> csr_array:
    """Each tie as a share of its node's. A product with it takes the means of neighbours."""
    totals = np.repeat(tied.sum(axis=1), np.diff(tied.indptr))
    shares = tied.data / np.where(totals > 0, totals, 1)
    return csr_array((shares, tied.indices, tied.indptr), tied.shape)


def _discounted(graph: IndexedGraph, labels: Ints) -> csr_array:
    """The weights of the edges that join two nodes with the same label."""
    graph = telling_edges(graph)
    stored = graph.adjacency
    menu = menu_nodes(graph)
    sources = stored.tocoo(copy=False).row
    targets = stored.indices
    weights = stored.data.clip(0)
    weights /= stored.data.max(initial=1e-300)  # So that no sum overflows or vanishes.
    leads_to_the_menu = menu[targets]
    if not graph.directed:
        leads_to_the_menu |= menu[sources]
    weights[leads_to_the_menu] *= _MENU_WEIGHT
    weights[(sources == targets) | (labels[sources] != labels[targets])] = 0
    discounted = csr_array((weights, targets.copy(), stored.indptr.copy()), stored.shape)
    discounted.eliminate_zeros()
    return discounted
