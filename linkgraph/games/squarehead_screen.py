"""Square Head in the terminal."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.timer import Timer

from linkgraph.errors import InputError
from linkgraph.games.screen import COLORS, GameApp, Tiles, chip
from linkgraph.games.squarehead import SquareHead

_HUMAN = "human"
_TEXTURES = ("░░", "╱╱")
_INK = "#303030"
_BUTTON_WIDTH = 8


class SquareHeadApp(GameApp[SquareHead]):
    TITLE = "Square Head"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(color), f"choose({color})", "Colour", key_display="1-9", show=color == 1)
        for color in COLORS
    ]
    REPLY_SECONDS = 0.25
    """Long enough to see one's own move before the computer's."""

    def __init__(
        self, deal: Callable[..., SquareHead], seed: int, players: tuple[str, str]
    ) -> None:
        self.players, self.buttons = players, Tiles(_BUTTON_WIDTH, 1, id="buttons")
        super().__init__(deal, seed, Tiles(2, 1, id="board"), self.buttons)
        self._reply: Timer | None = None

    def resume(self, status: str = "") -> None:
        game = self.game
        if self._reply:
            self._reply.stop()
        if not game.over and self.players[game.turn] != _HUMAN:
            self._reply = self.set_timer(self.REPLY_SECONDS, self._move_computer)
        self.status.update(
            self._outcome() if game.over else f"{status}{self._player_name(game.turn)} moves."
        )
        self._draw_field()
        self._draw_panel()
        self.buttons.show([map(self._button, range(1, game.colors + 1))])

    def on_tiles_clicked(self, event: Tiles.Clicked) -> None:
        row, column = event.cell
        on_field = event.tiles is self.board
        self.action_choose(self.game.board[row - 1][column - 1] if on_field else column)

    def action_choose(self, color: int) -> None:
        if not self.game.over and self.players[self.game.turn] == _HUMAN:
            try:
                self._move(color)
            except InputError as error:
                self.refuse(error)

    def action_undo(self) -> None:
        """Go back to the last choice that a human made."""
        moves = range(self.game.moves)
        own = [move for move in moves if self.players[move % 2] == _HUMAN]
        if not own:
            self.status.update("There is no move of yours to take back.")
            return
        for _ in moves[own[-1] :]:
            self.game.undo()
        self.resume("Move taken back. ")

    def _move_computer(self) -> None:
        self._move(self.game.choose(self.players[self.game.turn]))

    def _move(self, color: int) -> None:
        name = self._player_name(self.game.turn)
        gain = self.game.move(color)
        self.resume(f"{name} took {COLORS[color].name}, +{gain}. ")

    def _player_name(self, player: int) -> str:
        kind = self.players[player]
        name = "Player" if kind == _HUMAN else kind.title()
        return f"{name} {player + 1}" if self.players[0] == self.players[1] else name

    def _outcome(self) -> str:
        winner = self.game.winner
        low, high = sorted(self.game.scores)
        result = "A draw" if winner is None else f"{self._player_name(winner)} wins"
        cause = "Nobody gains any more. " if self.game.stalled else ""
        return f"{cause}{result}, {high} to {low}. Press n for a new game."

    def _draw_field(self) -> None:
        owners = {cell: player for player in (0, 1) for cell in self.game.region(player)}

        def tile(cell: tuple[int, int], color: int) -> tuple[str, str]:
            _, symbol, rgb = COLORS[color]
            return _TEXTURES[owners[cell]] if cell in owners else f"{symbol} ", f"{_INK} on {rgb}"

        self.board.show(
            [tile((row, column), color) for column, color in enumerate(colors, 1)]
            for row, colors in enumerate(self.game.board, 1)
        )

    def _draw_panel(self) -> None:
        game = self.game
        panel = Text.assemble(("Square Head\n\n", "bold"))
        cells = sum(map(len, game.board))
        for player, (color, score) in enumerate(zip(game.player_colors, game.scores, strict=True)):
            if player == game.turn and not game.over:
                panel.append(f"{self._player_name(player)} ◀\n", "bold")
            else:
                panel.append(f"{self._player_name(player)}\n")
            panel.append(_TEXTURES[player], f"{_INK} on {COLORS[color].rgb}")
            panel.append(f" {score}", "bold #ffd75f").append(f" ({score / cells:.0%})\n\n")
        panel.append("Forbidden\n").append(Text(" ").join(map(chip, game.player_colors)))
        self.panel.update(panel.append(f"\n\nMoves {game.moves}\nSeed {self.seed}", "#9e9e9e"))

    def _button(self, color: int) -> Text:
        _, symbol, rgb = COLORS[color]
        if color in self.game.player_colors:
            face, style = f"× {symbol}", f"{rgb} on #303030"
        else:
            face, style = f"{color} {symbol}", f"bold black on {rgb}"
        return Text.assemble((face.center(_BUTTON_WIDTH - 1), style), " ")
