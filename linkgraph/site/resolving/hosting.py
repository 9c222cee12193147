"""What surrounds a crawl's pages: its other files, where it is served, its redirect rules."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

from linkgraph.messages import log, option
from linkgraph.site.detail import Detail
from linkgraph.site.parsing.addresses import MirrorAddressing
from linkgraph.site.parsing.records import CrawlPlan
from linkgraph.site.resolving.redirect_rules import read_rules
from linkgraph.site.resolving.serving import Evidence, LinkSample, Serving, find_serving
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
from linkgraph.site.urls import given_root
from linkgraph.text import listed

_SITEMAP_URLS_AS_EVIDENCE = 300


@dataclass(frozen=True)
class Hosting:
    targets: Targets
    serving: Serving
    files: Set[str]
    """It may leave out the pages."""
    sitemaps: Sitemaps | None = None
    """None for a web archive."""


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
    rules = read_rules(collection, serving.base_path)
    targets = FileTargets(listing, serving, rules, keep_external=_keeps_external(plan))
    return Hosting(targets, serving, listing.files, sitemaps)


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
