"""DOT in and out, and users' text in it.

Graphviz's own parser prints its errors on the process's standard error, cannot be used from two
threads, and drops a second graph without a word. The tests hold this one equal to it.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from typing import Any, NamedTuple, TextIO, TypeAlias
from urllib.parse import quote, unquote

import numpy as np

from linkgraph.errors import InputError
from linkgraph.formats.building import FileEdges, FileNodes
from linkgraph.formats.graphs.entities import entity_for, unescaped
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph
from linkgraph.text import printable, shorten

MAX_TEXT = 200

_OUR_MARK = "// linkgraph\n"
_IGRAPH_MARK = "/* Created by igraph"
# The attribute of a node that holds its name, percent-encoded, where its label does not.
_EXACT_NAME = "linkgraph_name"
# Older versions of Graphviz refuse a quoted text of more than 16,384 bytes.
_PIECE = 1000
_SPECIAL_REALS = {"inf": "Infinity", "-inf": "Negative_infinity"}
_WORDS = {"true": True, "false": False} | {
    word: float(text) for text, word in _SPECIAL_REALS.items()
}

_DEEPEST = 100
# "{a b} -> {c d}" stands for an edge between each pair, so a short text can imply billions.
_MOST_IMPLIED_EDGES = 2_000_000
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
_LETTER = r"[A-Za-z_\x80-\U0010ffff]"
_NUMERAL = r"-?(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)"
_TOKEN = re.compile(
    rf"""(?:[ \t\n\r\f]++ | (?://|\#)[^\n]*+ | /\*.*?\*/)*+ (?:
        (?P<bare>{_LETTER}(?:{_LETTER}|[0-9])*+ | {_NUMERAL}(?!{_LETTER}|\.))
        | "(?P<quoted>(?:[^"\\]++|\\.)*+)"
        | (?P<mark>->|--|[][{{}}=,;:+<]) | (?P<end>\Z) | (?P<stray>\S{{1,30}}|.)
    )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_ANGLE = re.compile("[<>]")


class _Bare(str):
    """An id that was written without quotes."""


_Attributes: TypeAlias = dict[str, str]
_Ends: TypeAlias = dict[str, str]
"""The nodes on one side of an arrow, each with its port."""


class _DotEdge(NamedTuple):
    source: str
    target: str
    attributes: _Attributes
    line: int


@dataclass
class _DotGraph:
    name: str
    directed: bool
    strict: bool
    attributes: _Attributes = field(default_factory=dict)
    nodes: dict[str, _Attributes] = field(default_factory=dict)
    edges: list[_DotEdge] = field(default_factory=list)


@dataclass
class _Scope:
    """A graph or a subgraph."""

    defaults: dict[str, _Attributes]
    """For ``graph``, ``node`` and ``edge``, those that it has set itself."""
    members: _Ends = field(default_factory=dict)
    subgraphs: dict[str, "_Scope"] = field(default_factory=dict)


class _Token(NamedTuple):
    kind: str
    """``id``, ``end``, or the keyword or mark itself."""
    text: str
    line: int


def dot_text(text: str, width: int = MAX_TEXT) -> str:
    """A value that Graphviz shows as it is: no escape sequence, entity or HTML label.

    >>> print(dot_text("a\\\\N & <b>"))
    a\\\\N &amp; <b>
    """
    import graphviz

    escaped: str = graphviz.escape(printable(shorten(text, width)).replace("&", "&amp;"))
    return escaped


