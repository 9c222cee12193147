"""The verbs on grids: maze and fill. The games come from `play_verbs`."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkgraph.cli.options import (
    CellType,
    encoding_option,
    examples,
    graph_file_option,
    max_cells_option,
)
from linkgraph.cli.output import (
    ANSWER_IS_NO,
    PICTURE_SUFFIXES,
    Output,
    Result,
    Styled,
    output_options,
)
from linkgraph.cli.page_flags import page_options
from linkgraph.cli.paths import InputPath
from linkgraph.cli.play_verbs import play
from linkgraph.errors import InputError
from linkgraph.pictures.page import Page
from linkgraph.text import counted

if TYPE_CHECKING:
    from linkgraph.puzzles.fill import Fill
    from linkgraph.puzzles.grid import Cell, Grid
    from linkgraph.puzzles.grid_image import Raster
    from linkgraph.puzzles.maze import Maze

_PIPE_WIDTH = 600
_GRID_SUFFIXES = (".txt", ".csv", ".tsv", ".map")

_invert_option = click.option(
    "--invert", is_flag=True, help="Exchange walls and passages: 1 is a wall, 0 a passage."
)


@click.command(
    epilog=examples(
        "maze maze.txt",
        "maze maze.csv --from 2,2 --to 4,9 --diagonal --labels -o route.png",
        "maze city.map --animate -o wave.svg",
    )
)
@click.argument("file", type=InputPath())
@click.option("--from", "start", type=CellType(), help="[default: S, or the first open cell]")
@click.option("--to", "finish", type=CellType(), help="[default: F, or the last open cell]")
@click.option("--diagonal", is_flag=True, help="Move to 8 neighbours, cutting corners, not to 4.")
@_invert_option
@click.option("--labels", is_flag=True, help="Show the wave's numbers; the start is 1.")
@click.option("--animate", is_flag=True, help="Let the wave spread in the SVG that -o names.")
@click.option(
    "--width",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Columns for the text map.  [default: the terminal's, or {_PIPE_WIDTH}]",
)
@output_options(*PICTURE_SUFFIXES)
@page_options
@graph_file_option
@encoding_option
@max_cells_option
def maze(
    file: str,
    start: Cell | None,
    finish: Cell | None,
    diagonal: bool,
    invert: bool,
    labels: bool,
    animate: bool,
    width: int | None,
    output: Output,
    page: Page,
    graph_file: str | None,
    encoding: str | None,
    max_cells: int,
) -> None:
    """Find the shortest route through a maze.

    FILE holds rows of 0 (wall) and 1 (passage), or of # and ., with or without separators, or
    is a Moving AI map; - is standard input. The exit code is 1 if there is no route.
    """
    from linkgraph.puzzles.grid_files import read_grid
    from linkgraph.puzzles.maze import Maze

    if animate and (output.path is None or output.path.suffix.lower() != ".svg"):
        raise InputError("--animate writes an SVG; name it with -o, as in -o wave.svg")
    if graph_file:
        from linkgraph.formats import check_graph_path

        check_graph_path(graph_file)
    grid = read_grid(file, encoding, max_cells)
    solved = Maze(grid.inverted() if invert else grid, start, finish, diagonal=diagonal)

    def save_graph(path: str | Path) -> None:
        from linkgraph.formats import write_graph

        write_graph(solved.graph(), path)

    def save(path: Path) -> None:
        from linkgraph.pictures.plots.grid import draw_maze

        if path.suffix.lower() == ".dot":
            save_graph(path)
        else:
            draw_maze(solved, path, page, labels=labels, animate=animate)

    if graph_file:
        save_graph(graph_file)
    output.emit(
        Result(
            text=lambda: _maze_text(solved, width, labels),
            json=lambda: _maze_record(solved, labels),
            csv=lambda: [("row", "column"), *(solved.route or ())],
            save=save,
        )
    )
    if solved.route is None:
        sys.exit(ANSWER_IS_NO)


def _maze_text(solved: Maze, width: int | None, labels: bool) -> Iterator[str]:
    from linkgraph.puzzles.grid import cell_name
    from linkgraph.puzzles.maze_text import ASCII, BOXES, maze_lines

    width = width or (shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPE_WIDTH)
    glyphs = BOXES if "utf" in sys.stdout.encoding.lower() else ASCII
    yield from map(Styled, maze_lines(solved, width, glyphs, labels=labels))
    ends = f"from {cell_name(solved.start)} to {cell_name(solved.finish)}"
    if solved.steps is None:
        reached = counted(int((solved.labels > 0).sum()), "cell")
        yield f"No route {ends}: the wave stops after {reached}."
    else:
        yield f"The shortest route {ends} takes {counted(solved.steps, 'step')}."


def _maze_record(solved: Maze, labels: bool) -> dict[str, object]:
    record: dict[str, object] = {
        "status": "found" if solved.route else "none",
        "start": solved.start,
        "finish": solved.finish,
        "steps": solved.steps,
        "route": solved.route,
    }
    if labels:
        record["labels"] = (row.tolist() for row in solved.labels)
    return record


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
@_invert_option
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

    FILE is a PNG, or a grid as maze reads it, whose walls are the contour; -o writes it filled.
    The exit code is 1 if the paint leaks to the border.
    """
    from linkgraph.puzzles.fill import flood, painted_grid, read_outline
    from linkgraph.puzzles.grid import Grid
    from linkgraph.puzzles.grid_files import write_grid
    from linkgraph.puzzles.grid_image import parse_color

    parse_color(color)
    outline = read_outline(file, encoding, max_cells)
    if isinstance(outline, Grid):
        outline = outline.inverted() if invert else outline
    elif invert or mark is not None:
        raise InputError("--invert and --mark are for text grids; paint a PNG with --color")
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
    from linkgraph.pictures.plots.grid import draw_fill
    from linkgraph.puzzles.grid_image import Raster

    keeps_its_size = path.suffix.lower() == ".png" and page.dpi is None
    if isinstance(outline, Raster) and keeps_its_size:
        outline.save_painted(path, done.mask, color)
    else:
        draw_fill(outline, done, color, path, page)


COMMANDS: list[click.Command] = [maze, fill, play]
