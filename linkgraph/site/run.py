"""A whole crawl: open the source, hand its tasks to the workers, merge their batches."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, TypeAlias

from linkgraph.errors import InputError
from linkgraph.notes import log
from linkgraph.options import CrawlOptions
from linkgraph.site.detail import Detail
from linkgraph.site.parsing.addresses import FileAddressing, MirrorAddressing, WebAddressing
from linkgraph.site.parsing.batch import read_batch
from linkgraph.site.parsing.parsers import check_selector
from linkgraph.site.parsing.plan import CrawlPlan
from linkgraph.site.parsing.records import Batch
from linkgraph.site.resolving.rule_files import RULE_FILES
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.documents import Document, Revisit, Task
from linkgraph.site.sources.listing import sample
from linkgraph.site.sources.opening import PageSource, open_source
from linkgraph.site.sources.warc import WARC_SUFFIXES, WebArchive
from linkgraph.site.urls import given_root
from linkgraph.site.workers.pipeline import job_count, run_tasks
from linkgraph.text import counted, listed

if TYPE_CHECKING:
    from linkgraph.indexed import IndexedGraph
    from linkgraph.site.hosting import Hosting
    from linkgraph.site.model import Site
    from linkgraph.site.tables import PageTable


Progress: TypeAlias = Callable[[float, float | None], None]

_NAMED_WARNINGS = 10
_SMALL_SITE = 2000


def read_site(
    paths: list[str],
    kind: str,
    options: CrawlOptions,
    detail: Detail,
    lacking: Callable[[IndexedGraph, Detail], Detail],
    progress: Progress | None = None,
) -> Site:
    """`lacking` says what a second reading should add, if `detail` allows one."""
    # Bad options are refused here, not in every worker.
    given_root(options.site_url)
    if options.within is not None:
        check_selector(options.within, options.parser)
        if Detail.PROSE in detail:  # Turbohtml reads the text, whichever parser reads the links.
            check_selector(options.within, "fast")

    with ExitStack() as stack:
        source = open_source(paths, kind, options, stack)
        plan = _plan(source, options, detail)
        site, pages, hosting = _site(source, paths, plan, progress)

        from linkgraph.indexed import index

        may_read_again = plan.detail & Detail.MORE_IF_ALIKE
        more = lacking(index(site), plan.detail) if may_read_again else None
        if more:
            fuller = replace(plan, detail=plan.detail | more)
            site, _, _ = _site(source, paths, fuller, progress, hosting)
    _warn_of_unreadable(pages)
    if options.within and not index(site).edge_count:
        log.warning("--within %s leaves no links; check the selector", options.within)
    return site


def _site(
    source: PageSource,
    paths: list[str],
    plan: CrawlPlan,
    progress: Progress | None,
    known: Hosting | None = None,
) -> tuple[Site, PageTable, Hosting]:
    """One reading of all the pages. `known` is the hosting that an earlier one found."""
    batches = _read(source, source.tasks(job_count(plan.options)), plan, progress)
    if isinstance(source, WebArchive):
        tasks = _revisiting(source, batches, plan)
        if tasks:
            batches += _read(source, tasks, plan, None)
    is_first_reading = known is None
    for batch in batches:
        if batch.damage and is_first_reading:
            log.warning("%s", batch.damage)

    from linkgraph.site.merge import merge
    from linkgraph.site.model import Site
    from linkgraph.site.resolving.latest import latest_documents

    if not batches:
        raise _no_pages(listed(paths), plan.options)
    documents = latest_documents(batches)
    if not documents.pages.names:
        raise _no_pages(listed(paths), plan.options)
    collection = source if isinstance(source, Collection) else None
    pages, links, hosting = merge(batches, documents, collection, plan, known)
    return Site(paths, pages, links, hosting, plan), pages, hosting


def _plan(source: PageSource, options: CrawlOptions, detail: Detail) -> CrawlPlan:
    is_large = isinstance(source, Collection) and len(source.listing.pages) > _SMALL_SITE
    if Detail.REGIONS_IF_SMALL in detail and not is_large:
        detail |= Detail.REGIONS
    by_host = options.group == "host"
    if by_host:
        if given_root(options.site_url):
            log.warning("--site-url was ignored: it names one site, and --group host wants all")
        if options.links == "content":
            raise InputError("--links content cannot be used with --group host; try --within main")
        options = replace(options, anchors=False, site_url=None)
        detail = Detail.GRAPH
    if isinstance(source, WebArchive):
        return CrawlPlan(options, WebAddressing(given_root(options.site_url)), detail)
    files = source.listing.files
    # A redirect rule can lead away from a file that exists, and Dask would copy the names per task.
    has_rules = not files.isdisjoint(RULE_FILES)
    sound = frozenset[str]() if has_rules or options.dask else files
    mirrored = source.listing.host_folders if options.site_url is None else None
    if mirrored:
        return CrawlPlan(options, MirrorAddressing(frozenset(mirrored.values())), detail, sound)
    if by_host:
        raise InputError(
            "--group host needs a WARC crawl, or a mirror whose top folders are named after hosts"
        )
    asked = frozenset([*sample(source.listing.pages), "index.html"])
    return CrawlPlan(options, FileAddressing(), detail, sound, asked)


def _revisiting(archive: WebArchive, batches: list[Batch], plan: CrawlPlan) -> list[Task]:
    """The tasks that read a capture again for each URL that was found to repeat it."""
    wanted: dict[str | None, list[Revisit]] = {}
    for batch in batches:
        for revisit in batch.revisits:
            name = plan.addressing.node_name(Document(revisit.original, b""))
            wanted.setdefault(name, []).append(revisit)
    if not wanted:
        return []
    tasks = []
    for number, batch in enumerate(batches):
        held = sorted(name for name in set(batch.names) if name in wanted)
        if held:
            revisits = [revisit for name in held for revisit in wanted[name]]
            tasks.append(archive.revisiting_task(number, revisits))
    return tasks


def _read(
    source: PageSource, tasks: Iterable[Task], plan: CrawlPlan, progress: Progress | None
) -> list[Batch]:
    batches, done = [], 0
    with run_tasks(
        partial(read_batch, plan=plan),
        tasks,
        plan.options,
        small=source.is_small,
        shared_paths=source.shared_paths,
    ) as results:
        # The workers are busy by now, so these imports cost less here than later.
        import_module("scipy.sparse.csgraph")
        import_module("linkgraph.site.merge")
        import_module("linkgraph.site.model")
        for batch in results:
            batches.append(batch)
            done += batch.size
            if progress:
                progress(done, source.size)
    return batches


def _warn_of_unreadable(pages: PageTable) -> None:
    unreadable = sorted(pages.unreadable.items())
    for page, reason in unreadable[:_NAMED_WARNINGS]:
        log.warning("cannot read %s: %s", pages.names[page], reason)
    more = unreadable[_NAMED_WARNINGS:]
    if more:
        log.warning("cannot read %s; audit lists them", counted(len(more), "more page"))


def _no_pages(path: str, options: CrawlOptions) -> InputError:
    if given_root(options.site_url) and path.lower().endswith(WARC_SUFFIXES):
        return InputError(f"{path} holds no page below {options.site_url}; check --site-url")
    if options.include or options.exclude:
        return InputError(f"--include and --exclude leave no page in {path}; loosen them")
    return InputError(
        f"{path} holds no HTML pages; give the folder of the built site, a matrix or a graph file"
    )
