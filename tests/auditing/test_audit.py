"""Findings, baselines and differences."""

import csv
import json
from pathlib import Path

import networkx as nx
import pytest
from support import links, random_graph, refresh, weighted_edges, write_site

import linkgraph

FILES = {
    "index.html": links("a.html#top", "a.html#here", "a.html#nowhere", "gone.html", "old.html")
    + links("B.html", "loop1.html", "bad.html"),
    "a.html": '<h2 id="here">' + links("gone.html", "deep.html", "#here", "#lost"),
    "b.html": links("/"),
    "deep.html": "",
    "old.html": refresh("older.html"),
    "older.html": refresh("b.html"),
    "unlinked-stub.html": refresh("b.html"),
    "loop1.html": refresh("loop2.html"),
    "loop2.html": refresh("loop1.html"),
    "orphan.html": links("behind.html"),
    "behind.html": links("/"),
    "bad.html": b"\x00\x01\x02",
}


@pytest.fixture
def site(tmp_path):
    return write_site(tmp_path / "site", FILES)


def triples(result):
    return [(f["kind"], f["subject"], f["pages"]) for f in result["findings"]]


def test_every_kind(run_json, site):
    assert triples(run_json("audit", site, "--max-depth", 1, "--no-anchors", code=1)) == [
        ("broken", "gone.html", ["a.html", "index.html"]),
        ("unreadable", "bad.html", ["bad.html"]),
        ("redirect-loop", "loop1.html", ["loop1.html", "loop2.html"]),
        ("case-mismatch", "B.html", ["index.html"]),
        ("orphan", "orphan.html", ["orphan.html"]),
        ("unreachable", "behind.html", ["behind.html"]),
        ("unreachable", "orphan.html", ["orphan.html"]),
        ("redirect-chain", "old.html", ["old.html", "older.html", "b.html"]),
        ("dead-end", "deep.html", ["deep.html"]),
        ("deep", "deep.html", ["deep.html"]),
    ]


@pytest.mark.parametrize("parser", ["fast", "soup"])
def test_anchors(run_json, site, parser):
    found = triples(run_json("audit", site, "--anchors", "--parser", parser, code=1))
    assert [(subject, pages) for _, subject, pages in found if "#" in subject] == [
        ("a.html#lost", ["a.html"]),
        ("a.html#nowhere", ["index.html"]),
    ]


def test_a_saved_crawl_gives_the_same_audit(run, run_json, site):
    run("export", site, "-o", "site.json")
    for flags in ([], ["--anchors"]):
        assert run_json("audit", "site.json", *flags, code=1) == run_json(
            "audit", site, *flags, code=1
        )
    run("export", site, "--no-anchors", "-o", "site.json")
    assert "no record of anchors" in run("audit", "site.json", "--anchors", code=2).stderr


def test_csv_has_a_row_for_each_page(run, run_json, site):
    rows = list(csv.DictReader(run("audit", site, "--format", "csv", code=1).stdout.splitlines()))
    wanted = [
        (k, s, page) for k, s, pages in triples(run_json("audit", site, code=1)) for page in pages
    ]
    assert [(row["kind"], row["subject"], row["page"]) for row in rows] == wanted


def test_only_new_findings_fail(run, run_json, site):
    run("audit", site, "--fail-on", "deep")
    run("audit", site, "--fail-on", "deep,broken", "-o", "known.json", code=1)
    checked = ["audit", site, "--baseline", "known.json", "--fail-on", "broken"]
    run(*checked)
    (site / "b.html").write_text(links("gone.html"))
    assert "b.html:1:1: gone.html" in run(*checked, code=1).stdout
    new = [f["subject"] for f in run_json(*checked, code=1)["findings"] if f["new"]]
    assert new == ["gone.html", "b.html"]


def test_bad_flags(run, site):
    assert "orphan" in run("audit", site, "--fail-on", "orphans", code=2).stderr
    for text in ("{", "[]", '{"findings": [1]}'):
        Path("known.json").write_text(text)
        assert "known.json" in run("audit", site, "--baseline", "known.json", code=2).stderr


def test_a_bare_matrix(run_json):
    found = run_json("audit", "-", stdin="0 1 0\n0 0 0\n1 0 0\n")
    assert triples(found) == [
        ("orphan", "3", ["3"]),
        ("unreachable", "3", ["3"]),
        ("dead-end", "2", ["2"]),
    ]


def test_diff_of_a_saved_crawl_and_a_folder(run, run_json, tmp_path):
    files = {"index.html": links("a.html", "b.html"), "a.html": links("c.html"), "b.html": ""}
    run("export", write_site(tmp_path / "old", files | {"c.html": ""}), "-o", "old.json")
    files = {"index.html": links("c.html", "d.html"), "b.html": "", "c.html": "", "d.html": ""}
    assert run_json("diff", "old.json", write_site(tmp_path / "new", files)) == {
        "added_nodes": ["d.html"],
        "removed_nodes": ["a.html"],
        "added_edges": [["index.html", "c.html"], ["index.html", "d.html"]],
        "removed_edges": [["a.html", "c.html"], ["index.html", "a.html"], ["index.html", "b.html"]],
        "weight_changes": [],
        "depth_changes": {"b.html": [1, None], "c.html": [2, 1]},
        "cut_off": ["b.html"],
        "moved": [],
        "unsure_moves": [],
    }
    assert "Newly cut off (1)\n  b.html" in run("diff", "old", "new", "--exit-code", code=1).stdout
    assert "cut-off,b.html,,1," in run("diff", "old", "new", "--format", "csv").stdout
    assert not any(json.loads(run("diff", "old", "old.json", "--format", "json").stdout).values())


@pytest.mark.parametrize("seed", range(20))
def test_diff_against_sets(seed):
    old, new = (random_graph(number, weights=[1, 2]) for number in (seed, seed + 100))
    found, was, now = linkgraph.diff(old, new), weighted_edges(old), weighted_edges(new)
    ends = tuple if old.is_directed() else frozenset
    assert set(map(ends, found.added_edges)) == now.keys() - was.keys()
    assert set(map(ends, found.removed_edges)) == was.keys() - now.keys()
    assert set(map(ends, found.weight_changes)) == {e for e in was if now.get(e, was[e]) != was[e]}
    reached = [set(nx.shortest_path_length(graph, "v0")) for graph in (old, new)]
    assert set(found.cut_off) == (reached[0] & set(new)) - reached[1]


@pytest.mark.parametrize("form", ["text", "markdown", "github", "junit"])
def test_only_a_site_is_advised_to_ask_where_to_link_an_orphan_from(run, tmp_path, form):
    Path("ties.csv").write_text("Source,Target\nhome,faq\ndraft,home\n")
    of_a_table = run("audit", "ties.csv", "--format", form).stdout
    assert "draft" in of_a_table and "linkgraph suggest" not in of_a_table

    site = write_site(tmp_path / "site", {"index.html": "", "draft.html": links("index.html")})
    run("export", site, "-o", "site.json")
    of_a_crawl = run("audit", "site.json", "--format", form).stdout
    assert "linkgraph suggest SITE --to draft.html" in of_a_crawl
