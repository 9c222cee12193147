"""Pages that say nearly the same."""

import random
from itertools import combinations

import networkx as nx
import pytest
from support import refresh, write_site
from versions import edited, page, text

import linkgraph


def sets_in(source):
    found = linkgraph.clusters(linkgraph.load(source), by="duplicates")
    return sorted(one.members for one in found if len(one) > 1)


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_comparing_all_pairs(tmp_path, seed):
    rng, texts = random.Random(seed), {}
    for number in range(60):
        words = text((seed, rng.randrange(30)), 400).split()
        cut = rng.choice([0, 5, 10, 250])
        texts[f"{number}.html"] = [*words[cut:], *text(number, cut).split()]
    runs = {name: set(zip(one, one[1:], one[2:], strict=False)) for name, one in texts.items()}
    alike = nx.Graph(
        (a, b)
        for a, b in combinations(runs, 2)
        if len(runs[a] & runs[b]) >= 2 / 3 * len(runs[a] | runs[b])
    )
    write_site(tmp_path, {name: page(" ".join(words)) for name, words in texts.items()})
    assert sets_in(tmp_path) == sorted(map(sorted, nx.connected_components(alike))) != []


def test_what_all_pages_say_makes_no_duplicates_unless_it_is_all_they_say(tmp_path):
    own = {f"{n}.html": f"<p>{text(n, 50)}<p>{text('footer', 300)}" for n in range(30)}
    empty = {"a.html": "", "b.html": "", "c.html": refresh("a.html"), "d.html": refresh("a.html")}
    assert sets_in(write_site(tmp_path / "one", own | empty)) == []
    copies = {f"{n}.html": f"<p>{text('all', 400)} {n}" for n in range(30)}
    assert sets_in(write_site(tmp_path / "two", copies)) == [sorted(copies)]


def test_whether_canonical_links_settle_it(run, run_json, tmp_path):
    def named(seed, canonical):
        return page(edited(text(seed), 0.01), head=f"<link rel=canonical href={canonical}>")

    pages = {
        "a.html": page(text(1)),
        "a2.html": named(1, "a.html"),
        "b.html": named(2, "b.html"),
        "b2.html": named(2, "b2.html"),
        "c.html": page(text(3)),
    }
    write_site(tmp_path / "site", pages)
    run("export", "site", "-o", "site.json")
    for source in ("site", "site.json"):
        found = run_json("cluster", source, "--by", "duplicates")["clusters"]
        verdicts = [(one["size"], one["settled"], one["canonical"]) for one in found]
        assert verdicts == [(2, True, "a.html"), (2, False, None), (1, None, None)]
    assert run("cluster", "site", "--by", "duplicates", "-o", "a.svg").stdout.split("\n\n") == [
        "5 pages and 0 links, with 4 in 2 sets of duplicates; canonical links settle 1",
        "1. 2 pages, not settled: no canonical link leads to another page\n   b.html\n   b2.html",
        "2. 2 pages, settled: the canonical page is a.html\n   a.html\n   a2.html\n",
    ]


def test_a_graph_with_no_text_is_refused(run, tmp_path):
    write_site(tmp_path, {"m.csv": "0,1\n1,0"})
    assert "has none" in run("cluster", "m.csv", "--by", "duplicates", code=2).stderr


def test_lists_of_other_links_are_no_duplicates(tmp_path):
    def listing(seed):
        items = "".join(f"<li><a href=x>{word}</a>" for word in text(seed).split())
        return f"<p>Choose one of these pages:<ul>{items}</ul>"

    assert sets_in(write_site(tmp_path, {"a.html": listing(1), "b.html": listing(2)})) == []
