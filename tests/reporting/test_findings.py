"""The audit in the report."""

import networkx as nx
import pytest
from browsing import csv_rows, listed, open_tab, saved, section, show_all, view_of, without_causes
from support import ROOT, links, write_site

import linkgraph


@pytest.fixture
def site(faulty_report):
    return faulty_report.with_name("site")


@pytest.fixture
def findings(opened, faulty_report):
    return opened(faulty_report, "view=findings")


def test_every_finding_and_every_place_can_be_seen(findings, site):
    show_all(findings, "#findings")
    audit = linkgraph.audit(linkgraph.load(site))
    expected = [
        f"{place['page']}↗ line {place['line']}:{place['column']} {place['href']} {place['text']}"
        for finding in audit
        for place in finding.places
    ]
    assert len(expected) > 180
    assert findings.locator(".place:has(.href)").all_text_contents() == expected
    text = findings.inner_text("#findings-list")
    assert all(finding.subject in text for finding in audit)
    assert "instal.html Did you mean install.html" in text
    assert "linkgraph suggest SITE --to draft.html" in text


def test_the_headings_are_those_of_the_command(findings, site, run):
    lines = run("audit", site, code=1).stdout.splitlines()
    headings = [line for line in lines[1:] if line and not line.startswith(" ")]
    shown = findings.locator("#findings-list h3").all_text_contents()
    assert shown == [heading.replace("(", "").replace(")", "") for heading in headings]
    assert shown[0].startswith("Broken links 60 errors")


def test_the_csv_has_each_row_of_the_command_that_is_one_thing_to_mend(findings, site, run):
    everything = csv_rows(run("audit", site, "--format", "csv", code=1).stdout)
    rows = saved(findings, "#save-findings")
    plain = without_causes(rows)
    assert all(row in everything for row in plain)
    assert [(row["kind"], row["page"]) for row in everything if row not in plain] == [
        ("unreachable", "draft.html"),
        ("redirect-chain", "old.html"),
        ("redirect-chain", "install.html"),
    ]
    assert len({(row["cause"], row["severity"]) for row in rows}) == 64
    assert [row["page"] for row in rows if row["cause"].startswith("draft.html (with 1")] == [
        "draft.html",
        "notes.html",
    ]
    findings.select_option("#kind", "asset")
    assert saved(findings, "#save-findings") == [row for row in rows if row["kind"] == "asset"]


def test_the_csv_follows_the_grouping(findings):
    findings.select_option("#group", label="page to edit")
    show_all(findings, "#findings")
    shown = findings.locator(".entries > li").evaluate_all(
        """(items) => items.flatMap((item) =>
          [...item.querySelectorAll(".edit")].map(() => item.querySelector("a").textContent))"""
    )
    assert [row["page"] for row in saved(findings, "#save-findings")] == shown


@pytest.mark.parametrize(
    ("words", "pages"),
    [
        ("orphans", ["draft.html", "notes.html"]),
        ("unreachable", ["notes.html"]),
        ("dead end", ["café.html"]),
        ("dead-end", ["café.html"]),
        ("missing file", ["index.html"]),
        ("warning café", ["café.html"]),
        ("/guide/119.html", ["guide/119.html"]),
    ],
)
def test_the_filter_knows_the_words_of_the_kinds(findings, words, pages):
    findings.fill("#find", words)
    assert [row["page"] for row in saved(findings, "#save-findings")] == pages


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("open=guide/1.html&find=logo", "#details >> text=List these alone"),
        ("view=table&q=/guide/1.html", "#nodes td.number a"),
        ("view=findings&group=page", ".subject:has-text('guide/1.html') >> text=Only this page"),
    ],
    ids=["details", "table", "list"],
)
def test_one_pages_findings_are_shown_and_saved(opened, faulty_report, address, link):
    page = opened(faulty_report, address)
    page.click(link)
    assert view_of(page)["page"] == "guide/1.html"
    hrefs = ["gone.html", "../missing-1.pdf"]
    assert page.locator("#findings-list code").all_inner_texts() == hrefs
    assert [row["href"] for row in saved(page, "#save-findings")] == hrefs
    page.click("text=Show all pages")
    assert "page" not in view_of(page) and page.locator(".entries > li").count() > 20


def test_the_pages_with_a_kind_of_finding_can_be_chosen(opened, faulty_report):
    page = opened(faulty_report, "view=table")
    for label, names in [("orphan (1)", ["draft.html"]), ("dead end (1)", ["café.html"])]:
        page.select_option("#only", label=label)
        assert listed(page) == names
    open_tab(page, "Findings")
    page.select_option("#kind", label="Orphans (1)")
    assert page.locator(".subject a:not(.arrow)").all_inner_texts() == ["draft.html"]


def test_the_column_of_errors_counts_places(opened, tmp_path):
    site = write_site(tmp_path / "site", {"index.html": links("a.pdf", "a.pdf", "a.pdf", "b.pdf")})
    page = opened(linkgraph.load(site), "view=table&open=index.html")
    assert page.inner_text("#nodes [data-heading=Errors]") == "4"
    assert page.locator("#details .kind.error").count() == 4


def test_filters(findings):
    findings.fill("#find", "LOST page 117")
    assert findings.locator(".place a:not(.arrow)").all_text_contents() == ["guide/117.html"]
    assert findings.inner_text("#findings-count").startswith(
        "1 of 64 findings in 1 place on 1 page"
    )
    findings.fill("#find", "")
    findings.select_option("#kind", "warning")
    assert findings.locator("#findings-list h3 .error").count() == 0
    assert findings.locator("#findings-list h3 .warning").count() == 3


