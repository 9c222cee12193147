"""Colouring nodes by cluster or by depth, with the legend that explains it."""

from dataclasses import dataclass

import numpy as np

from linkgraph.algorithms.clusters import Partition
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.pictures.scene import DEPTH_RAMP, GREY, PALETTE
from linkgraph.text import counted, shorten


@dataclass(frozen=True)
class Coloring:
    keys: Ints
    """For each node, its place in `legend`."""
    legend: list[tuple[str, str]]

    def fill(self, position: int) -> str:
        return self.legend[int(self.keys[position])][0]

    def legend_of(self, positions: Ints) -> list[tuple[str, str]]:
        return [self.legend[key] for key in np.unique(self.keys[positions]) if self.legend[key][1]]


def plain(graph: IndexedGraph) -> Coloring:
    return Coloring(np.zeros(len(graph), np.intp), [("#dbe8f5", "")])


def by_cluster(partition: Partition) -> Coloring:
    graph = partition.graph
    # A cluster of a bare graph is named after one of its nodes.
    lead = "" if graph.is_site or partition.by == "folder" else "with "
    legend = [
        (color, f"{lead}{shorten(name, 40)} ({counted(size, graph.nouns[0])})")
        for color, name, size in zip(PALETTE, partition.names, partition.sizes, strict=False)
    ]
    if rest := partition.sizes[len(legend) :].tolist():
        one, many = partition.nouns
        legend.append(
            (GREY, f"{counted(len(rest), f'other {one}', f'other {many}')} ({sum(rest):,})")
        )
    return Coloring(np.minimum(partition.labels, len(PALETTE)), legend)


def by_depth(graph: IndexedGraph, steps: Ints) -> Coloring:
    """Where there are more depths than colours, each colour takes several."""
    deepest = int(steps.max())
    span = deepest // len(DEPTH_RAMP) + 1
    bands = deepest // span + 1
    keys = np.where(steps == UNREACHED, bands, steps // span)
    counts = np.bincount(keys, minlength=bands + 1)
    unit = graph.step_noun
    legend = []
    for band in range(bands):
        low, high = band * span, min(band * span + span - 1, deepest)
        depths = counted(low, unit) if low == high else f"{low:,} to {high:,} {unit}s"
        shade = band * min(len(DEPTH_RAMP) - 1, max(bands - 1, 4)) // max(bands - 1, 1)
        legend.append((DEPTH_RAMP[shade], f"{depths} ({counts[band]:,})" if high else "start"))
    return Coloring(keys, [*legend, (GREY, f"unreachable ({counts[bands]:,})")])
