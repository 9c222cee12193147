"""The layout of a few dozen boxes, by stress majorization.

The points have no unit, and an edge is about `_EDGE` long.
"""

import numpy as np
from scipy.sparse.csgraph import shortest_path

from linkgraph.algorithms.clock import Clock
from linkgraph.indexed import Floats
from linkgraph.pictures.frame import Area
from linkgraph.pictures.placement.geometry import Points, along_the_page
from linkgraph.pictures.scene import Lines

_EDGE = 100
_FAINT_EDGE = 130
_MOST_RATIO = 2.5
_STARTS = 8
_MOST_ROUNDS = 300
_SETTLED = 0.01


def stress_layout(lines: Lines, count: int, plot: Area, seed: int, clock: Clock) -> Points:
    return along_the_page(_majorized(_distances(lines, count), seed, clock), plot)


def _distances(lines: Lines, count: int) -> Floats:
    """Nodes with no route between them keep apart by a share of the longest route."""
    lengths = np.zeros((count, count))
    lengths[lines.sources, lines.targets] = _lengths(lines)
    distances: Floats = shortest_path(lengths, directed=False)
    has_route = np.isfinite(distances)
    distances[~has_route] = _EDGE + distances[has_route].max() / 2
    return distances


def _lengths(lines: Lines) -> Floats:
    """A stronger tie is shorter, but never too short for its arrow and its number."""
    lengths: Floats = np.where(lines.is_faint, _FAINT_EDGE, _EDGE).astype(float)
    strengths = np.abs(lines.strengths)
    if lines.weight_name is not None and strengths.any():
        usual = np.median(strengths[strengths > 0])
        lengths /= np.sqrt(strengths.clip(usual / _MOST_RATIO, usual * _MOST_RATIO) / usual)
    return lengths


def _majorized(distances: Floats, seed: int, clock: Clock) -> Points:
    """Points whose distances are nearest to these, the short ones above all.

    Each round of majorization lowers the stress, but only to a local minimum. So several random
    starts go side by side, and the best is kept.
    """
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    inverse_laplacian = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    across, down = np.random.default_rng(seed).normal(size=(2, _STARTS, len(distances)))
    points = _EDGE * (across + 1j * down)
    for _ in range(_MOST_ROUNDS):
        clock.check()
        directions = np.sign(_offsets(points))
        before, points = points, (weights * distances * directions).sum(axis=2) @ inverse_laplacian
        if np.abs(points - before).max() < _SETTLED:
            break
    stress = (weights * (np.abs(_offsets(points)) - distances) ** 2).sum(axis=(1, 2))
    # Starts that end in mirror images differ only by rounding, which must not decide.
    best: Points = points[stress.round(4).argmin()]
    return best


def _offsets(points: Points) -> Points:
    """For each start, from each point to each other."""
    return points[:, :, None] - points[:, None, :]
