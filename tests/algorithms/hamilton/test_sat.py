"""Probing, gadgets and short cycles, each held against a search that knows none of them."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest
from searches import finished, posed

from linkgraph import count_hamiltonian_routes, hamiltonian_routes
from linkgraph.algorithms.hamilton import sat
from linkgraph.algorithms.hamilton.sat.preprocessing import preprocess
from linkgraph.algorithms.search import Impossible, OutOfReach, answers


def of_gadgets(count, links, rng):
    """Each gadget is a two-way street of four nodes, which has two ways through."""
    graph = nx.DiGraph()
    for gadget in range(count):
        street = [(gadget, place) for place in range(4)]
        nx.add_path(graph, street)
        nx.add_path(graph, street[::-1])
    ports = list(itertools.product(range(count), (0, 3)))
    crossings = [(u, v) for u, v in itertools.permutations(ports, 2) if u[0] != v[0]]
    graph.add_edges_from(rng.sample(crossings, links))
    return graph


def preprocessed_graphs():
    rng = random.Random(1)
    for trial in range(30):
        graph = of_gadgets(6, 60 if trial % 2 else 34, rng)
        if trial % 2:
            # Each half has covers of its own, but there is no way back from the second.
            graph.remove_edges_from([(u, v) for u, v in graph.edges if u[0] >= 3 > v[0]])
        try:
            problem = posed(graph)
            preprocessed = finished(preprocess(problem.fragments))
        except Impossible:
            continue
        if preprocessed.gadgets:
            yield graph, problem, preprocessed


def test_gadgets_lose_no_cycle_and_add_none():
    counts = []
    for graph, _, _ in preprocessed_graphs():
        expected = sorted(hamiltonian_routes(graph, method="backtrack"))
        assert sorted(hamiltonian_routes(graph, method="sat")) == expected
        counts.append(len(expected))
    assert min(counts) == 0
    assert max(counts) > 5


def test_the_guess_of_short_cycles_finds_true_routes_and_never_says_none():
    outcomes = set()
    for graph, problem, preprocessed in preprocessed_graphs():
        search = answers([sat.by_short_cycles(preprocessed)], problem.clock)
        if count_hamiltonian_routes(graph, method="dp"):
            # The whole cycle is itself short here, so the guess must come true in the end.
            problem.verify(problem.route(next(search)))
            outcomes.add("found")
        else:
            with pytest.raises(OutOfReach):
                next(search)
            outcomes.add("given up")
    assert outcomes == {"found", "given up"}


def test_short_cycles_are_those_that_networkx_finds():
    graph = of_gadgets(7, 70, random.Random(2))
    preprocessed = finished(preprocess(posed(graph).fragments))
    assert len(preprocessed.gadgets) == 7
    # A way is named by the port where it enters, and it leaves by the other.
    ways = nx.DiGraph(((u[0], 3 - u[1]), v) for u, v in graph.edges if u[0] != v[0])
    for length in 2, 3, 4:
        expected = [
            cycle
            for cycle in nx.simple_cycles(ways, length)
            if len(cycle) == len({gadget for gadget, _ in cycle}) == length
        ]
        found = finished(sat.short_cycles(preprocessed.fragments, preprocessed.gadgets, length))
        assert len(found) == len(expected) > 0


def test_what_probing_rules_out_is_in_no_cycle():
    rng = random.Random(3)
    lessons = 0
    for _ in range(20):
        graph = nx.random_regular_graph(3, 14, rng)
        graph.remove_edge(*rng.choice(list(graph.edges)))
        graph = nx.convert_node_labels_to_integers(graph)
        try:
            probes = finished(preprocess(posed(graph).fragments)).probes
        except Impossible:
            continue
        for cycle in hamiltonian_routes(graph, method="backtrack"):
            edges = {tuple(sorted(edge)) for edge in itertools.pairwise([*cycle, cycle[0]])}
            assert edges.isdisjoint(probes.failed)
            assert not any(edges.issuperset(clash) for clash in probes.clashes)
            lessons += len(probes.failed) + len(probes.clashes)
    assert lessons > 100


def test_sat_gives_the_same_routes_each_time_and_from_any_thread():
    graph = nx.random_regular_graph(4, 400, seed=3)
    first = list(itertools.islice(hamiltonian_routes(graph, method="sat"), 3))
    routes, again = hamiltonian_routes(graph, method="sat"), []
    for _ in first:
        with ThreadPoolExecutor(1) as pool:
            again.append(pool.submit(next, routes).result())
    assert again == first
