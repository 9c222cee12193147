"""From the workers' batches to the graph of a folder or archive."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from linkgraph.crawler.addresses import INSIDE, MALFORMED, OUTSIDE
from linkgraph.crawler.listing import Listing, decoded
from linkgraph.crawler.options import CrawlOptions
from linkgraph.crawler.pages import ParsedBatch, anchor_hash
from linkgraph.indexed import IndexedGraph, Ints, Node

_NO_PAGE = -1


class Target(NamedTuple):
    """What an address leads to."""

    page: int = _NO_PAGE
    remark: str = ""
    """The page attribute that lists such links, if they are worth listing."""
    subject: str = ""
    """How that attribute names the target."""


class _Targets(dict[str, Target]):
    """Maps an address without a fragment to its target, looking each up once."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._numbers = {name: number for number, name in enumerate(listing.pages)}

    def __missing__(self, address: str) -> Target:
        self[address] = target = self._look_up(address)
        return target

    def _look_up(self, address: str) -> Target:
        if not address.startswith(INSIDE):
            if address.startswith((OUTSIDE, MALFORMED)):
                return Target(
                    _NO_PAGE, "outside" if address[0] == OUTSIDE else "broken", address[1:]
                )
            return Target(_NO_PAGE, "external" if address else "", address)
        escaped, _, query = address[1:].partition("?")
        path = decoded(escaped)
        file, mismatched = self._listing.find(path, query)
        if file is None:
            remark = "outside" if self._listing.leaves(path) else "broken"
            return Target(_NO_PAGE, remark, path or "/")
        number = self._numbers.get(file, _NO_PAGE)
        return (
            Target(number, "case_mismatch", path or "/") if mismatched else Target(number, "", file)
        )


class _Merger:
    def __init__(self, listing: Listing) -> None:
        self.names = listing.pages
        self.targets = _Targets(listing)
        self.sources: list[Ints] = []
        self.ends: list[Ints] = []
        self.node_data: defaultdict[str, dict[Node, Any]] = defaultdict(dict)
        self.kinds: dict[tuple[Node, Node], str] = {}
        self.anchors: dict[int, array[int]] = {}
        # For each batch: its links' pages and addresses, and the addresses with a fragment.
        self.fragments: list[tuple[Ints, Ints, list[tuple[int, int, str]]]] = []

    def add(self, batch: ParsedBatch) -> None:
        parts = [address.partition("#") for address in batch.addresses]
        targets = [self.targets[address] for address, _, _ in parts]
        sources = np.repeat(np.array(batch.pages, np.int32), batch.link_counts)
        places = np.frombuffer(batch.links, np.int32)
        ends = np.array([target.page for target in targets], np.int32)[places]
        is_edge = (ends != _NO_PAGE) & (ends != sources)
        self.sources.append(sources[is_edge])
        self.ends.append(ends[is_edge])

        remarked = np.array([bool(target.remark) for target in targets], bool)[places]
        for source, place in zip(sources[remarked].data, places[remarked].data, strict=True):
            self._remark(source, targets[place].remark, targets[place].subject)
        names = self.names
        for source, place, kind in sorted(batch.kinds, key=lambda link: link[2]):
            if (end := targets[place].page) != _NO_PAGE:
                self.kinds[names[source], names[end]] = kind
        for source, place in batch.redirects.items():
            end, _, subject = targets[place]
            self.node_data["redirect"][names[source]] = subject if end == _NO_PAGE else names[end]
        for key, column in (("title", batch.titles), ("unreadable", batch.unreadable)):
            self.node_data[key].update((names[page], text) for page, text in column.items())

        if batch.anchors:
            self.anchors.update(batch.anchors)
            wanted = [
                (place, target.page, fragment)
                for place, (target, (_, _, fragment)) in enumerate(zip(targets, parts, strict=True))
                if fragment and target.page != _NO_PAGE
            ]
            self.fragments.append((sources, places, wanted))

    def check_fragments(self) -> None:
        for sources, places, wanted in self.fragments:
            missing = {
                place: f"{self.names[page]}#{decoded(fragment)}"
                for place, page, fragment in wanted
                if not self._has_anchor(page, fragment)
            }
            hit = np.isin(places, list(missing))
            for source, place in zip(sources[hit].data, places[hit].data, strict=True):
                self._remark(source, "broken_anchors", missing[place])

    def _has_anchor(self, page: int, fragment: str) -> bool:
        fragment = fragment.partition(":~:")[0]  # What follows is text to scroll to.
        hashes = self.anchors.get(page)
        # Nothing is known of an unreadable page, and a redirect may pass the fragment on.
        if hashes is None or self.names[page] in self.node_data["redirect"]:
            return True
        for spelling in map(anchor_hash, {fragment, decoded(fragment)}):
            if (at := bisect_left(hashes, spelling)) < len(hashes) and hashes[at] == spelling:
                return True
        return fragment.lower() in ("", "top")

    def _remark(self, page: int, key: str, subject: str) -> None:
        self.node_data[key].setdefault(self.names[page], []).append(subject)


def merge(listing: Listing, batches: Iterable[ParsedBatch], options: CrawlOptions) -> IndexedGraph:
    merger = _Merger(listing)
    for batch in batches:
        merger.add(batch)
    merger.check_fragments()

    node_data = {key: column for key, column in sorted(merger.node_data.items()) if column}
    for column in node_data.values():
        for page, value in column.items():
            if isinstance(value, list) and len(value) > 1:
                column[page] = sorted(set(value))
    graph_data: dict[str, Any] = {"kind": "site"}
    if (start := merger.targets[INSIDE].page) != _NO_PAGE:
        graph_data["start"] = listing.pages[start]
    if options.site_url:
        graph_data["site_url"] = options.site_url
    if options.anchors:
        graph_data["anchors"] = True
    graph = IndexedGraph.from_edges(
        listing.pages, np.concatenate(merger.sources), np.concatenate(merger.ends), directed=True
    )
    edge_data = {"kind": merger.kinds} if merger.kinds else {}
    return replace(graph, node_data=node_data, edge_data=edge_data, graph_data=graph_data)
