"""The result of a crawl, for the library's users."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import networkx as nx

    from linkgraph.indexed import IndexedGraph


class Site:
    """The pages of a collection, their links, and the links that lead to no page.

    All of it is also in `graph`, as node attributes of the same names.
    """

    def __init__(self, indexed: IndexedGraph) -> None:
        self._indexed = indexed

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
        return self._by_page("title")

    @property
    def broken(self) -> dict[str, list[str]]:
        """For each page that has any, the targets that do not exist."""
        return self._by_page("broken")

    @property
    def outside(self) -> dict[str, list[str]]:
        """For each page that has any, the links that leave the folder but not its host."""
        return self._by_page("outside")

    @property
    def external(self) -> dict[str, list[str]]:
        """For each page that has any, the links to other hosts and schemes."""
        return self._by_page("external")

    def _by_page(self, key: str) -> dict[str, Any]:
        column = self._indexed.node_data.get(key, {})
        return {page: column[page] for page in self._indexed.names if page in column}
