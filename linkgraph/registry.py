"""Every format of matrices and graphs: how it is known, read and written, and what it lacks.

Readers and writers are named, not imported: together they take a second to load.
"""

import os
from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Lacks:
    """What a format cannot hold. `formats.losses` takes it out of a graph, and says so."""

    names: bool = False
    exact_names: str | None = None
    """A pattern for the names that do not come back as they were."""
    direction: bool = False
    """Whether a directed graph that is symmetric comes back undirected."""
    zero_weights: bool = False
    attributes: bool = False
    graph_attributes: bool = False
    structures: bool = True
    """Lists and dictionaries as values, values of several types under one key, a site's faults."""
    characters: str | None = None
    """A pattern for those that no key or value may have."""
    key_characters: str | None = None
    node_keys: tuple[str, ...] = ()
    edge_keys: tuple[str, ...] = ()
    graph_keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Format:
    name: str
    """As ``--input-format`` and ``--format`` spell it."""
    title: str
    reader: str
    suffixes: tuple[str, ...] = ()
    """A file of such a name has this format, unless its content shows another."""
    signature: str | bytes | None = None
    """A pattern for how its text starts, whatever the case; or its bytes, if it is no text."""
    writer: str | None = None
    lacks: Lacks = Lacks()
    other_suffixes: tuple[str, ...] = ()
    """Read as `suffixes` are, but not written."""
    holds_tables: bool = False
    """Whether ``--input-format matrix`` or ``edges`` is about what is inside it."""


_TEXT_TABLE = "tables.readings.read_text_table"
_SURROGATE = "[\ud800-\udfff]"
_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
_NOT_IN_A_CELL = r"\A\s|\s\Z|\A\Z|[\r\x00\x1a\ufeff\ud800-\udfff]"
_COMMENTS = r"(?:\s*+(?:(?:#|//|%)[^\n]*+|/\*.*?\*/))*+\s*+"
_XML_PROLOGUE = r"(?:\s*+(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\])?\s*>))*+\s*+"

