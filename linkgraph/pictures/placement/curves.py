"""The cubic Bézier curves that join marks, and their arrowheads. A curve is its four points."""

from dataclasses import dataclass

import numpy as np

from linkgraph.graph import Floats, Ints, Mask
from linkgraph.pictures.frame import Area
from linkgraph.pictures.placement.clearance import (
    GAP,
    MOST_LINES_TO_CLEAR,
    Shapes,
    cost_of_passing,
)
from linkgraph.pictures.placement.geometry import Points, kept_within, overlap, point_on
from linkgraph.pictures.scene import MOST_IN_A_FIGURE, Lines
from linkgraph.processes.clock import Clock

# A bend is how far each of a curve's inner points lies to its left, as a share of its length.
_SHIFTS = np.array([0, 0.03, 0.06, 0.1, 0.14, 0.19, 0.25, 0.32, 0.4, 0.5, 0.62])
_SIGNED_SHIFTS = np.r_[_SHIFTS, -_SHIFTS[1:]]
_BENDS = np.stack(np.meshgrid(_SIGNED_SHIFTS, _SIGNED_SHIFTS), axis=-1).reshape(-1, 2)
# A line through a mark costs about 2. An arc is easier to follow than an S.
_COSTS_OF_BENDS = 0.6 * np.abs(_BENDS).mean(axis=1) + 0.4 * np.abs(np.diff(_BENDS)[:, 0])
_BENDS_IN_TURN = np.split(_COSTS_OF_BENDS.argsort(kind="stable"), [24, 120])
_MOST_TO_BEND = 400
_MOST_PAIRS_TO_CHECK = 200_000
_BEND_OF_TWINS = 0.6
"""In ems: the least, for two lines that run opposite ways between the same marks."""

_ALONG = np.linspace(0, 1, 17)
_HALVINGS = 12
_LOOP = np.array([-0.4, -1.3 - 1.7j, 1.3 - 1.7j, 0.4])
_TURNS_OF_A_LOOP = np.array([1, -1, 1j, -1j])
_ARROWHEAD = np.array([0, 1 + 0.4j, 1 - 0.4j])


@dataclass(frozen=True)
class Strokes:
    """The lines as they are painted."""

    widths: Floats
    shafts: Points
    """For each line, a curve that ends where its arrowhead begins."""
    heads: Points
    """Three corners each."""
    lines_of_heads: Ints


def strokes_of(lines: Lines, curves: Points, widths: Floats, thin: float) -> Strokes:
    lengths = np.minimum(5.5 * thin + 1.9 * widths, 0.42 * np.abs(np.diff(curves)).sum(axis=1))
    at_targets = np.arange(len(lines) if lines.has_arrows else 0)
    at_sources = at_targets[lines.is_mutual[at_targets]]
    shafts = curves.copy()
    heads = []
    for chosen, from_the_tip in ((at_targets, shafts[:, ::-1]), (at_sources, shafts)):
        whole = from_the_tip[chosen]
        tips, tangents = whole[:, :1], whole[:, 1] - whole[:, 0]
        backward = lengths[chosen] * np.sign(tangents)
        heads.append(tips + backward[:, None] * _ARROWHEAD)
        # Cut, and not pushed back, so that it keeps to the way that was found for it.
        shares = np.minimum(lengths[chosen] / (3 * np.abs(tangents) + 1e-9), 0.75)
        rest = _part(whole, shares, np.ones(len(chosen)))
        rest[:, :2] += tips + backward[:, None] - rest[:, :1]
        from_the_tip[chosen] = rest
    return Strokes(widths, shafts, np.concatenate(heads), np.r_[at_targets, at_sources])


def touching_count(lines: Lines, strokes: Strokes, shapes: Shapes) -> int | None:
    """How many lines touch a mark that is not their end. None if they are too many to check."""
    is_a_figure = len(shapes.centres) <= MOST_IN_A_FIGURE
    if not is_a_figure and len(shapes.centres) * len(lines) > _MOST_PAIRS_TO_CHECK:
        return None
    touches = np.zeros(len(lines), bool)
    courses = point_on(strokes.shafts[:, None], _ALONG if is_a_figure else _ALONG[::8])
    for paths, owners in (
        (courses, np.arange(len(lines))),
        (strokes.heads, strokes.lines_of_heads),
    ):
        for mark in range(len(shapes.centres)):
            depths = shapes.among(np.array([mark])).depths(paths[:, :-1], paths[:, 1:]).max(axis=1)
            is_third = (lines.sources[owners] != mark) & (lines.targets[owners] != mark)
            touches[owners[is_third & (depths > 0)]] = True
    return int(touches.sum())


