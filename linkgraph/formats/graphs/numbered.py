"""Formats that declare a node count and list edges by number: DIMACS, TSPLIB and Pajek.

networkx reads Pajek too, but drops ``*Arcslist`` sections, and the edges of a file that has both
``*Arcs`` and ``*Edges``, without a word.
"""

import math
import re
from collections.abc import Iterator

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import is_count
from linkgraph.indexed import IndexedGraph
from linkgraph.text import shorten

_PAJEK_VERTEX = re.compile(r'\s*(\S+)(?:\s+(?:"([^"]*)"|(\S+)))?')


class _Edges:
    """Collects edges between nodes numbered from 1, checking each against the declared count."""

    def __init__(self, file: InputFile, declaration: str) -> None:
        self._file, self._declaration = file, declaration
        self._count: int | None = None
        self._edges: dict[tuple[int, int, bool], float] = {}
        self.listed = 0

    def declare(self, word: str, line: int) -> None:
        if not (word.isascii() and word.isdigit()) or len(word) > 100 or self._count is not None:
            raise self._file.error(f"expected one line {self._declaration!r}; mend it", line)
        self._count = int(word)
        self._file.check_node_count(self._count)

    def position(self, word: str, line: int) -> int:
        if self._count is None:
            raise self._file.error(f"a line {self._declaration!r} must come first; add it", line)
        if not is_count(word) or not 1 <= int(word) <= self._count:
            raise self._file.error(
                f"{shorten(word, 30)!r} is not a node; write a number from 1 to {self._count}", line
            )
        return int(word) - 1

    def add(self, words: list[str], line: int, *, directed: bool) -> None:
        """`words` are the two ends and perhaps a weight. A repeated edge keeps its last weight."""
        if len(words) < 2:
            raise self._file.error("an end of the edge is missing; name both nodes", line)
        source, target = self.position(words[0], line), self.position(words[1], line)
        if not directed and source > target:
            source, target = target, source
        self._edges[source, target, directed] = self.weight(words[2], line) if words[2:] else 1.0
        self.listed += 1

    def weight(self, word: str, line: int) -> float:
        try:
            weight = float(word)
        except ValueError:
            weight = math.nan
        if not math.isfinite(weight):
            raise self._file.error(f"{shorten(word, 30)!r} is not a weight; mend it", line)
        return weight

    def graph(self, *, directed: bool = False, names: dict[int, str] | None = None) -> IndexedGraph:
        if self._count is None:
            raise self._file.error(f"there is no line {self._declaration!r}; add it")
        nodes = self._file.numbered_nodes(self._count)
        labelled = [(names or {}).get(position) or name for position, name in enumerate(nodes)]
        if len(set(labelled)) < len(nodes):
            self._file.warn("labels are repeated, so the nodes keep their numbers")
            labelled = nodes
        directed = directed or any(is_arc for _, _, is_arc in self._edges)
        edges = {(source, target): weight for (source, target, _), weight in self._edges.items()}
        if directed:  # Among arcs, an undirected edge runs both ways.
            edges |= {(t, s): w for (s, t, is_arc), w in self._edges.items() if not is_arc}
        sources, targets = ([pair[end] for pair in edges] for end in (0, 1))
        return IndexedGraph.from_edges(
            labelled, sources, targets, list(edges.values()), directed=directed
        )


def _worded_lines(file: InputFile) -> Iterator[tuple[int, str, list[str]]]:
    return ((number, line, words) for number, line in file.lines() if (words := line.split()))


