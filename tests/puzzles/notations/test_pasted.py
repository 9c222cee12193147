"""The titles and the code round a grid or a square, which both are read by the same rules."""

import json

import pytest

from linkgraph import InputError
from linkgraph.puzzles.grid_files import load_grid
from linkgraph.puzzles.magic.square_files import load_square

GRID = [[1, 1, 0, 1, 0, 1], [0, 1, 1, 1, 0, 1], [1, 0, 0, 1, 1, 1]]
SQUARE = [[16, 0, 0, 13], [0, 10, 11, 0], [9, 6, 0, 0], [0, 15, 14, 0]]
READERS = {
    "grid": (GRID, lambda text: load_grid(text).free.tolist()),
    "square": (SQUARE, lambda text: load_square(text, partial=True).tolist()),
}
each_reader = pytest.mark.parametrize(("rows", "read"), READERS.values(), ids=READERS)


def lines(rows, separator):
    return [separator.join(map(str, row)) for row in rows]


@each_reader
@pytest.mark.parametrize("separator", [" ", ",", "\t"])
@pytest.mark.parametrize(
    "caption",
    ["Puzzle 1", "# Level 10", "Q1", "n = 4", "=== 1 ===", "迷宫 1", "Start: (1, 1)", "[draft]"],
)
def test_titles_and_footers_are_skipped(rows, read, separator, caption):
    assert read("\n".join([caption, *lines(rows, separator), caption])) == rows


@each_reader
@pytest.mark.parametrize("at", [0, -1])
@pytest.mark.parametrize(
    "slip",
    [
        lambda row: row[:-1],
        lambda row: ["start", *row[1:]],
        lambda row: ["start", *row[1:-1], "end"],
        lambda row: ["l"] * len(row),
        lambda row: [*row, "the first row"],
    ],
    ids=["short", "a word", "two words", "letters for digits", "a remark"],
)
def test_a_mistyped_row_is_never_taken_for_a_title(rows, read, at, slip):
    rows = rows.copy()
    rows[at] = slip(rows[at])
    with pytest.raises(InputError, match=r"line \d"):
        read("\n".join(lines(rows, ",")))


@each_reader
@pytest.mark.parametrize(
    "write",
    [
        lambda rows: f"start = (0, 0)\npuzzle = {rows}\nend = (2, 2)",
        lambda rows: json.dumps({"size": [3, 6], "rows": rows}, indent=2),
        lambda rows: "int[][] a = " + str(rows).replace("[", "{").replace("]", "}") + ";\n",
        lambda rows: "A = [" + "\n".join(lines(rows, " ")) + "];",
        lambda rows: "\\begin{bmatrix}\n" + "\\\\\n".join(lines(rows, " & ")) + "\n\\end{bmatrix}",
    ],
    ids=["python", "json", "java", "matlab", "latex"],
)
def test_rows_in_code(rows, read, write):
    assert read(write(rows)) == rows


def test_rows_above_the_first_string_are_not_lost():
    assert load_grid("[1, 1]\n['S', 0]\n").shape == (2, 2)


def test_what_could_be_a_row_is_refused_with_its_line():
    with pytest.raises(InputError, match="line 1, column 1: 'Puzzle' is not a number"):
        load_square("\n".join(["Puzzle 12 of 20", *lines(SQUARE, " ")]), partial=True)
    with pytest.raises(InputError, match="line 1, column 3: unknown value '# top'"):
        load_grid("[1, 0],  # top\n[1, 1],\n")
