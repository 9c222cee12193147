"""The verb cluster."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkgraph.attributes import REDIRECT
from linkgraph.cli.options import Verb, examples, seed_option, top_option
from linkgraph.cli.output import Output, Result, columns, output_options
from linkgraph.cli.picture_flags import PictureFlags, detail_for, picture_options
from linkgraph.cli.saving import SUFFIXES, save_result
from linkgraph.cli.source import Source, source_options
from linkgraph.text import counted, listed, shorten

if TYPE_CHECKING:
    from linkgraph.algorithms.partition import Partition

log = logging.getLogger(__name__)

_LISTED_WHOLE = 8


@click.command(
    cls=Verb,
    epilog=examples(
        "cluster site/ -o clusters.svg",
        "cluster site/ --by communities --format json",
        "cluster matrix.csv --drop-node 4",
    ),
)
@click.option(
    "--by",
    type=click.Choice(["components", "strong", "communities", "folder"]),
    default="components",
    help="What holds a cluster together: any link (the default), routes both ways, "
    "dense links, or a top folder.",
)
@click.option(
    "--resolution",
    type=click.FloatRange(0, 1e6, min_open=True),
    metavar="R",
    help="Higher gives more and smaller communities.  [default: chosen for the graph]",
)
@seed_option
@top_option(20)
@output_options(*SUFFIXES)
@source_options
@picture_options
def cluster(
    source: Source,
    by: str,
    resolution: float | None,
    seed: int,
    top: int,
    output: Output,
    picture: PictureFlags,
) -> None:
    """Divide a graph into named clusters."""
    graph = source.load(detail_for(output.path))

    from linkgraph.algorithms.partition import Partition

    partition = Partition(graph, by, resolution, seed)
    if partition.is_one_lump:
        log.info(
            "one %s holds %s of the %ss; --by communities finds the groups within it",
            partition.nouns[0],
            "all" if len(partition) == 1 else f"{partition.sizes[0] * 100 // len(graph)}%",
            graph.nouns[0],
        )

    def save(path: Path) -> None:
        from linkgraph.pictures.subject import Subject
        from linkgraph.saver import with_clusters

        subject = Subject(graph, chosen_partition=partition, seed=seed)
        save_result(path, picture, subject, lambda: with_clusters(graph, partition))

    output.emit(
        Result(
            lambda: _text(partition, top), lambda: _json(partition), lambda: _csv(partition), save
        )
    )


def _text(partition: Partition, top: int) -> Iterator[str]:
    graph, node = partition.graph, partition.graph.nouns[0]
    heading = f"{graph.totals} in {counted(len(partition), *partition.nouns)}"
    if partition.by == "communities" and partition.modularity is not None:
        heading += f" (modularity {partition.modularity:.2f})"
    yield heading
    found = list(map(partition.cluster, range(min(top, len(partition)))))
    titles = [
        [f"{number}.", shorten(one.name, 64), counted(len(one), node) + " " * (len(one) == 1)]
        for number, one in enumerate(found, 1)
    ]
    indent = " " * (len(str(len(found))) + 3)
    redirects = REDIRECT.of(graph)
    yield ""
    for title, one in zip(columns(titles, "><>"), found, strict=True):
        if stubs := sum(member in redirects for member in one.members):
            title = f"{title.rstrip()} ({counted(stubs, 'redirect')} among them)"
        yield title
        if len(one) > _LISTED_WHOLE:
            yield f"{indent}key {node}s: {listed(one.key_nodes[:3])}"
        elif one.members != [one.name]:
            yield indent + listed(one.members, _LISTED_WHOLE)
        if one.neighbours and partition.by != "strong":
            pairs = [f"{shorten(name, 30)} ({count:,})" for name, count in one.neighbours.items()]
            yield f"{indent}linked with: {', '.join(pairs)}"
    if rest := partition.sizes[top:].tolist():
        yield f"… and {len(rest):,} more, with {counted(sum(rest), node)} in all (see --top)"


def _json(partition: Partition) -> dict[str, Any]:
    return {
        "nodes": len(partition.graph),
        "edges": partition.graph.edge_count,
        "by": partition.by,
        "modularity": partition.modularity,
        "resolution": partition.resolution,
        "clusters": (
            {"name": one.name, "size": len(one)} | vars(one)
            for one in map(partition.cluster, range(len(partition)))
        ),
    }


def _csv(partition: Partition) -> Iterator[list[object]]:
    yield ["node", "cluster", "name"]
    names = partition.graph.names
    for number, name in enumerate(partition.names):
        yield from ([names[member], number + 1, name] for member in partition.members(number))
