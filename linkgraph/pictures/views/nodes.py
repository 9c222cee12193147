"""The views of a few nodes: all of a small graph as boxes, or the leading ones of any."""

from dataclasses import replace

import numpy as np

from linkgraph.algorithms.rank import best_first
from linkgraph.algorithms.ties import ties
from linkgraph.indexed import Ints, Mask
from linkgraph.pictures.naming import heading
from linkgraph.pictures.scene import Scene, Springs
from linkgraph.pictures.views.affinity import affinity, largest_in_each_row
from linkgraph.pictures.views.choice import EdgeChoice, choose_edges
from linkgraph.pictures.views.edges import GraphEdges, springs_of
from linkgraph.pictures.views.look import Look
from linkgraph.text import counted

_EDGES_OF_A_LEADER = 2


def boxes(look: Look, *, with_every_edge: bool) -> Scene:
    analysed = look.analysed
    graph = analysed.graph
    edges = GraphEdges(analysed)
    everything = np.arange(len(graph))
    choice = choose_edges(edges, with_every_edge=with_every_edge) or EdgeChoice(edges.all)
    lines = edges.lines(everything, choice.drawn, choice.faint)
    marks = replace(look.marks(everything), sizes=None)
    springs = Springs(springs_of(lines, len(graph)), analysed.communities.labels)
    return Scene(look.title, [f"{graph.totals}.", choice.sentence], "boxes", marks, lines, springs)


def top(look: Look, limit: int) -> Scene:
    analysed = look.analysed
    graph = analysed.graph
    node, edge = graph.nouns
    leaders = graph.name_order[best_first(look.scores[graph.name_order])][:limit]
    wanted = list(dict.fromkeys([*analysed.route, *leaders.tolist()]))
    positions = np.sort(wanted[:limit])
    edges = GraphEdges(analysed)
    among = edges.among(positions)
    best = among & (_best_edges(edges, positions, among) | edges.on_route)
    joining = edges.joining_up(best, -np.abs(edges.strengths), among)
    drawn = best | joining
    lines = edges.lines(positions, drawn)

    which = f"the leading ones by {look.ranking.title}"
    if analysed.route:
        which = f"the {analysed.route_name} first, then {which}"
    caption = [f"{len(positions):,} of {counted(len(graph), node)}: {which}."]
    if drawn.sum() < among.sum():
        rule = f"the {_EDGES_OF_A_LEADER} {edges.strongest_word} of each"
        if joining.any():
            rule += ", and those that join the rest"
        caption.append(f"Lines are {drawn.sum():,} of their {among.sum():,} {edge}s: {rule}.")
    title = heading(graph, f"leading {node}s")
    springs = Springs(springs_of(lines, len(positions)), analysed.communities.labels[positions])
    return Scene(title, caption, "dots", look.marks(positions), lines, springs)


def _best_edges(edges: GraphEdges, positions: Ints, among: Mask) -> Mask:
    analysed = edges.analysed
    if analysed.graph.weighted:
        return edges.heaviest(among, _EDGES_OF_A_LEADER)
    close = affinity(ties(analysed.graph), [analysed.communities.labels], analysed.seed)
    best = largest_in_each_row(close[positions][:, positions], _EDGES_OF_A_LEADER)
    ends, other_ends = best.nonzero()
    return edges.joining(positions[ends], positions[other_ends])
