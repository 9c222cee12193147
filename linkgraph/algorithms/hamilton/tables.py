"""The tables of the dynamic program: all the ways in which a cycle can cross a part of the graph.

A *part* is a set of edges, and its *border* is the nodes that also have edges outside it. Only
the border matters to the rest of the graph: how many edges each node has taken, and the pairing.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from linkgraph.algorithms.hamilton.fragments import Edge
from linkgraph.algorithms.hamilton.pairings import EMPTY, glue, pairing_of, representatives
from linkgraph.algorithms.search import OutOfReach

V = TypeVar("V")
Degrees: TypeAlias = tuple[int, int]
"""The slots whose node has taken one edge, and those with two, as bit masks."""
States: TypeAlias = dict[Degrees, dict[bytes, V]]

MAX_STATES = 1_500_000


@dataclass(frozen=True)
class Algebra(Generic[V]):
    """What a table records of the sets of edges that lead to one state."""

    no_edge: V
    edge: Callable[[Edge], V]
    both: Callable[[V, V], V]
    either: Callable[[V, V], V] | None
    """None if one set will do, which lets a table drop the states that others stand for."""


@dataclass(frozen=True)
class Table(Generic[V]):
    states: States[V]
    inside: dict[int, int]
    """For each border node, how many of its edges are in the part."""
    tied: frozenset[int] = frozenset()
    """The border nodes whose fragment is in the part."""


@dataclass(frozen=True)
class Tables(Generic[V]):
    """Makes and joins the tables for one graph, in which each fragment is a required edge."""

    algebra: Algebra[V]
    slots: dict[int, int]
    degrees: dict[int, int]
    fragment_ends: set[int]

    def nothing(self) -> Table[V]:
        return Table({(0, 0): {EMPTY: self.algebra.no_edge}}, {})

    def edge(self, u: int, v: int, *, required: bool) -> Table[V]:
        one, other = self.slots[u], self.slots[v]
        value = self.algebra.no_edge if required else self.algebra.edge((u, v))
        states = {(1 << one | 1 << other, 0): {pairing_of([(one, other)]): value}}
        if required:
            return Table(states, {u: 1, v: 1}, frozenset((u, v)))
        return Table(states | self.nothing().states, {u: 1, v: 1})

    def join(self, left: Table[V], right: Table[V]) -> Generator[int, None, Table[V]]:
        """The table for two parts together."""
        inside, tied = dict(left.inside), left.tied | right.tied
        for node, count in right.inside.items():
            inside[node] = inside.get(node, 0) + count
        done = at_least_one = at_most_one = 0
        for node, count in list(inside.items()):
            bit, outside = 1 << self.slots[node], self.degrees[node] - count
            if outside == 0:
                done |= bit
                del inside[node]
            elif outside == 1:
                at_least_one |= bit
            if node in self.fragment_ends and node not in tied:
                at_most_one |= bit
        states = yield from self._combine(
            left.states, right.states, done, at_least_one, at_most_one
        )
        if self.algebra.either is None:
            yield from _thin_out(states)
        return Table(states, inside, tied.intersection(inside))

    def _combine(
        self, left: States[V], right: States[V], done: int, at_least_one: int, at_most_one: int
    ) -> Generator[int, None, States[V]]:
        both, either = self.algebra.both, self.algebra.either
        # A node that leaves the border has two edges, so one side's share settles the other's.
        partners: dict[Degrees, list[tuple[int, int, dict[bytes, V]]]] = {}
        for (ones, twos), group in right.items():
            wanted = ones & done, ~(ones | twos) & done
            partners.setdefault(wanted, []).append((ones, twos, group))

        joined: States[V] = {}
        work, size = 10 + len(left) + len(right), 0
        for (left_ones, left_twos), left_group in left.items():
            left_used = left_ones | left_twos
            candidates = partners.get((left_ones & done, left_twos & done), ())
            work += len(candidates) // 4
            for right_ones, right_twos, right_group in candidates:
                if left_used & right_twos or left_twos & right_ones:
                    continue
                ones = left_ones ^ right_ones
                twos = (left_twos | right_twos | left_ones & right_ones) & ~done
                if at_least_one & ~(ones | twos) or at_most_one & twos:
                    continue
                group = joined.setdefault((ones, twos), {})
                size -= len(group)
                for left_pairing, left_value in left_group.items():
                    for right_pairing, right_value in right_group.items():
                        if (pairing := glue(left_pairing, right_pairing)) is None:
                            continue
                        if pairing not in group:
                            group[pairing] = both(left_value, right_value)
                        elif either is not None:
                            group[pairing] = either(group[pairing], both(left_value, right_value))
                    work += 1 + len(right_group)
                    if work > 5000:
                        yield work
                        work = 0
                size += len(group)
                if size > MAX_STATES:
                    raise OutOfReach(
                        f"the dynamic program needs over {MAX_STATES:,} states for this graph; "
                        "use --method auto"
                    )
            if work > 5000:
                yield work
                work = 0
        yield work
        return {degrees: group for degrees, group in joined.items() if group}


def _thin_out(states: States[V]) -> Iterator[int]:
    for degrees, group in states.items():
        if len(group) > 2 and 2 * len(group) > 1 << degrees[0].bit_count() // 2:
            states[degrees] = {pairing: group[pairing] for pairing in representatives(group)}
            if len(group) > 8:
                yield 2 * len(group)
