"""What a table is taken for: the flags that settle it, the doubts, and copies saved another way."""

import csv
import io
import re
from pathlib import Path

import networkx as nx
import openpyxl
import pytest
from support import check, weighted_edges

import linkgraph
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.delimited import read_table
from linkgraph.formats.tables.edge_columns import edge_layout
from linkgraph.formats.tables.edge_notes import edge_evidence
from linkgraph.formats.tables.readings import best_reading
from linkgraph.formats.tables.trimming import trimmed
from linkgraph.options import ReadOptions, declared

RELATIONS = "ego,alter,advice,friendship\na,b,1,0\nb,c,0,1\nc,a,1,1\n"
REPEATS = "Source,Target\nk,l\nk,l\nl,k\nl,m\n"
NUMBERED = "--source-column 2 --target-column 3"
SIGNED = ",a,b,c\na,1,0.8,0.05\nb,0.8,1,-0.6\nc,0.05,-0.6,1\n"
CLUBS = ",chess,golf\nAnn,1,1\nBob,1,1\nCy,0,1\n"
FLAGGED = [
    (RELATIONS, {}, "a>b c>a"),
    (RELATIONS, {"weight_column": "Friendship"}, "b>c c>a"),
    (RELATIONS, {"weight_column": "4", "keep_zeros": True}, "a>b:0 b>c c>a"),
    (RELATIONS, {"weight_column": "none"}, "a>b b>c c>a"),
    ("x,y,z\np,a,b\nq,c,d\n", {"source_column": "z", "target_column": "y"}, "b>a d>c"),
    (REPEATS, {"count_repeats": True}, "k>l:2 l>k l>m"),
    (REPEATS, {"count_repeats": True, "undirected": "sum"}, "k-l:3 l-m"),
    (REPEATS, {"transpose": True, "unweighted": True}, "l>k k>l m>l"),
    ("0 1\n1 0\n", {"directed": True}, "1>2 2>1"),
    ("7,9\n0,2\n3,0\n", {"labels": "columns"}, "7>9:2 9>7:3"),
    ("7,0,2\n9,3,0\n", {"labels": "rows"}, "7>9:2 9>7:3"),
    (",2,3\n2,,4\n3,4,\n", {"labels": "both"}, "2-3:4"),
    (",2,3\n2,,4\n3,4,\n", {"labels": "none"}, "1-2:2 1-3:3 2-3:4"),
    ("# one two\n0 1\n0 0\n", {"labels": "columns"}, "one>two"),
    ("5\n6 7\n", {"triangle": "with-diagonal"}, "1-1:5 1-2:6 2-2:7"),
    ("5\n6 7\n", {"triangle": "without-diagonal"}, "1-2:5 1-3:6 2-3:7"),
    ("0\t1,234\n0\t0\n", {"decimal": ","}, "1>2:1.234"),
    ("0\t1,234\n0\t0\n", {"decimal": "."}, "1>2:1234"),
    ("a~b\nb~c\n", {"delimiter": "~"}, "a>b b>c"),
    ("a,1 b\n", {"delimiter": "space"}, "a,1>b"),
    (",a,Sum\na,2,2\nSum,2,2\n", {"keep_totals": True}, "a-a:2 a-Sum:2 Sum-Sum:2"),
    ("1 2\n2 1\n", {"input_format": "edges"}, "1>2 2>1"),
    ("1 2 5 99\n2 3 6 98\n", {"input_format": "edges"}, "1>2:5 2>3:6"),
    ("a,b\n", {"encoding": "ascii"}, "a>b"),
    ("graph {a} graph two {b--c}", {"sheet": "two"}, "b-c"),
    ("from,to,tie\na,b,kin\nb,c,work\n", {"relation": "tie=kin"}, "a>b c"),
    ("a,b\n", {"menu": True}, "a>b"),
    ("p edge 2 0\n", {"max_nodes": 2}, "1 2"),
    (SIGNED, {"threshold": 0.6}, "a-a b-b c-c a-b:0.8 b-c:-0.6"),
    (SIGNED, {"threshold": 0.5, "no_loops": True, "unweighted": True}, "a-b b-c"),
    (SIGNED, {"negatives": "drop", "no_loops": True}, "a-b:0.8 a-c:0.05"),
    (SIGNED, {"negatives": "absolute", "no_loops": True}, "a-b:0.8 a-c:0.05 b-c:0.6"),
    (
        ",a,b,c\na,0,2,5\nb,2,0,4\nc,5,4,0\n",
        {"weights_are": "distances", "threshold": 4},
        "a-b:2 b-c:4",
    ),
    (CLUBS, {"two_mode": True}, "Ann-chess Ann-golf Bob-chess Bob-golf Cy-golf"),
    (CLUBS, {"project": "rows"}, "Ann-Bob:2 Ann-Cy Bob-Cy"),
    (CLUBS, {"project": "rows", "threshold": 2}, "Ann-Bob:2 Cy"),
    (CLUBS, {"project": "columns"}, "chess-golf:2"),
]


