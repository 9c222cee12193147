"""What the walls in a picture enclose, whatever its shape, and the doors into it.

The *inside* is the walls with all that they enclose, once gaps as narrow as a corridor or two are
bridged. A door is where open pixels of the inside touch the outside.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from linkgraph.graph import Ints, Mask
from linkgraph.puzzles.grid import Cell, cells_at
from linkgraph.puzzles.maze.plan import MOST_DOORS, Door, bounds

EIGHT_WAYS = np.ones((3, 3), bool)


@dataclass(frozen=True, eq=False)
class Enclosure:
    walls: Mask
    inside: Mask
    doors: list[Door]
    clearance: int
    """How far the middle of a usual corridor is from its walls."""


def find_enclosure(ink: Mask) -> Enclosure:
    """Where the ink is scattered obstacles and no outer wall, the whole picture is inside."""
    everywhere = np.ones(ink.shape, bool)
    if not ink.any():
        return Enclosure(ink, everywhere, [], 1)
    walls = _without_lettering(ink)
    clearance = _usual_clearance(walls)
    if _is_unwalled_tiling(ink, clearance):
        return Enclosure(ink, everywhere, [], clearance)
    inside = _inside(walls, clearance)
    if _is_walled(inside, walls, clearance):
        doors = _doors(inside & ~walls, inside, clearance)
        if len(doors) <= MOST_DOORS:
            return Enclosure(walls, inside, doors, clearance)
    return Enclosure(ink, everywhere, [], clearance)


def without_frame(ink: Mask) -> Mask | None:
    """The ink within a bare line round the page or a plot; None if there is no such line."""
    if not ink.any():
        return None
    frame = widest_shape(ink)
    box = bounds(frame)
    rest = np.zeros_like(ink)
    rest[box] = ink[box] & ~frame[box]
    middle = tuple(slice(side // 8, side - side // 8) for side in frame[box].shape)
    is_bare = not frame[box][middle].any()
    return rest if is_bare and rest.any() and not frame[bounds(rest)].any() else None


def widest_shape(ink: Mask) -> Mask:
    """Of the connected parts of the ink, of which there must be some, that with the largest box."""
    parts, _ = ndimage.label(ink, EIGHT_WAYS)
    areas = [parts[box].size for box in ndimage.find_objects(parts)]
    shape: Mask = parts == np.argmax(areas) + 1
    return shape


def _is_unwalled_tiling(ink: Mask, clearance: int) -> bool:
    """Whether square tiles fill the picture to its edges, and most of those there are open.

    So it is with a table of 0 and 1 that has no outer wall, and not with a round maze.
    """
    sides = ink[0], ink[-1], ink[:, 0], ink[:, -1]
    reaches_the_edges = sum(side.any() for side in sides) >= 3
    is_mostly_open = all(side.mean() < 0.7 for side in sides)
    if not reaches_the_edges or not is_mostly_open or ink.mean() < 0.25:
        return False
    repeated_rows = np.all(ink[1:] == ink[:-1], axis=1)
    return clearance == 1 or bool(repeated_rows.mean() >= 0.5)


def _without_lettering(ink: Mask) -> Mask:
    """Without the titles and arrows, which lie mostly beyond the box round the long strokes."""
    parts, _ = ndimage.label(ink, EIGHT_WAYS)
    boxes = ndimage.find_objects(parts)
    lengths = np.array([0, *(max(side.stop - side.start for side in box) for box in boxes)])
    is_long = 3 * lengths >= lengths.max()
    areas = np.bincount(parts[ink], minlength=len(lengths))
    within = np.bincount(parts[bounds(is_long[parts])].ravel(), minlength=len(lengths))
    walls: Mask = (3 * within > 2 * areas)[parts] & ink
    return walls


def _usual_clearance(walls: Mask) -> int:
    """The middle one of the distances from a wall along the middles of the corridors."""
    distances = ndimage.distance_transform_cdt(np.pad(~walls[bounds(walls)], 1))
    is_middle = (distances > 0) & (distances == ndimage.maximum_filter(distances, 3))
    return int(np.median(distances[is_middle])) if is_middle.any() else 1


def _inside(walls: Mask, clearance: int) -> Mask:
    reach = 2 * clearance + 1
    margin = reach + 1
    spread = ndimage.maximum_filter(np.pad(walls, margin), 2 * reach + 1)
    regions, _ = ndimage.label(~spread)
    outside = ndimage.maximum_filter(regions == regions[0, 0], 2 * reach + 1)
    inside: Mask = ~outside[margin:-margin, margin:-margin]
    return inside


def _is_walled(inside: Mask, walls: Mask, clearance: int) -> bool:
    """Whether walls run along most of the outline, and it holds a good part of their box."""
    outline = inside & ~ndimage.minimum_filter(inside, 3, mode="constant")
    is_near_wall = ndimage.maximum_filter(walls, 2 * (clearance // 2) + 1)
    return bool(is_near_wall[outline].mean() > 0.5 and inside[bounds(walls)].mean() > 0.4)


def _doors(free: Mask, inside: Mask, clearance: int) -> list[Door]:
    """The middle pixel of each gap. A notch in the outer wall, which leads nowhere, is none."""
    depths = ndimage.distance_transform_cdt(np.pad(inside, 1))[1:-1, 1:-1]
    passages, count = ndimage.label(free)

    def doors_that_lead(depth: float) -> list[Door]:
        leads_in = np.zeros(count + 1, bool)
        leads_in[passages[free & (depths > depth)]] = True
        gaps, _ = ndimage.label(leads_in[passages] & (depths == 1), EIGHT_WAYS)
        pixels_of = ndimage.value_indices(gaps, ignore_value=0)
        return sorted([_middle(np.column_stack(pixels))] for pixels in pixels_of.values())

    doors = doors_that_lead(1.5 * clearance)
    # The notches beside a maze of hexagons or triangles are as deep as a whole cell.
    return doors if len(doors) <= 2 else doors_that_lead(4 * clearance) or doors


def _middle(pixels: Ints) -> Cell:
    return nearest_pixel(pixels, pixels.mean(axis=0))


def nearest_pixel(pixels: Ints, point: ArrayLike) -> Cell:
    row, column = pixels[np.linalg.norm(pixels - np.asarray(point), axis=1).argmin()].tolist()
    return row + 1, column + 1


def centred(route: list[Cell], free: Mask, walls: Mask, clearance: int) -> list[Cell]:
    """A route, moved from the walls that it hugs to the middle of its corridors.

    It is the cheapest way between the same ends that stays near it. Nearing a wall costs more.
    """
    if clearance < 2:
        return route
    rows, columns = np.transpose(route) - 1
    on_route = np.zeros_like(free)
    on_route[rows, columns] = True
    near = ndimage.binary_dilation(on_route, iterations=4 * clearance, mask=free)
    positions = np.flatnonzero(near)
    room = ndimage.distance_transform_cdt(~walls)[near].clip(1, clearance)
    costs = (clearance / room) ** 4 + (clearance - room)

    nodes = np.full(free.shape, -1, np.int32)
    nodes[near] = np.arange(len(positions))
    ones = np.concatenate([nodes[:-1], nodes[:, :-1]], axis=None)
    others = np.concatenate([nodes[1:], nodes[:, 1:]], axis=None)
    are_near = (ones >= 0) & (others >= 0)
    ones, others = ones[are_near], others[are_near]
    moves = csr_array((costs[ones] + costs[others], (ones, others)), shape=(len(positions),) * 2)

    start, finish = nodes[rows[[0, -1]], columns[[0, -1]]]
    _, onward = dijkstra(moves, directed=False, indices=finish, return_predecessors=True)
    way = [start]
    while onward[way[-1]] >= 0:
        way.append(onward[way[-1]])
    # A route that cuts corners may pass where no move through the sides of pixels can.
    return cells_at(positions[way], free.shape[1]) if way[-1] == finish else route
