"""From paths to the source of a crawl."""

from contextlib import ExitStack
from typing import TypeAlias

from linkgraph.advice import option
from linkgraph.notes import log
from linkgraph.options import CrawlOptions
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.folder import Folder
from linkgraph.site.sources.warc import WARC_SUFFIXES, WebArchive

PageSource: TypeAlias = Collection | WebArchive


def open_source(paths: list[str], kind: str, options: CrawlOptions, stack: ExitStack) -> PageSource:
    """`kind` is ``folder``, ``zip``, ``tar`` or ``warc``; only the last has several paths."""
    if kind == "warc":
        return WebArchive(paths)
    collection: Collection
    if kind == "folder":
        collection = Folder(paths[0], options)
    else:
        from linkgraph.site.sources.archive import Archive

        collection = Archive(paths[0], options, stack, is_zip=kind == "zip")
    holds_warcs = any(name.lower().endswith(WARC_SUFFIXES) for name in collection.listing.files)
    if holds_warcs:
        if not collection.listing.pages or options.group == "host":
            return WebArchive(paths)
        log.info(
            f"read the pages of %s; {option('input_format', 'warc')} reads its WARC files", paths[0]
        )
    return collection
