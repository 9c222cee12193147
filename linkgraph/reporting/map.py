"""The map: placed as ``draw`` places it, for the script to paint, and lettered anew for paper."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.partition import Partition
from linkgraph.pictures.page import page_of
from linkgraph.pictures.painting import painted
from linkgraph.pictures.placement.dots import place_dots
from linkgraph.pictures.placement.geometry import Points, as_pairs
from linkgraph.pictures.placement.model import Placement
from linkgraph.pictures.positions import Positions
from linkgraph.pictures.style import Style
from linkgraph.pictures.views.look import Look
from linkgraph.pictures.views.map import map_of

# What A4 and Letter both have between their margins.
_ON_PAPER = "18cm"
# The report opens later for each element of the figure: by 0.25 s for 22,000 circles.
_MOST_CIRCLES = 5000
_MOST_NAMED_AREAS = 2000


@dataclass(frozen=True)
class Figure:
    svg: str
    caption: str


def placed(analysed: AnalysedGraph) -> Placement:
    style = Style(view="map", layout_timeout=analysed.layout_timeout, has_links=False)
    scene = map_of(Look(analysed, style), with_every_edge=False)
    # The summary has the totals, in which a site's redirects keep their links.
    totals = f"{analysed.graph.totals}."
    caption = [sentence for sentence in scene.caption if sentence and sentence != totals]
    caption += scene.marks.meaning_of_shapes
    return place_dots(replace(scene, caption=caption), style, analysed.seed)


def figure_of(placement: Placement, seed: int) -> Figure:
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
            [as_pairs(ring).round(1).tolist() for ring in ground.rings]
            for ground in placement.grounds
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