def breadths_of(lines: Lines, widths: Floats, em: float) -> Floats:
    """How far each line reaches from the straight one between its marks, if it need not bend."""
    return widths / 2 + np.where(_twins(lines) >= 0, 0.75 * _BEND_OF_TWINS * em, 0)


def between_marks(
    lines: Lines, shapes: Shapes, widths: Floats, plot: Area, em: float, clock: Clock
) -> Points:
    """In a figure, each line bends as little as keeps it out of the other marks."""
    starts, ends = shapes.centres[lines.sources], shapes.centres[lines.targets]
    twins = _twins(lines)
    # Twins run opposite ways, so that bends to one hand part them.
    parting = np.clip(_BEND_OF_TWINS * em / (np.abs(ends - starts) + 1e-9), 0.08, 0.3)
    bends = np.where(twins >= 0, parting, 0)[:, None].repeat(2, axis=1)
    is_a_figure = len(shapes.centres) <= MOST_IN_A_FIGURE and len(lines) <= MOST_LINES_TO_CLEAR
    way = _Way(lines, shapes, widths, plot, em)
    for line in way.blocked(_bent(starts, ends, bends)) if is_a_figure else ():
        clock.check()
        least = np.full(2, -np.inf)
        if twins[line] >= 0:
            least = 2 * parting[line] - bends[twins[line], ::-1]
        bends[line] = way.best_bend(line, bends[line], least)

    curves = _bent(starts, ends, bends)
    leaving = _share_inside(
        curves, shapes.among(lines.sources), lines.has_arrows & lines.is_mutual, em
    )
    arriving = 1 - _share_inside(curves[:, ::-1], shapes.among(lines.targets), lines.has_arrows, em)
    curves = _part(curves, leaving, np.maximum(arriving, leaving))
    loops = np.flatnonzero(lines.sources == lines.targets)
    curves[loops] = _loops(shapes.among(lines.sources[loops]), em)
    for line in loops.tolist() if is_a_figure else ():
        curves[line] = way.best_loop(line, curves)
    return curves


def between_columns(lines: Lines, shapes: Shapes, em: float) -> Points:
    """From side to side, and level at both ends. Of twins, the one that runs right is above."""
    sources, targets = shapes.among(lines.sources), shapes.among(lines.targets)
    rightward = np.sign((targets.centres - sources.centres).real)
    aside = np.where(_twins(lines) >= 0, -0.4j * em * rightward, 0)
    starts = sources.centres + rightward * sources.halves.real + aside
    ends = targets.centres - rightward * targets.halves.real + aside
    level = (ends - starts).real * 0.6
    curves = np.column_stack([starts, starts + level, ends - level, ends])
    is_loop = lines.sources == lines.targets
    curves[is_loop] = _loops(sources.among(is_loop), em)
    return curves


