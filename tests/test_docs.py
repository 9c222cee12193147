"""The examples in the README and the docs are run, in order, in a folder with the samples."""

import doctest
import re
import shlex

import networkx as nx
import pytest
from click.testing import CliRunner
from scipy.io import mmwrite
from support import ROOT

from linkgraph.cli import cli

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@each_page
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("sample_sites", "examples"):
        (tmp_path / name).symlink_to(ROOT / name)
    club = nx.to_scipy_sparse_array(nx.karate_club_graph(), weight=None)
    mmwrite("karate.mtx", club, field="pattern", symmetry="symmetric")
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, wanted = step.partition("\n")
        result = CliRunner().invoke(cli, shlex.split(command)[1:], catch_exceptions=False)
        assert result.exit_code in (0, 1), result.output
        pattern = re.escape(wanted.rstrip()).replace(re.escape("..."), ".*")
        assert re.fullmatch(pattern, result.stdout.rstrip(), re.S), f"{command}\n{result.stdout}"
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed


@each_page
def test_links_lead_to_files_and_headings(page):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]


def test_every_verb_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [verb for verb in cli.commands if f"linkgraph {verb} " not in text] == []
