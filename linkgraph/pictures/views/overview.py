"""The view whose marks are clusters."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.ties import menu_nodes
from linkgraph.algorithms.variables import Numbers
from linkgraph.algorithms.weights import as_strengths
from linkgraph.indexed import Floats
from linkgraph.pictures.coloring import Coloring
from linkgraph.pictures.legend import Swatch
from linkgraph.pictures.naming import heading
from linkgraph.pictures.palette import category_color
from linkgraph.pictures.scene import Lines, Marks, Scene, Springs
from linkgraph.pictures.views.edges import springs_of
from linkgraph.pictures.views.look import Look
from linkgraph.pictures.views.map import _one_holds_most
from linkgraph.text import counted

_FEWEST_TO_SHOW = 8
_LINES_OF_A_CLUSTER = 2
_LARGEST_SUM = 8e307  # Two of them still add up to a number.


def overview(look: Look, limit: int) -> Scene:
    analysed = look.analysed
    graph = analysed.graph
    node = graph.nouns[0]
    partition = analysed.partition
    caption = [f"{graph.totals}."]
    if partition.is_one_lump:
        caption.append(_one_holds_most(partition))
        partition = analysed.communities
    one = partition.nouns[0]
    # Stray nodes get no mark where there is enough else to see.
    worth_a_mark = int((partition.sizes > 2).sum())
    shown = min(len(partition), limit, max(worth_a_mark, _FEWEST_TO_SHOW))

    sizes = _sizes(look, partition, shown)
    area = f"; its area shows its {sizes.title}" if sizes else ""
    caption.append(f"Each circle is one {one}{area}.")
    coloring = _coloring(look, partition, shown)
    if look.color not in ("cluster", "none"):
        typical = "median" if coloring.is_ordered else "commonest"
        caption.append(f"Its colour is its {typical} {coloring.title}.")
    lines = _lines(partition, shown)
    if len(lines):
        by = lines.weight_name
        if graph.has_negatives:
            by = "net weight, of either sign"
        has_menu = graph.domain.has_menu and menu_nodes(graph).any()
        aside = ", not counting the menu" if has_menu else ""
        caption.append(f"Lines join each to the two with which it shares most {by}{aside}.")
    rest = partition.sizes[shown:].tolist()
    if rest:
        in_all = f", with {counted(sum(rest), node)} in all" if sum(rest) > len(rest) else ""
        caption.append(f"Left out: {partition.rest(shown, 'smaller')}{in_all}.")

    names, counts = partition.names[:shown], partition.sizes[:shown]
    marks = Marks(
        nouns=partition.nouns,
        ids=names,
        labels=[""] * shown if look.style.label == "none" else names,
        coloring=coloring,
        sizes=sizes,
        priority=counts.astype(np.float64),
        is_ringed=np.zeros(shown, bool),
        tooltips=names,
        notes=[counted(count, node) for count in counts.tolist()],
    )
    springs = Springs(springs_of(lines, shown), np.zeros(shown, np.intp))
    title = heading(graph, partition.tally)
    return Scene(title, caption, "bubbles", marks, lines, springs)


def _sizes(look: Look, partition: Partition, shown: int) -> Numbers | None:
    if look.style.size_by is None:
        return Numbers(f"{partition.graph.nouns[0]}s", partition.sizes[:shown].astype(np.float64))
    if look.sizes is None:
        return None
    totals = np.bincount(partition.labels, np.nan_to_num(look.sizes.values))
    return Numbers(f"total {look.sizes.title}", totals[:shown].astype(np.float64))


def _coloring(look: Look, partition: Partition, shown: int) -> Coloring:
    if look.color == "cluster":
        return Coloring(np.arange(shown), [Swatch(category_color(n), "") for n in range(shown)])
    typical = []
    for number in range(shown):
        codes = np.sort(look.coloring.codes[partition.members(number)])
        is_ordered = look.coloring.is_ordered
        typical.append(codes[len(codes) // 2] if is_ordered else np.bincount(codes).argmax())
    return replace(look.coloring, codes=np.array(typical))


def _lines(partition: Partition, shown: int) -> Lines:
    """A line carries both directions, and its arrow points where any edge runs."""
    one_way = _between(partition, shown)
    shared = one_way + one_way.T
    pairs = {
        (min(number, other), max(number, other))
        for number, row in enumerate(shared)
        for other in np.argsort(-np.abs(row), kind="stable")[:_LINES_OF_A_CLUSTER].tolist()
        if row[other] != 0
    }
    firsts, seconds = np.array(sorted(pairs), np.intp).reshape(-1, 2).T
    runs_forward, runs_back = one_way[firsts, seconds] != 0, one_way[seconds, firsts] != 0
    graph = partition.graph
    nowhere = np.zeros(len(pairs), bool)
    weight_name = "strength (1/distance)" if graph.has_distances else "weight"
    return Lines(
        sources=np.where(runs_forward, firsts, seconds),
        targets=np.where(runs_forward, seconds, firsts),
        weights=shared[firsts, seconds],
        is_mutual=runs_forward & runs_back,
        is_on_route=nowhere,
        is_faint=nowhere,
        has_arrows=graph.directed,
        weight_name=weight_name if graph.weighted else f"{graph.nouns[1]}s",
    )


def _between(partition: Partition, shown: int) -> Floats:
    """The weight that runs from each cluster to each other one."""
    graph, labels = partition.graph, partition.labels
    sources, targets, weights = as_strengths(graph).edge_arrays()
    is_counted = labels[sources] != labels[targets]
    if graph.domain.has_menu:
        is_counted &= ~menu_nodes(graph)[targets]
    ends = labels[sources[is_counted]], labels[targets[is_counted]]
    between = csr_array((weights[is_counted], ends), (len(partition), len(partition)))
    dense: Floats = between[:shown][:, :shown].toarray().clip(-_LARGEST_SUM, _LARGEST_SUM)
    return dense
