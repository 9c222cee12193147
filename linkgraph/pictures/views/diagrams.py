"""The views of a few nodes: a small graph as boxes, the leading nodes, one node between its
neighbours, and the tree of a wave.
"""

from dataclasses import replace

import numpy as np

from linkgraph.algorithms.rank import best_first
from linkgraph.algorithms.ties import ties
from linkgraph.algorithms.wave import UNREACHED, Spread
from linkgraph.graph import Ints, Mask
from linkgraph.pictures.scene import Columns, Scene, Springs
from linkgraph.pictures.views.appearance import Appearance, heading, text_of
from linkgraph.pictures.views.edges import (
    EdgeChoice,
    GraphEdges,
    affinity,
    choose_edges,
    largest_in_each_row,
    springs_of,
)
from linkgraph.text import counted

_EDGES_OF_A_LEADER = 2

# The tree of a wave.
_MOST_UNREACHABLE = 5
# In ems.
_LETTER = 0.6
_WIDEST_NEEDED = 6
_BETWEEN_COLUMNS = 3


def boxes(look: Appearance, *, with_every_edge: bool) -> Scene:
    graph = look.analysed.graph
    edges = GraphEdges(look)
    everything = np.arange(len(graph))
    choice = choose_edges(edges, with_every_edge=with_every_edge) or EdgeChoice(edges.all)
    lines = edges.lines(everything, choice.drawn, choice.faint)
    marks = replace(look.marks(everything), sizes=None)
    springs = Springs(springs_of(lines, len(graph)), edges.distances(everything))
    return Scene(look.title, [f"{graph.totals}.", choice.sentence], "boxes", marks, lines, springs)


def top(look: Appearance, limit: int) -> Scene:
    analysed = look.analysed
    graph = analysed.graph
    node = graph.nouns[0]
    leaders = graph.name_order[best_first(look.scores[graph.name_order])][:limit]
    wanted = list(dict.fromkeys([*analysed.route, *leaders.tolist()]))
    positions = np.sort(wanted[:limit])
    edges = GraphEdges(look)
    among = edges.among(positions)
    best = among & _best_edges(edges, positions, among)
    choice = edges.joined_choice(best, _EDGES_OF_A_LEADER, among)
    lines = edges.lines(positions, choice.drawn)

    which = f"the leading ones by {look.ranking.title}"
    if analysed.route:
        which = f"the {analysed.route_name} first, then {which}"
    caption = [f"{len(positions):,} of {counted(len(graph), node)}: {which}."]
    caption.append(choice.sentence)
    title = heading(graph, f"leading {node}s")
    springs = Springs(springs_of(lines, len(positions)), edges.distances(positions))
    return Scene(title, caption, "dots", look.marks(positions), lines, springs)


def _best_edges(edges: GraphEdges, positions: Ints, among: Mask) -> Mask:
    analysed = edges.analysed
    if analysed.graph.weighted:
        return edges.heaviest(among, _EDGES_OF_A_LEADER)
    close = affinity(ties(analysed.graph), [analysed.communities.labels], analysed.seed)
    best = largest_in_each_row(close[positions][:, positions], _EDGES_OF_A_LEADER)
    ends, other_ends = best.nonzero()
    return edges.joining(positions[ends], positions[other_ends])


def around(look: Appearance, limit: int) -> Scene:
    """Nodes with only an edge to it are on its left, and those with one from it on its right."""
    analysed = look.analysed
    graph = analysed.graph
    edges = GraphEdges(look)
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


def _leading(look: Appearance, kinds: list[Ints], limit: int) -> list[list[int]]:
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


