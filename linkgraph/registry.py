"""Every format of matrices and graphs: how it is known, read and written, and what it lacks.

Readers and writers are named, not imported: together they take a second to load.
"""

import os
from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Format:
    name: str
    """As ``--input-format`` and ``--format`` spell it."""
    reader: str
    signature: bytes | None = None
    """A pattern for how its content starts."""
    suffixes: tuple[str, ...] = ()
    writer: str | None = None


_COMMENTS = rb"(?:\s*+(?:(?:#|//|%(?!%?Matrix))[^\n]*+|/\*.*?\*/))*+\s*+"

# Signatures and suffixes are tried in this order.
_FORMATS = [
    Format("table", "tables.reader.read_text_table"),
    Format("matrix", "tables.reader.read_text_table"),
    Format(
        "edges",
        "tables.reader.read_text_table",
        suffixes=(".edges.csv", ".edges", ".edgelist"),
        writer="writers.write_edge_list",
    ),
    Format(
        "csv",
        "tables.reader.read_text_table",
        suffixes=(".csv",),
        writer="writers.write_matrix_csv",
    ),
    Format("npy", "arrays.read_npy", rb"\x93NUMPY"),
    Format("npz", "arrays.read_npz", rb"PK\x03\x04.{26}[^\x00/]{1,200}\.npy"),
    Format("spreadsheet", "tables.reader.read_workbook", rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    Format(
        "mtx",
        "arrays.read_matrix_market",
        rb"\s*%%?MatrixMarket",
        (".mtx",),
        "writers.write_matrix_market",
    ),
    Format(
        "graphml",
        "graphs.graph_files.read_graphml",
        rb"\s*<.*?(?<=<)graphml\b",
        (".graphml",),
        "writers.write_graphml",
    ),
    Format(
        "gexf",
        "graphs.graph_files.read_gexf",
        rb"\s*<.*?(?<=<)gexf\b",
        (".gexf",),
        "writers.write_gexf",
    ),
    Format(
        "json",
        "graphs.node_link.read_node_link",
        rb'\s*\{\s*"',
        (".json",),
        "graphs.node_link.write_node_link",
    ),
    Format(
        "dot",
        "graphs.graph_files.read_dot",
        _COMMENTS + rb'(?:strict\s+)?(?:di)?graph\b\s*(?:"[^"]*"|[^\s{]*)\s*\{',
        (".dot", ".gv"),
        "writers.write_dot",
    ),
    Format(
        "gml",
        "graphs.graph_files.read_gml",
        _COMMENTS + rb"(?:(?:Creator|Version)[^\n]*\s*)*graph\s*\[",
        (".gml",),
        "writers.write_gml",
    ),
    Format(
        "pajek",
        "graphs.numbered.read_pajek",
        _COMMENTS + rb"\*(?:vertices|network)\b",
        (".net", ".pajek"),
        "writers.write_pajek",
    ),
    Format(
        "dimacs",
        "graphs.numbered.read_dimacs",
        rb"(?:\s*c\b[^\n]*\n)*\s*p (?:(?:edge|col|sp|tw)\s+\d+\s+\d+|\d+\s+\d+\s*\n[ce] )",
        (".col",),
    ),
    Format(
        "tsplib",
        "graphs.numbered.read_tsplib",
        rb"\s*(?:NAME|TYPE|COMMENT|DIMENSION)\s*:.*?EDGE_DATA",
        (".hcp",),
    ),
]
FORMATS = {format.name: format for format in _FORMATS}
WRITTEN = [format for format in _FORMATS if format.writer]


def format_by_name(path: str | os.PathLike[str]) -> Format | None:
    name = os.fspath(path).lower().removesuffix(".gz")
    return next((format for format in _FORMATS if name.endswith(format.suffixes)), None)


def function(name: str) -> Any:
    """The reader or writer that a format names."""
    module, _, attribute = name.rpartition(".")
    return getattr(import_module(f"linkgraph.formats.{module}"), attribute)