def test_by_the_page_to_edit(findings):
    findings.select_option("#group", label="page to edit")
    show_all(findings, "#findings")
    pages = findings.locator(".entries > li")
    severities = [
        first.get_attribute("class") for first in pages.locator("li:first-child .kind").all()
    ]
    assert severities == ["kind error"] * 121 + ["kind warning"] * 4
    home = pages.filter(has=findings.locator(".subject", has_text="index.html"))
    assert home.locator(".kind").all_text_contents() == ["broken link", "missing file"]
    assert "Did you mean install.html" in home.inner_text()


def test_a_page_lists_its_own(findings):
    findings.locator("#findings-list").get_by_text("guide/0.html").first.click()
    first, second = section(findings, "To mend here")
    assert first.startswith("broken link line 3:1 gone.html The lost page 0")
    assert "../missing-0.pdf" in second


def test_a_page_opens_the_real_page(findings, site):
    with findings.expect_popup() as popup:
        findings.locator("#findings-list").get_by_role("link", name="Open café.html").click()
    popup.value.wait_for_load_state()
    assert popup.value.url == (site / "café.html").as_uri()
    assert popup.value.title().endswith("menu")


def test_a_published_page_has_its_address_and_its_file(opened, run, tmp_path):
    write_site(tmp_path / "my site", {"index.html": links("a%20%231.html"), "a #1.html": ""})
    run("report", "my site", "--site-url", "https://example.org/docs/", "-o", "report.html")
    page = opened(tmp_path / "report.html", "open=a+%231.html")
    assert [one.get_attribute("href") for one in page.locator("#details [target]").all()] == [
        "https://example.org/docs/a%20%231.html",
        "./my%20site/a%20%231.html",
    ]


def test_out_of_reach_has_one_count(opened, faulty_report, site, run):
    assert "Unreachable (2)" in run("wave", site).stdout
    page = opened(faulty_report)
    assert "out of reach 2" in " ".join(page.inner_text("#depth").split())
    page.get_by_role("link", name="2 out of reach").click()
    assert sorted(listed(page)) == ["draft.html", "notes.html"]
    open_tab(page, "Findings")
    assert "Pages out of reach: 2 here, of 2 in all" in page.inner_text("#findings")


def test_the_flags_of_the_audit(opened, site, run, tmp_path):
    run(
        "report", site, "--ignore", "*.pdf", "--max-depth", "1", "--no-anchors", "-o", "report.html"
    )
    page = opened(tmp_path / "report.html", "view=findings")
    assert page.locator("#findings-list h3").first.inner_text().startswith("Broken links 2 errors")
    text = page.inner_text("body")
    assert "the findings about *.pdf" in text and "checks no #fragments" in text
    assert "Too deep" in text and "dead-end" not in text


def test_a_site_with_no_findings(opened, tmp_path):
    files = {"index.html": links("a.html"), "a.html": links("index.html")}
    page = opened(linkgraph.load(write_site(tmp_path / "site", files)))
    assert "the audit has no findings" in page.inner_text("#kinds")
    open_tab(page, "Findings")
    assert "no findings" in page.inner_text("#findings")


def test_a_graph_that_is_no_site_has_no_audit(opened):
    page = opened(nx.DiGraph([("a", "b"), ("c", "b")]), "open=c")
    assert page.locator("#tabs a").all_text_contents() == ["Overview", "Nodes"]
    text = (page.text_content("main") + page.text_content("#details")).lower()
    assert [
        word for word in ("orphan", "dead end", "pages", "click", "-0.00") if word in text
    ] == []


@pytest.mark.parametrize("name", ["long/" * 50 + "page.html", "a -> b.html"], ids=["long", "arrow"])
def test_an_orphan_keeps_its_name_and_its_link(opened, name):
    graph = nx.DiGraph([(name, "index.html")], kind="site", start="index.html")
    orphan = opened(graph, "view=findings&kind=orphan").locator(".entries > li")
    assert orphan.locator(".subject a").all_text_contents() == [name]
    assert orphan.locator(".places").count() == 0


def test_a_build_s_findings_lead_with_its_sources(opened, run, tmp_path):
    for name in ("site", "docs"):
        (tmp_path / name).symlink_to(ROOT / "sample_sites/bakery" / name)
    source = "site", "--built-from", "docs"
    run("report", *source, "-o", "report.html")
    page = opened(tmp_path / "report.html", "view=findings")
    first = page.locator(".place").first.inner_text()
    assert first.startswith("docs/loaf.md:7") and "Write oven.md#steam?" in first
    everything = csv_rows(run("audit", *source, "--format", "csv", code=1).stdout)
    rows = without_causes(saved(page, "#save-findings"))
    assert rows == [row for row in everything if row in rows]
    assert rows[0]["source_file"] == "docs/loaf.md"
    assert f"in {len(rows)} places" in page.inner_text("#findings-count")


def test_the_report_does_not_tell_where_far_sources_lie(run, tmp_path):
    bakery = ROOT / "sample_sites/bakery"
    run("report", bakery / "site", "--built-from", bakery / "docs", "-o", "report.html")
    text = (tmp_path / "report.html").read_text("utf-8")
    assert "<td>loaf.md</td>" in text and "bakery" not in text
