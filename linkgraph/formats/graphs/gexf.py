"""GEXF 1.0 to 1.3, with defaults, nested nodes, mixed directions and times."""

from collections.abc import Iterator, Mapping
from statistics import fmean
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

_NAMESPACE = "http://www.gexf.net/1.2draft"


class _Attribute(NamedTuple):
    title: str
    type: str


class _Describer:
    """Finds the attributes of the nodes and edges of one graph."""

    def __init__(self, file: InputFile, graph: Element) -> None:
        self._file = file
        self._time_type = graph.get("timeformat", "string")
        self._declared = {("edge", "weight"): _Attribute("weight", "double")}
        self._defaults: dict[str, dict[str, Any]] = {}
        for group in graph.iterchildren("attributes"):
            owner = group.get("class", "node")
            for element in group.iterchildren("attribute"):
                id = required(file, element, "id")
                title = element.get("title", id)
                kind = element.get("type", "string")
                self._declared[owner, id] = _Attribute(title, kind)
                default = element.findtext("default")
                if default is not None:
                    defaults = self._defaults.setdefault(owner, {})
                    defaults[title] = typed(file, element, default, kind)

    def attributes(self, owner: Element) -> dict[str, Any]:
        start, end = self._span(owner)
        found: dict[str, Any] = {"label": owner.get("label"), "start": start, "end": end}
        found |= self._defaults.get(owner.tag, {})
        if len(owner):
            spells = [*owner.iterfind("spells/spell"), *owner.iterfind("slices/slice")]
            found["spells"] = list(map(self._span, spells)) or None
            parents = [parent.get("for") for parent in owner.iterfind("parents/parent")]
            found["parents"] = parents or None
            found["viz"] = dict(self._look(owner)) or None
            found |= self._values(owner)
        return without_blanks(found)

    def _span(self, element: Element) -> tuple[Any, Any]:
        """Either end may be open."""
        start, end = (
            element.get(side) or element.get(f"{side}open") or element.get("timestamp")
            for side in ("start", "end")
        )
        return self._time(element, start), self._time(element, end)

    def _time(self, element: Element, text: str | None) -> Any:
        return None if text is None else typed(self._file, element, text, self._time_type)

    def _values(self, owner: Element) -> dict[str, Any]:
        """A value that changes with time is a list of (value, start, end)."""
        fixed: dict[str, Any] = {}
        changing: dict[str, list[Any]] = {}
        for element in owner.iterfind("attvalues/attvalue"):
            id = element.get("id") or required(self._file, element, "for")
            title, kind = self._declared.get((owner.tag, id), (id, "string"))
            value = typed(self._file, element, element.get("value", ""), kind)
            span = self._span(element)
            if span == (None, None):
                fixed[title] = value
            else:
                changing.setdefault(title, []).append((value, *span))
        return fixed | changing

    def _look(self, owner: Element) -> Iterator[tuple[str, Any]]:
        def number(element: Element, name: str, default: str, kind: str = "double") -> Any:
            return typed(self._file, element, element.get(name, default), kind)

        for element in owner.iterchildren("{*}color", "{*}position", "{*}size", "{*}thickness"):
            name = element.tag.rpartition("}")[2]
            if name == "position":
                yield name, {axis: number(element, axis, "0") for axis in "xyz"}
            elif name != "color":
                yield name, number(element, "value", "1")
            elif element.get("hex"):
                yield name, {"hex": element.get("hex"), "a": number(element, "a", "1")}
            else:
                parts = {part: number(element, part, "0", "integer") for part in "rgb"}
                yield name, parts | {"a": number(element, "a", "1")}
        for element in owner.iterchildren("{*}shape"):
            yield "shape", element.get("uri") or element.get("value") or element.get("shape")


def read_gexf(file: InputFile) -> IndexedGraph:
    root = root_of(file, "GEXF")
    top = chosen_graph(file, root, "name")
    describer = _Describer(file, top)
    nodes = FileNodes(file)
    for element in top.iter("node"):
        parent = next(element.iterancestors("node"), None)
        parent_id = element.get("pid") if parent is None else parent.get("id")
        above = without_blanks({"pid": parent_id})
        id = required(file, element, "id")
        nodes.declare(id, above | describer.attributes(element), line_of(element))
    usually = top.get("defaultedgetype", "undirected").strip()
    edges = _edges(file, top, describer, nodes, usually)

    is_ours = root.findtext("meta/creator") == CREATOR
    names = list(nodes.positions) if is_ours else nodes.names(r"n?\d+(\.0)?")
    nodes.forget_names(names, ["label"] if is_ours else ["label", "name"])
    graph = edges.graph(names, directed_if_empty=usually == "directed", is_ours=is_ours)
    return nodes.attached(graph)


