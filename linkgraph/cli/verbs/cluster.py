"""The verb cluster."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.measures import method_of
from linkgraph.cli.flags.budget import budget_options
from linkgraph.cli.flags.common import Verb, examples, is_given, top_option
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.picture import PictureFlags, picture_options
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, output_options, paragraph
from linkgraph.cli.output.clusters import cluster_lines, comparison_lines, note_method
from linkgraph.cli.output.graph_files import SUFFIXES, save_result
from linkgraph.errors import InputError
from linkgraph.messages import log
from linkgraph.site.detail import Detail

if TYPE_CHECKING:
    from linkgraph.algorithms.agreement import Comparison
    from linkgraph.algorithms.partition import Cluster, Partition, Parts


@click.command(
    cls=Verb,
    epilog=examples(
        "cluster site/ -o clusters.svg",
        "cluster site/ --by communities --levels 2",
        "cluster site/ --by communities --format json",
        "cluster matrix.csv --drop-node 4",
        "cluster ties.csv --nodes people.csv --by communities --compare Team",
    ),
)
@click.option(
    "--by",
    metavar="NAME",
    default="components",
    help="What holds a cluster together: components (any link; the default), strong (routes both "
    "ways), communities (dense links), folder, or an attribute.",
)
@click.option(
    "--resolution",
    type=click.FloatRange(0, 1e6, min_open=True),
    metavar="R",
    help="Higher gives more and smaller communities.  [default: chosen for the graph]",
)
@click.option(
    "--levels",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="With 2, also show each community's parts; with 3, their parts. JSON has them all.",
)
@click.option(
    "--compare",
    metavar="ATTRIBUTE",
    help="Cross the communities, or what --by names, with an attribute or folder.",
)
@top_option(20)
@budget_options
@output_options(*SUFFIXES)
@source_options
@picture_options
def cluster(
    source: Source,
    by: str,
    resolution: float | None,
    levels: int,
    compare: str | None,
    top: int,
    budget: Budget,
    output: Output,
    picture: PictureFlags,
) -> None:
    """Divide a graph into named clusters."""
    implies_communities = compare is not None or levels > 1
    if implies_communities and not is_given("by"):
        by = "communities"
    if levels > 1 and by != "communities":
        raise InputError("--levels applies to communities; use --by communities")
    graph = source.load(
        Detail.TEXTS_IF_ALIKE | detail_for(by, compare) | picture.detail(output.path)
    )

    from linkgraph.algorithms.agreement import compared
    from linkgraph.algorithms.partition import Partition, levels_below

    partition = Partition(graph, by, resolution, budget.seed, budget.clock)
    comparison = None if compare is None else compared(partition, compare)
    note_method(partition)
    shown = levels_below(partition, levels - 1, budget.seed, budget.clock)
    if levels > 1 and partition.is_real and not shown:
        log.info("no community has parts: inside each, the %ss form no groups", graph.nouns[1])

    def text() -> Iterator[str]:
        yield from cluster_lines(partition, shown, top)
        if comparison is not None:
            yield from comparison_lines(partition, comparison, top)
        yield from paragraph(method_of(graph, [partition.by], budget))

    def csv() -> Iterator[list[object]]:
        if comparison is not None:
            return _cross_table(partition, comparison)
        return _members(partition, shown)

    def json() -> dict[str, Any]:
        return _json(
            partition, levels_below(partition, None, budget.seed, budget.clock), comparison
        )

    def save(path: Path) -> None:
        from linkgraph.algorithms.analysed_graph import AnalysedGraph
        from linkgraph.saver import with_clusters

        analysed = AnalysedGraph(graph, chosen_partition=partition, budget=budget)
        save_result(path, picture, analysed, lambda: with_clusters(graph, partition))

    output.emit(Result(text, json, csv, save))


def _json(
    partition: Partition, below: list[Parts], comparison: Comparison | None
) -> dict[str, Any]:
    from linkgraph.algorithms.partition import with_parts

    record: dict[str, Any] = {
        "nodes": len(partition.graph),
        "edges": partition.graph.edge_count,
        "by": partition.attribute or partition.by,
        "modularity": partition.modularity,
        "resolution": partition.resolution,
    }
    if partition.by == "communities":
        record |= {"communities": partition.group_count, "single_nodes": partition.single_count}
        record["by_chance"] = not partition.is_real
    if partition.content_modularity is not None:
        record["content_modularity"] = partition.content_modularity
    if comparison is not None:
        record["comparison"] = comparison.record()
    found = (with_parts(partition, below, number) for number in range(len(partition)))
    record["clusters"] = map(_record, found)
    return record


def _record(cluster: Cluster) -> dict[str, Any]:
    heading = {"name": cluster.name, "size": len(cluster)}
    return heading | vars(cluster) | {"parts": list(map(_record, cluster.parts))}


def _members(partition: Partition, below: list[Parts]) -> Iterator[list[object]]:
    headings: list[object] = ["node", "cluster", "name"]
    for depth in range(len(below)):
        level = "sub" * depth + "part"
        headings += [level, f"{level}_name"]
    yield headings
    names = partition.graph.names
    for number, name in enumerate(partition.names):
        for member in partition.members(number):
            row: list[object] = [names[member], number + 1, name]
            for parts in below:
                part = int(parts.labels[member])
                row += [part + 1, parts.names[part]]
            yield row


def _cross_table(partition: Partition, comparison: Comparison) -> Iterator[list[object]]:
    yield ["cluster", "name", *comparison.values]
    for number, name in enumerate(partition.captions):
        yield [number + 1, name, *comparison.totals(slice(number, number + 1))]
