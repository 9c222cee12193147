"""The flags that say how a graph is drawn."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkgraph.cli.options import bundle, in_section

if TYPE_CHECKING:
    from linkgraph.indexed import IndexedGraph, Node
    from linkgraph.pictures.subject import Subject

_INCHES = {"in": 1, "cm": 1 / 2.54, "mm": 1 / 25.4}
_PRINT_DPI = 300
_TALLEST = 4


class SizeType(click.ParamType[tuple[float, float, str]]):
    """A width, a height and their unit."""

    name = "W[xH]"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[float, float, str]:
        number, unit = r"(\d+(?:\.\d+)?)", "(px|in|cm|mm)"
        match = re.fullmatch(rf"{number}{unit}?(?:[x×,]{number}{unit}?)?", value.lower().strip())
        if match is None or (match[2] and match[4] and match[2] != match[4]):
            self.fail(f"{value!r} is not a size; write 1600, 1600x900 or 16x9cm", param, ctx)
        width, unit = float(match[1]), match[2] or match[4] or "px"
        if unit == "px" and width < 50:
            self.fail(f"{value} would be pixels; add a unit, as in {value}in", param, ctx)
        return width, float(match[3] or _TALLEST * width), unit


@dataclass(frozen=True)
class PictureFlags:
    view: str
    around: str | None
    color: str | None
    max_boxes: int | None
    title: str | None
    size: tuple[float, float, str] | None
    dpi: float | None
    engine: str | None
    layout_timeout: float

    def save(self, subject: Subject, path: Path, *, view: str = "auto", title: str = "") -> None:
        """`view` and `title` are the verb's own, for when the user chose none."""
        from linkgraph.pictures.picture import Style, picture_of

        flags = asdict(replace(self, title=self.title or title or None))
        flags["timeout"] = flags.pop("layout_timeout")
        flags["size"], flags["dpi"] = pixels(self.size, self.dpi)
        picture_of(subject, Style(**flags), default_view=view).save(path)

    def draw(
        self, graph: IndexedGraph, path: Path, *, route: Sequence[Node] = (), closed: bool = False
    ) -> None:
        """Draw a graph with a route through it."""
        from linkgraph.pictures.subject import Subject

        positions = [graph.position(node) for node in [*route, *route[:closed]]]
        title = f"Hamiltonian {'cycle' if closed else 'path'}" if route else ""
        self.save(Subject(graph, color="none", route=positions), path, title=title)


def pixels(
    size: tuple[float, float, str] | None, dpi: float | None
) -> tuple[tuple[float, float] | None, float | None]:
    """A size in pixels, and the resolution that gives it the length that was asked for."""
    if size is None or size[2] == "px":
        return size and size[:2], dpi
    dpi = dpi or _PRINT_DPI
    scale = _INCHES[size[2]] * dpi
    return (size[0] * scale, size[1] * scale), dpi


title_option = click.option("--title", metavar="TEXT", help="The heading.")
size_option = click.option(
    "--size", type=SizeType(), help="Fit the picture to this: 1600x900 (pixels), 16cm or 6x4in."
)
dpi_option = click.option(
    "--dpi", type=click.FloatRange(1, 10_000), metavar="N", help="Pixels to the inch."
)
layout_timeout_option = click.option(
    "--layout-timeout",
    type=click.FloatRange(0, 999_999, min_open=True),
    metavar="SECONDS",
    default=30,
    help="Stop a layout that takes longer.  [default: 30]",
)
_OPTIONS = [
    click.option(
        "--view",
        type=click.Choice(["auto", "full", "overview", "top", "wave"]),
        default="auto",
        help="What to show; auto picks a legible view.",
    ),
    click.option("--around", metavar="NODE", help="Show this node and its neighbours."),
    click.option(
        "--color", type=click.Choice(["cluster", "depth", "none"]), help="What colour stands for."
    ),
    click.option(
        "--max-boxes", type=click.IntRange(min=1), metavar="N", help="Show no more boxes."
    ),
    title_option,
    size_option,
    dpi_option,
    click.option(
        "--engine",
        type=click.Choice(["dot", "neato", "sfdp", "fdp", "twopi", "circo"]),
        metavar="NAME",
        help="The Graphviz layout: dot, neato, sfdp, fdp, twopi or circo.",
    ),
    layout_timeout_option,
]
picture_options = bundle("picture", PictureFlags, in_section("Pictures", _OPTIONS))
