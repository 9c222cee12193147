"""The Hamiltonian engine, held against brute force, known counts and known graphs."""

import gc
import itertools
import math
import random
from dataclasses import replace
from pathlib import Path

import networkx as nx
import pytest
from searches import finished
from support import ROOT

from linkgraph import (
    InputError,
    LimitError,
    TimeLimitError,
    count_hamiltonian_routes,
    draw,
    hamiltonian_cycle,
    hamiltonian_path,
    hamiltonian_routes,
)
from linkgraph.algorithms.hamilton import engine, local, pruned, sat
from linkgraph.algorithms.hamilton.dp import joins
from linkgraph.algorithms.hamilton.dp.decomposition import decompose
from linkgraph.algorithms.hamilton.problem import Problem
from linkgraph.algorithms.hamilton.sat import preprocessing
from linkgraph.algorithms.hamilton.sat.preprocessing import preprocess
from linkgraph.algorithms.search import Impossible, answers
from linkgraph.processes.clock import Clock

METHODS = engine.METHODS
EXAMPLE = ROOT / "examples" / "roads.txt"


def is_route(graph, route, closed=True):
    return sorted(route) == sorted(graph) and nx.is_path(graph, route + route[:closed])


def brute_force(graph, start, closed):
    """Every route of a graph on the nodes 0, 1, ..., in the form in which it is listed."""
    if closed and len(graph) == 2 and not graph.is_directed():
        return []
    first = (start or 0) if closed else start
    reversible = len(graph) > 1 and not graph.is_directed() and (closed or start is None)
    return [
        list(order)
        for order in itertools.permutations(sorted(graph))
        if first in (None, order[0])
        and not (reversible and order[closed] > order[-1])
        and all(map(graph.has_edge, order, order[1:] + order[:closed]))
    ]


def small_questions(directed, closed):
    rng = random.Random(0)
    for _ in range(40):
        size = rng.choice([1, 2, 3, 4, 5, 5, 6, 6, 6, 7])
        graph = nx.gnp_random_graph(size, rng.uniform(0.3, 0.8), rng, directed)
        graph.add_edges_from((node, node) for node in graph if rng.random() < 0.2)
        start = rng.choice([None, rng.randrange(size)])
        yield graph, start, brute_force(graph, start, closed)


def planted(size, extra, seed, directed):
    graph = nx.gnm_random_graph(size, extra, seed, directed)
    nx.add_cycle(graph, random.Random(seed + 1).sample(range(size), size))
    return graph


def flower_snark(n):
    graph = nx.Graph((("hub", i), (ring, i)) for i in range(n) for ring in "abc")
    nx.add_cycle(graph, [("a", i) for i in range(n)])
    nx.add_cycle(graph, [(ring, i) for ring in "bc" for i in range(n)])
    return graph


@pytest.mark.parametrize("closed", [True, False], ids=["cycle", "path"])
@pytest.mark.parametrize("directed", [True, False], ids=["directed", "undirected"])
def test_every_method_against_brute_force(directed, closed):
    find, outcomes = hamiltonian_cycle if closed else hamiltonian_path, set()
    for graph, start, expected in small_questions(directed, closed):
        outcomes.add(bool(expected))
        for method in METHODS:
            options, reasons = {"path": not closed, "method": method}, []
            assert sorted(hamiltonian_routes(graph, start, **options)) == expected
            assert count_hamiltonian_routes(graph, start, **options) == len(expected)
            found = find(graph, start, method=method, explain=reasons.append)
            assert found in (expected or [None])
            assert len(reasons) == (not expected)
    assert outcomes == {True, False}


@pytest.mark.parametrize("directed", [True, False])
def test_methods_agree_on_graphs_past_brute_force(directed):
    """These are wide enough for the program to drop states, and for SAT to need its cuts."""
    rng, outcomes = random.Random(1), set()
    for trial in range(16):
        if directed:
            graph = planted(24, 45, trial, directed)
            graph.remove_edges_from(rng.sample(list(graph.edges), 3))
        else:
            graph = nx.random_regular_graph(4, 22, rng)
            graph.remove_edges_from(rng.sample(list(graph.edges), 7))
        count = count_hamiltonian_routes(graph, method="pruned")
        outcomes.add(bool(count))
        for method in "auto", "dp", "sat":
            assert count_hamiltonian_routes(graph, method=method) == count
            cycle = hamiltonian_cycle(graph, method=method)
            assert is_route(graph, cycle) if count else cycle is None
    assert outcomes == {True, False}


