"""Placing a scene of dots or bubbles, which fit any page."""

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from linkgraph.algorithms.analysed_graph import LAYOUT_FLAG
from linkgraph.graph import Floats, Ints, Mask
from linkgraph.messages import log
from linkgraph.pictures.canvas.fonts import TextBlock
from linkgraph.pictures.frame import Area, Frame
from linkgraph.pictures.palette import GREY, INK, in_grey, is_pale
from linkgraph.pictures.placement import (
    Outline,
    Placement,
    caption_of,
    height_to_hold,
    pins_of,
)
from linkgraph.pictures.placement.clearance import GAP, Nudging, Shapes
from linkgraph.pictures.placement.curves import (
    between_marks,
    breadths_of,
    strokes_of,
    touching_count,
)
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
from linkgraph.pictures.placement.labels import DotLabels, FreeSpace, holding_radius
from linkgraph.pictures.placement.regions import (
    RegionNames,
    colors_apart,
    reach_of_a_region,
    rings_round,
)
from linkgraph.pictures.placement.sizes import radii_for, widths_for
from linkgraph.pictures.placement.stress import stress_of
from linkgraph.pictures.scene import (
    MOST_IN_A_FIGURE,
    MOST_WITH_TRUE_LINES,
    Columns,
    Regions,
    Scene,
    Springs,
)
from linkgraph.pictures.style import Style
from linkgraph.processes.clock import Clock
from linkgraph.text import listed

_NARROWEST, _WIDEST = 800, 1600
_SPACING_OF_DOTS = 160
_SPACING_OF_BUBBLES = 280
_ASPECT = 0.66
_NARROW_ASPECT = 1.05
_SHORT_LABEL = 4
_SPREAD_IN_A_FIGURE = 0.3
"""In spacings: the radius of a dot's own ground, as stress alone crowds the middle."""
_MOST_COVER_WITH_LABELS_INSIDE = 0.16

# Pushing dots apart: each search finds the pairs that are near.
_SEARCHES = 5
_SEARCHES_AMONG_FEW = 30
_FEW = 2000
_PUSHES_AFTER_A_SEARCH = 6


def place_dots(scene: Scene, style: Style, seed: int) -> Placement:
    marks, lines, regions = scene.marks, scene.lines, scene.regions
    clock = Clock(style.layout_timeout, flag=LAYOUT_FLAG)
    is_bubbles = scene.shape == "bubbles"
    usual_spacing = _SPACING_OF_BUBBLES if is_bubbles else _SPACING_OF_DOTS
    usual_width = float(np.clip(usual_spacing * np.sqrt(len(marks)), _NARROWEST, _WIDEST))
    wanted = sum(1 for label in marks.labels if label.strip())
    region_names = regions.names if regions else ()
    part_names = regions.parts.names.values() if regions and regions.parts else ()
    is_a_figure = len(marks) <= MOST_IN_A_FIGURE
    most_touching = len(lines) if is_a_figure else None
    longest_caption = caption_of(
        scene, most_touching, wanted, len(region_names), names_parts=bool(part_names)
    )

    # The keys show sizes, which depend on the room that the keys leave. A draft settles that.
    draft = Frame(style, usual_width, scene.title, marks.coloring.keys, longest_caption)
    area = draft.plot_width * _plot(draft, style).height
    spacing = np.sqrt(area / len(marks))
    em = style.page.text_size(_label_size(spacing, draft, is_bubbles=is_bubbles))
    sizes = radii_for(scene, area, em, _radius_for_short_labels(scene, em, spacing))
    widths = widths_for(lines, em, spacing)
    values = np.zeros(len(marks)) if marks.sizes is None else marks.sizes.values
    keys = marks.coloring.keys
    if marks.sizes is not None and not is_bubbles:
        keys += sizes.keys(marks.sizes.title, values)
    keys += widths.keys(lines)
    frame = Frame(style, usual_width, scene.title, keys, longest_caption)

    plot = _plot(frame, style)
    radii = sizes.of(values)
    line_widths = widths.of_lines(lines)
    labelling = DotLabels(marks, radii, plot, em, is_narrow=frame.is_narrow)
    centres, may_move = _centres(scene, style, frame, plot, marks.reach * radii, em, seed, clock)
    shapes = Shapes(centres, marks.reach * radii * (1 + 1j), are_round=True)
    if is_a_figure:
        breadths = breadths_of(lines, line_widths, em)
        nudging = Nudging(
            shapes,
            labelling.rooms(centres, has_arrows=lines.has_arrows),
            lines,
            breadths,
            _for_dots(scene, plot),
            em,
        )
        centres = nudging.centres(may_move, seed, clock, is_to_scale=scene.distances is not None)
        shapes = replace(shapes, centres=centres)
    curves = between_marks(lines, shapes, line_widths, plot, em, clock)
    strokes = strokes_of(lines, curves, line_widths, widths.thin)

    room = FreeSpace(plot)
    colors = marks.coloring.colors
    outlines = []
    names = []
    of_parts = []
    if regions is not None:
        tints = _tints(scene, regions, centres)
        if regions.repeats_colors:
            colors = np.array([*tints, GREY])[marks.coloring.codes].tolist()
        outlines = list(map(Outline, rings_round(regions, centres, plot), tints))
        inks = tints if regions.colors_marks else [INK] * regions.count
        largest = em * (1.15 if frame.is_narrow else 1.75)
        naming = RegionNames(regions, centres, radii, inks, room)
        names = naming.of_regions(em, largest)
        of_parts = naming.of_parts(em)
    clock.check()
    said = {*region_names, *part_names}
    labels = labelling.placed(centres, colors, room, said, strokes if is_a_figure else None)
    touching = touching_count(lines, strokes, shapes)
    unlabelled_marks = wanted - len(labels)
    unnamed_regions = len(region_names) - len(names)

    return Placement(
        scene=scene,
        frame=frame,
        plot=plot,
        keys=keys,
        caption=caption_of(
            scene, touching, unlabelled_marks, unnamed_regions, names_parts=bool(of_parts)
        ),
        em=em,
        centres=centres,
        halves=radii * (1 + 1j),
        colors=colors,
        strokes=strokes,
        widths=widths,
        mark_labels=labels,
        other_labels=names + of_parts,
        outlines=outlines,
    )


