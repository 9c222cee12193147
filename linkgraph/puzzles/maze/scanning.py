"""The plan of a maze in a picture. Its pixels are the cells."""

from itertools import starmap
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from linkgraph.graph import Ints, Mask
from linkgraph.messages import log, option
from linkgraph.puzzles.grid import Alphabet, Cell, Grid, cell_name
from linkgraph.puzzles.maze.colors import Segmentation, find_marks, segment
from linkgraph.puzzles.maze.enclosure import Enclosure, find_enclosure, widest_shape, without_frame
from linkgraph.puzzles.maze.plan import CORNERS, Plan, Scan, bounds
from linkgraph.puzzles.raster import Raster

Colors: TypeAlias = NDArray[np.uint8]
Box: TypeAlias = tuple[slice, slice]

# Levels of a channel, which runs to 255.
_PAPER = 225
_FRAME = 160
_SAME_COLOR = 30
_LEAST_GRID_LINES = 4
# The share of a line that is enough: a smoothed frame is pale at its ends.
_THROUGHOUT = 0.99

_PIXELS = Alphabet("#", ".", paint="*", start_marks="S", finish_marks="F")


def plan_of_picture(raster: Raster, *, invert: bool) -> Plan:
    name = raster.name
    colors, box = _maze_colors(raster)
    segmentation = segment(colors, name, invert=invert)
    shade = "dark" if segmentation.are_walls_dark else "light"
    flag = option("invert", True)
    guess = f"read the {shade} pixels as walls; {flag} exchanges walls and passages"
    enclosure = _enclosure(segmentation, name)

    def on_page(cell: Cell) -> Cell:
        return cell[0] + box[0].start, cell[1] + box[1].start

    symbols = np.full(raster.shape, ord("."), np.uint8)
    symbols[box][enclosure.walls] = ord("#")
    marks = {
        sign: on_page(cell) for sign, cell in find_marks(segmentation, enclosure, name).items()
    }
    for sign, (row, column) in marks.items():
        symbols[row - 1, column - 1] = ord(sign)
    if marks:
        log.info("%s: took %s", name, " and ".join(starmap(_meaning, marks.items())))
    outside = np.ones(raster.shape, bool)
    outside[box] = ~enclosure.inside
    doors = [list(map(on_page, door)) for door in enclosure.doors]
    is_doubtful = not segmentation.are_walls_dark or _may_be_corridors(enclosure)
    scan = Scan(raster, enclosure.clearance, is_doubtful)
    return Plan(Grid(name, symbols, _PIXELS), doors, outside, scan=scan, other_reading=guess)


def _maze_colors(raster: Raster) -> tuple[Colors, Box]:
    """The pixels of the maze alone, and where they are in the picture."""
    colors = raster.on_paper()
    box = _plot_box(colors)
    if box is None:
        box = slice(0, raster.shape[0]), slice(0, raster.shape[1])
    else:
        log.info("%s: took it for a plot, and left out its frame and all round it", raster.name)
    tiles = _without_grid_lines(colors[box])
    if tiles is None:
        return colors[box], box
    log.info("%s: took the lines that run right across it for a grid, and no walls", raster.name)
    return tiles, box


def _may_be_corridors(enclosure: Enclosure) -> bool:
    """Whether the walls are as wide as passages, and no doors show which is which."""
    return not enclosure.doors and bool(enclosure.walls[enclosure.inside].mean() > 0.3)


def _meaning(sign: str, cell: Cell) -> str:
    return f"the mark at {cell_name(cell)} as the {'start' if sign == 'S' else 'finish'}"


def _enclosure(segmentation: Segmentation, name: str) -> Enclosure:
    """A closed line is the page's frame if it stands clear of a maze that has two doors."""
    enclosure = find_enclosure(segmentation.walls)
    framed = None if enclosure.doors else without_frame(segmentation.walls)
    if framed is not None and len((inner := find_enclosure(framed)).doors) == 2:
        log.info("%s: took the line round the picture for a frame, and no wall", name)
        return inner
    return enclosure


# What a plotting program adds to a maze of square tiles: a page, axes, and a ruled grid.


