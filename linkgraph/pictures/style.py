"""What the user asked of a picture of a graph, with the file of positions that may pin it."""

import json
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal

from linkgraph.errors import InputError
from linkgraph.files import StrPath, read_text, shown_path
from linkgraph.messages import option
from linkgraph.pictures.page import Presentation

POSITIONS_FORMAT = "linkgraph-positions"
POSITIONS_VERSION = 1
_REMEDY = "`linkgraph draw SOURCE -o positions.json` writes such a file"
_FARTHEST = 1e12

VIEWS = ("auto", "map", "full", "overview", "top", "wave")
ENGINES = ("dot", "neato", "sfdp", "fdp", "twopi", "circo")


@dataclass(frozen=True)
class Positions:
    """Where nodes lay on a page: x + yj from its top left corner, by their names."""

    points: Mapping[str, complex]
    source: str = "the positions"
    width: float | None = None
    unit: Literal["px", "pt"] = "px"
    plot_bottom: float | None = None


def read_positions(path: StrPath) -> Positions:
    source = shown_path(path)
    try:
        record = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(f"{source}, line {error.lineno}: it is not JSON; {_REMEDY}") from None
    except RecursionError:
        raise InputError(f"{source}: it is nested too deeply; {_REMEDY}") from None
    return positions_in(record, source)


def positions_in(record: Any, source: str) -> Positions:
    """Only ``nodes`` is needed, so another program may write the file."""
    if not isinstance(record, dict) or not isinstance(record.get("nodes"), list):
        raise InputError(f"{source}: it has no list of nodes; {_REMEDY}")
    version = record.get("version")
    if record.get("format") == POSITIONS_FORMAT and version != POSITIONS_VERSION:
        if isinstance(version, int) and version > POSITIONS_VERSION:
            raise InputError(f"{source}: a later release wrote it; upgrade linkgraph")
        raise InputError(
            f"{source}: its version is {version!r}; make it the number {POSITIONS_VERSION}"
        )

    points: dict[str, complex] = {}
    for number, node in enumerate(record["nodes"], 1):
        if not _is_placed(node):
            raise InputError(f"{source}: node {number} lacks an id, or numbers x and y; {_REMEDY}")
        name = str(node["id"])
        if name in points:
            raise InputError(f"{source}: node {number} repeats the id {name!r}; remove one")
        points[name] = complex(node["x"], node["y"])

    width = record.get("width", 0)
    plot = record.get("plot")
    if not _is_number(width) or width < 1:
        return Positions(points, source)
    bottom = plot.get("bottom") if isinstance(plot, dict) else record.get("height")
    unit: Literal["px", "pt"] = "pt" if record.get("unit") == "pt" else "px"
    return Positions(points, source, width, unit, bottom if _is_number(bottom) else None)


def _is_placed(node: object) -> bool:
    if not isinstance(node, dict) or "id" not in node:
        return False
    return _is_number(node.get("x")) and _is_number(node.get("y"))


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _FARTHEST


@dataclass(frozen=True)
class Style(Presentation):
    """Its fields are the command's flags, and the keywords of `draw`."""

    view: str = "auto"
    around: Hashable | None = None
    color: str | None = None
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
        if not _is_positive(self.max_boxes, Integral):
            raise InputError(
                f"{option('max_boxes')} must be a whole number from 1, not {self.max_boxes!r}"
            )
        if not _is_positive(self.layout_timeout, Real):
            raise InputError(f"the timeout must be a number above 0, not {self.layout_timeout!r}")


def _is_positive(number: float | None, kind: type) -> bool:
    return number is None or (isinstance(number, kind) and number > 0)
