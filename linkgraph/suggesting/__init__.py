"""The links that a site is missing, found in its own words and its own habits of linking.

pages and their passages -> usage of each phrase -> link probabilities -> candidates -> suggestions
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import linkgraph
from linkgraph.errors import InputError
from linkgraph.loader import Paths, as_paths, load_site
from linkgraph.notes import log
from linkgraph.options import CrawlOptions, declared
from linkgraph.site.detail import Detail

if TYPE_CHECKING:
    from linkgraph.indexed import IndexedGraph
    from linkgraph.site.model import Site
    from linkgraph.suggesting.suggestion import Suggestion


def suggest(
    source: Paths | linkgraph.Site, *, to: str | None = None, per_page: int = 5, **options: Any
) -> list[linkgraph.Suggestion]:
    """The links that pages should have and lack, best first, and at most `per_page` from each.

    With `to`, the pages that should link to that one. The source and the options are those of
    `crawl`; a `Site` is read again, for its text. Raises `InputError` for a source with no text.

    >>> best = suggest("sample_sites/garden")[0]
    >>> best.source, best.line, best.phrase, best.target
    ('vegetables/onions.html', 16, 'spring', 'seasons/spring.html')
    """
    from linkgraph.indexed import index
    from linkgraph.site.model import Site, origin_of

    if per_page < 1:
        raise InputError(f"per_page is {per_page}; give 1 or more")
    if isinstance(source, Site):
        source, read_with = origin_of(source)
        options = {name: getattr(read_with, name) for name, *_ in declared(CrawlOptions)} | options
    paths = as_paths(source)
    if not paths:
        raise without_text(f"a {type(source).__name__}")
    check_grouping(options.get("group"))
    options["anchors"] = False
    site = load_site(paths, Detail.PROSE, **options)
    if site is None:
        raise without_text(str(source))
    return suggestions(site, index(site), to, per_page)


def without_text(source: str) -> InputError:
    return InputError(
        f"{source} holds a graph but no text, and links are suggested from the words of pages; "
        "give the folder, archive or WARC file of the site"
    )


def check_grouping(group: str | None) -> None:
    if group == "host":
        raise InputError("links are suggested between pages, not hosts; leave out --group host")


def suggestions(site: Site, graph: IndexedGraph, to: str | None, per_page: int) -> list[Suggestion]:
    """The site was read with `Detail.PROSE`. `graph` is its own, perhaps edited."""
    from linkgraph.algorithms.navigation import has_a_whole_sidebar
    from linkgraph.site.model import origin_of, prose_of
    from linkgraph.suggesting.choice import (
        from_each_page,
        note_the_list_that_lacks,
        target_named,
        to_one_page,
    )
    from linkgraph.suggesting.pages import Pages
    from linkgraph.suggesting.usage import Usage

    options = origin_of(site).options
    if has_a_whole_sidebar(graph) and options.links != "content" and not options.within:
        log.info(
            "a menu links most pages already; to be offered links to those in the text too, "
            "use --links content"
        )
    pages = Pages(graph, prose_of(site))
    if to is None:
        return from_each_page(pages, Usage(pages), per_page)
    target = target_named(to, graph, pages)
    note_the_list_that_lacks(target, pages)
    return to_one_page(target, pages, Usage(pages))
