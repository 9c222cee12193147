"""Keeping lines out of the marks that are not their ends, by moving the marks a little."""

from dataclasses import dataclass

import numpy as np

from linkgraph.graph import Floats, Ints, Mask
from linkgraph.pictures.frame import Area
from linkgraph.pictures.placement.geometry import Points, in_a_disc, kept_within
from linkgraph.pictures.scene import Lines
from linkgraph.processes.clock import Clock

MOST_LINES_TO_CLEAR = 1000
"""More leave no room between them."""
GAP = 0.3
"""In ems: a line that passes nearer to a mark may seem to end there."""

_SPOTS = 40
# In spacings of the marks: how far one may move in each round.
_STEPS = (0.2, 0.4, 0.2, 0.7, 0.3, 1.2, 0.4, 0.15, 1.5, 0.5, 0.2, 0.1)
# A line through a mark costs about 2.
_COST_OF_CROWDING = 2
_COST_OF_MOVING = 0.6
_COST_OF_MOVING_ON_A_SCALE = 120


@dataclass(frozen=True)
class Shapes:
    """Circles or boxes."""

    centres: Points
    halves: Points
    are_round: bool = False

    def among(self, chosen: Ints | Mask) -> "Shapes":
        return Shapes(self.centres[chosen], self.halves[chosen], self.are_round)

    def depths(self, starts: Points, ends: Points) -> Floats:
        """How deep straight lines cut into them; negative if they pass by. It all broadcasts."""
        half = (ends - starts) / 2
        length = np.abs(half) + 1e-9
        offsets = self.centres - (starts + half)
        turned = offsets * (half.conj() / length)
        beyond, aside = np.abs(turned.real) - length, np.abs(turned.imag)
        if self.are_round:
            return np.asarray(self.halves.real - np.hypot(np.maximum(beyond, 0), aside), float)
        # A box and a line are apart if they are so across, down, or square to the line.
        x, y = np.abs(half.real), np.abs(half.imag)
        across = self.halves.real + x - np.abs(offsets.real)
        down = self.halves.imag + y - np.abs(offsets.imag)
        square = (self.halves.real * y + self.halves.imag * x) / length - aside
        return np.asarray(np.minimum(np.minimum(across, down), square), float)


def cost_of_passing(depths: Floats, em: float) -> Floats:
    """It grows as a line comes near a mark, and jumps where they touch."""
    costs: Floats = 0.3 * np.clip(depths / (GAP * em) + 1, 0, 3) + 2 * (depths > 0)
    return costs


class Nudging:
    """Each mark that is in trouble tries some spots near it, and takes the best.

    `rooms` are the boxes that the marks should have to themselves, such as a dot and its label.
    `breadths` say how far each line reaches to either side.
    """

    def __init__(
        self, shapes: Shapes, rooms: Shapes, lines: Lines, breadths: Floats, plot: Area, em: float
    ) -> None:
        self._shapes = Shapes(shapes.centres.copy(), shapes.halves, shapes.are_round)
        self._homes = shapes.centres
        self._room_offsets = rooms.centres - shapes.centres
        self._room_halves = rooms.halves
        # A large room is a leader's, whose label must not be lost for the sake of some air.
        areas = rooms.halves.real * rooms.halves.imag
        self._claims = areas / np.median(areas)
        self._plot = plot
        self._em = em
        self._spacing = np.sqrt(plot.width * plot.height / len(shapes.centres))
        matters = (lines.sources != lines.targets) & (len(lines) <= MOST_LINES_TO_CLEAR)
        self._sources, self._targets = lines.sources[matters], lines.targets[matters]
        self._breadths = breadths[matters]

    def centres(self, is_free: Mask, seed: int, clock: Clock, *, is_to_scale: bool) -> Points:
        random = np.random.default_rng(seed % 2**64)
        centres = self._shapes.centres
        cost_of_moving = _COST_OF_MOVING_ON_A_SCALE if is_to_scale else _COST_OF_MOVING
        for step in self._spacing * np.array(_STEPS):
            for mark in np.flatnonzero(is_free).tolist():
                clock.check()
                lines, marks = self._near_misses(mark, step)
                here = centres[[mark]]
                if self._passing(mark, here, lines, marks) + self._crowding(mark, here) == 0:
                    continue
                spots = np.r_[here, self._within(mark, here + step * in_a_disc(_SPOTS, random))]
                crowding = self._crowding(mark, spots)
                costs = self._passing(mark, spots, lines, marks) + _COST_OF_CROWDING * crowding
                costs += cost_of_moving * np.abs((spots - self._homes[mark]) / self._spacing) ** 2
                costs[crowding > crowding[0]] = np.inf
                centres[mark] = spots[costs.round(6).argmin()]
        return centres

    def _within(self, mark: int, spots: Points) -> Points:
        offset = self._room_offsets[mark]
        inside: Points = kept_within(spots + offset, self._room_halves[mark], self._plot) - offset
        return inside

    def _near_misses(self, mark: int, step: float) -> tuple[Ints, Ints]:
        """The pairs of a line and a third mark that a step of this mark could bring together."""
        centres = self._shapes.centres
        is_own = (self._sources == mark) | (self._targets == mark)
        own, others = np.flatnonzero(is_own), np.flatnonzero(~is_own)
        lines = np.r_[others, np.repeat(own, len(centres))]
        marks = np.r_[np.full(len(others), mark), np.tile(np.arange(len(centres)), len(own))]
        sources, targets = self._sources[lines], self._targets[lines]
        depths = self._shapes.among(marks).depths(centres[sources], centres[targets])
        is_near = depths + self._breadths[lines] + GAP * self._em + step > 0
        is_near &= (marks != sources) & (marks != targets)
        return lines[is_near], marks[is_near]

    def _passing(self, mark: int, spots: Points, lines: Ints, marks: Ints) -> Floats:
        def moved(places: Ints) -> Points:
            return np.where(places == mark, spots[:, None], self._shapes.centres[places])

        shapes = Shapes(moved(marks), self._shapes.halves[marks], self._shapes.are_round)
        depths = shapes.depths(moved(self._sources[lines]), moved(self._targets[lines]))
        costs: Floats = cost_of_passing(depths + self._breadths[lines], self._em).sum(axis=1)
        return costs

    def _crowding(self, mark: int, spots: Points) -> Floats:
        """How many ems of its room the others' would take."""
        others = self._shapes.centres + self._room_offsets
        offsets = (spots + self._room_offsets[mark])[:, None] - others
        reaches = self._room_halves + self._room_halves[mark]
        across, down = reaches.real - np.abs(offsets.real), reaches.imag - np.abs(offsets.imag)
        shared = np.minimum(across, down).clip(min=0)
        shared[:, mark] = 0
        shared *= np.maximum(self._claims, self._claims[mark])
        ems: Floats = shared.sum(axis=1) / self._em
        return ems
