"""The verb nodes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.measures import MEASURES, method_of
from linkgraph.cli.flags.budget import budget_options, estimate_record
from linkgraph.cli.flags.common import (
    Verb,
    digits_option,
    examples,
    is_given,
    start_option,
    top_option,
)
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, beyond_top, columns, output_options, paragraph
from linkgraph.cli.output.typesetting import Typesetting, set_columns
from linkgraph.site.columns import FACTS
from linkgraph.site.detail import Detail
from linkgraph.text import shorten

if TYPE_CHECKING:
    from linkgraph.algorithms.node_table import NodeTable

_WIDEST_NAME, _WIDEST_CELL = 60, 40
_FACTS = ", ".join(f"{column.name} ({column.meaning})" for column in FACTS)


@click.command(
    cls=Verb,
    epilog=examples(
        "nodes site/ --sort depth -o pages.xlsx",
        "nodes ties.csv --columns degree,betweenness --sort betweenness --top 10 -o table.tex",
        "nodes ties.csv --nodes people.csv --columns community,Team,Age --format csv",
    ),
)
@click.option(
    "--columns",
    "wanted",
    metavar="A,B",
    multiple=True,
    help=f"Any of {', '.join(MEASURES)}, component, community, community_name, folder, depth and "
    f"the attributes. A site has title, section, {_FACTS}.  "
    "[default: the attributes and the quick measures]",
)
@click.option(
    "--sort", metavar="COLUMN", help="The largest number first, or text from A.  [default: id]"
)
@click.option("--reverse", is_flag=True, help="Sort the other way.")
@start_option
@top_option(50)
@digits_option
@budget_options
@output_options()
@source_options
def nodes(
    source: Source,
    wanted: tuple[str, ...],
    sort: str | None,
    reverse: bool,
    start: str | None,
    top: int,
    digits: int | None,
    budget: Budget,
    output: Output,
) -> None:
    """List the nodes with their measures and attributes."""
    graph = source.load(
        detail_for(*wanted, sort) if wanted else Detail.REGIONS | Detail.MENUS | Detail.FACTS
    )

    from linkgraph.algorithms.node_table import node_table

    table = node_table(graph, wanted or None, budget, sort=sort, reverse=reverse, start=start)
    estimates = [column.name for column in table.columns if column.is_estimate]
    method = method_of(graph, table.measures, budget)
    output.emit(
        Result(
            lambda: _text(table, top, digits, method),
            lambda: {"nodes": table.records(), **estimate_record(estimates, budget)},
            lambda: _csv(table),
            typesetting=Typesetting(most_rows=top if is_given("top") else None, digits=digits),
        )
    )


def _csv(table: NodeTable) -> Iterator[Sequence[object]]:
    yield table.headings
    yield from table.rows()


def _text(table: NodeTable, top: int, digits: int | None, method: list[str]) -> Iterator[str]:
    yield table.graph.totals
    yield ""
    shown = set_columns(_csv(table), Typesetting(most_rows=top, digits=digits))
    texts = []
    for number, column in enumerate(shown):
        widest = _WIDEST_NAME if number == 0 else _WIDEST_CELL
        texts.append([shorten(cell, widest) for cell in (column.heading, *column.cells)])
    align = "".join(">" if column.is_numeric else "<" for column in shown)
    yield from columns(list(zip(*texts, strict=True)), align)
    yield from beyond_top(len(table.order), top)
    yield from paragraph(method)
