"""What changed between two graphs."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linkgraph.algorithms.wave import UNREACHED, spread, start_position
from linkgraph.auditing.moves import Move, Versions
from linkgraph.graph import Floats, IndexedGraph, Ints, Node, plain_number
from linkgraph.graph.attributes import START
from linkgraph.messages import log, option
from linkgraph.site.columns import HEADINGS, REDIRECT, SIGNATURE, TITLE
from linkgraph.site.model import SiteModel, site_of
from linkgraph.site.resolving.serving import files_by_root
from linkgraph.site.sources.listing import Listing, decoded, file_name, sample
from linkgraph.site.tables import PageTable
from linkgraph.site.urls import WEB_SCHEMES, path_below

Edge = tuple[Node, Node]


@dataclass(frozen=True)
class Difference:
    """The result of `diff`. It is true if anything changed. Each part is in order of name."""

    added_nodes: list[Node]
    removed_nodes: list[Node]
    added_edges: list[Edge]
    removed_edges: list[Edge]
    weight_changes: dict[Edge, tuple[float, float]]
    depth_changes: dict[Node, tuple[int | None, int | None]]
    """The old and new depth of nodes that both graphs have; None is unreachable."""
    cut_off: list[Node]
    """The nodes that could be reached and no longer can, other than redirect stubs."""
    moved: list[Move] = field(default_factory=list)
    """The pages of a site that have another name now. They are among the nodes above too."""
    unsure_moves: list[Move] = field(default_factory=list)
    """Those that a person should look at."""
    correlation: dict[str, Any] | None = None
    """If it was asked for: ``r``, ``p_value`` and ``permutations``, or None in each."""

    def __bool__(self) -> bool:
        return any(part for name, part in vars(self).items() if name != "correlation")


def versions_of(old: IndexedGraph, new: IndexedGraph) -> Versions | None:
    """If two graphs that were `aligned` are sites of one kind."""
    was, now = site_of(old), site_of(new)
    return (
        Versions(old, new, was, now) if was and now and was.is_markdown == now.is_markdown else None
    )


def with_moves(found: Difference, versions: Versions | None) -> Difference:
    if versions is None:
        return found
    if versions.have_nothing_in_common:
        log.info("the two sites have nothing in common, so no page is paired; check both paths")
    return replace(found, moved=versions.moves, unsure_moves=versions.unsure_moves)


def difference(before: IndexedGraph, after: IndexedGraph, start: Node | None) -> Difference:
    """Of two graphs that were `aligned`."""
    either = IndexedGraph.from_edges(
        list(before.positions | after.positions), [], [], directed=True
    )
    either = either.subgraph(either.name_order)
    nodes = either.nodes
    directed = before.directed or after.directed

    def edges(keys: Ints) -> list[Edge]:
        return [(nodes[key // len(nodes)], nodes[key % len(nodes)]) for key in keys.tolist()]

    old_keys, old_weights = _edge_keys(before, either, directed=directed)
    new_keys, new_weights = _edge_keys(after, either, directed=directed)
    kept, in_old, in_new = np.intersect1d(
        old_keys, new_keys, assume_unique=True, return_indices=True
    )
    weights = np.column_stack([old_weights[in_old], new_weights[in_new]])
    changed = weights[:, 0] != weights[:, 1]
    pairs = [(plain_number(was), plain_number(now)) for was, now in weights[changed].tolist()]

    old_start = before.nodes[start_position(before, start)]
    # Rows may have been reordered, so a matrix keeps its start where it can.
    if start is None and after.home is None and old_start in after.positions:
        start = old_start
    was = _depths(before, old_start)
    now = _depths(after, start)
    in_both = [node for node in nodes if node in was and node in now]
    moved = {node: (was[node], now[node]) for node in in_both if was[node] != now[node]}
    return Difference(
        added_nodes=[node for node in nodes if node not in was],
        removed_nodes=[node for node in nodes if node not in now],
        added_edges=edges(np.sort(np.delete(new_keys, in_new))),
        removed_edges=edges(np.sort(np.delete(old_keys, in_old))),
        weight_changes=dict(zip(edges(kept[changed]), pairs, strict=True)),
        depth_changes=moved,
        cut_off=[node for node in moved if now[node] is None and node not in after.domain.aliases],
    )


def _edge_keys(graph: IndexedGraph, either: IndexedGraph, *, directed: bool) -> tuple[Ints, Floats]:
    """A number for each edge that is the same in both graphs, and its weight."""
    places = np.array([either.positions[node] for node in graph.nodes], np.int64)
    stored = graph.adjacency.tocoo()
    sources, targets = places[stored.row], places[stored.col]
    keys = sources * len(either) + targets
    if directed:
        return keys, stored.data
    is_upper_half = sources <= targets
    return keys[is_upper_half], stored.data[is_upper_half]


def _depths(graph: IndexedGraph, start: Node | None) -> dict[Node, int | None]:
    steps = spread(graph.adjacency, start_position(graph, start)).steps.tolist()
    depths = [None if step == UNREACHED else step for step in steps]
    return dict(zip(graph.nodes, depths, strict=True))


def aligned(old: IndexedGraph, new: IndexedGraph) -> tuple[IndexedGraph, IndexedGraph]:
    was, now = site_of(old), site_of(new)
    if not was or not now or is_an_archive(was) == is_an_archive(now):
        return old, new
    if is_an_archive(was):
        return _named_as(new, old, was), new
    return old, _named_as(old, new, now)


def is_an_archive(site: SiteModel) -> bool:
    return site.is_captured or all(name.startswith(WEB_SCHEMES) for name in site.pages.names)


def _named_as(folder: IndexedGraph, archive: IndexedGraph, site: SiteModel) -> IndexedGraph:
    listing = Listing(set(folder.names), folder.names)
    paths: list[str | None] = list(archive.names)
    if not site.is_captured:
        root = next(iter(files_by_root(listing, sample(archive.names))), None)
        if root is None:
            return archive
        log.info(f"took the folder for the archive's %s; {option('site_url')} overrides this", root)
        paths = [path_below(root, url) for url in archive.names]
    names = [
        name if path is None else _file_of(listing, path)
        for name, path in zip(archive.names, paths, strict=True)
    ]
    own_names = dict(zip(archive.names, names, strict=True))
    columns = {
        name: {own_names[url]: value for url, value in values.items() if url in own_names}
        for name, values in site.pages.columns.items()
        if name in (TITLE.name, SIGNATURE.name, HEADINGS.name)
    }
    stubs = {own_names.get(a, a): own_names.get(b, b) for a, b in site.pages[REDIRECT].items()}
    columns[REDIRECT.name] = {stub: to for stub, to in stubs.items() if stub != to}
    # Several URLs may be one file, as "a", "a/" and "a/index.html" are.
    graph = replace(renamed(archive, names), graph_data={START.key: START.of(folder)})
    pages = PageTable(graph.names, columns)
    return SiteModel(pages, [], has_anchors=site.has_anchors, is_captured=True).describing(graph)


def renamed(graph: IndexedGraph, names: list[str]) -> IndexedGraph:
    """Its nodes and edges alone. Nodes that get one name become one."""
    numbers = {name: number for number, name in enumerate(sorted(set(names)))}
    positions = np.array([numbers[name] for name in names])
    sources, targets, _ = graph.edge_arrays()
    sources, targets = positions[sources], positions[targets]
    apart = sources != targets
    return IndexedGraph.from_edges(
        list(numbers), sources[apart], targets[apart], directed=graph.directed
    )


def _file_of(listing: Listing, path_and_query: str) -> str:
    path, _, query = path_and_query.partition("?")
    return listing.find(decoded(path), query) or file_name(path_and_query)
