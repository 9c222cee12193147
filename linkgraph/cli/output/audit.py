"""An audit as text for a terminal, and in the forms that CI shows."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from linkgraph.auditing.causes import (
    WHERE_FROM,
    Cause,
    by_kind,
    command_for,
    heading,
    severities,
    subject,
)
from linkgraph.cli.output import beyond_top
from linkgraph.cli.output.page_paths import path_of_page
from linkgraph.site.findings import ERROR, KINDS, LINK_KINDS, Place
from linkgraph.text import counted, listed, printable, shorten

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


def text(review: Review) -> Iterator[str]:
    """Each place starts with ``path:line:column``, for editors to jump to."""
    yield review.headline
    for kind, causes in by_kind(review.causes):
        yield ""
        yield heading(kind, causes)
        for cause in causes[: review.top]:
            yield from _cause_as_text(review, cause)
        yield from beyond_top(len(causes), review.top, indent="  ")
        if kind == "orphan":
            yield f"  {WHERE_FROM} {command_for(causes[0], review.arguments)}"


def _cause_as_text(review: Review, cause: Cause) -> Iterator[str]:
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


def markdown(review: Review) -> Iterator[str]:
    """For a pull request or a job's summary."""
    yield "## Link audit"
    yield ""
    yield f"{review.headline}."
    for kind, causes in by_kind(review.causes):
        yield from ["", f"### {heading(kind, causes)}", ""]
        for cause in causes[: review.top]:
            yield from _cause_as_markdown(review, cause)
        if len(causes) > review.top:
            yield f"- … and {len(causes) - review.top:,} more"
        if kind == "orphan":
            yield from ["", f"{WHERE_FROM} {_code(command_for(causes[0], review.arguments))}"]


def _cause_as_markdown(review: Review, cause: Cause) -> Iterator[str]:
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


_IN_A_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE_ESCAPES = str.maketrans(_IN_A_MESSAGE)
_PROPERTY_ESCAPES = str.maketrans(_IN_A_MESSAGE | {":": "%3A", ",": "%2C"})


def annotations(review: Review) -> Iterator[str]:
    """Those of GitHub Actions."""
    for cause in review.causes:
        places = cause.places[: review.places_shown]
        sentence = review.sentence(cause)
        if not places:
            yield _annotation(cause, {"file": review.path(cause.pages[0])}, sentence)
        rest = the_rest(cause, len(places))
        for place in places:
            message = f"{sentence}\nWritten as {shorten(place['href'], 200)}"
            if place["text"]:
                message += f', with the text "{shorten(place["text"], 200)}"'
            if place is places[-1] and rest:
                message += f"\n{rest}"
            where = {
                "file": review.path(place["page"]),
                "line": place["line"],
                "col": place["column"],
            }
            yield _annotation(cause, where, message)


def _annotation(cause: Cause, where: Mapping[str, object], message: str) -> str:
    properties = {**where, "title": KINDS[cause.kind].heading}
    written = ",".join(
        f"{key}={str(value).translate(_PROPERTY_ESCAPES)}"
        for key, value in properties.items()
        if value is not None
    )
    return f"::{cause.severity} {written}::{message.translate(_MESSAGE_ESCAPES)}"


_MOST_PLACES = 100


def junit(review: Review) -> Iterator[str]:
    """A case for each finding, and one for each kind that has none."""
    suite = Element("testsuite", name="linkgraph audit")
    found = dict(by_kind(review.causes))
    for kind in KINDS:
        if kind not in found:
            SubElement(suite, "testcase", classname=kind, name=f"{KINDS[kind].heading}: none")
        for cause in found.get(kind, ()):
            suite.append(_case(review, cause))
    counts = {
        "tests": str(len(suite)),
        "failures": str(len(suite.findall("testcase/failure"))),
        "errors": "0",
    }
    suite.attrib.update(counts, skipped="0")
    report = Element("testsuites", counts)
    report.append(suite)
    indent(report)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield from tostring(report, encoding="unicode").split("\n")


def _case(review: Review, cause: Cause) -> Element:
    page = cause.places[0]["page"] if cause.places else cause.pages[0]
    case = Element(
        "testcase",
        classname=cause.kind,
        name=printable(subject(cause)),
        file=printable(review.path(page)),
    )
    if cause.places and cause.places[0]["line"]:
        case.set("line", str(cause.places[0]["line"]))
    sentence = review.sentence(cause)
    lines = [sentence]
    for place in cause.places[:_MOST_PLACES]:
        words = f' "{place["text"]}"' if place["text"] else ""
        lines.append(f"{review.location(place)}: {place['href']}{words}")
    lines.append(the_rest(cause, _MOST_PLACES))
    if cause.severity == ERROR or cause.kind in review.fail_on:
        body = SubElement(case, "failure", type=cause.kind, message=printable(sentence))
    else:
        body = SubElement(case, "system-out")
    body.text = "\n".join(map(printable, filter(None, lines)))
    return case


FORMS = {"text": text, "markdown": markdown, "github": annotations, "junit": junit}
