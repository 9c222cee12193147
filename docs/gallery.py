"""Draw the pictures of gallery.md by running the examples that it shows, and report.md's."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import networkx as nx
from playwright.sync_api import sync_playwright

import linkgraph

ROOT = Path(__file__).resolve().parent.parent


def main():
    os.chdir(ROOT)
    page = Path("docs/gallery.md").read_text("utf-8")
    site = runpy.run_path(str(ROOT / "benchmarks/sites.py"))["site"]
    jdk = site("JDK")
    for line in re.findall(r"^linkgraph (.*)", page, re.MULTILINE):
        arguments = [jdk if word == "$JDK" else word for word in shlex.split(line)]
        command = [sys.executable, "-m", "linkgraph", *arguments]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    for example in re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        exec(example, {"linkgraph": linkgraph, "nx": nx})
    photograph_a_report(site("Django"))


def photograph_a_report(site):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        subprocess.run(
            [sys.executable, "-m", "linkgraph", "report", site, "-o", report], check=True
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 860})
        page.goto(f"{report.as_uri()}#open=topics/forms/modelforms.html")
        page.wait_for_selector("#canvas[width]")
        page.screenshot(path="docs/pictures/report.png")


if __name__ == "__main__":
    main()
