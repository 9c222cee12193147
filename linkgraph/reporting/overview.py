"""The first tab: the headline figures and their notes, and the map."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.measures import method_of
from linkgraph.algorithms.partition import Partition
from linkgraph.graph import IndexedGraph
from linkgraph.pictures.page import page_of
from linkgraph.pictures.painting import painted
from linkgraph.pictures.placement import Placement
from linkgraph.pictures.placement.dots import place_dots
from linkgraph.pictures.placement.geometry import Points, as_pairs
from linkgraph.pictures.positions import Positions
from linkgraph.pictures.scale import number_text
from linkgraph.pictures.style import Style
from linkgraph.pictures.views.appearance import Appearance
from linkgraph.pictures.views.maps import map_of
from linkgraph.reporting.node_columns import OUT_OF_REACH
from linkgraph.reporting.results import Analysis
from linkgraph.site.findings import ERROR, WARNING
from linkgraph.text import counted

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
    if graph.sections:
        yield _tile(analysis.analysed.usual.group_count, "section", "sections")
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
            "The map and the table fold each redirect into its target, which leaves the map "
            f"{analysis.analysed.graph.edge_count:,} of the {counted(graph.edge_count, 'link')}."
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
    """The clusters that have a name on the map, and then the parts, each largest first."""
    clusters, parts = analysed.usual, analysed.parts_of_partition
    regions = placement.scene.regions
    has_names_in_draw = regions is not None and bool(regions.names)
    if len(clusters) > 1:
        for number in range(min(clusters.group_count, _MOST_NAMED_AREAS)):
            # A name that lists members would only hide the labels that say the same.
            if has_names_in_draw or not clusters.naming[number].listed:
                yield _area(clusters, number, placement.centres) | {"isPart": False}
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
