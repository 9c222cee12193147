"""From a path to a graph, whatever the path holds."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from linkgraph.errors import InputError
from linkgraph.files import TAR_SUFFIXES, StrPath
from linkgraph.formats import read_graph, read_relations, with_node_table
from linkgraph.messages import log, option
from linkgraph.options import MARKUPS, CrawlOptions, LoadOptions, ReadOptions, declared
from linkgraph.site.detail import Detail
from linkgraph.text import public_url

if TYPE_CHECKING:
    from linkgraph.graph import IndexedGraph
    from linkgraph.processes.clock import Progress


Paths: TypeAlias = StrPath | Sequence[StrPath]

_COLLECTION_OF_SUFFIX = {
    ".zip": "zip",
    **dict.fromkeys(TAR_SUFFIXES, "tar"),
    **dict.fromkeys([".warc", ".warc.gz", ".wacz"], "warc"),
}
_COLLECTIONS = {"folder", *_COLLECTION_OF_SUFFIX.values()}


def load_site(
    source: Paths, detail: Detail, progress: Progress | None = None, **options: Any
) -> IndexedGraph | None:
    """The graph of a collection of pages. None for a matrix or a graph file."""
    paths, chosen = _paths(source), LoadOptions(**options)
    kind = _collection_kind(paths, chosen)
    if kind is None:
        return None

    from linkgraph.site.crawl import read_site

    _warn_of_unused(chosen, ReadOptions, "a matrix or graph file")
    for_workers = replace(chosen, nodes=None, nodes_sheet=None, name_column=None)
    markup = chosen.input_format if chosen.input_format in MARKUPS else None
    return read_site(paths, kind, for_workers, detail, progress, markup)


def load_text(source: Paths, progress: Progress | None = None, **options: Any) -> IndexedGraph:
    """A site with the running text of its pages."""
    if options.get("group") == "host":
        by_host = option("group", "host")
        raise InputError(f"links are suggested between pages, not hosts; leave out {by_host}")
    graph = load_site(source, Detail.PROSE, progress, **options | {"anchors": False})
    if graph is None:
        raise without_text(_paths(source)[0])
    return graph


def without_text(source: str) -> InputError:
    return InputError(
        f"{source} holds a graph but no text, and links are suggested from the words of pages; "
        "give the folder, archive or WARC file of the site"
    )


def load_object(source: object, **options: Any) -> IndexedGraph:
    """An open file, an array, a DataFrame or a networkx graph."""
    from linkgraph.formats.memory import read_object

    chosen = LoadOptions(**options)
    return _noting_unused(read_object(source, chosen), chosen)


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


def is_collection(source: Paths, **options: Any) -> bool:
    """Whether it holds pages, as a saved crawl does not."""
    return _collection_kind(_paths(source), LoadOptions(**options)) is not None


def load_indexed(
    source: Paths, detail: Detail = Detail.GRAPH, progress: Progress | None = None, **options: Any
) -> IndexedGraph:
    chosen = LoadOptions(**options)
    site = load_site(source, detail, progress, **options)
    if site is None:
        return _noting_unused(read_graph(_paths(source)[0], chosen), chosen)

    from linkgraph.formats.shaping import shaped

    of_a_site = replace(chosen, two_mode=False, project=None)
    return with_node_table(shaped(site, of_a_site), chosen)


def load_relations(path: str, **options: Any) -> dict[str, IndexedGraph]:
    """The relations of a matrix or a graph file, as `read_relations` gives them."""
    chosen = LoadOptions(**options)
    graphs = read_relations(_paths(path)[0], chosen)
    return {name: _noting_unused(graph, chosen) for name, graph in graphs.items()}


def are_one_crawl(paths: Sequence[str], **options: Any) -> bool:
    """Whether they are WARC files, perhaps with folders of more, which are read together."""
    given = options.get("input_format")
    return _are_warcs(
        {_kind_by_name(path) if given in (None, *MARKUPS) else given for path in paths}
    )


def _are_warcs(kinds: set[str | None]) -> bool:
    return "warc" in kinds and kinds <= {"warc", "folder"}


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
                f"{public_url(path)} is a web address; save the site first, and give its folder: "
                f"wget -m -p -np {shlex.quote(public_url(path))}"
            )
        raise InputError(f"{path} does not exist; check the path")
    return paths


def _collection_kind(paths: list[str], options: LoadOptions) -> str | None:
    """None for a matrix or a graph file."""
    given = None if options.input_format in MARKUPS else options.input_format
    kinds = {given or _kind_by_name(path) for path in paths}
    if "-" in paths and kinds & _COLLECTIONS:
        raise InputError("pages cannot be read from standard input; give their folder or archive")
    if options.input_format in MARKUPS and None in kinds:
        raise InputError(f"{paths[0]} is one file; give the folder that holds the pages")
    if len(paths) == 1:
        return kinds.pop() if kinds <= _COLLECTIONS else None
    if not _are_warcs(kinds):
        raise InputError("only WARC files can be read together; give one source")
    return "warc"


def _kind_by_name(path: str) -> str | None:
    if os.path.isdir(path):
        return "folder"
    name = path.lower()
    return next((kind for end, kind in _COLLECTION_OF_SUFFIX.items() if name.endswith(end)), None)


def _noting_unused(graph: IndexedGraph, options: LoadOptions) -> IndexedGraph:
    """Of the options for pages, a saved crawl heeds only those that choose among them."""
    unused = replace(options, include=(), exclude=()) if graph.domain.own_columns else options
    _warn_of_unused(unused, CrawlOptions, "a crawl")
    return graph


def _warn_of_unused(options: LoadOptions, unused: type, home: str) -> None:
    for name, default, declaration in declared(unused):
        value = getattr(options, name)
        if not declaration.harmless and value and value != default:
            log.warning("%s was ignored: it applies to %s", option(name), home)
