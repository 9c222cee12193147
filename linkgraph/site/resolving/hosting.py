"""What surrounds a crawl's pages: its other files, where it is served, its redirect rules."""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace

from linkgraph.messages import log, option
from linkgraph.site.detail import Detail
from linkgraph.site.parsing.addresses import Addressing, FileAddressing, MirrorAddressing
from linkgraph.site.parsing.records import Batch, CrawlPlan
from linkgraph.site.resolving.host_detection import site_host
from linkgraph.site.resolving.hosts import ANY_HOST, Host
from linkgraph.site.resolving.serving import (
    UNKNOWN_ORIGIN,
    Evidence,
    LinkSample,
    Serving,
    find_serving,
)
from linkgraph.site.resolving.sitemaps import Sitemaps
from linkgraph.site.resolving.targets import (
    CapturedSiteTargets,
    CaptureTargets,
    FileTargets,
    HostTargets,
    Targets,
)
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.listing import Listing
from linkgraph.site.urls import WEB_SCHEMES, given_root, joined
from linkgraph.text import listed

_SITEMAP_URLS_AS_EVIDENCE = 300
AS_FILES, AS_FOLDERS, BARE = "", "folders", "bare"
LINK_STYLES = {AS_FILES: ".html", AS_FOLDERS: "/", BARE: ""}


@dataclass(frozen=True)
class Hosting:
    targets: Targets
    serving: Serving
    files: Set[str]
    """It may leave out the pages."""
    sitemaps: Sitemaps | None = None
    """None for a web archive, and for Markdown."""
    menu: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For Markdown, the labels down to each page that its generator's menu will have."""
    routes: Mapping[str, str] = field(default_factory=dict)
    """And the likeliest address of each page."""
    generator: str | None = None
    """And the name of its generator's settings, if it has any."""
    host: Host = ANY_HOST
    collection: Collection | None = None
    """None for a web archive, and for Markdown."""
    addressing: Addressing = field(default_factory=FileAddressing)
    link_style: str = ""
    """A key of `LINK_STYLES`, for how most links to a page end.

    Markdown has one only under MkDocs, where each page is known to become a folder of its name.
    """
    docs_root: str = ""
    """For Markdown, the folder that the generator builds."""


def of_collection(collection: Collection, plan: CrawlPlan, link_sample: LinkSample) -> Hosting:
    listing, sitemaps = collection.listing, Sitemaps(collection)
    if isinstance(plan.addressing, MirrorAddressing):
        serving = Serving(host_folders=listing.host_folders)
        log.info(
            f"taken as a mirror of %s; {option('site_url', 'none')} turns this off",
            listed(listing.host_folders, 3),
        )
    elif plan.options.site_url is not None:
        serving = Serving(given_root(plan.options.site_url))
    else:
        urls = sitemaps.first_urls(_SITEMAP_URLS_AS_EVIDENCE)
        cname = collection.side_text("CNAME")
        serving = find_serving(Evidence(listing, collection.name, cname, urls, link_sample))
    if serving.evidence:
        log.info(
            f"taken as served at %s, from %s; {option('site_url')} overrides this",
            serving.url or serving.base_path,
            serving.evidence,
        )
    elif serving.possible_base:
        log.info(
            "some links would be whole if this folder is served at %s; "
            "if it is, add %s with your own host",
            serving.possible_base,
            option("site_url", f"https://example.org{serving.possible_base}"),
        )
    is_a_mirror = serving.host_folders and plan.options.host is None
    host = ANY_HOST if is_a_mirror else site_host(collection, plan.options.host, serving.base_path)
    targets = FileTargets(listing, serving, host, keep_external=_keeps_external(plan))
    return Hosting(
        targets,
        serving,
        listing.files,
        sitemaps,
        host=host,
        collection=collection,
        addressing=plan.addressing,
        link_style=_usual_style(link_sample, targets) if Detail.SIGNATURES in plan.detail else "",
    )


def _usual_style(sample: LinkSample, targets: Targets) -> str:
    styles = Counter(dict.fromkeys(LINK_STYLES, 0))
    for address in set().union(*sample.links):
        name = targets.look_up(address).name if address else ""
        if name.endswith(".html") and name != "index.html" and name in targets.page_numbers:
            path = address.partition("?")[0]
            styles[next(one for one in styles if path.endswith(LINK_STYLES[one]))] += 1
    return styles.most_common(1)[0][0]


def of_markdown(collection: Collection, plan: CrawlPlan, batches: list[Batch]) -> Hosting:
    from linkgraph.site.resolving.contents import contents_of
    from linkgraph.site.resolving.markdown_targets import MarkdownTargets

    contents = contents_of(collection)
    site_url = plan.options.site_url
    if site_url is None and (contents.site_url or "").startswith(WEB_SCHEMES):
        site_url = joined("about:blank", contents.site_url or "")
    routes = {batch.names[page]: own for batch in batches for page, own in batch.routes.items()}
    addresses = {address for batch in batches for address in batch.addresses()}
    targets = MarkdownTargets(
        collection,
        routes,
        addresses,
        contents,
        given_root(site_url),
        keep_external=_keeps_external(plan),
    )
    root = given_root(site_url)
    if site_url is None and (root := targets.guess_site_root(addresses)):
        log.info(
            "taken as served at %s, from its links; %s overrides this", root, option("site_url")
        )
    likeliest = {page: own[0] for page, own in routes.items()}
    files = collection.listing.files
    hosting = Hosting(targets, Serving(), files, None, contents.paths, likeliest, contents.settings)
    if Detail.SIGNATURES not in plan.detail:  # Rules matter only to the addresses of old pages.
        return hosting
    base_path = Serving(root).base_path
    host = site_host(collection, plan.options.host, base_path)
    return replace(
        hosting,
        serving=Serving(UNKNOWN_ORIGIN + base_path if base_path != "/" else None),
        host=replace(host, rules=(*contents.redirects, *host.rules)),
        docs_root=contents.docs_root,
        link_style=AS_FOLDERS if contents.mkdocs_folders else "",
    )


def of_captures(
    plan: CrawlPlan, pages: list[str], assets: set[str], errors: Mapping[str, int]
) -> Hosting:
    serving = Serving(given_root(plan.options.site_url))
    targets: Targets
    if plan.options.group == "host":
        targets = HostTargets(pages)
    elif serving.root is None:
        keep_uncaptured = Detail.EVERY_LINK in plan.detail
        targets = CaptureTargets(pages, assets, errors, keep_uncaptured=keep_uncaptured)
    else:
        listing = Listing(assets.union(pages), pages)
        targets = CapturedSiteTargets(listing, serving, errors, keep_external=_keeps_external(plan))
    return Hosting(targets, serving, assets)


def _keeps_external(plan: CrawlPlan) -> bool:
    is_asked_for = bool(plan.detail & (Detail.EXTERNAL | Detail.EVERY_LINK))
    return is_asked_for or plan.options.group == "host"
