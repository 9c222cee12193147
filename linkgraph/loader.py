"""From a path to a graph, whatever the path holds."""

from __future__ import annotations

import logging
import os
from collections.abc import Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from linkgraph.crawler.options import CrawlOptions, Progress
from linkgraph.crawler.site import Site
from linkgraph.errors import InputError
from linkgraph.files import StrPath
from linkgraph.formats import read_graph
from linkgraph.formats.options import ReadOptions

if TYPE_CHECKING:
    import networkx as nx

    from linkgraph.indexed import IndexedGraph

log = logging.getLogger(__name__)

_COLLECTION_OF_SUFFIX = {
    ".zip": "zip",
    **dict.fromkeys([".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz"], "tar"),
    **dict.fromkeys([".warc", ".warc.gz"], "warc"),
}
_COLLECTIONS = {"folder", *_COLLECTION_OF_SUFFIX.values()}
# These say how to work, not what to read, so they are harmless where they do not apply.
_QUIET_OPTIONS = {"jobs", "anchors", "parser", "transpose", "directed", "undirected", "unweighted"}


class CrawlKeywords(TypedDict, total=False):
    parser: str
    site_url: str | None
    within: str | None
    include: Sequence[str]
    exclude: Sequence[str]
    follow_symlinks: bool
    anchors: bool
    group: str
    max_page_size: int
    jobs: int | None
    dask: str | None


class LoadKeywords(CrawlKeywords, total=False):
    encoding: str | None
    delimiter: str | None
    decimal: str | None
    labels: str | None
    triangle: str | None
    sheet: str | None
    keep_zeros: bool
    max_nodes: int
    transpose: bool
    directed: bool
    undirected: str | None
    unweighted: bool


def load(
    source: StrPath | Sequence[StrPath],
    *,
    input_format: str | None = None,
    **options: Unpack[LoadKeywords],
) -> nx.Graph[Any]:
    """Read a folder of pages, an archive, a matrix or a graph file as a networkx graph.

    The graph is a ``DiGraph`` if it is directed, and its nodes are strings. The options are the
    command's flags, with ``_`` for ``-``. A list of paths is one crawl in several WARC files.
    Raises `InputError` if the source cannot be read as it is.

    >>> graph = load("sample_sites/seven")
    >>> graph.number_of_nodes(), sorted(graph["4.html"])
    (7, ['5.html', '6.html', '7.html'])
    """
    return load_indexed(source, input_format, **options).to_networkx()


def crawl(source: StrPath | Sequence[StrPath], **options: Unpack[CrawlKeywords]) -> Site:
    """Read a folder or an archive of pages, or WARC files, with all that their links lead to.

    >>> site = crawl("sample_sites/seven")
    >>> site, site.titles["1.html"], site.broken
    (<Site of 7 pages and 5 links>, 'Page 1', {})
    """
    paths = _paths(source)
    if (kind := _collection_kind(paths[0])) is None:
        raise InputError(f"{paths[0]} is not a folder or an archive of pages; use linkgraph.load")
    return Site(load_indexed(paths, kind, **options))


def load_indexed(
    source: StrPath | Sequence[StrPath],
    input_format: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> IndexedGraph:
    crawling = CrawlOptions(**_popped(options, CrawlOptions))
    reading = ReadOptions(**options)
    paths = _paths(source)
    kinds = {input_format or _collection_kind(path) for path in paths}
    if len(paths) > 1:
        if not kinds <= {"warc", "folder"} or kinds == {"folder"}:
            raise InputError("only WARC files can be read together; give one source")
        kinds = {"warc"}
    kind = kinds.pop()
    if kind is None or kind not in _COLLECTIONS:
        _warn_of_unused(crawling, "a crawl")
        return read_graph(paths[0], kind, reading)

    from linkgraph.crawler.run import crawl_sources

    _warn_of_unused(reading, "a matrix or graph file")
    graph = crawl_sources(paths, kind, crawling, progress)

    from linkgraph.formats.direction import overruled

    return overruled(graph, reading)


def _popped(options: dict[str, Any], record: Any) -> dict[str, Any]:
    return {f.name: options.pop(f.name) for f in fields(record) if f.name in options}


def _paths(source: StrPath | Sequence[StrPath]) -> list[str]:
    given = [source] if isinstance(source, str | os.PathLike) else source
    paths = [os.fspath(path) for path in given]
    if not paths:
        raise InputError("no source was given; name a folder or a file")
    for path in paths:
        if "://" in path and not os.path.exists(path):
            raise InputError(f"{path} is a web address; save the site first, and give its folder")
        if path != "-" and not os.path.exists(path):
            raise InputError(f"{path} does not exist; check the path")
    return paths


def _collection_kind(path: str) -> str | None:
    if os.path.isdir(path):
        return "folder"
    name = path.lower()
    return next((kind for end, kind in _COLLECTION_OF_SUFFIX.items() if name.endswith(end)), None)


def _warn_of_unused(options: CrawlOptions | ReadOptions, home: str) -> None:
    for option in fields(options):
        value = getattr(options, option.name)
        if value and value != option.default and option.name not in _QUIET_OPTIONS:
            log.warning("--%s was ignored: it applies to %s", option.name.replace("_", "-"), home)
