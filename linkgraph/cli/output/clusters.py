"""Clusters, and their agreement with an attribute, as a terminal shows them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from linkgraph.cli.output import columns
from linkgraph.messages import log
from linkgraph.text import counted, listed, shorten

if TYPE_CHECKING:
    from linkgraph.algorithms.agreement import Comparison
    from linkgraph.algorithms.partition import Cluster, Partition, Parts


_LISTED_WHOLE = 8
_KEY_NODES = 3
_VALUES_SHOWN = 8
_LONGEST_IN_A_LIST = 40


def cluster_lines(partition: Partition, below: list[Parts], top: int) -> Iterator[str]:
    graph, node = partition.graph, partition.graph.nouns[0]
    yield _heading(partition)
    found = list(map(partition.cluster, range(min(top, partition.group_count))))
    titles = [
        [f"{number}.", shorten(one.name, 64), _size(len(one), node)]
        for number, one in enumerate(found, 1)
    ]
    indent = " " * (len(str(len(found))) + 3)
    redirects = graph.domain.aliases
    yield ""
    for number, (title, one) in enumerate(zip(columns(titles, "><>"), found, strict=True)):
        stubs = sum(member in redirects for member in one.members)
        if stubs:
            title = f"{title.rstrip()} ({counted(stubs, 'redirect')} among them)"
        yield title
        yield from (indent + line for line in _details(partition, number, one))
        rows = list(_part_rows(below, number, str(number + 1), top))
        if rows:
            yield from (indent + line for line in columns(rows, "<>"))
    rest = partition.sizes[top : partition.group_count].tolist()
    if rest:
        yield f"… and {len(rest):,} more, with {counted(sum(rest), node)} in all (see --top)"
    if partition.single_count:
        yield f"In no community: {listed(partition.singles, _LISTED_WHOLE)}"


def _details(partition: Partition, number: int, cluster: Cluster) -> Iterator[str]:
    is_listed_in_name = partition.naming[number].listed >= len(cluster)
    is_named_after_itself = cluster.members == [cluster.name]
    if len(cluster) > _LISTED_WHOLE:
        yield f"key {partition.graph.nouns[0]}s: {listed(cluster.key_nodes[:_KEY_NODES])}"
    elif not is_listed_in_name and not is_named_after_itself:
        yield listed(cluster.members, _LISTED_WHOLE)
    if cluster.neighbours and partition.by != "strong":
        pairs = [f"{_brief(name)} ({count:,})" for name, count in cluster.neighbours.items()]
        has_commas = any(", " in name for name in cluster.neighbours)
        between = "; " if has_commas else ", "
        yield f"linked with: {between.join(pairs)}"


def _brief(name: str) -> str:
    """
    >>> _brief("Django internals, Getting started, Django FAQ")
    'Django internals, …'
    """
    first, comma, _ = name.partition(", ")
    if comma and len(name) > _LONGEST_IN_A_LIST:
        return f"{shorten(first, _LONGEST_IN_A_LIST)}, …"
    return shorten(name, _LONGEST_IN_A_LIST)


def _part_rows(levels: list[Parts], parent: int, outline: str, top: int) -> Iterator[list[str]]:
    """`outline` is the parent's number, such as "3.1"."""
    if not levels:
        return
    parts, indent = levels[0], "  " * outline.count(".")
    numbers, node = parts.of(parent), parts.graph.nouns[0]
    last_label = f"{outline}.{min(len(numbers), top)}"
    for place, number in enumerate(numbers[:top], 1):
        label = f"{outline}.{place}".ljust(len(last_label))
        name = shorten(parts.names[number], 64)
        yield [f"{indent}{label}  {name}", _size(int(parts.sizes[number]), node)]
        yield from _part_rows(levels[1:], number, label.rstrip(), top)
    rest = numbers[top:]
    if rest:
        yield [f"{indent}… and {len(rest):,} more", _size(int(parts.sizes[rest].sum()), node)]


def _size(count: int, noun: str) -> str:
    """A space stands in for the plural's s, so that the numbers line up."""
    return f"1 {noun} " if count == 1 else counted(count, noun)


def _heading(partition: Partition) -> str:
    if partition.is_undivided:
        return f"{partition.graph.totals}, with no real communities"
    heading = f"{partition.graph.totals} in {partition.tally}"
    if partition.by not in ("communities", "groups") or partition.modularity is None:
        return heading
    if partition.content_modularity is not None:
        return f"{heading} (modularity {partition.content_modularity:z.2f} of the content's links)"
    return f"{heading} (modularity {partition.modularity:z.2f})"


def comparison_lines(partition: Partition, comparison: Comparison, top: int) -> Iterator[str]:
    yield ""
    yield (
        f"Agreement with {comparison.attribute}: normalised mutual information "
        f"{comparison.nmi:z.3f}, adjusted Rand index {comparison.ari:z.3f}"
    )
    if comparison.missing:
        yield f"Left out, with no value: {counted(comparison.missing, partition.graph.nouns[0])}"
    yield ""
    shown = min(top, partition.group_count)
    named = zip(range(1, shown + 1), partition.captions, strict=False)
    labels = [f"{number}. {shorten(name, 40)}" for number, name in named]
    rows = [comparison.totals(slice(number, number + 1)) for number in range(shown)]
    if shown < len(partition):
        labels.append(partition.rest(shown, "other"))
        rows.append(comparison.totals(slice(shown, None)))
    headings = [shorten(value, 16) for value in comparison.values[:_VALUES_SHOWN]]
    others = len(comparison.values) - len(headings)
    if others:
        headings.append(counted(others, "other"))
        rows = [[*row[:_VALUES_SHOWN], sum(row[_VALUES_SHOWN:])] for row in rows]
    cells = [[label, *map("{:,}".format, row)] for label, row in zip(labels, rows, strict=True)]
    yield from columns([["", *headings], *cells], "<" + ">" * len(headings))


def note_method(partition: Partition) -> None:
    """Say what a reader would not guess of how the clusters were found, or could be."""
    graph = partition.graph
    if partition.is_one_lump:
        log.info(
            "one %s holds %s of the %ss; --by communities finds the groups within it",
            partition.nouns[0],
            "all" if len(partition) == 1 else f"{partition.sizes[0] * 100 // len(graph)}%",
            graph.nouns[0],
        )
    if partition.by == "communities":
        from linkgraph.algorithms.communities import departures

        for departure in departures(graph):
            log.info("%s", departure)
        if partition.is_undivided:
            log.info(
                "there are no real communities: random links would divide as well, so the site "
                "is left whole; --by folder shows its folders, and --resolution 1 divides it anyway"
            )
        elif not partition.is_real and partition.group_count > 1:
            log.info("these may be no real communities: random edges would divide about as well")
