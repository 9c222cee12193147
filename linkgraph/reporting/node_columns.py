"""What is known of each dot: the table's columns, whose values are those of ``linkgraph nodes``,
and the groupings by which a reader colours the map and narrows the table.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from typing import Any

import numpy as np

from linkgraph.algorithms.columns import COMPUTED, OTHER_ID
from linkgraph.algorithms.node_table import ID, attribute_cells, computed_key, usual_measures
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.parts import Parts
from linkgraph.algorithms.variables import (
    NO_VALUE,
    Categories,
    Numbers,
    are_codes,
    as_categories,
    attribute,
)
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.graph import IndexedGraph, Ints
from linkgraph.pictures.coloring import by_depth, by_number
from linkgraph.pictures.frame import ColorBar
from linkgraph.pictures.palette import CATEGORIES, GREY, RED, category_color
from linkgraph.reporting.results import Analysis
from linkgraph.site.columns import CANONICAL, FACTS, TITLE
from linkgraph.site.findings import ERROR, WARNING
from linkgraph.text.cells import are_numbers, cell_texts

_HEADINGS = {
    "community_name": "Community",
    "part_name": "Part",
    "pagerank": "PageRank",
}
# In digits.
_PADDING = 2
_SORTING_SIGN = 1
_WIDTH_OF_A_GROUP = 14
_WIDEST_TEXT = 20
_LARGEST_EXACT_IN_A_BROWSER = 2**53

OUT_OF_REACH = "out of reach"

_OF_NEIGHBOURS = ("section", "subsection", "community", "part", "folder")
_DEPTH_BANDS = 14
_MOST_VALUES = 300
_AMBER = "#f0b020"
_FLAGS = {"True": "yes", "False": "no"}


@dataclass(frozen=True)
class DotColumn:
    key: str
    """Its name in CSV."""
    heading: str
    values: list[Any]
    """For each dot a number, a flag, a text or None."""
    is_in_table: bool = True
    """The others are in a node's details and in CSV."""
    is_attribute: bool = False
    grouping: str | None = None
    """The key of the grouping whose groups its values name."""
    severity: str | None = None
    """Of the findings whose places it counts."""

    @cached_property
    def is_numeric(self) -> bool:
        return are_numbers(self.values)

    @cached_property
    def texts(self) -> list[str]:
        if self.key.removeprefix(COMPUTED) == "pagerank" and not self.is_attribute:
            return list(map(_score_text, self.values))
        is_a_count = not self.is_attribute and all(type(value) is int for value in self.values)
        if is_a_count:  # An attribute may be a year or a code, which takes no commas.
            return [f"{value:,}" for value in self.values]
        return cell_texts(self.values)

    @cached_property
    def width(self) -> int:
        """In digits. A browser lays out a table far sooner if it need not find this out."""
        longest = max(map(len, self.texts))
        if self.grouping is not None:
            longest = _WIDTH_OF_A_GROUP
        elif not self.is_numeric:
            longest = min(longest, _WIDEST_TEXT)
        heading = min(len(self.heading), _WIDEST_TEXT) + _SORTING_SIGN
        return max(longest, heading) + _PADDING


def _score_text(score: float) -> str:
    """
    >>> _score_text(0.25), _score_text(1 / 70_000)
    ('0.2500', '0.00001429')
    """
    exponent = int(f"{score:.3e}".partition("e")[2])
    return f"{score:.{3 - exponent}f}"


def columns_of(analysis: Analysis) -> list[DotColumn]:
    computed = [*_places(analysis), *_measures(analysis)]
    if analysis.site:
        computed += _finding_counts(analysis)
    return [*computed, *_attributes(analysis.analysed.graph)]


def first_sorted(columns: list[DotColumn]) -> DotColumn:
    """The column by which the table is sorted until the reader chooses another."""
    computed = {it.key.removeprefix(COMPUTED): it for it in columns if not it.is_attribute}
    return computed.get("pagerank") or computed["degree"]


def _own_attributes(graph: IndexedGraph) -> list[str]:
    """Of a site's own columns, only the title and the further facts."""
    hidden = set(graph.domain.own_columns) - {TITLE.name, *(column.name for column in FACTS)}
    return [name for name in graph.node_data if name not in hidden]


def _computed(analysis: Analysis, name: str, values: list[Any]) -> DotColumn:
    heading = _HEADINGS.get(name, name.capitalize())
    return DotColumn(computed_key(analysis.graph, name), heading, values)


