"""The shortest route through a maze.

`reading` makes a `Plan` of a grid, of the `rooms` on the `lattice` of a drawing of lines, or of a
picture: `scanning` takes off what was `plotted` round it, and asks `inks` for its walls,
`enclosure` for its doors, and `color_marks`. `ends` says where to start and to finish, and
`solution` sends the wave.
"""

from linkgraph.files import MAX_CELLS
from linkgraph.puzzles.grid import Cell
from linkgraph.puzzles.grid_files import GridSource
from linkgraph.puzzles.maze.maze_files import load_plan
from linkgraph.puzzles.maze.solution import Maze

__all__ = ["solve_maze"]


def solve_maze(
    grid: GridSource,
    *,
    start: Cell | None = None,
    finish: Cell | None = None,
    diagonal: bool = False,
    invert: bool = False,
    encoding: str | None = None,
    max_cells: int = MAX_CELLS,
) -> list[Cell] | None:
    """A shortest route through a maze, both ends included, or None if there is none.

    `grid` is the path of a text file or a PNG, a text of several lines, its rows as strings, or a
    table in which 0 is a wall and 1 a passage; `invert` exchanges those. Cells are (row, column),
    counted from 1. In a drawing of lines they are the rooms, and in a PNG the pixels.

    The ends default to the marked cells, such as ``S`` and ``F``; then to the doors in the outer
    wall; then to the first and the last open cell in reading order. With `diagonal` a cell has
    eight neighbours, and corners may be cut.

    Raises `InputError` for a malformed grid, and for an end that is no open cell.

    >>> solve_maze(["..#", "#..", "##."])
    [(1, 1), (1, 2), (2, 2), (2, 3), (3, 3)]
    >>> solve_maze(["+  +--+", "|     |", "+--+  +"])
    [(1, 1), (1, 2)]
    >>> solve_maze([[1, 0], [0, 1]]) is None
    True
    >>> solve_maze([[1, 0], [0, 1]], diagonal=True)
    [(1, 1), (2, 2)]
    """
    plan = load_plan(grid, invert=invert, encoding=encoding, max_cells=max_cells)
    return Maze(plan, start, finish, diagonal=diagonal).route