def loaded(text, **options):
    return linkgraph.load(io.StringIO(text), **options)


@pytest.mark.parametrize(("text", "options", "edges"), FLAGGED)
def test_flag(run_json, text, options, edges):
    check(loaded(text, **options), edges)
    flags = [
        f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}")
        for key, value in options.items()
    ]
    check(nx.node_link_graph(run_json("export", "-", *flags, stdin=text)), edges)


def test_labels_beside_rows_that_form_no_square_are_refused():
    with pytest.raises(linkgraph.InputError, match=r"line \d.*not square.*input_format="):
        loaded("1 2\n2 3\n3 4\n", labels="rows")


def test_every_flag_for_reading_is_tried():
    tried = {key for _, options, _ in FLAGGED for key in options}
    tried_with_node_tables = {"nodes", "nodes_sheet", "name_column"}
    assert tried | tried_with_node_tables == {name for name, _, _ in declared(ReadOptions)}


def test_a_reading_is_chosen_without_a_note(caplog):
    file = InputFile("m", io.BytesIO(b"Ties\nwho;whom;km\na;b;2,5\nb;c;1\n"), ReadOptions())
    table = trimmed(read_table(file), None)
    reading, rivals = best_reading(table, None)
    layout = edge_layout(table)
    assert (reading.name, rivals) == ("a list of edges", [])
    assert (layout.source, layout.target, layout.weight) == (0, 1, 2)
    assert "weights from 'km' (see weight_column=)" in edge_evidence(table, layout)
    assert "decimal commas" in table.evidence and not caplog.text and not file.assumed


@pytest.mark.parametrize(
    ("text", "flag", "edges"),
    [
        ("5\n6 7\n", "--triangle with-diagonal", "1-1:5 1-2:6 2-2:7"),
        ("0\t1,234\n0\t0\n", "--decimal ,", "1>2:1.234"),
        ("0,1,2,3\n1,0,1,0\n2,0,0,1\n3,0,0,0\n", "--labels both", "1>2 2>3"),
        (",7,9\n7,,4\n9,4,\n", "--labels none", "1-2:7 1-3:9 2-3:4"),
        ("3 2\n1 2\n2 3\n", "--input-format edges --labels columns", "1>2 2>3"),
        ("3 9\n1 2 5\n2 3 4\n", "--input-format edges --labels none", "3>9 1>2:5 2>3:4"),
        ("1 2 5 9\n2 3 6 8\n", "--input-format edges", "1>2:5 2>3:6"),
        ("a b c\nb c\n", "--input-format adjlist", "a>b a>c b>c"),
        ("a b x\nb c\n", "--delimiter space", "a>b b>c"),
        ("Source,Target,Weight\na,b,high\n", "--weight-column none", "a>b"),
        ('{"a": {"a": 0, "b": 0}, "b": {"a": 2, "b": 0}}', "--labels columns", "a>b:2"),
        ("1,2,0.5\n2,3,1.5\n3,1,2\n", "--input-format edges", "1>2:0.5 2>3:1.5 3>1:2"),
        ("7,9\n0,2\n3,0\n", "--labels columns", "7>9:2 9>7:3"),
        ("7,0,2\n9,3,0\n", "--labels rows", "7>9:2 9>7:3"),
        ("pupil,pal\nann,bob\n", "--labels columns", "ann>bob"),
        ("x y\n1 2\n2 3\n3 4\n", "--labels none", "x>y 1>2 2>3 3>4"),
        ("x y\n\na b\nb c\n", "--labels none", "x>y a>b b>c"),
        ("a;1,b\nb;2,c\n", "--delimiter ','", "a;1>b b;2>c"),
        (REPEATS, "--count-repeats", "k>l:2 l>k l>m"),
        (",x,y\n0,5,6\n1,6,7\n2,7,5\n", NUMBERED, "5>6 6>7 7>5"),
        ("0,1,2\n1,1,3\n2,2,3\n3,3,1\n4,4,1\n", NUMBERED, "1>2 1>3 2>3 3>1 4>1"),
        ("1 2 1082040961\n2 3 1082040999\n", "--weight-column none", "1>2 2>3"),
        ("from,to\na,b\nb,NA\nc,NA\n", "--drop-node NA", "a>b c"),
    ],
)
def test_the_remedy_that_a_message_names_works(run, caplog, text, flag, edges):
    try:
        with caplog.at_level("INFO", "linkgraph"):
            loaded(text)
        message = caplog.text
    except linkgraph.InputError as error:
        message = str(error)
    for name, value in re.findall(r"--([\w-]+) ?(\S*)", flag):
        keyword, word = name.replace("-", "_"), value.strip("'") or "True"
        assert re.search(rf"({keyword}=|remove_node\()['\"]?{word}", message)
    Path("m").write_text(text)
    run("export", "m", *flag.replace("'", "").split(), "-o", "g.json")
    check(linkgraph.load("g.json"), edges)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("0,1,0\n0,0,\n1,0,0\n", "line 2, column 3"),
        ("a b\n#c a\n", "skipped as comments the lines 2"),
        (RELATIONS, "left out 1 row with no 'advice'"),
        ("%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n2 1 3\n1 2 3\n", "both halves"),
        ('"a" b\n', "took the quotes off"),
        ("from,to\n1e+05,2\n2,100000\n", "took 1e+05 and 100000 for two nodes"),
        ('Name,Friends\nAnn,"Bob, Cy"\nBob,Ann\nCy,Ann\n', "'Bob, Cy' for one node"),
        ("name,city\nAnn,Oslo\nBob,Rome\nCy,Oslo\n", "share no name"),
        (",a,b\na,0,2\nb,1,0\nTotal,5,5\n", "does not hold the sums"),
    ],
)
def test_a_warning(caplog, text, warning):
    loaded(text)
    assert warning in caplog.text


