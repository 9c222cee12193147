"""How well clusters agree with an attribute of their nodes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.variables import UNGROUPED, attribute_called, attribute_names, group_names
from linkgraph.errors import InputError
from linkgraph.indexed import Ints


@dataclass(frozen=True, eq=False)
class Comparison:
    attribute: str
    values: list[str]
    """The commonest first."""
    counts: csr_array
    """A row for each cluster and a column for each value."""
    missing: int
    """How many nodes have no value, and are left out."""

    @property
    def nmi(self) -> float:
        """Mutual information, divided by the mean of the two entropies."""
        apart = _entropy(self.counts.sum(axis=0)) + _entropy(self.counts.sum(axis=1))
        if not apart:
            return 1.0
        share = round(2 * (1 - _entropy(self.counts.data) / apart), 12)
        return share + 0  # Never -0.0.

    @property
    def ari(self) -> float:
        """The adjusted Rand index (Hubert and Arabie 1985)."""
        in_values, in_clusters = (_pairs(self.counts.sum(axis=axis)) for axis in (0, 1))
        expected = in_values * in_clusters / (_pairs(np.array([self.counts.sum()])) or 1)
        most = (in_values + in_clusters) / 2
        if most == expected:
            return 1.0
        return (_pairs(self.counts.data) - expected) / (most - expected)

    def row(self, cluster: int) -> dict[str, int]:
        """The values that occur in a cluster, with their counts."""
        stored = slice(*self.counts.indptr[cluster : cluster + 2])
        values = (self.values[column] for column in self.counts.indices[stored])
        return dict(zip(values, self.counts.data[stored].tolist(), strict=True))

    def totals(self, clusters: slice) -> list[int]:
        """How often each value occurs in some clusters together."""
        return list(self.counts[clusters].sum(axis=0).tolist())

    def record(self) -> dict[str, Any]:
        return {
            "attribute": self.attribute,
            "nmi": self.nmi,
            "ari": self.ari,
            "missing": self.missing,
            "table": list(map(self.row, range(self.counts.shape[0]))),
        }


def compared(partition: Partition, attribute: str) -> Comparison:
    graph = partition.graph
    attribute = attribute_called(graph, attribute, ["folder"] if graph.is_site else [])
    if attribute in attribute_names(graph):
        groups = Partition.given(graph, group_names(graph, attribute))
    else:
        groups = Partition(graph, "folder")
    known = [number for number, name in enumerate(groups.names) if name != UNGROUPED]
    if not known:
        raise InputError(f"no node has a value of {attribute!r}; compare with another attribute")
    ones = np.ones(len(graph), np.int64)
    counts = csr_array((ones, (partition.labels, groups.labels)))[:, known]
    counts.sort_indices()
    values = [groups.names[number] for number in known]
    return Comparison(attribute, values, counts, len(graph) - int(counts.sum()))


def _entropy(counts: Ints) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-shares @ np.log(shares))


def _pairs(counts: Ints) -> int:
    return int(counts @ (counts - 1)) // 2
