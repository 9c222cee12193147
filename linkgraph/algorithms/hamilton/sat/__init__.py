"""SAT with lazy cuts: ask for a cover by cycles, and forbid each way in which it falls apart.

A *cut* is the edges that leave a set of nodes, and a cycle through all nodes takes at least two
from every cut. `preprocessing` looks at the graph first, `encoding` spells the problem as clauses,
and `solver` solves those.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from itertools import chain
from typing import NamedTuple

from linkgraph.algorithms.hamilton.fragments import Completion, Fragments
from linkgraph.algorithms.hamilton.sat.encoding import Encoding, encode
from linkgraph.algorithms.hamilton.sat.preprocessing import Gadget, Preprocessed, Way, preprocess
from linkgraph.algorithms.search import OutOfReach, Search

_SMALL_CUT = 8
"""Up to this size a cut is asked for two edges. From a larger one, parity brings the second."""
_USEFUL_CUT = 200


def completions(fragments: Fragments, every: bool) -> Search[Completion]:
    preprocessed = yield from preprocess(fragments)
    yield from exhaustive(preprocessed)


def exhaustive(preprocessed: Preprocessed) -> Search[Completion]:
    encoding = yield from encode(preprocessed)
    yield from _connected_covers(encoding)


def by_short_cycles(preprocessed: Preprocessed) -> Search[Completion]:
    """Try the guess that is described below, with ever longer cycles."""
    cycles: list[list[Way]] = []
    for length in range(2, _MAX_LENGTH + 1):
        longer = yield from short_cycles(preprocessed.fragments, preprocessed.gadgets, length)
        if not longer:
            continue
        cycles += longer
        reached = set(chain.from_iterable(cycles))
        if any(reached.isdisjoint(gadget.ways) for gadget in preprocessed.gadgets):
            continue
        encoding = yield from encode(preprocessed)
        yield from _keep_to(encoding, cycles)
        yield from _connected_covers(encoding)
    raise OutOfReach


def _connected_covers(encoding: Encoding) -> Search[Completion]:
    while True:
        values = yield from encoding.formula.solve()
        if values is None:
            return
        cuts = encoding.cuts(values)
        if len(cuts) == 1:
            yield encoding.completion(values)
            encoding.forbid(values)
            continue
        for cut in chain(cuts, _merged(cuts)):
            encoding.formula.at_least(2 if len(cut) <= _SMALL_CUT else 1, cut)
            yield 20 + len(cut)


def _merged(cuts: list[list[int]]) -> Iterator[list[int]]:
    """The cuts of ever larger groups of cycles, each joining the group it has most edges to.

    They find the graph's own narrow places, which the cuts of single cycles only brush past.
    """
    groups = [set(cut) for cut in cuts]
    # An edge lies between two groups, so either one and this XOR give the other.
    between: dict[int, int] = {}
    for group, cut in enumerate(cuts):
        for edge in cut:
            between[edge] = between.get(edge, 0) ^ group
    smallest_first = sorted(range(len(cuts)), key=lambda group: len(cuts[group]))
    for group in smallest_first[:-2]:
        if not groups[group]:
            return
        [(partner, _)] = Counter(between[edge] ^ group for edge in groups[group]).most_common(1)
        for edge in groups[group]:
            between[edge] ^= group ^ partner
        groups[partner] ^= groups[group]
        if len(groups[partner]) <= _USEFUL_CUT:
            yield sorted(groups[partner])


# A guess that makes a graph of gadgets easier: its ways can also be strung into short cycles.
#
# Where ways fit together only rarely, even one cover is hard to find. But a cover by short cycles
# is a packing of a few known pieces, and other edges between the same ways may then join them into
# one. The guess may be wrong, so it never proves that there is no cycle.


_MAX_LENGTH = 16
_MAX_STEPS = 3_000_000
_MAX_CYCLES = 20_000


class Segment(NamedTuple):
    """A way through a gadget; or a fragment or a lone node outside the gadgets."""

    part: int
    """The lowest node of what it passes. A cycle takes one segment of a part at most."""
    ends: tuple[int, ...]
    way: Way | None


def short_cycles(
    fragments: Fragments, gadgets: list[Gadget], length: int
) -> Generator[int, None, list[list[Way]]]:
    """The ways on each cycle of exactly `length` segments."""
    segments = list(_segments(fragments, gadgets))
    onward = _onward(fragments, segments)
    cycles = []
    steps = 0
    for first in segments:
        entry, exit = first.ends
        paths = [([first], exit)]
        steps_before = steps
        while paths:
            path, tip = paths.pop()
            steps += 1
            if len(path) == length:
                if entry in fragments.options[tip]:
                    cycles.append([segment.way for segment in path if segment.way is not None])
                continue
            parts = [segment.part for segment in path]
            for segment, far_end in onward[tip]:
                # Each cycle is found once, from its lowest part.
                if segment.part > first.part and segment.part not in parts:
                    paths.append(([*path, segment], far_end))
            if steps > _MAX_STEPS or len(cycles) > _MAX_CYCLES:
                raise OutOfReach
        yield 1 + steps - steps_before
    return cycles


def _keep_to(encoding: Encoding, cycles: list[list[Way]]) -> Iterator[int]:
    """The chosen ways must be those of some disjoint `cycles`. The edges stay free."""
    formula = encoding.formula
    cycles_through: dict[Way, list[int]] = defaultdict(list)
    for variable, ways in zip(formula.new_variables(len(cycles)), cycles, strict=True):
        for way in ways:
            formula.add([-variable, encoding.ways[way]])
            cycles_through[way].append(variable)
    for way, variable in encoding.ways.items():
        formula.add([-variable, *cycles_through[way]])
        formula.at_most(1, cycles_through[way])
        yield 10 + 10 * len(cycles_through[way])


def _segments(fragments: Fragments, gadgets: list[Gadget]) -> Iterator[Segment]:
    in_gadgets = {node for gadget in gadgets for node in gadget.nodes}
    for gadget in gadgets:
        for way in gadget.ways:
            yield Segment(min(gadget.nodes), way.ends, way)
    for node in fragments.open_nodes():
        if node not in in_gadgets and node <= fragments.far_end[node]:
            yield Segment(node, (node, fragments.far_end[node]), None)


def _onward(fragments: Fragments, segments: list[Segment]) -> dict[int, list[tuple[Segment, int]]]:
    """For each node, the segments that one of its edges leads into, and where they come out."""
    onward: dict[int, list[tuple[Segment, int]]] = defaultdict(list)
    for segment in segments:
        for entry, exit in {segment.ends, segment.ends[::-1]}:
            for node in fragments.options[entry]:
                onward[node].append((segment, exit))
    return onward
