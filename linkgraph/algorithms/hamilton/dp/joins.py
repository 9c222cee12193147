"""Which states of two tables combine, and into what.

Nothing here names a node, only the slots at a boundary. So wherever a graph repeats a pattern, as
grids, strips and chains do, a plan is worked out once and used again.
"""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from linkgraph.algorithms.hamilton.dp.states import SLOTS, States, glue, needed_states
from linkgraph.algorithms.search import OutOfReach
from linkgraph.graph import Ints
from linkgraph.messages import option

MAX_STATES = 1_500_000
MAX_PAIRS = 30_000_000

_REMEMBERED_PAIRS = 10_000_000
_PAIRS_AT_ONCE = 100_000
_ALL_SLOTS = (1 << SLOTS) - 1


def too_large() -> OutOfReach:
    return OutOfReach(
        "the dynamic program's tables grow too large for this graph; "
        f"use {option('method', 'auto')}"
    )


class JoinKey(NamedTuple):
    """Two tables, the slot that each of their slots moves to, and masks of the moved slots."""

    left: States
    left_slots: tuple[int, ...]
    right: States
    right_slots: tuple[int, ...]
    done: int
    at_least_one: int
    at_most_one: int


class Pairs(NamedTuple):
    """States of the left and of the right table, and what each pair makes, in the order of that."""

    lefts: Ints
    rights: Ints
    results: Ints


@dataclass(frozen=True, eq=False)
class JoinPlan:
    states: States
    batches: list[Pairs]
    _sources: dict[int, list[tuple[int, int]]] = field(default_factory=dict)

    @property
    def pair_count(self) -> int:
        return sum(len(pairs.results) for pairs in self.batches)

    def sources(self, state: int) -> list[tuple[int, int]]:
        """The pairs that make one state."""
        if state not in self._sources:
            found = self._sources[state] = []
            for lefts, rights, results in self.batches:
                span = slice(*results.searchsorted([state, state + 1]))
                found += zip(lefts[span].tolist(), rights[span].tolist(), strict=True)
        return self._sources[state]


class Planner:
    """With `every`, a plan keeps all pairs. Otherwise, one for each state that is needed."""

    def __init__(self, *, every: bool) -> None:
        self._every = every
        self._plans: dict[JoinKey, JoinPlan] = {}
        self._known_states: dict[object, States] = {}
        self._gluing = Gluing()
        self._remembered_pairs = 0

    def plan(self, key: JoinKey) -> Generator[int, None, JoinPlan]:
        if key in self._plans:
            return self._plans[key]
        if self._remembered_pairs > _REMEMBERED_PAIRS:
            self._plans.clear()
            self._known_states.clear()
            self._gluing = Gluing()
            self._remembered_pairs = 0
        plan = self._plans[key] = yield from self._work_out(key)
        self._remembered_pairs += 100 + plan.pair_count
        return plan

    def _work_out(self, key: JoinKey) -> Generator[int, None, JoinPlan]:
        left = key.left.moved(key.left_slots)
        right = key.right.moved(key.right_slots)
        left_pairings = self._gluing.numbers(left.pairings)[left.pairing_of]
        right_pairings = self._gluing.numbers(right.pairings)[right.pairing_of]
        made = _NewStates(self._every)
        for lefts, rights in _candidates(left, right, key.done):
            yield 200 + len(lefts) // 50
            lefts, rights, twos = _fitting(left, lefts, right, rights, key)
            pairings = yield from self._gluing.glued(left_pairings[lefts], right_pairings[rights])
            made.add(lefts, rights, pairings, twos)
        states, codes = made.states(self._gluing.pairings)
        yield 200 + states.size // 4
        if not self._every:
            needed = yield from needed_states(states)
            states = states.taken(needed)
            codes = codes[needed]
        batches = []
        for pairs in made.pairs_that_make(codes):
            batches.append(pairs)
            yield 30 + len(pairs.results) // 5
        # Equal sets of states are one object, so that looking up a key compares no arrays.
        return JoinPlan(self._known_states.setdefault(states.signature, states), batches)


