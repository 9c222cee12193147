"""Quick proofs that a graph has no Hamiltonian route. Each raises `Impossible` with its reason."""

from __future__ import annotations

import numpy as np
from scipy.sparse import block_array, csr_array
from scipy.sparse.csgraph import connected_components, maximum_flow

from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.algorithms.search import Impossible
from linkgraph.algorithms.wave import spread
from linkgraph.graph import Mask
from linkgraph.text import listed

MAX_MATCHED_EDGES = 200_000
"""scipy's flow cannot be interrupted, so it is tried only where it is sure to be quick."""


def refute(problem: Problem) -> None:
    """Try each proof, the cheapest first."""
    arcs = problem.arcs
    if problem.graph.directed:
        links = arcs + arcs.T
        proofs = [_parts, _dead_ends, _ends, _strong_parts, _parity, _cut_nodes, _successors]
    else:
        links = arcs
        proofs = [_parts, _ends, _parity, _cut_nodes, _successors]
    for proof in proofs:
        problem.clock.check()
        proof(problem, links)


def _name(problem: Problem, *positions: int) -> str:
    return listed([problem.graph.nodes[position] for position in positions], most=3)


def _names(problem: Problem, mask: Mask) -> str:
    return _name(problem, *np.flatnonzero(mask).tolist())


def _parts(problem: Problem, links: csr_array) -> None:
    count, _ = connected_components(links, directed=False)
    if count > 1:
        raise Impossible(f"the graph is not connected: it has {count:,} components")


def _dead_ends(problem: Problem, links: csr_array) -> None:
    edge = problem.graph.nouns[1]
    no_exit = np.diff(problem.arcs.indptr) == 0
    last_nodes = 0 if problem.closed else 1
    if no_exit.sum() > last_nodes:
        raise Impossible(f"no {edge} leads out of {_names(problem, no_exit)}")
    no_entry = np.bincount(problem.arcs.indices, minlength=len(problem)) == 0
    first_nodes = 0 if problem.closed else 1
    if problem.start is not None and not problem.closed:
        no_entry[problem.start] = False
        first_nodes = 0
    if no_entry.sum() > first_nodes:
        raise Impossible(f"no {edge} leads into {_names(problem, no_entry)}")


def _ends(problem: Problem, links: csr_array) -> None:
    """A node with one neighbour can only end a path."""
    leaves = np.diff(links.indptr) == 1
    if problem.closed:
        if leaves.any() and len(problem) > 2:
            raise Impossible(f"there is only one neighbour for {_names(problem, leaves)}")
        return
    free_ends = 2
    if problem.start is not None:
        leaves[problem.start] = False
        free_ends = 1
    if leaves.sum() > free_ends:
        raise Impossible(
            f"{_names(problem, leaves)} have one neighbour each, and cannot all end the path"
        )


def _strong_parts(problem: Problem, links: csr_array) -> None:
    """A route never returns to a strong component, so a path needs them all in one line."""
    count, labels = connected_components(problem.arcs, connection="strong")
    if count == 1:
        return
    if problem.closed:
        raise Impossible(f"the graph is not strongly connected: it has {count:,} strong components")
    sources, targets = (labels[ends] for ends in problem.arcs.nonzero())
    crossing = sources != targets
    between = csr_array((crossing[crossing], (sources[crossing], targets[crossing])), (count,) * 2)
    entries = np.bincount(between.indices, minlength=count).tolist()
    ready = [label for label in range(count) if entries[label] == 0]
    if problem.start is not None and labels[problem.start] not in ready:
        raise Impossible(f"not every node can be reached from {_name(problem, problem.start)}")
    onward = list(problem.rows(between))
    for _ in problem.clock.watch(range(count)):
        if len(ready) > 1:
            one, other = (_name(problem, np.argmax(labels == label).item()) for label in ready[:2])
            raise Impossible(f"neither of {one} and {other} can be reached from the other")
        for label in onward[ready.pop()]:
            entries[label] -= 1
            if entries[label] == 0:
                ready.append(label)


def _parity(problem: Problem, links: csr_array) -> None:
    """A route through a bipartite graph changes sides at every step."""
    sides = spread(links, problem.start or 0).steps % 2
    stays_on_its_side = np.repeat(sides, np.diff(links.indptr)) == sides[links.indices]
    if stays_on_its_side.any():
        return
    own, other = np.bincount(sides).tolist()
    reason = f"the graph is bipartite, with sides of {max(own, other):,} and {min(own, other):,}"
    allowed_gap = 0 if problem.closed else 1
    if abs(own - other) > allowed_gap:
        raise Impossible(f"{reason}, and a {problem.noun} alternates between them")
    if problem.start is not None and own < other:
        raise Impossible(f"{reason}, and {_name(problem, problem.start)} is on the smaller")


def _cut_nodes(problem: Problem, links: csr_array) -> None:
    """Without one node a cycle stays in one piece, and a path in two (Hopcroft and Tarjan)."""
    neighbours = list(problem.rows(links))
    depth = [1] + [0] * (len(problem) - 1)
    pieces = [0] + [1] * (len(problem) - 1)
    highest = depth.copy()
    stack = [(0, iter(neighbours[0]))]
    for _ in problem.clock.watch(range(2 * len(problem) - 2)):
        node, untried = stack[-1]
        for other in untried:
            if not depth[other]:
                depth[other] = highest[other] = len(stack) + 1
                stack.append((other, iter(neighbours[other])))
                break
            if depth[other] < highest[node]:
                highest[node] = depth[other]
        else:
            stack.pop()
            parent = stack[-1][0]
            highest[parent] = min(highest[parent], highest[node])
            if highest[node] >= depth[parent]:
                pieces[parent] += 1
    for node, count in enumerate(pieces):
        allowed = 1 if problem.closed or node == problem.start else 2
        if count > allowed:
            raise Impossible(f"removing {_name(problem, node)} cuts the graph into {count:,} parts")


def _successors(problem: Problem, links: csr_array) -> None:
    """Each node needs a successor of its own (Hall)."""
    adjacency = problem.arcs_with_hub
    if adjacency.nnz <= MAX_MATCHED_EDGES and _largest_matching(adjacency) < adjacency.shape[0]:
        raise Impossible("some nodes lead to too few others for each to have its own successor")


def _largest_matching(arcs: csr_array) -> int:
    """As a flow, because scipy's own matching takes minutes on some dense graphs of 500 nodes."""
    size = arcs.shape[0]
    everyone = np.ones((1, size), np.int32)
    source_to_tails = [csr_array((1, 1), dtype=np.int32), everyone, None, None]
    tails_to_heads = [None, None, arcs, None]
    heads_to_sink = [None, None, None, everyone.T]
    from_the_sink = [None, None, None, csr_array((1, 1), dtype=np.int32)]
    network = block_array(
        [source_to_tails, tails_to_heads, heads_to_sink, from_the_sink], format="csr"
    )
    return int(maximum_flow(network.astype(np.int32), 0, 2 * size + 1).flow_value)
