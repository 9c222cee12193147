"""The layout of a map: ties and groups pull, and all dots repel.

Each node is pulled towards the mean of its neighbours, however many they are. So a hub's thousands
of leaves lie no closer than any other dots, and no part of the map becomes a blot.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from linkgraph.algorithms.clock import Clock
from linkgraph.algorithms.ties import shares_of_rows
from linkgraph.indexed import Floats, Ints, Mask
from linkgraph.pictures.frame import Area
from linkgraph.pictures.placement.field import ChargeField
from linkgraph.pictures.placement.geometry import (
    Points,
    along_the_page,
    fitted,
    kept_within,
    middle,
)
from linkgraph.pictures.placement.pinning import Pins
from linkgraph.pictures.placement.start import between_groups, first_guess, means_by_group
from linkgraph.pictures.scene import MOST_WITH_TRUE_LINES, Springs

_ROUNDS = 140
_ROUNDS_BETWEEN_SLACKENINGS = 10
_STEP = 0.2
_MOMENTUM = 0.8
# A pull of p packs dots 1 + 2p times as densely as they would lie without it.
_PULL_OF_TIES = 0.7
_PULL_OF_SURROUNDINGS = 0.9
# The surroundings reach 1 / (1 - this) ties away.
_SPREAD = 0.8
_PULL_OF_A_GROUP = 0.25
_PULL_OF_A_GROUP_AMONG_FEW = 0.1
# A tie slackens past this many spacings of the dots, so that it tears no node from its group.
_SLACK_LENGTH = 4
# Dots in one place would push each other nowhere.
_JITTER = 0.05

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_ISLAND_SHARE = 0.1
_ISLAND_DRIFT = 0.12
_FEW_ISLANDS = 0.01


def force_layout(
    springs: Springs, radii: Floats, plot: Area, inset: complex, pins: Pins, seed: int, clock: Clock
) -> Points:
    """The centres, which keep `inset` from the sides of the plot."""
    random = np.random.default_rng(seed % 2**64)
    groups = springs.groups
    ties = _balanced(springs.ties)
    charges = 0.6 + 0.4 * radii**2 / np.mean(radii**2)  # 1 on average, and more if large.
    field = ChargeField(charges, aspect=plot.height / plot.width)
    components = _components(ties, groups)
    is_island = _islands(components)
    points = _spread_over(field, along_the_page(first_guess(ties, groups, random), plot))
    points[is_island] = _on_the_rim(field, points, components)[is_island]
    scale = plot.width / (2 * field.half.real)
    is_free = pins.is_free
    if not is_free.all():
        points = _near_pins(points, (pins.points - middle(plot)) / scale, is_free, ties)
    jitter = _JITTER * np.exp(2j * np.pi * random.random(len(points)))
    points[is_free] += jitter[is_free]

    _settle(points, field, ties, groups, is_island, is_free, clock)
    if not is_free.all():
        return np.where(is_free, middle(plot) + points * scale, pins.points)
    # A few islands far out must not shrink the rest. The corners have room for them.
    frames = ~is_island if is_island.mean() < _FEW_ISLANDS else None
    return kept_within(fitted(points, plot, inset, frames=frames), inset / 2, plot)


def _settle(
    points: Points,
    field: ChargeField,
    ties: csr_array,
    groups: Ints,
    is_island: Mask,
    is_free: Mask,
    clock: Clock,
) -> None:
    """Move the free points by their forces, in ever shorter steps."""
    is_small = len(points) <= MOST_WITH_TRUE_LINES
    group_pull = _PULL_OF_A_GROUP_AMONG_FEW if is_small else _PULL_OF_A_GROUP
    if not groups.any():
        group_pull = 0
    has_ties = np.diff(ties.indptr) > 0
    tie_pulls = np.where(has_ties, _PULL_OF_TIES, 0)
    surrounding_pulls = np.where(has_ties, _PULL_OF_SURROUNDINGS, 0)
    longest_step = 0.3 + 0.02 * abs(field.half)
    velocities = np.zeros_like(points)
    surroundings = points.copy()
    for round_number in range(_ROUNDS):
        clock.check()
        if round_number % _ROUNDS_BETWEEN_SLACKENINGS == 0:
            neighbours = shares_of_rows(_slackened(ties, points))
        forces = field.push(points)
        forces += tie_pulls * (neighbours @ points - points)
        if not is_small:
            surroundings = neighbours @ (_SPREAD * surroundings + (1 - _SPREAD) * points)
            forces += surrounding_pulls * (surroundings - points)
        forces += group_pull * (means_by_group(points, groups)[groups] - points)
        forces[is_island] += _ISLAND_DRIFT * _outward(field, points[is_island])

        forces[~is_free] = 0
        velocities = _MOMENTUM * velocities + _STEP * forces
        limit = longest_step * (1.02 - round_number / _ROUNDS)
        velocities *= limit / np.maximum(np.abs(velocities), limit)
        points += velocities


def _balanced(ties: csr_array) -> csr_array:
    """Each node has one vote, and is bound by the votes of others too."""
    votes = shares_of_rows(ties)
    return (votes + votes.T).tocsr()


def _slackened(ties: csr_array, points: Points) -> csr_array:
    lengths = np.abs(np.repeat(points, np.diff(ties.indptr)) - points[ties.indices])
    strengths = ties.data / (1 + lengths / _SLACK_LENGTH)
    return csr_array((strengths, ties.indices, ties.indptr), ties.shape)


def _components(ties: csr_array, groups: Ints) -> Ints:
    """Whole groups, and those that ties join."""
    between = between_groups(ties, groups)
    components: Ints = connected_components(between, directed=False)[1][groups]
    return components


def _islands(components: Ints) -> Mask:
    sizes = np.bincount(components)
    found: Mask = sizes[components] < _ISLAND_SHARE * sizes.max()
    return found


def _spread_over(field: ChargeField, points: Points) -> Points:
    """Stretched to the shape of the ground, with room left to grow."""
    x = points.real * field.half.real / (points.real.std() or 1)
    y = points.imag * field.half.imag / (points.imag.std() or 1)
    spread: Points = 0.48 * (x + 1j * y)
    return spread / np.maximum(field.reach(spread), 1) ** 0.9


def _on_the_rim(field: ChargeField, points: Points, components: Ints) -> Points:
    """Each component at an angle of its own, as the seeds of a sunflower are."""
    turns = np.exp(1j * _GOLDEN_ANGLE * components)
    directions = turns.real * field.half.real + 1j * turns.imag * field.half.imag
    offsets = points - means_by_group(points, components)[components]
    on_the_rim: Points = 0.95 * directions / field.reach(directions) + 0.2 * offsets
    return on_the_rim


def _outward(field: ChargeField, points: Points) -> Points:
    """Towards the rim, and nothing beyond it."""
    outward: Points = points * np.clip(4 * (1 - field.reach(points)), 0, 1)
    return outward


def _near_pins(points: Points, pinned: Points, is_free: Mask, ties: csr_array) -> Points:
    """Free nodes start among the pinned ones that they are tied to."""
    neighbours = shares_of_rows(ties)
    follows = is_free & (np.diff(ties.indptr) > 0)
    points = np.where(is_free, points, pinned)
    for _ in range(_ROUNDS_BETWEEN_SLACKENINGS):
        points = np.where(follows, (points + 3 * (neighbours @ points)) / 4, points)
    return points
