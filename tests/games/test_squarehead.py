import copy
import random
from itertools import product

import numpy as np
import pytest
from scipy import ndimage

from linkgraph import InputError, SquareHead
from linkgraph.games.squarehead import match

CORNERS = (0, 0), (-1, -1)


def position(*rows, colors=4):
    return SquareHead(board=[list(map(int, row)) for row in rows], colors=colors)


def region(board, player):
    patches, _ = ndimage.label(board == board[CORNERS[player]])
    return patches == patches[CORNERS[player]]


def recolored(board, player, color):
    return np.where(region(board, player), color, board)


def after(game, color):
    game = copy.deepcopy(game)
    game.move(color)
    return game


def midgames(count, **field):
    for seed in range(count):
        game, chance = SquareHead(seed=seed, **field), random.Random(seed)
        for _ in range(chance.randrange(12)):
            if not game.over:
                game.move(chance.choice(game.legal_colors))
        if not game.over:
            yield game


def test_the_opening():
    game = SquareHead(seed=1)
    assert (np.shape(game.board), np.unique(game.board).tolist()) == ((20, 32), [*range(1, 8)])
    assert game.board == SquareHead(seed=1).board != SquareHead(seed=2).board
    for seed in range(50):
        first, second = SquareHead(seed=seed, rows=2, columns=2, colors=3).player_colors
        assert first != second


@pytest.mark.parametrize("seed", range(25))
def test_random_games_agree_with_a_plain_flood_fill(seed):
    chance = random.Random(seed)
    rows, columns, colors = chance.randint(2, 9), chance.randint(2, 9), chance.randint(3, 6)
    game = SquareHead(seed=seed, rows=rows, columns=columns, colors=colors)
    board, gains = np.array(game.board), []
    while len(np.unique(board)) > 2 and gains[-6:] != [0] * 6:
        player, taken = len(gains) % 2, {board[corner] for corner in CORNERS}
        assert (game.turn, game.over) == (player, False)
        assert set(game.legal_colors) == set(range(1, colors + 1)) - taken
        color, size = chance.choice(game.legal_colors), region(board, player).sum()
        board = recolored(board, player, color)
        gains.append(region(board, player).sum() - size)
        assert game.move(color) == gains[-1]
        assert np.array_equal(game.board, board)
        assert game.region(player) == list(map(tuple, np.argwhere(region(board, player)) + 1))
    assert game.over
    assert game.scores == (region(board, 0).sum(), region(board, 1).sum())


@pytest.mark.parametrize(
    ("color", "message"),
    [(1, "yours already"), (2, "your opponent's"), (5, "1 to 4"), (0, "1 to 4"), ("3", "1 to 4")],
)
def test_a_forbidden_colour_changes_nothing(color, message):
    game = position("133", "442")
    with pytest.raises(InputError, match=message):
        game.move(color)
    assert (game.board, game.turn, game.moves) == (((1, 3, 3), (4, 4, 2)), 0, 0)


def test_enclosed_cells_count_for_nobody_until_they_are_taken():
    game = position("1112", "1312", "1112")
    assert (game.scores, game.over) == ((8, 3), False)
    assert (game.move(3), game.over, game.winner) == (1, True, 0)


def test_regions_are_scored_and_not_colours():
    game = position("11111", "12221", "11111", "22222")
    assert (game.over, game.scores) == (True, (12, 5))


def test_a_draw():
    game = position("13", "42")
    game.move(3)
    game.move(4)
    assert (game.over, game.stalled, game.winner, game.legal_colors) == (True, False, None, ())
    with pytest.raises(InputError, match="the game is over"):
        game.move(1)


def test_a_game_in_which_nobody_gains_ends():
    game = position("115", "552", colors=5)
    for color in (3, 4, 1, 2, 3, 4):
        assert not game.over
        game.move(color)
    assert (game.over, game.stalled, game.winner) == (True, True, 0)


def test_undo():
    game = SquareHead()
    before = game.board, game.scores, game.turn
    game.move(game.choose())
    game.undo()
    assert (game.board, game.scores, game.turn) == before
    with pytest.raises(InputError, match="no move to take back"):
        game.undo()


def test_greedy_and_difference_choose_what_they_claim():
    for game in midgames(25, rows=6, columns=7, colors=5):
        gain, margin = {}, {}
        for color in game.legal_colors:
            next_game = after(game, color)
            gain[color] = sum(next_game.scores) - sum(game.scores)
            totals = [sum(after(next_game, reply).scores) for reply in next_game.legal_colors]
            margin[color] = gain[color] - max(totals, default=sum(next_game.scores))
            margin[color] += sum(next_game.scores)
        assert gain[game.choose("greedy")] == max(gain.values())
        assert margin[game.choose("difference")] == max(margin.values())


def test_lookahead_finds_the_largest_region_after_four_moves():
    for game in midgames(6, rows=7, columns=7, colors=4):
        start = np.where(region(np.array(game.board), 1 - game.turn), 0, game.board)
        best = dict.fromkeys(game.legal_colors, 0)
        for moves in product(best, *[range(1, 5)] * 3):
            board = start
            for color in moves:
                board = recolored(board, game.turn, color)
            best[moves[0]] = max(best[moves[0]], region(board, game.turn).sum())
        assert best[game.choose("lookahead")] == max(best.values())


@pytest.mark.parametrize("opponent", ["greedy", "difference", "lookahead"])
def test_the_expert_wins_most_games(opponent):
    results = match("expert", opponent, 10, seed=500, swap=True)
    assert sum(ours > theirs for _, ours, theirs in results) >= 8


@pytest.mark.parametrize("player", ["greedy", "difference", "lookahead", "expert"])
def test_computer_players_finish_small_fields_without_a_stall(player):
    for seed in range(10):
        game = SquareHead(seed=seed, rows=5, columns=6, colors=5)
        game.play_out(player, "greedy")
        assert len(np.unique(game.board)) == 2


@pytest.mark.parametrize(
    "options", [{"rows": 1}, {"columns": 10**9}, {"colors": 2}, {"board": [[1, 2], [2, 1]]}]
)
def test_bad_setups(options):
    with pytest.raises(InputError):
        SquareHead(**options)


def test_a_match_on_the_command_line(run_json):
    players = "--first", "greedy", "--second", "difference"
    field = "--rows", 3, "--columns", 4, "--colors", 4
    found = run_json("play", "squarehead", *players, *field, "--games", 40, "--seed", 7)
    winners = [
        SquareHead(seed=seed, rows=3, columns=4, colors=4).play_out("greedy", "difference")
        for seed in range(7, 47)
    ]
    assert found["wins"] == [winners.count(0), winners.count(1)]
    assert found["draws"] == winners.count(None) > 0


def test_swapped_sides_mirror_the_scores_of_equal_players(run_json):
    players = "--first", "greedy", "--second", "greedy"
    one, other = run_json("play", "squarehead", *players, "--games", 2, "--swap")["scores"]
    assert one == other[::-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lines", "needs a terminal"),
        ("lines --size 2", "the size is 2"),
        ("squarehead", "needs a terminal"),
        ("squarehead --games 3", "name two computer players"),
        ("squarehead --first greedy --colors 12", "from 3 to 9"),
    ],
)
def test_bad_commands(run, arguments, message):
    assert message in run("play", *arguments.split(), code=2).stderr
