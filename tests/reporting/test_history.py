"""The report's view lives in its address."""

from browsing import is_uncovered, listed, open_tab, painted, view_of, written


def heading(page):
    return page.inner_text("#details h2") if page.is_visible("#details") else None


def test_back_forward_and_reload(opened, garden_report):
    page = opened(garden_report)
    page.locator("#communities").get_by_role("link", name="Harvest show").click()
    page.locator("#nodes").get_by_role("link", name="show/rules.html", exact=True).click()
    rules = heading(page)
    page.locator("#details section").get_by_text("show/index.html").first.click()
    assert heading(page) == "Harvest show" != rules

    page.go_back()
    assert heading(page) == rules
    page.reload()
    page.wait_for_selector("main")
    assert (heading(page), len(listed(page))) == (rules, 3)
    page.go_back()
    assert (heading(page), len(listed(page))) == (None, 3)
    page.go_back()
    assert page.is_visible("#canvas") and page.input_value("#only") == "All pages"
    for _ in range(3):
        page.go_forward()
    assert heading(page) == "Harvest show"


def test_a_pasted_address_shows_the_same(opened, faulty_report):
    page = opened(faulty_report)
    page.select_option("#color", label="Depth")
    page.click("#zoom-in")
    page.wait_for_function("() => location.hash.includes('at=')")
    open_tab(page, "Findings")
    page.select_option("#group", "page")
    page.select_option("#kind", "error")
    page.fill("#find", "lost & 7")
    open_tab(page, "Pages")
    page.select_option("#only", label="guide/ (120)")
    page.fill("#search", "step 11")
    page.click("#nodes thead >> text=Page")
    page.click("#nodes >> text=guide/11.html")

    other = opened(faulty_report, page.evaluate("location.hash")[1:])
    for tab in ("Pages", "Findings", "Overview"):
        for each in (page, other):
            open_tab(each, tab)
            painted(each)
        assert other.inner_text("body") == page.inner_text("body")
    fields = "[...document.querySelectorAll('input, select')].map((field) => field.value)"
    assert other.evaluate(fields) == page.evaluate(fields)
    assert written(other) == written(page)


def test_a_search_is_one_step(opened, garden_report):
    page = opened(garden_report, "view=table")
    page.type("#search", "leek")
    assert listed(page) == ["vegetables/leeks.html"]
    page.go_back()
    assert (page.input_value("#search"), view_of(page)) == ("", {"view": "table"})


def test_an_address_typed_over_the_old_one(opened, garden_report):
    page = opened(garden_report)
    page.evaluate("location.hash = 'view=table&q=leek'")
    page.wait_for_selector("#nodes")
    assert listed(page) == ["vegetables/leeks.html"]


def test_an_address_of_another_report(opened, garden_report):
    address = "view=x&open=gone.html&by=x&only=y&color=x&at=1,NaN&sort=x&kind=x&group=x&%"
    page = opened(garden_report, address)
    assert "This report has no such page." in page.inner_text("#details")
    open_tab(page, "Pages")
    assert len(listed(page)) == 51


def test_an_address_leads_to_its_row(opened, faulty_report):
    page = opened(faulty_report, "view=table&sort=id&order=ascending&open=guide/99.html")
    assert is_uncovered(page.locator("#nodes [aria-current] a").first)


def test_back_and_reload_keep_the_readers_place(opened, faulty_report):
    page = opened(faulty_report, "view=table")
    page.click("#table .more")
    link = page.locator("#nodes tbody tr").nth(110).locator("a").first
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    page.locator("#tabs a").first.evaluate("(tab) => tab.click()")
    page.evaluate("search.value = 'step'; search.dispatchEvent(new Event('input'))")
    page.go_back()
    page.go_back()
    assert link.bounding_box()["y"] == top
    page.reload()
    assert link.bounding_box()["y"] == top


def test_back_returns_to_the_link_in_an_unfolded_list(opened, faulty_report):
    page = opened(faulty_report, "open=index.html")
    page.locator("#details .more:visible").last.click()
    link = page.locator("#details section").last.get_by_text("guide/99.html")
    link.press("Enter")
    page.go_back()
    assert is_uncovered(link) and page.text_content(":focus") == "guide/99.html"
