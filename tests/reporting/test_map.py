"""The report's map, under a mouse, fingers and keys."""

import time

import pytest
from browsing import PHONE, is_uncovered, listed, nested_graph, open_tab, painted, view_of, written
from support import GARDEN

import linkgraph
from linkgraph.pictures.palette import RED


@pytest.fixture(scope="module")
def firms(tmp_path_factory):
    path = tmp_path_factory.mktemp("firms") / "report.html"
    linkgraph.report(nested_graph(), path)
    return path


def places_in_draw(page, graph):
    """Where the dots of `draw` would be on the screen, with its plot fitted to the canvas."""
    drawn, box = linkgraph.draw(graph).positions, page.locator("#canvas").bounding_box()
    top, bottom = drawn["plot"]["top"], drawn["plot"]["bottom"]
    scale = min(box["height"] / (bottom - top), box["width"] / (0.96 * drawn["width"]))
    return {
        node["id"]: (
            box["x"] + box["width"] / 2 + scale * (node["x"] - drawn["width"] / 2),
            box["y"] + box["height"] / 2 + scale * (node["y"] - (top + bottom) / 2),
        )
        for node in drawn["nodes"]
    }


def color_at(page, place):
    painted(page)
    return page.evaluate(
        """([x, y]) => {
          const { left, top } = canvas.getBoundingClientRect();
          const copy = new OffscreenCanvas(1, 1).getContext("2d");
          copy.drawImage(canvas, -Math.floor(x - left), -Math.floor(y - top));
          const pixel = copy.getImageData(0, 0, 1, 1).data;
          return "#" + [0, 1, 2].map((at) => pixel[at].toString(16).padStart(2, "0")).join("");
        }""",
        list(place),
    )


def names_on(page):
    """Each text on the map, with the place of its middle on the screen."""
    painted(page)
    box = page.locator("#canvas").bounding_box()
    return {
        one["text"]: one | {"x": box["x"] + one["x"], "y": box["y"] + one["y"]}
        for one in page.evaluate("written")
    }


def camera_after(page, action):
    """The centre and the zoom that reach the address; None for the whole map."""
    before = page.evaluate("location.hash")
    action()
    page.wait_for_function("(before) => location.hash !== before", arg=before)
    at = view_of(page).get("at")
    return at and tuple(map(float, at.split(",")))


def test_every_dot_is_where_draw_puts_it(opened, garden_report):
    page = opened(garden_report)
    places = places_in_draw(page, linkgraph.load(GARDEN))
    assert len(places) == 51
    texts = names_on(page).values()
    in_the_open = {
        name: (x, y)
        for name, (x, y) in places.items()
        if all(abs(x - one["x"]) > one["width"] / 2 + 3 or abs(y - one["y"]) > 13 for one in texts)
    }
    assert len(in_the_open) > 40
    for name, place in in_the_open.items():
        page.mouse.move(*place)
        assert page.inner_text("#tooltip").splitlines()[0] == name


def test_a_click_chooses_a_dot_and_shows_its_links_and_its_route(opened, garden_report):
    page = opened(garden_report)
    page.mouse.click(*places_in_draw(page, linkgraph.load(GARDEN))["glossary.html"])
    assert view_of(page) == {"open": "glossary.html"}
    painted(page)
    bold = {one["text"] for one in page.evaluate("written") if one["font"].startswith("bold")}
    assert {"Glossary", "About this handbook", "Kitchen Garden Handbook"} <= bold
    assert page.inner_text("#line-key").split("links")[1:] == [" in", " outroute from the start"]
    open_tab(page, "Pages")
    assert "glossary.html" in page.inner_text("#nodes [aria-current]")


def test_a_name_stands_for_its_own_dot_and_not_for_one_beneath(opened, firms):
    page = opened(firms)
    people = [one for text, one in names_on(page).items() if text.startswith("person")]
    assert len(people) > 5
    for one in people:
        page.mouse.move(one["x"], one["y"])
        assert page.inner_text("#tooltip") == one["text"]
    page.mouse.click(one["x"], one["y"])
    assert view_of(page) == {"open": one["text"]}


@pytest.mark.parametrize(("word", "by"), [("firm", "community"), ("team", "part")])
def test_the_name_of_a_cluster_selects_it(opened, firms, word, by):
    page = opened(firms)
    camera_after(page, lambda: page.click("#zoom-in"))
    name = next(one for text, one in names_on(page).items() if text.startswith(word))
    page.mouse.move(name["x"], name["y"])
    count, _ = page.inner_text("#tooltip .muted").split()
    page.mouse.click(name["x"], name["y"])
    view = view_of(page)
    assert view["by"] == by and view["only"].endswith(name["text"]) and "open" not in view
    assert page.inner_text("#matches").startswith(f"{count} of 300 nodes")


