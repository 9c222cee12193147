from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from lxml import etree
from support import ROOT

from linkgraph import InputError, load, solve_maze
from linkgraph.puzzles.grid import GridWave, grid_graph

WORKED = ROOT / "examples" / "maze.txt"
ROUTE = [(2, 2), (2, 3), (2, 4), (3, 4), (3, 5), (3, 6), (3, 7), (4, 7), (4, 8), (4, 9)]


def reference_graph(free, diagonal):
    cells = {(row + 1, column + 1) for row, column in np.argwhere(free).tolist()}
    moves = [(0, 1), (1, 0), (1, 1), (1, -1)][: 4 if diagonal else 2]
    graph = nx.empty_graph(sorted(cells))
    for row, column in cells:
        near = cells & {(row + down, column + right) for down, right in moves}
        graph.add_edges_from(((row, column), cell) for cell in near)
    return graph


def random_grids(count):
    chance = np.random.default_rng(1)
    for _ in range(count):
        free = chance.random(chance.integers(1, 16, 2)) < chance.uniform(0.3, 0.95)
        if free.any():
            yield free, *map(tuple, (chance.choice(np.argwhere(free), 2) + 1).tolist())


def svg_elements(path, tag):
    return etree.parse(path).findall(f".//{{*}}{tag}")


def as_text(free):
    return "\n".join(bytes(row).decode() for row in free + np.uint8(ord("0")))


def test_the_worked_maze(run_json):
    found = run_json("maze", WORKED, "--labels")
    assert (found["status"], found["steps"], found["labels"][3][8]) == ("found", 9, 10)
    assert list(map(tuple, found["route"])) == ROUTE == solve_maze(WORKED)
    found = run_json("maze", WORKED, "--labels", "--diagonal")
    assert (found["steps"], found["labels"][3][8]) == (7, 8)


@pytest.mark.parametrize("diagonal", [False, True])
def test_routes_labels_and_graphs_agree_with_networkx(diagonal):
    outcomes = set()
    for free, start, finish in random_grids(150):
        graph = reference_graph(free, diagonal)
        distances = nx.single_source_shortest_path_length(graph, start)
        route = solve_maze(free, start=start, finish=finish, diagonal=diagonal)
        outcomes.add(route is None)
        if finish in distances:
            assert (route[0], route[-1], len(route) - 1) == (start, finish, distances[finish])
            assert all(graph.has_edge(*move) for move in pairwise(route))
        else:
            assert route is None

        labels = GridWave(free, start, diagonal=diagonal).labels
        assert {(r + 1, c + 1): n - 1 for (r, c), n in np.ndenumerate(labels) if n} == distances
        ours = grid_graph(free, diagonal=diagonal).to_networkx()
        named = nx.relabel_nodes(graph, lambda cell: f"{cell[0]},{cell[1]}")
        assert {n: set(ours[n]) for n in ours} == {n: set(named[n]) for n in named}
    assert outcomes == {True, False}


def test_a_winding_route_through_a_large_grid():
    free = np.ones((301, 400), bool)
    free[1::4, :-1] = free[3::4, 1:] = False
    assert len(solve_maze(free)) == free.sum()


def test_the_wave_does_not_wrap_round_an_edge():
    assert solve_maze(["001", "100"], diagonal=True) is None


def test_the_ends_are_the_flags_then_the_marks_then_the_corners(run_json):
    assert run_json("maze", WORKED, "--from", "4,2", "--to", "2,9")["steps"] == 9
    assert solve_maze([".F.S."]) == [(1, 4), (1, 3), (1, 2)]
    assert solve_maze([".E.S."], start=(1, 1)) == [(1, 1), (1, 2)]
    assert solve_maze(["1"]) == [(1, 1)]


def test_an_indent_is_not_taken_for_the_way_through():
    rows = ["  # ###", "  #   #", "  ### #"]
    assert solve_maze(rows) == solve_maze(rows, start=(1, 4), finish=(3, 6))
    assert len(solve_maze(rows)) == 5
    assert solve_maze(["  #S###", "  #####", "  F   #", "  #####"]) is None
    assert solve_maze(rows, start=(1, 1), finish=(1, 2)) == [(1, 1), (1, 2)]
    with pytest.raises(InputError, match="remove the indent"):
        solve_maze(["    #", "  #  ", "  ## "])


def test_invert(run_json):
    assert run_json("maze", "-", "--invert", stdin="001\n100\n")["steps"] == 3


def test_no_route_is_an_answer(run, run_json):
    found = run_json("maze", "-", "-o", "none.svg", stdin="1101\n", code=1)
    assert (found["status"], found["route"], found["steps"]) == ("none", None, None)
    assert not svg_elements("none.svg", "polyline")
    assert "No route from 1,1 to 1,4" in run("maze", "-", stdin="1101\n", code=1).stdout


@pytest.mark.parametrize(
    ("grid", "flags", "message"),
    [
        ("01\n11", ["--from", "1,1"], "the start 1,1 is a wall ('0'); choose an open cell"),
        ("01\n11", ["--to", "3,1"], "the finish 3,1 is off the grid; rows run from 1 to 2"),
        ("01\n11", ["--from", "0,1"], "off the grid"),
        ("01\n11", ["--from", "1," + "9" * 30], "off the grid"),
        ("01\n11", ["--from", "a"], "write ROW,COL"),
        ("00\n00", [], "has no open cell"),
        ("S.S", [], "several cells are marked S, at (1,1), (1,3)"),
        ("11", ["--animate", "-o", "wave.png"], "--animate writes an SVG"),
        ("11", ["--graph", "graph.xyz"], "its name must end in"),
        ("11", ["--encoding", "none"], "standard input: cannot read the text as none"),
        ("1\x1b1", [], "unknown character '\\x1b'"),
    ],
)
def test_bad_input(run, grid, flags, message):
    result = run("maze", "-", *flags, stdin=grid, code=2)
    assert message in result.stderr
    assert not result.stdout


@pytest.mark.parametrize("cell", [(1,), "11", (1.0, 1.0), (1, (1, 1)), 3])
def test_a_cell_is_two_whole_numbers(cell):
    with pytest.raises(InputError, match="two whole numbers"):
        solve_maze(["11"], start=cell)


def test_text_and_csv(run):
    assert run("maze", WORKED).stdout.splitlines()[1:4] == [
        "██S───┐ ████      ██",
        "██████└─────┐ ██████",
        "██      ████└───F ██",
    ]
    assert "[8] [9][10]" in run("maze", WORKED, "--labels").stdout
    assert run("maze", WORKED, "--format", "csv").stdout.split()[:2] == ["row,column", "2,2"]


def test_a_wide_map_is_scaled_to_the_width(run):
    result = run("maze", "-", "--width", 40, "--labels", stdin=as_text(np.ones((90, 150), bool)))
    *drawn, _ = result.stdout.splitlines()
    assert max(map(len, drawn)) <= 40
    assert (drawn[0][0], drawn[-1][-1]) == ("S", "F")
    assert "the labels need" in result.stderr


@pytest.mark.parametrize("name", ["maze.dot", "maze.graphml", "maze.json"])
def test_the_saved_graph_holds_the_same_route(run, name):
    run("maze", WORKED, "--graph", name)
    graph = load(name)
    assert (len(graph), graph.size(), nx.shortest_path_length(graph, "2,2", "4,9")) == (16, 15, 9)
    assert sum(color == "red" for *_, color in graph.edges(data="color")) == 9
