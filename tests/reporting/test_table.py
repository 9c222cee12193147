"""The report's figures, its table of nodes, and the details of one."""

import re

import networkx as nx
import pytest
from browsing import (
    PHONE,
    csv_rows,
    is_uncovered,
    listed,
    open_tab,
    saved,
    says,
    section,
    sheets,
    show_all,
    written,
)
from support import GARDEN, ROOT, refresh, write_site

import linkgraph

TRADE = ROOT / "examples/trade.csv"


def tiles(page):
    return [" ".join(text.split()) for text in page.locator("#tiles li").all_text_contents()]


def sort_by(page, heading):
    page.locator("#nodes thead").get_by_role("button", name=heading, exact=True).click()


def test_the_figures_are_those_of_the_commands(opened, garden_report, run):
    page = opened(garden_report)
    headline = run("audit", GARDEN, code=1).stdout.splitlines()[0]
    assert headline == "52 pages and 403 links: 6 findings (2 errors, 4 warnings)"
    sizes = ["51 pages", "403 links", "5 sections", "7 communities"]
    assert tiles(page) == [*sizes, "4 out of reach", "2 errors", "4 warnings"]
    assert "With 1 redirect, the site has 52 pages." in page.inner_text("#notes")
    clusters = run("cluster", GARDEN, "--by", "communities").stdout
    assert "7 communities (modularity 0.14)" in clusters
    assert "(modularity 0.14)" in page.inner_text("#communities")
    names = [one.name for one in linkgraph.clusters(linkgraph.load(GARDEN), by="communities")]
    assert page.locator("#communities tbody th").all_text_contents() == names


def test_sections_come_first_as_in_the_command(opened, garden_report, run):
    page = opened(garden_report)
    assert page.input_value("#color") == "section"
    rows = [row.split() for row in page.locator("#sections tbody tr").all_inner_texts()]
    lines = [line.split() for line in run("cluster", GARDEN).stdout.splitlines() if "%" in line]
    shares = [[row[0], next(cell for cell in row if "%" in cell)] for row in rows]
    assert shares == [[line[1], next(cell for cell in line if "%" in cell)] for line in lines]
    page.locator("#sections").get_by_text("Pests", exact=True).click()
    assert {name.partition("/")[0] for name in listed(page)} == {"pests"}


def test_the_counts_with_redirects_are_those_of_the_commands(opened, faulty_report, run):
    page, site = opened(faulty_report), faulty_report.with_name("site")
    assert run("audit", site, code=1).stdout.startswith("128 pages and 368 links: 64 findings")
    assert tiles(page)[:2] == ["126 pages", "368 links"]
    notes = page.inner_text("#notes")
    assert "With 2 redirects, the site has 128 pages" in notes
    assert "leaves the map 366 of the 368 links" in notes


def test_a_communitys_size_and_share_are_those_of_the_command(opened, garden_report, run):
    text = run("cluster", GARDEN, "--by", "communities").stdout
    expected = re.findall(r"(\d+) pages.*?, (\d+%) inside", text)
    found = []
    for row in opened(garden_report).locator("#communities tbody tr").all():
        size, inside = row.locator(".number").all_inner_texts()
        found.append((str(sum(map(int, re.findall(r"\d+", size)))), inside))
    assert found == expected and len(found) == 7


def test_the_csv_has_the_values_of_the_command(opened, faulty_report, run):
    rows = saved(opened(faulty_report, "view=table"), "#save-table")
    keys = ["id", "title", "depth", "in", "out", "pagerank", "folder", "noindex"]
    site = faulty_report.with_name("site")
    flags = "--columns", ",".join(keys), "--sort", "pagerank", "--format", "csv"
    expected = csv_rows(run("nodes", site, *flags).stdout)
    without_aliases = [row for row in expected if row["id"] not in ("old.html", "older.html")]
    assert [{key: row[key] for key in keys} for row in rows] == without_aliases


def test_pagerank_sorts_before_it_is_rounded(opened):
    graph = nx.gnm_random_graph(400, 4000, seed=1, directed=True)
    page = opened(graph, "view=table")
    show_all(page, "#table")
    assert listed(page) == list(map(str, linkgraph.rank(graph)))


def test_no_route_sorts_last_either_way(opened, garden_report):
    page = opened(garden_report, "view=table")
    lost = ["drafts/herbs.html", "show/classes.html", "show/index.html", "show/rules.html"]
    for first in ("index.html", "vegetables/leeks.html"):
        sort_by(page, "Depth")
        assert (listed(page)[0], listed(page)[-4:]) == (first, lost)


def test_a_search_fills_the_table_past_the_first_screen(opened, faulty_report):
    page = opened(faulty_report, "view=table")
    page.fill("#search", "step")
    page.wait_for_selector("text=The first 100 are listed")
    assert len(set(listed(page))) == 100


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["wide", "narrow"])
def test_an_opened_row_stays_in_view_and_is_marked(opened, faulty_report, screen):
    page = opened(faulty_report, "view=table", **screen)
    row = page.locator("#nodes tbody tr").nth(80)
    row.evaluate("(row) => row.scrollIntoView({ block: 'end' })")
    row.locator("a").first.click()
    assert row.get_attribute("aria-current") == "true"
    assert is_uncovered(row.locator("a").first)


