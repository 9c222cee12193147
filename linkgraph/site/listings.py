"""Pages that only list others: pagination, tags, archives and indexes."""

import re

import numpy as np

from linkgraph.graph import IndexedGraph, Mask
from linkgraph.site.columns import UTILITY

_END = r"(?:/|/index\.html?)$"
_NUMBERED = re.compile(
    rf"(?:^|/)(?:page/?\d+{_END}|page/\d+\.html$|index-?\d+\.html?$)|[?&]paged?=\d"
)
_OF_A_DATE = re.compile(
    rf"(?:^|/)(?:archives?|(?:19|20)\d\d(?:/\d\d){{0,2}}){_END}|^archives?\.html?$"
)
_OF_A_TERM = re.compile(
    r"(?:^|/)(?:tags?|categor(?:y|ies)|authors?)/|^(?:tags|categories|authors)\.html?$"
)
_SEARCH = re.compile(r"search[./]")
_SECOND_PAGE = re.compile(r"(?:^|(?<=/))page/2/(?=index\.html$|$)")
# An index lists nearly all of a small site, or hundreds of the pages of a large one.
_FEWEST_IN_AN_INDEX = 25
_SHARE_OF_A_SMALL_SITE, _MANY_PAGES, _SHARE_OF_A_LARGE_SITE = 0.75, 500, 0.1


def listings(graph: IndexedGraph) -> Mask:
    content = graph if graph.content is None else graph.content
    is_numbered, is_of_a_date, is_of_a_term = (
        _named(graph, pattern) for pattern in (_NUMBERED, _OF_A_DATE, _OF_A_TERM)
    )
    is_named_so = is_numbered | is_of_a_date | is_of_a_term
    utility = graph.node_data.get(UTILITY.name, {})
    is_generated = np.array([utility.get(node) == "generated" for node in graph.nodes], bool)
    # A manual may have a chapter called "search", to which its text links.
    is_generated &= ~(_named(graph, _SEARCH) & (content.in_degrees > 0))
    found: Mask = is_numbered | is_generated
    for pages in (is_of_a_date, is_of_a_term):
        if _list_others(content, pages, ~is_named_so):
            found |= pages
    first_pages = {_SECOND_PAGE.sub("", graph.names[at]) for at in np.flatnonzero(is_numbered)}
    found |= np.array([name in first_pages for name in graph.names], bool)
    return found | _indexes(content, ~found)


def _named(graph: IndexedGraph, pattern: re.Pattern[str]) -> Mask:
    return np.array([pattern.search(name) is not None for name in graph.names], bool)


def _list_others(content: IndexedGraph, pages: Mask, others: Mask) -> bool:
    """A blog's tags lead to its posts. A manual's chapter on tags links among its own pages."""
    links = content.pattern[pages]
    outward = links[:, others]
    return bool(outward.nnz > links.nnz / 2 or len(set(outward.indices)) > others.sum() / 2)


def _indexes(content: IndexedGraph, is_ordinary: Mask) -> Mask:
    """In a large site, the table of contents of one folder is none: it does hold that together."""
    count, lengths = is_ordinary.sum(), content.pattern @ is_ordinary
    found: Mask = lengths >= max(_FEWEST_IN_AN_INDEX, _SHARE_OF_A_SMALL_SITE * count)
    for page in np.flatnonzero(
        lengths >= max(_MANY_PAGES, _SHARE_OF_A_LARGE_SITE * count)
    ).tolist():
        folder = content.names[page].rpartition("/")[0]
        listed = [content.names[other] for other in content.successors(page).tolist()]
        found[page] |= sum(name.startswith(f"{folder}/") for name in listed) < len(listed) / 2
    return found
