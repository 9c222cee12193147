"""The parts of communities, and the refusal to invent either."""

import csv
import io
import random
from itertools import product

import networkx as nx
import numpy as np
import pytest

import linkgraph
from linkgraph.algorithms import splitting
from linkgraph.library.graphs import converted
from linkgraph.processes.clock import Clock

SECTIONS, PARTS = ["north", "south", "east", "west", "upper", "lower"], ["oak", "elm", "ash"]


def nested_site(parts=PARTS, size=20):
    rng, graph = random.Random(0), nx.DiGraph(kind="site")
    for section in SECTIONS:
        groups = [[f"{section}-{part}-{n}.html" for n in range(size)] for part in parts]
        pages = [page for group in groups for page in group]
        for group in groups:
            for page in group:
                targets = rng.sample(group, 9) + rng.sample(pages, 6)
                graph.add_edges_from((page, target) for target in targets if target != page)
    return graph


def random_site(seed, size, degree):
    graph = nx.gnm_random_graph(size, size * degree, seed, directed=True)
    return nx.DiGraph([(f"{a}.html", f"{b}.html") for a, b in graph.edges], kind="site")


@pytest.fixture
def saved(tmp_path):
    linkgraph.save(nested_site(), tmp_path / "site.json")
    return tmp_path / "site.json"


def test_planted_parts_are_found_and_named_against_each_other():
    found = linkgraph.clusters(nested_site(), "communities")
    assert sorted(one.name for one in found) == sorted(SECTIONS)
    for section in found:
        assert len(section.parts) == len(PARTS)
        for part in section.parts:
            (word,) = {page.split("-")[1] for page in part}
            assert part.name.endswith(word) and len(part) == 20 and part.parts == []
            assert set(part.neighbours) < {other.name for other in section.parts}


def test_a_group_with_no_structure_stays_whole(run, tmp_path):
    graph = nested_site(["oak"], 60)
    assert [one.parts for one in linkgraph.clusters(graph, "communities")] == [[]] * 6
    linkgraph.save(graph, tmp_path / "flat.json")
    assert "no community has parts" in run("cluster", "flat.json", "--levels", 2).stderr


def test_the_text_the_json_and_the_tables_agree(run, run_json, saved):
    clusters = run_json("cluster", saved, "--by", "communities")["clusters"]
    parts = [part for cluster in clusters for part in cluster["parts"]]
    assert len(parts) == 18 and all(part.keys() == clusters[0].keys() for part in parts)
    expected = {page: part["name"] for part in parts for page in part["members"]}

    table = run_json("nodes", saved, "--columns", "part,part_name")["nodes"]
    assert {row["id"]: row["part_name"] for row in table} == expected
    assert {row["part"] for row in table} == set(range(1, 19))
    rows = csv.DictReader(
        io.StringIO(run("cluster", saved, "--levels", 2, "--format", "csv").stdout)
    )
    assert {row["node"]: row["part_name"] for row in rows} == expected
    text = run("cluster", saved, "--levels", 2).stdout
    assert f"6.3  {parts[-1]['name']}" in text
    assert "6.3" not in run("cluster", saved, "--by", "communities").stdout


def test_only_communities_have_levels(run, run_json, saved):
    assert not any(one["parts"] for one in run_json("cluster", saved)["clusters"])
    assert (
        "--by communities" in run("cluster", saved, "--by", "folder", "--levels", 2, code=2).stderr
    )


def test_the_map_names_parts(run, saved, tmp_path):
    found = linkgraph.clusters(nested_site(), "communities")
    names = {part.name for one in found for part in one.parts}
    run("draw", saved, "-o", "map.svg")
    picture = (tmp_path / "map.svg").read_text("utf-8")
    assert sum(picture.count(f">{name}</") for name in names) >= 12
    assert "their parts" in picture


@pytest.mark.parametrize(("size", "degree"), list(product([60, 400], [3, 10])))
def test_a_random_site_has_no_communities(size, degree):
    found = linkgraph.clusters(random_site(0, size, degree), "communities")
    assert found.by_chance and len(found) == 1 and not found[0].parts


def test_a_plain_chain_of_pages_has_none():
    chain = nx.path_graph([f"{n}.html" for n in range(80)]).to_directed()
    chain.graph["kind"] = "site"
    assert len(linkgraph.clusters(chain, "communities")) == 1


def test_it_is_said_and_can_be_overruled(run, run_json, tmp_path):
    linkgraph.save(random_site(0, 200, 6), tmp_path / "random.json")
    asked = ["cluster", "random.json", "--by", "communities"]
    assert "with no real communities" in run(*asked).stdout
    run(*asked, "-o", "map.svg")
    assert "no real communities" in (tmp_path / "map.svg").read_text("utf-8")
    forced = run_json(*asked, "--resolution", 1)
    assert forced["by_chance"] and forced["communities"] > 1


@pytest.mark.parametrize("has_folders", [True, False])
def test_only_the_folders_can_bear_out_parts_that_cut_a_chain(has_folders):
    names = [f"{n // 6}{'/' if has_folders else '-'}{n}.html" for n in range(24)]
    chain = nx.path_graph(names).to_directed()
    chain.graph["kind"] = "site"
    levels = splitting.Splitter(converted(chain), 0, Clock()).levels(np.zeros(24, int))
    assert bool(list(levels)) == has_folders
