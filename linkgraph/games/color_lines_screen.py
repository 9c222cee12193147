"""Color Lines in the terminal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.timer import Timer

from linkgraph.errors import InputError
from linkgraph.games import Board
from linkgraph.games.color_lines import ColorLines, Turn
from linkgraph.games.screen import COLORS, GameApp, Tiles, chip
from linkgraph.puzzles.grid import Cell
from linkgraph.text import counted

_WIDTH, _HEIGHT = 5, 2
_SQUARES, _TRAIL, _MARKED = ("#303030", "#3a3a3a"), "#767676", "#585858"
_FRAME_SECONDS, _FLASH_FRAMES = 0.04, 4
_HELP = """\
Five in a line
vanish and
score.

Click a ball,
then a cell, or
use the arrows
and Enter."""


@dataclass(frozen=True)
class Frame:
    """One picture of the board."""

    balls: dict[Cell, int]
    trail: list[Cell] = field(default_factory=list)
    vanishing: list[Cell] = field(default_factory=list)


def frames(before: Board, turn: Turn) -> Iterator[Frame]:
    """The ball rolling along its route, and then the lines that it and the new balls complete."""
    balls = _balls(before)
    color = balls.pop(turn.route[0])
    for step, cell in enumerate(turn.route[1:], 1):
        yield Frame(balls | {cell: color}, trail=turn.route[:step])
    balls[turn.route[-1]] = color
    if turn.cleared:
        yield from [Frame(balls, vanishing=turn.cleared)] * _FLASH_FRAMES
    if turn.cleared_by_added:
        left = {cell: color for cell, color in balls.items() if cell not in turn.cleared}
        yield from [Frame(left | turn.added, vanishing=turn.cleared_by_added)] * _FLASH_FRAMES


def _balls(board: Board) -> dict[Cell, int]:
    return {
        (row, column): color
        for row, colors in enumerate(board, 1)
        for column, color in enumerate(colors, 1)
        if color
    }


class LinesApp(GameApp[ColorLines]):
    TITLE = "Color Lines"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "step(-1, 0)", "Move", key_display="←↑↓→"),
        Binding("down,j", "step(1, 0)", show=False),
        Binding("left,h", "step(0, -1)", show=False),
        Binding("right,l", "step(0, 1)", show=False),
        Binding("enter,space", "pick", "Pick or place", key_display="enter"),
        Binding("escape", "drop", show=False),
    ]

    def __init__(self, deal: Callable[..., ColorLines], seed: int) -> None:
        super().__init__(deal, seed, Tiles(_WIDTH, _HEIGHT, id="board"))
        self.shape = len(self.game.board), len(self.game.board[0])
        self.cursor: Cell = (self.shape[0] + 1) // 2, (self.shape[1] + 1) // 2
        self.chosen: Cell | None = None
        self._frames: Iterator[Frame] = iter(())
        self._ticker: Timer | None = None

    def on_ready(self) -> None:
        self._show_cursor()

    def resume(self, status: str = "Pick a ball.") -> None:
        self.chosen = None
        if self.game.over:
            status = f"The board is full. You scored {self.game.score}; press n for a new game."
        self.status.update(status)
        self._settle()

    def action_undo(self) -> None:
        try:
            self.game.undo()
        except InputError as error:
            self.refuse(error)
        else:
            self.resume("Move taken back.")

    def action_drop(self) -> None:
        self.resume()

    def action_step(self, down: int, right: int) -> None:
        (row, column), (rows, columns) = self.cursor, self.shape
        self.cursor = (row - 1 + down) % rows + 1, (column - 1 + right) % columns + 1
        self._show_cursor()
        self._settle()

    def _show_cursor(self) -> None:
        x, y = (self.cursor[1] - 1) * _WIDTH, (self.cursor[0] - 1) * _HEIGHT
        self.query_one("#frame").scroll_to_region(Region(x, y, _WIDTH, _HEIGHT), animate=False)

    def on_tiles_clicked(self, event: Tiles.Clicked) -> None:
        self.cursor = event.cell
        self.action_pick()

    def action_pick(self) -> None:
        before = self.game.board
        color = before[self.cursor[0] - 1][self.cursor[1] - 1]
        has_nothing_to_move = not color and not self.chosen
        if self.game.over or self.cursor == self.chosen or has_nothing_to_move:
            self.resume()
        elif self.chosen and not color:
            self._move(self.chosen, before)
        else:
            self.chosen = self.cursor
            self.status.update(f"Pick an empty cell for the {COLORS[color].name} ball.")
            self._settle()

    def _move(self, start: Cell, before: Board) -> None:
        try:
            turn = self.game.move(start, self.cursor)
        except InputError as error:
            self.refuse(error)
            self._settle()
            return
        vanished = counted(len(turn.cleared + turn.cleared_by_added), "ball")
        self.resume(f"{vanished} for {turn.points} points!" if turn.points else "Pick a ball.")
        self._frames = frames(before, turn)
        self._ticker = self.set_interval(_FRAME_SECONDS, self._next_frame)
        self._next_frame()

    def _next_frame(self) -> None:
        frame = next(self._frames, None)
        if frame:
            self._draw(frame)
        else:
            self._settle()

    def _settle(self) -> None:
        """Show the game as it stands. Any key cuts an animation short, so none is ever lost."""
        if self._ticker:
            self._ticker.stop()
        self._frames = iter(())
        self._draw(Frame(_balls(self.game.board)))
        self.panel.update(
            Text.assemble(
                ("Color Lines\n\n", "bold"),
                "Score\n",
                (f"{self.game.score}\n\n", "bold #ffd75f"),
                "Next\n",
                Text(" ").join(map(chip, self.game.next_colors)),
                (f"\n\n{_HELP}\n\nSeed {self.seed}", "#9e9e9e"),
            )
        )

    def _draw(self, frame: Frame) -> None:
        rows, columns = (range(1, side + 1) for side in self.shape)
        self.board.show(
            [self._tile((row, column), half, frame) for column in columns]
            for row in rows
            for half in range(_HEIGHT)
        )

    def _tile(self, cell: Cell, half: int, frame: Frame) -> Text:
        """The upper or the lower line of a cell."""
        ground = _TRAIL if cell in frame.trail else _SQUARES[sum(cell) % 2]
        if cell in (self.chosen, self.cursor):
            ground = _MARKED
        edges, edge_style, middle = "  ", "", Text("   ")
        if cell in frame.balls:
            rgb = COLORS[frame.balls[cell]].rgb
            if cell in frame.vanishing:
                middle = Text(("╲│╱", "╱│╲")[half], f"bold {rgb}")
            else:
                edges, edge_style = ("▗▖", "▝▘")[half], rgb
                # No block fills the top three quarters, so the ground is drawn on the ball.
                middle = Text("▂▂▂", f"{ground} on {rgb}") if half else chip(frame.balls[cell])
        if cell == self.chosen:
            edges, edge_style = ("╔╗", "╚╝")[half], "bold #ffffff"
        elif cell == self.cursor:
            edges, edge_style = ("┏┓", "┗┛")[half], "bold #ffffff"
        return Text.assemble(
            (edges[0], edge_style), middle, (edges[1], edge_style), style=f"on {ground}"
        )
