"""The report's search for pages."""

import pytest
from browsing import PHONE, is_uncovered, listed, view_of
from support import links, refresh, write_site

import linkgraph


@pytest.fixture(scope="module")
def handbook(tmp_path_factory):
    titles = {
        "news.html": "What’s “new” – 100% fresh",
        "plain.html": "Don't panic",
        "café.html": "Cafe\u0301 menu",
        "guide/index.html": "Contents",
        "guide/set up.html": "Installing",
    }
    files = {name: f"<title>{title}</title>" for name, title in titles.items()}
    files["guide/index.html"] += links("set%20up.html")
    files["old/first.html"] = refresh("../guide/set%20up.html")
    files["index.html"] = links(*files)
    folder = tmp_path_factory.mktemp("handbook")
    site = linkgraph.load(write_site(folder / "site", files), site_url="https://example.org/docs/")
    linkgraph.report(site, folder / "report.html")
    return folder / "report.html"


@pytest.mark.parametrize(
    ("name", "queries"),
    [
        ("café.html", ["café menu", "CAFE\u0301 MENU", "menu cafe", "/caf%C3%A9.html"]),
        ("news.html", ["what's", '"new" - 100%', "/news.html", "../news.html#top", "/docs/news"]),
        ("plain.html", ["don’t", "https://example.org/docs/plain.html#why"]),
        ("guide/set up.html", ["/guide/set%20up.html", "first.html", "/old/first"]),
    ],
)
def test_it_finds_a_page_however_it_is_spelt(opened, handbook, name, queries):
    page = opened(handbook, "view=table")
    for query in queries:
        page.fill("#search", query)
        assert listed(page) == [name], query


@pytest.mark.parametrize(
    ("query", "name"),
    [("https://example.org/docs/guide/", "guide/index.html"), ("/index.html", "index.html")],
)
def test_enter_opens_the_page_at_an_address(opened, handbook, query, name):
    page = opened(handbook)
    page.fill("#search", query)
    page.keyboard.press("Enter")
    assert view_of(page)["open"] == name


@pytest.mark.parametrize("width", [750, 1366])
def test_the_matches_show_when_the_page_is_scrolled_down(opened, garden_report, width):
    page = opened(garden_report, viewport={"width": width, "height": 700})
    page.locator("footer").scroll_into_view_if_needed()
    page.type("#search", "leek")
    assert is_uncovered(page.locator("#matches li a")) and is_uncovered(page.locator("#canvas"))


def test_a_phone_shows_the_field_and_the_matches_together(opened, garden_report):
    page = opened(garden_report, **PHONE)
    page.type("#search", "soil")
    assert is_uncovered(page.locator("#search"))
    assert is_uncovered(page.locator("#matches li a").last)
