"""What a finding is, and its kinds."""

from dataclasses import dataclass
from typing import NamedTuple


class Kind(NamedTuple):
    heading: str
    meaning: str


# From the gravest down.
KINDS = {
    "broken": Kind("Broken links", "The target does not exist."),
    "unreadable": Kind("Unreadable pages", "Their links are unknown."),
    "redirect-loop": Kind("Redirect loops", "These redirects never arrive."),
    "case-mismatch": Kind(
        "Case mismatches", "The file is spelt differently, so most servers will not find it."
    ),
    "orphan": Kind("Orphans", "Nothing links to them."),
    "unreachable": Kind("Unreachable", "No route leads to them from the start."),
    "redirect-chain": Kind("Redirect chains", "A redirect leads to another redirect."),
    "dead-end": Kind("Dead ends", "They link to nothing."),
    "deep": Kind("Too deep", "They are far from the start."),
}
LINK_KINDS = ("broken", "case-mismatch")
"""The kinds whose subject is a link's target, and whose pages hold that link."""


@dataclass(frozen=True)
class Finding:
    """One thing to mend."""

    kind: str
    subject: str
    """The target of a faulty link, or else the page at fault."""
    pages: list[str]
    """The pages that hold the link, the hops of a redirect, or the page itself."""
    detail: str = ""
