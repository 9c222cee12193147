"""Pajek's networks and projects.

networkx reads Pajek too, but drops ``*Arcslist`` sections, and the edges of a file that has both
``*Arcs`` and ``*Edges``, without a word.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple, TextIO

from linkgraph.formats.building import FileEdges, FileNodes
from linkgraph.formats.direction import is_symmetric
from linkgraph.formats.graphs.entities import entity_for, unescaped
from linkgraph.formats.graphs.numbering import Numbering, number, weight
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.modes import with_modes
from linkgraph.formats.relations import RELATION, named_relations, several
from linkgraph.formats.tables.cells import is_count
from linkgraph.graph import IndexedGraph, plain_number
from linkgraph.graph.attributes import Y_RUNS
from linkgraph.messages import option
from linkgraph.text import counted, listed, shorten

_VALUE_PARTS = ("*partition", "*vector")
_PARTS = ("*network", *_VALUE_PARTS, "*permutation", "*cluster", "*hierarchy")
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_PARAMETERS = ("ic", "bc", "lc", "bw", "x_fact", "y_fact", "fos", "font", "url")
# networkx does not escape the quotes inside a label, so a quote ends one only before a blank.
_WORD = re.compile(r'"((?:[^"]|"(?=\S))*+)"|(\[[\d*][^\]\[]*+\](?!\S)|\S+)')
# As in '*Arcs :1 "likes"'.
_RELATION = re.compile(r"\S+\s+:\s*(\d+)\s*(.*)")
_NO_RELATION = "0"


class _Line(NamedTuple):
    number: int
    text: str


class _Section(NamedTuple):
    name: str
    heading: _Line
    lines: list[_Line]


@dataclass
class _Part:
    """A network, or something else that a project holds."""

    kind: str
    title: str
    sections: list[_Section] = field(default_factory=list)


def read_pajek(file: InputFile) -> IndexedGraph:
    parts = _parts(file)
    networks = [part for part in parts if part.kind == "*network"]
    if not networks:
        raise file.error("there is no network in it; give the .net file, or the whole project")
    network = _Network(file)
    chosen = file.choice("network", [part.title for part in networks])
    for section in networks[chosen].sections:
        network.read(section)
    unused = []
    for part in parts:
        if part.kind != "*network" and not network.join(part):
            unused.append(f"the {part.kind[1:]} {part.title}")
    if unused:
        file.warn(f"left out {listed(unused)}")
    return network.graph()


def _parts(file: InputFile) -> list[_Part]:
    parts: list[_Part] = []
    for line in (_Line(at, text.strip()) for at, text in file.lines()):
        if not line.text or line.text.startswith(("%", "#")):
            continue
        if not line.text.startswith("*"):
            if not parts or not parts[-1].sections:
                raise file.error("a line '*Vertices NODES' must come first; add it", line.number)
            parts[-1].sections[-1].lines.append(line)
            continue
        word, *rest = line.text.split(maxsplit=1)
        name = word.lower()
        if name in _PARTS:
            parts.append(_Part(name, "".join(rest).strip('"')))
            if name in ("*network", *_VALUE_PARTS):
                continue
        elif not parts or (name == "*vertices" and _is_complete(parts[-1])):
            parts.append(_Part("*network", ""))
        parts[-1].sections.append(_Section(name, line, []))
    return parts


def _is_complete(part: _Part) -> bool:
    return any(section.name == "*vertices" for section in part.sections)


def _words(text: str) -> list[str]:
    if '"' not in text and "[" not in text:
        return text.split()
    return [quoted or bare for quoted, bare in _WORD.findall(text)]


def _parameters(words: list[str], axes: str = "") -> dict[str, Any]:
    """Keys and values, such as ``ic Red``, among which may stand coordinates, a shape and a time.

    >>> _parameters("ic red 0.4 0.2".split(), "xyz")
    {'ic': 'red', 'x': 0.4, 'y': 0.2}
    """
    found: dict[str, Any] = {}
    rest = iter(words)
    for word in rest:
        if axes and number(word) is not None:
            found[axes[0]], axes = number(word), axes[1:]
        elif word.startswith("["):
            found["time"] = word
        elif word.lower() in _SHAPES:
            found["shape"] = word
        elif (value := next(rest, None)) is not None:
            found[word] = unescaped(value, named=False)
    return found


class _Network:
    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._numbering = Numbering(file, "*Vertices NODES")
        self._nodes, self._edges = FileNodes(file), FileEdges(file)
        self._labels: dict[int, str] = {}
        self._rows = 0
        """How many nodes the first mode has, if there are two."""
        self._section_names: set[str] = set()
        self._relations: dict[str, str] = {}
        """The name of each, by its number."""
        self._numbers: list[str] = []
        """That of each edge's relation."""

    def read(self, section: _Section) -> None:
        self._section_names.add(section.name.removesuffix("list"))
        heading = _words(section.heading.text)[1:]
        if section.name == "*vertices":
            self._declare(heading, section.heading.number)
            for line in section.lines:
                self._vertex(line)
            return
        relation = _NO_RELATION
        if numbered := _RELATION.match(section.heading.text):
            relation = numbered[1]
            known = self._relations.get(relation, relation)
            self._relations[relation] = numbered[2].strip('"') or known
        if section.name in ("*arcs", "*edges"):
            for line in section.lines:
                self._edge(line, relation, directed=section.name == "*arcs")
        elif section.name in ("*arcslist", "*edgeslist"):
            for at, text in section.lines:
                source, *targets = (self._numbering.position(word, at) for word in text.split())
                for target in targets:
                    self._edges.add(source, target, {}, directed=section.name == "*arcslist")
                    self._numbers.append(relation)
        elif section.name == "*matrix":
            self._matrix(section, relation)
        elif section.lines:
            problem = f"{shorten(section.name, 30)} is no section of Pajek; mend it"
            raise self._file.error(problem, section.heading.number)

    def _declare(self, words: list[str], line: int) -> None:
        self._numbering.declare(words[0] if words else "", line)
        if len(words) > 1 and is_count(words[1]) and int(words[1]) > 0:
            self._rows = self._numbering.position(words[1], line) + 1
            self._file.assumed.append("two modes")

    def _vertex(self, line: _Line) -> None:
        first, *words = _words(line.text)
        position = self._numbering.position(first, line.number)
        if not words:
            return
        length = 1 if '"' in line.text else _label_length(words)
        label, rest = " ".join(words[:length]), words[length:]
        self._labels[position] = unescaped(label, named=False)
        attributes = _parameters(rest, "xyz")
        place = {axis: attributes[axis] for axis in "xyz" if axis in attributes}
        # This is what networkx writes for a node that has neither.
        if place == {"x": 0, "y": 0} and attributes.get("shape") == "ellipse":
            del attributes["x"], attributes["y"], attributes["shape"]
        self._nodes.describe(position, attributes)

    def _edge(self, line: _Line, relation: str, *, directed: bool) -> None:
        words = _words(line.text)
        attributes: dict[str, Any] = {}
        self._numbers.append(words.pop(0)[:-1] if words[0].endswith(":") else relation)
        ends = self._numbering.ends(words, line.number)
        rest = words[2:]
        has_weight = len(rest) == 1 or (rest and not rest[0][:1].isalpha())
        if has_weight and not rest[0].startswith("["):
            attributes["weight"] = weight(self._file, rest.pop(0), line.number)
        self._edges.add(*ends, _parameters(rest) | attributes, directed=directed, line=line.number)

    def _matrix(self, section: _Section, relation: str) -> None:
        """With two modes, the rows are the first and the columns the second."""
        rows = self._rows or self._numbering.count
        columns = self._numbering.count - self._rows
        cells = [(word, line.number) for line in section.lines for word in line.text.split()]
        if len(cells) != rows * columns:
            raise self._file.error(
                f"the matrix has {counted(len(cells), 'cell')}, not {rows} by {columns}; mend it",
                section.heading.number,
            )
        for place, (word, line) in enumerate(cells):
            value = weight(self._file, word, line)
            if value:
                row, column = divmod(place, columns)
                attributes = {"weight": value}
                self._edges.add(row, self._rows + column, attributes, directed=not self._rows)
                self._numbers.append(relation)

    def join(self, part: _Part) -> bool:
        """Make a partition or a vector an attribute, if it has a value for each node."""
        lines = [line for section in part.sections for line in section.lines]
        words = [(word, line.number) for line in lines for word in line.text.split()]
        if part.kind not in _VALUE_PARTS or len(words) != self._numbering.count:
            return False
        key = re.sub(r"\.(?:clu|vec)\Z", "", part.title) or part.kind[1:]
        if key in self._nodes.data:
            return False
        for position, (word, line) in enumerate(words):
            self._nodes.describe(position, {key: weight(self._file, word, line)})
        return True

    def _name_relations(self) -> None:
        names = {number: number for number in self._numbers} | self._relations
        if names.keys() <= {_NO_RELATION}:
            return
        for edge, relation in enumerate(self._numbers):
            self._edges.describe(edge, {RELATION: names[relation]})
        if not named_relations(self._file, names) and len(set(names.values())) > 1:
            raise several(self._file, list(dict.fromkeys(names.values())))

    def graph(self) -> IndexedGraph:
        self._name_relations()
        numbers = self._file.numbered_nodes(self._numbering.count)
        names = [self._labels.get(position) or name for position, name in enumerate(numbers)]
        is_repeated = len(set(names)) < len(names)
        if is_repeated:
            self._file.warn("labels are repeated, so the nodes keep their numbers")
        if is_repeated or self._file.options.labels == "none":
            names = numbers
            self._nodes.data["label"] = self._labels
        # Pajek writes an empty *Arcs before the *Edges of an undirected network.
        directed = "*arcs" in self._section_names and "*edges" not in self._section_names
        graph = self._nodes.attached(self._edges.graph(names, directed_if_empty=directed))
        if graph.node_data.get("y"):
            graph = replace(graph, graph_data={Y_RUNS.key: "down"})
        if "*matrix" in self._section_names:
            self._hint_at_symmetry(graph)
        return self._with_two_modes(graph) if self._rows else graph

    def _hint_at_symmetry(self, graph: IndexedGraph) -> None:
        is_said = self._file.options.directed or self._file.options.undirected
        if graph.directed and not is_said and is_symmetric(graph.adjacency):
            either = option("undirected", "either")
            self._file.hints.append(f"its matrix is symmetric; {either} makes each pair one edge")

    def _with_two_modes(self, graph: IndexedGraph) -> IndexedGraph:
        sources, targets, weights = graph.edge_arrays()
        run_one_way = (sources < self._rows).all() and (targets >= self._rows).all()
        if graph.directed and run_one_way and not self._file.options.directed:
            self._file.assumed.append(
                f"arcs from rows to columns taken as edges (see {option('directed', True)})"
            )
            graph = graph.with_edges(sources, targets, weights, directed=False)
        return with_modes(graph, self._rows)


def _label_length(words: list[str]) -> int:
    """How many words are the label, which may have been typed without its quotes.

    >>> [_label_length(text.split()) for text in ("New York 0.1 0.5", "Hall 2", "York ic Red")]
    [2, 2, 1]
    """
    for place, (word, following) in enumerate(pairwise([*words[1:], ""]), 1):
        is_place = number(word) is not None and number(following) is not None
        if is_place or word.lower() in (*_SHAPES, *_PARAMETERS) or word.startswith("["):
            return place
    return len(words)


def write_pajek(graph: IndexedGraph, file: TextIO) -> None:
    file.write(f"*Vertices {len(graph)}\n")
    for position, name in enumerate(graph.names, 1):
        # A backslash escapes what follows it for networkx and igraph, though not for Pajek.
        label = re.sub(r'["\x00-\x1f]|&(?=#)|\\(?=[\\n]|\Z)', entity_for, name)
        file.write(f'{position} "{label}"\n')
    file.write("*Arcs\n" if graph.directed else "*Edges\n")
    sources, targets, weights = graph.edge_arrays()
    for source, target, value in zip(sources.data, targets.data, weights.data, strict=True):
        file.write(f"{source + 1} {target + 1} {plain_number(value)}\n")
