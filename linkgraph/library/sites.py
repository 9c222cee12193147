"""The verbs that are made for sites: the audit, changes, missing links and the report."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.correlation import correlation, correlation_record
from linkgraph.auditing.audit import findings_of
from linkgraph.auditing.difference import Difference, aligned, difference, versions_of, with_moves
from linkgraph.errors import InputError
from linkgraph.files import StrPath, replacing_text
from linkgraph.graph import Node
from linkgraph.library.graphs import AnyGraph, Site, converted
from linkgraph.loader import Paths, as_paths, load_text, without_text
from linkgraph.options import LoadOptions
from linkgraph.processes.clock import within
from linkgraph.site.findings import MAX_DEPTH, Finding
from linkgraph.site.own_files import check_replaceable
from linkgraph.suggesting import Suggestion, suggestions


def audit(
    graph: AnyGraph,
    *,
    start: Node | None = None,
    max_depth: int = MAX_DEPTH,
    ignore: Sequence[str] = (),
    previous: AnyGraph | None = None,
) -> list[Finding]:
    """List what is wrong with a graph: the gravest kind first, and in each the widest spread.

    Depth is counted from `start`, by default the site's home page or the first node. Fragments
    are checked unless the graph was loaded with ``anchors=False``. A finding is dropped if its
    subject fits one of the globs in `ignore`. Given the site as it was, as `previous`, the
    addresses that it has lost are findings too.

    >>> import networkx as nx
    >>> found = audit(nx.DiGraph([("home", "faq"), ("draft", "home")]))
    >>> [(finding.kind, finding.subject) for finding in found]
    [('orphan', 'draft'), ('unreachable', 'draft'), ('dead-end', 'faq')]
    """
    old = None if previous is None else converted(previous)
    return findings_of(converted(graph), start, max_depth, ignore, old)


def diff(
    old: AnyGraph,
    new: AnyGraph,
    *,
    start: Node | None = None,
    correlate: bool = False,
    permutations: int | None = None,
    seed: int = 0,
) -> Difference:
    """Compare two graphs. Depth is counted from `start`, by default the site's home page.

    With `correlate`, two graphs of the same nodes get the ``correlation`` of their matrices, which
    is tested by so many `permutations` of the nodes.

    >>> import networkx as nx
    >>> found = diff(nx.DiGraph(["ab", "bc"]), nx.DiGraph(["ab", "cb"]))
    >>> found.removed_edges, found.depth_changes, found.cut_off
    ([('b', 'c')], {'c': (2, None)}, ['c'])
    """
    before, after = aligned(converted(old), converted(new))
    found = with_moves(difference(before, after, start), versions_of(before, after))
    if not correlate:
        return found
    budget = Budget(seed=seed, permutations=permutations)
    return replace(found, correlation=correlation_record(correlation(before, after, budget)))


def suggest(
    source: Paths | Site, *, to: str | None = None, per_page: int = 5, **options: Any
) -> list[Suggestion]:
    """The links that pages should have and lack, best first, and at most `per_page` from each.

    With `to`, the pages that should link to that one. The source and the options are those of
    `crawl`; a `Site` is read again, for its text. Raises `InputError` for a source with no text.

    >>> best = suggest("sample_sites/garden")[0]
    >>> best.source, best.line, best.phrase, best.target
    ('vegetables/onions.html', 16, 'spring', 'seasons/spring.html')
    """
    if per_page < 1:
        raise InputError(f"per_page is {per_page}; give 1 or more")
    if isinstance(source, Site):
        options = source._options | options
        source = source._paths
    paths = as_paths(source)
    if not paths:
        raise without_text(f"a {type(source).__name__}")
    return suggestions(load_text(paths, **options), LoadOptions(**options), to, per_page)


def report(
    graph: AnyGraph,
    path: StrPath,
    *,
    title: str | None = None,
    start: Node | None = None,
    max_depth: int = MAX_DEPTH,
    ignore: Sequence[str] = (),
    timeout: float | None = None,
    folder: StrPath | None = None,
) -> None:
    """Write one HTML file that opens offline.

    `start`, `max_depth` and `ignore` are those of `audit`. Given the `folder` that holds a site's
    pages, the report links to their files. Raises `TimeLimitError`, and writes nothing, if
    `timeout` seconds pass first.

    >>> import networkx as nx
    >>> report(nx.karate_club_graph(), "club.html", title="A karate club")
    """
    from linkgraph.reporting import report_html

    if folder is not None:
        check_replaceable(path, folder)

    def made() -> str:
        return report_html(converted(graph), path, title, start, max_depth, ignore, timeout, folder)

    html = within(timeout, made)
    with replacing_text(path) as file:
        file.write(html)
