"""Which edges a view draws, the lines that stand for them, and the springs that they make."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import splitext

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import minimum_spanning_tree

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.ties import menu_nodes
from linkgraph.algorithms.weights import strengths_of
from linkgraph.graph import Floats, Ints, Mask
from linkgraph.pictures.scene import MOST_WITH_TRUE_LINES, Lines
from linkgraph.text import counted

_WEAKEST_SPRING = 0.1

_MOST_TRUE_EDGES = 20_000
_MOST_IN_FULL = 200_000
_MOST_STRONGEST = 60_000
_MOST_WEIGHTED = 2500
_MOST_WEIGHTED_OF_EACH = 5
_MOST_CROSSING = 1000
_MOST_OF_A_FULL_TABLE = 150
_HEAVIEST_OF_EACH = 3
_MOST_DISTANCES = 21
_CLUTTERED_BY_A_MENU = 60

_WITHIN_A_GROUP = 4


class GraphEdges:
    """The edges of a graph, each undirected one once. A mask over them is a choice."""

    def __init__(self, analysed: AnalysedGraph) -> None:
        self.analysed = analysed
        self.graph = analysed.graph
        self.sources, self.targets, self.weights = analysed.graph.edge_arrays()

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def all(self) -> Mask:
        return np.ones(len(self), bool)

    @property
    def strengths(self) -> Floats:
        return strengths_of(self.weights) if self.graph.has_distances else self.weights

    @property
    def strongest_word(self) -> str:
        """What a caption calls a node's best edges."""
        if self.graph.has_distances:
            return "shortest"
        return "heaviest" if self.graph.weighted else "closest"

    def among(self, positions: Ints) -> Mask:
        return np.isin(self.sources, positions) & np.isin(self.targets, positions)

    @property
    def on_route(self) -> Mask:
        steps = np.array(self.analysed.route, np.int64)
        if not self.graph.directed:
            return self.joining(steps[:-1], steps[1:])
        return np.isin(self._keys, self._key(steps[:-1], steps[1:]))

    def joining(self, ends: Ints, other_ends: Ints) -> Mask:
        """The edges between each pair of nodes, in either direction."""
        keys = np.r_[self._key(ends, other_ends), self._key(other_ends, ends)]
        places: Ints = np.searchsorted(self._keys, np.asarray(keys, np.int64))
        with_an_end = np.r_[self._keys, -1]  # A key past the last has its place there.
        is_edge = with_an_end[places] == keys
        chosen = np.zeros(len(self), bool)
        chosen[places[is_edge]] = True
        return chosen

    def navigation(self) -> Mask:
        """The edges that say nothing of their node: by the source, or else by their target."""
        content = self.graph.content
        if content is None:
            return menu_nodes(self.graph)[self.targets]
        sources, targets, _ = content.edge_arrays()
        return ~np.isin(self._keys, self._key(sources, targets))

    def heaviest(self, allowed: Mask, most: int) -> Mask:
        """Of the allowed edges, the `most` at each node whose strengths are the largest in size."""
        ends = self.sources[allowed], self.targets[allowed]
        sizes = np.unique(np.abs(self.strengths[allowed]), return_inverse=True)[1] + 1.0
        sizes += 0.5 * self.chances(len(sizes))
        one_way = csr_array((sizes, ends), self.graph.adjacency.shape)
        best = largest_in_each_row(one_way.maximum(one_way.T).tocsr(), most)
        return self.joining(*best.nonzero()) & allowed

    def chances(self, count: int) -> Floats:
        """Numbers from 0 to 1, which the seed decides."""
        return np.random.default_rng(self.analysed.seed).random(count)

    def joining_up(self, chosen: Mask, cost: Floats, allowed: Mask) -> Mask:
        """The cheapest allowed edges that join what `chosen` would show as islands."""
        ranks = np.unique(cost[allowed], return_inverse=True)[1]
        ends = self.sources[allowed], self.targets[allowed]
        prices = np.where(chosen[allowed], 0.5, 1 + ranks)
        costs = csr_array((prices, ends), self.graph.adjacency.shape)
        forest = minimum_spanning_tree(costs).nonzero()
        is_joined = self.joining(self.sources[chosen], self.targets[chosen])
        return self.joining(*forest) & ~is_joined

    def lines(self, positions: Ints, chosen: Mask, faint: Mask | None = None) -> Lines:
        """An edge and a return that looks the same are one line."""
        graph = self.graph
        sources = self.sources[chosen]
        targets = self.targets[chosen]
        weights = self.weights[chosen]
        on_route = self.on_route[chosen]
        is_faint = np.zeros(len(sources), bool) if faint is None else faint[chosen] & ~on_route

        keys = self._keys[chosen]
        returning = self._key(targets, sources)
        back = np.searchsorted(keys, returning).clip(max=len(keys) - 1)
        is_mutual = (keys[back] == returning) & (sources != targets)
        for looks in (weights, on_route, is_faint):
            is_mutual &= looks[back] == looks
        once = ~is_mutual | (sources < targets)

        places = np.zeros(len(graph), np.intp)
        places[positions] = np.arange(len(positions))
        weight_name = "distance" if graph.has_distances else "weight"
        return Lines(
            sources=places[sources[once]],
            targets=places[targets[once]],
            weights=weights[once],
            is_mutual=is_mutual[once],
            is_on_route=on_route[once],
            is_faint=is_faint[once],
            has_arrows=graph.directed,
            weight_name=weight_name if graph.weighted else None,
            are_distances=graph.has_distances,
            route_name=self.analysed.route_name,
        )

    @cached_property
    def _keys(self) -> Ints:
        """In rising order, as the edges are in row order."""
        return self._key(self.sources, self.targets)

    def _key(self, sources: Ints, targets: Ints) -> Ints:
        return sources.astype(np.int64) * len(self.graph) + targets


