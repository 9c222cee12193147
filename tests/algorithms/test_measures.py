"""The measures of nodes, against networkx and published values."""

import math
import random

import igraph
import networkx as nx
import numpy as np
import pytest
from networkx import bipartite
from support import random_graph

import linkgraph
from linkgraph.algorithms.measures import routes

# Sums of these are exact, and so are sums of their inverses, so routes tie in both programs.
WEIGHTS = [0.5, 1, 2, 4]
KINDS = ["unweighted", "strengths", "distances"]


def column(graph, name, **options):
    return {row["id"]: row[name] for row in linkgraph.nodes(graph, [name], **options)}


def of_kind(seed, kind):
    """Each edge also says how long and how strong it should be taken to be."""
    graph = random_graph(seed, most=25, weights=None if kind == "unweighted" else WEIGHTS)
    has_distances = kind == "distances" and any(w != 1 for *_, w in graph.edges(data="weight"))
    if has_distances:
        graph.graph["weights_are"] = kind
    for a, b, edge in graph.edges(data=True):
        weight = edge.get("weight", 1)
        edge["length"], edge["strength"] = 1 / weight, weight
        if has_distances:
            edge["length"], edge["strength"] = weight, 0 if a == b else 1 / weight
    return graph


def by_networkx(graph):
    loopless = graph.copy()
    loopless.remove_edges_from(nx.selfloop_edges(graph))
    return {
        "degree": dict(graph.degree),
        "strength": dict(graph.degree(weight="strength")),
        "in_strength": dict(graph.to_directed().in_degree(weight="strength")),
        "out_strength": dict(graph.to_directed().out_degree(weight="strength")),
        "pagerank": nx.pagerank(graph, weight="strength", tol=1e-13, max_iter=1000),
        "betweenness": nx.betweenness_centrality(graph, weight="length"),
        "closeness": nx.closeness_centrality(graph, distance="length"),
        "clustering": nx.clustering(graph, weight="strength"),
        "core": nx.core_number(loopless),
    }


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(30))
def test_against_networkx(seed, kind):
    graph = of_kind(seed, kind)
    wanted = by_networkx(graph)
    rows = linkgraph.nodes(graph, list(wanted))
    for name, values in wanted.items():
        assert {row["id"]: row[name] for row in rows} == pytest.approx(values, abs=1e-9), name


@pytest.mark.parametrize("kind", KINDS)
def test_eigenvector_against_networkx(kind):
    compared = 0
    for seed in range(30):
        graph = of_kind(seed, kind)
        try:
            found = column(graph, "eigenvector")
        except linkgraph.InputError:
            assert graph.is_directed()
            continue
        wanted = nx.eigenvector_centrality(graph, 20_000, 1e-11, weight="strength")
        assert found == pytest.approx(wanted, abs=1e-6)
        compared += 1
    assert compared >= 20


def test_the_eigenvector_of_a_long_path_is_a_sine():
    found = column(nx.path_graph(300), "eigenvector")
    sine = {n: math.sin((n + 1) * math.pi / 301) * math.sqrt(2 / 301) for n in range(300)}
    assert found == pytest.approx(sine, abs=1e-7)


@pytest.mark.parametrize("most_rings", [0, 100])
def test_both_ways_of_following_routes_and_any_number_of_workers(most_rings, monkeypatch):
    graph = nx.gnm_random_graph(150, 260, seed=1, directed=True)
    monkeypatch.setattr(routes, "_MOST_LEVELS", most_rings)
    monkeypatch.setattr(routes, "_ENTRIES_AT_ONCE", 10_000)
    monkeypatch.setattr(routes, "_WORTH_SHARING", 0)
    shared = column(graph, "betweenness", jobs=2)
    assert shared == column(graph, "betweenness", jobs=1)
    assert shared == pytest.approx(nx.betweenness_centrality(graph), abs=1e-12)
    assert column(graph, "closeness", jobs=1) == pytest.approx(nx.closeness_centrality(graph))


def test_routes_tie_as_they_do_on_paper():
    graph = nx.Graph(weights_are="distances")
    graph.add_weighted_edges_from([("a", "b", 0.1), ("b", "c", 0.2), ("a", "c", 0.3)])
    assert column(graph, "betweenness")["b"] == 0.5


def test_the_karate_club_gives_its_published_values():
    club = nx.Graph(nx.karate_club_graph().edges)
    names = ["degree", "betweenness", "closeness", "eigenvector", "clustering", "core"]
    rows = {row.pop("id"): list(row.values()) for row in linkgraph.nodes(club, names)}
    assert rows[0] == pytest.approx([16, 231.0714 / 528, 33 / 58, 0.3555, 0.15, 4], abs=5e-5)
    assert rows[33] == pytest.approx([17, 160.5516 / 528, 33 / 60, 0.3734, 0.1103, 4], abs=5e-5)
    assert np.mean([row[4] for row in rows.values()]) == pytest.approx(0.5706, abs=5e-5)
    assert linkgraph.info(club)["degree_assortativity"] == pytest.approx(-0.4756, abs=5e-5)


