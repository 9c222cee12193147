"""Node-link JSON: networkx's layout, and the one format that holds everything a crawl found.

D3's, Cytoscape's and networkx's adjacency layout are read as variations of it.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TextIO

from linkgraph.errors import InputError
from linkgraph.files import write_json
from linkgraph.formats.building import FileEdges, FileNodes
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph
from linkgraph.messages import log
from linkgraph.text import listed, shorten

FORMAT_KEY = "linkgraph_format"
FORMAT_VERSION = 1

_END_KEYS = (("source", "target"), ("from", "to"))
_PLAIN = (str, int, float, bool, type(None))
# Python refuses to read or write an integer of more than 4,300 digits.
_MOST_BITS = 13_000


def write_node_link(graph: IndexedGraph, file: TextIO) -> None:
    altered: set[str] = set()

    def kept(attributes: Mapping[str, Any]) -> dict[str, Any]:
        found = {}
        for key in sorted(attributes):
            value = _plain(attributes[key], key, altered)
            if value is not None or attributes[key] is None:
                found[key] = value
        return found

    def nodes() -> Iterator[dict[str, Any]]:
        for node, attributes in graph.node_records():
            yield {"id": str(node)} | kept(attributes)

    def edges() -> Iterator[dict[str, Any]]:
        for source, target, attributes in graph.edge_records():
            ends = {"source": str(source), "target": str(target)}
            yield (ends | kept(attributes)) if attributes else ends

    try:
        own = {key: _plain(value, key, altered) for key, value in graph.graph_data.items()}
        record = {
            "directed": graph.directed,
            "multigraph": False,
            "graph": {FORMAT_KEY: FORMAT_VERSION} | own,
            "nodes": nodes(),
            "edges": edges(),
        }
        write_json(file, record)
    except RecursionError:
        raise InputError("an attribute holds itself, or is nested too deeply; remove it") from None
    if altered:
        keys = listed([repr(key) for key in sorted(altered)], 12)
        log.warning("JSON has no NaN, infinity or integer of 4,000 digits: left out of %s", keys)


def _plain(value: Any, key: str, altered: set[str]) -> Any:
    """numpy's values as numbers, sets as lists, and any other that JSON lacks as text."""
    is_huge = isinstance(value, int) and value.bit_length() > _MOST_BITS
    if is_huge or (isinstance(value, float) and not math.isfinite(value)):
        altered.add(key)
        return None
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, Mapping):
        return {str(name): _plain(item, key, altered) for name, item in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list | tuple):
        return [_plain(item, key, altered) for item in value]
    if hasattr(value, "tolist"):
        return _plain(value.tolist(), key, altered)
    return str(value)


def graph_of_node_link(file: InputFile, record: dict[str, Any]) -> IndexedGraph:
    graph_data = dict(record["graph"]) if isinstance(record.get("graph"), dict) else {}
    is_ours = FORMAT_KEY in graph_data
    version = str(graph_data.pop(FORMAT_KEY, FORMAT_VERSION))
    if version.removesuffix(".0") != str(FORMAT_VERSION):
        raise file.error(f"has the format {version}, of a later linkgraph; upgrade to open it")
    directed = bool(record.get("directed", False))
    nodes = _nodes(file, _objects(file, record, "nodes"))
    edges = FileEdges(file)
    links = _objects(file, record, "edges" if "edges" in record else "links")
    ends = [_taken_ends(file, link, number) for number, link in enumerate(links, 1)]
    by_place = _are_places(ends, record["nodes"], nodes)
    for link, pair in zip(links, ends, strict=True):
        is_placed = by_place and all(0 <= end < len(nodes.positions) for end in pair)
        source, target = pair if is_placed else (nodes.declared(str(end)) for end in pair)
        edges.add(source, target, link, directed=directed)
    graph = edges.graph(list(nodes.positions), directed_if_empty=directed, is_ours=is_ours)
    return replace(nodes.attached(graph), graph_data=graph_data)


def _are_places(ends: list[list[Any]], records: list[dict[str, Any]], nodes: FileNodes) -> bool:
    """D3 refers to nodes by their places in the list, unless they have numbers of their own."""
    if not all(type(end) is int for pair in ends for end in pair):
        return False
    if any(type(record.get("id")) is int for record in records):
        return False
    has_ids = all("id" in record for record in records)
    are_ids = has_ids and all(str(end) in nodes.positions for pair in ends for end in pair)
    return not are_ids


