"""A script that lays out the DOT on standard input, and writes the picture to standard output.

Graphviz lets no signal or thread run during a layout, so it gets a process that can be killed.
"""

import sys

if __name__ == "__main__":
    from pygraphviz import AGraph

    engine, form, dpi = sys.argv[1:]
    graph = AGraph(string=sys.stdin.buffer.read().decode())
    if form == "png":
        graph.graph_attr["dpi"] = dpi
    sys.stdout.buffer.write(graph.draw(format=form, prog=engine))
