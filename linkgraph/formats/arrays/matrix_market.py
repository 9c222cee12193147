"""MatrixMarket. scipy reads the start of a number and ignores the rest, so the text is checked."""

import io
import re
from typing import TextIO

from scipy.io import mminfo, mmread, mmwrite

from linkgraph.formats.arrays.numpy_arrays import explained, graph_of_matrix
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph
from linkgraph.messages import option
from linkgraph.text import shorten

_HEADER = re.compile(rb"(?:\s*+%[^\n]*+)*+\s*+[^\n]*+\n")
_REAL = rb"[+-]?+(?:(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?+\d++)?+|(?i:inf(?:inity)?|nan))"
_VALUE_OF_FIELD = {"pattern": None, "integer": rb"[+-]?+\d++(?:\.0*+)?+", "real": _REAL}


def read_matrix_market(file: InputFile) -> IndexedGraph:
    data = file.text().lstrip().encode(errors="replace") + b"\n"
    # The Network Repository writes one per cent sign.
    data = re.sub(rb"\A%%?MatrixMarket", b"%%MatrixMarket", data, count=1, flags=re.IGNORECASE)
    if not data.startswith(b"%%MatrixMarket"):
        raise file.error(
            f"it lacks the line %%MatrixMarket; add it, or say {option('input_format', 'table')}", 1
        )
    with explained(file, "MatrixMarket"):
        rows, columns, entries, layout, field, symmetry = mminfo(io.BytesIO(data))
    file.check_node_count(max(rows, columns))
    if field == "complex":
        raise file.error("holds complex values; save a matrix of real numbers")
    if entries > 2 * len(data):
        raise file.error(
            f"the header declares {entries:,} entries, more than the file holds; "
            "it may be truncated, so copy it again"
        )
    data = _checked(file, data, layout, field)
    with explained(file, "MatrixMarket"):
        matrix = mmread(io.BytesIO(data), spmatrix=False)
    file.assumed.append("MatrixMarket")
    is_mirrored = layout == "coordinate" and symmetry != "general" and field != "pattern"
    if is_mirrored and matrix.tocsr().nnz < matrix.nnz:
        file.warn(f"it is {symmetry} but repeats entries; if it has both halves, call it general")
    return graph_of_matrix(file, matrix.astype(bool) if field == "pattern" else matrix)


def _checked(file: InputFile, data: bytes, layout: str, field: str) -> bytes:
    """With Fortran's exponents, as in ``1.5D+02``, respelt."""
    header = _HEADER.match(data)
    start = header.end() if header else len(data)
    body = data[start:].translate(bytes.maketrans(b"dD", b"ee")).replace(b" +", b" ")
    data = data[:start] + body
    indices = [rb"\d++"] * 2 if layout == "coordinate" else []
    value = _VALUE_OF_FIELD.get(field, _REAL)
    entry = rb"[ \t]++".join([*indices, value] if value else indices)
    sound = re.compile(rb"(?:\s*+" + entry + rb"[ \t]*+\n)*+\s*+").match(data, start)
    if sound and sound.end() < len(data):
        line = data[sound.end() : data.find(b"\n", sound.end())].decode(errors="replace")
        raise file.error(
            f"{shorten(line, 40)!r} is no entry of a {field} {layout} matrix; "
            "mend it, or the type in the first line",
            data.count(b"\n", 0, sound.end()) + 1,
        )
    return data


def write_matrix_market(graph: IndexedGraph, file: TextIO) -> None:
    buffer = io.BytesIO()
    field = "real" if graph.weighted else "pattern"
    symmetry = "general" if graph.directed else "symmetric"
    mmwrite(buffer, graph.adjacency, comment="", field=field, symmetry=symmetry)
    file.write(buffer.getvalue().decode())
