"""What a finding is, and its kinds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, NotRequired, TypeAlias, TypedDict

ERROR, WARNING = "error", "warning"
MAX_DEPTH = 4
NO_ANCHOR = "no such anchor"
"""The detail of a broken link whose page exists."""


class Kind(NamedTuple):
    severity: str
    heading: str
    label: str
    """What one finding is called."""
    meaning: str


# From the gravest down.
KINDS = {
    "broken": Kind(ERROR, "Broken links", "broken link", "The target does not exist."),
    "asset": Kind(
        ERROR, "Missing files", "missing file", "A page loads a file that does not exist."
    ),
    "off-base": Kind(
        ERROR,
        "Links off the base path",
        "off the base path",
        "The address lacks the site's base path.",
    ),
    "sitemap": Kind(
        ERROR, "Sitemap entries", "sitemap entry", "The sitemap lists a page that does not exist."
    ),
    "canonical": Kind(
        ERROR, "Canonical links", "canonical link", "The canonical link points at no page."
    ),
    "redirect-target": Kind(
        ERROR, "Rules that lead nowhere", "rule's target", "A redirect rule leads to nothing."
    ),
    "lost": Kind(ERROR, "Lost pages", "lost page", "Its old address gives nothing."),
    "unreadable": Kind(ERROR, "Unreadable pages", "unreadable", "The page's links are unknown."),
    "redirect-loop": Kind(ERROR, "Redirect loops", "redirect loop", "The redirects never arrive."),
    "case-mismatch": Kind(
        ERROR,
        "Case mismatches",
        "case mismatch",
        "The file is spelt differently, so most servers will not find it.",
    ),
    "lost-anchor": Kind(WARNING, "Lost anchors", "lost anchor", "The heading's anchor is gone."),
    "local-address": Kind(
        WARNING, "Local addresses", "local address", "It leads to each visitor's own machine."
    ),
    "hreflang": Kind(
        WARNING, "Translations", "translation", "The sitemap names a translation that is missing."
    ),
    "orphan": Kind(WARNING, "Orphans", "orphan", "Nothing links here."),
    "unreachable": Kind(
        WARNING, "Unreachable", "unreachable", "No route leads here from the start."
    ),
    "redirect-chain": Kind(
        WARNING, "Redirect chains", "redirect chain", "A redirect leads to another redirect."
    ),
    "dead-end": Kind(WARNING, "Dead ends", "dead end", "No link leads on from here."),
    "deep": Kind(WARNING, "Too deep", "too deep", "It is far from the start."),
}
LINK_KINDS = (
    "broken",
    "asset",
    "off-base",
    "sitemap",
    "canonical",
    "redirect-target",
    "case-mismatch",
    "local-address",
    "hreflang",
)
"""The kinds whose subject is a link's target, and whose pages hold that link."""
LOST_KINDS = ("lost", "lost-anchor")
"""The kinds that only an earlier version of the site shows."""
KINDS_IN_FORMAT_1 = (
    "broken",
    "unreadable",
    "redirect-loop",
    "case-mismatch",
    "orphan",
    "unreachable",
    "redirect-chain",
    "dead-end",
    "deep",
)
"""All that a saved crawl or a baseline of format 1 knows of."""
KIND_GROUPS = {
    "errors": tuple(name for name, kind in KINDS.items() if kind.severity == ERROR),
    "all": tuple(KINDS),
    "any": tuple(KINDS),
    "none": (),
}


class Place(TypedDict):
    """Where a link of a `Finding` stands."""

    page: str
    line: int | None
    column: int | None
    """Of the tag's ``<``, from 1."""
    href: str
    """As it is written."""
    text: str
    source_file: NotRequired[str | None]
    """From the working folder. It and the next three come with `built_from`; None is unknown."""
    source_line: NotRequired[int | None]
    source_column: NotRequired[int | None]
    source_href: NotRequired[str | None]
    repair: NotRequired[str]
    """The finding's suggestion, as the author would type it in place of the href."""


class SourcePlace(NamedTuple):
    """Where a link of a built page was written."""

    source_file: str | None = None
    source_line: int | None = None
    source_column: int | None = None
    source_href: str | None = None


@dataclass(frozen=True)
class Finding:
    """One thing to mend."""

    kind: str
    subject: str
    """The target of a faulty link, or else the page at fault."""
    pages: list[str]
    """The pages that hold the link, the hops of a redirect, or the page itself."""
    detail: str = ""
    severity: str = field(default="", compare=False)
    """``error`` or ``warning``, which the audit takes from its kind."""
    suggestion: str | None = field(default=None, compare=False)
    """What the link was likely meant to lead to."""
    places: list[Place] = field(default_factory=list, compare=False)
    """Where the faulty links stand; empty for a fault of a whole page."""


def joined(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each kind and subject, with the pages and the places of all that have it.

    >>> joined([Finding("broken", "x", ["b"]), Finding("broken", "x", ["a"])])[0].pages
    ['a', 'b']
    """
    alike: dict[tuple[str, str, bool], list[Finding]] = {}
    for one in findings:
        alike.setdefault((one.kind, one.subject, one.detail == NO_ANCHOR), []).append(one)
    return [_as_one(alike[key]) for key in sorted(alike)]


def _as_one(findings: list[Finding]) -> Finding:
    pages = {page for finding in findings for page in finding.pages}
    # The parser repeats a link that was left open in each block that follows.
    places = {place_key(place): place for one in reversed(findings) for place in one.places}
    # A link to a failing HTTP redirect comes first, as the redirect has no file to edit.
    order = sorted(places, key=lambda key: (key[0] in pages, key))
    return replace(findings[0], pages=sorted(pages), places=[places[key] for key in order])


_GENERATED = re.compile(r"([a-z_]+)\d+|([a-z]+:).+", re.I)


def generated_form(fragment: str) -> str | None:
    """How it starts, if it is numbered or prefixed as generators do it.

    >>> [generated_form(one) for one in ("id12", "v:map", "step-2")]
    ['id', 'v:', None]
    """
    found = _GENERATED.fullmatch(fragment)
    return found and (found[1] or found[2])


PlaceKey: TypeAlias = tuple[str, int, int, str]


def place_key(place: Place) -> PlaceKey:
    """It tells one link from another, and sorts them as they stand."""
    return place["page"], place["line"] or 0, place["column"] or 0, place["href"]


def pages_and_places(finding: Finding) -> Iterator[tuple[str, Place | None]]:
    """The rows of a finding in a table: each place of a link, and each page that has none."""
    by_page: dict[str, list[Place]] = {}
    for place in finding.places:
        by_page.setdefault(place["page"], []).append(place)
    for page in [*finding.pages, *sorted(by_page.keys() - set(finding.pages))]:
        if page in by_page:
            yield from ((page, place) for place in by_page[page])
        else:
            yield page, None
