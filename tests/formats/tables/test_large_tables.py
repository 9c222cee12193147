"""The fast paths give what the slow ones would."""

import csv
import random
import re

import numpy as np
import pytest
from support import weighted_edges

import linkgraph


def sparse_cells(zero):
    cells = np.full((120, 120), zero, object)
    rng = np.random.default_rng(0)
    others = ["1", "10", "0.5", "100.000", "0.0001", "-2", "00", "1e-3", "NA", "0.0"]
    cells[rng.random(cells.shape) < 0.03] = "?"
    cells[20:30, 1] = cells[25:35, -1] = cells[40] = "?"
    cells[cells == "?"] = rng.choice(others, (cells == "?").sum())
    return cells


@pytest.mark.parametrize("zero", ["0", "0.000", "0.000000000000000000e+00"])
@pytest.mark.parametrize(
    ("gap", "end"), [(",", ""), (", ", ""), ("\t", ""), (" ", ""), ("   ", "  "), (";", ";")]
)
def test_cells_keep_their_columns_among_long_runs_of_zeros(tmp_path, zero, gap, end):
    cells = sparse_cells(zero)
    (tmp_path / "m.txt").write_text("".join(f"{gap.join(row)}{end}\n" for row in cells))
    wanted = {
        (str(row + 1), str(column + 1)): float(cell)
        for (row, column), cell in np.ndenumerate(cells)
        if cell != "NA" and float(cell)
    }
    assert weighted_edges(linkgraph.load(tmp_path / "m.txt")) == wanted


@pytest.mark.parametrize("cell", ["0.0.000", "O.000", "0.000 0.000"])
def test_a_bad_cell_among_long_runs_of_zeros_is_named(tmp_path, cell):
    cells = sparse_cells("0.000")
    cells[100, 70] = cell
    (tmp_path / "m.csv").write_text("".join(f"{','.join(row)}\n" for row in cells))
    with pytest.raises(linkgraph.InputError, match=r"101\D+71\b.*is not a number"):
        linkgraph.load(tmp_path / "m.csv")


def test_a_table_longer_than_one_chunk(tmp_path):
    matrix = (np.random.default_rng(0).random((1100, 1100)) < 0.01) * 1.0
    matrix[-1, 3] = 0.5
    np.savetxt(tmp_path / "m.csv", matrix, "%g", ",")
    wanted = {(str(r + 1), str(c + 1)): matrix[r, c] for r, c in np.argwhere(matrix)}
    assert weighted_edges(linkgraph.load(tmp_path / "m.csv")) == wanted


@pytest.mark.parametrize(("delimiter", "quoting"), [(",", 0), (";", 2), ("\t", 0), (" ", 0)])
def test_a_long_edge_table_loses_no_row(tmp_path, delimiter, quoting):
    rng, wanted = random.Random(0), {}
    with (path := tmp_path / "m.txt").open("w", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
        writer.writerow(["Source", "Target", "Weight", "Row"])
        for row in range(40_000):
            ends = f"n{rng.randrange(500)}", f"n{rng.randrange(500)}"
            if row == 15_000:
                file.write("\n# a remark\n")
                ends = "a, b", 'c "d"'
            writer.writerow([*ends, row % 7 + 1, row])
            total = wanted.get(ends, {"weight": 0})["weight"] + row % 7 + 1
            wanted[ends] = {"weight": total, "Row": str(row)}
    assert dict(linkgraph.load(path).edges) == wanted

    path.write_text(re.sub(r"(?m)\d(.30000)$", r"x\1", path.read_text()))
    with pytest.raises(linkgraph.InputError, match="line 30004, column 3"):
        linkgraph.load(path)
