"""Findings as a person wants them listed: those with one cause as one."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from linkgraph.algorithms.redirects import folded
from linkgraph.auditing.kinds import KINDS, LINK_KINDS, Finding
from linkgraph.indexed import IndexedGraph
from linkgraph.text import counted

_FEWEST_FROM_A_TEMPLATE = 3
_FEWEST_IN_A_LOST_FOLDER = 10


def causes(graph: IndexedGraph, findings: list[Finding]) -> list[Finding]:
    """Each stands for one or more of `findings`, and has all their pages and places."""
    by_kind = defaultdict(list)
    for finding in findings:
        by_kind[finding.kind].append(finding)
    for kind in LINK_KINDS:
        by_kind[kind] = _with_one_href_once(by_kind[kind])
    by_kind["broken"] = _with_one_folder_once(graph, by_kind["broken"])
    if by_kind["unreachable"]:
        by_kind["orphan"], by_kind["unreachable"] = _with_islands_once(
            graph, by_kind["orphan"], by_kind["unreachable"]
        )
    return [cause for kind in KINDS for cause in by_kind[kind]]


def _with_one_href_once(findings: list[Finding]) -> list[Finding]:
    """A relative href in a footer misses a different target from each folder."""
    alike = defaultdict(list)
    for finding in findings:
        spellings = {(place["href"], place["text"]) for place in finding.places}
        if len(spellings) == 1:
            alike[spellings.pop()].append(finding)
    merged = []
    for first, *others in alike.values():
        if len(others) + 1 >= _FEWEST_FROM_A_TEMPLATE:
            more = f"and {counted(len(others), 'more target')} of the same href"
            detail = "; ".join(filter(None, [first.detail, more]))
            merged.append((replace(first, detail=detail), [first, *others]))
    return _with_merged(findings, merged)


def _with_one_folder_once(graph: IndexedGraph, findings: list[Finding]) -> list[Finding]:
    """A part of the site that was not built breaks every link into it."""
    unexplained = [finding for finding in findings if not (finding.detail or finding.suggestion)]
    if len(unexplained) < _FEWEST_IN_A_LOST_FOLDER:
        return findings
    page_folders = {name.rpartition("/")[0] + "/" for name in graph.names}
    existing = {above for folder in page_folders for above in _folders_above(folder)}
    by_lost_folder = defaultdict(list)
    for finding in unexplained:
        lost = (folder for folder in _folders_above(finding.subject) if folder not in existing)
        by_lost_folder[next(lost, None)].append(finding)
    merged = []
    for folder, group in by_lost_folder.items():
        if folder is not None and len(group) >= _FEWEST_IN_A_LOST_FOLDER:
            shared = posixpath.commonprefix([finding.subject for finding in group])
            detail = f"{len(group):,} targets in a folder that has no pages"
            subject = shared[: shared.rfind("/") + 1]
            merged.append((replace(group[0], subject=subject, detail=detail), group))
    return _with_merged(findings, merged)


def _folders_above(path: str) -> Iterator[str]:
    """
    >>> list(_folders_above("a/b/c.html"))
    ['a/', 'a/b/']
    """
    return (path[: slash.end()] for slash in re.finditer("/", path))


def _with_merged(
    findings: list[Finding], merged: list[tuple[Finding, list[Finding]]]
) -> list[Finding]:
    """Each group gives way to the finding that stands for it, and the widest spread comes first."""
    if not merged:
        return findings
    absorbed = {finding.subject for _, group in merged for finding in group}
    kept = [finding for finding in findings if finding.subject not in absorbed]
    for cause, group in merged:
        is_agreed = all(finding.suggestion == cause.suggestion for finding in group)
        kept.append(
            replace(
                cause,
                pages=sorted({page for finding in group for page in finding.pages}),
                suggestion=cause.suggestion if is_agreed else None,
                places=[place for finding in group for place in finding.places],
            )
        )
    return _largest_first(kept)


def _with_islands_once(
    graph: IndexedGraph, orphans: list[Finding], unreachable: list[Finding]
) -> tuple[list[Finding], list[Finding]]:
    """One link to an orphan brings back all that lies behind it, and one to an island the rest."""
    graph = folded(graph).graph
    position_of = {name: position for position, name in enumerate(graph.names)}
    left = {position_of[finding.subject]: finding for finding in unreachable}
    for orphan in orphans:
        left.pop(position_of[orphan.subject], None)

    def with_followers(finding: Finding) -> Finding:
        followers = list(_taken_from(left, graph, position_of[finding.subject]))
        if not followers:
            return finding
        count = counted(len(followers), f"more {graph.nouns[0]}")
        if finding.kind == "orphan":
            detail = f"with {count} behind it"
        else:
            detail = f"an island of {counted(len(followers) + 1, graph.nouns[0])}"
        return replace(finding, pages=[finding.subject, *sorted(followers)], detail=detail)

    orphans, islands = list(map(with_followers, orphans)), []
    # The page nearest the root is the likeliest way in.
    for position in sorted(left, key=lambda p: (graph.names[p].count("/"), -graph.out_degrees[p])):
        if position in left:
            islands.append(with_followers(left.pop(position)))
    return _largest_first(orphans), _largest_first(islands)


def _taken_from(left: dict[int, Finding], graph: IndexedGraph, start: int) -> Iterator[str]:
    """Removes, and names, those of `left` that can be reached from `start` through each other."""
    pending = [start]
    while pending and left:
        for position in graph.successors(pending.pop()).tolist():
            if position in left:
                pending.append(position)
                yield left.pop(position).subject


def _largest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -len(finding.pages))
