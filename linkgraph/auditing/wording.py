"""What the commands and the report say of findings, in the same words."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import groupby

from linkgraph.auditing.causes import Cause
from linkgraph.site.findings import ERROR, KINDS, LINK_KINDS, WARNING
from linkgraph.text import counted, shorten

WHERE_FROM = "To see where to link an orphan from:"

_MOST_HOPS = 20
_LONGEST_SUBJECT = 200


def by_kind(causes: list[Cause]) -> Iterator[tuple[str, list[Cause]]]:
    for kind, group in groupby(causes, lambda cause: cause.kind):
        yield kind, list(group)


def severities(causes: list[Cause]) -> str:
    """Such as "2 errors, 1 warning"."""
    found = [cause.severity for cause in causes]
    return ", ".join(counted(found.count(one), one) for one in (ERROR, WARNING) if one in found)


def tally(kind: str, causes: list[Cause]) -> str:
    """Such as "2 errors in 5 places"."""
    words = counted(len(causes), KINDS[kind].severity)
    if kind not in LINK_KINDS:
        return words
    places = sum(len(cause.places or cause.pages) for cause in causes)
    return f"{words} in {counted(places, 'place')}"


def heading(kind: str, causes: list[Cause]) -> str:
    return f"{KINDS[kind].heading} ({tally(kind, causes)})"


def subject(cause: Cause) -> str:
    """For redirects, their hops."""
    if cause.kind == "redirect-chain":
        return " -> ".join(cause.pages)
    if cause.kind == "redirect-loop":
        return " -> ".join([*cause.pages[:_MOST_HOPS], cause.subject])
    return shorten(cause.subject, _LONGEST_SUBJECT)


def command_for(orphan: Cause, arguments: Sequence[str]) -> str:
    """That says where to link it from. `arguments` are those that read the site."""
    return shlex.join(["linkgraph", "suggest", *arguments, "--to", orphan.subject])
