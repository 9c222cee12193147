"""Clusters, the wave, rank and edits."""

import networkx as nx
import numpy as np
import pytest
from support import GARDEN, SEVEN, links, random_graph, write_site

import linkgraph


def groups(graph, *arguments, **options):
    return {frozenset(cluster) for cluster in linkgraph.clusters(graph, *arguments, **options)}


def test_the_seven_pages(run_json):
    found = run_json("cluster", SEVEN)
    assert (found["nodes"], found["edges"]) == (7, 5)
    members = [[page[0] for page in cluster["members"]] for cluster in found["clusters"]]
    assert members == [list("4567"), list("123")]


@pytest.mark.parametrize("seed", range(40))
def test_components_and_waves_against_networkx(seed):
    graph = random_graph(seed, most=25)
    arrows = graph.to_directed()
    assert groups(graph) == set(map(frozenset, nx.weakly_connected_components(arrows)))
    assert groups(graph, "strong") == set(map(frozenset, nx.strongly_connected_components(arrows)))
    for reverse in (False, True):
        wave = linkgraph.wave(graph, "v0", reverse=reverse)
        assert wave.distances == nx.shortest_path_length(
            arrows.reverse() if reverse else arrows, "v0"
        )
        assert set(wave.unreachable) == set(graph) - set(wave.distances)
        for node, steps in wave.distances.items():
            assert nx.is_path(graph, wave.route(node)) and len(wave.route(node)) == steps + 1


def test_folders(run_json):
    found = run_json("cluster", GARDEN, "--by", "folder")["clusters"]
    assert [(cluster["name"], cluster["size"]) for cluster in found[:2]] == [
        ("vegetables/", 11),
        ("fruit/", 10),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_rank_against_networkx(seed):
    graph = random_graph(seed, most=30, weights=[1, 2, 9] if seed % 3 else None)
    wanted = nx.pagerank(graph, tol=1e-14, max_iter=1000)
    found = linkgraph.rank(graph)
    assert sum(abs(found[node] - wanted[node]) for node in graph) < 1e-9
    assert list(found.values()) == sorted(found.values(), reverse=True)
    assert linkgraph.rank(graph, "in") == dict(graph.to_directed().in_degree)
    assert linkgraph.rank(graph, "out") == dict(graph.to_directed().out_degree)


@pytest.mark.parametrize("seed", range(5))
def test_hubs_and_authorities_against_networkx(seed):
    graph = nx.gnp_random_graph(30, 0.2, seed, directed=True)
    for by, wanted in zip(("hubs", "authorities"), nx.hits(graph), strict=True):
        found = linkgraph.rank(graph, by)
        assert np.allclose([found[node] for node in graph], list(wanted.values()), atol=1e-7)


def test_routes_on_the_command_line(run, run_json):
    found = run_json("wave", GARDEN, "--to", "glossary.html")
    assert found["route"] == ["index.html", "about.html", "glossary.html"]
    assert run_json("wave", GARDEN, "--to", "show/rules.html", code=1)["route"] is None
    assert "did you mean 'about.html'" in run("wave", GARDEN, "--from", "abuot.html", code=2).stderr


def test_a_site_with_no_index_names_its_start(run, tmp_path):
    write_site(tmp_path, {"a.html": "", "main.html": links("a.html")})
    assert "starting from main.html" in run("wave", ".").stderr


@pytest.mark.parametrize(
    ("edit", "sizes"),
    [
        ("--add-link 2.html 4.html", [7]),
        ("--drop-link 1.html 2.html", [4, 2, 1]),
        ("--drop-node 4.html", [3, 1, 1, 1]),
        ("--drop-node [12]* --drop-node 7.html", [3, 1]),
    ],
)
def test_edits(run_json, edit, sizes):
    assert [c["size"] for c in run_json("cluster", SEVEN, *edit.split())["clusters"]] == sizes


def test_a_modularity_just_below_zero_has_no_sign(run, run_json, tmp_path):
    edges = "".join(f"hub,n{number}\n" for number in range(30))
    (tmp_path / "star.csv").write_text(f"source,target\n{edges}")
    teams = "".join(f"n{number},{'red' if number else 'blue'}\n" for number in range(30))
    (tmp_path / "teams.csv").write_text(f"id,team\nhub,red\n{teams}")
    arguments = "cluster", "star.csv", "--undirected=either", "--nodes=teams.csv", "--by=team"
    assert -0.005 < run_json(*arguments)["modularity"] < 0
    assert "(modularity 0.00)" in run(*arguments).stdout


def test_clusters_a_thousand_folders_down_get_names():
    graph = nx.DiGraph(**linkgraph.load(SEVEN).graph)
    for top in "ab":
        nx.add_cycle(graph, [f"{top}/{'d/' * 1000}{number}.html" for number in range(4)])
    assert [cluster.name[0] for cluster in linkgraph.clusters(graph)] == ["a", "b"]