@pytest.mark.parametrize("name", ["betweenness", "closeness"])
def test_a_sample_is_seeded_and_near(name):
    graph = nx.barabasi_albert_graph(200, 2, seed=0)
    exact, estimate = column(graph, name), column(graph, name, sample=80, seed=1)
    assert estimate == column(graph, name, sample=80, seed=1) != column(graph, name, sample=80)
    assert estimate != exact and estimate == pytest.approx(exact, abs=0.1)
    assert sum(estimate.values()) == pytest.approx(sum(exact.values()), rel=0.05)
    assert column(graph, name, sample=200) == exact


def test_an_estimate_is_marked_wherever_it_goes(run, run_json, tmp_path):
    linkgraph.save(nx.path_graph(20), tmp_path / "g.json")
    arguments = "g.json", "--sample", 5, "--seed", 3
    assert run_json("nodes", *arguments, "--columns", "degree,closeness")["estimate"] == {
        "measures": ["closeness"],
        "sample": 5,
        "seed": 3,
    }
    assert "estimate" not in run_json("nodes", "g.json", "--columns", "closeness")
    for form in ("text", "csv", "markdown", "latex"):
        for verb, flag in (("nodes", "--columns"), ("rank", "--by")):
            shown = run(verb, *arguments, flag, "betweenness", "--format", form).stdout
            assert "betweenness (estimate)" in shown
    run("draw", *arguments, "--size-by", "betweenness", "-o", "g.svg")
    assert "(estimate)" in (tmp_path / "g.svg").read_text()


NEGATIVE = nx.Graph([("a", "b", {"weight": -1}), ("b", "c")])
TOUCHING = nx.Graph([("a", "b", {"weight": 0}), ("b", "c")], weights_are="distances")
TWO_RINGS = nx.DiGraph([(0, 1), (1, 0), (1, 2), (2, 3), (3, 2)])


@pytest.mark.parametrize(
    ("graph", "name", "reason"),
    [
        (NEGATIVE, "betweenness", "from 'a' to 'b' has -1; add load"),
        (NEGATIVE, "closeness", "negatives="),
        (NEGATIVE, "eigenvector", "negatives="),
        (TOUCHING, "betweenness", "distances above 0"),
        (nx.path_graph(4, nx.DiGraph), "eigenvector", "no cycle; use pagerank"),
        (TWO_RINGS, "eigenvector", "does not converge"),
        (nx.path_graph(3), "content_in", "give the pages of a site"),
    ],
)
def test_an_undefined_measure_says_why(graph, name, reason):
    with pytest.raises(linkgraph.InputError, match=reason):
        linkgraph.nodes(graph, [name])


@pytest.mark.parametrize(
    "name", ["pagerank", "hubs", "betweenness", "closeness", "eigenvector", "clustering", "core"]
)
def test_a_measure_obeys_its_time_limit(name):
    with pytest.raises(linkgraph.TimeLimitError, match="timeout="):
        linkgraph.rank(nx.path_graph(50), name, timeout=1e-9)


def test_a_sweep_that_would_take_too_long_offers_a_sample(monkeypatch):
    monkeypatch.setattr(routes, "_BEFORE_A_FORECAST", 0)
    monkeypatch.setattr(routes, "_USUAL_PATIENCE", 0)
    graph = nx.gnm_random_graph(300, 900, seed=0)
    with pytest.raises(linkgraph.TimeLimitError, match=r"would take about .* sample=\d+"):
        linkgraph.rank(graph, "betweenness")
    assert len(linkgraph.rank(graph, "betweenness", timeout=math.inf)) == 300


@pytest.mark.parametrize("seed", range(12))
def test_assortativity_against_networkx(seed):
    graph, rng = nx.gnm_random_graph(20, 50, seed, directed=seed % 2), random.Random(seed)
    for node in graph:
        graph.nodes[node].update(team=rng.choice("xyz"), age=rng.randint(20, 60))
    found = linkgraph.info(graph)
    assert found["degree_assortativity"] == pytest.approx(
        nx.degree_assortativity_coefficient(graph)
    )
    assert found["assortativity"] == {
        "team": pytest.approx(nx.attribute_assortativity_coefficient(graph, "team")),
        "age": pytest.approx(nx.numeric_assortativity_coefficient(graph, "age")),
    }


