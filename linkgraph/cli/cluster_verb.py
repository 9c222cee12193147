"""The verb cluster."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkgraph.algorithms.effort import Effort
from linkgraph.algorithms.measures import method_of
from linkgraph.cli.cluster_text import cluster_lines, comparison_lines, note_method
from linkgraph.cli.detail import detail_for
from linkgraph.cli.effort_flags import effort_options
from linkgraph.cli.options import Verb, examples, is_given, top_option
from linkgraph.cli.output import Output, Result, output_options, paragraph
from linkgraph.cli.picture_flags import PictureFlags, picture_options
from linkgraph.cli.saving import SUFFIXES, save_result
from linkgraph.cli.source import Source, source_options

if TYPE_CHECKING:
    from linkgraph.algorithms.agreement import Comparison
    from linkgraph.algorithms.partition import Partition


@click.command(
    cls=Verb,
    epilog=examples(
        "cluster site/ -o clusters.svg",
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
    "--compare",
    metavar="ATTRIBUTE",
    help="Cross the communities, or what --by names, with an attribute or folder.",
)
@top_option(20)
@effort_options
@output_options(*SUFFIXES)
@source_options
@picture_options
def cluster(
    source: Source,
    by: str,
    resolution: float | None,
    compare: str | None,
    top: int,
    effort: Effort,
    output: Output,
    picture: PictureFlags,
) -> None:
    """Divide a graph into named clusters."""
    if compare is not None and not is_given("by"):
        by = "communities"
    graph = source.load(detail_for(by, compare) | picture.detail(output.path))

    from linkgraph.algorithms.agreement import compared
    from linkgraph.algorithms.partition import Partition

    partition = Partition(graph, by, resolution, effort.seed, effort.clock)
    comparison = None if compare is None else compared(partition, compare)
    note_method(partition)

    def text() -> Iterator[str]:
        yield from cluster_lines(partition, top)
        if comparison is not None:
            yield from comparison_lines(partition, comparison, top)
        yield from paragraph(method_of(graph, [partition.by], effort))

    def csv() -> Iterator[list[object]]:
        return _members(partition) if comparison is None else _cross_table(partition, comparison)

    def save(path: Path) -> None:
        from linkgraph.pictures.subject import Subject
        from linkgraph.saver import with_clusters

        subject = Subject(graph, chosen_partition=partition, effort=effort)
        save_result(path, picture, subject, lambda: with_clusters(graph, partition))

    output.emit(Result(text, lambda: _json(partition, comparison), csv, save))


def _json(partition: Partition, comparison: Comparison | None) -> dict[str, Any]:
    record: dict[str, Any] = {
        "nodes": len(partition.graph),
        "edges": partition.graph.edge_count,
        "by": partition.attribute or partition.by,
        "modularity": partition.modularity,
        "resolution": partition.resolution,
    }
    if partition.by == "communities":
        record |= {"communities": partition.group_count, "single_nodes": partition.single_count}
    if partition.content_modularity is not None:
        record["content_modularity"] = partition.content_modularity
    if comparison is not None:
        record["comparison"] = comparison.record()
    found = map(partition.cluster, range(len(partition)))
    record["clusters"] = ({"name": one.name, "size": len(one)} | vars(one) for one in found)
    return record


def _members(partition: Partition) -> Iterator[list[object]]:
    yield ["node", "cluster", "name"]
    names = partition.graph.names
    for number, name in enumerate(partition.names):
        yield from ([names[member], number + 1, name] for member in partition.members(number))


def _cross_table(partition: Partition, comparison: Comparison) -> Iterator[list[object]]:
    yield ["cluster", "name", *comparison.values]
    for number, name in enumerate(partition.captions):
        yield [number + 1, name, *comparison.totals(slice(number, number + 1))]
