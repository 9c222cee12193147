"""What the tests of the report share: its inputs, and ways to read its page."""

import csv
import io
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import networkx as nx
import pypdfium2
from support import links, refresh, write_site

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

# Keeps the texts of the last picture that had any. Each picture starts by setting a transform.
CANVAS_SPY = """
window.written = [];
const { fillText, setTransform } = CanvasRenderingContext2D.prototype;
let texts = [];
CanvasRenderingContext2D.prototype.setTransform = function (...values) {
  texts = [];
  setTransform.apply(this, values);
};
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  texts.push({ text, x, y, font: this.font, width: this.measureText(text).width });
  window.written = texts;
  fillText.call(this, text, x, y);
};
"""


def painted(page):
    """Wait until the map has been painted."""
    page.evaluate(PAINTED)


def written(page):
    painted(page)
    return {one["text"] for one in page.evaluate("written")}


def view_of(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).fragment))


def open_tab(page, name):
    page.locator("#tabs").get_by_text(name).click()


def listed(page):
    """The names in the table."""
    return page.locator("#nodes tbody th a:not(.arrow)").all_text_contents()


def section(page, heading):
    """The items under a heading of the details."""
    found = page.locator("#details section", has=page.get_by_role("heading", name=heading))
    return found.locator("li").all_text_contents()


def show_all(page, within):
    buttons = page.locator(f"{within} .more:visible")
    while buttons.count():
        buttons.first.click()


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return Path(download.value.path()).read_bytes()


def saved(page, button):
    return csv_rows(downloaded(page, button).decode("utf-8-sig"))


def without_causes(rows):
    """Saved findings, with the columns that `audit` has."""
    return [{key: cell for key, cell in row.items() if key != "cause"} for row in rows]


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def squeezed(text):
    return "".join(text.split())


def says(printed, *phrases):
    return all(squeezed(phrase) in printed for phrase in phrases)


def sheets(page):
    """The text of each printed sheet. A PDF has no spaces, and pdfium may guess them wrongly."""
    document = pypdfium2.PdfDocument(page.pdf(format="A4"))
    return [squeezed(sheet.get_textpage().get_text_range()) for sheet in document]


def is_uncovered(locator):
    """Whether a reader sees it: it is on the screen, with nothing over it."""
    return locator.evaluate("""(element) => {
      const [box] = element.getClientRects();
      const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      return element.contains(top);
    }""")


def faulty_site(root):
    """A site with 60 broken targets, one of them on 120 pages, and a fault of most other kinds."""
    names = [f"guide/{number}.html" for number in range(120)]
    files = {
        name: f"<title>Step {number}</title>\n"
        + links("../index.html", "../old.html")
        + f'\n<a href="gone.html">The lost page {number}</a>'
        + (links(f"../missing-{number}.pdf") if number < 58 else "")
        for number, name in enumerate(names)
    }
    return write_site(
        root,
        files
        | {
            "index.html": "<title>Home</title>"
            + links(*names, "older.html", "café.html", "instal.html")
            + '<img src="logo.png" alt="Logo">',
            "older.html": refresh("old.html"),
            "old.html": refresh("install.html"),
            "install.html": "<title>Install</title>" + links("index.html"),
            "café.html": "<title>Cafe\u0301 menu</title>",
            "draft.html": "<title>Draft</title>" + links("notes.html"),
            "notes.html": links("index.html"),
            "404.html": links("index.html"),
        },
    )


def nested_graph():
    """Four communities of three parts, with an attribute that names each."""
    size, parts = 25, 12
    chances = [
        [0.4 if a == b else 0.09 if a // 3 == b // 3 else 0.001 for b in range(parts)]
        for a in range(parts)
    ]
    model = nx.stochastic_block_model([size] * parts, chances, seed=1)
    graph = nx.Graph()
    for node in model:
        part = node // size
        graph.add_node(
            f"person {node}", firm="ABCD"[part // 3], team=f"T{part}", age=20 + node % 40
        )
    graph.add_edges_from((f"person {a}", f"person {b}") for a, b in model.edges)
    return graph
