"""The findings about whole pages, from the shape of the graph."""

from collections.abc import Iterator

import numpy as np

from linkgraph import attributes
from linkgraph.algorithms.redirects import destinations, is_meant_to_be_reached, marked
from linkgraph.algorithms.wave import UNREACHED, spread
from linkgraph.auditing.kinds import Finding
from linkgraph.auditing.link_findings import recorded_column
from linkgraph.indexed import IndexedGraph, Mask
from linkgraph.text import counted


def page_findings(graph: IndexedGraph, start: int, max_depth: int) -> Iterator[Finding]:
    names, steps = graph.names, spread(graph.adjacency, start).steps
    counts = is_meant_to_be_reached(graph)
    is_unreachable = counts & (steps == UNREACHED)
    has_no_way_on = graph.out_degrees == graph.pattern.diagonal()
    is_dead_end = counts & has_no_way_on & ~marked(graph, attributes.UNREADABLE)

    def chosen(mask: Mask) -> list[int]:
        return list(graph.name_order[mask[graph.name_order]].tolist()) if mask.any() else []

    for name, reason in recorded_column(graph, attributes.UNREADABLE).items():
        yield Finding("unreadable", name, [name], str(reason))
    for kind, mask in {
        "orphan": is_unreachable & ~_is_linked(graph),
        "unreachable": is_unreachable,
        "dead-end": is_dead_end & graph.directed,
    }.items():
        yield from (Finding(kind, names[position], [names[position]]) for position in chosen(mask))
    for position in sorted(chosen(counts & (steps > max_depth)), key=lambda p: -steps[p]):
        depth = counted(int(steps[position]), graph.step_noun)
        yield Finding("deep", names[position], [names[position]], depth)


def _is_linked(graph: IndexedGraph) -> Mask:
    """From another page, perhaps through stubs. A stub that nothing links to does not count."""
    sources = np.repeat(np.arange(len(graph), dtype=np.int32), graph.out_degrees)
    ends = destinations(graph)[graph.adjacency.indices]
    is_linked = np.zeros(len(graph), bool)
    is_linked[ends[(ends != sources) & ~marked(graph, attributes.REDIRECT)[sources]]] = True
    return is_linked
