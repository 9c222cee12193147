"""The ground under each cluster of a map: its outline, its colour and its name."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from contourpy import LineType, contour_generator
from scipy.ndimage import binary_fill_holes, distance_transform_edt, gaussian_filter
from scipy.spatial import KDTree

from linkgraph.indexed import Floats, Ints
from linkgraph.pictures.canvas.lettering import Lettering, balanced
from linkgraph.pictures.frame import Area
from linkgraph.pictures.palette import CATEGORIES, as_ink
from linkgraph.pictures.placement.geometry import Points, as_pairs, kept_within, overlap
from linkgraph.pictures.placement.labels import Label, Room, half_of
from linkgraph.pictures.scene import Regions

_CELLS, _FEWEST_DOTS = 60_000, 70
# In spacings of the dots.
_BLUR = 0.4
# A region ends where its dots lie this densely, with 1 for an even spread over the plot.
_EDGE_DENSITY = 0.55
# Where dots are few, those of a region are joined across gaps of up to so many spacings.
_MOST_DOTS_BRIDGED, _LONGEST_BRIDGE = 150, 3
_SAMPLED_DOTS = 4000
# A name avoids the largest dots, if they are this many times as wide as most.
_MOST_HUBS, _HUB = 20, 2
_MOST_FOR_NAMES = 0.2
"""The share of the plot that the names may cover."""
_SHIFTS = np.add.outer([0, -0.5, 0.5, -1, 1], 1j * np.array([0, -1, 1, -2, 2, -3, 3])).ravel()


def reach_of_a_region(plot: Area, count: int) -> float:
    """How far a region reaches past its outermost dot."""
    return 0.62 * _spacing(plot, count)


def _spacing(plot: Area, count: int) -> float:
    return float(np.sqrt(plot.width * plot.height / max(count, _FEWEST_DOTS)))


def outlines(regions: Regions, centres: Points, plot: Area) -> list[list[Points]]:
    """For each region, the rings round the ground on which its dots outnumber all others."""
    step, spacing = np.sqrt(plot.width * plot.height / _CELLS), _spacing(plot, len(centres))
    blur = max(_BLUR * spacing / step, 1.6)
    shape = int(plot.height / step) + 3, int(plot.width / step) + 3
    origin = complex(plot.left - step / 2, plot.top - step / 2)
    cells = ((as_pairs(centres - origin) / step).round().astype(np.intp)[:, ::-1]).clip(
        0, np.array(shape) - 1
    )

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
            gaps = _gaps_to_the_web(own_cells - low, high - low, _LONGEST_BRIDGE * spacing / step)
            own = np.maximum(own, np.exp(-((gaps / blur) ** 2) / 2))
        lead = np.pad(own - _EDGE_DENSITY - 1.1 * others, 1, constant_values=-10)
        rings = contour_generator(z=lead, line_type=LineType.Separate).lines(0)
        corner = origin + step * complex(low[1] - 1, low[0] - 1)
        found.append([corner + step * (np.asarray(ring) @ [1, 1j])[::2] for ring in rings])
    return found


def _gaps_to_the_web(cells: Ints, shape: Ints, longest: float) -> Floats:
    """How far each cell is from the ground that the short lines between the dots enclose."""
    is_web = np.zeros(shape, bool)
    for start, end in KDTree(cells).query_pairs(longest):
        line = np.linspace(cells[start], cells[end], int(longest) + 2).round().astype(np.intp)
        is_web[tuple(line.T)] = True
    is_web[tuple(cells.T)] = True
    gaps = distance_transform_edt(~binary_fill_holes(is_web))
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


def region_labels(
    regions: Regions,
    centres: Points,
    radii: Floats,
    colors: Sequence[str],
    room: Room,
    em: float,
    largest: float,
) -> list[Label]:
    """From the largest region down. `largest` is the size of that one's name."""
    stride = len(centres) // _SAMPLED_DOTS + 1
    sizes = np.bincount(regions.codes)
    budget = _MOST_FOR_NAMES * room.plot.width * room.plot.height
    hubs = np.argsort(-radii, kind="stable")[:_MOST_HUBS]
    hubs = hubs[radii[hubs] > _HUB * np.median(radii)]
    labels = []
    for code, name in enumerate(regions.names):
        own = centres[regions.codes == code]
        others = centres[::stride][regions.codes[::stride] != code]
        size = em + (largest - em) * np.sqrt(sizes[code] / sizes[0])
        for lettering in _letterings(name, size, em, room.plot.width):
            half = half_of(lettering)
            spot = _best_spot(own, others, stride, half, room, (centres[hubs], radii[hubs]))
            if spot is not None and 4 * half.real * half.imag <= budget:
                budget -= 4 * half.real * half.imag
                room.take(spot, half + 0.1 * em * (1 + 1j))
                labels.append(Label(spot, lettering, as_ink(colors[code])))
                break
    return labels


def _letterings(name: str, size: float, em: float, page_width: float) -> list[Lettering]:
    widest = min(14 * size, 0.42 * page_width)
    shapes = [(size, widest), (em, min(11 * em, widest))]
    return [
        balanced(name, size, width, bold=True, most_lines=3 if size == em else 2)
        for size, width in shapes
    ]


def _best_spot(
    own: Points, others: Points, stride: int, half: complex, room: Room, hubs: tuple[Points, Floats]
) -> complex | None:
    """On the region if that is large, and else next to it. Each of `others` is `stride` dots."""
    sample = own[:: len(own) // 200 + 1]
    distances = np.abs(sample[:, None] - sample)
    core = sample[
        np.argsort(distances[np.argmin(distances.sum(axis=1))])[: len(sample) * 2 // 3 + 1]
    ]
    heart = core.mean()
    reach = 1.25 * float(np.abs(core - heart).max())
    around = heart + np.array([1j, -1j]) * (reach + half.imag)
    beside = heart + np.array([1, -1]) * (reach + half.real)
    shifted = heart + _SHIFTS.real * half.real + 1j * _SHIFTS.imag * half.imag
    spots = kept_within(np.r_[shifted, around, beside], half, room.plot)
    spots = spots[room.is_free(spots, half)]

    own_covered = overlap(spots[:, None] - sample, half).mean(axis=1)
    others_covered = overlap(spots[:, None] - others, half).sum(axis=1) * stride
    foreign_share = others_covered / (others_covered + own_covered * len(own) + 3)
    touches = overlap(spots[:, None] - core, half + half.imag * (0.8 + 0.8j)).any(axis=1)
    costs = (
        3 * foreign_share + 1.2 * own_covered + 0.5 * np.abs(spots - heart) / (reach + half.real)
    )
    hub_centres, hub_radii = hubs
    hides_a_hub = overlap(spots[:, None] - hub_centres, half + hub_radii * (1 + 1j)).any(axis=1)
    costs += 0.4 * hides_a_hub
    costs[~touches | (foreign_share > 0.6)] = np.inf
    return complex(spots[np.argmin(costs)]) if np.isfinite(costs).any() else None
