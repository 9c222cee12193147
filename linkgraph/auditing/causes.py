"""Findings as a person wants them listed: each cause once, in the same words everywhere."""

import posixpath
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from linkgraph.algorithms.folding import folded
from linkgraph.auditing.audit import generated_anchor
from linkgraph.graph import IndexedGraph
from linkgraph.site.columns import UTILITY
from linkgraph.site.findings import ERROR, KINDS, LINK_KINDS, WARNING, Finding, Place, place_key
from linkgraph.site.model import SiteModel, site_of
from linkgraph.site.sources.listing import folders_above
from linkgraph.text import counted, shorten

_FEWEST_FROM_A_TEMPLATE = 3
_FEWEST_IN_A_LOST_FOLDER = 10
_FEWEST_OF_A_GENERATOR = 10


@dataclass(frozen=True)
class Cause(Finding):
    """It has all the pages and places of the findings that it stands for."""

    findings: list[Finding] = field(default_factory=list, compare=False)


def causes(graph: IndexedGraph, findings: list[Finding]) -> list[Cause]:
    by_kind = defaultdict(list)
    for finding in findings:
        by_kind[finding.kind].append(Cause(**vars(finding), findings=[finding]))
    by_kind["broken"], generated = _with_generated_anchors_once(by_kind["broken"])
    site = site_of(graph)
    for kind in LINK_KINDS:
        if not (site and site.is_markdown):  # There, each href was typed by hand.
            by_kind[kind] = _with_one_href_once(by_kind[kind])
    by_kind["broken"] = _with_one_folder_once(graph, by_kind["broken"]) + generated
    if site and site.has_sources:
        for kind in LINK_KINDS:
            by_kind[kind] = _with_each_edit_once(site, _with_copies_once(site, by_kind[kind]))
    if by_kind["lost"]:
        by_kind["lost"] = _with_moved_folders_once(graph, by_kind["lost"])
    if by_kind["unreachable"]:
        by_kind["orphan"], by_kind["unreachable"] = _with_islands_once(
            graph, by_kind["orphan"], by_kind["unreachable"]
        )
    return [cause for kind in KINDS for cause in by_kind[kind]]


def _with_generated_anchors_once(findings: list[Cause]) -> tuple[list[Cause], list[Cause]]:
    """The others, and one for each form of anchor that a generator leaves dangling."""
    by_form = defaultdict(list)
    for finding in findings:
        by_form[generated_anchor(finding)].append(finding)
    absorbed, merged = set(), []
    for form, group in by_form.items():
        if form is not None and len(group) >= (2 if form == "id" else _FEWEST_OF_A_GENERATOR):
            detail = f"{len(group):,} missing anchors that a generator made"
            merged.append(_for_all(replace(group[0], subject=f"#{form}*", detail=detail), group))
            absorbed.add(form)
    return [one for one in findings if generated_anchor(one) not in absorbed], merged


def _with_copies_once(site: SiteModel, findings: list[Cause]) -> list[Cause]:
    """A generated page may repeat all the others, as mdBook's for printing does."""
    written = {
        place["text"]: finding.subject
        for finding in findings
        for place in finding.places
        if place.get("source_line") and place["text"]
    }

    def is_a_copy(place: Place) -> bool:
        return site.pages[UTILITY].get(place["page"]) == "generated" and place["text"] in written

    kept = []
    copies: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        places = [place for place in finding.places if not is_a_copy(place)]
        if finding.places and not places:
            copies[written[finding.places[0]["text"]]] += finding.findings
        else:
            kept.append(replace(finding, places=places))
    return [replace(one, findings=one.findings + copies[one.subject]) for one in kept]