def springs_of(lines: Lines, count: int) -> csr_array:
    """What is drawn pulls, the more the heavier. A negative line only keeps its ends in sight."""
    shares = lines.strengths / (np.abs(lines.strengths).max(initial=0) or 1)
    strengths = np.where(shares > 0, np.maximum(shares, _WEAKEST_SPRING), _WEAKEST_SPRING**2)
    strengths[lines.is_faint] *= 0.5
    strengths[lines.is_on_route] *= 4
    apart = lines.sources != lines.targets
    ends = lines.sources[apart], lines.targets[apart]
    one_way = csr_array((strengths[apart], ends), (count, count))
    return one_way + one_way.T


@dataclass(frozen=True)
class EdgeChoice:
    """The edges that are drawn, with the sentence that says which they are."""

    drawn: Mask
    sentence: str = ""
    faint: Mask | None = None
    is_sample: bool = False
    """Whether the edges only hint at the ties, so that the lines go without arrows."""


def choose_edges(edges: GraphEdges, *, with_every_edge: bool) -> EdgeChoice | None:
    """For a view of every node. None if there are too many to draw them as they are."""
    graph = edges.graph
    is_small = len(graph) <= MOST_WITH_TRUE_LINES
    has_menu = graph.has_menu and is_small and len(edges) > _CLUTTERED_BY_A_MENU
    if with_every_edge and len(edges) <= _MOST_IN_FULL:
        return EdgeChoice(edges.all, faint=edges.navigation() if has_menu else None)
    if len(edges) > _MOST_TRUE_EDGES or (graph.has_menu and not is_small):
        return None
    if has_menu:
        return _without_navigation(edges)
    if _is_a_full_table(edges):
        return _heaviest_of_a_table(edges)
    return EdgeChoice(edges.all)


def _is_a_full_table(edges: GraphEdges) -> bool:
    """Whether most pairs have a weight, as in a table of correlations. Its lines are a blot."""
    graph = edges.graph
    most = _MOST_DISTANCES if graph.has_distances else _MOST_OF_A_FULL_TABLE
    if len(edges) <= most:
        return False
    weights_vary = edges.weights.min() < edges.weights.max()
    joins_most_pairs = graph.adjacency.nnz > len(graph) ** 2 / 2
    return bool(weights_vary and joins_most_pairs)


def _heaviest_of_a_table(edges: GraphEdges) -> EdgeChoice:
    node, edge = edges.graph.nouns
    drawn = edges.heaviest(edges.sources != edges.targets, _HEAVIEST_OF_EACH)
    drawn |= edges.on_route
    which = f"the {_HEAVIEST_OF_EACH} {edges.strongest_word} of each {node}"
    return EdgeChoice(drawn, f"Lines are {counted(drawn.sum(), edge)}: {which}.")


