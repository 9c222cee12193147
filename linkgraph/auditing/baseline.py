"""Telling new findings from those that an earlier audit recorded."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from linkgraph.errors import InputError
from linkgraph.files import StrPath, read_text, shown_path
from linkgraph.site.findings import KINDS, KINDS_IN_FORMAT_1, LINK_KINDS, LOST_KINDS, Finding

KINDS_KEY = "kinds"


@dataclass(frozen=True)
class Baseline:
    findings: list[Finding]
    kinds: Collection[str] | None
    """Those that its audit looked for; None in format 1, which does not say."""

    def new_among(self, findings: Iterable[Finding], base_path: str = "/") -> list[Finding]:
        recorded = self.findings
        kinds = self.kinds
        if kinds is None:
            recorded = [*recorded, *_respelt(recorded, base_path)]
            kinds = KINDS_IN_FORMAT_1
        known: dict[tuple[str, str], set[str]] = {}
        for finding in recorded:
            known.setdefault((finding.kind, finding.subject), set()).update(finding.pages)
        new = []
        for finding in findings:
            # A baseline that was made with no earlier version must not excuse every later loss.
            if finding.kind in KINDS and finding.kind not in (*kinds, *LOST_KINDS):
                continue
            pages = known.get((finding.kind, finding.subject))
            if pages is None:
                new.append(finding)
            elif finding.kind in LINK_KINDS and not pages.issuperset(finding.pages):
                new.append(_without(finding, pages))
        return new


def read_baseline(path: StrPath) -> Baseline:
    """From the JSON of ``linkgraph audit``."""
    remedy = "make one with: linkgraph audit SOURCE -o baseline.json"
    try:
        saved = json.loads(read_text(path))
        findings = [
            Finding(str(record["kind"]), str(record["subject"]), list(map(str, record["pages"])))
            for record in saved["findings"]
        ]
        return Baseline(findings, set(saved[KINDS_KEY]) if KINDS_KEY in saved else None)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{shown_path(path)}, line {error.lineno}: not JSON ({error.msg}); {remedy}"
        ) from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{shown_path(path)} is not a saved audit; {remedy}") from error


def new_findings(findings: Iterable[Finding], baseline: Iterable[Finding]) -> list[Finding]:
    """The findings that `baseline` lacks. A known faulty link is new on pages that it spread to.

    >>> known = [Finding("broken", "gone.html", ["a.html"])]
    >>> new_findings([Finding("broken", "gone.html", ["a.html", "b.html"])], known)[0].pages
    ['b.html']
    """
    return Baseline(list(baseline), KINDS).new_among(findings)


def _respelt(findings: list[Finding], base_path: str) -> Iterator[Finding]:
    """What the findings of format 1, which knew no base paths and no stubs, go by now."""
    prefix = base_path.removeprefix("/")
    for finding in findings:
        if finding.kind == "unreachable":
            yield replace(finding, kind="orphan")
        elif finding.kind == "broken" and prefix and finding.subject.startswith(prefix):
            yield replace(finding, subject=finding.subject.removeprefix(prefix))


def _without(finding: Finding, pages: set[str]) -> Finding:
    return replace(
        finding,
        pages=[page for page in finding.pages if page not in pages],
        places=[place for place in finding.places if place["page"] not in pages],
    )
