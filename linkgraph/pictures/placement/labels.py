"""Giving labels their places, the most important first. None covers another or leaves the plot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linkgraph.graph import Floats, Mask
from linkgraph.pictures.canvas.fonts import TextBlock, balanced
from linkgraph.pictures.frame import Area
from linkgraph.pictures.palette import INK, MUTED, ink_on
from linkgraph.pictures.placement.clearance import MOST_LINES_TO_CLEAR, Shapes
from linkgraph.pictures.placement.curves import Strokes
from linkgraph.pictures.placement.geometry import Points, kept_within, overlap, point_on
from linkgraph.pictures.scale import number_text
from linkgraph.pictures.scene import MOST_WITH_EVERY_LABEL, Marks
from linkgraph.pictures.symbols import CIRCLE, SQUARE

# In ems.
_PADDING = 0.15
_WIDEST = 13
_WIDEST_ON_A_NARROW_PAGE = 9
_AREA_FOR_A_LEADER = 200
_AREA_FOR_A_LEADER_AMONG_FEW = 45
_SIDES = np.array([1, -1, -1j, 1j, 1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j, 0.5 - 1j, -0.5 + 1j])
_MORE_SIDES = np.array([-0.5 - 1j, 0.5 + 1j, 1 - 0.5j, 1 + 0.5j, -1 - 0.5j, -1 + 0.5j])
_GAPS_IN_A_FIGURE = (0.05, 0.35, 0.7, 1.1)
_AIR = 0.45
_HALF_AN_ARROWHEAD = 0.35

_MOST_FOR_ROOMS = 0.3
"""The share of a figure in which dots make way for labels."""
_ALONG_A_LINE = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82])


@dataclass(frozen=True)
class Label:
    centre: complex
    block: TextBlock
    color: str = INK
    has_background: bool = True
    """Whether it needs a white background, as it may lie on lines."""


def half_of(block: TextBlock) -> complex:
    return complex(block.width / 2 + _PADDING * block.size, block.height / 2)


class FreeSpace:
    """The plot, and the boxes on it that are taken."""

    def __init__(self, plot: Area) -> None:
        self.plot = plot
        self._centres: Points = np.zeros(0, np.complex128)
        self._halves: Points = np.zeros(0, np.complex128)

    def is_free(self, centres: Points, half: complex) -> Mask:
        fits = 2 * half.real <= self.plot.width and 2 * half.imag <= self.plot.height
        is_within = np.abs(kept_within(centres, half, self.plot) - centres) < 1e-6
        is_taken = overlap(centres[:, None] - self._centres, 1.02 * (self._halves + half))
        free: Mask = fits & is_within & ~is_taken.any(axis=1)
        return free

    def take(self, centres: Points | complex, halves: Points | complex) -> None:
        self._centres = np.append(self._centres, centres)
        self._halves = np.append(self._halves, halves)

    def take_arrowheads(self, strokes: Strokes) -> None:
        corners = strokes.heads
        low = corners.real.min(axis=1) + 1j * corners.imag.min(axis=1)
        high = corners.real.max(axis=1) + 1j * corners.imag.max(axis=1)
        self.take((low + high) / 2, (high - low) / 2)


class DotLabels:
    """A label lies in its dot or beside it.

    In a figure, none covers a dot or an arrowhead, and only a leader's may be nearer to another dot
    than to its own. On a map, a leader's may cover other dots. On a large one only the leaders get
    a label, as more would hide the regions.
    """

    def __init__(
        self, marks: Marks, radii: Floats, plot: Area, em: float, *, is_narrow: bool
    ) -> None:
        self._marks = marks
        self._radii = radii
        self._reaches = radii * marks.reach
        self._plot = plot
        self._em = em
        self._widest = em * (_WIDEST_ON_A_NARROW_PAGE if is_narrow else _WIDEST)
        order = np.lexsort((-marks.priority, ~marks.is_ringed))
        has_label = np.array([bool(label.strip()) for label in marks.labels])
        self._order = order[has_label[order]]

    def rooms(self, centres: Points, *, has_arrows: bool) -> Shapes:
        """Each dot with some air, and the leaders' with the room for a label above them."""
        centres = centres.copy()
        area = self._plot.width * self._plot.height
        air = min(_AIR * self._em, 0.1 * np.sqrt(area / len(centres)))
        halves = (self._reaches + air) * (1 + 1j)
        budget = _MOST_FOR_ROOMS * area
        for place in self._order.tolist():
            blocks = self._blocks(place)
            if self._inside(place, blocks) is None:
                label, dot = half_of(blocks[0]), halves[place]
                label += air * (1 + 1j) / 2 + (
                    _HALF_AN_ARROWHEAD * self._em * 1j if has_arrows else 0
                )
                room = complex(max(dot.real, label.real), dot.imag + label.imag)
                budget -= 4 * room.real * room.imag
                if budget < 0:
                    break
                halves[place] = room
                centres[place] -= 1j * label.imag
        return Shapes(centres, halves)

    def placed(
        self,
        centres: Points,
        colors: Sequence[str],
        room: FreeSpace,
        region_names: set[str],
        strokes: Strokes | None,
    ) -> dict[int, Label]:
        """`strokes` are a figure's lines. A map's labels take no notice of lines."""
        is_large = len(centres) > MOST_WITH_EVERY_LABEL or bool(region_names)
        leaders = self._leader_count(is_large=is_large)
        if strokes is not None:
            room.take_arrowheads(strokes)
        labels: dict[int, Label] = {}
        said = set(region_names)
        for place in self._order[: max(MOST_WITH_EVERY_LABEL, 2 * leaders)].tolist():
            if is_large and len(labels) >= leaders:
                break
            if is_large and self._marks.labels[place] in said:
                continue
            said.add(self._marks.labels[place])
            centre, blocks = complex(centres[place]), self._blocks(place)
            inside = self._inside(place, blocks)
            label = None
            if inside is not None and self._has_room_inside(place, inside, centres, room, strokes):
                label = Label(centre, inside, ink_on(colors[place]), has_background=False)
            elif strokes is not None or room.is_free(centres[[place]], 0j)[0]:
                is_leader = len(labels) < leaders
                label = self._beside(place, blocks, centres, room, strokes, is_leader=is_leader)
            if label is None:
                continue
            if label.has_background:
                room.take(centre, 0.7 * self._radii[place] * (1 + 1j))
            room.take(label.centre, half_of(label.block))
            labels[place] = label
        return labels

    def _leader_count(self, *, is_large: bool) -> int:
        square_ems = self._plot.width * self._plot.height / self._em**2
        leaders = int(square_ems / _AREA_FOR_A_LEADER) + 1
        if is_large:
            return leaders
        most_among_few = min(int(square_ems / _AREA_FOR_A_LEADER_AMONG_FEW), len(self._marks) // 6)
        return max(leaders, most_among_few)

    def _blocks(self, place: int) -> list[TextBlock]:
        """In one line if it is short, and then in a squarer shape that loses no more of it."""
        text, notes, em = self._marks.labels[place], self._marks.notes, self._em
        wide = balanced(text, em, self._widest)
        narrow = balanced(text, em, 0.7 * wide.width, most_lines=3)
        blocks = [wide]
        if narrow.words == wide.words and narrow != wide:
            blocks.append(narrow)
        if notes and notes[place]:
            return [TextBlock((*each.lines, notes[place]), em) for each in blocks]
        return blocks

    def _inside(self, place: int, blocks: list[TextBlock]) -> TextBlock | None:
        if self._marks.symbols[place] not in (CIRCLE, SQUARE):
            return None
        return next((each for each in blocks if holding_radius(each) <= self._radii[place]), None)

    def _has_room_inside(
        self,
        place: int,
        block: TextBlock,
        centres: Points,
        room: FreeSpace,
        strokes: Strokes | None,
    ) -> bool:
        """In a figure, only another dot can be in the way, as when both are pinned."""
        if strokes is None:
            return bool(room.is_free(centres[[place]], half_of(block))[0])
        is_on_it = np.abs(centres - centres[place]) < self._reaches + holding_radius(block)
        return bool(is_on_it.sum() == 1)

    def _beside(
        self,
        place: int,
        blocks: list[TextBlock],
        centres: Points,
        room: FreeSpace,
        strokes: Strokes | None,
        *,
        is_leader: bool,
    ) -> Label | None:
        centre, radii, em = centres[place], self._reaches, self._em
        best: Label | None = None
        least_cost = np.inf
        for block in blocks:
            half = half_of(block)
            spots, costs = self._spots(centre, radii[place], half, is_a_figure=strokes is not None)
            is_free = room.is_free(spots, half)
            spots, costs = spots[is_free], costs[is_free]
            if not len(spots):
                continue

            near = np.flatnonzero(
                np.abs(centres - centre) < 2 * abs(half) + radii[place] + radii + 2 * em
            )
            near = near[near != place]
            offsets = spots[:, None] - centres[near]
            reaches = half + radii[near] * (0.85 + 0.7j if strokes is None else 1 + 1j)
            areas = (radii[near] / radii[place]) ** 2
            covered = overlap(offsets, reaches) @ areas
            # A label next to another dot may be taken for that one's.
            costs += covered + 0.05 * overlap(offsets, reaches + em * (0.5 + 0.3j)) @ areas
            if strokes is not None:
                costs += 0.01 * _lines_under(spots, half, strokes.shafts).sum(axis=1)
                gaps = _gaps(offsets, half) - radii[near]
                costs += 0.2 * (1 - gaps / em).clip(min=0).sum(axis=1)
                own_gaps = _gaps(spots - centre, half) - radii[place]
                costs[(gaps < own_gaps[:, None]).any(axis=1)] += 1 if is_leader else np.inf
            if strokes is not None or not is_leader:
                costs[covered > 0] = np.inf
            if costs.min() < least_cost:
                least_cost = float(costs.min())
                best = Label(complex(spots[np.argmin(costs)]), block)
        return best

    def _spots(
        self, centre: complex, radius: float, half: complex, *, is_a_figure: bool
    ) -> tuple[Points, Floats]:
        """Round a dot, each with a cost. In a figure, some lie farther out, past the arrowheads."""
        sides = np.r_[_SIDES, _MORE_SIDES] if is_a_figure else _SIDES
        gaps = np.array(_GAPS_IN_A_FIGURE if is_a_figure else [0])[:, None]
        rims = (1.05 * radius + gaps * self._em) * np.sign(sides)
        spots = centre + rims + 1.03 * (sides.real * half.real + 1j * sides.imag * half.imag)
        above_and_below = spots[:, 2:4]
        spots = np.c_[spots, kept_within(above_and_below, half, self._plot)]
        is_clear_of_its_dot = _gaps(spots - centre, half) > (1 if is_a_figure else 0.7) * radius
        costs = np.broadcast_to(0.2 * gaps, spots.shape)
        return spots[is_clear_of_its_dot], costs[is_clear_of_its_dot].astype(float)


def _gaps(offsets: Points, half: complex) -> Floats:
    """How far points lie from a box."""
    across, down = np.abs(offsets.real) - half.real, np.abs(offsets.imag) - half.imag
    gaps: Floats = np.hypot(across.clip(min=0), down.clip(min=0))
    return gaps


def _lines_under(spots: Points, half: complex, curves: Points) -> Mask:
    """For each spot, the curves that a label there would hide a part of."""
    courses = point_on(curves[:MOST_LINES_TO_CLEAR, None], np.linspace(0, 1, 5))
    around = Shapes(
        spots.mean(keepdims=True), np.array(complex(np.ptp(spots.real), np.ptp(spots.imag)) + half)
    )
    is_near = (around.depths(courses[:, :-1], courses[:, 1:]) > 0).any(axis=1)
    labels = Shapes(spots[:, None, None], np.array(half))
    found = np.zeros((len(spots), len(courses)), bool)
    found[:, is_near] = (labels.depths(courses[is_near, :-1], courses[is_near, 1:]) > 0).any(axis=2)
    return found


def holding_radius(block: TextBlock) -> float:
    """That of a dot with the text inside. The letters are lower than their lines."""
    diagonal = abs(complex(block.width, block.height - 0.55 * block.size))
    return diagonal / 2 * 1.06


def weight_labels(weights: Floats, curves: Points, room: FreeSpace, em: float) -> list[Label]:
    """The shortest line chooses first. A weight is on its line or else beside it, and clear of
    the others where it can be.
    """
    labels = []
    for line in np.argsort(np.abs(curves[:, 3] - curves[:, 0]), kind="stable").tolist():
        block = TextBlock((number_text(float(weights[line])),), em)
        half = half_of(block)
        spots = point_on(curves[line], _ALONG_A_LINE)
        start, first, second, end = curves[line]
        is_loop = abs(end - start) < abs(second - first)
        if is_loop:
            spots = spots[:1]
        beside = (
            spots[:, None] + 1.2 * (_SIDES.real * half.real + 1j * _SIDES.imag * half.imag)
        ).ravel()
        costs = np.r_[np.full(len(spots), 2.0 if is_loop else 0), np.full(len(beside), 0.9)]
        spots = np.r_[spots, beside]
        costs += _lines_under(spots, half, np.delete(curves, line, axis=0)).sum(axis=1)
        if is_loop:
            costs += 0.05 * np.abs(spots - (first + second) / 2) / em
        is_free = room.is_free(spots, half)
        if is_free.any():
            spot = complex(spots[is_free][np.argmin(costs[is_free])])
            room.take(spot, half)
            labels.append(Label(spot, block, MUTED))
    return labels
