"""Mazes as people type and draw them, against networkx on the rooms that they were made from."""

import json
import textwrap
from functools import partial

import networkx as nx
import numpy as np
import pytest
from lxml import etree
from mazes import (
    DOUBLE,
    LIGHT,
    Rooms,
    in_a_boxed_table,
    in_half_blocks,
    in_lines,
    in_markdown,
    in_signs,
    in_underscores,
    random_rooms,
)

from linkgraph import load, solve_maze

WITH_DOORS = [random_rooms(seed, doors=True) for seed in range(5)]
WITH_MARKS = [random_rooms(seed, doors=False) for seed in range(2, 5)]
BOX = {"flat": "─", "upright": "│", "post": LIGHT}

LINES = {
    "+-+": partial(in_lines, width=1),
    "+--+": in_lines,
    "+---+": partial(in_lines, width=3, marks="AB"),
    "tall rooms": partial(in_lines, width=5, height=2, marks="se"),
    "padded dashes": partial(in_lines, width=1 + 2, flat=" - "),
    "no posts on straight walls": partial(in_lines, post=" |||-+++-+++-+++", marks="ST"),
    "micromouse": partial(in_lines, width=3, post="o", marks="SG"),
    "dots for posts": partial(in_lines, width=3, post="."),
    "box": partial(in_lines, width=3, **BOX),
    "double box": partial(in_lines, width=1, flat="═", upright="║", post=DOUBLE),
}
LINES_WITHOUT_MARKS = {
    "compact box": partial(in_lines, width=1, height=0, **BOX),
    "tightest box": partial(in_lines, width=0, height=0, **BOX),
    "underscores": in_underscores,
    "joined underscores": partial(in_underscores, joint="_"),
    "wide underscores": partial(in_underscores, width=2, joint="."),
}
SIGNS = {
    "hashes": in_signs,
    "X": partial(in_signs, wall="X", marks="AB"),
    "x and dots": partial(in_signs, wall="x", passage=".", marks="st"),
    "X and O": partial(in_signs, wall="X", passage="O", marks="SG"),
    "X marks the spot": partial(in_signs, marks="SX"),
    "percent": partial(in_signs, wall="%", marks="PE"),
    "Pac-Man": partial(in_signs, wall="%", marks="P."),
    "Pac-Man among dashes": partial(in_signs, wall="%", passage="-", marks="P."),
    "from O to X": partial(in_signs, marks="OX"),
    "from o to x": partial(in_signs, passage=".", marks="ox"),
    "coloured": partial(in_signs, line="\x1b[1;31m{}\x1b[0m"),
    "stars": partial(in_signs, wall="*", marks="ab"),
    "pluses": partial(in_signs, wall="+"),
    "dashes": partial(in_signs, passage="-"),
    "underscores": partial(in_signs, wall="W", passage="_"),
    "digits": partial(in_signs, wall="0", passage="1", marks="AB", separator=" "),
    "blocks": partial(in_signs, wall="█"),
    "doubled blocks": partial(in_signs, wall="██", passage="  "),
    "shades": partial(in_signs, wall="▓▓", passage="░░"),
    "emoji": partial(in_signs, wall="⬛", passage="⬜", marks="🐭🧀"),
    "spaced out": partial(in_signs, separator=" "),
    "no-break spaces": partial(in_signs, passage="\xa0"),
    "sheet": partial(in_signs, wall="X", passage="", separator=","),
    "pasted sheet": partial(in_signs, passage="", separator="\t"),
    "markdown": partial(in_markdown, wall="#", passage=" "),
    "markdown of digits": partial(in_markdown, wall="0", passage="1", heading=str),
    "markdown without heading": partial(in_markdown, wall="#", passage=".", heading=None),
    "boxed table": partial(in_a_boxed_table, wall="0", passage="1"),
    "boxed signs": partial(in_a_boxed_table, wall="#", passage=" "),
    "strings": lambda rooms: ["maze = [", *in_signs(rooms, line='    "{}",'), "]"],
    "characters": lambda rooms: [repr(rooms.tiles()), ""],
    "triple quotes": lambda rooms: ['MAZE = """' + "\n".join(in_signs(rooms)) + '"""', ""],
    "brackets": lambda rooms: [*in_signs(rooms, wall="[]", passage="  "), ""],
    "json": lambda rooms: [json.dumps({"size": [1, 2], "rows": in_signs(rooms), "by": "me"}), ""],
    "quoted": lambda rooms: [*in_signs(rooms, line="> {}"), ""],
    "tabbed": lambda rooms: [*in_signs(rooms, line="\t\t{}"), ""],
    "slashes": lambda rooms: [" / ".join(in_signs(rooms, passage=".")), ""],
}
SURROUNDINGS = {
    "trimmed": lambda text: "\n".join(map(str.rstrip, text.splitlines())),
    "titled": lambda text: f"My first maze\n\n{text}\n\nGood luck!\n",
    "fenced": lambda text: f"# Level 1\n\n---\n\n```text\n{text}\n```\n\n| a | b |\n",
}


