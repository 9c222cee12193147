"""An audit as a JUnit report: a case for each finding, and one for each kind that has none."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from linkgraph.auditing.causes import Cause
from linkgraph.auditing.wording import by_kind, subject
from linkgraph.cli.output.audit.review import Review, the_rest
from linkgraph.site.findings import ERROR, KINDS
from linkgraph.text import printable

_MOST_PLACES = 100


def junit(review: Review) -> Iterator[str]:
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
