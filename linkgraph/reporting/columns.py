"""The table of the dots. Its values are those of ``linkgraph nodes``."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from linkgraph.algorithms.columns import COMPUTED, OTHER_ID
from linkgraph.algorithms.node_table import ID, attribute_cells, computed_key, usual_measures
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.cells import are_numbers, cell_texts
from linkgraph.indexed import IndexedGraph
from linkgraph.reporting.analysis import Analysis
from linkgraph.site.columns import FACTS, TITLE
from linkgraph.site.findings import ERROR, WARNING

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


def own_attributes(graph: IndexedGraph) -> list[str]:
    """Of a site's own columns, only the title and the further facts."""
    hidden = set(graph.domain.own_columns) - {TITLE.name, *(column.name for column in FACTS)}
    return [name for name in graph.node_data if name not in hidden]


def _computed(analysis: Analysis, name: str, values: list[Any]) -> DotColumn:
    heading = _HEADINGS.get(name, name.capitalize())
    return DotColumn(computed_key(analysis.graph, name), heading, values)


def _places(analysis: Analysis) -> Iterator[DotColumn]:
    analysed = analysis.analysed
    communities, parts = analysed.communities, analysed.parts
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
        yield replace(_computed(analysis, f"{severity}s", values), is_in_table=any(values))


def _attributes(graph: IndexedGraph) -> Iterator[DotColumn]:
    for name in own_attributes(graph):
        values = list(map(_exact, attribute_cells(graph, name)))
        if all(value is None for value in values):
            continue
        # A title stands under the node's name, and the menu of groups has a crawl's flags.
        is_in_table = name != TITLE.name and name not in graph.domain.own_columns
        key = OTHER_ID if name == ID else str(name)
        yield DotColumn(key, attribute_heading(graph, name), values, is_in_table, is_attribute=True)


def attribute_heading(graph: IndexedGraph, name: str) -> str:
    is_ours = name in graph.domain.own_columns
    return name.replace("_", " ").capitalize() if is_ours else str(name)


def _exact(value: object) -> object:
    is_too_long = isinstance(value, int) and abs(value) > _LARGEST_EXACT_IN_A_BROWSER
    return str(value) if is_too_long else value