def _with_each_edit_once(site: SiteModel, findings: list[Cause]) -> list[Cause]:
    """A template's link, or that of a file which many include, stands on many pages."""

    def is_a_templates(place: Place) -> bool:
        return not place.get("source_line") and place_key(place) in site.navigation_places

    by_text = defaultdict(list)  # Such as "Edit this page", which leads elsewhere on each.
    for finding in findings:
        texts = {place["text"] for place in finding.places}
        if len(texts) == 1 and all(texts) and all(map(is_a_templates, finding.places)):
            by_text[texts.pop()].append(finding)
    merged = [
        (_with_detail(group[0], f"and {counted(len(group) - 1, 'more target')}"), group)
        for group in by_text.values()
        if len(group) >= _FEWEST_FROM_A_TEMPLATE
    ]
    found = []
    for finding in _with_merged(findings, merged):
        of_a_template = list(filter(is_a_templates, finding.places))
        edits = {
            _edit_of(place): place
            for place in reversed(finding.places)
            if not is_a_templates(place)
        }
        finding = replace(finding, places=[*reversed(edits.values()), *of_a_template[:1]])
        if of_a_template:
            pages = counted(len({place["page"] for place in of_a_template}), "page")
            finding = _with_detail(finding, f"{'also ' if edits else ''}in a template, on {pages}")
        found.append(finding)
    return found


def _edit_of(place: Place) -> tuple[object, ...]:
    source = place.get("source_file"), place.get("source_line"), place.get("source_column")
    return source if all(source) else place_key(place)


def _with_detail(finding: Cause, more: str) -> Cause:
    return replace(finding, detail="; ".join(filter(None, [finding.detail, more])))


def _with_one_href_once(findings: list[Cause]) -> list[Cause]:
    """A relative href in a footer misses a different target from each folder."""
    alike = defaultdict(list)
    for finding in findings:
        spellings = {(place["href"], place["text"]) for place in finding.places}
        if len(spellings) == 1 and not any(place.get("source_line") for place in finding.places):
            alike[spellings.pop()].append(finding)
    merged = []
    for first, *others in alike.values():
        if len(others) + 1 >= _FEWEST_FROM_A_TEMPLATE:
            more = f"and {counted(len(others), 'more target')} of the same href"
            merged.append((_with_detail(first, more), [first, *others]))
    return _with_merged(findings, merged)


def _with_one_folder_once(graph: IndexedGraph, findings: list[Cause]) -> list[Cause]:
    """A part of the site that was not built breaks every link into it."""
    unexplained = [finding for finding in findings if not (finding.detail or finding.suggestion)]
    if len(unexplained) < _FEWEST_IN_A_LOST_FOLDER:
        return findings
    page_folders = {name.rpartition("/")[0] + "/" for name in graph.names}
    existing = {above for folder in page_folders for above in folders_above(folder)}
    by_lost_folder = defaultdict(list)
    for finding in unexplained:
        lost = (folder for folder in folders_above(finding.subject) if folder not in existing)
        by_lost_folder[next(lost, None)].append(finding)
    merged = []
    for folder, group in by_lost_folder.items():
        if folder is not None and len(group) >= _FEWEST_IN_A_LOST_FOLDER:
            shared = posixpath.commonprefix([finding.subject for finding in group])
            detail = f"{len(group):,} targets in a folder that has no pages"
            subject = shared[: shared.rfind("/") + 1]
            merged.append((replace(group[0], subject=subject, detail=detail), group))
    return _with_merged(findings, merged)


def _with_moved_folders_once(graph: IndexedGraph, findings: list[Cause]) -> list[Cause]:
    from linkgraph.auditing.moves import by_folder

    by_page = {finding.subject: finding for finding in findings}
    moves = {one.subject: one.suggestion for one in findings if one.suggestion and not one.detail}
    merged = [
        replace(
            by_page[pages[0]],
            subject=old or "/",
            pages=pages,
            detail=counted(len(pages), "page"),
            suggestion=new or "/",
            findings=_findings_of([by_page.pop(page) for page in pages]),
        )
        for (old, new), pages in by_folder(moves, [*by_page, *graph.names]).items()
        if len(pages) > 1
    ]
    return [*merged, *by_page.values()]


def _with_merged(findings: list[Cause], merged: list[tuple[Cause, list[Cause]]]) -> list[Cause]:
    """Each group gives way to the finding that stands for it, and the widest spread comes first."""
    if not merged:
        return findings
    absorbed = {finding.subject for _, group in merged for finding in group}
    kept = [finding for finding in findings if finding.subject not in absorbed]
    return _largest_first(kept + [_for_all(cause, group) for cause, group in merged])


