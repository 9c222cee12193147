"""Pieces, probing, gadgets and short cycles, each held against a search that knows none of them."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest

from linkgraph import count_hamiltonian_routes, hamiltonian_cycle, hamiltonian_routes
from linkgraph.algorithms.clock import Clock
from linkgraph.algorithms.hamilton import sat
from linkgraph.algorithms.hamilton.engine import piece_by_piece
from linkgraph.algorithms.hamilton.pieces import divide
from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.algorithms.hamilton.sat.preprocessing import preprocess
from linkgraph.algorithms.search import Impossible, OutOfReach, answers


def finished(steps):
    """What a generator of work returns."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value


def posed(graph):
    return Problem.of(graph, None, Clock(), closed=True)


def spliced(rng, first=None):
    """Small graphs, each let into an edge of those before it."""
    graph = first or nx.gnm_random_graph(6, 11, rng)
    for _ in range(rng.randrange(1, 5)):
        part = nx.gnm_random_graph(6, rng.choice([11, 13]), rng)
        if rng.random() < 0.1:
            part = nx.petersen_graph()
        part = nx.convert_node_labels_to_integers(part, len(graph))
        outer, inner = rng.choice(list(graph.edges)), rng.choice(list(part.edges))
        graph.update(part)
        graph.remove_edges_from([outer, inner])
        graph.add_edges_from(zip(outer, inner, strict=True))
    return graph


def bridged(rng, size=8, bridges=4, degree=4):
    """Two shores, and bridges of five nodes that meet each shore by one edge."""
    shores = [nx.random_regular_graph(degree, size, rng) for _ in range(2)]
    graph = nx.disjoint_union(*shores)
    lefts, rights = rng.sample(range(size), bridges), rng.sample(range(size, 2 * size), bridges)
    for left, right in zip(lefts, rights, strict=True):
        bridge = range(len(graph), len(graph) + 5)
        graph.add_edges_from(itertools.combinations(bridge, 2))
        graph.add_edges_from([(left, bridge[0]), (right, bridge[1])])
    return graph


def bridged_and_spliced(rng):
    return spliced(rng, bridged(rng, bridges=rng.randrange(2, 6)))


@pytest.mark.parametrize(("make", "trials"), [(spliced, 80), (bridged_and_spliced, 30)])
def test_solving_piece_by_piece_agrees_with_one_search(make, trials):
    rng = random.Random(0)
    outcomes = set()
    for _ in range(trials):
        graph = make(rng)
        problem = posed(graph)
        try:
            fragments = problem.fragments
        except Impossible:
            continue
        if fragments.complete:
            continue
        expected = hamiltonian_cycle(graph, method="dp")
        try:
            division = finished(divide(fragments))
        except Impossible:
            assert expected is None
            continue
        if division is not None:
            edges = piece_by_piece(fragments, division)
            assert (edges is None) == (expected is None)
            if edges is not None:
                problem.verify(problem.route(edges))
            outcomes.add(edges is None)
    assert outcomes == {True, False}


def test_a_graph_that_no_two_edges_cut_stays_whole():
    assert finished(divide(posed(nx.dodecahedral_graph()).fragments)) is None


def test_a_cycle_may_cross_between_two_shores_four_times():
    graph = bridged(random.Random(0), size=100, degree=3)
    assert finished(divide(posed(graph).fragments)) is None
    cycle = hamiltonian_cycle(graph)
    assert sorted(cycle) == sorted(graph)
    assert nx.is_path(graph, [*cycle, cycle[0]])


def test_a_wide_graph_with_a_piece_that_has_no_cycle():
    graph = nx.disjoint_union(nx.random_regular_graph(4, 200, seed=1), nx.petersen_graph())
    outer = next(iter(graph.edges))
    graph.remove_edges_from([outer, (200, 201)])
    graph.add_edges_from(zip(outer, (200, 201), strict=True))
    assert hamiltonian_cycle(graph) is None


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
