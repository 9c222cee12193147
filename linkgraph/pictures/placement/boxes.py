"""Placing a scene of boxes by stress majorization, or in columns, if the page has room."""

from dataclasses import dataclass

import numpy as np

from linkgraph.algorithms.analysed_graph import LAYOUT_FLAG
from linkgraph.graph import Floats, Mask
from linkgraph.pictures.canvas.fonts import TextBlock, balanced, text_width
from linkgraph.pictures.frame import Area, Frame
from linkgraph.pictures.palette import ink_on
from linkgraph.pictures.placement import Placement, caption_of, height_to_hold, pins_of
from linkgraph.pictures.placement.clearance import Nudging, Shapes
from linkgraph.pictures.placement.curves import (
    between_columns,
    between_marks,
    breadths_of,
    strokes_of,
    touching_count,
)
from linkgraph.pictures.placement.engines import engine_centres
from linkgraph.pictures.placement.geometry import (
    Points,
    evened,
    fitted,
    is_a_strip,
    kept_within,
    middle,
    overlap,
)
from linkgraph.pictures.placement.labels import FreeSpace, Label, weight_labels
from linkgraph.pictures.placement.sizes import widths_for
from linkgraph.pictures.placement.stress import stress_of
from linkgraph.pictures.scene import MOST_LABELLED_WEIGHTS, Columns, Marks, Scene
from linkgraph.pictures.style import Style
from linkgraph.processes.clock import Clock

_NARROWEST = 640
_WIDEST = 1600
_WIDTH_OF_COLUMNS = 1200
_ASPECT = 0.6
_NARROW_ASPECT = 0.95
_TALLEST_COLUMNS = 1.4
# The shares of the plot that boxes cover: while their text may grow, and at the very most.
_ROOMY_COVER = 0.1
_MOST_COVER = 0.27

_SPACING_OF_BOXES = 250
_SPACING_OF_COLUMNS = 400
_TEXT_GROWTHS = (1.7, 1.45, 1.2, 1)
_MOST_WEIGHTS_ON_A_NARROW_PAGE = 16
_ROUNDS_OF_PARTING = 400
_MOST_STRETCH = 2
_MOST_OFF_THE_SCALE = 0.06
"""How far boxes may lie from their true places, as a share of their spread. Else dots serve."""
# In ems.
_PADDING = 0.5 + 0.25j
_GAPS_TO_TRY = (1.5 + 1.2j, 0.9 + 0.7j, 0.5 + 0.4j)
_WIDEST_TEXT = 11
_WIDEST_ON_A_NARROW_PAGE = 8
_WIDEST_IN_A_COLUMN = 28
_NARROWEST_TEXT = 4
_BETWEEN_COLUMNS = 1.8
_MOST_BETWEEN_COLUMNS = 22
_BETWEEN_ROWS = 0.35


@dataclass(frozen=True)
class _Boxes:
    plot: Area
    blocks: list[TextBlock]
    shapes: Shapes


def place_boxes(scene: Scene, style: Style, seed: int) -> Placement | None:
    marks, lines = scene.marks, scene.lines
    is_placed_by_the_user = style.engine is not None or style.positions is not None
    columns = None
    if isinstance(scene.arrangement, Columns) and not is_placed_by_the_user:
        columns = scene.arrangement
    usual_width = _usual_width(marks, columns)
    draft = Frame(style, usual_width, scene.title, [], "")
    most_weights = _MOST_WEIGHTS_ON_A_NARROW_PAGE if draft.is_narrow else MOST_LABELLED_WEIGHTS
    has_weights = lines.weight_name is not None and len(lines) <= most_weights
    weights = len(lines) if has_weights else 0

    widths = widths_for(lines, 1.2 * draft.em, np.inf)
    keys = [*marks.coloring.keys, *widths.keys(lines)]
    line_widths = widths.of_lines(lines)
    longest_caption = caption_of(scene, len(lines), weights=weights)
    frame = Frame(style, usual_width, scene.title, keys, longest_caption)
    clock = Clock(style.layout_timeout, flag=LAYOUT_FLAG)
    if columns is None:
        boxes = _spread(scene, style, frame, line_widths, seed, clock)
    else:
        boxes = _in_columns(marks, columns, style, frame)
    if boxes is None:
        return None

    em, shapes = boxes.blocks[0].size, boxes.shapes
    if columns is None:
        curves = between_marks(lines, shapes, line_widths, boxes.plot, em, clock)
    else:
        curves = between_columns(lines, shapes, em)
    strokes = strokes_of(lines, curves, line_widths, widths.thin)
    touching = touching_count(lines, strokes, shapes)
    if touching and columns is None and style.max_boxes is None:
        return None  # Dots leave the lines more room.
    room = FreeSpace(boxes.plot)
    room.take(shapes.centres, shapes.halves)
    room.take_arrowheads(strokes)
    weight_size = style.page.text_size(0.85 * em)
    numbers = weight_labels(lines.weights, curves, room, weight_size) if weights else []
    colors = marks.coloring.colors
    labels = {}
    for place, block in enumerate(boxes.blocks):
        centre = complex(shapes.centres[place])
        labels[place] = Label(centre, block, ink_on(colors[place]), has_background=False)
    return Placement(
        scene=scene,
        frame=frame,
        plot=boxes.plot,
        keys=keys,
        caption=caption_of(scene, touching, weights=weights - len(numbers)),
        em=em,
        centres=shapes.centres,
        halves=shapes.halves,
        colors=colors,
        strokes=strokes,
        widths=widths,
        mark_labels=labels,
        other_labels=numbers,
    )