def test_counting_one_by_one_agrees_with_brute_force():
    for graph, start, expected in small_questions(directed=False, closed=True):
        if len(graph) > 2:
            problem = Problem.of(graph, start, Clock(), closed=True)
            try:
                assert next(answers([pruned.total(problem.fragments)], problem.clock)) == (
                    len(expected),
                )
            except Impossible:
                assert not expected


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("directed", [True, False])
def test_local_search_alone_finds_true_routes(directed, closed):
    for seed in range(5):
        graph = planted(80, 240, seed, directed)
        problem = Problem.of(graph, None, Clock(30), closed=closed)
        route = problem.route(next(answers([local.completions(problem.fragments)], problem.clock)))
        assert is_route(graph, problem.nodes(route), closed)


def test_keeping_to_the_ways_through_protrusions_loses_no_last_cycle(monkeypatch):
    monkeypatch.setattr(preprocessing, "_MIN_NODES", 12)
    monkeypatch.setattr(preprocessing, "_NODES_FOR_A_WAY", 1)
    rng, outcomes = random.Random(2), set()
    for _ in range(40):
        graph = nx.disjoint_union_all(nx.random_regular_graph(3, 18, rng) for _ in range(3))
        graph.add_edges_from((rng.randrange(n, n + 18), rng.randrange(n)) for n in [18, 36] * 3)
        graph.remove_edges_from(rng.sample(list(graph.edges), 3))
        problem = Problem.of(graph, None, Clock(), closed=True)
        try:
            tree = finished(decompose(problem.fragments))
        except Impossible:
            continue
        # Leaving the last nodes out makes the graph look too wide for the program alone.
        tree = replace(tree, bags=dict(list(tree.bags.items())[:-4]))
        preprocessed = finished(preprocess(problem.fragments, tree))
        if preprocessed.protrusions:
            edges = next(answers([sat.exhaustive(preprocessed)], problem.clock), None)
            assert (edges is None) == (hamiltonian_cycle(graph, method="pruned") is None)
            assert edges is None or is_route(graph, problem.nodes(problem.route(edges)))
            outcomes.add(edges is None)
    assert outcomes == {True, False}


def test_a_narrow_maze_hung_on_a_wide_graph():
    """GP(123,2) has only three cycles, which a search for the whole graph's cycle must hit."""
    wide = nx.random_regular_graph(4, 200, seed=1)
    graph = nx.disjoint_union(wide, nx.generalized_petersen_graph(123, 2))
    (a, b), (c, d) = hamiltonian_cycle(wide)[:2], (200, 201)
    graph.remove_edges_from([(a, b), (c, d)])
    graph.add_edges_from([(a, c), (b, d)])
    assert is_route(graph, hamiltonian_cycle(graph))


def test_tables_forget_their_plans_and_stop_at_their_limit(monkeypatch):
    monkeypatch.setattr(joins, "_REMEMBERED_PAIRS", 50)
    assert count_hamiltonian_routes(nx.grid_2d_graph(6, 6), method="dp") == 1072
    monkeypatch.setattr(joins, "MAX_STATES", 10)
    with pytest.raises(LimitError, match="too large"):
        count_hamiltonian_routes(nx.grid_2d_graph(6, 6), method="dp")
    assert count_hamiltonian_routes(nx.grid_2d_graph(6, 6)) == 1072


def test_the_garbage_collector_is_left_as_it_was():
    assert hamiltonian_cycle(nx.petersen_graph()) is None
    assert gc.isenabled()


