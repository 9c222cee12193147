"""The report by keyboard, on a phone, and under axe-core."""

import networkx as nx
import pytest
from browsing import PHONE, is_uncovered, listed, view_of
from support import ROOT, links, required, write_site

import linkgraph

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def focused(page):
    return page.locator(":focus")


def tab_to(page, text):
    for _ in range(150):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == text:
            return
    pytest.fail(f"Tab does not reach {text!r}")


def test_the_keyboard_alone(opened, garden_report):
    page = opened(garden_report)
    tab_to(page, "Harvest show")
    page.keyboard.press("Enter")
    assert focused(page).text_content() == "Pages" and len(listed(page)) == 3
    tab_to(page, "show/rules.html")
    page.keyboard.press("Enter")
    assert focused(page).get_attribute("id") == "details-heading"
    tab_to(page, "show/index.html")
    page.keyboard.press("Enter")
    assert view_of(page)["open"] == "show/index.html"
    page.keyboard.press("Escape")
    assert page.is_hidden("#details") and focused(page).text_content() == "show/rules.html"


def test_enter_opens_the_first_match(opened, garden_report):
    page = opened(garden_report)
    page.type("#search", "crop rot\n")
    assert view_of(page) == {"q": "crop rot", "open": "vegetables/rotation.html"}


def test_enter_prefers_the_whole_name(opened):
    page = opened(nx.star_graph([54, 5, 15]))
    page.type("#search", "5\n")
    assert view_of(page)["open"] == "5"


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["wide", "narrow"])
def test_show_more_moves_the_focus_and_nothing_hides_it(opened, screen):
    page = opened(nx.path_graph(150), "view=table&sort=id&order=ascending", **screen)
    page.get_by_role("button", name="Show 50 more rows").press("Enter")
    assert focused(page).text_content() == "100"
    for _ in range(36):
        page.keyboard.press("Shift+Tab")
        assert is_uncovered(focused(page))


def test_show_more_moves_the_focus_to_a_row_that_has_no_link(opened, tmp_path):
    site = write_site(tmp_path / "site", {"index.html": links(*(f"{n}.pdf" for n in range(30)))})
    page = opened(linkgraph.load(site), "open=index.html")
    page.locator("#details .more:visible").press("Enter")
    assert "20.pdf" in page.evaluate("document.activeElement.closest('li')?.textContent ?? ''")
    assert is_uncovered(focused(page))


@pytest.mark.parametrize("tab", ["overview", "findings", "table"])
def test_nothing_is_wider_than_a_phone(opened, faulty_report, tab):
    page = opened(faulty_report, f"view={tab}&open=index.html", **PHONE)
    assert page.evaluate("[document.documentElement.scrollWidth, details.scrollWidth]") == [
        390,
        390,
    ]


def test_a_phone_has_all_columns_and_close_stays(opened, faulty_report):
    wide, narrow = (opened(faulty_report, "view=table", **screen) for screen in ({}, PHONE))
    cells = narrow.locator("#nodes tbody tr").first.locator("td").all()
    assert len(cells) == wide.locator("#nodes thead th:visible").count() - 1
    assert all(map(is_uncovered, cells))
    narrow.click("#nodes >> text=index.html")
    narrow.evaluate("details.scrollTop = details.scrollHeight")
    assert narrow.evaluate("details.scrollTop") > 0
    assert is_uncovered(narrow.get_by_role("button", name="Close"))


def violations(page):
    page.evaluate(required(AXE, "run `make node_modules`").read_text("utf-8"))
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    return [(one["id"], one["nodes"][0]["html"]) for one in found]


@pytest.mark.parametrize(("theme", "screen"), [("light", {}), ("dark", {}), ("light", PHONE)])
@pytest.mark.parametrize(
    "address",
    [
        "q=soil&open=start.html",
        "view=findings&open=drafts/herbs.html",
        "view=table&q=e&open=start.html",
    ],
)
def test_axe_finds_nothing(opened, garden_report, address, theme, screen):
    assert violations(opened(garden_report, address, color_scheme=theme, **screen)) == []


def test_axe_finds_nothing_in_other_views(opened, garden_report):
    assert violations(opened(garden_report, "view=findings&group=page")) == []
    assert violations(opened(nx.karate_club_graph(), "color=attribute:club&open=0")) == []
    assert violations(opened(nx.Graph())) == []
