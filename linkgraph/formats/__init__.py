"""Matrix tables and graph files, in and out.

Each reader and writer is imported when it is needed: together they take a second to load.
"""

from __future__ import annotations

import gzip
import io
import logging
import os
import re
from importlib import import_module
from typing import TYPE_CHECKING, BinaryIO, TextIO

from linkgraph.errors import InputError
from linkgraph.files import (
    MAX_CELLS,
    StrPath,
    check_cells,
    check_writable,
    open_bytes,
    replacing,
    replacing_text,
    shown_path,
)
from linkgraph.formats.options import Reading
from linkgraph.options import LoadOptions
from linkgraph.text import counted

if TYPE_CHECKING:
    from linkgraph.indexed import IndexedGraph

log = logging.getLogger(__name__)

_READERS = {
    "table": "tables.read_text_table",
    "spreadsheet": "tables.read_workbook",
    "mtx": "arrays.read_matrix_market",
    "npy": "arrays.read_npy",
    "npz": "arrays.read_npz",
    "graphml": "graph_files.read_graphml",
    "gexf": "graph_files.read_gexf",
    "gml": "graph_files.read_gml",
    "dot": "graph_files.read_dot",
    "pajek": "numbered.read_pajek",
    "dimacs": "numbered.read_dimacs",
    "tsplib": "numbered.read_tsplib",
    "json": "node_link.read_node_link",
}
_SHAPES = ("matrix", "edges")
_FORMAT_OF_SUFFIX = {
    **dict.fromkeys([".edges.csv", ".edges", ".edgelist"], "edges"),
    **dict.fromkeys([".dot", ".gv"], "dot"),
    **dict.fromkeys([".net", ".pajek"], "pajek"),
    **{f".{name}": name for name in ("json", "csv", "mtx", "graphml", "gexf", "gml")},
    ".col": "dimacs",
    ".hcp": "tsplib",
}
GRAPH_SUFFIXES = tuple(
    s for s, name in _FORMAT_OF_SUFFIX.items() if name not in ("dimacs", "tsplib")
)
_COMMENTS = rb"(?:\s*+(?:(?:#|//|%(?!%?Matrix))[^\n]*+|/\*.*?\*/))*+\s*+"
# Content decides before the name does, as standard input has none and names mislead.
_SIGNATURES = {
    "npy": rb"\x93NUMPY",
    "npz": rb"PK\x03\x04.{26}[^\x00/]{1,200}\.npy",
    "spreadsheet": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "mtx": rb"\s*%%?MatrixMarket",
    "graphml": rb"\s*<.*?(?<=<)graphml\b",
    "gexf": rb"\s*<.*?(?<=<)gexf\b",
    "html": rb"\s*<(?:!doctype\s+html|html)",
    "json": rb'\s*\{\s*"',
    "dot": _COMMENTS + rb'(?:strict\s+)?(?:di)?graph\b\s*(?:"[^"]*"|[^\s{]*)\s*\{',
    "gml": _COMMENTS + rb"(?:(?:Creator|Version)[^\n]*\s*)*graph\s*\[",
    "pajek": _COMMENTS + rb"\*(?:vertices|network)\b",
    "dimacs": rb"(?:\s*c\b[^\n]*\n)*\s*p (?:(?:edge|col|sp|tw)\s+\d+\s+\d+|\d+\s+\d+\s*\n[ce] )",
    "tsplib": rb"\s*(?:NAME|TYPE|COMMENT|DIMENSION)\s*:.*?EDGE_DATA",
}


def format_by_name(path: StrPath) -> str | None:
    name = os.fspath(path).lower().removesuffix(".gz")
    return next((kind for suffix, kind in _FORMAT_OF_SUFFIX.items() if name.endswith(suffix)), None)


def _format_by_content(stream: BinaryIO) -> str | None:
    head = stream.read(1 << 16).removeprefix(b"\xef\xbb\xbf")
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head[2:].replace(b"\0", b"")
    flags = re.DOTALL | re.IGNORECASE
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, head, flags)), None)


def read_graph(path: StrPath, options: LoadOptions) -> IndexedGraph:
    """Read a matrix or graph file, and report in one line what was assumed."""
    with open_bytes(path) as stream:
        reading = Reading(shown_path(path), stream, options)
        seen, named = _format_by_content(stream), format_by_name(path)
        if named in ("csv", "json"):
            named = None
        kind = options.input_format or seen or named or "table"
        if kind == "html":
            raise reading.error("this is a single page; give the folder that holds it")
        shape = kind if kind in _SHAPES else None
        if shape:
            kind = "spreadsheet" if seen == "spreadsheet" else "table"
        module, function = _READERS[kind].split(".")
        read = getattr(import_module(f"{__name__}.{module}"), function)
        graph: IndexedGraph = read(reading, shape) if shape else read(reading)
    if not graph.nodes:
        raise reading.error("the graph has no nodes; check the file, or set --input-format")

    from linkgraph.formats.direction import overruled
    from linkgraph.formats.saved_crawl import content_only

    if options.links == "content":
        graph = content_only(reading, graph)
    graph = overruled(graph, options)
    if reading.assumed:
        log.info(
            "%s: %s, %s; %s",
            reading.name,
            counted(len(graph), "node"),
            counted(graph.edge_count, f"{'directed' if graph.directed else 'undirected'} edge"),
            "; ".join(reading.assumed),
        )
    return graph


def check_graph_path(path: StrPath) -> None:
    """Refuse at once a file that `write_graph` could not write."""
    if not os.fspath(path).lower().removesuffix(".gz").endswith(GRAPH_SUFFIXES):
        raise InputError(f"cannot write {path}: its name must end in {' '.join(GRAPH_SUFFIXES)}")
    check_writable(path)


def write_graph(graph: IndexedGraph, path: StrPath, *, max_cells: int = MAX_CELLS) -> None:
    """Save a graph in the format that the suffix names, gzipped if ``.gz`` follows it."""
    check_graph_path(path)
    kind = format_by_name(path) or "json"
    if not os.fspath(path).lower().endswith(".gz"):
        with replacing_text(path) as file:
            stream_graph(graph, file, kind, max_cells=max_cells)
        return
    with (
        replacing(path) as packed,
        gzip.GzipFile("", "wb", 6, packed, mtime=0) as binary,
        io.TextIOWrapper(binary, "utf-8", errors="backslashreplace", newline="") as file,
    ):
        stream_graph(graph, file, kind, max_cells=max_cells)


def stream_graph(graph: IndexedGraph, file: TextIO, kind: str, *, max_cells: int) -> None:
    from linkgraph.formats.saved_crawl import warn_of_dropped_faults
    from linkgraph.formats.writers import WRITERS

    if kind == "csv":
        check_cells(len(graph) ** 2, max_cells, "as a matrix (.edges.csv lists edges), the graph")
    if kind != "json":
        warn_of_dropped_faults(graph)
    WRITERS[kind](graph, file)
