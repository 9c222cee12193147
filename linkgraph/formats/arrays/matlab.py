"""MATLAB's .mat files, up to version 7, through scipy."""

import io
import math
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.sparse
from scipy.io import loadmat, whosmat

from linkgraph.errors import LimitError
from linkgraph.files import MAX_UNPACKED_BYTES
from linkgraph.formats.arrays.numpy_arrays import checked_sparse, chosen_matrix, explained
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph

_HEADER_BYTES = 128
_TAG_BYTES = 8
# The types of elements, and the classes of arrays, as the format numbers them.
_MATRIX, _COMPRESSED = 14, 15
_PLAIN_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_CELL, _STRUCT, _OBJECT, _CHARACTERS, _SPARSE, _FUNCTION, _OPAQUE = 1, 2, 3, 4, 5, 16, 17
_COMPLEX_FLAG = 1 << 11
# How many plain elements start an array: its flags, shape and name, and what its class adds.
_PLAIN_PARTS = {_CELL: 3, _STRUCT: 5, _OBJECT: 6, _SPARSE: 6, _FUNCTION: 3, _OPAQUE: 4}


def read_matlab(file: InputFile) -> IndexedGraph:
    data = file.data()
    if data.startswith(b"MATLAB 7.3"):
        raise file.error("this is a MAT-file of version 7.3, which is HDF5; save it with -v7")
    with explained(file, "MATLAB"):
        if 0 in data[:4]:  # Version 4, in which an empty text may declare any number of rows.
            for _, shape, _ in whosmat(io.BytesIO(data)):
                file.check_node_count(max(shape))
        else:
            _check_elements(file, memoryview(data))
        variables = dict(_flattened("", loadmat(io.BytesIO(data), spmatrix=False)))
        matrices = {name: value for name, value in variables.items() if _is_matrix(value)}
        for matrix in filter(scipy.sparse.issparse, matrices.values()):
            file.check_node_count(max(matrix.shape))
            checked_sparse(matrix)
    texts = list(filter(None, map(_texts, variables.values())))
    return chosen_matrix(file, matrices, texts)


def _flattened(prefix: str, variables: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The fields of a struct count as variables, as does SuiteSparse's ``Problem.A``."""
    for name, value in variables.items():
        if name.startswith("__"):
            continue
        if isinstance(value, np.ndarray) and value.dtype.names and value.size == 1:
            fields = dict(zip(value.dtype.names, value.item(), strict=True))
            yield from _flattened(f"{prefix}{name}.", fields)
        else:
            yield prefix + name, value


def _is_matrix(value: Any) -> bool:
    return getattr(value, "ndim", 0) == 2 and value.dtype.kind in "biufc"


def _texts(value: Any) -> list[str] | None:
    """The rows of a matrix of characters, or the cells of a vector of strings."""
    if not isinstance(value, np.ndarray):
        return None
    if value.dtype.kind == "U":
        return [text.rstrip() for text in value.ravel().tolist()]
    is_cells = value.dtype.kind == "O" and value.size in value.shape
    if is_cells and all(_is_string(cell) for cell in value.flat):
        return [cell.item() for cell in value.flat]
    return None


def _is_string(cell: Any) -> bool:
    return isinstance(cell, np.ndarray) and cell.dtype.kind == "U" and cell.size == 1


def _check_elements(file: InputFile, data: memoryview) -> None:
    """scipy trusts the tags of versions 5 to 7, and on a damaged one the process crashes."""
    order = "<" if bytes(data[_HEADER_BYTES - 2 : _HEADER_BYTES]) == b"IM" else ">"
    room = MAX_UNPACKED_BYTES
    for kind, content in _elements(data[_HEADER_BYTES:], order):
        if kind == _COMPRESSED:
            unpacked = zlib.decompressobj().decompress(content, room + 1)
            room -= len(unpacked)
            if room < 0:
                raise LimitError(f"{file.name} unpacks to more than 1 GB; save it as sparse")
            ((kind, content),) = _elements(memoryview(unpacked), order)
        _check_array(file, kind, content, order)


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    start = 0
    while start < len(data):
        kind, size = struct.unpack_from(f"{order}II", data, start)
        small_size = kind >> 16
        if small_size:  # Up to four bytes stand in the second half of the tag itself.
            yield kind & 0xFFFF, data[start + 4 : start + _TAG_BYTES][:small_size]
            start += _TAG_BYTES
            continue
        start += _TAG_BYTES
        if start + size > len(data):
            raise ValueError("it is cut short")
        yield kind, data[start : start + size]
        start += size
        if kind != _COMPRESSED:
            padding = -size % _TAG_BYTES
            start += padding


def _check_array(file: InputFile, kind: int, content: memoryview, order: str) -> None:
    if kind != _MATRIX:
        raise ValueError("an element is of no known type")
    if not content:
        return
    parts = list(_elements(content, order))
    flags, _ = struct.unpack(f"{order}II", parts[0][1])
    array_class = flags & 0xFF
    count = _PLAIN_PARTS.get(array_class, 4)
    holds_numbers = _SPARSE <= array_class < _FUNCTION
    if holds_numbers and flags & _COMPLEX_FLAG:
        count += 1
    plain, inner = parts[:count], parts[count:]
    if len(plain) < count or any(kind not in _PLAIN_TYPES for kind, _ in plain):
        raise ValueError("an array lacks some of its parts")
    if array_class != _OPAQUE:
        sizes = parts[1][1]
        shape = struct.unpack(f"{order}{len(sizes) // 4}i", sizes)
        if array_class == _SPARSE:
            file.check_node_count(max(shape))
        elif min(shape) < 0 or math.prod(shape) > len(content):
            raise ValueError("an array is too short for its shape")
    if inner and (holds_numbers or array_class == _CHARACTERS):
        raise ValueError("an array has too many parts")
    for kind, part in inner:
        _check_array(file, kind, part, order)