def test_racing_methods_list_no_route_twice(monkeypatch):
    monkeypatch.setattr(engine, "_REMEMBERED_NODES", 30_000)
    routes = list(map(tuple, hamiltonian_routes(nx.grid_2d_graph(6, 6))))
    assert len(routes) == len(set(routes)) == 1072


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("graph", "count"),
    [
        (nx.complete_graph(5), 12),
        (nx.complete_graph(6), 60),
        (nx.cubical_graph(), 6),
        (nx.dodecahedral_graph(), 30),
        (nx.petersen_graph(), 0),
        (nx.Graph(), 0),
    ],
)
def test_known_counts(graph, count, method):
    assert count_hamiltonian_routes(graph, method=method) == count


def test_counts_far_too_large_to_list():
    assert count_hamiltonian_routes(nx.complete_graph(15)) == math.factorial(14) // 2
    assert count_hamiltonian_routes(nx.grid_2d_graph(3, 200)) == 2**99
    assert count_hamiltonian_routes(nx.grid_2d_graph(8, 8)) == 4_638_576


@pytest.mark.parametrize(
    "graph", [nx.tutte_graph(), flower_snark(51), nx.generalized_petersen_graph(101, 2)]
)
def test_graphs_with_no_cycle_and_no_cheap_proof(graph):
    assert hamiltonian_cycle(graph) is None
    assert is_route(graph, hamiltonian_path(graph), closed=False)


@pytest.mark.parametrize(
    ("find", "graph", "start", "reason"),
    [
        (hamiltonian_cycle, nx.Graph(["ab", "cd"]), None, "2 components"),
        (hamiltonian_cycle, nx.lollipop_graph(3, 1), None, "only one neighbour for 3"),
        (hamiltonian_cycle, nx.grid_2d_graph(21, 21), None, "sides of 221 and 220"),
        (hamiltonian_cycle, nx.barbell_graph(3, 0), None, "removing 2 cuts the graph into 2"),
        (hamiltonian_cycle, nx.DiGraph(["ab", "bc", "ac"]), None, "no edge leads out of c"),
        (hamiltonian_cycle, nx.complete_multipartite_graph(5, 2, 2), None, "own successor"),
        (hamiltonian_path, nx.star_graph(3), None, "1, 2, 3 have one neighbour each"),
        (hamiltonian_path, nx.grid_2d_graph(3, 3), (0, 1), "(0, 1) is on the smaller"),
        (hamiltonian_path, nx.DiGraph(["ab", "ac", "bd", "cd"]), None, "from the other"),
    ],
)
def test_cheap_proofs_give_their_reason(find, graph, start, reason):
    reasons = []
    assert find(graph, start, explain=reasons.append) is None
    assert reason in reasons[0]


@pytest.mark.parametrize("extra", [2000, 4000])
def test_a_planted_cycle_in_a_sparse_directed_graph(extra):
    graph = planted(2000, extra, seed=extra, directed=True)
    assert is_route(graph, hamiltonian_cycle(graph))


@pytest.mark.parametrize("method", METHODS)
def test_depth_is_no_limit(method):
    assert hamiltonian_cycle(nx.cycle_graph(3000), method=method) == list(range(3000))


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_a_chain_needs_no_search(kind, monkeypatch):
    monkeypatch.delattr(Problem, "fragments")
    order = [3, 1, 4, 0, 2, 5]
    graph = nx.empty_graph(6, kind)
    nx.add_path(graph, order)
    assert hamiltonian_path(graph) == order
    assert list(hamiltonian_routes(graph, 3, path=True)) == [order]


def test_a_dense_graph_with_one_cycle():
    """Sheehan's graph, on which a matching by plain augmenting paths takes very long."""
    size = 300
    graph = nx.cycle_graph(size)
    graph.add_edges_from((u, v) for u in range(1, size, 2) for v in range(u + 2, size))
    shuffled = nx.Graph()
    shuffled.add_nodes_from(random.Random(0).sample(range(size), size))
    shuffled.add_edges_from(graph.edges)
    assert is_route(graph, hamiltonian_cycle(shuffled))


