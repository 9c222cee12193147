"""DIMACS: the graphs of its colouring, clique, shortest path, flow and matching problems."""

from typing import Any, NamedTuple

from linkgraph.formats.building import FileEdges, FileNodes
from linkgraph.formats.graphs.numbering import Numbering, number, weight
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import is_count
from linkgraph.graph import IndexedGraph
from linkgraph.messages import option
from linkgraph.text import shorten

_DIRECTED_PROBLEMS = ("sp", "max", "min", "asn")
_FORMULAS = ("cnf", "wcnf", "sat")
_ROLES = {"s": "source", "t": "sink"}


class _Listed(NamedTuple):
    """An edge, or an arc."""

    source: int
    target: int
    values: dict[str, Any]
    directed: bool


def read_dimacs(file: InputFile) -> IndexedGraph:
    numbering = Numbering(file, "p edge NODES EDGES")
    nodes = FileNodes(file)
    problem = ""
    declared = 0
    listed: list[_Listed] = []
    for line, text in file.lines():
        kind, *words = text.lower().split() or ["c"]
        if is_count(kind):
            words = [kind, *words]
            kind = "e"
        if kind in ("e", "a"):
            values = _values(file, problem, words[2:], line)
            source, target = numbering.ends(words, line)
            listed.append(_Listed(source, target, values, directed=kind == "a"))
        elif kind == "p":
            problem = words.pop(0) if words and words[0].isalpha() else ""
            if problem in _FORMULAS:
                raise file.error("this is a formula for a SAT solver; give a graph", line)
            numbering.declare(words[0] if words else "", line)
            declared = int(words[1]) if len(words) > 1 and is_count(words[1]) else 0
        elif kind in ("n", "v") and words:
            nodes.describe(numbering.position(words[0], line), _node_values(kind, words[1:]))
        elif not kind.startswith(("c", "#", "%")) and kind not in ("d", "x"):
            start = shorten(kind, 30)
            raise file.error(f"a line cannot start with {start!r}; write c, p, n, e or a", line)
    # Some files count an undirected edge once for each direction.
    if declared > len(listed) and declared != 2 * len(listed):
        file.warn(f"declares {declared:,} edges but lists {len(listed):,}; is it truncated?")
    if problem == "min":
        file.assumed.append(f"costs are the weights (see {option('weight_column')})")
    names = file.numbered_nodes(numbering.count)
    edges = _edges(file, problem, listed)
    return nodes.attached(edges.graph(names, directed_if_empty=problem in _DIRECTED_PROBLEMS))


def _values(file: InputFile, problem: str, words: list[str], line: int) -> dict[str, Any]:
    keys = ("low", "capacity", "weight") if problem == "min" else ("weight",)
    return {key: weight(file, word, line) for key, word in zip(keys, words, strict=False)}


def _node_values(kind: str, words: list[str]) -> dict[str, Any]:
    if kind == "v":
        return dict(zip("xyz", map(number, words), strict=False))
    if not words:
        return {"role": _ROLES["s"]}
    if words[0] in _ROLES:
        return {"role": _ROLES[words[0]]}
    return {"value": number(words[0])}


def _edges(file: InputFile, problem: str, listed: list[_Listed]) -> FileEdges:
    """Many files list an undirected edge from both ends. Of parallel roads, the shortest counts."""
    if problem == "sp":
        longest_first = sorted(listed, key=lambda arc: -arc.values.get("weight", 1))
        shortest = {(arc.source, arc.target): arc for arc in longest_first}
        if len(shortest) < len(listed):
            file.assumed.append("of parallel arcs, the shortest is kept")
        listed = list(shortest.values())
    edges = FileEdges(file)
    unanswered: dict[tuple[int, int], dict[str, Any]] = {}
    for source, target, values, directed in listed:
        if not directed:
            if unanswered.get((target, source)) == values and source != target:
                del unanswered[target, source]
                continue
            unanswered[source, target] = values
        edges.add(source, target, values, directed=directed)
    return edges
