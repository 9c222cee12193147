import random
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest

from linkgraph import ColorLines, InputError


def position(*rows, **options):
    return ColorLines(board=[[int(c) for c in row.replace(".", "0")] for row in rows], **options)


def state(game):
    return game.board, game.score, game.next_colors, game.moves


def cells(board):
    return {(r + 1, c + 1): color for (r, c), color in np.ndenumerate(board)}


def in_lines(colors):
    """Every ball in a window of five of one colour, by brute force."""
    found = set()
    for (row, column), (down, right) in product(colors, [(0, 1), (1, 0), (1, 1), (1, -1)]):
        window = [(row + step * down, column + step * right) for step in range(5)]
        if colors[row, column] and all(colors.get(c) == colors[row, column] for c in window):
            found.update(window)
    return sorted(found)


def test_the_opening():
    game = ColorLines(seed=5)
    assert (np.shape(game.board), np.count_nonzero(game.board)) == ((9, 9), 3)
    assert state(game) == state(ColorLines(seed=5)) != state(ColorLines(seed=6))
    assert {c for seed in range(30) for c in ColorLines(seed=seed).next_colors} == set(range(1, 7))


def checked_score(seed):
    """Play a random game, and hold every move against the rules."""
    free_move = seed % 2 == 0
    game, chance = ColorLines(seed=seed, size=6, colors=2, free_move=free_move), random.Random(seed)
    while not game.over and game.moves < 60:
        colors, coming, score = cells(game.board), game.next_colors, game.score
        start = chance.choice([cell for cell in colors if colors[cell]])
        empty = [cell for cell in colors if not colors[cell]]
        finish = chance.choice(empty)
        ways = nx.grid_2d_graph(range(1, 7), range(1, 7)).subgraph([start, *empty])
        if not nx.has_path(ways, start, finish):
            assert game.route(start, finish) is None
            continue
        turn = game.move(start, finish)
        assert len(turn.route) - 1 == nx.shortest_path_length(ways, start, finish)
        assert all(ways.has_edge(*step) for step in pairwise(turn.route))

        colors[finish], colors[start] = colors[start], 0
        assert turn.cleared == in_lines(colors)
        colors |= dict.fromkeys(turn.cleared, 0)
        room = 0 if free_move and turn.cleared else list(colors.values()).count(0)
        assert tuple(turn.added.values()) == coming[:room] or not any(colors.values())
        assert not any(colors[cell] for cell in turn.added)
        colors |= turn.added
        assert turn.cleared_by_added == in_lines(colors)
        assert cells(game.board) == colors | dict.fromkeys(turn.cleared_by_added, 0)
        assert game.score == score + turn.points
    return game.score


def test_random_games_follow_the_rules():
    assert sum(checked_score(seed) > 0 for seed in range(12)) > 6


def test_crossing_lines_vanish_together():
    game = position("1...1.", ".1.1..", ".....1", ".1.1..", "1...12", free_move=True)
    turn = game.move((3, 6), (3, 3))
    assert (len(turn.cleared), turn.points, np.count_nonzero(game.board)) == (9, 42, 1)


def test_four_in_a_line_stay():
    turn = position("111..2", "....1.", "......").move((2, 5), (1, 4))
    assert (turn.cleared, turn.points) == ([], 0)


def test_a_new_ball_completes_a_line_and_saves_a_full_board():
    color = position("1.").next_colors[0]
    other = color % 6 + 1
    game = ColorLines(board=[[color] * 4 + [other, 0]])
    turn = game.move((1, 5), (1, 6))
    assert (turn.cleared, turn.added, turn.points) == ([], {(1, 5): color}, 10)
    assert game.board == ((0, 0, 0, 0, 0, other),)
    assert not game.over


def test_a_full_board_ends_the_game():
    game = position("123", "4..")
    assert len(game.move((1, 3), (2, 3)).added) == 2
    assert game.over
    with pytest.raises(InputError, match="the game is over"):
        game.move((1, 1), (1, 2))


@pytest.mark.parametrize(("free_move", "added"), [(False, 3), (True, 0)])
def test_a_scoring_move_is_free_only_by_option(free_move, added):
    turn = position("1111.", "2...1", free_move=free_move).move((2, 5), (1, 5))
    assert len(turn.added) == added


def test_a_cleared_board_gets_new_balls():
    game = position("1111.", "....1", free_move=True)
    game.move((2, 5), (1, 5))
    assert np.count_nonzero(game.board) == 3


@pytest.mark.parametrize(
    ("start", "finish", "message"),
    [
        ((1, 1), (2, 2), "no free way leads from 1,1 to 2,2"),
        ((2, 2), (2, 3), "there is no ball at 2,2"),
        ((1, 2), (2, 1), "2,1 is taken"),
        ((1, 2), (1, 2), "1,2 is taken"),
        ((1, 2), (3, 1), "off the grid"),
        ((0, 0), (2, 2), "off the grid"),
    ],
)
def test_an_illegal_move_changes_nothing(start, finish, message):
    game, untouched = position("12....", "3....."), position("12....", "3.....")
    with pytest.raises(InputError, match=message):
        game.move(start, finish)
    assert state(game) == state(untouched)
    assert game.move((1, 2), (2, 2)) == untouched.move((1, 2), (2, 2))


def test_undo_does_not_deal_again():
    game = position("1111..", "2....1")
    before, turn = state(game), game.move((2, 6), (1, 5))
    game.undo()
    assert state(game) == before
    with pytest.raises(InputError, match="no move to take back"):
        game.undo()
    assert game.move((2, 6), (1, 5)) == turn


@pytest.mark.parametrize(
    "options",
    [{"size": 4}, {"size": 10**9}, {"colors": 1}, {"board": [[1, 7]]}, {"board": [[1], [1, 0]]}],
)
def test_bad_setups(options):
    with pytest.raises(InputError):
        ColorLines(**options)