@dataclass(frozen=True)
class _Way:
    """Finding a way for a line among the marks."""

    lines: Lines
    shapes: Shapes
    widths: Floats
    plot: Area
    em: float

    def blocked(self, curves: Points) -> list[int]:
        """The lines that pass too near a third mark; none if bending them would make a tangle."""
        apart = np.flatnonzero(self.lines.sources != self.lines.targets).tolist()
        found = [line for line in apart if self._costs(line, curves[[line]])[0] > 0.15]
        return found if len(found) <= _MOST_TO_BEND else []

    def best_bend(self, line: int, usual: Floats, least: Floats) -> Floats:
        """The slight bends are tried first, and mostly suffice."""
        start, end = self.shapes.centres[[self.lines.sources[line], self.lines.targets[line]]]
        best = usual
        lowest = self._costs(line, _bent(start, end, usual[None]))[0]
        for turn in _BENDS_IN_TURN:
            tried = turn[(_BENDS[turn] >= least).all(axis=1) & (_COSTS_OF_BENDS[turn] < lowest)]
            if not len(tried):
                continue
            costs = self._costs(line, _bent(start, end, _BENDS[tried])) + _COSTS_OF_BENDS[tried]
            if costs.min() < lowest:
                best, lowest = _BENDS[tried[costs.round(6).argmin()]], costs.min()
        return best

    def best_loop(self, line: int, curves: Points) -> Points:
        """On the side of its mark where it is least in the way."""
        mark = self.shapes.among(self.lines.sources[[line]])
        tried = np.concatenate([_loops(mark, self.em, turn) for turn in _TURNS_OF_A_LOOP])
        others = np.delete(curves, line, axis=0)
        middles = Shapes(point_on(tried, 0.5)[:, None], np.array(self.em + 0j), are_round=True)
        crossings = (middles.depths(others[:, 0], others[:, 3]) > 0).sum(axis=1)
        best: Points = tried[np.argmin(self._costs(line, tried) + 0.01 * crossings)]
        return best

    def _costs(self, line: int, curves: Points) -> Floats:
        """For each of the curves that a line may take."""
        shapes = self.shapes
        courses = point_on(curves[:, None], _ALONG)
        low = complex(courses.real.min(), courses.imag.min())
        high = complex(courses.real.max(), courses.imag.max())
        reach = self.widths[line] / 2
        around = (high - low) / 2 + (reach + GAP * self.em) * (1 + 1j)
        is_near = overlap(shapes.centres - (low + high) / 2, shapes.halves + around)
        is_near[[self.lines.sources[line], self.lines.targets[line]]] = False
        depths = shapes.among(is_near).depths(courses[:, :-1, None], courses[:, 1:, None])
        leaves_the_plot = (np.abs(kept_within(courses, 0j, self.plot) - courses) > 1e-6).any(axis=1)
        costs: Floats = cost_of_passing(depths.max(axis=1) + reach, self.em).sum(axis=1)
        return costs + 10 * leaves_the_plot


def _twins(lines: Lines) -> Ints:
    """For each line, the one that runs the other way between its marks; -1 if there is none."""
    twins = np.full(len(lines), -1)
    if lines.has_arrows:
        sources, targets = lines.sources.astype(np.int64), lines.targets.astype(np.int64)
        keys = sources << 32 | targets, targets << 32 | sources
        _, ones, others = np.intersect1d(*keys, return_indices=True)
        twins[ones] = np.where(ones == others, -1, others)
    return twins


def _bent(starts: Points, ends: Points, bends: Floats) -> Points:
    chords = ends - starts
    first = starts + chords * (1 / 3 - 1j * bends[:, 0])
    second = starts + chords * (2 / 3 - 1j * bends[:, 1])
    return np.stack(np.broadcast_arrays(starts, first, second, ends), axis=-1)


def _share_inside(curves: Points, shapes: Shapes, has_head: Mask | bool, em: float) -> Floats:
    """How much of each curve lies in the shape round its start."""
    if shapes.are_round:
        # The circle may be the one round a triangle, whose sides lie half as far out. An arrow
        # stops short of it, and so of the label inside.
        radii = shapes.halves.real
        radii = np.where(has_head, radii + np.minimum(0.2 * radii, 0.13 * em), radii / 2)
        shares = np.minimum(radii / (3 * np.abs(curves[:, 1] - curves[:, 0]) + 1e-9), 1)
        # A bent curve is slower in its middle.
        reached = np.abs(point_on(curves, shares) - curves[:, 0]) + 1e-9
        inside: Floats = np.minimum(shares * radii / reached, 1)
        return inside
    low, high = np.zeros(len(curves)), np.ones(len(curves))
    for _ in range(_HALVINGS):
        share = (low + high) / 2
        is_inside: Mask = overlap(point_on(curves, share) - curves[:, 0], shapes.halves)
        low, high = np.where(is_inside, share, low), np.where(is_inside, high, share)
    return high


def _part(curves: Points, start: Floats, end: Floats) -> Points:
    """The curves through four even points of what lies between two shares of them."""
    a, b, c, d = (point_on(curves, start + (end - start) * third / 3) for third in range(4))
    first = (-5 * a + 18 * b - 9 * c + 2 * d) / 6
    second = (2 * a - 9 * b + 18 * c - 5 * d) / 6
    return np.column_stack([a, first, second, d])


def _loops(shapes: Shapes, em: float, turn: complex = 1) -> Points:
    """On top of each shape, or turned to another side."""
    to_the_rim = shapes.halves.real if turn.imag else shapes.halves.imag
    sizes = np.full(len(to_the_rim), em)
    if shapes.are_round:
        sizes, to_the_rim = np.minimum(1.5 * to_the_rim, 0.8 * em), 0.85 * to_the_rim
    loops: Points = sizes[:, None] * _LOOP - 1j * to_the_rim[:, None]
    return shapes.centres[:, None] + turn * loops
