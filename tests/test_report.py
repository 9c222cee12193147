"""The report, in a real browser."""

import html

import networkx as nx
import pytest
from support import AWKWARD_TEXTS, GARDEN, links, tool, write_site

import linkgraph


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = tool("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a graph's report, and fails the test on any error, dialog or request."""
    page, faults, path = browser.new_page(), [], tmp_path / "report.html"
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))

    def show(graph):
        linkgraph.report(graph, path)
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert faults == []


@pytest.fixture
def garden(opened):
    return opened(linkgraph.load(GARDEN))


def listed(page):
    return page.locator("tbody button").all_text_contents()


def test_figures_search_and_sort(garden):
    assert garden.locator(".tiles dd").all_text_contents() == ["51", "402", "7", "5", "4", "6"]
    assert len(listed(garden)) == 51
    garden.fill("#search", "CROP rot")
    assert listed(garden) == ["vegetables/rotation.html"]
    garden.fill("#search", "")
    garden.click("th.depth")
    assert listed(garden)[0] == "index.html"
    garden.click("th.name")
    garden.click("th.name")
    without_the_stub = set(linkgraph.load(GARDEN)) - {"composting.html"}
    assert listed(garden) == sorted(without_the_stub, reverse=True)


def test_clicking_a_cluster_and_a_page(garden):
    garden.get_by_role("button", name="Harvest show").first.click()
    assert sorted(listed(garden)) == ["show/classes.html", "show/index.html", "show/rules.html"]
    garden.click("#clear")
    garden.click("tbody >> text=glossary.html")
    route, incoming, outgoing = garden.locator("#details section").all()
    assert route.locator("li").all_text_contents() == ["index.html", "about.html", "glossary.html"]
    assert incoming.locator("li").all_text_contents() == ["about.html"]
    assert outgoing.locator("h3").text_content() == "Links out (0)"


def test_findings_lead_to_their_pages(garden):
    garden.click("[data-kind=broken]")
    assert len(listed(garden)) == 3
    garden.click("tbody >> text=start.html")
    assert "broken: files/plan.pdf" in garden.inner_text("#details")


def test_the_keyboard_alone(garden):
    for key in ["Tab"] * 5 + ["Enter"]:  # Past the four links to sections, to the largest box.
        garden.keyboard.press(key)
    assert garden.inner_text("#clear") == "Soil"
    for key in ["Tab"] * 9 + ["Enter"]:  # Past the tools and the headings, to the first row.
        garden.keyboard.press(key)
    assert garden.inner_text("#details h2") == listed(garden)[0]
    garden.keyboard.press("Escape")
    assert garden.is_hidden("#details")
    assert garden.evaluate("document.activeElement.textContent") == listed(garden)[0]


def test_printing_unfolds_the_findings(garden):
    assert garden.pdf().startswith(b"%PDF")
    assert garden.locator("details:not([open])").count() == 0


def test_a_matrix(opened):
    page = opened(nx.path_graph(250))
    assert page.inner_text("#count") == "The first 100 of 250 nodes"
    page.click("#more")
    page.click("tbody >> text='7'")
    assert page.locator("#details ul li button").all_text_contents() == ["6", "8"]


def test_any_title_stays_text(opened, tmp_path):
    titles = [*AWKWARD_TEXTS, "x" * 20_000, "\x1b[31m"]
    files = {
        f"{n}<img src=x onerror=alert(1)>.html": f"<title>{html.escape(title)}</title>"
        + links("<script>")
        for n, title in enumerate(titles)
    }
    page = opened(linkgraph.load(write_site(tmp_path / "site", files)))
    assert set(AWKWARD_TEXTS) <= set(page.locator("td .aside").all_text_contents())
    page.click("tbody button")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