def read_dot(file: InputFile) -> IndexedGraph:
    graphs = _graphs_in(file)
    dot = graphs[file.choice("graph", [graph.name for graph in graphs])]
    is_ours = file.head.startswith(_OUR_MARK)
    is_igraphs = file.head.startswith(_IGRAPH_MARK)
    values = _values
    if is_ours:
        values = _our_values
    elif is_igraphs:
        values = _igraph_values

    nodes, edges = FileNodes(file), FileEdges(file)
    exact = {}
    for id, written in dot.nodes.items():
        attributes = values(written)
        if written.get("label") == "\\N":
            del attributes["label"]
        elif "label" in attributes and not is_ours:
            attributes["label"] = _shown(written["label"])
        if _EXACT_NAME in attributes or written.get(_EXACT_NAME) == "":
            name = unquote(str(attributes.pop(_EXACT_NAME, "")), errors="replace")
            exact[id] = name
            if attributes.get("label") == _label(name) or not is_ours:
                attributes.pop("label", None)
        nodes.declare(id, attributes)
    for source, target, written, line in dot.edges:
        ends = nodes.positions[source], nodes.positions[target]
        edges.add(*ends, values(written), directed=dot.directed, line=line)

    names = _names(nodes, exact, is_ours=is_ours, is_igraphs=is_igraphs)
    graph = edges.graph(names, directed_if_empty=dot.directed, is_ours=is_ours)
    return replace(nodes.attached(graph), graph_data=values(dot.attributes))


def _names(
    nodes: FileNodes, exact: dict[str, str], *, is_ours: bool, is_igraphs: bool
) -> list[str]:
    if exact or is_ours:
        labels = nodes.data.get("label", {})
        names = [
            exact[id] if id in exact else str(labels.get(position, id))
            for id, position in nodes.positions.items()
        ]
        if len(set(names)) == len(names):
            nodes.forget_names(names, ["label"])
            return names
    names = nodes.names(r"\d+", ["name"]) if is_igraphs else nodes.names(r"n\d+")
    nodes.forget_names(names)
    return names


def _shown(text: str) -> str:
    return unescaped(text.replace("\\\\", "\\"))


def _values(written: _Attributes) -> dict[str, Any]:
    """In DOT every value is text, and an empty one is not set."""
    return {key: str(text) for key, text in written.items() if text}


def _igraph_values(written: _Attributes) -> dict[str, Any]:
    def plain(text: str) -> str:
        return re.sub(r"\\([\\n])", lambda escape: escape[1].replace("n", "\n"), text)

    return {key: plain(text) for key, text in _values(written).items()}


def _our_values(written: _Attributes) -> dict[str, Any]:
    """We quote every text, so a bare value is a number or a truth value."""
    return {
        _shown(key): _bare_value(text) if isinstance(text, _Bare) else _shown(text)
        for key, text in written.items()
    }


def _bare_value(text: str) -> Any:
    if re.fullmatch(r"-?[0-9]{1,300}", text):
        return int(text)
    if re.fullmatch(r"-?[0-9.]+", text):
        return float(text)
    return _WORDS.get(text, str(text))


def write_dot(graph: IndexedGraph, file: TextIO) -> None:
    """Graphviz reads a colon in an id as a port, so the ids are made up."""
    keyword, arrow = ("digraph", "->") if graph.directed else ("graph", "--")
    file.write(f"{_OUR_MARK}{keyword} {{\n")
    if graph.graph_data:
        file.write(f"\tgraph{_list(graph.graph_data)}\n")
    for position, (node, attributes) in enumerate(graph.node_records()):
        name = str(node)
        attributes = {"label": _label(name)} | attributes
        if attributes["label"] != name:
            attributes[_EXACT_NAME] = quote(name, safe=" /", errors="replace")
        file.write(f"\tn{position}{_list(attributes)}\n")
    for source, target, attributes in graph.edge_records():
        tail, head = graph.positions[source], graph.positions[target]
        file.write(f"\tn{tail} {arrow} n{head}{_list(attributes)}\n")
    file.write("}\n")


def _label(name: str) -> str:
    return printable(shorten(name, MAX_TEXT))


def _list(attributes: Mapping[str, Any]) -> str:
    pairs = [f"{_key(key)}={_spelt(value)}" for key, value in attributes.items()]
    return f" [{' '.join(pairs)}]" if pairs else ""


def _key(key: str) -> str:
    is_plain = re.fullmatch(
        r"(?i)(?!(?:strict|(?:di|sub)?graph|node|edge)\Z)[a-z_]\w*", key, re.ASCII
    )
    return key if is_plain else _spelt(key)


