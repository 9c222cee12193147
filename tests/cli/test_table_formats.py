"""Tables as workbooks, Markdown and LaTeX."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pytest
from markdown_it import MarkdownIt
from support import AWKWARD_TEXTS, GARDEN, ROOT, SEVEN, weighted_edges

import linkgraph
from linkgraph.cli.output import typesetting, workbook

TRADE = ROOT / "examples/trade.csv"
NAMES = [
    *AWKWARD_TEXTS,
    "007",
    "a|b",
    "*a* _b_ `c`",
    "[x](y)",
    "<r>x</r>",
    "http://a.example",
    "$1$",
]


@pytest.fixture
def awkward(tmp_path):
    nodes = [{"id": name, "share": -number / 3} for number, name in enumerate(NAMES)]
    (tmp_path / "g.json").write_text(json.dumps({"nodes": nodes, "edges": []}))
    return "nodes", "g.json", "--sort", "share", "--columns", "degree,share"


def cells_of_markdown(text):
    table = ElementTree.fromstring(MarkdownIt("commonmark").enable("table").render(text))
    assert {element.tag for element in table.iter()} <= {
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    return [[cell.text or "" for cell in row] for row in table.iter("tr")]


def test_a_workbook_holds_numbers_and_text(run, tmp_path, awkward):
    run(*awkward, "-o", "a.xlsx")
    heading, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx").active.rows
    assert [cell.value for cell in heading] == ["id", "degree", "share"]
    assert [row[0].value for row in rows] == NAMES
    assert {tuple(cell.data_type for cell in row) for row in rows} == {("s", "n", "n")}
    assert rows[1][2].value == pytest.approx(-1 / 3, rel=1e-15)
    run(*awkward, "-o", "b.xlsx")
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.xlsx").read_bytes()


def test_a_matrix_comes_back_from_its_workbook(run, tmp_path):
    run("matrix", TRADE, "-o", "m.xlsx")
    assert weighted_edges(linkgraph.load(tmp_path / "m.xlsx")) == weighted_edges(
        linkgraph.load(TRADE)
    )


def test_a_count_too_long_for_a_spreadsheet_stays_exact(run, tmp_path):
    run("permute", "abcdefghijklmnopqrstuvwxyz", "--count", "-o", "n.xlsx")
    count = openpyxl.load_workbook(tmp_path / "n.xlsx").active["A2"].value
    assert count == "403291461126605635584000000"


def test_markdown_shows_names_as_they_are(run, awkward):
    _, *rows = cells_of_markdown(run(*awkward, "--format", "markdown").stdout)
    assert [row[0] for row in rows] == NAMES
    assert rows[1][1:] == ["0", "-0.333"]


def test_latex_has_only_our_own_commands(run, awkward):
    lines = run(*awkward, "--format", "latex", "--digits", 1).stdout.splitlines()
    assert lines[1] == r"\begin{tabular}{lrr}"
    body = lines[lines.index(r"\midrule") + 1 : lines.index(r"\bottomrule")]
    assert len(body) == len(NAMES) and body[1] == r"std::map & 0 & $-0.3$ \\"
    for line in body:
        name = line.split(" & ")[0]
        bare = re.sub(r"\\text[a-z]+\{\}|\\[#$%&_{}]|\{[][*]?\}", "", name)
        assert not set(bare) & set("\\#$%&_{}^~<>|[*"), name


@pytest.mark.parametrize(
    "arguments",
    [
        ("cluster", SEVEN),
        ("wave", SEVEN),
        ("rank", SEVEN),
        ("links", SEVEN),
        ("info", TRADE),
        ("matrix", TRADE, "--distances"),
        ("diff", SEVEN, GARDEN),
        ("knight", "5"),
        ("magic", "3"),
        ("permute", "abc"),
        ("maze", ROOT / "examples/maze.txt"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_every_table_has_the_rows_of_its_csv(run, tmp_path, arguments):
    rows = list(csv.reader(io.StringIO(run(*arguments, "--format", "csv", "-o", "t.xlsx").stdout)))
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert (sheet.max_row, sheet.max_column) == (len(rows), len(rows[0]))
    shown = run(*arguments, "--format", "markdown", "-o", "t.tex").stdout
    assert [row[0] for row in cells_of_markdown(shown)[-len(rows) :]] == [row[0] for row in rows]
    assert (tmp_path / "t.tex").read_text().count(" \\\\\n") == len(rows)


def test_top_shortens_a_table_for_a_document_but_no_data(run, tmp_path):
    linkgraph.save(nx.path_graph(60), tmp_path / "g.json")
    assert len(run("nodes", "g.json", "--format", "markdown").stdout.splitlines()) == 62
    shown = run("nodes", "g.json", "--format", "markdown", "--top", 3, "-o", "all.csv").stdout
    assert len(shown.splitlines()) == 5
    assert len((tmp_path / "all.csv").read_text().splitlines()) == 61


@pytest.mark.parametrize("name", ["t.xlsx", "t.md"])
def test_a_table_too_large_for_its_form_is_refused(run, tmp_path, monkeypatch, name):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 3)
    monkeypatch.setattr(typesetting, "_MOST_CELLS", 3)
    assert ".csv" in run("rank", SEVEN, "-o", name, code=2).stderr
    assert not list(tmp_path.iterdir())


def test_latex_spells_the_letters_that_its_default_fonts_lack(run):
    done = run("nodes", "-", "--format", "latex", stdin="Source,Target\nWałęsa,Þór «Ħal»\n")
    assert r"Wał{\fontencoding{T1}\selectfont\k{e}}sa" in done.stdout
    assert not set(done.stdout) & set("Þ«»Ħ") and "pdfLaTeX" not in done.stderr