@pytest.mark.parametrize("side", [min, max], ids=["left", "right"])
def test_a_double_click_chooses_one_page_and_zooms_in(opened, garden_report, side):
    page = opened(garden_report)
    places = places_in_draw(page, linkgraph.load(GARDEN))
    name = side(places, key=places.get)
    page.mouse.dblclick(*places[name])
    page.wait_for_function("() => location.hash.endsWith(',1.60')")
    assert view_of(page).keys() == {"open", "at"} and view_of(page)["open"] == name
    assert page.evaluate("getSelection().toString()") == ""


def test_a_double_tap_does_the_same_though_the_details_come_under_the_finger(opened, garden_report):
    page = opened(garden_report, **PHONE)
    places = places_in_draw(page, linkgraph.load(GARDEN))
    name = min(places, key=places.get)
    x, y = places[name]
    session, now = page.context.new_cdp_session(page), time.time()
    for step, points in enumerate([[{"x": x, "y": y}], []] * 2):
        kind = "touchStart" if points else "touchEnd"
        touch = {"type": kind, "touchPoints": points, "timestamp": now + step / 20}
        session.send("Input.dispatchTouchEvent", touch)
    page.wait_for_function("() => location.hash.endsWith(',1.60')")
    assert view_of(page).keys() == {"open", "at"} and view_of(page)["open"] == name


def test_a_page_that_was_searched_for_has_its_neighbours_lit(opened, garden_report):
    page = opened(garden_report, "open=glossary.html")
    places = places_in_draw(page, linkgraph.load(GARDEN))
    plain = {name: color_at(page, place) for name, place in places.items()}
    page.fill("#search", "glossary")
    assert {name: color_at(page, place) for name, place in places.items()} == plain


@pytest.mark.parametrize("width", [390, 1000, 1280, 1366, 1400, 1920])
def test_the_map_stays_in_sight_when_a_match_is_chosen(opened, garden_report, width):
    page = opened(garden_report, "q=soil", viewport={"width": width, "height": 700})
    page.locator("#matches li a").last.click()
    box = page.locator("#canvas").bounding_box()
    assert box["y"] >= 0 and box["y"] + box["height"] <= 700
    assert is_uncovered(page.locator("#canvas"))


def test_a_swipe_scrolls_past_a_map_that_is_zoomed_out(opened, garden_report):
    page = opened(garden_report, **PHONE)
    box = page.locator("#canvas").bounding_box()
    session = page.context.new_cdp_session(page)
    for kind, ups in (
        ("touchStart", [0]),
        ("touchMove", [40]),
        ("touchMove", [120]),
        ("touchEnd", []),
    ):
        points = [{"x": 200, "y": box["y"] + 150 - up} for up in ups]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function("() => scrollY > 50")
    assert view_of(page) == {}


def test_the_mouse_drags_and_zooms_round_the_pointer(opened, garden_report):
    page = opened(garden_report)
    x, y = places_in_draw(page, linkgraph.load(GARDEN))["index.html"]
    page.mouse.move(x, y)
    before = camera_after(page, lambda: page.mouse.wheel(0, -400))
    assert before[2] > 2
    page.mouse.down()
    after = camera_after(page, lambda: page.mouse.move(x + 90, y + 40))
    page.mouse.up()
    assert after[0] < before[0] and after[1] < before[1] and after[2] == before[2]
    assert "open" not in view_of(page)
    page.mouse.click(x + 90, y + 40)
    assert view_of(page)["open"] == "index.html"


def test_the_wheel_scrolls_past_a_map_that_is_zoomed_out(opened, garden_report):
    page = opened(garden_report)
    page.hover("#canvas")
    page.mouse.wheel(0, 300)
    page.wait_for_function("() => scrollY > 0")
    assert view_of(page) == {}


def test_keys_and_buttons(opened, garden_report):
    page = opened(garden_report)
    page.focus("#canvas")
    x, y, zoom = camera_after(page, lambda: page.keyboard.press("+"))
    assert zoom == 1.6
    assert camera_after(page, lambda: page.keyboard.press("ArrowRight"))[0] > x
    assert camera_after(page, lambda: page.keyboard.press("ArrowUp"))[1] < y
    assert camera_after(page, lambda: page.keyboard.press("0")) is None
    assert camera_after(page, lambda: page.click("#zoom-in"))[2] == 1.6
    assert camera_after(page, lambda: page.click("#zoom-out")) is None


