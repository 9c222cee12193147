"""The plan of a maze in a picture. Its pixels are the cells."""

from itertools import starmap

import numpy as np

from linkgraph.notes import log
from linkgraph.puzzles.grid import Alphabet, Cell, Grid, cell_name
from linkgraph.puzzles.maze.color_marks import find_marks
from linkgraph.puzzles.maze.enclosure import Enclosure, find_enclosure, without_frame
from linkgraph.puzzles.maze.inks import Inks, find_inks
from linkgraph.puzzles.maze.plan import Plan, Scan
from linkgraph.puzzles.maze.plotted import Box, Colors, plot_box, without_rules
from linkgraph.puzzles.raster import Raster

_PIXELS = Alphabet("#", ".", paint="*", start_marks="S", finish_marks="F")


def plan_of_picture(raster: Raster, *, invert: bool) -> Plan:
    name = raster.name
    colors, box = _maze_colors(raster)
    inks = find_inks(colors, name, invert=invert)
    shade = "dark" if inks.are_walls_dark else "light"
    guess = f"read the {shade} pixels as walls; --invert exchanges walls and passages"
    enclosure = _enclosure(inks, name)

    def on_page(cell: Cell) -> Cell:
        return cell[0] + box[0].start, cell[1] + box[1].start

    symbols = np.full(raster.shape, ord("."), np.uint8)
    symbols[box][enclosure.walls] = ord("#")
    marks = {sign: on_page(cell) for sign, cell in find_marks(inks, enclosure, name).items()}
    for sign, (row, column) in marks.items():
        symbols[row - 1, column - 1] = ord(sign)
    if marks:
        log.info("%s: took %s", name, " and ".join(starmap(_meaning, marks.items())))
    outside = np.ones(raster.shape, bool)
    outside[box] = ~enclosure.inside
    doors = [list(map(on_page, door)) for door in enclosure.doors]
    is_doubtful = not inks.are_walls_dark or _may_be_corridors(enclosure)
    scan = Scan(raster, enclosure.clearance, is_doubtful)
    return Plan(Grid(name, symbols, _PIXELS), doors, outside, scan=scan, other_reading=guess)


def _maze_colors(raster: Raster) -> tuple[Colors, Box]:
    """The pixels of the maze alone, and where they are in the picture."""
    colors = raster.on_paper()
    box = plot_box(colors)
    if box is None:
        box = slice(0, raster.shape[0]), slice(0, raster.shape[1])
    else:
        log.info("%s: took it for a plot, and left out its frame and all round it", raster.name)
    unruled = without_rules(colors[box])
    if unruled is None:
        return colors[box], box
    log.info("%s: took the lines that run right across it for a grid, and no walls", raster.name)
    return unruled, box


def _may_be_corridors(enclosure: Enclosure) -> bool:
    """Whether the walls are as wide as passages, and no doors show which is which."""
    return not enclosure.doors and bool(enclosure.walls[enclosure.inside].mean() > 0.3)


def _meaning(sign: str, cell: Cell) -> str:
    return f"the mark at {cell_name(cell)} as the {'start' if sign == 'S' else 'finish'}"


def _enclosure(inks: Inks, name: str) -> Enclosure:
    """A closed line is the page's frame if it stands clear of a maze that has two doors."""
    enclosure = find_enclosure(inks.walls)
    framed = None if enclosure.doors else without_frame(inks.walls)
    if framed is not None and len((inner := find_enclosure(framed)).doors) == 2:
        log.info("%s: took the line round the picture for a frame, and no wall", name)
        return inner
    return enclosure
