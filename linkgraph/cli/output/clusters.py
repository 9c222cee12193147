"""Clusters, and their agreement with an attribute, as a terminal shows them."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from linkgraph.algorithms.agreement import Comparison
from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.communities import departures
from linkgraph.algorithms.folding import is_own_destination
from linkgraph.algorithms.misplaced import misplaced
from linkgraph.algorithms.mixing import Mixing
from linkgraph.algorithms.partition import Cluster, Partition
from linkgraph.algorithms.parts import Parts
from linkgraph.auditing.canonicals import verdict
from linkgraph.cli.flags.common import is_given
from linkgraph.cli.output import beyond_top, columns, paragraph
from linkgraph.graph import Mask
from linkgraph.messages import log
from linkgraph.site.columns import PLACED_BY
from linkgraph.site.model import is_meant_to_be_reached
from linkgraph.text import counted, cut, listed, listed_within, shorten

_LISTED_WHOLE = 8
_KEY_NODES = 3
_VALUES_SHOWN = 8
_LONGEST_IN_A_LIST = 40
_LONGEST_NAME = 64
_LONGEST_IN_A_TABLE = 60
_WIDTH = 100
_MISPLACED_SHOWN = 5


def cluster_lines(partition: Partition, below: list[Parts], top: int) -> Iterator[str]:
    if partition.by == "duplicates":
        yield from _duplicate_lines(partition, top)
        return
    yield _heading(partition)
    yield ""
    entries = _table if partition.by == "sections" else _entries
    yield from entries(partition, below, top)
    yield from _remainder(partition, top)


def _duplicate_lines(partition: Partition, top: int) -> Iterator[str]:
    """The sets that no canonical link settles come first."""
    graph, count = partition.graph, partition.group_count
    if not count:
        yield f"{graph.totals}, with no duplicates"
        return
    sets = [[graph.nodes[at] for at in partition.members(one).tolist()] for one in range(count)]
    judged = sorted(((verdict(graph, pages), pages) for pages in sets), key=lambda one: one[0][0])
    settled = sum(found.settled for found, _ in judged)
    yield (
        f"{graph.totals}, with {sum(map(len, sets)):,} in {counted(count, *partition.nouns)}; "
        f"canonical links settle {settled or 'none'}"
    )
    for number, (found, pages) in enumerate(judged[:top], 1):
        yield from ["", f"{number}. {counted(len(pages), 'page')}, {found.reason}"]
        shown = top if is_given("top") else _LISTED_WHOLE
        yield from (f"   {page}" for page in pages[:shown])
        yield from beyond_top(len(pages), shown, indent="   ")
    yield from paragraph(beyond_top(count, top))


def lines_within(components: Partition, inner: Partition, top: int) -> Iterator[str]:
    """The sections or the communities of a graph that is nearly one component, on one screen."""
    yield f"{_heading(components)}, with {counted(inner.group_count, *inner.nouns)}"
    yield ""
    yield from _table(inner, [], top)
    yield from _remainder(inner, top, is_an_island=components.labels > 0)


def _largest(partition: Partition, top: int) -> list[int]:
    """In their own order."""
    sizes = partition.sizes
    if partition.by == "sections":
        sizes = np.bincount(partition.labels[is_own_destination(partition.graph)])
    return sorted(np.argsort(-sizes[: partition.group_count], kind="stable")[:top].tolist())


def _table(partition: Partition, below: list[Parts], top: int) -> Iterator[str]:
    """Each cluster has a row, and its leaders under that."""
    graph, numbers = partition.graph, _largest(partition, top)
    stubs = np.bincount(partition.labels[~is_own_destination(graph)], minlength=len(partition))
    has_stubs = stubs[numbers].any()
    sizes = f"{graph.nouns[0].capitalize()}s{' (redirects)' if has_stubs else ''}"
    rows = [["", partition.nouns[0].capitalize(), sizes, "Inside"]]
    room = _LONGEST_IN_A_TABLE + len("Pages") - len(sizes)
    widest = len(f" ({stubs[numbers].max():,})") if has_stubs else 0
    for number in numbers:
        name, inside = cut(partition.names[number], room), partition.inside(number)
        among_them = f" ({stubs[number]:,})" if stubs[number] else ""
        size = f"{partition.sizes[number]:,}{among_them.rjust(widest)}"
        rows.append([f"{number + 1}.", name, size, "–" if inside is None else f"{inside:.0%}"])
    heading, *lines = columns(rows, "><>>")
    yield f"{heading}  Most linked with"
    indent = " " * (len(rows[-1][0]) + 2)
    for number, line in zip(numbers, lines, strict=True):
        nearest = partition.nearest(number)
        linked = "" if nearest is None else f"{nearest + 1}. {partition.names[nearest]}"
        yield f"{line}  {cut(linked, _WIDTH - len(heading) - 2)}".rstrip()
        leaders = [graph.names[at] for at in partition.leaders(number)[:_KEY_NODES].tolist()]
        yield indent + _fitting(leaders, _WIDTH - len(indent))
        yield from _part_lines(below, number, top, indent)


def _entries(partition: Partition, below: list[Parts], top: int) -> Iterator[str]:
    graph, node = partition.graph, partition.graph.nouns[0]
    found = list(map(partition.cluster, _largest(partition, top)))
    titles = [
        [f"{number}.", shorten(one.name, _LONGEST_NAME), _size(len(one), node)]
        for number, one in enumerate(found, 1)
    ]
    indent = " " * (len(str(len(found))) + 3)
    redirects = graph.domain.aliases
    for number, (title, one) in enumerate(zip(columns(titles, "><>"), found, strict=True)):
        stubs = sum(member in redirects for member in one.members)
        if stubs:
            title = f"{title.rstrip()} ({counted(stubs, 'redirect')} among them)"
        if partition.by == "communities" and (inside := partition.inside(number)) is not None:
            title = f"{title.rstrip()}, {inside:.0%} inside"
        yield title
        yield from (indent + line for line in _details(partition, number, one))
        yield from _part_lines(below, number, top, indent)


def _part_lines(below: list[Parts], number: int, top: int, indent: str) -> list[str]:
    rows = list(_part_rows(below, number, str(number + 1), top))
    return [indent + line for line in columns(rows, "<>")] if rows else []


def _fitting(names: list[str], room: int) -> str:
    """
    >>> _fitting(["a.html", "b.html", "c.html"], 15), _fitting(["guide/install.html"], 9)
    ('a.html, b.html', 'guid…html')
    """
    while len(names) > 1 and len(", ".join(names)) > room:
        names = names[:-1]
    return shorten(", ".join(names), room)


def _some(heading: str, names: list[str]) -> str:
    start = f"{heading}: "
    return start + listed_within(_WIDTH - len(start), names, _LISTED_WHOLE)


def _remainder(partition: Partition, top: int, is_an_island: Mask | None = None) -> Iterator[str]:
    graph, node = partition.graph, partition.graph.nouns[0]
    sizes = np.delete(partition.sizes[: partition.group_count], _largest(partition, top))
    if len(sizes):
        yield f"… and {len(sizes):,} more, with {counted(sizes.sum(), node)} in all (see --top)"
    kinds = _outsiders(partition)
    if is_an_island is not None:
        kinds["Outside the largest component"] = is_an_island
    order = graph.name_order[is_own_destination(graph)[graph.name_order]]
    lines = [
        _some(kind, [graph.names[at] for at in order[has[order]].tolist()])
        for kind, has in kinds.items()
        if has[order].any()
    ]
    if partition.by == "sections" or is_an_island is not None:
        edges = "content links" if partition.content is not None else f"{graph.nouns[1]}s"
        yield f"Inside is the share of its {edges} that stay in a {partition.nouns[0]}."
    yield from paragraph(lines)
    if partition.by == "sections":
        yield from _misplaced_lines(partition, top if is_given("top") else _MISPLACED_SHOWN)


def _outsiders(partition: Partition) -> dict[str, Mask]:
    """The nodes that are in no group, or not by any menu's word."""
    graph = partition.graph
    is_left = partition.labels >= partition.group_count
    if partition.by == "sections":
        is_unplaced = partition.has_unplaced & (partition.labels == len(partition) - 1)
        placed_by = graph.node_data.get(PLACED_BY.name, {})
        by_folder = np.array([placed_by.get(node) == "folder" for node in graph.nodes], bool)
        if by_folder.sum() == len(placed_by):  # There is no menu.
            return {"At the top, in no section": is_left & is_meant_to_be_reached(graph)}
        return {
            "At the top, in no section": is_left & ~is_unplaced,
            "In no menu": is_unplaced & is_meant_to_be_reached(graph) & ~graph.is_listing,
            "In no menu, but placed by their folder": by_folder,
        }
    if partition.by == "communities":
        is_listing = is_left & graph.is_listing
        return {"In no community": is_left & ~is_listing, "Listings, which join none": is_listing}
    return {}


