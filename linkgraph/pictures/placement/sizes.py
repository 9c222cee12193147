"""The radii of dots and the widths of lines, each with the keys that explain them."""

import math
from dataclasses import dataclass

import numpy as np

from linkgraph.graph import Floats
from linkgraph.pictures.frame import DotSizes, Key, KeyRow, LineSample
from linkgraph.pictures.palette import LINE, NEGATIVE, RED, mixed
from linkgraph.pictures.scale import distinct_texts, is_skewed, number_text
from linkgraph.pictures.scene import MOST_WITH_TRUE_LINES, Lines, Scene
from linkgraph.text import shorten

# The shares of the plot that dots cover, at most.
_DOTS_COVER = 0.14
_DOTS_AMONG_LINES_COVER = 0.07
_BUBBLES_COVER = 0.2
_LARGEST_SHARE_OF_A_SIDE = 0.022
# In ems.
_USUAL_RADIUS = 0.42
_LARGEST_RADIUS = 1.1
_LARGEST_BUBBLE = 9
_THIN = 0.075
_THICK = 0.42
_ROUTE = 0.2
_DASH = 0.2
_SKEWED = 8
_LONGEST_NAME = 30
# Dashes and gaps, in lengths of a short dash. The last is for the lines of no category.
_PATTERNS = ((), (4, 1.5), (0.6, 1), (4, 1, 0.6, 1), (0.6, 2.5))


@dataclass(frozen=True)
class Radii:
    """A dot's area grows in step with its value."""

    smallest: float
    largest: float
    low: float = 0
    high: float = 0

    def of(self, values: Floats) -> Floats:
        """A dot with no value is as small as any."""
        half_span = self.high / 2 - self.low / 2  # The whole span might overflow.
        shares = (values / 2 - self.low / 2) / (half_span or 1)
        growth = self.largest**2 - self.smallest**2
        radii: Floats = np.sqrt(self.smallest**2 + growth * np.nan_to_num(shares))
        return radii

    def keys(self, name: str, values: Floats) -> list[Key]:
        known = values[~np.isnan(values)]
        if not len(known):
            return []
        samples = _samples(known)
        radii = self.of(np.array(samples)).tolist()
        short_texts = [number_text(value, 2 if abs(value) < 1 else 4) for value in samples]
        texts = distinct_texts(samples, short_texts)
        return [DotSizes(name, list(zip(radii, texts, strict=True)))]


def radii_for(scene: Scene, area: float, em: float, least: float) -> Radii:
    """`least` is the radius that holds a short label."""
    count = len(scene.marks)
    sizes = scene.marks.sizes
    is_bubbles = scene.shape == "bubbles"
    cover = _DOTS_COVER if count > MOST_WITH_TRUE_LINES else _DOTS_AMONG_LINES_COVER
    budget = (_BUBBLES_COVER if is_bubbles else cover) * area / count / np.pi
    usual = min(np.sqrt(budget), em * (2 if is_bubbles else _USUAL_RADIUS))
    known = np.zeros(0) if sizes is None else sizes.values[~np.isnan(sizes.values)]
    if not known.any():
        return Radii(max(usual, least), max(usual, least))

    low = min(float(known.min()), 0)
    high = float(known.max())
    mean_share = float(np.mean(Radii(0, 1, low, high).of(known) ** 2)) or 1
    if is_bubbles:
        largest = min(np.sqrt(budget / mean_share), _LARGEST_BUBBLE * em, np.sqrt(area) / 5)
        return Radii(min(0.15 * em, largest / 2), largest, low, high)
    smallest = max(0.72 * usual, least)
    affordable = np.sqrt(smallest**2 + 0.6 * budget / mean_share)
    seemly = min(_LARGEST_RADIUS * em, _LARGEST_SHARE_OF_A_SIDE * np.sqrt(area), 14 * smallest)
    largest = min(max(affordable, 1.3 * smallest), max(seemly, 1.7 * smallest))
    return Radii(smallest, largest, low, high)


