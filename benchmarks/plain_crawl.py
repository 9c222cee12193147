"""The script that a user would write instead: BeautifulSoup, urljoin and networkx."""

import sys
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import networkx as nx
from bs4 import BeautifulSoup

root = Path(sys.argv[1])
pages = {f"/{path.relative_to(root)}": path for path in root.rglob("*.html")}
graph = nx.DiGraph()
graph.add_nodes_from(pages)
for name, path in pages.items():
    for link in BeautifulSoup(path.read_bytes(), "html.parser").find_all("a", href=True):
        if (target := urldefrag(urljoin(name, link["href"])).url) in pages:
            graph.add_edge(name, target)
print(nx.number_weakly_connected_components(graph))
