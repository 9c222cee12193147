"""Where the links disagree with the menu: pages that seem to belong in another section.

Most pages of a tutorial link to the reference, so a majority of links alone proves nothing. A page
is misplaced only if its links are also more like those of the other section's pages.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.folding import folded
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.ties import shares_of_rows
from linkgraph.graph import Floats, IndexedGraph, Ints, Mask, Node

# These were chosen with all the sites of moved pages in benchmarks/sections.py in view, but GLib.
_FEWEST_LINKS = 2
_LEAST_LOG_ODDS = 2
_MOST_LINKS_WEIGHED = 8  # A page's links are not independent, so more prove no more.


class Misplaced(NamedTuple):
    page: Node
    section: str
    better: str
    share: float
    """Of the content links that it makes, or, if that is more, of those both in and out."""


def misplaced(sections: Partition) -> list[Misplaced]:
    """The surest first. Only top sections of several pages count, and no listings."""
    if sections.content is None:
        return []
    folding = folded(sections.content)
    graph, count = folding.graph, sections.group_count
    labels = sections.labels[folding.kept]
    sources, targets, _ = graph.edge_arrays()
    is_counted = (labels < count) & ~sections.graph.is_listing[folding.kept]
    kept = is_counted[sources] & is_counted[targets]
    sources, targets = sources[kept], targets[kept]
    shape = len(graph), count
    outward = csr_array((np.ones(len(sources)), (sources, labels[targets])), shape)
    # A section's first page lists the others, as the menu does, so it is no second witness.
    is_a_witness = ~_is_a_head(graph)[sources] | (labels[sources] != labels[targets])
    inward = csr_array((is_a_witness.astype(float), (targets, labels[sources])), shape)
    if not outward.nnz:
        return []

    shares = _shares(outward).maximum(_shares(outward + inward))
    better, share = shares.argmax(axis=1), shares.max(axis=1).toarray()
    pages = np.flatnonzero((better != labels) & (share > 1 / 2))
    odds = _log_odds(outward, labels, pages, better) + _log_odds(inward, labels, pages, better)
    # A large section loses more pages to the others than a small one does.
    sizes = np.bincount(labels)
    prior = np.log(sizes[better[pages]] / sizes[labels[pages]])
    is_likely = (odds > 0) & (odds + prior >= _LEAST_LOG_ODDS)
    surest = pages[is_likely][np.argsort(-odds[is_likely], kind="stable")]
    names = sections.names
    return [
        Misplaced(graph.nodes[page], names[labels[page]], names[better[page]], float(share[page]))
        for page in surest.tolist()
    ]


def _is_a_head(graph: IndexedGraph) -> Mask:
    firsts = {path: page for page, path in reversed(list((graph.sections or {}).items()))}
    return np.isin(np.arange(len(graph)), [graph.positions[page] for page in firsts.values()])


def _shares(links: csr_array) -> csr_array:
    has_enough = links.sum(axis=1) >= _FEWEST_LINKS
    return shares_of_rows(links).multiply(has_enough[:, None]).tocsr()


def _log_odds(links: csr_array, labels: Ints, pages: Ints, better: Ints) -> Floats:
    """How much likelier each page's links are under the habits of `better` than of its own section.

    `links` counts each page's by section. A page has one vote in its section's habits.
    """
    count = links.shape[1]
    votes = shares_of_rows(links).tocoo()
    kept = labels[votes.row] < count
    habits = csr_array((votes.data[kept], (labels[votes.row[kept]], votes.col[kept])), (count,) * 2)
    own_votes = votes.tocsr()[pages].toarray()

    def log_shares(habit: Floats) -> Floats:
        smoothed = habit + 1 / count
        logs: Floats = np.log(smoothed / smoothed.sum(axis=1, keepdims=True))
        return logs

    there = log_shares(habits[better[pages]].toarray())
    here = log_shares(habits[labels[pages]].toarray() - own_votes)
    weights = np.minimum(links[pages].sum(axis=1), _MOST_LINKS_WEIGHED)
    odds: Floats = weights * (own_votes * (there - here)).sum(axis=1)
    return odds
