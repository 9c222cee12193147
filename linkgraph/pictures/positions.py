"""The places that a user gives to nodes: in a file of positions, or in the source itself."""

from __future__ import annotations

import cmath
import json
import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from linkgraph.errors import InputError
from linkgraph.files import StrPath, read_text, shown_path
from linkgraph.messages import option
from linkgraph.text import listed

if TYPE_CHECKING:
    from linkgraph.graph import IndexedGraph

POSITIONS_FORMAT = "linkgraph-positions"
POSITIONS_VERSION = 1
_REMEDY = "`linkgraph draw SOURCE -o positions.json` writes such a file"
_FARTHEST = 1e12


@dataclass(frozen=True)
class Positions:
    """Where nodes lay on a page: x + yj from its top left corner, by their names."""

    points: Mapping[str, complex]
    source: str = "the positions"
    width: float | None = None
    unit: Literal["px", "pt"] = "px"
    plot_bottom: float | None = None


FROM_THE_SOURCE = Positions({})
"""It stands for `positions_of_the_source`, until there is a graph."""


def read_positions(path: StrPath) -> Positions:
    if isinstance(path, str) and path == "input":
        return FROM_THE_SOURCE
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


def positions_of_the_source(graph: IndexedGraph) -> Positions:
    from linkgraph.graph.attributes import Y_RUNS

    asked = option("positions", "input")
    runs_down = Y_RUNS.of(graph) == "down"
    points: dict[str, complex] = {}
    for node, attributes in graph.node_records():
        for x, y, is_y_down in _coordinates(attributes, runs_down=runs_down):
            if x is None or y is None:
                continue
            try:
                point = complex(float(x), float(y))
            except (TypeError, ValueError):
                point = complex(math.inf)
            if abs(point) >= _FARTHEST:
                raise InputError(
                    f"{asked}: the {graph.nouns[0]} {node!r} is at {x!r}, {y!r}; "
                    "make those two numbers"
                )
            if not cmath.isnan(point):  # A table of pandas has that for an empty cell.
                points.setdefault(str(node), point if is_y_down else point.conjugate())
    if not points:
        raise InputError(
            f"{asked} needs coordinates, such as the attributes x and y, but the "
            f"{graph.nouns[0]}s have {listed(graph.node_data, 20) or 'no attributes'}; "
            f"join some with {option('nodes', of='load')}, or leave it out"
        )
    if len(points) > 1 and len(set(points.values())) == 1:
        raise InputError(
            f"{asked}: the source puts every {graph.nouns[0]} at one point; leave it out"
        )
    return Positions(points, "the source's coordinates")


def _coordinates(
    attributes: Mapping[str, Any], *, runs_down: bool
) -> Iterator[tuple[Any, Any, bool]]:
    """Each x and y that a node may have, and whether that y runs down the page."""
    own: Any = {str(key).lower(): value for key, value in attributes.items()}
    x, y, width, height = map(own.get, ("x", "y", "width", "height"))
    with suppress(TypeError, ValueError):
        if runs_down:  # yEd gives the corner of a box.
            x, y = float(x) + float(width) / 2, float(y) + float(height) / 2
    yield x, y, runs_down
    gexf = _inside(_inside(own, "viz"), "position")
    yield gexf.get("x"), gexf.get("y"), False
    gml = _inside(own, "graphics")
    gml = _inside(gml, "center") or gml
    yield gml.get("x"), gml.get("y"), True
    pair: Any = own.get("pos")  # Of DOT, or of networkx.
    with suppress(TypeError, ValueError):
        x, y, *_ = pair.rstrip("!").split(",") if isinstance(pair, str) else pair
        yield x, y, False


def _inside(attributes: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    found = attributes.get(key)
    return found if isinstance(found, Mapping) else {}
