"""The result of a crawl."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from linkgraph import attributes
from linkgraph.indexed import IndexedGraph
from linkgraph.site.graph import page_graph
from linkgraph.site.hosts import host_graph
from linkgraph.site.parsing.batch import Plan
from linkgraph.site.tables import LinkTable, PageTable

if TYPE_CHECKING:
    import networkx as nx

Value = TypeVar("Value")


class Site:
    """The pages of a collection, their links, and the links that lead to no page.

    All of it is also in `graph`, as node attributes of the same names.
    """

    def __init__(
        self, pages: PageTable, links: LinkTable, plan: Plan, graph_data: dict[str, Any]
    ) -> None:
        self._pages, self._links, self._plan, self._graph_data = pages, links, plan, graph_data

    def __repr__(self) -> str:
        return f"<Site of {len(self._indexed)} pages and {self._indexed.edge_count} links>"

    @cached_property
    def graph(self) -> nx.DiGraph[str]:
        """A node for each page, and an edge for each ordered pair of pages with a link."""
        graph: Any = self._indexed.to_networkx()
        directed: nx.DiGraph[str] = graph
        return directed

    @property
    def titles(self) -> dict[str, str]:
        """The title of each page that has one."""
        return self._by_page(attributes.TITLE)

    @property
    def broken(self) -> dict[str, list[str]]:
        """For each page that has any, the targets that do not exist."""
        return self._by_page(attributes.BROKEN)

    @property
    def outside(self) -> dict[str, list[str]]:
        """For each page that has any, the links that leave the folder but not its host."""
        return self._by_page(attributes.OUTSIDE)

    @property
    def external(self) -> dict[str, list[str]]:
        """For each page that has any, the links to other hosts and schemes."""
        return self._by_page(attributes.EXTERNAL)

    @cached_property
    def _indexed(self) -> IndexedGraph:
        if self._plan.options.group == "host":
            return host_graph(self._pages, self._links)
        return page_graph(self._pages, self._links, self._graph_data)

    def _by_page(self, attribute: attributes.PageAttribute[Value]) -> dict[str, Value]:
        column = attribute.of(self._indexed)
        return {page: column[page] for page in self._indexed.names if page in column}
