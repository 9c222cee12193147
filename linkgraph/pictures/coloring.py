"""The colour of each node, with the keys that explain it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.columns import Column
from linkgraph.algorithms.measures import MEASURES
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.variables import NO_VALUE, Categories, Numbers, are_codes, as_categories
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.graph import Ints
from linkgraph.pictures.frame import ColorBar, Key, Swatch
from linkgraph.pictures.palette import CATEGORIES, GREY, PLAIN, VIRIDIS
from linkgraph.pictures.scale import Scale, color_of
from linkgraph.text import counted

_SHADES = 64
_DEPTH_BANDS = 8
_FEWEST_SHADES = 4


@dataclass(frozen=True)
class Coloring:
    codes: Ints
    """For each node, its place in `swatches`."""
    swatches: Sequence[Swatch]
    """One with no name is not in the legend."""
    title: str = ""
    """What the colours stand for; empty if for nothing."""
    bar: ColorBar | None = None
    is_ordered: bool = False

    def among(self, positions: Ints) -> "Coloring":
        return replace(self, codes=self.codes[positions])

    @property
    def colors(self) -> list[str]:
        return [self.swatches[code].color for code in self.codes.tolist()]

    @property
    def keys(self) -> list[Key]:
        """For the colours that are in use."""
        used = [self.swatches[code] for code in np.unique(self.codes).tolist()]
        keys: list[Key] = [swatch for swatch in used if swatch.name]
        return keys if self.bar is None else [self.bar, *keys]


def coloring_by(column: Column, analysed: AnalysedGraph) -> Coloring:
    name, is_attribute = column
    if is_attribute or name in (*MEASURES, "section"):
        found = analysed.variable(column)
        if isinstance(found, Categories):
            return _by_category(found)
        if is_attribute and are_codes(found.values):
            return _by_category(as_categories(found))
        return by_number(found)
    if name == "none":
        return Coloring(np.zeros(len(analysed.graph), np.intp), [Swatch(PLAIN, "")])
    if name != "depth":
        return by_cluster(analysed.grouping(name))
    if analysed.weighted:
        return by_number(analysed.numbers("depth"), "unreachable")
    return by_depth(analysed.wave.steps, analysed.graph.domain.step_noun)


def by_cluster(partition: Partition) -> Coloring:
    """Single nodes are grey, and so are the clusters for which the colours do not suffice."""
    sizes = partition.sizes.tolist()
    colored = min(colored_clusters(partition), len(CATEGORIES))
    swatches = []
    for number, color in enumerate(CATEGORIES[:colored]):
        more = partition.unlisted(number)
        note = f" and {counted(more, 'other')}" if more else f" ({sizes[number]:,})"
        swatches.append(Swatch(color, partition.names[number] or " ", note))

    swatches.append(rest_swatch(partition, colored, "other"))
    title = partition.attribute or partition.nouns[0]
    return Coloring(np.minimum(partition.labels, colored), swatches, title)


def rest_swatch(partition: Partition, shown: int, adjective: str) -> Swatch:
    rest = partition.sizes[shown:]
    are_all_single = rest.sum() == len(rest)
    is_said = are_all_single or shown >= partition.group_count
    note = "" if is_said else f" ({rest.sum():,})"
    return Swatch(GREY, partition.rest(shown, adjective), note)


def colored_clusters(partition: Partition) -> int:
    """How many clusters are worth a colour: all of a few, or else those of several nodes."""
    if len(partition) <= len(CATEGORIES) // 2 and partition.by != "sections":
        return len(partition)
    return partition.several_count


def _by_category(found: Categories) -> Coloring:
    is_missing = found.codes == NO_VALUE
    counts = np.bincount(found.codes[~is_missing], minlength=len(found.names)).tolist()
    swatches = [
        Swatch(color, name, f" ({count:,})")
        for color, name, count in zip(CATEGORIES, found.names, counts, strict=False)
    ]
    colored = len(swatches)
    rest = counts[colored:]
    missing = int(is_missing.sum())
    greys = [counted(len(rest), "other value")] if rest else []
    if missing:
        greys.append("no value")
    swatches.append(Swatch(GREY, " or ".join(greys), f" ({sum(rest) + missing:,})"))
    codes = np.where(is_missing, colored, np.minimum(found.codes, colored))
    return Coloring(codes, swatches, found.title)


def by_number(found: Numbers, missing: str = "no value") -> Coloring:
    is_missing = np.isnan(found.values)
    known = found.values[~is_missing]
    scale = Scale.of(known, VIRIDIS)
    codes = np.full(len(found.values), _SHADES + 1)
    codes[~is_missing] = (scale.shares(known) * _SHADES).round()
    swatches = [Swatch(color, "") for color in _shades(scale, _SHADES + 1)]
    swatches.append(Swatch(GREY, missing, f" ({is_missing.sum():,})"))
    title = found.title if scale.least is None else f"{found.title}, logarithmic"
    return Coloring(codes, swatches, found.title, ColorBar(title, scale), is_ordered=True)


def by_depth(steps: Ints, step_noun: str, most_bands: int = _DEPTH_BANDS) -> Coloring:
    """Where there are more depths than colours, each colour takes several."""
    deepest = int(steps.max())
    span = deepest // most_bands + 1
    bands = deepest // span + 1
    codes = np.where(steps == UNREACHED, bands, steps // span)
    counts = np.bincount(codes, minlength=bands + 1)
    swatches = []
    shades = _shades(Scale(0, 1, VIRIDIS), max(bands, _FEWEST_SHADES))
    for band, color in enumerate(shades[:bands]):
        low = band * span
        high = min(low + span - 1, deepest)
        if high == 0:
            swatches.append(Swatch(color, "start"))
            continue
        depths = counted(low, step_noun) if low == high else f"{low:,} to {high:,} {step_noun}s"
        swatches.append(Swatch(color, depths, f" ({counts[band]:,})"))
    swatches.append(Swatch(GREY, "unreachable", f" ({counts[bands]:,})"))
    return Coloring(codes, swatches, "depth", is_ordered=True)


def _shades(scale: Scale, count: int) -> list[str]:
    return list(map(color_of, scale.pixels(np.linspace(0, 1, count))))
