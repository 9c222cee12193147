"""An audit as text for a terminal, and in the forms that CI shows."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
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
from linkgraph.cli.output.page_paths import Folders, path_of_page
from linkgraph.site.findings import ERROR, KINDS, LINK_KINDS, Place
from linkgraph.text import counted, listed, printable, shorten

_FEWEST_PLACES = 3
_NOW_AT = {"lost": "now at", "lost-anchor": "perhaps now at"}


@dataclass(frozen=True)
class Review:
    totals: str
    causes: list[Cause]
    """Of the findings that are new."""
    known: int | None
    """How many a baseline holds, if there is one."""
    folders: Folders
    """Where the pages are, if they are files."""
    sources: Mapping[str, str]
    """The file that each was built from, if that is known."""
    arguments: list[str] | None
    """Those that read the site; None for any other graph, which has no text to suggest from."""
    kinds: list[str]
    """Those that were looked for."""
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

    def sentence(self, cause: Cause, place: Place | None = None) -> str:
        """A finding for where no heading stands above it."""
        words = f"{self.subject(cause)}: {KINDS[cause.kind].meaning}"
        if cause.detail:
            words = f"{words.removesuffix('.')} ({cause.detail})."
        if cause.kind in _NOW_AT and cause.suggestion:
            return f"{words} It is {_NOW_AT[cause.kind]} {cause.suggestion}."
        if meant := (place and place.get("repair")) or cause.suggestion:
            return f"{words} Did you mean {meant}?"
        if cause.kind == "orphan" and self.arguments:
            return f"{words} {WHERE_FROM} {command_for(cause, self.arguments)}"
        return words

    def subject(self, cause: Cause) -> str:
        """A page goes by its source, if that is known."""
        is_of_a_page = cause.kind not in (*LINK_KINDS, "lost") and not cause.places
        page, mark, fragment = cause.subject.partition("#")
        if page in self.sources and (is_of_a_page or (mark and cause.kind == "broken")):
            return subject(replace(cause, subject=self.sources[page] + mark + fragment))
        return subject(cause)

    def path(self, page: str) -> str:
        return self.sources.get(page) or path_of_page(page, self.folders)

    def position(self, place: Place) -> tuple[str, int | None, int | None]:
        """The file to edit, and the line and the column there."""
        if file := place.get("source_file"):
            return file, place.get("source_line"), place.get("source_column")
        return path_of_page(place["page"], self.folders), place["line"], place["column"]

    def location(self, place: Place) -> str:
        return ":".join(map(str, filter(None, self.position(place))))

    def built_as(self, place: Place) -> str | None:
        """Where its line in the source is not known, the built page's is the next best."""
        if not place.get("source_file") or place.get("source_line"):
            return None
        return self.location(place | {"source_file": None})

    def hint(self, cause: Cause, spelt: Callable[[str], str]) -> str | None:
        """Its suggestion in words. None if each place has a repair of its own."""
        has_repairs = cause.places and all("repair" in place for place in cause.places)
        if not cause.suggestion or has_repairs:
            return None
        if cause.kind in _NOW_AT:
            return f"{_NOW_AT[cause.kind]} {spelt(cause.suggestion)}"
        return f"did you mean {spelt(cause.suggestion)}?" if cause.kind in LINK_KINDS else None


def _href(place: Place, longest: int) -> str:
    return shorten(place.get("source_href") or place["href"], longest)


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
        if kind == "orphan" and review.arguments:
            yield f"  {WHERE_FROM} {command_for(causes[0], review.arguments)}"


def _cause_as_text(review: Review, cause: Cause) -> Iterator[str]:
    line = f"  {review.subject(cause)}"
    if cause.detail:
        line += f"  ({cause.detail})"
    if hint := review.hint(cause, str):
        line += f"  {hint}"
    yield line
    shown = review.places_shown
    for place in cause.places[:shown]:
        yield f"    {_place_as_text(review, place, 120)}"
    rest = the_rest(cause, shown)
    if rest:
        yield f"    {rest}"
    if cause.kind in LINK_KINDS and not cause.places:
        yield f"    on {listed(cause.pages, shown)}"