# Signatures and suffixes are tried in this order.
_FORMATS = [
    Format("table", "a table", _TEXT_TABLE),
    Format("matrix", "a matrix", _TEXT_TABLE),
    Format(
        "edges",
        "an edge list",
        _TEXT_TABLE,
        (".edges.csv", ".edges", ".edgelist"),
        other_suffixes=(".ncol",),
        writer="tables.writers.write_edge_list",
        lacks=Lacks(exact_names=_NOT_IN_A_CELL, zero_weights=True, attributes=True),
    ),
    Format(
        "csv",
        "a matrix",
        _TEXT_TABLE,
        (".csv",),
        writer="tables.writers.write_matrix",
        lacks=Lacks(exact_names=_NOT_IN_A_CELL, direction=True, zero_weights=True, attributes=True),
    ),
    Format(
        "npy",
        "a numpy array",
        "arrays.numpy_arrays.read_npy",
        signature=rb"\x93NUMPY",
        holds_tables=True,
    ),
    Format(
        "npz",
        "numpy arrays",
        "arrays.numpy_arrays.read_npz",
        signature=rb"PK\x03\x04.{26}[^\x00/]{1,200}\.npy",
        holds_tables=True,
    ),
    Format(
        "spreadsheet",
        "a workbook",
        "tables.readings.read_workbook",
        signature=rb"PK\x03\x04|\xd0\xcf\x11\xe0",
        holds_tables=True,
    ),
    Format(
        "mat",
        "a MATLAB file",
        "arrays.matlab.read_matlab",
        # Version 4 has no mark, but starts with a type, a shape and the length of a name.
        signature=rb"MATLAB \d\.\d MAT-file|[\0-\x34]\0\0\0.{8}[\0\1]\0\0\0[\1-\x40]\0\0\0[A-Z]",
        holds_tables=True,
    ),
    Format(
        "mtx",
        "MatrixMarket",
        "arrays.matrix_market.read_matrix_market",
        (".mtx",),
        r"\s*%%?MatrixMarket",
        "arrays.matrix_market.write_matrix_market",
        Lacks(names=True, direction=True, zero_weights=True, attributes=True),
    ),
    Format(
        "graphml",
        "GraphML",
        "graphs.graphml.read_graphml",
        (".graphml",),
        _XML_PROLOGUE + r"<(?:\w+:)?graphml\b",
        "graphs.graphml.write_graphml",
        Lacks(exact_names=_NOT_IN_XML, characters=_NOT_IN_XML, edge_keys=("key",)),
    ),
    Format(
        "gexf",
        "GEXF",
        "graphs.gexf.read_gexf",
        (".gexf",),
        _XML_PROLOGUE + r"<(?:\w+:)?gexf\b",
        "graphs.gexf.write_gexf",
        Lacks(
            exact_names=_NOT_IN_XML,
            graph_attributes=True,
            characters=_NOT_IN_XML,
            edge_keys=("key", "networkx_key"),
        ),
    ),
    Format(
        "json",
        "JSON",
        "graphs.json_layouts.read_json",
        (".json",),
        r'\s*(?:\{\s*"|\[\s*[\[{]\s*")',
        "graphs.node_link.write_node_link",
        Lacks(structures=False, node_keys=("id",), edge_keys=("source", "target")),
        holds_tables=True,
    ),
    Format(
        "python",
        "a Python literal",
        "graphs.json_layouts.read_python",
        signature=_COMMENTS
        + r"(?:(?:\w+ )?\w+\s*=\s*)?"
        + r"""(?:\{\s*(?:#[^\n]*\s*)?(?:'[^\n']*'|"[^\n"]*"|\w+)\s*:|\[\s*[\[({]\s*['"])""",
    ),
    Format(
        "adjlist",
        "an adjacency list",
        "graphs.neighbour_lists.read_adjacency_list",
        (".adjlist",),
        r"#[^\n]*\n# GMT [^\n]*\n#",
    ),
    Format("lgl", "an LGL file", "graphs.neighbour_lists.read_lgl", (".lgl",)),
    Format("sif", "Cytoscape's SIF", "graphs.neighbour_lists.read_sif", (".sif",)),
    Format(
        "rsparse",
        "R's print of a sparse matrix",
        "arrays.r_sparse.read_r_sparse",
        signature=r"\s*+(?:>[^\n]*+\s*+)*+(?:#[#>] )?\d+ x \d+ sparse Matrix of class",
    ),
    Format(
        "networkx",
        "networkx's edge list",
        "graphs.neighbour_lists.read_attributed_edges",
        signature=r"(?:\s*+#(?: [^\n]*+|[^\n]*+(?<!\})))*+\s*+"
        r"(?=[^\n]*\}[ \t]*$)[^\n]*?[ \t,;|]\{['}]",
    ),
    Format(
        "dot",
        "DOT",
        "graphs.dot.read_dot",
        (".dot", ".gv"),
        _COMMENTS + r'(?:strict\s+)?(?:di)?graph\b\s*+(?:"[^"]*+"|[\w.]*+)' + _COMMENTS + r"\{",
        "graphs.dot.write_dot",
        Lacks(
            exact_names=_SURROGATE,
            characters="[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]",
            node_keys=("linkgraph_name",),
            edge_keys=("key",),
            graph_keys=("charset",),
        ),
    ),
    Format(
        "gml",
        "GML",
        "graphs.gml.read_gml",
        (".gml",),
        _COMMENTS + r'(?:\w++\s++(?:"[^"]*+"|[\w.]++)' + _COMMENTS + r")*+graph\s*+\[",
        "graphs.gml.write_gml",
        Lacks(
            characters=_SURROGATE,
            key_characters=r"\A[^A-Za-z]|[^A-Za-z0-9_]",
            node_keys=("id", "label"),
            edge_keys=("source", "target"),
            graph_keys=("directed", "multigraph", "node", "edge"),
        ),
    ),
    Format(
        "pajek",
        "Pajek",
        "graphs.pajek.read_pajek",
        (".net", ".pajek"),
        _COMMENTS
        + r"(?:\*(?:network|partition|vector)\b[^\n]*+"
        + _COMMENTS
        + r")?\*vertices\s+\d",
        "graphs.pajek.write_pajek",
        Lacks(exact_names="\\A\\Z|[\ud800-\udfff]", attributes=True),
        other_suffixes=(".paj",),
    ),
    Format(
        "dl",
        "UCINET DL",
        "graphs.ucinet.read_dl",
        (".dl",),
        r"\s*dl[\s,]++(?:(?:n[rcm]?|format)\s*=|labels[\s:]+embedded|n \d+\s.*\bdata:)",
    ),
    Format(
        "dimacs",
        "DIMACS",
        "graphs.dimacs.read_dimacs",
        (".col", ".clq", ".dimacs"),
        r"(?:\s*+c\b[^\n]*+)*+\s*+p[ \t]+(?:[a-z]+[ \t]+\d+[ \t]+\d+\s*$|\d+ +\d+\s*\n[ce] )",
    ),
    Format(
        "tsplib",
        "TSPLIB",
        "graphs.tsplib.read_tsplib",
        (".hcp", ".tsp"),
        r"\s*+(?:NAME|TYPE|COMMENT|DIMENSION)\s*:.*?\b(?:EDGE_DATA|EDGE_WEIGHT|[A-Z_]+_SECTION)",
    ),
    Format(
        "graph6",
        "graph6",
        "graphs.graph6.read_graph6",
        (".g6", ".s6", ".d6", ".graph6", ".sparse6"),
        r">>(?:graph6|sparse6|digraph6)<<",
    ),
]
FORMATS = {format.name: format for format in _FORMATS}
WRITTEN = [format for format in _FORMATS if format.writer]


def format_by_name(path: str | os.PathLike[str]) -> Format | None:
    name = os.fspath(path).lower().removesuffix(".gz")
    for format in _FORMATS:
        if name.endswith(format.suffixes + format.other_suffixes):
            return format
    return None


def imported(name: str) -> Any:
    """The reader or writer that a format names."""
    module, _, attribute = name.rpartition(".")
    return getattr(import_module(f"linkgraph.formats.{module}"), attribute)
