"""Filling a contour from a point, by the wave.

The wave moves through sides only, so a contour whose cells touch at corners still holds.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from linkgraph.errors import InputError
from linkgraph.files import MAX_CELLS
from linkgraph.graph import Mask
from linkgraph.messages import log, option
from linkgraph.puzzles.grid import DIGITS, Cell, Grid, GridWave, border, cell_index
from linkgraph.puzzles.grid_files import GridSource, load_grid
from linkgraph.puzzles.raster import Raster


@dataclass(frozen=True, eq=False)
class Fill:
    """The result of `fill_contour`."""

    mask: Mask = field(repr=False)
    """A boolean array of the grid's shape, true where the paint ran."""
    filled: int
    """How many cells that is."""
    leak: list[Cell] | None
    """A shortest route from the point to the border, through the gap; None if there is none."""

    @property
    def closed(self) -> bool:
        return self.leak is None


def flood(outline: Grid | Raster, at: Cell, tolerance: int = 0) -> Fill:
    if not 0 <= tolerance <= 255:
        raise InputError(f"the tolerance is {tolerance}; give one from 0 to 255")
    index = cell_index(at, outline.shape, f"{outline.name}: the point")
    if isinstance(outline, Raster):
        return _flood(outline.like(index, tolerance), at)
    if _may_be_drawn_in_ones(outline, index):
        inside = _flood(~outline.free, at)
        if inside.closed:
            log.info("%s: took the ones as the contour and the zeros as open", outline.name)
            return inside
    outline.check_free(at, "the point")
    fill = _flood(outline.free, at)
    if outline.alphabet == DIGITS and not fill.closed:
        invert = option("invert", True)
        log.info("%s: read 0 as the contour; if it is drawn in ones, give %s", outline.name, invert)
    return fill


def _may_be_drawn_in_ones(grid: Grid, index: tuple[int, int]) -> bool:
    """As a bitmap is: with zeros all round, and a zero at the point."""
    if grid.alphabet != DIGITS or grid.free[index]:
        return False
    return not grid.free[border(grid.shape)].any()


def _flood(free: Mask, at: Cell) -> Fill:
    wave = GridWave(free, at)
    mask = wave.reached
    way_out = wave.nearest(border(free.shape))
    leak = None if way_out is None else wave.route(way_out)
    return Fill(mask, int(np.count_nonzero(mask)), leak)


def inverted_outline(outline: Grid | Raster) -> Grid:
    if isinstance(outline, Raster):
        flag = option("invert", True)
        raise InputError(f"{flag} is for text grids; in a PNG the paint takes the point's colour")
    return outline.inverted()


def painted_grid(grid: Grid, fill: Fill, mark: str | None = None) -> Grid:
    """The grid with `mark`, or its alphabet's own paint, in the filled cells."""
    mark = grid.alphabet.paint if mark is None else mark
    is_one_sign = len(mark) == 1 and " " <= mark <= "~"
    if not is_one_sign or mark in ('"', grid.separator):
        raise InputError(f"cannot fill with {mark!r}; give one ASCII letter, digit or sign")
    return replace(grid, symbols=np.where(fill.mask, np.uint8(ord(mark)), grid.symbols))


def fill_contour(
    grid: GridSource,
    at: Cell,
    *,
    tolerance: int = 0,
    invert: bool = False,
    encoding: str | None = None,
    max_cells: int = MAX_CELLS,
) -> Fill:
    """Fill the contour around the cell `at`, which is (row, column), counted from 1.

    `grid` is what `solve_maze` takes, and its walls are the contour; with `invert`, its passages
    are. In a drawing of lines each character is a cell. In a PNG the paint runs over the pixels
    that differ from the one at `at` by at most `tolerance`, of 255, in every channel.
    The contour is closed if the paint does not reach the border.

    Raises `InputError` for a malformed grid, and for a point on the contour or off the grid.

    >>> fill = fill_contour([".##.", "#..#", ".##."], (2, 2))
    >>> fill.filled, fill.closed, fill.mask[1].tolist()
    (2, True, [False, True, True, False])
    >>> fill_contour([".##.", "#...", ".##."], (2, 2)).leak
    [(2, 2), (2, 3), (2, 4)]
    """
    outline = load_grid(grid, encoding=encoding, max_cells=max_cells)
    return flood(inverted_outline(outline) if invert else outline, at, tolerance)
