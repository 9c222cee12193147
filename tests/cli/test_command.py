"""What all the verbs share."""

import csv
import json
import re
from pathlib import Path

import pytest
from support import SEVEN, write_site

import linkgraph
from linkgraph.cli import cli

GRAPH_VERBS = ["cluster", "wave", "rank", "audit", "links", "info", "matrix"]


@pytest.mark.parametrize("verb", [*cli.commands, "play lines", "play squarehead"])
def test_every_help_has_an_example(run, verb):
    assert f"    linkgraph {verb} " in run(*verb.split(), "--help").stdout + " "


def test_the_help_of_a_timeout_says_what_its_default_bounds(run):
    info, knight = (" ".join(run(verb, "--help").stdout.split()) for verb in ("info", "knight"))
    assert "60 for the diameter" in info and "for the search" not in info
    assert "60, for the search" in knight


def test_version_and_public_names(run):
    assert run("--version").stdout == f"linkgraph {linkgraph.__version__}\n"
    assert all(getattr(linkgraph, name).__doc__ for name in linkgraph.__all__)


@pytest.mark.parametrize("verb", GRAPH_VERBS)
def test_a_file_gets_what_standard_output_would(run, verb):
    for suffix, form in {"txt": "text", "json": "json", "csv": "csv"}.items():
        run(verb, SEVEN, "-o", f"out.{suffix}")
        assert Path(f"out.{suffix}").read_text() == run(verb, SEVEN, "--format", form).stdout
    assert json.loads(Path("out.json").read_text())
    assert len({len(row) for row in csv.reader(Path("out.csv").read_text().splitlines())}) == 1


@pytest.mark.parametrize("verb", GRAPH_VERBS)
def test_names_cannot_steer_a_terminal(run, tmp_path, verb):
    write_site(tmp_path, {"\x1b[2J.html": "<title>\x1b]0;x\x07</title>", "b.html": ""})
    assert "\x1b" not in run(verb, ".").output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing"], "missing does not exist"),
        (["."], "no HTML pages"),
        ([SEVEN, "-o", "no/folder.svg"], "there is no folder"),
        ([SEVEN, "-o", "out.docx"], "must end in"),
        ([SEVEN, "-o", "a.json", "-o", "b.svg"], "-o names one file, and was given a.json, b.svg"),
        ([SEVEN, "--drop-node", "8.html"], "did you mean"),
        ([SEVEN, "--drop-link", "2.html", "1.html"], "swap"),
        ([SEVEN, "--within", "main >"], "not a CSS selector"),
        ([SEVEN, "--site-url", "manual"], "not a web address"),
        ([SEVEN, "--resolution", "2"], "--by communities"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, message):
    Path("notes.txt").write_text("no page")
    error = run("cluster", *arguments, code=2).stderr
    assert message in error and error.count("\n") == 1


def test_help_has_a_verbs_own_flags_first_and_the_shared_ones_under_headings(run):
    _, *parts = re.split(r"(?m)^([A-Z][a-z ,]+):$", run("cluster", "--help").stdout)
    under = dict(zip(parts[::2], parts[1::2], strict=True))
    wanted = {
        "Options": "--resolution",
        "Sites": "--site-url",
        "Tables and graph files": "--delimiter",
        "Pictures": "--size",
        "Output": "--format",
    }
    assert [heading for heading in under if heading in wanted] == list(wanted)
    assert all(f"  {flag} " in under[heading] for heading, flag in wanted.items())