@pytest.mark.parametrize("seed", range(12))
def test_agreement_against_igraph(seed):
    from igraph import compare_communities

    graph, rng = nx.gnm_random_graph(30, 45, seed), random.Random(seed)
    teams = [rng.randrange(3) for _ in graph]
    nx.set_node_attributes(graph, dict(enumerate(teams)), "team")
    found = linkgraph.clusters(graph, "communities")
    numbers = {node: number for number, cluster in enumerate(found) for node in cluster}
    labels, comparison = [numbers[node] for node in graph], found.compare("team")
    assert comparison["nmi"] == pytest.approx(compare_communities(labels, teams, "nmi"))
    assert comparison["ari"] == pytest.approx(compare_communities(labels, teams, "adjusted_rand"))
    assert [sum(row.values()) for row in comparison["table"]] == list(map(len, found))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(12))
def test_constraint_against_igraph(seed, kind):
    graph = of_kind(seed, kind)
    found = column(graph, "constraint")
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    peer = igraph.Graph.from_networkx(graph)
    expected = peer.constraint(weights="strength" if graph.edges else None)
    assert [found[node] or np.nan for node in graph] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("most_to_solve", [0, 100])
@pytest.mark.parametrize("seed", range(12))
def test_the_stationary_distribution_against_networkx(seed, most_to_solve, monkeypatch):
    monkeypatch.setattr("linkgraph.algorithms.measures.walks._MOST_TO_SOLVE", most_to_solve)
    graph = of_kind(seed, "strengths")
    nx.add_cycle(graph, [*graph, "a", "b"], weight=1)
    graph.add_edge("a", "a", weight=2)
    graph.add_edge("outside", "a", weight=1)
    expected = nx.pagerank(graph, alpha=1, tol=1e-14, max_iter=100_000)
    assert column(graph, "stationary") == pytest.approx(expected, abs=1e-9)


def test_a_walk_that_swings_has_a_stationary_distribution():
    assert column(nx.DiGraph(["ab", "ba", "ca"]), "stationary") == {"a": 0.5, "b": 0.5, "c": 0}


@pytest.mark.parametrize(
    ("edges", "reason"),
    [(["ab", "bc"], "cannot go on from c"), (["ab", "ba", "cc"], "whichever of 2 parts")],
)
def test_an_undefined_measure_leaves_the_rest_of_the_table(caplog, edges, reason):
    graph = nx.DiGraph(edges)
    first = linkgraph.nodes(graph, ["stationary", "out"])[0]
    assert first == {"id": "a", "stationary": None, "out": 1} and reason in caplog.text
    with pytest.raises(linkgraph.InputError, match=reason):
        linkgraph.nodes(graph, ["out"], sort="stationary")


@pytest.mark.parametrize("seed", range(20))
def test_two_modes_against_networkx(seed):
    rng = random.Random(seed)
    count = rng.randint(2, 12)
    graph = bipartite.random_graph(count, rng.randint(2, 12), rng.uniform(0.15, 0.8), seed)
    graph = linkgraph.load(graph, two_mode=True)
    rows = list(map(str, range(count)))
    expected = {
        "closeness": bipartite.closeness_centrality(graph, rows),
        "betweenness": bipartite.betweenness_centrality(graph, rows),
        "clustering": bipartite.clustering(graph),
    }
    for name, values in expected.items():
        assert column(graph, name) == pytest.approx(values)
    assert linkgraph.info(graph)["density"] == pytest.approx(bipartite.density(graph, rows))


def test_the_medici_and_the_southern_women_give_their_published_values():
    assert round(column(nx.florentine_families_graph(), "betweenness")["Medici"], 3) == 0.522
    women = linkgraph.load(nx.davis_southern_women_graph(), two_mode=True)
    assert round(linkgraph.info(women)["density"], 3) == 0.353
    assert column(women, "closeness")["Evelyn Jefferson"] == pytest.approx(0.8)


@pytest.mark.parametrize("is_directed", [False, True])
def test_a_grid_is_left_to_rustworkx(is_directed, monkeypatch):
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(12, 15))
    grid = grid.to_directed() if is_directed else grid
    grid.remove_edges_from(random.Random(0).sample(list(grid.edges), 60))
    monkeypatch.setattr(routes, "_WORTH_A_WORKER", 0)
    monkeypatch.delattr(routes, "_summed")
    assert column(grid, "betweenness") == pytest.approx(nx.betweenness_centrality(grid))


def test_rustworkx_obeys_the_time_limit():
    with pytest.raises(linkgraph.TimeLimitError, match="sample="):
        linkgraph.rank(nx.grid_2d_graph(150, 150), "betweenness", timeout=1)
