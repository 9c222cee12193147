"""Pages that only list others: pagination, tags, archives and indexes."""

import re

import numpy as np

from linkgraph.graph import IndexedGraph, Mask
from linkgraph.site.columns import UTILITY

_NUMBERED = re.compile(
    r"(?:^|/)(?:page/?\d+|archives?(?:/\d{4}(?:/\d\d?){0,2})?|(?:19|20)\d\d(?:/\d\d){0,2})"
    r"(?:/|/index\.html?|\.html?)$|(?:^|/)index-?\d+\.html?$|[?&]paged?=\d"
)
_OF_A_TERM = re.compile(r"(?:^|/)(?:tags?|categor(?:y|ies)|authors?)(?:/|\.html?$)")
_SECOND_PAGE = re.compile(r"(?:^|(?<=/))page/2/(?=index\.html$|$)")
# An index lists nearly all of a small site, or hundreds of the pages of a large one.
_FEWEST_IN_AN_INDEX = 25
_SHARE_OF_A_SMALL_SITE, _MANY_PAGES, _SHARE_OF_A_LARGE_SITE = 0.75, 500, 0.1


def is_named_as_a_listing(name: str) -> bool:
    """
    >>> [is_named_as_a_listing(name) for name in ("page/7/", "tag/a.html", "2019/03/tag-it.html")]
    [True, True, False]
    """
    return bool(_NUMBERED.search(name) or _OF_A_TERM.search(name))


def listings(graph: IndexedGraph) -> Mask:
    content = graph if graph.content is None else graph.content
    is_numbered = np.array([bool(_NUMBERED.search(name)) for name in graph.names], bool)
    is_of_a_term = np.array([bool(_OF_A_TERM.search(name)) for name in graph.names], bool)
    # A manual's chapter on tags links among its own pages, where a blog's tags lead to its posts.
    sources, targets, _ = content.edge_arrays()
    leaves = ~is_of_a_term[targets[is_of_a_term[sources]]]
    if leaves.sum() <= len(leaves) / 2:
        is_of_a_term[:] = False
    utility = graph.node_data.get(UTILITY.name, {})
    is_generated = np.array([utility.get(node) == "generated" for node in graph.nodes], bool)
    found: Mask = is_numbered | is_of_a_term | is_generated
    first_pages = {_SECOND_PAGE.sub("", graph.names[at]) for at in np.flatnonzero(is_numbered)}
    found |= np.array([name in first_pages for name in graph.names], bool)
    found[_indexes(content, ~found)] = True
    return found


def _indexes(content: IndexedGraph, is_ordinary: Mask) -> list[int]:
    """A list of its own folder's pages is a table of contents, which does hold them together."""
    count = int(is_ordinary.sum())
    many = min(_SHARE_OF_A_SMALL_SITE * count, max(_MANY_PAGES, _SHARE_OF_A_LARGE_SITE * count))
    found = []
    lists_many = content.pattern @ is_ordinary >= max(many, _FEWEST_IN_AN_INDEX)
    for page in np.flatnonzero(lists_many).tolist():
        folder = content.names[page].rpartition("/")[0]
        listed = [content.names[other] for other in content.successors(page).tolist()]
        if sum(name.startswith(f"{folder}/") for name in listed) < len(listed) / 2:
            found.append(page)
    return found
