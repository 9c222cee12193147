"""The verb diff."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import click

from linkgraph.cli.exit_codes import ANSWER_IS_NO
from linkgraph.cli.flags.common import Verb, examples, start_option, top_option
from linkgraph.cli.flags.paths import InputPath
from linkgraph.cli.flags.source import Source, reading_options
from linkgraph.cli.output import Output, Result, output_options
from linkgraph.errors import InputError
from linkgraph.messages import log
from linkgraph.site.detail import Detail

if TYPE_CHECKING:
    from linkgraph.auditing.difference import Difference
    from linkgraph.auditing.moves import Move


@click.command(
    cls=Verb,
    epilog=examples(
        "diff release.json site/",
        "diff release.json site/ --redirects netlify",
        "diff site/ site/ --drop-link index.html guide/index.html",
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
@top_option(10)
@output_options()
@reading_options(click.argument("paths", metavar="OLD NEW", nargs=2, type=InputPath()))
def diff(
    source: Source,
    start: str | None,
    exit_code: bool,
    redirects: str | None,
    top: int,
    output: Output,
) -> None:
    """Compare two sites or graphs, and find the pages that moved.

    --drop-node, --drop-link and --add-link edit NEW, to show what an edit would change.
    """
    is_text = output.path is None or output.path.suffix.lower() == ".txt"
    if redirects and not (is_text and output.format in ("text", "json")):
        raise InputError("--redirects prints the rules as text; send them to a file with > or >>")
    old = source.earlier(source.paths[0])
    new = replace(source, paths=source.paths[1:]).load(Detail.SIGNATURES)

    from linkgraph.auditing.difference import aligned, difference, versions_of, with_moves
    from linkgraph.auditing.lost import comparable

    old, new = aligned(old, new)
    versions = comparable(old, new, "redirects") if redirects else versions_of(old, new)
    found = with_moves(difference(old, new, start), versions)

    @cache
    def rules() -> list[str]:
        from linkgraph.auditing.redirect_forms import written

        assert versions is not None and redirects is not None
        lines = written(versions, redirects)
        if not lines:
            log.info("there is no rule to add")
        return lines

    def text() -> Iterable[str]:
        from linkgraph.cli.output.difference import difference_lines

        return rules() if redirects else difference_lines(old, new, found, start, top)

    def json() -> dict[str, object]:
        record = vars(found) | {
            "weight_changes": [[*edge, *pair] for edge, pair in found.weight_changes.items()],
            "moved": map(_record, found.moved),
            "unsure_moves": map(_record, found.unsure_moves),
        }
        return record | {"redirects": iter(rules())} if redirects else record

    output.emit(Result(text, json, lambda: _csv(found)))
    if exit_code and found:
        sys.exit(ANSWER_IS_NO)


def _record(move: Move) -> dict[str, object]:
    return {"from": move.old, "to": move.new, "score": move.score, "redirected": move.redirected}


def _csv(found: Difference) -> Iterator[list[object]]:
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
