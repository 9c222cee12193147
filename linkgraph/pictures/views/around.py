"""The view of one node between its neighbours."""

from dataclasses import replace

import numpy as np

from linkgraph.algorithms.rank import best_first
from linkgraph.indexed import Ints
from linkgraph.pictures.scene import Columns, Scene
from linkgraph.pictures.views.edges import GraphEdges
from linkgraph.pictures.views.look import Look
from linkgraph.text import counted


def around(look: Look, limit: int) -> Scene:
    """Nodes with only an edge to it are on its left, and those with one from it on its right."""
    analysed = look.analysed
    graph = analysed.graph
    edges = GraphEdges(analysed)
    centre = graph.position(look.style.around)
    edge = graph.nouns[1]
    targets = np.setdiff1d(graph.successors(centre), [centre])
    sources = np.setdiff1d(graph.adjacency[:, [centre]].tocoo().row, [centre])
    kinds = [
        np.setdiff1d(sources, targets),
        np.intersect1d(sources, targets),
        np.setdiff1d(targets, sources),
    ]
    inward, mutual, outward = _leading(look, kinds, limit - 1)
    # Those with an edge each way go on whichever side has fewer.
    half = (len(inward) + len(mutual) + len(outward)) // 2
    on_left = max(half - len(inward), 0)
    left = [*inward, *mutual[:on_left]]
    right = [*mutual[on_left:], *outward]
    positions = np.array([centre, *left, *right], np.intp)

    among = edges.among(positions)
    spokes = among & ((edges.sources == centre) | (edges.targets == centre))
    neighbours = sum(map(len, kinds))
    if graph.directed:
        caption = [f"{counted(len(sources), edge)} in and {len(targets):,} out."]
    else:
        caption = [f"{counted(neighbours, 'neighbour')}."]
    if len(positions) - 1 < neighbours:
        caption.append(
            f"The leading {len(positions) - 1:,} of {neighbours:,} neighbours are shown."
        )
    others = int((among & ~spokes).sum())
    if others:
        caption.append(f"Not drawn: {counted(others, edge)} among the neighbours.")

    marks = look.marks(positions)
    marks = replace(marks, is_ringed=marks.is_ringed | (positions == centre))
    rows = [np.arange(len(side)) - (len(side) - 1) / 2 for side in ([centre], left, right)]
    columns = np.repeat([1, 0, 2], [1, len(left), len(right)])
    arrangement = Columns(columns - columns.min(), np.concatenate(rows))
    title = f"Around {look.labels[centre] or graph.names[centre]}"
    return Scene(title, caption, "boxes", marks, edges.lines(positions, spokes), arrangement)


def _leading(look: Look, kinds: list[Ints], limit: int) -> list[list[int]]:
    """Taking the best of each kind in turn keeps a large kind from crowding out the others."""
    turns = []
    for number, kind in enumerate(kinds):
        best = kind[best_first(look.scores[kind])][:limit]
        for turn, position in enumerate(best.tolist()):
            turns.append((turn, -look.scores[position], position, number))
    turns.sort()
    chosen: list[list[int]] = [[] for _ in kinds]
    for _, _, position, number in turns[:limit]:
        chosen[number].append(position)
    return [sorted(kind, key=lambda position: look.coloring.codes[position]) for kind in chosen]
