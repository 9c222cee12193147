"""The report as a document: on paper, and in a browser without scripts."""

import re

import pytest
from browsing import says, sheets
from support import links, write_site

import linkgraph
from linkgraph.reporting import audit_sections


def test_it_prints_all_findings_with_headings_on_each_sheet(opened, faulty_report):
    printed = sheets(opened(faulty_report, "view=findings&kind=asset", color_scheme="dark"))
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
