"""The verb nodes, and the attributes that --nodes joins."""

import io
import json

import networkx as nx
import pandas as pd
import pytest
from support import ROOT, links, write_site

import linkgraph
from linkgraph.algorithms import measures

TIES = "Source,Target,Type\na,b,Undirected\nb,c,Undirected\n"
JOINED = {
    "a": {"Team": "blue", "Age": 40},
    "b": {"Team": "blue", "Age": 22},
    "c": {"Team": "red", "Age": 31.5},
}


@pytest.fixture
def ties(tmp_path):
    (tmp_path / "ties.csv").write_text(TIES)
    (tmp_path / "people.csv").write_text("Name;Team;Age\nc;red;31,5\na;blue;40\nb;blue;22\n")
    return "ties.csv", "--nodes", "people.csv"


def joined(tmp_path, table, ties=TIES, **options):
    (tmp_path / "t.csv").write_bytes(table if isinstance(table, bytes) else table.encode())
    return dict(linkgraph.load(io.StringIO(ties), nodes=tmp_path / "t.csv", **options).nodes.data())


def test_measures_beside_attributes(run, run_json, ties):
    assert run_json("nodes", *ties, "--columns", "degree,betweenness,Team,Age")["nodes"] == [
        {"id": "a", "degree": 1, "betweenness": 0} | JOINED["a"],
        {"id": "b", "degree": 2, "betweenness": 1} | JOINED["b"],
        {"id": "c", "degree": 1, "betweenness": 0} | JOINED["c"],
    ]
    assert "matched 3 of 3 nodes" in run("nodes", *ties).stderr


def test_only_the_columns_asked_for_are_computed(monkeypatch):
    computed, compute = [], measures._computed

    def noting(graph, measure, budget):
        computed.append(measure.title)
        return compute(graph, measure, budget)

    monkeypatch.setattr(measures, "_computed", noting)
    linkgraph.nodes(nx.path_graph(3), ["core", "component"], sort="degree")
    assert computed == ["core number", "degree"]


@pytest.mark.parametrize(
    ("flags", "order"),
    [
        ("", "abc"),
        ("--reverse", "cba"),
        ("--sort Age", "acb"),
        ("--sort age --reverse", "bca"),
        ("--sort Team --reverse", "cab"),
        ("--sort depth --from c", "abc"),
    ],
)
def test_sorting(run_json, ties, flags, order):
    assert [row["id"] for row in run_json("nodes", *ties, *flags.split())["nodes"]] == list(order)


def test_an_attribute_does_not_hide_a_measure():
    graph = nx.path_graph(2)
    nx.set_node_attributes(graph, "PhD", "degree")
    row = linkgraph.nodes(graph, ["degree", "computed:degree"])[0]
    assert row == {"id": 0, "degree": "PhD", "computed:degree": 1}
    assert linkgraph.rank(graph, "degree") == {0: 1, 1: 1}


def test_an_attribute_ranks_groups_and_is_compared(run, run_json, ties):
    assert run_json("rank", *ties, "--by", "Age")["scores"] == {"a": 40, "c": 31.5, "b": 22}
    assert "'blue' is no number" in run("rank", *ties, "--by", "Team", code=2).stderr
    found = run_json("cluster", *ties, "--by", "team")
    assert found["by"] == "Team"
    assert [(it["name"], it["members"]) for it in found["clusters"]] == [
        ("blue", ["a", "b"]),
        ("red", ["c"]),
    ]
    crossed = run("cluster", *ties, "--compare", "Team", "--format", "csv").stdout
    assert crossed == 'cluster,name,blue,red\n1,"b, a +1",2,1\n'
    assert run_json("info", *ties, "--by", "Team")["assortativity"] == pytest.approx(
        {"Team": -1 / 3}
    )
    assert "did you mean 'Team'" in run("nodes", *ties, "--columns", "Teams", code=2).stderr


def test_the_page_table_of_a_site(run, run_json, tmp_path):
    site = "https://example.org/"
    write_site(
        tmp_path / "site",
        {
            "index.html": f"<title>Home</title><nav>{links('a.html')}</nav>{links('b.html')}",
            "a.html": f'<link rel="canonical" href="{site}b.html">{links("b.html")}',
            "b.html": '<meta name="robots" content="NOINDEX, follow">',
            "lost.html": "",
            "sitemap.xml": f"<urlset><url><loc>{site}a.html</loc></url></urlset>",
        },
    )
    names = ["id", "title", "depth", "in", "content_in", "canonical", "noindex", "in_sitemap"]
    rows = run_json("nodes", "site", "--site-url", site)["nodes"]
    assert [[row[name] for name in names] for row in rows] == [
        ["a.html", None, 1, 1, 0, "b.html", False, True],
        ["b.html", None, 1, 2, 2, None, True, False],
        ["index.html", "Home", 0, 0, 0, None, False, False],
        ["lost.html", None, None, 0, 0, None, False, False],
    ]
    run("export", "site", "--site-url", site, "-o", "saved.json")
    assert run_json("nodes", "saved.json")["nodes"] == rows
    for name in names[1:]:
        alone = run_json("nodes", "site", "--site-url", site, "--columns", name)["nodes"]
        assert [row[name] for row in alone] == [row[name] for row in rows]

    (tmp_path / "visits.csv").write_text(f"Address,Visits\n{site},9\n/a,4\nhttps://a.test/b,7\n")
    visits = run_json("rank", "saved.json", "--nodes", "visits.csv", "--by", "Visits")["scores"]
    assert visits == {"index.html": 9, "a.html": 4}


