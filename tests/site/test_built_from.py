"""A built site's findings, at the lines of its sources."""

import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from support import ROOT, links, write_site

import linkgraph

BAKERY = ROOT / "sample_sites/bakery"
BUILT = ("site", "--built-from", "docs")


def main(html):
    return f"<main>{html}</main>"


def link(href, text):
    return f'<a href="{href}">{text}</a>'


@pytest.fixture
def project(run):
    def write(site, docs):
        write_site(Path("site"), site)
        write_site(Path("docs"), docs)

    return write


@pytest.fixture
def bakery(run):
    for name in ("site", "docs"):
        Path(name).symlink_to(BAKERY / name)


def lines(site="site"):
    """Of the links of the home page."""
    found = linkgraph.crawl(site, built_from="docs").links(sources=["index.html"])
    return [link.source_line for link in found]


# A page's file.


@pytest.mark.parametrize(
    ("page", "file", "text"),
    [
        ("guide/a/index.html", "guide/a.md", ""),
        ("guide/a.html", "guide/a.mdx", ""),
        ("guide/index.html", "guide/README.md", ""),
        ("guide/a.html", "guide/a.rst", ""),
        ("guide/a.html", "02-guide/1-a.md", ""),
        ("guide/start.html", "guide/a.md", "---\nid: start\n---"),
        ("start/index.html", "guide/a.md", "---\nslug: /start\n---"),
    ],
)
def test_a_page_gets_its_file(project, run_json, page, file, text):
    project({"index.html": "", page: "", "404.html": ""}, {"index.md": "", file: text})
    files = {row["id"]: row["source_file"] for row in run_json("nodes", *BUILT)["nodes"]}
    assert files == {"index.html": "docs/index.md", page: f"docs/{file}", "404.html": None}


def test_the_sources_may_lie_deeper_than_the_folder(project, run_json):
    project(
        {f"manual/{name}.html": "" for name in "abc"},
        {f"website/content/{name}.md": "" for name in "abc"} | {"examples/a.md": ""},
    )
    assert [row["source_file"] for row in run_json("nodes", *BUILT)["nodes"]] == [
        f"docs/website/content/{name}.md" for name in "abc"
    ]


def test_a_folder_that_matches_few_pages_is_refused(project, run):
    project({"index.html": "", "guide/a.html": "", "b.html": ""}, {"other.md": ""})
    error = run("audit", *BUILT, code=2).stderr
    assert "0 of 3 pages: for b.html there is no docs/b.md" in error
    assert "is no folder" in run("audit", "site", "--built-from", "none", code=2).stderr
    assert "give the built site" in run("audit", "docs", "--built-from", "docs", code=2).stderr


# A link's line.


@pytest.mark.parametrize("seed", range(20))
def test_no_line_is_wrong(project, seed):
    """Another parser builds the page, and a generator adds links like the author's."""
    rng = random.Random(seed)

    def any_link():
        return rng.choice(["one", "two", "three"]), rng.choice("abc"), rng.choice(["", "#x", "#y"])

    source, html, truth = [], [], []
    for number in range(15):
        source.append("[{}]({}.md{})".format(*any_link()))
        html.append(MarkdownIt().render(source[-1]).replace(".md", "/"))
        truth.append(2 * number + 1)
        if seed % 2 and rng.random() < 0.2:
            html.append('<a href="{1}/{2}">{0}</a>'.format(*any_link()))
            truth.append(None)
    project(
        {"index.html": main("".join(html))} | {f"{name}/index.html": "" for name in "abc"},
        {"index.md": "\n\n".join(source)} | {f"{name}.md": "" for name in "abc"},
    )
    found = lines()
    assert all(ours in (line, None) for ours, line in zip(found, truth, strict=True))
    assert found == truth if None not in truth else any(found)


def test_the_text_must_agree(project):
    project(
        {"index.html": main(link("a.html", "A card") + link("a.html", "Typed")), "a.html": ""},
        {"index.md": "<Cards />\n\n[*Typed*](a.md)", "a.md": ""},
    )
    assert lines() == [None, 3]


def test_an_included_file_has_its_own_lines(project, run):
    project(
        {f"{name}.html": main(link("gone.html", "Gone")) for name in ("index", "a")},
        dict.fromkeys(["index.md", "a.md"], '--8<-- "_part.md"')
        | {"_part.md": "\n[Gone](gone.md)"},
    )
    assert "1 error in 1 place)\n  gone.html\n    docs/_part.md:2:1: gone.md" in (
        run("audit", *BUILT, code=1).stdout
    )


