"""Make the pictures of grids.md and games.md. Needs tmux and the font DejaVu Sans Mono.

Each game is played by keys in a real 80x24 terminal, whose characters are then painted.
"""

import subprocess
import sys
import tempfile
import time
from itertools import product, takewhile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.console import Console
from rich.text import Text

from linkgraph import ColorLines, SquareHead

PICTURES = Path(__file__).parent / "pictures"
EXAMPLES = Path(__file__).parents[1] / "examples"
LINKGRAPH = [sys.executable, "-m", "linkgraph"]
COLUMNS, ROWS = 80, 24
FONT_SIZE, WIDTH, HEIGHT = 20, 12, 24


def promise(color, start, finish):
    """How much longer a run along its row the ball would be part of."""

    def run(cell):
        sides = ([(cell[0], cell[1] + way * step) for step in range(1, 5)] for way in (-1, 1))
        return sum(
            len(list(takewhile(lambda c: c != start and color.get(c) == color[start], side)))
            for side in sides
        )

    return run(finish) - 2 * run(start)


def lines_keys(seed):
    """Build rows until one has scored, and pick up one more ball."""
    game, cursor = ColorLines(seed=seed), (5, 5)

    def pick(cell):
        nonlocal cursor
        down, right = ((to - at) % 9 for at, to in zip(cursor, cell, strict=True))
        cursor = cell
        return ["Down"] * down + ["Right"] * right + ["Enter"]

    while True:
        color = {(r, c): game.board[r - 1][c - 1] for r, c in product(range(1, 10), repeat=2)}
        moves = [(a, b) for a, b in product(color, color) if color[a] and not color[b]]
        moves.sort(key=lambda move: -promise(color, *move))
        start, finish = next(move for move in moves if game.route(*move))
        if game.score and game.moves >= 10:
            yield [*pick(start), *pick(finish)[:-1]]
            return
        game.move(start, finish)
        yield pick(start) + pick(finish)


def squarehead_keys(seed):
    game = SquareHead(seed=seed)
    while game.moves < 32:
        color = game.choose("lookahead")
        yield [str(color)]
        game.move(color)
        game.move(game.choose("expert"))


def played(game, seed, keys):
    """The screen, with its colour codes, after the keys of each move."""
    with tempfile.TemporaryDirectory() as folder:

        def tmux(*words):
            command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{folder}/socket", *words]
            return subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout

        command = ["env", "COLORTERM=truecolor", *LINKGRAPH, "play", game, "--seed", seed]
        tmux("new-session", "-d", "-x", COLUMNS, "-y", ROWS, *command)
        try:
            while b"Quit" not in tmux("capture-pane", "-p"):
                time.sleep(0.2)
            for move in keys(seed):
                tmux("send-keys", *move)
                time.sleep(1)
            return tmux("capture-pane", "-p", "-e", "-N").decode()
        finally:
            tmux("kill-server")


def painted(screen):
    image, console = Image.new("RGB", (COLUMNS * WIDTH, ROWS * HEIGHT)), Console()
    plain, bold = (ImageFont.truetype(f"DejaVuSansMono{w}.ttf", FONT_SIZE) for w in ("", "-Bold"))
    for row, line in enumerate(Text.from_ansi(screen).split()):
        for column, character in enumerate(line.plain):
            style = line.get_style_at_offset(console, column)
            ink = style.color.get_truecolor() if style.color else "white"
            ground = style.bgcolor.get_truecolor() if style.bgcolor else "black"
            tile = Image.new("RGB", (WIDTH, HEIGHT), ground)
            ImageDraw.Draw(tile).text((0, 0), character, ink, bold if style.bold else plain)
            image.paste(tile, (column * WIDTH, row * HEIGHT))
    return image


def main():
    for game, seed, keys in ("lines", 3, lines_keys), ("squarehead", 1, squarehead_keys):
        painted(played(game, seed, keys)).save(PICTURES / f"{game}.png", optimize=True)
    for arguments in (
        ["maze", EXAMPLES / "maze.txt", "--labels", "-o", PICTURES / "maze.png"],
        ["maze", EXAMPLES / "labyrinth.txt", "--animate", "-o", PICTURES / "labyrinth.svg"],
    ):
        subprocess.run([*LINKGRAPH, *arguments], check=True)


if __name__ == "__main__":
    main()
