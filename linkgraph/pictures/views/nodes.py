"""The views of a few nodes: all of a small graph as boxes, or the leading ones of any."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.rank import best_first
from linkgraph.algorithms.ties import ties
from linkgraph.indexed import IndexedGraph, Ints, Mask
from linkgraph.pictures.naming import heading
from linkgraph.pictures.scene import Lines, Scene, Springs
from linkgraph.pictures.views.affinity import affinity, largest_in_each_row
from linkgraph.pictures.views.choice import EdgeChoice, choose_edges
from linkgraph.pictures.views.edges import GraphEdges, heaviest
from linkgraph.pictures.views.look import Look
from linkgraph.text import counted

_EDGES_OF_A_LEADER = 2
_WEAKEST_SPRING = 0.1


def boxes(look: Look, *, with_every_edge: bool) -> Scene:
    analysed = look.analysed
    graph = look.analysed.graph
    edges = GraphEdges.of(graph)
    everything = np.arange(len(graph))
    choice = choose_edges(analysed, edges, with_every_edge=with_every_edge) or EdgeChoice(edges.all)
    lines = edges.lines(analysed, everything, choice.drawn, choice.faint)
    return Scene(
        title_of_all(look),
        [f"{graph.totals}.", choice.sentence],
        "boxes",
        replace(look.marks(everything), sizes=None),
        lines,
        Springs(springs_of(lines, len(graph)), analysed.communities.labels),
        nouns_of(graph),
        analysed.route_name,
    )


def top(look: Look, limit: int) -> Scene:
    analysed = look.analysed
    graph = look.analysed.graph
    node, edge = graph.nouns
    leaders = graph.name_order[best_first(look.scores[graph.name_order])][:limit]
    wanted = list(dict.fromkeys([*analysed.route, *leaders.tolist()]))
    positions = np.sort(wanted[:limit])
    edges = GraphEdges.of(graph)
    among = edges.among(positions)
    best = among & (_best_edges(look, edges, positions, among) | edges.on(analysed.route))
    joining = edges.joining_up(best, -np.abs(edges.strengths), among)
    drawn = best | joining
    lines = edges.lines(analysed, positions, drawn)

    which = f"the leading ones by {look.ranking.title}"
    if analysed.route:
        which = f"the {analysed.route_name} first, then {which}"
    caption = [f"{len(positions):,} of {counted(len(graph), node)}: {which}."]
    if drawn.sum() < among.sum():
        rule = f"the {_EDGES_OF_A_LEADER} {edges.strongest_word} of each"
        if joining.any():
            rule += ", and those that join the rest"
        caption.append(f"Lines are {drawn.sum():,} of their {among.sum():,} {edge}s: {rule}.")
    return Scene(
        heading(graph, f"leading {node}s"),
        caption,
        "dots",
        look.marks(positions),
        lines,
        Springs(springs_of(lines, len(positions)), analysed.communities.labels[positions]),
        nouns_of(graph),
        analysed.route_name,
    )


def title_of_all(look: Look) -> str:
    graph, partition = look.analysed.graph, look.analysed.partition
    if look.color == "cluster":
        return heading(graph, partition.tally)
    text = graph.domain.graph_noun
    return heading(graph, f"{text} by {look.coloring.title}" if look.coloring.title else text)


def nouns_of(graph: IndexedGraph) -> tuple[str, str]:
    return graph.nouns[0], f"{graph.nouns[0]}s"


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


def _best_edges(look: Look, edges: GraphEdges, positions: Ints, among: Mask) -> Mask:
    analysed = look.analysed
    if analysed.graph.weighted:
        return heaviest(edges, among, _EDGES_OF_A_LEADER, analysed.seed)
    close = affinity(ties(analysed.graph), [analysed.communities.labels], analysed.seed)
    best = largest_in_each_row(close[positions][:, positions], _EDGES_OF_A_LEADER)
    ends, other_ends = best.nonzero()
    return edges.joining(positions[ends], positions[other_ends])
