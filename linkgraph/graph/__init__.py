"""The graph that all the code works on: a list of nodes and a sparse adjacency array.

networkx is the public graph type, but building a networkx graph of a million edges takes
seconds, while scipy's kernels take milliseconds. So each public function calls `index` once,
and the command line never leaves this form.
"""

from linkgraph.graph.conversion import check_meaning, index
from linkgraph.graph.indexed import (
    EdgeValue,
    Floats,
    IndexedGraph,
    Ints,
    Mask,
    Node,
    as_on_paper,
    plain_number,
)

__all__ = [
    "EdgeValue",
    "Floats",
    "IndexedGraph",
    "Ints",
    "Mask",
    "Node",
    "as_on_paper",
    "check_meaning",
    "index",
    "plain_number",
]
