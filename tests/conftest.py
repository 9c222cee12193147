import json
import sys
from pathlib import Path

import pytest
from browsing import CANVAS_SPY, faulty_site
from click.testing import CliRunner
from support import GARDEN, tool

import linkgraph
from linkgraph.cli import cli


@pytest.fixture(autouse=True)
def _limit_on_digits():
    """A verb that prints a long count lifts it for the whole process."""
    most_digits = sys.get_int_max_str_digits()
    yield
    sys.set_int_max_str_digits(most_digits)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command in an empty folder and check its exit code."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, code=0, stdin=None):
        result = CliRunner().invoke(
            cli, list(map(str, arguments)), input=stdin, catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        return result

    return invoke


@pytest.fixture
def run_json(run):
    def invoke(*arguments, **options):
        return json.loads(run(*arguments, "--format", "json", **options).stdout)

    return invoke


@pytest.fixture(scope="module")
def browser():
    """For one module, as Playwright's event loop would keep the games' from starting."""
    from playwright.sync_api import sync_playwright

    program = tool("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report, or that of a graph. Any error, dialog or request fails the test."""
    contexts, faults = [], []

    def show(source, address="", **options):
        path = source
        if not isinstance(source, Path):
            path = tmp_path / f"report-{len(contexts)}.html"
            linkgraph.report(source, path)
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.add_init_script(CANVAS_SPY)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(f"{path.as_uri()}#{address}")
        page.wait_for_selector("main")
        return page

    yield show
    for context in contexts:
        context.close()
    assert faults == []


def _report_of(site, folder):
    arguments = ["report", str(site), "-o", str(folder / "report.html")]
    assert CliRunner().invoke(cli, arguments, catch_exceptions=False).exit_code == 0
    return folder / "report.html"


@pytest.fixture(scope="session")
def garden_report(tmp_path_factory):
    return _report_of(GARDEN, tmp_path_factory.mktemp("garden"))


@pytest.fixture(scope="session")
def faulty_report(tmp_path_factory):
    """Its site is the folder ``site`` beside it."""
    folder = tmp_path_factory.mktemp("faulty")
    return _report_of(faulty_site(folder / "site"), folder)
