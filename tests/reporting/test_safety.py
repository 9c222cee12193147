"""Users' text stays text in the report, and the report reaches for nothing."""

import codecs
import csv
import html
import io
import os

import networkx as nx
import pytest
from browsing import csv_rows, downloaded, open_tab, saved, says, sheets, show_all, without_causes
from support import AWKWARD_TEXTS, links, write_site

import linkgraph

TEXTS = [*AWKWARD_TEXTS, '"><img src=x onerror=alert(1)>', '</style>"; } * { display: none']


def check_inert(page):
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    hrefs = page.evaluate("[...document.querySelectorAll('a[href]')].map((one) => one.href)")
    assert {href.partition(":")[0] for href in hrefs} <= {"file"}


def test_titles_hrefs_and_link_texts(opened, run, tmp_path):
    files = {
        f"{number}<img src=x onerror=alert(1)>.html": f"<title>{html.escape(text)}</title>"
        + f'<a href="./{number}{html.escape(text)}">{html.escape(text)}</a>'
        for number, text in enumerate([*TEXTS, "x" * 20_000, "\x1b[31m", "\u202eevil"])
    }
    files["javascript:alert(1).html"] = links("javascript:alert(1)")
    site = write_site(tmp_path / "site", files)
    run("report", site, "--title", TEXTS[-1], "-o", "report.html")
    page = opened(tmp_path / "report.html", "open=javascript:alert(1).html")
    assert page.inner_text("h1") == TEXTS[-1]
    open_tab(page, "Pages")
    assert set(TEXTS) <= set(page.locator("#nodes tbody th .muted").all_text_contents())
    assert not {"\x1b", "\u202e"} & set(page.text_content("main"))
    open_tab(page, "Findings")
    show_all(page, "#findings")
    assert set(TEXTS) <= set(page.locator("#findings q").all_text_contents())
    check_inert(page)
    assert all(says(sheet, TEXTS[-1]) for sheet in sheets(page))

    expected = csv_rows(run("audit", site, "--format", "csv", code=1).stdout)
    rows = without_causes(saved(page, "#save-findings"))
    of_links = [sorted(str(row) for row in table if row["href"]) for table in (rows, expected)]
    assert of_links[0] == of_links[1]
    assert "'=1+1" in [row["text"] for row in rows]


INNER_FORMULAS = ["a;=1+1", "b\t@SUM(1)", "c; +A1;-A1", 'd;"=1+1"', "e\n=1+1", "f;'=1", "=g;=1"]


def formulas_in(text):
    """The cells that a spreadsheet would run, whichever mark it splits the lines at."""
    rows = [row for mark in ",;\t" for row in csv.reader(io.StringIO(text), delimiter=mark)]
    return [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=@+-"))]


def test_no_delimiter_frees_a_formula(opened):
    page = opened(nx.path_graph(INNER_FORMULAS), "view=table")
    text = downloaded(page, "#save-table").decode()
    assert "a;'=1+1" in text and formulas_in(text) == []


@pytest.mark.parametrize("name", INNER_FORMULAS)
def test_nor_in_a_saved_graph_which_reads_back_the_same(tmp_path, name):
    linkgraph.save(nx.path_graph([name, "x", "y"]), tmp_path / "graph.csv")
    assert formulas_in((tmp_path / "graph.csv").read_text("utf-8")) == []
    assert set(linkgraph.load(tmp_path / "graph.csv")) == {name, "x", "y"}


@pytest.mark.parametrize("tab", ["findings", "table"])
def test_the_csv_tells_excel_its_encoding(opened, faulty_report, tab):
    content = downloaded(opened(faulty_report, f"view={tab}"), f"#save-{tab}")
    assert content.startswith(codecs.BOM_UTF8) and "café.html".encode() in content


def test_names_and_attributes(opened):
    names = [*TEXTS, "", "__proto__", "a&view=table#x"]
    graph = nx.cycle_graph(names)
    for text in TEXTS[:3]:
        nx.set_node_attributes(graph, dict(zip(names, names, strict=True)), text)
        nx.set_edge_attributes(graph, text, text)
    page = opened(graph, "view=table&sort=id&order=ascending")
    for place, name in enumerate(sorted(names)):
        page.locator("#nodes tbody th a").nth(place).click()
        assert page.text_content("#details h2") == (name or "(no name)")
    check_inert(page)


@pytest.mark.parametrize("scheme", ["javascript", "data", " JavaScript"])
def test_no_other_scheme_becomes_a_link(opened, scheme):
    named = nx.DiGraph([(f"{scheme}://%0Aalert(1)", "b.html")], kind="site")
    served = nx.DiGraph([("a.html", "b.html")], kind="site", site_url=f"{scheme}:alert(1)//")
    for graph in (named, served):
        page = opened(graph, "view=table&open=b.html")
        assert page.locator("#nodes tbody tr").count() == 2
        check_inert(page)


def test_a_name_that_is_no_text(opened, run, tmp_path):
    write_site(tmp_path / "site", {"index.html": "", os.fsdecode(b"caf\xe9.html"): ""})
    run("report", "site", "--site-url", "https://example.org/", "-o", "report.html")
    page = opened(tmp_path / "report.html", "view=table")
    page.click("#nodes >> text=caf")
    assert "orphan" in page.inner_text("#details")


def test_the_policy_forbids_the_network_and_other_scripts(browser, garden_report):
    page = browser.new_page()
    page.route("http*://**", lambda route: route.abort())
    page.goto(garden_report.as_uri())
    refused = page.evaluate("""() => new Promise((done) => {
      const directives = new Set();
      addEventListener("securitypolicyviolation", (event) => {
        if (directives.add(event.effectiveDirective).size === 3) done([...directives]);
      });
      fetch("https://example.invalid/").catch(() => {});
      new Image().src = "https://example.invalid/a.png";
      document.body.append(Object.assign(document.createElement("script"), { text: "0" }));
      setTimeout(done, 5000, []);
    })""")
    page.close()
    assert sorted(refused) == ["connect-src", "img-src", "script-src-elem"]


def test_a_report_inside_its_site_changes_no_finding(run, run_json, tmp_path):
    write_site(tmp_path / "site", {"index.html": links("gone.html"), "lost.html": ""})
    before = run_json("audit", "site", code=1)["findings"]
    run("report", "site", "-o", "site/report.html")
    assert run_json("audit", "site", code=1)["findings"] == before


def test_one_graph_gives_one_file(tmp_path):
    paths = [tmp_path / "a.html", tmp_path / "b.html"]
    for path in paths:
        linkgraph.report(nx.karate_club_graph(), path)
    assert paths[0].read_bytes() == paths[1].read_bytes()
