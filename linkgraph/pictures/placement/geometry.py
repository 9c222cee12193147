"""Points as complex numbers, x + yj, and the cubic Bézier curves that join marks.

An extent is a width + a height * 1j. A curve is its four points.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linkgraph.graph import Floats, Mask
from linkgraph.pictures.frame import Area
from linkgraph.pictures.scene import Lines

Points: TypeAlias = NDArray[np.complexfloating[Any, Any]]

# How far a curve's middle lies off the straight line, as a share of its length.
_BENDS = np.array([0, 0.06, -0.06, 0.12, -0.12, 0.2, -0.2, 0.3, -0.3])
_BEND_OF_TWINS = 0.06
_COST_OF_BENDING = 6  # A sample that lies in another box costs 1.
_SAMPLES = np.linspace(0.04, 0.96, 24)
_HALVINGS = 12


def middle(area: Area) -> complex:
    return complex(area.left + area.width / 2, area.top + area.height / 2)


def as_pairs(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def overlap(offsets: Points, reaches: Points | complex) -> Mask:
    """Whether boxes overlap, from the offsets of their centres and the sums of their halves."""
    found: Mask = (np.abs(offsets.real) < reaches.real) & (np.abs(offsets.imag) < reaches.imag)
    return found


def kept_within(centres: Points, halves: Points | complex, area: Area) -> Points:
    """Boxes, moved no more than it takes to lie in the area."""
    across = np.maximum(area.width / 2 - halves.real, 0)
    down = np.maximum(area.height / 2 - halves.imag, 0)
    offsets = centres - middle(area)
    kept: Points = offsets.real.clip(-across, across) + 1j * offsets.imag.clip(-down, down)
    return middle(area) + kept


def fitted(
    points: Points,
    area: Area,
    inset: complex,
    most_stretch: float = np.inf,
    frames: Mask | None = None,
) -> Points:
    """Points spread to `inset` from the sides, one way at most `most_stretch` times the other.

    If `frames` is given, only those points need fit.
    """
    pairs = as_pairs(points)
    framing = pairs if frames is None else pairs[frames]
    spans = np.ptp(framing, axis=0)
    room = np.maximum([area.width - 2 * inset.real, area.height - 2 * inset.imag], 1e-3)
    has_span = spans > 1e-6 * spans.max()
    if not has_span.any():
        return np.full(len(points), middle(area))
    scales = room / np.where(has_span, spans, 1)
    scales = np.minimum(scales, most_stretch * scales[has_span].min())
    scales[~has_span] = 0
    x, y = ((pairs - framing.min(axis=0) - spans / 2) * scales).T
    spread: Points = middle(area) + x + 1j * y
    return spread


def evened(points: Points) -> Points:
    """With the wide gaps narrowed along each axis, which gives the crowded parts more room."""
    axes = []
    for values in (points.real, points.imag):
        distinct, places = np.unique(values.round(1), return_inverse=True)
        gaps = np.diff(distinct)
        widest = 1.6 * gaps.mean() if len(gaps) else 0
        axes.append(np.r_[0, np.cumsum(np.minimum(gaps, widest))][places])
    even: Points = axes[0] + 1j * axes[1]
    return even


def along_the_page(points: Points, area: Area) -> Points:
    """Turned so that their long axis is the area's."""
    centred = points - points.mean()
    # Squaring doubles each angle, so that opposite directions add up.
    axis = np.angle((centred**2).sum()) / 2
    upright = 1j if area.height > area.width else 1
    turned: Points = centred * np.exp(-1j * axis) * upright
    return turned


def point_on(curves: Points, shares: Floats | float) -> Points:
    """The points that lie these shares of the way along the curves, whose last axis has four."""
    rest = 1 - shares
    start, first, second, end = np.moveaxis(curves, -1, 0)
    inner = 3 * rest * shares * (rest * first + shares * second)
    points: Points = rest**3 * start + inner + shares**3 * end
    return points


