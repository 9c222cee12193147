"""A maze as it was read: where one may walk, its doors, and where to start and to finish."""

from dataclasses import dataclass, field, replace
from typing import Self, TypeAlias

import numpy as np

from linkgraph.errors import InputError
from linkgraph.graph import Ints, Mask
from linkgraph.messages import log, option
from linkgraph.puzzles.grid import Cell, Grid, cell_index, cell_name, cell_near, cells_at, cells_of
from linkgraph.puzzles.raster import Raster
from linkgraph.text import counted, listed

Door: TypeAlias = list[Cell]
"""The cells at one gap in the outer wall."""


@dataclass(frozen=True, eq=False)
class Scan:
    """The picture that a plan was read from. Its pixels are the cells."""

    raster: Raster
    clearance: int
    """How far the middle of a usual corridor is from its walls."""
    is_doubtful: bool
    """Whether its walls could well be the passages."""


@dataclass(frozen=True, eq=False)
class Plan:
    grid: Grid
    """Its marks are the ends."""
    doors: list[Door] = field(default_factory=list)
    outside: Mask | None = None
    """The open cells round the outer wall, by which no route may go."""
    partitions: Mask | None = None
    """The walls between the cells, as `GridWave` takes them, in a maze that is drawn in lines."""
    scan: Scan | None = None
    other_reading: str | None = None
    """If walls and passages were told apart by a guess: the guess, and how to overrule it."""

    @property
    def name(self) -> str:
        return self.grid.name

    @property
    def has_fine_cells(self) -> bool:
        """Whether a corridor is many cells wide, so that no map can show each of them."""
        return self.scan is not None and self.scan.clearance > 1

    @property
    def free(self) -> Mask:
        return self.grid.free if self.outside is None else self.grid.free & ~self.outside

    def reaching(self, end: Cell | None, role: str) -> Self:
        """An end that is given outside a drawing's wall makes all its ground part of the maze."""
        if end is None or self.outside is None or self.scan is not None:
            return self
        is_outside = self.outside[cell_index(end, self.grid.shape, f"{self.name}: {role}")]
        return replace(self, doors=[], outside=None) if is_outside else self

    def check_free(self, cell: Cell, role: str) -> None:
        """Refuse a cell where no route can be; `role` says what it is for."""
        what = f"{self.name}: {role}"
        index = cell_index(cell, self.grid.shape, what)
        self.grid.check_free(cell, role)
        if self.outside is not None and self.outside[index]:
            raise InputError(
                f"{what} {cell_name(cell)} is outside the maze; choose a cell within its outer "
                f"wall, such as {cell_name(cell_near(self.free, index))}"
            )


# The outer wall of a maze, and the gaps in it.


CORNERS = (0, 0, -1, -1), (0, -1, 0, -1)
"""As an index, the four of an array."""
MOST_DOORS = 8
"""A border with more gaps is no outer wall."""


def doors_of(free: Mask) -> list[Door] | None:
    """The gaps in a wall along the border, in reading order; None if there is no such wall.

    >>> doors_of(np.array([[0, 1, 0], [0, 1, 1], [0, 0, 0]], bool))
    [[(1, 2)], [(2, 3)]]
    >>> doors_of(np.array([[1, 1, 0], [0, 1, 1], [0, 0, 1]], bool)) is None
    True
    """
    if min(free.shape) < 3:
        return None
    perimeter = _perimeter(*free.shape)
    is_open = free.ravel()[perimeter]
    has_corners = not free[CORNERS].any()
    if not has_corners or 3 * is_open.sum() > len(perimeter):
        return None
    places = np.flatnonzero(is_open)
    gaps = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
    doors = [cells_at(np.sort(perimeter[gap]), free.shape[1]) for gap in gaps if len(gap)]
    return sorted(doors) if len(doors) <= MOST_DOORS else None


def _perimeter(height: int, width: int) -> Ints:
    """The positions of the border, clockwise from the top left corner."""
    across, down = np.arange(width - 1), np.arange(height - 1) * width
    last = height * width - 1
    perimeter: Ints = np.concatenate(
        [across, down + width - 1, last - across, last - width + 1 - down]
    )
    return perimeter


