"""The table of the dots. Its values are those of ``linkgraph nodes``."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from linkgraph.algorithms.columns import COMPUTED
from linkgraph.algorithms.folders import top_folders
from linkgraph.algorithms.measures import measured, shows_strength
from linkgraph.algorithms.node_table import ID, attribute_cells
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.cells import are_numbers, cell_texts
from linkgraph.indexed import IndexedGraph, as_on_paper
from linkgraph.reporting.analysis import Analysis
from linkgraph.reporting.findings import Section, counts_by_page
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


def columns_of(analysis: Analysis, sections: list[Section]) -> list[DotColumn]:
    computed = [*_places(analysis), *_measures(analysis)]
    if analysis.site:
        computed += _finding_counts(analysis, sections)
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
    is_an_attributes_name = name in analysis.graph.node_data
    key = COMPUTED + name if is_an_attributes_name else name
    return DotColumn(key, _HEADINGS.get(name, name.capitalize()), values)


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
        column = _computed(analysis, "folder", top_folders(analysed.graph.names))
        yield replace(column, grouping="folder", is_in_table=False)
    depths = [None if depth == UNREACHED else depth for depth in analysis.depths.tolist()]
    yield replace(
        _computed(analysis, "depth", depths), heading="Depth" if analysis.site else "Steps"
    )


def _names(partition: Partition, named: Iterable[int]) -> list[str | None]:
    names = {number: partition.names[number] for number in named}
    return list(map(names.get, partition.labels.tolist()))


def _measures(analysis: Analysis) -> Iterator[DotColumn]:
    graph, analysed = analysis.graph, analysis.analysed

    def values(name: str) -> list[Any]:
        return list(measured(graph, name, analysed.budget).values[analysis.dots].tolist())

    if not analysis.site:
        yield _computed(analysis, "degree", values("degree"))
    if analysis.site or graph.directed:
        yield _computed(analysis, "in", values("in"))
        yield _computed(analysis, "out", values("out"))
    if shows_strength(graph, analysed.budget):
        yield _computed(analysis, "strength", list(map(as_on_paper, values("strength"))))
    if not graph.has_negatives:  # Then PageRank is what the map has sized its dots by.
        yield _computed(analysis, "pagerank", analysed.prominence.tolist())


def _finding_counts(analysis: Analysis, sections: list[Section]) -> Iterator[DotColumn]:
    for severity in (ERROR, WARNING):
        counts = counts_by_page(sections, severity)
        values = [counts[name] for name in analysis.analysed.graph.names]
        yield replace(_computed(analysis, f"{severity}s", values), is_in_table=any(values))


def _attributes(graph: IndexedGraph) -> Iterator[DotColumn]:
    for name in own_attributes(graph):
        values = list(map(_exact, attribute_cells(graph, name)))
        if all(value is None for value in values):
            continue
        # A title stands under the node's name, and the menu of groups has a crawl's flags.
        is_in_table = name != TITLE.name and name not in graph.domain.own_columns
        key = "other_id" if name == ID else str(name)
        yield DotColumn(key, attribute_heading(graph, name), values, is_in_table, is_attribute=True)


def attribute_heading(graph: IndexedGraph, name: str) -> str:
    is_ours = name in graph.domain.own_columns
    return name.replace("_", " ").capitalize() if is_ours else str(name)


def _exact(value: object) -> object:
    is_too_long = isinstance(value, int) and abs(value) > _LARGEST_EXACT_IN_A_BROWSER
    return str(value) if is_too_long else value
