"""Where a route starts and finishes: as given, as marked, at the doors, or else at the corners."""

from typing import NamedTuple

import numpy as np

from linkgraph.errors import InputError
from linkgraph.notes import log
from linkgraph.puzzles.grid import Cell, cell_name, cells_at, cells_of
from linkgraph.puzzles.maze.plan import Door, Plan
from linkgraph.text import counted, listed


class Ends(NamedTuple):
    start: Cell
    goal: list[Cell]
    """The route finishes at the nearest of these."""


def find_ends(plan: Plan, start: Cell | None, finish: Cell | None) -> Ends:
    alphabet = plan.grid.alphabet
    if not plan.free.any():
        raise InputError(
            f"{plan.name} has no open cell; write {alphabet.passages[0]!r} for a passage, "
            "or exchange walls and passages with --invert"
        )
    starts = _given_or_marked(plan, start, alphabet.start_marks, "the start", "--from")
    goal = _given_or_marked(plan, finish, alphabet.finish_marks, "the finish", "--to")
    if not starts or not goal:
        starts, goal = _at_doors(plan, starts, goal) or _at_corners(plan, starts, goal)
    return Ends(starts[0], goal)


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
        log.info("%s: took the door in the outer wall as the finish; see --to", plan.name)
    else:
        log.info("%s: took the door in the outer wall as the start; see --from", plan.name)
    return starts or unused[0][:1], goal or unused[-1][-1:]


def _at_corners(plan: Plan, starts: list[Cell], goal: list[Cell]) -> tuple[list[Cell], list[Cell]]:
    """The first and the last open cell, in reading order."""
    if plan.scan is not None:
        _refuse_to_guess(plan)
    if not starts and _is_indented(plan):
        raise InputError(
            f"{plan.name}: every row begins with a space, so the first open cell may lie outside "
            "the maze; remove the indent, or give --from and --to"
        )
    flat = plan.free.ravel()
    positions = [flat.argmax(), flat.size - 1 - flat[::-1].argmax()]
    first, last = cells_at(positions, plan.grid.shape[1])
    if plan.grid.holds(plan.grid.alphabet.marks).any():
        if not starts:
            log.info("%s: no start is marked, so took the first open cell; see --from", plan.name)
        if not goal:
            log.info("%s: no finish is marked, so took the last open cell; see --to", plan.name)
    starts, goal = starts or [first], goal or [last]
    unused = [door for door in plan.doors if {*starts, *goal}.isdisjoint(door)]
    if unused:
        log.info("%s: the outer wall has %s; see --from and --to", plan.name, _described(unused))
    return starts, goal


def _refuse_to_guess(plan: Plan) -> None:
    doors = _described(plan.doors) if plan.doors else "no door"
    raise InputError(
        f"{plan.name}: cannot tell the ends; give --from and --to as the ROW,COL of a pixel, or "
        f"mark them in green and red. The outer wall has {doors} ({plan.other_reading})"
    )


def _described(doors: list[Door]) -> str:
    places = listed([f"({cell_name(door[0])})" for door in doors])
    return f"{counted(len(doors), 'door')}, at {places}"


def _is_indented(plan: Plan) -> bool:
    """An indent reads as open cells, and a route through it would never enter the maze."""
    grid = plan.grid
    is_drawing = " " in grid.alphabet.passages and plan.outside is None and not grid.separator
    return is_drawing and bool(grid.holds(" ")[:, 0].all())
