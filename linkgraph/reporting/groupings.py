"""The ways to divide the dots, by which a reader colours the map and narrows the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from linkgraph.algorithms.partition import Partition, Parts
from linkgraph.algorithms.variables import (
    NO_VALUE,
    Categories,
    Numbers,
    are_codes,
    as_categories,
    attribute,
)
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.pictures.coloring import by_depth, by_number
from linkgraph.pictures.legend import ColorBar
from linkgraph.pictures.palette import CATEGORIES, GREY, RED, category_color
from linkgraph.reporting.analysis import Analysis
from linkgraph.reporting.columns import attribute_heading, own_attributes
from linkgraph.site.columns import CANONICAL, TITLE
from linkgraph.site.findings import ERROR, WARNING

OUT_OF_REACH = "out of reach"

_DEPTH_BANDS = 14
_MOST_VALUES = 300
_AMBER = "#f0b020"
_FLAGS = {"True": "yes", "False": "no"}


@dataclass(frozen=True)
class Group:
    name: str
    """Empty for a shade of a scale."""
    color: str
    count: int


@dataclass(frozen=True)
class Grouping:
    key: str
    """Its name in the report's address."""
    title: str
    codes: Ints
    """For each dot, its place in `groups`."""
    groups: list[Group]
    bar: ColorBar | None = None

    @property
    def is_scattered(self) -> bool:
        """Whether the dots of a group may lie anywhere, and be hard to find."""
        return self.bar is None and self.key not in ("community", "part", "folder")


def _grouping(
    key: str, title: str, codes: Ints, swatches: list[tuple[str, str]], bar: ColorBar | None = None
) -> Grouping:
    """`swatches` are names and colours."""
    counts = np.bincount(codes, minlength=len(swatches)).tolist()
    groups = [Group(*swatch, count) for swatch, count in zip(swatches, counts, strict=True)]
    return Grouping(key, title, codes, groups, bar)


def by_community(partition: Partition, colors: Sequence[str]) -> Grouping:
    """`colors` are those that `draw` gives the dots."""
    count = partition.group_count
    swatches = [(partition.names[n], colors[partition.members(n)[0]]) for n in range(count)]
    swatches.append(("in no community", GREY))
    return _grouping("community", "Community", np.minimum(partition.labels, count), swatches)


def by_part(parts: Parts) -> Grouping:
    """The names of parts differ only within a community, so each has that one's before it."""
    communities = parts.above
    swatches: list[tuple[str, str]] = []
    codes = np.full(len(parts), NO_VALUE)
    for community in range(len(communities)):
        for part in parts.of(community):
            codes[part] = len(swatches)
            name = f"{communities.names[community]} › {parts.names[part]}"
            swatches.append((name, category_color(len(swatches))))
    codes[codes == NO_VALUE] = len(swatches)
    return _grouping("part", "Part", codes[parts.labels], [*swatches, ("in no part", GREY)])


def by_steps(analysis: Analysis) -> Grouping:
    graph = analysis.graph
    coloring = by_depth(analysis.depths, graph.domain.step_noun, _DEPTH_BANDS)
    swatches = [(swatch.name, swatch.color) for swatch in coloring.swatches[:-1]]
    if not analysis.site:
        return _grouping("depth", "Steps", coloring.codes, [*swatches, ("no route", GREY)])
    needs_no_link = (analysis.depths == UNREACHED) & ~analysis.is_out_of_reach
    swatches.append((OUT_OF_REACH, RED))
    codes = np.where(needs_no_link, len(swatches), coloring.codes)
    return _grouping("depth", "Depth", codes, [*swatches, ("needs no link", GREY)])


def others_of(analysis: Analysis) -> Iterator[Grouping]:
    """A site's folders and findings, and the attributes that tell dots apart."""
    graph = analysis.analysed.graph
    if analysis.site:
        folders = analysis.analysed.grouping("folder")
        yield _by_category("folder", Categories("Folder", folders.labels, folders.names))
        yield _by_findings(analysis)
    for name in own_attributes(graph):
        is_each_nodes_own = name in (TITLE.name, CANONICAL.name)
        if not is_each_nodes_own and (grouping := _by_attribute(graph, name)):
            yield grouping


def _by_findings(analysis: Analysis) -> Grouping:
    has_errors = np.array(analysis.finding_counts(ERROR), bool)
    has_warnings = np.array(analysis.finding_counts(WARNING), bool)
    swatches = [("with errors", RED), ("with warnings only", _AMBER), ("with none", GREY)]
    codes = np.select([has_errors, has_warnings], [0, 1], 2)
    return _grouping("findings", "Findings", codes, swatches)


def _by_attribute(graph: IndexedGraph, name: str) -> Grouping | None:
    """None if its values are all alike, or too many to list."""
    key = f"attribute:{name}"
    found = attribute(graph, name)
    title = attribute_heading(graph, name)
    if isinstance(found, Numbers) and are_codes(found.values):
        found = as_categories(found)
    if isinstance(found, Numbers):
        coloring = by_number(found)
        swatches = [(swatch.name, swatch.color) for swatch in coloring.swatches]
        return _grouping(key, title, coloring.codes, swatches, coloring.bar)
    value_count = len(np.unique(found.codes))
    if value_count < 2 or value_count > _MOST_VALUES:
        return None
    is_flag = set(found.names) <= _FLAGS.keys()
    names = [_FLAGS[text] for text in found.names] if is_flag else found.names
    return _by_category(key, Categories(title, found.codes, names))


def _by_category(key: str, found: Categories) -> Grouping:
    colors = chain(CATEGORIES, repeat(GREY))
    swatches = [*zip(found.names, colors, strict=False), ("no value", GREY)]
    codes = np.where(found.codes == NO_VALUE, len(found.names), found.codes)
    return _grouping(key, found.title, codes, swatches)
