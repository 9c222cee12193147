"""How well clusters agree with an attribute of their nodes."""

from dataclasses import dataclass
from typing import Any

from scipy.sparse import csr_array

from linkgraph.algorithms.columns import column_named
from linkgraph.algorithms.cross_tables import adjusted_rand_index, cross_table, mutual_information
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.sections import with_section_column
from linkgraph.algorithms.variables import UNGROUPED, group_names
from linkgraph.errors import InputError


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
        return mutual_information(self.counts)

    @property
    def ari(self) -> float:
        return adjusted_rand_index(self.counts)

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
    attribute, is_attribute = column_named(graph, attribute, ["folder", "section"])
    if attribute == "section" and not is_attribute:
        graph, is_attribute = with_section_column(graph), True
    if is_attribute:
        groups = Partition.given(graph, group_names(graph, attribute))
    else:
        groups = Partition(graph, "folder")
    known = [number for number, name in enumerate(groups.names) if name != UNGROUPED]
    if not known:
        raise InputError(f"no node has a value of {attribute!r}; compare with another attribute")
    counts = cross_table(partition.labels, groups.labels)[:, known]
    counts.sort_indices()
    values = [groups.names[number] for number in known]
    return Comparison(attribute, values, counts, len(graph) - int(counts.sum()))
