"""Crawling WARC files."""

from __future__ import annotations

import logging
import os
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from linkgraph.crawler.options import CrawlOptions, Progress
from linkgraph.crawler.workers import job_count, run_tasks
from linkgraph.errors import InputError

if TYPE_CHECKING:
    from linkgraph.indexed import IndexedGraph

log = logging.getLogger(__name__)

WARC_SUFFIXES = (".warc", ".warc.gz")
_FEW_BYTES = 1 << 20
_FILES_PER_WORKER = 8


def crawl_warcs(paths: list[str], options: CrawlOptions, progress: Progress | None) -> IndexedGraph:
    if find_spec("fastwarc") is None:
        raise InputError("reading WARC files needs the extra: install linkgraph[warc]")
    from linkgraph.crawler.warc_pages import parse_slice
    from linkgraph.crawler.warc_records import slices

    shown = {os.path.realpath(path): path for path in paths}
    for path in paths:
        if not os.path.isfile(path) or not os.access(path, os.R_OK):
            raise InputError(f"cannot read {path}; give a regular file that you may read")
    total, done = sum(map(os.path.getsize, shown)), 0
    whole = len(shown) >= _FILES_PER_WORKER * job_count(options)
    # Sorted, since the later record wins between two captures of the same second.
    tasks = (piece for path in sorted(shown) for piece in slices(path, whole=whole))
    parse = partial(parse_slice, options=options)
    parsed = []
    with run_tasks(parse, tasks, options, small=total < _FEW_BYTES, shared_paths=paths) as results:
        from linkgraph.crawler.warc_merge import merge_slices

        for result in results:
            path, start, stop = result.piece
            if result.damage:
                log.warning(
                    "%s is truncated or damaged (%s); kept what was read",
                    shown[path],
                    result.damage,
                )
            parsed.append(result)
            done += stop - start
            if progress:
                progress(done, total)
    return merge_slices(parsed, by_host=options.group == "host")
