"""Choosing what to show. A view turns an analysed graph into a scene."""

from collections.abc import Iterator
from dataclasses import replace

from linkgraph.pictures.scene import Scene
from linkgraph.pictures.views.appearance import Appearance
from linkgraph.pictures.views.diagrams import around, boxes, top, wave_tree
from linkgraph.pictures.views.maps import map_of, overview

_FEWEST_FOR_A_MAP = 30
_MOST_BOXES = 70
_MOST_CLUSTERS = 24
_MOST_LEADERS = 40
_MOST_IN_A_WAVE = 40
_MOST_AROUND = 37
_FEWEST_IN_COLUMNS = 3
_IN_COLUMNS = {"around": around, "wave": wave_tree}


def wanted_scene(look: Appearance, view: str) -> Scene:
    most = look.style.max_boxes
    if view == "overview":
        return overview(look, most or min(_MOST_CLUSTERS, look.label_room))
    if view == "top":
        return top(look, most or min(_MOST_LEADERS, look.label_room))
    if view in _IN_COLUMNS:
        scene = _IN_COLUMNS[view](look, most or _most_in_columns(look, view))
        return scene if look.suits_boxes else replace(scene, shape="dots")
    usual_most = _MOST_BOXES if view == "full" else _FEWEST_FOR_A_MAP - 1
    is_small = len(look.analysed.graph) <= (most or usual_most)
    make = boxes if view != "map" and is_small and look.suits_boxes else map_of
    return make(look, with_every_edge=view == "full")


def fallback_scenes(look: Appearance, view: str, wanted: Scene) -> Iterator[Scene]:
    """What to try in turn if the wanted boxes do not fit the page. The last has dots, which do."""
    if view not in _IN_COLUMNS:
        yield map_of(look, with_every_edge=view == "full")
        return
    limit = _most_in_columns(look, view)
    while look.style.max_boxes is None and limit > _FEWEST_IN_COLUMNS:
        limit = int(0.8 * limit)
        yield _IN_COLUMNS[view](look, limit)
    yield replace(wanted, shape="dots")


def _most_in_columns(look: Appearance, view: str) -> int:
    if view == "around":
        return _MOST_AROUND
    count = len(look.analysed.graph)
    return count if count <= _MOST_BOXES else _MOST_IN_A_WAVE
