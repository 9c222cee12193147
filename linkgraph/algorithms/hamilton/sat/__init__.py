"""SAT with lazy cuts: ask for a cover by cycles, and forbid each way in which it falls apart.

A *cut* is the edges that leave a set of nodes, and a cycle through all nodes takes at least two
from every cut. A `study` gathers what `probing`, `gadgets` and `pockets` find in the graph,
`encoding` states the problem, `formula` spells it as clauses, and `solver` solves those.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from linkgraph.algorithms.hamilton.fragments import Completion, Fragments
from linkgraph.algorithms.hamilton.sat import short_cycles
from linkgraph.algorithms.hamilton.sat.encoding import Encoding
from linkgraph.algorithms.hamilton.sat.gadgets import Way
from linkgraph.algorithms.hamilton.sat.study import Study, study_of
from linkgraph.algorithms.search import OutOfReach, Search

_SMALL_CUT = 8
"""Up to this size a cut is asked for two edges. From a larger one, parity brings the second."""
_USEFUL_CUT = 200


def completions(fragments: Fragments, every: bool) -> Search[Completion]:
    study = yield from study_of(fragments)
    yield from exhaustive(study)


def exhaustive(study: Study) -> Search[Completion]:
    encoding = yield from study.encode()
    yield from _connected_covers(encoding)


def by_short_cycles(study: Study) -> Search[Completion]:
    """Try the guess of `short_cycles`, with ever longer cycles."""
    cycles: list[list[Way]] = []
    for length in range(2, short_cycles.MAX_LENGTH + 1):
        longer = yield from short_cycles.of_length(study.fragments, study.gadgets, length)
        if not longer:
            continue
        cycles += longer
        reached = set(chain.from_iterable(cycles))
        if any(reached.isdisjoint(gadget.ways) for gadget in study.gadgets):
            continue
        encoding = yield from study.encode()
        yield from short_cycles.keep_to(encoding, cycles)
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
