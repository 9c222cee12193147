"""Which edges a view draws, the lines that stand for them, and the springs that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from posixpath import splitext

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import minimum_spanning_tree, shortest_path

from linkgraph.algorithms.ties import menu_nodes
from linkgraph.algorithms.weights import strengths_of
from linkgraph.graph import Floats, Ints, Mask
from linkgraph.pictures.scene import MOST_WITH_TRUE_LINES, Lines
from linkgraph.pictures.views.appearance import Appearance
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

    def __init__(self, look: Appearance) -> None:
        self._look = look
        self.analysed = look.analysed
        self.graph = look.analysed.graph
        self.sources, self.targets, self.weights = self.graph.edge_arrays()

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def all(self) -> Mask:
        return np.ones(len(self), bool)

    @property
    def strengths(self) -> Floats:
        return strengths_of(self.weights) if self.graph.has_distances else self.weights

    def best_of_each(self, most: int) -> str:
        """What a caption calls the edges that `heaviest` picks, or the closest without weights."""
        node = self.graph.nouns[0]
        count = f"{most} " if most > 1 else ""
        if not self.graph.weighted:
            return f"those between each {node} and its {count}closest"
        best = "shortest" if self.graph.has_distances else "heaviest"
        how = [" in or out"] * self.graph.directed + [" of either sign"] * self.graph.has_negatives
        return f"those among the {count}{best}{','.join(how)} at either end"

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
        edges = np.flatnonzero(allowed & (self.sources != self.targets))
        sizes = np.unique(np.abs(self.strengths[edges]), return_inverse=True)[1] + 1.0
        sizes += 0.5 * self.chances(len(sizes))
        ends = np.r_[self.sources[edges], self.targets[edges]], np.r_[edges, edges]
        at_nodes = csr_array((np.r_[sizes, sizes], ends), (len(self.graph), len(self)))
        chosen = np.zeros(len(self), bool)
        chosen[largest_in_each_row(at_nodes, most).indices] = True
        # Without its equal, an edge would pass for one with no return.
        is_returned, back = self._returns(self._keys, chosen)
        chosen[back[is_returned & (self.weights[back] == self.weights[chosen])]] = True
        return chosen

    def _returns(self, keys: Ints, chosen: Mask) -> tuple[Mask, Ints]:
        """Whether `keys` has each chosen edge's way back, and where."""
        returning = self._key(self.targets[chosen], self.sources[chosen])
        back: Ints = np.searchsorted(keys, returning).clip(max=len(keys) - 1)
        return keys[back] == returning, back

    def distances(self, positions: Ints) -> Floats | None:
        """Between each two of these nodes: as the graph gives it, or else by the shortest route."""
        if not self.graph.has_distances or len(positions) > MOST_WITH_TRUE_LINES:
            return None
        adjacency = abs(self.graph.adjacency)
        adjacency = adjacency / max(adjacency.max(), 1)  # No route's length may overflow.
        routes = shortest_path(adjacency, directed=False, indices=positions)[:, positions]
        given = adjacency[positions][:, positions].toarray()
        given = np.where(given > 0, given, given.T)
        found: Floats = np.where(given > 0, (given + given.T) / 2, routes)
        np.fill_diagonal(found, 0)
        return found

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

    def choice(self, drawn: Mask, which: str, among: Mask) -> "EdgeChoice":
        """These edges and the route's. The sentence counts them, if `among` has others."""
        missed = self.on_route & among & ~drawn
        if missed.any():
            which += f", and the {self.analysed.route_name}"
        drawn = drawn | missed
        count, noun = int(drawn.sum()), self.graph.nouns[1]
        if count == among.sum():
            return EdgeChoice(drawn)
        share = (
            counted(count, noun) if among.all() else f"{count:,} of their {among.sum():,} {noun}s"
        )
        return EdgeChoice(drawn, f"Lines are {share}: {which}.")

    def joined_choice(self, best: Mask, most: int, among: Mask) -> "EdgeChoice":
        """The `most` best of each node, with enough others that none seems an island."""
        joining = self.joining_up(best, -np.abs(self.strengths), among)
        rest = ", and those that join the rest" if joining.any() else ""
        return self.choice(best | joining, self.best_of_each(most) + rest, among)

    def lines(self, positions: Ints, chosen: Mask, faint: Mask | None = None) -> Lines:
        """An edge and a return that looks the same are one line."""
        graph = self.graph
        sources = self.sources[chosen]
        targets = self.targets[chosen]
        weights = self.weights[chosen]
        on_route = self.on_route[chosen]
        is_faint = np.zeros(len(sources), bool)
        if faint is not None and self._look.edge_attribute is None:  # Or they would match no key.
            is_faint = faint[chosen] & ~on_route

        coloring = self._look.coloring_of_edges(
            sources[~on_route], targets[~on_route], weights[~on_route]
        )
        codes = np.zeros(len(sources), np.intp)
        if coloring is not None:
            codes[~on_route] = coloring.codes
            codes[on_route] = coloring.codes[0]  # Its red hides it, so it must add no key.

        is_mutual, back = self._returns(self._keys[chosen], chosen)
        is_mutual &= sources != targets
        for looks in (weights, on_route, is_faint, codes):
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
            coloring=None if coloring is None else replace(coloring, codes=codes[once]),
            is_grey=self._look.palette.is_grey,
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
    drawn = edges.heaviest(edges.all, _HEAVIEST_OF_EACH)
    return edges.joined_choice(drawn, _HEAVIEST_OF_EACH, edges.all)


def strongest(edges: GraphEdges, springs: csr_array) -> EdgeChoice:
    graph = edges.graph
    each = 2 if 2 * len(graph) <= _MOST_STRONGEST else 1
    if graph.weighted:
        affordable = _MOST_WEIGHTED // len(graph)
        each = max(each, min(affordable, _MOST_WEIGHTED_OF_EACH))
        drawn = edges.heaviest(edges.all, each)
    else:
        drawn = edges.joining(*largest_in_each_row(springs, each).nonzero())
    which = edges.best_of_each(each)
    if drawn.sum() > 2 * _MOST_STRONGEST:
        share = _MOST_STRONGEST / drawn.sum()
        drawn &= edges.chances(len(edges)) < share
        which = f"a sample of {which}"
    crossing = _sample_between_clusters(edges)
    if (crossing & ~drawn).any():
        which += f", and a sample of those between {edges.analysed.partition.nouns[1]}"
    return replace(edges.choice(drawn | crossing, which, edges.all), is_sample=True)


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
    labels = edges.analysed.partition.labels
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
