"""The links that a site is missing, found in its own words and its own habits of linking.

pages and their passages -> usage of each phrase -> link probabilities -> candidates -> suggestions
"""

from linkgraph.advice import option
from linkgraph.indexed import IndexedGraph
from linkgraph.notes import log
from linkgraph.options import CrawlOptions
from linkgraph.site.model import site_of
from linkgraph.site.navigation import has_a_whole_sidebar
from linkgraph.suggesting.choice import (
    from_each_page,
    note_the_list_that_lacks,
    target_named,
    to_one_page,
)
from linkgraph.suggesting.pages import Pages
from linkgraph.suggesting.suggestion import Suggestion
from linkgraph.suggesting.usage import Usage


def suggestions(
    graph: IndexedGraph, options: CrawlOptions, to: str | None, per_page: int
) -> list[Suggestion]:
    """`graph` was read with `Detail.PROSE` and these options, and may have been edited since."""
    site = site_of(graph)
    assert site is not None
    if has_a_whole_sidebar(graph) and options.links != "content" and not options.within:
        log.info(
            "a menu links most pages already; to be offered links to those in the text too, "
            f"use {option('links', 'content')}"
        )
    pages = Pages(graph, site)
    if to is None:
        return from_each_page(pages, Usage(pages), per_page)
    target = target_named(to, graph, pages)
    note_the_list_that_lacks(target, pages)
    return to_one_page(target, pages, Usage(pages))
