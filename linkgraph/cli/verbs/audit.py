"""The verb audit."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from linkgraph.cli.exit_codes import ANSWER_IS_NO
from linkgraph.cli.flags.common import Verb, examples, flag_of, is_given, start_option, top_option
from linkgraph.cli.flags.paths import InputPath
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, output_options
from linkgraph.errors import InputError
from linkgraph.messages import log
from linkgraph.site.columns import SOURCE_FILE
from linkgraph.site.detail import Detail
from linkgraph.site.findings import (
    KIND_GROUPS,
    KINDS,
    MAX_DEPTH,
    Finding,
    pages_and_places,
)
from linkgraph.text import listed

if TYPE_CHECKING:
    from linkgraph.graph import IndexedGraph


_PLACE_COLUMNS = ("line", "column", "href", "text")
_SOURCE_COLUMNS = ("source_file", "source_line")

max_depth_option = click.option(
    "--max-depth",
    type=click.IntRange(min=0),
    metavar="N",
    default=MAX_DEPTH,
    help=f"A page more clicks away than this is too deep.  [default: {MAX_DEPTH}]",
)
anchors_option = flag_of("anchors")
ignore_option = click.option(
    "--ignore", metavar="GLOB", multiple=True, help="Drop the findings whose subject fits this."
)


def _kinds(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> set[str]:
    names = {name for value in given for name in value.replace(",", " ").split()}
    known = [*KIND_GROUPS, *KINDS]
    unknown = sorted(names.difference(known))
    if unknown:
        raise click.BadParameter(f"{unknown[0]!r} is no kind; choose from: {', '.join(known)}")
    return {kind for name in names for kind in KIND_GROUPS.get(name, [name])}


@click.command(
    cls=Verb,
    epilog=examples(
        "audit docs/",
        "audit site/ --built-from docs/",
        "audit site/ --previous release.json",
        "audit site/ --ignore 'api/*' --format github -o audit.md",
        "audit site/ --fail-on none -o baseline.json",
        "audit site/ --baseline baseline.json --fail-on all",
    ),
)
@click.option(
    "--fail-on",
    metavar="KINDS",
    multiple=True,
    default=["errors"],
    callback=_kinds,
    help=f"Exit 1 on findings of these kinds, with commas: errors, all, none, {', '.join(KINDS)}.  "
    "[default: errors]",
)
@click.option(
    "--baseline",
    type=InputPath(),
    metavar="FILE",
    help="An earlier audit's JSON: its findings are known.",
)
@click.option(
    "--previous",
    type=InputPath(),
    metavar="OLD",
    help="The site as it was, or its JSON crawl: fail if an address of it now gives nothing.",
)
@ignore_option
@max_depth_option
@anchors_option
@start_option
@top_option(10)
@output_options(forms={"markdown": ".md", "github": None, "junit": ".xml"})
@source_options
def audit(
    source: Source,
    fail_on: set[str],
    baseline: str | None,
    previous: str | None,
    ignore: tuple[str, ...],
    max_depth: int,
    anchors: bool,
    start: str | None,
    top: int,
    output: Output,
) -> None:
    """Find broken links, missing files, orphans and more, and say where to edit."""
    from linkgraph.auditing.baseline import KINDS_KEY, read_baseline

    known = None if baseline is None else read_baseline(baseline)
    old, detail = None, Detail.FAULTS
    if previous is not None:
        old = source.earlier(previous, anchors=anchors)
        detail |= Detail.SIGNATURES
    graph = load_for_audit(source, detail, anchors=anchors)

    from linkgraph.auditing.audit import findings_of, kinds_checked
    from linkgraph.site.model import site_of

    findings = findings_of(graph, start, max_depth, ignore, old)
    kinds = kinds_checked(graph, has_previous=old is not None)
    site = site_of(graph)
    new = findings if known is None else known.new_among(findings, site.base_path if site else "/")
    files = site.pages[SOURCE_FILE] if site else {}
    new_keys = {(finding.kind, finding.subject) for finding in new}

    def mark(finding: Finding) -> dict[str, object]:
        return {} if known is None else {"new": (finding.kind, finding.subject) in new_keys}

    def json() -> dict[str, object]:
        records = (vars(finding) | mark(finding) for finding in findings)
        figures = {"nodes": len(graph), "edges": graph.edge_count}
        return {**figures, KINDS_KEY: kinds, "findings": records}

    def csv() -> Iterator[list[object]]:
        marks = [] if known is None else ["new"]
        of_places = [*_PLACE_COLUMNS, *(_SOURCE_COLUMNS if files else ())]
        yield [
            "kind",
            "subject",
            "page",
            "detail",
            *marks,
            "severity",
            "suggestion",
            *of_places,
        ]
        for one in findings:
            middle = [one.detail, *mark(one).values(), one.severity, one.suggestion]
            for page, place in pages_and_places(one):
                known_of_it = place or {SOURCE_FILE.name: files.get(page)}
                where = map(known_of_it.get, of_places)
                yield [one.kind, one.subject, page, *middle, *where]

    def lines(form: str) -> Iterator[str]:
        from linkgraph.auditing.causes import causes
        from linkgraph.cli.output.audit import FORMS, Review

        recorded = None
        if known is not None:
            recorded = len(causes(graph, [one for one in findings if not mark(one)["new"]]))
        where = source.folders(graph), files, source.as_typed() if site else None
        review = Review(graph.totals, causes(graph, new), recorded, *where, kinds, fail_on, top)
        return FORMS[form](review)

    output.emit(Result(lambda: lines("text"), json, csv, other_form=lines))
    if any(finding.kind == "lost" and finding.suggestion for finding in new):
        command = shlex.join(
            ["linkgraph", "diff", str(previous), *source.as_typed(), "--redirects"]
        )
        log.info("to write the missing redirects: %s FORM", command)
    failing = sorted({finding.kind for finding in new if finding.kind in fail_on})
    if failing:
        log.info("failing on: %s (see --fail-on)", listed(failing, len(KINDS)))
        sys.exit(ANSWER_IS_NO)


def load_for_audit(source: Source, detail: Detail, *, anchors: bool) -> IndexedGraph:
    """A saved crawl gives what its folder would, with anchors or without."""
    graph = source.load(detail, anchors=anchors)

    from linkgraph.site.model import site_of

    site = site_of(graph)
    if site and not anchors:
        return site.without_anchors().describing(graph)
    if site and not site.has_anchors:
        lack = "this crawl has no record of anchors; export its pages again to JSON"
        if is_given("anchors"):
            raise InputError(lack)
        log.info("not checked: #fragments, as %s", lack)
    return graph
