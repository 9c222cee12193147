"""Telling new findings from those that an earlier audit recorded."""

import json
from collections.abc import Iterable
from dataclasses import replace

from linkgraph.auditing.kinds import LINK_KINDS, Finding
from linkgraph.errors import InputError
from linkgraph.files import StrPath, read_text, shown_path


def read_baseline(path: StrPath) -> list[Finding]:
    """The findings in the JSON of ``linkgraph audit``."""
    remedy = "make one with: linkgraph audit SOURCE -o baseline.json"
    try:
        return [
            Finding(str(record["kind"]), str(record["subject"]), list(map(str, record["pages"])))
            for record in json.loads(read_text(path))["findings"]
        ]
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
    known = {(finding.kind, finding.subject): set(finding.pages) for finding in baseline}
    new = []
    for finding in findings:
        pages = known.get((finding.kind, finding.subject))
        if pages is None:
            new.append(finding)
        elif finding.kind in LINK_KINDS and not pages.issuperset(finding.pages):
            new.append(replace(finding, pages=[p for p in finding.pages if p not in pages]))
    return new
