"""The plan of a maze that is drawn in lines: its rooms, their marks, and the doors."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linkgraph.errors import InputError
from linkgraph.indexed import Ints, Mask
from linkgraph.notes import log
from linkgraph.puzzles.grid import Grid
from linkgraph.puzzles.maze.doors import doors_of
from linkgraph.puzzles.maze.lattice import (
    ROOMS,
    TRAIL,
    Irregular,
    column_axes,
    columns_beside,
    has_floors,
    partitions_along,
    post_of,
    row_axes,
)
from linkgraph.puzzles.maze.plan import Door, Plan
from linkgraph.puzzles.notations.line_art import LineArt
from linkgraph.puzzles.notations.signs import drawn_with
from linkgraph.puzzles.notations.strokes import (
    SLANTS,
    STROKES,
)

_BLOCKED = "#█"


def plan_of_rooms(art: LineArt) -> Plan | None:
    """None, with a warning, if the lines do not divide the drawing into rooms."""
    if art.holds(SLANTS).any():
        raise InputError(f"{art.name}: slanting walls are not read; give the maze as a PNG")
    _check_characters(art)
    try:
        return _plan(art)
    except Irregular as fault:
        line = art.line_numbers[fault.row]
    where = f"{art.name}, line {line}: the walls leave the lattice of equal rooms"
    if has_floors(art):
        raise InputError(f"{where}; give each room the same width")
    log.warning("%s, so each character was read as a cell", where)
    return None


def walls_by_character(art: LineArt) -> Grid:
    alphabet = drawn_with("".join(sorted(STROKES)) + _BLOCKED + post_of(art), TRAIL)
    return Grid(art.name, art.symbols, alphabet)


def _check_characters(art: LineArt) -> None:
    """Words may stand beside the maze, but within it a strange sign could mean anything."""
    strokes = art.holds(STROKES)
    foreign = ~strokes & ~art.holds(TRAIL + _BLOCKED + ROOMS.marks + post_of(art))
    within = np.argwhere(foreign & ~columns_beside(art))
    if len(within):
        row, column = within[0]
        raise InputError(
            f"{art.name}, line {art.line_numbers[row]}, column {column + 1}: unknown character "
            f"{chr(art.symbols[row, column])!r}; leave the rooms empty but for S and F"
        )


def _plan(art: LineArt) -> Plan:
    rows = row_axes(art)
    columns = column_axes(art, rows)
    partitions = partitions_along(art, rows, columns)
    grid = _rooms(art, rows, columns)
    log.info("%s: its cells are the rooms, %d by %d", art.name, *grid.shape)
    doors = _doors(partitions)
    if not doors and _is_micromouse(grid, partitions):
        grid = _with_micromouse_ends(grid)
    return Plan(grid, doors, partitions=partitions)


def _rooms(art: LineArt, rows: Ints, columns: Ints) -> Grid:
    """A mark in a door, or beside one, is in the room behind it."""
    blocked = art.holds(_BLOCKED.replace(post_of(art), ""))
    if blocked.any():
        raise Irregular(int(blocked.any(axis=1).argmax()))
    symbols = np.full((len(rows) - 1, len(columns) - 1), ord("."), np.uint32)
    for row, column, mark in _marks(art):
        room_row = np.clip(rows.searchsorted(row) - 1, 0, len(rows) - 2)
        room_column = np.clip(columns.searchsorted(column) - 1, 0, len(columns) - 2)
        if symbols[room_row, room_column] not in (ord("."), ord(mark)):
            raise Irregular(row)
        symbols[room_row, room_column] = ord(mark)
    return Grid(art.name, symbols, ROOMS)


def _marks(art: LineArt) -> Iterator[tuple[int, int, str]]:
    """The row, the column and the sign of each. A word beside the maze has none."""
    letters = np.strings.isalpha(art.symbols.astype(np.uint32).view("U1"))
    padded = np.pad(letters, ((0, 0), (1, 1)))
    in_a_word = (padded[:, :-2] | padded[:, 2:]) & columns_beside(art)
    for row, column in np.argwhere(art.holds(ROOMS.marks) & ~in_a_word).tolist():
        yield row, column, chr(art.symbols[row, column])
    for row, text in (0, art.above), (art.shape[0] - 1, art.below):
        if text and text.strip() in ROOMS.marks:
            yield row, text.index(text.strip()), text.strip()


def _doors(partitions: Mask) -> list[Door]:
    free = ~partitions
    free[[0, 0, -1, -1], [0, -1, 0, -1]] = False
    last_room = np.array(partitions.shape) // 2
    doors = []
    for gap in doors_of(free) or ():
        places = np.array(gap)
        is_post = (places % 2 == 1).all(axis=1)
        rooms = np.clip(places[~is_post] // 2, 1, last_room)
        doors.append([(row, column) for row, column in rooms.tolist()])
    return doors


def _is_micromouse(grid: Grid, partitions: Mask) -> bool:
    """Whether an unmarked maze is built to the contest's rules.

    It is square, its four middle rooms are one, and its bottom left room opens upwards alone.
    """
    height, width = grid.shape
    if height != width or height % 16 or grid.holds(grid.alphabet.marks).any():
        return False
    is_middle_open = not partitions[height - 1 : height + 2, width - 1 : width + 2].any()
    return is_middle_open and bool(partitions[-2, 2])


def _with_micromouse_ends(grid: Grid) -> Grid:
    log.info("%s: took it for a micromouse maze, from the bottom left to the middle", grid.name)
    symbols = grid.symbols.copy()
    middle = slice(len(symbols) // 2 - 1, len(symbols) // 2 + 1)
    symbols[-1, 0] = ord("S")
    symbols[middle, middle] = ord("G")
    return replace(grid, symbols=symbols)
