"""A folder of Markdown as a site."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support import ROOT, found, links, tool, write_site

import linkgraph

ERRORS = ("broken", "asset", "case-mismatch", "unreadable")


def crawled(folder, files, **options):
    return linkgraph.crawl(write_site(folder, files), **options)


def targets(folder, text, others=(), name="index.md"):
    site = crawled(folder, {name: text} | dict.fromkeys(others, ""))
    return [(link.line, link.target) for link in site.links() if link.source == name]


# Links.

WRITTEN = {
    "inline": ('[a](a.md "Title") [b](<b b.md>)', [(1, "a.md"), (1, "b b.md")]),
    "escaped": ("[b](b%20b.md) [b](b b.md)", [(1, "b b.md"), (1, "b b.md")]),
    "a reference, at its definition": ("[a][K]\n\n[k]: a.md", [(3, "a.md")]),
    "a definition on two lines": ("[a]\n\n[a]:\n  a.md", [(4, "a.md")]),
    "text on two lines, at its destination": ("[one\ntwo](a.md)", [(2, "a.md")]),
    "raw HTML": ('<p>\n<a class=x\nhref="a.md">a</a></p>', [(3, "a.md")]),
    "inside a block of HTML": ("<div markdown>\n[a](a.md)\n</div>", [(2, "a.md")]),
    "a component": ('<Card to="a.md" n={1 > 0} />\n\n[b](<b b.md>)', [(1, "a.md"), (3, "b b.md")]),
    "props with expressions": (
        'A <Card {...rest} style={{ a: 1 }} i={<I />} n={a ? b : c} to="a.md">a</Card>',
        [(1, "a.md")],
    ),
    "props that are no address": ('<A to="100" /> <B link="true" src="x" href={url} />', []),
    "between two prices": ("From $5 ([a](a.md)) to US$9.", [(1, "a.md")]),
    "a formula": ("So $f[0](x)$ holds.", []),
    "a template's code": (
        "{% highlight c %}\nf[0](x)\n{% endhighlight %}\n[a](a.md)",
        [(4, "a.md")],
    ),
    "a table": ("| x |\n|---|\n| [a](a.md) |", [(3, "a.md")]),
    "a footnote": ("So.[^1]\n\n[^1]: See [a](a.md).", [(3, "a.md")]),
    "an admonition": ("!!! note\n\n    See [a](a.md).", [(3, "a.md")]),
    "a tab": ('=== "One"\n\n    See [a](a.md).', [(3, "a.md")]),
    "a bare URL": ("See https://example.com/x.", [(1, "https://example.com/x")]),
    "Hugo": ('[a]({{< ref "a.md" >}})', [(1, "a.md")]),
    "Jekyll": ("[a]({% link a.md %}) [a]({{ site.baseurl }}/a)", [(1, "a.md"), (1, "a.md")]),
    "a wikilink": ("[[A|text]]\n![[B b]]", [(1, "a.md"), (2, "b b.md")]),
    "after front matter": ("---\ntitle: x\n---\n[a](a.md)", [(4, "a.md")]),
    "after TOML": ('+++\ntitle = "x"\n+++\n[a](a.md)', [(4, "a.md")]),
    "code": ("`[a](a.md)`\n\n    [a](a.md)\n\n```\n[a](a.md) [[a]]\n```\n", []),
    "comments": ("<!-- [a](a.md) -->\n\n{/* [a](a.md) */}", []),
    "a macro": ("[a]({{ page.next }})", []),
    "brackets that are no wikilink": ("[[1, 2], [3]] and [[ -f a ]] and [[toc]]", []),
}


@pytest.mark.parametrize(("text", "wanted"), WRITTEN.values(), ids=WRITTEN)
def test_links_and_their_lines(tmp_path, text, wanted):
    assert targets(tmp_path, text, ["a.md", "b b.md"]) == wanted


def test_mdx_has_no_indented_code(tmp_path):
    text = "import A from './a'\n\n<Tabs>\n    <Tab>\n\n        [a](a.md)\n\n    </Tab>\n</Tabs>"
    assert targets(tmp_path, text, ["a.md"], "index.mdx") == [(6, "a.md")]


@pytest.mark.parametrize("seed", range(20))
def test_commonmark_has_the_links_that_another_parser_finds(tmp_path, seed):
    rng = random.Random(seed)
    inlines = ["[a]({})", "*é [a b]({})*", "`[a]({})`", "\\[a]({})", "[a `]`]({} 't')", "é"]
    starts = ["", "", "# ", "> ", "- ", "1. ", "    ", "> - "]
    names = (f"{number}.md" for number in range(100))
    blocks = []
    for _ in range(20):
        words = " ".join(rng.choice(inlines).format(next(names)) for _ in range(3))
        blocks.append(rng.choice([rng.choice(starts) + words] * 5 + [f"```\n{words}\n```"]))
    text = "\n\n".join(blocks)
    tokens = [one for token in MarkdownIt().parse(text) for one in token.children or ()]
    hrefs = [token.attrs["href"] for token in tokens if token.type == "link_open"]
    ours = list(crawled(tmp_path, {"index.md": text}).links())
    assert [link.href for link in ours] == hrefs != []
    for link in ours:
        rest = text.split("\n")[link.line - 1][link.column - 1 :]
        assert rest.startswith("[a") and rest.partition("](")[2].startswith(link.href)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_file_as_people_save_it(tmp_path, encoding, end):
    text = "---\ntitle: Café\n---\n\n[é](é.md)\n".replace("\n", end).encode(encoding)
    assert targets(tmp_path, text, ["é.md"]) == [(5, "é.md")]
    assert linkgraph.crawl(tmp_path).titles["index.md"] == "Café"


def test_titles(tmp_path):
    files = {"a.md": "---\ntitle: 2024\n---\n# No", "b.md": "Text\n\n## The `b` *page* {#b}\n# No"}
    assert crawled(tmp_path, files).titles == {"a.md": "2024", "b.md": "The b page"}


# Targets.

LEADING = {
    "no suffix": ("guide/a.md", "b", "guide/b.md", ""),
    "the built suffix": ("guide/a.md", "./b.html", "guide/b.md", ""),
    "a built folder": ("guide/a.md", "../b/", "guide/b.md", ""),
    "a README": ("a.md", "guide/", "guide/README.md", ""),
    "the root": ("guide/a.md", "/b.md", "b.md", ""),
    "the root of the docs": ("docs/guide/a.md", "/guide/b", "docs/guide/b.md", ""),
    "a numbered file": ("a.md", "guide/b", "01-guide/02-b.md", ""),
    "a slug": ("a.md", "/start", "x/b.md", "---\nslug: /start\n---"),
    "an id": ("x/a.md", "start", "x/b.md", "---\nid: start\n---"),
    "an alias": ("a.md", "/old/", "b.md", "---\naliases: [/old/]\n---"),
    "Jekyll's filter": ("guide/a.md", "{{ 'guide/b/' | relative_url }}", "guide/b.md", ""),
    "Docusaurus's root": ("docs/guide/a.mdx", "b.md", "docs/b.md", ""),
    "a static file": ("docs/a.md", "/img/p.png", "static/img/p.png", ""),
}


@pytest.mark.parametrize(("page", "href", "file", "text"), LEADING.values(), ids=LEADING)
def test_a_link_holds_if_some_generator_would_make_it(tmp_path, page, href, file, text):
    site = crawled(tmp_path, {page: f"[x]({href})", file: text})
    assert [link.target for link in site.links()] == [file]
    assert found(tmp_path, *ERRORS) == []


FAULTY = {
    "[x](gone.md)": "broken guide/gone.md",
    "[x](gone)": "broken guide/gone",
    "[x](/guide/gone)": "broken guide/gone",
    "[x](B.md)": "case-mismatch guide/B.md",
    "[x](b.md#gone)": "broken guide/b.md#gone",
    "[x](guide/b.md)": "broken guide/guide/b.md",
    "# ![logo](https://e.example/a.png)\n[x](#gone)": "broken guide/a.md#gone",
    "![x](gone.png)": "asset guide/gone.png",
    "![[gone.png]]": "asset gone.png",
    "[[gone]]": "broken gone",
    "[[b#Gone]]": "broken guide/b.md#gone",
}


@pytest.mark.parametrize(("text", "finding"), FAULTY.items())
def test_faults(tmp_path, text, finding):
    write_site(tmp_path, {"guide/a.md": text, "guide/b.md": "# B"})
    assert found(tmp_path, *ERRORS) == [finding]


ANCHORS = {
    "# What's new in `v2`?": ["whats-new-in-v2", "what-s-new-in-v2"],
    "# A & b": ["a--b", "a-b"],
    "# Café": ["café", "cafe"],
    "# 1. Start": ["1-start", "_1-start", "start"],
    "# Notes\n# Notes": ["notes", "notes-1", "notes_1"],
    "# Named {#own}": ["own"],
    "# Named {: .big #own }": ["own"],
    "# Named {/* #own */}": ["own"],
    '<a name="raw"></a> <Box id="box" />': ["raw", "box"],
    "(label)=\n# Named": ["label"],
    "A block. ^b1": ["^b1"],
    "Setext\n===": ["setext"],
}


@pytest.mark.parametrize(("text", "anchors"), ANCHORS.items())
def test_anchors(tmp_path, text, anchors):
    index = " ".join(f"[x](a.md#{anchor})" for anchor in [*anchors, "notes-2"])
    write_site(tmp_path, {"index.md": index, "a.md": text})
    assert found(tmp_path, *ERRORS) == ["broken a.md#notes-2"]


@pytest.mark.parametrize("text", ['--8<-- "b.md"', "::: package.module", "# {{ name }}"])
def test_anchors_that_only_a_build_shows_are_not_checked(run, tmp_path, text):
    write_site(tmp_path, {"index.md": "[x](a.md#any)", "a.md": text})
    assert "not checked: #fragments in 1 page" in run("audit", ".").stderr


def test_a_wikilink_takes_the_nearest_namesake(tmp_path):
    others = ["note.md", "a/note.md", "b/c/note.md"]
    assert targets(tmp_path, "[[note]]\n[[c/note]]", others, "a/x.md") == [
        (1, "a/note.md"),
        (2, "b/c/note.md"),
    ]


def test_a_wikilink_s_repair_is_never_a_namesake_or_a_guess(tmp_path):
    files = dict.fromkeys(["README.md", "a/install.md", "b/install.md"], "")
    findings = linkgraph.audit(crawled(tmp_path, files | {"b/x.md": "[[a/instal]] [[nope]]"}))
    assert [place.get("repair") for one in findings for place in one.places] == [
        "[[a/install]]",
        None,
    ]


def test_a_link_from_the_repository_s_root_leaves_its_docs(tmp_path):
    write_site(tmp_path, {"README.md": "", "docs/a.md": "[r](/README.md) [g](/docs/gone.md)"})
    assert found(tmp_path / "docs", *ERRORS) == ["broken docs/gone.md"]


def test_foam_s_definitions_decide_and_hide_no_broken_wikilink(tmp_path):
    notes = {f"notes/{number}.md": "# Its Heading" for number in range(20)}
    text = "".join(
        f"[[{n}#Its Heading]]\n\n[{n}#Its Heading]: notes/{n}.md#Its%20Heading\n\n"
        for n in range(20)
    )
    write_site(tmp_path, notes | {"index.md": f"{text}[[gone]]", "0.md": ""})
    assert found(tmp_path, *ERRORS) == ["broken gone"]


def test_a_full_url_of_the_site_is_checked(tmp_path):
    index = "[a](https://e.example/v/a/#gone) [api](https://e.example/v/api/)"
    files = {"docs/index.md": index, "docs/a.md": "", "mkdocs.yml": "site_url: https://e.example/v"}
    assert found(write_site(tmp_path, files), *ERRORS) == ["broken docs/a.md#gone"]


REPAIRS = {
    "instal.md#pip": "install.md#pip",
    "./instal": "./install",
    "instal.html": "install.html",
    "/guide/instal": "/guide/install",
    "install.md#pipp": "install.md#pip",
    "install.md#moved-away": "../other%20page.md#moved-away",
    "[[instal]]": "[[install]]",
}


@pytest.mark.parametrize(("written", "repair"), REPAIRS.items())
def test_a_repair_is_spelt_as_the_link_was_and_mends_it(tmp_path, written, repair):
    def faults(href):
        text = href if href.startswith("[[") else f"[x]({href})"
        files = {"guide/a.md": text, "guide/install.md": "# Pip", "other page.md": "# Moved away"}
        return [one for one in linkgraph.audit(crawled(tmp_path, files)) if one.kind == "broken"]

    assert [place["repair"] for one in faults(written) for place in one.places] == [repair]
    assert faults(repair) == []


# Which files are read.


@pytest.mark.parametrize(
    ("names", "given", "pages"),
    [
        ("a.md b.mdx c.html", None, "a.md b.mdx"),
        ("a.md overrides/main.html", None, "a.md"),
        ("a.md c.html", None, "c.html"),
        ("a.md b.md index.html", None, "index.html"),
        ("a.md b.md c.html", "html", "c.html"),
        ("a.md index.html", "markdown", "a.md"),
        ("a.md node_modules/b.md .trash/c.md .github/d.md", None, ".github/d.md a.md"),
    ],
)
def test_html_or_markdown(tmp_path, names, given, pages):
    write_site(tmp_path, dict.fromkeys(names.split(), ""))
    assert sorted(linkgraph.load(tmp_path, input_format=given)) == pages.split()


def test_a_note_names_the_kind_that_was_left(run, tmp_path):
    write_site(tmp_path, dict.fromkeys(["a.md", "b.md", "c.html"], ""))
    assert "--input-format html reads its HTML" in run("info", ".").stderr
    write_site(tmp_path, {"d.html": ""})
    assert "--input-format markdown reads its Markdown" in run("info", ".").stderr
    write_site(tmp_path / "docsify", dict.fromkeys(["index.html", "README.md", "a.md"], ""))
    assert "--input-format markdown reads its Markdown" in run("info", "docsify").stderr


@pytest.mark.parametrize("seed", range(20))
def test_it_skips_what_git_ignores(tmp_path, seed):
    rng = random.Random(seed)
    folders = ["", "a/", "a/b/", "b/", "b/a/"]
    rules = ["a", "/a", "b/", "x.md", "a/*.md", "a/**", "**/b/y.md", "[y].md"]
    rules += ["!x.md", "!b/", "!*/", "#x.md", "\\"]
    files = {f"{folder}{name}.md": "" for folder in folders for name in "xyz"}
    files |= {f"{one}.gitignore": "\n".join(rng.sample(rules, 3)) for one in rng.sample(folders, 3)}
    git = [tool("git"), "-C", write_site(tmp_path, files)]
    subprocess.run([*git, "init", "--quiet"], check=True)
    listing = [*git, "ls-files", "--others", "--exclude-per-directory=.gitignore", "*.md"]
    assert sorted(linkgraph.load(tmp_path)) == subprocess.check_output(listing, text=True).split()


def test_a_build_that_git_ignores_is_neither_read_nor_missed(run_json, tmp_path):
    files = {".git/HEAD": "", ".gitignore": "site/\napi/", "docs/index.md": "[api](api/a.md)"}
    write_site(tmp_path, files | {f"site/{name}.html": "" for name in "abc"})
    for folder in (".", "docs"):
        assert [link["status"] for link in run_json("links", folder)["links"]] == ["outside"]
    assert run_json("info", "site")["nodes"] == 3


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_an_archive_reads_as_its_folder(tmp_path, kind):
    docs = ROOT / "sample_sites/bakery/docs"
    assert found(shutil.make_archive(tmp_path / "docs", kind, docs)) == found(docs) != []


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_an_archive_skips_what_git_ignores(tmp_path, kind):
    files = {".gitignore": "api/\n", "index.md": "[a](api/b.md) [c](sub/c.md)", "sub/c.md": ""}
    files |= {"api/a.md": "[gone](gone.md)", "sub/.gitignore": "draft.md", "sub/draft.md": ""}
    write_site(tmp_path / "docs", files)
    graph = linkgraph.load(shutil.make_archive(tmp_path / "packed", kind, tmp_path, "docs"))
    assert list(graph) == ["index.md", "sub/c.md"]
    assert not [one for one in linkgraph.audit(graph) if one.severity == "error"]


def test_an_archive_on_standard_input_is_refused_with_the_remedy(run):
    assert "their folder or archive" in run("info", "-", "--input-format", "zip", code=2).stderr


def test_no_output_replaces_a_page(run, tmp_path):
    write_site(tmp_path, {"index.md": "[a](a.md)", "a.md": "[home](index.md)"})
    assert "a.md" in run("audit", ".", "-o", "a.md", code=2).stderr
    assert Path("a.md").read_text() == "[home](index.md)"
    for _ in range(2):
        assert "0 findings" in run("audit", ".", "-o", "audit.md").stdout


# Menus.

PAGES = {f"{name}.md": f"# {name}" for name in ("index", "a", "b", "c", "d", "draft")}
NAV = """
markdown_extensions: [!!python/name:os.system ""]
nav:
  - index.md
  - Guide: [a.md, {Second: b.md}]
  - Reference: [c.md, d.md, lost.md]
