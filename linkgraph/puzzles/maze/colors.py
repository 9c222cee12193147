"""Which pixels of a picture are walls, and which patches of colour mark the start and finish."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from linkgraph.errors import InputError
from linkgraph.graph import Floats, Ints, Mask
from linkgraph.messages import log
from linkgraph.puzzles.grid import Cell, border
from linkgraph.puzzles.maze.enclosure import EIGHT_WAYS, Enclosure, nearest_pixel, widest_shape
from linkgraph.puzzles.maze.plan import CORNERS, Door, bounds, doors_of

_SAMPLE = 250_000
_LUMA = np.array([0.3, 0.59, 0.11])
# Distances between colours, whose channels run to 255.
_OTHER_COLOR = 80
_OFF_THE_BLEND = 45
# A line that is one pixel wide and smoothed covers half of each of two pixels, or more of one.
_WALL_COVER = 0.4


@dataclass(frozen=True, eq=False)
class Segmentation:
    colors: NDArray[np.uint8]
    walls: Mask
    marked: Mask
    """Of a colour that is no blend of wall and ground."""
    are_walls_dark: bool


def segment(colors: NDArray[np.uint8], name: str, *, invert: bool) -> Segmentation:
    dark, light = _main_colors(colors, name)
    darkness, marked = _blend(colors, light, dark)
    are_walls_dark = not _has_light_walls((darkness < 0.5) & ~marked)
    if invert:
        are_walls_dark = not are_walls_dark
    cover = darkness if are_walls_dark else 1 - darkness
    return Segmentation(colors, (cover > _WALL_COVER) & ~marked, marked, are_walls_dark)


def _main_colors(colors: NDArray[np.uint8], name: str) -> tuple[Floats, Floats]:
    """The darker and the lighter of two: the commonest colour, and the other one of the maze."""
    height, width, _ = colors.shape
    if height * width > _SAMPLE:
        positions = np.random.default_rng(0).choice(height * width, _SAMPLE)
    else:
        positions = np.arange(height * width)
    sample = colors.reshape(-1, 3)[positions].astype(np.float64)
    bins = (sample // 64).astype(np.intp) @ (16, 4, 1)
    common = sample[bins == np.bincount(bins).argmax()].mean(axis=0)
    distances = np.linalg.norm(sample - common, axis=1)
    others = np.unique(bins[distances > _OTHER_COLOR])
    if not len(others):
        raise InputError(f"{name} is all of one colour; give a picture with clear walls")

    def weight(of: int) -> float:
        """A line's smoothed edge is pale, and a mark is in one place: neither may outvote walls."""
        spread = np.var(np.divmod(positions[bins == of], width), axis=1).sum()
        return float((distances[bins == of] ** 2).sum() * (1 + spread))

    other = sample[bins == max(others, key=weight)].mean(axis=0)
    return (other, common) if other @ _LUMA < common @ _LUMA else (common, other)


def _blend(colors: NDArray[np.uint8], one: Floats, other: Floats) -> tuple[Floats, Mask]:
    """How far each pixel is on the way from `one` to `other`, and whether it is off that way."""
    way = (other - one).astype(np.float32)
    share: Floats = np.empty(colors.shape[:2])
    is_off = np.empty(colors.shape[:2], bool)
    for row, pixels in enumerate(colors):
        offsets = pixels - one.astype(np.float32)
        share[row] = offsets @ way / (way @ way)
        is_off[row] = np.linalg.norm(offsets - np.outer(share[row], way), axis=1) > _OFF_THE_BLEND
    return share, is_off & (np.ptp(colors, axis=2) > _OFF_THE_BLEND)


def _has_light_walls(light: Mask) -> bool:
    """Whether the light pixels are an outer wall with doors, or thin lines that ring the rest."""
    if not light.any() or light.all():
        return False
    share = light[bounds(light)].mean()
    doors_in_the_border = doors_of(~light) or []
    if len(doors_in_the_border) in (1, 2) and share < 0.65:
        return True
    if share < 0.65 and _is_closed_round_corridors(light[bounds(light)]):
        return True
    if share > 0.45:
        return False
    # A white margin round thick, dark walls rings them too.
    has_dark_frame = bounds(~light) != (slice(0, light.shape[0]), slice(0, light.shape[1]))
    if has_dark_frame and _is_ringed(~light, most_doors=2):
        return False
    return _is_ringed(light, most_doors=4) or bool(share < 0.2)


def _is_closed_round_corridors(light: Mask) -> bool:
    """Whether the border is light, and the dark within is connected, square and full of gaps.

    Dark walls on a light page have no more gaps than doors, and obstacles are not connected.
    """
    if not light[border(light.shape)].all() or light.all():
        return False
    rows, columns = bounds(~light)
    within = light[rows, columns]
    may_be_smoothed = rows.start > 2 and min(within.shape) > 2
    if may_be_smoothed:
        # The outermost pixels of a smoothed wall are ragged, and would count as gaps.
        within = within[1:-1, 1:-1]
    if within[CORNERS].any():
        return False
    doors = doors_of(within)
    if doors is not None and len(doors) <= 4:
        return False
    return bool(widest_shape(~within)[~within].mean() > 0.5)


def _is_ringed(ink: Mask, most_doors: int) -> bool:
    # Ink that is spread by a pixel fills the corners that a round pen leaves.
    doors = doors_of(~ndimage.maximum_filter(ink[bounds(ink)], 3))
    return doors is not None and len(doors) <= most_doors


def find_marks(segmentation: Segmentation, enclosure: Enclosure, name: str) -> dict[str, Cell]:
    """The cells of S and F, or of one of them, or of none."""
    free = enclosure.inside & ~enclosure.walls
    doors, clearance = enclosure.doors, enclosure.clearance
    # The letters of a word, and the parts of an arrow, are one patch.
    patches, _ = ndimage.label(ndimage.maximum_filter(segmentation.marked, clearance), EIGHT_WAYS)
    pixels_of = ndimage.value_indices(patches * segmentation.marked, ignore_value=0)
    found = [np.column_stack(pixels) for pixels in pixels_of.values()]
    found = [pixels for pixels in found if len(pixels) >= clearance]
    if len(found) == 1:
        found = _split_by_color(found[0], segmentation)
    if not found or not free.any():
        return {}
    is_trail = any(np.ptp(pixels, axis=0).max() > 12 * clearance for pixels in found)
    if len(found) > 2 or is_trail:
        log.warning("%s: its coloured patches are not two marks, and were read as open", name)
        return {}
    signs = _signs([segmentation.colors[tuple(pixels.T)].mean(axis=0) for pixels in found])
    cells = [_marked_cell(pixels, free, doors) for pixels in found]
    if any(_hides_walls(pixels, free, clearance) for pixels in found):
        log.warning("%s: a mark is wider than a corridor; any wall under it was read as open", name)
    return dict(zip(signs, cells, strict=True))


def _hides_walls(pixels: Ints, free: Mask, clearance: int) -> bool:
    is_inside = free[tuple(pixels.T)].mean() > 0.5
    return bool(is_inside and np.ptp(pixels, axis=0).min() > 2 * clearance + 1)


def _split_by_color(pixels: Ints, segmentation: Segmentation) -> list[Ints]:
    """Two marks in neighbouring cells make one patch."""
    strongest = segmentation.colors[tuple(pixels.T)].argmax(axis=1)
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