def between_dots(lines: Lines, centres: Points, radii: Floats, em: float) -> Points:
    starts, ends = centres[lines.sources], centres[lines.targets]
    bends = np.where(_have_twins(lines, len(centres)), _BEND_OF_TWINS, 0)
    curves = _bent(starts, ends, bends)
    for end, inner, marks in ((0, 1, lines.sources), (3, 2, lines.targets)):
        heading = np.exp(1j * np.angle(curves[:, inner] - curves[:, end]))
        curves[:, end] += heading * np.minimum(radii[marks], np.abs(ends - starts) / 2)
    # The inner points must not lie behind the ends, which have moved.
    curves = _bent(curves[:, 0], curves[:, 3], bends)
    loops = lines.sources == lines.targets
    rims = radii[lines.sources[loops], None] * np.exp([[-2.1j, -2.1j, -1j, -1j]])
    size = np.minimum(3 * radii[lines.sources[loops], None], 1.3 * em)
    curves[loops] = starts[loops, None] + rims + size * np.array([0, -0.6 - 1j, 0.6 - 1j, 0])
    return curves


def between_boxes(lines: Lines, centres: Points, halves: Points, em: float) -> Points:
    """Each line bends as little as keeps it out of the other boxes."""
    starts, ends = centres[lines.sources], centres[lines.targets]
    has_twin = _have_twins(lines, len(centres))
    bends = np.zeros(len(lines))
    for line in range(len(lines)):
        # Twins run opposite ways, so that bends to one hand part them.
        choices = _BENDS[_BENDS > 0] if has_twin[line] else _BENDS
        tried = _bent(starts[[line]], ends[[line]], choices)
        samples = point_on(tried[:, None], _SAMPLES)
        is_inside = overlap(samples[..., None] - centres, halves + 0.4 * em * (1 + 1j))
        is_inside[..., [lines.sources[line], lines.targets[line]]] = False
        costs = is_inside.sum(axis=(1, 2)) + _COST_OF_BENDING * np.abs(choices)
        bends[line] = choices[np.argmin(costs)]

    curves = _bent(starts, ends, bends)
    leaving = _share_inside(curves, halves[lines.sources])
    arriving = 1 - _share_inside(curves[:, ::-1], halves[lines.targets])
    return _with_loops(_part(curves, leaving, arriving), lines, centres, halves, em)


def between_columns(lines: Lines, centres: Points, halves: Points, em: float) -> Points:
    """From side to side, and level at both ends."""
    rightward = np.sign((centres[lines.targets] - centres[lines.sources]).real)
    starts = centres[lines.sources] + rightward * halves[lines.sources].real
    ends = centres[lines.targets] - rightward * halves[lines.targets].real
    level = (ends - starts).real * 0.6
    curves = np.column_stack([starts, starts + level, ends - level, ends])
    return _with_loops(curves, lines, centres, halves, em)


def _bent(starts: Points, ends: Points, bends: Floats) -> Points:
    chords = ends - starts
    aside = 4 / 3 * bends * chords * -1j
    points = np.broadcast_arrays(
        starts, starts + chords / 3 + aside, ends - chords / 3 + aside, ends
    )
    return np.stack(points, axis=-1)


def _have_twins(lines: Lines, count: int) -> Mask:
    """Whether another line runs the other way between the same two marks."""
    if not lines.has_arrows:
        return np.zeros(len(lines), bool)
    sources, targets = lines.sources.astype(np.int64), lines.targets.astype(np.int64)
    return np.isin(targets * count + sources, sources * count + targets)


def _share_inside(curves: Points, halves: Points) -> Floats:
    """How much of each curve lies in the box round its start."""
    low, high = np.zeros(len(curves)), np.ones(len(curves))
    for _ in range(_HALVINGS):
        share = (low + high) / 2
        is_inside = overlap(point_on(curves, share) - curves[:, 0], halves)
        low, high = np.where(is_inside, share, low), np.where(is_inside, high, share)
    return high


def _part(curves: Points, start: Floats, end: Floats) -> Points:
    """The curves through four even points of what lies between two shares of them."""
    a, b, c, d = (point_on(curves, start + (end - start) * third / 3) for third in range(4))
    first = (-5 * a + 18 * b - 9 * c + 2 * d) / 6
    second = (2 * a - 9 * b + 18 * c - 5 * d) / 6
    return np.column_stack([a, first, second, d])


def _with_loops(curves: Points, lines: Lines, centres: Points, halves: Points, em: float) -> Points:
    loops = lines.sources == lines.targets
    tops = (centres - 1j * halves.imag)[lines.sources[loops], None]
    curves[loops] = tops + em * np.array([-0.4, -1.3 - 1.7j, 1.3 - 1.7j, 0.4])
    return curves
