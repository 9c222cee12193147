"""An output is never one of the inputs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, SEVEN, write_site

from linkgraph.cli import cli
from linkgraph.cli.flags.paths import InputPath, OutputPath

MATRIX = "0,1,1\n1,0,1\n1,1,0\n"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def check_refused(run, *arguments):
    before = files()
    assert "it is the input" in run(*arguments, code=2).stderr
    assert files() == before


@pytest.mark.parametrize(
    "command",
    [
        *(
            f"{verb} m.csv"
            for verb in ["cluster", "wave", "rank", "audit", "info", "matrix", "export", "maze"]
        ),
        "hamilton m.csv",
        "diff m.csv other.csv",
        "diff other.csv m.csv",
        "fill m.csv --at 1,1",
        "magic --check m.csv",
        "magic --complete m.csv",
    ],
)
def test_no_verb_writes_over_its_source(run, command):
    for name in ("m.csv", "other.csv"):
        Path(name).write_text(MATRIX)
    verb, *rest = command.split()
    check_refused(run, verb, *rest, "-o", "m.csv")
    check_refused(run, verb, "-o", "m.csv", *rest)


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_by_any_path_or_link(run, tmp_path, link):
    Path("m.csv").write_text(MATRIX)
    Path("folder").mkdir()
    link("m.csv", "twin.csv")
    for output in ("twin.csv", "./m.csv", "folder/../m.csv", tmp_path / "m.csv"):
        check_refused(run, "export", "m.csv", "-o", output)
    check_refused(run, "export", "twin.csv", "-o", "m.csv")
    check_refused(run, "maze", "m.csv", "--graph", "twin.csv")


def test_a_baseline_and_positions_are_inputs(run):
    run("audit", SEVEN, "-o", "known.json")
    run("draw", SEVEN, "-o", "places.json")
    check_refused(run, "audit", SEVEN, "--baseline", "known.json", "-o", "known.json")
    check_refused(run, "draw", SEVEN, "--positions", "places.json", "-o", "places.json")


def test_a_page_of_the_site_is_an_input_but_an_earlier_result_is_not(run):
    shutil.copytree(SEVEN, "site")
    os.symlink("site/2.html", "soft.json")
    os.link("site/3.html", "hard.json")
    check_refused(run, "report", "site", "-o", "site/1.html")
    check_refused(run, "links", "site", "-o", "soft.json")
    check_refused(run, "export", "site", "-o", "hard.json")
    for _ in range(2):
        run("report", "site", "-o", "site/report.html")
        run("export", "site", "-o", "site/graph.json")


def test_an_output_from_the_settings(run):
    Path("m.csv").write_text(MATRIX)
    Path("linkgraph.toml").write_text('[rank]\noutput = "m.csv"\n')
    check_refused(run, "rank", "m.csv")


def test_two_outputs_of_one_name(run):
    assert "twice" in run("knight", 5, "--graph", "k.dot", "-o", "k.dot", code=2).stderr


def test_the_standard_streams(tmp_path):
    (path := tmp_path / "m.csv").write_text(MATRIX)
    with path.open() as source:
        assert subprocess.run([*COMMAND, "export", "-", "-o", path], stdin=source).returncode == 2
    with path.open("a") as target:
        assert subprocess.run([*COMMAND, "export", path], stdout=target).returncode == 2
    assert path.read_text() == MATRIX


def test_every_file_of_every_verb_has_a_guarding_type():
    for verb in cli.commands.values():
        for parameter in verb.params:
            is_file = parameter.metavar == "FILE" or parameter.name in ("file", "paths")
            if is_file and parameter.name != "config":
                assert isinstance(parameter.type, InputPath | OutputPath), parameter


@pytest.mark.parametrize(
    ("files", "output"),
    [
        ({"site/index.html": '<img src="/docs/img/a%20b.svg?v=2">'}, "site/img/a b.svg"),
        ({"site/index.html": "<a href=data.csv>"}, "site/data.csv"),
        ({"site/index.html": '<img src="../logo.png">'}, "logo.png"),
        ({"site/index.html": "", "site/main.css": "a { background: url(bg.png) }"}, "site/bg.png"),
        ({"site/index.html": "", "site/main.js": 'fetch(root + "find.json")'}, "site/find.json"),
        ({"site/index.html": "", "site/view?as.json": "<html>"}, "site/view?as.json"),
    ],
)
def test_nor_is_a_file_that_the_site_uses(run, tmp_path, files, output):
    write_site(tmp_path, {output: "kept"} | files)
    before = Path(output).read_text()
    assert f"cannot write {output}" in run("cluster", "site", "-o", output, code=2).stderr
    assert Path(output).read_text() == before


def test_nor_is_any_sitemap(run, tmp_path):
    write_site(tmp_path, {"site/index.html": "", "site/de/sitemap-0.xml": "<urlset/>"})
    check_refused(run, "audit", "site", "-o", "site/de/sitemap-0.xml")


def test_a_namesake_outside_the_site_may_be_replaced(run, tmp_path):
    write_site(tmp_path, {"site/index.html": '<img src="a.svg">', "site/a.svg": "", "a.svg": ""})
    run("cluster", "site", "-o", "a.svg")
    assert "<svg" in Path("a.svg").read_text()


def test_so_may_a_file_that_a_page_only_speaks_of(run, tmp_path):
    write_site(tmp_path, {"site/index.html": "<p>Add -o a.svg to draw it.", "site/a.svg": ""})
    run("cluster", "site", "-o", "site/a.svg")
    assert "<svg" in Path("site/a.svg").read_text()
