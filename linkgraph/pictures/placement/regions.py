"""The regions of a map: each cluster's outline, its colour, and its name and those of its parts."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from contourpy import LineType, contour_generator
from scipy.ndimage import binary_fill_holes, distance_transform_edt, gaussian_filter
from scipy.spatial import KDTree

from linkgraph.graph import Floats, Ints, Mask
from linkgraph.pictures.canvas.fonts import TextBlock, balanced
from linkgraph.pictures.frame import Area
from linkgraph.pictures.palette import CATEGORIES, as_ink
from linkgraph.pictures.placement.geometry import Points, as_pairs, kept_within, overlap
from linkgraph.pictures.placement.labels import FreeSpace, Label, half_of
from linkgraph.pictures.scene import Regions

_CELLS = 60_000
_FEWEST_DOTS = 70
# In spacings of the dots.
_BLUR = 0.4
# A region ends where its dots lie this densely, with 1 for an even spread over the plot.
_EDGE_DENSITY = 0.55
# Where dots are few, those of a region are joined across gaps of up to so many spacings.
_MOST_DOTS_BRIDGED = 150
_LONGEST_BRIDGE = 3
_SAMPLED_DOTS = 4000

_SAMPLED_OWN_DOTS = 200
# A name avoids the largest dots, if they are this many times as wide as most.
_MOST_HUBS = 20
_HUB = 2
# Shares of the plot that the names may cover.
_MOST_FOR_REGIONS = 0.2
_MOST_FOR_PARTS = 0.05
# Of the dots under a name, the share that may be another's.
_MOST_FOREIGN = 0.6
_MOST_FOREIGN_TO_A_PART = 0.4
_MOST_OF_A_PART_COVERED = 0.4
# Of a name, in ems.
_WIDEST_IF_SMALL = 11
_AREA_OF_THE_SHORTEST = 2
_SHIFTS = np.add.outer([0, -0.5, 0.5, -1, 1], 1j * np.array([0, -1, 1, -2, 2, -3, 3])).ravel()


def reach_of_a_region(plot: Area, count: int) -> float:
    """How far a region reaches past its outermost dot."""
    return 0.62 * _spacing(plot, count)


def _spacing(plot: Area, count: int) -> float:
    return float(np.sqrt(plot.width * plot.height / max(count, _FEWEST_DOTS)))


def rings_round(regions: Regions, centres: Points, plot: Area) -> list[list[Points]]:
    """For each region, the rings round the area in which its dots outnumber all others."""
    step = np.sqrt(plot.width * plot.height / _CELLS)
    spacing = _spacing(plot, len(centres))
    blur = max(_BLUR * spacing / step, 1.6)
    shape = int(plot.height / step) + 3, int(plot.width / step) + 3
    origin = complex(plot.left - step / 2, plot.top - step / 2)
    columns_and_rows = (as_pairs(centres - origin) / step).round().astype(np.intp)
    cells = columns_and_rows[:, ::-1].clip(0, np.array(shape) - 1)

    def density(among: Ints, low: Ints, high: Ints) -> Floats:
        counts = np.zeros(high - low)
        np.add.at(counts, tuple((among - low).T), (spacing / step) ** 2)
        blurred: Floats = gaussian_filter(counts, blur, mode="constant")
        return blurred

    total = density(cells, np.zeros(2, np.intp), np.array(shape))
    found = []
    for code in range(regions.count):
        own_cells = cells[regions.codes == code]
        low = np.maximum(own_cells.min(axis=0) - int(4 * blur), 0)
        high = np.minimum(own_cells.max(axis=0) + int(4 * blur), shape)
        own = density(own_cells, low, high)
        others = total[low[0] : high[0], low[1] : high[1]] - own
        if len(centres) <= _MOST_DOTS_BRIDGED:
            gaps = _distances_to_the_shape(
                own_cells - low, high - low, _LONGEST_BRIDGE * spacing / step
            )
            own = np.maximum(own, np.exp(-((gaps / blur) ** 2) / 2))
        lead = np.pad(own - _EDGE_DENSITY - 1.1 * others, 1, constant_values=-10)
        rings = contour_generator(z=lead, line_type=LineType.Separate).lines(0)
        corner = origin + step * complex(low[1] - 1, low[0] - 1)
        as_points = (np.asarray(ring) @ [1, 1j] for ring in rings)
        found.append([corner + step * points[::2] for points in as_points])
    return found


def _distances_to_the_shape(cells: Ints, shape: Ints, longest: float) -> Floats:
    """How far each cell is from the shape that the short lines between the dots enclose."""
    is_shape = np.zeros(shape, bool)
    for start, end in KDTree(cells).query_pairs(longest):
        line = np.linspace(cells[start], cells[end], int(longest) + 2).round().astype(np.intp)
        is_shape[tuple(line.T)] = True
    is_shape[tuple(cells.T)] = True
    gaps = distance_transform_edt(~binary_fill_holes(is_shape))
    return np.asarray(gaussian_filter(gaps, 2))  # Or the outline would show the cells.


def colors_apart(regions: Regions, centres: Points) -> list[str]:
    """The largest regions have a colour each. Another takes the one that is farthest off."""
    stride = len(centres) // _SAMPLED_DOTS + 1
    order = np.argsort(regions.codes, kind="stable")
    starts = np.searchsorted(regions.codes[order], np.arange(regions.count + 1))
    dots = [as_pairs(centres[order[low:high:stride]]) for low, high in pairwise(starts)]
    users = dots[: len(CATEGORIES)]
    colors = list(CATEGORIES[: len(users)])
    for own in dots[len(users) :]:
        tree = KDTree(own)
        farthest = int(np.argmax([tree.query(others)[0].min() for others in users]))
        users[farthest] = np.r_[users[farthest], own]
        colors.append(CATEGORIES[farthest])
    return colors


class RegionNames:
    """Each label takes its room as it is placed."""

    def __init__(
        self,
        regions: Regions,
        centres: Points,
        radii: Floats,
        colors: Sequence[str],
        room: FreeSpace,
    ) -> None:
        self._regions = regions
        self._centres = centres
        self._colors = colors
        self._room = room
        self._area = room.plot.width * room.plot.height
        hubs = np.argsort(-radii, kind="stable")[:_MOST_HUBS]
        hubs = hubs[radii[hubs] > _HUB * np.median(radii)]
        self._hub_centres = centres[hubs]
        self._hub_radii = radii[hubs]

    def of_regions(self, em: float, largest: float) -> list[Label]:
        """From the largest region down. `largest` is the size of that one's name."""
        codes = self._regions.codes
        labels = []
        sizes = np.bincount(codes)
        budget = _MOST_FOR_REGIONS * self._area
        for code, name in enumerate(self._regions.names):
            size = em + (largest - em) * np.sqrt(sizes[code] / sizes[0])
            for block in _text_blocks(name, size, em, self._room.plot.width):
                spot = self._best_spot(codes == code, half_of(block), _MOST_FOREIGN)
                if spot is not None and _area_of(block) <= budget:
                    budget -= _area_of(block)
                    labels.append(self._placed(spot, block, code, em))
                    break
        return labels

    def of_parts(self, em: float) -> list[Label]:
        """Only a part that is much larger than its name gets it."""
        parts = self._regions.parts
        if parts is None:
            return []
        areas = np.bincount(parts.codes) / len(parts.codes) * self._area
        budget = _MOST_FOR_PARTS * self._area
        labels = []
        for code, name in parts.names.items():
            most = min(budget, _MOST_OF_A_PART_COVERED * areas[code])
            if most < _AREA_OF_THE_SHORTEST * em**2:
                break
            block = balanced(name, em, _WIDEST_IF_SMALL * em)
            is_own = parts.codes == code
            region = int(self._regions.codes[is_own.argmax()])
            if _area_of(block) > most or region >= self._regions.count:
                continue
            spot = self._best_spot(is_own, half_of(block), _MOST_FOREIGN_TO_A_PART)
            if spot is not None:
                budget -= _area_of(block)
                labels.append(self._placed(spot, block, region, em))
        return labels

    def _placed(self, spot: complex, block: TextBlock, region: int, em: float) -> Label:
        self._room.take(spot, half_of(block) + 0.1 * em * (1 + 1j))
        return Label(spot, block, as_ink(self._colors[region]))

    def _best_spot(self, is_own: Mask, half: complex, most_foreign: float) -> complex | None:
        """On the dots if they are many, and else next to them."""
        stride = len(is_own) // _SAMPLED_DOTS + 1
        own = self._centres[is_own]
        others = self._centres[::stride][~is_own[::stride]]
        sample = own[:: len(own) // _SAMPLED_OWN_DOTS + 1]
        core = _core(sample)
        heart = core.mean()
        reach = 1.25 * float(np.abs(core - heart).max())
        around = heart + np.array([1j, -1j]) * (reach + half.imag)
        beside = heart + np.array([1, -1]) * (reach + half.real)
        shifted = heart + _SHIFTS.real * half.real + 1j * _SHIFTS.imag * half.imag
        spots = kept_within(np.r_[shifted, around, beside], half, self._room.plot)
        spots = spots[self._room.is_free(spots, half)]

        own_covered = overlap(spots[:, None] - sample, half).mean(axis=1)
        others_covered = overlap(spots[:, None] - others, half).sum(axis=1) * stride
        foreign_share = others_covered / (others_covered + own_covered * len(own) + 3)
        touches = overlap(spots[:, None] - core, half + half.imag * (0.8 + 0.8j)).any(axis=1)
        remoteness = np.abs(spots - heart) / (reach + half.real)
        hub_reaches = half + self._hub_radii * (1 + 1j)
        hides_a_hub = overlap(spots[:, None] - self._hub_centres, hub_reaches).any(axis=1)
        costs = 3 * foreign_share + 1.2 * own_covered + 0.5 * remoteness
        costs[hides_a_hub] += 0.4
        costs[~touches | (foreign_share > most_foreign)] = np.inf
        return complex(spots[np.argmin(costs)]) if np.isfinite(costs).any() else None


def _core(points: Points) -> Points:
    """The two thirds that are nearest to the most central one."""
    distances = np.abs(points[:, None] - points)
    from_the_centre = distances[np.argmin(distances.sum(axis=1))]
    return points[np.argsort(from_the_centre)[: len(points) * 2 // 3 + 1]]


def _area_of(block: TextBlock) -> float:
    half = half_of(block)
    return 4 * half.real * half.imag


def _text_blocks(name: str, size: float, em: float, page_width: float) -> list[TextBlock]:
    widest = min(14 * size, 0.42 * page_width)
    large = balanced(name, size, widest, bold=True, most_lines=3 if size == em else 2)
    small = balanced(name, em, min(_WIDEST_IF_SMALL * em, widest), bold=True, most_lines=3)
    return [large, small]
