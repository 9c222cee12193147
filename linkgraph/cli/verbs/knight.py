"""The verb knight."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkgraph.cli.flags.common import Decorator, examples, graph_file_option, max_cells_option
from linkgraph.cli.flags.picture import page_options
from linkgraph.cli.output import PICTURE_SUFFIXES, Output, Result, output_options
from linkgraph.cli.output.searches import Outcome, method_option, number_lines, timeout_option
from linkgraph.pictures.page import Page
from linkgraph.text import counted

if TYPE_CHECKING:
    from linkgraph.graph import Ints
    from linkgraph.puzzles.grid import Cell
    from linkgraph.puzzles.knight.board import Board

_CELLS_AT_ONCE = 1 << 20


def _backtracks_option(flag: str, default: int, help: str) -> Decorator:
    return click.option(
        flag, type=click.IntRange(min=0), metavar="N", default=default, show_default=True, help=help
    )


@click.command(
    epilog=examples(
        "knight 8 --closed -o tour.svg",
        "knight 5 --from 3,3 --method recursive",
        "knight 8 --from b1",
        "knight 3x10 --closed --count",
    )
)
@click.argument("sides", metavar="ROWS [COLS]", nargs=-1, required=True)
@click.option(
    "--from",
    "typed_start",
    metavar="CELL",
    help="ROW,COL, or b1 as in chess.  [default: 1,1; with --count, every cell]",
)
@click.option("--closed", is_flag=True, help="End a knight's move away from the start.")
@click.option("--count", "counting", is_flag=True, help="Count the tours exactly.")
@method_option(
    ["iterative", "recursive", "warnsdorff", "restarts"],
    help="auto builds a tour in linear time; the others are the textbook searches.",
)
@_backtracks_option("--max-next", 1_000, "Backtracks before restarts tries the next move order.")
@_backtracks_option("--max-end", 1_000_000, "Backtracks for its last move order.")
@timeout_option
@output_options(*PICTURE_SUFFIXES)
@page_options
@graph_file_option
@max_cells_option
def knight(
    sides: tuple[str, ...],
    typed_start: str | None,
    closed: bool,
    counting: bool,
    method: str,
    max_next: int,
    max_end: int,
    timeout: float,
    output: Output,
    page: Page,
    graph_file: str | None,
    max_cells: int,
) -> None:
    """Find a knight's tour of a board.

    The board is square unless COLS is given, as in 3 4 or 3x4. The exit code is 1 if there
    provably is no tour, and 3 if the search gives up first.
    """
    from linkgraph.puzzles.knight import count_tours, find_tour
    from linkgraph.puzzles.knight.board import typed_board, typed_cell
    from linkgraph.puzzles.knight.textbook import TourSearch

    board = typed_board(" ".join(sides), None, max_cells)
    start = None if typed_start is None else typed_cell(typed_start, board)
    search = TourSearch(board, start or (1, 1), closed, max_next, max_end)
    outcome = Outcome()
    tour = None
    if graph_file:
        from linkgraph.formats import write_graph

        write_graph(board.graph(), graph_file, max_cells=max_cells)

    noun = "closed tour" if closed else "tour"
    where = f"of {board} from {search.start[0]},{search.start[1]}"
    if counting:
        outcome.count_answers(lambda clock: count_tours(board, start, closed, clock), timeout)
        where = where if start and not closed else f"of {board}"
        found = f"{counted(outcome.count or 0, noun)} {where}."
    else:
        tour = outcome.seek(lambda clock: find_tour(search, method, clock), timeout)
        after = "" if method == "auto" else f", after {counted(search.backtracks, 'backtrack')}"
        found = f"A {noun} {where}{after}."

    def text() -> Iterator[str]:
        if tour is not None:
            yield from number_lines(board.numbered(tour))
        yield outcome.last_line(noun, found)

    def route() -> Iterable[Cell] | None:
        return None if tour is None else _cells(board, tour)

    def table() -> Iterable[Iterable[object]]:
        return outcome.count_rows() if counting else chain([("row", "column")], route() or ())

    backtracks = None if counting else search.backtracks
    save = None if tour is None else partial(_draw, board, tour, closed, page)
    output.emit(
        Result(text, lambda: outcome.record(route=route(), backtracks=backtracks), table, save)
    )
    outcome.finish(output, drawn=tour is not None)


def _cells(board: Board, tour: Ints) -> list[Cell] | Iterator[Cell]:
    """The cells of a tour; those of a long one a piece at a time, to keep memory small."""
    if len(tour) <= _CELLS_AT_ONCE:
        return board.cells(tour)
    pieces = (tour[start : start + _CELLS_AT_ONCE] for start in range(0, len(tour), _CELLS_AT_ONCE))
    return chain.from_iterable(map(board.cells, pieces))


def _draw(board: Board, tour: Ints, closed: bool, page: Page, path: Path) -> None:
    if path.suffix.lower() == ".dot":
        from linkgraph.formats import write_graph

        write_graph(board.tour_graph(tour, closed), path)
    else:
        from linkgraph.pictures.plots.knight_tour import draw_tour

        draw_tour(board, tour, path, page, closed=closed)