def _for_all(cause: Cause, group: list[Cause]) -> Cause:
    is_agreed = all(finding.suggestion == cause.suggestion for finding in group)
    return replace(
        cause,
        pages=sorted({page for finding in group for page in finding.pages}),
        suggestion=cause.suggestion if is_agreed else None,
        places=[place for finding in group for place in finding.places],
        findings=_findings_of(group),
    )


def _with_islands_once(
    graph: IndexedGraph, orphans: list[Cause], unreachable: list[Cause]
) -> tuple[list[Cause], list[Cause]]:
    """One link to an orphan brings back all that lies behind it, and one to an island the rest."""
    graph = folded(graph).graph
    position_of = {name: position for position, name in enumerate(graph.names)}
    left = {position_of[finding.subject]: finding for finding in unreachable}
    twins = {}
    for orphan in orphans:
        twins[orphan.subject] = left.pop(position_of[orphan.subject], None)

    def with_followers(finding: Cause) -> Cause:
        if twin := twins.get(finding.subject):  # An orphan is unreachable too.
            finding = replace(finding, findings=_findings_of([finding, twin]))
        followers = list(_taken_from(left, graph, position_of[finding.subject]))
        if not followers:
            return finding
        if finding.kind == "orphan":
            detail = f"with {counted(len(followers), f'more {graph.nouns[0]}')} behind it"
        else:
            detail = f"an island of {counted(len(followers) + 1, graph.nouns[0])}"
        group = [finding, *sorted(followers, key=lambda follower: follower.subject)]
        pages = [member.subject for member in group]
        return replace(finding, pages=pages, detail=detail, findings=_findings_of(group))

    def likeliest_way_in_first(position: int) -> tuple[int, int]:
        folders_deep = graph.names[position].count("/")
        return folders_deep, -graph.out_degrees[position]

    orphans = list(map(with_followers, orphans))
    islands = []
    for position in sorted(left, key=likeliest_way_in_first):
        if position in left:
            islands.append(with_followers(left.pop(position)))
    return _largest_first(orphans), _largest_first(islands)


def _taken_from(left: dict[int, Cause], graph: IndexedGraph, start: int) -> Iterator[Cause]:
    """Takes out those of `left` that can be reached from `start` through each other."""
    pending = [start]
    while pending and left:
        for position in graph.successors(pending.pop()).tolist():
            if position in left:
                pending.append(position)
                yield left.pop(position)


def _findings_of(group: list[Cause]) -> list[Finding]:
    return [finding for cause in group for finding in cause.findings]


def _largest_first(findings: list[Cause]) -> list[Cause]:
    return sorted(findings, key=lambda finding: -len(finding.pages))


WHERE_FROM = "To see where to link an orphan from:"

_MOST_HOPS = 20
_LONGEST_SUBJECT = 200


def by_kind(causes: list[Cause]) -> Iterator[tuple[str, list[Cause]]]:
    for kind, group in groupby(causes, lambda cause: cause.kind):
        yield kind, list(group)


def severities(causes: list[Cause]) -> str:
    """Such as "2 errors, 1 warning"."""
    found = [cause.severity for cause in causes]
    return ", ".join(counted(found.count(one), one) for one in (ERROR, WARNING) if one in found)


def tally(kind: str, causes: list[Cause]) -> str:
    """Such as "2 errors in 5 places"."""
    words = counted(len(causes), KINDS[kind].severity)
    if kind not in LINK_KINDS:
        return words
    places = sum(len(cause.places or cause.pages) for cause in causes)
    return f"{words} in {counted(places, 'place')}"


def heading(kind: str, causes: list[Cause]) -> str:
    return f"{KINDS[kind].heading} ({tally(kind, causes)})"


def subject(cause: Cause) -> str:
    """For redirects, their hops."""
    if cause.kind == "redirect-chain":
        return " -> ".join(cause.pages)
    if cause.kind == "redirect-loop":
        return " -> ".join([*cause.pages[:_MOST_HOPS], cause.subject])
    return shorten(cause.subject, _LONGEST_SUBJECT)


def command_for(orphan: Cause, arguments: Sequence[str]) -> str:
    """That says where to link it from. `arguments` are those that read the site."""
    return shlex.join(["linkgraph", "suggest", *arguments, "--to", orphan.subject])
