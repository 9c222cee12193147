"""What is wrong with a site, or with any graph."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from linkgraph import attributes
from linkgraph.algorithms.wave import UNREACHED, spread, start_position
from linkgraph.auditing.kinds import KINDS, Finding
from linkgraph.errors import InputError
from linkgraph.indexed import AnyGraph, IndexedGraph, Mask, Node, index
from linkgraph.text import counted, shorten

log = logging.getLogger(__name__)

MAX_DEPTH = 4
_MOST_HOPS_LISTED = 20
_NO_ANCHOR = "no such anchor"


def audit(
    graph: AnyGraph, *, start: Node | None = None, max_depth: int = MAX_DEPTH
) -> list[Finding]:
    """List what is wrong with a graph: the gravest kind first, and in each the widest spread.

    Depth is counted from `start`, by default the site's index or the first node. Fragments
    are checked if the graph was loaded with ``anchors=True``.

    >>> import networkx as nx
    >>> found = audit(nx.DiGraph([("home", "faq"), ("draft", "home")]))
    >>> [(finding.kind, finding.subject) for finding in found]
    [('orphan', 'draft'), ('unreachable', 'draft'), ('dead-end', 'faq')]
    """
    indexed = index(graph)
    found = [
        *_by_target(indexed, "broken", attributes.BROKEN),
        *_by_target(indexed, "broken", attributes.BROKEN_ANCHORS, _NO_ANCHOR),
        *_by_target(indexed, "case-mismatch", attributes.CASE_MISMATCH),
        *_of_redirects(_column(indexed, attributes.REDIRECT)),
        *_of_pages(indexed, start_position(indexed, start), max_depth),
    ]
    _suggest_site_url(indexed, found)
    if outside := Counter(chain.from_iterable(_column(indexed, attributes.OUTSIDE).values())):
        log.info(
            "not checked: %s to outside the folder, such as %s",
            counted(outside.total(), "link"),
            shorten(min(outside, key=lambda target: (-outside[target], target)), 80),
        )
    gravity = {kind: place for place, kind in enumerate(KINDS)}
    return sorted(found, key=lambda f: (gravity[f.kind], f.detail == _NO_ANCHOR, -len(f.pages)))


def with_anchors_if(graph: IndexedGraph, *, wanted: bool) -> IndexedGraph:
    """The graph as its folder gives it with or without ``--anchors``, even if it was saved."""
    if not wanted:
        return replace(graph, node_data=graph.node_data | {attributes.BROKEN_ANCHORS.key: {}})
    if graph.is_site and not attributes.HAS_ANCHORS.of(graph):
        raise InputError("this crawl has no record of anchors; export its pages again to JSON")
    return graph


def _column(graph: IndexedGraph, key: attributes.PageAttribute[Any]) -> dict[str, Any]:
    """An attribute that the crawl recorded, by name. Another graph's may mean anything."""
    column = key.of(graph)
    return {str(node): value for node, value in column.items() if node in graph.positions}


def _by_target(
    graph: IndexedGraph, kind: str, key: attributes.PageAttribute[Any], detail: str = ""
) -> Iterator[Finding]:
    holders = defaultdict(list)
    for page, targets in sorted(_column(graph, key).items()):
        for target in targets if isinstance(targets, list) else [targets]:
            holders[str(target)].append(page)
    return (Finding(kind, target, pages, detail) for target, pages in sorted(holders.items()))


def _of_redirects(column: dict[str, Any]) -> Iterator[Finding]:
    redirects = {stub: str(target) for stub, target in sorted(column.items())}
    met_from: dict[str, str] = {}
    looping: set[str] = set()
    for first in redirects:
        page, trail = first, []
        while page in redirects and page not in met_from:
            met_from[page] = first
            trail.append(page)
            page = redirects[page]
        if trail and met_from.get(page) == first:
            loop = trail[trail.index(page) :]
            at = loop.index(min(loop))
            looping.update(loop)
            yield Finding("redirect-loop", loop[at], loop[at:] + loop[:at])
    for first in sorted(redirects.keys() - redirects.values()):
        hops = [first, redirects[first]]
        while hops[-1] in redirects and hops[-1] not in looping and len(hops) < _MOST_HOPS_LISTED:
            hops.append(redirects[hops[-1]])
        if hops[1] in redirects:
            yield Finding("redirect-chain", first, hops)


def _of_pages(graph: IndexedGraph, start: int, max_depth: int) -> Iterator[Finding]:
    names, steps = graph.names, spread(graph.adjacency, start).steps
    stubs, unreadable = _column(graph, attributes.REDIRECT), _column(graph, attributes.UNREADABLE)
    # An old address that forwards its visitors is meant to have no links to it.
    is_page = np.array([name not in stubs for name in names])
    is_readable = np.array([name not in unreadable for name in names])
    loops = graph.pattern.diagonal()
    is_orphan = is_page & (graph.in_degrees == loops)
    is_orphan[start] = False

    def chosen(mask: Mask) -> list[int]:
        return list(graph.name_order[mask[graph.name_order]].tolist())

    for name, reason in sorted(unreadable.items()):
        yield Finding("unreadable", name, [name], str(reason))
    for kind, mask in {
        "orphan": is_orphan,
        "unreachable": is_page & (steps == UNREACHED),
        "dead-end": is_page & is_readable & (graph.out_degrees == loops) & graph.directed,
    }.items():
        yield from (Finding(kind, names[position], [names[position]]) for position in chosen(mask))
    for position in sorted(chosen(is_page & (steps > max_depth)), key=lambda p: -steps[p]):
        depth = counted(int(steps[position]), graph.step_noun)
        yield Finding("deep", names[position], [names[position]], depth)


def _suggest_site_url(graph: IndexedGraph, findings: list[Finding]) -> None:
    """Broken targets that are pages once a prefix is cut show where the folder is served."""
    broken = [f for f in findings if f.kind == "broken" and not f.detail]
    if not broken or attributes.SITE_URL.of(graph):
        return
    links: Counter[str] = Counter()
    targets: Counter[str] = Counter()
    for finding in broken:
        parts = finding.subject.split("/", 8)
        for cut in range(1, len(parts)):
            prefix, rest = "/".join(parts[:cut]), "/".join(parts[cut:])
            index_page = f"{rest.rstrip('/')}/index.html".lstrip("/")
            if any(name in graph.positions for name in (rest, index_page, f"{rest}.html")):
                links[prefix] += len(finding.pages)
                targets[prefix] += 1
    for prefix, mended in links.most_common(1):
        if targets[prefix] >= max(2, len(broken) / 4):
            log.info(
                "%s would be whole if this folder is served at /%s/; "
                "add --site-url https://example.org/%s/ with your own host",
                counted(mended, "broken link"),
                prefix,
                prefix,
            )