def strongest(edges: GraphEdges, springs: csr_array) -> EdgeChoice:
    graph = edges.graph
    node, edge = graph.nouns
    each = 2 if 2 * len(graph) <= _MOST_STRONGEST else 1
    if graph.weighted:
        affordable = _MOST_WEIGHTED // len(graph)
        each = max(each, min(affordable, _MOST_WEIGHTED_OF_EACH))
        drawn = edges.heaviest(edges.all, each)
    else:
        drawn = edges.joining(*largest_in_each_row(springs, each).nonzero())
    best = edges.strongest_word
    which = f"the {each} {best} of each {node}" if each > 1 else f"the {best} of each {node}"
    if drawn.sum() > 2 * _MOST_STRONGEST:
        share = _MOST_STRONGEST / drawn.sum()
        drawn &= edges.chances(len(edges)) < share
        which = f"a sample of {which}"
    crossing = _sample_between_clusters(edges)
    if (crossing & ~drawn).any():
        which += f", and a sample of those between {edges.analysed.partition.nouns[1]}"
    drawn |= crossing | edges.on_route
    return EdgeChoice(drawn, f"Lines are {counted(drawn.sum(), edge)}: {which}.", is_sample=True)


def _sample_between_clusters(edges: GraphEdges) -> Mask:
    """These show which clusters belong together. An edge to a menu would not."""
    graph = edges.graph
    if graph.weighted:
        return np.zeros(len(edges), bool)
    labels = edges.analysed.partition.labels
    crosses = labels[edges.sources] != labels[edges.targets]
    if graph.has_menu:
        crosses &= ~menu_nodes(graph)[edges.targets]
    share = min(len(graph) / 2, _MOST_CROSSING) / max(crosses.sum(), 1)
    sample: Mask = crosses & (edges.chances(len(edges)) < share)
    return sample


def _without_navigation(edges: GraphEdges) -> EdgeChoice:
    """Enough of the navigation stays that no joined node looks like an island."""
    content = ~edges.navigation() | edges.on_route
    faint = edges.joining_up(content, _distance_in_the_folders(edges), edges.all)
    left_out = int((~content & ~faint).sum())
    noun = f"navigation {edges.graph.nouns[1]}"
    sentence = f"Not drawn: {counted(left_out, noun)}." if left_out else ""
    return EdgeChoice(content | faint, sentence, faint)


def _distance_in_the_folders(edges: GraphEdges) -> Floats:
    """The steps up and down between an edge's ends."""
    places = [_place(name, edges.graph.domain.index_name) for name in edges.graph.names]
    ends = zip(edges.sources.tolist(), edges.targets.tolist(), strict=True)
    steps = np.array([len(places[source] ^ places[target]) for source, target in ends], float)
    labels = edges.analysed.usual.labels
    leaves_its_cluster = labels[edges.sources] != labels[edges.targets]
    steps[leaves_its_cluster] += 0.4
    distances: Floats = steps + 0.1 * edges.chances(len(edges))
    return distances


def _place(name: str, index: str) -> frozenset[str]:
    """A node and the folders above it. One whose name ends in `index` stands for its folder.

    >>> sorted(_place("a/b.txt", "index.txt")), sorted(_place("a/index.txt", "index.txt"))
    (['a', 'a/b'], ['a'])
    """
    stem, suffix = splitext(index)
    parts = f"/{name}".removesuffix(suffix).removesuffix(f"/{stem}").strip("/").split("/")
    return frozenset("/".join(parts[: end + 1]) for end in range(len(parts)) if parts[end])


def affinity(tied: csr_array, levels: Sequence[Ints], seed: int) -> csr_array:
    """A tie means more the fewer others its far end has, and more within a group of each level.

    Chance settles equal ones. If the order of the nodes did, the first would become a hub.
    """
    values = tied.data / np.sqrt(tied.sum(axis=1))[tied.indices]
    for groups in levels:
        rows = np.repeat(groups, np.diff(tied.indptr))
        values[rows == groups[tied.indices]] *= _WITHIN_A_GROUP
    values *= np.random.default_rng(seed).uniform(1, 1.001, len(values))
    return csr_array((values, tied.indices, tied.indptr), tied.shape)


def largest_in_each_row(array: csr_array, most: int) -> csr_array:
    """The entries must be positive."""
    lengths = np.diff(array.indptr)
    rows = np.repeat(np.arange(array.shape[0], dtype=np.int32), lengths)
    row_maxima = np.repeat(array.max(axis=1).toarray(), lengths)
    # One key sorts three times as fast as two.
    order = np.argsort(rows - 0.5 * array.data / row_maxima)
    kept = order[np.arange(len(order)) - array.indptr[rows] < most]
    return csr_array((array.data[kept], (rows[kept], array.indices[kept])), array.shape)
