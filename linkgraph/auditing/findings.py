"""What is wrong with a site, or with any graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from linkgraph import attributes
from linkgraph.algorithms.wave import start_position
from linkgraph.auditing.kinds import KINDS, KINDS_IN_FORMAT_1, MAX_DEPTH, Finding
from linkgraph.auditing.link_findings import NO_ANCHOR, link_findings, recorded_column
from linkgraph.auditing.page_findings import page_findings
from linkgraph.indexed import AnyGraph, IndexedGraph, Node, index
from linkgraph.notes import log
from linkgraph.text import counted, matches, shorten

_GRAVITY = {kind: place for place, kind in enumerate(KINDS)}


def audit(
    graph: AnyGraph,
    *,
    start: Node | None = None,
    max_depth: int = MAX_DEPTH,
    ignore: Sequence[str] = (),
) -> list[Finding]:
    """List what is wrong with a graph: the gravest kind first, and in each the widest spread.

    Depth is counted from `start`, by default the site's index or the first node. Fragments
    are checked unless the graph was loaded with ``anchors=False``. A finding is dropped if its
    subject fits one of the globs in `ignore`.

    >>> import networkx as nx
    >>> found = audit(nx.DiGraph([("home", "faq"), ("draft", "home")]))
    >>> [(finding.kind, finding.subject) for finding in found]
    [('orphan', 'draft'), ('unreachable', 'draft'), ('dead-end', 'faq')]
    """
    indexed = index(graph)
    found = [
        *link_findings(indexed),
        *page_findings(indexed, start_position(indexed, start), max_depth),
    ]
    for note in unchecked(indexed, found):
        log.info("%s", note)
    kept = [
        replace(finding, severity=KINDS[finding.kind].severity)
        for finding in found
        if not matches(finding.subject, ignore)
    ]
    return sorted(kept, key=_gravest_first)


def _gravest_first(finding: Finding) -> tuple[int, bool, int]:
    lacks_only_an_anchor = finding.detail == NO_ANCHOR
    return _GRAVITY[finding.kind], lacks_only_an_anchor, -len(finding.pages)


def without_anchors(graph: IndexedGraph) -> IndexedGraph:
    node_data = {**graph.node_data, attributes.BROKEN_ANCHORS.key: {}}
    graph_data = graph.graph_data | {attributes.HAS_ANCHORS.key: False}
    return replace(graph, node_data=node_data, graph_data=graph_data)


def unchecked(graph: IndexedGraph, findings: list[Finding]) -> Iterator[str]:
    """Notes on what the audit of this graph could not look at."""
    if graph.is_site and not attributes.HAS_FAULTS.of(graph):
        later_kinds = ", ".join(kind for kind in KINDS if kind not in KINDS_IN_FORMAT_1)
        yield (
            "this crawl was saved with no places or suggestions, and no data for the checks "
            f"{later_kinds}; export its pages again"
        )
    elif not graph.is_site and any(name.endswith(".html") for name in graph.names):
        yield "this is a bare graph, with no record of broken links; audit the site or its JSON"
    outside = Counter(chain.from_iterable(recorded_column(graph, attributes.OUTSIDE).values()))
    for finding in findings:
        if finding.kind == "off-base":
            del outside[finding.subject]
    if outside:
        commonest = min(outside, key=lambda target: (-outside[target], target))
        example = shorten(commonest, 80)
        links = counted(outside.total(), "link")
        yield f"not checked: {links} to outside the site, such as {example}"
    assets = attributes.OUTSIDE_ASSETS.of(graph)
    if assets:
        yield f"not checked: {counted(assets, 'file')} that pages load from outside the site"
