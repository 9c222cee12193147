"""A site's links, one by one."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from linkgraph.graph import IndexedGraph, Ints
from linkgraph.site.columns import BROKEN, EXTERNAL, OUTSIDE
from linkgraph.site.findings import place_key
from linkgraph.site.model import SiteModel, column_listing, site_of
from linkgraph.site.navigation import REGION
from linkgraph.site.parsing.records import KIND_WORDS
from linkgraph.site.tables import LinkPlace, LinkTable, Status
from linkgraph.text import matches

LINK_KIND = "kind"
"""An edge has this attribute unless its links are ordinary ones."""
_ROWS_AT_A_TIME = 100_000

Region: TypeAlias = Literal["content", "navigation"]


class Link(NamedTuple):
    source: str
    target: str
    """A path from the site's root, or a URL."""
    status: str
    """``page``, ``asset``, ``broken``, ``outside`` or ``external``."""
    href: str | None = None
    text: str | None = None
    line: int | None = None
    column: int | None = None
    region: Region | None = None
    rel: str | None = None
    kind: str | None = None
    source_file: str | None = None
    """Where it was written, if the site's sources were given and that is known."""
    source_line: int | None = None


def each_link(site: SiteModel, sources: Sequence[str], targets: Sequence[str]) -> Iterator[Link]:
    """The links that a visitor can follow, by page and then as they stand on it."""
    links = site.links
    assert links is not None
    names = [*links.page_names, *(target.name for target in links.others)]
    is_source = np.array([fits(name, sources) for name in links.page_names], bool)
    is_target = np.array([fits(name, targets) for name in names], bool)
    rows = np.flatnonzero(links.is_followed & is_source[links.sources] & is_target[links.targets])
    rows = rows[np.argsort(links.sources[rows], kind="stable")]
    # Whole pages at a time, and few enough to bound the memory of their texts.
    pages = links.sources[rows]
    first_pages = pages[_ROWS_AT_A_TIME::_ROWS_AT_A_TIME]
    for part in np.split(rows, np.searchsorted(pages, first_pages)):
        found = _in_order(links, part)
        yield from (_with_source(link, site) for link in found) if site.has_sources else found


def _with_source(link: Link, site: SiteModel) -> Link:
    place = LinkPlace(link.line, link.column, link.href or "", "").on(link.source)
    file, line, *_ = site.origin(place, is_navigation=link.region == "navigation")
    return link._replace(source_file=file, source_line=line)


def fits(name: str, globs: Sequence[str]) -> bool:
    """No globs at all let every name through."""
    return not globs or matches(name, globs)


def _in_order(links: LinkTable, rows: Ints) -> list[Link]:
    assert links.is_navigation is not None
    columns = (links.sources, links.targets, links.kinds, links.is_navigation)
    records = zip(
        links.places_of(rows), *(column[rows].tolist() for column in columns), strict=True
    )
    target_of = cache(links.target)
    # The parser repeats a link that was left open in each block that follows.
    distinct: dict[tuple[int, int, int, str], Link] = {}
    for (line, column, href, text, rel), source, number, kind, is_navigation in records:
        target = target_of(number)
        ends = links.page_names[source], target.name, str(target.status)
        region: Region = "navigation" if is_navigation else "content"
        link = Link(*ends, href, text, line, column, region, rel, KIND_WORDS[kind])
        distinct.setdefault((source, line or 0, column or 0, href), link)
    return [distinct[key] for key in sorted(distinct)]


def links_of_graph(graph: IndexedGraph, *, only_content: bool) -> Iterator[Link]:
    """As much as a graph knows: its edges, and what a saved crawl lists for each page."""
    site = site_of(graph)
    kinds, regions = graph.edge_data.get(LINK_KIND, {}), graph.edge_data.get(REGION, {})
    listed = {}
    if site:
        listed = {
            Status.BROKEN: _broken(site, only_content=only_content),
            Status.OUTSIDE: site.pages[OUTSIDE],
            Status.EXTERNAL: site.pages[EXTERNAL],
        }
    for position, (node, name) in enumerate(zip(graph.nodes, graph.names, strict=True)):
        for other in graph.successors(position).tolist():
            if graph.directed or position <= other:
                edge = node, graph.nodes[other]
                region = regions.get(edge, "content") if site and site.has_regions else None
                kind = kinds.get(edge, "a") if site else None
                yield Link(name, graph.names[other], Status.PAGE.value, region=region, kind=kind)
        for status, column in listed.items():
            yield from (Link(name, target, status.value) for target in column.get(name, ()))


def _broken(site: SiteModel, *, only_content: bool) -> dict[str, list[str]]:
    targets: dict[str, list[str]] = {}
    for finding in site.findings:
        if column_listing(finding) is BROKEN:
            pages = set(finding.pages)
            if only_content:
                in_content = set(map(place_key, finding.places)) - site.navigation_places
                pages &= {page for page, *_ in in_content}
            for page in pages:
                targets.setdefault(page, []).append(finding.subject)
    return targets


def after_edits(links: Iterator[Link], before: IndexedGraph, after: IndexedGraph) -> Iterator[Link]:
    """Without the links whose page or edge was dropped, and then those that were added."""
    old = {(source, target) for source, target, _ in before.edge_records()}
    new = {(source, target) for source, target, _ in after.edge_records()}
    for link in links:
        is_dropped = (link.source, link.target) in old and (link.source, link.target) not in new
        if link.source in after.positions and not is_dropped:
            yield link
    yield from sorted(Link(str(a), str(b), Status.PAGE.value) for a, b in new - old)
