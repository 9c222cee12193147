import itertools
import random
from xml.etree import ElementTree

import networkx as nx
import pytest

import linkgraph
from linkgraph import (
    InputError,
    LimitError,
    TimeLimitError,
    count_knight_tours,
    hamiltonian_cycle,
    hamiltonian_path,
    knight_graph,
    knight_tour,
)

TEXTBOOK = ["iterative", "recursive", "warnsdorff", "restarts"]


def cells(rows, columns):
    return list(itertools.product(range(1, rows + 1), range(1, columns + 1)))


def is_move(one, other):
    return abs((one[0] - other[0]) * (one[1] - other[1])) == 2


def assert_tour(tour, rows, columns, start, closed=False):
    assert tour[0] == start
    assert sorted(tour) == cells(rows, columns)
    assert all(map(is_move, tour, tour[1:] + tour[:closed]))


def first_row(result):
    return " ".join(result.stdout.splitlines()[0].split())


def breaks_posa_colouring(rows, columns, start):
    """On four rows no move joins two outer cells, which are half of all.

    So a tour that is closed, or starts inside, alternates between outer and inner as well as
    between the colours, and never reaches half of the outer cells.
    """
    return any(
        side == 4 and place in (2, 3) for side, place in zip((rows, columns), start, strict=True)
    )


@pytest.mark.parametrize("rows", range(1, 13))
def test_every_start_gets_a_tour_or_a_true_none(rows):
    for columns in range(1, 13):
        graph = knight_graph(rows, columns)
        has_cycle = 4 not in (rows, columns) and hamiltonian_cycle(graph) is not None
        for start in cells(rows, columns):
            if tour := knight_tour(rows, columns, start=start):
                assert_tour(tour, rows, columns, start)
            elif rows * columns % 2 and sum(start) % 2:
                assert sum(sum(cell) % 2 for cell in graph) < len(graph) / 2
            elif rows * columns <= 20 or not breaks_posa_colouring(rows, columns, start):
                assert hamiltonian_path(graph, start) is None
            if tour := knight_tour(rows, columns, start=start, closed=True):
                assert_tour(tour, rows, columns, start, closed=True)
            assert (tour is not None) == has_cycle


@pytest.mark.parametrize("rows", [3, 4])
def test_every_start_on_strips_long_enough_for_two_wings(rows):
    for columns in range(21, 27):
        for start in cells(rows, columns):
            if tour := knight_tour(rows, columns, start=start):
                assert_tour(tour, rows, columns, start)
            else:
                odd = rows * columns % 2 and sum(start) % 2
                assert odd or breaks_posa_colouring(rows, columns, start)


def test_random_large_boards_and_strips():
    rng = random.Random(0)
    for _ in range(150):
        rows, columns = rng.sample([rng.choice([3, 4, rng.randint(5, 45)]), rng.randint(13, 70)], 2)
        start = rng.randint(1, rows), rng.randint(1, columns)
        tour = knight_tour(rows, columns, start=start)
        if (rows * columns % 2 and sum(start) % 2) or breaks_posa_colouring(rows, columns, start):
            assert tour is None
        else:
            assert_tour(tour, rows, columns, start)


@pytest.mark.parametrize("method", ["iterative", "recursive"])
def test_plain_backtracking_example(run, method):
    assert first_row(run("knight", 5, "--from", "3,3", "--method", method)) == "19 8 3 14 25"


def test_iterative_and_recursive_take_the_same_steps(run_json):
    one, other = (run_json("knight", 5, "--from", "3,3", "--method", m) for m in TEXTBOOK[:2])
    assert one == other
    assert one["backtracks"] > 0


def test_warnsdorff_examples(run, run_json):
    def backtracks(*board):
        return run_json("knight", *board, "--method", "warnsdorff")["backtracks"]

    assert first_row(run("knight", 10, "--method", "warnsdorff")) == "1 32 3 22 29 48 35 20 39 42"
    assert backtracks(10) == 0
    assert backtracks(7) > 0
    assert backtracks(8, "--from", "1,4") > 0


def test_restarts_switch_order_and_then_give_up(run_json):
    flags = "--method", "restarts", "--max-next", 0, "--max-end", 0
    found = run_json("knight", 7, *flags)
    assert_tour(list(map(tuple, found["route"])), 7, 7, (1, 1))
    assert found["backtracks"] == 0
    stuck = run_json("knight", 4, 9, "--closed", *flags, "--max-next", 2, "--max-end", 5, code=3)
    assert (stuck["status"], stuck["backtracks"]) == ("unknown", 7 * 2 + 5)
    assert "--max-end" in stuck["reason"]


@pytest.mark.parametrize("method", TEXTBOOK)
def test_textbook_methods_agree_with_the_theorems(method):
    for rows, columns in (1, 1), (1, 2), (2, 3), (3, 3), (3, 4), (4, 3), (3, 5), (4, 4):
        for start, closed in itertools.product(cells(rows, columns), (False, True)):
            tour = knight_tour(rows, columns, start=start, closed=closed, method=method)
            assert bool(tour) == bool(knight_tour(rows, columns, start=start, closed=closed))
            if tour:
                assert_tour(tour, rows, columns, start, closed)


@pytest.mark.parametrize("method", ["auto", *TEXTBOOK])
def test_parity_is_checked_first(run_json, method):
    record = run_json("knight", 99, "--from", "1,2", "--method", method, code=1)
    assert (record["status"], record["route"], record["backtracks"]) == ("none", None, 0)
    assert "colour" in record["reason"]


