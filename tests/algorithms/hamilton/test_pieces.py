"""Cutting a graph into pieces, held against a search that does not."""

import itertools
import random

import networkx as nx
import pytest
from searches import finished, posed

from linkgraph import hamiltonian_cycle
from linkgraph.algorithms.hamilton.engine import piece_by_piece
from linkgraph.algorithms.hamilton.pieces import divide
from linkgraph.algorithms.search import Impossible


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
