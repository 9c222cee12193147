"""The verb suggest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from itertools import chain
from typing import TYPE_CHECKING

import click

from linkgraph.cli.flags.common import Verb, examples, top_option
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, output_options
from linkgraph.cli.output.page_paths import page_at, path_of_page
from linkgraph.text import counted, shorten

if TYPE_CHECKING:
    from linkgraph.suggesting import Suggestion


@click.command(
    cls=Verb,
    epilog=examples(
        "suggest site/",
        "suggest site/ --to guide/backups.html",
        "suggest site/ --per-page 2 -o suggestions.csv",
    ),
)
@click.option("--to", metavar="PAGE", help="Which pages should link to this one?")
@click.option(
    "--per-page",
    type=click.IntRange(min=1),
    metavar="N",
    default=5,
    show_default=True,
    help="The most suggestions for one page.",
)
@top_option(20)
@output_options()
@source_options
def suggest(source: Source, to: str | None, per_page: int, top: int, output: Output) -> None:
    """Find the links that pages lack, and the words to link."""
    graph = source.text()

    from linkgraph.suggesting import Suggestion, suggestions

    folder = source.folder(graph)
    if to is not None and folder is not None and to not in graph.positions:
        to = page_at(to, folder)
    found = suggestions(graph, source.options, to, per_page)
    headings = [field.name for field in fields(Suggestion)]
    output.emit(
        Result(
            lambda: _text(found, f"{graph.totals}: {_tally(found, to)}", folder, top),
            lambda: {"suggestions": map(vars, found)},
            lambda: chain([headings], (vars(one).values() for one in found)),
        )
    )


def _tally(found: list[Suggestion], to: str | None) -> str:
    if to is None and not found:
        return "no link to suggest: no page leaves plain a title, or words that others link"
    if to is None:
        pages = counted(len({one.source for one in found}), "page")
        return f"{counted(len(found), 'link')} to add, on {pages}"
    if not found:
        return f"no link to suggest: no page that lacks a link to {to} has words in common with it"
    return f"{counted(len(found), 'page')} could link to {found[0].target}"


def _text(found: list[Suggestion], headline: str, folder: str | None, top: int) -> Iterator[str]:
    """Each starts with ``path:line``, for editors to jump to."""
    yield headline
    for one in found[:top]:
        target = f"{one.target}#{one.fragment}" if one.fragment else one.target
        place = f"{path_of_page(one.source, folder)}:{one.line}"
        yield ""
        if one.phrase:
            yield f'{place}: link "{one.phrase}" to {shorten(target, 120)}'
            yield f"    {one.before}[{one.phrase}]{one.after}"
            yield f"    {one.score:.2f}: {one.reason}"
        else:
            yield f"{place}: add a sentence that links to {shorten(target, 120)}"
            yield f"    {one.reason}"
    if len(found) > top:
        yield ""
        yield f"… and {len(found) - top:,} more (see --top)"
