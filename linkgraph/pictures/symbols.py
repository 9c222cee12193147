"""The shapes of dots, which tell two modes apart, or categories in grey. All have one area."""

import numpy as np

from linkgraph.pictures.canvas import Canvas, Value

CIRCLE, SQUARE = "circle", "square"
# By their names in Graphviz: how many corners each has, and the angle of the first.
_POLYGONS = {SQUARE: (4, 45), "triangle": (3, -90), "diamond": (4, 0), "invtriangle": (3, 90)}
SYMBOLS = (CIRCLE, *_POLYGONS)


def reach_of(symbol: str) -> float:
    """How many times as far out as a circle's rim its corners lie.

    >>> reach_of("circle"), round(reach_of("square"), 2)
    (1.0, 1.25)
    """
    if symbol == CIRCLE:
        return 1.0
    angle = 2 * np.pi / _POLYGONS[symbol][0]
    return float(np.sqrt(angle / np.sin(angle)))


def paint_symbol(
    canvas: Canvas, symbol: str, centre: complex, radius: float, **paint: Value
) -> None:
    if symbol == CIRCLE:
        canvas.circle(centre.real, centre.imag, radius, **paint)
        return
    count, first = _POLYGONS[symbol]
    angles = np.radians(first) + 2 * np.pi * np.arange(count) / count
    corners = centre + radius * reach_of(symbol) * np.exp(1j * angles)
    x, y = corners.real, corners.imag
    if symbol == SQUARE:
        canvas.rectangle(x.min(), y.min(), np.ptp(x), np.ptp(y), **paint)
    else:
        canvas.polyline(np.column_stack([x, y]), closed=True, **paint)
