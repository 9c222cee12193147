"""From a dense or sparse array to a graph, and the .npy and .npz files that hold them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import scipy.sparse

from linkgraph.errors import LimitError, LinkgraphError
from linkgraph.files import MAX_UNPACKED_BYTES
from linkgraph.formats.direction import from_matrix
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.modes import numbered_side, of_incidence
from linkgraph.formats.tables.readings import graph_of
from linkgraph.formats.tables.table import table_of
from linkgraph.graph import Floats, IndexedGraph, Ints
from linkgraph.messages import option
from linkgraph.text import counted, listed


@contextmanager
def explained(file: InputFile, kind: str) -> Iterator[None]:
    try:
        yield
    except LinkgraphError:
        raise
    except Exception as error:  # On a damaged file, numpy and scipy fail in every way there is.
        reason = " ".join(str(error).split()) or type(error).__name__
        if reason.startswith("Object arrays"):
            raise file.error(
                "holds pickled objects, which are never loaded; save plain numbers"
            ) from error
        raise file.error(f"not a readable {kind} file ({reason}); copy it again") from error


def graph_of_array(
    file: InputFile, array: Any, labels: Sequence[str] | None = None
) -> IndexedGraph:
    """A dense array that is not square may list edges, and one of text is read as a table."""
    if array.ndim != 2:
        raise file.error(f"has {counted(array.ndim, 'dimension')}; a matrix has 2")
    if isinstance(array, np.ndarray):
        if not array.nbytes:  # Its sides may then be of any length, at no cost to the file.
            raise file.error(f"the array of shape {array.shape} is empty; give a matrix")
        if array.dtype.kind in "UO":
            return graph_of(table_of(file, array.tolist()), file.shape)
        if array.dtype.kind in "iuf" and _lists_edges(file, array):
            table = table_of(file, array.tolist())
            return graph_of(table, "edges")
    return graph_of_matrix(file, array, labels)


def _lists_edges(file: InputFile, array: Any) -> bool:
    rows, columns = array.shape
    if file.shape is not None:
        return file.shape == "edges"
    if file.options.has_two_modes:
        return False
    if rows == columns or columns not in (2, 3):
        return False
    are_whole = array[:, :2] % 1 == 0
    return bool(are_whole.all())


def graph_of_matrix(
    file: InputFile, matrix: Any, labels: Sequence[str] | None = None
) -> IndexedGraph:
    if matrix.dtype.kind not in "biuf":
        raise file.error(f"holds {matrix.dtype} values; save a matrix of real numbers")
    rows, columns = matrix.shape
    has_two_modes = file.options.has_two_modes
    if rows != columns and not has_two_modes:
        raise file.error(
            f"the matrix is not square: {rows:,} rows by {columns:,} columns; give each node a "
            f"row and a column, or say {option('two_mode', True)} if they are different things"
        )
    file.check_node_count(rows + columns if has_two_modes else rows)
    keep_zeros = file.options.keep_zeros
    is_triangle = False
    if isinstance(matrix, np.ndarray):
        sources, targets = np.nonzero(np.ones_like(matrix) if keep_zeros else matrix)
        weights = matrix[sources, targets].astype(np.float64)
        is_triangle = _lacks_one_half(rows, sources, targets, weights)
    else:
        stored = matrix.tocoo()
        sources, targets, weights = stored.row, stored.col, stored.data
        zeros = int((weights == 0).sum())
        if zeros and not keep_zeros:
            file.assumed.append(
                f"{counted(zeros, 'stored zero')} taken as no edge (see "
                f"{option('keep_zeros', True)})"
            )
    keep = np.isfinite(weights)
    if not keep_zeros:
        keep &= weights != 0
    # A pattern says only where the edges are, however often it says so.
    is_pattern = matrix.dtype.kind == "b" and not keep_zeros and not file.options.count_repeats
    ends = sources[keep], targets[keep]
    kept_weights = None if is_pattern else weights[keep]
    if has_two_modes:
        row_names = labels or numbered_side("row", rows)
        column_names = labels or numbered_side("column", columns)
        graph = of_incidence(row_names, column_names, ends, kept_weights)
    else:
        nodes = labels or file.numbered_nodes(rows)
        graph = IndexedGraph.from_edges(nodes, *ends, kept_weights, directed=True)
    repeats = int(keep.sum()) - graph.edge_count
    if repeats:
        how = f"merged (see {option('count_repeats', True)})" if is_pattern else "added up"
        file.assumed.append(f"{counted(repeats, 'repeated entry', 'repeated entries')} {how}")
    return from_matrix(graph, file, is_triangle=is_triangle)


def _lacks_one_half(size: int, sources: Ints, targets: Ints, weights: Floats) -> bool:
    """Whether one side of the diagonal is all NaN, and the other has none."""
    is_missing = np.isnan(weights)
    above = int((is_missing & (sources < targets)).sum())
    below = int((is_missing & (sources > targets)).sum())
    half = size * (size - 1) // 2
    return size > 1 and {above, below} == {0, half}


def chosen_matrix(
    file: InputFile, arrays: dict[str, Any], texts: Sequence[Sequence[str]]
) -> IndexedGraph:
    """The graph in one of several named arrays. A list of as many texts gives it its names."""
    names = list(arrays)
    tables = [name for name in names if min(arrays[name].shape) > 1]
    square = [name for name in tables if arrays[name].shape[0] == arrays[name].shape[1]]
    likely = square or tables or names
    if not likely:
        raise file.error("holds no matrix of numbers; save the adjacency matrix in it")
    if file.options.sheet is None and len(likely) > 1:
        raise file.error(f"name one of its matrices with {option('sheet')}: {listed(likely, 20)}")
    name = likely[0] if file.options.sheet is None else names[file.choice("matrix", names)]
    if len(names) > 1:
        file.assumed.append(f"the matrix {name} (see {option('sheet')})")
    size = arrays[name].shape[0] if name in square else None
    fitting = [labels for labels in texts if len(labels) == size and len(set(labels)) == size]
    labels = fitting[0] if len(fitting) == 1 else None
    return graph_of_array(file, arrays[name], labels)


def read_npy(file: InputFile) -> IndexedGraph:
    with explained(file, ".npy"):
        array = _loaded(file)
    return graph_of_array(file, array)


def read_npz(file: InputFile) -> IndexedGraph:
    with explained(file, ".npz"), _loaded(file) as archive:
        if sum(member.file_size for member in archive.zip.infolist()) > 4 * MAX_UNPACKED_BYTES:
            raise LimitError(f"{file.name} unpacks to more than 4 GB; save it as sparse")
        if {"format", "shape", "data"} <= set(archive):
            file.check_node_count(int(archive["shape"].max()))
            file.stream.seek(0)
            return graph_of_array(file, checked_sparse(scipy.sparse.load_npz(file.stream)))
        arrays = dict(archive)
        vectors = [array for array in arrays.values() if array.ndim == 1 and array.nbytes]
    tables = {name: array for name, array in arrays.items() if array.ndim == 2}
    texts = [vector.tolist() for vector in vectors if vector.dtype.kind == "U"]
    return chosen_matrix(file, tables, texts)


def _loaded(file: InputFile) -> Any:
    file.stream.seek(0)
    return np.load(file.stream, allow_pickle=False)


def checked_sparse(matrix: Any) -> Any:
    """Indices that lead outside a matrix would crash scipy."""
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)
    return matrix
