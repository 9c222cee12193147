"""Which links are faulty, and what each was likely meant to be."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from linkgraph.attributes import FaultKind, RecordedFault
from linkgraph.notes import log
from linkgraph.site.hosting import Hosting
from linkgraph.site.parsing.records import LinkKind
from linkgraph.site.resolving.anchors import LostAnchor, lost_anchors
from linkgraph.site.resolving.suggestions import NearAnchors, NearFiles
from linkgraph.site.tables import MOST_REDIRECTS, LinkPlace, LinkTable, PageTable, Status, Target

# The most widespread faults get a suggestion; a site with more has a cause that none would name.
_MOST_SUGGESTIONS = 2000


class Fault(NamedTuple):
    kind: FaultKind
    subject: str
    detail: str = ""
    suggestion: str | None = None

    def at(self, place: LinkPlace) -> RecordedFault:
        return {
            "kind": self.kind,
            "subject": self.subject,
            "detail": self.detail,
            "suggestion": self.suggestion,
            "line": place.line,
            "column": place.column,
            "href": place.href,
            "text": place.text,
        }


@dataclass
class Faults:
    links: LinkTable
    of_links: list[tuple[int, Fault]]
    """Each with its row in `links`."""
    of_sitemaps: dict[str, list[RecordedFault]] = field(default_factory=dict)
    outside_assets: int = 0
    """How many files that pages load lie outside the site, and so are not checked."""


def find_faults(pages: PageTable, links: LinkTable, hosting: Hosting, *, in_full: bool) -> Faults:
    """`in_full` adds the sitemaps and the suggestions."""
    suggester = _Suggester(pages, hosting)
    found = [
        *_of_targets(links),
        *_of_anchors(pages, links, suggester),
        *_of_stubs(pages, links),
        *_of_referrals(pages, links),
    ]
    sources = links.sources[[row for row, _ in found]].tolist()
    found = [
        (row, fault)
        for (row, fault), page in zip(found, sources, strict=True)
        if _is_checked(fault, pages.utilities.get(page))
    ]
    if not in_full:
        return Faults(links, found)
    widespread = Counter(fault for _, fault in found).most_common(_MOST_SUGGESTIONS)
    improved = {fault: suggester.improved(fault) for fault, _ in widespread}
    found = [(row, improved.get(fault, fault)) for row, fault in found]
    return Faults(links, found, _of_sitemaps(hosting, suggester), _count_outside_assets(links))


def fault_of(kind: LinkKind, target: Target) -> Fault | None:
    if kind == LinkKind.CANONICAL:
        return _of_pointer("canonical", target)
    missing: FaultKind = "asset" if kind == LinkKind.ASSET else "broken"
    if target.status == Status.BROKEN:
        return Fault(missing, target.name, target.detail)
    if target.below_base is not None:
        return Fault("off-base", target.name, suggestion=target.below_base)
    if target.misspelt is None:
        return None
    if kind == LinkKind.ASSET:
        return Fault("asset", target.misspelt, "the file is spelt differently", target.name)
    return Fault("case-mismatch", target.misspelt, suggestion=target.name)


def _of_pointer(kind: FaultKind, target: Target) -> Fault | None:
    if target.below_base is not None:
        return Fault("off-base", target.name, suggestion=target.below_base)
    if target.status == Status.BROKEN:
        return Fault(kind, target.name, target.detail)
    if target.misspelt is not None:
        return Fault(kind, target.misspelt, "the file is spelt differently", target.name)
    return None


def _point_at_another_copy(targets: list[Target]) -> bool:
    """An old version's canonical links, or its sitemap, may all be meant for the latest one."""
    return 2 * sum(target.below_base is not None for target in targets) > len(targets)


def _count_outside_assets(links: LinkTable) -> int:
    is_unchecked = [one.status == Status.OUTSIDE and not one.below_base for one in links.others]
    rows = links.rows_to(is_unchecked)
    of_assets = rows[links.kinds[rows] == LinkKind.ASSET]
    return len(np.unique(links.targets[of_assets]))


def _is_checked(fault: Fault, utility: str | None) -> bool:
    """An error page is shown at any address, so it has none of its own."""
    if utility == "error":
        return fault.kind not in ("canonical", "anchor")
    return utility != "template"


