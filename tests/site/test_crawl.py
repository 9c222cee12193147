"""The rules for pages and links, with both parsers."""

import os
import posixpath
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import pytest
from support import GARDEN, links, refresh, write_site

import linkgraph
from linkgraph.site.parsing.addresses import (
    AddressBook,
    FileAddressing,
    MirrorAddressing,
    WebAddressing,
)

both_parsers = pytest.mark.parametrize("parser", ["fast", "soup"])


def blank(*names):
    return dict.fromkeys(names, "")


# The files beside p.html, what p.html holds, and the pages that it links to.
RULES = {
    "quotes, spaces and capitals": (
        blank("2.html", "5.html", "6.html", "7.html"),
        """<a href= /2.html>.</a><a href = "/5.html">.</a><A HREF='/6.html'><a href=./7.html>""",
        "2.html 5.html 6.html 7.html",
    ),
    "external, missing and asset targets": (
        {"q.html": "", "a.pdf": "%PDF-1.4"},
        links("https://example.org/q.html", "mailto:q.html", "javascript:go()", "no.html", "a.pdf"),
        "",
    ),
    "base": (
        blank("q.html", "v2/q.html", "v2/index.html"),
        '<base href="/v2/">' + links("q.html", "#x"),
        "v2/index.html v2/q.html",
    ),
    "a folder's index": (
        blank("a/index.html", "b/lost.html", "c/index.htm"),
        links("a/", "a", "b/", "c"),
        "a/index.html c/index.htm",
    ),
    "no extension": (blank("api.html", "api/x.html"), links("api"), "api.html"),
    "a trailing slash means a folder": (blank("api.html", "api/x.html"), links("api/"), ""),
    "fragments, queries and repeats": (
        blank("q.html"),
        links("q.html#a", "q.html?v=1", "#c", "p.html", ""),
        "q.html",
    ),
    "letter case": (
        blank("setup.html", "OLD.HTM"),
        links("Setup.HTML", "OLD.HTM"),
        "OLD.HTM setup.html",
    ),
    "normal form": (blank("cafe\u0301.html"), links("caf\u00e9.html"), "cafe\u0301.html"),
    "a mirror's names": (
        {"view.php?id=4": "<!DOCTYPE html><p>4", "view.php?id=5": "<html><p>5", "about": "<html>"},
        links("view.php?id=4", "view.php%3Fid=5", "about"),
        "about view.php?id=4 view.php?id=5",
    ),
    "refresh": (blank("n.html"), '<meta http-equiv=Refresh content="0; URL=n.html">', "n.html"),
    "refresh without url=": (
        blank("n.html"),
        '<meta http-equiv="refresh" content="0; n.html">',
        "n.html",
    ),
    "a reload": (blank("45.html"), '<meta http-equiv="refresh" content="45">', ""),
    "a symlinked folder": (
        {"q.html": "", "mirror": Path("."), "dead.txt": Path("gone.txt")},
        links("mirror/q.html"),
        "q.html",
    ),
    "a symlinked file": ({"q.html": "", "r.html": Path("q.html")}, links("r.html"), "r.html"),
    "frames": (
        blank("menu.html", "body.html"),
        '<frameset><frame src="menu.html"><frame src="body.html"></frameset>',
        "body.html menu.html",
    ),
    "iframe, area and noscript": (
        blank("a.html", "b.html", "c.html"),
        f"<iframe src=a.html></iframe><map><area href=b.html></map><noscript>{links('c.html')}",
        "a.html b.html c.html",
    ),
    "what only looks like a link": (
        blank("n.html", "in.html", "after.html"),
        f"<!-- {links('n.html')} --><script>s='{links('n.html')}'</script>"
        f"<template>{links('n.html')}</template><textarea>{links('n.html')}</textarea>"
        f'<pre>&lt;a href="n.html"&gt; {links("in.html")}</pre></html>{links("after.html")}',
        "after.html in.html",
    ),
    "a link in inline SVG": (blank("q.html"), '<svg><a xlink:href="q.html"></a></svg>', "q.html"),
    "srcdoc overrides src": (blank("q.html"), '<iframe srcdoc="x" src="q.html"></iframe>', ""),
    "a query in the page's encoding": (
        {"find?q=%FF": "<html>"},
        ("<meta charset=windows-1251>" + links("find?q=я")).encode("cp1251"),
        "find?q=%FF",
    ),
    "gzipped": (blank("log.html.gz"), links("log.html"), "log.html.gz"),
    "backslashes and white space": (blank("a/b.html"), links(" a\\b.\nhtml "), "a/b.html"),
    "deep nesting": (blank("q.html"), "<div>" * 600 + links("q.html"), "q.html"),
    **{
        f"text in {encoding}": (
            blank("глава.html"),
            (head + links("глава.html")).encode(encoding),
            "глава.html",
        )
        for encoding, head in {
            "cp1251": "<meta charset=windows-1251>",
            "utf-16": "",
            "utf-8": "",
        }.items()
    },
}