def _misplaced_lines(sections: Partition, top: int) -> Iterator[str]:
    found = misplaced(sections)
    if found:
        yield ""
        yield "Perhaps misplaced, as most of their content links are with another section:"
        rows = [
            [
                shorten(str(page), 40),
                f"in {cut(own, 21)}",
                f"{share:.0%}",
                f"with {cut(better, 20)}",
            ]
            for page, own, better, share in found[:top]
        ]
        yield from (f"  {line}" for line in columns(rows, "<<><"))
        yield from beyond_top(len(found), top)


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


def chance_lines(partition: Partition, budget: Budget) -> Iterator[str]:
    """What was compared with chance, how often, and what follows."""
    graph = partition.graph
    node, edge = graph.nouns
    if partition.test is not None and (chance := partition.test.chance()):
        same = "degrees and weights" if graph.weighted else "degrees"
        start = "Without the listings, the" if graph.is_listing.any() else "The"
        if part := partition.test.sampled_nodes:
            start = f"On a sample of {part:,} {node}s, the"
        yield (
            f"{start} test's search reaches a modularity of {chance.observed:z.2f}; "
            f"{chance.how_many} random graphs with the same {same} did as well, and their mean "
            f"was {chance.mean:z.2f} "
        ) + chance.verdict("the communities are more than chance", "chance could explain them")
    elif partition.attribute is not None:
        mixing = Mixing(partition, budget)
        chance = mixing.ei_index()
        if chance is None:
            yield f"The E-I index is undefined: no {edge} joins two {node}s that have a value."
            return
        yield (
            f"The E-I index is {chance.observed:z.3f}; {chance.how_many} shuffles of "
            f"{partition.attribute} gave one as low, and their mean was {chance.mean:z.3f} "
        ) + chance.verdict(
            f"more {edge}s stay within groups than by chance",
            f"chance could explain the {edge}s within groups",
        )
        if graph.weighted:
            which = " that are not negative" if graph.has_negatives else ""
            yield f"It counts the {edge}s{which}, whatever their weights."
        if mixing.missing:
            yield f"Left out, with no value: {counted(mixing.missing, node)}"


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
        for departure in departures(graph):
            log.info("%s", departure)
        if partition.is_undivided:
            log.info(
                "there are no real communities: none is clearer than random links would give, so "
                "the site is left whole; --by folder shows its folders, and --resolution 1 "
                "divides it anyway"
            )
        elif not partition.is_real and partition.group_count > 1:
            log.info("these may be no real communities: they fail the test against random edges")
