"""Several kinds of edge between the same nodes."""

import io
from pathlib import Path

import networkx as nx
import pytest
from support import check

import linkgraph

PAJEK = '*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n'
FILES = {
    "arcs.net": PAJEK + '*Arcs :1 "advice"\n1 2\n2 3\n*Arcs :2 "friends"\n1 2\n1 2\n3 1\n',
    "mixed.net": PAJEK
    + '*Arcs :1 "advice"\n*Arcs :2 friends\n*Arcs\n1: 1 2\n2: 1 2\n1: 2 3\n2: 3 1\n',
    "matrices.net": PAJEK
    + "*Matrix :1 advice\n0 1 0\n0 0 1\n0 0 0\n*Matrix :2 friends\n0 1 0\n0 0 0\n1 0 0\n",
    "matrices.dl": "DL N=3 NM=2\nLABELS:\na,b,c\nLEVEL LABELS:\nADVICE,FRIENDS\nDATA:\n"
    "0 1 0\n0 0 1\n0 0 0\n0 1 0\n0 0 0\n1 0 0\n",
    "types.sif": "a advice b\nb advice c\na friends b\nc friends a\nc friends a\n",
    "table.csv": "from,to,relation\na,b,advice\nb,c,advice\na,b,friends\nc,a,friends\n",
}


@pytest.mark.parametrize("name", FILES)
def test_one_relation_or_the_sum_of_those_named(tmp_path, name):
    (path := tmp_path / name).write_text(FILES[name])
    check(linkgraph.load(path, relation="advice"), "a>b b>c")
    check(linkgraph.load(path, relation=["friends", "Friends"]), "a>b c>a")
    check(summed := linkgraph.load(path, relation=["advice", "friends"]), "a>b:2 b>c c>a")
    names = [name.lower() for _, _, name in summed.edges(data="relation")]
    assert names == ["advice and friends", "advice", "friends"]
    with pytest.raises(linkgraph.InputError, match=r"(?i)no relation 'kin'.*advice, friends"):
        linkgraph.load(path, relation="kin")


@pytest.mark.parametrize("name", FILES)
def test_info_and_diff_keep_relations_apart(run_json, name):
    Path(name).write_text(FILES[name])
    column = ["--relation", "relation"] if name == "table.csv" else []
    graphs = run_json("info", name, *column)["graphs"]
    assert [(one["name"].lower(), one["edges"]) for one in graphs] == [
        ("advice", 2),
        ("friends", 2),
    ]
    assert run_json("diff", name, *column)["added_edges"] == [["c", "a"]]


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith(".net")])
def test_pajeks_relations_are_never_summed_unasked(run, name):
    Path(name).write_text(FILES[name])
    assert "advice, friends; pick one with --relation" in run("rank", name, code=2).stderr
    assert "The relation is friends." in run("rank", name, "--relation", 2).stdout


def test_a_relation_has_its_own_direction():
    text = PAJEK + '*Arcs :1 "advice"\n1 2\n*Edges :2 "kin"\n2 3\n'
    check(linkgraph.load(io.StringIO(text), relation="kin"), "a b-c")
    check(linkgraph.load(io.StringIO(text), relation="advice"), "a>b c")
    check(linkgraph.load(io.StringIO(text), relation=["advice", "kin"]), "a>b b>c c>b")


def test_parallel_edges_are_chosen_before_they_are_merged(tmp_path):
    graph = nx.MultiGraph()
    graph.add_edges_from([("a", "b"), ("b", "c")], year=2001, weight=2)
    graph.add_edge("a", "b", year=2002, weight=5)
    nx.write_graphml(graph, tmp_path / "g.graphml")
    for source in (graph, tmp_path / "g.graphml"):
        check(linkgraph.load(source, relation="year=2001"), "a-b:2 b-c:2")
        check(linkgraph.load(source, relation="Year=2002"), "a-b:5 c")


@pytest.mark.parametrize(
    ("text", "relation", "message"),
    [
        (",a,b\na,0,1\nb,0,0\n", "x", "no relations to choose from"),
        ("from,to\na,b\n", "x", "no relations to choose from"),
        ("from,to,tie\na,b,kin\n", "kin", "no column 'kin'.*COLUMN=VALUE, with one of tie"),
        ("from,to,tie\na,b,kin\n", "tie=work", "no tie 'work'.*one of kin"),
        ("from,to,tie\na,b,kin\nb,a,work\n", "tie", "several relations: tie=kin, tie=work"),
    ],
)
def test_a_relation_that_is_not_there(text, relation, message):
    with pytest.raises(linkgraph.InputError, match=message):
        linkgraph.load(io.StringIO(text), relation=relation)


def test_a_dl_file_gives_the_attributes_of_nodes(tmp_path):
    (path := tmp_path / "attributes.dl").write_text(
        "DL NR=2 NC=2\nROW LABELS:\nA\nB\nCOLUMN LABELS:\nAGE\nLEVEL\nDATA:\n33 0\n41.5 NA\n"
    )
    graph = linkgraph.load(nx.Graph([("a", "b")]), nodes=path)
    assert dict(graph.nodes(data=True)) == {"a": {"AGE": 33, "LEVEL": 0}, "b": {"AGE": 41.5}}


def test_the_column_that_chooses_is_no_weight():
    text = "Source,Target,wave\na,b,1\nb,c,2\n"
    check(linkgraph.load(io.StringIO(text), relation="wave=2"), "a b>c")


def test_opposite_edges_that_become_one_keep_both_relations():
    text = io.StringIO("from,to,tie\na,b,work\nb,a,kin\n")
    graph = linkgraph.load(text, relation=["tie=kin", "tie=work"], undirected="sum")
    assert graph.edges["a", "b"] == {"weight": 2, "tie": "kin and work"}


def test_the_shortest_of_repeated_distances_keeps_its_attributes():
    text = io.StringIO("from,to,weight,by\na,b,2,rail\na,b,9,road\n")
    graph = linkgraph.load(text, weights_are="distances")
    assert graph.edges["a", "b"] == {"weight": 2, "by": "rail"}


def test_a_relation_in_another_letter_case_is_not_lost_in_silence(run):
    Path("ties.csv").write_text("from,to,tie\na,b,kin\nb,c,Kin\n")
    one = "rank", "ties.csv", "--relation", "tie=kin"
    assert "left out the edges whose tie is 'Kin'" in run(*one).stderr
    assert "left out" not in run(*one, "--relation", "tie=Kin").stderr
