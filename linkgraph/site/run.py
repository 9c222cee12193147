"""A whole crawl: open the source, hand its tasks to the workers, merge their batches."""

from __future__ import annotations

import logging
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

from linkgraph import attributes
from linkgraph.errors import InputError
from linkgraph.options import CrawlOptions
from linkgraph.site.parsing.addresses import FileAddressing, WebAddressing
from linkgraph.site.parsing.batch import Plan, read_batch
from linkgraph.site.parsing.parsers import check_selector
from linkgraph.site.parsing.records import Batch
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.documents import Role
from linkgraph.site.sources.folder import Folder
from linkgraph.site.sources.warc import WARC_SUFFIXES, WebArchive
from linkgraph.site.urls import folder_url
from linkgraph.site.workers.pipeline import job_count, run_tasks
from linkgraph.text import counted, listed

if TYPE_CHECKING:
    from linkgraph.site.model import Site
    from linkgraph.site.tables import PageTable

log = logging.getLogger(__name__)

Progress: TypeAlias = Callable[[float, float | None], None]
Source: TypeAlias = Collection | WebArchive

_NAMED_WARNINGS = 10


def read_site(
    paths: list[str], kind: str, options: CrawlOptions, progress: Progress | None = None
) -> Site:
    """`kind` is ``folder``, ``zip``, ``tar`` or ``warc``; only the last has several paths."""
    # Bad options are refused here, not in every worker.
    if options.site_url is not None:
        folder_url(options.site_url)
    if options.within is not None:
        check_selector(options.within, options.parser)

    with ExitStack() as stack:
        source = _open(paths, kind, options, stack)
        plan = _plan(source, options)
        batches = _read(source, plan, progress)
    if not any(Role.PAGE in batch.roles for batch in batches):
        raise _no_pages(listed(paths), options)

    from linkgraph.indexed import index
    from linkgraph.site.merge import merge
    from linkgraph.site.model import Site

    listing = source.listing if isinstance(source, Collection) else None
    pages, links = merge(batches, listing, plan)
    if not pages.names:
        raise _no_pages(listed(paths), options)
    graph_data: dict[str, Any] = {}
    if listing and options.site_url:
        graph_data[attributes.SITE_URL.key] = options.site_url
    if plan.anchors:
        graph_data[attributes.HAS_ANCHORS.key] = True
    site = Site(pages, links, plan, graph_data)
    _warn_of_unreadable(pages)
    if options.within and not index(site).edge_count:
        log.warning("--within %s leaves no links; check the selector", options.within)
    return site


def _open(paths: list[str], kind: str, options: CrawlOptions, stack: ExitStack) -> Source:
    if kind == "warc":
        return WebArchive(paths)
    if kind != "folder":
        from linkgraph.site.sources.archive import Archive

        return Archive(paths[0], kind == "zip", options, stack)
    folder = Folder(paths[0], options)
    if any(name.lower().endswith(WARC_SUFFIXES) for name in folder.listing.files):
        if not folder.listing.pages or options.group == "host":
            return WebArchive(paths)
        log.info("read the pages of %s; --input-format warc reads its WARC files", paths[0])
    return folder


def _plan(source: Source, options: CrawlOptions) -> Plan:
    if isinstance(source, WebArchive):
        return Plan(options, WebAddressing(), anchors=False)
    if options.group != "page":
        raise InputError("--group host needs a WARC crawl: the pages of a folder have no hosts")
    return Plan(options, FileAddressing(), options.anchors)


def _read(source: Source, plan: Plan, progress: Progress | None) -> list[Batch]:
    batches, done = [], 0
    with run_tasks(
        partial(read_batch, plan=plan),
        source.tasks(job_count(plan.options)),
        plan.options,
        small=source.is_small,
        shared_paths=source.shared_paths,
    ) as results:
        # Only now, so that numpy and scipy load while the workers parse.
        import_module("linkgraph.site.merge")
        for batch in results:
            if batch.damage:
                log.warning("%s", batch.damage)
            batches.append(batch)
            done += batch.size
            if progress:
                progress(done, source.size)
    return batches


def _warn_of_unreadable(pages: PageTable) -> None:
    unreadable = sorted(pages.unreadable.items())
    for page, reason in unreadable[:_NAMED_WARNINGS]:
        log.warning("cannot read %s: %s", pages.names[page], reason)
    if more := unreadable[_NAMED_WARNINGS:]:
        log.warning("cannot read %s; audit lists them", counted(len(more), "more page"))


def _no_pages(path: str, options: CrawlOptions) -> InputError:
    if options.include or options.exclude:
        return InputError(f"--include and --exclude leave no page in {path}; loosen them")
    return InputError(
        f"{path} holds no HTML pages; give the folder of the built site, a matrix or a graph file"
    )
