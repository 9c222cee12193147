"""The views of clusters: the map, on which every node is a dot, and the overview."""

from collections import Counter
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.parts import Parts
from linkgraph.algorithms.ties import menu_nodes, shares_of_rows, ties
from linkgraph.algorithms.variables import Numbers
from linkgraph.graph import Floats
from linkgraph.pictures.coloring import Coloring, colored_clusters, rest_swatch
from linkgraph.pictures.frame import Swatch
from linkgraph.pictures.palette import CATEGORIES, category_color
from linkgraph.pictures.scene import (
    MOST_IN_A_FIGURE,
    MOST_WITH_EVERY_LABEL,
    MOST_WITH_TRUE_LINES,
    Lines,
    Marks,
    NamedParts,
    Regions,
    Scene,
    Springs,
)
from linkgraph.pictures.views.appearance import Appearance, heading
from linkgraph.pictures.views.edges import (
    GraphEdges,
    affinity,
    choose_edges,
    largest_in_each_row,
    springs_of,
    strongest,
)
from linkgraph.text import counted

# With more of each node's ties, the clusters run into one another.
_SPRINGS_OF_A_NODE = 5
_SPRINGS_IN_A_SMALL_GRAPH = 8
_PULL_OF_A_LINE = 0.15
_MOST_REGIONS = 300

_FEWEST_TO_SHOW = 8
_LINES_OF_A_CLUSTER = 2
_LARGEST_SUM = 8e307  # Two of them still add up to a number.


def map_of(look: Appearance, *, with_every_edge: bool) -> Scene:
    analysed = look.analysed
    graph = analysed.graph
    caption = [f"{graph.totals}."]
    is_large = len(graph) > MOST_IN_A_FIGURE
    if analysed.is_asked_for_clusters and analysed.partition.is_one_lump:
        caption.append(_one_holds_most(analysed.partition))
        analysed = replace(analysed, chosen_partition=analysed.usual)
        look = replace(look, analysed=analysed)
    are_clusters_seen = look.shows_regions or look.color == "cluster"
    if not is_large and not are_clusters_seen:
        analysed = analysed.by("none")
    partition = analysed.partition
    if is_large and are_clusters_seen and not partition.is_real:
        caption.append(_by_chance(partition))
    parts = analysed.parts_of_partition if is_large and analysed.shows_clusters else None
    levels = [partition.labels] if parts is None else [partition.labels, parts.labels]

    edges = GraphEdges(look)
    everything = np.arange(len(graph))
    choice = choose_edges(edges, with_every_edge=with_every_edge)
    if choice is not None and len(graph) <= MOST_WITH_TRUE_LINES:
        lines = edges.lines(everything, choice.drawn, choice.faint)
        close = affinity(springs_of(lines, len(graph)), levels, analysed.seed)
        springs = largest_in_each_row(close, _SPRINGS_IN_A_SMALL_GRAPH)
    else:
        close = affinity(ties(graph), levels, analysed.seed)
        springs = largest_in_each_row(close, _SPRINGS_OF_A_NODE)
        choice = choice or strongest(edges, springs)
        lines = edges.lines(everything, choice.drawn, choice.faint)
        of_lines = shares_of_rows(springs_of(lines, len(graph)))
        springs = shares_of_rows(springs) + _PULL_OF_A_LINE * of_lines
    if choice.is_sample and not graph.weighted:
        lines = replace(lines, has_arrows=False)

    marks = look.marks(everything)
    marks = replace(marks, priority=_in_turns(marks.priority, partition))
    regions = _regions(look, partition)
    if regions is not None and regions.repeats_colors:
        marks = replace(marks, coloring=_repeating(partition, regions.count))
    if regions is not None:
        regions = replace(regions, parts=_named(parts, regions))
        caption.append(f"A tinted region is {_one(partition.nouns[0])}.")
    caption.append(choice.sentence)
    groups = partition.labels if is_large or are_clusters_seen else None
    arrangement = Springs(springs, edges.distances(everything), groups)
    return Scene(look.title, caption, "dots", marks, lines, arrangement, regions)


def _one_holds_most(partition: Partition) -> str:
    share = "all" if len(partition) == 1 else f"{partition.sizes[0]:,}"
    return f"One {partition.nouns[0]} holds {share} of the {partition.graph.nouns[0]}s."


def _by_chance(partition: Partition) -> str:
    if partition.is_undivided:
        return f"The {partition.graph.domain.whole_noun} has no real communities."
    return f"The communities fail the test against random {partition.graph.nouns[1]}s."


def _named(parts: Parts | None, regions: Regions) -> NamedParts | None:
    """None if the names only list members, which have labels of their own."""
    # Only its colour tells a part's name from a node's.
    has_colored_names = bool(regions.names) and regions.colors_marks
    if parts is None or not has_colored_names:
        return None
    names = {part: parts.names[part] for part in parts.divided if not parts.naming[part].listed}
    return NamedParts(parts.labels, names) if names else None