def _usual_width(marks: Marks, columns: Columns | None) -> float:
    if columns is None:
        return float(np.clip(_SPACING_OF_BOXES * np.sqrt(len(marks)), _NARROWEST, _WIDEST))
    count = columns.columns.max() + 1
    return float(np.clip(_SPACING_OF_COLUMNS * count, _NARROWEST, _WIDTH_OF_COLUMNS))


def _spread(
    scene: Scene, style: Style, frame: Frame, line_widths: Floats, seed: int, clock: Clock
) -> _Boxes | None:
    """A layout, or the user's positions, say roughly where. The boxes then make room for each
    other, and for the lines.
    """
    marks = scene.marks
    page = style.page
    aspect = _NARROW_ASPECT if frame.is_narrow else _ASPECT
    fullness = min(0.3 + 0.07 * len(marks), 1)
    is_to_scale = scene.distances is not None
    plot = frame.plot(frame.plot_width * aspect * fullness)
    plot = frame.plot(height_to_hold(style.positions, frame.width, plot.top) or plot.height)
    widest = _WIDEST_ON_A_NARROW_PAGE if frame.is_narrow else _WIDEST_TEXT
    # Large boxes would push each other off their true places.
    for growth in _TEXT_GROWTHS[-2:] if is_to_scale else _TEXT_GROWTHS:
        stays_smallest = frame.is_narrow and growth > 1
        em = page.smallest_text if stays_smallest else page.text_size(growth * frame.em)
        blocks = _text_blocks(marks, em, widest * em, most_lines=3)
        halves = _halves(blocks)
        cover = 4 * (halves.real * halves.imag).sum() / (plot.width * plot.height)
        if cover <= _ROOMY_COVER:
            break
    is_too_wide = 2 * halves.real.max() > plot.width
    is_too_high = 2 * halves.imag.max() > plot.height
    if cover > _MOST_COVER or is_too_wide or is_too_high:
        return None

    has_loops = (scene.lines.sources == scene.lines.targets).any()
    headroom = (2.6 if has_loops else 0.8) * em
    across = halves.real.mean() if style.positions is None else halves.real.max()
    inset = complex(across + 0.5 * em, halves.imag.max() + headroom)
    pins = pins_of(style.positions, marks.ids, frame.width, plot, inset)
    if style.positions is not None:
        if pins.is_free.any():
            return None  # The map finds the places of the others among them.
        centres = pins.points
    elif style.engine is not None:
        extents = 2 * halves / em
        centres = engine_centres(
            style.engine, extents, scene.lines, plot, seed, style.layout_timeout
        )
        centres = fitted(centres, plot, inset, most_stretch=3)
    else:
        centres = stress_of(scene, plot, seed, clock)
        if is_to_scale:
            centres = fitted(centres, plot, inset, most_stretch=1)
        elif _is_too_long(centres, halves, plot, em):
            return None  # The map winds it over the page.
        else:
            centres = fitted(evened(centres), plot, inset, most_stretch=_MOST_STRETCH)
    for gap in _GAPS_TO_TRY[1:] if is_to_scale else _GAPS_TO_TRY:
        rooms = halves + gap * em
        parted = _boxes_apart(centres, rooms, pins.is_free, plot)
        if parted is not None:
            break
    else:
        return None
    if style.engine is None:
        breadths = breadths_of(scene.lines, line_widths, em)
        nudging = Nudging(
            Shapes(parted, halves), Shapes(parted, rooms), scene.lines, breadths, plot, em
        )
        parted = nudging.centres(pins.is_free, seed, clock, is_to_scale=is_to_scale)
    if is_to_scale and np.abs(parted - centres).mean() > _MOST_OFF_THE_SCALE * centres.std():
        return None
    return _Boxes(plot, blocks, Shapes(parted, halves))


