"""The verb cluster."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.measures import method_of
from linkgraph.cli.flags.budget import budget_options, permutations_option
from linkgraph.cli.flags.common import Verb, examples, is_given, top_option
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.picture import PictureFlags, picture_options
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, output_options, paragraph
from linkgraph.cli.output.graph_files import SUFFIXES, save_result
from linkgraph.errors import InputError
from linkgraph.messages import log
from linkgraph.site.detail import Detail

if TYPE_CHECKING:
    from linkgraph.algorithms.agreement import Comparison
    from linkgraph.algorithms.partition import Cluster, Partition
    from linkgraph.algorithms.parts import Parts
    from linkgraph.graph import Node

_ON_ONE_SCREEN = 12


@click.command(
    cls=Verb,
    epilog=examples(
        "cluster site/ -o clusters.svg",
        "cluster site/ --by sections --levels 2",
        "cluster site/ --by communities --format json",
        "cluster matrix.csv --drop-node 4",
        "cluster ties.csv --nodes people.csv --by communities --compare Team",
    ),
)
@click.option(
    "--by",
    metavar="NAME",
    help="What holds a cluster together: components (any link), strong (routes both ways), "
    "sections (the site's menus), communities (dense links), folder, duplicates "
    "(nearly the same text), or an attribute.  "
    "[default: components, and within a large one its sections or else its communities]",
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
    help="With 2, also show each cluster's parts; with 3, their parts. JSON has them all.",
)
@click.option(
    "--compare",
    metavar="ATTRIBUTE",
    help="Cross the communities, or what --by names, with an attribute, folder or section.",
)
@top_option(20)
@permutations_option
@budget_options
@output_options(*SUFFIXES)
@source_options
@picture_options
def cluster(
    source: Source,
    by: str | None,
    resolution: float | None,
    levels: int,
    compare: str | None,
    top: int,
    budget: Budget,
    output: Output,
    picture: PictureFlags,
) -> None:
    """Divide a graph into named clusters."""
    if by is None and (compare is not None or levels > 1):
        by = "communities"
    if levels > 1 and by not in ("sections", "communities"):
        raise InputError("--levels applies to parts; use --by communities or --by sections")
    detail = Detail.TEXTS_IF_ALIKE | detail_for(by or "sections", compare)
    graph = source.load(detail | picture.detail(output.path))

    from linkgraph.algorithms.agreement import compared
    from linkgraph.algorithms.partition import Partition
    from linkgraph.algorithms.parts import levels_below
    from linkgraph.cli.output.clusters import (
        chance_lines,
        cluster_lines,
        comparison_lines,
        lines_within,
        note_method,
    )

    by_size = Partition(
        graph,
        by or "components",
        resolution,
        budget.seed,
        budget.clock,
        permutations=budget.permutations,
    )
    partition = by_size.in_own_order()
    comparison = None if compare is None else compared(partition, compare)
    if by is not None:
        note_method(partition)
    shown = levels_below(partition, levels - 1, budget.seed, budget.clock)
    if levels > 1 and partition.is_real and not shown:
        why = f": inside each, the {graph.nouns[1]}s form no groups"
        log.info("no %s has parts%s", partition.nouns[0], "" if partition.by == "sections" else why)

    @cache
    def inner() -> Partition | None:
        return _within(partition, budget) if by is None else None

    def text() -> Iterator[str]:
        within = inner()
        if within is None:
            yield from cluster_lines(partition, shown, top)
        else:
            most = top if is_given("top") else _ON_ONE_SCREEN
            yield from lines_within(partition, within.in_own_order(), most)
        if comparison is not None:
            yield from comparison_lines(partition, comparison, top)
        method = method_of(graph, [(within or partition).by], budget)
        yield from paragraph([*chance_lines(partition, budget), *method])

    def csv() -> Iterator[list[object]]:
        if comparison is not None:
            return _cross_table(partition, comparison)
        return _members(partition, shown)

    def json() -> dict[str, Any]:
        return _json(partition, inner(), comparison, budget)

    def save(path: Path) -> None:
        from linkgraph.algorithms.analysed_graph import AnalysedGraph
        from linkgraph.saver import with_clusters

        is_a_picture = bool(picture.detail(path))
        chosen = (inner() if is_a_picture else None) or by_size
        analysed = AnalysedGraph(graph, chosen_partition=chosen, budget=budget)
        save_result(path, picture, analysed, lambda: with_clusters(graph, partition))

    output.emit(Result(text, json, csv, save))


def _within(components: Partition, budget: Budget) -> Partition | None:
    """The sections, or else the real communities, if one component holds nearly every node."""
    from linkgraph.algorithms.analysed_graph import AnalysedGraph
    from linkgraph.algorithms.sections import why_no_sections
    from linkgraph.cli.output.clusters import note_method

    graph = components.graph
    if not components.holds_nearly_all:
        if graph.sections:
            log.info("--by sections shows the sections that the site's menus state")
        return None
    inner = AnalysedGraph(graph, budget=budget).usual
    is_divided = inner.is_real and inner.group_count > 1
    if inner.by == "communities" and (is_divided or components.is_one_lump):
        if graph.domain.own_columns:
            log.info("%s", why_no_sections(graph))
        if is_divided or inner.is_undivided:
            note_method(inner)
        else:
            log.info("there are no clear communities; --by communities divides it anyway")
    return inner if is_divided or inner.by == "sections" else None


def _json(
    partition: Partition, inner: Partition | None, comparison: Comparison | None, budget: Budget
) -> dict[str, Any]:
    from linkgraph.algorithms.misplaced import misplaced
    from linkgraph.algorithms.mixing import chance_record

    record: dict[str, Any] = {
        "nodes": len(partition.graph),
        "edges": partition.graph.edge_count,
        "by": partition.attribute or partition.by,
        "modularity": partition.modularity,
        "resolution": partition.resolution,
        **chance_record(partition, budget),
    }
    if partition.by == "communities":
        record |= {"communities": partition.group_count, "single_nodes": partition.single_count}
        record["by_chance"] = not partition.is_real
    if partition.content_modularity is not None:
        record["content_modularity"] = partition.content_modularity
    if comparison is not None:
        record["comparison"] = comparison.record()
    if (inner or partition).by == "sections":
        record["misplaced"] = [one._asdict() for one in misplaced(inner or partition)]
    clusters = _clusters(partition, budget)
    if inner is not None:
        record["parts_by"] = inner.by
        largest = next(clusters)
        parts = _among(_clusters(inner.in_own_order(), budget), set(largest.members))
        clusters = chain([replace(largest, parts=parts)], clusters)
    record["clusters"] = map(_record, clusters)
    if partition.by == "duplicates":
        record["clusters"] = (_record(one) | _settling(partition, one) for one in clusters)
    return record


def _settling(partition: Partition, cluster: Cluster) -> dict[str, Any]:
    from linkgraph.auditing.canonicals import verdict

    if len(cluster) == 1:
        return {"settled": None, "canonical": None}
    settled, canonical, _ = verdict(partition.graph, cluster.members)
    return {"settled": settled, "canonical": canonical}


def _clusters(partition: Partition, budget: Budget) -> Iterator[Cluster]:
    from linkgraph.algorithms.parts import levels_below, with_parts

    below = levels_below(partition, None, budget.seed, budget.clock)
    return (with_parts(partition, below, number) for number in range(len(partition)))


def _among(clusters: Iterable[Cluster], kept: set[Node]) -> list[Cluster]:
    """A section may have a page that is outside the component."""
    return [
        replace(
            one,
            members=members,
            key_nodes=[node for node in one.key_nodes if node in kept],
            parts=_among(one.parts, kept),
        )
        for one in clusters
        if (members := [node for node in one.members if node in kept])
    ]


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
