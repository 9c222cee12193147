"""An audit for a pull request or a job's summary."""

import re
from collections.abc import Iterator

from linkgraph.auditing.causes import Cause
from linkgraph.auditing.wording import WHERE_FROM, by_kind, command_for, heading, subject
from linkgraph.cli.output.audit.review import Review, the_rest
from linkgraph.site.findings import LINK_KINDS
from linkgraph.text import printable, shorten


def markdown(review: Review) -> Iterator[str]:
    yield "## Link audit"
    yield ""
    yield f"{review.headline}."
    for kind, causes in by_kind(review.causes):
        yield from ["", f"### {heading(kind, causes)}", ""]
        for cause in causes[: review.top]:
            yield from _cause(review, cause)
        if len(causes) > review.top:
            yield f"- … and {len(causes) - review.top:,} more"
        if kind == "orphan":
            yield from ["", f"{WHERE_FROM} {_code(command_for(causes[0], review.arguments))}"]


def _cause(review: Review, cause: Cause) -> Iterator[str]:
    line = f"- {_code(subject(cause))}"
    if cause.detail:
        is_plain = re.fullmatch(r"[A-Za-z0-9 ,;]+", cause.detail)
        line += f" ({cause.detail if is_plain else _code(cause.detail)})"
    if cause.suggestion and cause.kind in LINK_KINDS:
        line += f": did you mean {_code(cause.suggestion)}?"
    yield line
    shown = review.places_shown
    for place in cause.places[:shown]:
        words = f" with the text {_code(shorten(place['text'], 60))}" if place["text"] else ""
        yield f"  - {_code(review.location(place))}: {_code(shorten(place['href'], 120))}{words}"
    rest = the_rest(cause, shown)
    if rest:
        yield f"  - {rest}"
    if cause.kind in LINK_KINDS and not cause.places:
        yield from (f"  - {_code(page)}" for page in cause.pages[:shown])


def _code(text: str) -> str:
    """A code span, the one place where no renderer finds markup, a link or a mention.

    >>> _code("<b>"), _code("`a`")
    ('`<b>`', '`` `a` ``')
    """
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text or not text else ""
    return f"{fence}{padding}{printable(text)}{padding}{fence}"
