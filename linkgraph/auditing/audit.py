"""What is wrong with a site, or with any graph: the findings of its links and of its shape."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.folding import destinations
from linkgraph.algorithms.wave import UNREACHED, spread, start_position
from linkgraph.files import MARKDOWN_SUFFIXES
from linkgraph.graph import IndexedGraph, Ints, Mask, Node
from linkgraph.messages import log
from linkgraph.site.columns import (
    IN_MENU,
    OUTSIDE,
    REDIRECT,
    SOURCE_FILE,
    UNREADABLE,
    UNSEEN_ANCHORS,
)
from linkgraph.site.findings import (
    KINDS,
    KINDS_IN_FORMAT_1,
    LOST_KINDS,
    NO_ANCHOR,
    Finding,
    generated_form,
)
from linkgraph.site.model import SiteModel, is_meant_to_be_reached, marked, site_of
from linkgraph.site.tables import Status, Target, as_seen_from
from linkgraph.text import counted, matches, shorten

_GRAVITY = {kind: place for place, kind in enumerate(KINDS)}
_MOST_HOPS_LISTED = 20


def findings_of(
    graph: IndexedGraph,
    start: Node | None,
    max_depth: int,
    ignore: Sequence[str],
    previous: IndexedGraph | None = None,
) -> list[Finding]:
    """The gravest kind first, and in each the widest spread."""
    found = list(_of_the_shape(graph, start_position(graph, start), max_depth))
    if site := site_of(graph):
        found += [*site.findings, *_of_unreadable_pages(site), *_of_redirects(site, graph)]
    if previous is not None:
        from linkgraph.auditing.lost import lost_since

        found += lost_since(previous, graph)
    for note in unchecked(graph):
        log.info("%s", note)
    sources = site.pages[SOURCE_FILE] if site else {}

    def is_ignored(subject: str) -> bool:
        """As it is shown, too: a page may go by its source."""
        page, mark, fragment = subject.partition("#")
        shown = sources.get(page, page) + mark + fragment
        return any(matches(one, ignore) for one in {subject, shown})

    kept = [
        replace(finding, severity=KINDS[finding.kind].severity)
        for finding in found
        if not is_ignored(finding.subject)
    ]
    return sorted(kept, key=_gravest_first)


def _gravest_first(finding: Finding) -> tuple[int, bool, bool, int]:
    lacks_only_an_anchor = finding.detail == NO_ANCHOR
    is_generated = generated_anchor(finding) is not None
    return _GRAVITY[finding.kind], lacks_only_an_anchor, is_generated, -len(finding.pages)


def generated_anchor(finding: Finding) -> str | None:
    """The form of a missing anchor that no author is likely to have typed, such as "id"."""
    page, _, fragment = finding.subject.partition("#")
    is_written = any(place.get("source_line") for place in finding.places)
    if finding.detail != NO_ANCHOR or is_written or page.endswith(MARKDOWN_SUFFIXES):
        return None
    form = generated_form(fragment)
    return form if form == "id" or finding.pages == [page] else None


def kinds_checked(graph: IndexedGraph, *, has_previous: bool) -> list[str]:
    lacking = _kinds_with_no_data(site_of(graph)) + ([] if has_previous else [*LOST_KINDS])
    return [kind for kind in KINDS if kind not in lacking]


def _kinds_with_no_data(site: SiteModel | None) -> list[str]:
    """In a crawl that an earlier version saved."""
    if site and not site.has_places:
        return [kind for kind in KINDS if kind not in (*KINDS_IN_FORMAT_1, *LOST_KINDS)]
    return ["redirect-target", "local-address", "hreflang"] if site and site.host is None else []


def unchecked(graph: IndexedGraph) -> Iterator[str]:
    """Notes on what the audit of this graph could not look at."""
    site = site_of(graph)
    if site is None:
        if any(name.endswith(".html") for name in graph.names):
            yield "this is a bare graph, with no record of broken links; audit the site or its JSON"
        return
    if later_kinds := ", ".join(_kinds_with_no_data(site)):
        lacks = "" if site.has_places else "no places or suggestions, and "
        yield (
            f"this crawl was saved with {lacks}no data for the checks {later_kinds}; "
            "export its pages again"
        )
    if unseen := site.pages[UNSEEN_ANCHORS]:
        pages = counted(len(unseen), "page")
        yield f"not checked: #fragments in {pages} that a build adds to, such as {min(unseen)}"
    outside = Counter(chain.from_iterable(site.pages[OUTSIDE].values()))
    for finding in site.findings:
        if finding.kind == "off-base":
            for page in finding.pages:
                del outside[as_seen_from(page, Target(Status.OUTSIDE, finding.subject))]
    if outside:
        commonest = min(outside, key=lambda target: (-outside[target], target))
        links = counted(outside.total(), "link")
        yield f"not checked: {links} to outside the site, such as {shorten(commonest, 80)}"
    if site.outside_assets:
        files = counted(site.outside_assets, "file")
        yield f"not checked: {files} that pages load from outside the site"


def clicks_from(graph: IndexedGraph, start: int) -> Ints:
    """What the menu of a folder of Markdown lists will be one click from any page."""
    listed = np.flatnonzero(marked(graph, IN_MENU))
    menu = csr_array((np.ones(len(listed)), ([start] * len(listed), listed)), graph.adjacency.shape)
    return spread(graph.pattern + menu if len(listed) else graph.adjacency, start).steps


def _of_the_shape(graph: IndexedGraph, start: int, max_depth: int) -> Iterator[Finding]:
    names = graph.names
    steps = clicks_from(graph, start)
    is_ordinary = is_meant_to_be_reached(graph)
    is_unreachable = is_ordinary & (steps == UNREACHED)
    has_no_way_on = graph.out_degrees == graph.pattern.diagonal()

    def by_name(mask: Mask) -> list[int]:
        if not mask.any():  # That spares sorting the names.
            return []
        order = graph.name_order
        return list(order[mask[order]].tolist())

    masks = {"orphan": is_unreachable & ~_is_linked(graph), "unreachable": is_unreachable}
    if graph.directed and not marked(graph, IN_MENU).any():
        masks["dead-end"] = is_ordinary & has_no_way_on & ~marked(graph, UNREADABLE)
    for kind, mask in masks.items():
        for position in by_name(mask):
            yield Finding(kind, names[position], [names[position]])
    too_deep = by_name(is_ordinary & (steps > max_depth))
    for position in sorted(too_deep, key=lambda position: -steps[position]):
        depth = counted(int(steps[position]), graph.domain.step_noun)
        yield Finding("deep", names[position], [names[position]], depth)


def _is_linked(graph: IndexedGraph) -> Mask:
    """From another page, perhaps through stubs. A stub that nothing links to does not count."""
    sources = np.repeat(np.arange(len(graph), dtype=np.int32), graph.out_degrees)
    ends = destinations(graph)[graph.adjacency.indices]
    is_from_a_stub = marked(graph, REDIRECT)[sources]
    counts = (ends != sources) & ~is_from_a_stub
    is_linked = np.zeros(len(graph), bool)
    is_linked[ends[counts]] = True
    return is_linked


def _of_unreadable_pages(site: SiteModel) -> Iterator[Finding]:
    for page, reason in sorted(site.pages[UNREADABLE].items()):
        yield Finding("unreadable", page, [page], reason)


def _of_redirects(site: SiteModel, graph: IndexedGraph) -> Iterator[Finding]:
    redirects = dict(sorted(site.pages[REDIRECT].items()))
    places = defaultdict(list)
    for place in site.redirect_places:
        places[place["page"]].append(place)

    looping: set[str] = set()
    for loop in _loops(redirects):
        looping.update(loop)
        placed = [place for stub in loop for place in places[stub]]
        yield Finding("redirect-loop", loop[0], loop, places=placed)
    for first in sorted(redirects.keys() - redirects.values()):
        hops = [first, redirects[first]]
        while hops[-1] in redirects and hops[-1] not in looping and len(hops) < _MOST_HOPS_LISTED:
            hops.append(redirects[hops[-1]])
        if hops[1] in redirects:
            arrives = hops[-1] not in redirects and hops[-1] in graph.positions
            last = hops[-1] if arrives else None
            yield Finding("redirect-chain", first, hops, suggestion=last, places=places[first])


def _loops(redirects: dict[str, str]) -> Iterator[list[str]]:
    """Each starts at its first stub by name."""
    met_from: dict[str, str] = {}
    for first in redirects:
        page = first
        trail = []
        while page in redirects and page not in met_from:
            met_from[page] = first
            trail.append(page)
            page = redirects[page]
        if trail and met_from.get(page) == first:
            loop = trail[trail.index(page) :]
            at = loop.index(min(loop))
            yield loop[at:] + loop[:at]
