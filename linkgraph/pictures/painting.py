"""A placement on a canvas, from the back to the front."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from linkgraph.pictures.canvas import Canvas, number
from linkgraph.pictures.palette import GREY, INK, LINE, MUTED, NEGATIVE, RED, is_pale, mixed
from linkgraph.pictures.placement import Outline, Placement
from linkgraph.pictures.placement.geometry import Points
from linkgraph.pictures.placement.labels import Label, half_of
from linkgraph.pictures.scale import number_text
from linkgraph.pictures.scene import MOST_IN_A_FIGURE, MOST_WITH_TRUE_LINES
from linkgraph.pictures.symbols import paint_symbol
from linkgraph.text import shorten

_TINT = 0.87
_LABEL_OPACITY = 0.84
# Past this, the dots of a size and colour are one path, which takes a third of the bytes.
_MOST_CIRCLES = 50_000

_MOST_RINGS_FOR_A_LABEL = 10

_MOST_WITH_TOOLTIPS = 700
# Lines get paler as they get more, so that they take about this share of the plot's light.
_INK_BUDGET = 0.04
_PALEST = 0.1
_PALEST_IN_A_FIGURE = 0.4
_DARKEST = 0.8
_FAINT = 0.4


def painted(placement: Placement, most_circles: int = _MOST_CIRCLES) -> Canvas:
    canvas = placement.frame.canvas(placement.plot, placement.keys, placement.caption)
    with canvas.group(class_="regions", fill_rule="evenodd"):
        for outline in placement.outlines:
            _paint_outline(canvas, outline, placement.em)
    with canvas.group(class_="edges"):
        _paint_lines(canvas, placement)
    # Near zero, the colours of a scale with signs are as pale as the page.
    bar = placement.scene.marks.coloring.bar
    has_rims = (bar is not None and bar.scale.has_signs) or any(map(is_pale, set(placement.colors)))
    rim = min(0.06 * placement.em, 0.2 * float(placement.halves.imag.min()))
    with canvas.group(class_="nodes", stroke=MUTED if has_rims else None, stroke_width=rim):
        if placement.scene.marks.tooltips or (placement.scene.marks.reach > 1).any():
            _paint_each_mark(canvas, placement)
        else:
            _paint_dots_by_color(canvas, placement, most_circles)
        _paint_rings(canvas, placement)
    with canvas.group(class_="labels", pointer_events="none"):
        for place, label in placement.mark_labels.items():
            _paint_label(canvas, label, f"label n{place}")
        for label in placement.other_labels:
            _paint_label(canvas, label, "name" if label.block.bold else "weight")
    return canvas


def _paint_outline(canvas: Canvas, outline: Outline, em: float) -> None:
    canvas.path(
        "".join(f"M{_pairs(ring.tolist())}z" for ring in outline.rings),
        fill=mixed(outline.color, "#ffffff", _TINT),
        stroke=GREY if outline.color == GREY else None,  # Grey neighbours would merge.
        stroke_width=0.06 * em,
    )


def _paint_each_mark(canvas: Canvas, placement: Placement) -> None:
    marks = placement.scene.marks
    urls, tooltips = marks.urls or [None] * len(marks), marks.tooltips or [""] * len(marks)
    for place, color in enumerate(placement.colors):
        with canvas.group(tooltip=tooltips[place], url=urls[place], class_="node"):
            _paint_shape(canvas, placement, place, fill=color)


def _paint_shape(canvas: Canvas, placement: Placement, place: int, **paint: Any) -> None:
    centre, half = complex(placement.centres[place]), complex(placement.halves[place])
    marks, em = placement.scene.marks, placement.em
    if placement.scene.shape != "boxes":
        paint_symbol(canvas, marks.symbols[place], centre, half.real, **paint)
    elif marks.is_square is None:
        _paint_box(canvas, centre, half, rx=0.35 * em, **paint)
    else:
        rounding = 0 if marks.is_square[place] else min(half.imag, 0.9 * em)
        _paint_box(canvas, centre, half, rx=rounding, **paint)


def _paint_box(canvas: Canvas, centre: complex, half: complex, **paint: Any) -> None:
    corner = centre - half
    canvas.rectangle(corner.real, corner.imag, 2 * half.real, 2 * half.imag, **paint)


def _paint_dots_by_color(canvas: Canvas, placement: Placement, most_circles: int) -> None:
    dots: defaultdict[str, list[tuple[complex, float]]] = defaultdict(list)
    shapes = zip(placement.centres.tolist(), placement.halves.real.tolist(), strict=True)
    for color, shape in zip(placement.colors, shapes, strict=True):
        dots[color].append(shape)
    for color, alike in dots.items():
        if len(placement.colors) > most_circles:
            _paint_dots_as_strokes(canvas, alike, color)
            continue
        with canvas.group(fill=color):
            for centre, radius in alike:
                canvas.circle(centre.real, centre.imag, radius)


def _paint_dots_as_strokes(canvas: Canvas, dots: list[tuple[complex, float]], color: str) -> None:
    steps: defaultdict[str, list[str]] = defaultdict(list)
    for centre, radius in dots:
        steps[f"{2 * radius:.2g}"].append(f"M{number(centre.real)} {number(centre.imag)}h.01")
    with canvas.group(stroke=color, stroke_linecap="round"):
        for width, alike in steps.items():
            canvas.path("".join(alike), stroke_width=width)


def _paint_rings(canvas: Canvas, placement: Placement) -> None:
    """Red for the marks of a route. Where few dots have labels, a dark ring shows which do."""
    marks = placement.scene.marks
    em = placement.em
    rings = {}
    most_are_unlabelled = len(placement.mark_labels) < len(marks) / 2
    if most_are_unlabelled:
        rings = dict.fromkeys(placement.mark_labels, (INK, 0.07 * em))
    if marks.is_ringed.sum() <= _MOST_RINGS_FOR_A_LABEL * len(placement.mark_labels):
        rings |= dict.fromkeys(marks.is_ringed.nonzero()[0].tolist(), (RED, 0.15 * em))
    for place, (color, width) in rings.items():
        _paint_shape(canvas, placement, place, stroke=color, stroke_width=width)


def _paint_label(canvas: Canvas, label: Label, kind: str) -> None:
    centre, block = label.centre, label.block
    with canvas.group(class_=kind):
        if label.has_background:
            half = half_of(block) - 0.08j * block.size
            rounding = 0.3 * block.size
            _paint_box(canvas, centre, half, rx=rounding, fill="white", fill_opacity=_LABEL_OPACITY)
        canvas.text_block(centre.real, centre.imag, block, label.color)


class Pen(NamedTuple):
    """Pens sort in the order of painting."""

    is_route: bool
    opacity: float
    width: float
    color: str
    dashes: str


def _paint_lines(canvas: Canvas, placement: Placement) -> None:
    lines = placement.scene.lines
    strokes = placement.strokes
    shafts = _shafts(strokes.shafts)
    heads = [""] * len(lines)
    for line, corners in zip(strokes.lines_of_heads.tolist(), strokes.heads.tolist(), strict=True):
        heads[line] += f"M{_pairs(corners)}z"

    by_pen: defaultdict[Pen, list[int]] = defaultdict(list)
    for line, pen in enumerate(_pens(placement)):
        by_pen[pen].append(line)
    for pen, alike in sorted(by_pen.items()):
        with canvas.group(
            stroke=pen.color,
            stroke_width=pen.width,
            stroke_opacity=pen.opacity,
            stroke_dasharray=pen.dashes or None,
            fill_opacity=min(1.3 * pen.opacity, 1),
        ):
            if len(lines) <= _MOST_WITH_TOOLTIPS or len(placement.centres) <= MOST_IN_A_FIGURE:
                for line in alike:
                    _paint_edge(canvas, shafts[line], heads[line], pen, _tooltip(placement, line))
            else:
                all_shafts = "".join(shafts[line] for line in alike)
                all_heads = "".join(heads[line] for line in alike)
                _paint_edge(canvas, all_shafts, all_heads, pen)


def _paint_edge(canvas: Canvas, shafts: str, heads: str, pen: Pen, tooltip: str = "") -> None:
    with canvas.group(class_="edge", tooltip=tooltip):
        canvas.path(shafts)
        canvas.path(heads, fill=pen.color, stroke="none")


def _pens(placement: Placement) -> list[Pen]:
    lines = placement.scene.lines
    curves, widths = placement.strokes.shafts, placement.strokes.widths
    plot = placement.plot
    lengths = np.abs(curves[:, 3] - curves[:, 0])
    ink = (lengths * widths).sum() / (plot.width * plot.height)
    opacities = np.full(len(lines), np.clip(_INK_BUDGET / (ink or 1), _PALEST, _DARKEST))
    shows_weights = bool(placement.widths.power)
    if shows_weights and len(lines) > len(placement.centres) * 2:
        # Among many, the heavy stand out and the light recede.
        opacities *= 0.45 + 1.6 * widths / placement.widths.thick
    if len(placement.centres) <= MOST_IN_A_FIGURE and len(lines) <= _MOST_WITH_TOOLTIPS:
        opacities = opacities.clip(min=_PALEST_IN_A_FIGURE)
    opacities[lines.is_faint] *= _FAINT

    colors = np.full(len(lines), LINE)
    if len(placement.centres) > MOST_WITH_TRUE_LINES and not shows_weights:
        # Pale lines stay paler than the dots, even where hundreds meet at a hub.
        pale = {color: mixed(color, "#ffffff", 0.55) for color in {*placement.colors, LINE}}
        mark_colors = np.array([pale[color] for color in placement.colors])
        is_within = mark_colors[lines.sources] == mark_colors[lines.targets]
        colors = np.where(is_within, mark_colors[lines.sources], pale[LINE])
        opacities *= np.where(is_within, 2, 1.2)
    is_negative = lines.weights < 0
    colors[is_negative] = NEGATIVE
    dashes = np.full(len(lines), "", object)
    if lines.coloring is not None:
        colors = np.array(lines.coloring.colors)
        codes = lines.coloring.codes.tolist()
        dashes[:] = [placement.widths.dashes_of(lines, code) or "" for code in codes]
        opacities[:] = 0.9  # They must look like their keys.
    dashes[lines.is_on_route] = ""
    dashes[is_negative] = placement.widths.dashes
    colors[lines.is_on_route] = RED
    opacities[lines.is_on_route] = 1

    looks = lines.is_on_route, opacities.clip(max=1).round(2), widths.round(2), colors, dashes
    return list(map(Pen, *(look.tolist() for look in looks)))


def _shafts(curves: Points) -> list[str]:
    chords = curves[:, 3:] - curves[:, :1]
    aside = ((curves[:, 1:3] - curves[:, :1]) * chords.conj()).imag
    is_straight = np.abs(aside).max(axis=1) <= 0.05 * np.abs(chords[:, 0])
    return [
        f"M{_pairs(points[::3])}" if straight else f"M{_pairs(points[:1])}C{_pairs(points[1:])}"
        for points, straight in zip(curves.tolist(), is_straight.tolist(), strict=True)
    ]


def _pairs(points: list[complex]) -> str:
    return " ".join([f"{point.real:.1f} {point.imag:.1f}" for point in points])


def _tooltip(placement: Placement, line: int) -> str:
    lines = placement.scene.lines
    ids = placement.scene.marks.ids
    sign = "–"
    if lines.has_arrows:
        sign = "↔" if lines.is_mutual[line] else "→"
    source, target = (shorten(ids[end[line]], 100) for end in (lines.sources, lines.targets))
    weight = f": {number_text(float(lines.weights[line]))}" if lines.weight_name else ""
    return f"{source} {sign} {target}{weight}"
