import gzip

import numpy as np
import pytest

from linkgraph import InputError, LimitError
from linkgraph.puzzles.grid_files import load_grid

ROWS = ["11010", "01110", "10011"]
FREE = np.array([[cell == "1" for cell in row] for row in ROWS])


def table(separator="", wall="0", passage="1", line="{}"):
    cells = ([passage if cell == "1" else wall for cell in row] for row in ROWS)
    return "".join(line.format(separator.join(row), n) + "\n" for n, row in enumerate(cells))


MAP_HEADER = "type octile\nheight 3\nwidth 5\nmap\n"
FORMS = {
    "digits": table(),
    "spaces": table(" "),
    "aligned": table("   ", line="  {} "),
    "commas": table(","),
    "commas and spaces": table(", "),
    "semicolons": "sep=;\n" + table(";"),
    "tabs": table("\t"),
    "quoted": table(",", '"0"', '"1"'),
    "decimal commas": table(";", "0,00", "1,00"),
    "booleans": table(",", "FALSE", "TRUE"),
    "savetxt": table(" ", "0.000e+00", "1.000e+00"),
    "full width": table("", "０", "１"),
    "empty columns": ",,,,,,,\n" + table(",", line=",{},,"),
    "column names": "c1,c2,c3,c4,c5\n" + table(","),
    "column letters": "A,B,C,D,E\n" + table(","),
    "column numbers": "0,1,2,3,4\n" + table(","),
    "pandas": ",0,1,2,3,4\n" + table(",", line="{1},{0}"),
    "title and footer": "Maze 1\n\n" + table() + "\nMade by hand\n",
    "size": "3 5\n" + table(" "),
    "markdown": "```text\n" + table() + "```\n",
    "json": str(FREE.astype(int).tolist()),
    "python": "maze = [\n" + table(", ", line="    [{}],") + "]\n",
    "numpy": repr(FREE),
    "matlab": "A = [" + table(" ").strip().replace("\n", "; ") + "];",
    "dots": table("", "#", "."),
    "spaced dots": table(" ", "#", "."),
    "dots under a comment": "# a maze\n" + table("", "#", "."),
    "blanks under a rule": "Maze\n-----------\n" + table("", "#", " "),
    "blanks": table("", "#", " "),
    "map": MAP_HEADER + table("", "@", "."),
    "map of swamp and trees": MAP_HEADER + table("", "T", "S"),
}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "grid.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_grid(path, **options).free

    return read


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_grid(read, form, ending):
    assert np.array_equal(read(FORMS[form].replace("\n", ending)), FREE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_encodings(read, encoding):
    assert np.array_equal(read(f"Лабиринт номер один\n{table(';')}".encode(encoding)), FREE)


def test_gzip(read):
    assert np.array_equal(read(gzip.compress(table().encode())), FREE)


@pytest.mark.parametrize(
    "source", [ROWS, table(), FREE, FREE.astype(float), FREE.tolist(), list(map(list, ROWS))]
)
def test_grids_in_memory(source):
    assert np.array_equal(load_grid(source).free, FREE)


def test_random_grids_of_every_small_shape_survive_every_separator():
    chance = np.random.default_rng(0)
    for _ in range(600):
        free = chance.random(chance.integers(1, 7, 2)) < chance.random()
        separator, symbols = chance.choice(["", " ", ",", ";", "\t"]), chance.choice(["01", "#."])
        rows = [separator.join(symbols[cell] for cell in row) for row in free.tolist()]
        if "." in "".join(rows) or symbols == "01":
            assert np.array_equal(load_grid(rows).free, free), rows


@pytest.mark.parametrize("separator", ["", " ", ","])
def test_a_slip_in_any_cell_is_reported_at_its_place(read, separator):
    for row, column in np.ndindex(FREE.shape):
        cells = [list(text) for text in ROWS]
        cells[row][column] = "x"
        with pytest.raises(InputError, match=f"line {row + 1}, column {column + 1}: unknown"):
            read("\n".join(map(separator.join, cells)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("11\n111\n111", "line 1: the row has 2 cells, not 3"),
        ("111\n111\n1111", "line 3: the row has 4 cells, not 3"),
        ("111\n111\n1x", "line 3, column 2: unknown character 'x'"),
        ("1,1,1\n1,1,1\n1,x", "line 3, column 2: unknown character 'x'"),
        ("1,1,1\n1,,1", "line 2, column 2: the cell is empty"),
        ("1,1\n1,NaN", "line 2, column 2: unknown value 'NaN'"),
        ("1,1\n1,0.5", "unknown value '0.5'"),
        ("..#\n.1.", "line 2, column 2: unknown character '1'"),
        ("4 3\n111\n111", "line 1: '4 3' is neither a row nor the size of the grid, 2 by 3"),
        ("111\n111\n12", "line 3: '12' is neither a row"),
        ("111\n101\n111 the last row", "line 3, column 4"),
        ("1,1 ,1,top,of,the,maze\n1,0,1\n1,1,1", "line 1, column 4: unknown value 'top'"),
        ("111 # top\n101\n111", "line 1, column 4"),
        ("1 1 1 1\n1 0 1 1\n2 3 4 5", "line 3, column 1: unknown character '2'"),
        ("#####\n#   ##\n# # #\n#####", "line 2: the row has 6 cells, not 5"),
        ("#####\n#  #\n# # #\n#####", "line 2: the row has 4 cells, not 5"),
        ("#####\n#   #\n# # #\n####", "line 4: the row has 4 cells, not 5"),
        ("[[1, 1],\n [1]]", "line 2: the row has 1 cell, not 2"),
        (MAP_HEADER + ".....\n.....", "line 6: the map has 2 rows, but its header says 3"),
        (MAP_HEADER + ".....\n....\n.....", "line 6: the row has 4 cells, not 5"),
        (MAP_HEADER + ".....\n..?..\n.....", "line 6, column 3: unknown character '\\?'"),
        ("type octile\nheight x\nwidth 5\nmap\n", "line 1: the map's header is damaged"),
        (b"\x89PNG\r\n", "damaged PNG"),
        (b"GIF89a", "save it as a PNG"),
        (b"PK\3\4\0\0", "save the grid as CSV"),
        (b"11\0\0\0\0\0\0\0", "not a text grid"),
    ],
)
def test_bad_files_name_the_file_and_the_fault(read, content, message):
    with pytest.raises(InputError, match=message) as caught:
        read(content)
    assert "grid.txt" in str(caught.value)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([[1, 0], [1]], "differ in length"),
        ([[1, 2]], "has 2 at 1,2"),
        ([[1, np.nan]], "has nan at 1,2"),
        ([[1, None]], "has None at 1,2"),
        ([1, 0], "a table of 0 and 1"),
        (None, "a table of 0 and 1"),
    ],
)
def test_bad_tables(source, message):
    with pytest.raises(InputError, match=message):
        load_grid(source)


