"""The eigenvalues of a matrix as points on two axes."""

import math
from collections.abc import Sequence

import numpy as np

from linkgraph.graph import Floats
from linkgraph.pictures.canvas import Canvas
from linkgraph.pictures.canvas.fonts import text_width
from linkgraph.pictures.frame import Frame
from linkgraph.pictures.page import Presentation
from linkgraph.pictures.palette import CATEGORIES, MUTED, RULE
from linkgraph.pictures.scale import number_text
from linkgraph.text import counted

_USUAL_WIDTH = 900
_USUAL_SHAPE = 0.6
_MOST_STEPS = 8
_FAINT_RULE = "#e6e9ee"


def spectrum_plot(
    values: list[complex], title: str, method: Sequence[str], presentation: Presentation
) -> Canvas:
    """Real eigenvalues from the largest down; others as points of the complex plane."""
    numbers = np.array(values)
    is_real = not any(value.imag for value in values)
    across = np.arange(1.0, len(values) + 1) if is_real else numbers.real
    up = numbers.real if is_real else numbers.imag
    axes = "from the largest down" if is_real else "by real part (across) and imaginary part (up)"
    caption = " ".join([f"{counted(len(values), 'eigenvalue')}, {axes}.", *method])
    frame = Frame(presentation, _USUAL_WIDTH, title, [], caption)
    em = frame.em
    plot = frame.plot(_USUAL_SHAPE * frame.plot_width)
    canvas = frame.canvas(plot, [], caption)

    top, height = plot.top + 0.7 * em, plot.height - 2.5 * em
    ys, y_marks = _axis(up, height / (2 * em), whole=False)
    left = plot.left + max(text_width(text, em) for _, text in y_marks) + 0.6 * em
    xs, x_marks = _axis(across, (plot.width - left) / (6 * em), whole=is_real)
    width = plot.left + plot.width - left - text_width(x_marks[-1][1], em) / 2
    for share, text in x_marks:
        x = left + share * width
        _rule(canvas, [(x, top), (x, top + height)], text, em)
        canvas.text(x, top + height + 1.2 * em, text, size=em, anchor="middle", color=MUTED)
    for share, text in y_marks:
        y = top + (1 - share) * height
        _rule(canvas, [(left, y), (left + width, y)], text, em)
        canvas.text(left - 0.6 * em, y, text, size=em, anchor="end", color=MUTED)
    points = np.round([left + xs * width, top + (1 - ys) * height], 1).T
    radius = em * (0.3 if len(values) < 200 else 0.16)
    for x, y in np.unique(points, axis=0).tolist():
        canvas.circle(x, y, radius, fill=CATEGORIES[0])
    return canvas


def _rule(canvas: Canvas, ends: list[tuple[float, float]], text: str, em: float) -> None:
    canvas.polyline(ends, stroke=RULE if text == "0" else _FAINT_RULE, stroke_width=em / 12)


def _axis(values: Floats, steps: float, *, whole: bool) -> tuple[Floats, list[tuple[float, str]]]:
    """Each value's share of an axis between round numbers, and about `steps` marks on it."""
    rough = (np.ptp(values) or 1) / min(max(steps - 1, 1), _MOST_STEPS)
    rounds = [10.0 ** math.floor(math.log10(rough)) * factor for factor in (1, 2, 5, 10)]
    step = next(step for step in rounds if step >= rough)
    if whole:
        step = max(step, 1)
    first = math.floor(values.min() / step)
    last = max(math.ceil(values.max() / step), first + 1)
    shares = np.linspace(0, 1, last - first + 1).tolist()
    texts = [number_text(n * step, digits=6) for n in range(first, last + 1)]
    return (values / step - first) / (last - first), list(zip(shares, texts, strict=True))
