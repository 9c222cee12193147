"""The shortest route through a maze, by the wave (Lee's algorithm).

`maze_files` makes a `Plan` of a grid of cells, of the `rooms` in a drawing of lines, or of the
pixels of a picture, where `scanning` asks `colors` for the walls and the marks, and `enclosure` for
the doors. `plan` says where to start and to finish, and `Maze` sends the wave.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from linkgraph.files import MAX_CELLS
from linkgraph.graph import IndexedGraph, Ints, Mask, Node
from linkgraph.messages import log
from linkgraph.puzzles.grid import Cell, GridWave, cell_index, cell_name, grid_graph
from linkgraph.puzzles.grid_files import GridSource
from linkgraph.puzzles.maze.maze_files import load_plan
from linkgraph.puzzles.maze.plan import Plan, doors_of, find_ends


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


class Maze:
    """A plan, two cells of it, and the route between them."""

    def __init__(
        self, plan: Plan, start: Cell | None, finish: Cell | None, *, diagonal: bool
    ) -> None:
        plan = plan.reaching(start, "the start").reaching(finish, "the finish")
        self.plan, self.free, self.diagonal = plan, plan.free, diagonal
        self.start, goal = find_ends(plan, start, finish)
        self._wave = GridWave(self.free, self.start, diagonal=diagonal, partitions=plan.partitions)
        routes = filter(None, map(self._wave.route, goal))
        self.route = min(routes, key=len, default=None)
        self.finish = self.route[-1] if self.route else goal[0]
        self._name_the_guess()

    @property
    def steps(self) -> int | None:
        return None if self.route is None else len(self.route) - 1

    @cached_property
    def labels(self) -> Ints:
        """The wave's labels up to the round that reaches the finish; 0 is no label."""
        labels = self._wave.labels
        last = labels[cell_index(self.finish, labels.shape)]
        if last:
            labels[labels > last] = 0
        return labels

    def graph(self) -> IndexedGraph:
        """The open cells and the moves between them, with the route's edges in red."""
        graph = grid_graph(self.free, diagonal=self.diagonal, partitions=self.plan.partitions)
        if not self.route:
            return graph
        steps: Iterable[tuple[Node, Node]] = pairwise(map(cell_name, self.route))
        return replace(graph, edge_data={"color": dict.fromkeys(steps, "red")})

    def _name_the_guess(self) -> None:
        """Say how walls were told from passages, where the answer may be owed to that."""
        name, guess = self.plan.name, self.plan.other_reading
        if guess is None:
            return
        if self.plan.scan is not None:
            if self.route is None or self.plan.scan.is_doubtful:
                log.info("%s: %s", name, guess)
        elif _is_walled_in_passages(self.plan):
            log.warning("%s: the border is open nearly all round; %s", name, guess)
        elif self.route is None or _has_walls_for_ends(self.free):
            log.info("%s: %s", name, guess)


def _is_walled_in_passages(plan: Plan) -> bool:
    """Whether the other reading would give the maze an outer wall, and corridors within it."""
    walls = ~plan.free
    return doors_of(walls) is not None and 4 * int(np.count_nonzero(walls)) > walls.size


def _has_walls_for_ends(free: Mask) -> bool:
    """Whether both corners are closed, where routes usually end, and not by an outer wall."""
    if np.any(free[[0, -1], [0, -1]]):
        return False
    is_mostly_wall = 4 * int(np.count_nonzero(free)) < free.size
    return is_mostly_wall or doors_of(free) is None