def test_a_stored_crawl_with_indexing_opens_whole(run_json):
    stored = ROOT / "tests/stored/crawl-1-with-indexing.json"
    rows = run_json("nodes", stored, "--columns", "canonical,noindex,in_sitemap")["nodes"]
    assert [list(row.values()) for row in rows] == [
        ["a.html", "index.html", True, False],
        ["index.html", None, False, True],
    ]


def test_a_released_crawl_has_a_page_table(run, run_json):
    stored = ROOT / "tests/stored/crawl-1.json"
    assert "noindex" not in run_json("nodes", stored)["nodes"][0]
    assert "export its pages again" in run("nodes", stored, "--columns", "noindex", code=2).stderr


@pytest.mark.parametrize(
    "table",
    [
        "Name,Team,Age\na,blue,40\nb,blue,22\nc,red,31.5\n",
        "Team\tAge\tWho\r\nblue\t40\ta\r\n\r\nblue\t22\tb\r\nred\t31.5\tc\r\n".encode("utf-16"),
        "Our staff,,\n,,\nName,Team,Age\n A ,blue,40\nB,blue,22\nC,red,31.5\nD,red,7\n",
        '"","name","Team","Age"\n"1","a","blue",40\n"2","b","blue",22\n"3","c","red",31.5\n',
        '"Team" "Age"\n"a" "blue" 40\n"b" "blue" 22\n"c" "red" 31.5\n',
        "|Name|Team|Age|\n|---|---|--:|\n|a|blue|40|\n|b|blue|22|\n|c|red|31.5|\n",
        "Name Team Age\n\na blue 40\nb blue 22\nc red 31.5\n",
        json.dumps(JOINED),
    ],
)
def test_a_table_as_people_save_it(tmp_path, table):
    assert joined(tmp_path, table) == JOINED


def test_codes_gaps_and_flags(tmp_path):
    table = "Id,Zip,Score,Member\na,01234,NA,TRUE\nb,99999,2,false\nc,,3,\n"
    assert joined(tmp_path, table) == {
        "a": {"Zip": "01234", "Member": True},
        "b": {"Zip": "99999", "Score": 2, "Member": False},
        "c": {"Score": 3},
    }


def test_north_america_is_a_value(tmp_path):
    assert joined(tmp_path, "Id,Region,Sex\na,NA,NA\nb,EU,F\n")["a"] == {"Region": "NA"}


def test_percentages_and_money_are_numbers(tmp_path):
    table = 'Id,CTR,Pay\na,5%,"$1,200.50"\nb,12.5%,$30\n'
    assert joined(tmp_path, table)["a"] == {"CTR": 5, "Pay": 1200.5}


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        ("Id,Age\n1,9\n2,unknown\n3,100\n", "because of 'unknown' in line 3"),
        ("No,Pupil,Sex\n1,3,F\n2,1,F\n3,2,M\n", "if 'Pupil' holds them"),
        (",pupil,sex\n1,11,F\n2,12,F\n3,13,M\n", "if 'pupil' holds them"),
        ("Id,Age,Height\n1,9,1.25\n2,30,1.805\n3,100,2\n", ""),
    ],
)
def test_a_doubt_is_a_warning(tmp_path, caplog, table, warning):
    joined(tmp_path, table, "Source,Target\n1,2\n2,3\n")
    warnings = [record.message for record in caplog.records if record.levelname == "WARNING"]
    assert [warning in message for message in warnings] == ([True] if warning else [])


def test_numbers_that_only_fit_the_names_are_not_taken_for_them(tmp_path):
    table, ties = "Floor,Id\n2,1\n3,2\n1,3\n", "Source,Target\n1,2\n2,3\n"
    assert joined(tmp_path, table, ties)["1"] == {"Floor": 2}
    assert joined(tmp_path, table, ties, name_column="Floor")["1"] == {"Id": 3}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Id;Pay\na;1.200\nb;950\n", "line 2, column 2: .1.200. is .*decimal="),
        ("Id;Pay;Lat\na;1.200;50.9\nb;950;48.4\n", "line 2, column 2: .*decimal="),
        ("Id,Pay\na,1.200\nb,950\n", "line 2, column 2: .1.200. is .*decimal="),
        ("Name,Team\nx,red\n", "the table has 'x', and the graph has 'a'"),
        ("Name,Team\na,red\nb,red\nA,blue\n", "'a' is repeated .also as 'A'., in lines 2 and 4"),
        ("Name,Team\na,red\nb,dark,red\nc,red\n", "line 3.*in quotes"),
        ("Name\na\n", "no other column"),
        ("", "empty"),
    ],
)
def test_a_table_that_cannot_be_joined(tmp_path, table, message):
    with pytest.raises(linkgraph.InputError, match=message):
        joined(tmp_path, table)


def test_a_frame_and_another_sheet_of_the_same_workbook(tmp_path):
    frame, book = pd.DataFrame(JOINED).T.infer_objects(), tmp_path / "book.xlsx"
    assert dict(linkgraph.load(io.StringIO(TIES), nodes=frame).nodes.data()) == JOINED
    with pd.ExcelWriter(book) as writer:
        pd.read_csv(io.StringIO(TIES)).to_excel(writer, sheet_name="Ties", index=False)
        frame.to_excel(writer, sheet_name="Staff")
        frame[["Age"]].to_excel(writer, sheet_name="Ages")
    assert dict(linkgraph.load(book, nodes=book).nodes.data()) == JOINED
    assert linkgraph.load(book, nodes=book, nodes_sheet="Ages").nodes["a"] == {"Age": 40}


def test_the_table_of_nodes_is_not_written_over(run, ties):
    assert "the input people.csv" in run("nodes", *ties, "-o", "people.csv", code=2).stderr