@pytest.mark.parametrize("form", ["digits", "commas", "json", "blanks", "map"])
def test_the_limit_on_cells(read, form):
    assert read(FORMS[form], max_cells=15).size == 15
    with pytest.raises(LimitError, match="max_cells="):
        read(FORMS[form], max_cells=14)


@pytest.mark.parametrize(
    "rows",
    [
        ["#####", "#   #", "# #", "#####"],
        ["  #", " # #", "#   #", " # #", "  #"],
        ["##### ", "#   ##", "# # # ", "##### "],
    ],
    ids=["an exit", "a diamond", "padded"],
)
def test_a_drawing_need_not_have_a_straight_edge(rows):
    width = max(map(len, rows))
    expected = [[cell == " " for cell in row.ljust(width)] for row in rows]
    assert load_grid(rows).free.tolist() == expected


@pytest.mark.parametrize("line", ["{},", ",{}", "{}"])
def test_empty_columns_are_not_skipped_silently(run, line):
    notes = run("maze", "-", stdin=table(",", line=line)).stderr
    assert ("skipped empty columns, and read 5 columns" in notes) == ("," in line)


def test_what_is_skipped_is_said(run):
    notes = run("maze", "-", stdin="Level one\n11\n\n11\n").stderr
    assert "skipped the text around the grid, on line 1" in notes
    assert "warning: standard input: skipped blank lines" in notes
