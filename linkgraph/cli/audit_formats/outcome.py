"""What every form of an audit says, in the same words."""

import shlex
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from linkgraph.auditing.kinds import ERROR, KINDS, LINK_KINDS, WARNING, Finding, Place
from linkgraph.cli.paths import path_of_page
from linkgraph.text import counted, shorten

WHERE_FROM = "To see where to link an orphan from:"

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
    arguments: list[str]
    """Those that read the site."""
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

    def command_for(self, orphan: Finding) -> str:
        """That says where to link it from."""
        return shlex.join(["linkgraph", "suggest", *self.arguments, "--to", orphan.subject])

    def sentence(self, cause: Finding) -> str:
        """A finding for where no heading stands above it."""
        words = f"{subject(cause)}: {KINDS[cause.kind].meaning}"
        if cause.detail:
            words = f"{words.removesuffix('.')} ({cause.detail})."
        if cause.suggestion:
            return f"{words} Did you mean {cause.suggestion}?"
        if cause.kind == "orphan":
            return f"{words} {WHERE_FROM} {self.command_for(cause)}"
        return words

    def path(self, page: str) -> str:
        return path_of_page(page, self.folder)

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


def the_rest(cause: Finding, shown: int) -> str:
    """What to say of the places that are not shown; empty if there are none."""
    rest = cause.places[shown:]
    if not rest:
        return ""
    pages = counted(len({place["page"] for place in rest}), "page")
    return f"… and {len(rest):,} more on {pages}"
