"""The files of numpy and scipy."""

import io
import zipfile

import numpy as np
import pytest
from scipy import sparse
from support import check

import linkgraph


def test_numpy_and_scipy_files(tmp_path):
    matrix = np.array([[0, 2, 0], [0, 0, 0], [0, 0, 0]])
    np.save(tmp_path / "dense.npy", matrix)
    np.savez_compressed(tmp_path / "dense.npz", matrix)
    sparse.save_npz(tmp_path / "sparse.npz", sparse.csc_array(matrix))
    for path in tmp_path.iterdir():
        check(linkgraph.load(path), "1>2:2 3")


def test_pickles_are_never_opened(tmp_path):
    np.save(tmp_path / "m.npy", np.array([[0, 1], [1, 0]], object))
    with pytest.raises(linkgraph.InputError, match="pickled"):
        linkgraph.load(tmp_path / "m.npy")


@pytest.mark.parametrize("suffix", [".npy", ".npz"])
@pytest.mark.parametrize(
    ("kind", "shape"), [("<f8", (10**7, 10**7)), ("<f8", (9000, 9000)), ("<U1", (10**12, 0))]
)
def test_a_header_that_declares_more_than_the_file_holds(tmp_path, suffix, kind, shape):
    header, path = io.BytesIO(), tmp_path / f"m{suffix}"
    declared = {"descr": kind, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, declared)
    if suffix == ".npy":
        path.write_bytes(header.getvalue())
    else:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("m.npy", header.getvalue())
    with pytest.raises(linkgraph.InputError, match=r"not a readable|is empty"):
        linkgraph.load(path)