def check_rooms(route, rooms):
    if rooms.steps is None:
        assert route is None
    else:
        assert (route[0], route[-1], len(route) - 1) == (rooms.start, rooms.finish, rooms.steps)
        assert nx.is_path(rooms.graph, route)


def check_tiles(route, rooms):
    if rooms.steps is None:
        assert route is None
        return
    assert len(route) - 1 == 2 * rooms.steps + 2 * rooms.has_doors
    assert not any(rooms.walls[row - 1, column - 1] for row, column in route)
    check_rooms([(r // 2, c // 2) for r, c in route if r % 2 == c % 2 == 0], rooms)


def texts(lines):
    text = "\n".join(lines)
    return [text, *(surround(text) for surround in SURROUNDINGS.values())]


@pytest.mark.parametrize("style", [*LINES, *LINES_WITHOUT_MARKS])
def test_lines_are_walls_between_rooms(style):
    write = (LINES | LINES_WITHOUT_MARKS)[style]
    for rooms in WITH_DOORS + (WITH_MARKS if style in LINES else []):
        for text in texts(write(rooms)):
            check_rooms(solve_maze(text), rooms)
        check_rooms(solve_maze(textwrap.indent(text, "   ")), rooms)


@pytest.mark.parametrize("style", SIGNS)
def test_signs_are_cells(style):
    for rooms in WITH_DOORS + WITH_MARKS:
        lines = SIGNS[style](rooms)
        for text in texts(lines) if lines[-1] else ["\n".join(lines)]:
            check_tiles(solve_maze(text + "\n"), rooms)


def test_half_blocks_are_two_rows():
    for rooms in WITH_DOORS:
        check_tiles(solve_maze(in_half_blocks(rooms)), rooms)


def test_a_diagonal_move_between_rooms_needs_a_way_round_the_corner():
    for rooms in WITH_DOORS:
        graph = rooms.graph.copy()
        two_apart = nx.power(rooms.graph, 2).edges
        graph.add_edges_from((a, b) for a, b in two_apart if a[0] != b[0] and a[1] != b[1])
        cut = Rooms(graph, rooms.walls, rooms.start, rooms.finish, True)
        check_rooms(solve_maze(in_lines(rooms), diagonal=True), cut)


def test_a_maze_drawn_with_lines(run, run_json):
    text = "+  +--+\n|  |  |\n+  +  +\n|     |\n+--+  +\n"
    assert run_json("maze", "-", stdin=text)["route"] == [[1, 1], [2, 1], [2, 2]]
    result = run("maze", "-", "-o", "maze.svg", "--graph", "maze.json", stdin=text)
    assert result.stdout.splitlines()[:4] == [
        "██  ██████",
        "██S ██  ██",
        "██│ ██  ██",
        "██└───F ██",
    ]
    assert "the rooms, 2 by 2" in result.stderr
    assert "[2]" in run("maze", "-", "--labels", stdin=text).stdout
    assert load("maze.json").size() == 3
    inner, outer = (path.get("d") for path in etree.parse("maze.svg").findall(".//{*}path"))
    assert (inner, outer) == ("M48 0v48", "M48 0h48M0 96h48M0 0v96M96 0v96")


def test_two_doors_are_the_ends(run):
    text = "#######\n#     #\n  ### #\n#   #  \n# #   #\n#######\n"
    result = run("maze", "-", stdin=text)
    assert "from 3,1 to 4,7 takes 9 steps" in result.stdout
    assert "two doors" in result.stderr
    assert solve_maze(text, start=(4, 7))[-1] == (3, 1)


def test_one_door_is_the_way_out_from_a_mark(run):
    assert solve_maze(["## ##", "#S  #", "#####"])[-1] == (1, 3)
    assert "1 door, at (3,1)" in run("maze", "-", stdin="####\n#  #\n   #\n####\n").stderr


def test_an_end_that_is_guessed_beside_a_marked_one_is_named(run):
    result = run("maze", "-", stdin="%%%%%%\n%.P. %\n%%%%%%\n")
    assert "no finish is marked, so took the last open cell; see --to" in result.stderr


def test_no_route_names_the_flag_for_ones_that_are_walls(run):
    text = (
        "maze = [[0, 1, 0, 0, 0],\n        [0, 1, 0, 1, 0],\n        [0, 0, 0, 1, 0],\n"
        "        [0, 1, 1, 1, 0],\n        [0, 0, 0, 1, 0]]\n"
    )
    assert "if the ones are the walls, give --invert" in run("maze", "-", stdin=text, code=1).stderr
    assert len(solve_maze(text, invert=True)) == 13
    assert "give --invert" in run("maze", "-", stdin="000\n110\n000\n").stderr
    assert not run("maze", "-", stdin="..#\n##.\n", code=1).stderr


def test_a_route_along_an_outer_wall_of_ones_is_doubted(run):
    text = "\n".join(in_signs(WITH_DOORS[1], wall="1", passage="0"))
    closed = "\n".join(in_signs(WITH_MARKS[0], wall="1", passage="0", marks="00"))
    assert "the border is open nearly all round" in run("maze", "-", stdin=closed).stderr
    assert "give --invert" not in run("maze", "-", "--invert", stdin=text).stderr


def test_micromouse_ends():
    walls = np.pad(np.zeros((31, 31), bool), 1, constant_values=True)
    walls[-2, 2] = True
    lines = in_lines(Rooms(None, walls, None, None, True), width=3, post="o")
    route = solve_maze(lines)
    assert (route[:2], route[-1], len(route)) == ([(16, 1), (15, 1)], (9, 8), 15)
    for line in 15, 17:
        lines[line] = f"{lines[line][:30]}G   G{lines[line][35:]}"
    assert solve_maze(lines, start=(1, 16))[-1] == (8, 9)


def test_marks_in_a_door_and_words_beside_it():
    assert solve_maze(["+--+ B+", "A     |", "+--+--+"]) == [(1, 1), (1, 2)]
    rows = [
        "      +--+--+",
        "Start       |",
        "      +--+  +",
        "      |       Exit",
        "      +--+--+",
    ]
    assert solve_maze(rows) == [(1, 1), (1, 2), (2, 2)]


def test_marks_beyond_a_door():
    assert solve_maze(["    F", "+--+  +", "|     |", "+  +--+", " S"]) == [(1, 1), (1, 2)]
    rows = ["   S", "  # ###", "  #   #", "  #####", "  #   #", "  # ###", "   F"]
    assert solve_maze(rows) is None
    rows[3] = "  ### #"
    assert len(solve_maze(rows)) == 11


@pytest.mark.parametrize(
    "text",
    [
        "maze = [['S', 1, 0],\n [0, 1, 'E']]",
        "['S', '.', '#']\n['#', '.', 'E']",
        "| 1 | 2 | 3 |\n|---|---|---|\n| 1 | 1 | 0 |\n| 0 | 1 | 1 |",
        "| | 1 | 2 | 3 |\n|-|-|-|-|\n|1| S | . | # |\n|2| # | . | E |",
        "+---+\n|S10|\n|01F|\n+---+",
        "🟩⬜⬛\n⬛⬜🟥",
    ],
)
def test_small_grids_in_code_and_tables(text):
    assert solve_maze(text) == [(1, 1), (1, 2), (2, 2), (2, 3)]


def test_walls_out_of_line_are_read_as_they_stand(run):
    result = run("maze", "-", stdin="+--+--+\n|S  | |\n+--+  +\n|F    |\n+--+--+\n", code=1)
    assert "line 2: the walls leave the lattice" in result.stderr
    plan = ["+------+", "| S    |", "+--  --+", "| F    |", "+------+"]
    assert len(solve_maze(plan)) == 5


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("+--+--+\n|  ?  |\n+--+--+", [], "line 2, column 4: unknown character '?'"),
        ("+--+--+\n|\t|\n+--+--+", [], "line 2: a tab"),
        ("+--+--+\n|     |\n+--+--+", ["--invert"], "drop --invert"),
        (" __\n/  \\\n\\__/", [], "slanting walls"),
        (" ____\n|_|  |\n|__|_|", [], "leave the lattice"),
        ("#####\n#A#A#\n#B  #\n#####", [], "several cells are marked A"),
        ("#####\n#S*F#\n#   #\n#####", [], "line 2, column 3: unknown character '*'"),
    ],
)
def test_what_cannot_be_read_is_refused(run, text, flags, message):
    assert message in run("maze", "-", *flags, stdin=text, code=2).stderr
