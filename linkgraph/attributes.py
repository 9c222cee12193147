"""The attributes in which a graph keeps what its reading found. Their keys are spelt here alone.

They are part of the networkx graph and of the saved JSON, so none may be renamed.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from types import NoneType
from typing import Any, Generic, Literal, NotRequired, Protocol, TypeAlias, TypedDict, TypeVar
from urllib.parse import urlsplit

Value = TypeVar("Value")

Utility: TypeAlias = Literal["error", "generated", "template", "script"]
"""Why no link need lead to a page."""
FaultKind: TypeAlias = Literal[
    "broken",
    "anchor",
    "asset",
    "off-base",
    "sitemap",
    "canonical",
    "case-mismatch",
    "redirect",
    "referral",
]
Region: TypeAlias = Literal["content", "navigation"]


class RecordedFault(TypedDict):
    """One faulty link. A ``redirect`` is that of a stub to another stub, and a ``referral`` one
    to an HTTP redirect that ends in the broken `subject`.
    """

    kind: FaultKind
    subject: str
    detail: str
    suggestion: str | None
    line: int | None
    column: int | None
    href: str
    text: str
    region: NotRequired[Region]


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
    accepts: Callable[[object], bool]
    """Whether a value from a saved crawl is as it was written."""

    def of(self, graph: Attributed) -> dict[Hashable, Value]:
        """By page. Empty for a graph that is no site, where the key may mean anything."""
        return graph.node_data.get(self.key, {}) if KIND.of(graph) == SITE else {}


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_flag(value: object) -> bool:
    return isinstance(value, bool)


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


_FAULT_TYPES: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(["kind", "subject", "detail", "href", "text"], str),
    **dict.fromkeys(["line", "column"], (int, NoneType)),
    "suggestion": (str, NoneType),
}


def are_faults(value: object) -> bool:
    return isinstance(value, list) and all(
        isinstance(fault, dict) and isinstance(fault.get(key, ...), types)
        for fault in value
        for key, types in _FAULT_TYPES.items()
    )


KIND = GraphAttribute("kind", str)
SITE, HOSTS = "site", "hosts"
START = GraphAttribute("start", str)
SITE_URL = GraphAttribute("site_url", str)
HAS_ANCHORS = GraphAttribute("anchors", bool)
HAS_FAULTS = GraphAttribute("faults", bool)
HAS_REGIONS = GraphAttribute("regions", bool)
BASE_PATH = GraphAttribute("base_path", str)
"""In place of `SITE_URL`, if the host is not known."""
IS_CAPTURED = GraphAttribute("captured", bool)
"""Set if a web archive's pages are named as files."""
HAS_INDEXING = GraphAttribute("indexing", bool)
"""Set if the crawl noted `CANONICAL`, `NOINDEX` and `IN_SITEMAP`."""
HAS_SITEMAP = GraphAttribute("sitemap", bool)
OUTSIDE_ASSETS = GraphAttribute("outside_assets", int)
SITEMAP_FAULTS = GraphAttribute[dict[str, list[RecordedFault]]]("sitemap_faults", dict)

TITLE = PageAttribute[str]("title", _is_text)
LINK_TEXT = PageAttribute[str]("link_text", _is_text)
"""What links call a page, in a site whose titles do not tell its pages apart."""
REDIRECT = PageAttribute[str]("redirect", _is_text)
UNREADABLE = PageAttribute[str]("unreadable", _is_text)
BROKEN = PageAttribute[list[str]]("broken", _are_texts)
BROKEN_ANCHORS = PageAttribute[list[str]]("broken_anchors", _are_texts)
CASE_MISMATCH = PageAttribute[list[str]]("case_mismatch", _are_texts)
OUTSIDE = PageAttribute[list[str]]("outside", _are_texts)
EXTERNAL = PageAttribute[list[str]]("external", _are_texts)
UTILITY = PageAttribute[Utility]("utility", _is_text)
FAULTS = PageAttribute[list[RecordedFault]]("faults", are_faults)
CANONICAL = PageAttribute[str]("canonical", _is_text)
NOINDEX = PageAttribute[bool]("noindex", _is_flag)
IN_SITEMAP = PageAttribute[bool]("in_sitemap", _is_flag)
INDEXING_KEYS = (CANONICAL.key, NOINDEX.key, IN_SITEMAP.key)
PAGE_ATTRIBUTES: list[PageAttribute[Any]] = [
    TITLE,
    LINK_TEXT,
    REDIRECT,
    UNREADABLE,
    BROKEN,
    BROKEN_ANCHORS,
    CASE_MISMATCH,
    OUTSIDE,
    EXTERNAL,
    UTILITY,
    FAULTS,
]
PAGE_KEYS = frozenset([*(each.key for each in PAGE_ATTRIBUTES), *INDEXING_KEYS])

# Of any graph.
WEIGHTS_ARE = GraphAttribute("weights_are", str)
STRENGTHS, DISTANCES = "strengths", "distances"
SHAPING = GraphAttribute("linkgraph_shaping", str)
"""Sentences for a caption, on how the edges were chosen from those of the source."""
CODE = re.compile(r"0\d|\d{16}")
"""The start of a value that is no quantity: a number would lose its zero or its last digits."""
MODE, ROW, COLUMN = "mode", "row", "column"
"""Each node of a two-mode graph is one of the two."""

# Of a host, and of an edge.
PAGE_COUNT = "pages"
LINK_KIND = "kind"
REGION = "region"
"""An edge has it if all its links are navigation."""

LISTED_FAULTS: dict[FaultKind, PageAttribute[list[str]]] = {
    "broken": BROKEN,
    "anchor": BROKEN_ANCHORS,
    "case-mismatch": CASE_MISMATCH,
}
"""The faults whose subjects a page also lists, which is all that a crawl of format 1 holds."""


def titles(graph: Attributed) -> dict[Hashable, Any]:
    """Any graph's nodes may have titles."""
    return graph.node_data.get(TITLE.key, {})


def base_path(graph: Attributed) -> str:
    """The path at which a site is served, such as ``/manual/``."""
    path = BASE_PATH.of(graph) or urlsplit(SITE_URL.of(graph) or "").path
    return path.removesuffix("index.html").rstrip("/") + "/"
