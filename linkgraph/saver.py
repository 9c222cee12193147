"""From a graph to a file, with the attributes that a tool such as Gephi colours by."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.sections import with_section_column
from linkgraph.algorithms.wave import UNREACHED, spread, start_position
from linkgraph.files import MAX_CELLS, StrPath
from linkgraph.formats import check_graph_path, write_graph
from linkgraph.graph import IndexedGraph
from linkgraph.messages import log
from linkgraph.registry import Format
from linkgraph.site.columns import BROKEN, HEADINGS, MENU_POSITION, ROUTES, SECTION_PATH, SIGNATURE
from linkgraph.site.model import site_of
from linkgraph.site.saved import with_attributes
from linkgraph.text import counted

_FORMATS_FOR_VIEWERS = ("graphml", "gexf", "gml", "dot")


def save(graph: IndexedGraph, path: StrPath, max_cells: int = MAX_CELLS) -> None:
    format = check_graph_path(path)
    graph.check_names()
    write_graph(for_format(graph, format), path, max_cells=max_cells)


def for_format(graph: IndexedGraph, format: Format) -> IndexedGraph:
    """With the attributes that the format is to hold."""
    graph = _for_a_viewer(graph, format)
    plain = with_attributes(graph)
    if site_of(graph) is None or not format.lacks.structures:
        return plain
    # A viewer has the column "section" in place of the first two, and no use for the others.
    for column in (SECTION_PATH, MENU_POSITION, SIGNATURE, HEADINGS, ROUTES):
        plain.node_data.pop(column.name, None)
    count = sum(map(len, plain.node_data.pop(BROKEN.name, {}).values()))
    log.warning(
        "%s leaves out the site's %s (so an audit of it finds none) and its start page; "
        "JSON keeps them",
        format.title,
        counted(count, "broken link") if count else "faults",
    )
    # Without its faults, a file must not pass for a crawl.
    return replace(plain, graph_data={})


def _for_a_viewer(graph: IndexedGraph, format: Format) -> IndexedGraph:
    """Add clusters and depths for a viewer, without touching attributes of those names."""
    if format.name not in _FORMATS_FOR_VIEWERS or not graph.nodes:
        return graph
    if "cluster" not in graph.node_data:
        components = Partition(graph, "components")
        graph = with_clusters(graph, components)
        if components.is_one_lump and "community" not in graph.node_data:
            graph = with_clusters(graph, Partition(graph, "communities"), "community")
    if graph.sections and "section" not in graph.node_data:
        graph = with_section_column(graph)
    if "depth" not in graph.node_data:
        steps = spread(graph.adjacency, start_position(graph)).steps.tolist()
        graph = with_values(graph, "depth", [None if one == UNREACHED else one for one in steps])
    return graph


def with_clusters(graph: IndexedGraph, partition: Partition, key: str = "cluster") -> IndexedGraph:
    return with_values(graph, key, [partition.names[label] for label in partition.labels.tolist()])


def with_values(graph: IndexedGraph, key: str, values: Iterable[Any]) -> IndexedGraph:
    pairs = zip(graph.nodes, values, strict=True)
    column = {node: value for node, value in pairs if value is not None}
    return replace(graph, node_data=graph.node_data | {key: column})
