"""The view whose boxes are clusters."""

import textwrap

import numpy as np

from linkgraph.algorithms.clusters import Partition
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.pictures.scene import Arrow, Box, Scene, cluster_color
from linkgraph.pictures.subject import Subject, label_lines
from linkgraph.text import counted

_FEWEST_TO_SHOW = 8


def overview(subject: Subject, limit: int) -> Scene:
    graph, (node, edge) = subject.graph, subject.graph.nouns
    partition, caption = subject.partition, [f"{graph.totals}."]
    if partition.is_one_lump:
        share = "all" if len(partition) == 1 else f"{partition.sizes[0]:,}"
        caption.append(f"One {partition.nouns[0]} holds {share} of the {node}s.")
        partition = subject.communities
    one, many = partition.nouns
    shown = shown_clusters(partition, limit)
    arrows = _strongest_links(partition, shown)
    caption.append(f"Each box is a {one}, sized by its {node}s.")
    if arrows:
        caption.append(f"Lines show the strongest ties of each: the wider, the more {edge}s.")
    if rest := partition.sizes[shown:].tolist():
        smaller = counted(len(rest), f"smaller {one}", f"smaller {many}")
        caption.append(f"Left out: {smaller} with {counted(sum(rest), node)}.")

    scale = np.log(partition.sizes[:shown])
    scale = (scale - scale.min()) / max(np.ptp(scale), 2)
    fills, legend = [cluster_color(number) for number in range(shown)], []
    if subject.color != "cluster":
        typical = np.array([_typical_member(subject, partition, n) for n in range(shown)])
        fills, legend = (
            list(map(subject.coloring.fill, typical)),
            subject.coloring.legend_of(typical),
        )
        caption += ["Its colour is its median depth."] * (subject.color == "depth")
    boxes = [
        Box(
            _name_lines(name),
            f"{name} – {graph.names[partition.leaders(number)[0]]}",
            fills[number],
            float(scale[number]),
            note=counted(int(partition.sizes[number]), node),
        )
        for number, name in enumerate(partition.names[:shown])
    ]
    title = subject.title(counted(len(partition), one, many))
    return Scene(title, caption, boxes, arrows, graph.directed, legend, of_clusters=True)


def shown_clusters(partition: Partition, limit: int) -> int:
    """How many get a box. Stray nodes get none where there is enough else to see."""
    return min(len(partition), limit, max(int((partition.sizes > 2).sum()), _FEWEST_TO_SHOW))


def _name_lines(name: str) -> list[str]:
    return textwrap.wrap(name, 22, break_on_hyphens=False) if " " in name else label_lines(name)


def _typical_member(subject: Subject, partition: Partition, number: int) -> int:
    members = partition.members(number)
    steps = subject.wave.steps[members] if subject.color == "depth" else members
    order = np.argsort(np.where(steps == UNREACHED, len(subject.graph), steps), kind="stable")
    return int(members[order[len(order) // 2]])


def _strongest_links(partition: Partition, shown: int) -> list[Arrow]:
    """For each cluster, the others that it links to most and that link to it most."""
    counts = partition.links[:shown][:, :shown].toarray()
    shared = counts + counts.T
    pairs: set[tuple[int, int]] = set()
    for number in range(shown):
        if partition.graph.directed:
            others = [counts[number].argmax(), counts[:, number].argmax()]
        else:
            others = np.argsort(-shared[number], kind="stable")[:2].tolist()
        pairs.update(
            (min(number, o), max(number, o)) for o in map(int, others) if shared[number, o]
        )
    most = np.log(max([2, *(shared[pair] for pair in pairs)]))
    arrows = []
    for pair in sorted(pairs):
        source, target = pair if counts[pair] >= counts[pair[::-1]] else pair[::-1]
        strength = float((np.log(shared[pair]) / most) ** 2)
        both_ways = bool(counts[target, source])
        arrows.append(Arrow(source, target, strength, both_ways=both_ways))
    return arrows
