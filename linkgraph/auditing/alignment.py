"""Naming a web archive's pages as a folder names them, so that the two can be compared."""

from dataclasses import replace

import numpy as np

from linkgraph import attributes
from linkgraph.indexed import IndexedGraph
from linkgraph.notes import log
from linkgraph.site.resolving.serving import files_by_root
from linkgraph.site.sources.listing import Listing, decoded, file_name, sample
from linkgraph.site.urls import WEB_SCHEMES, path_below


def aligned(old: IndexedGraph, new: IndexedGraph) -> tuple[IndexedGraph, IndexedGraph]:
    if not (old.is_site and new.is_site):
        return old, new
    if _is_captured(old) == _is_captured(new):
        return old, new
    if _is_captured(old):
        return _named_as(new, old), new
    return old, _named_as(old, new)


def _is_captured(site: IndexedGraph) -> bool:
    has_urls = all(name.startswith(WEB_SCHEMES) for name in site.names)
    return has_urls or bool(attributes.IS_CAPTURED.of(site))


def _named_as(folder: IndexedGraph, archive: IndexedGraph) -> IndexedGraph:
    listing = Listing(set(folder.names), folder.names)
    paths: list[str | None] = list(archive.names)
    if not attributes.IS_CAPTURED.of(archive):
        root = next(iter(files_by_root(listing, sample(archive.names))), None)
        if root is None:
            return archive
        log.info("took the folder for the archive's %s; --site-url overrides this", root)
        paths = [path_below(root, url) for url in archive.names]
    names = [
        name if path is None else _file_of(listing, path)
        for name, path in zip(archive.names, paths, strict=True)
    ]
    # Several URLs may be one file, as "a", "a/" and "a/index.html" are.
    numbers = {name: number for number, name in enumerate(sorted(set(names)))}
    positions = np.array([numbers[name] for name in names])
    sources, targets, _ = archive.edge_arrays()
    sources, targets = positions[sources], positions[targets]
    apart = sources != targets
    renamed = IndexedGraph.from_edges(
        list(numbers), sources[apart], targets[apart], directed=archive.directed
    )
    start = folder.graph_data.get(attributes.START.key)
    own = {attributes.START.key: start, attributes.IS_CAPTURED.key: True}
    return replace(renamed, graph_data=archive.graph_data | own)


def _file_of(listing: Listing, path_and_query: str) -> str:
    path, _, query = path_and_query.partition("?")
    return listing.find(decoded(path), query) or file_name(path_and_query)