def _objects(file: InputFile, record: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    items = record.get(key)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise file.error(f'"{key}" is not a list of objects; linkgraph export shows the layout')
    return items


def _nodes(file: InputFile, records: list[dict[str, Any]]) -> FileNodes:
    nodes = FileNodes(file)
    common_keys = (key for key in ("id", "name") if all(key in node for node in records))
    key = next(common_keys, None)
    if key is None and any("id" in node for node in records):
        raise file.error('a node has no "id"; give each node its own')
    for place, node in enumerate(records):
        attributes = {name: value for name, value in node.items() if name != key}
        nodes.declare(str(node[key] if key else place), attributes)
    return nodes


def _taken_ends(file: InputFile, link: dict[str, Any], number: int) -> list[Any]:
    for keys in _END_KEYS:
        if all(key in link for key in keys):
            return [_id_of(link.pop(key)) for key in keys]
    shown = shorten(str(link), 60)
    raise file.error(f'edge {number}, {shown}, lacks a "source" or a "target"; give it both')


def _id_of(end: Any) -> Any:
    """After a layout, D3 has put the nodes themselves in place of their ids."""
    return end.get("id", end.get("name")) if isinstance(end, dict) else end


def graph_of_adjacency(file: InputFile, record: dict[str, Any]) -> IndexedGraph:
    """networkx's `adjacency_data`, where an undirected edge stands in the rows of both its ends."""
    owners = _objects(file, record, "nodes")
    rows = record["adjacency"]
    if len(rows) != len(owners):
        raise file.error('"adjacency" needs a list for each node; the file may be truncated')
    links = []
    done = set()
    for owner, row in zip(owners, rows, strict=True):
        for neighbour in _objects(file, {"adjacency": row}, "adjacency"):
            target = neighbour.pop("id", None)
            if record.get("directed") or str(target) not in done:
                links.append(neighbour | {"source": owner.get("id"), "target": target})
        done.add(str(owner.get("id")))
    own = {}
    if isinstance(record.get("graph"), list):
        for pair in record["graph"]:
            if isinstance(pair, list) and len(pair) > 1:
                own[str(pair[0])] = pair[1]
    return graph_of_node_link(file, record | {"graph": own, "edges": links})


def graph_of_cytoscape(file: InputFile, record: dict[str, Any]) -> IndexedGraph:
    """Its elements are in two lists or in one, and each has its attributes under ``data``."""
    elements = record["elements"]
    if isinstance(elements, dict):
        owners = _data(file, {"nodes": []} | elements, "nodes")
        links = _data(file, {"edges": []} | elements, "edges")
    else:
        mixed = _data(file, record, "elements")
        links = [data for data in mixed if "source" in data and "target" in data]
        owners = [data for data in mixed if "source" not in data or "target" not in data]
    # networkx writes the node itself as "value", and its edges refer to that.
    is_networkx = "multigraph" in record and all("value" in data for data in owners)
    directed = bool(record.get("directed", True))
    nodes, edges = FileNodes(file), FileEdges(file)
    for data in owners:
        if not is_networkx and "id" not in data:
            raise file.error('a node has no "id"; give each node its own')
        id = str(data.pop("value" if is_networkx else "id"))
        if str(data.get("id")) == id:
            del data["id"]
        nodes.declare(id, data)
    for number, link in enumerate(links, 1):
        source, target = (nodes.declared(str(end)) for end in _taken_ends(file, link, number))
        edges.add(source, target, link, directed=directed)
    names = list(nodes.positions) if is_networkx else nodes.names(r"n?\d+", ("name", "label"))
    nodes.forget_names(names)
    return nodes.attached(edges.graph(names, directed_if_empty=directed))


def _data(file: InputFile, record: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    found = []
    for element in _objects(file, record, key):
        if not isinstance(element.get("data"), dict):
            raise file.error(f'one of the "{key}" has no "data"; export the network again')
        position = element.get("position")
        if not isinstance(position, dict):
            position = {}
        found.append(position | element["data"])
    return found