def _is_too_long(centres: Points, halves: Points, plot: Area, em: float) -> bool:
    """Whether boxes lie in a row, as a chain's do, that is too long for the page."""
    row = (2 * halves.real + 3 * em).sum()
    return is_a_strip(centres) and bool(row > max(plot.width, plot.height))


def _in_columns(marks: Marks, columns: Columns, style: Style, frame: Frame) -> _Boxes | None:
    """The boxes of a column are equally wide, so that no line passes behind one."""
    em = style.page.text_size(frame.em * (1 if frame.is_narrow else 1.15))
    count = int(columns.columns.max()) + 1
    for_boxes = frame.plot_width - (count - 1) * _BETWEEN_COLUMNS * em
    for_text = for_boxes / count - 2 * _PADDING.real * em
    longest = max(text_width(label, em) for label in marks.labels)
    if for_text < min(_NARROWEST_TEXT * em, longest):
        return None
    blocks = _text_blocks(marks, em, min(for_text, _WIDEST_IN_A_COLUMN * em), most_lines=2)
    halves = _halves(blocks)
    half_widths = np.zeros(count)
    np.maximum.at(half_widths, columns.columns, halves.real)
    spare = frame.plot_width - 2 * half_widths.sum() - 0.2 * em
    if spare < (count - 1) * em:
        return None

    rows = columns.rows - (columns.rows.min() + columns.rows.max()) / 2
    box_height = 2 * halves.imag.max() + _BETWEEN_ROWS * em
    needed = box_height * (np.ptp(rows) + 1)
    tallest = np.inf if style.max_boxes else _TALLEST_COLUMNS * frame.width
    if needed > (frame.plot_height or tallest):
        return None
    plot = frame.plot(max(needed, min(2 * needed, 0.4 * frame.width), 5 * em))
    gap = min(spare / max(count - 1, 1), _MOST_BETWEEN_COLUMNS * em)
    width_with_gaps = 2 * half_widths.sum() + (count + 1) * gap
    right_sides = np.cumsum(2 * half_widths + gap)
    across = right_sides - half_widths - width_with_gaps / 2
    centres = middle(plot) + across[columns.columns] + 1j * rows * box_height * plot.height / needed
    return _Boxes(plot, blocks, Shapes(centres, half_widths[columns.columns] + 1j * halves.imag))


def _text_blocks(marks: Marks, em: float, width: float, most_lines: int) -> list[TextBlock]:
    blocks = []
    for label, note in zip(marks.labels, marks.notes or [""] * len(marks), strict=True):
        lines = balanced(label, em, width, most_lines=most_lines).lines or ("",)
        if note:
            noted = f"{lines[-1]} {note}"
            fits_the_last_line = text_width(noted, em) <= width
            lines = (*lines[:-1], noted) if fits_the_last_line else (*lines, note)
        blocks.append(TextBlock(lines, em))
    return blocks


def _halves(blocks: list[TextBlock]) -> Points:
    extents = np.array([complex(max(each.width, 0.8 * each.size), each.height) for each in blocks])
    halves: Points = extents / 2 + _PADDING * blocks[0].size
    return halves


def _boxes_apart(centres: Points, halves: Points, is_free: Mask, plot: Area) -> Points | None:
    """Pushed until none covers another. None if they cannot all be parted."""
    reaches = halves[:, None] + halves
    np.fill_diagonal(reaches, 0)
    order = np.arange(len(centres))
    tiebreak = 1e-6 * (1 + 1j) * np.subtract.outer(order, order)
    for _ in range(_ROUNDS_OF_PARTING):
        centres = np.where(is_free, kept_within(centres, halves, plot), centres)
        offsets = centres[:, None] - centres + tiebreak
        collide = overlap(offsets, 0.97 * reaches)
        if not collide.any():
            return centres
        across, down = reaches.real - np.abs(offsets.real), reaches.imag - np.abs(offsets.imag)
        sideways = across * np.sign(offsets.real)
        upright = 1j * down * np.sign(offsets.imag)
        pushes = np.where(across < down, sideways, upright + 0.03 * sideways)
        moves = np.where(collide, pushes, 0).sum(axis=1)
        centres = np.where(is_free, centres + 0.55 * moves, centres)
    return None
