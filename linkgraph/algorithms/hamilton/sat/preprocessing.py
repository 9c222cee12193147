"""What is worked out about a graph before any formula is made."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from itertools import chain

from linkgraph.algorithms.hamilton.dp import Remembering, Tabulator, sets_leading_to
from linkgraph.algorithms.hamilton.dp.decomposition import NARROW, Decomposition
from linkgraph.algorithms.hamilton.fragments import DROPPED, Edge, Fragments, ordered
from linkgraph.algorithms.search import OutOfReach
from linkgraph.messages import option

# Probing: take each edge on trial, and note what `Fragments` makes of it.
#
# A formula knows how many edges a node needs, but not that a path must not close early. Without
# probing, the solver learns that one short cycle at a time, at the price of a whole solution each.


_MAX_OPTIONS = 8
"""An edge at a busier node drops many others, which is slow and teaches little."""
_CHANGES_FOR_AN_EDGE = 300
"""On average. Where each edge decides much of the graph, probing all would be quadratic."""
_MIN_STRETCH = 6


@dataclass
class Probes:
    failed: list[Edge] = field(default_factory=list)
    clashes: set[tuple[Edge, Edge]] = field(default_factory=set)
    """Two edges, of which one forces a path that the other would close."""
    stretches: Counter[frozenset[int]] = field(default_factory=Counter)
    """The open nodes of each path that an edge forces beyond one of its ends."""


def probe(fragments: Fragments) -> Generator[int, None, Probes]:
    options = fragments.options
    probes = Probes()
    edges = [
        (u, v)
        for u, v in fragments.open_edges()
        if max(len(options[u]), len(options[v])) <= _MAX_OPTIONS
    ]
    if not edges:
        return probes
    trial = fragments.copy()
    changes_left = _CHANGES_FOR_AN_EDGE * len(edges)
    for edge in edges:
        if trial.take(*edge):
            for closing in _closing_edges(trial):
                probes.clashes.add((min(edge, closing), max(edge, closing)))
            forced = trial.taken[len(fragments.taken) + 1 :]
            probes.stretches.update(_stretches(fragments, edge, forced))
        else:
            probes.failed.append(edge)
        changes = len(trial.trail)
        trial.undo(0)
        yield 5 + 2 * changes
        changes_left -= changes
        if changes_left < 0:
            break
    return probes


def _closing_edges(trial: Fragments) -> Iterator[Edge]:
    """Those that were dropped because they joined the two ends of a path."""
    path_ends = None
    for u, v, u_end, v_end in trial.trail:
        if u_end != DROPPED:
            path_ends = u_end, v_end
        elif (u, v) == path_ends:
            yield ordered(u, v)


def _stretches(fragments: Fragments, edge: Edge, forced: list[Edge]) -> Iterator[frozenset[int]]:
    links: dict[int, list[int]] = {}
    for u, v in forced:
        links.setdefault(u, []).append(v)
        links.setdefault(v, []).append(u)
    for end in edge:
        reached = {end}
        pending = [end]
        for node in pending:
            for other in (fragments.far_end[node], *links.get(node, ())):
                if other not in reached:
                    reached.add(other)
                    pending.append(other)
        if len(reached) >= _MIN_STRETCH:
            yield frozenset(reached)


# Gadgets: parts that a cycle must cross in one go, along a path that the way in decides.
#
# Reductions from other problems are built of them, to encode a choice. With one variable for each
# way through, and none for the edges inside, the solver works on the original problem.


_MIN_SIGHTINGS = 4
"""A gadget with a choice has at least so many edges that lead in, and each forces all of it."""


@dataclass(frozen=True)
class Way:
    ends: tuple[int, ...]
    edges: tuple[Edge, ...]


@dataclass(frozen=True)
class Gadget:
    nodes: frozenset[int]
    ways: list[Way]


def find_gadgets(
    fragments: Fragments, stretches: Counter[frozenset[int]], reserved: set[int]
) -> Generator[int, None, list[Gadget]]:
    """Disjoint gadgets among the stretches that probing forced, apart from the `reserved` nodes."""
    candidates = [nodes for nodes, count in stretches.most_common() if count >= _MIN_SIGHTINGS]
    if not candidates:
        return []
    trial = fragments.copy()
    used = reserved.copy()
    gadgets = []
    for nodes in candidates:
        if not used.isdisjoint(nodes):
            continue
        ways = yield from _ways_through(trial, nodes)
        if ways:
            gadgets.append(Gadget(nodes, ways))
            used |= nodes
    return gadgets


def is_mostly_gadgets(fragments: Fragments, gadgets: list[Gadget]) -> bool:
    in_gadgets = sum(len(gadget.nodes) for gadget in gadgets)
    return 2 * in_gadgets > len(fragments.open_nodes())


def _ways_through(trial: Fragments, nodes: frozenset[int]) -> Generator[int, None, list[Way]]:
    """Empty unless every edge that leads in is failed, or forces one path through all nodes."""
    given = len(trial.taken)
    entries = [(node, other) for node in nodes for other in trial.options[node] - nodes]
    edges_of_a_path = sum(trial.need[node] for node in nodes) // 2 - 1
    ways: dict[Way, None] = {}
    for entry in entries:
        is_possible = trial.take(*entry)
        inside = [ordered(u, v) for u, v in trial.taken[given:] if u in nodes and v in nodes]
        changes = len(trial.trail)
        trial.undo(0)
        yield 5 + 2 * changes
        if not is_possible:
            continue
        if len(inside) != edges_of_a_path:
            return []
        degrees = Counter(chain.from_iterable(inside))
        ends = [node for node in nodes if degrees[node] < trial.need[node]]
        ways[Way(tuple(sorted(ends)), tuple(sorted(inside)))] = None
    return list(ways)


# Protrusions: narrow parts that hang on a wide graph by a few nodes.
#
# SAT can lose itself in one, though the rest of the graph sees only a few ways through. So the
# dynamic program solves them ahead.


_MIN_NODES = 100
"""In a smaller part, SAT finds its way sooner than the tables are made."""
_MAX_BOUNDARY = 8
_NODE_WORTH = 40
"""Less one for each boundary node, which multiplies the ways and so needs more nodes to pay."""
_NODES_FOR_A_WAY = 3
"""With more ways than this allows, choosing among them is no easier than choosing edges."""
_MAX_EDGES_IN_ALL_WAYS = 200_000
_NO_PARENT = -1


@dataclass(frozen=True)
class Protrusion:
    nodes: list[int]
    ways: list[list[Edge]]
    """If the graph has a cycle, it has one that takes such a way in each protrusion."""


def solve_protrusions(
    fragments: Fragments, tree: Decomposition
) -> Generator[int, None, list[Protrusion]]:
    """The protrusions that have few enough ways through them to be of help."""
    tabulator = Tabulator(fragments, tree, Remembering(every=False))
    protrusions = []
    for nodes in _subtrees(tree, _tops(tree)):
        table = yield from tabulator.table_of(nodes)
        most_ways = min(
            len(nodes) // _NODES_FOR_A_WAY, max(1, _MAX_EDGES_IN_ALL_WAYS // len(nodes))
        )
        if table.states.size > most_ways:
            continue
        ways = []
        for state in range(table.states.size):
            ways.append(next(sets_leading_to(table.record, state)))
            yield 10 * len(nodes)
        protrusions.append(Protrusion(nodes, ways))
    return protrusions


def _parent(tree: Decomposition, node: int) -> int:
    return min(tree.bags[node], key=tree.turn.__getitem__, default=_NO_PARENT)


def _tops(tree: Decomposition) -> set[int]:
    """The roots of subtrees that are narrow throughout, large, and small at the boundary."""
    sizes = Counter[int]()
    worth_below = Counter[int]()
    wide = set[int]()
    tops = set[int]()
    for node, bag in tree.bags.items():
        parent = _parent(tree, node)
        sizes[node] += 1
        sizes[parent] += sizes[node]
        if node in wide or len(bag) > NARROW:
            wide |= {node, parent}
        fits = node not in wide and len(bag) <= _MAX_BOUNDARY and sizes[node] >= _MIN_NODES
        worth = sizes[node] * (_NODE_WORTH - len(bag)) if fits else 0
        if worth > worth_below[node]:
            tops.add(node)
        worth_below[parent] += max(worth, worth_below[node])
    return tops


def _subtrees(tree: Decomposition, tops: set[int]) -> list[list[int]]:
    """The nodes under each top that is under no other, in the order of elimination."""
    subtrees: list[list[int]] = []
    subtree_of: dict[int, list[int]] = {}
    for node in reversed(tree.bags):
        parent = _parent(tree, node)
        if parent in subtree_of:
            subtree_of[node] = subtree_of[parent]
            subtree_of[node].append(node)
        elif node in tops:
            subtree_of[node] = [node]
            subtrees.append(subtree_of[node])
    return [nodes[::-1] for nodes in subtrees]


MAX_EDGES = 300_000


@dataclass(frozen=True)
class Preprocessed:
    """A graph, and all that was worked out about it."""

    fragments: Fragments
    probes: Probes
    gadgets: list[Gadget]
    protrusions: list[Protrusion]


def preprocess(
    fragments: Fragments, tree: Decomposition | None = None
) -> Generator[int, None, Preprocessed]:
    """With a `tree`, protrusions are solved ahead, which keeps one cycle but not every one."""
    if sum(map(len, fragments.options)) > 2 * MAX_EDGES:
        raise OutOfReach(
            f"SAT takes graphs of up to {MAX_EDGES:,} edges; use {option('method', 'auto')}"
        )
    protrusions = []
    if tree is not None:
        protrusions = yield from solve_protrusions(fragments, tree)
    in_protrusions = {node for protrusion in protrusions for node in protrusion.nodes}
    probes = yield from probe(fragments)
    gadgets = yield from find_gadgets(fragments, probes.stretches, reserved=in_protrusions)
    return Preprocessed(fragments, probes, gadgets, protrusions)
