"""From the tables of a crawl to the site and its graph."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from linkgraph.graph import EdgeValue, IndexedGraph, Ints, Node
from linkgraph.graph.attributes import START
from linkgraph.site.checks import checked
from linkgraph.site.columns import EXTERNAL, LINK_TEXT, OUTSIDE, SOURCE_FILE
from linkgraph.site.detail import Detail
from linkgraph.site.links import LINK_KIND
from linkgraph.site.model import SiteModel, selected
from linkgraph.site.navigation import NAVIGATION, REGION
from linkgraph.site.parsing.records import KIND_WORDS, CrawlPlan, LinkKind
from linkgraph.site.resolving.hosting import Hosting
from linkgraph.site.resolving.targets import CapturedSiteTargets, CaptureTargets
from linkgraph.site.sections import markdown_section_columns, section_columns
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable, Status, as_seen_from
from linkgraph.text.words import has_letters

if TYPE_CHECKING:
    from linkgraph.site.built_from.written import Sources


def page_graph(
    pages: PageTable,
    every_link: LinkTable,
    hosting: Hosting,
    plan: CrawlPlan,
    sources: Sources | None,
) -> IndexedGraph:
    """Its edges are the links that the options keep, but every link is checked."""
    options, serving = plan.options, hosting.serving
    links = every_link.in_content() if options.links == "content" else every_link
    if Detail.LINK_TEXTS in plan.detail:
        pages[LINK_TEXT] = usual_texts(links)
    # A web archive's pages would list most of the web.
    if plan.detail != Detail.GRAPH and not isinstance(hosting.targets, CaptureTargets):
        pages[OUTSIDE] = _targets_by_page(links, Status.OUTSIDE)
        if Detail.EXTERNAL in plan.detail:
            pages[EXTERNAL] = _targets_by_page(links, Status.EXTERNAL)
    site = replace(
        checked(pages, every_link, hosting, in_full=Detail.FAULTS in plan.detail),
        pages=PageTable(pages.names, pages.columns),
        links=links if plan.detail & (Detail.EVERY_LINK | Detail.PROSE) else None,
        prose=pages.prose,
        site_url=serving.url and (options.site_url or serving.url),
        served_at=serving.base_path if serving.root and not serving.url else None,
        is_captured=isinstance(hosting.targets, CapturedSiteTargets),
        has_anchors=options.anchors,
        has_regions=plan.has_regions,
        is_markdown=plan.is_markdown,
        host=hosting.host,
        link_style=hosting.link_style,
        docs_root=hosting.docs_root,
    )
    if Detail.SIGNATURES in plan.detail:
        anchors = {pages.names[page]: packed for page, packed in pages.anchors.items()}
        site = replace(site, hosting=hosting, anchors=anchors)
    if sources is not None or plan.is_markdown:
        site = _as_written(site, every_link, hosting, sources)
    start = hosting.targets.start()
    graph_data = {} if start == NO_PAGE else {START.key: pages.names[start]}
    graph = _graph_of(links)
    graph = site.describing(
        replace(graph, edge_data=_edge_data(graph, links), graph_data=graph_data)
    )
    if Detail.MENUS in plan.detail:
        if plan.is_markdown:
            sections = markdown_section_columns(graph, hosting.menu)
        else:
            sections = section_columns(graph, pages, every_link)
        pages.columns |= sections
        graph = replace(graph, node_data=graph.node_data | sections)
    if options.include or options.exclude:
        return selected(graph, lambda name: name in graph.positions or options.selects(name))
    return graph


def _as_written(
    site: SiteModel, links: LinkTable, hosting: Hosting, sources: Sources | None
) -> SiteModel:
    """With the places and the repairs of the files that its authors edit."""
    from linkgraph.site.repairs import Repairs

    files = {page: page for page in site.pages.names}
    if sources is not None:
        from linkgraph.site.built_from import with_sources

        site = with_sources(site, links, sources)
        files = sources.copied(one.suggestion for one in site.findings) | site.pages[SOURCE_FILE]
    repairs = Repairs(files, hosting.routes, site.base_path)
    return replace(site, findings=list(map(repairs.added_to, site.findings)))


def _edge_data(graph: IndexedGraph, links: LinkTable) -> dict[str, Mapping[tuple[Node, Node], Any]]:
    edge_data: dict[str, Mapping[tuple[Node, Node], Any]] = {}
    if kinds := _edge_kinds(links):
        edge_data[LINK_KIND] = kinds
    if links.is_navigation is not None:
        of_content = _graph_of(links.in_content())
        only_navigation = replace(graph, adjacency=graph.adjacency - of_content.adjacency)
        if only_navigation.edge_count:
            edge_data[REGION] = EdgeValue(only_navigation, NAVIGATION)
    return edge_data


def _graph_of(links: LinkTable) -> IndexedGraph:
    sources, ends, _ = _edges(links)
    return IndexedGraph.from_edges(links.page_names, sources, ends, directed=True)


def _edges(links: LinkTable) -> tuple[Ints, Ints, Ints]:
    """The source, the end and the kind of each link from one page to another."""
    ends = links.ends()
    is_edge = (ends != NO_PAGE) & (ends != links.sources)
    return links.sources[is_edge], ends[is_edge], links.kinds[is_edge]


def _edge_kinds(links: LinkTable) -> dict[tuple[Node, Node], str]:
    names = links.page_names
    sources, ends, kinds = _edges(links.where(links.kinds != LinkKind.A))
    by_kind = sorted(zip(kinds.tolist(), sources.tolist(), ends.tolist(), strict=True))
    return {(names[source], names[end]): KIND_WORDS[kind] for kind, source, end in by_kind}


def _targets_by_page(links: LinkTable, status: Status) -> dict[str, list[str]]:
    rows = links.rows_to([target.status == status for target in links.others])
    rows = rows[links.is_followed[rows]]
    found = defaultdict(set)
    for source, target in zip(links.sources[rows].data, links.targets[rows].data, strict=True):
        page = links.page_names[source]
        found[page].add(as_seen_from(page, links.target(target)))
    return {page: sorted(targets) for page, targets in found.items()}


_LINKS_ASKED = 12
_LONGEST = 120
# "Next" and "Read more" lead to many pages, and name none.
_MOST_PAGES_WITH_ONE_TEXT = 2


def usual_texts(links: LinkTable) -> dict[str, str]:
    """For each page, the commonest text of the links to it that says more than its address."""
    ends = links.ends()
    rows = np.flatnonzero((ends != NO_PAGE) & (ends != links.sources))
    rows = rows[np.lexsort((links.sources[rows], ends[rows]))]
    ranks = np.arange(len(rows)) - np.searchsorted(ends[rows], ends[rows])
    rows = rows[ranks < _LINKS_ASKED]

    texts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for page, place in zip(ends[rows].tolist(), links.places_of(rows), strict=True):
        if has_letters(place.text) and len(place.text) <= _LONGEST and place.text != place.href:
            texts[page][place.text] += 1
    uses = Counter(text for counts in texts.values() for text in counts)
    usual = {}
    for page, counts in texts.items():
        own = sorted(text for text in counts if uses[text] <= _MOST_PAGES_WITH_ONE_TEXT)
        if own:
            usual[links.page_names[page]] = max(own, key=counts.__getitem__)
    return usual
