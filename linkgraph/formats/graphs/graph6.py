"""nauty's graph6, sparse6 and digraph6: a graph to a line, with nodes numbered from 0."""

import re

import numpy as np

from linkgraph.formats.building import EdgeArrays, merged
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph, Ints

_HEADER = re.compile(r">>(?:graph6|sparse6|digraph6)<<")
_GRAPH = re.compile(r"([:&]?)(~~[?-~]{6}|~[?-}][?-~]{2}|[?-}])([?-~]*)")
_SPARSE, _DIRECTED = ":", "&"
# A character holds six bits, added to the code of "?".
_BITS = 6
_BIAS = ord("?")


def read_graph6(file: InputFile) -> IndexedGraph:
    texts = ((line, _HEADER.sub("", text).strip()) for line, text in file.lines())
    graphs = [(line, text) for line, text in texts if text]
    if not graphs:
        raise file.error("the file is empty; it should hold a graph to a line")
    line, text = graphs[file.choice("graph", [""] * len(graphs))]
    match = _GRAPH.fullmatch(text)
    if match is None:
        raise file.error("this is not graph6, sparse6 or digraph6; copy the line again", line)
    form, size, body = match.groups()
    count = 0
    for digit in size.removeprefix("~").removeprefix("~"):
        count = (count << _BITS) + ord(digit) - _BIAS
    cells = count * count if form == _DIRECTED else count * (count - 1) // 2
    characters = (cells + _BITS - 1) // _BITS
    if form != _SPARSE and len(body) != characters:
        raise file.error(f"the line does not fit its {count:,} nodes; copy it again", line)
    nodes = file.numbered_nodes(count, first=0)

    digits = np.frombuffer(body.encode(), np.uint8) - _BIAS
    bits = np.unpackbits(digits[:, None], axis=1)[:, -_BITS:].ravel()
    if form == _SPARSE:
        sources, targets = _sparse_edges(bits, count)
    elif form == _DIRECTED:
        sources, targets = np.divmod(np.flatnonzero(bits[:cells]), max(count, 1))
    else:
        sources, targets = _triangle_edges(np.flatnonzero(bits[:cells]), count)
    edges = EdgeArrays(sources, targets, None, np.zeros(len(sources), bool))
    return merged(file, nodes, edges, directed=form == _DIRECTED)


def _triangle_edges(places: Ints, count: int) -> tuple[Ints, Ints]:
    """The upper triangle is listed a column at a time."""
    columns = np.arange(count)
    starts = columns * (columns - 1) // 2
    targets = np.searchsorted(starts, places, side="right") - 1
    return places - starts[targets], targets


def _sparse_edges(bits: np.ndarray, count: int) -> tuple[Ints, Ints]:
    """Each step is a bit that moves on to the next node, and a node to jump to or to join."""
    width = max(count - 1, 1).bit_length()
    step_count = len(bits) // (width + 1)
    steps = bits[: step_count * (width + 1)].reshape(-1, width + 1)
    bit_values = 2 ** np.arange(width, dtype=np.int64)[::-1]
    others = steps[:, 1:] @ bit_values
    edges = []
    current = 0
    for moves_on, other in zip(steps[:, 0].tolist(), others.tolist(), strict=True):
        current += moves_on
        if max(current, other) >= count:
            break  # The last character is padded.
        if other > current:
            current = other
        else:
            edges.append((other, current))
    ends = np.array(edges, np.int32).reshape(-1, 2)
    return ends[:, 0], ends[:, 1]