def _one(noun: str) -> str:
    return f"an {noun}" if noun[:1] in "aeio" else f"a {noun}"


def _regions(look: Appearance, partition: Partition) -> Regions | None:
    count = min(partition.several_count, _MOST_REGIONS)
    if len(partition) == 1 or not count or not look.shows_regions:
        return None
    # In a figure, the regions' names would crowd out the nodes', so the legend has them.
    is_large = len(partition.graph) > MOST_IN_A_FIGURE
    has_many = colored_clusters(partition) > len(CATEGORIES)
    is_off_the_legend = is_large and (has_many or not partition.is_named_by_members)
    # A member's name on its region would only hide the labels that say the same.
    is_said = partition.is_named_by_members and len(partition.graph) <= MOST_WITH_EVERY_LABEL
    is_named = is_off_the_legend and not is_said and look.style.label != "none"
    names = partition.captions[:count] if is_named else []
    colors_marks = look.color == "cluster"
    repeats_colors = (
        colors_marks and look.palette.is_usual and (is_named or (is_large and has_many))
    )
    return Regions(partition.labels, count, names, partition.nouns, colors_marks, repeats_colors)


def _repeating(partition: Partition, count: int) -> Coloring:
    """A colour for each region. The rest are grey."""
    swatches = [Swatch(category_color(number), "") for number in range(count)]
    swatches.append(rest_swatch(partition, count, "smaller"))
    return Coloring(np.minimum(partition.labels, count), swatches, partition.nouns[0])


def _in_turns(scores: Floats, partition: Partition) -> Floats:
    """Priorities that favour the leaders of each cluster, so that labels spread over the map."""
    order = np.argsort(-scores, kind="stable")
    overall = np.argsort(order)
    by_cluster = order[np.argsort(partition.labels[order], kind="stable")]
    starts = np.cumsum(partition.sizes) - partition.sizes
    within = np.argsort(by_cluster) - starts[partition.labels]
    turns = (within + 0.5) * np.sqrt(len(scores) / partition.sizes[partition.labels])
    priorities: Floats = -np.minimum(turns * len(partition) ** 0.5, 2.0 * overall)
    return priorities


def overview(look: Appearance, limit: int) -> Scene:
    analysed = look.analysed
    graph = analysed.graph
    node = graph.nouns[0]
    partition = analysed.partition
    caption = [f"{graph.totals}."]
    if partition.is_one_lump:
        caption.append(_one_holds_most(partition))
        partition = analysed.usual
    one = partition.nouns[0]
    # Stray nodes get no mark where there is enough else to see.
    worth_a_mark = int((partition.sizes > 2).sum())
    shown = min(len(partition), limit, max(worth_a_mark, _FEWEST_TO_SHOW))
    if partition.by == "sections":
        shown = min(partition.group_count, limit)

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
        has_menu = graph.has_menu and menu_nodes(graph).any()
        aside = ", not counting the menu" if has_menu else ""
        if partition.content is not None:
            aside = " in the content"
        caption.append(f"Lines join each to the two with which it shares most {by}{aside}.")
    rest = partition.sizes[shown:].tolist()
    if rest:
        in_all = (
            f", with {counted(sum(rest), node)} in all"
            if sum(rest) > len(rest) and shown < partition.group_count
            else ""
        )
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
    springs = Springs(springs_of(lines, shown))
    title = heading(graph, partition.tally)
    return Scene(title, caption, "bubbles", marks, lines, springs)


def _sizes(look: Appearance, partition: Partition, shown: int) -> Numbers | None:
    if look.style.size_by is None:
        return Numbers(f"{partition.graph.nouns[0]}s", partition.sizes[:shown].astype(np.float64))
    if look.sizes is None:
        return None
    totals = np.bincount(partition.labels, np.nan_to_num(look.sizes.values))
    return Numbers(f"total {look.sizes.title}", totals[:shown].astype(np.float64))


def _coloring(look: Appearance, partition: Partition, shown: int) -> Coloring:
    if look.color == "cluster":
        # Each has its name, so our own colours may repeat.
        colors = cycle(look.palette.colors_of(partition.names[:shown], partition.nouns[0]))
        return Coloring(np.arange(shown), [Swatch(color, "") for color in islice(colors, shown)])
    typical = []
    for number in range(shown):
        codes = np.sort(look.coloring.codes[partition.members(number)])
        is_ordered = look.coloring.is_ordered
        typical.append(codes[len(codes) // 2] if is_ordered else np.bincount(codes).argmax())
    circles = Counter(typical)
    swatches = [
        replace(swatch, note=f" ({counted(circles[code], *partition.nouns)})")
        for code, swatch in enumerate(look.coloring.swatches)
    ]
    return replace(look.coloring, codes=np.array(typical), swatches=swatches)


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
    dense: Floats = partition.flows[:shown][:, :shown].toarray().clip(-_LARGEST_SUM, _LARGEST_SUM)
    np.fill_diagonal(dense, 0)
    return dense
