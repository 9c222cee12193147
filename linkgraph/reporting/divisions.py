"""The tables of sections and of communities, with their notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from linkgraph.algorithms.communities import departures
from linkgraph.algorithms.misplaced import Misplaced, misplaced
from linkgraph.algorithms.partition import BY_SECTIONS, Partition
from linkgraph.algorithms.parts import Parts
from linkgraph.algorithms.sections import why_no_sections
from linkgraph.reporting.node_columns import Group, Grouping, by_cluster, by_part
from linkgraph.reporting.results import Analysis
from linkgraph.text import sentence

_MOST_ROWS = 1000
_KEY_NODES = 3


@dataclass(frozen=True)
class Row:
    group: Group
    redirects: int
    inside: float | None
    key_nodes: list[str]
    parts: list[tuple[str, Group]]
    """Each with its own short name."""


@dataclass(frozen=True)
class Division:
    partition: Partition
    grouping: Grouping
    by_part: Grouping | None
    notes: list[str]
    rows: list[Row]
    misplaced: list[Misplaced]


def divisions(analysis: Analysis, colors: Sequence[str]) -> Iterator[Division]:
    """The first is the map's, whose dots have these `colors`."""
    analysed = analysis.analysed
    has_sections = analysed.usual.by == "sections"
    if has_sections:
        # As in `cluster`, the figures are those of the graph with its stubs.
        whole = Partition(analysis.graph, BY_SECTIONS, in_own_order=True)
        note = f"{whole.tally}, as the site's own breadcrumbs and menus have them."
        yield _division(
            analysis, analysed.usual, analysed.parts_of_partition, whole, colors, [note]
        )
    communities = analysed.communities
    groups = [communities.names[label] for label in communities.labels[analysis.dot_of].tolist()]
    whole = Partition.given(analysis.graph, groups, "communities")
    notes = list(_community_notes(analysis, whole))
    yield _division(
        analysis, communities, analysed.parts, whole, [] if has_sections else colors, notes
    )


def _division(
    analysis: Analysis,
    partition: Partition,
    parts: Parts | None,
    whole: Partition,
    colors: Sequence[str],
    notes: list[str],
) -> Division:
    grouping, of_parts = by_cluster(partition, colors), None if parts is None else by_part(parts)
    in_whole = {name: number for number, name in enumerate(whole.names)}
    numbers = list(range(min(partition.group_count, _MOST_ROWS)))
    if partition.by == "sections":
        numbers.sort(key=lambda number: in_whole[partition.names[number]])
    redirects = np.bincount(partition.labels[analysis.stub_targets], minlength=len(partition))
    rows = []
    for number in numbers:
        leaders = [partition.graph.names[at] for at in partition.leaders(number)[:_KEY_NODES]]
        own = []
        if parts is not None and of_parts is not None:
            for part in parts.of(number):
                code = of_parts.codes[parts.members(part)[0]]
                own.append((parts.names[part], of_parts.groups[code]))
        inside = whole.inside(in_whole[partition.names[number]])
        rows.append(Row(grouping.groups[number], int(redirects[number]), inside, leaders, own))
    strays = misplaced(whole) if partition.by == "sections" else []
    return Division(partition, grouping, of_parts, notes, rows, strays)


def _community_notes(analysis: Analysis, whole: Partition) -> Iterator[str]:
    communities = analysis.analysed.communities
    node, edge = analysis.graph.nouns
    if analysis.site and not analysis.graph.sections:
        yield sentence(why_no_sections(analysis.graph))
    if not communities.group_count:
        yield f"No two {node}s form a community."
    elif communities.is_undivided:
        yield "There are no real communities: none is clearer than random links would give."
    else:
        found = f"{communities.tally}, found from the {edge}s alone"
        yield f"{found}{_modularity(whole)}. A community's {node}s are closely linked."
    if not communities.is_real and not communities.is_undivided and communities.group_count > 1:
        yield "They may not be real: they fail the test against random edges."
    yield from map(sentence, departures(analysis.analysed.graph))


def _modularity(communities: Partition) -> str:
    """One cluster has none to speak of."""
    if len(communities) == 1:
        return ""
    if communities.content_modularity is not None:
        return f" (modularity {communities.content_modularity:z.2f} of the content's links)"
    return "" if communities.modularity is None else f" (modularity {communities.modularity:z.2f})"
