"""The report's main paths in Firefox. The other tests use Chromium."""

import pytest
from browsing import CANVAS_SPY, PAINTED, csv_rows
from firefox import ENTER, running_firefox, until
from support import tool


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    program = tool("firefox-esr", "firefox")
    with running_firefox(program, tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture
def firefox(running):
    """Any error of a script fails the test."""
    running.messages.clear()
    yield running
    running.evaluate(PAINTED)
    assert running.messages == []


def test_an_error_of_a_script_is_noticed(firefox, garden_report):
    firefox.open(garden_report)
    firefox.evaluate("document.getElementById('table-count').remove()")
    firefox.click("[data-tab=table]")
    firefox.evaluate(PAINTED)
    assert "#table-count" in firefox.messages.pop()


def test_a_search_chooses_a_page(firefox, garden_report):
    firefox.open(garden_report)
    assert firefox.texts("#tiles b")[:2] == ["51", "403"]
    firefox.type("#search", f"crop rot{ENTER}")
    assert firefox.texts("#matches li") == ["vegetables/rotation.html"]
    assert firefox.texts("#details h2") == ["Crop rotation"]


def test_the_map_paints_and_takes_a_click(firefox, garden_report):
    firefox.open(garden_report)
    firefox.evaluate(f"(() => {{{CANVAS_SPY}}})()")
    firefox.type("#search", "glossary")
    firefox.evaluate(PAINTED)
    pixels = "canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data"
    assert firefox.evaluate(f"new Set(new Uint32Array({pixels}.buffer)).size") > 100
    (name,) = [one for one in firefox.evaluate("written") if one["text"] == "Glossary"]
    box = firefox.box("#canvas")
    firefox.click_at(box["x"] + name["x"], box["y"] + name["y"])
    assert firefox.texts("#details h2") == ["Glossary"]


def test_the_table_is_filtered_and_sorted(firefox, garden_report):
    firefox.open(garden_report)
    firefox.click("[data-tab=table]")
    firefox.type("#search", "show/")
    names = ["show/classes.html", "show/index.html", "show/rules.html"]
    for expected in names, names[::-1]:
        firefox.click("#nodes thead button")
        assert firefox.texts("#nodes tbody th a:not(.arrow)") == expected


def test_the_findings_are_filtered_and_saved(firefox, faulty_report):
    firefox.open(faulty_report, "view=findings")
    firefox.type("#find", "dead end")
    assert firefox.texts("#findings-list .subject a:not(.arrow)") == ["café.html"]
    firefox.click("#save-findings")
    file = firefox.downloads / "findings.csv"
    rows = csv_rows(until(lambda: file.exists() and file.read_text("utf-8-sig")))
    assert [(row["kind"], row["page"]) for row in rows] == [("dead-end", "café.html")]
