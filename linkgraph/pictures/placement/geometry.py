"""Points as complex numbers, x + yj. An extent is a width + a height * 1j."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linkgraph.graph import Floats, Mask
from linkgraph.pictures.frame import Area

Points: TypeAlias = NDArray[np.complexfloating[Any, Any]]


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
    step = (np.abs(points - points.mean()).max() or 1) / 2000
    axes = []
    for values in (points.real, points.imag):
        distinct, places = np.unique((values / step).round(), return_inverse=True)
        gaps = np.diff(distinct)
        widest = 1.6 * gaps.mean() if len(gaps) else 0
        axes.append(np.r_[0, np.cumsum(np.minimum(gaps, widest))][places])
    even: Points = axes[0] + 1j * axes[1]
    return even


def is_a_strip(points: Points) -> bool:
    """Whether they lie nearly in a level or an upright row, as a chain's do."""
    breadth, length = np.sort([np.ptp(points.real), np.ptp(points.imag)])
    return bool(breadth < 0.22 * length)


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


def in_a_disc(count: int, random: np.random.Generator) -> Points:
    points: Points = np.sqrt(random.random(count)) * np.exp(2j * np.pi * random.random(count))
    return points
