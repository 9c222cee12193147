"""A maze as lines of text, with its route as a red line."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import numpy as np

from linkgraph.graph import Ints, Mask
from linkgraph.messages import either, log
from linkgraph.puzzles.grid import Cell
from linkgraph.puzzles.maze import Maze

_RED, _PLAIN = "\x1b[1;31m", "\x1b[0m"
_UP, _DOWN, _LEFT, _RIGHT, _FALLING, _RISING = (1 << bit for bit in range(6))
_WAYS = {
    (-1, 0): _UP,
    (1, 0): _DOWN,
    (0, -1): _LEFT,
    (0, 1): _RIGHT,
    (1, 1): _FALLING,
    (-1, -1): _FALLING,
    (1, -1): _RISING,
    (-1, 1): _RISING,
}


@dataclass(frozen=True)
class Glyphs:
    shades: str
    """From all open to all wall."""
    joints: str
    """Indexed by the sum of the sides through which the route leaves a cell."""
    diagonals: dict[int, str]
    bend: str

    def line(self, ways: int) -> str:
        return self.joints[ways] if ways < _FALLING else self.diagonals.get(ways, self.bend)


BOXES = Glyphs(" ░▒▓█", "•│││─┘┐┤─└┌├─┴┬┼", {_FALLING: "╲", _RISING: "╱"}, "•")
ASCII = Glyphs(" .:%#", "+|||-+++-+++-+++", {_FALLING: "\\", _RISING: "/"}, "+")


@dataclass(frozen=True, eq=False)
class _Tiles:
    """What the map shows. A tile is a cell or, between rooms, the place of a partition."""

    free: Mask
    route: list[Cell]
    start: Cell
    finish: Cell


def maze_lines(maze: Maze, width: int, glyphs: Glyphs, *, labels: bool) -> Iterator[str]:
    """The map in at most `width` columns, scaled down if need be. Lines hold colour codes."""
    tiles = _tiles(maze)
    columns = tiles.free.shape[1]
    if labels:
        digits = len(str(maze.labels.max()))
        needed = columns * (digits + 2)
        if needed <= width:
            return _labelled(tiles, _tile_labels(maze, tiles), digits, glyphs)
        flag = either("--width")
        log.warning("the labels need %d columns and are left out of the map; see %s", needed, flag)
    across = ceil(columns / width)
    if across == 1:
        return _drawn(tiles, (1, 1), 2 if 2 * columns <= width else 1, glyphs)
    # A character is about twice as tall as it is wide.
    down = 2 * across
    flags = either("--width and -o")
    log.info("a character of the map stands for %dx%d cells; see %s", down, across, flags)
    return _drawn(tiles, (down, across), 1, glyphs)


def _tiles(maze: Maze) -> _Tiles:
    route = maze.route or []
    if maze.plan.partitions is None:
        return _Tiles(maze.plan.grid.free, route, maze.start, maze.finish)

    def between(one: Cell, other: Cell) -> Cell:
        return one[0] + other[0], one[1] + other[1]

    start, finish = between(maze.start, maze.start), between(maze.finish, maze.finish)
    passed = [start] if route else []
    for here, there in pairwise(route):
        passed += between(here, there), between(there, there)
    return _Tiles(~maze.plan.partitions, passed, start, finish)


def _tile_labels(maze: Maze, tiles: _Tiles) -> Ints:
    if maze.plan.partitions is None:
        return maze.labels
    labels = np.zeros(tiles.free.shape, maze.labels.dtype)
    labels[1::2, 1::2] = maze.labels
    return labels


def _labelled(tiles: _Tiles, labels: Ints, digits: int, glyphs: Glyphs) -> Iterator[str]:
    route = set(tiles.route)

    def shown(row: int, column: int) -> str:
        label = labels[row, column]
        if not tiles.free[row, column]:
            return glyphs.shades[-1] * (digits + 2)
        if label and (row + 1, column + 1) in route:
            return _RED + f"[{label}]".rjust(digits + 2) + _PLAIN
        return f" {label or '':>{digits}} "

    height, width = labels.shape
    for row in range(height):
        yield "".join(shown(row, column) for column in range(width)).rstrip()


def _drawn(tiles: _Tiles, block: tuple[int, int], repeat: int, glyphs: Glyphs) -> Iterator[str]:
    """Each `block` of tiles is `repeat` characters."""

    def place(cell: Cell) -> tuple[int, int]:
        return (cell[0] - 1) // block[0], (cell[1] - 1) // block[1]

    ways = dict.fromkeys(map(place, [tiles.finish, tiles.start]), 0)
    for here, there in pairwise(map(place, tiles.route)):
        if here != there:
            down, right = there[0] - here[0], there[1] - here[1]
            ways[here] = ways.get(here, 0) | _WAYS[down, right]
            ways[there] = ways.get(there, 0) | _WAYS[-down, -right]

    shades = [shade * repeat for shade in glyphs.shades]
    levels = _wall_levels(tiles.free, block, len(shades) - 1)
    rows = [[shades[level] for level in row.tolist()] for row in levels]
    ends = {place(tiles.finish): "F", place(tiles.start): "S"}
    for (row, column), joined in ways.items():
        head = ends.get((row, column)) or glyphs.line(joined)
        tail = glyphs.line(_LEFT | _RIGHT) if joined & _RIGHT else " "
        rows[row][column] = f"{_RED}{head}{tail * (repeat - 1)}{_PLAIN}"
    return ("".join(row).replace(_PLAIN + _RED, "").rstrip() for row in rows)


def _wall_levels(free: Mask, block: tuple[int, int], top: int) -> Ints:
    """How much of each block of tiles is wall, from 0 to `top`."""
    (height, width), (down, across) = free.shape, block
    rows, columns = np.arange(0, height, down), np.arange(0, width, across)
    bands = ((~free[row : row + down]).sum(axis=0) for row in rows)
    walls = np.array([np.add.reduceat(band, columns) for band in bands])
    sizes = np.outer(np.diff(rows, append=height), np.diff(columns, append=width))
    levels: Ints = np.rint(walls * top / sizes).astype(np.int8)
    return levels
