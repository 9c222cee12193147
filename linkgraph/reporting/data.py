"""What the report's script knows, as columns with an entry for each node."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np

from linkgraph.algorithms.naming.titles import ShortTitles
from linkgraph.auditing.kinds import LINK_KINDS, Finding
from linkgraph.indexed import IndexedGraph, Ints
from linkgraph.pictures.palette import CATEGORIES
from linkgraph.pictures.subject import Subject
from linkgraph.text import printable, shorten

_LONGEST_TEXT = 300


def script_data(subject: Subject, steps: Ints, findings: list[Finding]) -> dict[str, Any]:
    graph, partition = subject.graph, subject.partition
    titles = ShortTitles(graph)
    places = {name: position for position, name in enumerate(graph.names)}
    # For each kind and subject, the nodes that it is found on.
    found: defaultdict[str, list[tuple[str, list[int]]]] = defaultdict(list)
    for finding in findings:
        if finding.kind in LINK_KINDS:
            holders = [places[page] for page in finding.pages if page in places]
            found[finding.kind].append((_text(finding.subject), holders))
        else:
            found[finding.kind] = found[finding.kind] or [("", [])]
            if finding.subject in places:
                found[finding.kind][0][1].append(places[finding.subject])
    return {
        "nouns": [*graph.nouns, graph.step_noun],
        "directed": graph.directed,
        "names": list(map(_text, graph.names)),
        "titles": [_text(titles[position]) for position in range(len(graph))],
        "byName": graph.name_order.tolist(),
        "clusterNames": list(map(_text, partition.names)),
        "colors": CATEGORIES,
        "cluster": partition.labels.tolist(),
        "depth": steps.tolist(),
        "parent": np.maximum(subject.wave.parents, -1).tolist(),
        "rank": [float(f"{score:.3g}") for score in subject.prominence.tolist()],
        "gaps": _gaps(graph),
        "findings": found,
    }


def _text(text: str) -> str:
    return printable(shorten(text, _LONGEST_TEXT))


def _gaps(graph: IndexedGraph) -> list[list[int]]:
    """Each node's targets as the gaps between their numbers, which take half the digits."""
    targets, starts = graph.adjacency.indices, graph.adjacency.indptr
    gaps, firsts = np.diff(targets, prepend=0), starts[:-1][graph.out_degrees > 0]
    gaps[firsts] = targets[firsts]
    return [gaps[start:end].tolist() for start, end in pairwise(starts.tolist())]
