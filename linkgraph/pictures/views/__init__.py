"""Choosing what to show. A view turns an analysed graph into a scene."""

from collections.abc import Iterator
from dataclasses import replace

from linkgraph.pictures.scene import Scene
from linkgraph.pictures.views.around import around
from linkgraph.pictures.views.look import Look
from linkgraph.pictures.views.map import map_of
from linkgraph.pictures.views.nodes import boxes, top
from linkgraph.pictures.views.overview import overview
from linkgraph.pictures.views.wave import wave_tree

_FEWEST_FOR_A_MAP = 30
_MOST_BOXES = 70
_MOST_CLUSTERS = 24
_MOST_LEADERS = 40
_MOST_IN_A_WAVE = 40
_MOST_AROUND = 37
_FEWEST_IN_COLUMNS = 3


def scenes(look: Look, view: str) -> Iterator[Scene]:
    """From the most wanted down. Boxes may not fit the page; the last has dots, which do."""
    count = len(look.analysed.graph)
    most = look.style.max_boxes
    if view == "overview":
        yield overview(look, most or min(_MOST_CLUSTERS, look.label_room))
    elif view == "top":
        yield top(look, most or min(_MOST_LEADERS, look.label_room))
    elif view in ("wave", "around"):
        yield from _in_columns(look, view)
    else:
        usual_most = _MOST_BOXES if view == "full" else _FEWEST_FOR_A_MAP - 1
        is_small = count <= (most or usual_most)
        if view != "map" and is_small and look.suits_boxes:
            yield boxes(look, with_every_edge=view == "full")
        yield map_of(look, with_every_edge=view == "full")


def _in_columns(look: Look, view: str) -> Iterator[Scene]:
    count = len(look.analysed.graph)
    if view == "around":
        make = around
        limit = _MOST_AROUND
    else:
        make = wave_tree
        limit = count if count <= _MOST_BOXES else _MOST_IN_A_WAVE
    limit = look.style.max_boxes or limit
    wanted = make(look, limit)
    if look.suits_boxes:
        yield wanted
        while look.style.max_boxes is None and limit > _FEWEST_IN_COLUMNS:
            limit = int(0.8 * limit)
            yield make(look, limit)
    yield replace(wanted, shape="dots")
