"""The games: ``play lines`` and ``play squarehead``."""

import random
import sys
from collections.abc import Iterator
from functools import partial

import click

from linkgraph.cli.flags.common import Decorator, examples
from linkgraph.cli.output import Output, Result, output_options, progress_bar
from linkgraph.errors import InputError
from linkgraph.text import counted

_PLAYER = click.Choice(["human", "greedy", "difference", "lookahead", "expert"])
_FRESH_SEEDS = 100_000

_seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="Seed of the first game.  [default: a fresh one on a screen, else 0]",
)


def _number_option(flag: str, default: int, purpose: str) -> Decorator:
    """A number whose range the game's rules check."""
    return click.option(flag, default=default, metavar="N", show_default=True, help=purpose)


def _require_terminal(advice: str = "") -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(
            f"the game needs a terminal; run it in one, without a pipe or a redirection{advice}"
        )


def _screen_seed(seed: int | None) -> int:
    return random.randrange(_FRESH_SEEDS) if seed is None else seed


@click.group(epilog=examples("play lines", "play squarehead --second greedy"))
def play() -> None:
    """Play Color Lines or Square Head in the terminal."""


@play.command(epilog=examples("play lines", "play lines --seed 7 --free-move"))
@_number_option("--size", 9, "Rows and columns of the board, 5 to 30.")
@_number_option("--colors", 6, "Colours of the balls, 2 to 9.")
@click.option("--free-move", is_flag=True, help="A move that scores brings no new balls.")
@_seed_option
def lines(size: int, colors: int, free_move: bool, seed: int | None) -> None:
    """Color Lines: line up five balls of a colour before the board fills.

    Click a ball and then an empty cell, or use the arrow keys and Enter.
    """
    from linkgraph.games.color_lines import ColorLines
    from linkgraph.games.color_lines_screen import LinesApp

    deal = partial(ColorLines, size=size, colors=colors, free_move=free_move)
    app = LinesApp(deal, _screen_seed(seed))
    _require_terminal()
    app.run()


@play.command(
    epilog=examples(
        "play squarehead",
        "play squarehead --second human --rows 12 --columns 16 --colors 5",
        "play squarehead --first expert --second greedy --games 20 --swap",
    )
)
@click.option("--first", type=_PLAYER, default="human", show_default=True, help="Top left.")
@click.option("--second", type=_PLAYER, default="expert", show_default=True, help="Bottom right.")
@_number_option("--rows", 20, "Height of the field, 2 to 100.")
@_number_option("--columns", 32, "Width of the field, 2 to 100.")
@_number_option("--colors", 7, "Colours of the field, 3 to 9.")
@_seed_option
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help="Games between two computer players, with no screen.  [default: 1]",
)
@click.option("--swap", is_flag=True, help="Of those games, play each field from both sides.")
@click.option("--watch", is_flag=True, help="Show two computer players on the screen.")
@output_options()
def squarehead(
    first: str,
    second: str,
    seed: int | None,
    games: int | None,
    swap: bool,
    watch: bool,
    output: Output,
    **field: int,
) -> None:
    """Square Head: recolour your corner to take more of the field than your opponent.

    Press a colour's number, or click a cell of that colour.
    """
    from linkgraph.games.squarehead import SquareHead, match

    if watch or "human" in (first, second):
        from linkgraph.games.squarehead_screen import SquareHeadApp

        headless = "name two computer players, as in --first greedy --second expert"
        if games or swap or output != Output("text", None):
            raise InputError(f"--games, --swap, --format and -o go with no screen; {headless}")
        app = SquareHeadApp(
            partial(SquareHead, board=None, **field), _screen_seed(seed), (first, second)
        )
        _require_terminal(f", or {headless}")
        app.run()
        return

    games = games or 1
    results = []
    with progress_bar("Playing") as progress:
        for result in match(first, second, games, seed=seed or 0, swap=swap, **field):
            results.append(result)
            if progress:
                progress(len(results), games)
    output.emit(_match_result(first, second, results))


def _match_result(first: str, second: str, results: list[tuple[int, int, int]]) -> Result:
    scores = [result[1:] for result in results]
    wins = [sum(pair[side] > pair[1 - side] for pair in scores) for side in (0, 1)]
    draws = len(scores) - sum(wins)

    def text() -> Iterator[str]:
        for side, name in enumerate((f"{first} (first)", f"{second} (second)")):
            mean = sum(pair[side] for pair in scores) / len(scores)
            yield f"{name}: {counted(wins[side], 'win')}, {mean:.1f} cells a game"
        yield f"{counted(draws, 'draw')} in {counted(len(scores), 'game')}"

    return Result(
        text=text,
        json=lambda: {"players": [first, second], "wins": wins, "draws": draws, "scores": scores},
        csv=lambda: [("seed", "first", "second"), *results],
    )
