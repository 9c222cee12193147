"""The verb fill."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkgraph.cli.exit_codes import ANSWER_IS_NO
from linkgraph.cli.flags.common import (
    CellType,
    encoding_option,
    examples,
    max_cells_option,
)
from linkgraph.cli.flags.paths import InputPath
from linkgraph.cli.flags.picture import page_options
from linkgraph.cli.output import Output, Result, output_options
from linkgraph.errors import InputError
from linkgraph.pictures.page import Page
from linkgraph.text import counted

if TYPE_CHECKING:
    from linkgraph.puzzles.fill import Fill
    from linkgraph.puzzles.grid import Cell, Grid
    from linkgraph.puzzles.raster import Raster

_GRID_SUFFIXES = (".txt", ".csv", ".tsv", ".map")


@click.command(
    epilog=examples(
        "fill outline.txt --at 3,5 -o filled.txt",
        "fill sketch.png --at 120,80 --color orange --tolerance 40 -o filled.png",
    )
)
@click.argument("file", type=InputPath())
@click.option("--at", type=CellType(), required=True, help="A cell or pixel inside the contour.")
@click.option(
    "--color", default="#4aa3df", show_default=True, metavar="COLOR", help="The paint in a picture."
)
@click.option(
    "--tolerance",
    type=click.IntRange(0, 255),
    default=0,
    metavar="N",
    help="Also fill a PNG's pixels that differ by up to N, of 255, from the one at the point.",
)
@click.option("--mark", metavar="CHAR", help="The paint in a text grid.  [default: * or 2]")
@click.option("--invert", is_flag=True, help="Exchange contour and ground: 1 is the contour.")
@output_options(".png", ".svg", ".pdf", ".tsv", ".map")
@page_options
@encoding_option
@max_cells_option
def fill(
    file: str,
    at: Cell,
    color: str,
    tolerance: int,
    mark: str | None,
    invert: bool,
    output: Output,
    page: Page,
    encoding: str | None,
    max_cells: int,
) -> None:
    """Fill a closed contour from a point inside it.

    FILE is a PNG, a drawing such as a +--+ box, or a grid whose walls are the contour; -o writes
    it filled.
    The exit code is 1 if the paint leaks to the border.
    """
    from linkgraph.puzzles.fill import flood, inverted_outline, painted_grid
    from linkgraph.puzzles.grid import Grid
    from linkgraph.puzzles.grid_files import load_grid, write_grid
    from linkgraph.puzzles.raster import parse_color

    parse_color(color)
    outline = load_grid(file, encoding=encoding, max_cells=max_cells)
    if invert:
        outline = inverted_outline(outline)
    if mark is not None and not isinstance(outline, Grid):
        raise InputError("--mark is for text grids; paint a PNG with --color")
    done = flood(outline, at, tolerance)
    painted = painted_grid(outline, done, mark) if isinstance(outline, Grid) else None

    if output.path and output.path.suffix.lower() in _GRID_SUFFIXES:
        if painted is None:
            raise InputError(f"cannot write {output.path}: a PNG is filled as .png, .svg or .pdf")
        # The file is the filled grid alone, not the report that these suffixes mean elsewhere.
        write_grid(painted, output.path)
        output = replace(output, path=None)
    output.emit(
        Result(
            text=lambda: _fill_text(painted, done),
            json=lambda: {"filled": done.filled, "closed": done.closed, "leak": done.leak},
            csv=lambda: [("filled", "closed"), (done.filled, str(done.closed).lower())],
            save=lambda path: _draw_fill(outline, done, color, path, page),
        )
    )
    if not done.closed:
        sys.exit(ANSWER_IS_NO)


def _fill_text(painted: Grid | None, done: Fill) -> Iterator[str]:
    from linkgraph.puzzles.grid import cell_name
    from linkgraph.puzzles.grid_files import grid_lines

    if painted:
        yield from (line.replace("\t", " ") for line in grid_lines(painted))
    filled = f"Filled {counted(done.filled, 'cell' if painted else 'pixel')}."
    if done.leak is None:
        yield f"{filled} The contour is closed."
    else:
        way_out = cell_name(done.leak[-1])
        yield f"{filled} The contour is not closed: the paint leaks to the border at {way_out}."


def _draw_fill(outline: Grid | Raster, done: Fill, color: str, path: Path, page: Page) -> None:
    from linkgraph.pictures.plots.grid_map import draw_fill
    from linkgraph.puzzles.raster import Raster

    keeps_its_size = path.suffix.lower() == ".png" and page.dpi is None
    if isinstance(outline, Raster) and keeps_its_size:
        outline.save_painted(path, done.mask, color)
    else:
        draw_fill(outline, done, color, path, page)
