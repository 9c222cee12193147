"""The audit as the report lists it, by kind, cause and place, and how much of it goes on paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from linkgraph.auditing.causes import Cause, command_for, subject, tally
from linkgraph.site.findings import (
    KINDS,
    LINK_KINDS,
    Finding,
    PlaceKey,
    pages_and_places,
    place_key,
)
from linkgraph.text import counted

_OUT_OF_REACH = ("orphan", "unreachable")
_OF_REDIRECTS = ("redirect-loop", "redirect-chain")
# Whoever gets the report has the site under another path.
_ANY_SITE = ["SITE"]

MOST_ROWS = 3000
# A link in a template has thousands of places, of which the first say it all.
_PLACES_OF_A_FINDING = (300, 100, 30, 10, 3)


class PlaceRow(NamedTuple):
    """With its finding, a row of ``audit --format csv``."""

    finding: int
    """Its place among those of the cause."""
    page: str
    line: int | None
    column: int | None
    href: str | None
    text: str | None
    source_file: str | None = None
    source_line: int | None = None
    source_href: str | None = None
    repair: str | None = None


@dataclass(frozen=True)
class ListedCause:
    cause: Cause

    @property
    def subject(self) -> str:
        """For redirects, their hops. Any other stays whole, as the script finds a page by it."""
        if self.cause.kind in _OF_REDIRECTS:
            return subject(self.cause).replace(" -> ", " → ")
        return self.cause.subject

    @property
    def command(self) -> str | None:
        return command_for(self.cause, _ANY_SITE) if self.cause.kind == "orphan" else None

    @cached_property
    def rows(self) -> list[PlaceRow]:
        """Without those that tell a reader no more than the cause does."""
        findings = enumerate(self.cause.findings)
        return [row for number, finding in findings for row in self._rows_of(number, finding)]

    @cached_property
    def _edits(self) -> set[PlaceKey]:
        return set(map(place_key, self.cause.places))

    def _rows_of(self, number: int, finding: Finding) -> Iterator[PlaceRow]:
        cause = self.cause
        is_implied = finding.subject == cause.subject and finding.kind != cause.kind
        for page, place in pages_and_places(finding):
            if place is None:
                if not is_implied and not cause.places:
                    yield PlaceRow(number, page, None, None, None, None)
            elif place_key(place) in self._edits:
                where = place["line"], place["column"], place["href"], place["text"]
                source = (
                    place.get("source_file"),
                    place.get("source_line"),
                    place.get("source_href"),
                )
                yield PlaceRow(number, page, *where, *source, place.get("repair"))


@dataclass(frozen=True)
class Section:
    """The findings of one kind."""

    kind: str
    severity: str
    heading: str
    meaning: str
    remark: str
    tally: str
    is_of_pages: bool
    """Whether the fault is a whole page's, and not that of a link or a redirect in it."""
    entries: list[ListedCause]


def section_of(kind: str, causes: list[Cause], out_of_reach: int) -> Section:
    severity, heading, _, meaning = KINDS[kind]
    remark = ""
    if kind in _OUT_OF_REACH:
        own = sum(len(cause.pages) for cause in causes)
        remark = f"Pages out of reach: {own:,} here, of {out_of_reach:,} in all."
    is_of_pages = kind not in LINK_KINDS and kind not in _OF_REDIRECTS
    entries = list(map(ListedCause, causes))
    counts = tally(kind, causes)
    return Section(kind, severity, heading, meaning, remark, counts, is_of_pages, entries)


@dataclass(frozen=True)
class PrintedSection:
    section: Section
    entries: list[ListedCause]

    @property
    def left_out(self) -> int:
        return len(self.section.entries) - len(self.entries)


@dataclass(frozen=True)
class PrintedAudit:
    sections: list[PrintedSection]
    most_rows: int
    most_places: int
    """Of each finding."""

    @property
    def findings_left_out(self) -> int:
        return sum(section.left_out for section in self.sections)

    @property
    def omissions(self) -> list[str]:
        entries = (entry for section in self.sections for entry in section.entries)
        places = sum(max(len(entry.rows) - self.most_places, 0) for entry in entries)
        phrases = [counted(self.findings_left_out, "finding")] if self.findings_left_out else []
        if places:
            phrases.append(f"{counted(places, 'place')} of the findings that it lists")
        return phrases


def printed_audit(sections: list[Section]) -> PrintedAudit:
    """Places give way before findings do, and the least grave findings before the others."""
    row_count = sum(len(entry.rows) for section in sections for entry in section.entries)
    if row_count <= MOST_ROWS:
        return _within_the_limit(sections, MOST_ROWS)
    for most_places in _PLACES_OF_A_FINDING:
        printed = _within_the_limit(sections, most_places)
        if not printed.findings_left_out:
            break
    return printed


def _within_the_limit(sections: list[Section], most_places: int) -> PrintedAudit:
    printed = []
    room = MOST_ROWS
    for section in sections:
        entries = []
        for entry in section.entries:
            room -= min(len(entry.rows), most_places)
            if room >= 0:
                entries.append(entry)
        printed.append(PrintedSection(section, entries))
    return PrintedAudit(printed, MOST_ROWS, most_places)