def _plot_box(colors: Colors) -> Box | None:
    """Where the tiles are, if they stand on a white page in a frame or in colours of their own."""
    is_paper = colors.min(axis=2) > _PAPER
    if not is_paper[CORNERS].all() or is_paper.all():
        return None
    box = _largest_rectangle(~is_paper)
    if box is None:
        return None
    within_frame = _within_frame(colors, box)
    # Were this the dark outer wall of a maze, the page would show in its passages.
    has_own_ground = is_paper[box].mean() < 0.01
    return within_frame if within_frame != box or has_own_ground else None


def _largest_rectangle(ink: Mask) -> Box | None:
    """The box of the largest shape, without its ticks; None if ink does not run all round it."""
    shape = widest_shape(ink)
    rows, columns = _fullest_span(shape.sum(axis=1)), _fullest_span(shape.sum(axis=0))
    inner = shape[rows, columns]
    is_closed = np.concatenate([inner[[0, -1]], inner[:, [0, -1]]], axis=None).mean() > _THROUGHOUT
    is_whole = inner.size > 0.8 * shape[bounds(shape)].size
    is_large = 8 * inner.size > ink.size
    return (rows, columns) if is_closed and is_whole and is_large else None


def _fullest_span(counts: Ints) -> slice:
    full = np.flatnonzero(counts > 0.9 * counts.max())
    return slice(int(full[0]), int(full[-1]) + 1)


def _within_frame(colors: Colors, box: Box) -> Box:
    """Without the dark lines at the box's sides that are far thinner than the tiles within."""
    is_dark = colors[box].max(axis=2) < _FRAME
    dark_rows, dark_columns = is_dark.mean(axis=1) > _THROUGHOUT, is_dark.mean(axis=0) > _THROUGHOUT
    sides = dark_rows, dark_rows[::-1], dark_columns, dark_columns[::-1]
    top, bottom, left, right = (_frame_width(side, is_dark) for side in sides)
    rows, columns = box
    return (
        slice(rows.start + top, rows.stop - bottom),
        slice(columns.start + left, columns.stop - right),
    )


def _frame_width(are_dark: Mask, is_dark: Mask) -> int:
    """`are_dark` tells of each line of pixels, from one side inwards. The first may be smoothed."""
    width = 1 + int(are_dark[1:].argmin()) if len(are_dark) > 1 else 0
    is_line = bool(are_dark[:width].any())
    are_tiles = (_is_made_of_squares(mask, 3 * width) for mask in (is_dark, ~is_dark))
    return width if is_line and all(are_tiles) else 0


def _is_made_of_squares(mask: Mask, side: int) -> bool:
    """Whether squares of this side cover nearly all of it, as they do tiles, and not lines."""
    covered = ndimage.grey_opening(mask, side, mode="constant")
    return bool(np.count_nonzero(covered) > 0.8 * np.count_nonzero(mask))


def _without_grid_lines(colors: Colors) -> Colors | None:
    """With the tiles spread over the lines between them; None if there are none.

    No maze has several walls that run right across it, both ways.
    """
    rows = _past_grid_lines(colors)
    columns = None if rows is None else _past_grid_lines(colors.transpose(1, 0, 2))
    if rows is None or columns is None:
        return None
    return colors[rows][:, columns]


def _past_grid_lines(colors: Colors) -> Ints | None:
    """For each row, the nearest that is no thin line of one colour; None if few are such lines."""
    is_line = np.array([_is_one_color(row) for row in colors])
    changes = np.flatnonzero(np.diff(is_line, prepend=False, append=False))
    starts, widths = changes[::2], changes[1::2] - changes[::2]
    if len(starts) < _LEAST_GRID_LINES:
        return None
    is_thin = 4 * widths <= np.median(np.diff(starts))
    if np.count_nonzero(is_thin) < _LEAST_GRID_LINES:
        return None
    is_line[is_line] = is_thin.repeat(widths)
    nearest: Ints = ndimage.distance_transform_cdt(
        is_line, return_distances=False, return_indices=True
    )[0]
    return nearest


def _is_one_color(row: Colors) -> bool:
    return all(np.ptp(channel) <= _SAME_COLOR for channel in row.T)
