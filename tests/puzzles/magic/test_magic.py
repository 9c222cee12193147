import itertools
import random
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import linkgraph
from linkgraph import (
    InputError,
    LimitError,
    check_magic_square,
    complete_magic_square,
    magic_square,
    magic_squares,
)
from linkgraph.algorithms.search import Impossible, answers
from linkgraph.processes.clock import Clock
from linkgraph.puzzles.magic.completion import completions
from linkgraph.puzzles.magic.heuristics import beam_search, tabu_search
from linkgraph.puzzles.magic.rules import KINDS, Puzzle, Rules

DURER = [[16, 3, 2, 13], [5, 10, 11, 8], [9, 6, 7, 12], [4, 15, 14, 1]]


def is_magic(square, kind="normal"):
    n = len(square)
    lines = [*square, *zip(*square, strict=True)]
    for shift in range(n if kind == "pandiagonal" else 1):
        lines += ([s[i][(i + shift) % n] for i in range(n)] for s in (square, square[::-1]))
    flat = [number for row in square for number in row]
    pairs = {a + b for a, b in zip(flat, flat[::-1], strict=True)}
    return (
        sorted(flat) == list(range(1, n * n + 1))
        and len(set(map(sum, lines))) == 1
        and (kind != "associative" or len(pairs) == 1)
    )


def with_symmetries(squares):
    stack = np.array(squares)
    return np.concatenate([np.rot90(s, k, (1, 2)) for s in (stack, stack.mT) for k in range(4)])


def as_text(rows, delimiter=",", blank="0"):
    return "".join(delimiter.join(str(n or blank) for n in row) + "\n" for row in rows)


@pytest.mark.parametrize("kind", KINDS)
def test_every_order_is_built_or_refuted(kind):
    for order in range(1, 65):
        reasons = []
        square = magic_square(order, kind=kind, explain=reasons.append)
        singly_even = kind != "normal" and order % 4 == 2
        if order == 2 or singly_even or (kind, order) == ("pandiagonal", 3):
            assert (square, len(reasons)) == (None, 1)
        else:
            assert len(square) == order
            assert is_magic(square, kind)


@pytest.mark.parametrize(
    ("order", "kind", "count"),
    [
        (1, "normal", 1),
        (2, "normal", 0),
        (3, "normal", 1),
        (3, "associative", 1),
        (3, "pandiagonal", 0),
        (4, "normal", 880),
        (4, "associative", 48),
        (4, "pandiagonal", 48),
    ],
)
def test_counts(run_json, order, kind, count):
    assert run_json("magic", order, "--kind", kind, "--count", code=not count)["count"] == count
    squares = magic_squares(order, kind=kind)
    assert len(squares) == count
    assert all(is_magic(square, kind) for square in squares)
    if count and order > 1:
        assert len(np.unique(with_symmetries(squares), axis=0)) == 8 * count


@pytest.mark.parametrize("kind", KINDS)
def test_completions_of_order_4_match_the_census(kind):
    rng, everything = random.Random(0), with_symmetries(magic_squares(4, kind=kind))
    for trial in range(60):
        source = rng.choice(everything).ravel() if trial % 3 else rng.sample(range(1, 17), 16)
        shown = rng.sample(range(1, 17), rng.randint(4, 7))
        given = np.where(np.isin(source, shown), source, 0).reshape(4, 4)
        expected = everything[((everything == given) | (given == 0)).all(axis=(1, 2))].tolist()
        if expected:
            found = [square.tolist() for square in completions(Rules(4, kind), given, Clock())]
            assert sorted(found) == sorted(expected)
            assert complete_magic_square(given, kind=kind) in expected
        else:
            with pytest.raises(Impossible):
                next(completions(Rules(4, kind), given, Clock()))
            assert complete_magic_square(given, kind=kind) is None


@pytest.mark.parametrize(
    ("order", "share"), [*itertools.product([5, 6, 7, 8], [0.2, 0.7]), (14, 0.1)]
)
def test_larger_squares_are_completed(order, share):
    shown = np.random.default_rng(order).random((order, order)) < share
    given = np.array(magic_square(order)) * shown
    square = complete_magic_square(given)
    assert is_magic(square)
    assert (np.array(square) * shown == given).all()


def test_a_full_or_an_empty_square_is_a_puzzle_too():
    assert complete_magic_square(DURER) == DURER
    assert is_magic(complete_magic_square([[None] * 9] * 9))
    assert complete_magic_square(DURER, kind="pandiagonal") is None


def test_an_impossible_line_is_named(run_json):
    record = run_json("magic", "--complete", "-", stdin="1 2 .\n. . .\n. . .\n", code=1)
    assert (record["status"], record["square"]) == ("none", None)
    assert "row 1" in record["reason"]


def test_completion_obeys_the_time_limit(run_json):
    text = as_text(np.array(magic_square(12)) * np.eye(12, dtype=int))
    record = run_json("magic", "--complete", "-", "--count", "--timeout", 0.1, stdin=text, code=3)
    assert (record["status"], record["count"]) == ("unknown", None)


