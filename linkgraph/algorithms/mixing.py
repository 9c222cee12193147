"""How edges fall within and between given groups, against the groups dealt out at random."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.chance import Chance, in_test_order, shuffles, significance_record, tested
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.variables import UNGROUPED, in_natural_order
from linkgraph.algorithms.weights import as_strengths
from linkgraph.errors import InputError
from linkgraph.graph import Floats, Ints
from linkgraph.messages import option

# In edges and nodes.
_AFFORDABLE = 50_000_000


class Mixing:
    """Loops are left out, and so are the nodes that have no value."""

    def __init__(self, partition: Partition, budget: Budget) -> None:
        self._budget = budget
        known = [number for number, name in enumerate(partition.names) if name != UNGROUPED]
        if partition.attribute is not None:
            known.sort(key=lambda number: in_natural_order(partition.names[number]))
        self.names = [partition.names[number] for number in known]
        order, modes = in_test_order(partition.graph)
        is_known = np.isin(partition.labels[order], known)
        self.missing = int((~is_known).sum())
        self._modes = modes[is_known]
        places = np.zeros(len(partition), np.intp)
        places[known] = np.arange(len(known))
        self.labels = places[partition.labels[order[is_known]]]
        self._is_two_mode = partition.graph.sides is not None
        edges = as_strengths(partition.graph).subgraph(order[is_known]).adjacency.tocoo()
        # An undirected edge is there both ways.
        apart = edges.row != edges.col
        self._sources, self._targets, self._weights = (
            edges.row[apart],
            edges.col[apart],
            edges.data[apart],
        )

    def ei_index(self) -> Chance | None:
        """Krackhardt and Stern's: edges between groups less those within, over all edges.

        The chance is that of one as low. None if there is no edge. A negative weight is none.
        """
        sources, targets = self._sources[self._weights >= 0], self._targets[self._weights >= 0]
        if not len(sources):
            return None

        def lead_of_those_within(labels: Ints) -> float:
            return float(2 * (labels[sources] == labels[targets]).mean() - 1)

        chance = self.tested(lead_of_those_within)
        return replace(chance, observed=0 - chance.observed, mean=0 - chance.mean)

    def densities(self, *, weighted: bool) -> Callable[[Ints], Floats]:
        """Those from each group to each, for any labels. NaN where there is no pair."""
        count = len(self.names)
        sizes = [np.bincount(self.labels[self._modes == mode], minlength=count) for mode in (0, 1)]
        if self._is_two_mode:
            pairs = np.outer(*sizes) + np.outer(*sizes).T
        else:
            pairs = np.outer(sizes[0], sizes[0]) - np.diag(sizes[0])
        if not pairs.any():
            raise InputError(
                "no two nodes that could have an edge both have a value; give both modes one, "
                f"or keep one mode with {option('project', of='load')}"
                if self._is_two_mode
                else "no two nodes have a value; choose another attribute"
            )
        weights = self._weights if weighted else None
        divisors = np.where(pairs > 0, pairs, np.nan)

        def densities(labels: Ints) -> Floats:
            blocks = labels[self._sources] * count + labels[self._targets]
            return np.bincount(blocks, weights, count**2).reshape(count, count) / divisors

        return densities

    def tested(self, statistic: Callable[[Ints], Any]) -> Chance:
        """The chance that shuffled labels give it as great."""
        observed = statistic(self.labels)
        cost = len(self._sources) + len(self.labels) + np.size(observed)
        orders = shuffles(self._modes, self._budget, cost, _AFFORDABLE)
        return tested(observed, (statistic(self.labels[order]) for order in orders))


def chance_record(partition: Partition, budget: Budget) -> dict[str, Any]:
    """The keys that a test of chance gives a clustering. Each is None if there is no edge."""
    if partition.test is not None:
        chance = partition.test.chance()
        record = {
            "tested_modularity": chance and chance.observed,
            "null_modularity": chance and chance.mean,
        }
    elif partition.attribute is not None:
        chance = Mixing(partition, budget).ei_index()
        record = {"ei_index": chance and chance.observed}
    else:
        return {}
    return record | significance_record(chance)
