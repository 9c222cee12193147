"""Writing graphs, and reading them back."""

import csv
import json
import random
from datetime import date

import igraph
import networkx as nx
import numpy as np
import pytest
from lxml import etree
from support import AWKWARD_TEXTS, GARDEN, ROOT, SEVEN, random_graph, weighted_edges

import linkgraph

STORED = ROOT / "tests/stored"
SUFFIXES = [".json", ".csv", ".edges.csv", ".mtx", ".graphml", ".gexf", ".gml", ".net", ".dot"]
NAMES = [*AWKWARD_TEXTS, "a,b", "a;b", "#1", "007", "0", "1", "NA", "-", "two words", "n3", "1.50"]
NAMES += ["Source", "Target", "Total", "a: b", "a -> b", "[1]", "{}", "```", "---", "a\nb", "東京"]
NAMES += ["\\begin{matrix}"]
NUMBERS = ["0", "1", "2", "3", "4", "5", "7", "2001", "1.1", "1.2", "1.10", "0.5", "2,5"]


@pytest.mark.parametrize("suffix", [*SUFFIXES, ".graphml.gz"])
def test_round_trips(tmp_path, caplog, suffix):
    for seed in range(150):
        graph = random_graph(seed, weights=[None, [1, 2, 3], [0.1, -2.5, 1e-9, 1e20]][seed % 3])
        names = random.Random(seed).sample(NUMBERS if seed % 4 == 1 else NAMES, len(graph))
        if suffix == ".mtx" or seed % 5 == 0:
            names = map(str, range(1, len(graph) + 1))
        graph = nx.relabel_nodes(graph, dict(zip(graph, names, strict=True)))
        caplog.clear()
        linkgraph.save(graph, tmp_path / f"g{suffix}")
        back = linkgraph.load(tmp_path / f"g{suffix}", directed="directed=True" in caplog.text)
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


ATTRIBUTES = {
    "имя": "Анна",
    "my key": 'Q&A \\ "x"\n' + "long " * 5000,
    "type": "person",
    "start": 2001,
    "score": np.float64(1e-9),
    "count": np.int32(3),
    "big": 2**40,
    "far": -np.inf,
    "member": True,
    "digits": "007",
    "label": "Shown",
    "name": "Other",
    "id": "x7",
    "key": "k",
    "source": "survey",
    "value": 9,
    "sometimes": 1,
    "list": [1, 2],
    "day": date(2024, 5, 1),
}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_attribute_comes_back_or_is_named(tmp_path, caplog, suffix):
    graph = nx.DiGraph([("n0", "n1", ATTRIBUTES)], title="Ties")
    graph.add_nodes_from([("n0", ATTRIBUTES), ("n1", {"sometimes": None, "label": "Too"})])
    linkgraph.save(graph, tmp_path / f"g{suffix}")
    back = linkgraph.load(tmp_path / f"g{suffix}")
    ends = ("1", "2") if suffix == ".mtx" else ("n0", "n1")
    assert weighted_edges(back) == {ends: 1}
    lost = {
        key
        for found in (back.nodes[ends[0]], back.edges[ends])
        for key, value in ATTRIBUTES.items()
        if found.get(key) != value and (suffix, key) not in [(".json", "day"), (".json", "far")]
    }
    assert all(repr(key) in caplog.text for key in lost)
    assert back.graph.get("title") == "Ties" or "'title'" in caplog.text
    if suffix in (".graphml", ".gexf", ".dot"):
        assert lost == {"list", "day", "key"}