def test_check_names_the_failing_lines(run, run_json):
    assert check_magic_square(DURER, kind="associative") == []
    assert "diagonal from 1,2 adds up to 30, not 34" in check_magic_square(
        DURER, kind="pandiagonal"
    )
    assert run_json("magic", "--check", "-", stdin=as_text(DURER))["status"] == "found"
    spoilt = as_text([[3, 16, 2, 13], *DURER[1:]])
    record = run_json("magic", "--check", "-", stdin=spoilt, code=1)
    assert record["reason"] == "the sum is wrong in column 1, column 2, diagonal from 1,1"
    assert (
        "Column 2 adds up to 47, not 34."
        in run("magic", "--check", "-", stdin=spoilt, code=1).stdout
    )


@pytest.mark.parametrize("search", [beam_search, tabu_search])
@pytest.mark.parametrize("kind", KINDS)
def test_each_inexact_search_alone_finds_true_completions(search, kind):
    for blanks in 2, 3, 12:
        given = np.array(magic_square(5, kind=kind))
        given.flat[random.Random(blanks).sample(range(25), blanks)] = 0
        puzzle = Puzzle.of(Rules(5, kind), given)
        given[given == 0] = next(answers([search(puzzle)], Clock(30)))
        assert is_magic(given.tolist(), kind)


def test_check_agrees_with_the_definition():
    for square, kind in itertools.product(magic_squares(4)[::7], KINDS):
        assert (check_magic_square(square, kind=kind) == []) == is_magic(square, kind)


def test_a_square_of_other_numbers_is_called_what_it_is(run, run_json):
    typed = "10 3 8 / 5 7 9 / 6 11 4"
    assert run("magic", "--check", typed, "-o", "square.svg").stdout.splitlines()[2:] == [
        " 6 11  4",
        "A magic square of order 3, with the sum 21.",
        "It is not a normal one: its numbers are 3 to 11, not 1 to 9.",
    ]
    record = run_json("magic", "--check", "-", "--kind", "associative", stdin=typed)
    assert (record["status"], record["sum"], record["normal"]) == ("found", 21, False)
    for shift, factor in (-1, 1), (-9, 1), (100, 7):
        assert check_magic_square(np.array(DURER) * factor + shift, kind="associative") == []
    assert check_magic_square("10 3 8 / 5 7 9 / 6 12 4") == [
        "row 3 adds up to 22, not 21",
        "column 2 adds up to 22, not 21",
    ]
    with pytest.raises(InputError, match="every line adds up to 15, but 5 is already in"):
        check_magic_square([[5] * 3] * 3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "give one of"),
        ("3 --check a.txt", "give one of"),
        ("0", "at least 1"),
        ("20000", "--max-cells"),
        ("5 --count", "up to order 4"),
        ("5 --all", "up to order 4"),
        ("4 --all --count", "either"),
        ("--check missing.txt", "cannot read missing.txt"),
    ],
)
def test_bad_arguments(run, arguments, message):
    assert message in run("magic", *arguments.split(), code=2).stderr


def test_library_errors():
    for square in [[1, 2], [3]], [1, 2, 3, 4], [], [["a"]], [[float("inf")]]:
        with pytest.raises(InputError):
            check_magic_square(square)
    with pytest.raises(InputError, match="pandiagonal"):
        magic_square(4, kind="perfect")
    with pytest.raises(LimitError):
        complete_magic_square(np.diag(range(60)))


def test_listing(run, run_json):
    record = run_json("magic", 4, "--kind", "pandiagonal", "--all")
    assert (record["count"], record["squares"]) == (48, magic_squares(4, kind="pandiagonal"))
    listed = run("magic", "--complete", "-", "--all", stdin=". . .\n. 5 .\n. . .\n").stdout
    assert listed.endswith("\n8 completions.\n")


def test_graph_joins_cells_to_their_lines(run, tmp_path):
    run("magic", 5, "--graph", "square.json")
    graph = linkgraph.load(tmp_path / "square.json")
    assert nx.is_bipartite(graph)
    assert set(graph["3,3"]) == {"row 3", "column 3", "diagonal from 1,1", "antidiagonal from 1,5"}
    lines = nx.get_node_attributes(graph, "total")
    assert [sum(graph.nodes[cell]["number"] for cell in graph[line]) for line in lines] == [65] * 12


def test_picture_shows_numbers_and_sums(run, tmp_path):
    run("magic", "--check", "-", "-o", "square.svg", stdin=as_text(DURER))
    texts = [int(t.text) for t in ElementTree.parse(tmp_path / "square.svg").findall(".//{*}text")]
    assert texts == [*itertools.chain(*DURER), *[34] * 10]


def test_an_order_may_be_typed_as_two_equal_sides(run):
    assert run("magic", "3x3").stdout == run("magic", "3").stdout
    assert "is not an order" in run("magic", "3x4", code=2).stderr
    assert "after --check" in run("magic", "2 7 6 / 9 5 1 / 4 3 8", code=2).stderr
