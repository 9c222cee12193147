"""With no flags, an audit fails on every error, and no output holds a secret."""

import base64
import gzip
import json
import os
import re
from pathlib import Path

import pytest
from support import links, warc_record, write_site, write_warc

import linkgraph

SECRET_URL = "https://ida:sesame@staging.example.org/?token=sesame"


def written(path):
    """With the data that a report packs."""
    text = Path(path).read_text("utf-8")
    packed = re.findall(r"H4sI[\w+/=]+", text)
    return text + "".join(gzip.decompress(base64.b64decode(one)).decode() for one in packed)


@pytest.mark.parametrize(
    ("page", "flags", "code"),
    [
        (links("gone.html"), [], 1),
        (links("gone.html"), ["--fail-on", "none"], 0),
        ('<img src="gone.png">', [], 1),
        (links("index.html#old"), [], 1),
        (links("index.html#old"), ["--no-anchors"], 0),
        ("", [], 0),
        ("", ["--fail-on", "any"], 1),
    ],
)
def test_the_gate(run, tmp_path, page, flags, code):
    write_site(tmp_path, {"index.html": links("a.html"), "a.html": page})
    run("audit", ".", *flags, code=code)


def test_under_a_baseline_only_a_new_error_fails(run, tmp_path):
    write_site(tmp_path / "site", {"index.html": links("gone.html")})
    run("audit", "site", "-o", "known.json", code=1)
    write_site(tmp_path / "site", {"orphan.html": ""})
    run("audit", "site", "--baseline", "known.json")
    write_site(tmp_path / "site", {"orphan.html": links("lost.html")})
    run("audit", "site", "--baseline", "known.json", code=1)


def test_the_library_checks_anchors(tmp_path):
    write_site(tmp_path, {"index.html": links("#old")})
    assert linkgraph.audit(linkgraph.load(tmp_path))[0].subject == "index.html#old"


def test_a_crawl_saved_without_anchors_is_audited_with_a_note(run, tmp_path):
    write_site(tmp_path / "site", {"index.html": links("#old")})
    run("export", "site", "--no-anchors", "-o", "site.json")
    assert "not checked: #fragments" in run("audit", "site.json").stderr
    assert "no record of anchors" in run("audit", "site.json", "--anchors", code=2).stderr


def test_a_settings_file_is_named_if_it_applies(run, tmp_path):
    write_site(tmp_path, {"index.html": "", "linkgraph.toml": "[audit]\nmax-depth = 2"})
    assert "settings from linkgraph.toml: max-depth" in run("audit", ".").stderr
    assert "settings" not in run("cluster", ".").stderr


OUTPUTS = [
    ("export", "o.json"),
    ("export", "o.graphml"),
    ("draw", "o.svg"),
    ("draw", "o.dot"),
    ("report", "o.html"),
    ("audit", "o.md"),
    ("audit", "o.json"),
    ("links", "o.csv"),
    ("nodes", "o.csv"),
]


def everything_from(run, *arguments):
    for verb, name in OUTPUTS:
        gate = ["--fail-on", "none"] if verb == "audit" else []
        done = run(verb, *arguments, *gate, "-o", name)
        yield done.stdout + done.stderr + written(name)


@pytest.mark.parametrize("flags", [["--site-url", SECRET_URL], []])
def test_no_output_holds_a_password(run, tmp_path, flags):
    root = "https://ida:sesame@staging.example.org/"
    elsewhere = '<a href="ftp://ida:sesame@x.org/">https://sesame@x.org/</a>'
    files = {
        name: f'<link rel="canonical" href="{root}{name}">{links(root + "gone.html")}{elsewhere}'
        for name in ("index.html", "orphan.html")
    }
    files["sitemap.xml"] = f"<urlset><url><loc>{root}lost.html</loc></url></urlset>"
    files["_redirects"] = "/away https://ida:sesame@y.org/"
    files["index.html"] += links("/away", "https://ida:a/sesame@y.org/")
    write_site(tmp_path / "site", files)
    outputs = list(everything_from(run, "site", *flags))
    assert [text for text in outputs if "sesame" in text] == []
    assert 'href="https://staging.example.org/index.html"' in written("o.svg")


def test_nor_one_from_an_older_crawl_or_a_web_archive(run, tmp_path):
    write_site(tmp_path / "site", {"index.html": links("a.html"), "a.html": ""})
    crawl = json.loads(run("export", "site").stdout)
    crawl["graph"]["site_url"] = SECRET_URL
    crawl["nodes"][0] |= {"external": ["https://ida:sesame@y.org/"]}
    Path("old.json").write_text(json.dumps(crawl))
    write_warc(tmp_path / "c.warc", [warc_record("https://ida:sesame@x.org/", links("a"))])
    for source in ("old.json", "c.warc"):
        assert [text for text in everything_from(run, source) if "sesame" in text] == []


def test_nor_does_an_error(run, tmp_path):
    write_site(tmp_path, {"index.html": ""})
    assert "sesame" not in run("audit", SECRET_URL, code=2).stderr
    assert "sesame" not in run("audit", ".", "--site-url", "https://i:x/sesame@a", code=2).stderr


@pytest.mark.parametrize("flag", ["--exclude", "--drop-node"])
@pytest.mark.parametrize("source", ["site", "site.json"])
def test_no_output_names_a_page_that_was_left_out(run, tmp_path, source, flag):
    files = {"index.html": links("plans.html", "a.html", "old"), "a.html": ""}
    files |= {"private/plans.html": "<title>private</title>", "_redirects": "/old /private/plans"}
    write_site(tmp_path / "site", files)
    run("export", "site", "-o", "site.json")
    assert "private/plans.html" in written("site.json")
    assert [one for one in everything_from(run, source, flag, "private") if "private" in one] == []


def test_nor_are_its_anchors_checked_in_a_saved_crawl(run, tmp_path):
    write_site(tmp_path / "site", {"index.html": links("private/a.html#x"), "private/a.html": ""})
    run("export", "site", "-o", "site.json")
    run("audit", "site.json", code=1)
    assert "private" not in run("audit", "site.json", "--exclude", "private").stdout


def test_nor_is_its_entry_in_a_sitemap_checked(run, tmp_path):
    sitemap = "<urlset><url><loc>/private/gone.html</loc></url></urlset>"
    write_site(tmp_path, {"index.html": "", "sitemap.xml": sitemap})
    assert "private/gone.html" in run("audit", ".", code=1).stdout
    assert "private" not in run("audit", ".", "--exclude", "private").stdout


def test_a_report_does_not_name_the_way_to_a_home(run, tmp_path, monkeypatch):
    site = write_site(tmp_path / "home/ida-l/site", {"index.html": ""})
    monkeypatch.setitem(os.environ, "HOME", str(site.parent))
    monkeypatch.setitem(os.environ, "USERPROFILE", str(site.parent))
    assert "no links to the pages' files" in run("report", site, "-o", "far.html").stderr
    assert "ida-l" not in written("far.html")
    run("report", site, "-o", site.parent / "near.html")
    assert '"./site"' in written(site.parent / "near.html")
