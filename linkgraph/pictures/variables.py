"""What ``--color``, ``--size-by`` and ``--label`` may name: a value for each node."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linkgraph.advice import option
from linkgraph.algorithms.columns import COMPUTED_COLUMNS, Column, column_named
from linkgraph.algorithms.measures import MEASURES, measured
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.variables import (
    NO_VALUE,
    Categories,
    Numbers,
    Variable,
    attribute,
)
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.errors import InputError
from linkgraph.pictures.analysed_graph import AnalysedGraph
from linkgraph.pictures.canvas.lettering import figure


def chosen_column(analysed: AnalysedGraph, name: str, flag: str, keywords: Sequence[str]) -> Column:
    """`keywords` are what `flag` takes beside the columns of `nodes`."""
    try:
        return column_named(analysed.graph, name, [*COMPUTED_COLUMNS, "cluster", *keywords])
    except InputError as error:
        raise InputError(f"{flag}: {error}") from None


def variable(analysed: AnalysedGraph, column: Column) -> Variable:
    if column.is_attribute:
        return attribute(analysed.graph, column.name)
    if column.name in MEASURES:
        return measure(analysed, column.name)
    if column.name == "depth":
        return depths(analysed)
    partition = partition_named(analysed, column.name)
    return Categories(partition.nouns[0], partition.labels, partition.names)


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
        found = variable(analysed, chosen_column(analysed, analysed.measure, option("by"), []))
        if isinstance(found, Numbers):
            return found
    title = "PageRank, unweighted" if analysed.graph.has_negatives else "PageRank"
    return Numbers(title, analysed.prominence)


def partition_named(analysed: AnalysedGraph, name: str) -> Partition:
    if name == "cluster":
        return analysed.partition
    if name in ("community", "community_name"):
        return analysed.communities
    if name in ("part", "part_name"):
        return (
            replace(analysed, chosen_partition=analysed.communities).parts or analysed.communities
        )
    return Partition(analysed.graph, "components" if name == "component" else name)
