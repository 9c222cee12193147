"""What the user asked of a picture of a graph."""

from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Integral, Real

from linkgraph.errors import InputError
from linkgraph.messages import option
from linkgraph.pictures.color_choice import USUAL, Palette
from linkgraph.pictures.page import Presentation
from linkgraph.pictures.positions import Positions

VIEWS = ("auto", "map", "full", "overview", "top", "wave")
ENGINES = ("dot", "neato", "sfdp", "fdp", "twopi", "circo")
DEFAULT_COLORS = ("none", "cluster", "depth")
"""What the verbs colour by unasked. No attribute of the same name displaces these."""


@dataclass(frozen=True)
class Style(Presentation):
    """Its fields are the command's flags, and the keywords of `draw`."""

    view: str = "auto"
    around: Hashable | None = None
    color: str | None = None
    edge_color: str | None = None
    palette: Palette = USUAL
    size_by: str | None = None
    label: str | None = None
    positions: Positions | None = None
    max_boxes: int | None = None
    engine: str | None = None
    layout_timeout: float | None = None
    has_links: bool = True
    """Whether a mark links to its node's URL."""

    def __post_init__(self) -> None:
        if self.view not in VIEWS:
            raise InputError(f"view must be one of: {' '.join(VIEWS)}")
        if self.engine not in (None, *ENGINES):
            raise InputError(f"engine must be one of: {' '.join(ENGINES)}")
        if self.around is not None and self.view != "auto":
            raise InputError(f"{option('around')} is a view of its own; leave out {option('view')}")
        if not isinstance(self.edge_color, str | None):
            raise InputError(
                f"{option('edge_color')} must be the name of an attribute of the edges"
            )
        if self.edge_color == "none":
            object.__setattr__(self, "edge_color", None)
        if not _is_positive(self.max_boxes, Integral):
            raise InputError(
                f"{option('max_boxes')} must be a whole number from 1, not {self.max_boxes!r}"
            )
        if not _is_positive(self.layout_timeout, Real):
            raise InputError(f"the timeout must be a number above 0, not {self.layout_timeout!r}")


def _is_positive(number: float | None, kind: type) -> bool:
    return number is None or (isinstance(number, kind) and number > 0)
