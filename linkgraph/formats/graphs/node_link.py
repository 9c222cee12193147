"""Node-link JSON: networkx's layout, and the one format that holds everything a crawl found."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TextIO

from linkgraph.files import write_json
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.saved_crawl import check_crawl
from linkgraph.indexed import IndexedGraph, Node

FORMAT_KEY = "linkgraph_format"
FORMAT_VERSION = 1


def write_node_link(graph: IndexedGraph, file: TextIO) -> None:
    def nodes() -> Iterator[dict[str, Any]]:
        for node, attributes in graph.node_records():
            yield {"id": str(node)} | _kept(attributes, "id")

    def edges() -> Iterator[dict[str, Any]]:
        for source, target, attributes in graph.edge_records():
            ends = {"source": str(source), "target": str(target)}
            yield ends | _kept(attributes, *ends) if attributes else ends

    record = {
        "directed": graph.directed,
        "multigraph": False,
        "graph": {FORMAT_KEY: FORMAT_VERSION} | graph.graph_data,
        "nodes": nodes(),
        "edges": edges(),
    }
    write_json(file, record)


def _kept(attributes: dict[str, Any], *reserved: str) -> dict[str, Any]:
    return {
        key: value
        for key, value in sorted(attributes.items(), key=lambda item: str(item[0]))
        if key not in reserved and not (isinstance(value, float) and not math.isfinite(value))
    }


def read_node_link(file: InputFile) -> IndexedGraph:
    try:
        record = json.loads(file.text(), parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        problem = f"not valid JSON ({error.msg}); it may be truncated, so export it again"
        raise file.error(problem, error.lineno, error.colno) from error
    except RecursionError as error:
        raise file.error("the JSON is nested too deeply to be a graph") from error
    try:
        return _graph_of(file, record)
    except (KeyError, TypeError, AttributeError, OverflowError) as error:
        raise file.error(
            'not node-link JSON: it needs a list "nodes", each with an "id", and a list "edges", '
            'each with a "source" and a "target"; linkgraph export writes such a file'
        ) from error


def _graph_of(file: InputFile, record: dict[str, Any]) -> IndexedGraph:
    graph_data = dict(record.get("graph") or {})
    if (version := graph_data.pop(FORMAT_KEY, FORMAT_VERSION)) != FORMAT_VERSION:
        raise file.error(f"has the format {version}, of a later linkgraph; upgrade to open it")
    edges = record["edges" if "edges" in record else "links"]

    positions: dict[str, int] = {}
    node_data: dict[str, dict[Node, Any]] = {}
    # d3 names its nodes, and its edges then refer to them by position.
    by_position = any("id" not in node for node in record["nodes"])
    for node in record["nodes"]:
        name = str(node.pop("name" if by_position else "id"))
        if name in positions:
            raise file.error(f"the node {name!r} is repeated; give each node its own id")
        positions[name] = len(positions)
        for key, value in node.items():
            node_data.setdefault(key, {})[name] = value
    names = list(positions)
    if by_position:
        positions = {str(position): position for position in positions.values()} | positions

    sources, targets, weights = [], [], []
    edge_data: dict[str, dict[tuple[Node, Node], Any]] = {}
    for edge in edges:
        ends = str(edge.pop("source")), str(edge.pop("target"))
        for end in ends:
            if end not in positions:
                raise file.error(f'an edge ends at {end!r}, which is not in "nodes"; add it')
        sources.append(positions[ends[0]])
        targets.append(positions[ends[1]])
        weight = edge.pop("weight", 1)
        if not isinstance(weight, int | float) or not math.isfinite(weight):
            raise file.error(f"the edge {ends} has the weight {weight!r}; make it a number")
        weights.append(weight)
        for key, value in edge.items():
            edge_data.setdefault(key, {})[names[sources[-1]], names[targets[-1]]] = value

    given = weights if any(weight != 1 for weight in weights) else None
    directed = bool(record.get("directed", False))
    graph = IndexedGraph.from_edges(names, sources, targets, given, directed=directed)
    graph = replace(graph, node_data=node_data, edge_data=edge_data, graph_data=graph_data)
    if graph.is_site:
        check_crawl(file, graph)
    return graph