SAMPLES = {
    "matrix": [
        ["", "Zoë", "Ann Lee", "José"],
        ["Zoë", 0, 2.5, 0],
        ["Ann Lee", 0, 0, 1],
        ["José", 3, 0, 0],
    ],
    "numbered matrix": [["", 10, 20, 30], [10, 0, 2.5, 0], [20, 0, 0, 1], [30, 3, 0, 0]],
    "bare matrix": [[0, 2.5, 0, 0], [0, 0, 1, 0], [3, 0, 0, 0], [0, 0, 0, 0]],
    "edges": [["Source", "Target", "Weight"], ["Zoë", "Ann Lee", 2.5], ["José", "Zoë", 3]],
    "own headings": [["Node1", "Node2", "Strength", "Kind"], [11, 12, 2.5, "x"], [12, 13, 1, "y"]],
    "roles": [["Employee", "Manager"], ["Zoë", "José"], ["Ann Lee", "José"]],
}


def copies(rows):
    def saved(rows, delimiter=",", encoding="utf-8", **dialect):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, **dialect).writerows(rows)
        return text.getvalue().encode(encoding)

    width = len(rows[0])
    for delimiter in ",;\t|":
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            yield saved(rows, delimiter, encoding)
        yield saved(rows, delimiter, quoting=csv.QUOTE_ALL, lineterminator="\r")
        yield saved([["Survey of 2020"], [], *rows, [], ["Source: our own"]], delimiter)
        yield saved([["Survey", *[""] * (width - 1)], *rows, [""] * width], delimiter)
        yield saved([rows[0], [], *rows[1:], [], []], delimiter)
        yield saved([["", *row, ""] for row in rows], delimiter)
    yield saved(rows, " ", quoting=csv.QUOTE_NONNUMERIC)
    yield saved([[str(cell).replace(".", ",") for cell in row] for row in rows], ";")
    for case in (str.upper, str.lower) if rows[0][0] else ():
        yield saved([list(map(case, rows[0])), *rows[1:]])
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for row in [["Survey"], [], *rows]:
        book.active.append([None, *row])
    book.save(packed)
    yield packed.getvalue()


@pytest.mark.parametrize("rows", SAMPLES.values(), ids=SAMPLES)
def test_a_copy_saved_another_way_is_the_same_graph(rows):
    first, *others = (linkgraph.load(io.BytesIO(data)) for data in copies(rows))
    assert first.number_of_edges() in (2, 3)
    for number, other in enumerate(others, 1):
        assert (set(other), weighted_edges(other)) == (set(first), weighted_edges(first)), number


def test_a_name_longer_than_the_sample():
    name = "ab/c " * 1000 + "x"
    assert set(loaded(f"Source,Target\n1{name},2{name}\n2{name},1{name}\n")) == {
        f"1{name}",
        f"2{name}",
    }
