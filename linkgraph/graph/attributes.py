"""The attributes that mean something to linkgraph in any graph.

They are part of the networkx graph and of the saved JSON, so none may be renamed.
"""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linkgraph.graph.indexed import IndexedGraph


@dataclass(frozen=True)
class GraphAttribute:
    key: str

    def of(self, graph: "IndexedGraph") -> str | None:
        """None also where another program's graph has this key for something other than text."""
        value = graph.graph_data.get(self.key)
        return value if isinstance(value, str) else None


KIND = GraphAttribute("kind")
SITE = "site"
START = GraphAttribute("start")
WEIGHTS_ARE = GraphAttribute("weights_are")
STRENGTHS, DISTANCES = "strengths", "distances"
SHAPING = GraphAttribute("linkgraph_shaping")
"""Sentences for a caption, on how the edges were chosen from those of the source."""
MENU = GraphAttribute("linkgraph_menu")
"""A graph has it if the user has said that it has a menu, as every site does."""
Y_RUNS = GraphAttribute("linkgraph_y_runs")
"""It is "down" where the nodes' ``y`` counts from the top of a page, as in Pajek and yEd."""

TITLE = "title"
CODE = re.compile(r"0\d|\d{16}")
"""The start of a value that is no quantity: a number would lose its zero or its last digits."""
MODE, ROW, COLUMN = "mode", "row", "column"
"""Each node of a two-mode graph is one of the two."""
