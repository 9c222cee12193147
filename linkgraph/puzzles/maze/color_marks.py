"""The start and the finish of a maze in a picture, where patches of colour show them."""

import numpy as np
from scipy import ndimage

from linkgraph.indexed import Ints, Mask
from linkgraph.notes import log
from linkgraph.puzzles.grid import Cell
from linkgraph.puzzles.maze.enclosure import EIGHT_WAYS, Enclosure, nearest_pixel
from linkgraph.puzzles.maze.inks import Inks
from linkgraph.puzzles.maze.plan import Door


def find_marks(inks: Inks, enclosure: Enclosure, name: str) -> dict[str, Cell]:
    """The cells of S and F, or of one of them, or of none."""
    free = enclosure.inside & ~enclosure.walls
    doors, clearance = enclosure.doors, enclosure.clearance
    # The letters of a word, and the parts of an arrow, are one patch.
    patches, _ = ndimage.label(ndimage.maximum_filter(inks.marked, clearance), EIGHT_WAYS)
    pixels_of = ndimage.value_indices(patches * inks.marked, ignore_value=0)
    found = [np.column_stack(pixels) for pixels in pixels_of.values()]
    found = [pixels for pixels in found if len(pixels) >= clearance]
    if len(found) == 1:
        found = _split_by_color(found[0], inks)
    if not found or not free.any():
        return {}
    is_trail = any(np.ptp(pixels, axis=0).max() > 12 * clearance for pixels in found)
    if len(found) > 2 or is_trail:
        log.warning("%s: its coloured patches are not two marks, and were read as open", name)
        return {}
    signs = _signs([inks.colors[tuple(pixels.T)].mean(axis=0) for pixels in found])
    cells = [_marked_cell(pixels, free, doors) for pixels in found]
    if any(_hides_walls(pixels, free, clearance) for pixels in found):
        log.warning("%s: a mark is wider than a corridor; any wall under it was read as open", name)
    return dict(zip(signs, cells, strict=True))


def _hides_walls(pixels: Ints, free: Mask, clearance: int) -> bool:
    is_inside = free[tuple(pixels.T)].mean() > 0.5
    return bool(is_inside and np.ptp(pixels, axis=0).min() > 2 * clearance + 1)


def _split_by_color(pixels: Ints, inks: Inks) -> list[Ints]:
    """Two marks in neighbouring cells make one patch."""
    strongest = inks.colors[tuple(pixels.T)].argmax(axis=1)
    parts = [pixels[strongest == channel] for channel in range(3)]
    return [part for part in parts if 5 * len(part) > len(pixels)]


def _signs(colors: list[Ints]) -> str:
    """Green starts and red finishes. Where colour does not decide, reading order does.

    >>> _signs([np.array([255, 0, 0]), np.array([0, 0, 255])]), _signs([np.array([0, 0, 255])] * 2)
    ('FS', 'SF')
    """
    greenness = [int(green) - int(red) for red, green, _ in colors]
    if len(colors) == 1:
        return "F" if greenness[0] < -100 else "S"
    return "FS" if greenness[1] - greenness[0] > 50 else "SF"


def _marked_cell(pixels: Ints, free: Mask, doors: list[Door]) -> Cell:
    """A mark outside the maze, such as an arrow, points to the nearest door."""
    middle = pixels.mean(axis=0)
    within = pixels[free[tuple(pixels.T)]]
    if 2 * len(within) > len(pixels) or (len(within) and not doors):
        return nearest_pixel(within, middle)
    entries = np.array([door[0] for door in doors]) - 1 if doors else np.argwhere(free)
    return nearest_pixel(entries, middle)
