"""GraphML, GEXF, GML and DOT, through the readers of networkx and Graphviz."""

import html
import io
import os
import re
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

import networkx as nx

from linkgraph.errors import InputError
from linkgraph.formats.input_file import InputFile
from linkgraph.indexed import IndexedGraph, index
from linkgraph.text import counted

# The attribute of a DOT node that holds its name, percent-encoded, where a label cannot.
DOT_NAME = "linkgraph_name"


@contextmanager
def _explained(file: InputFile, kind: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # These readers fail on bad input in every way there is.
        reason = " ".join(str(error).split()) or type(error).__name__
        raise file.error(f"not readable as {kind} ({reason}); export it again") from error


def read_graphml(file: InputFile) -> IndexedGraph:
    with _explained(file, "GraphML"):
        graph = nx.read_graphml(io.BytesIO(file.data().lstrip()))
    for key, value in graph.graph.pop("edge_default", {}).items():
        for _, _, attributes in graph.edges(data=True):
            attributes.setdefault(key, value)
    return from_networkx(file, graph, made_up_ids=r"n\d+")


def read_gexf(file: InputFile) -> IndexedGraph:
    # Gephi writes versions and hosts that networkx does not know, of the same elements.
    data = re.sub(
        rb'xmlns="https?://(?:www\.)?gexf\.net/[^"]*"',
        b'xmlns="http://www.gexf.net/1.2draft"',
        file.data().lstrip(),
        count=1,
    )
    with _explained(file, "GEXF"):
        graph = nx.read_gexf(io.BytesIO(data))
    for _, _, attributes in graph.edges(data=True):
        attributes.pop("id", None)
    return from_networkx(file, graph, made_up_ids=r"n?\d+(\.0)?")


def read_gml(file: InputFile) -> IndexedGraph:
    text = file.text().encode("ascii", "xmlcharrefreplace").decode()
    # Many files repeat an edge without saying that they may, which networkx refuses.
    if not re.search(r"^\s*multigraph\s+1", text, re.MULTILINE):
        text = re.sub(r"^\s*multigraph\s+0", "", text, flags=re.MULTILINE)
        text = re.sub(r"\bgraph\s*\[", r"\g<0> multigraph 1 ", text, count=1)
    with _explained(file, "GML"):
        graph = nx.parse_gml(text, label="id")
    return from_networkx(file, graph, made_up_ids=r"-?\d+")


def _parsed_dot(text: str) -> Any:
    """Graphviz prints its complaint, with the line, and raises an error that has neither."""
    import pygraphviz

    with tempfile.TemporaryFile() as complaints:
        standard_error = os.dup(2)
        os.dup2(complaints.fileno(), 2)
        try:
            return pygraphviz.AGraph(string=text)
        except ValueError as error:
            complaints.seek(0)
            complaint = complaints.read(300).decode(errors="replace").removeprefix("Error: ")
            raise ValueError(complaint or error) from error
        finally:
            os.dup2(standard_error, 2)
            os.close(standard_error)


def read_dot(file: InputFile) -> IndexedGraph:
    text = file.text()
    with _explained(file, "DOT"):
        dot = _parsed_dot(text)
        graph: nx.Graph[Any] = nx.MultiDiGraph() if dot.is_directed() else nx.MultiGraph()
        for node in dot.nodes_iter():
            attributes = {key: value for key, value in node.attr.items() if value}
            if attributes.get("label", "\\N") == "\\N":
                attributes.pop("label", None)
            else:
                attributes["label"] = html.unescape(attributes["label"].replace("\\\\", "\\"))
            if DOT_NAME in attributes:
                attributes["label"] = unquote(attributes.pop(DOT_NAME), errors="surrogatepass")
            graph.add_node(str(node), **attributes)
        for edge in dot.edges_iter():
            attributes = {key: value for key, value in edge.attr.items() if value}
            graph.add_edges_from([(str(edge[0]), str(edge[1]), attributes)])
    return from_networkx(file, graph, made_up_ids=r"n\d+")


def from_networkx(file: InputFile, graph: "nx.Graph[Any]", *, made_up_ids: str) -> IndexedGraph:
    """Name the nodes by their labels if their ids are made up, and find the weights."""
    names = {node: str(node) for node in graph}
    if all(re.fullmatch(made_up_ids, name) for name in names.values()):
        for key in ("label", "name"):
            labels = {node: str(data[key]) for node, data in graph.nodes(data=True) if key in data}
            if len(set(labels.values())) == len(graph):
                names = labels
                break
    for node, attributes in graph.nodes(data=True):
        for key in ("label", "name"):
            if str(attributes.get(key)) == names[node]:
                del attributes[key]

    edges = list(graph.edges(data=True))
    keys = {key for _, _, attributes in edges for key in attributes}
    key = next((key for key in ("weight", "Weight", "value") if key in keys), "weight")
    if key != "weight":
        file.assumed.append(f"weights from {key!r}")
    named: nx.Graph[Any] = nx.DiGraph() if graph.is_directed() else nx.Graph()
    named.add_nodes_from((names[node], attributes) for node, attributes in graph.nodes(data=True))
    for source, target, attributes in edges:
        ends = names[source], names[target]
        if key in keys:
            before = named.edges[ends]["weight"] if named.has_edge(*ends) else 0
            attributes["weight"] = before + _weight(file, attributes.pop(key, 1), ends)
        named.add_edges_from([(*ends, attributes)])
    if repeats := len(edges) - named.number_of_edges():
        added = ", their weights added" if key in keys else ""
        file.assumed.append(f"{counted(repeats, 'repeated edge')} merged{added}")
    return index(named)


def _weight(file: InputFile, value: Any, ends: tuple[str, str]) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise file.error(
            f"the edge {ends[0]!r} to {ends[1]!r} has the weight {value!r}; make it a number"
        ) from None
