"""The verb links."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from linkgraph.cli.flags.common import Verb, examples, top_option
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, beyond_top, columns, output_options
from linkgraph.messages import log
from linkgraph.site.detail import Detail
from linkgraph.text import counted, shorten

if TYPE_CHECKING:
    from linkgraph.site.links import Link


_STATUSES = ("page", "asset", "broken", "outside", "external")


@click.command(
    cls=Verb,
    epilog=examples(
        "links site/ --to guide/install.html",
        "links site/ --from 'blog/*' --links content --status external",
        "links site/ -o links.csv",
    ),
)
@click.option("--from", "sources", metavar="GLOB", multiple=True, help="Only those on these pages.")
@click.option("--to", "targets", metavar="GLOB", multiple=True, help="Only those to these targets.")
@click.option(
    "--status",
    "statuses",
    type=click.Choice(_STATUSES),
    metavar="NAME",
    multiple=True,
    help=f"Only those that lead to one of: {', '.join(_STATUSES)}.",
)
@top_option(20)
@output_options()
@source_options
def links(
    source: Source,
    sources: tuple[str, ...],
    targets: tuple[str, ...],
    statuses: tuple[str, ...],
    top: int,
    output: Output,
) -> None:
    """List every link with its text, line, region and status."""
    crawled = source.site(Detail.EVERY_LINK | Detail.REGIONS)
    graph = source.load() if crawled is None else source.edited(crawled)

    from linkgraph.site.links import Link, after_edits, each_link, fits, links_of_graph
    from linkgraph.site.model import site_of

    site = site_of(graph)
    if site and site.links is None:
        log.info("a saved crawl has one row for each pair, without texts; its pages give them all")

    def between_the_globs() -> Iterator[Link]:
        if crawled is None or site is None or site.links is None:
            every = links_of_graph(graph, only_content=source.options.links == "content")
        elif graph is crawled:  # No edits, so the table can pick them.
            return each_link(site, sources, targets)
        else:
            every = after_edits(each_link(site, (), ()), crawled, graph)
        return (link for link in every if fits(link.source, sources) and fits(link.target, targets))

    def chosen() -> Iterator[Link]:
        return (link for link in between_the_globs() if not statuses or link.status in statuses)

    fields = [one for one in Link._fields if (site and site.has_sources) or "source_" not in one]
    output.emit(
        Result(
            lambda: _text(chosen(), top, graph.nouns[1]),
            lambda: {"links": (dict(zip(fields, link, strict=False)) for link in chosen())},
            lambda: chain([fields], (link[: len(fields)] for link in chosen())),
        )
    )


def _text(found: Iterator[Link], top: int, noun: str) -> Iterator[str]:
    shown = list(islice(found, top))
    statuses = Counter(link.status for link in chain(shown, found))
    tallies = [f"{statuses[status]:,} {status}" for status in _STATUSES if statuses[status]]
    yield counted(statuses.total(), noun) + (f": {', '.join(tallies)}" if tallies else "")
    if shown:
        yield ""
        yield from columns(
            [["source", "target", "status", "region", "text"], *map(_row, shown)], "<<<<<"
        )
    yield from beyond_top(statuses.total(), top)


def _row(link: Link) -> list[str]:
    source = link.source if link.line is None else f"{link.source}:{link.line}"
    if link.source_line is not None:
        source = f"{link.source_file}:{link.source_line}"
    text = shorten(link.text or "", 40)
    return [shorten(source, 60), shorten(link.target, 60), link.status, link.region or "", text]
