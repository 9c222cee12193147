"""Grids of symbols, their cells, and the wave on them.

A *cell* is (row, column), counted from 1. It is *free* or a *wall*. A cell's *position* is its
number in reading order, counted from 0, and its *label* is its steps from the start plus one.

Where walls are thin and stand between the cells, they are *partitions*: a mask of 2r+1 rows and
2c+1 columns, whose odd rows and columns are the cells, and which is true where a wall stands.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from linkgraph.algorithms.wave import spread
from linkgraph.errors import InputError, LimitError
from linkgraph.graph import IndexedGraph, Ints, Mask
from linkgraph.messages import option

Cell: TypeAlias = tuple[int, int]


START_MARKS = "SsAaPp"
FINISH_MARKS = "EeFfGgBbTtZz"


@dataclass(frozen=True)
class Alphabet:
    """The characters of one grid file. Messages name the first wall and the first passage."""

    walls: str
    passages: str
    paint: str
    """What a fill writes."""
    start_marks: str = START_MARKS
    finish_marks: str = FINISH_MARKS

    @property
    def marks(self) -> str:
        return self.start_marks + self.finish_marks

    @property
    def symbols(self) -> str:
        return self.walls + self.passages + self.marks


DIGITS = Alphabet("0", "1", paint="2")
TERRAIN = Alphabet("@OTW", ".GS", paint="W", start_marks="", finish_marks="")


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of symbols, and enough of their file's form to write it again."""

    name: str
    symbols: NDArray[np.uint8 | np.uint32]
    """Code points, which take one byte each if all are ASCII."""
    alphabet: Alphabet
    separator: str = ""
    header: tuple[str, ...] = ()

    @classmethod
    def from_rows(cls, name: str, rows: list[str], alphabet: Alphabet, separator: str = "") -> Self:
        text = "".join(rows)
        symbols: NDArray[np.uint8 | np.uint32]
        if text.isascii():
            symbols = np.frombuffer(text.encode("ascii"), np.uint8)
        else:
            symbols = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
        return cls(name, symbols.reshape(len(rows), -1), alphabet, separator)

    def rows(self) -> Iterator[str]:
        codec = "ascii" if self.symbols.itemsize == 1 else "utf-32-le"
        return (row.tobytes().decode(codec) for row in self.symbols)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.symbols.shape

    @cached_property
    def free(self) -> Mask:
        return ~self.holds(self.alphabet.walls)

    def holds(self, symbols: Iterable[str]) -> Mask:
        """The cells that show one of `symbols`."""
        found = np.zeros(self.shape, bool)
        highest = int(self.symbols.max())
        for code in map(ord, symbols):
            if code <= highest:
                found |= self.symbols == code
        return found

    def inverted(self) -> Grid:
        """The same grid with walls and passages exchanged."""
        old = self.alphabet
        return replace(self, alphabet=replace(old, walls=old.passages, passages=old.walls))

    def check_free(self, cell: Cell, role: str) -> None:
        """Refuse a cell that is off the grid or in a wall; `role` says what it is for."""
        index = cell_index(cell, self.shape, f"{self.name}: {role}")
        if self.free[index]:
            return
        wall = f"{self.name}: {role} {cell_name(cell)} is a wall ({chr(self.symbols[index])!r})"
        if not self.free.any():
            raise InputError(f"{wall}, and there is no open cell; see {option('invert', True)}")
        raise InputError(
            f"{wall}; choose an open cell, such as {cell_name(cell_near(self.free, index))}, "
            f"or exchange walls and passages with {option('invert', True)}"
        )


def cell_near(wanted: Mask, index: tuple[int, int]) -> Cell:
    """One of the wanted cells, of which there must be some, that is not far from `index`."""
    rows = np.flatnonzero(wanted.any(axis=1))
    row = rows[abs(rows - index[0]).argmin()]
    columns = np.flatnonzero(wanted[row])
    column = columns[abs(columns - index[1]).argmin()]
    return int(row) + 1, int(column) + 1


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def checked_pair(cell: Cell, what: str) -> Cell:
    is_pair = isinstance(cell, Collection) and len(cell) == 2
    if not is_pair or not all(isinstance(part, Integral) for part in cell):
        raise InputError(f"{what} {cell!r} is not (row, column), two whole numbers")
    return int(cell[0]), int(cell[1])


def cell_index(cell: Cell, shape: tuple[int, ...], what: str = "the cell") -> tuple[int, int]:
    """A cell as an index into an array of `shape`, which must hold it."""
    row, column = checked_pair(cell, what)
    if not (1 <= row <= shape[0] and 1 <= column <= shape[1]):
        raise InputError(
            f"{what} {cell_name(cell)} is off the grid; "
            f"rows run from 1 to {shape[0]} and columns from 1 to {shape[1]}"
        )
    return row - 1, column - 1


def cells_at(positions: ArrayLike, width: int) -> list[Cell]:
    rows, columns = np.divmod(np.asarray(positions, np.intp), width)
    return list(zip((rows + 1).tolist(), (columns + 1).tolist(), strict=True))


