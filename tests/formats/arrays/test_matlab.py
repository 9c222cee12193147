"""MATLAB's files."""

import io

import numpy as np
import pytest
import scipy.io
from scipy import sparse
from support import check

import linkgraph


def test_matlab_structs_labels_and_several_matrices(tmp_path):
    matrix, path = np.array([[0, 2.0], [0, 0]]), tmp_path / "g.mat"
    labels = np.array(["ash", "b"], object)
    scipy.io.savemat(path, {"Problem": {"A": sparse.csc_array(matrix), "id": 7}, "names": labels})
    check(linkgraph.load(path), "ash>b:2")
    scipy.io.savemat(path, {"A": matrix, "B": matrix.T}, do_compression=True)
    with pytest.raises(linkgraph.InputError, match="sheet=: A, B"):
        linkgraph.load(path)
    check(linkgraph.load(path, sheet="B"), "2>1:2")


def test_an_old_matlab_file_that_declares_too_much():
    scipy.io.savemat(file := io.BytesIO(), {"A": np.eye(2)}, format="4")
    data = file.getvalue()
    with pytest.raises(linkgraph.InputError, match="declares 268,435,456 nodes"):
        linkgraph.load(io.BytesIO(data[:4] + b"\0\0\0\x10" * 2 + data[12:]))


def test_a_damaged_matlab_file_is_refused_before_scipy_can_crash():
    scipy.io.savemat(file := io.BytesIO(), {"A": np.eye(2)})
    data = bytearray(file.getvalue())
    data[data.rindex(b"\x09\0\0\0")] = 40  # The type of the numbers.
    with pytest.raises(linkgraph.InputError, match="lacks some of its parts"):
        linkgraph.load(io.BytesIO(data))
