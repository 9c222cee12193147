"""The verb audit."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

import click

from linkgraph.cli.options import Verb, examples, flag_of, start_option, top_option
from linkgraph.cli.output import ANSWER_IS_NO, Output, Result, output_options
from linkgraph.cli.source import Source, source_options
from linkgraph.text import counted, listed, shorten

if TYPE_CHECKING:
    from linkgraph.auditing.kinds import Finding

log = logging.getLogger(__name__)

max_depth_option = click.option(
    "--max-depth",
    type=click.IntRange(min=0),
    metavar="N",
    default=4,
    help="A page more clicks away than this is too deep.  [default: 4]",
)
anchors_option = flag_of("anchors")


def _kinds(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> set[str]:
    from linkgraph.auditing.kinds import KINDS

    kinds = set(",".join(given).replace(",", " ").split())
    if unknown := sorted(kinds - {*KINDS, "any", "all"}):
        raise click.BadParameter(f"{unknown[0]!r} is no kind; choose from: any, {', '.join(KINDS)}")
    return set(KINDS) if kinds & {"any", "all"} else kinds


@click.command(
    cls=Verb,
    epilog=examples(
        "audit site/ --anchors",
        "audit site/ -o baseline.json",
        "audit site/ --baseline baseline.json --fail-on broken,orphan",
    ),
)
@click.option(
    "--fail-on",
    metavar="KINDS",
    multiple=True,
    callback=_kinds,
    help="Exit 1 on findings of these kinds, with commas: any, broken, orphan, unreachable, "
    "dead-end, deep, case-mismatch, redirect-chain, redirect-loop, unreadable.",
)
@click.option("--baseline", metavar="FILE", help="An earlier audit's JSON: its findings are known.")
@max_depth_option
@anchors_option
@start_option
@top_option(10)
@output_options()
@source_options
def audit(
    source: Source,
    fail_on: set[str],
    baseline: str | None,
    max_depth: int,
    anchors: bool,
    start: str | None,
    top: int,
    output: Output,
) -> None:
    """Find broken links, orphans, dead ends and more."""
    from linkgraph.auditing.baseline import new_findings, read_baseline

    known = [] if baseline is None else read_baseline(baseline)
    graph = source.load(anchors=anchors)

    from linkgraph.auditing.findings import audit as find, with_anchors_if

    findings = find(with_anchors_if(graph, wanted=anchors), start=start, max_depth=max_depth)
    new = new_findings(findings, known)
    new_keys = {(finding.kind, finding.subject) for finding in new}

    def records() -> Iterator[dict[str, object]]:
        for finding in findings:
            is_new = (finding.kind, finding.subject) in new_keys
            yield vars(finding) | ({} if baseline is None else {"new": is_new})

    def text() -> Iterator[str]:
        tally = counted(len(new), "finding" if baseline is None else "new finding")
        old = f", and {len(findings) - len(new):,} in the baseline" * (baseline is not None)
        yield f"{graph.totals}: {tally}{old}"
        for _, group in groupby(new, key=lambda finding: finding.kind):
            yield from _kind_text(list(group), top)

    def csv() -> Iterator[list[object]]:
        yield ["kind", "subject", "page", "detail", *["new"] * (baseline is not None)]
        for finding, record in zip(findings, records(), strict=True):
            yield from ([*(record | {"pages": page}).values()] for page in finding.pages)

    figures = {"nodes": len(graph), "edges": graph.edge_count}
    output.emit(Result(text, lambda: figures | {"findings": records()}, csv))
    if failing := [finding.kind for finding in new if finding.kind in fail_on]:
        log.info(
            "failing on %s: %s", counted(len(failing), "finding"), listed(sorted(set(failing)), 9)
        )
        sys.exit(ANSWER_IS_NO)


def _kind_text(findings: list[Finding], top: int) -> Iterator[str]:
    from linkgraph.auditing.kinds import KINDS, LINK_KINDS

    kind, tally = findings[0].kind, f"{len(findings):,}"
    if kind in LINK_KINDS:
        links = sum(len(finding.pages) for finding in findings)
        tally = f"{counted(len(findings), 'target')}, {counted(links, 'link')}"
    yield ""
    yield f"{KINDS[kind].heading} ({tally})"
    for finding in findings[:top]:
        subject = shorten(finding.subject, 200) + f"  ({finding.detail})" * bool(finding.detail)
        if kind.startswith("redirect"):
            subject = " -> ".join(finding.pages[:20] + finding.pages[: kind == "redirect-loop"])
        yield f"  {subject}"
        if kind in LINK_KINDS:
            yield f"      on {listed(finding.pages, 2)}"
    if len(findings) > top:
        yield f"  … and {len(findings) - top:,} more (see --top)"