@both_parsers
@pytest.mark.parametrize(("others", "page", "targets"), RULES.values(), ids=RULES)
def test_rule(tmp_path, parser, others, page, targets):
    graph = linkgraph.load(write_site(tmp_path, others | {"p.html": page}), parser=parser)
    assert sorted(graph.edges) == [("p.html", target) for target in targets.split()]
    no_pages = {"a.pdf", "mirror", "dead.txt"}
    assert set(graph) == {"p.html", *others} - no_pages


@both_parsers
def test_escapes(tmp_path, parser):
    names = {"my notes.html": "my%20notes.html", "f#.html": "f%23.html#top"}
    names |= {"größe.html": "gr%C3%B6%C3%9Fe.html", "a&b.html": "a&amp;b.html"}
    write_site(tmp_path, blank(*names) | {"p.html": links(*names.values())})
    assert set(linkgraph.load(tmp_path, parser=parser)["p.html"]) == set(names)


@both_parsers
def test_xhtml_and_gzipped_pages_give_their_links(tmp_path, parser):
    xhtml = f'<html xmlns="http://www.w3.org/1999/xhtml"><script/>{links("b.html")}</html>'
    write_site(tmp_path, {"a.xhtml": xhtml, "b.html.gz": links("a.xhtml")})
    graph = linkgraph.load(tmp_path, parser=parser)
    assert sorted(graph.edges) == [("a.xhtml", "b.html.gz"), ("b.html.gz", "a.xhtml")]


def test_a_query_alone_in_a_mirror(tmp_path):
    write_site(tmp_path, {"show.php?n=1": "<html>" + links("?n=2", "#x"), "show.php?n=2": "<html>"})
    assert list(linkgraph.load(tmp_path).edges) == [("show.php?n=1", "show.php?n=2")]


def test_crawls_from_two_threads_leave_the_main_module():
    main = sys.modules["__main__"]
    with ThreadPoolExecutor(2) as pool:
        sizes = set(pool.map(lambda _: len(linkgraph.load(GARDEN, jobs=2)), range(4)))
    assert sizes == {52} and sys.modules["__main__"] is main


def test_a_mistyped_keyword():
    with pytest.raises(TypeError, match="did you mean 'site_url'"):
        linkgraph.load(GARDEN, siteurl="https://example.org/")


def test_the_folder_is_the_root(tmp_path):
    files = {"d/p.html": links("/q.html", "../../q.html", "/../../r.html", "https://x.example/")}
    site = linkgraph.crawl(write_site(tmp_path, files | blank("q.html", "d/q.html", "r.html")))
    assert sorted(site.graph["d/p.html"]) == ["q.html", "r.html"]
    assert (site.broken, site.outside) == ({}, {"d/p.html": ["../../q.html"]})
    assert site.external == {"d/p.html": ["https://x.example/"]}


def test_site_url(tmp_path):
    page = links("/manual/q.html", "https://example.org/manual/r.html", "/s.html")
    write_site(tmp_path, blank("q.html", "r.html", "s.html") | {"p.html": page})
    site = linkgraph.crawl(tmp_path, site_url="https://example.org/manual/")
    assert sorted(site.graph["p.html"]) == ["q.html", "r.html"]
    assert site.outside == {"p.html": ["https://example.org/s.html"]}


@both_parsers
def test_within_titles_and_kinds(tmp_path, parser):
    page = f"<title> A\n &amp; B</title><nav>{links('n.html')}</nav><main>{links('m.html')}</main>"
    write_site(tmp_path, {"p.html": page, "n.html": refresh("m.html"), "m.html": ""})
    assert list(linkgraph.load(tmp_path, within="main", parser=parser).edges) == [
        ("p.html", "m.html")
    ]
    site = linkgraph.crawl(tmp_path, parser=parser)
    assert site.titles == {"p.html": "A & B"}
    assert site.graph.edges["n.html", "m.html"] == {"kind": "refresh"}


def test_an_excluded_page_is_no_broken_link():
    site = linkgraph.crawl(GARDEN, include=["fruit", "soil/*"], exclude=["*/index.html"])
    assert {page.partition("/")[0] for page in site.graph} == {"fruit", "soil"}
    assert "fruit/index.html" not in site.graph
    assert site.broken == {"soil/raised-beds.html": ["files/plan.pdf"]}


def test_nothing_outside_the_folder_is_read_unasked(tmp_path, run):
    write_site(
        tmp_path, {"site/p.html": links("x/q.html"), "site/x": tmp_path / "x", "x/q.html": ""}
    )
    result = run("cluster", "site")
    assert result.stdout.startswith("1 page and 0 links")
    assert result.stderr.count("--follow-symlinks") == 1
    assert run("cluster", "site", "--follow-symlinks").stdout.startswith("2 pages and 1 link")


