"""From an array, a data frame, a networkx graph or an open file to a graph."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse

from linkgraph.errors import InputError
from linkgraph.files import unpacked
from linkgraph.formats import read_file, with_options_applied
from linkgraph.formats.arrays.numpy_arrays import graph_of_array, graph_of_matrix
from linkgraph.formats.building import FileEdges, FileNodes
from linkgraph.formats.graphs.json_layouts import graph_of_record
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.headings import end_columns
from linkgraph.formats.tables.readings import graph_of
from linkgraph.formats.tables.table import spelt, table_of
from linkgraph.graph import IndexedGraph, index
from linkgraph.graph.attributes import DISTANCES, WEIGHTS_ARE
from linkgraph.graph.merged_values import last_value
from linkgraph.options import LoadOptions

_MOST_NODES = 2**31 - 1


def read_object(source: Any, options: LoadOptions) -> IndexedGraph:
    if hasattr(source, "read") and not hasattr(source, "columns"):
        return _read_open_file(source, options)
    shape = options.input_format if options.input_format in ("matrix", "edges") else None
    # What is in memory declares nothing.
    limitless = replace(options, max_nodes=options.max_nodes or _MOST_NODES)
    file = InputFile(f"the {type(source).__name__}", io.BytesIO(), limitless, shape=shape)
    return with_options_applied(_graph_of(file, source), file, options)


def _read_open_file(source: Any, options: LoadOptions) -> IndexedGraph:
    name = getattr(source, "name", None)
    if not name or not isinstance(name, str):
        name = "the file"
    try:
        data = source.read()
    except UnicodeError as error:
        raise InputError(f"cannot read {name} ({error}); open it with 'rb'") from error
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"cannot read {name} ({error}); give a file open for reading") from error
    own = options
    if isinstance(data, str):
        data = data.encode(errors="replace")
        own = replace(options, encoding="utf-8")
    return read_file(InputFile(name, io.BytesIO(unpacked(data, name)), own), options)


def _graph_of(file: InputFile, source: Any) -> IndexedGraph:
    if hasattr(source, "columns") and hasattr(source, "iloc"):
        return _graph_of_frame(file, source)
    if hasattr(source, "is_multigraph"):
        return _with_names(file, source)
    if scipy.sparse.issparse(source):
        return graph_of_array(file, source)
    if isinstance(source, np.ma.MaskedArray):
        filled = np.ma.filled(source.astype(np.float64), np.nan)
        return graph_of_array(file, np.asarray(filled))
    if isinstance(source, np.ndarray):
        return graph_of_array(file, np.asarray(source))
    if isinstance(source, list | tuple) and all(isinstance(row, list | tuple) for row in source):
        return graph_of_record(file, list(source))
    raise InputError(
        f"cannot load a {type(source).__name__}; give a path, an open file, a numpy or scipy "
        "array, a pandas DataFrame or a networkx graph"
    )


def _with_names(file: InputFile, source: Any) -> IndexedGraph:
    """The nodes of whatever `load` returns are strings."""
    if len(set(map(str, source))) < len(source):
        index(source).check_names()
    if file.options.weights_are is None and source.graph.get(WEIGHTS_ARE.key) == DISTANCES:
        file.options = replace(file.options, weights_are=DISTANCES)
    nodes, edges = FileNodes(file), FileEdges(file)
    for node, attributes in source.nodes(data=True):
        nodes.declare(str(node), attributes)
    directed = source.is_directed()
    for tail, head, attributes in source.edges(data=True):
        edges.add(
            nodes.positions[str(tail)], nodes.positions[str(head)], attributes, directed=directed
        )
    graph = edges.graph(list(nodes.positions), directed_if_empty=directed, is_ours=True)
    return replace(nodes.attached(graph), graph_data=dict(source.graph))


def _graph_of_frame(file: InputFile, frame: Any) -> IndexedGraph:
    """A matrix if its index has the labels of its columns, or any labels over numbers alone."""
    headings, stubs = list(map(str, frame.columns)), list(map(str, frame.index))
    if not headings:
        raise file.error("it has no columns; give a matrix, or a table of edges")
    are_numbers = all(getattr(kind, "kind", "O") in "biuf" for kind in frame.dtypes)
    is_square = sorted(headings) == sorted(set(stubs)) and len(stubs) == len(headings)
    if file.shape != "edges" and are_numbers and is_square:
        row_of = {stub: row for row, stub in enumerate(stubs)}
        in_column_order = [row_of[name] for name in headings]
        matrix = frame.to_numpy(np.float64, na_value=np.nan)[in_column_order]
        return graph_of_matrix(file, matrix, headings)

    columns = [frame.iloc[:, place] for place in range(len(headings))]
    cells = [column.astype(object).where(column.notna(), None).tolist() for column in columns]
    has_stubs = frame.index.dtype.kind not in "iu" and file.shape != "edges"
    if has_stubs and (is_square or (are_numbers and not end_columns(headings))):
        table = [["", *headings], *zip(stubs, *cells, strict=True)]
        return graph_of(table_of(file, table, has_header=True), file.shape or "matrix")
    table = [headings, *zip(*cells, strict=True)]
    graph = graph_of(table_of(file, table, has_header=True), file.shape)
    return _with_own_types(graph, dict(zip(headings, cells, strict=True)))


def _with_own_types(graph: IndexedGraph, columns: dict[str, list[Any]]) -> IndexedGraph:
    """A table's cells are text, and the frame's need not be."""
    edge_data = dict(graph.edge_data)
    for key in edge_data.keys() & columns.keys():
        originals = {spelt(value): value for value in columns[key]}
        texts = {edge: last_value(value) for edge, value in edge_data[key].items()}
        edge_data[key] = {edge: originals.get(text, text) for edge, text in texts.items()}
    return replace(graph, edge_data=edge_data)
