"""What ``--color``, ``--size-by`` and ``--label`` may name: a value for each node."""

import difflib
import math
from collections.abc import Sequence

import numpy as np

from linkgraph.algorithms.measures import MEASURES, measured
from linkgraph.algorithms.node_table import COMPUTED
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.variables import (
    NO_VALUE,
    Categories,
    Numbers,
    Variable,
    attribute,
    attribute_names,
)
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.errors import InputError
from linkgraph.pictures.analysed_graph import AnalysedGraph
from linkgraph.pictures.canvas.lettering import figure
from linkgraph.text import listed

_CLUSTERS = ("cluster", "community", "component", "folder")


def variable(analysed: AnalysedGraph, name: str, flag: str, keywords: Sequence[str]) -> Variable:
    """An attribute comes before a measure of its name. `keywords` are what else `flag` takes."""
    graph = analysed.graph
    if name in attribute_names(graph):
        return attribute(graph, name)
    name = str(name).removeprefix(COMPUTED)
    if name in MEASURES:
        return measure(analysed, name)
    if name == "depth":
        return depths(analysed)
    if name in _CLUSTERS:
        partition = partition_named(analysed, name)
        return Categories(partition.nouns[0], partition.labels, partition.names)

    attributes = list(map(str, attribute_names(graph)))
    others = [*MEASURES, "depth", *_CLUSTERS]
    near = difflib.get_close_matches(name.lower(), [*attributes, *others, *keywords], 1)
    guess = f" (did you mean {near[0]!r}?)" if near else ""
    raise InputError(
        f"{flag}: there is no attribute or measure {name!r}{guess}. "
        f"Attributes: {listed(attributes, 40) or 'none'}. "
        f"Others: {', '.join(dict.fromkeys([*others, *keywords]))}"
    )


def measure(analysed: AnalysedGraph, name: str) -> Numbers:
    graph, kept = analysed.whole
    found = measured(graph, name, analysed.budget)
    return Numbers(found.title, found.values[kept].astype(np.float64))


def depths(analysed: AnalysedGraph) -> Numbers:
    wave = analysed.wave
    is_unreached = wave.steps == UNREACHED
    if wave.lengths is None:
        return Numbers("depth", np.where(is_unreached, np.nan, wave.steps))
    return Numbers("distance", np.where(is_unreached, np.nan, wave.lengths))


def text_of(found: Variable, position: int) -> str:
    if isinstance(found, Numbers):
        value = float(found.values[position])
        return "" if math.isnan(value) else figure(value)
    code = int(found.codes[position])
    return "" if code == NO_VALUE else found.names[code]


def usual_ranking(analysed: AnalysedGraph) -> Numbers:
    """What the nodes are ranked by where the user names nothing."""
    if analysed.measure in MEASURES:
        return measure(analysed, analysed.measure)
    if analysed.measure is not None:
        found = variable(analysed, analysed.measure, "--by", [])
        if isinstance(found, Numbers):
            return found
    title = "PageRank, unweighted" if analysed.graph.has_negatives else "PageRank"
    return Numbers(title, analysed.prominence)


def partition_named(analysed: AnalysedGraph, name: str) -> Partition:
    if name == "cluster":
        return analysed.partition
    if name == "community":
        return analysed.communities
    return Partition(analysed.graph, "components" if name == "component" else name)
