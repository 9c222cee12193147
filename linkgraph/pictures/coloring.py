"""The colour of each node or line, with the keys that explain it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle, filterfalse
from typing import Any

import numpy as np

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.columns import Column
from linkgraph.algorithms.measures import MEASURES
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.variables import (
    NO_VALUE,
    Categories,
    Numbers,
    Variable,
    are_codes,
    as_categories,
    attribute_values,
    categories_of,
    is_missing,
    variable_of,
)
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.errors import InputError
from linkgraph.graph import Ints
from linkgraph.graph.merged_values import each_value, joined
from linkgraph.messages import option
from linkgraph.pictures.color_choice import USUAL, Palette, color_among_looks, color_in
from linkgraph.pictures.frame import ColorBar, Key, Swatch
from linkgraph.pictures.palette import CATEGORIES, GREY, PLAIN, VIRIDIS
from linkgraph.pictures.scale import Scale, color_of
from linkgraph.pictures.symbols import CIRCLE, SYMBOLS
from linkgraph.text import counted, shorten

_SHADES = 64
_DEPTH_BANDS = 8
_FEWEST_SHADES = 4
_NAMES_OF_COLORS = ("color", "colour", "fill", "fillcolor", "ic", "c")  # The last two are Pajek's.
_FULL_HEX = re.compile(r"#[0-9a-f]{6}", re.IGNORECASE)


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
        """For some of the nodes. A key that loses any says how many are left."""
        codes = self.codes[positions]
        swatches = list(self.swatches)
        totals = np.bincount(self.codes)
        for code, shown in enumerate(np.bincount(codes).tolist()):
            if shown < totals[code]:
                note = swatches[code].note.removesuffix(_counting(totals[code]))
                swatches[code] = replace(
                    swatches[code], note=f"{note} ({shown:,} of {totals[code]:,})"
                )
        return replace(self, codes=codes, swatches=swatches)

    @property
    def colors(self) -> list[str]:
        return [self.swatches[code].color for code in self.codes.tolist()]

    @property
    def has_symbols(self) -> bool:
        return any(swatch.symbol != CIRCLE for swatch in self.swatches)

    @property
    def keys(self) -> list[Key]:
        """For the colours that are in use."""
        used = [self.swatches[code] for code in np.unique(self.codes).tolist()]
        keys: list[Key] = [swatch for swatch in used if swatch.name]
        return keys if self.bar is None else [self.bar, *keys]


def coloring_by(column: Column, analysed: AnalysedGraph, palette: Palette) -> Coloring:
    name, is_attribute = column
    if is_attribute:
        return by_attribute(name, attribute_values(analysed.graph, name), palette)
    if name in (*MEASURES, "section"):
        return by_variable(analysed.variable(column), palette)
    if name == "none":
        return Coloring(np.zeros(len(analysed.graph), np.intp), [Swatch(PLAIN, "")])
    if name != "depth":
        return by_cluster(analysed.grouping(name), palette)
    if analysed.weighted:
        return by_number(analysed.numbers("depth"), "unreachable", palette)
    return by_depth(analysed.wave.steps, analysed.graph.domain.step_noun, palette=palette)


def by_attribute(name: str, values: Sequence[Any], palette: Palette) -> Coloring:
    """Values that are all colours are used as they are, unless the user chose others."""
    groups = list(map(each_value, values))
    if any(isinstance(one, Mapping) and color_among_looks(one) for one in chain(*groups)):
        groups = [
            [color_among_looks(one) if isinstance(one, Mapping) else one for one in group]
            for group in groups
        ]
    lasts = [next(filterfalse(is_missing, reversed(group)), None) for group in groups]
    own = _by_own_colors(name, lasts) if palette.is_usual else None
    if own is not None:
        return own
    found = variable_of(name, list(chain(*groups)))
    if isinstance(found, Numbers) and (palette.by_value or are_codes(found.values)):
        found = as_categories(found)
    if any(len(group) > 1 for group in groups):
        found = _one_for_each(groups, found)
    return by_variable(found, palette)


def _one_for_each(groups: list[list[Any]], found: Variable) -> Variable:
    """`found` has every value of every group. Numbers give their mean, and names are joined."""
    starts = np.cumsum([len(group) for group in groups])[:-1]
    if isinstance(found, Numbers):
        known = (part[~np.isnan(part)] for part in np.split(found.values, starts))
        means = [(one / len(one)).sum() if len(one) else np.nan for one in known]  # No overflow.
        return Numbers(found.title, np.array(means))
    codes = (part[part != NO_VALUE] for part in np.split(found.codes, starts))
    return categories_of(
        found.title, [joined([found.names[code] for code in one]) for one in codes]
    )


def by_variable(found: Variable, palette: Palette) -> Coloring:
    if isinstance(found, Categories):
        return _by_category(found, palette)
    if palette.by_value:
        return _by_category(as_categories(found), palette)
    return by_number(found, palette=palette)


def _by_own_colors(name: str, values: Sequence[Any]) -> Coloring | None:
    """They need no key, as they stand for nothing else."""
    texts = dict.fromkeys(str(value) for value in values if not is_missing(value))
    colors = {text: color_in(text) for text in texts}
    faulty = [text for text, color in colors.items() if color is None]
    # Some names are colours too, as Brown is, so it takes more to show that all were meant to be.
    is_named_so = str(name).lower() in _NAMES_OF_COLORS and len(faulty) < len(colors)
    if faulty and (is_named_so or sum(map(bool, map(_FULL_HEX.fullmatch, texts))) >= len(faulty)):
        raise InputError(
            f"{name} holds colours, but {shorten(faulty[0], 60)!r} is not one; correct it to one "
            f"such as #aa5500 or navy, or give each value a colour with {option('palette')}"
        )
    if faulty or not colors:
        return None
    numbers = {text: number for number, text in enumerate(colors)}
    codes = np.array([numbers.get(str(value), len(numbers)) for value in values])
    swatches = [Swatch(color or GREY, "") for color in colors.values()]
    swatches.append(Swatch(GREY, "no value", _counting(int((codes == len(numbers)).sum()))))
    return Coloring(codes, swatches, name)


def by_cluster(partition: Partition, palette: Palette) -> Coloring:
    """Single nodes are grey, and so are the clusters for which the colours do not suffice."""
    sizes = partition.sizes.tolist()
    title = partition.attribute or partition.nouns[0]
    swatches = swatches_of(partition.names[: colored_clusters(partition)], title, palette)
    for number, swatch in enumerate(swatches):
        more = partition.unlisted(number)
        note = f" and {counted(more, 'other')}" if more else _counting(sizes[number])
        swatches[number] = replace(swatch, name=swatch.name or " ", note=note)

    colored = len(swatches)
    swatches.append(rest_swatch(partition, colored, "other"))
    return Coloring(np.minimum(partition.labels, colored), swatches, title)


def swatches_of(names: Sequence[str], title: str, palette: Palette) -> list[Swatch]:
    """For as many of these categories as the palette can tell apart."""
    symbols = cycle(SYMBOLS if palette.has_symbols else [CIRCLE])
    looks = zip(palette.colors_of(names, title), names, symbols, strict=False)
    return [Swatch(color, name, symbol=symbol) for color, name, symbol in looks]


def _counting(count: int) -> str:
    return f" ({count:,})"


def rest_swatch(partition: Partition, shown: int, adjective: str) -> Swatch:
    rest = partition.sizes[shown:]
    are_all_single = rest.sum() == len(rest)
    is_said = are_all_single or shown >= partition.group_count
    note = "" if is_said else _counting(rest.sum())
    return Swatch(GREY, partition.rest(shown, adjective), note)


def colored_clusters(partition: Partition) -> int:
    """How many clusters are worth a colour: all of a few, or else those of several nodes."""
    if len(partition) <= len(CATEGORIES) // 2 and partition.by != "sections":
        return len(partition)
    return partition.several_count


def _by_category(found: Categories, palette: Palette) -> Coloring:
    lacks_one = found.codes == NO_VALUE
    counts = np.bincount(found.codes[~lacks_one], minlength=len(found.names)).tolist()
    swatches = [
        replace(swatch, note=_counting(count))
        for swatch, count in zip(
            swatches_of(found.names, found.title, palette), counts, strict=False
        )
    ]
    colored = len(swatches)
    rest = counts[colored:]
    missing = int(lacks_one.sum())
    greys = [counted(len(rest), "other value")] if rest else []
    if missing:
        greys.append("no value")
    swatches.append(Swatch(GREY, " or ".join(greys), _counting(sum(rest) + missing)))
    codes = np.where(lacks_one, colored, np.minimum(found.codes, colored))
    return Coloring(codes, swatches, found.title)


def by_number(found: Numbers, missing: str = "no value", palette: Palette = USUAL) -> Coloring:
    lacks_one = np.isnan(found.values)
    known = found.values[~lacks_one]
    scale = Scale.of(known, VIRIDIS)
    scale = replace(scale, ramp=palette.ramp_of(found.title) or scale.ramp)
    codes = np.full(len(found.values), _SHADES + 1)
    codes[~lacks_one] = (scale.shares(known) * _SHADES).round()
    swatches = [Swatch(color, "") for color in _shades(scale, _SHADES + 1)]
    swatches.append(Swatch(palette.of_no_number, missing, _counting(lacks_one.sum())))
    title = found.title if scale.least is None else f"{found.title}, logarithmic"
    return Coloring(codes, swatches, found.title, ColorBar(title, scale), is_ordered=True)


def by_depth(
    steps: Ints, step_noun: str, most_bands: int = _DEPTH_BANDS, palette: Palette = USUAL
) -> Coloring:
    """Where there are more depths than colours, each colour takes several."""
    deepest = int(steps.max())
    span = deepest // most_bands + 1
    bands = deepest // span + 1
    codes = np.where(steps == UNREACHED, bands, steps // span)
    counts = np.bincount(codes, minlength=bands + 1)
    swatches = []
    shades = _shades(Scale(0, 1, palette.ramp_of("depth") or VIRIDIS), max(bands, _FEWEST_SHADES))
    for band, color in enumerate(shades[:bands]):
        low = band * span
        high = min(low + span - 1, deepest)
        if high == 0:
            swatches.append(Swatch(color, "start"))
            continue
        depths = counted(low, step_noun) if low == high else f"{low:,} to {high:,} {step_noun}s"
        swatches.append(Swatch(color, depths, _counting(counts[band])))
    if palette.by_value or (palette.is_given and len(palette.colors) >= bands):
        given = palette.colors_of([swatch.name for swatch in swatches], "depth")
        swatches = [replace(one, color=color) for one, color in zip(swatches, given, strict=True)]
    swatches.append(Swatch(palette.of_no_number, "unreachable", _counting(counts[bands])))
    return Coloring(codes, swatches, "depth", is_ordered=True)


def _shades(scale: Scale, count: int) -> list[str]:
    return list(map(color_of, scale.pixels(np.linspace(0, 1, count))))