def _place_as_text(review: Review, place: Place, longest: int) -> str:
    line = f"{review.location(place)}: {_href(place, longest)}"
    if place["text"]:
        line += f'  "{shorten(place["text"], longest // 2)}"'
    if "repair" in place:
        line += f"  did you mean {place['repair']}?"
    if built := review.built_as(place):
        line += f"  (built as {built})"
    return line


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
        if kind == "orphan" and review.arguments:
            yield from ["", f"{WHERE_FROM} {_code(command_for(causes[0], review.arguments))}"]


def _cause_as_markdown(review: Review, cause: Cause) -> Iterator[str]:
    line = f"- {_code(review.subject(cause))}"
    if cause.detail:
        is_plain = re.fullmatch(r"[A-Za-z0-9 ,;]+", cause.detail)
        line += f" ({cause.detail if is_plain else _code(cause.detail)})"
    if hint := review.hint(cause, _code):
        line += f": {hint}"
    yield line
    shown = review.places_shown
    for place in cause.places[:shown]:
        words = f" with the text {_code(shorten(place['text'], 60))}" if place["text"] else ""
        if "repair" in place:
            words += f": did you mean {_code(place['repair'])}?"
        if built := review.built_as(place):
            words += f" (built as {_code(built)})"
        yield f"  - {_code(review.location(place))}: {_code(_href(place, 120))}{words}"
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


_SHOWN_BY_GITHUB = 10


def annotations(review: Review) -> Iterator[str]:
    """Those of GitHub Actions. As it shows few, each finding's first place precedes any second."""
    levels: Counter[str] = Counter()
    every = (_annotations_of(review, cause) for cause in review.causes)
    for annotation in filter(None, chain.from_iterable(zip_longest(*every))):
        levels[annotation.partition(" ")[0]] += 1
        yield annotation
    if hidden := sum(max(count - _SHOWN_BY_GITHUB, 0) for count in levels.values()):
        yield (
            f"::notice title=Link audit::{review.headline}. GitHub shows ten annotations of a "
            f"level, so look for the other {hidden:,} in the job's summary or its log."
        )


def _annotations_of(review: Review, cause: Cause) -> Iterator[str]:
    places = cause.places[: review.places_shown]
    if not places:
        file = None if cause.kind == "lost" else review.path(cause.pages[0])
        yield _annotation(cause, {"file": file}, review.sentence(cause))
    rest = the_rest(cause, len(places))
    for place in places:
        message = f"{review.sentence(cause, place)}\nWritten as {_href(place, 200)}"
        if place["text"]:
            message += f', with the text "{shorten(place["text"], 200)}"'
        if built := review.built_as(place):
            message += f"\nBuilt as {built}"
        if place is places[-1] and rest:
            message += f"\n{rest}"
        where = dict(zip(("file", "line", "col"), review.position(place), strict=True))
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
    for kind in review.kinds:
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
    first = cause.places[0] if cause.places else None
    file, line, _ = review.position(first) if first else (review.path(cause.pages[0]), None, None)
    name = printable(review.subject(cause))
    case = Element("testcase", classname=cause.kind, name=name, file=printable(file))
    if line:
        case.set("line", str(line))
    sentence = review.sentence(cause, first)
    lines = [sentence, *(_place_as_text(review, one, 1000) for one in cause.places[:_MOST_PLACES])]
    lines.append(the_rest(cause, _MOST_PLACES))
    if cause.severity == ERROR or cause.kind in review.fail_on:
        body = SubElement(case, "failure", type=cause.kind, message=printable(sentence))
    else:
        body = SubElement(case, "system-out")
    body.text = "\n".join(map(printable, filter(None, lines)))
    return case


FORMS = {"text": text, "markdown": markdown, "github": annotations, "junit": junit}
