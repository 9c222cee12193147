"""Cut a graph wherever two edges alone hold it together.

A cycle must take both, so each side is a problem of its own, with the other side as one required
edge. Hard parts then add up their costs, where in one search they would multiply.
"""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from random import Random

from linkgraph.algorithms.hamilton.fragments import Completion, Edge, Fragments, ordered
from linkgraph.algorithms.search import Impossible

_LABEL_BITS = 128
"""Two edges of a million share a label by chance once in 10^26 times."""


@dataclass(frozen=True)
class Piece:
    fragments: Fragments
    nodes: list[int]
    """Which node of the whole graph each of its own is. Those past the end stand for the rest."""

    def in_the_whole(self, completion: Completion) -> list[Edge]:
        edges = [*self.fragments.taken, *completion]
        return [(self.nodes[u], self.nodes[v]) for u, v in edges if max(u, v) < len(self.nodes)]


@dataclass(frozen=True)
class Division:
    pieces: list[Piece]
    between: list[Edge]


def divide(fragments: Fragments) -> Generator[int, None, Division | None]:
    """None if no two edges cut the graph, and `Impossible` if a piece plainly has no cycle."""
    neighbours = {}
    for node in fragments.open_nodes():
        neighbours[node] = fragments.neighbours(node)
        yield 1 + len(neighbours[node]) // 20
    cut_classes = yield from _cut_classes(neighbours)
    if cut_classes:
        cut_classes = yield from _that_pass_through(neighbours, cut_classes)
    if not cut_classes:
        return None
    cut_classes_at: dict[int, list[int]] = defaultdict(list)
    for number, cut_class in enumerate(cut_classes):
        for u, v in cut_class:
            neighbours[u].remove(v)
            neighbours[v].remove(u)
            cut_classes_at[u].append(number)
            cut_classes_at[v].append(number)
    pieces = []
    for nodes in _components(neighbours):
        if len(nodes) > 1:
            pieces.append(_piece(fragments, neighbours, nodes, cut_classes_at))
        elif len(cut_classes_at[nodes[0]]) != 2:
            raise Impossible
        yield 20 + 10 * len(nodes)
    return Division(pieces, [edge for cut_class in cut_classes for edge in cut_class])


def _cut_classes(neighbours: dict[int, set[int]]) -> Generator[int, None, list[list[Edge]]]:
    """The groups of edges of which any two cut the graph (Pritchard and Thurimella 2011).

    Each edge outside a spanning tree gets a random label, and the tree's edges make the XOR of the
    labels at every node zero. That of every cut is then zero too.
    """
    random = Random(0)
    parents = _spanning_tree(neighbours, next(iter(neighbours)))
    if len(parents) < len(neighbours):
        raise Impossible
    edges_by_label: dict[int, list[Edge]] = defaultdict(list)
    balance = dict.fromkeys(neighbours, 0)
    for node, parent in reversed(parents.items()):
        for other in neighbours[node]:
            is_in_the_tree = other == parent or parents[other] == node
            is_labelled = other not in balance
            if not is_in_the_tree and not is_labelled:
                label = random.getrandbits(_LABEL_BITS)
                edges_by_label[label].append(ordered(node, other))
                balance[node] ^= label
                balance[other] ^= label
        label = balance.pop(node)
        if parent != node:
            edges_by_label[label].append(ordered(node, parent))
            balance[parent] ^= label
        yield 2 * len(neighbours[node])
    has_a_bridge = 0 in edges_by_label
    if has_a_bridge:
        raise Impossible
    return [edges for edges in edges_by_label.values() if len(edges) > 1]


def _that_pass_through(
    neighbours: dict[int, set[int]], cut_classes: list[list[Edge]]
) -> Generator[int, None, list[list[Edge]]]:
    """The cut classes that leave each piece which they enter.

    Where four bridges join two shores, each bridge is a class that touches each shore once. A cycle
    then visits a shore twice, so the shore is no problem of its own.
    """
    remaining = {node: others.copy() for node, others in neighbours.items()}
    for u, v in itertools.chain.from_iterable(cut_classes):
        remaining[u].remove(v)
        remaining[v].remove(u)
    piece_of: dict[int, int] = {}
    for number, nodes in enumerate(_components(remaining)):
        piece_of.update(dict.fromkeys(nodes, number))
        yield 2 * len(nodes)
    passing = []
    for cut_class in cut_classes:
        touches = Counter(piece_of[node] for edge in cut_class for node in edge)
        if set(touches.values()) == {2}:
            passing.append(cut_class)
    return passing


def _components(neighbours: dict[int, set[int]]) -> Iterator[list[int]]:
    seen: set[int] = set()
    for node in neighbours:
        if node not in seen:
            nodes = list(_spanning_tree(neighbours, node))
            seen.update(nodes)
            yield nodes


def _spanning_tree(neighbours: dict[int, set[int]], root: int) -> dict[int, int]:
    """Each node that `root` reaches, with its parent, parents first. The root is its own."""
    parents = {root: root}
    queue = [root]
    for node in queue:
        for other in neighbours[node].difference(parents):
            parents[other] = node
            queue.append(other)
    return parents


def _piece(
    whole: Fragments,
    neighbours: dict[int, set[int]],
    nodes: list[int],
    cut_classes_at: dict[int, list[int]],
) -> Piece:
    """A class that touches the piece does so twice, and becomes one more node between the two."""
    own_number = {node: number for number, node in enumerate(nodes)}
    options = [{own_number[other] for other in neighbours[node]} for node in nodes]
    required = [
        (own_number[node], own_number[whole.far_end[node]])
        for node in nodes
        if node < whole.far_end[node] and whole.far_end[node] in neighbours[node]
    ]
    stand_ins: dict[int, int] = {}
    for node in nodes:
        for cut_class in cut_classes_at.get(node, ()):
            if cut_class not in stand_ins:
                stand_ins[cut_class] = len(options)
                options.append(set())
            options[stand_ins[cut_class]].add(own_number[node])
            options[own_number[node]].add(stand_ins[cut_class])
    fragments = Fragments(options, whole.clock)
    if not fragments.start(required):
        raise Impossible
    return Piece(fragments, nodes)
