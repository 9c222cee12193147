"""The result of a crawl."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from linkgraph import attributes
from linkgraph.errors import InputError
from linkgraph.hints import nx
from linkgraph.indexed import IndexedGraph
from linkgraph.indexed.selection import selected
from linkgraph.options import CrawlOptions
from linkgraph.site.detail import Detail
from linkgraph.site.faults import Faults, find_faults
from linkgraph.site.graph import page_graph
from linkgraph.site.hosting import Hosting
from linkgraph.site.hosts import host_graph
from linkgraph.site.indexing import with_indexing
from linkgraph.site.link_texts import usual_texts
from linkgraph.site.links import Link, each_link
from linkgraph.site.parsing.plan import CrawlPlan
from linkgraph.site.prose import SiteProse
from linkgraph.site.resolving.capture_targets import CapturedSiteTargets, CaptureTargets
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable

Value = TypeVar("Value")


class Origin(NamedTuple):
    """What a site was read from, and how."""

    paths: list[str]
    options: CrawlOptions


class Site:
    """The pages of a collection, their links, and the links that lead to no page.

    All of it is also in `graph`, as node attributes of the same names.
    """

    def __init__(
        self,
        paths: list[str],
        pages: PageTable,
        links: LinkTable,
        hosting: Hosting,
        plan: CrawlPlan,
    ) -> None:
        self._links = links.in_content() if plan.options.links == "content" else links
        self._origin = Origin(list(map(os.path.abspath, paths)), plan.options)
        self._prose = SiteProse(pages.prose, self._links)
        if plan.options.group == "host":
            self._indexed = host_graph(pages, links, all_hosts=plan.options.all_hosts)
        else:
            self._indexed = _graph_of_pages(pages, links, self._links, hosting, plan)

    def __repr__(self) -> str:
        return f"<Site of {len(self._indexed)} pages and {self._indexed.edge_count} links>"

    @cached_property
    def graph(self) -> nx.DiGraph[str]:
        """A node for each page, and an edge for each ordered pair of pages with a link."""
        graph: Any = self._indexed.to_networkx()
        directed: nx.DiGraph[str] = graph
        return directed

    @property
    def titles(self) -> dict[str, str]:
        """The title of each page that has one."""
        return self._by_page(attributes.TITLE)

    @property
    def broken(self) -> dict[str, list[str]]:
        """For each page that has any, the targets that do not exist."""
        return self._by_page(attributes.BROKEN)

    @property
    def outside(self) -> dict[str, list[str]]:
        """For each page that has any, the links that leave the folder but not its host."""
        return self._by_page(attributes.OUTSIDE)

    @property
    def external(self) -> dict[str, list[str]]:
        """For each page that has any, the links to other hosts and schemes."""
        return self._by_page(attributes.EXTERNAL)

    def links(self, *, sources: Sequence[str] = (), targets: Sequence[str] = ()) -> Iterator[Link]:
        """Every link, or those whose ends fit these globs, as ``linkgraph links`` lists them.

        Each has a ``source``, ``target``, ``status``, ``href``, ``text``, ``line``, ``column``,
        ``region``, ``rel`` and ``kind``.
        """
        if self._links.places is None:
            raise InputError(
                "a crawl grouped by host keeps no single links; leave out the grouping"
            )
        return each_link(self._links, sources, targets)

    def _by_page(self, attribute: attributes.PageAttribute[Value]) -> dict[str, Value]:
        column = attribute.of(self._indexed)
        return {page: column[page] for page in self._indexed.names if page in column}


def origin_of(site: Site) -> Origin:
    return site._origin


def prose_of(site: Site) -> SiteProse:
    """Empty unless `Detail.PROSE` was asked for."""
    return site._prose


def _graph_of_pages(
    pages: PageTable, every_link: LinkTable, links: LinkTable, hosting: Hosting, plan: CrawlPlan
) -> IndexedGraph:
    """The edges come from `links`, and the faults from `every_link`."""
    texts = usual_texts(links) if Detail.LINK_TEXTS in plan.detail else {}
    records_faults = plan.detail & (Detail.FAULTS | Detail.EVERY_LINK)
    if not records_faults:
        every_link = replace(every_link, places=None)
    faults = find_faults(pages, every_link, hosting, in_full=Detail.FAULTS in plan.detail)
    # A web archive's pages would list most of the web.
    is_of_urls = isinstance(hosting.targets, CaptureTargets)
    lists_elsewhere = plan.detail != Detail.GRAPH and not is_of_urls
    graph = page_graph(pages, links, faults, lists_elsewhere=lists_elsewhere)
    if texts:
        graph.node_data[attributes.LINK_TEXT.key] = dict(texts.items())
    graph = replace(graph, graph_data=_graph_data(pages, hosting, faults, plan))
    if Detail.INDEXING in plan.detail:
        graph = with_indexing(graph, pages, hosting)
    if plan.options.include or plan.options.exclude:
        graph = selected(graph, lambda name: name in graph.positions or plan.options.selects(name))
    return graph


def _graph_data(
    pages: PageTable, hosting: Hosting, faults: Faults, plan: CrawlPlan
) -> dict[str, Any]:
    """A key whose value would be empty is left out."""
    serving = hosting.serving
    where: dict[str, Any] = {}
    if pages.start != NO_PAGE:
        where[attributes.START.key] = pages.names[pages.start]
    if serving.url is not None:
        where[attributes.SITE_URL.key] = plan.options.site_url or serving.url
    elif serving.root is not None:
        where[attributes.BASE_PATH.key] = serving.base_path
    values = {
        attributes.KIND.key: attributes.SITE,
        **where,
        attributes.IS_CAPTURED.key: isinstance(hosting.targets, CapturedSiteTargets),
        attributes.HAS_ANCHORS.key: plan.options.anchors,
        attributes.HAS_FAULTS.key: Detail.FAULTS in plan.detail,
        attributes.HAS_REGIONS.key: plan.has_regions,
        attributes.OUTSIDE_ASSETS.key: faults.outside_assets,
        attributes.SITEMAP_FAULTS.key: faults.of_sitemaps,
    }
    return {key: value for key, value in values.items() if value}
