"""Grids as graphs, and the wave on them.

A *cell* is (row, column), counted from 1. It is *free* or a *wall*. A cell's *position* is its
number in reading order, counted from 0. The wave's *label* of a cell is its steps plus one.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from linkgraph.algorithms.wave import spread
from linkgraph.errors import InputError, LimitError
from linkgraph.indexed import IndexedGraph, Ints, Mask

Cell: TypeAlias = tuple[int, int]

_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True)
class Alphabet:
    """The characters of one kind of grid file."""

    walls: str
    passages: str
    paint: str
    """What a fill writes."""
    start_marks: str = "S"
    finish_marks: str = "EFG"

    @property
    def symbols(self) -> str:
        return self.walls + self.passages + self.start_marks + self.finish_marks


DIGITS = Alphabet("0", "1", paint="2")
DOTS = Alphabet("#", ".", paint="*")
BLANKS = Alphabet("#", " ", paint="*")
TERRAIN = Alphabet("@OTW", ".GS", paint="W", start_marks="", finish_marks="")


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of symbols, and enough of their file's form to write it again."""

    name: str
    symbols: NDArray[np.uint8]
    alphabet: Alphabet
    separator: str = ""
    header: tuple[str, ...] = ()

    @classmethod
    def from_rows(cls, name: str, rows: list[str], alphabet: Alphabet, separator: str = "") -> Grid:
        symbols = np.frombuffer("".join(rows).encode("ascii"), np.uint8)
        return cls(name, symbols.reshape(len(rows), -1), alphabet, separator)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.symbols.shape

    @cached_property
    def free(self) -> Mask:
        return ~self.holds(self.alphabet.walls)

    def holds(self, symbols: str) -> Mask:
        """The cells that show one of `symbols`."""
        found = np.zeros(self.shape, bool)
        for symbol in symbols:
            found |= self.symbols == ord(symbol)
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
            raise InputError(f"{wall}, and there is no open cell; see --invert")
        raise InputError(
            f"{wall}; choose an open cell, such as {cell_name(self._free_cell_near(index))}, "
            "or exchange walls and passages with --invert"
        )

    def _free_cell_near(self, index: tuple[int, int]) -> Cell:
        free = self.free
        rows = np.flatnonzero(free.any(axis=1))
        row = rows[abs(rows - index[0]).argmin()]
        columns = np.flatnonzero(free[row])
        return int(row) + 1, int(columns[abs(columns - index[1]).argmin()]) + 1


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def cell_index(cell: Cell, shape: tuple[int, ...], what: str = "the cell") -> tuple[int, int]:
    """A cell as an index into an array of `shape`, which must hold it."""
    is_pair = isinstance(cell, Collection) and len(cell) == 2
    if not is_pair or not all(isinstance(part, Integral) for part in cell):
        raise InputError(f"{what} {cell!r} is not (row, column), two whole numbers")
    if not (1 <= cell[0] <= shape[0] and 1 <= cell[1] <= shape[1]):
        raise InputError(
            f"{what} {cell_name(cell)} is off the grid; "
            f"rows run from 1 to {shape[0]} and columns from 1 to {shape[1]}"
        )
    return int(cell[0]) - 1, int(cell[1]) - 1


def cells_at(positions: ArrayLike, width: int) -> list[Cell]:
    rows, columns = np.divmod(np.asarray(positions, np.intp), width)
    return list(zip((rows + 1).tolist(), (columns + 1).tolist(), strict=True))


def border(shape: tuple[int, ...]) -> Mask:
    """The cells of the first and last row and column."""
    mask = np.ones(shape, bool)
    mask[1:-1, 1:-1] = False
    return mask


def grid_adjacency(free: Mask, *, diagonal: bool = False) -> csr_array:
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
    walled, band = np.pad(free, 1), max(1, 2**15 // width)
    targets = np.empty((height, width, len(moves)), np.int32)
    for top in range(0, height, band):
        bottom = min(height, top + band)
        positions = np.arange(top * width, bottom * width, dtype=np.int32).reshape(-1, width)
        for slot, (down, right) in enumerate(moves):
            passable = walled[1 + top + down : 1 + bottom + down, 1 + right : 1 + right + width]
            offsets = passable * np.int32(down * width + right)
            np.add(positions, offsets, out=targets[top:bottom, :, slot])
    starts = np.arange(0, slots + 1, len(moves), dtype=np.int32)
    weights = np.broadcast_to(1.0, slots)  # The wave never reads them, so they take no memory.
    return csr_array((weights, targets.ravel(), starts), shape=(free.size, free.size))


def grid_graph(free: Mask, *, diagonal: bool = False) -> IndexedGraph:
    """The free cells as nodes named ``ROW,COL``, joined to their free neighbours."""
    positions = np.flatnonzero(free)
    targets = grid_adjacency(free, diagonal=diagonal).indices.reshape(free.size, -1)[positions]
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

    def __init__(self, free: Mask, start: Cell, *, diagonal: bool = False) -> None:
        self._shape: tuple[int, ...] = free.shape
        self._spread = spread(grid_adjacency(free, diagonal=diagonal), self._position(start))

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
        found = cells_at(order[wanted.ravel()[order]][:1], self._shape[1])
        return found[0] if found else None

    def route(self, finish: Cell) -> list[Cell] | None:
        """A shortest route from the start, both ends included, or None if there is none."""
        positions = self._spread.route(self._position(finish))
        return None if positions is None else cells_at(positions, self._shape[1])
