"""Which links are faulty, and what each was likely meant to be. Their findings are made here."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import compress, groupby
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

import numpy as np

from linkgraph.site.columns import UTILITY
from linkgraph.site.findings import NO_ANCHOR, Finding, Place, generated_form, joined, place_key
from linkgraph.site.model import SiteModel
from linkgraph.site.near_targets import NearAnchors, NearFiles, nearest_page
from linkgraph.site.parsing.addresses import ABOVE
from linkgraph.site.parsing.records import LinkKind, unpacked
from linkgraph.site.resolving.hosting import Hosting
from linkgraph.site.resolving.serving import BY_ITS_NAME
from linkgraph.site.side_links import point_at_another_copy, side_links
from linkgraph.site.sources.listing import decoded
from linkgraph.site.tables import (
    MOST_REDIRECTS,
    NO_PAGE,
    LinkPlace,
    LinkTable,
    PageTable,
    Status,
    Target,
)
from linkgraph.site.urls import is_local

# The most widespread faults get a suggestion; a site with more has a cause that none would name.
_MOST_SUGGESTIONS = 2000
_TOO_FAR_UP = "a ../ too many"


class LostAnchor(NamedTuple):
    fragment: str
    landing: int
    """The page where the link ends, after any redirects."""
    names: set[str]
    """The anchors of that page."""


FaultyRows: TypeAlias = tuple[Finding, list[int]]
"""A finding that has no pages or places yet, with its rows in the table of links."""


def checked(pages: PageTable, links: LinkTable, hosting: Hosting, *, in_full: bool) -> SiteModel:
    """`in_full` adds the places, the links of other files than pages, and the suggestions."""
    lost: dict[str, LostAnchor] = {}
    faulty = [*_of_targets(links), *_of_anchors(pages, links, lost)]
    every_row = [row for _, rows in faulty for row in rows]
    places = dict(zip(every_row, _places(links, every_row), strict=True)) if in_full else {}
    names, sources, utilities = pages.names, links.sources.data, pages[UTILITY]
    found = []
    for finding, rows in faulty:
        exempt = _exempt_from(finding)
        kept = [row for row in rows if utilities.get(names[sources[row]]) not in exempt]
        if kept:
            holders = [names[sources[row]] for row in kept]
            placed = [places[row] for row in kept] if in_full else []
            found.append(replace(finding, pages=holders, places=placed))
    if not in_full:
        return SiteModel(pages, joined(found))
    found += [*_of_side_files(links, hosting), *_of_a_preview(pages, hosting)]
    if _is_part_of_a_larger_site(links, hosting):
        found = [finding for finding in found if finding.detail != _TOO_FAR_UP]
    findings = joined([*found, *_of_referrals(pages, links)])
    is_navigation = () if links.is_navigation is None else links.is_navigation[list(places)]
    in_menus = compress(places.values(), is_navigation)
    return SiteModel(
        pages,
        _with_suggestions([one for one in findings if one.pages], _Suggester(pages, hosting, lost)),
        redirect_places=_places(links, _rows_between_stubs(pages, links)),
        navigation_places=frozenset(map(place_key, in_menus)),
        outside_assets=_count_outside_assets(links),
        has_places=True,
    )


def _places(links: LinkTable, rows: list[int]) -> list[Place]:
    found = zip(links.places_of(np.array(rows, np.intp)), links.sources[rows].tolist(), strict=True)
    return [place.on(links.page_names[page]) for place, page in found]


def _exempt_from(finding: Finding) -> tuple[str, ...]:
    """The utility pages on which it is no fault.

    An error page is shown at any address, and a partial in any page, so neither has one of its own.
    """
    needs_an_address = finding.kind == "canonical" or finding.detail == NO_ANCHOR
    return ("template", "error", "partial") if needs_an_address else ("template",)


def _finding_of(kind: str, target: Target) -> Finding | None:
    """`kind` is that of the finding if the target is missing."""
    if target.status == Status.BROKEN:
        return Finding(kind, target.name, [], target.detail)
    if target.below_base is not None:
        detail = _TOO_FAR_UP if target.name.startswith(ABOVE) else ""
        return Finding("off-base", target.name, [], detail, suggestion=target.below_base)
    if target.status == Status.EXTERNAL and is_local(target.name):
        return Finding("local-address", target.name, [])
    if target.misspelt is None:
        return None
    if kind == "broken":
        return Finding("case-mismatch", target.misspelt, [], suggestion=target.name)
    detail = "the file is spelt differently"
    return Finding(kind, target.misspelt, [], detail, suggestion=target.name)


def _of_targets(links: LinkTable) -> Iterator[FaultyRows]:
    rows = links.rows_to([_finding_of("broken", target) is not None for target in links.others])
    is_canonical = links.kinds == LinkKind.CANONICAL
    canonical_targets = map(links.target, links.targets[is_canonical].tolist())
    if point_at_another_copy(list(canonical_targets)):
        rows = rows[~is_canonical[rows]]
    kinds = {LinkKind.CANONICAL: "canonical", LinkKind.ASSET: "asset"}
    alike = defaultdict(list)
    columns = rows.tolist(), links.kinds[rows].tolist(), links.targets[rows].tolist()
    for row, kind, target in zip(*columns, strict=True):
        alike[kinds.get(kind, "broken"), target].append(row)
    for (name, target), same in alike.items():
        if finding := _finding_of(name, links.target(target)):
            yield finding, same


def _of_anchors(
    pages: PageTable, links: LinkTable, by_subject: dict[str, LostAnchor]
) -> Iterator[FaultyRows]:
    alike = defaultdict(list)
    for row, lost in lost_anchors(pages, links):
        subject = f"{links.target(links.targets[row]).name}#{lost.fragment}"
        by_subject[subject] = lost
        alike[subject].append(row)
    for subject, rows in alike.items():
        yield Finding("broken", subject, [], NO_ANCHOR), rows


def _rows_between_stubs(pages: PageTable, links: LinkTable) -> list[int]:
    is_stub = np.zeros(len(pages.names) + 1, bool)  # The last is that of `NO_PAGE`.
    is_stub[list(pages.redirects)] = True
    rows = np.flatnonzero(np.isin(links.kinds, [LinkKind.REDIRECT, LinkKind.REFRESH]))
    ends = links.pages_of_targets[links.targets[rows]]
    return list(rows[is_stub[links.sources[rows]] & is_stub[ends]].tolist())


def _of_referrals(pages: PageTable, links: LinkTable) -> Iterator[Finding]:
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
            failures[stub] = target.name
    if failures:
        rows = np.flatnonzero(np.isin(links.targets, list(failures)) & ~is_http).tolist()
        for row, place in zip(rows, _places(links, rows), strict=True):
            yield Finding("broken", failures[int(links.targets[row])], [], places=[place])


def _of_side_files(links: LinkTable, hosting: Hosting) -> Iterator[Finding]:
    loaded = (target.name for target in links.others if target.status == Status.ASSET)
    for kind, target, place in side_links(hosting, loaded):
        if finding := _finding_of(kind, target):
            yield replace(finding, pages=[place["page"]], places=[place])


def _of_a_preview(pages: PageTable, hosting: Hosting) -> Iterator[Finding]:
    """Its links to itself look whole, as they share the address of the server that made it."""
    url, evidence = hosting.serving.url, hosting.serving.evidence
    if url and evidence and evidence != BY_ITS_NAME and is_local(url):
        front = pages.names[max(hosting.targets.start(), 0)]
        places = [LinkPlace(None, None, url, "").on(front)]
        yield Finding(
            "local-address", url, [front], f"the whole site, by {evidence}", places=places
        )


def _is_part_of_a_larger_site(links: LinkTable, hosting: Hosting) -> bool:
    """Whether the links that climb out of it are meant to, though some would land inside too."""
    above = [target for target in links.others if target.name.startswith(ABOVE)]
    landing = [target.name for target in above if target.below_base]
    root = hosting.collection.path if hosting.collection else ""
    is_there = any(os.path.exists(os.path.join(root, decoded(name))) for name in landing)
    return is_there or 2 * len(landing) < len(above)


def _count_outside_assets(links: LinkTable) -> int:
    is_unchecked = [one.status == Status.OUTSIDE and not one.below_base for one in links.others]
    rows = links.rows_to(is_unchecked)
    of_assets = rows[links.kinds[rows] == LinkKind.ASSET]
    return len(np.unique(links.targets[of_assets]))


def _with_suggestions(findings: list[Finding], suggester: "_Suggester") -> list[Finding]:
    by_spread = sorted(range(len(findings)), key=lambda number: -len(findings[number].places))
    for number in by_spread[:_MOST_SUGGESTIONS]:
        finding = findings[number]
        if finding.suggestion is None and finding.kind != "local-address":
            findings[number] = replace(finding, suggestion=suggester.suggestion(finding))
    return findings


class _Suggester:
    """Finds what a faulty link was likely meant to lead to."""

    def __init__(self, pages: PageTable, hosting: Hosting, lost: dict[str, LostAnchor]) -> None:
        self._lost, self._hosting = lost, hosting
        self._anchors: dict[int, NearAnchors] = {}
        self._table, self._names = pages, pages.names
        # A stub is no place to send a link to.
        self._pages = NearFiles(
            name for number, name in enumerate(pages.names) if number not in pages.redirects
        )
        self._assets = NearFiles(_assets(hosting))

    def suggestion(self, finding: Finding) -> str | None:
        if finding.detail == NO_ANCHOR:
            lost = self._lost[finding.subject]
            if lost.landing not in self._anchors:
                self._anchors[lost.landing] = NearAnchors(self._offered(lost.names))
            anchor = self._anchors[lost.landing].suggest(lost.fragment)
            page = self._names[lost.landing]
            if anchor is None and (other := nearest_page(page, self._holders[lost.fragment])):
                return f"{other}#{lost.fragment}"
            return anchor and f"{page}#{anchor}"
        if finding.kind == "asset":
            return self._assets.suggest(finding.subject)
        near = self._pages.suggest(finding.subject) or self._assets.suggest(finding.subject)
        if near is None and any(place["href"].startswith("[[") for place in finding.places):
            return self._pages.named_like(finding.subject)
        return near

    def _offered(self, anchors: set[str]) -> Iterable[str]:
        if not self._hosting.routes:
            return anchors

        from linkgraph.site.parsing.markdown.slugs import one_spelling_each

        return one_spelling_each(anchors, self._hosting.generator or "")

    @cached_property
    def _holders(self) -> defaultdict[str, list[str]]:
        """The pages that have each lost anchor, as its heading may have moved there."""
        wanted = {one.fragment for one in self._lost.values() if not generated_form(one.fragment)}
        holders = defaultdict(list)
        for page, anchors in self._table.anchors.items():
            if page not in self._table.redirects and self._names[page] not in self._table[UTILITY]:
                for anchor in wanted.intersection(unpacked(anchors)):
                    holders[anchor].append(self._names[page])
        return holders


def _assets(hosting: Hosting) -> Iterator[str]:
    yield from sorted(file for file in hosting.files if file not in hosting.targets.page_numbers)


_SCRIPT_ROUTE = ("/", "!")
_LINE_RANGE = re.compile(r"(L?\d+)-(L?\d+)")


def lost_anchors(pages: PageTable, links: LinkTable) -> Iterator[tuple[int, LostAnchor]]:
    """The rows whose fragment is missing on the page that they lead to."""
    if links.fragments is None:
        return
    ends, texts = links.ends(), links.fragment_texts
    rows = np.flatnonzero((links.fragments != 0) & (ends != NO_PAGE))
    # Each pair of a page and a fragment is checked once, as one number.
    pair_numbers = ends[rows].astype(np.int64) * len(texts) + links.fragments[rows]
    pairs, pair_of_row = np.unique(pair_numbers, return_inverse=True)
    linked, fragments = np.divmod(pairs, len(texts))
    lost: dict[int, LostAnchor] = {}
    numbered = enumerate(zip(linked.tolist(), fragments.tolist(), strict=True))
    for page, group in groupby(numbered, lambda entry: entry[1][0]):
        landing = _landing(pages, links, page)
        if landing == NO_PAGE:
            continue
        names = set(unpacked(pages.anchors[landing]))
        for number, (_, fragment) in group:
            text = texts[fragment].rstrip()
            if text not in names and not is_found(text, names):
                lost[number] = LostAnchor(decoded(text), landing, names)
    is_lost = np.isin(pair_of_row, list(lost))
    for row, number in zip(rows[is_lost].tolist(), pair_of_row[is_lost].tolist(), strict=True):
        yield row, lost[number]


def _landing(pages: PageTable, links: LinkTable, page: int) -> int:
    """Where a fragment is looked for, or `NO_PAGE` if that cannot be known."""
    for _ in range(MOST_REDIRECTS):
        if page in pages.own_fragments or pages[UTILITY].get(pages.names[page]) == "script":
            break
        if page not in pages.redirects:
            return page if page in pages.anchors else NO_PAGE
        page = int(links.pages_of_targets[pages.redirects[page]])
    return NO_PAGE


def is_found(fragment: str, names: set[str]) -> bool:
    """Whether a browser finds a fragment, or a script is plainly meant to.

    >>> [is_found(fragment, {"café"}) for fragment in ("caf%C3%A9", "top", "/cart/7", "cafe")]
    [True, True, True, False]
    """
    fragment = fragment.partition(":~:")[0]  # What follows is text to scroll to.
    if fragment.lower() in ("", "top") or fragment.startswith(_SCRIPT_ROUTE):
        return True
    lines = _LINE_RANGE.fullmatch(fragment)
    if lines and names.issuperset(lines.groups()):
        return True
    spellings = (fragment, decoded(fragment), quote(fragment, safe="%/?:@!$&'()*+,;="))
    return not names.isdisjoint(spellings)
