"""Matrices saved by numpy and scipy: .npy, .npz and MatrixMarket."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from linkgraph.errors import LimitError, LinkgraphError
from linkgraph.files import MAX_UNPACKED_BYTES
from linkgraph.formats.direction import from_matrix
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Values
from linkgraph.formats.tables.reader import graph_of
from linkgraph.formats.tables.table import Row, Table
from linkgraph.indexed import IndexedGraph, plain_number
from linkgraph.text import listed


@contextmanager
def _explained(file: InputFile, kind: str) -> Iterator[None]:
    try:
        yield
    except LinkgraphError:
        raise
    except (
        ValueError,
        KeyError,
        TypeError,
        EOFError,
        OverflowError,
        RuntimeError,
        zlib.error,
        zipfile.BadZipFile,
    ) as error:
        raise file.error(f"not a readable {kind} file ({error}); save it again") from error


def read_matrix_market(file: InputFile) -> IndexedGraph:
    from scipy.io import mminfo, mmread

    data = re.sub(r"\r\n?", "\n", file.text().lstrip()).encode() + b"\n"
    if data.startswith(b"%MatrixMarket"):  # As the Network Repository spells it.
        data = b"%" + data
    with _explained(file, "MatrixMarket"):
        rows, columns, entries, *_ = mminfo(io.BytesIO(data))
        file.check_node_count(max(rows, columns))
        if entries > 2 * len(data):
            raise file.error(
                f"the header declares {entries:,} entries, more than the file holds; "
                "it may be truncated, so copy it again"
            )
        matrix = mmread(io.BytesIO(data), spmatrix=False)
    file.assumed.append("MatrixMarket")
    return _graph_of(file, matrix)


def read_npy(file: InputFile) -> IndexedGraph:
    with _explained(file, ".npy"):
        size = file.stream.seek(0, io.SEEK_END)
        return _graph_of(file, _read_array(file, file.stream, size))


def read_npz(file: InputFile) -> IndexedGraph:
    with _explained(file, ".npz"), zipfile.ZipFile(file.stream) as archive:
        if sum(info.file_size for info in archive.infolist()) > 4 * MAX_UNPACKED_BYTES:
            raise LimitError(f"{file.name} unpacks to more than 4 GB; save it as sparse")
        arrays = {
            info.filename.removesuffix(".npy"): _read_array(
                file, archive.open(info), info.file_size
            )
            for info in archive.infolist()
        }
        if {"format", "shape", "data"} <= arrays.keys():
            file.check_node_count(int(arrays["shape"].max()))
            file.stream.seek(0)
            sparse = scipy.sparse.load_npz(file.stream)
            if hasattr(sparse, "check_format"):
                sparse.check_format(full_check=True)  # Unchecked indices would crash scipy.
            return _graph_of(file, sparse)

    tables = [name for name, array in arrays.items() if array.ndim == 2]
    chosen = [name for name in tables if file.options.sheet in (None, name)]
    if len(chosen) != 1:
        raise file.error(f"name one of its matrices with --sheet: {listed(tables) or 'none'}")
    matrix = arrays[chosen[0]]
    texts = [a for a in arrays.values() if a.dtype.kind == "U" and a.shape == matrix.shape[:1]]
    labels = texts[0].tolist() if len(texts) == 1 and len(set(texts[0])) == len(matrix) else None
    return _graph_of(file, matrix, labels)


def _read_array(file: InputFile, member: IO[bytes], size: int) -> NDArray[Any]:
    """`numpy.load`, after a look at the header: it would allocate whatever that declares."""
    npy = np.lib.format
    member.seek(0)
    is_first_version = npy.read_magic(member) == (1, 0)
    shape, _, dtype = (
        npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    )(member)
    if dtype.hasobject:
        raise file.error("holds pickled objects, which are never loaded; save plain numbers")
    if math.prod(shape) * dtype.itemsize > size:
        file.check_node_count(max(shape))
        raise file.error(f"is too short for its shape {shape}; copy it again")
    member.seek(0)
    array: NDArray[Any] = npy.read_array(member, allow_pickle=False)
    return array


def _graph_of(file: InputFile, matrix: Any, labels: list[str] | None = None) -> IndexedGraph:
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise file.error(
            f"holds {matrix.dtype} values in {matrix.ndim} dimensions; save a real matrix"
        )
    rows, columns = matrix.shape
    is_dense, is_triangle = isinstance(matrix, np.ndarray), False
    if is_dense and rows != columns and columns in (2, 3):
        cells = ([str(plain_number(float(cell))) for cell in row] for row in matrix.tolist())
        table = Table(file, [Row(*row) for row in enumerate(cells, 1)], Values("."))
        return graph_of(table, "edges")
    if rows != columns:
        raise file.error(
            f"the matrix is not square: {rows:,} rows by {columns:,} columns; "
            "give each node a row and a column"
        )
    if is_dense:
        sources, targets = np.nonzero(np.ones_like(matrix) if file.options.keep_zeros else matrix)
        weights = matrix[sources, targets].astype(np.float64)
        missing = np.isnan(weights)
        halves = {int((missing & half).sum()) for half in (sources < targets, sources > targets)}
        is_triangle = rows > 1 and halves == {0, rows * (rows - 1) // 2}
    else:
        stored = matrix.tocoo()
        sources, targets, weights = stored.row, stored.col, stored.data
    keep = np.isfinite(weights) & ((weights != 0) | file.options.keep_zeros)
    nodes = labels or file.numbered_nodes(rows)
    graph = IndexedGraph.from_edges(
        nodes, sources[keep], targets[keep], weights[keep], directed=True
    )
    return from_matrix(graph, file, is_triangle=is_triangle)