def _places(analysis: Analysis) -> Iterator[DotColumn]:
    analysed = analysis.analysed
    communities, parts = analysed.communities, analysed.parts
    if analysed.graph.sections:
        column = _computed(analysis, "section", analysed.cells("section"))
        yield replace(column, grouping="section")
    if communities.group_count:
        names = _names(communities, range(communities.group_count))
        yield replace(_computed(analysis, "community_name", names), grouping="community")
    if parts is not None:
        names = _names(parts, parts.divided)
        yield replace(_computed(analysis, "part_name", names), grouping="part", is_in_table=False)
    if analysis.site:
        column = _computed(analysis, "folder", analysed.cells("folder"))
        yield replace(column, grouping="folder", is_in_table=False)
    depths = [None if depth == UNREACHED else depth for depth in analysis.depths.tolist()]
    yield replace(
        _computed(analysis, "depth", depths), heading="Depth" if analysis.site else "Steps"
    )


def _names(partition: Partition, named: Iterable[int]) -> list[str | None]:
    names = {number: partition.names[number] for number in named}
    return list(map(names.get, partition.labels.tolist()))


def _measures(analysis: Analysis) -> Iterator[DotColumn]:
    names = usual_measures(analysis.analysed)
    if analysis.site:  # Its links in and out say more than their sum.
        names = [name for name in dict.fromkeys(["in", "out", *names]) if name != "degree"]
    return (_computed(analysis, name, analysis.analysed.cells(name)) for name in names)


def _finding_counts(analysis: Analysis) -> Iterator[DotColumn]:
    for severity in (ERROR, WARNING):
        values = analysis.finding_counts(severity)
        column = _computed(analysis, f"{severity}s", values)
        yield replace(column, is_in_table=any(values), severity=severity)


def _attributes(graph: IndexedGraph) -> Iterator[DotColumn]:
    for name in _own_attributes(graph):
        values = list(map(_exact, attribute_cells(graph, name)))
        if all(value is None for value in values):
            continue
        # A title stands under the node's name, and the menu of groups has a crawl's flags.
        is_in_table = name != TITLE.name and name not in graph.domain.own_columns
        key = OTHER_ID if name == ID else str(name)
        yield DotColumn(
            key, _attribute_heading(graph, name), values, is_in_table, is_attribute=True
        )


def _attribute_heading(graph: IndexedGraph, name: str) -> str:
    is_ours = name in graph.domain.own_columns
    return name.replace("_", " ").capitalize() if is_ours else str(name)


def _exact(value: object) -> object:
    is_too_long = isinstance(value, int) and abs(value) > _LARGEST_EXACT_IN_A_BROWSER
    return str(value) if is_too_long else value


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
        return self.bar is None and self.key not in _OF_NEIGHBOURS


def _grouping(
    key: str, title: str, codes: Ints, swatches: list[tuple[str, str]], bar: ColorBar | None = None
) -> Grouping:
    """`swatches` are names and colours."""
    counts = np.bincount(codes, minlength=len(swatches)).tolist()
    groups = [Group(*swatch, count) for swatch, count in zip(swatches, counts, strict=True)]
    return Grouping(key, title, codes, groups, bar)


def by_cluster(partition: Partition, colors: Sequence[str]) -> Grouping:
    """`colors` are those that `draw` gives the dots, if it colours them by these clusters."""
    count, noun = partition.group_count, partition.nouns[0]
    swatches = [
        (name, colors[partition.members(number)[0]] if colors else category_color(number))
        for number, name in enumerate(partition.names[:count])
    ]
    swatches.append((f"in no {noun}", GREY))
    return _grouping(noun, noun.capitalize(), np.minimum(partition.labels, count), swatches)


def by_part(parts: Parts) -> Grouping:
    """The names of parts differ only within a cluster, so each has that one's before it."""
    above, noun = parts.above, "subsection" if parts.by == "sections" else "part"
    swatches: list[tuple[str, str]] = []
    codes = np.full(len(parts), NO_VALUE)
    for cluster in range(len(above)):
        for part in parts.of(cluster):
            codes[part] = len(swatches)
            name = f"{above.names[cluster]} › {parts.names[part]}"
            swatches.append((name, category_color(len(swatches))))
    codes[codes == NO_VALUE] = len(swatches)
    swatches.append((f"in no {noun}", GREY))
    return _grouping(noun, noun.capitalize(), codes[parts.labels], swatches)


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


def other_groupings(analysis: Analysis) -> Iterator[Grouping]:
    """A site's folders and findings, and the attributes that tell dots apart."""
    graph = analysis.analysed.graph
    if analysis.site:
        folders = analysis.analysed.grouping("folder")
        yield _by_category("folder", Categories("Folder", folders.labels, folders.names))
        yield _by_findings(analysis)
    for name in _own_attributes(graph):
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
    title = _attribute_heading(graph, name)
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
