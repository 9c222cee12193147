"""The verb maze."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkgraph.cli.exit_codes import ANSWER_IS_NO
from linkgraph.cli.flags.common import (
    CellType,
    encoding_option,
    examples,
    graph_file_option,
    max_cells_option,
)
from linkgraph.cli.flags.paths import InputPath
from linkgraph.cli.flags.picture import page_options
from linkgraph.cli.output import PICTURE_SUFFIXES, Output, Result, Styled, output_options
from linkgraph.errors import InputError
from linkgraph.pictures.page import Page
from linkgraph.text import counted

if TYPE_CHECKING:
    from linkgraph.puzzles.grid import Cell
    from linkgraph.puzzles.maze import Maze

_PIPE_WIDTH = 600


@click.command(
    epilog=examples(
        "maze maze.txt",
        "maze maze.csv --from 2,2 --to 4,9 --diagonal --labels -o route.png",
        "maze puzzle.png -o solved.png",
        "maze city.map --animate -o wave.svg",
    )
)
@click.argument("file", type=InputPath())
@click.option(
    "--from", "start", type=CellType(), help="[default: S, a door, or the first open cell]"
)
@click.option("--to", "finish", type=CellType(), help="[default: F, a door, or the last open cell]")
@click.option("--diagonal", is_flag=True, help="Move to 8 neighbours, cutting corners, not to 4.")
@click.option(
    "--invert", is_flag=True, help="Exchange walls and passages: 1 is a wall, 0 a passage."
)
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

    FILE holds rows of 0 (wall) and 1 (passage), or a drawing in #, blocks or lines such as +--+;
    or it is a PNG or a Moving AI map. - is standard input. The exit code is 1 if there is no route.
    """
    from linkgraph.puzzles.maze import Maze
    from linkgraph.puzzles.maze.maze_files import load_plan

    if animate and (output.path is None or output.path.suffix.lower() != ".svg"):
        raise InputError("--animate writes an SVG; name it with -o, as in -o wave.svg")
    plan = load_plan(file, invert=invert, encoding=encoding, max_cells=max_cells)
    solved = Maze(plan, start, finish, diagonal=diagonal)

    def save_graph(path: str | Path) -> None:
        from linkgraph.formats import write_graph

        write_graph(solved.graph(), path)

    def save(path: Path) -> None:
        from linkgraph.pictures.plots.grid_map import draw_maze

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
    from linkgraph.puzzles.maze.text_map import ASCII, BOXES, maze_lines

    scan = solved.plan.scan
    if width is not None or not solved.plan.has_fine_cells:
        glyphs = BOXES if "utf" in sys.stdout.encoding.lower() else ASCII
        yield from map(Styled, maze_lines(solved, width or _usual_width(), glyphs, labels=labels))
    ends = f"from {cell_name(solved.start)} to {cell_name(solved.finish)}"
    if solved.steps is None:
        reached = counted(int((solved.labels > 0).sum()), "cell" if scan is None else "pixel")
        yield f"No route {ends}: the wave stops after {reached}."
    else:
        unit = "" if scan is None else " of one pixel"
        yield f"The shortest route {ends} takes {counted(solved.steps, 'step')}{unit}."


def _usual_width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPE_WIDTH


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
