"""The edges of a view that shows every node, with the sentence that says which they are."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.ties import menu_nodes
from linkgraph.indexed import Floats, Mask
from linkgraph.pictures.analysed_graph import AnalysedGraph
from linkgraph.pictures.scene import MOST_WITH_TRUE_LINES
from linkgraph.pictures.views.affinity import largest_in_each_row
from linkgraph.pictures.views.edges import GraphEdges, heaviest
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


def choose_edges(
    analysed: AnalysedGraph, edges: GraphEdges, *, with_every_edge: bool
) -> EdgeChoice | None:
    """None if there are too many to draw them as they are."""
    graph = analysed.graph
    is_small = len(graph) <= MOST_WITH_TRUE_LINES
    has_menu = graph.domain.has_menu and is_small and len(edges) > _CLUTTERED_BY_A_MENU
    if with_every_edge and len(edges) <= _MOST_IN_FULL:
        return EdgeChoice(edges.all, faint=edges.navigation() if has_menu else None)
    if len(edges) > _MOST_TRUE_EDGES or (graph.domain.has_menu and not is_small):
        return None
    if has_menu:
        return _without_navigation(analysed, edges)
    if _is_a_full_table(edges):
        return _heaviest_of_a_table(analysed, edges)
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


def _heaviest_of_a_table(analysed: AnalysedGraph, edges: GraphEdges) -> EdgeChoice:
    node, edge = analysed.graph.nouns
    drawn = heaviest(edges, edges.sources != edges.targets, _HEAVIEST_OF_EACH, analysed.seed)
    drawn |= edges.on(analysed.route)
    which = f"the {_HEAVIEST_OF_EACH} {edges.strongest_word} of each {node}"
    return EdgeChoice(drawn, f"Lines are {counted(drawn.sum(), edge)}: {which}.")


def strongest(analysed: AnalysedGraph, edges: GraphEdges, springs: csr_array) -> EdgeChoice:
    graph = analysed.graph
    node, edge = graph.nouns
    each = 2 if 2 * len(graph) <= _MOST_STRONGEST else 1
    if graph.weighted:
        affordable = _MOST_WEIGHTED // len(graph)
        each = max(each, min(affordable, _MOST_WEIGHTED_OF_EACH))
        drawn = heaviest(edges, edges.all, each, analysed.seed)
    else:
        drawn = edges.joining(*largest_in_each_row(springs, each).nonzero())
    best = edges.strongest_word
    which = f"the {each} {best} of each {node}" if each > 1 else f"the {best} of each {node}"
    if drawn.sum() > 2 * _MOST_STRONGEST:
        share = _MOST_STRONGEST / drawn.sum()
        drawn &= np.random.default_rng(analysed.seed).random(len(edges)) < share
        which = f"a sample of {which}"
    crossing = _sample_between_clusters(analysed, edges)
    if (crossing & ~drawn).any():
        which += f", and a sample of those between {analysed.partition.nouns[1]}"
    drawn |= crossing | edges.on(analysed.route)
    return EdgeChoice(drawn, f"Lines are {counted(drawn.sum(), edge)}: {which}.", is_sample=True)


def _sample_between_clusters(analysed: AnalysedGraph, edges: GraphEdges) -> Mask:
    """These show which clusters belong together. A link to a menu would not."""
    graph = analysed.graph
    labels = analysed.partition.labels
    crosses = labels[edges.sources] != labels[edges.targets]
    if graph.weighted:
        return np.zeros(len(edges), bool)
    if graph.domain.has_menu:
        crosses &= ~menu_nodes(graph)[edges.targets]
    share = min(len(graph) / 2, _MOST_CROSSING) / max(crosses.sum(), 1)
    sample: Mask = crosses & (np.random.default_rng(analysed.seed).random(len(edges)) < share)
    return sample


def _without_navigation(analysed: AnalysedGraph, edges: GraphEdges) -> EdgeChoice:
    """Enough of the navigation stays that no joined page looks like an island."""
    content = ~edges.navigation() | edges.on(analysed.route)
    faint = edges.joining_up(content, _distance_in_the_folders(analysed, edges), edges.all)
    left_out = int((~content & ~faint).sum())
    sentence = f"Not drawn: {counted(left_out, 'navigation link')}." if left_out else ""
    return EdgeChoice(content | faint, sentence, faint)


def _distance_in_the_folders(analysed: AnalysedGraph, edges: GraphEdges) -> Floats:
    """The steps up and down between an edge's ends. A page is half a step below its folder."""
    places = [_place(name) for name in analysed.graph.names]
    ends = zip(edges.sources.tolist(), edges.targets.tolist(), strict=True)
    steps = np.array([len(places[source] ^ places[target]) for source, target in ends], float)
    labels = analysed.communities.labels
    leaves_its_community = labels[edges.sources] != labels[edges.targets]
    steps[leaves_its_community] += 0.4
    distances: Floats = steps + np.random.default_rng(analysed.seed).uniform(0, 0.1, len(edges))
    return distances


def _place(name: str) -> frozenset[str]:
    """A page and the folders above it. An index page stands for its folder.

    >>> sorted(_place("a/b.html")), sorted(_place("a/index.html"))
    (['a', 'a/b'], ['a'])
    """
    parts = f"/{name}".removesuffix(".html").removesuffix("/index").strip("/").split("/")
    return frozenset("/".join(parts[: end + 1]) for end in range(len(parts)) if parts[end])
