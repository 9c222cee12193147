"""The views whose boxes are nodes: all of them, the leading ones, or those around one."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import minimum_spanning_tree

from linkgraph.algorithms.navigation import menu_nodes, ties
from linkgraph.algorithms.rank import best_first
from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.pictures.scene import Scene
from linkgraph.pictures.subject import Subject
from linkgraph.text import counted, shorten

Edges = dict[tuple[int, int], float]

_LEGIBLE_EDGES = 200
_CLUTTERED_BY_A_MENU = 60
_STRONGEST_EDGES = 2


def full(subject: Subject, *, thinned: bool = False) -> Scene:
    """Every node. A `thinned` picture leaves out edges that would hide the rest."""
    graph, (node, edge) = subject.graph, subject.graph.nouns
    everything = np.arange(len(graph))
    edges = _edges_among(graph, everything)
    caption = [f"{graph.totals}.", f"Larger {node}s have a higher {subject.measure}."]
    menu = menu_nodes(graph) & (graph.directed and len(edges) > _CLUTTERED_BY_A_MENU)
    faint = {pair for pair in edges if menu[pair[1]]} - subject.route_edges
    # A node whose every edge runs to the menu keeps one, or it would look isolated.
    joined = {end for pair in edges.keys() - faint for end in pair}
    lifelines = {pair[0]: pair for pair in sorted(faint, reverse=True) if pair[0] not in joined}
    faint -= set(lifelines.values())
    if faint:
        fate = "left out" if thinned else "faint"
        caption.append(f"{counted(len(faint), edge)} to the site-wide menu are {fate}.")
    if thinned:
        edges = {pair: weight for pair, weight in edges.items() if pair not in faint}
        if len({frozenset(pair) for pair in edges}) > _LEGIBLE_EDGES:
            edges = _strongest(subject, everything)
            caption[2:] = [f"Only the strongest {edge}s of each are drawn ({len(edges):,})."]
    title = "link graph" if graph.is_site else "graph"
    if subject.color == "cluster":
        title = counted(len(subject.partition), *subject.partition.nouns)
    return subject.scene(
        subject.title(title), caption, everything, edges, frozenset(faint & edges.keys())
    )


def top(subject: Subject, limit: int) -> Scene:
    graph, (node, edge) = subject.graph, subject.graph.nouns
    chosen = list(dict.fromkeys([*subject.route, *best_first(subject.scores)[:limit].tolist()]))
    positions = np.sort(chosen[:limit])
    edges = _strongest(subject, positions)
    caption = [
        f"{len(positions):,} of {counted(len(graph), node)}, sized by {subject.measure}, "
        f"each with its strongest {edge}s to the others.",
        _left_out(graph, len(positions), len(edges)),
    ]
    return subject.scene(subject.title(f"leading {node}s"), caption, positions, edges)


def around(subject: Subject, centre: int, limit: int) -> Scene:
    """One node, with the nodes that link to it on its left and those it links to on its right."""
    graph, edge = subject.graph, subject.graph.nouns[1]
    targets = np.setdiff1d(graph.successors(centre), [centre])
    sources = np.setdiff1d(graph.adjacency[:, [centre]].tocoo().row, [centre])
    kinds = [np.setdiff1d(sources, targets), np.intersect1d(sources, targets)]
    kinds.append(np.setdiff1d(targets, sources))
    # Taking the best of each kind in turn keeps a large kind from crowding out the others.
    turns = sorted(
        (turn, -subject.scores[position], position)
        for kind in kinds
        for turn, position in enumerate(kind[best_first(subject.scores[kind])][:limit].tolist())
    )
    shown = [position for _, _, position in turns[: max(limit - 1, 0)]]
    positions = np.array([centre, *shown])
    edges = _edges_among(graph, positions)
    spokes = {pair: weight for pair, weight in edges.items() if centre in pair}
    if graph.directed:
        caption = [f"{counted(len(sources), edge)} in and {len(targets):,} out."]
    else:
        caption = [f"{counted(len(targets), 'neighbour')}."]
    if len(shown) < (neighbours := sum(map(len, kinds))):
        caption.append(f"The {len(shown)} leading ones of {neighbours:,} neighbours are shown.")
    if len(spokes) < len(edges):
        caption.append(f"The {edge}s among the neighbours are left out.")
    name = shorten(graph.names[centre], 60)
    scene = subject.scene(f"Around {name}", caption, positions, spokes)
    scene.boxes[:] = [replace(box, size=0) for box in scene.boxes]
    scene.boxes[0] = replace(scene.boxes[0], size=0.7, on_route=True)

    # Arrows that run both ways go on whichever side has fewer.
    left = sum(arrow.target == 0 and not arrow.both_ways for arrow in scene.arrows)
    for number, arrow in enumerate(scene.arrows):
        if arrow.both_ways or not graph.directed:
            other, on_left = arrow.source + arrow.target, left < len(scene.arrows) // 2
            ends = (other, 0) if on_left else (0, other)
            scene.arrows[number] = replace(arrow, source=ends[0], target=ends[1])
            left += on_left
    scene.ranked = True
    return scene


def _edges_among(graph: IndexedGraph, positions: Ints) -> Edges:
    sources, targets, weights = graph.edge_arrays()
    inside = np.isin(sources, positions) & np.isin(targets, positions)
    pairs = zip(sources[inside].tolist(), targets[inside].tolist(), strict=True)
    return dict(zip(pairs, weights[inside].tolist(), strict=True))


def _strongest(subject: Subject, positions: Ints) -> Edges:
    """The route, and for each node the edges that tie it most closely to the others."""
    graph, labels = subject.graph, subject.communities.labels
    edges = _edges_among(graph, positions)
    tied = ties(graph)
    totals = tied.sum(axis=1)
    among = tied[positions][:, positions].tocoo()
    sources, targets = positions[among.row], positions[among.col]
    # A tie means more the fewer others its far end has, and more within a community.
    closeness = (
        among.data / np.sqrt(totals[targets]) * (1 + 2 * (labels[sources] == labels[targets]))
    )
    # A spanning forest keeps together what the best ties alone would show as islands.
    farness = csr_array((1 / (closeness + 1e-12), (among.row, among.col)), among.shape)
    forest = positions[np.array(minimum_spanning_tree(farness).nonzero())]
    order = np.lexsort((-closeness.round(12), sources))
    sources, targets = sources[order], targets[order]
    best = np.arange(len(order)) - np.searchsorted(sources, sources) < _STRONGEST_EDGES
    pairs = set(zip(sources[best].tolist(), targets[best].tolist(), strict=True))
    pairs.update(zip(*forest.tolist(), strict=True))
    pairs |= {pair[::-1] for pair in pairs} | subject.route_edges
    return {pair: weight for pair, weight in edges.items() if pair in pairs}


def _left_out(graph: IndexedGraph, nodes: int, edges: int) -> str:
    node, edge = graph.nouns
    missing = [(len(graph) - nodes, node), (graph.edge_count - edges, edge)]
    parts = [counted(count, noun) for count, noun in missing if count]
    return f"Left out: {' and '.join(parts)}." if parts else ""
