"""The verb diff."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.cli.exit_codes import ANSWER_IS_NO
from linkgraph.cli.flags.budget import chance_options
from linkgraph.cli.flags.common import Verb, examples, start_option, top_option
from linkgraph.cli.flags.paths import InputPath
from linkgraph.cli.flags.source import Source, reading_options
from linkgraph.cli.output import Output, Result, output_options
from linkgraph.errors import InputError
from linkgraph.messages import log
from linkgraph.site.detail import Detail
from linkgraph.text import listed

if TYPE_CHECKING:
    from linkgraph.auditing.difference import Difference
    from linkgraph.auditing.moves import Move
    from linkgraph.graph import IndexedGraph


@click.command(
    cls=Verb,
    epilog=examples(
        "diff release.json site/",
        "diff release.json site/ --redirects netlify",
        "diff site/ site/ --drop-link index.html guide/index.html",
        "diff advice.csv friends.csv --correlate",
        "diff ties.net --relation advice --relation friends --correlate",
    ),
)
@start_option
@click.option("--exit-code", is_flag=True, help="Exit 1 if the graphs differ.")
@click.option(
    "--redirects",
    type=click.Choice(["netlify", "vercel", "apache", "nginx", "mkdocs"]),
    metavar="FORM",
    help="Print the rules that moved pages lack: netlify (for Cloudflare too), vercel, apache, "
    "nginx or mkdocs.",
)
@click.option("--correlate", is_flag=True, help="Give Pearson's r of two matrices, tested by QAP.")
@chance_options
@top_option(10)
@output_options()
@reading_options(
    click.argument("paths", metavar="OLD NEW", nargs=-1, required=True, type=InputPath())
)
def diff(
    source: Source,
    start: str | None,
    exit_code: bool,
    redirects: str | None,
    correlate: bool,
    budget: Budget,
    top: int,
    output: Output,
) -> None:
    """Compare two sites or graphs, and find the pages that moved.

    --drop-node, --drop-link and --add-link edit NEW, to show what an edit would change.
    Given one file, it compares two of its relations.
    """
    is_text = output.path is None or output.path.suffix.lower() == ".txt"
    if redirects and not (is_text and output.format in ("text", "json")):
        raise InputError("--redirects prints the rules as text; send them to a file with > or >>")
    if redirects and correlate:
        raise click.UsageError("give only one of --redirects and --correlate")
    old, new = _two_graphs(source)

    from linkgraph.auditing.difference import aligned, difference, versions_of, with_moves
    from linkgraph.auditing.lost import comparable

    old, new = aligned(old, new)
    versions = comparable(old, new, "redirects") if redirects else versions_of(old, new)
    found = with_moves(difference(old, new, start), versions)
    agreement = None
    if correlate:
        from linkgraph.algorithms.correlation import correlation, correlation_record

        agreement = correlation(old, new, budget)
        found = replace(found, correlation=correlation_record(agreement))

    @cache
    def rules() -> list[str]:
        from linkgraph.auditing.redirect_forms import written

        assert versions is not None and redirects is not None
        lines = written(versions, redirects)
        if not lines:
            log.info("there is no rule to add")
        return lines

    def text() -> Iterable[str]:
        from linkgraph.cli.output.difference import correlation_lines, difference_lines

        if correlate:
            return correlation_lines(old, new, agreement)
        return rules() if redirects else difference_lines(old, new, found, start, top)

    def json() -> dict[str, object]:
        record = vars(found) | {
            "weight_changes": [[*edge, *pair] for edge, pair in found.weight_changes.items()],
            "moved": map(_record, found.moved),
            "unsure_moves": map(_record, found.unsure_moves),
        }
        if not correlate:
            del record["correlation"]
        return record | {"redirects": iter(rules())} if redirects else record

    output.emit(Result(text, json, lambda: _csv(found)))
    if exit_code and found:
        sys.exit(ANSWER_IS_NO)


def _two_graphs(source: Source) -> tuple[IndexedGraph, IndexedGraph]:
    paths, relations = source.paths, source.flags["relation"]
    if len(paths) > 2:
        raise click.UsageError(f"give two sources, OLD and NEW, and not also {listed(paths[2:])}")
    if len(paths) == 2 and not (paths[0] == paths[1] and len(relations) == 2):
        return source.earlier(paths[0]), replace(source, paths=paths[1:]).load(Detail.SIGNATURES)
    unedited = {"drop_node": (), "drop_link": (), "add_link": ()}
    choices = [(one,) for one in relations] if len(relations) == 2 else [relations]
    sources = [Source(paths[:1], source.flags | unedited | {"relation": one}) for one in choices]
    graphs = [named.graph for one in sources if not os.path.isdir(paths[0]) for named in one.each()]
    if len(graphs) != 2:
        raise click.UsageError(
            "give two sources, OLD and NEW, or one file and two of its relations with --relation"
        )
    return graphs[0], source.edited(graphs[1])


def _record(move: Move) -> dict[str, object]:
    return {"from": move.old, "to": move.new, "score": move.score, "redirected": move.redirected}


def _csv(found: Difference) -> Iterator[list[object]]:
    if found.correlation is not None:
        yield [*found.correlation]
        yield [*found.correlation.values()]
        return
    yield ["change", "node", "target", "old", "new"]
    yield from (["added-node", node, None, None, None] for node in found.added_nodes)
    yield from (["removed-node", node, None, None, None] for node in found.removed_nodes)
    yield from (["added-edge", *edge, None, None] for edge in found.added_edges)
    yield from (["removed-edge", *edge, None, None] for edge in found.removed_edges)
    yield from (["weight", *edge, *pair] for edge, pair in found.weight_changes.items())
    cut_off = set(found.cut_off)
    for node, (was, now) in found.depth_changes.items():
        yield ["cut-off" if node in cut_off else "depth", node, None, was, now]
    for change, moves in (("moved", found.moved), ("unsure-move", found.unsure_moves)):
        for move in moves:
            yield [change, move.old, move.new, None, None]
