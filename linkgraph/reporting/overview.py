"""The first tab: the headline figures and their notes, the communities, and the map."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.communities import departures
from linkgraph.algorithms.measures import method_of
from linkgraph.algorithms.partition import Partition
from linkgraph.graph import IndexedGraph
from linkgraph.pictures.page import page_of
from linkgraph.pictures.painting import painted
from linkgraph.pictures.placement import Placement
from linkgraph.pictures.placement.dots import place_dots
from linkgraph.pictures.placement.geometry import Points, as_pairs
from linkgraph.pictures.scale import number_text
from linkgraph.pictures.style import Positions, Style
from linkgraph.pictures.views.appearance import Appearance
from linkgraph.pictures.views.maps import map_of
from linkgraph.reporting.node_columns import OUT_OF_REACH, Group, Grouping
from linkgraph.reporting.results import Analysis
from linkgraph.site.findings import ERROR, WARNING
from linkgraph.text import counted, sentence

_MOST_COMMUNITIES = 1000
_KEY_NODES = 3

# What A4 and Letter both have between their margins.
_ON_PAPER = "18cm"
# The report opens later for each element of the figure: by 0.25 s for 22,000 circles.
_MOST_CIRCLES = 5000
_MOST_NAMED_AREAS = 2000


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


def summary_notes(analysis: Analysis) -> Iterator[str]:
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
        return f"{opening}, and each weighs {number_text(low)}."
    return f"{opening}, with weights from {number_text(low)} to {number_text(high)}."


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


@dataclass(frozen=True)
class Figure:
    svg: str
    caption: str


def placed(analysed: AnalysedGraph) -> Placement:
    """The map as ``draw`` places it, for the script to paint."""
    style = Style(view="map", layout_timeout=analysed.layout_timeout, has_links=False)
    scene = map_of(Appearance(analysed, style), with_every_edge=False)
    # The summary has the totals, in which a site's redirects keep their links.
    totals = f"{analysed.graph.totals}."
    caption = [sentence for sentence in scene.caption if sentence and sentence != totals]
    caption += scene.marks.meaning_of_shapes
    return place_dots(replace(scene, caption=caption), style, analysed.seed)


def figure_of(placement: Placement, seed: int) -> Figure:
    """The same map, labelled anew for paper."""
    points = dict(zip(placement.scene.marks.ids, placement.centres.tolist(), strict=True))
    style = Style(page_of(_ON_PAPER), bare=True, positions=Positions(points))
    on_paper = place_dots(placement.scene, style, seed)
    return Figure(painted(on_paper, _MOST_CIRCLES).svg(), on_paper.caption)


def map_data(analysed: AnalysedGraph, placement: Placement) -> dict[str, Any]:
    scene, plot = placement.scene, placement.plot
    marks, lines = scene.marks, scene.lines
    return {
        "plot": vars(plot),
        "x": placement.centres.real.round(2).tolist(),
        "y": placement.centres.imag.round(2).tolist(),
        "radii": placement.halves.real.round(2).tolist(),
        "isSquare": [] if marks.is_square is None else marks.is_square.tolist(),
        "labels": marks.labels,
        "labelOrder": np.argsort(-marks.priority, kind="stable").tolist(),
        "grounds": [
            [as_pairs(ring).round(1).tolist() for ring in outline.rings]
            for outline in placement.outlines
        ],
        "areas": list(_areas(analysed, placement)),
        "lines": {
            "sources": lines.sources.tolist(),
            "targets": lines.targets.tolist(),
            "weights": lines.weights.tolist() if lines.weight_name else [],
            "isMutual": lines.is_mutual.tolist(),
            "isFaint": lines.is_faint.tolist(),
            "hasArrows": lines.has_arrows,
        },
    }


def _areas(analysed: AnalysedGraph, placement: Placement) -> Iterator[dict[str, Any]]:
    """The communities that have a name on the map, and then the parts, each largest first."""
    communities, parts = analysed.communities, analysed.parts
    regions = placement.scene.regions
    has_names_in_draw = regions is not None and bool(regions.names)
    if len(communities) > 1:
        for number in range(min(communities.group_count, _MOST_NAMED_AREAS)):
            # A name that lists members would only hide the labels that say the same.
            if has_names_in_draw or not communities.naming[number].listed:
                yield _area(communities, number, placement.centres) | {"isPart": False}
    if parts is not None:
        for number in parts.divided[:_MOST_NAMED_AREAS]:
            if not parts.naming[number].listed:
                yield _area(parts, number, placement.centres) | {"isPart": True}


def _area(partition: Partition, number: int, centres: Points) -> dict[str, Any]:
    """Its name stands at its most central dot, and half of its dots lie within its reach."""
    members = partition.members(number)
    points = centres[members]
    middle = complex(np.median(points.real), np.median(points.imag))
    distances = np.abs(points - middle)
    return {
        "name": partition.captions[number],
        "dot": int(members[distances.argmin()]),
        "count": len(members),
        "reach": round(float(np.median(distances)), 2),
    }
