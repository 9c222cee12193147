"""The pages that stand for others, as a chapter does for the sections that it lists.

A book whose pages lie in one folder has no other sign of what belongs under what.
"""

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.wave import UNREACHED, spread, start_position
from linkgraph.graph import IndexedGraph, Ints

_TRIED = 6
_FEWEST_LISTED = 2
# Under a sidebar each page lists its siblings, and none stands for them.
_MORE_THAN_MOST = 2


class Contents:
    def __init__(self, graph: IndexedGraph) -> None:
        self._graph = graph
        steps = spread(graph.adjacency, start_position(graph)).steps
        depths = np.where(steps == UNREACHED, len(graph), steps)
        sources, targets, _ = graph.edge_arrays()
        is_deeper = depths[sources] < depths[targets]
        is_lesser = graph.out_degrees[sources] > graph.out_degrees[targets]
        is_listed = is_deeper | (is_lesser & (depths[sources] == depths[targets]))
        self._listed = self._edges(sources[is_listed], targets[is_listed])
        # A link down that is returned is no passing mention.
        down = self._edges(sources[is_deeper], targets[is_deeper])
        self._children = down.multiply(self._edges(targets, sources)).tocsr()

    def heads(self, members: Ints) -> dict[int, Ints]:
        """The members that list most of the others, each with itself and the pages below it."""
        is_member = np.zeros(len(self._graph), np.int32)
        is_member[members] = 1
        counts = self._listed[members] @ is_member
        usual = np.median(self._graph.pattern[members] @ is_member)
        enough = max(_FEWEST_LISTED, _MORE_THAN_MOST * (usual - 1))
        tried = np.argsort(-counts, kind="stable")[:_TRIED]
        heads = members[tried[counts[tried] >= enough]]
        return {head: self._below(head) for head in heads.tolist()}

    def _below(self, head: int) -> Ints:
        listed = _row(self._listed, head)
        further = [_row(self._children, page) for page in listed.tolist()]
        return np.concatenate([[head], listed, *further])

    def _edges(self, sources: Ints, targets: Ints) -> csr_array:
        return csr_array(
            (np.ones(len(sources), np.int8), (sources, targets)), (len(self._graph),) * 2
        )


def _row(edges: csr_array, page: int) -> Ints:
    found: Ints = edges.indices[edges.indptr[page] : edges.indptr[page + 1]]
    return found