def _of_targets(links: LinkTable) -> Iterator[tuple[int, Fault]]:
    rows = links.rows_to([fault_of(LinkKind.A, target) is not None for target in links.others])
    is_canonical = links.kinds == LinkKind.CANONICAL
    canonical_targets = map(links.target, links.targets[is_canonical].tolist())
    if _point_at_another_copy(list(canonical_targets)):
        rows = rows[~is_canonical[rows]]
    known: dict[tuple[int, int], Fault | None] = {}
    columns = rows.tolist(), links.kinds[rows].tolist(), links.targets[rows].tolist()
    for row, kind, target in zip(*columns, strict=True):
        if (kind, target) not in known:
            known[kind, target] = fault_of(LinkKind(kind), links.target(target))
        fault = known[kind, target]
        if fault:
            yield row, fault


def _of_anchors(
    pages: PageTable, links: LinkTable, suggester: "_Suggester"
) -> Iterator[tuple[int, Fault]]:
    for row, lost in lost_anchors(pages, links):
        fault = Fault("anchor", f"{links.target(links.targets[row]).name}#{lost.fragment}")
        suggester.lost_anchors[fault] = lost
        yield row, fault


def _of_stubs(pages: PageTable, links: LinkTable) -> Iterator[tuple[int, Fault]]:
    is_stub = np.zeros(len(pages.names) + 1, bool)  # The last is that of `NO_PAGE`.
    is_stub[list(pages.redirects)] = True
    rows = np.flatnonzero(np.isin(links.kinds, [LinkKind.REDIRECT, LinkKind.REFRESH]))
    ends = links.pages_of_targets[links.targets[rows]]
    joins_stubs = is_stub[links.sources[rows]] & is_stub[ends]
    for row in rows[joins_stubs].tolist():
        yield row, Fault("redirect", links.target(links.targets[row]).name)


def _of_referrals(pages: PageTable, links: LinkTable) -> Iterator[tuple[int, Fault]]:
    """The links to an HTTP redirect that ends in an error. It has no file that one could edit."""
    is_http = links.kinds == LinkKind.REDIRECT
    failures = {}
    for stub in links.sources[is_http].tolist():
        target = links.target(stub)
        for _ in range(MOST_REDIRECTS):
            if target.page not in pages.redirects:
                break
            target = links.target(pages.redirects[target.page])
        if target.status == Status.BROKEN:
            failures[stub] = Fault("referral", target.name)
    if failures:
        leads_to_a_failure = np.isin(links.targets, list(failures)) & ~is_http
        for row in np.flatnonzero(leads_to_a_failure).tolist():
            yield row, failures[int(links.targets[row])]


def _of_sitemaps(hosting: Hosting, suggester: "_Suggester") -> dict[str, list[RecordedFault]]:
    found: dict[str, list[RecordedFault]] = {}
    if hosting.sitemaps is None:
        return found
    for name in hosting.sitemaps.names:
        entries = hosting.sitemaps.entries(name)
        targets = [hosting.targets.look_up(entry.url) for entry in entries]
        is_foreign = all(target.status in (Status.EXTERNAL, Status.OUTSIDE) for target in targets)
        if entries and (is_foreign or _point_at_another_copy(targets)):
            log.info("not checked: %s, which lists another site; see --site-url", name)
            continue
        for entry, target in zip(entries, targets, strict=True):
            fault = _of_pointer("sitemap", target)
            if fault:
                faults = found.setdefault(name, [])
                if len(faults) < _MOST_SUGGESTIONS:
                    fault = suggester.improved(fault)
                faults.append(fault.at(LinkPlace(entry.line, entry.column, entry.written, "")))
    return found


class _Suggester:
    def __init__(self, pages: PageTable, hosting: Hosting) -> None:
        self.lost_anchors: dict[Fault, LostAnchor] = {}
        self._anchors: dict[int, NearAnchors] = {}
        self._names = pages.names
        # A stub is no place to send a link to.
        self._pages = NearFiles(
            name for number, name in enumerate(pages.names) if number not in pages.redirects
        )
        self._assets = NearFiles(_assets(hosting))

    def improved(self, fault: Fault) -> Fault:
        if fault.suggestion is not None or fault.kind in ("redirect", "referral"):
            return fault
        return fault._replace(suggestion=self._suggestion(fault))

    def _suggestion(self, fault: Fault) -> str | None:
        lost = self.lost_anchors.get(fault)
        if lost:
            if lost.landing not in self._anchors:
                self._anchors[lost.landing] = NearAnchors(lost.names)
            anchor = self._anchors[lost.landing].suggest(lost.fragment)
            return anchor and f"{self._names[lost.landing]}#{anchor}"
        if fault.kind == "asset":
            return self._assets.suggest(fault.subject)
        return self._pages.suggest(fault.subject) or self._assets.suggest(fault.subject)


def _assets(hosting: Hosting) -> Iterator[str]:
    yield from sorted(file for file in hosting.files if file not in hosting.targets.page_numbers)
