"""Matrix tables and graph files, in and out."""

from __future__ import annotations

import gzip
import io
import logging
import os
import re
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
from linkgraph.formats.input_file import InputFile
from linkgraph.options import LoadOptions
from linkgraph.registry import FORMATS, WRITTEN, Format, format_by_name, function
from linkgraph.text import counted

if TYPE_CHECKING:
    from linkgraph.indexed import IndexedGraph

log = logging.getLogger(__name__)


def _format_by_content(stream: BinaryIO) -> Format | None:
    head = stream.read(1 << 16).removeprefix(b"\xef\xbb\xbf")
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head[2:].replace(b"\0", b"")
    flags = re.DOTALL | re.IGNORECASE
    for format in FORMATS.values():
        if format.signature and re.match(format.signature, head, flags):
            return format
    return None


def _format_of(file: InputFile, path: StrPath) -> Format:
    seen, named = _format_by_content(file.stream), format_by_name(path)
    if named and named.name in ("csv", "json"):
        named = None
    given = FORMATS.get(file.options.input_format or "")
    if not given and not seen and re.match(rb"(?i)\s*<(?:!doctype\s+html|html)", file.data()):
        raise file.error("this is a single page; give the folder that holds it")
    chosen = given or seen or named or FORMATS["table"]
    if chosen.name in ("matrix", "edges"):
        file.shape = chosen.name
        if seen and seen.name == "spreadsheet":
            return seen
    return chosen


def read_graph(path: StrPath, options: LoadOptions) -> IndexedGraph:
    """Read a matrix or graph file, and report in one line what was assumed."""
    with open_bytes(path) as stream:
        file = InputFile(shown_path(path), stream, options)
        graph: IndexedGraph = function(_format_of(file, path).reader)(file)
    if not graph.nodes:
        raise file.error("the graph has no nodes; check the file, or set --input-format")

    from linkgraph.formats.direction import overruled
    from linkgraph.formats.saved_crawl import content_only

    if options.links == "content":
        graph = content_only(file, graph)
    graph = overruled(graph, options)
    if file.assumed:
        log.info(
            "%s: %s, %s; %s",
            file.name,
            counted(len(graph), "node"),
            counted(graph.edge_count, f"{'directed' if graph.directed else 'undirected'} edge"),
            "; ".join(file.assumed),
        )
    return graph


def check_graph_path(path: StrPath) -> None:
    """Refuse at once a file that `write_graph` could not write."""
    if format_by_name(path) not in WRITTEN:
        suffixes = " ".join(suffix for format in WRITTEN for suffix in format.suffixes)
        raise InputError(f"cannot write {path}: its name must end in {suffixes}")
    check_writable(path)


def write_graph(graph: IndexedGraph, path: StrPath, *, max_cells: int = MAX_CELLS) -> None:
    """Save a graph in the format that the suffix names, gzipped if ``.gz`` follows it."""
    check_graph_path(path)
    kind = (format_by_name(path) or FORMATS["json"]).name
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

    if kind == "csv":
        check_cells(len(graph) ** 2, max_cells, "as a matrix (.edges.csv lists edges), the graph")
    if kind != "json":
        warn_of_dropped_faults(graph)
    function(FORMATS[kind].writer or "")(graph, file)
