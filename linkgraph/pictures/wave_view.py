"""The view of a wave: the tree of shortest routes, a column for each depth."""

from dataclasses import replace

import numpy as np

from linkgraph.algorithms.wave import UNREACHED, Spread
from linkgraph.indexed import Ints
from linkgraph.pictures.scene import GREY, Arrow, Box, Scene
from linkgraph.pictures.subject import Subject
from linkgraph.text import counted, shorten

# More columns or rows than these would need text too small to read.
_MOST_COLUMNS = 8
_MOST_COLUMNS_OF_CIRCLES = 18
_MOST_UNREACHABLE = 5


def wave_tree(subject: Subject, limit: int) -> Scene:
    """A large tree keeps its heaviest branches, and each box counts what was cut off below it."""
    graph, wave, (node, edge) = subject.graph, subject.wave, subject.graph.nouns
    short_names = max(map(len, graph.names)) <= 4
    columns = _MOST_COLUMNS_OF_CIRCLES if short_names else _MOST_COLUMNS
    below = _subtree_sizes(wave)
    weight = np.where(wave.steps < columns, below, 0)
    weight[subject.route] += len(graph) * (wave.steps[subject.route] < 4 * columns)
    # A parent outweighs its children, so the heaviest nodes form a tree.
    heaviest = wave.order[np.argsort(-weight[wave.order], kind="stable")[:limit]]
    reached = wave.order[np.isin(wave.order, heaviest[weight[heaviest] > 0])]
    missed = np.flatnonzero(wave.steps == UNREACHED)
    named_missed = missed if len(missed) <= _MOST_UNREACHABLE else missed[:0]
    positions = np.r_[reached, named_missed]

    places = {position: place for place, position in enumerate(positions.tolist())}
    hidden = below[positions] - 1
    arrows = []
    for child in reached[1:].tolist():
        parent = int(wave.parents[child])
        hidden[places[parent]] -= below[child]
        on_route = not subject.route_edges.isdisjoint([(parent, child), (child, parent)])
        strength = float(np.log(below[child]) / np.log(max(len(graph), 1000)))
        arrows.append(Arrow(places[parent], places[child], strength, on_route=on_route))
    boxes = [
        replace(box, lines=[*box.lines[:-1], f"{box.lines[-1]}  +{more:,}"]) if more > 0 else box
        for box, more in zip(subject.boxes(positions, sized=False), hidden.tolist(), strict=True)
    ]
    if len(missed) > len(named_missed):
        boxes.append(Box([counted(len(missed), f"unreachable {node}")], "unreachable", GREY))

    caption = [f"{graph.totals}.", f"Only the {edge}s of shortest routes are drawn."]
    if left_out := len(wave.order) - len(reached):
        caption.append(
            f"Left out: {counted(left_out, node)}; +N counts those reached through a box."
        )
    measure = "Click depth" if graph.is_site else "Steps"
    start = shorten(graph.names[wave.order[0]], 60)
    return Scene(
        f"{measure} {'to' if subject.reverse else 'from'} {start}",
        caption,
        boxes,
        arrows,
        graph.directed,
        subject.coloring.legend_of(np.arange(len(graph))),
        ranked=True,
        backwards=subject.reverse,
        round=short_names and len(boxes) == len(graph),
    )


def _subtree_sizes(wave: Spread) -> Ints:
    sizes, parents = [1] * len(wave.parents), wave.parents.data
    for position in wave.order[:0:-1].tolist():
        sizes[parents[position]] += sizes[position]
    return np.array(sizes)
