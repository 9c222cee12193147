"""The attributes in which a graph keeps what a crawl found. Their keys are spelt here alone.

They are part of the networkx graph and of the saved JSON, so none may be renamed.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

Value = TypeVar("Value")


class Attributed(Protocol):
    @property
    def node_data(self) -> Mapping[str, dict[Hashable, Any]]: ...

    @property
    def graph_data(self) -> Mapping[str, Any]: ...


@dataclass(frozen=True)
class GraphAttribute(Generic[Value]):
    key: str
    type: type[Value]

    def of(self, graph: Attributed) -> Value | None:
        """None also where another program's graph has this key for something else."""
        value = graph.graph_data.get(self.key)
        return value if isinstance(value, self.type) else None


@dataclass(frozen=True)
class PageAttribute(Generic[Value]):
    key: str
    item_type: type | None = None
    """What the list holds, if the value is a list; else it is text."""

    def of(self, graph: Attributed) -> dict[Hashable, Value]:
        """By page. Empty for a graph that is no site, where the key may mean anything."""
        return graph.node_data.get(self.key, {}) if KIND.of(graph) == SITE else {}

    def accepts(self, value: object) -> bool:
        if self.item_type is None:
            return isinstance(value, str)
        return isinstance(value, list) and all(isinstance(item, self.item_type) for item in value)


KIND = GraphAttribute("kind", str)
SITE, HOSTS = "site", "hosts"
START = GraphAttribute("start", str)
SITE_URL = GraphAttribute("site_url", str)
HAS_ANCHORS = GraphAttribute("anchors", bool)

TITLE = PageAttribute[str]("title")
REDIRECT = PageAttribute[str]("redirect")
UNREADABLE = PageAttribute[str]("unreadable")
BROKEN = PageAttribute[list[str]]("broken", str)
BROKEN_ANCHORS = PageAttribute[list[str]]("broken_anchors", str)
CASE_MISMATCH = PageAttribute[list[str]]("case_mismatch", str)
OUTSIDE = PageAttribute[list[str]]("outside", str)
EXTERNAL = PageAttribute[list[str]]("external", str)
PAGE_ATTRIBUTES: list[PageAttribute[Any]] = [
    TITLE,
    REDIRECT,
    UNREADABLE,
    BROKEN,
    BROKEN_ANCHORS,
    CASE_MISMATCH,
    OUTSIDE,
    EXTERNAL,
]

# Of a host, and of an edge.
PAGE_COUNT = "pages"
LINK_KIND = "kind"


def titles(graph: Attributed) -> dict[Hashable, Any]:
    """Any graph's nodes may have titles."""
    return graph.node_data.get(TITLE.key, {})
