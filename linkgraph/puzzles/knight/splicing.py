"""A tour of any board from any start, in time linear in the cells.

The Hamiltonian engine tours a small *core* around the start. The rest is added in *wings*, one
to a side. A corner has only two moves, so a tour that does not end there makes both. One of them,
A to B below, is replaced by a detour through the wing, from an a to a b::

    . . A | . . . .
    . . . | b a . .
    . B . | a . . .
    . . . | b . . .

A long wing is a shorter wing with a wing of its own, so the engine only sees small blocks.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from linkgraph.algorithms.hamilton.engine import find_route
from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.algorithms.search import Impossible
from linkgraph.graph import IndexedGraph, Ints
from linkgraph.processes.clock import Clock
from linkgraph.puzzles.grid import Cell
from linkgraph.puzzles.knight.board import Board, has_closed_tour


@dataclass(frozen=True)
class Axes:
    """How a block lies on the board: what a step down and a step right add to a square."""

    down: int
    right: int

    @property
    def transposed(self) -> Axes:
        return Axes(self.right, self.down)

    def at(self, row: int, column: int) -> int:
        return row * self.down + column * self.right

    def lay(self, block: Board, squares: Ints) -> Ints:
        rows, columns = np.divmod(squares, block.columns)
        laid: Ints = rows * self.down + columns * self.right
        return laid


def construct(board: Board, start: Cell, clock: Clock) -> Ints:
    """The squares of a tour that `check_theorems` allows. It is closed wherever one can be."""
    axes = Axes(board.columns, 1)
    row, column = start[0] - 1, start[1] - 1
    if board.rows > board.columns:
        board, axes = Board(board.columns, board.rows), axes.transposed
        row, column = column, row
    # A closed tour may be begun anywhere, so its core stays in the corner.
    is_closed = has_closed_tour(board)
    top, height = _core_span(board.rows, 0 if is_closed else row, board.rows)
    left, width = _core_span(board.columns, 0 if is_closed else column, board.rows)
    core = Board(height, width)
    if is_closed:
        squares = _closed_core(core)
    else:
        squares = _open_core(core, (row - top) * width + column - left, whole=core == board)
    tour = axes.lay(core, squares) + axes.at(top, left)

    wings = _Wings(clock)
    bottom, right = top + height, left + width
    for corner, along, out, side, depth in (
        ((top, right), axes.down, axes.right, height, board.columns - right),
        ((top, left - 1), axes.down, -axes.right, height, left),
        ((bottom, 0), axes.right, axes.down, board.columns, board.rows - bottom),
        ((top - 1, 0), axes.right, -axes.down, board.columns, top),
    ):
        if not depth:
            continue
        tour = wings.attach(tour, axes.at(*corner), Axes(along, out), side, depth)
        if side == 4:
            opposite = axes.at(*corner) + 3 * along
            tour = wings.attach(tour, opposite, Axes(-along, out), side, depth)
    return np.roll(tour, -np.argmax(tour == axes.at(row, column)))


def _step(rows: int) -> int:
    """The least depth of a wing. Every depth is a multiple of it."""
    return 4 if rows == 3 else 6


def _core_span(length: int, start: int, rows: int) -> tuple[int, int]:
    """Where the core begins along one side, and its length. No wing touches the start."""
    step = _step(rows)
    # A smaller core may have only tours that end in a corner, as 5x5 has.
    least = 11 if rows == 3 else 6
    before = max(0, min(start - 1, length - least)) // step * step
    after = max(0, length - max(start + 2, before + least)) // step * step
    return before, length - before - after


@dataclass
class _Wings:
    clock: Clock
    known: dict[tuple[Axes, int, int], Ints] = field(default_factory=dict)

    def attach(self, route: Ints, origin: int, axes: Axes, rows: int, columns: int) -> Ints:
        """`route` with a detour through the block whose top left square is `origin`."""
        detour = self._detour(axes, rows, columns) + origin
        self.clock.check()
        corner = int(np.argmax(route == origin + axes.at(0, -1)))
        if route[corner - 1] == origin + axes.at(2, -2):
            return np.concatenate([route[:corner], detour[::-1], route[corner:]])
        return np.concatenate([route[: corner + 1], detour, route[corner + 1 :]])

    def _detour(self, axes: Axes, rows: int, columns: int) -> Ints:
        key = axes, rows, columns
        if key not in self.known:
            step = _step(rows)
            cut = columns // (2 * step) * step
            if cut:
                first = self._detour(axes, rows, columns - cut)
                detour = self.attach(first, axes.at(0, columns - cut), axes, rows, cut)
            elif cut := rows // (2 * step) * step:
                first = self._detour(axes, rows - cut, columns)
                detour = self.attach(first, axes.at(rows - cut, 0), axes.transposed, columns, cut)
            else:
                detour = axes.lay(Board(rows, columns), _small_detour(Board(rows, columns)))
            self.known[key] = detour
        return self.known[key]


@lru_cache
def _small_detour(block: Board) -> Ints:
    width = block.columns
    squares = list(range(block.size))
    if block.rows == 4:
        # On four rows a tour finishes the white outer and black inner squares before it turns to
        # the others, so a wing takes two detours, mirror images of each other.
        squares = [square for square in squares if _is_in_first_half(*divmod(square, width))]
    return _path(block, squares, firsts=[width + 1, 2 * width], lasts=[width, 3 * width])


def _is_in_first_half(row: int, column: int) -> bool:
    is_inner = row in (1, 2)
    is_white = (row + column) % 2 == 1
    return is_white != is_inner


@lru_cache
def _closed_core(core: Board) -> Ints:
    """A closed tour, cut open where no wing will join."""
    return _path(core, range(core.size), [1], set(core.jumps(1)) - _corners(core))


@lru_cache
def _open_core(core: Board, start: int, *, whole: bool) -> Ints:
    lasts = set(range(core.size))
    if not whole:
        lasts -= _corners(core)
    if core.rows == 4:
        lasts = {square for square in lasts if square // core.columns in (0, 3)}
    return _path(core, range(core.size), [start], lasts)


def _corners(block: Board) -> set[int]:
    return {0, block.columns - 1, block.size - block.columns, block.size - 1}


def _path(
    block: Board, squares: Iterable[int], firsts: Iterable[int], lasts: Iterable[int]
) -> Ints:
    """A knight's path through `squares`, found as a cycle through three more nodes."""
    before, between, after = range(block.size, block.size + 3)
    edges = [
        *zip(*block.edges(), strict=True),
        *((before, square) for square in firsts if square < block.size),
        *((after, square) for square in lasts if square < block.size),
        (before, between),
        (between, after),
    ]
    whole = IndexedGraph.from_edges(range(after + 1), *np.transpose(edges), directed=False)
    graph = whole.subgraph(np.array([between, before, after, *squares]))
    problem = Problem(graph, closed=True, start=0, clock=Clock())
    try:
        return np.array(problem.nodes(find_route(problem))[2:-1], np.int32)
    except Impossible as proof:
        # The theorems have promised a tour, so this must never reach a user as "none".
        raise AssertionError(f"a block of {block} has no path") from proof
