"""From a path to a graph, whatever the path holds."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeAlias, TypeVar

import linkgraph
from linkgraph.advice import flag_name
from linkgraph.attributes import HAS_REGIONS
from linkgraph.errors import InputError
from linkgraph.files import TAR_SUFFIXES, StrPath
from linkgraph.formats import read_graph, with_node_table
from linkgraph.hints import nx
from linkgraph.notes import log
from linkgraph.options import CrawlOptions, LoadOptions, ReadOptions, declared
from linkgraph.site.detail import Detail
from linkgraph.text import public_url

if TYPE_CHECKING:
    from linkgraph.indexed import IndexedGraph
    from linkgraph.site.model import Site
    from linkgraph.site.run import Progress


Paths: TypeAlias = StrPath | Sequence[StrPath]
Keywords = ParamSpec("Keywords")
Loaded = TypeVar("Loaded", covariant=True)

_COLLECTION_OF_SUFFIX = {
    ".zip": "zip",
    **dict.fromkeys(TAR_SUFFIXES, "tar"),
    **dict.fromkeys([".warc", ".warc.gz", ".wacz"], "warc"),
}
_COLLECTIONS = {"folder", *_COLLECTION_OF_SUFFIX.values()}
_FEWEST_LINKS_FOR_TEXTS, _MOST_LINKS_FOR_TEXTS = 10, 500_000


class _Loader(Protocol[Keywords, Loaded]):
    def __call__(self, source: Any, *_: Keywords.args, **options: Keywords.kwargs) -> Loaded: ...


def _keywords_of(
    _record: Callable[Keywords, object],
) -> Callable[[Callable[..., Loaded]], _Loader[Keywords, Loaded]]:
    """Tell type checkers that a function's keywords are the fields of a class of options."""
    return lambda function: function


@_keywords_of(LoadOptions)
def load(source: object, **options: Any) -> nx.Graph[Any]:
    """Read a folder of pages, an archive, a matrix or a graph file as a networkx graph.

    The source is a path, an open file, a numpy or scipy array, a pandas DataFrame or a networkx
    graph. The result is a ``DiGraph`` if it is directed, and its nodes are strings. The options
    are the flags that say how a source is read, with ``_`` for ``-``; the edits are not among
    them. A list of paths is one crawl in several WARC files.
    Raises `InputError` if the source cannot be read as it is.

    >>> graph = load("sample_sites/seven")
    >>> graph.number_of_nodes(), sorted(graph["4.html"])
    (7, ['5.html', '6.html', '7.html'])
    >>> import numpy as np
    >>> list(load(np.array([[0, 2], [0, 0]])).edges(data="weight"))
    [('1', '2', 2)]
    """
    paths = as_paths(source)
    if paths:
        return load_indexed(paths, Detail.SAVED, **options).to_networkx()

    from linkgraph.formats.memory import read_object

    chosen = LoadOptions(**options)
    return _noting_unused(read_object(source, chosen), chosen).to_networkx()


def as_paths(source: Any) -> list[str] | None:
    """None for what holds a graph itself. An open archive is crawled from its file."""
    if isinstance(source, str | os.PathLike):
        return _paths(source)
    if isinstance(source, Iterator) and not hasattr(source, "read"):
        source = list(source)
    if isinstance(source, Sequence | Set) and all(isinstance(p, str | os.PathLike) for p in source):
        return _paths(list(source))
    if hasattr(source, "read"):
        name = getattr(source, "name", None)
        if isinstance(name, str) and os.path.isfile(name) and _kind_by_name(name):
            return [name]
    return None


@_keywords_of(CrawlOptions)
def crawl(source: Paths, **options: Any) -> linkgraph.Site:
    """Read a folder or an archive of pages, or WARC files, with all that their links lead to.

    >>> site = crawl("sample_sites/seven")
    >>> site, site.titles["1.html"], site.broken
    (<Site of 7 pages and 5 links>, 'Page 1', {})
    """
    site = load_site(source, Detail.SAVED | Detail.EVERY_LINK, **options)
    if site:
        return site
    path = _paths(source)[0]
    raise InputError(f"{path} is not a folder or an archive of pages; use linkgraph.load")


