"""What the screens of both games share: the colours, a board to click on, and the frame."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal, ScrollableContainer
from textual.message import Message
from textual.widgets import Footer, Static

from linkgraph.errors import InputError
from linkgraph.puzzles.grid import Cell
from linkgraph.text import sentence

Game = TypeVar("Game")


class Color(NamedTuple):
    name: str
    symbol: str
    rgb: str


# These are among the 256 colours of every terminal, and each has a shape of its own.
COLORS = dict(
    enumerate(
        [
            Color("red", "♥", "#ff5f5f"),
            Color("green", "♣", "#5fd75f"),
            Color("blue", "●", "#5f87ff"),
            Color("yellow", "★", "#ffd75f"),
            Color("purple", "◆", "#d787ff"),
            Color("cyan", "▲", "#5fd7d7"),
            Color("white", "■", "#e4e4e4"),
            Color("orange", "♠", "#ff8700"),
            Color("olive", "▼", "#87875f"),
        ],
        start=1,
    )
)


def chip(color: int) -> Text:
    """A small sample of a colour."""
    return Text(f" {COLORS[color].symbol} ", f"black on {COLORS[color].rgb}")


class Tiles(Static):
    """Text that is a grid of equal tiles, and reports which one is clicked."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        tiles: "Tiles"
        cell: Cell

    def __init__(self, width: int, height: int, *, id: str) -> None:
        super().__init__(id=id)
        self._tile_width, self._tile_height = width, height

    def show(self, lines: Iterable[Iterable[Text | tuple[str, str]]]) -> None:
        self.update(Text("\n").join(Text.assemble(*line) for line in lines))

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at:
            cell = at.y // self._tile_height + 1, at.x // self._tile_width + 1
            self.post_message(self.Clicked(self, cell))


class GameApp(App[None], Generic[Game]):
    """A board, a panel beside it and a line of status, for games dealt from successive seeds."""

    CSS = """
    Screen { background: #1c1c1c; }
    #status { height: 1; padding: 0 1; background: #303030; text-style: bold; }
    #table { height: 1fr; align: center middle; }
    #frame { width: auto; height: auto; max-width: 80%; max-height: 100%; scrollbar-size: 1 1; }
    Tiles { width: auto; height: auto; }
    #panel { width: 16; padding-left: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo"),
        Binding("n", "new_game", "New game"),
        Binding("q", "quit", "Quit"),
        Binding("ctrl+c", "quit", show=False),
    ]
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, deal: Callable[..., Game], seed: int, board: Tiles, *below: Tiles) -> None:
        super().__init__()
        self._deal, self.seed = deal, seed
        self.game = deal(seed=seed)
        self.board, self._below = board, below
        self.panel = Static(id="panel")
        self.status = Static(id="status", markup=False)

    def compose(self) -> ComposeResult:
        yield self.status
        with Horizontal(id="table"):
            yield ScrollableContainer(self.board, id="frame", can_focus=False)
            yield self.panel
        yield from map(Center, self._below)
        yield Footer()

    def on_mount(self) -> None:
        self.resume()

    def action_new_game(self) -> None:
        self.seed += 1
        self.game = self._deal(seed=self.seed)
        self.resume()

    def refuse(self, error: InputError) -> None:
        self.status.update(sentence(str(error)))

    @abstractmethod
    def resume(self) -> None:
        """Drop whatever was under way, and go on from the game as it stands."""
