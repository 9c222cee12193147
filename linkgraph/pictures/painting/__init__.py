"""A placement on a canvas, from the back to the front."""

from collections import defaultdict
from typing import Any

from linkgraph.pictures.canvas import Canvas, number
from linkgraph.pictures.painting.lines import _pairs, paint_lines
from linkgraph.pictures.palette import GREY, INK, MUTED, RED, mixed
from linkgraph.pictures.placement.labels import Label, half_of
from linkgraph.pictures.placement.model import Ground, Placement

_TINT = 0.87
_PLATE_OPACITY = 0.84
# Past this, the dots of a size and colour are one path, which takes a third of the bytes.
_MOST_CIRCLES = 50_000

_MOST_RINGS_FOR_A_LABEL = 10
_SQUARE_OF_A_CIRCLE = 0.886  # The two have one area.


def painted(placement: Placement, most_circles: int = _MOST_CIRCLES) -> Canvas:
    canvas = placement.frame.canvas(placement.plot, placement.keys, placement.caption)
    with canvas.group(class_="regions", fill_rule="evenodd"):
        for ground in placement.grounds:
            _paint_ground(canvas, ground, placement.em)
    with canvas.group(class_="edges"):
        paint_lines(canvas, placement)
    # Near zero, the colours of a scale with signs are as pale as the page.
    bar = placement.scene.marks.coloring.bar
    has_rims = bar is not None and bar.scale.has_signs
    rim = min(0.06 * placement.em, 0.2 * float(placement.halves.imag.min()))
    with canvas.group(class_="nodes", stroke=MUTED if has_rims else None, stroke_width=rim):
        if placement.scene.marks.tooltips or placement.scene.marks.is_square is not None:
            _paint_each_mark(canvas, placement)
        else:
            _paint_dots_by_color(canvas, placement, most_circles)
        _paint_rings(canvas, placement)
    with canvas.group(class_="labels", pointer_events="none"):
        for place, label in placement.mark_labels.items():
            _paint_label(canvas, label, f"label n{place}")
        for label in placement.other_labels:
            _paint_label(canvas, label, "name" if label.lettering.bold else "weight")
    return canvas


def _paint_ground(canvas: Canvas, ground: Ground, em: float) -> None:
    canvas.path(
        "".join(f"M{_pairs(ring.tolist())}z" for ring in ground.rings),
        fill=mixed(ground.color, "#ffffff", _TINT),
        stroke=GREY if ground.color == GREY else None,  # Grey neighbours would merge.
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
    is_box = placement.scene.shape == "boxes"
    squares = placement.scene.marks.is_square
    if squares is not None and squares[place]:
        rounding = 0.0
        if not is_box:
            half *= _SQUARE_OF_A_CIRCLE
    elif is_box:
        rounding = 0.35 * placement.em if squares is None else min(half.imag, 0.9 * placement.em)
    else:
        canvas.circle(centre.real, centre.imag, half.real, **paint)
        return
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
    centre, lettering = label.centre, label.lettering
    with canvas.group(class_=kind):
        if label.has_plate:
            half = half_of(lettering) - 0.08j * lettering.size
            rounding = 0.3 * lettering.size
            _paint_box(canvas, centre, half, rx=rounding, fill="white", fill_opacity=_PLATE_OPACITY)
        canvas.lettering(centre.real, centre.imag, lettering, label.color)
