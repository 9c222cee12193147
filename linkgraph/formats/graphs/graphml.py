"""GraphML, with defaults, nested graphs, mixed directions and yEd's labels."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TextIO

from linkgraph.formats.building import FileEdges, FileNodes
from linkgraph.formats.graphs.markup import (
    CREATOR,
    Element,
    chosen_graph,
    escaped,
    ids_of,
    line_of,
    required,
    root_of,
    type_name,
    typed,
    without_blanks,
)
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph
from linkgraph.graph.attributes import Y_RUNS
from linkgraph.text import counted, shorten

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_YED = "{http://www.yworks.com/xml/graphml}"


class _Key(NamedTuple):
    name: str
    type: str


class _Keys:
    def __init__(self, file: InputFile, root: Element) -> None:
        self._file = file
        self._keys: dict[str, _Key] = {}
        self._defaults: dict[str, dict[str, Any]] = {"graph": {}, "node": {}, "edge": {}}
        for element in root.iterchildren("key"):
            id = required(file, element, "id")
            name = element.get("attr.name", element.get("yfiles.type", id))
            key = _Key(name, element.get("attr.type", "string"))
            self._keys[id] = key
            default = element.find("default")
            if default is None or not default.text:
                continue
            for owner, defaults in self._defaults.items():
                if element.get("for", "all") in (owner, "all"):
                    defaults[name] = typed(file, default, default.text, key.type)

    def attributes(self, owner: Element) -> dict[str, Any]:
        found = dict(self._defaults[owner.tag])
        for data in owner.iterchildren("data"):
            id = required(self._file, data, "key")
            if id not in self._keys:
                problem = f"no <key> declares {shorten(id, 40)!r}; add one above the graph"
                raise self._file.error(problem, line_of(data))
            if len(data):
                found.update(_drawing(data))
            else:
                name, kind = self._keys[id]
                found[name] = typed(self._file, data, data.text or "", kind)
        return without_blanks(found)


def _drawing(data: Element) -> Iterator[tuple[str, Any]]:
    """What yEd keeps in elements of its own."""
    geometry = data.find(f".//{_YED}Geometry")
    if geometry is not None:
        yield from ((axis, geometry.get(axis)) for axis in ("x", "y", "width", "height"))
    for name, attribute in (("GenericNode", "configuration"), ("Shape", "type")):
        shape = data.find(f".//{_YED}{name}")
        if shape is not None:
            yield "shape_type", shape.get(attribute)
    for label in data.iter(f"{_YED}NodeLabel", f"{_YED}EdgeLabel"):
        if label.text and label.text.strip():
            yield "label", label.text
            return


def read_graphml(file: InputFile) -> IndexedGraph:
    root = root_of(file, "GraphML")
    top = chosen_graph(file, root, "id")
    keys = _Keys(file, root)
    nodes = FileNodes(file)
    for element in top.iter("node"):
        attributes = keys.attributes(element)
        parent = next(element.iterancestors("node"), None)
        if parent is not None:
            attributes.setdefault("parent", parent.get("id"))
        nodes.declare(required(file, element, "id"), attributes, line_of(element))
    edges = _edges(file, top, keys, nodes)
    hyperedges = len(top.findall(".//hyperedge"))
    if hyperedges:
        file.warn(f"left out {counted(hyperedges, 'hyperedge')}, as an edge here has two ends")

    is_ours = root.findtext("desc") == CREATOR
    names = list(nodes.positions)
    if not is_ours:
        is_from_cytoscape = "SUID" in nodes.data or "shared name" in nodes.data
        labels = ("name", "shared name") if is_from_cytoscape else ("label", "name")
        names = nodes.names(r"n?\d+" if is_from_cytoscape else r"n\d+", labels)
        nodes.forget_names(names, labels)
    directed = top.get("edgedefault", "").strip() == "directed"
    graph = nodes.attached(edges.graph(names, directed_if_empty=directed, is_ours=is_ours))
    is_from_yed = top.find(f"node/data//{_YED}Geometry") is not None
    axis = {Y_RUNS.key: "down"} if is_from_yed else {}
    return replace(graph, graph_data=keys.attributes(top) | axis)


def _edges(file: InputFile, top: Element, keys: _Keys, nodes: FileNodes) -> FileEdges:
    edges = FileEdges(file)
    declared = len(nodes.positions)
    for graph in top.iter("graph"):
        usually = graph.get("edgedefault", top.get("edgedefault", "")).strip() == "directed"
        for element in graph.iterchildren("edge"):
            source, target = (required(file, element, end) for end in ("source", "target"))
            attributes = without_blanks({"id": element.get("id")}) | keys.attributes(element)
            directed = typed(file, element, element.get("directed", ""), "boolean")
            edges.add(
                nodes.mention(source),
                nodes.mention(target),
                attributes,
                directed=usually if directed is None else directed,
                line=line_of(element),
            )
    undeclared = len(nodes.positions) - declared
    if undeclared:
        file.assumed.append(f"added {counted(undeclared, 'node')} that only edges name")
    return edges


def write_graphml(graph: IndexedGraph, file: TextIO) -> None:
    weights = {"weight": {None: 1.0}} if graph.weighted else {}  # One value shows the type.
    columns: dict[str, Mapping[str, Mapping[Any, Any]]] = {
        "graph": {key: {None: value} for key, value in graph.graph_data.items()},
        "node": graph.node_data,
        "edge": {**weights, **graph.edge_data},
    }
    file.write(f'<?xml version="1.0" encoding="utf-8"?>\n<graphml xmlns="{_NAMESPACE}">\n')
    file.write(f"  <desc>{CREATOR}</desc>\n")
    keys: dict[tuple[str, str], str] = {}
    for owner, named in columns.items():
        for name, column in named.items():
            id = f"d{len(keys)}"
            keys[owner, name] = id
            declaration = f'attr.name="{escaped(name)}" attr.type="{type_name(column)}"'
            file.write(f'  <key id="{id}" for="{owner}" {declaration}/>\n')

    def data(owner: str, attributes: Mapping[str, Any], indent: str) -> str:
        return "".join(
            f'{indent}<data key="{keys[owner, name]}">{escaped(value)}</data>\n'
            for name, value in attributes.items()
        )

    def write(owner: str, identity: str, attributes: Mapping[str, Any]) -> None:
        rest = f">\n{data(owner, attributes, ' ' * 6)}    </{owner}>" if attributes else "/>"
        file.write(f"    <{owner} {identity}{rest}\n")

    ids = ids_of(graph)
    kind = "directed" if graph.directed else "undirected"
    file.write(f'  <graph edgedefault="{kind}">\n')
    file.write(data("graph", graph.graph_data, " " * 4))
    for node, attributes in graph.node_records():
        write("node", f'id="{ids[node]}"', attributes)
    for source, target, attributes in graph.edge_records():
        write("edge", f'source="{ids[source]}" target="{ids[target]}"', attributes)
    file.write("  </graph>\n</graphml>\n")