def _label_size(spacing: float, frame: Frame, *, is_bubbles: bool) -> float:
    """It grows with the room between the marks, but stays near the size of the frame's text."""
    roomy = spacing * (0.06 if is_bubbles else 0.115)
    return float(np.clip(roomy, 0.88 * frame.em, 1.4 * frame.em))


def _plot(frame: Frame, style: Style) -> Area:
    usual = frame.plot(frame.plot_width * (_NARROW_ASPECT if frame.is_narrow else _ASPECT))
    return frame.plot(height_to_hold(style.positions, frame.width, usual.top) or usual.height)


def _radius_for_short_labels(scene: Scene, em: float, spacing: float) -> float:
    """Numbers go inside their dots, if dots that hold them leave room for the lines."""
    labels = scene.marks.labels
    longest = max(map(len, labels))
    if (
        longest == 0
        or longest > _SHORT_LABEL
        or scene.marks.notes
        or scene.marks.coloring.has_symbols
    ):
        return 0
    radius = 1.01 * max(holding_radius(TextBlock((label,), em)) for label in set(labels))
    leaves_room = np.pi * radius**2 <= _MOST_COVER_WITH_LABELS_INSIDE * spacing**2
    return radius if leaves_room else 0


def _centres(
    scene: Scene,
    style: Style,
    frame: Frame,
    plot: Area,
    radii: Floats,
    em: float,
    seed: int,
    clock: Clock,
) -> tuple[Points, Mask]:
    """With them comes which may still be moved: not those that a user or a column placed."""
    spacing = np.sqrt(plot.width * plot.height / len(radii))
    inset = _inset(scene, frame, plot, radii, em)
    pins = pins_of(style.positions, scene.marks.ids, frame.width, plot, inset)
    if not pins.is_free.any():
        _warn_of_hidden(scene, pins.points, radii)
        return pins.points, pins.is_free

    arrangement = scene.arrangement
    is_ours = style.engine is None or style.positions is not None
    # Lines that are meant to be followed need room between the dots.
    gap = min((0.16 if len(radii) <= MOST_WITH_TRUE_LINES else 0.04) * spacing, 1.6 * em)
    if style.engine is not None and not is_ours:
        extents = 2 * radii / em * (1 + 1j)
        centres = engine_centres(
            style.engine, extents, scene.lines, plot, seed, style.layout_timeout
        )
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
    may_move = pins.is_free & (is_ours and isinstance(arrangement, Springs))
    return _dots_apart(centres, radii + gap, pins.is_free, _for_dots(scene, plot), clock), may_move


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


def _for_dots(scene: Scene, plot: Area) -> Area:
    """In a figure, the side of the plot must not cut a region off."""
    if scene.regions is None or len(scene.marks) > MOST_IN_A_FIGURE:
        return plot
    rim = min(reach_of_a_region(plot, len(scene.marks)), plot.height / 4, plot.width / 4) / 2
    return Area(plot.left + rim, plot.top + rim, plot.width - 2 * rim, plot.height - 2 * rim)


def _tints(scene: Scene, regions: Regions, centres: Points) -> list[str]:
    if not regions.colors_marks:
        return [GREY] * regions.count
    if regions.repeats_colors:
        return colors_apart(regions, centres)
    swatches = scene.marks.coloring.swatches
    colors = [swatches[min(code, len(swatches) - 1)].color for code in range(regions.count)]
    return [GREY if is_pale(color) or color == in_grey(color) else color for color in colors]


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
