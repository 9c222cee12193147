"""Writing a graph in each format, with a warning for whatever the format cannot hold."""

import io
import logging
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TextIO
from urllib.parse import quote

import numpy as np

from linkgraph.files import write_csv
from linkgraph.formats.direction import is_symmetric
from linkgraph.indexed import IndexedGraph, Node, plain_number
from linkgraph.text import counted, listed, printable

if TYPE_CHECKING:
    import networkx as nx

log = logging.getLogger(__name__)

# Attributes that a format, or its writer in networkx, takes for its own.
_RESERVED = {"id", "key", "source", "target", "start", "end", "type", "viz", "pid", "spells"}


def write_matrix_csv(graph: IndexedGraph, file: TextIO) -> None:
    _warn_of_table(graph, "a matrix")
    _warn_of_symmetry(graph, "a matrix")
    blank = "" if (graph.adjacency.data == 0).any() else 0

    def rows() -> Iterator[list[object]]:
        yield ["", *graph.names]
        starts, weights = graph.adjacency.indptr, graph.adjacency.data
        for position, name in enumerate(graph.names):
            row: list[object] = [name, *[blank] * len(graph)]
            stored = weights[starts[position] : starts[position + 1]].tolist()
            for column, weight in zip(graph.successors(position).tolist(), stored, strict=True):
                row[column + 1] = plain_number(weight)
            yield row

    _write_table(graph, file, rows())


def write_edge_list(graph: IndexedGraph, file: TextIO) -> None:
    """Gephi's layout. A node with no edges has a row of its own, with no target."""
    _warn_of_table(graph, "an edge list")
    kind = [] if graph.directed else ["Undirected"]

    def rows() -> Iterator[list[object]]:
        yield ["Source", "Target", *["Weight"] * graph.weighted, *["Type"] * len(kind)]
        for source, target, attributes in graph.edge_records():
            weight = [attributes["weight"]] if graph.weighted else []
            yield [str(source), str(target), *weight, *kind]
        for position in np.flatnonzero(graph.in_degrees + graph.out_degrees == 0):
            yield [graph.names[position], "", *[""] * graph.weighted, *kind]

    _write_table(graph, file, rows())


def _write_table(graph: IndexedGraph, file: TextIO, rows: Iterator[list[object]]) -> None:
    # Quotes keep a reader from taking a name for a comment, or a mark in it for the delimiter.
    risky = re.compile(r"^(?:[#%(\[{]|//)|[\t;|\r=\[]| [#%/]")
    write_csv(file, rows, quote_text=any(map(risky.search, graph.names)))


def write_matrix_market(graph: IndexedGraph, file: TextIO) -> None:
    from scipy.io import mmwrite

    if any(name != str(number) for number, name in enumerate(graph.names, 1)):
        log.warning("MatrixMarket holds no names: the nodes become 1 to %d", len(graph))
    _warn_of_symmetry(graph, "MatrixMarket")
    _warn_of_zeros(graph, "MatrixMarket")
    buffer = io.BytesIO()
    field = "real" if graph.weighted else "pattern"
    mmwrite(
        buffer, graph.adjacency, "", field, symmetry="general" if graph.directed else "symmetric"
    )
    file.write(buffer.getvalue().decode())


def write_pajek(graph: IndexedGraph, file: TextIO) -> None:
    file.write(f"*Vertices {len(graph)}\n")
    for number, name in enumerate(graph.names, 1):
        label = re.sub(r'["\x00-\x1f]|&(?=#)', lambda match: f"&#{ord(match[0])};", name)
        file.write(f'{number} "{label}"\n')
    file.write("*Arcs\n" if graph.directed else "*Edges\n")
    for source, target, weight in zip(*(part.data for part in graph.edge_arrays()), strict=True):
        file.write(f"{source + 1} {target + 1} {plain_number(weight)}\n")


def write_graphml(graph: IndexedGraph, file: TextIO) -> None:
    import networkx as nx

    buffer = io.BytesIO()
    nx.write_graphml_xml(_plain_networkx(graph, "GraphML"), buffer, named_key_ids=False)
    file.write(buffer.getvalue().decode())


