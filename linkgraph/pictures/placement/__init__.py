"""Where everything in a scene lies on its page."""

from collections.abc import Iterable

from linkgraph.algorithms.analysed_graph import LAYOUT_FLAG
from linkgraph.algorithms.clock import within
from linkgraph.pictures.placement.boxes import place_boxes
from linkgraph.pictures.placement.dots import place_dots
from linkgraph.pictures.placement.model import Placement
from linkgraph.pictures.scene import Scene
from linkgraph.pictures.style import Style


def first_that_fits(scenes: Iterable[Scene], style: Style, seed: int) -> Placement:
    """All the attempts share the style's time limit."""

    def placed() -> Placement:
        for scene in scenes:
            place = place_boxes if scene.shape == "boxes" else place_dots
            if placement := place(scene, style, seed):
                return placement
        raise AssertionError("the last scene has dots, which always fit")

    return within(style.layout_timeout, placed, LAYOUT_FLAG)
