"""A first guess at a map, in which what belongs together is near. Forces cannot untwist one."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from linkgraph.algorithms.ties import shares_of_rows
from linkgraph.indexed import Floats, Ints
from linkgraph.pictures.placement.geometry import Points

_MOST_SCALED = 500
_STRESS_ROUNDS = 40
_SMOOTHING_ROUNDS = 30
_ACROSS_GROUPS = 2


def first_guess(ties: csr_array, groups: Ints, random: np.random.Generator) -> Points:
    """`ties` is symmetric. A node has about a unit of area."""
    count = len(groups)
    if count > _MOST_SCALED:
        return _group_places(ties, groups, random)[groups] + _within_groups(ties, groups, random)
    pairs = ties.tocoo()
    lengths = np.where(groups[pairs.row] == groups[pairs.col], 1.0, _ACROSS_GROUPS)
    distances = shortest_path(csr_array((lengths, pairs.coords), ties.shape), directed=False)
    return _scaled(distances, random)


def means_by_group(points: Points, groups: Ints) -> Points:
    sizes = np.maximum(np.bincount(groups), 1)
    x, y = (np.bincount(groups, axis) / sizes for axis in (points.real, points.imag))
    means: Points = x + 1j * y
    return means


def between_groups(ties: csr_array, groups: Ints) -> csr_array:
    pairs = ties.tocoo()
    count = groups.max() + 1
    return csr_array((pairs.data, (groups[pairs.row], groups[pairs.col])), (count, count))


def _group_places(ties: csr_array, groups: Ints, random: np.random.Generator) -> Points:
    """Discs that touch if their groups are closely tied. The smallest groups lie anywhere."""
    sizes = np.bincount(groups)
    radii = np.sqrt(sizes / np.pi)
    places: Points = _in_a_disc(len(sizes), random) * np.sqrt(len(groups) / np.pi)
    largest = np.argsort(-sizes, kind="stable")[:_MOST_SCALED]
    largest = largest[sizes[largest] > 1]
    if not len(largest):
        return places

    between = between_groups(ties, groups)[largest][:, largest].toarray()
    np.fill_diagonal(between, 0)
    totals = np.maximum(between.sum(axis=1), 1e-12)
    shares = between / np.minimum.outer(totals, totals)
    touching = np.add.outer(radii[largest], radii[largest])
    lengths = np.where(shares > 0, touching * (1 + 1.5 * (1 - np.sqrt(shares))), 0)
    scaled = _scaled(shortest_path(csr_array(lengths), directed=False), random)
    spread = np.sqrt(np.average(np.abs(scaled) ** 2, weights=sizes[largest]))
    places[largest] = scaled * np.sqrt(len(groups) / (2 * np.pi)) / (spread or 1)
    return places


def _within_groups(ties: csr_array, groups: Ints, random: np.random.Generator) -> Points:
    """Random offsets, smoothed along the ties until a group's parts have drawn apart."""
    pairs = ties.tocoo()
    is_within = groups[pairs.row] == groups[pairs.col]
    strengths = np.where(is_within, pairs.data, 0)
    smooth = shares_of_rows(csr_array((strengths, pairs.coords), ties.shape))
    offsets = _in_a_disc(len(groups), random)
    for _ in range(_SMOOTHING_ROUNDS):
        offsets = (offsets + smooth @ offsets) / 2
    offsets -= means_by_group(offsets, groups)[groups]
    squares = np.bincount(groups, np.abs(offsets) ** 2)
    sizes = np.bincount(groups)
    offsets *= (sizes / np.sqrt(4 * np.pi * np.maximum(squares, 1e-30)))[groups]
    jittered: Points = offsets + 0.2 * np.sqrt(sizes)[groups] * _in_a_disc(len(groups), random)
    return jittered


def _scaled(distances: Floats, random: np.random.Generator) -> Points:
    """Points about this far apart: classical scaling, and then stress majorisation."""
    count = len(distances)
    if count < 3:
        return np.arange(count) - (count - 1) / 2 + 0j
    is_joined = np.isfinite(distances)
    longest = max(distances[is_joined].max(), 1)
    distances = np.where(is_joined, distances, longest)

    squares = distances**2
    products = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-products / 2)
    axes = vectors[:, -2:] * np.sqrt(np.abs(values[-2:]))
    # An eigenvector's sign is the library's choice, and would mirror the picture.
    axes *= np.where(random.random(count) @ axes < 0, -1, 1)
    points = axes[:, 1] + 1j * axes[:, 0] + 0.05 * longest * _in_a_disc(count, random)

    weights = np.divide(1, squares, out=np.zeros_like(squares), where=squares > 0)
    for _ in range(_STRESS_ROUNDS):
        offsets = points[:, None] - points
        pulls = weights * distances / np.maximum(np.abs(offsets), 1e-9)
        points = (weights @ points + (pulls * offsets).sum(axis=1)) / weights.sum(axis=1)
    centred: Points = points - points.mean()
    return centred


def _in_a_disc(count: int, random: np.random.Generator) -> Points:
    points: Points = np.sqrt(random.random(count)) * np.exp(2j * np.pi * random.random(count))
    return points