OPENERS = {
    ".graphml": (nx.read_graphml, "id"),
    ".gexf": (nx.read_gexf, None),
    ".gml": (nx.read_gml, "label"),
    ".net": (nx.read_pajek, "name"),
    ".dot": (nx.nx_agraph.read_dot, None),
}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("suffix", OPENERS)
def test_networkx_and_igraph_open_what_we_write(tmp_path, suffix):
    read, igraph_key = OPENERS[suffix]
    for seed in range(20):
        graph = random_graph(seed, weights=[0.1, -2.5, 1e-9, 1e20])
        names = random.Random(seed).sample(NAMES, len(graph))
        graph = nx.relabel_nodes(graph, dict(zip(graph, names, strict=True)))
        graph.nodes[names[0]].update(ATTRIBUTES)
        for _, _, attributes in list(graph.edges(data=True))[:1]:
            attributes.update(ATTRIBUTES)
        linkgraph.save(graph, path := str(tmp_path / f"g{suffix}"))
        weights = sorted(weighted_edges(graph).values())
        opened = read(path)
        assert (len(opened), opened.is_directed()) == (len(graph), graph.is_directed())
        assert sorted(float(weight) for *_, weight in opened.edges(data="weight")) == weights
        if suffix in (".graphml", ".gexf", ".gml"):
            assert weighted_edges(opened) == weighted_edges(graph)
        if igraph_key:
            other = igraph.read(path)
            assert other.vcount() == len(graph) and igraph_key in other.vs.attributes()
            assert sorted(edge["weight"] for edge in other.es) == weights


def test_gexf_has_only_what_its_schema_allows(tmp_path):
    allowed = {
        "gexf": {"version"},
        "graph": {"defaultedgetype", "mode"},
        "attributes": {"class", "mode"},
        "attribute": {"id", "title", "type"},
        "node": {"id", "label"},
        "edge": {"id", "source", "target", "weight", "label"},
        "attvalue": {"for", "value"},
    }
    graph = nx.Graph([(1, 2, ATTRIBUTES | {"weight": 2})], name="")
    graph.nodes[1].update(ATTRIBUTES)
    linkgraph.save(graph, tmp_path / "g.gexf")
    for element in etree.parse(tmp_path / "g.gexf").iter():
        assert set(element.attrib) <= allowed.get(etree.QName(element).localname, set())


def test_a_lone_node_after_a_name_of_two_lines_is_no_note(tmp_path):
    graph = nx.DiGraph([("a\nb", "c")])
    graph.add_node("d")
    linkgraph.save(graph, tmp_path / "g.edges.csv")
    assert set(linkgraph.load(tmp_path / "g.edges.csv")) == set(graph)


def test_edges_of_weight_zero_come_back(tmp_path):
    graph = nx.DiGraph([("1", "2", {"weight": 0}), ("1", "3"), ("2", "3")])
    for suffix in SUFFIXES:
        linkgraph.save(graph, tmp_path / f"g{suffix}")
        back = linkgraph.load(tmp_path / f"g{suffix}", keep_zeros=True)
        assert weighted_edges(back) == weighted_edges(graph), suffix


def test_values_that_json_lacks(tmp_path, caplog):
    graph = nx.Graph()
    graph.add_nodes_from([("a", {1: {(2, 3): {4}}, "place": [float("nan"), 0]})])
    linkgraph.save(graph, tmp_path / "g.json")
    assert linkgraph.load(tmp_path / "g.json").nodes["a"] == {
        "1": {"(2, 3)": [4]},
        "place": [None, 0],
    }
    assert "'place'" in caplog.text
    graph.add_edge("a", "a", weight=10**400)
    with pytest.raises(linkgraph.InputError, match="1e308"):
        linkgraph.save(graph, tmp_path / "g.json")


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
    saved, crawled = (
        run(*arguments, source, code=int("audit" in arguments)) for source in ("site.json", GARDEN)
    )
    assert saved.stdout == crawled.stdout


def test_format_1_opens_whole(run, run_json):
    crawl = STORED / "crawl-1.json"
    assert json.loads(run("export", crawl).stdout) == json.loads(crawl.read_text())
    kinds = {
        finding["kind"] for finding in run_json("audit", crawl, "--anchors", code=1)["findings"]
    }
    assert kinds == {"broken", "case-mismatch", "unreadable", "orphan", "unreachable"}
    run("audit", crawl, "--baseline", STORED / "baseline-1.json", "--fail-on", "any", code=1)


def test_a_later_format_asks_for_an_upgrade(run):
    text = (STORED / "crawl-1.json").read_text().replace('format": 1', 'format": 2')
    assert "upgrade" in run("info", "-", stdin=text, code=2).stderr