def bounds(mask: Mask) -> tuple[slice, slice]:
    """The least box that holds a mask, which must not be empty."""
    rows = np.flatnonzero(mask.any(axis=1))
    columns = np.flatnonzero(mask.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


# Where a route starts and finishes: as given, as marked, at the doors, or else at the corners.


def _from() -> str:
    return option("start", flag="--from")


def _to() -> str:
    return option("finish", flag="--to")


def find_ends(plan: Plan, start: Cell | None, finish: Cell | None) -> tuple[Cell, list[Cell]]:
    """The start, and the cells at the nearest of which the route finishes."""
    alphabet = plan.grid.alphabet
    if not plan.free.any():
        raise InputError(
            f"{plan.name} has no open cell; write {alphabet.passages[0]!r} for a passage, "
            f"or exchange walls and passages with {option('invert', True)}"
        )
    starts = _given_or_marked(plan, start, alphabet.start_marks, "the start", _from())
    goal = _given_or_marked(plan, finish, alphabet.finish_marks, "the finish", _to())
    if not starts or not goal:
        starts, goal = _at_doors(plan, starts, goal) or _at_corners(plan, starts, goal)
    return starts[0], goal


def _given_or_marked(
    plan: Plan, given: Cell | None, marks: str, role: str, flag: str
) -> list[Cell]:
    marked = cells_of(plan.grid.holds(marks))
    signs = sorted({chr(plan.grid.symbols[row - 1, column - 1]) for row, column in marked})
    is_one_place = len(signs) <= 1 and _is_one_block(marked)
    several = f"{plan.name}: several cells are marked {' or '.join(signs)}"
    if given is not None:
        plan.check_free(given, role)
        if not is_one_place:
            log.warning("%s, and were read as open", several)
        return [(int(given[0]), int(given[1]))]
    if not is_one_place:
        places = listed([f"({cell_name(cell)})" for cell in marked])
        raise InputError(f"{several}, at {places}; keep one, or give {flag}")
    return marked


def _is_one_block(cells: list[Cell]) -> bool:
    """Whether the cells fill a box of up to 2 by 2, as the goal of a micromouse maze does.

    >>> _is_one_block([(1, 1), (1, 2)]), _is_one_block([(1, 1), (2, 2)])
    (True, False)
    """
    if not cells:
        return True
    height, width = np.ptp(cells, axis=0) + 1
    return bool(max(height, width) <= 2 and height * width == len(cells))


def _at_doors(
    plan: Plan, starts: list[Cell], goal: list[Cell]
) -> tuple[list[Cell], list[Cell]] | None:
    """If just as many doors are unused as ends are unknown."""
    known = {*starts, *goal}
    unused = [door for door in plan.doors if known.isdisjoint(door)]
    if len(unused) != (1 if known else 2):
        return None
    if not known:
        log.info("%s: took the two doors in the outer wall as the ends", plan.name)
    elif starts:
        log.info("%s: took the door in the outer wall as the finish; see %s", plan.name, _to())
    else:
        log.info("%s: took the door in the outer wall as the start; see %s", plan.name, _from())
    return starts or unused[0][:1], goal or unused[-1][-1:]


def _at_corners(plan: Plan, starts: list[Cell], goal: list[Cell]) -> tuple[list[Cell], list[Cell]]:
    """The first and the last open cell, in reading order."""
    if plan.scan is not None:
        doors = _described(plan.doors) if plan.doors else "no door"
        raise InputError(
            f"{plan.name}: cannot tell the ends; give {_from()} and {_to()} as the ROW,COL of a "
            "pixel, or mark them in green and red. "
            f"The outer wall has {doors} ({plan.other_reading})"
        )
    if not starts and _is_indented(plan):
        raise InputError(
            f"{plan.name}: every row begins with a space, so the first open cell may lie outside "
            f"the maze; remove the indent, or give {_from()} and {_to()}"
        )
    flat = plan.free.ravel()
    positions = [flat.argmax(), flat.size - 1 - flat[::-1].argmax()]
    first, last = cells_at(positions, plan.grid.shape[1])
    if plan.grid.holds(plan.grid.alphabet.marks).any():
        if not starts:
            log.info(
                "%s: no start is marked, so took the first open cell; see %s", plan.name, _from()
            )
        if not goal:
            log.info(
                "%s: no finish is marked, so took the last open cell; see %s", plan.name, _to()
            )
    starts, goal = starts or [first], goal or [last]
    unused = [door for door in plan.doors if {*starts, *goal}.isdisjoint(door)]
    if unused:
        doors = _described(unused)
        log.info("%s: the outer wall has %s; see %s and %s", plan.name, doors, _from(), _to())
    return starts, goal


def _described(doors: list[Door]) -> str:
    places = listed([f"({cell_name(door[0])})" for door in doors])
    return f"{counted(len(doors), 'door')}, at {places}"


def _is_indented(plan: Plan) -> bool:
    """An indent reads as open cells, and a route through it would never enter the maze."""
    grid = plan.grid
    is_drawing = " " in grid.alphabet.passages and plan.outside is None and not grid.separator
    return is_drawing and bool(grid.holds(" ")[:, 0].all())