def _spelt(value: Any) -> str:
    """
    >>> print(*map(_spelt, [True, 2e-05, 3.0, 'a "b" & \\\\N']))
    true 0.00002 3.0 "a \\"b\\" &amp; \\\\N"
    """
    if isinstance(value, str):
        starts = range(0, len(value), _PIECE)
        pieces = [value[start : start + _PIECE] for start in starts] or [""]
        return " + ".join(map(_quoted, pieces))
    if isinstance(value, float):
        digits = np.format_float_positional(value, trim="0")  # A bare number has no exponent.
        return _SPECIAL_REALS.get(digits, digits)
    return str(value).lower()


def _quoted(text: str) -> str:
    text = text.replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"')
    return '"' + re.sub("[\t\n\r]", entity_for, text) + '"'


def _graphs_in(file: InputFile) -> list[_DotGraph]:
    parser = _Parser(file)
    graphs = [parser.graph()]
    while not parser.takes("end"):
        graphs.append(parser.graph())
    return graphs


def _tokens(file: InputFile) -> Iterator[_Token]:
    text = file.text()
    position = 0
    line = 1
    while match := _TOKEN.match(text, position):
        kind = match.lastgroup or "end"
        word = match[kind]
        stop = match.end()
        line += text.count("\n", position, match.start(kind))
        if kind == "stray":
            problem = (
                f"{word!r} is no name, number or mark of DOT; put it in quotes, and close them"
            )
            raise file.error(problem, line)
        if word == "<" and kind == "mark":
            stop = _end_of_html(file, text, stop, line)
            yield _Token("id", text[match.end() : stop - 1], line)
        elif kind == "quoted":
            yield _Token("id", _ESCAPE.sub(_unescaped, word), line)
        elif kind == "bare" and word.lower() not in _KEYWORDS:
            yield _Token("id", _Bare(word), line)
        else:
            yield _Token(word.lower() or "end", word, line)
        line += text.count("\n", match.start(kind), stop)
        position = stop


def _unescaped(escape: re.Match[str]) -> str:
    """Other escapes mean something only in a label, and stay."""
    return {'\\"': '"', "\\\n": ""}.get(escape[0], escape[0])


def _end_of_html(file: InputFile, text: str, start: int, line: int) -> int:
    depth = 1
    for angle in _ANGLE.finditer(text, start):
        depth += 1 if angle[0] == "<" else -1
        if not depth:
            return angle.end()
    raise file.error("this < is never closed; close it with >", line)


