"""From the workers' slices to the graph of a web archive."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from linkgraph.crawler.warc_pages import ParsedSlice, Role, host_of, key_of
from linkgraph.indexed import IndexedGraph, Ints, Mask, Node

_ABSENT = -1


class _Lookup:
    """Finds the positions of hashes among some names' hashes."""

    def __init__(self, names: list[str]) -> None:
        keys = np.fromiter(map(key_of.__wrapped__, names), np.int64, len(names))
        self._positions = np.argsort(keys).astype(np.int32)
        self._keys = keys[self._positions]

    def positions(self, keys: Ints) -> Ints:
        if not len(self._keys):
            return np.full(len(keys), _ABSENT, np.int32)
        at = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[at] == keys, self._positions[at], _ABSENT)


def _latest_roles(slices: list[ParsedSlice]) -> list[Ints]:
    """For each slice, the role of each row that is its URL's latest capture, else `_ABSENT`."""
    keys = np.concatenate([np.frombuffer(parsed.keys, np.int64) for parsed in slices])
    times = np.concatenate([np.frombuffer(parsed.times) for parsed in slices])
    roles = np.concatenate([np.frombuffer(parsed.roles, np.int8) for parsed in slices])
    order = np.lexsort((times, keys))
    roles[order[:-1][keys[order[:-1]] == keys[order[1:]]]] = _ABSENT
    return np.split(roles, np.cumsum([len(parsed.keys) for parsed in slices])[:-1])


def _names(slices: list[ParsedSlice], roles: list[Ints], role: Role) -> Iterator[str]:
    for parsed, row_roles in zip(slices, roles, strict=True):
        yield from map(parsed.names.__getitem__, np.flatnonzero(row_roles == role).tolist())


def merge_slices(slices: list[ParsedSlice], *, by_host: bool) -> IndexedGraph:
    """Empties `slices` as it goes, so that the links are never held twice."""
    roles = _latest_roles(slices)
    page_counts = Counter(_names(slices, roles, Role.PAGE))
    names = sorted(page_counts)
    errors = [] if by_host else sorted(_names(slices, roles, Role.ERROR))
    lookup, error_lookup = _Lookup(names), _Lookup(errors)
    node_data: defaultdict[str, dict[Node, Any]] = defaultdict(dict)
    if by_host:
        node_data["pages"].update(page_counts.items())
    del page_counts

    sources, targets, weights = [], [], []
    kinds: dict[tuple[Node, Node], str] = {}
    while slices:
        parsed, is_page = slices.pop(), roles.pop() == Role.PAGE
        row_keys = list(map(key_of, parsed.names)) if by_host else parsed.keys
        owners = np.where(is_page, lookup.positions(np.array(row_keys, np.int64)), _ABSENT)
        starts, keys = np.repeat(owners, parsed.link_counts), np.frombuffer(parsed.links, np.int64)
        ends = lookup.positions(keys)
        is_edge = (starts != _ABSENT) & (ends != _ABSENT) & (starts != ends)
        sources.append(starts[is_edge])
        targets.append(ends[is_edge])
        if by_host:
            weights.append(np.frombuffer(parsed.weights, np.int32)[is_edge])
            continue
        failed = error_lookup.positions(keys)
        is_broken: Mask = (starts != _ABSENT) & (failed != _ABSENT)
        for page, error in sorted(zip(starts[is_broken], failed[is_broken], strict=True)):
            node_data["broken"].setdefault(names[page], []).append(errors[error])
        kinds |= {(parsed.names[row], to): kind for row, to, kind in parsed.kinds if is_page[row]}
        for key, column in parsed.attributes.items():
            node_data[key] |= {parsed.names[r]: text for r, text in column.items() if is_page[r]}

    joined = np.concatenate(sources), np.concatenate(targets)
    del sources, targets
    given = np.concatenate(weights) if by_host else None
    return replace(
        IndexedGraph.from_edges(names, *joined, given, directed=True),
        node_data={key: column for key, column in sorted(node_data.items()) if column},
        edge_data={"kind": kinds} if kinds else {},
        graph_data={"kind": "hosts"} if by_host else {"kind": "site"} | _start(names),
    )


def _start(urls: list[str]) -> dict[str, str]:
    """The front page of the host with the most pages, if any front page was captured."""
    sizes = Counter(map(host_of, urls))
    fronts = [url for url in urls if url.endswith("/") and url.count("/") == 3]
    return {"start": max(fronts, key=lambda url: sizes[host_of(url)])} if fronts else {}
