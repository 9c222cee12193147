"""linkgraph.toml, and [tool.linkgraph] in pyproject.toml."""

from pathlib import Path

import pytest
from support import SEVEN, links, write_site

SETTINGS = 'exclude = "drafts"\n[audit]\nfail-on = "errors"\nanchors = true\nignore = ["api/*"]\n'


@pytest.fixture
def site(tmp_path):
    files = {"index.html": links("api/x.html", "#nope"), "drafts/a.html": links("gone.html")}
    return write_site(tmp_path / "site", files)


def errors(result):
    return [one["subject"] for one in result["findings"] if one["severity"] == "error"]


@pytest.mark.parametrize(
    ("name", "text", "flags"),
    [
        ("linkgraph.toml", SETTINGS, []),
        ("linkgraph.toml", "\ufeff" + SETTINGS.replace("fail-on", "fail_on"), []),
        ("ci.toml", SETTINGS, ["--config", "ci.toml"]),
        (
            "pyproject.toml",
            "[project]\nname = 'x'\n[tool.linkgraph]\n"
            + SETTINGS.replace("[a", "[tool.linkgraph.a"),
            [],
        ),
    ],
)
def test_settings_are_defaults(run, run_json, site, name, text, flags):
    Path(name).write_text(text, "utf-8")
    assert errors(run_json("audit", site, *flags, code=1)) == ["index.html#nope"]
    assert errors(run_json("audit", site, *flags, "--no-anchors")) == []
    assert errors(run_json("audit", site, *flags, "--ignore", "index*", code=1)) == ["api/x.html"]
    run("audit", site, *flags, "--fail-on", "none")
    assert run("cluster", site, *flags).stdout.startswith("1 page ")
    assert run("cluster", site, "--config", "none").stdout.startswith("2 pages ")


def test_any_flag_can_be_a_key(run):
    Path("linkgraph.toml").write_text(
        'top = 5\n[wave]\nfrom = "4.html"\ntop = 1\ndrop-link = ["4.html", "5.html"]\n'
    )
    output = run("wave", SEVEN).stdout
    assert output.startswith("3 of 7 pages reached from 4.html") and "and 3 more" in output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[audit]\nignor = []", "no key audit.ignor; did you mean ignore?"),
        ("[cluster]\nignore = []", "no key cluster.ignore"),
        ("[audti]\ntop = 1", "no verb [audti]; did you mean audit?"),
        ("siteurl = 'x'", "did you mean site-url?"),
        ("[audit]\nanchors = 'yes'", "anchors must be true or false"),
        ("[audit]\nmax-depth = 'far'", "max-depth: 'far' is not a valid integer"),
        ("[audit]\nfail-on = ['erors']", "fail-on: 'erors' is no kind"),
        ("[audit]\nbaseline = ['a']", "baseline takes one value"),
        ("[audit.ignore]\na = 1", "audit.ignore is a table"),
        ("[audit]\ntop = 1\n[tool.linkgraph]\ntop = 2", "keep one form"),
        ("\n[audit\n", "line 2"),
    ],
)
def test_bad_settings(run, text, message):
    Path("linkgraph.toml").write_text(text)
    error = run("audit", SEVEN, code=2).stderr
    assert error.startswith("error: linkgraph.toml") and message in error


def test_another_tools_file_is_left_alone(run):
    Path("pyproject.toml").write_text("[project\n")
    assert run("cluster", SEVEN).stdout.startswith("7 pages")
    assert "cannot read no.toml" in run("cluster", SEVEN, "--config", "no.toml", code=2).stderr