class _Parser:
    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._tokens = _tokens(file)
        self._next = next(self._tokens)
        self._room = _MOST_IMPLIED_EDGES + file.size
        self._dot = _DotGraph("", directed=False, strict=False)
        self._scopes: list[_Scope] = []
        self._keyed: dict[tuple[str, ...], _DotEdge] = {}

    def takes(self, *kinds: str) -> _Token | None:
        if self._next.kind not in kinds:
            return None
        taken = self._next
        self._next = next(self._tokens)
        return taken

    def _take(self, wanted: str, *kinds: str) -> _Token:
        taken = self.takes(*kinds)
        if taken:
            return taken
        found = "the end" if self._next.kind == "end" else repr(shorten(self._next.text, 30))
        raise self._error(f"expected {wanted}, not {found}; mend it")

    def _error(self, problem: str) -> InputError:
        return self._file.error(problem, self._next.line)

    def _id(self, wanted: str) -> str:
        parts = [self._take(wanted, "id").text]
        while self.takes("+"):
            parts.append(self._take("a text after +", "id").text)
        if len(parts) == 1:
            return parts[0]  # Joining would forget that it is `_Bare`.
        return "".join(parts)

    def graph(self) -> _DotGraph:
        strict = self.takes("strict") is not None
        directed = self._take("graph or digraph", "graph", "digraph").kind == "digraph"
        name = self._id("a name") if self._next.kind == "id" else ""
        self._dot = _DotGraph(name, directed, strict)
        self._keyed = {}
        self._body(_Scope({"graph": self._dot.attributes, "node": {}, "edge": {}}))
        self.takes(";")
        return self._dot

    def _body(self, scope: _Scope) -> None:
        if len(self._scopes) > _DEEPEST:
            raise self._error(f"subgraphs are nested more than {_DEEPEST} deep; close them")
        self._take("{", "{")
        self._scopes.append(scope)
        while not self.takes("}"):
            self._statement()
            self.takes(";")
        self._scopes.pop()

    def _statement(self) -> None:
        own = self._scopes[-1].defaults
        line = self._next.line
        keyword = self.takes("graph", "node", "edge")
        if keyword:
            if self._next.kind != "[":
                raise self._error(f"{keyword.text} is a keyword; as a name, put it in quotes")
            own[keyword.kind] |= self._attributes()
            return
        first = self._id("a name") if self._next.kind == "id" else None
        if first is not None and self.takes("="):
            own["graph"][str(first)] = self._id("a value")
            return
        is_subgraph = first is None
        ends = [self._end(first)]
        while arrow := self.takes("->", "--"):
            is_directed = arrow.kind == "->"
            if is_directed != self._dot.directed:
                raise self._error("a digraph has -> and a graph has --; change one to match")
            ends.append(self._end(None))
        attributes = self._attributes()
        if len(ends) == 1 and not is_subgraph:
            for node in ends[0]:
                self._dot.nodes[node] |= attributes
        for sources, targets in pairwise(ends):
            self._join(sources, targets, attributes, line)

    def _end(self, first: str | None) -> _Ends:
        if first is None and self._next.kind in ("subgraph", "{"):
            return self._subgraph().members
        if first is None:
            first = self._id("a node or }")
        nodes = [self._node(first)]
        while self.takes(","):
            nodes.append(self._node(self._id("a node")))
        return dict(nodes)

    def _node(self, written: str) -> tuple[str, str]:
        name = str(written)
        port = []
        while self.takes(":"):
            port.append(self._id("a port"))
        if name not in self._dot.nodes:
            self._dot.nodes[name] = self._defaults("node")
        for scope in self._scopes[1:]:
            scope.members[name] = ""
        return name, ":".join(port)

    def _subgraph(self) -> _Scope:
        scope = _Scope({"graph": {}, "node": {}, "edge": {}})
        if self.takes("subgraph") and self._next.kind == "id":
            scope = self._scopes[-1].subgraphs.setdefault(self._id("a name"), scope)
        self._body(scope)
        return scope

    def _defaults(self, kind: str) -> _Attributes:
        return {key: value for scope in self._scopes for key, value in scope.defaults[kind].items()}

    def _attributes(self) -> _Attributes:
        found = {}
        while self.takes("["):
            while not self.takes("]"):
                key = str(self._id("an attribute or ]"))
                self._take("=", "=")
                found[key] = self._id("a value")
                self.takes(",", ";")
        return found

    def _join(self, sources: _Ends, targets: _Ends, given: _Attributes, line: int) -> None:
        self._room -= len(sources) * len(targets)
        if self._room < 0:
            raise self._error(
                f"the subgraphs imply more than the limit of {_MOST_IMPLIED_EDGES:,} edges; "
                "list the edges one by one"
            )
        dot = self._dot
        key = given.get("key")
        for (source, tail_port), (target, head_port) in product(sources.items(), targets.items()):
            ports = {"tailport": tail_port, "headport": head_port}
            attributes = {name: port for name, port in ports.items() if port} | given
            attributes.pop("key", None)
            edge = _DotEdge(source, target, self._defaults("edge"), line)
            known = edge
            # In a strict graph, or under one key, a later mention is the same edge.
            if dot.strict or key is not None:
                ends = [source, target] if dot.directed else sorted([source, target])
                identity = (*ends, "" if dot.strict else str(key))
                known = self._keyed.setdefault(identity, edge)
            if known is edge:
                dot.edges.append(edge)
            known.attributes.update(attributes)
