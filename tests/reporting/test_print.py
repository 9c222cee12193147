"""The report as a document: on paper, and in a browser without scripts."""

import re

import pytest
from browsing import open_tab, says, sheets
from support import links, write_site

import linkgraph
from linkgraph.reporting import audit_sections


def test_it_prints_all_findings_with_headings_on_each_sheet(opened, faulty_report):
    printed = sheets(opened(faulty_report, color_scheme="dark"))
    whole = "".join(printed)
    assert re.search("Summary.*Map.*Communities.*Findings.*Pages", whole)
    for number, sheet in enumerate(printed, 1):
        assert says(sheet, "Site report", f"{number} of {len(printed)}")
    for row, headings in [
        ("Thelostpage", "Broken links: page to edit Line href Link text"),
        (r"0\.00\d{4}", "Depth In Out PageRank"),
    ]:
        with_rows = [sheet for sheet in printed if re.search(row, sheet)]
        assert len(with_rows) > 1 and all(says(sheet, headings) for sheet in with_rows)
    assert says(whole, *(f"guide/{n}.html 3:1 gone.html The lost page {n}" for n in range(120)))
    assert says(whole, *(f"../missing-{number}.pdf" for number in range(58)))
    assert not says(whole, "leaves out") and not says(whole, "Save as CSV")


def test_it_prints_the_search_and_the_open_page(opened, faulty_report):
    page = opened(faulty_report, "q=step+11&open=index.html&color=depth")
    whole = "".join(sheets(page))
    assert says(whole, "11 of 126 pages (search: “step 11”), by PageRank")
    assert says(whole, "Links out (122)", "and 102 more links, not listed here")
    assert says(whole, "Depth start 1")
    assert page.evaluate("document.getElementById('printed-canvas').width") > 2000


@pytest.mark.parametrize("group", ["", "&group=page"])
def test_it_prints_all_that_the_filter_leaves_and_no_more(opened, faulty_report, group):
    page = opened(faulty_report, f"view=findings&kind=error&find=lost{group}")
    whole = "".join(sheets(page))
    assert says(whole, "1 of 64 findings in 120 places on 120 pages (errors; filter: “lost”)")
    assert says(whole, *(f"The lost page {number}" for number in range(120)))
    unwanted = ["missing-", "Orphans", "Summary", "PageRank", "not listed", "Only this page"]
    assert [words for words in unwanted if says(whole, words)] == []
    page.goto(page.url.partition("&")[0])
    assert says("".join(sheets(page)), "missing-57.pdf", "Orphans")


def test_the_whole_document_has_the_filtered_findings(opened, faulty_report):
    page = opened(faulty_report, "view=findings&kind=asset")
    open_tab(page, "Overview")
    whole = "".join(sheets(page))
    assert says(whole, "Summary", "logo.png", "(missing files)") and not says(whole, "gone.html")


def test_one_pages_findings_take_one_sheet(opened, faulty_report):
    (sheet,) = sheets(opened(faulty_report, "view=findings&page=guide/1.html"))
    assert says(sheet, "(page: guide/1.html)", "../missing-1.pdf") and sheet.count("Thelost") == 1


def test_it_prints_every_row_that_a_search_leaves(opened, faulty_report):
    whole = "".join(sheets(opened(faulty_report, "view=table&q=step")))
    assert says(whole, *(f"guide/{number}.html" for number in range(120)))
    assert not says(whole, "Summary") and not says(whole, "café")


def test_a_filtered_list_has_the_same_limit(opened, faulty_report, monkeypatch):
    monkeypatch.setattr(audit_sections, "MOST_ROWS", 40)
    page = opened(linkgraph.load(faulty_report.with_name("site")), "view=findings&kind=broken")
    whole = "".join(sheets(page))
    assert says(whole, "limit of 40 rows: 24 findings", "and 115 more places, not listed here")


@pytest.mark.parametrize(
    ("most_rows", "words"),
    [
        (100, "at most 30 places of each finding. It leaves out 90 places of the findings"),
        (40, "at most 3 places of each finding. It leaves out 26 findings and 117 places"),
    ],
)
def test_past_the_limit_it_says_what_is_left_out(
    opened, faulty_report, monkeypatch, most_rows, words
):
    monkeypatch.setattr(audit_sections, "MOST_ROWS", most_rows)
    whole = "".join(sheets(opened(linkgraph.load(faulty_report.with_name("site")))))
    assert says(whole, words, "more places, not listed here", "Dead ends 1 warning")


def test_the_limit_is_3000_rows(tmp_path):
    targets = [f"{number}.pdf" for number in range(3010)]
    site = write_site(tmp_path / "site", {"index.html": links(*targets, "a.html"), "a.html": ""})
    linkgraph.report(linkgraph.load(site), tmp_path / "report.html")
    html = " ".join((tmp_path / "report.html").read_text("utf-8").split())
    assert html.count('scope="rowgroup" colspan') == 3000
    assert "limit of 3,000 rows: 10 errors of this kind" in html
    assert "It leaves out 11 findings. The report" in html


def test_without_scripts_it_is_the_document(opened, garden_report):
    page = opened(garden_report, java_script_enabled=False)
    text = page.inner_text("body")
    for words in ("Scripts are off", "403", "Harvest show", "../files/plan.pdf", "planting plan"):
        assert words in text
    assert page.is_visible("#figure svg") and page.locator("#nodes tbody tr").count() == 51
    assert page.locator("button:visible, input:visible, select:visible, a[href]").count() == 0
