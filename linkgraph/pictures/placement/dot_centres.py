"""Where dots lie, by whichever layout suits them, with none on another."""

import numpy as np
from scipy.spatial import KDTree

from linkgraph.graph import Floats, Ints, Mask
from linkgraph.messages import log
from linkgraph.pictures.frame import Area, Frame
from linkgraph.pictures.placement import pins_of
from linkgraph.pictures.placement.clearance import GAP
from linkgraph.pictures.placement.engines import engine_centres
from linkgraph.pictures.placement.forces import force_layout
from linkgraph.pictures.placement.geometry import (
    Points,
    as_pairs,
    evened,
    fitted,
    is_a_strip,
    kept_within,
)
from linkgraph.pictures.placement.regions import reach_of_a_region
from linkgraph.pictures.placement.stress import stress_of
from linkgraph.pictures.scene import (
    MOST_IN_A_FIGURE,
    MOST_WITH_TRUE_LINES,
    Columns,
    Scene,
    Springs,
)
from linkgraph.pictures.style import Style
from linkgraph.processes.clock import Clock
from linkgraph.text import listed

_SPREAD_IN_A_FIGURE = 0.3
"""In spacings: the radius of a dot's own ground, as stress alone crowds the middle."""

# Pushing dots apart: each search finds the pairs that are near.
_SEARCHES = 5
_SEARCHES_AMONG_FEW = 30
_FEW = 2000
_PUSHES_AFTER_A_SEARCH = 6


def centres_of_dots(
    scene: Scene,
    style: Style,
    frame: Frame,
    plot: Area,
    radii: Floats,
    em: float,
    seed: int,
    clock: Clock,
) -> tuple[Points, Mask]:
    """The centres, and which may still move: not those that a user, an engine or a column set."""
    spacing = np.sqrt(plot.width * plot.height / len(radii))
    inset = _inset(scene, frame, plot, radii, em)
    pins = pins_of(style.positions, scene.marks.ids, frame.width, plot, inset)
    if not pins.is_free.any():
        _warn_of_hidden(scene, pins.points, radii)
        return pins.points, pins.is_free

    arrangement = scene.arrangement
    engine = style.engine if style.positions is None else None
    # Lines that are meant to be followed need room between the dots.
    gap = min((0.16 if len(radii) <= MOST_WITH_TRUE_LINES else 0.04) * spacing, 1.6 * em)
    if engine is not None:
        extents = 2 * radii / em * (1 + 1j)
        centres = engine_centres(engine, extents, scene.lines, plot, seed, style.layout_timeout)
        centres = fitted(centres, plot, inset)
    elif isinstance(arrangement, Columns):
        centres = fitted(arrangement.columns + 1j * arrangement.rows, plot, inset)
    elif (stressed := _by_stress(scene, style, plot, seed, clock)) is None:
        centres = force_layout(arrangement, radii, plot, inset, pins, seed, clock)
    elif scene.distances is None:
        centres = fitted(evened(stressed), plot, inset, most_stretch=2)
        gap = max(_SPREAD_IN_A_FIGURE * spacing - float(radii.mean()), gap)
    else:
        centres = fitted(stressed, plot, inset, most_stretch=1)
        gap = min(gap, GAP * em)
    centres = np.where(pins.is_free, centres, pins.points)
    may_move = pins.is_free & (engine is None and isinstance(arrangement, Springs))
    centres = _dots_apart(centres, radii + gap, pins.is_free, area_for_dots(scene, plot), clock)
    return centres, may_move


def _warn_of_hidden(scene: Scene, centres: Points, radii: Floats) -> None:
    if len(centres) <= MOST_IN_A_FIGURE:
        is_covered = np.triu(np.abs(centres[:, None] - centres) < radii, 1).any(axis=1)
        hidden = [scene.marks.ids[place] for place in np.flatnonzero(is_covered).tolist()]
        if hidden:
            log.warning("at these positions, other dots hide %s", listed(hidden))


def _by_stress(scene: Scene, style: Style, plot: Area, seed: int, clock: Clock) -> Points | None:
    """None where forces do better: among many dots or pinned ones, for clusters that need not
    follow weights, and for a chain, which they wind over the page.
    """
    if style.positions is not None:
        return None
    if scene.distances is not None:
        return stress_of(scene, plot, seed, clock)
    is_by_groups = scene.groups is not None and scene.lines.weight_name is None
    if len(scene.marks) > MOST_IN_A_FIGURE or is_by_groups:
        return None
    points = stress_of(scene, plot, seed, clock)
    return None if is_a_strip(points) else points


def _inset(scene: Scene, frame: Frame, plot: Area, radii: Floats, em: float) -> complex:
    """How far the centres keep from the sides of the plot, for labels and regions to fit."""
    margin = float(np.median(radii)) + 1.2 * em
    if scene.regions is not None:
        margin = max(margin, reach_of_a_region(plot, len(radii)))
    margin = min(margin, plot.height / 4)
    across = margin if frame.is_narrow else margin + 1.5 * em
    return complex(across, margin)


def area_for_dots(scene: Scene, plot: Area) -> Area:
    """In a figure, the side of the plot must not cut a region off."""
    if scene.regions is None or len(scene.marks) > MOST_IN_A_FIGURE:
        return plot
    rim = min(reach_of_a_region(plot, len(scene.marks)), plot.height / 4, plot.width / 4) / 2
    return Area(plot.left + rim, plot.top + rim, plot.width - 2 * rim, plot.height - 2 * rim)


def _dots_apart(centres: Points, radii: Floats, is_free: Mask, plot: Area, clock: Clock) -> Points:
    """Pushed until none covers another."""
    count = len(centres)
    halves = radii * (1 + 1j)
    for _ in range(_SEARCHES_AMONG_FEW if count <= _FEW else _SEARCHES):
        clock.check()
        firsts, seconds = _near_pairs(centres, radii)
        wanted = radii[firsts] + radii[seconds]
        # The smaller dot gives way.
        shares = radii[seconds] ** 2 / (radii[firsts] ** 2 + radii[seconds] ** 2)
        for _ in range(_PUSHES_AFTER_A_SEARCH):
            offsets = centres[firsts] - centres[seconds]
            offsets[offsets == 0] = 1e-6
            distances = np.abs(offsets)
            pushes = offsets / distances * np.maximum(wanted - distances, 0)
            moves = _summed(firsts, pushes * shares, count)
            moves -= _summed(seconds, pushes * (1 - shares), count)
            centres = np.where(is_free, kept_within(centres + 0.8 * moves, halves, plot), centres)
    return centres


def _near_pairs(centres: Points, radii: Floats) -> tuple[Ints, Ints]:
    """Those that touch or soon may. The few large dots are looked up one by one."""
    tree = KDTree(as_pairs(centres))
    usual = 1.25 * float(np.quantile(radii, 0.9))
    is_large = radii > usual
    pairs = tree.query_pairs(2 * usual, output_type="ndarray")
    found = [pairs[~is_large[pairs].any(axis=1)]]
    large = np.flatnonzero(is_large)
    around = tree.query_ball_point(tree.data[large], 2 * radii[large])
    for dot, others in zip(large.tolist(), map(np.array, around), strict=True):
        is_equal_and_later = (radii[others] == radii[dot]) & (others > dot)
        lesser = others[(radii[others] < radii[dot]) | is_equal_and_later]
        found.append(np.column_stack([np.full(len(lesser), dot), lesser]))
    firsts, seconds = np.concatenate(found).T
    return firsts, seconds


def _summed(places: Ints, values: Points, count: int) -> Points:
    return np.bincount(places, values.real, count) + 1j * np.bincount(places, values.imag, count)