def test_fingers_pinch_drag_and_tap(opened, garden_report):
    page = opened(garden_report, **PHONE)
    page.locator("#canvas").scroll_into_view_if_needed()
    x, y = places_in_draw(page, linkgraph.load(GARDEN))["index.html"]
    session, scrolled = page.context.new_cdp_session(page), page.evaluate("scrollY")

    def touch(start, end):
        for kind, offsets in ("touchStart", start), ("touchMove", end), ("touchEnd", []):
            points = [{"x": x + right, "y": y + down} for right, down in offsets]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    pinched = camera_after(page, lambda: touch([(-20, 0), (20, 0)], [(-60, 0), (60, 0)]))
    assert pinched[2] == pytest.approx(3, rel=0.05)
    dragged = camera_after(page, lambda: touch([(0, 0)], [(0, -50)]))
    assert dragged[1] > pinched[1]
    assert page.evaluate("[scrollY, visualViewport.scale]") == [scrolled, 1]
    page.touchscreen.tap(x, y - 50)
    page.wait_for_selector("#details h2")
    assert view_of(page)["open"] == "index.html"


def test_the_names_on_a_phone_can_be_read(opened, firms):
    page = opened(firms, **PHONE)
    assert {"firm A", "firm B", "firm C", "firm D"} <= written(page)
    fonts = [one["font"] for one in page.evaluate("written")]
    assert min(float(font.partition("px")[0].split()[-1]) for font in fonts) >= 11


def test_zooming_brings_communities_then_parts_then_nodes(opened, firms):
    def counts(page):
        firsts = [text.split()[0] for text in written(page)]
        return [firsts.count(word) for word in ("firm", "team", "person")]

    page = opened(firms)
    communities, parts, nodes = counts(page)
    assert (communities, parts) == (4, 0)
    camera_after(page, lambda: page.click("#zoom-in"))
    assert counts(page)[1] > 0
    page.fill("#search", "T4")
    page.click("text=Zoom to them")
    page.click("text=Show all")
    assert counts(page)[2] > nodes


def test_colours(opened, garden_report):
    page = opened(garden_report)
    places = places_in_draw(page, linkgraph.load(GARDEN))
    choices = page.locator("#color option").all_text_contents()
    assert {"Community", "Depth", "Folder", "Findings"} <= set(choices)
    for choice, red, other in [
        ("Findings", "start.html", "index.html"),
        ("Depth", "drafts/herbs.html", "start.html"),
    ]:
        page.select_option("#color", label=choice)
        assert color_at(page, places[red]) == RED != color_at(page, places[other])
    assert page.locator("#legend li").last.inner_text().split() == ["out", "of", "reach", "4"]


def test_attributes_get_a_legend_or_a_scale(opened, firms):
    page = opened(firms)
    page.select_option("#color", label="firm")
    assert page.locator("#legend li").all_text_contents() == ["A 75", "B 75", "C 75", "D 75"]
    page.select_option("#color", label="age")
    assert page.inner_text("#legend .scale").split() == ["20", "59"]


def test_the_search_the_table_and_the_map_show_one_selection(opened, garden_report):
    page = opened(garden_report, "color=community")
    places = places_in_draw(page, linkgraph.load(GARDEN))
    watched = ["show/rules.html", "show/classes.html", "fruit/index.html"]
    plain = {name: color_at(page, places[name]) for name in watched}

    def lit():
        return [name for name in watched if color_at(page, places[name]) == plain[name]]

    page.locator("#legend").get_by_text("Harvest show").click()
    assert lit() == watched[:2]
    page.fill("#search", "rules")
    assert lit() == watched[:1]
    assert page.locator("#matches li").all_text_contents() == watched[:1]
    page.click("text=List them")
    assert listed(page) == watched[:1]


def test_the_dark_theme(opened, garden_report):
    page = opened(garden_report, color_scheme="dark")
    box = page.locator("#canvas").bounding_box()
    corner = box["x"] + 2, box["y"] + 2
    assert max(bytes.fromhex(color_at(page, corner)[1:])) < 40
    page.emulate_media(color_scheme="light")
    assert color_at(page, corner) == "#ffffff"