def test_an_opened_row_far_down_comes_to_the_top(opened):
    page = opened(nx.path_graph(1200), "view=table&sort=id&order=ascending&open=1150")
    assert listed(page)[:2] == ["1150", "0"]
    assert "Row 1,151" in page.inner_text("#nodes [aria-current]")
    page.keyboard.press("Escape")
    assert listed(page)[0] == "0"


def test_links_and_routes_go_through_redirects(opened, faulty_report):
    page = opened(faulty_report, "open=install.html")
    assert section(page, "Links in (1)") == ["old.html (a redirect)"]
    assert len(section(page, "Links in through a redirect (121)")) == 20
    assert len(section(page, "Route from the start (3 clicks)")) == 4
    page.locator("#details").get_by_text("old.html").first.click()
    assert "It redirects to install.html" in page.inner_text("#details")


def test_each_of_31_communities_can_be_chosen(opened):
    graph = nx.disjoint_union_all([nx.complete_graph(5)] * 31)
    page = opened(graph)
    assert page.locator("#legend li").count() == page.locator("#communities tbody tr").count() == 31
    open_tab(page, "Nodes")
    found = []
    for option in page.locator("#only [data-by=community]").all_text_contents():
        page.select_option("#only", label=option)
        found.append(sorted(map(int, listed(page))))
    assert sorted(found) == sorted(map(sorted, nx.connected_components(graph)))


def test_a_matrix_has_its_weights_and_directions(opened):
    page = opened(linkgraph.load(TRADE), "open=Bakery")
    assert "directed, with weights from 1 to 12.5" in page.inner_text("#notes")
    assert section(page, "Edges in") == ["weight 12.5Mill", "weight 4Dairy", "weight 1.5Orchard"]
    assert section(page, "Edges out") == ["weight 8Market"]
    assert {"12.5", "8", "Bakery"} <= written(page)


def test_distances_and_attributes(opened):
    graph = nx.Graph(weights_are="distances")
    graph.add_node("Ayr", founded=1205, depth="shallow", code=10**17 + 1, port=True)
    graph.add_edge("Ayr", "Oban", weight=120)
    graph.add_edge("Troon", "Ayr", weight=8, road="A79")
    page = opened(graph, "view=table&open=Ayr")
    assert section(page, "Neighbours") == ["distance 8Troonroad: A79", "distance 120Oban"]
    cells = page.locator("#nodes [aria-current] td").all_text_contents()
    assert cells[-4:] == ["1205", "shallow", "100000000000000001", "yes"]
    first = saved(page, "#save-table")[0]
    assert (first["computed:depth"], first["depth"], first["port"]) == ("0", "shallow", "True")
    page.fill("#search", "shallow")
    assert listed(page) == ["Ayr"]


def test_negative_weights_get_a_word(opened):
    graph = nx.Graph()
    graph.add_weighted_edges_from([("a", "b", 0.9), ("b", "c", -0.4), ("a", "c", 0.1)])
    page = opened(graph)
    assert "1 weight is negative, so PageRank is undefined" in page.inner_text("#notes")
    assert "negative" in page.inner_text("#line-key")
    assert "PageRank" not in page.text_content("#table")


def test_an_empty_graph(opened):
    assert "The graph has no nodes" in opened(nx.Graph()).inner_text("main")


def test_a_single_page(opened, tmp_path):
    site = write_site(tmp_path / "site", {"index.html": "<title>Alone</title>"})
    page = opened(linkgraph.load(site), "open=index.html")
    assert tiles(page)[:2] == ["1 page", "0 links"]
    assert "Alone" in written(page)
    assert "1 pages" not in page.text_content("main")


def test_a_start_that_redirects_gives_its_targets_title(opened, tmp_path):
    files = {
        "index.html": "<title>Moved</title>" + refresh("v2.html"),
        "v2.html": "<title>Widget</title>",
    }
    assert opened(linkgraph.load(write_site(tmp_path / "site", files))).inner_text("h1") == "Widget"


def test_new_rows_are_shown_from_the_first(opened, faulty_report):
    page = opened(faulty_report, "view=table")
    page.locator("#nodes tbody tr").nth(80).locator("td a").first.press("Enter")
    assert is_uncovered(page.locator("#nodes tbody a").first)
    assert page.text_content(":focus") == "Pages"


@pytest.mark.parametrize("width", [700, 1000, 1366])
def test_many_columns_fit_the_screen_and_the_sheet(opened, width):
    graph = nx.path_graph(3)
    graph.nodes[0].update({f"measure {number}": number + 1 / 3 for number in range(16)})
    page = opened(graph, "view=table&open=1", viewport={"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert says("".join(sheets(page)), "measure 0 0.3333 measure 1 1.333", "measure 15 15.33")