def wave_tree(look: Appearance, limit: int) -> Scene:
    """A large tree keeps its heaviest branches, and each mark counts what was cut off below it."""
    analysed = look.analysed
    graph = analysed.graph
    wave = look.analysed.wave
    node = graph.nouns[0]
    below = _subtree_sizes(wave)
    reached = _heaviest_branches(look, below, limit)
    missed = np.flatnonzero(wave.steps == UNREACHED)
    has_room = len(missed) <= min(_MOST_UNREACHABLE, limit - len(reached))
    positions = np.r_[reached, missed] if has_room else reached

    children = reached[1:]
    parents = wave.parents[reached[1:]]
    cut_off = below - 1
    np.subtract.at(cut_off, parents, below[children])

    edges = GraphEdges(look)
    drawn = edges.joining(parents, children)
    if graph.directed:
        runs_outward = wave.steps[edges.sources] < wave.steps[edges.targets]
        drawn &= ~runs_outward if analysed.reverse else runs_outward

    caption = [f"{graph.totals}.", f"Lines are the routes with the {analysed.least}."]
    if analysed.weighted:
        caption.append("The number after a name is that sum.")
    left_out = len(wave.order) - len(reached)
    if left_out:
        caption.append(f"Left out: {counted(left_out, node)}; +N counts those beyond a {node}.")
    if len(missed) and not has_room:
        caption.append(f"Not shown: {counted(len(missed), f'unreachable {node}')}.")

    marks = replace(look.marks(positions), notes=_wave_notes(look, positions, cut_off))
    columns = _wave_columns(wave, reached, len(positions) - len(reached))
    return Scene(_wave_title(look), caption, "boxes", marks, edges.lines(positions, drawn), columns)


def _wave_title(look: Appearance) -> str:
    analysed = look.analysed
    measure = "Distances" if analysed.weighted else analysed.graph.domain.depth_title
    start = int(analysed.wave.order[0])
    name = look.labels[start] or analysed.graph.names[start]
    return f"{measure} {'to' if analysed.reverse else 'from'} {name}"


def _wave_notes(look: Appearance, positions: Ints, cut_off: Ints) -> list[str]:
    """Each mark's distance if the wave is by weight, and how many nodes it stands for."""
    notes = [f"+{more:,}" if more else "" for more in cut_off[positions].tolist()]
    if not look.analysed.weighted:
        return notes
    far = look.analysed.numbers("depth")
    return [f"{text_of(far, at)} {note}".strip() for at, note in zip(positions, notes, strict=True)]


def _subtree_sizes(wave: Spread) -> Ints:
    sizes = [1] * len(wave.parents)
    parents = wave.parents.data
    for position in reversed(wave.order[1:].tolist()):
        sizes[parents[position]] += sizes[position]
    return np.array(sizes)


def _heaviest_branches(look: Appearance, below: Ints, limit: int) -> Ints:
    """In the order of the wave. A parent outweighs its children, so these form a tree."""
    wave, route = look.analysed.wave, look.analysed.route
    longest = max(map(len, look.labels))
    column = min(_LETTER * longest + 1, _WIDEST_NEEDED) + _BETWEEN_COLUMNS
    most_columns = max(look.ems_across / column, 2)
    weight = np.where(wave.steps < most_columns, below, 0)
    weight[route] = below[route] + len(below)
    heaviest = wave.order[np.argsort(-weight[wave.order], kind="stable")[:limit]]
    return wave.order[np.isin(wave.order, heaviest[weight[heaviest] > 0])]


def _wave_columns(wave: Spread, reached: Ints, unreachable: int) -> Columns:
    """Each leaf has a row, and a parent lies amid its leaves. The unreachable come below."""
    positions = reached.tolist()
    leaves = dict.fromkeys(positions, 0)
    for position in reversed(positions[1:]):
        leaves[int(wave.parents[position])] += leaves[position] or 1

    next_row = {positions[0]: 0}
    rows = [(leaves[positions[0]] or 1) / 2]
    for position in positions[1:]:
        parent = int(wave.parents[position])
        span = leaves[position] or 1
        next_row[position] = next_row[parent]
        next_row[parent] += span
        rows.append(next_row[position] + span / 2)

    columns = wave.steps[reached]
    last_rows = max(rows) + 1.5 + np.arange(unreachable)
    return Columns(np.r_[columns, np.full(unreachable, columns.max())], np.r_[rows, last_rows])