def test_a_no_that_is_owed_to_directions_says_so(run):
    reasons = []
    hamiltonian_cycle(nx.DiGraph(["ab", "bc", "cd", "ad"]), explain=reasons.append)
    hamiltonian_cycle(nx.DiGraph(["ab", "bc", "cd", "bd"]), explain=reasons.append)
    assert ["without the directions" in reason for reason in reasons] == [True, False]
    Path("ring.txt").write_text("A B\nB C\nC D\nA D\n")
    Path("kite.txt").write_text("A B\nB C\nC D\nB D\n")
    for flags in [], ["--count"], ["--all"]:
        assert "only the directions" in run("hamilton", "ring.txt", *flags, code=1).stderr
        assert "directions" not in run("hamilton", "kite.txt", *flags, code=1).stderr
    run("hamilton", "ring.txt", "--undirected", "either")


def test_a_cycle_is_drawn_closed():
    graph = nx.wheel_graph(6)
    cycle = hamiltonian_cycle(graph)
    assert draw(graph, route=cycle).svg == draw(graph, route=[*cycle, cycle[0]]).svg
    assert draw(graph, route=cycle).svg != draw(graph, route=list(cycle)).svg


def test_routes_come_lazily():
    routes = itertools.islice(hamiltonian_routes(nx.complete_graph(40)), 50)
    assert len(set(map(tuple, routes))) == 50


def test_weights_loops_and_parallel_edges_change_nothing():
    graph = nx.MultiGraph(["ab", "ab", "bb", "bc"])
    graph.add_edge("c", "a", weight=0)
    assert list(hamiltonian_routes(graph)) == [["a", "b", "c"]]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_obeys_the_time_limit(method):
    with pytest.raises(TimeLimitError, match="timeout="):
        count_hamiltonian_routes(nx.grid_2d_graph(14, 14), method=method, timeout=0.1)


def test_a_false_route_is_never_returned(monkeypatch):
    false = [(0, 2), (2, 1), (1, 3), (3, 4), (4, 5), (5, 0)]
    monkeypatch.setitem(engine.EDGE_METHODS, "sat", lambda fragments, every: iter([false]))
    with pytest.raises(AssertionError, match="false cycle"):
        hamiltonian_cycle(nx.complete_bipartite_graph(3, 3), method="sat")


def test_bad_arguments():
    graph = nx.complete_graph(30)
    with pytest.raises(InputError, match="backtrack"):
        hamiltonian_routes(graph, method="guess")
    with pytest.raises(InputError, match="no node 30"):
        hamiltonian_path(graph, 30)
    with pytest.raises(InputError, match="positive"):
        hamiltonian_cycle(graph, timeout=0)
    with pytest.raises(LimitError, match="too wide"):
        hamiltonian_cycle(graph, method="dp")


@pytest.mark.parametrize("method", METHODS)
def test_the_worked_example(run_json, method):
    record = run_json("hamilton", EXAMPLE, "--all", "--method", method)
    assert sorted(map("".join, record["routes"])) == ["1354276", "1356724", "1427653"]
    assert (record["status"], record["count"]) == ("found", 3)
    for reading, count in ("either", 2), ("both", 1):
        flags = "--count", "--undirected", reading, "--method", method
        assert run_json("hamilton", EXAMPLE, *flags)["count"] == count


def test_the_command_tells_its_three_outcomes_apart(run, run_json):
    for name, graph in ("petersen", nx.petersen_graph()), ("grid", nx.grid_2d_graph(14, 14)):
        nx.write_graphml(nx.convert_node_labels_to_integers(graph), f"{name}.graphml")
    found = run_json("hamilton", "petersen.graphml", "--path", "--from", "4")
    assert (found["status"], found["routes"][0][0], len(found["routes"][0])) == ("found", "4", 10)
    assert run_json("hamilton", "petersen.graphml", code=1) == {
        "status": "none",
        "routes": [],
        "count": None,
        "reason": "an exhaustive search found no cycle",
    }
    unknown = run_json("hamilton", "grid.graphml", "--count", "--timeout", 0.05, code=3)
    assert (unknown["status"], unknown["count"]) == ("unknown", None)
    listed = run("hamilton", "grid.graphml", "--all", "--limit", 2).stdout.splitlines()
    assert listed[2:] == ["The first 2 Hamiltonian cycles."]


def test_the_route_is_drawn(run, tmp_path):
    run("hamilton", EXAMPLE, "-o", "cycle.svg")
    assert "<svg" in (tmp_path / "cycle.svg").read_text()
