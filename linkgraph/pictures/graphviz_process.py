"""A script that lays out the DOT on standard input, and writes the picture to standard output.

Graphviz lets no signal or thread run during a layout, so it gets a process that can be killed.
"""

import cmath
import sys

from pygraphviz import AGraph

_SPRINGS = ("neato", "sfdp")
# Boxes are wider than tall, and so are screens.
_WIDER, _FLATTER = 1.3, 0.8


def lay_flat(graph: AGraph, engine: str) -> None:
    """Place the nodes with the layout's long axis level. Overlaps and edges are left for later."""
    draft = graph.copy()
    draft.graph_attr.update(overlap="true", splines="false", label="")
    draft.layout(engine)
    places = {node: complex(*map(float, node.attr["pos"].split(","))) for node in draft.nodes()}
    centre = sum(places.values()) / len(places)
    # Squaring doubles each angle, so that opposite directions add up.
    axis = cmath.phase(sum((place - centre) ** 2 for place in places.values())) / 2
    for node in graph.nodes():
        place = (places[node] - centre) * cmath.rect(1, -axis)
        node.attr["pos"] = f"{place.real * _WIDER:.1f},{place.imag * _FLATTER:.1f}"
    graph.graph_attr["layout"] = "nop"


def main(engine: str, form: str, dpi: str) -> None:
    graph = AGraph(string=sys.stdin.buffer.read().decode())
    if engine in _SPRINGS:
        lay_flat(graph, engine)
        engine = "nop"
    if form == "png":
        graph.graph_attr["dpi"] = dpi
    sys.stdout.buffer.write(graph.draw(format=form, prog=engine))


if __name__ == "__main__":
    main(*sys.argv[1:])