"""
SUMMARY = """# Summary
[Home](index.md)
# Guide
- [A](a.md)
- [B](b.md)
# Reference
- [C](c.md)
- [D](d.md)
"""


def sections(folder):
    clusters = linkgraph.clusters(linkgraph.load(folder), by="sections")
    return {one.name: sorted(one.members) for one in clusters if len(one.members) > 1}


@pytest.mark.parametrize("menu", [{"../mkdocs.yml": NAV}, {"SUMMARY.md": SUMMARY}])
def test_a_menu_gives_the_sections_and_spares_the_orphans(tmp_path, menu):
    docs = write_site(tmp_path / "docs", PAGES | menu)
    assert list(sections(docs).items())[:2] == [
        ("Guide", ["a.md", "b.md"]),
        ("Reference", ["c.md", "d.md"]),
    ]
    assert found(docs, "orphan", "dead-end") == ["orphan draft.md"]


def test_a_missing_file_in_the_nav_is_named(run, tmp_path):
    write_site(tmp_path / "docs", PAGES | {"../mkdocs.yml": NAV})
    assert "names 1 missing file: docs/lost.md" in run("audit", ".").stderr


def test_without_a_menu_the_folders_are_the_sections(tmp_path):
    write_site(tmp_path, {f"{folder}/{name}.md": "" for folder in "xy" for name in "ab"})
    assert sections(tmp_path) == {"x": ["x/a.md", "x/b.md"], "y": ["y/a.md", "y/b.md"]}


def test_orphans_are_not_checked_where_a_script_makes_the_menu(run, tmp_path):
    write_site(tmp_path, PAGES | {".vitepress/config.js": ""})
    result = run("audit", ".", "--fail-on", "all")
    assert "not checked: orphans" in result.stderr
    assert "Orphans (5 warnings)" in run("audit", ".", "--links", "content").stdout


# Bad input.


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            '---\nx: 1\ntitle: a: "b\n---\n[home](index.md)',
            "a.md, line 3: skipped its front matter",
        ),
        ("[home](index.md)\n\n```\n[x](gone.md)", "a.md, line 3: this code fence hides"),
        ("[home](index.md)\n\n<!-- open\n\n[x](gone.md)", "a.md, line 3: this tag or comment"),
        ("<Tabs x={[{a: '<\n\n<title>\n\n[home](index.md)", ""),
    ],
)
def test_a_damaged_file_costs_at_most_a_warning(run, tmp_path, text, warning):
    write_site(tmp_path, {"index.md": "[a](a.md)", "a.md": text})
    result = run("audit", ".")
    assert result.stdout == "2 pages and 2 links: 0 findings\n"
    assert warning in result.stderr


def test_a_binary_file_is_unreadable(tmp_path):
    write_site(tmp_path, {"index.md": "[a](a.md)", "a.md": b"\x89PNG\r\n\x1a\n\0\0"})
    assert found(tmp_path, *ERRORS) == ["unreadable a.md"]


def test_one_file_is_refused_with_the_remedy(run, tmp_path):
    write_site(tmp_path, {"README.md": "# Title\n\nSee [a](a.md).\n"})
    assert "give its folder" in run("audit", "README.md", code=2).stderr
    write_site(tmp_path, {"table.md": "|   | a | b |\n|---|---|---|\n| a | 0 | 2 |\n| b | 1 | 0 |"})
    assert "2 edges" in run("audit", "table.md").stdout


# Every verb.


def test_suggest_gives_the_line_and_the_way_to_the_file(run, tmp_path):
    files = {
        "index.md": "[a](a/a.md) [b](b.md) [Crop rotation](rotation.md)",
        "a/a.md": "---\ntitle: Beans\n---\n\n```\ncrop rotation\n```\n\nSo\nplan a crop rotation.",
        "b.md": "# Peas\n\nMind the [crop rotation](rotation.md).",
        "rotation.md": "# Crop rotation\n\nMove each bed on.",
    }
    write_site(tmp_path / "docs", files)
    place = os.path.join("docs", "a", "a.md")
    assert f'{place}:10: link "crop rotation" to ../rotation.md' in run("suggest", "docs").stdout


def test_a_stored_crawl_of_markdown_opens_whole(run, run_json):
    stored = ROOT / "tests/stored/crawl-1-of-markdown.json"
    nodes = {node["id"]: node for node in json.loads(stored.read_text())["nodes"]}
    assert nodes["a.md"]["in_menu"] and nodes["api.md"]["unseen_anchors"]
    findings = run_json("audit", stored, code=1)["findings"]
    assert [(one["kind"], one["subject"]) for one in findings] == [
        ("broken", "a.md#instal"),
        ("orphan", "draft.md"),
        ("unreachable", "draft.md"),
    ]
    assert 'index.md:3:5: a.md#instal  "it"  did you mean a.md#install?' in (
        run("audit", stored, code=1).stdout
    )


def test_html_keeps_a_link_to_markdown_as_a_file(tmp_path):
    site = crawled(tmp_path, {"index.html": links("a.md"), "a.md": "[x](gone.md)"})
    assert [link.status for link in site.links()] == ["asset"]


def test_a_saved_crawl_drops_the_menu_as_its_folder_does(run, run_json, tmp_path):
    write_site(tmp_path / "docs", {"index.md": "", "a.md": "", "docusaurus.config.js": ""})
    run("export", "docs", "-o", "docs.json")
    for source in "docs", "docs.json":
        assert run_json("audit", source)["findings"] == []
        findings = run_json("audit", source, "--links", "content")["findings"]
        assert ("orphan", "a.md") in [(one["kind"], one["subject"]) for one in findings]
