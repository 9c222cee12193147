"""Points whose distances are as near to the wanted ones as a plane allows."""

import numpy as np
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist

from linkgraph.graph import Floats
from linkgraph.pictures.frame import Area
from linkgraph.pictures.placement.geometry import Points, along_the_page, as_pairs, in_a_disc
from linkgraph.pictures.scene import Lines, Scene
from linkgraph.processes.clock import Clock

_FAINT_LINE = 1.3
_MOST_RATIO = 3
_ACROSS_GROUPS = 2

# Each round takes the square of the number of points, for each start.
_MOST_STARTS = 8
_MOST_ROUNDS = 200
_FEWEST_ROUNDS = 40
_WORK = 2_000_000
_NEAREST = 0.03
"""As a share of the median distance. Points that should coincide would outweigh all the rest."""


def stress_of(scene: Scene, plot: Area, seed: int, clock: Clock) -> Points:
    """The marks by their true distances, or else by the routes along their lines, in no unit."""
    distances = scene.distances
    if distances is None:
        lines = scene.lines
        lengths = np.full((len(scene.marks),) * 2, np.inf)
        np.minimum.at(lengths, (lines.sources, lines.targets), _lengths(lines))
        distances = shortest_path(lengths, directed=False)
        if scene.groups is not None:
            distances[~np.equal.outer(scene.groups, scene.groups)] *= _ACROSS_GROUPS
        has_route = np.isfinite(distances)
        distances[~has_route] = 1 + distances[has_route].max() / 2
    random = np.random.default_rng(seed % 2**64)
    return along_the_page(stress_layout(distances, random, clock, _WORK), plot)


def _lengths(lines: Lines) -> Floats:
    """A stronger tie is shorter, but never too short for its arrow and its number."""
    lengths: Floats = np.where(lines.is_faint, _FAINT_LINE, 1)
    strengths = lines.strengths
    if lines.weight_name is not None and (strengths > 0).any():
        logs = np.log(strengths, out=np.full(len(lines), -np.inf), where=strengths > 0)
        most = np.log(_MOST_RATIO)
        lengths /= np.exp((logs - np.median(logs[strengths > 0])).clip(-most, most) / 2)
    return lengths


def stress_layout(
    distances: Floats, random: np.random.Generator, clock: Clock, work: int = 0
) -> Points:
    """Stress majorization, in which the short distances count most.

    It finds only a local minimum. So `work` buys more rounds, then more starts, of which the
    best is kept. Points with no distance between them lie as far apart as any.
    """
    count = len(distances)
    is_known = np.isfinite(distances)
    longest = distances[is_known].max() or 1
    distances = np.where(is_known, distances / longest, 1)
    weights = 1 / np.maximum(distances, _NEAREST * np.median(distances) + 1e-6) ** 2
    np.fill_diagonal(weights, 0)
    # A Laplacian has no inverse, as a shift changes no distance. This one centres the points.
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)

    rounds = int(np.clip(work / count**2, _FEWEST_ROUNDS, _MOST_ROUNDS))
    starts = int(np.clip(work / count**2 / rounds, 1, _MOST_STARTS))
    points = in_a_disc(starts * count, random).reshape(starts, count)
    points[0] = _classical_scaling(distances, random) + 0.01 * points[0]
    wanted = weights * distances
    for _ in range(rounds):
        clock.check()
        pulls = wanted / (_spans(points) + 1e-12)
        points = (pulls.sum(axis=2) * points - np.einsum("sij,sj->si", pulls, points)) @ inverse
    stress = (weights * (_spans(points) - distances) ** 2).sum(axis=(1, 2))
    # Starts that end in mirror images differ only by rounding, which must not decide.
    best: Points = longest * points[stress.round(4).argmin()]
    return best


def _classical_scaling(distances: Floats, random: np.random.Generator) -> Points:
    squares = distances**2
    products = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-products / 2)
    axes = vectors[:, -2:] * np.sqrt(np.abs(values[-2:]))
    # An eigenvector's sign is the library's choice, and would mirror the picture.
    axes *= np.where(random.random(len(distances)) @ axes < 0, -1, 1)
    points: Points = axes[:, -1] + 1j * axes[:, 0]
    return points


def _spans(points: Points) -> Floats:
    """For each start, how far each point is from each other."""
    return np.array([cdist(pairs, pairs) for pairs in map(as_pairs, points)])
