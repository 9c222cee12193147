"""GML: nested lists of keys and values. networkx's parser refuses much that others write."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TextIO

from linkgraph.formats.building import FileEdges, FileNodes
from linkgraph.formats.graphs.entities import entity_for, unescaped
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph
from linkgraph.text import shorten

_CREATOR = "linkgraph"
_DEEPEST = 100
_LARGEST_INTEGER = 2**31 - 1
_GAP = r"(?:\s++|\#[^\n]*+)*+"
_STEP = re.compile(
    rf"""{_GAP}(?:
        (?P<key>[^\W\d][\w.-]*+) {_GAP}
        (?: (?P<list>\[) | "(?P<text>[^"]*+)" | (?P<word>[^\s\[\]"]++) )
        | (?P<close>\]) | (?P<end>\Z) | (?P<stray>\S{{1,30}})
    )""",
    re.VERBOSE,
)
_INTEGER = re.compile(r"[+-]?[0-9]{1,300}")
_REAL = re.compile(r"[+-]?(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]+)?|inf(?:inity)?|nan)")
_NETWORKX_LIST_MARK = "_networkx_list_start"


class _List(NamedTuple):
    line: int
    pairs: list[tuple[str, Any]]

    def lists(self, key: str) -> Iterator["_List"]:
        return (value for name, value in self.pairs if name == key and isinstance(value, _List))

    def attributes(self, *skipped: str) -> dict[str, Any]:
        """A key that is repeated has a list of values."""
        found: dict[str, list[Any]] = {}
        for key, value in self.pairs:
            if key not in skipped:
                plain = value.attributes() if isinstance(value, _List) else value
                found.setdefault(key, []).append(plain)
        return {key: _gathered(values) for key, values in found.items()}


def _gathered(values: list[Any]) -> Any:
    if len(values) == 1:
        return values[0]
    return values[1:] if values[0] == _NETWORKX_LIST_MARK else values


def _parsed(file: InputFile) -> _List:
    text = file.text()
    open_lists = [_List(1, [])]
    line = 1
    counted_to = 0
    for step in _STEP.finditer(text):
        kind = step.lastgroup or "end"
        if kind == "text":
            open_lists[-1].pairs.append((step["key"], unescaped(step["text"])))
            continue
        if kind == "word":
            open_lists[-1].pairs.append((step["key"], _value(step["word"])))
            continue
        line += text.count("\n", counted_to, step.end())
        counted_to = step.end()
        if kind == "list":
            if len(open_lists) > _DEEPEST:
                raise file.error(f"lists are nested more than {_DEEPEST} deep; close them", line)
            inner = _List(line, [])
            open_lists[-1].pairs.append((step["key"], inner))
            open_lists.append(inner)
        elif kind == "close" and len(open_lists) > 1:
            open_lists.pop()
        elif kind != "end":
            problem = f"expected a key and its value, not {step[kind]!r}; look for a missing quote"
            raise file.error(problem, line)
    if len(open_lists) > 1:
        raise file.error("this [ is never closed; the file may be truncated", open_lists[-1].line)
    return open_lists[0]


def _value(word: str) -> Any:
    if _INTEGER.fullmatch(word):
        return int(word)
    return float(word) if _REAL.fullmatch(word.lower()) else word


def read_gml(file: InputFile) -> IndexedGraph:
    whole = _parsed(file)
    graphs = [(graph, graph.attributes("node", "edge")) for graph in whole.lists("graph")]
    if not graphs:
        raise file.error("there is no graph [ ... ] in it; check that it is GML")
    titles = [str(own.get("name", own.get("label", ""))) for _, own in graphs]
    top, graph_data = graphs[file.choice("graph", titles)]
    directed = _is_true(graph_data.pop("directed", 0))
    is_ours = ("Creator", _CREATOR) in whole.pairs
    graph_data.pop("multigraph", None)

    nodes, edges = FileNodes(file), FileEdges(file)
    for node in top.lists("node"):
        attributes = node.attributes()
        nodes.declare(_taken(file, node, attributes, "id"), attributes, node.line)
    for edge in top.lists("edge"):
        attributes = edge.attributes()
        ends = [_taken(file, edge, attributes, end) for end in ("source", "target")]
        source, target = (nodes.declared(end, edge.line) for end in ends)
        # Gephi gives each edge a direction of its own.
        is_one_way = directed if is_ours else _is_true(attributes.pop("directed", directed))
        edges.add(source, target, attributes, directed=is_one_way, line=edge.line)

    names = nodes.names(r"-?\d+", usual_key="label")
    nodes.forget_names(names, ["label"] if is_ours else ["label", "name"])
    graph = nodes.attached(edges.graph(names, directed_if_empty=directed, is_ours=is_ours))
    return replace(graph, graph_data=graph_data)


def _is_true(value: object) -> bool:
    return str(value).lower() not in ("0", "0.0", "false", "no")


def _taken(file: InputFile, owner: _List, attributes: dict[str, Any], key: str) -> str:
    value = attributes.pop(key, None)
    if not isinstance(value, int | float | str):
        found = "none" if value is None else shorten(str(value), 30)
        raise file.error(f"this list needs one {key}, and has {found}; mend it", owner.line)
    return str(value)


def write_gml(graph: IndexedGraph, file: TextIO) -> None:
    def pairs(attributes: Mapping[str, Any], indent: str) -> str:
        return "".join(f"{indent}{key} {_spelt(value)}\n" for key, value in attributes.items())

    file.write(f'Creator "{_CREATOR}"\ngraph [\n')
    file.write(pairs({"directed": graph.directed} | graph.graph_data, "  "))
    for position, (node, attributes) in enumerate(graph.node_records()):
        own = {"id": position, "label": str(node)}
        file.write(f"  node [\n{pairs(own | attributes, '    ')}  ]\n")
    for source, target, attributes in graph.edge_records():
        ends = {"source": graph.positions[source], "target": graph.positions[target]}
        file.write(f"  edge [\n{pairs(ends | attributes, '    ')}  ]\n")
    file.write("]\n")


def _spelt(value: Any) -> str:
    """A real needs its point for networkx, and a digit after the point for igraph.

    >>> print(*map(_spelt, [True, 2e-05, 2**40, -math.inf, 'é "a"']))
    1 2.0E-05 1099511627776.0 -INF "&#233; &quot;a&quot;"
    """
    if isinstance(value, str):
        named = value.replace("&", "&amp;").replace('"', "&quot;")
        return '"' + re.sub(r"[^ -~]", entity_for, named) + '"'
    if isinstance(value, int) and abs(value) <= _LARGEST_INTEGER:
        return str(int(value))
    if math.isinf(value):
        return "+INF" if value > 0 else "-INF"
    digits, _, exponent = repr(float(value)).partition("e")
    if "." not in digits:
        digits += ".0"
    return f"{digits}E{exponent}" if exponent else digits
