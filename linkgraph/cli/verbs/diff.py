"""The verb diff."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from linkgraph.cli.exit_codes import ANSWER_IS_NO
from linkgraph.cli.flags.common import Verb, examples, start_option, top_option
from linkgraph.cli.flags.paths import InputPath
from linkgraph.cli.flags.source import Source, reading_options
from linkgraph.cli.output import Output, Result, beyond_top, output_options

if TYPE_CHECKING:
    from linkgraph.auditing.difference import Difference
    from linkgraph.graph import IndexedGraph


@click.command(
    cls=Verb,
    epilog=examples(
        "diff release.json site/",
        "diff site/ site/ --drop-link index.html guide/index.html",
    ),
)
@start_option
@click.option("--exit-code", is_flag=True, help="Exit 1 if the graphs differ.")
@top_option(10)
@output_options()
@reading_options(click.argument("paths", metavar="OLD NEW", nargs=2, type=InputPath()))
def diff(source: Source, start: str | None, exit_code: bool, top: int, output: Output) -> None:
    """Compare two sites or graphs.

    --drop-node, --drop-link and --add-link edit NEW, to show what an edit would change.
    """
    old = replace(source, paths=source.paths[:1]).read()
    new = replace(source, paths=source.paths[1:]).load()

    from linkgraph.auditing.difference import aligned, difference

    old, new = aligned(old, new)
    found = difference(old, new, start)
    weights = [[*edge, *pair] for edge, pair in found.weight_changes.items()]
    record = vars(found) | {"weight_changes": weights}
    output.emit(Result(lambda: _text(old, new, found, top), lambda: record, lambda: _csv(found)))
    if exit_code and found:
        sys.exit(ANSWER_IS_NO)


def _text(old: IndexedGraph, new: IndexedGraph, found: Difference, top: int) -> Iterator[str]:
    if not found:
        yield f"No difference: {new.totals}"
        return
    node, edge = (noun.capitalize() for noun in new.nouns)
    joint = " -> " if old.directed or new.directed else " -- "
    moved = [
        (name, was, now) for name, (was, now) in found.depth_changes.items() if now is not None
    ]
    moved.sort(key=_size_of_move, reverse=True)
    sections: dict[str, list[object]] = {
        "Newly cut off": [*found.cut_off],
        f"{node}s added": [*found.added_nodes],
        f"{node}s removed": [*found.removed_nodes],
        f"{edge}s added": [f"{a}{joint}{b}" for a, b in found.added_edges],
        f"{edge}s removed": [f"{a}{joint}{b}" for a, b in found.removed_edges],
        "Weights changed": [
            f"{a}{joint}{b}: {was} to {now}" for (a, b), (was, now) in found.weight_changes.items()
        ],
        "Depths changed": [
            f"{name}: {'unreachable' if was is None else was} to {now}" for name, was, now in moved
        ],
    }
    yield f"From {old.totals} to {new.totals}"
    for heading, lines in sections.items():
        if lines:
            yield ""
            yield f"{heading} ({len(lines):,})"
            yield from (f"  {line}" for line in lines[:top])
        yield from beyond_top(len(lines), top, indent="  ")


def _size_of_move(move: tuple[object, int | None, int]) -> int:
    _, was, now = move
    return now if was is None else abs(now - was)


def _csv(found: Difference) -> Iterator[list[object]]:
    yield ["change", "node", "target", "old", "new"]
    yield from (["added-node", node, None, None, None] for node in found.added_nodes)
    yield from (["removed-node", node, None, None, None] for node in found.removed_nodes)
    yield from (["added-edge", *edge, None, None] for edge in found.added_edges)
    yield from (["removed-edge", *edge, None, None] for edge in found.removed_edges)
    yield from (["weight", *edge, *pair] for edge, pair in found.weight_changes.items())
    for node, (was, now) in found.depth_changes.items():
        yield ["cut-off" if now is None else "depth", node, None, was, now]
