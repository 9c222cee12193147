"""What every form of an audit says, in the same words."""

import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from linkgraph.auditing.kinds import ERROR, KINDS, LINK_KINDS, WARNING, Finding, Place
from linkgraph.text import counted, shorten

_MOST_HOPS = 20
_FEWEST_PLACES = 3
_LONGEST_SUBJECT = 200


@dataclass(frozen=True)
class Outcome:
    totals: str
    causes: list[Finding]
    """Of the findings that are new."""
    known: int | None
    """How many a baseline holds, if there is one."""
    folder: str | None
    """Where the pages are, if they are files."""
    fail_on: Collection[str]
    top: int

    @property
    def headline(self) -> str:
        tally = counted(len(self.causes), "finding" if self.known is None else "new finding")
        severities = [cause.severity for cause in self.causes]
        parts = [
            counted(severities.count(one), one) for one in (ERROR, WARNING) if one in severities
        ]
        if parts:
            tally += f" ({', '.join(parts)})"
        if self.known is not None:
            tally += f", and {self.known:,} in the baseline"
        return f"{self.totals}: {tally}"

    @property
    def places_shown(self) -> int:
        """For each finding. A link in a template has thousands, of which a few say it all."""
        return max(self.top // 3, _FEWEST_PLACES)

    def by_kind(self) -> Iterator[tuple[str, list[Finding]]]:
        for kind, group in groupby(self.causes, lambda cause: cause.kind):
            yield kind, list(group)

    def path(self, page: str) -> str:
        """As an editor opens it from the working folder."""
        if self.folder is None:
            return page
        return os.path.normpath(os.path.join(self.folder, page)).replace(os.sep, "/")

    def location(self, place: Place) -> str:
        position = (place["line"], place["column"]) if place["line"] else ()
        return ":".join([self.path(place["page"]), *map(str, position)])


def heading(kind: str, causes: list[Finding]) -> str:
    tally = counted(len(causes), KINDS[kind].severity)
    if kind in LINK_KINDS:
        places = sum(len(cause.places or cause.pages) for cause in causes)
        tally += f" in {counted(places, 'place')}"
    return f"{KINDS[kind].heading} ({tally})"


def subject(cause: Finding) -> str:
    """For redirects, their hops."""
    if cause.kind == "redirect-chain":
        return " -> ".join(cause.pages)
    if cause.kind == "redirect-loop":
        return " -> ".join([*cause.pages[:_MOST_HOPS], cause.subject])
    return shorten(cause.subject, _LONGEST_SUBJECT)


def sentence(cause: Finding) -> str:
    """A finding for where no heading stands above it."""
    words = f"{subject(cause)}: {KINDS[cause.kind].meaning}"
    if cause.detail:
        words = f"{words.removesuffix('.')} ({cause.detail})."
    return f"{words} Did you mean {cause.suggestion}?" if cause.suggestion else words


def the_rest(cause: Finding, shown: int) -> str:
    """What to say of the places that are not shown; empty if there are none."""
    rest = cause.places[shown:]
    if not rest:
        return ""
    pages = counted(len({place["page"] for place in rest}), "page")
    return f"… and {len(rest):,} more on {pages}"
