"""What stands round a table."""

import io

import pytest
from support import check, weighted_edges

import linkgraph


def loaded(text, **options):
    return linkgraph.load(io.StringIO(text), **options)


@pytest.mark.parametrize("row", ["Star Wars: Andor,Rogue One,", "Source: Code,A,"])
def test_a_last_edge_with_a_colon_is_no_note(tmp_path, row):
    (tmp_path / "m.csv").write_text(f"source,target,weight\nA,B,2\nB,C,3\n{row}\n")
    assert linkgraph.load(tmp_path / "m.csv").has_edge(*row.split(",")[:2])


@pytest.mark.parametrize("header", [",a,b,c", '"","a","b"', ",1,2,3", "\ta\tb\tc\td"])
def test_a_matrix_that_has_only_its_header_is_no_edge(tmp_path, header):
    (tmp_path / "m.csv").write_text(header + "\n")
    with pytest.raises(linkgraph.InputError, match=r"line 1: .* labels of a matrix and no rows"):
        linkgraph.load(tmp_path / "m.csv")


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("Matrix:\na,0\nb,3,0\nc,0,2,0\n", "a-b:3 b-c:2"),
        ("a\nb,3\nc,0,2\n", "a-b:3 b-c:2"),
        ("a\n2\n", "a-a:2"),
        ("Exported:,2024-05-01,\n,a,b\na,0,2\nb,0,0\n", "a>b:2"),
        ("Who talks to whom here\na b\nb c\n", "a>b b>c"),
        ("3 3\n0 1 0\n0 0 1\n0 0 0\n", "1>2 2>3"),
    ],
)
def test_a_title_is_skipped_and_a_label_is_not(text, edges):
    check(loaded(text), edges)


@pytest.mark.parametrize(
    "text",
    ["  New York Oslo\nNew York 0 2\nOslo 0 0\n", "New York 0 2 0\nOslo 0 0 0\nRome 0 0 0\n"],
)
def test_labels_that_the_spaces_tore_apart(text):
    assert weighted_edges(loaded(text)) == {("New York", "Oslo"): 2}


@pytest.mark.parametrize(
    "table",
    [
        "Report,2020,Q1,,\nName,Team,Age,City,Floor\na,red,4,Oslo,1\nb,blue,5,Rome,2\n",
        "Table 1: our own staff\nName Team Age\na red 4\nb blue 5\n",
        ",Team\na,red\nb,blue\n",
    ],
)
def test_a_table_of_nodes_loses_its_titles_and_keeps_its_header(tmp_path, table):
    (tmp_path / "t.csv").write_text(table)
    assert loaded("a,b\n", nodes=tmp_path / "t.csv").nodes["a"]["Team"] == "red"
