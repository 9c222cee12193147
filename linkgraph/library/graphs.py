"""Reading and saving graphs, and the `Site` that a crawl gives."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeAlias, TypeVar, cast

import networkx as nx

from linkgraph import saver
from linkgraph.errors import InputError
from linkgraph.files import MAX_CELLS, StrPath
from linkgraph.graph import IndexedGraph, index
from linkgraph.loader import Paths, as_paths, load_indexed, load_object, load_site
from linkgraph.options import CrawlOptions, LoadOptions
from linkgraph.site.columns import BROKEN, EXTERNAL, OUTSIDE, TITLE, PageColumn, Value
from linkgraph.site.detail import Detail
from linkgraph.site.links import Link, each_link
from linkgraph.site.model import site_of
from linkgraph.site.saved import from_attributes, with_attributes

# Only networkx's stubs let its classes take a type of node.
if TYPE_CHECKING:
    Graph: TypeAlias = nx.Graph[Any]
    DiGraph: TypeAlias = nx.DiGraph[str]
else:
    Graph, DiGraph = nx.Graph, nx.DiGraph


class Site:
    """The pages of a collection, their links, and the links that lead to no page.

    All of it is also in `graph`, as node attributes of the same names.
    """

    def __init__(self, graph: IndexedGraph, paths: list[str], options: dict[str, Any]) -> None:
        self._indexed = graph
        self._paths = list(map(os.path.abspath, paths))
        self._options = options

    def __repr__(self) -> str:
        return f"<Site of {len(self._indexed)} pages and {self._indexed.edge_count} links>"

    @cached_property
    def graph(self) -> DiGraph:
        """A node for each page, and an edge for each ordered pair of pages with a link."""
        return cast(DiGraph, with_attributes(self._indexed).to_networkx())

    @property
    def titles(self) -> dict[str, str]:
        """The title of each page that has one."""
        return self._by_page(TITLE)

    @property
    def broken(self) -> dict[str, list[str]]:
        """For each page that has any, the targets that do not exist."""
        return self._by_page(BROKEN)

    @property
    def outside(self) -> dict[str, list[str]]:
        """For each page that has any, the links that leave the folder but not its host."""
        return self._by_page(OUTSIDE)

    @property
    def external(self) -> dict[str, list[str]]:
        """For each page that has any, the links to other hosts and schemes."""
        return self._by_page(EXTERNAL)

    def links(self, *, sources: Sequence[str] = (), targets: Sequence[str] = ()) -> Iterator[Link]:
        """Every link, or those whose ends fit these globs, as ``linkgraph links`` lists them.

        Each has a ``source``, ``target``, ``status``, ``href``, ``text``, ``line``, ``column``,
        ``region``, ``rel`` and ``kind``, and with `built_from` a ``source_file`` and
        a ``source_line``.
        """
        site = site_of(self._indexed)
        if site is None or site.links is None:
            raise InputError(
                "a crawl grouped by host keeps no single links; leave out the grouping"
            )
        return each_link(site, sources, targets)

    def _by_page(self, column: PageColumn[Value]) -> dict[str, Value]:
        values = self._indexed.node_data.get(column.name, {})
        return {page: values[page] for page in self._indexed.names if page in values}


AnyGraph: TypeAlias = Graph | Site


def converted(graph: AnyGraph, *, as_lengths: bool = False) -> IndexedGraph:
    """A caller's graph as all the code takes it."""
    if isinstance(graph, Site):
        return graph._indexed
    return from_attributes(index(graph, as_lengths=as_lengths))


Keywords = ParamSpec("Keywords")


Loaded = TypeVar("Loaded", covariant=True)


class _Loader(Protocol[Keywords, Loaded]):
    def __call__(self, source: Any, *_: Keywords.args, **options: Keywords.kwargs) -> Loaded: ...


def _keywords_of(
    _record: Callable[Keywords, object],
) -> Callable[[Callable[..., Loaded]], _Loader[Keywords, Loaded]]:
    """Tell type checkers that a function's keywords are the fields of a class of options."""
    return lambda function: function


@_keywords_of(LoadOptions)
def load(source: object, **options: Any) -> Graph:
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
    if paths := as_paths(source):
        graph = load_indexed(paths, Detail.SAVED, **options)
    elif isinstance(source, Site):
        graph = load_object(with_attributes(source._indexed).to_networkx(), **options)
    else:
        graph = load_object(source, **options)
    return with_attributes(graph).to_networkx()


@_keywords_of(CrawlOptions)
def crawl(source: Paths, **options: Any) -> Site:
    """Read a folder or an archive of pages, or WARC files, with all that their links lead to.

    >>> site = crawl("sample_sites/seven")
    >>> site, site.titles["1.html"], site.broken
    (<Site of 7 pages and 5 links>, 'Page 1', {})
    """
    paths = as_paths(source)
    graph = load_site(paths, Detail.SAVED | Detail.EVERY_LINK, **options) if paths else None
    if not paths or graph is None:
        name = paths[0] if paths else f"a {type(source).__name__}"
        raise InputError(f"{name} is not a folder or an archive of pages; use linkgraph.load")
    return Site(graph, paths, options)


def save(graph: AnyGraph, path: StrPath, *, max_cells: int = MAX_CELLS) -> None:
    """Write a graph in the format that the suffix names, as ``linkgraph export`` does.

    >>> import networkx as nx
    >>> save(nx.path_graph(3), "path.graphml")
    """
    saver.save(converted(graph), path, max_cells)
