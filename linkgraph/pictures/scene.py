"""What a picture of a graph shows, before any layout."""

from collections.abc import Sequence
from dataclasses import dataclass, field

# Paul Tol's "light" scheme: colour-blind safe, and light enough to carry dark text.
PALETTE = ("#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#aaaa00")
GREY = "#dddddd"
# After ColorBrewer's "YlGnBu", from the start outwards.
DEPTH_RAMP = (
    "#fff2a8",
    "#e3f3ab",
    "#c7e9b4",
    "#7fcdbb",
    "#41b6c4",
    "#1d91c0",
    "#225ea8",
    "#253494",
)


def cluster_color(number: int) -> str:
    return PALETTE[number] if number < len(PALETTE) else GREY


@dataclass(frozen=True)
class Box:
    lines: Sequence[str]
    tooltip: str
    fill: str
    size: float = 0
    """From 0 for the smallest to 1 for the largest."""
    on_route: bool = False
    url: str | None = None
    note: str = ""
    """A smaller line below the others, which it makes bold."""


@dataclass(frozen=True)
class Arrow:
    source: int
    target: int
    """Places in the scene's boxes."""
    strength: float = 0
    """From 0 for the thinnest to 1 for the widest."""
    label: str = ""
    both_ways: bool = False
    on_route: bool = False
    faint: bool = False
    """A faint arrow gives way to the others in the layout too."""


@dataclass
class Scene:
    title: str
    caption: list[str]
    """Sentences: what is shown, and what was left out."""
    boxes: list[Box]
    arrows: list[Arrow]
    directed: bool
    legend: list[tuple[str, str]] = field(default_factory=list)
    """Colours and their meanings."""
    ranked: bool = False
    """Whether the boxes stand in columns, with the arrows running from left to right."""
    of_clusters: bool = False
    round: bool = False
    """Whether the labels are short enough for circles."""
    backwards: bool = False
    """Whether the arrows' heads are at their sources."""
