"""Writing graphs, and reading them back."""

import csv
import json
import random
from datetime import date
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from support import AWKWARD_TEXTS, GARDEN, SEVEN, random_graph, weighted_edges

import linkgraph

STORED = Path(__file__).parent / "stored"
SUFFIXES = [".json", ".csv", ".edges.csv", ".mtx", ".graphml", ".gexf", ".gml", ".net", ".dot"]
NAMES = [*AWKWARD_TEXTS, "a,b", "a;b", "#1", "007", "0", "1", "NA", "-", "two words", "n3", "1.50"]


@pytest.mark.parametrize("suffix", [*SUFFIXES, ".graphml.gz"])
def test_round_trips(tmp_path, caplog, suffix):
    for seed in range(60):
        graph = random_graph(seed, weights=[None, [1, 2, 3], [0.1, -2.5, 1e-9, 1e20]][seed % 3])
        names = random.Random(seed).sample(NAMES, len(graph))
        if suffix == ".mtx" or seed % 5 == 0:
            names = map(str, range(1, len(graph) + 1))
        graph = nx.relabel_nodes(graph, dict(zip(graph, names, strict=True)))
        caplog.clear()
        linkgraph.save(graph, tmp_path / f"g{suffix}")
        back = linkgraph.load(tmp_path / f"g{suffix}", directed="--directed" in caplog.text)
        assert (set(back), back.is_directed()) == (set(graph), graph.is_directed()), seed
        assert weighted_edges(back) == weighted_edges(graph), seed


def test_attributes_of_any_type(tmp_path):
    graph = nx.path_graph(2)
    graph.graph["start"] = [0]
    graph.nodes[0].update(title=5, place=np.array([1, 2]), day=date(2024, 5, 1))
    linkgraph.save(graph, tmp_path / "g.gexf")
    linkgraph.save(graph, tmp_path / "g.json")
    wanted = {"title": 5, "place": [1, 2], "day": "2024-05-01"}
    assert linkgraph.load(tmp_path / "g.json").nodes["0"] == wanted


def test_nodes_that_are_spelt_alike_are_refused(tmp_path):
    with pytest.raises(linkgraph.InputError, match="relabel"):
        linkgraph.save(nx.Graph([(1, "1")]), tmp_path / "g.gexf")


def test_a_format_warns_of_what_it_loses(run):
    assert "holds no names" in run("export", SEVEN, "-o", "g.mtx").stderr


@pytest.mark.parametrize("read", [nx.read_graphml, nx.read_gexf, nx.read_gml])
def test_titles_clusters_and_depths_go_along(run, read):
    name = f"g.{read.__name__.removeprefix('read_')}"
    run("export", GARDEN, "-o", name)
    page = read(name).nodes["fruit/apples.html"]
    assert page["title"].startswith("Apples")
    assert (page["cluster"], page["community"], page["depth"]) == (
        "Kitchen Garden Handbook",
        "Fruit",
        2,
    )


@pytest.mark.parametrize("form", ["csv", "edges"])
def test_a_formula_stays_text(run, form):
    table = run("export", "-", "--format", form, stdin='graph { "=1+1" -- "@x" }').stdout
    cells = {cell for row in csv.reader(table.splitlines()) for cell in row}
    assert {"'=1+1", "'@x"} <= cells and not {"=1+1", "@x"} & cells


def test_networkx_opens_our_json(run):
    record = json.loads(run("export", GARDEN).stdout)
    assert record["graph"]["linkgraph_format"] == 1
    assert nx.utils.edges_equal(nx.node_link_graph(record).edges, linkgraph.load(GARDEN).edges)


@pytest.mark.parametrize(
    "verb",
    ["cluster --by communities", "wave", "rank", "info", "audit", "audit --anchors", "export"],
)
def test_a_saved_crawl_answers_as_its_folder(run, verb):
    run("export", GARDEN, "-o", "site.json")
    arguments = [*verb.split(), "--format", "json"]
    assert run(*arguments, "site.json").stdout == run(*arguments, GARDEN).stdout


def test_format_1_opens_whole(run, run_json):
    crawl = STORED / "crawl-1.json"
    assert json.loads(run("export", crawl).stdout) == json.loads(crawl.read_text())
    kinds = {finding["kind"] for finding in run_json("audit", crawl, "--anchors")["findings"]}
    assert kinds == {"broken", "case-mismatch", "unreadable", "orphan", "unreachable"}
    run("audit", crawl, "--baseline", STORED / "baseline-1.json", "--fail-on", "any")


def test_a_later_format_asks_for_an_upgrade(run):
    text = (STORED / "crawl-1.json").read_text().replace('format": 1', 'format": 2')
    assert "upgrade" in run("info", "-", stdin=text, code=2).stderr
