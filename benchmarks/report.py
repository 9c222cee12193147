"""The report: the time to write it beside `cluster`, its size, and how it feels in Chromium."""

import shutil
import statistics
import tempfile
from pathlib import Path

from measure import LINKGRAPH, print_table, race
from playwright.sync_api import sync_playwright
from sites import site

SITES = ["Django", "cppreference", "JDK", "Rust"]
WINDOW = {"width": 1366, "height": 800}
# They are typed a letter at a time. The first letter matches most pages.
SEARCHES = ["string", "index.html", "e"]
MILLISECONDS_BETWEEN_KEYS = 200

# A task after the next frame runs when that frame has been painted. Reading a pixel makes the
# canvas finish its work.
HELPERS = """
window.painted = async () => {
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  document.getElementById("canvas").getContext("2d").getImageData(0, 0, 1, 1);
};
window.usable = new Promise(function poll(done) {
  const isDrawn = document.getElementById("canvas")?.hasAttribute("width");
  if (isDrawn) painted().then(() => done(performance.now()));
  else setTimeout(poll, 5, done);
});
"""
SEARCH = """async (text) => {
  const field = document.getElementById("search");
  const started = performance.now();
  field.value = text;
  field.dispatchEvent(new Event("input"));
  await painted();
  return performance.now() - started;
}"""
# Each frame gets a move of the pressed mouse, along a circle.
PAN = """async () => {
  const canvas = document.getElementById("canvas");
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const frames = 120, started = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    const clientX = x + width / 2 + 200 * Math.sin(frame / 10);
    const clientY = y + height / 2 + 100 * (1 - Math.cos(frame / 10));
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    await painted();
  }
  return (1000 * frames) / (performance.now() - started);
}"""


def opened(browser, file):
    page = browser.new_page(viewport=WINDOW)
    page.add_init_script(HELPERS)
    page.goto(file.as_uri())
    return page, page.evaluate("usable") / 1000


def search_times(page):
    times = []
    for tab in ("Overview", "Pages"):
        page.click(f"#tabs >> text={tab}")
        page.focus("#search")
        for words in SEARCHES:
            for length in range(1, len(words) + 1):
                page.wait_for_timeout(MILLISECONDS_BETWEEN_KEYS)
                times.append(page.evaluate(SEARCH, words[:length]))
        page.fill("#search", "")
    page.click("#tabs >> text=Overview")
    return times


def frames_a_second(page):
    """The worst of the whole map and two zooms."""
    rates = []
    for _ in range(3):
        page.hover("#canvas")
        page.wait_for_timeout(600)
        before = page.url
        page.mouse.down()
        rates.append(page.evaluate(PAN))
        page.mouse.up()
        page.wait_for_timeout(600)
        if page.url == before:
            raise SystemExit("the map did not move")
        page.keyboard.type("++")
    return min(rates)


def rows(browser, folder):
    for name in SITES:
        source, file = site(name), folder / f"{name}.html"
        commands = (
            [LINKGRAPH, "report", source, "-o", file],
            [LINKGRAPH, "cluster", source, "--by", "components"],
        )
        report, cluster = race(commands, 3)
        loads = []
        for _ in range(3):
            page, seconds = opened(browser, file)
            loads.append(seconds)
            page.close()
        page, _ = opened(browser, file)
        searches, rate = search_times(page), frames_a_second(page)
        page.close()
        yield [
            name,
            f"{report:.1f} s",
            f"{report / cluster:.1f}x",
            f"{file.stat().st_size / 1e6:.1f} MB",
            f"{statistics.median(loads):.1f} s",
            f"{statistics.median(searches):.0f} ms, {max(searches):.0f} ms",
            f"{rate:.0f}",
        ]


def main():
    header = ["Site", "`report`", "To `cluster`", "File", "Usable after"]
    header += ["Search: median, slowest", "Frames a second"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print_table("The report", header, rows(browser, Path(folder)))


if __name__ == "__main__":
    main()
