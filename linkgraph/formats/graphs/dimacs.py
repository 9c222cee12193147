"""DIMACS: the graphs of its colouring, clique, shortest path, flow and matching problems."""

from typing import Any

from linkgraph.formats.building import Edges, Nodes
from linkgraph.formats.graphs.numbering import Numbering, number, weight
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import is_count
from linkgraph.indexed import IndexedGraph
from linkgraph.text import shorten

_DIRECTED_PROBLEMS = ("sp", "max", "min", "asn")
_FORMULAS = ("cnf", "wcnf", "sat")
_ROLES = {"s": "source", "t": "sink"}


def read_dimacs(file: InputFile) -> IndexedGraph:
    numbering, nodes = Numbering(file, "p edge NODES EDGES"), Nodes(file)
    problem, declared = "", 0
    listed: list[tuple[int, int, dict[str, Any], bool]] = []
    for line, text in file.lines():
        kind, *words = text.lower().split() or ["c"]
        if is_count(kind):
            kind, words = "e", [kind, *words]
        if kind in ("e", "a"):
            values = _values(file, problem, words[2:], line)
            listed.append((*numbering.ends(words, line), values, kind == "a"))
        elif kind == "p":
            problem = words.pop(0) if words and words[0].isalpha() else ""
            if problem in _FORMULAS:
                raise file.error("this is a formula for a SAT solver; give a graph", line)
            numbering.declare(words[0] if words else "", line)
            declared = int(words[1]) if words[1:] and is_count(words[1]) else 0
        elif kind in ("n", "v") and words:
            nodes.describe(numbering.position(words[0], line), _node_values(kind, words[1:]))
        elif not kind.startswith(("c", "#", "%")) and kind not in ("d", "x"):
            problem = f"a line cannot start with {shorten(kind, 30)!r}; write c, p, n, e or a"
            raise file.error(problem, line)
    # Some files count an undirected edge once for each direction.
    if declared > len(listed) and declared != 2 * len(listed):
        file.warn(f"declares {declared:,} edges but lists {len(listed):,}; is it truncated?")
    if problem == "min":
        file.assumed.append("costs are the weights (see --weight-column)")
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
    return {"role": _ROLES[words[0]]} if words[0] in _ROLES else {"value": number(words[0])}


def _edges(
    file: InputFile, problem: str, listed: list[tuple[int, int, dict[str, Any], bool]]
) -> Edges:
    """Many files list an undirected edge from both ends. Of parallel roads, the shortest counts."""
    if problem == "sp":
        longest_first = sorted(listed, key=lambda arc: -arc[2].get("weight", 1))
        shortest = {arc[:2]: arc for arc in longest_first}
        if len(shortest) < len(listed):
            file.assumed.append("of parallel arcs, the shortest is kept")
        listed = list(shortest.values())
    edges = Edges(file)
    unanswered: dict[tuple[int, int], dict[str, Any]] = {}
    for source, target, values, directed in listed:
        if not directed:
            if unanswered.get((target, source)) == values and source != target:
                del unanswered[target, source]
                continue
            unanswered[source, target] = values
        edges.add(source, target, values, directed=directed)
    return edges
