"""The layout of a map: ties and groups pull, and all dots repel.

Each node is pulled towards the mean of its neighbours, however many they are. So a hub's thousands
of leaves lie no closer than any other dots, and no part of the map becomes a blot.
"""

import numpy as np
from scipy.fft import dctn, idctn, next_fast_len
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, shortest_path

from linkgraph.algorithms.ties import shares_of_rows
from linkgraph.graph import Floats, Ints, Mask
from linkgraph.pictures.frame import Area
from linkgraph.pictures.placement import Pins
from linkgraph.pictures.placement.geometry import (
    Points,
    along_the_page,
    fitted,
    in_a_disc,
    kept_within,
    middle,
)
from linkgraph.pictures.placement.stress import stress_layout
from linkgraph.pictures.scene import MOST_WITH_TRUE_LINES, Springs
from linkgraph.processes.clock import Clock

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

# The grid of the field of charges.
_CELLS_FOR_A_DOT = 1.5
_FEWEST_CELLS = 6_000
_MOST_CELLS = 200_000
# Between an ellipse, at 2, and a rectangle.
_SQUARENESS = 3.5
_SHARE_OF_THE_RECTANGLE = 0.908
_RIM = 1.15
# The background of a still longer page would be thinner than a cell.
_LONGEST_STRIP = 100

# The initial layout.
_MOST_SCALED = 500
_SMOOTHING_ROUNDS = 30
_ACROSS_GROUPS = 2


class _ChargeField:
    """The repulsion of many dots at once, as the field of charges on a grid.

    The dots lie on a background of the opposite charge, which has the page's shape, so they spread
    over that and no further. One cosine transform solves Poisson's equation, as in the placing of
    circuits (Lu and others, "ePlace", 2015). A round costs the dots plus the cells.

    The origin is in the middle, and a unit of area holds a unit of charge.
    """

    def __init__(self, charges: Floats, aspect: float) -> None:
        """`aspect` is the page's height over its width."""
        self._charges = charges
        aspect = float(np.clip(aspect, 1 / _LONGEST_STRIP, _LONGEST_STRIP))
        width = np.sqrt(charges.sum() / _SHARE_OF_THE_RECTANGLE / aspect)
        self.half = complex(width, width * aspect) / 2
        cells = np.clip(_CELLS_FOR_A_DOT * len(charges), _FEWEST_CELLS, _MOST_CELLS)
        step = _RIM * width * np.sqrt(aspect / cells)
        self._step = step
        columns, rows = (
            next_fast_len(max(int(2 * _RIM * half / step), 8))
            for half in (self.half.real, self.half.imag)
        )
        self._shape = rows, columns

        x, y = (step * (np.arange(count) - (count - 1) / 2) for count in (columns, rows))
        is_background = self.reach(x[None] + 1j * y[:, None]) <= 1
        self._background = np.where(is_background, charges.sum() / is_background.sum(), 0)
        across, down = (2 - 2 * np.cos(np.pi * np.arange(n) / n) for n in (columns, rows))
        self._eigenvalues = across[None] + down[:, None]
        self._eigenvalues[0, 0] = np.inf

    def reach(self, points: Points) -> Floats:
        """How far out points lie: 0 in the middle, and 1 at the edge of the background."""
        across, down = np.abs(points.real) / self.half.real, np.abs(points.imag) / self.half.imag
        reach: Floats = (across**_SQUARENESS + down**_SQUARENESS) ** (1 / _SQUARENESS)
        return reach

    def push(self, points: Points) -> Points:
        rows, columns = self._shape
        x = (points.real / self._step + (columns - 1) / 2).clip(0, columns - 1.001)
        y = (points.imag / self._step + (rows - 1) / 2).clip(0, rows - 1.001)
        column, row = x.astype(np.intp), y.astype(np.intp)
        right = x - column
        below = y - row
        cell = row * columns + column
        corners = [
            (cell, (1 - right) * (1 - below)),
            (cell + 1, right * (1 - below)),
            (cell + columns, (1 - right) * below),
            (cell + columns + 1, right * below),
        ]

        charge = -self._background.ravel()
        for cells, shares in corners:
            charge += np.bincount(cells, shares * self._charges, rows * columns)
        potential = idctn(dctn(charge.reshape(self._shape)) / self._eigenvalues)
        down, across = np.gradient(potential, self._step)
        slopes = (across + 1j * down).ravel()
        pushes: Points = -np.sum([slopes[cells] * shares for cells, shares in corners], axis=0)
        return pushes


def force_layout(
    springs: Springs, radii: Floats, plot: Area, inset: complex, pins: Pins, seed: int, clock: Clock
) -> Points:
    """The centres, which keep `inset` from the sides of the plot."""
    random = np.random.default_rng(seed % 2**64)
    groups = np.zeros(len(radii), np.intp) if springs.groups is None else springs.groups
    ties = _balanced(springs.ties)
    charges = 0.6 + 0.4 * radii**2 / np.mean(radii**2)  # 1 on average, and more if large.
    field = _ChargeField(charges, aspect=plot.height / plot.width)
    components = _components(ties, groups)
    is_island = _islands(components)
    start = _initial_layout(ties, groups, random, clock)
    points = _spread_over(field, along_the_page(start, plot))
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
    field: _ChargeField,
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
        forces += group_pull * (_means_by_group(points, groups)[groups] - points)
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
    between = _between_groups(ties, groups)
    components: Ints = connected_components(between, directed=False)[1][groups]
    return components