def write_gexf(graph: IndexedGraph, file: TextIO) -> None:
    import networkx as nx

    buffer = io.BytesIO()
    nx.write_gexf(_plain_networkx(graph, "GEXF"), buffer)
    # Without the date, the same graph gives the same bytes.
    file.write(re.sub(r' lastmodifieddate="[^"]*"', "", buffer.getvalue().decode(), count=1))


def write_gml(graph: IndexedGraph, file: TextIO) -> None:
    import networkx as nx

    file.writelines(f"{line}\n" for line in nx.generate_gml(_plain_networkx(graph, "GML")))


def write_dot(graph: IndexedGraph, file: TextIO) -> None:
    import graphviz

    from linkgraph.formats.graphs.dot import dot_text
    from linkgraph.formats.graphs.graph_files import DOT_NAME

    def texts(attributes: dict[str, Any]) -> dict[str, str]:
        return {key: dot_text(str(value)) for key, value in attributes.items() if key != "label"}

    plain = _plain_attributes(graph)
    dot = graphviz.Digraph() if graph.directed else graphviz.Graph()
    for position, (node, attributes) in enumerate(plain.node_records()):
        name = str(node)
        exact = (
            {}
            if printable(name) == name[:200] != ""
            else {DOT_NAME: quote(name, safe=" /", errors="surrogatepass")}
        )
        dot.node(f"n{position}", dot_text(name), _attributes=texts(attributes) | exact)
    for source, target, attributes in plain.edge_records():
        ends = (f"n{graph.positions[end]}" for end in (source, target))
        dot.edge(*ends, _attributes=texts(attributes))
    file.write(dot.source)


def _plain_attributes(graph: IndexedGraph) -> IndexedGraph:
    """The graph with the attributes that every graph format holds: one scalar type to a key."""

    def plain(columns: Mapping[str, Mapping[Any, Any]]) -> dict[str, dict[Any, Any]]:
        kept = {}
        for key, column in columns.items():
            types = set(map(type, column.values()))
            if types <= {int, float, str, bool} and key not in _RESERVED:
                convert: Callable[[Any], Any] = lambda value: printable(str(value))  # noqa: E731
                if types <= {int, float} or types == {bool}:
                    convert = float if float in types else types.pop()
                name = re.sub(r"^(?![A-Za-z])", "x", re.sub(r"\W", "_", key, flags=re.ASCII))
                kept[name] = {owner: convert(value) for owner, value in column.items()}
        return kept

    return replace(
        graph, node_data=plain(graph.node_data), edge_data=plain(graph.edge_data), graph_data={}
    )


def _plain_networkx(graph: IndexedGraph, kind: str) -> "nx.Graph[Any]":
    import networkx as nx

    names: dict[Node, str] = {}
    for position, (node, name) in enumerate(zip(graph.nodes, graph.names, strict=True), 1):
        is_safe = not re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", name)
        names[node] = name if is_safe else f"{printable(name)} ({position})"
    _warn_of_names([str(node) for node in names if names[node] != str(node)], kind)
    converted = nx.relabel_nodes(_plain_attributes(graph).to_networkx(), names)
    if graph.weighted:  # One type for the whole column.
        for _, _, attributes in converted.edges(data=True):
            attributes["weight"] = float(attributes["weight"])
    return converted


def _warn_of_table(graph: IndexedGraph, kind: str) -> None:
    _warn_of_names([n for n in graph.names if n != n.strip() or not n or "\r" in n], kind)
    _warn_of_zeros(graph, kind)


def _warn_of_names(changed: list[str], kind: str) -> None:
    if changed:
        log.warning(
            "%s cannot hold %s exactly (%s); JSON can",
            kind,
            counted(len(changed), "name"),
            listed([repr(name) for name in changed], most=2),
        )


def _warn_of_zeros(graph: IndexedGraph, kind: str) -> None:
    if (graph.adjacency.data == 0).any():
        log.warning("in %s, edges of weight 0 come back only with --keep-zeros", kind)


def _warn_of_symmetry(graph: IndexedGraph, kind: str) -> None:
    if graph.directed and is_symmetric(graph.adjacency):
        log.warning(
            "%s cannot say that this symmetric graph is directed; read it with --directed", kind
        )
