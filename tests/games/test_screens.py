"""Both screens, driven by mouse and keyboard in a headless terminal of 80x24."""

import asyncio
from functools import partial
from itertools import product

import pytest
from lxml import etree

from linkgraph import ColorLines, SquareHead
from linkgraph.games.color_lines_screen import LinesApp, frames
from linkgraph.games.screen import COLORS
from linkgraph.games.squarehead_screen import SquareHeadApp


def drive(app, script):
    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await script(pilot)

    asyncio.run(run())


def shown(app):
    """The text that is on the screen."""
    texts = etree.fromstring(app.export_screenshot()).iter("{*}text")
    return "".join(text.text or "" for text in texts).replace("\xa0", " ")


def fits(app):
    frame = app.query_one("#frame")
    return (frame.max_scroll_x, frame.max_scroll_y) == (0, 0) and all(
        app.screen.region.contains_region(widget.region) for widget in app.query("Static")
    )


async def click_ball(pilot, cell):
    await pilot.click("#board", offset=(cell[1] * 5 - 3, cell[0] * 2 - 1))


def small_field(*players):
    return SquareHeadApp(partial(SquareHead, rows=5, columns=6, colors=5), 2, players)


@pytest.fixture(autouse=True)
def quick_replies(monkeypatch):
    monkeypatch.setattr(SquareHeadApp, "REPLY_SECONDS", 0.001)


async def wait_for(pilot, condition):
    async with asyncio.timeout(30):
        while not condition():
            await pilot.pause(0.01)
    await pilot.pause()


def test_every_colour_has_a_symbol_of_its_own():
    assert len({color.symbol for color in COLORS.values()}) == len(COLORS)


def test_a_whole_game_of_lines_by_mouse():
    app, twin = LinesApp(partial(ColorLines, size=6), 1), ColorLines(seed=1, size=6)

    async def script(pilot):
        while not twin.over:
            colors = {(r + 1, c + 1): twin.board[r][c] for r, c in product(range(6), repeat=2)}
            moves = ((a, b) for a, b in product(colors, colors) if colors[a] and not colors[b])
            move = next(move for move in moves if twin.route(*move))
            twin.move(*move)
            for cell in move:
                await click_ball(pilot, cell)
            assert app.game.board == twin.board
        assert f"The board is full. You scored {twin.score}" in shown(app)
        await pilot.press("n")
        assert app.game.board == ColorLines(seed=2, size=6).board

    drive(app, script)


def test_lines_by_keyboard():
    board = [[1, 1, 1, 1, 0], [0, 0, 1, 0, 2], [0, 0, 0, 2, 0]]
    app = LinesApp(partial(ColorLines, board=board), 0)

    async def script(pilot):
        await pilot.press("enter", "down", "right", "right", "enter")
        assert "No free way leads from 2,3 to 3,5." in shown(app)
        await pilot.press("escape", "u")
        assert "There is no move to take back." in shown(app)
        await pilot.press("up", "enter", "left", "enter")
        assert app.game.board[1][3] == 2
        await pilot.press("u")
        assert list(map(list, app.game.board)) == board

    drive(app, script)


def test_the_ball_is_seen_on_its_route_and_the_line_flashes():
    game = ColorLines(board=[[1, 1, 1, 1, 0], [1, 2, 0, 0, 0], [0, 0, 0, 0, 0]])
    before, turn = game.board, game.move((2, 1), (1, 5))
    pictures = list(frames(before, turn))
    for cell, picture in zip(turn.route[1:], pictures, strict=False):
        assert [place for place in turn.route if place in picture.balls] == [cell]
    assert pictures[-1].vanishing == turn.cleared


def test_the_animation_ends_on_the_true_board():
    board = [[1, 1, 1, 1, 0], [1, 2, 0, 0, 0], [0, 0, 0, 0, 0]]
    app = LinesApp(partial(ColorLines, board=board, free_move=True), 0)

    async def script(pilot):
        await click_ball(pilot, (2, 1))
        await click_ball(pilot, (1, 5))
        await wait_for(pilot, lambda: set(str(app.board.content)) <= set("♣▗▖▝▘▂┏┓┗┛ \n"))
        assert "5 balls for 10 points!" in shown(app)

    drive(app, script)


def test_the_default_games_fit_the_terminal():
    lines = LinesApp(ColorLines, 0)
    squarehead = SquareHeadApp(partial(SquareHead, colors=9), 0, ("human", "difference"))

    async def lines_script(_pilot):
        assert fits(lines)
        coming = "   ".join(COLORS[color].symbol for color in lines.game.next_colors)
        assert coming in str(lines.panel.content)
        assert all(word in shown(lines) for word in ("Score", "Next", "Seed 0", "Undo", "Quit"))

    async def squarehead_script(_pilot):
        assert fits(squarehead)
        assert all(word in shown(squarehead) for word in ("Player", "Difference", "Forbidden"))
        assert all(
            f"× {COLORS[c].symbol}" in shown(squarehead) for c in squarehead.game.player_colors
        )

    drive(lines, lines_script)
    drive(squarehead, squarehead_script)


def test_a_large_board_scrolls_to_the_cursor():
    app = LinesApp(partial(ColorLines, size=25), 0)

    async def script(pilot):
        await wait_for(pilot, lambda: "┏" in shown(app))
        assert not fits(app)

    drive(app, script)


def test_a_whole_game_against_the_computer_by_keyboard():
    app, twin = small_field("human", "expert"), SquareHead(seed=2, rows=5, columns=6, colors=5)
    twin.play_out("greedy", "expert")

    async def script(pilot):
        game = app.game
        while not game.over:
            await pilot.press(str(game.choose("greedy")))
            await wait_for(pilot, lambda: game.over or game.turn == 0)
        assert game.board == twin.board
        assert f"wins, {max(twin.scores)} to {min(twin.scores)}" in shown(app)
        await pilot.press("u")
        assert (game.over, game.turn) == (False, 0)

    drive(app, script)


def test_a_whole_game_between_humans_by_mouse():
    app = small_field("human", "human")

    async def script(pilot):
        game = app.game
        await pilot.click("#board", offset=(11, 4))
        assert game.moves == 0
        assert "is your opponent's" in shown(app)
        while not game.over:
            color, player = game.choose("greedy"), game.turn
            await pilot.click("#buttons", offset=(color * 8 - 5, 0))
            assert game.player_colors[player] == color
        assert "Press n for a new game." in shown(app)
        await pilot.press("n")
        assert (app.seed, app.game.moves) == (3, 0)

    drive(app, script)


def test_two_computers_are_watched_to_the_end():
    app, twin = small_field("greedy", "lookahead"), SquareHead(seed=2, rows=5, columns=6, colors=5)
    twin.play_out("greedy", "lookahead")

    async def script(pilot):
        await pilot.press("1", "2", "3")
        await wait_for(pilot, lambda: app.game.over)
        assert app.game.scores == twin.scores

    drive(app, script)
