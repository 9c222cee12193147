"""The states of a table of the dynamic program, without the nodes that they speak of.

The nodes at the boundary of a subgraph sit in numbered *slots*. A *state* says of each slot how
many edges its node has taken: *ones* and *twos* are the slots with one edge and with two, as bit
masks. Its *pairing* holds, for each slot, the slot at the other end of its path, or `NO_END`.
"""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, product

import numpy as np

from linkgraph.graph import Ints

SLOTS = 24
NO_END = 255
EMPTY = bytes([NO_END] * SLOTS)
CLOSED = b"closed"
"""Not paths but one cycle, to which no edge can be added."""


def pairing_of(pairs: Iterable[tuple[int, int]]) -> bytes:
    mates = bytearray(EMPTY)
    for one, other in pairs:
        mates[one], mates[other] = other, one
    return bytes(mates)


def glue(left: bytes, right: bytes) -> bytes | None:
    """The paths of two parts put together; None if they form a cycle and something besides.

    >>> glue(pairing_of([(0, 1)]), pairing_of([(1, 2)])) == pairing_of([(0, 2)])
    True
    """
    if EMPTY in (left, right):
        return left if right == EMPTY else right
    if CLOSED in (left, right):
        return None
    mates = bytearray(left)
    cycles = 0
    for one, other in _pairs(right):
        if mates[one] == other:
            mates[one] = mates[other] = NO_END
            cycles += 1
            continue
        one = _follow(mates, one)
        other = _follow(mates, other)
        mates[one], mates[other] = other, one
    if cycles == 0:
        return bytes(mates)
    is_one_cycle_alone = cycles == 1 and mates == EMPTY
    return CLOSED if is_one_cycle_alone else None


def _follow(mates: bytearray, slot: int) -> int:
    """Where a path that arrives at `slot` ends: there, or at the far end of one that it meets."""
    far = mates[slot]
    if far == NO_END:
        return slot
    mates[slot] = NO_END
    return far


@lru_cache(maxsize=1 << 17)
def moved(pairing: bytes, slots: tuple[int, ...]) -> bytes:
    """The same pairing, with the end in slot i moved to ``slots[i]``."""
    if pairing == CLOSED:
        return pairing
    return pairing_of([(slots[one], slots[other]) for one, other in _pairs(pairing)])


@lru_cache(maxsize=1 << 17)
def ends_mask(pairing: bytes) -> int:
    """A bit for each slot that ends a path."""
    if pairing == CLOSED:
        return 0
    return sum(1 << slot for slot in _ends(pairing))


@lru_cache(maxsize=1 << 14)
def representatives(pairings: tuple[bytes, ...]) -> list[bool]:
    """Marks enough pairings of the same ends that whatever closes one of all closes a marked one.

    The matrix of which pairing closes which into one cycle has rank 2^(pairs - 1) over GF(2),
    so a basis of its rows will do (Cygan, Kratsch and Nederlof's matchings connectivity matrix).
    """
    basis: dict[int, int] = {}
    marks = []
    for pairing in pairings:
        row = _closers(pairing)
        while row.bit_length() in basis:
            row ^= basis[row.bit_length()]
        if row:
            basis[row.bit_length()] = row
        marks.append(row != 0)
    return marks


def _ends(pairing: bytes) -> tuple[int, ...]:
    return tuple(slot for slot, mate in enumerate(pairing) if mate != NO_END)


@lru_cache(maxsize=1 << 16)
def _pairs(pairing: bytes) -> list[tuple[int, int]]:
    return [(slot, pairing[slot]) for slot in _ends(pairing) if slot < pairing[slot]]


@lru_cache(maxsize=1 << 16)
def _closers(pairing: bytes) -> int:
    """A bit for each column of a basis of that matrix."""
    columns = enumerate(_column_basis(_ends(pairing)))
    return sum(1 << bit for bit, column in columns if glue(pairing, column) == CLOSED)