def _edges(
    file: InputFile, top: Element, describer: _Describer, nodes: FileNodes, usually: str
) -> FileEdges:
    edges = FileEdges(file)
    has_changing_weights = False
    for element in top.iter("edge"):
        source = nodes.mention(required(file, element, "source"))
        target = nodes.mention(required(file, element, "target"))
        attributes = without_blanks({"kind": element.get("kind")}) | describer.attributes(element)
        if element.get("weight") is not None:
            attributes["weight"] = element.get("weight")
        elif isinstance(attributes.get("weight"), list):
            has_changing_weights = True
            changes = attributes["weight"]
            numbers = [value for value, _, _ in changes if isinstance(value, int | float)]
            attributes |= {"weights": changes, "weight": fmean(numbers) if numbers else changes}
        line = line_of(element)
        kind = element.get("type", usually).strip()
        is_pair_of_arcs = kind == "mutual" and usually == "directed"
        directed = kind == "directed" or is_pair_of_arcs
        edges.add(source, target, attributes, directed=directed, line=line)
        if is_pair_of_arcs and source != target:
            edges.add(target, source, attributes, directed=True, line=line)
    if has_changing_weights:
        file.assumed.append("a weight that changes with time is the mean of its values")
    return edges


def write_gexf(graph: IndexedGraph, file: TextIO) -> None:
    """With no date, so that the same graph gives the same bytes."""
    kind = "directed" if graph.directed else "undirected"
    file.write(
        f'<?xml version="1.0" encoding="utf-8"?>\n<gexf xmlns="{_NAMESPACE}" version="1.2">\n'
    )
    file.write(f"  <meta>\n    <creator>{CREATOR}</creator>\n  </meta>\n")
    file.write(f'  <graph defaultedgetype="{kind}" mode="static">\n')
    numbers = {
        "node": _declare(file, "node", graph.node_data),
        "edge": _declare(file, "edge", graph.edge_data),
    }

    def write(owner: str, own: dict[str, Any], attributes: Mapping[str, Any]) -> None:
        in_place = {
            key: escaped(attributes[key]) for key in attributes if key not in numbers[owner]
        }
        identity = "".join(f' {key}="{value}"' for key, value in (own | in_place).items())
        values = "".join(
            f'          <attvalue for="{numbers[owner][key]}" value="{escaped(value)}"/>\n'
            for key, value in attributes.items()
            if key in numbers[owner]
        )
        rest = "/>"
        if values:
            rest = f">\n        <attvalues>\n{values}        </attvalues>\n      </{owner}>"
        file.write(f"      <{owner}{identity}{rest}\n")

    ids = ids_of(graph)
    file.write("    <nodes>\n")
    for node, attributes in graph.node_records():
        write("node", {"id": ids[node], "label": ids[node]}, attributes)
    file.write("    </nodes>\n    <edges>\n")
    for number, (source, target, attributes) in enumerate(graph.edge_records()):
        write("edge", {"id": number, "source": ids[source], "target": ids[target]}, attributes)
    file.write("    </edges>\n  </graph>\n</gexf>\n")


def _declare(file: TextIO, owner: str, columns: Mapping[str, Mapping[Any, Any]]) -> dict[str, int]:
    """The number of each attribute. A label that is text has a place of its own, and no number."""
    types = {key: type_name(column) for key, column in columns.items()}
    keys = [key for key in columns if key != "label" or types[key] != "string"]
    if keys:
        file.write(f'    <attributes class="{owner}" mode="static">\n')
        for number, key in enumerate(keys):
            file.write(
                f'      <attribute id="{number}" title="{escaped(key)}" type="{types[key]}"/>\n'
            )
        file.write("    </attributes>\n")
    return {key: number for number, key in enumerate(keys)}
