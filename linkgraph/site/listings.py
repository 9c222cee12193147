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
_FEWEST_PAGES_WITH_AN_INDEX = 30
_SHARE_IN_AN_INDEX = 0.75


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
    others = int((~found).sum())
    if others >= _FEWEST_PAGES_WITH_AN_INDEX:
        found |= content.pattern @ ~found >= _SHARE_IN_AN_INDEX * others
    return found
