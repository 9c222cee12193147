"""The flags that choose a graph's edges and say what their weights mean, in their order."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from linkgraph.errors import InputError
from linkgraph.formats.direction import overruled
from linkgraph.formats.modes import projected, two_mode
from linkgraph.graph import IndexedGraph, Mask, check_meaning
from linkgraph.graph.attributes import DISTANCES, MENU, SHAPING, WEIGHTS_ARE
from linkgraph.messages import either, log, option
from linkgraph.options import ReadOptions
from linkgraph.text import counted, shorten


def shaped(
    graph: IndexedGraph, options: ReadOptions, notes: list[str] | None = None, chosen: str = ""
) -> IndexedGraph:
    """What was dropped goes to `notes`, and what a caption must say goes with the graph.

    `chosen` is a sentence on which of the file's edges these are.
    """
    notes = [] if notes is None else notes
    said = [chosen] if chosen else []
    if options.has_two_modes:
        graph = two_mode(graph, notes)
    if options.project:
        graph = projected(graph, options.project, notes)
        other = "columns" if options.project == "rows" else "rows"
        said.append(f"Two {options.project} of the table are tied by the {other} that they share.")
    graph = overruled(_with_meaning(graph, options), options)
    if options.no_loops and graph.loop_count:
        notes.append(f"{counted(graph.loop_count, 'loop')} dropped")
        said.append("Loops are left out.")
        is_loop = graph.adjacency.tocoo(copy=False).row == graph.adjacency.indices
        graph = _keeping(graph, ~is_loop)
    if options.negatives and graph.has_negatives:
        graph, sentence = _without_negatives(graph, options.negatives)
        said.append(sentence)
    if options.threshold is not None:
        graph, sentence = _past_threshold(graph, options.threshold, notes)
        said.append(sentence)
    if options.unweighted:
        graph = replace(graph, adjacency=graph.pattern)
    if options.menu and not graph.has_menu:
        graph = replace(graph, graph_data=graph.graph_data | {MENU.key: "discounted"})
    _check_distances(graph)
    if not said:
        return graph
    caption = " ".join(filter(None, [SHAPING.of(graph), *said]))
    return replace(graph, graph_data=graph.graph_data | {SHAPING.key: caption})


def _with_meaning(graph: IndexedGraph, options: ReadOptions) -> IndexedGraph:
    if options.weights_are is None:
        check_meaning(graph)
        return graph
    if options.weights_are == DISTANCES and options.project:
        raise InputError(
            f"what two nodes share is a strength; leave out {option('weights_are', 'distances')}"
        )
    if not graph.weighted:
        log.warning(f"{option('weights_are')} changes nothing, as no edge has a weight")
    return replace(graph, graph_data=graph.graph_data | {WEIGHTS_ARE.key: options.weights_are})


def _keeping(graph: IndexedGraph, is_kept: Mask) -> IndexedGraph:
    """`is_kept` has an entry for each stored one."""
    stored = graph.adjacency
    kept_before = np.r_[0, np.cumsum(is_kept)]
    starts = kept_before[stored.indptr].astype(stored.indptr.dtype)
    kept = csr_array((stored.data[is_kept], stored.indices[is_kept], starts), stored.shape)
    return replace(graph, adjacency=kept)


def _without_negatives(graph: IndexedGraph, how: str) -> tuple[IndexedGraph, str]:
    if how == "drop":
        return _keeping(graph, graph.adjacency.data >= 0), "Negative weights are left out."
    return replace(graph, adjacency=abs(graph.adjacency)), "Weights are absolute values."


def _past_threshold(
    graph: IndexedGraph, threshold: float, notes: list[str]
) -> tuple[IndexedGraph, str]:
    weights = graph.adjacency.data
    shown = f"{float(threshold):.12g}"
    if WEIGHTS_ARE.of(graph) == DISTANCES:
        is_kept = weights <= threshold
        rule = f"distances of at most {shown}"
    else:
        is_kept = np.abs(weights) >= threshold
        in_size = " in size" if (weights < 0).any() else ""
        rule = f"weights of at least {shown}{in_size}"
    kept = _keeping(graph, is_kept)
    notes.append(
        f"{option('threshold')} kept {kept.edge_count:,} of {counted(graph.edge_count, 'edge')}"
    )
    if len(weights) and not is_kept.any():
        ends = weights.min(), weights.max()
        given = either(f"--threshold {shown}", f"threshold={shown}")
        log.warning("%s leaves no edge: the weights run from %g to %g", given, *ends)
    return kept, f"Only {rule} are kept."


def _check_distances(graph: IndexedGraph) -> None:
    if not graph.has_distances or graph.adjacency.data.min() >= 0:
        return
    sources, targets, weights = graph.edge_arrays()
    first = int(weights.argmin())
    source, target = (shorten(graph.names[ends[first]], 40) for ends in (sources, targets))
    raise InputError(
        "a distance cannot be negative, "
        f"but that from {source!r} to {target!r} is {weights[first]:g}; mend it, "
        f"add {option('negatives', 'drop')}, or leave out {option('weights_are', 'distances')}"
    )