def read_dimacs(file: InputFile) -> IndexedGraph:
    edges, declared = _Edges(file, "p edge NODES EDGES"), 0
    for number, _, (kind, *words) in _worded_lines(file):
        if kind in ("e", "a"):
            edges.add(words, number, directed=kind == "a")
        elif kind == "p":
            counts = words[1:] if words and words[0].isalpha() else words
            edges.declare(counts[0] if counts else "", number)
            declared = int(counts[1]) if counts[1:] and is_count(counts[1]) else 0
        elif is_count(kind):
            edges.add([kind, *words], number, directed=False)
        elif not kind.startswith(("c", "#", "%")) and kind != "n":
            raise file.error(
                f"a line cannot start with {shorten(kind, 30)!r}; write c, p, e or a", number
            )
    # Some files count an undirected edge once for each direction.
    if declared > edges.listed and declared != 2 * edges.listed:
        file.warn(f"declares {declared:,} edges but lists {edges.listed:,}; is it truncated?")
    return edges.graph()


def read_tsplib(file: InputFile) -> IndexedGraph:
    edges = _Edges(file, "DIMENSION : NODES")
    section, as_lists, is_closed = "", False, False
    pending: list[str] = []
    for number, line, words in _worded_lines(file):
        if words[0][0].isalpha():
            key, value = (part.strip() for part in re.split(r"[:\s]|\Z", line.strip(), maxsplit=1))
            section, value = key.upper(), value.lstrip(": \t").upper()
            if section == "DIMENSION":
                edges.declare(value, number)
            elif section == "EDGE_DATA_FORMAT":
                as_lists = value == "ADJ_LIST"
            elif section == "TYPE" and value != "HCP":
                raise file.error(f"the type is {shorten(value, 30)}; only HCP is read", number)
            elif section.startswith("FIXED_EDGES"):
                file.assumed.append("fixed edges are not enforced")
            is_closed |= section == "EOF"
        elif section == "EDGE_DATA_SECTION":
            for word in words:
                if word == "-1" and (as_lists or not pending):
                    is_closed, pending = not pending, []
                    continue
                pending.append(word)
                if len(pending) == 2:
                    edges.add(pending, number, directed=False)
                    pending = pending[: int(as_lists)]
        elif not section.startswith("FIXED_EDGES"):
            raise file.error("edges must follow a line EDGE_DATA_SECTION; add it", number)
    graph = edges.graph()
    if not is_closed or pending:
        file.warn("the edges do not end in -1 or EOF; is it truncated?")
    return graph


def read_pajek(file: InputFile) -> IndexedGraph:
    edges = _Edges(file, "*Vertices NODES")
    names: dict[int, str] = {}
    sections: set[str] = set()
    section, matrix_row = "", 0
    for number, line, words in _worded_lines(file):
        if words[0].startswith("*"):
            section, matrix_row = words[0].lower(), 0
            if section in ("*partition", "*vector") or (section == "*network" and sections):
                break  # A project file goes on to other things.
            sections.add(section)
            if section == "*vertices":
                edges.declare(words[1] if words[1:] else "", number)
        elif words[0].startswith(("%", "#")):
            continue
        elif section == "*vertices" and (vertex := _PAJEK_VERTEX.match(line)):
            names[edges.position(vertex[1], number)] = _unescaped(vertex[2] or vertex[3] or "")
        elif section in ("*arcs", "*edges"):
            has_weight = len(words) > 2 and not words[2].isalpha()
            edges.add(words[: 2 + has_weight], number, directed=section == "*arcs")
        elif section in ("*arcslist", "*edgeslist"):
            for word in words[1:]:
                edges.add([words[0], word], number, directed=section == "*arcslist")
        elif section == "*matrix":
            matrix_row += 1
            for column, word in enumerate(words, 1):
                if edges.weight(word, number):
                    edges.add([str(matrix_row), str(column), word], number, directed=True)
        else:
            raise file.error("this line is in no known section; mend the line above it", number)
    # Pajek writes an empty *Arcs before the *Edges of an undirected network.
    return edges.graph(directed="*arcs" in sections and "*edges" not in sections, names=names)


def _unescaped(label: str) -> str:
    return re.sub(r"&#(\d{1,5});", lambda match: chr(int(match[1])), label)