@dataclass(frozen=True)
class Widths:
    thin: float
    thick: float
    route: float
    dash: float
    lightest: float = 0
    heaviest: float = 1
    power: float = 0
    """The width grows with this power of a weight's size."""
    is_reversed: bool = False
    """Whether the least weight is the thickest, as the shortest distance is."""

    def of(self, weights: Floats) -> Floats:
        if not self.power:
            return np.full(len(weights), self.thin)
        shares = ((np.abs(weights) - self.lightest) / (self.heaviest - self.lightest)) ** self.power
        if self.is_reversed:
            shares = 1 - shares
        widths: Floats = 0.7 * self.thin + (self.thick - 0.7 * self.thin) * shares
        return widths

    def of_lines(self, lines: Lines) -> Floats:
        widths = self.of(lines.weights)
        return np.where(lines.is_on_route, np.maximum(widths, self.route), widths)

    @property
    def dashes(self) -> str:
        return f"{2 * self.dash:.2f} {self.dash:.2f}"

    def dashes_of(self, lines: Lines, code: int) -> str | None:
        """Those of a category of lines."""
        pattern = _PATTERNS[min(code, len(_PATTERNS) - 1)] if lines.has_patterns else ()
        return " ".join(f"{length * self.dash:.2f}" for length in pattern) or None

    def keys(self, lines: Lines) -> list[Key]:
        keys = list[Key]()
        if lines.coloring is not None:
            keys += filter(None, [lines.coloring.bar])
            title = f"{shorten(lines.coloring.title, _LONGEST_NAME)}: "
            for code in np.unique(lines.coloring.codes).tolist():
                swatch = lines.coloring.swatches[code]
                if swatch.name:
                    name = title + shorten(swatch.name, _LONGEST_NAME) + swatch.note
                    dashes = self.dashes_of(lines, code)
                    keys.append(LineSample(swatch.color, 2 * self.thin, name, dashes))
                    title = ""
        if lines.weight_name is not None and len(lines):
            samples = _samples(np.abs(lines.weights))[::-1]
            names = distinct_texts(samples, list(map(number_text, samples)))
            names[0] = f"{lines.weight_name}: {names[0]}"
            widths = self.of(np.array(samples)).tolist()
            keys.append(
                KeyRow([LineSample(LINE, *each) for each in zip(widths, names, strict=True)])
            )
        if (lines.weights < 0).any():
            color = NEGATIVE if lines.coloring is None else LINE
            keys.append(LineSample(color, 2 * self.thin, "negative", self.dashes))
        if lines.is_faint.any():
            content = [] if lines.is_faint.all() else [LineSample(LINE, self.thin, "content link")]
            navigation = LineSample(mixed(LINE, "#ffffff", 0.6), self.thin, "navigation")
            keys.append(KeyRow([*content, navigation]))
        if lines.is_on_route.any():
            keys.append(LineSample(RED, self.route, lines.route_name))
        return keys


def widths_for(lines: Lines, em: float, spacing: float) -> Widths:
    """`spacing` is how far apart the marks are."""
    thin = float(np.clip(0.03 * spacing, 0.4 * _THIN * em, _THIN * em))
    if lines.coloring is not None:
        thin *= 1.5  # A hairline shows no colour.
    thick = float(np.clip(0.07 * spacing, 3 * thin, _THICK * em))
    route = max(1.2 * thick, _ROUTE * em) if lines.is_grey else _ROUTE * em  # It cannot be red.
    sizes = np.abs(lines.weights)
    if lines.weight_name is None or not len(sizes) or not np.ptp(sizes):
        return Widths(thin, thick, route, _DASH * em)
    # Weights that are nearly equal get widths that are nearly equal.
    lightest = 0.8 * float(sizes.min())
    heaviest = float(sizes.max())
    power = 0.5 if is_skewed(sizes, _SKEWED) else 1
    return Widths(thin, thick, route, _DASH * em, lightest, heaviest, power, lines.are_distances)


def _samples(values: Floats) -> list[float]:
    """The largest, a round value between, and the least."""
    low, high = float(values.min()), float(values.max())
    between = float(f"{low * 0.65 + high * 0.35:.1g}")
    if (values == values.round()).all():
        between = float(round(between))
    if math.isclose(low, high):
        return [high]
    return [high, between, low] if low < between < high else [high, low]
