"""An audit for a terminal. Each place starts with ``path:line:column``, for editors to jump to."""

from collections.abc import Iterator

from linkgraph.auditing.causes import Cause
from linkgraph.auditing.wording import WHERE_FROM, by_kind, command_for, heading, subject
from linkgraph.cli.output import beyond_top
from linkgraph.cli.output.audit.review import Review, the_rest
from linkgraph.site.findings import LINK_KINDS
from linkgraph.text import listed, shorten


def text(review: Review) -> Iterator[str]:
    yield review.headline
    for kind, causes in by_kind(review.causes):
        yield ""
        yield heading(kind, causes)
        for cause in causes[: review.top]:
            yield from _cause(review, cause)
        yield from beyond_top(len(causes), review.top, indent="  ")
        if kind == "orphan":
            yield f"  {WHERE_FROM} {command_for(causes[0], review.arguments)}"


def _cause(review: Review, cause: Cause) -> Iterator[str]:
    line = f"  {subject(cause)}"
    if cause.detail:
        line += f"  ({cause.detail})"
    if cause.suggestion and cause.kind in LINK_KINDS:
        line += f"  did you mean {cause.suggestion}?"
    yield line
    shown = review.places_shown
    for place in cause.places[:shown]:
        words = f'  "{shorten(place["text"], 60)}"' if place["text"] else ""
        yield f"    {review.location(place)}: {shorten(place['href'], 120)}{words}"
    rest = the_rest(cause, shown)
    if rest:
        yield f"    {rest}"
    if cause.kind in LINK_KINDS and not cause.places:
        yield f"    on {listed(cause.pages, shown)}"
