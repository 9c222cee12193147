"""The plan of a maze that is drawn in lines: its rooms, their marks, and the doors.

The walls run along a lattice, whose *axes* are rows and columns of the text. Three styles::

    +--+--+     ┌─┬───┐      _____
    |     |     │ ╵ ╷ │     | |_  |
    +  +--+     └───┴─┘     |_____|

In the first, a room lies between two rows of walls. In the second it has no row of its own, and
a wall is where the arms of two characters meet. In the third, a room's floor is on its own row.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import gcd

import numpy as np

from linkgraph.errors import InputError
from linkgraph.graph import Ints, Mask
from linkgraph.messages import log
from linkgraph.puzzles.grid import Grid
from linkgraph.puzzles.maze.plan import CORNERS, Door, Plan, bounds, doors_of
from linkgraph.puzzles.notations.alphabets import (
    DOWN,
    FLAT,
    FLOOR,
    JOINTS,
    LEFT,
    RIGHT,
    SLANTS,
    STROKES,
    UP,
    UPRIGHT,
    drawn_with,
)
from linkgraph.puzzles.notations.line_art import LineArt
from linkgraph.puzzles.notations.pasted import error_at

_BLOCKED = "#█"
_ROOMS = drawn_with("#", ".")
_POSTS = "o.O*:·•#"
# A trail that was drawn in earlier, or the ground.
_TRAIL = " .·•*"


class _OffLattice(Exception):
    """The drawing leaves its lattice, first in this row of its text."""

    def __init__(self, row: int) -> None:
        self.row = max(0, row)


def plan_of_rooms(art: LineArt) -> Plan | None:
    """None, with a warning, if the lines do not divide the drawing into rooms."""
    if art.holds(SLANTS).any():
        raise InputError(f"{art.name}: slanting walls are not read; give the maze as a PNG")
    _check_characters(art)
    try:
        return _plan(art)
    except _OffLattice as fault:
        line = art.line_numbers[fault.row]
    where = f"{art.name}, line {line}: the walls leave the lattice of equal rooms"
    if _has_floors(art):
        raise InputError(f"{where}; give each room the same width")
    log.warning("%s, so each character was read as a cell", where)
    return None


def walls_by_character(art: LineArt) -> Grid:
    alphabet = drawn_with("".join(sorted(STROKES)) + _BLOCKED + _post_of(art), _TRAIL)
    return Grid(art.name, art.symbols, alphabet)


def _check_characters(art: LineArt) -> None:
    """Words may stand beside the maze, but within it a strange sign could mean anything."""
    strokes = art.holds(STROKES)
    foreign = ~strokes & ~art.holds(_TRAIL + _BLOCKED + _ROOMS.marks + _post_of(art))
    within = np.argwhere(foreign & ~_columns_beside(art))
    if len(within):
        row, column = within[0]
        sign = chr(art.symbols[row, column])
        problem = f"unknown character {sign!r}; leave the rooms empty but for S and F"
        raise error_at(art.name, art.line_numbers[row], problem, column)


def _plan(art: LineArt) -> Plan:
    rows = _row_axes(art)
    columns = _column_axes(art, rows)
    partitions = _partitions_along(art, rows, columns)
    grid = _rooms(art, rows, columns)
    log.info("%s: its cells are the rooms, %d by %d", art.name, *grid.shape)
    doors = _doors(partitions)
    if not doors and _is_micromouse(grid, partitions):
        grid = _with_micromouse_ends(grid)
    return Plan(grid, doors, partitions=partitions)


def _rooms(art: LineArt, rows: Ints, columns: Ints) -> Grid:
    """A mark in a door, or beside one, is in the room behind it."""
    blocked = art.holds(_BLOCKED.replace(_post_of(art), ""))
    if blocked.any():
        raise _OffLattice(int(blocked.any(axis=1).argmax()))
    symbols = np.full((len(rows) - 1, len(columns) - 1), ord("."), np.uint32)
    for row, column, mark in _marks(art):
        room_row = np.clip(rows.searchsorted(row) - 1, 0, len(rows) - 2)
        room_column = np.clip(columns.searchsorted(column) - 1, 0, len(columns) - 2)
        if symbols[room_row, room_column] not in (ord("."), ord(mark)):
            raise _OffLattice(row)
        symbols[room_row, room_column] = ord(mark)
    return Grid(art.name, symbols, _ROOMS)


def _marks(art: LineArt) -> Iterator[tuple[int, int, str]]:
    """The row, the column and the sign of each. A word beside the maze has none."""
    letters = np.strings.isalpha(art.symbols.astype(np.uint32).view("U1"))
    padded = np.pad(letters, ((0, 0), (1, 1)))
    in_a_word = (padded[:, :-2] | padded[:, 2:]) & _columns_beside(art)
    for row, column in np.argwhere(art.holds(_ROOMS.marks) & ~in_a_word).tolist():
        yield row, column, chr(art.symbols[row, column])
    for row, text in (0, art.above), (art.shape[0] - 1, art.below):
        if text and text.strip() in _ROOMS.marks:
            yield row, text.index(text.strip()), text.strip()


def _doors(partitions: Mask) -> list[Door]:
    free = ~partitions
    free[CORNERS] = False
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


# The lattice, and the partitions along it.


def _post_of(art: LineArt) -> str:
    """What stands at the crossings in place of ``+``, as ``o`` does in a micromouse file."""
    top = Counter(next(art.rows()))
    post = max(_POSTS, key=top.__getitem__)
    return post if top[post] > 1 else ""


def _has_floors(art: LineArt) -> bool:
    return bool(art.holds(FLOOR).sum() > art.holds(FLAT).sum())


def _partitions_along(art: LineArt, rows: Ints, columns: Ints) -> Mask:
    partitions = np.zeros((2 * len(rows) - 1, 2 * len(columns) - 1), bool)
    partitions[::2, 1::2] = _flat_walls(art, rows, columns)
    partitions[1::2, ::2] = _upright_walls(art, rows, columns)
    # A post stands wherever a wall ends, so that a gap of several rooms is one door.
    walled = np.pad(partitions, 1)
    posts = walled[:-2, 1:-1] | walled[2:, 1:-1] | walled[1:-1, :-2] | walled[1:-1, 2:]
    partitions[::2, ::2] = posts[::2, ::2]
    return partitions


def _row_axes(art: LineArt) -> Ints:
    columns = ~_columns_beside(art)
    if _has_floors(art):
        walls = art.holds(FLOOR)[:, columns]
        first_side = int(art.holds(UPRIGHT).any(axis=1).argmax())
        ends = [first_side - 1, art.shape[0] - 1]
    else:
        posts = set(_post_of(art)) - set(_TRAIL)
        walls = art.holds(FLAT | JOINTS | posts)[:, columns]
        ends = [0, art.shape[0] - 1]
        if not walls[0].any():
            raise _OffLattice(0)
    return _evenly(np.union1d(np.flatnonzero(walls.any(axis=1)), ends))


def _column_axes(art: LineArt, rows: Ints) -> Ints:
    """The widest even spacing at which each stretch between two axes is all wall or all gap."""
    crossings = art.holds(UPRIGHT | JOINTS)
    crossings[0] |= art.holds(_post_of(art))[0] & ~_columns_beside(art)
    found = np.flatnonzero(crossings.any(axis=0))
    if len(found) < 2:
        raise _OffLattice(0)
    widest = _evenly(found)
    pitch = int(widest[1] - widest[0])
    if pitch == 1:
        is_spaced = np.diff(found).min() > 1 and not _has_floors(art)
        return found if is_spaced else widest
    for step in range(pitch, 1, -1):
        axes = np.arange(found[0], found[-1] + 1, step)
        if pitch % step == 0 and not _stretches(art, rows, axes)[1].any():
            return axes
    return widest


def _columns_beside(art: LineArt) -> Mask:
    """The columns to the left and the right of the maze."""
    beside = np.ones(art.shape[1], bool)
    beside[bounds(art.holds(UPRIGHT | JOINTS))[1]] = False
    return beside


def _evenly(places: Ints) -> Ints:
    """
    >>> _evenly(np.array([1, 4, 10])).tolist()
    [1, 4, 7, 10]
    """
    if len(places) < 2:
        raise _OffLattice(0)
    return np.arange(places[0], places[-1] + 1, gcd(*np.diff(places).tolist()))


def _stretches(art: LineArt, rows: Ints, columns: Ints) -> tuple[Mask, Mask]:
    """Along each row axis, between each two column axes: is there wall, and is it partial?"""
    ink = art.holds(FLAT | {FLOOR})[rows]
    gap = ~ink & ~art.holds(_ROOMS.marks)[rows]
    ink[rows < 0] = False
    inked, bare = _count_between(ink, columns), _count_between(gap, columns)
    # As in "+ - +".
    is_padded = (bare == 2) & gap[:, columns[:-1] + 1] & gap[:, columns[1:] - 1]
    return inked > 0, (inked > 0) & (bare > 0) & ~is_padded


def _count_between(mask: Mask, columns: Ints) -> Ints:
    totals = mask.cumsum(axis=1, dtype=np.int32)
    counts: Ints = totals[:, columns[1:] - 1] - totals[:, columns[:-1]]
    return counts


def _flat_walls(art: LineArt, rows: Ints, columns: Ints) -> Mask:
    if np.diff(columns).min() == 1:
        _check_arms(art, _first_crowded_row(art))
        return art.holds(RIGHT)[rows][:, columns[:-1]] & art.holds(LEFT)[rows][:, columns[1:]]
    walls, partial = _stretches(art, rows, columns)
    if partial.any():
        raise _OffLattice(rows[partial.any(axis=1).argmax()])
    return walls


def _upright_walls(art: LineArt, rows: Ints, columns: Ints) -> Mask:
    if _has_floors(art):
        # The row of a floor is the last of its room, so the rooms lie half a row lower.
        bars = np.pad(art.holds(UPRIGHT)[:, columns], ((1, 0), (0, 0)))
        totals = bars.cumsum(axis=0, dtype=np.int32)[rows + 1]
        inked, heights = np.diff(totals, axis=0), np.diff(rows)
    elif np.diff(rows).min() == 1:
        _check_arms(art, _first_row_out_of_turn(art))
        return art.holds(DOWN)[rows[:-1]][:, columns] & art.holds(UP)[rows[1:]][:, columns]
    else:
        bars = art.holds(UPRIGHT)[:, columns]
        inked, heights = _count_between(bars.T, rows).T, np.diff(rows) - 1
    walls: Mask = inked > 0
    partial = walls & (inked < heights[:, np.newaxis])
    if partial.any():
        raise _OffLattice(rows[partial.any(axis=1).argmax()] + 1)
    return walls


def _check_arms(art: LineArt, row: int) -> None:
    """Axes side by side are a style of box characters alone. In ``+--+`` they are a slip."""
    if art.holds("+|").any():
        raise _OffLattice(row)


def _first_row_out_of_turn(art: LineArt) -> int:
    """Rows of walls and rows of rooms take turns, unless one is missing or doubled."""
    has_walls = np.asarray(art.holds(FLAT | JOINTS).any(axis=1))
    return int((has_walls[:-1] == has_walls[1:]).argmax()) + 1


def _first_crowded_row(art: LineArt) -> int:
    """The row of a crossing in the column that has fewest of them, which is likely the slip."""
    crossings = art.holds(UPRIGHT | JOINTS)
    used = np.flatnonzero(crossings.any(axis=0))
    rarest = used[crossings[:, used].sum(axis=0).argmin()]
    return int(crossings[:, rarest].argmax())
