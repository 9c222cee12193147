"""Whether communities are more than chance. Leiden divides any graph, a random one too."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import numpy as np

from linkgraph.algorithms.chance import (
    FEWEST_TO_CONCLUDE,
    LEVEL,
    Chance,
    generator,
    sample_count,
    tested,
)
from linkgraph.algorithms.communities import leiden, ties_to_follow
from linkgraph.algorithms.modularity import modularity_of_ties
from linkgraph.algorithms.rewiring import Rewiring
from linkgraph.graph import IndexedGraph
from linkgraph.processes.clock import Clock
from linkgraph.processes.pool import core_count

# In edges, of which a sample costs some hundreds however few it has.
_AFFORDABLE = 80_000
_COST_OF_ANY_SAMPLE = 300
_MOST_EDGES_FOR_A_FULL_RUN = 3000
_LEAST_SPREAD = 0.002
_AT_ONCE = 4
_EDGES_OF_A_PART = 50_000
_LARGEST_SHARE = 0.7
# Any graph that is much sparser falls apart into communities.
_FEWEST_EDGES_PER_NODE = 4
_CHOOSING, _STARTING, _SAMPLING = range(1, 4)


class CommunityTest:
    """Leiden is run in one way on the graph, and on random ones with its degrees and weights."""

    def __init__(
        self, searched: IndexedGraph, resolution: float, seed: int, permutations: int | None
    ) -> None:
        self._graph = _part_to_test(searched, generator(seed, _CHOOSING))
        self.sampled_nodes = None if self._graph is searched else len(self._graph)
        """How many nodes of a large graph stand for it."""
        self._resolution = resolution
        self._seed = seed
        cost = self._graph.edge_count + _COST_OF_ANY_SAMPLE
        self._usual_count = sample_count(None, cost, _AFFORDABLE)
        self._count = permutations or self._usual_count
        self._samples: list[float] = []
        self._has_ties = bool((self._graph.adjacency.data > 0).any())

    def chance(self) -> Chance | None:
        """None if no edge ties two nodes together."""
        if not self._has_ties:
            return None
        self._draw(self._count)
        return tested(self._observed, self._samples[: self._count])

    def is_passed(self) -> bool:
        """What `chance` would all but surely say, from only as many samples as that takes."""
        if not self._has_ties:
            return False
        count = self._count if self._count >= FEWEST_TO_CONCLUDE else self._usual_count
        for drawn in [*range(_AT_ONCE, count, _AT_ONCE), count]:
            self._draw(drawn)
            hits = tested(self._observed, self._samples).hits
            if (hits + 1) / (count + 1) > LEVEL:
                return False
            if not hits and self._is_far_ahead():
                break
        return True

    def _is_far_ahead(self) -> bool:
        """By more than Student's t allows one time in a thousand."""
        spreads = 3 + 20 / (len(self._samples) - 2)
        spread = max(float(np.std(self._samples, ddof=1)), _LEAST_SPREAD)
        return bool(self._observed - np.mean(self._samples) > spreads * spread)

    def _draw(self, count: int) -> None:
        """Until there are so many. Each has its own seed, so the cores do not show in them."""
        if len(self._samples) < count:
            self._samples += Clock().wait_for(lambda: self._drawn(range(len(self._samples), count)))

    def _drawn(self, numbers: range) -> list[float]:
        """In threads, as Leiden and numpy's sorting let others run."""
        samples: list[float] = []
        jobs = core_count()
        with ThreadPoolExecutor(jobs) as pool:
            for start in Clock().watch(range(0, len(numbers), _AT_ONCE * jobs), every=1):
                batch = numbers[start : start + _AT_ONCE * jobs]
                samples += pool.map(partial(self._sample, self._rewiring), batch)
        return samples

    def _sample(self, rewiring: Rewiring, number: int) -> float:
        return self._reached(rewiring.sample(generator(self._seed, _SAMPLING, number)))

    @cached_property
    def _rewiring(self) -> Rewiring:
        return Rewiring(self._graph, generator(self._seed, _STARTING))

    @cached_property
    def _observed(self) -> float:
        return Clock().wait_for(partial(self._reached, self._graph))

    def _reached(self, graph: IndexedGraph) -> float:
        is_large = graph.edge_count > _MOST_EDGES_FOR_A_FULL_RUN
        labels = leiden(ties_to_follow(graph), self._resolution, self._seed, is_quick=is_large)
        return modularity_of_ties(graph, labels)


def _part_to_test(graph: IndexedGraph, rng: np.random.Generator) -> IndexedGraph:
    """Among nodes that are drawn at random, the edges of a random graph are random too."""
    edges = max(graph.edge_count, 1)
    share = max((_EDGES_OF_A_PART / edges) ** 0.5, _FEWEST_EDGES_PER_NODE * len(graph) / edges)
    if share > _LARGEST_SHARE:
        return graph
    return graph.subgraph(np.sort(rng.permutation(len(graph))[: round(share * len(graph))]))
