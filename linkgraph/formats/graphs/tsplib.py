"""TSPLIB's files for the Hamiltonian cycle problem."""

import re

from linkgraph.formats.building import FileEdges
from linkgraph.formats.graphs.numbering import Numbering
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph
from linkgraph.text import shorten

_SEEMS = {
    "TSP": "the cities of a travelling salesman",
    "ATSP": "the distances of a travelling salesman",
    "TOUR": "a tour",
}


def read_tsplib(file: InputFile) -> IndexedGraph:
    numbering = Numbering(file, "DIMENSION : NODES")
    edges = FileEdges(file)
    section = ""
    as_lists = False
    is_closed = False
    pending: list[str] = []
    for line, text in file.lines():
        words = text.split()
        if not words:
            continue
        if words[0][0].isalpha():
            key, value = re.split(r"[:\s]|\Z", text.strip(), maxsplit=1)
            section = key.upper()
            value = value.lstrip(": \t").upper()
            if section == "DIMENSION":
                numbering.declare(value, line)
            elif section == "EDGE_DATA_FORMAT":
                as_lists = value == "ADJ_LIST"
            elif section == "TYPE" and value != "HCP":
                seems = _SEEMS.get(value, f"a problem of the type {shorten(value, 30)}")
                problem = f"this is TSPLIB's file of {seems}, and lists no edges; give an .hcp file"
                raise file.error(problem, line)
            elif section.startswith("FIXED_EDGES"):
                file.assumed.append("fixed edges are not enforced")
            elif section == "EOF":
                is_closed = True
        elif section == "EDGE_DATA_SECTION":
            for word in words:
                if word == "-1" and (as_lists or not pending):
                    # Each list ends in -1, and a second one ends them all.
                    is_closed = not pending
                    pending = []
                    continue
                pending.append(word)
                if len(pending) == 2:
                    edges.add(*numbering.ends(pending, line), {}, directed=False)
                    pending = pending[:1] if as_lists else []
        elif not section.startswith("FIXED_EDGES"):
            raise file.error("edges must follow a line EDGE_DATA_SECTION; add it", line)
    graph = edges.graph(file.numbered_nodes(numbering.count), directed_if_empty=False)
    if not is_closed or pending:
        file.warn("the edges do not end in -1 or EOF; is it truncated?")
    return graph