def _candidates(left: States, right: States, done: int) -> Iterator[tuple[Ints, Ints]]:
    """Batches of the pairs of states that give two edges to each node that leaves the boundary."""
    wanted = (left.ones & done) << SLOTS | left.twos & done
    right_zeros = ~(right.ones | right.twos)
    offered = (right.ones & done) << SLOTS | right_zeros & done
    by_offer = offered.argsort(kind="stable")
    offered = offered[by_offer]
    firsts = offered.searchsorted(wanted, "left")
    counts = offered.searchsorted(wanted, "right") - firsts
    step = max(1, _PAIRS_AT_ONCE // counts.max(initial=1))
    for start in range(0, left.size, step):
        span = slice(start, start + step)
        lefts = np.arange(start, min(start + step, left.size)).repeat(counts[span])
        pairs_before = counts[span].cumsum() - counts[span]
        places = np.arange(len(lefts)) + (firsts[span] - pairs_before).repeat(counts[span])
        yield lefts, by_offer[places]


def _fitting(
    left: States, lefts: Ints, right: States, rights: Ints, key: JoinKey
) -> tuple[Ints, Ints, Ints]:
    """The pairs that leave no node with too many edges or too few, and the twos of each."""
    # Most pairs fail the first test, so it is one operation on one array for each side.
    taken = (left.ones | left.twos) << SLOTS | left.twos
    added = right.twos << SLOTS | right.ones
    within_two = np.flatnonzero(taken[lefts] & added[rights] == 0)
    lefts, rights = lefts[within_two], rights[within_two]
    left_ones, right_ones = left.ones[lefts], right.ones[rights]
    twos = (left.twos[lefts] | right.twos[rights] | left_ones & right_ones) & ~key.done
    too_many = twos & key.at_most_one
    too_few = ~(left_ones | right_ones | twos) & key.at_least_one
    fits = np.flatnonzero(too_many | too_few == 0)
    return lefts[fits], rights[fits], twos[fits]


class _NewStates:
    """The states that a join has made so far. A state's *code* packs its pairing and its twos."""

    def __init__(self, every: bool) -> None:
        self._every = every
        self._codes: Ints = np.zeros(0, np.int64)
        self._batches: list[Pairs] = []
        """Their results are codes, as the states have no numbers yet."""
        self._pair_count = 0

    def add(self, lefts: Ints, rights: Ints, pairings: Ints, twos: Ints) -> None:
        kept = np.flatnonzero(pairings >= 0)
        codes = pairings[kept] << SLOTS | twos[kept]
        distinct, firsts = np.unique(codes, return_index=True)
        is_new = places_in(self._codes, distinct) < 0
        fresh = distinct[is_new]
        self._codes = np.insert(self._codes, self._codes.searchsorted(fresh), fresh)
        if not self._every:
            kept = kept[firsts[is_new]]
            codes = fresh
        self._batches.append(
            Pairs(lefts[kept].astype(np.int32), rights[kept].astype(np.int32), codes)
        )
        self._pair_count += len(kept)
        if len(self._codes) > MAX_STATES or self._pair_count > MAX_PAIRS:
            raise too_large()

    def states(self, pairings: list[bytes]) -> tuple[States, Ints]:
        """The states, and the code of each."""
        used, pairing_of = np.unique(self._codes >> SLOTS, return_inverse=True)
        own_pairings = [pairings[number] for number in used.tolist()]
        states = States.of(own_pairings, pairing_of, self._codes & _ALL_SLOTS)
        order = states.standard_order()
        return states.taken(order), self._codes[order]

    def pairs_that_make(self, codes: Ints) -> Iterator[Pairs]:
        """The pairs for the states with these codes, numbered as the codes are."""
        by_code = codes.argsort().astype(np.int32)
        sorted_codes = codes[by_code]
        while self._batches:
            lefts, rights, made = self._batches.pop()
            places = places_in(sorted_codes, made)
            kept = np.flatnonzero(places >= 0)
            results = by_code[places[kept]]
            order = results.argsort(kind="stable")
            if len(order):
                yield Pairs(lefts[kept[order]], rights[kept[order]], results[order])


# `glue` for whole arrays of pairings, which are numbered for it.


_REMEMBERED_PAIR_KEYS = 2_000_000
_STRIDE = 1 << 31


class Gluing:
    """A *pair key* packs the numbers of two pairings. Each is worked out only once."""

    def __init__(self) -> None:
        self.pairings: list[bytes] = []
        self._numbers: dict[bytes, int] = {}
        self._pair_keys: Ints = np.zeros(0, np.int64)
        self._results: Ints = np.zeros(0, np.int64)

    def numbers(self, pairings: Iterable[bytes]) -> Ints:
        return np.array(list(map(self._number, pairings)), np.int64)

    def glued(self, lefts: Ints, rights: Ints) -> Generator[int, None, Ints]:
        """The number of what each two pairings make, or -1 where `glue` gives None."""
        if len(self._pair_keys) > _REMEMBERED_PAIR_KEYS:
            self._pair_keys = self._pair_keys[:0]
            self._results = self._results[:0]
        distinct, pair_key_of = np.unique(lefts * _STRIDE + rights, return_inverse=True)
        unknown = distinct[places_in(self._pair_keys, distinct) < 0]
        if len(unknown):
            gaps = self._pair_keys.searchsorted(unknown)
            results = list(map(self._result, unknown.tolist()))
            self._pair_keys = np.insert(self._pair_keys, gaps, unknown)
            self._results = np.insert(self._results, gaps, results)
        yield 4 * len(unknown) + len(lefts) // 8
        return self._results[self._pair_keys.searchsorted(distinct)][pair_key_of]

    def _result(self, pair_key: int) -> int:
        left, right = divmod(pair_key, _STRIDE)
        pairing = glue(self.pairings[left], self.pairings[right])
        return -1 if pairing is None else self._number(pairing)

    def _number(self, pairing: bytes) -> int:
        if pairing not in self._numbers:
            self._numbers[pairing] = len(self.pairings)
            self.pairings.append(pairing)
        return self._numbers[pairing]


def places_in(ascending: Ints, wanted: Ints) -> Ints:
    """Where each wanted number stands, or -1.

    >>> places_in(np.array([2, 5]), np.array([5, 3, 9])).tolist()
    [1, -1, -1]
    """
    if len(ascending) == 0:
        return np.full(len(wanted), -1)
    places = np.minimum(ascending.searchsorted(wanted), len(ascending) - 1)
    return np.where(ascending[places] == wanted, places, -1)