def _islands(components: Ints) -> Mask:
    sizes = np.bincount(components)
    found: Mask = sizes[components] < _ISLAND_SHARE * sizes.max()
    return found


def _spread_over(field: _ChargeField, points: Points) -> Points:
    """Stretched to the shape of the background, with room left to grow."""
    x = points.real * field.half.real / (points.real.std() or 1)
    y = points.imag * field.half.imag / (points.imag.std() or 1)
    spread: Points = 0.48 * (x + 1j * y)
    return spread / np.maximum(field.reach(spread), 1) ** 0.9


def _on_the_rim(field: _ChargeField, points: Points, components: Ints) -> Points:
    """Each component at an angle of its own, as the seeds of a sunflower are."""
    turns = np.exp(1j * _GOLDEN_ANGLE * components)
    directions = turns.real * field.half.real + 1j * turns.imag * field.half.imag
    offsets = points - _means_by_group(points, components)[components]
    on_the_rim: Points = 0.95 * directions / field.reach(directions) + 0.2 * offsets
    return on_the_rim


def _outward(field: _ChargeField, points: Points) -> Points:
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


def _initial_layout(
    ties: csr_array, groups: Ints, random: np.random.Generator, clock: Clock
) -> Points:
    """A start in which what belongs together is near, as forces cannot untwist a map.

    `ties` is symmetric. A node has about a unit of area.
    """
    count = len(groups)
    if count > _MOST_SCALED:
        places = _group_places(ties, groups, random, clock)
        return places[groups] + _within_groups(ties, groups, random)
    pairs = ties.tocoo()
    lengths = np.where(groups[pairs.row] == groups[pairs.col], 1.0, _ACROSS_GROUPS)
    distances = shortest_path(csr_array((lengths, pairs.coords), ties.shape), directed=False)
    return stress_layout(distances, random, clock)


def _means_by_group(points: Points, groups: Ints) -> Points:
    sizes = np.maximum(np.bincount(groups), 1)
    x, y = (np.bincount(groups, axis) / sizes for axis in (points.real, points.imag))
    means: Points = x + 1j * y
    return means


def _between_groups(ties: csr_array, groups: Ints) -> csr_array:
    pairs = ties.tocoo()
    count = groups.max() + 1
    return csr_array((pairs.data, (groups[pairs.row], groups[pairs.col])), (count, count))


def _group_places(
    ties: csr_array, groups: Ints, random: np.random.Generator, clock: Clock
) -> Points:
    """Discs that touch if their groups are closely tied. The smallest groups lie anywhere."""
    sizes = np.bincount(groups)
    radii = np.sqrt(sizes / np.pi)
    places: Points = in_a_disc(len(sizes), random) * np.sqrt(len(groups) / np.pi)
    largest = np.argsort(-sizes, kind="stable")[:_MOST_SCALED]
    largest = largest[sizes[largest] > 1]
    if not len(largest):
        return places

    between = _between_groups(ties, groups)[largest][:, largest].toarray()
    np.fill_diagonal(between, 0)
    totals = np.maximum(between.sum(axis=1), 1e-12)
    shares = between / np.minimum.outer(totals, totals)
    touching = np.add.outer(radii[largest], radii[largest])
    lengths = np.where(shares > 0, touching * (1 + 1.5 * (1 - np.sqrt(shares))), 0)
    scaled = stress_layout(shortest_path(csr_array(lengths), directed=False), random, clock)
    spread = np.sqrt(np.average(np.abs(scaled) ** 2, weights=sizes[largest]))
    places[largest] = scaled * np.sqrt(len(groups) / (2 * np.pi)) / (spread or 1)
    return places


def _within_groups(ties: csr_array, groups: Ints, random: np.random.Generator) -> Points:
    """Random offsets, smoothed along the ties until a group's parts have drawn apart."""
    pairs = ties.tocoo()
    is_within = groups[pairs.row] == groups[pairs.col]
    strengths = np.where(is_within, pairs.data, 0)
    smooth = shares_of_rows(csr_array((strengths, pairs.coords), ties.shape))
    offsets = in_a_disc(len(groups), random)
    for _ in range(_SMOOTHING_ROUNDS):
        offsets = (offsets + smooth @ offsets) / 2
    offsets -= _means_by_group(offsets, groups)[groups]
    squares = np.bincount(groups, np.abs(offsets) ** 2)
    sizes = np.bincount(groups)
    offsets *= (sizes / np.sqrt(4 * np.pi * np.maximum(squares, 1e-30)))[groups]
    jittered: Points = offsets + 0.2 * np.sqrt(sizes)[groups] * in_a_disc(len(groups), random)
    return jittered
