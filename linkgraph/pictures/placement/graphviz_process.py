"""A script that lays out the DOT on standard input, and prints each node's name and centre.

Graphviz lets no signal or thread run during a layout, so it gets a process that can be killed.
"""

import sys

from pygraphviz import AGraph

if __name__ == "__main__":
    graph = AGraph(string=sys.stdin.read())
    graph.layout(sys.argv[1])
    sys.stdout.writelines(f"{node} {node.attr['pos']}\n" for node in graph.nodes())
