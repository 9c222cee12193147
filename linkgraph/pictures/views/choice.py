"""The edges of a view that shows every node, with the sentence that says which they are."""

from dataclasses import dataclass
from posixpath import splitext

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.ties import menu_nodes
from linkgraph.indexed import Floats, Mask
from linkgraph.pictures.scene import MOST_WITH_TRUE_LINES
from linkgraph.pictures.views.affinity import largest_in_each_row
from linkgraph.pictures.views.edges import GraphEdges
from linkgraph.text import counted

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


@dataclass(frozen=True)
class EdgeChoice:
    drawn: Mask
    sentence: str = ""
    faint: Mask | None = None
    is_sample: bool = False
    """Whether the edges only hint at the ties, so that the lines go without arrows."""


def choose_edges(edges: GraphEdges, *, with_every_edge: bool) -> EdgeChoice | None:
    """None if there are too many to draw them as they are."""
    graph = edges.graph
    is_small = len(graph) <= MOST_WITH_TRUE_LINES
    has_menu = graph.domain.has_menu and is_small and len(edges) > _CLUTTERED_BY_A_MENU
    if with_every_edge and len(edges) <= _MOST_IN_FULL:
        return EdgeChoice(edges.all, faint=edges.navigation() if has_menu else None)
    if len(edges) > _MOST_TRUE_EDGES or (graph.domain.has_menu and not is_small):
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
    if graph.domain.has_menu:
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
    labels = edges.analysed.communities.labels
    leaves_its_community = labels[edges.sources] != labels[edges.targets]
    steps[leaves_its_community] += 0.4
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