@pytest.mark.parametrize(("side", "method"), [(200, "iterative"), (20, "recursive")])
def test_a_deep_search_stops_at_its_time_limit(side, method):
    with pytest.raises(TimeLimitError):
        knight_tour(side, method=method, timeout=0.1)


def test_recursion_past_the_limit_names_the_iterative_method(run):
    with pytest.raises(LimitError, match='method="iterative" takes the same steps'):
        knight_tour(200, method="recursive")
    assert "--method iterative" in run("knight", 200, "--method", "recursive", code=3).stdout


@pytest.mark.parametrize(
    ("start", "count"), [((1, 1), 304), ((1, 3), 56), ((2, 2), 56), ((3, 3), 64), (None, 1728)]
)
def test_open_counts_of_5x5(start, count):
    assert count_knight_tours(5, start=start) == count


@pytest.mark.parametrize(
    ("board", "count"),
    [((6, 6), 9862), ((3, 10), 16), ((3, 12), 176), ((14, 3), 1536), ((5, 5), 0), ((1, 1), 0)],
)
def test_closed_counts(board, count):
    assert count_knight_tours(*board, closed=True) == count


@pytest.mark.parametrize("board", ["3x4", "3X4", "3×4", "3 x 4", "3*4", "3,4", "3 by 4"])
def test_a_board_as_people_type_it(run_json, board):
    assert run_json("knight", *board.split()) == run_json("knight", 3, 4)
    assert knight_tour(board) == knight_tour(3, 4)


def test_a_start_as_in_chess(run):
    result = run("knight", "8X8", "--from", "b1")
    assert result.stdout.splitlines()[7].split()[1] == "1"
    assert "b1 is the cell 8,2" in result.stderr
    assert knight_tour(5, 12, start="L5")[0] == (1, 12)
    assert count_knight_tours("5x5", start="c3", timeout=None) == 64


def test_the_time_limit_covers_building_and_counting():
    with pytest.raises(TimeLimitError):
        knight_tour(2000, timeout=0.01)
    with pytest.raises(TimeLimitError):
        count_knight_tours(6, 10_000, timeout=0.05)


def test_count_command(run, run_json):
    assert run("knight", 3, 10, "--closed", "--count").stdout == "16 closed tours of 3x10.\n"
    assert run_json("knight", 4, "--count", code=1)["count"] == 0


def test_graph_has_exactly_the_knights_moves(run, tmp_path):
    pairs = itertools.combinations(cells(4, 7), 2)
    expected = nx.Graph(pair for pair in pairs if is_move(*pair))
    assert nx.utils.graphs_equal(knight_graph(4, 7), expected)
    run("knight", 4, 7, "--graph", "board.graphml")
    named = nx.relabel_nodes(expected, lambda cell: f"{cell[0]},{cell[1]}")
    assert nx.utils.edges_equal(linkgraph.load(tmp_path / "board.graphml").edges, named.edges)


def test_text_json_and_csv_show_one_tour(run, run_json):
    route = run_json("knight", 5, 6, "--closed")["route"]
    board = [line.split() for line in run("knight", 5, 6, "--closed").stdout.splitlines()]
    assert [int(board[row - 1][column - 1]) for row, column in route] == list(range(1, 31))
    rows = run("knight", 5, 6, "--closed", "--format", "csv").stdout.split()
    assert rows == ["row,column", *(f"{row},{column}" for row, column in route)]


def test_pictures(run, tmp_path):
    run("knight", 6, "-o", "small.svg")
    texts = ElementTree.parse(tmp_path / "small.svg").findall(".//{*}text")
    assert [text.text for text in texts[-36:]] == [str(move) for move in range(1, 37)]
    for side in 40, 300:
        run("knight", side, "-o", "large.svg")
        assert 1000 < (tmp_path / "large.svg").stat().st_size < 500_000
    run("knight", 6, "--closed", "-o", "tour.dot")
    assert (tmp_path / "tour.dot").read_text().count("->") == 36
    assert "nothing to draw" in run("knight", 4, "-o", "none.svg", code=1).stderr
    assert not (tmp_path / "none.svg").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("8 --from 9,1", "off the 8x8 board"),
        ("8 --from 0,0 --count", "off the 8x8 board"),
        ("8 --count", "too many tours"),
        ("8 --from 1b", "ROW,COL"),
        ("3x4 --from e1", "give a1 to d3"),
        ("3x4 --from a4", "give a1 to d3"),
        ("3x4x5", "is not a board"),
        ("3 4 5", "is not a board"),
        ("0", "at least one"),
        ("5 0", "at least one"),
        ("100000", "--max-cells"),
        ("3000 --method iterative", "--method auto"),
        ("3000 --graph big.json", "4,000,000 cells"),
        ("8 --graph board.xyz", "must end in"),
        ("8 --timeout nan", "positive"),
    ],
)
def test_bad_input(run, arguments, message):
    assert message in run("knight", *arguments.split(), code=2).stderr


def test_library_errors():
    with pytest.raises(InputError, match="whole"):
        knight_tour(2.5)
    with pytest.raises(InputError, match="warnsdorff"):
        knight_tour(8, method="guess")
    with pytest.raises(LimitError):
        knight_tour(8, max_cells=63)