REST = """Title
=====

A stray ` sign, and the file :file:`a.rst`.

See :doc:`a`, :ref:`the steps
<steps>` and `Example <https://example.com/>`_.
Or Python_, or :func:`~pack.mod.run`.

.. toctree::
   :maxdepth: 1

   b

.. toctree::
   :hidden:

   a

.. _Python: https://example.org/
"""


def test_restructured_text(project):
    html = [
        link("#", "Back to top"),
        link("a.html", "Page A"),
        link("a.html#steps", "the steps"),
        link("https://example.com/", "Example"),
        link("https://example.org/", "Python"),
        link("a.html#pack.mod.run", "run()"),
        link("b.html", "Page B"),
        link("b.html#part", "A part of B"),
    ]
    project(
        {
            "index.html": "<link rel=next href=b.html>" + main("".join(html)),
            "a.html": "",
            "b.html": "",
        },
        {"index.rst": REST, "a.rst": "", "b.rst": ""},
    )
    assert lines() == [None, 6, 7, 7, 20, 8, 13, None]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.md", "```\n[see](gone.html)\n```\n<!-- [see](gone.html) -->"),
        ("index.rst", ".. code-block:: rst\n\n   `see <gone.html>`_"),
        ("index.rst", ".. `see <gone.html>`_"),
        ("index.rst", "So::\n\n   `see <gone.html>`_"),
    ],
)
def test_no_line_is_in_code_or_a_comment(project, name, text):
    project({"index.html": main(link("gone.html", "see"))}, {name: text})
    assert lines() == [None]


# What is shown.


@pytest.mark.parametrize(
    ("written", "built", "repair"),
    [
        ("![x](img/logo.png)", '<img src="img/logo.png" alt=x>', "../img/logo.png"),
        ('<img src="../img/logo.png">', '<img src="../img/logo.png">', "../../img/logo.png"),
        ("[x](/guide/a/)", link("/guide/a/", "x"), "/base/guide/a/"),
    ],
)
def test_a_repair_holds_in_the_next_build(project, run_json, written, built, repair):
    both = {"img/logo.png": ""}
    project(
        both | {"index.html": "", "guide/a/index.html": main(built)},
        both | {"index.md": "", "guide/a.md": written},
    )
    findings = run_json("audit", *BUILT, "--site-url", "https://e.example/base/", code=1)[
        "findings"
    ]
    assert findings[0]["places"][0]["repair"] == repair


def test_a_page_for_printing_repeats_no_finding(project, run):
    faults = main(link("gone.html", "Gone") + link("#nowhere", "There"))
    project(
        {"index.html": faults, "print.html": faults, "elasticlunr.min.js": ""},
        {"index.md": "[Gone](gone.md) [There](#nowhere)"},
    )
    shown = run("audit", *BUILT, code=1).stdout
    assert "2 errors in 2 places" in shown and "print" not in shown


def test_ignore_takes_the_subject_that_is_shown(bakery, run):
    assert "knead" not in run("audit", *BUILT, "--ignore", "docs/loaf.md#*", code=1).stdout


def test_every_form_leads_with_the_source(bakery, run, run_json):
    def shown(form):
        return run("audit", *BUILT, "--format", form, code=1).stdout

    assert 'docs/loaf.md:7:38: ovens.md#steam  "oven"  did you mean oven.md#steam?' in shown("text")
    assert "- `docs/loaf.md:7:38`: `ovens.md#steam`" in shown("markdown")
    assert "::error file=docs/loaf.md,line=7,col=38," in shown("github")
    assert "::warning file=docs/loaf.md,title=Dead ends" in shown("github")
    case = ElementTree.fromstring(shown("junit")).find("testsuite/testcase")
    assert (case.get("file"), case.get("line")) == ("docs/loaf.md", "7")
    assert shown("csv").splitlines()[1].endswith(",docs/loaf.md,7")
    (place,) = run_json("audit", *BUILT, code=1)["findings"][0]["places"]
    assert place.items() >= {"page": "loaf/index.html", "line": 7, "source_line": 7}.items()
    assert "docs/sourdough.md:6" in run("links", *BUILT).stdout


