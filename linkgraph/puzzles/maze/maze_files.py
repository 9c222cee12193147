"""From a file, a text or an array to the plan of a maze."""

from dataclasses import replace
from math import dist

import numpy as np

from linkgraph.errors import InputError
from linkgraph.files import MAX_CELLS
from linkgraph.graph import Mask
from linkgraph.messages import log, option
from linkgraph.puzzles.grid import DIGITS, Cell, Grid, cells_of
from linkgraph.puzzles.grid_files import GridSource, load_grid
from linkgraph.puzzles.maze.plan import Door, Plan, bounds, doors_of
from linkgraph.puzzles.maze.rooms import plan_of_rooms, walls_by_character
from linkgraph.puzzles.notations.alphabets import BLOCKS, HALF_BLOCKS
from linkgraph.puzzles.notations.line_art import LineArt
from linkgraph.puzzles.raster import Raster

# An A4 page at 600 dpi fits. Solving and drawing take about 60 bytes a pixel.
_MAX_PIXELS = 36_000_000


def load_plan(
    source: GridSource,
    *,
    invert: bool = False,
    encoding: str | None = None,
    max_cells: int = MAX_CELLS,
) -> Plan:
    grid = load_grid(source, encoding=encoding, max_cells=max_cells, usual_max_pixels=_MAX_PIXELS)
    if isinstance(grid, Raster):
        from linkgraph.puzzles.maze.scanning import plan_of_picture

        return plan_of_picture(grid, invert=invert)
    if isinstance(grid, LineArt):
        if invert:
            raise InputError(
                f"{grid.name} is drawn in lines, which are its walls; drop {option('invert', True)}"
            )
        return plan_of_rooms(grid) or _plan_of_cells(walls_by_character(grid))
    is_digits = grid.alphabet == DIGITS
    grid = _with_square_cells(grid)
    plan = _plan_of_cells(grid.inverted() if invert else grid)
    if is_digits:
        return replace(plan, other_reading=_reading_of_digits(invert))
    return plan


def _reading_of_digits(invert: bool) -> str:
    flag = option("invert", True)
    if invert:
        return f"read 1 as a wall and 0 as a passage; if the zeros are the walls, drop {flag}"
    return f"read 0 as a wall and 1 as a passage; if the ones are the walls, give {flag}"


def _plan_of_cells(grid: Grid) -> Plan:
    """The spaces round a drawing, such as its indent, are outside the maze if a wall rings it."""
    if " " not in grid.alphabet.passages or grid.free.all():
        return Plan(grid, doors_of(grid.free) or [])
    rows, columns = bounds(~grid.free)
    gaps = doors_of(grid.free[rows, columns])
    if gaps is None or not grid.free[rows, columns].any():
        return Plan(grid)
    doors = [[(row + rows.start, column + columns.start) for row, column in gap] for gap in gaps]
    beyond = np.ones(grid.shape, bool)
    beyond[rows, columns] = False
    # A mark may stand just outside a door. One that stands elsewhere makes the ground a passage.
    for mark in cells_of(beyond & ~grid.holds(" ")):
        door = _door_beside(mark, doors)
        if door is None:
            return Plan(grid)
        door.append(mark)
    return Plan(grid, doors, beyond & grid.holds(" "))


def _door_beside(cell: Cell, doors: list[Door]) -> Door | None:
    return next((door for door in doors if any(dist(cell, gap) == 1 for gap in door)), None)


def _with_square_cells(grid: Grid) -> Grid:
    """A character is twice as tall as it is wide, so people double or halve their blocks."""
    if grid.alphabet.walls[0] not in BLOCKS:
        return grid
    if grid.holds(HALF_BLOCKS).any():
        return _with_halves_apart(grid)
    rows, columns = bounds(~grid.holds(" "))
    for repeat in 2, 3:
        if _is_repeated(grid.free[rows, columns], repeat):
            log.info("%s: read each %d characters as one cell", grid.name, repeat)
            return _with_repeats_joined(replace(grid, symbols=grid.symbols[:, columns]), repeat)
    return grid


def _with_halves_apart(grid: Grid) -> Grid:
    log.info("%s: read each line of half blocks as two rows", grid.name)
    upper, lower = HALF_BLOCKS[0], HALF_BLOCKS[1]
    symbols = grid.symbols.repeat(2, axis=0)
    symbols[::2][grid.holds(lower)] = ord(" ")
    symbols[1::2][grid.holds(upper + grid.alphabet.marks)] = ord(" ")
    # With an odd number of rows, one half of the first or the last line is unused.
    rows, _ = bounds(symbols != ord(" "))
    return replace(grid, symbols=symbols[rows])


def _is_repeated(free: Mask, repeat: int) -> bool:
    """
    >>> _is_repeated(np.array([[0, 0, 1, 1]]), 2), _is_repeated(np.array([[0, 1, 1, 0]]), 2)
    (True, False)
    """
    if free.shape[1] % repeat or free.shape[1] == repeat:
        return False
    return np.array_equal(free, free[:, ::repeat].repeat(repeat, axis=1))


def _with_repeats_joined(grid: Grid, repeat: int) -> Grid:
    """A mark may stand in any of a cell's characters."""
    symbols = grid.symbols[:, ::repeat].copy()
    rows, columns = grid.holds(grid.alphabet.marks).nonzero()
    symbols[rows, columns // repeat] = grid.symbols[rows, columns]
    return replace(grid, symbols=symbols)
