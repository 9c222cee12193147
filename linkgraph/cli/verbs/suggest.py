"""The verb suggest."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import fields
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from linkgraph.cli.flags.common import Verb, examples, top_option
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, beyond_top, output_options, paragraph
from linkgraph.cli.output.page_paths import Folders, page_at, path_of_page
from linkgraph.files import MARKDOWN_SUFFIXES
from linkgraph.site.columns import SOURCE_FILE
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

    folders = source.folders(graph)
    files = graph.node_data.get(SOURCE_FILE.name, {})
    if to is not None and to not in graph.positions:
        to = _page_meant(to, folders, files)
    found = suggestions(graph, source.options, to, per_page)
    headings = [one.name for one in fields(Suggestion) if files or "source_" not in one.name]
    records = [{name: getattr(one, name) for name in headings} for one in found]
    output.emit(
        Result(
            lambda: _text(found, f"{graph.totals}: {_tally(found, to)}", folders, files, top),
            lambda: {"suggestions": iter(records)},
            lambda: chain([headings], map(dict.values, records)),
        )
    )


def _page_meant(path: str, folders: Folders, files: Mapping[Any, str]) -> str:
    """By the path of its source, or else of its own file."""
    for page, file in files.items():
        if os.path.abspath(file) == os.path.abspath(path):
            return str(page)
    return page_at(path, folders)


def _tally(found: list[Suggestion], to: str | None) -> str:
    if to is None and not found:
        return "no link to suggest: no page leaves plain a title, or words that others link"
    if to is None:
        pages = counted(len({one.source for one in found}), "page")
        return f"{counted(len(found), 'link')} to add, on {pages}"
    if not found:
        return f"no link to suggest: no page that lacks a link to {to} has words in common with it"
    return f"{counted(len(found), 'page')} could link to {found[0].target}"


def _text(
    found: list[Suggestion], headline: str, folders: Folders, files: Mapping[Any, str], top: int
) -> Iterator[str]:
    """Each starts with ``path:line``, for editors to jump to."""
    from linkgraph.site.repairs import way_to_file

    yield headline
    for one in found[:top]:
        target, place = one.target, f"{path_of_page(one.source, folders)}:{one.line}"
        if one.source_file:
            place = ":".join(map(str, filter(None, [one.source_file, one.source_line])))
        holder, file = one.source_file or one.source, files.get(target, target)
        if holder.lower().endswith(MARKDOWN_SUFFIXES) and file.lower().endswith(MARKDOWN_SUFFIXES):
            target = way_to_file(file, holder)
        target += f"#{one.fragment}" if one.fragment else ""
        yield ""
        if one.phrase:
            yield f'{place}: link "{one.phrase}" to {shorten(target, 120)}'
            yield f"    {one.before}[{one.phrase}]{one.after}"
            yield f"    {one.score:.2f}: {one.reason}"
        else:
            yield f"{place}: add a sentence that links to {shorten(target, 120)}"
            yield f"    {one.reason}"
    yield from paragraph(beyond_top(len(found), top))