def test_without_the_flag_the_keys_are_as_they_were(bakery, run_json):
    (place,) = run_json("audit", "site", code=1)["findings"][0]["places"]
    assert list(place) == ["page", "line", "column", "href", "text"]
    assert "source_file" not in run_json("links", "site")["links"][0]


@pytest.mark.parametrize(
    "template",
    [
        "<nav><a href=/gone.html>Gone</a></nav>",
        "<link rel=stylesheet href=/gone.css>",
        "<main><a href=/edit/{}>Edit this page</a></main>",
    ],
)
def test_a_template_s_link_is_reported_once(project, run, template):
    names = ["index", "a", "b", "c"]
    project(
        {f"{name}.html": template.format(name) for name in names},
        {f"{name}.md": "" for name in names},
    )
    shown = run("audit", *BUILT, "--site-url", "none", code=1).stdout
    assert "(1 error in 1 place)" in shown and "in a template, on 4 pages" in shown
    assert re.search(r"\n    site/\w+.html:1:", shown)


def test_a_link_with_no_line_has_the_file_and_the_built_line(project, run):
    project({"index.html": "\n" + main(link("gone.html", "Gone"))}, {"index.md": "<Cards />"})
    shown = run("audit", *BUILT, code=1).stdout
    assert 'docs/index.md: gone.html  "Gone"  (built as site/index.html:2:7)' in shown


def test_a_suggestion_has_the_line_of_its_phrase(project, run_json):
    sentences = {
        "index": "Read about [crop rotation](rotation.md), or [beans](a.md).",
        "a": "# Beans\n\nThey feed the soil,\nso plan a *crop rotation* with them.",
        "rotation": "# Crop rotation\n\nMove each bed on.",
    }
    built = {
        name: MarkdownIt().render(text).replace(".md", ".html") for name, text in sentences.items()
    }
    project(
        {f"{name}.html": main(html) for name, html in built.items()},
        {f"{name}.md": text for name, text in sentences.items()},
    )
    found = run_json("suggest", *BUILT, "--to", "docs/rotation.md")["suggestions"][0]
    assert (found["phrase"], found["source_file"], found["source_line"]) == (
        "crop rotation",
        "docs/a.md",
        4,
    )


def test_no_output_replaces_a_source(project, run):
    project({"index.html": ""}, {"index.md": "# Mine"})
    run("audit", *BUILT, "-o", "docs/index.md", code=2)
    assert Path("docs/index.md").read_text() == "# Mine"


def test_a_stored_crawl_keeps_its_sources(bakery, run):
    stored = ROOT / "tests/stored/crawl-1-with-sources.json"
    assert json.loads(stored.read_text())["nodes"][0]["source_file"] == "docs/index.md"
    assert run("audit", stored, code=1).stdout == run("audit", *BUILT, code=1).stdout


# Anchors, with sources or without.


def test_an_author_s_anchors_come_before_a_generator_s(run, tmp_path):
    pages = {f"{name}.html": links("#id1", "#id2", "index.html") for name in "ab"}
    write_site(tmp_path, pages | {"index.html": links("a.html#typo", "b.html")})
    shown = run("audit", ".", code=1).stdout
    assert re.findall(r"^  (\S+)", shown, re.M) == ["a.html#typo", "#id*"]
    assert "2 findings (2 errors)" in shown and "4 missing anchors that a generator made" in shown


def test_an_anchor_that_moved_is_suggested_unless_many_pages_have_it(tmp_path):
    pages = {f"{name}.html": "<h2 id=usage></h2>" for name in "bcde"}
    pages |= {
        "index.html": links("a.html#tips", "a.html#usage"),
        "a.html": "",
        "f.html": "<p id=tips>",
    }
    findings = linkgraph.audit(linkgraph.load(write_site(tmp_path, pages)))
    assert {one.subject: one.suggestion for one in findings if one.kind == "broken"} == {
        "a.html#tips": "f.html#tips",
        "a.html#usage": None,
    }


def test_all_summaries_count_the_same(run):
    garden = ROOT / "sample_sites/garden"
    assert "6 findings" in run("audit", garden, "-o", "old.json", code=1).stdout
    assert "6 in the baseline" in run("audit", garden, "--baseline", "old.json").stdout
    assert "6 findings" in run("audit", garden, "--format", "markdown", code=1).stdout
    cases = ElementTree.fromstring(run("audit", garden, "--format", "junit", code=1).stdout)
    assert len(cases.findall("testsuite/testcase[@file]")) == 6
