"""The view of every node as a dot, on the regions of its clusters."""

from dataclasses import replace

import numpy as np

from linkgraph.algorithms.partition import Partition, Parts
from linkgraph.algorithms.ties import shares_of_rows, ties
from linkgraph.indexed import Floats
from linkgraph.pictures.coloring import Coloring, colored_clusters, rest_swatch
from linkgraph.pictures.legend import Swatch
from linkgraph.pictures.palette import CATEGORIES, category_color
from linkgraph.pictures.scene import (
    MOST_WITH_EVERY_LABEL,
    MOST_WITH_TRUE_LINES,
    NamedParts,
    Regions,
    Scene,
    Springs,
)
from linkgraph.pictures.views.affinity import affinity, largest_in_each_row
from linkgraph.pictures.views.choice import choose_edges, strongest
from linkgraph.pictures.views.edges import GraphEdges, springs_of
from linkgraph.pictures.views.look import Look

# With more of each node's ties, the clusters run into one another.
_SPRINGS_OF_A_NODE = 5
_SPRINGS_IN_A_SMALL_GRAPH = 8
# Below this, the regions' names would crowd out the nodes', so the legend has them.
_FEWEST_FOR_NAMED_REGIONS = 150
_PULL_OF_A_LINE = 0.15
_MOST_REGIONS = 300


def map_of(look: Look, *, with_every_edge: bool) -> Scene:
    analysed = look.analysed
    graph = analysed.graph
    caption = [f"{graph.totals}."]
    partition = analysed.partition
    if partition.is_one_lump:
        caption.append(_one_holds_most(partition))
        analysed = replace(analysed, chosen_partition=analysed.communities)
        look = replace(look, analysed=analysed)
        partition = analysed.partition
    is_large = len(graph) >= _FEWEST_FOR_NAMED_REGIONS
    if is_large and not partition.is_real:
        caption.append(_by_chance(partition))
    parts = analysed.parts if is_large and partition.by == "communities" else None
    levels = [partition.labels] if parts is None else [partition.labels, parts.labels]

    edges = GraphEdges(analysed)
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
    arrangement = Springs(springs, partition.labels)
    return Scene(look.title, caption, "dots", marks, lines, arrangement, regions)


def _one_holds_most(partition: Partition) -> str:
    share = "all" if len(partition) == 1 else f"{partition.sizes[0]:,}"
    return f"One {partition.nouns[0]} holds {share} of the {partition.graph.nouns[0]}s."


def _by_chance(partition: Partition) -> str:
    if partition.is_undivided:
        return f"The {partition.graph.domain.whole_noun} has no real communities."
    return f"Random {partition.graph.nouns[1]}s would form communities about as clear."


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


def _regions(look: Look, partition: Partition) -> Regions | None:
    count = min(int((partition.sizes > 1).sum()), _MOST_REGIONS)
    if len(partition) == 1 or not count or look.color == "none":
        return None
    is_large = len(partition.graph) >= _FEWEST_FOR_NAMED_REGIONS
    has_many = colored_clusters(partition) > len(CATEGORIES)
    is_off_the_legend = is_large and (has_many or not partition.is_named_by_members)
    # A member's name on its region would only hide the labels that say the same.
    is_said = partition.is_named_by_members and len(partition.graph) <= MOST_WITH_EVERY_LABEL
    is_named = is_off_the_legend and not is_said and look.style.label != "none"
    names = partition.captions[:count] if is_named else []
    colors_marks = look.color == "cluster"
    repeats_colors = colors_marks and (is_named or (is_large and has_many))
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
