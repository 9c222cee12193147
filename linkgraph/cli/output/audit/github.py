"""An audit as the annotations of GitHub Actions."""

from collections.abc import Iterator, Mapping

from linkgraph.auditing.causes import Cause
from linkgraph.cli.output.audit.review import Review, the_rest
from linkgraph.site.findings import KINDS
from linkgraph.text import shorten

_IN_A_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE_ESCAPES = str.maketrans(_IN_A_MESSAGE)
_PROPERTY_ESCAPES = str.maketrans(_IN_A_MESSAGE | {":": "%3A", ",": "%2C"})


def annotations(review: Review) -> Iterator[str]:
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
