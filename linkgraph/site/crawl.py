"""A whole crawl: open the source, hand its tasks to the workers, merge their batches."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

from linkgraph.errors import InputError
from linkgraph.messages import log, option
from linkgraph.options import CrawlOptions
from linkgraph.processes.clock import Clock, Progress
from linkgraph.processes.pipeline import run_tasks
from linkgraph.processes.pool import core_count
from linkgraph.site.columns import UNREADABLE
from linkgraph.site.detail import Detail
from linkgraph.site.parsing.addresses import (
    FileAddressing,
    MarkdownAddressing,
    MirrorAddressing,
    WebAddressing,
)
from linkgraph.site.parsing.batch import read_batch
from linkgraph.site.parsing.menus import may_state_sections
from linkgraph.site.parsing.parsers import check_selector
from linkgraph.site.parsing.records import Batch, CrawlPlan
from linkgraph.site.parsing.regions import suspects_in
from linkgraph.site.resolving.host_detection import host_files
from linkgraph.site.sources.collection import Collection, FileTask
from linkgraph.site.sources.documents import Document, Revisit, Task
from linkgraph.site.sources.folder import Folder
from linkgraph.site.sources.listing import sample
from linkgraph.site.sources.markdown import (
    choose_pages_of_archive,
    folder_of_pages,
    note_the_other_markup,
)
from linkgraph.site.sources.warc import WARC_SUFFIXES, WebArchive
from linkgraph.site.urls import given_root
from linkgraph.text import counted, listed

if TYPE_CHECKING:
    from linkgraph.graph import IndexedGraph
    from linkgraph.site.built_from.written import Sources
    from linkgraph.site.resolving.hosting import Hosting


PageSource: TypeAlias = Collection | WebArchive

_NAMED_WARNINGS = 10
_LARGE_SITE = 2000
_FEWEST_LINKS_FOR_TEXTS, _MOST_LINKS_FOR_TEXTS = 10, 500_000


def read_site(
    paths: list[str],
    kind: str,
    options: CrawlOptions,
    detail: Detail,
    progress: Progress | None = None,
    markup: str | None = None,
) -> IndexedGraph:
    """The graph of its pages, whose domain is the site, or else that of its hosts.

    `markup` is ``html`` or ``markdown``, if the user has said which.
    """
    # Bad options are refused here, not in every worker.
    given_root(options.site_url)
    if options.within is not None:
        check_selector(options.within, options.parser)
        if Detail.PROSE in detail:  # Turbohtml reads the text, whichever parser reads the links.
            check_selector(options.within, "fast")

    sources = None
    if options.built_from is not None:
        from linkgraph.site.built_from.written import Sources

        sources, markup = Sources(options, paths[0]), "html"
        detail |= Detail.EVERY_LINK | Detail.REGIONS

    if Detail.SIGNATURES in detail:
        import_module("linkgraph.site.parsing.signatures")  # Once, and not in each forked worker.

    with ExitStack() as stack:
        source = _opened(paths, kind, markup, options, stack)
        plan = _plan(source, options, detail)
        is_large = source.size > _LARGE_SITE and not plan.is_markdown
        if plan.has_regions and isinstance(source, Folder) and is_large:
            plan = _narrowed(plan, source)
        graph, hosting = _graph(source, paths, plan, sources, progress)
        if Detail.TEXTS_IF_ALIKE in plan.detail and _lacks_titles(graph):
            fuller = replace(plan, detail=plan.detail | Detail.LINK_TEXTS)
            graph, _ = _graph(source, paths, fuller, sources, progress, hosting)
    _warn_of_unreadable(graph.node_data.get(UNREADABLE.name, {}))
    if options.within and not graph.edge_count:
        log.warning("%s leaves no links; check the selector", option("within", options.within))
    return graph


def _narrowed(plan: CrawlPlan, folder: Folder) -> CrawlPlan:
    """Blocks and menus each double the time of a crawl, so a sample shows what is worth it."""
    task = FileTask(sample(list(folder.bodies())))
    batch = read_batch(task, replace(plan, detail=plan.detail & Detail.CLUSTERS))
    has_sections = may_state_sections(batch.menus, batch.addresses())
    return replace(plan, suspects=suspects_in(batch), reads_menus=has_sections)


def _lacks_titles(graph: IndexedGraph) -> bool:
    """Whether a second reading is worth while, to tell pages apart by what links call them."""
    from linkgraph.algorithms.titles import without_own_title

    is_worth_texts = _FEWEST_LINKS_FOR_TEXTS <= graph.edge_count <= _MOST_LINKS_FOR_TEXTS
    return is_worth_texts and len(without_own_title(graph)) >= len(graph) / 2


def _graph(
    source: PageSource,
    paths: list[str],
    plan: CrawlPlan,
    sources: Sources | None,
    progress: Progress | None,
    known: Hosting | None = None,
) -> tuple[IndexedGraph, Hosting]:
    """One reading of all the pages. `known` is the hosting that an earlier one found."""
    batches = _read(source, source.tasks(plan.options.jobs or core_count()), plan, progress)
    if isinstance(source, WebArchive):
        tasks = _revisiting(source, batches, plan) + _rejoining(source, batches)
        if tasks:
            batches += _read(source, tasks, plan, None)
    if known is None:
        for warning in sorted(warning for batch in batches for warning in batch.warnings):
            log.warning("%s", warning)

    from linkgraph.site.host_graph import host_graph
    from linkgraph.site.merge import latest_documents, merge
    from linkgraph.site.page_graph import page_graph

    if not batches:
        raise _no_pages(listed(paths), plan.options)
    documents = latest_documents(batches)
    if not documents.pages.names:
        raise _no_pages(listed(paths), plan.options)
    collection = source if isinstance(source, Collection) else None
    pages, links, hosting = merge(batches, documents, collection, plan, known)
    if plan.options.group == "host":
        return host_graph(pages, links, all_hosts=plan.options.all_hosts), hosting
    return page_graph(pages, links, hosting, plan, sources), hosting


def _plan(source: PageSource, options: CrawlOptions, detail: Detail) -> CrawlPlan:
    if options.links == "content":
        detail |= Detail.REGIONS
    by_host = options.group == "host"
    if by_host:
        if given_root(options.site_url):
            log.warning(
                f"{option('site_url')} was ignored: it names one site, and "
                f"{option('group', 'host')} wants all"
            )
        if options.links == "content":
            raise InputError(
                f"{option('links', 'content')} cannot be used with {option('group', 'host')}; "
                f"try {option('within', 'main')}"
            )
        options = replace(options, anchors=False, site_url=None)
        detail = Detail.GRAPH
    if isinstance(source, WebArchive):
        return CrawlPlan(options, WebAddressing(given_root(options.site_url)), detail)
    if source.is_markdown and not by_host:
        import_module("linkgraph.site.parsing.markdown")  # Once, and not in each forked worker.
        return CrawlPlan(options, MarkdownAddressing(), detail & ~Detail.FACTS, reads_menus=False)
    files = source.listing.files
    # A redirect rule can lead away from a file that exists, and Dask would copy the names per task.
    has_rules = bool(host_files(source, options.host))
    sound = frozenset[str]() if has_rules or options.dask else files
    mirrored = source.listing.host_folders if options.site_url is None else None
    if mirrored:
        return CrawlPlan(options, MirrorAddressing(frozenset(mirrored.values())), detail, sound)
    if by_host:
        raise InputError(
            f"{option('group', 'host')} needs a WARC crawl, or a mirror whose top folders are "
            "named after hosts"
        )
    asked = frozenset([*sample(source.listing.pages), "index.html"])
    return CrawlPlan(options, FileAddressing(), detail, sound, asked)


def _revisiting(archive: WebArchive, batches: list[Batch], plan: CrawlPlan) -> list[Task]:
    """The tasks that read a capture again for each URL that was found to repeat it."""
    wanted: dict[str | None, list[Revisit]] = {}
    # A page that repeats itself needs no second reading, unless it failed or moved in between.
    gone = {one.names[number] for one in batches for number in (*one.statuses, *one.redirects)}
    for batch in batches:
        for revisit in batch.revisits:
            name = plan.addressing.node_name(Document(revisit.original, b""))
            if revisit.original != revisit.url or name in gone:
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


def _rejoining(archive: WebArchive, batches: list[Batch]) -> list[Task]:
    holders = [number for number, batch in enumerate(batches) if batch.first_segments]
    ids = [one for number in holders for one in batches[number].first_segments]
    return [archive.rejoining_task(holders[0], ids)] if ids else []


def _read(
    source: PageSource, tasks: Iterable[Task], plan: CrawlPlan, progress: Progress | None
) -> list[Batch]:
    batches, done = [], 0
    jobs = plan.options.jobs or (1 if source.is_small and not plan.options.dask else core_count())
    with run_tasks(
        partial(read_batch, plan=plan),
        tasks,
        jobs,
        Clock(),
        dask=plan.options.dask,
        shared_paths=source.shared_paths,
    ) as results:
        # The workers are busy by now, so these imports cost less here than later.
        import_module("scipy.sparse.csgraph")
        import_module("linkgraph.site.merge")
        import_module("linkgraph.site.page_graph")
        if plan.is_markdown:
            import_module("linkgraph.site.resolving.markdown_targets")
        for batch in results:
            batches.append(batch)
            done += batch.size
            if progress:
                progress(done, source.size)
    return batches


def _warn_of_unreadable(reasons: dict[Any, str]) -> None:
    unreadable = sorted(reasons.items())
    for page, reason in unreadable[:_NAMED_WARNINGS]:
        log.warning("cannot read %s: %s", page, reason)
    more = unreadable[_NAMED_WARNINGS:]
    if more:
        log.warning("cannot read %s; audit lists them", counted(len(more), "more page"))


def _no_pages(path: str, options: CrawlOptions) -> InputError:
    if given_root(options.site_url) and path.lower().endswith(WARC_SUFFIXES):
        return InputError(
            f"{path} holds no page below {options.site_url}; check {option('site_url')}"
        )
    if options.include or options.exclude:
        return InputError(
            f"{option('include')} and {option('exclude')} leave no page in {path}; loosen them"
        )
    if options.built_from is not None:
        return InputError(
            f"{path} holds no HTML pages; give the built site, or leave out {option('built_from')}"
        )
    return InputError(
        f"{path} holds no HTML pages and no Markdown; "
        "give the folder of a site or of its sources, a matrix or a graph file"
    )


def _opened(
    paths: list[str], kind: str, markup: str | None, options: CrawlOptions, stack: ExitStack
) -> PageSource:
    """`kind` is ``folder``, ``zip``, ``tar`` or ``warc``; only the last has several paths."""
    if options.mount and kind != "folder":
        raise InputError(f"{option('mount')} adds to a folder; unpack {paths[0]} first")
    if kind == "warc":
        return WebArchive(paths)
    collection: Collection
    if kind == "folder":
        collection = folder_of_pages(paths[0], options, markup)
        collection.listing.warn_of_leaving_links(f"{option('follow_symlinks', True)} reads them")
    else:
        from linkgraph.site.sources.archive import Archive

        collection = Archive(paths[0], options, stack, is_zip=kind == "zip")
        choose_pages_of_archive(collection, options, markup)
    collection.listing.drop_httracks_own_pages()
    holds_warcs = any(name.lower().endswith(WARC_SUFFIXES) for name in collection.listing.files)
    if holds_warcs:
        has_only_notes = collection.is_markdown and markup is None
        if has_only_notes or not collection.listing.pages or options.group == "host":
            return WebArchive(paths)
        log.info(
            f"read the pages of %s; {option('input_format', 'warc')} reads its WARC files", paths[0]
        )
    if markup is None:
        note_the_other_markup(collection, paths[0])
    return collection
