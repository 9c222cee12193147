"""A whole crawl: open the collection, hand its pages to the workers, merge their results."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from linkgraph.crawler.addresses import Resolver
from linkgraph.crawler.folder import Folder
from linkgraph.crawler.options import CrawlOptions, Progress
from linkgraph.crawler.pages import ParsedBatch, batches, parse_batch
from linkgraph.crawler.parsers import check_selector
from linkgraph.crawler.warc import WARC_SUFFIXES, crawl_warcs
from linkgraph.crawler.workers import job_count, run_tasks
from linkgraph.errors import InputError
from linkgraph.text import counted, listed

if TYPE_CHECKING:
    from linkgraph.crawler.archive import Archive
    from linkgraph.indexed import IndexedGraph

log = logging.getLogger(__name__)

_NAMED_WARNINGS = 10
_FEW_PAGES = 100
_MAX_BATCH_PAGES = 400
_BATCHES_PER_WORKER = 12


def crawl_sources(
    paths: list[str], kind: str, options: CrawlOptions, progress: Progress | None
) -> IndexedGraph:
    """`kind` is ``folder``, ``zip``, ``tar`` or ``warc``; only the last has several paths."""
    # Bad options are refused here, not in every worker.
    Resolver(options.site_url)
    if options.within is not None:
        check_selector(options.within, options.parser)

    graph: IndexedGraph | None
    if kind == "warc":
        graph = crawl_warcs([file for path in paths for file in _warcs(path)], options, progress)
    elif kind == "folder":
        folder = Folder(paths[0], options)
        has_warcs = any(name.lower().endswith(WARC_SUFFIXES) for name in folder.listing.files)
        if has_warcs and (not folder.listing.pages or options.group == "host"):
            return crawl_sources(paths, "warc", options, progress)
        if has_warcs:
            log.info("read the pages of %s; --input-format warc reads its WARC files", paths[0])
        graph = _crawl(folder, options, progress, shared_paths=paths)
    else:
        from linkgraph.crawler.archive import Archive

        with ExitStack() as stack:
            graph = _crawl(Archive(paths[0], kind == "zip", options, stack), options, progress)
    if graph is None or not graph.nodes:
        raise _no_pages(listed(paths), options)
    _warn(graph, options)
    return graph


def _warcs(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    found = [
        str(file) for file in Path(path).rglob("*") if file.name.lower().endswith(WARC_SUFFIXES)
    ]
    if not found:
        raise InputError(f"{path} holds no WARC files; their names end in .warc or .warc.gz")
    return found


def _warn(graph: IndexedGraph, options: CrawlOptions) -> None:
    unreadable = sorted(graph.node_data.get("unreadable", {}).items())
    for page, reason in unreadable[:_NAMED_WARNINGS]:
        log.warning("cannot read %s: %s", page, reason)
    if more := unreadable[_NAMED_WARNINGS:]:
        log.warning("cannot read %s; audit lists them", counted(len(more), "more page"))
    if options.within and not graph.edge_count:
        log.warning("--within %s leaves no links; check the selector", options.within)


def _crawl(
    collection: Folder | Archive,
    options: CrawlOptions,
    progress: Progress | None,
    shared_paths: Sequence[str] = (),
) -> IndexedGraph | None:
    if options.group != "page":
        raise InputError("--group host needs a WARC crawl: the pages of a folder have no hosts")
    if not (total := len(collection.listing.pages)):
        return None
    size = min(total // (job_count(options) * _BATCHES_PER_WORKER) + 1, _MAX_BATCH_PAGES)
    parse, tasks = partial(parse_batch, options=options), batches(collection.pages(), size)
    small = total < _FEW_PAGES
    with run_tasks(parse, tasks, options, small=small, shared_paths=shared_paths) as results:
        # Imported only now, so that numpy and scipy load while the workers parse.
        from linkgraph.crawler.merge import merge

        return merge(collection.listing, _reported(results, total, progress), options)


def _no_pages(path: str, options: CrawlOptions) -> InputError:
    if options.include or options.exclude:
        return InputError(f"--include and --exclude leave no page in {path}; loosen them")
    return InputError(
        f"{path} holds no HTML pages; give the folder of the built site, a matrix or a graph file"
    )


def _reported(
    results: Iterable[ParsedBatch], total: int, progress: Progress | None
) -> Iterator[ParsedBatch]:
    done = 0
    for batch in results:
        done += len(batch.pages)
        if progress:
            progress(done, total)
        yield batch