def cells_of(mask: Mask) -> list[Cell]:
    """In reading order."""
    return cells_at(np.flatnonzero(mask), mask.shape[1])


def border(shape: tuple[int, ...]) -> Mask:
    """The cells of the first and last row and column."""
    mask = np.ones(shape, bool)
    mask[1:-1, 1:-1] = False
    return mask


# A grid as a graph.


_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def grid_adjacency(
    free: Mask, *, diagonal: bool = False, partitions: Mask | None = None
) -> csr_array:
    """The moves from every position to its free neighbours.

    Each position has one slot for each direction, and a slot that is blocked leads back to the
    position itself. With rows all of one length, nothing has to be counted, gathered or sorted.
    """
    height, width = free.shape
    moves = _SIDES + _CORNERS if diagonal else _SIDES
    slots = free.size * len(moves)
    if slots > np.iinfo(np.int32).max:
        raise LimitError(f"the wave cannot number the moves of {free.size:,} cells; split the grid")

    # Rows are built a band at a time, which keeps the strided writes within the cache.
    band = max(1, 2**15 // width)
    walled = np.pad(free, 1)
    targets = np.empty((height, width, len(moves)), np.int32)
    for top in range(0, height, band):
        bottom = min(height, top + band)
        positions = np.arange(top * width, bottom * width, dtype=np.int32).reshape(-1, width)
        for slot, (down, right) in enumerate(moves):
            passable = walled[1 + top + down : 1 + bottom + down, 1 + right : 1 + right + width]
            if partitions is not None:
                passable = passable & _is_unbarred(
                    partitions[2 * top : 2 * bottom + 1], down, right
                )
            offsets = passable * np.int32(down * width + right)
            np.add(positions, offsets, out=targets[top:bottom, :, slot])
    starts = np.arange(0, slots + 1, len(moves), dtype=np.int32)
    weights = np.broadcast_to(1.0, slots)  # The wave never reads them, so they take no memory.
    return csr_array((weights, targets.ravel(), starts), shape=(free.size, free.size))


def _is_unbarred(partitions: Mask, down: int, right: int) -> Mask:
    """From which cells no partition bars a move. A diagonal one needs a way on either side."""
    height, width = partitions.shape

    def is_open(rows: int, columns: int) -> Mask:
        return ~walled[2 + rows : height + 1 + rows : 2, 2 + columns : width + 1 + columns : 2]

    walled = np.pad(partitions, 1, constant_values=True)
    if not down or not right:
        return is_open(down, right)
    down_first = is_open(down, 0) & is_open(2 * down, right)
    right_first = is_open(0, right) & is_open(down, 2 * right)
    return down_first | right_first


def grid_graph(
    free: Mask, *, diagonal: bool = False, partitions: Mask | None = None
) -> IndexedGraph:
    """The free cells as nodes named ``ROW,COL``, joined to their free neighbours."""
    positions = np.flatnonzero(free)
    adjacency = grid_adjacency(free, diagonal=diagonal, partitions=partitions)
    targets = adjacency.indices.reshape(free.size, -1)[positions]
    sources, slots = np.nonzero(targets > positions[:, None])
    cells = cells_at(positions, free.shape[1])
    names = list(map(cell_name, cells))
    graph = IndexedGraph.from_edges(
        names, sources, positions.searchsorted(targets[sources, slots]), directed=False
    )
    for axis, key in enumerate(("row", "column")):
        graph.node_data[key] = {name: cell[axis] for name, cell in zip(names, cells, strict=True)}
    return graph


class GridWave:
    """A wave sent from `start` through the free cells. The start itself need not be free."""

    def __init__(
        self, free: Mask, start: Cell, *, diagonal: bool = False, partitions: Mask | None = None
    ) -> None:
        self._shape: tuple[int, ...] = free.shape
        adjacency = grid_adjacency(free, diagonal=diagonal, partitions=partitions)
        self._spread = spread(adjacency, self._position(start))

    def _position(self, cell: Cell) -> int:
        row, column = cell_index(cell, self._shape)
        return row * self._shape[1] + column

    @property
    def reached(self) -> Mask:
        mask = self._spread.parents >= 0
        mask[self._spread.order[0]] = True
        return mask.reshape(self._shape)

    @property
    def labels(self) -> Ints:
        """1 at the start, one more with each step, and 0 where the wave never came."""
        return (self._spread.steps + 1).reshape(self._shape)

    def nearest(self, wanted: Mask) -> Cell | None:
        """The first of the wanted cells that the wave reached."""
        order = self._spread.order
        reached = order[wanted.ravel()[order]]
        found = cells_at(reached[:1], self._shape[1])
        return found[0] if found else None

    def route(self, finish: Cell) -> list[Cell] | None:
        """A shortest route from the start, both ends included, or None if there is none."""
        positions = self._spread.route(self._position(finish))
        return None if positions is None else cells_at(positions, self._shape[1])
