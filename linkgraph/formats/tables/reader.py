"""Reading a table, from text or from a spreadsheet, as a matrix or as a list of edges."""

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import is_count
from linkgraph.formats.tables.delimited import read_table
from linkgraph.formats.tables.edge_list import named_columns, read_edge_list
from linkgraph.formats.tables.framing import unframed, without_size_line
from linkgraph.formats.tables.labels import is_matrix
from linkgraph.formats.tables.matrix import read_matrix
from linkgraph.formats.tables.table import Table
from linkgraph.indexed import IndexedGraph


def graph_of(table: Table, shape: str | None = None) -> IndexedGraph:
    """`shape` is ``matrix`` or ``edges`` if the user or the file's name has said which."""
    table, size = without_size_line(unframed(table))
    if shape == "matrix" or (shape is None and not named_columns(table) and is_matrix(table)):
        if shape is None and size is None and _may_be_edges(table):
            table.file.warn("read as a matrix; if it lists edges, say --input-format edges")
        return read_matrix(table, size)
    graph = read_edge_list(table)
    if size is not None and size > len(graph):
        graph = _with_unmentioned_nodes(table, graph, size)
    return graph


def _may_be_edges(table: Table) -> bool:
    """Whether a tiny square has two different node numbers at the start of each row."""
    ends = [row.cells[:2] for row in table.rows]
    return (
        len(ends) <= 3
        and all(len(set(pair)) == 2 and all(map(is_count, pair)) for pair in ends)
        and any(row.cell(number) != "0" for number, row in enumerate(table.rows))
    )


def _with_unmentioned_nodes(table: Table, graph: IndexedGraph, size: int) -> IndexedGraph:
    """Add the numbered nodes that a size line declares and no edge touches."""
    first = 0 if "0" in graph.positions else 1
    declared = [str(number) for number in range(first, first + size)]
    if not graph.positions.keys() <= set(declared):
        return graph
    nodes = [*graph.nodes, *(name for name in declared if name not in graph.positions)]
    table.file.assumed.append(f"nodes numbered from {first}")
    return IndexedGraph.from_edges(nodes, *graph.edge_arrays(), directed=graph.directed)


def read_text_table(file: InputFile) -> IndexedGraph:
    return graph_of(read_table(file), file.shape)


def read_workbook(file: InputFile) -> IndexedGraph:
    from linkgraph.formats.tables.spreadsheet import read_sheet

    return graph_of(read_sheet(file), file.shape)
