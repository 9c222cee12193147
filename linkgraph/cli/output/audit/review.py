"""What every form of an audit says, in the same words."""

from collections.abc import Collection
from dataclasses import dataclass

from linkgraph.auditing.causes import Cause
from linkgraph.auditing.wording import WHERE_FROM, command_for, severities, subject
from linkgraph.cli.output.page_paths import path_of_page
from linkgraph.site.findings import KINDS, Place
from linkgraph.text import counted

_FEWEST_PLACES = 3


@dataclass(frozen=True)
class Review:
    totals: str
    causes: list[Cause]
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
        if self.causes:
            tally += f" ({severities(self.causes)})"
        if self.known is not None:
            tally += f", and {self.known:,} in the baseline"
        return f"{self.totals}: {tally}"

    @property
    def places_shown(self) -> int:
        """For each finding. A link in a template has thousands, of which a few say it all."""
        return max(self.top // 3, _FEWEST_PLACES)

    def sentence(self, cause: Cause) -> str:
        """A finding for where no heading stands above it."""
        words = f"{subject(cause)}: {KINDS[cause.kind].meaning}"
        if cause.detail:
            words = f"{words.removesuffix('.')} ({cause.detail})."
        if cause.suggestion:
            return f"{words} Did you mean {cause.suggestion}?"
        if cause.kind == "orphan":
            return f"{words} {WHERE_FROM} {command_for(cause, self.arguments)}"
        return words

    def path(self, page: str) -> str:
        return path_of_page(page, self.folder)

    def location(self, place: Place) -> str:
        position = (place["line"], place["column"]) if place["line"] else ()
        return ":".join([self.path(place["page"]), *map(str, position)])


def the_rest(cause: Cause, shown: int) -> str:
    """What to say of the places that are not shown; empty if there are none."""
    rest = cause.places[shown:]
    if not rest:
        return ""
    pages = counted(len({place["page"] for place in rest}), "page")
    return f"… and {len(rest):,} more on {pages}"
