"""The headline figures, the sentences that say how to read them, and the communities."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linkgraph.algorithms.communities import departures
from linkgraph.algorithms.measures import method_of
from linkgraph.algorithms.partition import Partition
from linkgraph.indexed import IndexedGraph
from linkgraph.pictures.canvas.lettering import figure
from linkgraph.reporting.analysis import Analysis
from linkgraph.reporting.groupings import OUT_OF_REACH, Group, Grouping
from linkgraph.site.findings import ERROR, WARNING
from linkgraph.text import counted, sentence

_MOST_COMMUNITIES = 1000
_KEY_NODES = 3


@dataclass(frozen=True)
class Tile:
    count: int
    label: str
    view: dict[str, str]
    """What shows the things counted; empty if nothing does."""


def _tile(count: int, one: str, many: str, **view: str) -> Tile:
    return Tile(count, one if count == 1 else many, view if count else {})


def tiles(analysis: Analysis) -> Iterator[Tile]:
    graph, communities = analysis.graph, analysis.analysed.communities
    node, edge = graph.nouns
    yield _tile(len(analysis.dots), node, f"{node}s", view="table")
    yield _tile(graph.edge_count, edge, f"{edge}s")
    if not communities.is_undivided:
        yield _tile(communities.group_count, *communities.nouns)
    if not analysis.site:
        yield _tile(len(Partition(graph, "components")), "component", "components")
        return
    missed = int(analysis.is_out_of_reach.sum())
    yield _tile(missed, OUT_OF_REACH, OUT_OF_REACH, view="table", by="depth", only=OUT_OF_REACH)
    for severity in (ERROR, WARNING):
        count = sum(cause.severity == severity for cause in analysis.causes)
        yield _tile(count, severity, f"{severity}s", view="findings", kind=severity)


def notes(analysis: Analysis) -> Iterator[str]:
    graph = analysis.graph
    stubs = len(analysis.stubs)
    if stubs:
        yield (
            f"With {counted(stubs, 'redirect')}, the site has {counted(len(graph), 'page')}. "
            "The map and the table fold each redirect into its target."
        )
    if not analysis.site and graph.edge_count:
        yield _what_edges_are(graph)
    yield from method_of(graph, ["communities"], analysis.analysed.budget)
    if graph.has_negatives:
        _, _, weights = graph.edge_arrays()
        negatives = int((weights < 0).sum())
        yield (
            f"{counted(negatives, 'weight is', 'weights are')} negative, so PageRank is undefined "
            "and the table leaves it out. The dots are sized by PageRank without the weights."
        )


def _what_edges_are(graph: IndexedGraph) -> str:
    opening = f"The edges are {'directed' if graph.directed else 'undirected'}"
    if not graph.weighted:
        return f"{opening}, and have no weights."
    low, high = float(graph.adjacency.data.min()), float(graph.adjacency.data.max())
    if low == high:
        return f"{opening}, and each weighs {figure(low)}."
    return f"{opening}, with weights from {figure(low)} to {figure(high)}."


def community_notes(analysis: Analysis) -> Iterator[str]:
    communities = analysis.analysed.communities
    node, edge = analysis.graph.nouns
    if not communities.group_count:
        yield f"No two {node}s form a community."
    elif communities.is_undivided:
        yield "There are no real communities: random links would divide as well."
    else:
        found = f"{communities.tally}, found from the {edge}s alone"
        yield f"{found}{_modularity(analysis)}. A community's {node}s are closely linked."
    if not communities.is_real and not communities.is_undivided and communities.group_count > 1:
        yield "They may not be real: random edges would divide about as well."
    yield from map(sentence, departures(analysis.analysed.graph))


def _modularity(analysis: Analysis) -> str:
    """That of the graph with its stubs, as `cluster` gives it. One cluster has none to speak of."""
    communities = analysis.analysed.communities
    if len(communities) == 1:
        return ""
    groups = [communities.names[label] for label in communities.labels[analysis.dot_of].tolist()]
    whole = Partition.given(analysis.graph, groups, "communities")
    if whole.content_modularity is not None:
        return f" (modularity {whole.content_modularity:z.2f} of the content's links)"
    return "" if whole.modularity is None else f" (modularity {whole.modularity:z.2f})"


@dataclass(frozen=True)
class Community:
    group: Group
    redirects: int
    key_nodes: list[str]
    parts: list[tuple[str, Group]]
    """Each with its own short name."""


def community_rows(
    analysis: Analysis, communities: Grouping, parts: Grouping | None
) -> Iterator[Community]:
    analysed = analysis.analysed
    partition = analysed.communities
    names = analysed.graph.names
    redirects = np.bincount(partition.labels[analysis.stub_targets], minlength=len(partition))
    for number in range(min(partition.group_count, _MOST_COMMUNITIES)):
        leaders = [names[position] for position in partition.leaders(number)[:_KEY_NODES]]
        own = []
        if parts is not None and analysed.parts is not None:
            for part in analysed.parts.of(number):
                code = parts.codes[analysed.parts.members(part)[0]]
                own.append((analysed.parts.names[part], parts.groups[code]))
        yield Community(communities.groups[number], int(redirects[number]), leaders, own)
