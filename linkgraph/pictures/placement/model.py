"""A scene on its page: all that painting needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from linkgraph.pictures.frame import Area, Frame
from linkgraph.pictures.legend import Key
from linkgraph.pictures.placement.geometry import Points
from linkgraph.pictures.placement.labels import Label
from linkgraph.pictures.placement.sizes import Widths
from linkgraph.pictures.scene import Scene


@dataclass(frozen=True)
class Ground:
    rings: Sequence[Points]
    color: str


@dataclass(frozen=True)
class Placement:
    scene: Scene
    frame: Frame
    plot: Area
    keys: Sequence[Key]
    caption: str
    em: float
    """The size of the marks' labels."""
    centres: Points
    halves: Points
    """Half of each mark's extent."""
    colors: Sequence[str]
    curves: Points
    widths: Widths
    mark_labels: Mapping[int, Label]
    other_labels: Sequence[Label] = ()
    """Those of regions and of lines."""
    grounds: Sequence[Ground] = ()
