import numpy as np
import openpyxl
import pytest

from linkgraph import (
    complete_magic_square,
    magic_square,
)
from linkgraph.puzzles.magic.square_files import load_square

DURER = [[16, 3, 2, 13], [5, 10, 11, 8], [9, 6, 7, 12], [4, 15, 14, 1]]
PARTIAL = [[16, 0, 0, 13], [0, 10, 0, 0], [0, 0, 7, 0], [0, 0, 0, 0]]


def as_text(rows, delimiter=",", blank="0"):
    return "".join(delimiter.join(str(n or blank) for n in row) + "\n" for row in rows)


@pytest.mark.parametrize("order", [1, 3, 6, 70])
@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_its_own_output_passes_the_check(run, run_json, order, form):
    written = run("magic", order, "--format", form).stdout
    assert run_json("magic", "--check", "-", stdin=written)["square"] == magic_square(order)


@pytest.mark.parametrize(
    "data",
    [
        *(as_text(PARTIAL, " ", blank).encode() for blank in ["0", ".", "_", "?", "-", "x", "*"]),
        *(as_text(PARTIAL, delimiter, "").encode() for delimiter in ",;\t"),
        ("Dürer 1514;;;\n" + as_text(PARTIAL, ";", "")).replace("\n", "\r\n").encode("utf-8-sig"),
        ("My square of order 4\n\n" + as_text(PARTIAL, " ", ".") + "\nBy Ann\n").encode("utf-16"),
        ("A,B,C,D\n" + as_text(PARTIAL)).encode(),
        (
            ",,,,\n" + as_text([["", *(n or "." for n in row)] for row in PARTIAL], blank="")
        ).encode(),
        as_text([[f"{n},0" for n in row] for row in PARTIAL], ";").encode(),
        as_text([[f'"{n},0"' for n in row] for row in PARTIAL]).encode(),
        str(PARTIAL).encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, data):
    (tmp_path / "square").write_bytes(data)
    assert load_square(tmp_path / "square", partial=True).tolist() == PARTIAL


@pytest.mark.parametrize(
    "text",
    [
        "2 7 . / . 5 . / . . 8",
        "Puzzle 1\n2,7,/,5,/,,8",
        "2 7 . /\n. 5 . /\n. . 8",
        "2 7 _; _ 5 _; _ _ 8",
        "2 7 0 0 5 0 0 0 8",
        "square = [[2, 7, None], [None, 5, None], [None, None, 8]]",
        "[\n  [2, 7, null],\n  [null, 5, null],\n  [null, null, 8]\n]",
        "[2 7 _]\n[_ 5 _]\n[_ _ 8]",
        "(2, 7, ?) (?, 5, ?) (?, ?, 8)",
        "⎡2 7 .⎤\n⎢. 5 .⎥\n⎣. . 8⎦",
        "| 2 | 7 |   |\n|---|---|---|\n|   | 5 |   |\n|   |   | 8 |",
        "| | | |\n|-|-|-|\n|**2**|7| |\n| |5| |\n| | |8|",
        "| 1 | 2 | 3 |\n|:-:|:-:|:-:|\n| 2 | 7 | - |\n| - | 5 | - |\n| - | - | 8 |",
        "| A | B | C |\n|---|---|---|\n| 2 | 7 | |\n| | 5 | |\n| | | 8 |",
        "+-+-+-+\n|2|7| |\n+-+-+-+\n| |5| |\n+-+-+-+\n| | |8|\n+-+-+-+",
        "┌─┬─┬─┐\n│2│7│ │\n├─┼─┼─┤\n│ │5│ │\n├─┼─┼─┤\n│ │ │8│\n└─┴─┴─┘",
        "╔═══════╗\n║ 2 7 . ║\n║ . 5 . ║\n║ . . 8 ║\n╚═══════╝",
        " 2 │ 7 │ . \n───┼───┼───\n . │ 5 │ . \n───┼───┼───\n . │ . │ 8 ",
        "# Week 3\n\n1. Fill in\n\n```\n2 7 .\n. 5 .\n. . 8\n```\n",
    ],
)
def test_squares_as_people_type_them(text):
    assert load_square(text, partial=True).tolist() == [[2, 7, 0], [0, 5, 0], [0, 0, 8]]


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Melencolia"
    for (row, column), number in np.ndenumerate(DURER):
        book.active.cell(row + 2, column + 2, None if 5 < number < 9 else number)
    book.save(tmp_path / "square.xlsx")
    assert complete_magic_square(tmp_path / "square.xlsx") == DURER


def test_a_workbook_with_long_rows(run):
    run("magic", 101, "-o", "square.xlsx")
    assert load_square("square.xlsx", partial=False).tolist() == magic_square(101)


@pytest.mark.parametrize(
    ("flag", "text", "message"),
    [
        ("--check", "8 1 6\n3 5 7\n4 9 8\n", "line 3, column 3: 8 is already in cell 1,1"),
        ("--complete", "8 . .\n. 10 .\n. . .\n", "line 2, column 2: 10 does not belong"),
        ("--complete", "8 . .\n. -5 .\n. . .\n", "-5 does not belong"),
        ("--complete", "8 . .\n. 2.5 .\n. . .\n", "2.5 does not belong"),
        ("--complete", "8 . .\n. 1e999 .\n. . .\n", "inf does not belong"),
        ("--check", "8 1 6\n3 . 7\n4 9 2\n", "--complete"),
        ("--check", "8 l 6\n3 5 7\n4 9 2\n", "line 1, column 2: 'l' is not a number"),
        ("--complete", "8 1 6\n3 7\n4 9 2\n", "line 2: this row has 2 cells"),
        ("--check", "8 1 6\n3 5 7\n", "2 rows of 3 cells are not a square"),
        ("--complete", ",,,\n,8,,6\n,,5,\n,4,,2\n", "blanks or a margin"),
        ("--complete", "16a,,,13\n,10,11,\n9,,,\n,15,14,\n", "line 1, column 1: '16a' is not"),
        ("--complete", "l6,,,\n,10,11,\n9,,,12\n,15,14,\n", "line 1, column 1: 'l6' is not"),
        ("--check", "8,000;1,000\n3,000;5,000\n", "'8,000' could have thousands or decimals"),
        ("--check", "", "no rows of numbers"),
        ("--check", "just some words\n", "no rows of numbers"),
    ],
)
def test_bad_files(run, flag, text, message):
    assert message in run("magic", flag, "-", stdin=text, code=2).stderr
