"""A site: its table of pages, its links and its findings. Every verb on a site reads these.

Its graph has a node for each page and an edge for each pair of pages with a link. The model is that
graph's domain, through which it hands the algorithms what they need without their knowing of sites.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from math import inf
from typing import Any, cast
from urllib.parse import SplitResult, quote, unquote, urlsplit

import numpy as np

from linkgraph.graph import IndexedGraph, Ints, Mask, Node
from linkgraph.graph.domain import Domain, Namer, Path
from linkgraph.messages import log, option
from linkgraph.site import columns, navigation
from linkgraph.site.columns import COLUMNS, FACTS, REDIRECT, SECTION_PATH, UTILITY, PageColumn
from linkgraph.site.findings import NO_ANCHOR, Finding, Place, PlaceKey, SourcePlace, place_key
from linkgraph.site.listings import listings
from linkgraph.site.parsing.records import PackedProse, PageProse
from linkgraph.site.resolving.hosting import Hosting
from linkgraph.site.resolving.hosts import Host
from linkgraph.site.resolving.redirect_rules import Rule
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable
from linkgraph.text import public_url

# There, Previous and Next follow the dates, and say nothing of a post's subject.
_SHARE_OF_LISTINGS_IN_A_BLOG = 0.2


@dataclass(frozen=True, eq=False)
class SiteModel(Domain):
    pages: PageTable
    findings: list[Finding]
    """Those of single links. The audit adds what follows from the shape of the whole site."""
    links: LinkTable | None = None
    """Kept only if every link or the text was asked for. A saved crawl has just its edges."""
    prose: Mapping[int, PackedProse] = field(default_factory=dict)
    redirect_places: list[Place] = field(default_factory=list)
    """Where a stub leads to another stub."""
    navigation_places: frozenset[PlaceKey] = frozenset()
    """The `place_key` of each faulty link that stands in a menu."""
    outside_assets: int = 0
    """How many files that pages load lie outside the site, and so are not checked."""

    origins: Mapping[PlaceKey, SourcePlace] = field(default_factory=dict)
    """By `place_key`, where each link was written, if the site's sources were given."""
    source_words: Mapping[str, list[str]] = field(default_factory=dict)
    """With the prose, the letters on each line of each page's source."""

    # What only a crawl of the pages themselves knows.
    hosting: Hosting | None = None
    anchors: Mapping[str, bytes] = field(default_factory=dict)
    """Packed, for each page whose anchors are known. Kept only with the signatures."""

    link_style: str = ""
    docs_root: str = ""
    host: Host | None = None
    """None in a crawl that was saved before hosts were told apart."""
    is_markdown: bool = False
    site_url: str | None = None
    served_at: str | None = None
    """The path at which it is served, if that is known and its host is not."""
    is_captured: bool = False
    """Whether it is a web archive whose pages are named as files."""
    has_anchors: bool = False
    has_places: bool = False
    has_regions: bool = False

    nouns = ("page", "link")
    step_noun = "click"
    graph_noun = "link graph"
    whole_noun = "site"
    alias_noun = "redirect"
    depth_title = "Click depth"
    has_menu = True
    stays_whole = True
    own_columns = COLUMNS.keys()

    def describing(self, graph: IndexedGraph) -> IndexedGraph:
        """`graph` with this site as its domain, and the pages' columns as its nodes'."""
        found: dict[str, dict[Any, Any]] = self.pages.columns | self._columns_of_findings()
        own = {name: found[name] for name in COLUMNS if name in found}
        if graph.nodes != graph.names:  # A program has relabelled the nodes of a networkx graph.
            nodes = dict(zip(graph.names, graph.nodes, strict=True))
            own = {name: {nodes.get(k): v for k, v in one.items()} for name, one in own.items()}
        others = {name: values for name, values in graph.node_data.items() if name not in COLUMNS}
        return replace(graph, node_data=own | others, domain=self)

    def _columns_of_findings(self) -> dict[str, dict[str, list[Any]]]:
        looked_for = [columns.BROKEN, columns.CASE_MISMATCH]
        if self.has_anchors:
            looked_for.append(columns.BROKEN_ANCHORS)
        if self.has_places:
            looked_for.append(columns.FAULTS)
        lists: defaultdict[str, defaultdict[str, list[Any]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for finding in self.findings:
            if column := column_listing(finding):
                by_page = lists[column.name]
                for page in finding.pages:
                    by_page[page].append(finding.subject)
        for place in chain(self.redirect_places, *(finding.places for finding in self.findings)):
            lists[columns.FAULTS.name][place["page"]].append(place)
        return {name: dict(lists[name]) for name in [*lists, *(one.name for one in looked_for)]}

    @property
    def base_path(self) -> str:
        """The path at which it is served, such as ``/manual/``."""
        path = self.served_at or urlsplit(self.site_url or "").path
        return path.removesuffix("index.html").rstrip("/") + "/"

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.host.rules if self.host else ()

    @property
    def has_signatures(self) -> bool:
        return columns.SIGNATURE.name in self.pages.columns

    @property
    def has_sources(self) -> bool:
        return bool(self.pages[columns.SOURCE_FILE])

    def origin(self, place: Place, *, is_navigation: bool) -> SourcePlace:
        """Navigation that the page's source lacks is a template's, whose file is not known."""
        file = None if is_navigation else self.pages[columns.SOURCE_FILE].get(place["page"])
        return self.origins.get(place_key(place)) or SourcePlace(file)

    def text_of(self, page: int) -> tuple[PageProse, list[int]]:
        """With the page that each of its links leads to, or `NO_PAGE`. Numbers are of `links`."""
        if self.links is None or page not in self.prose:
            return PageProse("", [], [], []), []
        text, targets = self.prose[page]
        ends = self.links.pages_of_targets[targets]
        ends[np.less(targets, 0)] = NO_PAGE
        return PageProse.unpacked(text), ends.tolist()

    def without_anchors(self) -> SiteModel:
        findings = [finding for finding in self.findings if finding.detail != NO_ANCHOR]
        return replace(self, findings=findings, has_anchors=False)

    def selected(self, is_wanted: Callable[[str], bool]) -> SiteModel:
        """With the pages that are wanted. No suggestion, sitemap or rule gives away another."""
        names = list(filter(is_wanted, self.pages.names))
        dropped = set(self.pages.names).difference(names)
        kept = {
            name: {page: value for page, value in values.items() if page not in dropped}
            for name, values in self.pages.columns.items()
        }
        pages = set(names)
        findings = []
        for finding in self.findings:
            if finding.detail == NO_ANCHOR and not is_wanted(finding.subject.partition("#")[0]):
                continue
            holders = set(finding.pages) - dropped
            if not is_wanted(finding.subject):
                holders &= pages  # The others are files such as sitemaps.
            suggestion = finding.suggestion
            if suggestion is not None and not is_wanted(suggestion.partition("#")[0]):
                suggestion = None
            gone = set(finding.pages) - holders
            places = [
                place
                if suggestion
                else cast(Place, {k: place.get(k) for k in place if k != "repair"})
                for place in finding.places
                if place["page"] not in gone and place["page"] not in dropped
            ]
            if holders:
                findings.append(
                    replace(finding, pages=sorted(holders), suggestion=suggestion, places=places)
                )
        chains = [place for place in self.redirect_places if place["page"] not in dropped]
        host = self.host and self.host.selected(is_wanted, self.base_path)
        table = PageTable(names, kept)
        return replace(self, pages=table, findings=findings, redirect_places=chains, host=host)

    # What it hands over as a domain.

    @property
    def index_name(self) -> str:
        return "index.md" if self.is_markdown else "index.html"

    @property
    def aliases(self) -> Mapping[Node, Node]:
        return self.pages.columns.get(REDIRECT.name, {})

    def start(self, graph: IndexedGraph) -> int:
        """The page nearest the root stands in for the home; among equals, that with most links."""
        levels = np.array([name.rstrip("/").count("/") for name in graph.names])
        keys = -graph.out_degrees, levels, graph.out_degrees == 0, marked(graph, UTILITY)
        position = int(np.lexsort(keys)[0])
        advice = option("start", flag="--from")
        log.info(
            "no index page at the root: starting from %s (see %s)", graph.names[position], advice
        )
        return position

    def content(self, graph: IndexedGraph) -> IndexedGraph | None:
        return navigation.without_navigation(graph) if self.has_regions else None

    def telling_edges(self, graph: IndexedGraph) -> IndexedGraph:
        is_a_blog = graph.is_listing.sum() > _SHARE_OF_LISTINGS_IN_A_BLOG * len(graph)
        content = graph.content if is_a_blog or navigation.has_a_whole_sidebar(graph) else None
        return content if content is not None and content.edge_count else graph

    def listings(self, graph: IndexedGraph) -> Mask:
        return listings(graph)

    def sections(self, graph: IndexedGraph) -> Mapping[Node, Path] | None:
        paths = graph.node_data.get(SECTION_PATH.name)
        if paths is None:
            return None
        places = graph.node_data.get(columns.MENU_POSITION.name, {})
        pages = [page for page in graph.nodes if paths.get(page)]
        pages.sort(key=lambda page: place if isinstance(place := places.get(page), int) else inf)
        return {page: tuple(map(str, paths[page])) for page in pages}

    def duplicates(self, graph: IndexedGraph) -> Ints | None:
        from linkgraph.site.similarity import duplicates

        signatures = self.pages[columns.SIGNATURE]
        if not self.has_signatures:
            return None
        return duplicates([signatures.get(name, "") for name in graph.names])

    def expected_groups(self, graph: IndexedGraph) -> Ints:
        from linkgraph.algorithms.folders import deepest_folders

        return deepest_folders(graph.names)

    def caveats(self, graph: IndexedGraph) -> Iterator[str]:
        has_a_sidebar = navigation.has_a_whole_sidebar(graph)
        if self.telling_edges(graph) is not graph:
            why = (
                "most pages carry the same large menu"
                if has_a_sidebar
                else "many pages are listings"
            )
            yield f"{why}, so communities follow the content's links"
        elif has_a_sidebar and not self.has_regions:
            yield "most pages carry the same large menu; give the pages themselves to see past it"

    def namer(self, graph: IndexedGraph, *, of_communities: bool) -> Namer:
        from linkgraph.site.naming import PageNamer

        return PageNamer(graph, graph.sections if of_communities else None)

    def usual_columns(self, graph: IndexedGraph) -> list[str]:
        names = ["title", "depth", "in", "content_in", "out", "pagerank"]
        if not self.has_regions:
            names.remove("content_in")
        names += [column.name for column in FACTS if column.name in self.pages.columns]
        names += [one.name for one in (REDIRECT, columns.SOURCE_FILE) if self.pages[one]]
        names += [str(name) for name in graph.node_data if name not in COLUMNS]
        return [*names, "section"] if graph.sections else names

    def url(self, name: str) -> str | None:
        if "://" in name:
            return name
        if not self.site_url:
            return None
        return f"{public_url(self.site_url).removesuffix('index.html').rstrip('/')}/{quote(name)}"

    def names_meant(self, text: str) -> list[str]:
        """The files that an address from a visitors' log may stand for."""
        try:
            parts = urlsplit(text)
        except ValueError:
            return []
        own_host = _host(urlsplit(self.site_url or ""))
        if parts.query or (own_host and _host(parts) not in ("", own_host)):
            return []
        path = unquote(parts.path or "/").removeprefix(self.base_path).removeprefix("/")
        return [path, f"{path}.html", f"{path.rstrip('/')}/index.html".removeprefix("/")]


def _host(address: SplitResult) -> str:
    return (address.hostname or "").removeprefix("www.")


def site_of(graph: IndexedGraph) -> SiteModel | None:
    return graph.domain if isinstance(graph.domain, SiteModel) else None


def column_listing(finding: Finding) -> PageColumn[Any] | None:
    """The column in which its pages list its subject, if there is one."""
    if finding.kind == "broken":
        return columns.BROKEN_ANCHORS if finding.detail == NO_ANCHOR else columns.BROKEN
    return columns.CASE_MISMATCH if finding.kind == "case-mismatch" else None


def selected(graph: IndexedGraph, is_wanted: Callable[[str], bool]) -> IndexedGraph:
    """The nodes of any graph whose names are wanted."""
    smaller = graph.subgraph(np.flatnonzero([is_wanted(name) for name in graph.names]))
    site = site_of(graph)
    return smaller if site is None else site.selected(is_wanted).describing(smaller)


def marked(graph: IndexedGraph, column: PageColumn[Any]) -> Mask:
    """The nodes that are pages with a value in a column."""
    mask = np.zeros(len(graph), bool)
    pages = graph.node_data.get(column.name) if site_of(graph) else None
    if pages:
        mask[[graph.positions[page] for page in pages if page in graph.positions]] = True
    return mask


def is_meant_to_be_reached(graph: IndexedGraph) -> Mask:
    """An old address that forwards its visitors is not, and nor is an error page."""
    return ~marked(graph, REDIRECT) & ~marked(graph, UTILITY)
