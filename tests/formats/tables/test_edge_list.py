"""The rows and columns of a table of edges."""

import io

import pytest
from support import check

import linkgraph


def loaded(text, **options):
    return linkgraph.load(io.StringIO(text), **options)


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ('"V1" "V2"\n"1" 1 2\n"2" 2 3\n"3" 3 1\n"4" 1 3\n', "1>2 2>3 3>1 1>3"),
        ('"V1" "V2"\n"1" "a" "b"\n"2" "b" "c"\n', "a>b b>c"),
        ('"","V1","V2"\n"1",1,2\n"2",2,3\n"3",3,1\n', "1>2 2>3 3>1"),
        (",0,1\n0,1,2\n1,2,3\n2,3,1\n", "1>2 2>3 3>1"),
        (",0,1\n0,a,b\n1,b,c\n", "a>b b>c"),
        (",level_0,level_1,0\n0,1,2,5\n1,2,3,6\n2,3,1,7\n3,1,3,8\n", "1>2:5 2>3:6 3>1:7 1>3:8"),
        ("0,a,b,0.5\n1,b,c,2\n", "a>b:0.5 b>c:2"),
        ("source,1,2,3\n0,5,6,\n1,,7,\n2,,,8\n3,9,,\n", "0>1:5 0>2:6 1>2:7 2>3:8 3>1:9"),
        ("source,target\n1,2.0\n2,1.0\n4,\n", "1>2 2>1 4"),
        ("Name,Friend1,Friend2\na,b,c\nb,a,\nc,,\n", "a>b a>c b>a"),
        ("id,node1,node2\n1,1,2\n2,2,3\n3,3,1\n4,1,3\n", "1>2 2>3 3>1 1>3"),
        ("ORIGIN_AIRPORT_ID,ORIGIN,DEST,SEATS\n11,a,b,7\n12,b,c,9\n", "a>b:7 b>c:9"),
        ("% sym unweighted\n1 2\n2 3\n1 4\n", "1-2 2-3 1-4"),
        ("# Undirected graph: g.txt\n1\t2\n2\t3\n", "1-2 2-3"),
        ("a b # first\nb c\nc a # last one\n", "a>b b>c c>a"),
        ('{"0": {"source": 1, "target": 2}, "1": {"source": 2, "target": 3}}', "1>2 2>3"),
        ('{"source": 1, "target": 2}\n{"source": 2, "target": 3}\n', "1>2 2>3"),
    ],
)
def test_edges_as_frames_surveys_and_collections_hold_them(text, edges):
    check(loaded(text), edges)


def test_other_columns_become_attributes():
    graph = loaded("ego,alter,year,hours,weight\na,b,2020,7,2\n", weight_column="hours")
    assert graph.edges["a", "b"] == {"weight": 7, "year": "2020", "other_weight": "2"}


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("source,target\nA,B\nsource,target\nB,C\n", "A>B B>C"),
        ("Caller,Callee,km\nA,B,2\n\ufeffCALLER,CALLEE,KM\nB,C,3\n", "A>B:2 B>C:3"),
        ("Employee;Manager\nAnn;Bob\nEmployee;Manager\nBob;Cy\n", "Ann>Bob Bob>Cy"),
        ("source,target,weight\nA,B,2\nB,C,3\nSource: the yearbook,2020,\n", "A>B:2 B>C:3"),
        ("source,target\nA,B\nB,C\nSource: the yearbook,2020\n", "A>B B>C"),
        ("source,target,weight\nA,B,2\nB,C,3\nData: census,2020,\n", "A>B:2 B>C:3"),
        ('source,target,note\nA,B,"one,two\nthree,four,five"\nB,C,\n', "A>B B>C"),
    ],
)
def test_what_stands_among_the_edges_is_no_edge(tmp_path, text, edges):
    (tmp_path / "m.csv").write_text(text, "utf-8")
    check(linkgraph.load(tmp_path / "m.csv"), edges)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('source,target\nA,"B\nB,C\nD,"E\nE,F\n', "line 2: a quote runs on to line 4"),
        ('source,target\nA,"B\nB,C\nD,E"\nE,F\n', "line 2: a quote runs on to line 4"),
        ('source, target\nA, "B\nB, C\nC, D"\nD, E\n', "line 2: a quote runs on to line 4"),
        ('source,target,label\nA,B,"x\nB,C,y\nC,D,z"\nD,E,w\n', "line 2: .*delimiter="),
        ("source,target\nA,B\ntarget,source\nB,C\n", "line 3: the header comes again"),
    ],
)
def test_rows_that_would_be_misread_are_refused(tmp_path, text, message):
    (tmp_path / "m.csv").write_text(text)
    with pytest.raises(linkgraph.InputError, match=message):
        linkgraph.load(tmp_path / "m.csv")