def load_site(
    source: Paths, detail: Detail, progress: Progress | None = None, **options: Any
) -> Site | None:
    """None for a matrix or a graph file."""
    paths, chosen = _paths(source), LoadOptions(**options)
    kind = _collection_kind(paths, chosen)
    if kind is None:
        return None

    from linkgraph.site.run import read_site

    _warn_of_unused(chosen, ReadOptions, "a matrix or graph file")
    for_workers = replace(chosen, nodes=None, nodes_sheet=None, name_column=None)
    return read_site(paths, kind, for_workers, detail, _lacking, progress)


def is_collection(source: Paths, **options: Any) -> bool:
    """Whether it holds pages, as a saved crawl does not."""
    return _collection_kind(_paths(source), LoadOptions(**options)) is not None


def _lacking(graph: IndexedGraph, detail: Detail) -> Detail:
    """What would tell apart the pages of a site whose menus or titles do not."""
    from linkgraph.algorithms.naming.titles import without_own_title
    from linkgraph.algorithms.navigation import has_a_whole_sidebar

    more = Detail.GRAPH
    wants_regions = Detail.REGIONS_IF_ALIKE in detail and not HAS_REGIONS.of(graph)
    if wants_regions and has_a_whole_sidebar(graph):
        more |= Detail.REGIONS
    is_worth_texts = _FEWEST_LINKS_FOR_TEXTS <= graph.edge_count <= _MOST_LINKS_FOR_TEXTS
    wants_texts = Detail.TEXTS_IF_ALIKE in detail and is_worth_texts
    if wants_texts and len(without_own_title(graph)) >= len(graph) / 2:
        more |= Detail.LINK_TEXTS
    return more


def load_indexed(
    source: Paths, detail: Detail = Detail.GRAPH, progress: Progress | None = None, **options: Any
) -> IndexedGraph:
    chosen = LoadOptions(**options)
    site = load_site(source, detail, progress, **options)
    if site is None:
        return _noting_unused(read_graph(_paths(source)[0], chosen), chosen)

    from linkgraph.formats.shaping import shaped
    from linkgraph.indexed import index

    of_a_site = replace(chosen, two_mode=False, project=None)
    return with_node_table(shaped(index(site), of_a_site), chosen)


def _paths(source: Paths) -> list[str]:
    given = [source] if isinstance(source, str | os.PathLike) else source
    paths = [os.fspath(path) for path in given]
    if not paths:
        raise InputError("no source was given; name a folder or a file")
    for path in paths:
        if path == "-" or os.path.exists(path):
            continue
        if "://" in path:
            raise InputError(
                f"{public_url(path)} is a web address; save the site first, and give its folder"
            )
        raise InputError(f"{path} does not exist; check the path")
    return paths


def _collection_kind(paths: list[str], options: LoadOptions) -> str | None:
    """None for a matrix or a graph file."""
    kinds = {options.input_format or _kind_by_name(path) for path in paths}
    if len(paths) == 1:
        return kinds.pop() if kinds <= _COLLECTIONS else None
    are_warcs = "warc" in kinds and kinds <= {"warc", "folder"}
    if not are_warcs:
        raise InputError("only WARC files can be read together; give one source")
    return "warc"


def _kind_by_name(path: str) -> str | None:
    if os.path.isdir(path):
        return "folder"
    name = path.lower()
    return next((kind for end, kind in _COLLECTION_OF_SUFFIX.items() if name.endswith(end)), None)


def _noting_unused(graph: IndexedGraph, options: LoadOptions) -> IndexedGraph:
    """Of the options for pages, a saved crawl heeds only those that choose among them."""
    unused = replace(options, include=(), exclude=()) if graph.is_site else options
    _warn_of_unused(unused, CrawlOptions, "a crawl")
    return graph


def _warn_of_unused(options: LoadOptions, unused: type, home: str) -> None:
    for name, default, option in declared(unused):
        value = getattr(options, name)
        if not option.harmless and value and value != default:
            log.warning("%s was ignored: it applies to %s", flag_name(name), home)
