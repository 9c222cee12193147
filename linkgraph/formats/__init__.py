"""Matrices and graph files, in and out. `linkgraph.registry` lists the formats."""

from __future__ import annotations

import gzip
import io
import os
from dataclasses import replace
from typing import TYPE_CHECKING, TextIO

from linkgraph.errors import InputError, LimitError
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
from linkgraph.formats.recognition import format_of
from linkgraph.messages import log, option
from linkgraph.options import LoadOptions
from linkgraph.registry import FORMATS, WRITTEN, Format, imported
from linkgraph.text import counted

if TYPE_CHECKING:
    from linkgraph.graph import IndexedGraph

_MOST_RELATIONS = 100


def read_graph(path: StrPath, options: LoadOptions) -> IndexedGraph:
    with open_bytes(path) as stream:
        return read_file(InputFile(shown_path(path), stream, options), options)


def read_relations(path: StrPath, options: LoadOptions) -> dict[str, IndexedGraph]:
    """Each relation by its name, or the sum that the options choose. A plain graph has no name."""
    from linkgraph.formats.relations import SeveralRelations

    name = shown_path(path)
    with open_bytes(path) as stream:
        try:
            whole = InputFile(name, stream, options, keeps_relations_apart=True)
            graph = read_file(whole, options)
            return {" + ".join(name for _, name in whole.relations): graph}
        except SeveralRelations as several:
            choices = several.choices
        if len(choices) > _MOST_RELATIONS:
            raise LimitError(
                f"{name} holds {len(choices):,} relations, past the limit of {_MOST_RELATIONS} "
                f"side by side; pick one with {option('relation')}"
            )
        graphs = {}
        for choice in choices:
            own = replace(options, relation=[choice])
            file = InputFile(name, stream, own)
            file.name += f", {choice}"
            graph = read_file(file, own)
            graphs[file.relations[0][1]] = graph
        return graphs


def read_file(file: InputFile, options: LoadOptions) -> IndexedGraph:
    read = imported(format_of(file).reader)
    return with_options_applied(read(file), file, options)


def with_options_applied(
    graph: IndexedGraph, file: InputFile, options: LoadOptions
) -> IndexedGraph:
    """Apply the flags that hold for any graph, and report in one line what was assumed."""
    from linkgraph.formats.building import check_sums
    from linkgraph.formats.relations import in_words, without_relations
    from linkgraph.formats.shaping import shaped
    from linkgraph.formats.weight_hints import weight_hints
    from linkgraph.graph.attributes import KIND, SITE

    if not graph.nodes:
        raise file.error("the graph has no nodes; check that the file was saved whole")
    if options.relation and not file.relations:
        raise without_relations(file)
    check_sums(graph, file.name)
    weights = graph.adjacency.data
    if max(weights.max(initial=0), -weights.min(initial=0)) >= 2**53:
        file.warn(
            "weights of 2^53 or more are rounded to 15 digits; "
            f"if they are ids or times, say {option('weight_column', 'none')}"
        )
    if KIND.of(graph) == SITE:
        from linkgraph.site.saved import reopened

        try:
            graph = reopened(graph, options)
        except InputError as error:
            raise file.error(str(error)) from None
    elif options.links == "content":
        log.warning("%s was ignored: it applies to a crawl", option("links"))
    file.hints += weight_hints(graph, options)
    graph = shaped(graph, options, file.assumed, in_words(file) if file.relations else "")
    if file.assumed:
        edge = "directed edge" if graph.directed else "undirected edge"
        size = f"{counted(len(graph), 'node')}, {counted(graph.edge_count, edge)}"
        log.info("%s: %s; %s", file.name, size, "; ".join(dict.fromkeys(file.assumed)))
    for hint in dict.fromkeys(file.hints):
        log.info("%s: %s", file.name, hint)
    return with_node_table(graph, options, file.name)


def with_node_table(
    graph: IndexedGraph, options: LoadOptions, graph_source: str | None = None
) -> IndexedGraph:
    """Without ``--nodes``, a crawl need not import the readers of tables."""
    if options.nodes is None:
        return graph
    from linkgraph.formats.node_attributes import joined

    return joined(graph, options, graph_source)


def check_graph_path(path: StrPath) -> Format:
    """The format that a file's name asks for. Refuse at once one that could not be written."""
    name = os.fspath(path).lower().removesuffix(".gz")
    for format in WRITTEN:
        if name.endswith(format.suffixes):
            check_writable(path)
            return format
    suffixes = " ".join(suffix for format in WRITTEN for suffix in format.suffixes)
    raise InputError(f"cannot write {path}: its name must end in {suffixes}")


def write_graph(graph: IndexedGraph, path: StrPath, *, max_cells: int = MAX_CELLS) -> None:
    """Save a graph in the format that the suffix names, gzipped if ``.gz`` follows it."""
    format = check_graph_path(path)
    if not os.fspath(path).lower().endswith(".gz"):
        with replacing_text(path) as file:
            stream_graph(graph, file, format, max_cells=max_cells)
        return
    with (
        replacing(path) as packed,
        gzip.GzipFile(filename="", mode="wb", compresslevel=6, fileobj=packed, mtime=0) as binary,
        io.TextIOWrapper(binary, "utf-8", errors="backslashreplace", newline="") as file,
    ):
        stream_graph(graph, file, format, max_cells=max_cells)


def stream_graph(graph: IndexedGraph, file: TextIO, format: Format, *, max_cells: int) -> None:
    from linkgraph.formats.losses import fitted

    assert format.writer is not None
    if format is FORMATS["csv"]:
        check_cells(len(graph) ** 2, max_cells, "as a matrix (.edges.csv lists edges), the graph")
    write = imported(format.writer)
    write(fitted(graph, format), file)
