"""Giving labels their places, the most important first. None covers another or leaves the plot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linkgraph.graph import Floats, Mask
from linkgraph.pictures.canvas.fonts import TextBlock, balanced
from linkgraph.pictures.frame import Area
from linkgraph.pictures.palette import INK, MUTED, ink_on
from linkgraph.pictures.placement.geometry import Points, kept_within, overlap, point_on
from linkgraph.pictures.scale import number_text
from linkgraph.pictures.scene import MOST_WITH_EVERY_LABEL, Marks

# In ems.
_PADDING = 0.15
_WIDEST = 13
_WIDEST_ON_A_NARROW_PAGE = 9
_AREA_FOR_A_LEADER = 200
_AREA_FOR_A_LEADER_AMONG_FEW = 45
_SIDES = np.array([1, -1, -1j, 1j, 1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j, 0.5 - 1j, -0.5 + 1j])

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


def dot_labels(
    marks: Marks,
    centres: Points,
    radii: Floats,
    colors: Sequence[str],
    room: FreeSpace,
    em: float,
    region_names: set[str],
    *,
    is_narrow: bool,
) -> dict[int, Label]:
    """A label lies in its dot or beside it. Only a leader's may cover other dots.

    On a large map only the leaders get one, as more would hide the regions.
    """
    is_large = len(marks) > MOST_WITH_EVERY_LABEL or bool(region_names)
    leaders = _leader_count(len(marks), room.plot, em, is_large=is_large)
    widest = em * (_WIDEST_ON_A_NARROW_PAGE if is_narrow else _WIDEST)
    order = np.lexsort((-marks.priority, ~marks.is_ringed))
    has_label = np.array([bool(label.strip()) for label in marks.labels])
    order = order[has_label[order]]
    labels: dict[int, Label] = {}
    said = set(region_names)
    for place in order[: max(MOST_WITH_EVERY_LABEL, 2 * leaders)].tolist():
        if is_large and len(labels) >= leaders:
            break
        if is_large and marks.labels[place] in said:
            continue
        said.add(marks.labels[place])
        centre, radius = complex(centres[place]), float(radii[place])
        note = marks.notes[place] if marks.notes else ""
        blocks = _text_blocks(marks.labels[place], note, em, widest)
        inside = next((each for each in blocks if holding_radius(each) <= radius), None)
        label = None
        if inside is not None and room.is_free(centres[[place]], half_of(inside))[0]:
            label = Label(centre, inside, ink_on(colors[place]), has_background=False)
        elif room.is_free(centres[[place]], 0j)[0]:
            is_leader = len(labels) < leaders
            label = _beside(place, blocks, centres, radii, room, may_cover=is_leader)
        if label is None:
            continue
        if label.has_background:
            room.take(centre, 0.7 * radius * (1 + 1j))
        room.take(label.centre, half_of(label.block))
        labels[place] = label
    return labels


def _leader_count(mark_count: int, plot: Area, em: float, *, is_large: bool) -> int:
    square_ems = plot.width * plot.height / em**2
    leaders = int(square_ems / _AREA_FOR_A_LEADER) + 1
    if is_large:
        return leaders
    most_among_few = min(int(square_ems / _AREA_FOR_A_LEADER_AMONG_FEW), mark_count // 6)
    return max(leaders, most_among_few)


def holding_radius(block: TextBlock) -> float:
    """That of a dot with the text inside. The letters are lower than their lines."""
    diagonal = abs(complex(block.width, block.height - 0.55 * block.size))
    return diagonal / 2 * 1.06


def _text_blocks(text: str, note: str, em: float, widest: float) -> list[TextBlock]:
    """In one line if it is short, and then in a squarer shape that loses no more of it."""
    wide = balanced(text, em, widest)
    narrow = balanced(text, em, 0.7 * wide.width, most_lines=3)
    shapes = [wide]
    if narrow.words == wide.words and narrow != wide:
        shapes.append(narrow)
    return [TextBlock((*each.lines, note), em) for each in shapes] if note else shapes


def _beside(
    place: int,
    blocks: list[TextBlock],
    centres: Points,
    radii: Floats,
    room: FreeSpace,
    may_cover: bool,
) -> Label | None:
    centre, radius = centres[place], radii[place]
    best: Label | None = None
    least_cost = np.inf
    for block in blocks:
        half = half_of(block)
        rims = radius * _SIDES / np.abs(_SIDES)
        to_the_middle = _SIDES.real * half.real + 1j * _SIDES.imag * half.imag
        spots = centre + 1.05 * rims + 1.03 * to_the_middle
        above_and_below = spots[2:4]
        spots = np.r_[spots, kept_within(above_and_below, half, room.plot)]
        is_clear_of_its_dot = ~overlap(spots - centre, half + 0.7 * radius * (1 + 1j))
        spots = spots[room.is_free(spots, half) & is_clear_of_its_dot]
        if not len(spots):
            continue

        near = np.flatnonzero(np.abs(centres - centre) < 2 * abs(half) + radius + radii)
        near = near[near != place]
        offsets = spots[:, None] - centres[near]
        reaches = half + radii[near] * (0.85 + 0.7j)
        covered = overlap(offsets, reaches) @ radii[near] ** 2
        # A label next to another dot may be taken for that one's.
        beside = overlap(offsets, reaches + block.size * (0.5 + 0.3j)) @ radii[near] ** 2
        costs = covered + 0.05 * beside
        if not may_cover:
            costs[covered > 0] = np.inf
        if costs.min() < least_cost:
            least_cost = float(costs.min())
            best = Label(complex(spots[np.argmin(costs)]), block)
    return best


def weight_labels(weights: Floats, curves: Points, room: FreeSpace, em: float) -> list[Label]:
    """The shortest line chooses first. A weight is clear of the other lines where it can be."""
    courses = point_on(curves[:, None], np.linspace(0, 1, 60))
    labels = []
    for line in np.argsort(np.abs(curves[:, 3] - curves[:, 0]), kind="stable").tolist():
        block = TextBlock((number_text(float(weights[line])),), em)
        half = half_of(block)
        spots = point_on(curves[line], _ALONG_A_LINE)
        start, first, second, end = curves[line]
        is_loop = abs(end - start) < abs(second - first)
        if is_loop:
            aside = half.real + em / 2
            spots = spots[0] + 1.1 * np.array([-1j * half.imag, aside, -aside])
        others = np.delete(courses, line, axis=0)
        crossings = overlap(spots[:, None, None] - others, half).any(axis=2).sum(axis=1)
        is_free = room.is_free(spots, half)
        if is_free.any():
            spot = complex(spots[is_free][np.argmin(crossings[is_free])])
            room.take(spot, half)
            labels.append(Label(spot, block, MUTED))
    return labels
