"""A check of the elements of a MAT-file: scipy trusts their tags, and crashes on a bad one."""

import math
import struct
import zlib
from collections.abc import Iterator

from linkgraph.errors import LimitError
from linkgraph.files import MAX_UNPACKED_BYTES
from linkgraph.formats.input_file import InputFile

HEADER_BYTES, _TAG_BYTES = 128, 8
_MATRIX, _COMPRESSED = 14, 15
_PLAIN_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_CELL, _STRUCT, _OBJECT, _CHARACTERS, _SPARSE, _FUNCTION, _OPAQUE = 1, 2, 3, 4, 5, 16, 17
_VALUE_BYTES_OF_VERSION_4 = (8, 4, 4, 2, 2, 1)
_COMPLEX_FLAG = 1 << 11
# How many plain elements start an array: its flags, shape and name, and what its class adds.
_PLAIN_PARTS = {_CELL: 3, _STRUCT: 5, _OBJECT: 6, _SPARSE: 6, _FUNCTION: 3, _OPAQUE: 4}


def check_elements(file: InputFile) -> None:
    """Raises `ValueError` or the like for a file that scipy must not see."""
    data = memoryview(file.data())
    if 0 in data[:4]:
        _check_version_4(data)
        return
    order = "<" if bytes(data[HEADER_BYTES - 2 : HEADER_BYTES]) == b"IM" else ">"
    room = MAX_UNPACKED_BYTES
    for kind, content in _elements(data[HEADER_BYTES:], order):
        if kind == _COMPRESSED:
            unpacked = zlib.decompressobj().decompress(content, room + 1)
            if (room := room - len(unpacked)) < 0:
                raise LimitError(f"{file.name} unpacks to more than 1 GB; save it as sparse")
            ((kind, content),) = _elements(memoryview(unpacked), order)
        _check_array(file, kind, content, order)


def _check_version_4(data: memoryview) -> None:
    """Each matrix has a header of five numbers, its name and its values."""
    starts_with_its_low_byte = data[3] == 0 and data[0] < 100 and data[1] == 0
    order = "<" if starts_with_its_low_byte else ">"
    start = 0
    while start < len(data):
        kind, rows, columns, is_complex, name = struct.unpack_from(f"{order}5I", data, start)
        parts = 2 if is_complex == 1 and kind % 10 != 2 else 1
        start += 20 + name + rows * columns * parts * _VALUE_BYTES_OF_VERSION_4[kind // 10 % 10]
        if max(start, rows if kind % 10 == 1 else 0) > len(data):
            raise ValueError("it is cut short")


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    start = 0
    while start < len(data):
        kind, size = struct.unpack_from(f"{order}II", data, start)
        if kind >> 16:  # Up to four bytes stand in the tag itself.
            yield kind & 0xFFFF, data[start + 4 : start + 4 + min(kind >> 16, 4)]
            start += _TAG_BYTES
            continue
        start += _TAG_BYTES
        if start + size > len(data):
            raise ValueError("it is cut short")
        yield kind, data[start : start + size]
        start += size if kind == _COMPRESSED else size + -size % _TAG_BYTES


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
        shape = struct.unpack(f"{order}{len(parts[1][1]) // 4}i", parts[1][1])
        if array_class == _SPARSE:
            file.check_node_count(max(shape))
        elif not 0 <= math.prod(shape) <= len(content) or min(shape) < 0:
            raise ValueError("an array is too short for its shape")
    if inner and (holds_numbers or array_class == _CHARACTERS):
        raise ValueError("an array has too many parts")
    for kind, part in inner:
        _check_array(file, kind, part, order)
