"""The addresses of a site's pages, and what a visitor who comes to an address gets."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from linkgraph.graph import IndexedGraph
from linkgraph.site.columns import REDIRECT, ROUTES
from linkgraph.site.model import SiteModel
from linkgraph.site.parsing.addresses import INSIDE
from linkgraph.site.parsing.markdown.front_matter import plain_route, routes_of, spellings_of
from linkgraph.site.resolving.hosting import AS_FILES, BARE
from linkgraph.site.resolving.hosts import ANY_HOST
from linkgraph.site.resolving.serving import UNKNOWN_ORIGIN, Serving
from linkgraph.site.resolving.targets import FileTargets, Targets
from linkgraph.site.resolving.utility_pages import is_error_page
from linkgraph.site.sources.listing import Listing, file_name, folders_above
from linkgraph.site.tables import MOST_REDIRECTS, Status
from linkgraph.site.urls import given_root

_INDEX = "index.html"
ELSEWHERE = ""
"""Where an address ends that answers with no page of the site, such as one on another host."""


class Addresses(NamedTuple):
    """Decoded paths from the site's root."""

    usual: list[str]
    """A page is not lost while one of these answers. The first is the one to link to."""
    every: list[str]
    """All that a redirect should take."""


def addresses_of(page: str, site: SiteModel, like: SiteModel | None = None) -> Addresses:
    """For Markdown, they are those that the generator of the site, or of `like`, may give it."""
    if site.is_markdown:
        built = like or site
        if not page.startswith(built.docs_root):
            return Addresses([], [])
        route = _routes(page, site, built)[0]
        spellings = [f"{route}/"] if built.link_style else spellings_of(f"{route}/")
        first, *others = (one.removeprefix(built.docs_root).strip("/") for one in spellings)
        every = [f"{first}/".lstrip("/"), first]
        return Addresses([*every, f"{first}.html", *others], every)
    if page == _INDEX:
        return Addresses([""], ["", page])
    if page.rpartition("/")[2] == _INDEX:
        folder = page.removesuffix(_INDEX)
        others = {AS_FILES: [page], BARE: [folder[:-1]]}.get(site.link_style, [])
        return Addresses([folder, *others], [folder, folder[:-1], page])
    if site.link_style == BARE and page.endswith(".html"):
        return Addresses([page.removesuffix(".html")], [page.removesuffix(".html"), page])
    return Addresses([page], [page])


def _routes(page: str, site: SiteModel, built: SiteModel) -> list[str]:
    if built.link_style:
        return [plain_route(page)]
    return site.pages[ROUTES].get(page) or routes_of(page, {})


def aliases_of(page: str, site: SiteModel) -> set[str]:
    """The further addresses that the front matter of a page of Markdown gives it."""
    own, *others = _routes(page, site, site)
    names = {one.rpartition("/")[2] for one in spellings_of(own)}
    return {
        f"{one[1:]}/" for one in others if one[:1] == "/" and one.rpartition("/")[2] not in names
    }


class Answers:
    """Of a site as its graph has it, which may have been edited. Stubs and rules are followed."""

    def __init__(self, site: SiteModel, graph: IndexedGraph) -> None:
        self._site, self._graph = site, graph
        self._broken = {one.subject for one in site.findings if one.kind == "broken"}

    def at(self, paths: Iterable[str]) -> str | None:
        """The page where the first that answers ends. It may be `ELSEWHERE`."""
        # In a mirror, the end of a name may be a query.
        spellings = dict.fromkeys(quote(path, safe) for path in paths for safe in ("/", "/?=&"))
        return next((page for page in map(self._at, spellings) if page is not None), None)

    def _at(self, path: str) -> str | None:
        target = self._targets.look_up(INSIDE + path)
        if target.status == Status.BROKEN or target.misspelt is not None:
            return None
        if target.status != Status.PAGE:
            return ELSEWHERE
        page, stubs = self._built.get(target.name, target.name), self._site.pages[REDIRECT]
        for _ in range(MOST_REDIRECTS):
            if page not in self._graph.positions:
                return None
            if page not in stubs:
                return page
            page = stubs[page]
            if page in self._broken or is_error_page(page):
                return None
            if page not in self._graph.positions:
                return ELSEWHERE
        return None

    @cached_property
    def _targets(self) -> Targets:
        site = self._site
        if site.hosting is not None and not site.is_markdown:
            return site.hosting.targets
        pages = sorted(self._built or site.pages.names)
        root = given_root(site.site_url) or UNKNOWN_ORIGIN + site.base_path
        return FileTargets(Listing(set(pages), pages), Serving(root), site.host or ANY_HOST)

    @cached_property
    def _built(self) -> dict[str, str]:
        """The page of Markdown for each file that a generator may make."""
        site, built = self._site, {}
        for page in self._graph.names if site.is_markdown else ():
            for route in _routes(page, site, site) if page.startswith(site.docs_root) else ():
                for folder in folders_above(page) if route.startswith("/") else [""]:
                    path = f"{folder}{route.strip('/')}/".removeprefix(site.docs_root)
                    built[file_name(quote(path.lstrip("/")))] = page
        return built