@lru_cache(maxsize=1 << 12)
def _column_basis(ends: tuple[int, ...]) -> list[bytes]:
    """The pairings that match neighbours in a row of the ends, the inner ones swapped by twos."""
    first, *inner, last = ends
    twos = zip(inner[::2], inner[1::2], strict=True)
    basis = []
    for swapped in product(*[(two, two[::-1]) for two in twos]):
        row = [first, *chain.from_iterable(swapped), last]
        basis.append(pairing_of(zip(row[::2], row[1::2], strict=True)))
    return basis


@dataclass(frozen=True, eq=False)
class States:
    pairings: Sequence[bytes]
    pairing_of: Ints
    """For each state, the place of its pairing in `pairings`."""
    ones: Ints
    twos: Ints

    @classmethod
    def of(cls, pairings: list[bytes], pairing_of: Ints, twos: Ints) -> States:
        """The pairings are sorted, so that equal tables look equal, however they were reached."""
        order = sorted(range(len(pairings)), key=pairings.__getitem__)
        places = np.argsort(order)
        ones = np.array(list(map(ends_mask, pairings)), np.int64)
        return cls(sorted(pairings), places[pairing_of], ones[pairing_of], twos)

    @property
    def size(self) -> int:
        return len(self.twos)

    @property
    def signature(self) -> object:
        return tuple(self.pairings), self.pairing_of.tobytes(), self.twos.tobytes()

    def standard_order(self) -> Ints:
        """States that differ only in their pairing come together."""
        return np.lexsort([self.pairing_of, self.twos, self.ones])

    def taken(self, chosen: Ints) -> States:
        used, pairing_of = np.unique(self.pairing_of[chosen], return_inverse=True)
        pairings = [self.pairings[place] for place in used.tolist()]
        return States(pairings, pairing_of, self.ones[chosen], self.twos[chosen])

    def moved(self, slots: tuple[int, ...]) -> States:
        """The same states, with slot i moved to ``slots[i]``. An unused slot moves to -1."""
        if all(new in (old, -1) for old, new in enumerate(slots)):
            return self
        pairings = [moved(pairing, slots) for pairing in self.pairings]
        ones = np.array(list(map(ends_mask, pairings)), np.int64)
        twos = np.zeros_like(self.twos)
        for old, new in enumerate(slots):
            if new >= 0:
                twos |= (self.twos >> old & 1) << new
        return States(pairings, self.pairing_of, ones[self.pairing_of], twos)


def _small_states(*pairings: bytes) -> States:
    return States.of(list(pairings), np.arange(len(pairings)), np.zeros(len(pairings), np.int64))


NO_EDGE = _small_states(EMPTY)
REQUIRED_EDGE = _small_states(pairing_of([(0, 1)]))
OPTIONAL_EDGE = _small_states(EMPTY, pairing_of([(0, 1)]))
"""State 0 leaves the edge out, and state 1 takes it."""


def needed_states(states: States) -> Generator[int, None, Ints]:
    """States that stand for all, where one cycle will do. They are in standard order."""
    degrees = states.ones << SLOTS | states.twos
    starts = np.flatnonzero(np.diff(degrees, prepend=-1))
    sizes = np.diff(starts, append=states.size)
    paths = np.bitwise_count(states.ones[starts]).astype(np.int64) // 2
    ranks = 2 ** np.maximum(paths - 1, 0)
    is_needed = np.ones(states.size, bool)
    # Any two of the three pairings of four ends stand for the third.
    is_needed[starts[(paths == 2) & (sizes == 3)] + 2] = False
    crowded = (paths > 2) & (sizes > ranks)
    for start, size in zip(starts[crowded].tolist(), sizes[crowded].tolist(), strict=True):
        places = states.pairing_of[start : start + size].tolist()
        group = tuple([states.pairings[place] for place in places])
        is_needed[start : start + size] = representatives(group)
        yield 3 + size
    return np.flatnonzero(is_needed)
