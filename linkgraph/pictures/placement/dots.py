"""Placing a scene of dots or bubbles, which fit any page."""

from dataclasses import replace

import numpy as np

from linkgraph.algorithms.analysed_graph import LAYOUT_FLAG
from linkgraph.pictures.canvas.fonts import TextBlock
from linkgraph.pictures.frame import Area, Frame
from linkgraph.pictures.palette import GREY, INK, in_grey, is_pale
from linkgraph.pictures.placement import (
    Outline,
    Placement,
    caption_of,
    height_to_hold,
)
from linkgraph.pictures.placement.clearance import Nudging, Shapes
from linkgraph.pictures.placement.curves import (
    between_marks,
    breadths_of,
    strokes_of,
    touching_count,
)
from linkgraph.pictures.placement.dot_centres import area_for_dots, centres_of_dots
from linkgraph.pictures.placement.geometry import (
    Points,
)
from linkgraph.pictures.placement.labels import DotLabels, FreeSpace, holding_radius
from linkgraph.pictures.placement.regions import (
    RegionNames,
    colors_apart,
    rings_round,
)
from linkgraph.pictures.placement.sizes import radii_for, widths_for
from linkgraph.pictures.scene import (
    MOST_IN_A_FIGURE,
    Regions,
    Scene,
)
from linkgraph.pictures.style import Style
from linkgraph.processes.clock import Clock

_NARROWEST, _WIDEST = 800, 1600
_SPACING_OF_DOTS = 160
_SPACING_OF_BUBBLES = 280
_ASPECT = 0.66
_NARROW_ASPECT = 1.05
_SHORT_LABEL = 4
_MOST_COVER_WITH_LABELS_INSIDE = 0.16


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
    centres, may_move = centres_of_dots(
        scene, style, frame, plot, marks.reach * radii, em, seed, clock
    )
    shapes = Shapes(centres, marks.reach * radii * (1 + 1j), are_round=True)
    if is_a_figure:
        breadths = breadths_of(lines, line_widths, em)
        nudging = Nudging(
            shapes,
            labelling.rooms(centres, has_arrows=lines.has_arrows),
            lines,
            breadths,
            area_for_dots(scene, plot),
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


def _tints(scene: Scene, regions: Regions, centres: Points) -> list[str]:
    if not regions.colors_marks:
        return [GREY] * regions.count
    if regions.repeats_colors:
        return colors_apart(regions, centres)
    swatches = scene.marks.coloring.swatches
    colors = [swatches[min(code, len(swatches) - 1)].color for code in range(regions.count)]
    return [GREY if is_pale(color) or color == in_grey(color) else color for color in colors]