def test_a_bad_page_is_a_warning_and_a_node(tmp_path, run):
    files = {"a.html": links("b.html"), "b.html": bytes(range(256)), "c.html.gz": b"\x1f\x8bxx"}
    result = run("cluster", write_site(tmp_path, files))
    assert result.stdout.startswith("3 pages and 1 link")
    assert "b.html: binary" in result.stderr and "c.html.gz: damaged" in result.stderr


def spelling(rng, source, target):
    folder = posixpath.dirname(source)
    path = rng.choice([f"/{target}", posixpath.relpath(target, folder or "."), f"/x/../{target}"])
    if path.endswith("/index.html"):
        path = rng.choice([path, path.removesuffix("index.html")])
    elif not path.endswith("index.html"):
        path = rng.choice([path, path.removesuffix(".html")])
    href = rng.choice([path, quote(path), path.replace("/", "\\")]) + rng.choice(["", "#s", "?q=1"])
    return rng.choice(
        ['<a href="{}">x</a>', "<A class=c HREF = ' {} '>x</A>", '<iframe src="{}"></iframe>',
         '<map><area href="{}"></map>', '<table><td><a\nhref="{}">x</table>']
    ).format(href)  # fmt: skip


@both_parsers
@pytest.mark.parametrize("seed", range(12))
def test_a_planted_graph_comes_back(tmp_path, parser, seed):
    rng = random.Random(seed)
    folders, stems = ["", "a/", "a/b/", "c d/", "ü/"], ["index", "p", "q r", "ж", "x.y"]
    pages = rng.sample([f"{folder}{stem}.html" for folder in folders for stem in stems], 15)
    planted = {(a, b) for a in pages for b in pages if a != b and rng.random() < 0.2}
    files = {
        page: "<meta charset=utf-8>"
        + "".join(spelling(rng, a, b) for a, b in sorted(planted) * 2 if a == page)
        + f"<!-- {links(*pages)} -->"
        for page in pages
    }
    graph = linkgraph.load(write_site(tmp_path, files), parser=parser)
    assert (set(graph), set(graph.edges)) == (set(pages), planted)


def test_jobs_parser_and_file_order_leave_the_same_bytes(run, monkeypatch):
    wanted = run("export", GARDEN, "--jobs", 1).stdout
    assert run("export", GARDEN, "--jobs", 3).stdout == wanted
    assert run("export", GARDEN, "--parser", "soup").stdout == wanted

    class Backwards(list):
        __enter__, __exit__, close = (lambda self: self), (lambda *_: None), (lambda _: None)

    scandir = os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: Backwards(list(scandir(path))[::-1]))
    assert run("export", GARDEN).stdout == wanted


@pytest.mark.parametrize(
    ("addressing", "root"),
    [
        (FileAddressing(), ""),
        (MirrorAddressing(frozenset(["x.org"])), "x.org/"),
        (WebAddressing(), "https://x.org/"),
    ],
)
def test_what_is_remembered_of_hrefs_is_what_the_url_parser_says(addressing, root):
    rng, book = random.Random(0), AddressBook(addressing, None)
    pages = ["", "a.html", "b.html", "d/a.html", "d/b?x=/y", "d/e/é f.html", "d/e/a.html"]
    bases = [None] * 8 + ["../", "/top/", "http://y.org/p?q=/r", "mailto:x", "file:///c:/d", "?z"]
    pieces = ["../"] * 4 + ["a", "b.html", "d/"] * 3 + ["mailto:", "https:", "%2e", *"./\\?-: é"]
    for _ in range(1000):
        page, base = root + rng.choice(pages), rng.choice(bases)
        numbers, base_url = book.hrefs_of(page, base), addressing.base_url(page, base)
        for length in range(6):
            href = "".join(rng.choices(pieces, k=length))
            assert book.addresses[numbers[href]] == addressing.address(base_url, href)


@pytest.mark.skipif(sys.platform != "linux", reason="the longest path is the system's")
def test_a_folder_whose_path_is_too_long_is_a_short_warning(tmp_path, run, monkeypatch):
    site = write_site(tmp_path / "site", {"index.html": ""})
    monkeypatch.chdir(site)
    for _ in range(22):
        os.mkdir("d" * 200)
        os.chdir("d" * 200)
    result = run("cluster", site)
    assert result.stdout.startswith("1 page")
    assert "its path is longer than the system allows" in result.stderr
    assert len(result.stderr) < 400


def test_three_slashes_lead_to_a_host_as_in_a_browser(tmp_path):
    site = linkgraph.crawl(write_site(tmp_path, {"index.html": links("///x.org/a")}))
    assert (site.external, site.broken) == ({"index.html": ["https://x.org/a"]}, {})
