"""The flags of pictures: those of the page, which all have, and those of a graph."""

from __future__ import annotations

import functools
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkgraph.cli.flags.common import PICTURES, Command, bundle, in_section
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.paths import InputPath
from linkgraph.cli.output import PICTURE_SUFFIXES
from linkgraph.messages import log
from linkgraph.pictures.color_choice import palette_of
from linkgraph.pictures.page import page_of
from linkgraph.pictures.positions import read_positions
from linkgraph.pictures.style import ENGINES, VIEWS, Style
from linkgraph.site.detail import Detail

if TYPE_CHECKING:
    from linkgraph.algorithms.analysed_graph import AnalysedGraph


_PAGE_OPTIONS = [
    click.option(
        "--size", metavar="W[xH]", help="The page's exact size: 1600x900 (pixels), 8.5cm or 6x4in."
    ),
    click.option(
        "--font-size",
        type=float,
        metavar="PT",
        help="The smallest text.  [default: 7 pt on a page that has a length, else 11 px]",
    ),
    click.option("--dpi", type=float, metavar="N", help="A PNG's pixels to the inch."),
]

title_option = click.option("--title", metavar="TEXT", help="The heading; '' for none.")
bare_option = click.option("--bare", is_flag=True, help="No heading and no caption.")


def page_options(command: Command) -> Command:
    """Give the command a `page`, which is checked before any work is done."""

    @functools.wraps(command)
    def run(size: str | None, dpi: float | None, font_size: float | None, **values: Any) -> None:
        page = page_of(size, dpi, font_size)
        if str(click.get_current_context().params["path"]).lower().endswith(".png"):
            page.check_png()
        command(page=page, **values)

    return in_section(PICTURES, _PAGE_OPTIONS)(run)


@dataclass(frozen=True)
class PictureFlags(Style):
    @property
    def needs(self) -> Detail:
        """A picture of a site tells its content from its navigation."""
        return Detail.CLUSTERS | detail_for(self.color, self.size_by, self.label)

    def detail(self, path: Path | None) -> Detail:
        """What a crawl must gather, if the file is a picture."""
        is_picture = path is not None and path.name.lower().endswith(PICTURE_SUFFIXES)
        return self.needs if is_picture else Detail.GRAPH

    def save(
        self,
        analysed: AnalysedGraph,
        path: Path,
        *,
        view: str = "auto",
        color: str = "cluster",
        title: str | None = None,
    ) -> None:
        """`view`, `color` and `title` are the verb's own, for when the user chose none."""
        from linkgraph.pictures.picture import picture_of

        style = replace(
            self,
            title=title if self.title is None else self.title,
            layout_timeout=self.layout_timeout or analysed.budget.timeout,
        )
        picture = picture_of(analysed, style, usual_view=view, usual_color=color)
        picture.save(path)
        if self.bare and path.suffix.lower() != ".dot":
            log.info("the caption would be: %s", picture.caption)


layout_timeout_option = click.option(
    "--layout-timeout",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="Stop a layout that takes longer.  [default: 30 with --engine, else none]",
)


def _read_positions(_context: click.Context, _option: click.Parameter, path: str | None) -> Any:
    return None if path is None else read_positions(path)


_STYLE_OPTIONS = [
    click.option(
        "--view",
        type=click.Choice(VIEWS),
        default="auto",
        help="What to show; auto gives boxes while they are legible, and then the map.",
    ),
    click.option("--around", metavar="NODE", help="Show this node and its neighbours."),
    click.option(
        "--color",
        metavar="NAME",
        help="What colour stands for: cluster, depth, none, a measure or an attribute.",
    ),
    click.option(
        "--edge-color",
        metavar="NAME",
        help="What a line's colour stands for: weight, an attribute of the edges, or none.",
    ),
    click.option(
        "--palette",
        metavar="COLOURS",
        callback=lambda _context, _option, text: palette_of(text),
        help="Colours in the legend's order, as navy,#aa5500; VALUE=COLOUR pairs; or grey.",
    ),
    click.option(
        "--size-by",
        metavar="NAME",
        help="What size stands for: none, a measure or an attribute.  [default: pagerank]",
    ),
    click.option(
        "--label", metavar="NAME", help="What labels say: title, name, none or an attribute."
    ),
    click.option(
        "--positions",
        type=InputPath(),
        metavar="FILE|input",
        callback=_read_positions,
        help="Pin the nodes where the .json of an earlier draw has them, or the source itself.",
    ),
    click.option(
        "--max-boxes", type=click.IntRange(min=1), metavar="N", help="Show no more boxes."
    ),
    title_option,
    bare_option,
    click.option(
        "--engine",
        type=click.Choice(ENGINES),
        metavar="NAME",
        help="A Graphviz layout: dot, neato, sfdp, fdp, twopi or circo.",
    ),
    layout_timeout_option,
]


def picture_options(command: Command) -> Command:
    """Give the command its `picture`."""
    flags = bundle("picture", PictureFlags, in_section(PICTURES, _STYLE_OPTIONS))
    return page_options(flags(command))
