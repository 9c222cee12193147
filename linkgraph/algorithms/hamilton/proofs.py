"""Quick proofs that a graph has no Hamiltonian route. Each raises `Impossible` with its reason."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, maximum_bipartite_matching

from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.algorithms.search import Impossible
from linkgraph.algorithms.wave import spread
from linkgraph.indexed import Mask
from linkgraph.text import listed

MAX_MATCHED_EDGES = 200_000
"""scipy's matching cannot be interrupted, so it is tried only where it is sure to be quick."""


def refute(problem: Problem) -> None:
    """Try each proof, the cheapest first."""
    arcs = problem.arcs
    links = arcs + arcs.T if problem.graph.directed else arcs
    proofs = [_parts, _ends, _parity, _cut_nodes, _cover]
    if problem.graph.directed:
        proofs[1:2] = _dead_ends, _ends, _strong_parts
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
    if no_exit.sum() > (not problem.closed):
        raise Impossible(f"no {edge} leads out of {_names(problem, no_exit)}")
    no_entry = np.bincount(problem.arcs.indices, minlength=len(problem)) == 0
    if problem.start is not None and not problem.closed:
        no_entry[problem.start] = False
    if no_entry.sum() > (problem.start is None and not problem.closed):
        raise Impossible(f"no {edge} leads into {_names(problem, no_entry)}")


def _ends(problem: Problem, links: csr_array) -> None:
    """A node with one neighbour can only end a path."""
    leaves = np.diff(links.indptr) == 1
    if problem.closed:
        if leaves.any() and len(problem) > 2:
            raise Impossible(f"there is only one neighbour for {_names(problem, leaves)}")
        return
    if problem.start is not None:
        leaves[problem.start] = False
    if leaves.sum() > 1 + (problem.start is None):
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
    entries = np.bincount(between.indices, minlength=count)
    ready = np.flatnonzero(entries == 0)
    if problem.start is not None and labels[problem.start] not in ready:
        raise Impossible(f"not every node can be reached from {_name(problem, problem.start)}")
    for _ in problem.clock.watch(range(count)):
        if len(ready) > 1:
            one, other = (_name(problem, np.argmax(labels == label).item()) for label in ready[:2])
            raise Impossible(f"neither of {one} and {other} can be reached from the other")
        following = between.indices[between.indptr[ready[0]] : between.indptr[ready[0] + 1]]
        entries[following] -= 1
        ready = following[entries[following] == 0]


def _parity(problem: Problem, links: csr_array) -> None:
    """A route through a bipartite graph changes sides at every step."""
    sides = spread(links, problem.start or 0).steps % 2
    if (np.repeat(sides, np.diff(links.indptr)) == sides[links.indices]).any():
        return
    own, other = np.bincount(sides).tolist()
    reason = f"the graph is bipartite, with sides of {max(own, other):,} and {min(own, other):,}"
    if abs(own - other) > (not problem.closed):
        raise Impossible(f"{reason}, and a {problem.noun} alternates between them")
    if problem.start is not None and own < other:
        raise Impossible(f"{reason}, and {_name(problem, problem.start)} is on the smaller")


def _cut_nodes(problem: Problem, links: csr_array) -> None:
    """Without one node a cycle stays in one piece, and a path in two (Hopcroft and Tarjan)."""
    neighbours = list(problem.rows(links))
    depth, pieces = [1] + [0] * (len(problem) - 1), [0] + [1] * (len(problem) - 1)
    highest = depth[:]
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
            pieces[parent] += highest[node] >= depth[parent]
    for node, count in enumerate(pieces):
        if count > (1 if problem.closed or node == problem.start else 2):
            raise Impossible(f"removing {_name(problem, node)} cuts the graph into {count:,} parts")


def _cover(problem: Problem, links: csr_array) -> None:
    """Each node needs a successor of its own (Hall)."""
    if problem.ring.nnz <= MAX_MATCHED_EDGES and maximum_bipartite_matching(problem.ring).min() < 0:
        raise Impossible("some nodes lead to too few others for each to have its own successor")
