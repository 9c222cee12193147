"""The columns of the table of pages. Each is declared here, and nowhere else.

The crawl, the flags, the help, the table of nodes, pictures, the report and the saved JSON all take
a column from its declaration. Its name is a key of that JSON, so none may be renamed.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from linkgraph.site.detail import Detail

if TYPE_CHECKING:
    from linkgraph.site.parsing.extract import ParsedPage

Value = TypeVar("Value")


@dataclass(frozen=True)
class PageColumn(Generic[Value]):
    """A page with no value has no entry."""

    name: str
    type: type[Value]
    meaning: str
    needs: Detail = Detail.GRAPH
    """What a crawl must be asked for. Those of `Detail.FACTS` are in the usual table of pages."""
    of_page: Callable[[ParsedPage], Value | None] | None = None
    """How a worker gets it from one page. The others are filled in once all pages are read."""


COLUMNS: dict[str, PageColumn[Any]] = {}


def _declared(column: PageColumn[Value]) -> PageColumn[Value]:
    COLUMNS[column.name] = column
    return column


BROKEN = _declared(PageColumn("broken", list, "its targets that do not exist"))
BROKEN_ANCHORS = _declared(PageColumn("broken_anchors", list, "its fragments that do not exist"))
CASE_MISMATCH = _declared(PageColumn("case_mismatch", list, "its targets that are miscased"))
EXTERNAL = _declared(PageColumn("external", list, "its links to other hosts", Detail.EXTERNAL))
FAULTS = _declared(PageColumn("faults", list, "the places of its faulty links", Detail.FAULTS))
OUTSIDE = _declared(PageColumn("outside", list, "its links that leave the site", Detail.EXTERNAL))
REDIRECT = _declared(PageColumn("redirect", str, "where a redirect stub leads"))
TITLE = _declared(PageColumn("title", str, "its title", of_page=lambda page: page.title))
UNREADABLE = _declared(PageColumn("unreadable", str, "why it cannot be read"))
UTILITY = _declared(
    PageColumn("utility", str, "why it needs no link", of_page=lambda page: page.utility)
)
LINK_TEXT = _declared(PageColumn("link_text", str, "what links call it", Detail.TEXTS_IF_ALIKE))
SECTION_PATH = _declared(
    PageColumn("section_path", list, "the names of its sections, from the top", Detail.MENUS)
)
PLACED_BY = _declared(PageColumn("placed_by", str, "what gives it that section", Detail.MENUS))
MENU_POSITION = _declared(
    PageColumn("menu_position", int, "its place in the site's own order", Detail.MENUS)
)
IN_MENU = _declared(
    PageColumn("in_menu", bool, "whether the menu of its Markdown lists it, or may")
)
UNSEEN_ANCHORS = _declared(
    PageColumn(
        "unseen_anchors", bool, "whether a build may give it anchors that its Markdown lacks"
    )
)
SOURCE_FILE = _declared(PageColumn("source_file", str, "the file that it was built from"))
ROUTES = _declared(
    PageColumn(
        "markdown_routes", list, "its addresses, if its Markdown's front matter gives it others"
    )
)
SIGNATURE = _declared(
    PageColumn("text_signature", str, "a sample of its main text", Detail.SIGNATURES)
)
HEADINGS = _declared(
    PageColumn("heading_anchors", list, "the anchors of its headings", Detail.SIGNATURES)
)
CANONICAL = _declared(PageColumn("canonical", str, "where its canonical link leads", Detail.FACTS))
NOINDEX = _declared(
    PageColumn(
        "noindex", bool, "whether it bars indexing", Detail.FACTS, lambda page: page.is_noindex
    )
)
IN_SITEMAP = _declared(PageColumn("in_sitemap", bool, "whether a sitemap lists it", Detail.FACTS))

FACTS = [column for column in COLUMNS.values() if column.needs == Detail.FACTS]
