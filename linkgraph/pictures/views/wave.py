"""The view of a wave: the tree of the routes with the fewest steps, a column for each depth."""

from dataclasses import replace

import numpy as np

from linkgraph.algorithms.wave import UNREACHED, Spread
from linkgraph.indexed import Ints
from linkgraph.pictures.naming import text_of
from linkgraph.pictures.scene import Columns, Scene
from linkgraph.pictures.views.edges import GraphEdges
from linkgraph.pictures.views.look import Look
from linkgraph.text import counted

_MOST_UNREACHABLE = 5
# In ems.
_LETTER = 0.6
_WIDEST_NEEDED = 6
_BETWEEN_COLUMNS = 3


def wave_tree(look: Look, limit: int) -> Scene:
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

    edges = GraphEdges(analysed)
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


def _wave_title(look: Look) -> str:
    analysed = look.analysed
    measure = "Distances" if analysed.weighted else analysed.graph.domain.depth_title
    start = int(analysed.wave.order[0])
    name = look.labels[start] or analysed.graph.names[start]
    return f"{measure} {'to' if analysed.reverse else 'from'} {name}"


def _wave_notes(look: Look, positions: Ints, cut_off: Ints) -> list[str]:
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


def _heaviest_branches(look: Look, below: Ints, limit: int) -> Ints:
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
